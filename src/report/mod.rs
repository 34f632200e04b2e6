//! Terminal and JSON views of the engine's events: the only code that prints.

mod data;
mod finding;
mod json;
pub mod listing;
pub mod mutation;
mod outputs;
mod print;
mod programs;
mod repair;
mod style;
mod summary;
mod terminal;

pub use json::failure as json_failure;
pub use print::{data, drawing, error, line, note, start_log};
pub use terminal::Terminal;

use crate::engine::{Event, Finding, RejectedRun, Replayed, Summary};
use crate::package::Verdicts;
use crate::problem::{About, Solver};
use crate::repair::Repair;
use data::{FindingReport, Report};
use std::time::Instant;
use style::{FAINT, fit, paint};

/// Gives the command that repeats a finding.
pub type Reproduce<'a> = &'a (dyn Fn(&Finding) -> Option<String> + Sync);

/// How a job ended.
pub struct Ending<'a> {
    pub summary: &'a Summary,
    pub replayed: &'a [Replayed],
    /// The problem's own programs, if it was they that were tested.
    pub references: &'a [Solver],
    pub rejected: &'a [RejectedRun],
    pub package: Option<&'a Verdicts>,
    /// Of the first finding.
    pub repair: Option<&'a Repair>,
    pub warnings: &'a [String],
    pub seed: Option<u64>,
    pub is_interrupted: bool,
}

/// Shows one job as it goes.
pub struct Reporter<'a> {
    about: &'a About,
    terminal: &'a Terminal,
    reproduce: Reproduce<'a>,
    started: Instant,
}

impl<'a> Reporter<'a> {
    pub fn new(about: &'a About, terminal: &'a Terminal, reproduce: Reproduce<'a>) -> Self {
        Self {
            about,
            terminal,
            reproduce,
            started: Instant::now(),
        }
    }

    /// Says what is being tested.
    pub fn open(&self, subject: Option<String>, language: Option<&str>, seed: Option<u64>) {
        let subject = subject.unwrap_or("its own solvers against each other".into());
        let mut line = format!("{} ({}): {subject}", self.about.id, self.about.title);
        line.extend(language.map(|language| format!(" ({language})")));
        line.extend(seed.map(|seed| format!(", seed {seed}")));
        self.terminal.say(&fit(&paint(FAINT, &line)));
    }

    pub fn observe(&self, event: Event) {
        match event {
            Event::Began(phase) => self.terminal.begin(phase, self.about.noun),
            Event::Ran => self.terminal.step(),
            Event::Found(finding) => self.terminal.say(&finding::facts(
                &FindingReport::new(finding),
                self.about.noun,
            )),
            Event::Explained(finding) => {
                if let (true, Err(reason)) = (self.terminal.is_json, &finding.file) {
                    self.terminal
                        .note(&format!("a finding was not saved: {reason}"));
                }
                let command = (self.reproduce)(finding);
                self.terminal.say(&finding::explanation(
                    &FindingReport::new(finding),
                    self.about.noun,
                    command.as_deref(),
                ));
            }
        }
    }

    /// Ends the job with its summary.
    pub fn close(&self, ending: &Ending) -> std::io::Result<()> {
        let report = Report::new(self.about, ending, self.started.elapsed());
        self.terminal.finish();
        if let Some(paragraph) = ending
            .repair
            .and_then(|found| repair::paragraph(found, self.about.noun))
        {
            self.terminal.say(&paragraph);
        }
        if self.terminal.is_json {
            report.warnings.iter().for_each(|warning| note(warning));
            data(&json::line(&report)?)?;
        } else {
            print::styled(&summary::render(&report));
        }
        if let Some(complaint) = report.error {
            error(&anyhow::Error::msg(complaint));
        }
        Ok(())
    }
}
