//! Terminal and JSON views of the engine's events: the only code that prints.

mod finding;
mod json;
pub mod listing;
mod progress;
mod style;
mod summary;

use crate::engine::{Event, Finding, Replayed, Summary};
use crate::model::drawing::Drawing;
use crate::model::text;
use crate::problem::Problem;
use progress::Progress;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::Instant;
use style::{ERROR, FAINT, NOTE, fit, paint};

pub use json::failure as json_failure;

/// Writes data to stdout as it is. A reader that has gone away is no error.
pub fn data(text: &str) -> std::io::Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes styled lines to stdout; the styles are dropped in a pipe or under `NO_COLOR`.
fn styled(text: &str) {
    _ = writeln!(anstream::stdout().lock(), "{text}");
}

/// A line for people, which may hold their own text.
pub fn line(text: &str) {
    styled(&text::escape(text));
}

pub fn drawing(drawing: &Drawing) {
    styled(&style::drawing(drawing));
}

pub fn note(note: &str) {
    _ = writeln!(
        anstream::stderr(),
        "{}",
        fit(&format!("{} {}", paint(NOTE, "note:"), text::escape(note)))
    );
}

pub fn error(error: &anyhow::Error) {
    _ = writeln!(
        anstream::stderr(),
        "{} {}",
        paint(ERROR, "error:"),
        text::escape(&format!("{error:#}"))
    );
}

/// Gives the command that reruns a finding, from its file if it has one.
pub type Reproduce<'a> = &'a (dyn Fn(Option<&Path>) -> Option<String> + Sync);

/// Shows one job as it goes.
pub struct Reporter<'a> {
    problem: &'a dyn Problem,
    is_json: bool,
    progress: Progress,
    reproduce: Reproduce<'a>,
    started: Instant,
}

impl<'a> Reporter<'a> {
    pub fn new(problem: &'a dyn Problem, is_json: bool, reproduce: Reproduce<'a>) -> Self {
        Self {
            problem,
            is_json,
            progress: Progress::new(problem.noun()),
            reproduce,
            started: Instant::now(),
        }
    }

    /// Says what is being tested.
    pub fn open(&self, subject: &str, seed: Option<u64>) {
        let seed = seed
            .map(|seed| format!(", seed {seed}"))
            .unwrap_or_default();
        self.say(&fit(&paint(
            FAINT,
            &format!(
                "{} ({}): {subject}{seed}",
                self.problem.id(),
                self.problem.title()
            ),
        )));
    }

    pub fn expect_cases(&self, cases: Option<usize>) {
        self.progress.expect(cases);
    }

    fn say(&self, text: &str) {
        if !self.is_json {
            self.progress.around(|| styled(text));
        }
    }

    pub fn remark(&self, text: &str) {
        self.say(&text::escape(text));
    }

    pub fn observe(&self, event: Event) {
        match event {
            Event::Began(phase) => self.progress.begin(phase),
            Event::Ran => self.progress.step(),
            Event::Note(text) => self.progress.around(|| note(text)),
            Event::Found(finding) => self.show(finding),
        }
    }

    fn show(&self, finding: &Finding) {
        if let (true, Err(reason)) = (self.is_json, &finding.file) {
            self.progress
                .around(|| note(&format!("a finding was not saved: {reason}")));
        }
        let command = (self.reproduce)(finding.file.as_deref().ok());
        self.say(&finding::render(
            finding,
            self.problem.noun(),
            command.as_deref(),
        ));
    }

    /// Ends the job with its summary.
    pub fn close(
        self,
        summary: &Summary,
        seed: Option<u64>,
        replayed: &[Replayed],
    ) -> std::io::Result<()> {
        let elapsed = self.started.elapsed();
        let warnings = summary::warnings(summary);
        self.progress.finish();
        if self.is_json {
            warnings.iter().for_each(|warning| note(warning));
            return data(&json::render(
                self.problem,
                summary,
                seed,
                elapsed,
                &warnings,
                replayed,
            ));
        }
        styled(&summary::render(
            self.problem,
            summary,
            elapsed,
            &warnings,
            replayed,
        ));
        Ok(())
    }
}
