//! Reads a problem's statement: its samples, its limits, and its input as a format.
//!
//! `page` turns any kind of text into sections. `clauses` matches each sentence with the wordings in
//! `phrases/`, which gives `facts`. `layout` lets the samples settle the lines that those describe,
//! `rules` puts the other facts in the layout's names, and `writer` keeps the rules that the samples
//! satisfy.
//!
//! The invariant: a sentence that may constrain the input becomes rules, or is reported as not read.

mod clauses;
mod complete;
mod diagram;
mod facts;
mod formula;
pub mod fuzz;
mod grammar;
mod layout;
mod matcher;
mod page;
mod parser;
mod rules;
mod signs;
#[cfg(test)]
mod tests;
mod tidy;
mod tokens;
mod writer;

use crate::model::Site;
use anyhow::{Result, ensure};
use page::Part;
use std::time::Duration;

/// A saved page may carry its pictures and fonts.
pub const MAX_BYTES: u64 = 4 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statement {
    pub title: Option<String>,
    pub site: Option<Site>,
    pub time_limit: Option<Duration>,
    pub memory_mb: Option<u64>,
    /// Each input, with its answer.
    pub samples: Vec<(String, String)>,
    /// In the format language, with comments. Every sample satisfies it.
    pub format: Option<String>,
    /// The sentences that may constrain the input and are not in the format, safe to print.
    pub unread: Vec<String>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// The words that allow more than one answer.
    pub several_answers: Option<String>,
    pub is_interactive: bool,
    /// Where the judge does not use the standard streams.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

impl Statement {
    /// Whether every input that the format admits is valid, as far as the statement says.
    pub fn is_read_whole(&self) -> bool {
        self.format.is_some() && self.unread.is_empty()
    }

    /// Whether no range or alphabet has had to be taken from the samples.
    pub fn has_every_bound(&self) -> bool {
        !self
            .unread
            .iter()
            .any(|lack| lack.ends_with(writer::FROM_SAMPLES))
    }
}

/// `other_samples` are valid inputs from elsewhere, which the format must admit too.
pub fn read(text: &str, other_samples: &[&str]) -> Result<Statement> {
    ensure!(
        text.len() as u64 <= MAX_BYTES,
        "it is over the limit of {} MB",
        MAX_BYTES >> 20
    );
    let sections = page::sections(text)?;
    ensure!(
        sections.has(Part::Input) || sections.has(Part::Interaction) || !sections.inputs.is_empty(),
        "it has no section headed \"Input\" and no sample, so it does not look like a statement"
    );
    let mut reading = grammar::GRAMMAR.with(|grammar| clauses::read(&sections, grammar));
    layout::rank_meanings(&mut reading.clauses);
    let mut statement = signs::statement(&sections, &reading.signs);
    let own = sections.inputs.iter().map(String::as_str);
    let samples: Vec<&str> = own.chain(other_samples.iter().copied()).collect();
    let clauses = &reading.clauses;
    let write = || {
        let fitted = &layout::fit(clauses, &samples)?;
        let is_directed = signs::is_directed(&reading.signs);
        let resolved = &rules::resolve(clauses, fitted, is_directed);
        writer::Writer {
            clauses,
            fitted,
            resolved,
            samples: &samples,
            is_flattened: sections.is_flattened,
            builds_left: None,
        }
        .write()
    };
    // Nothing checks a layout but the samples.
    match (!statement.is_interactive && !samples.is_empty())
        .then(write)
        .flatten()
    {
        Some(written) => {
            (statement.format, statement.unread) = (Some(written.format), written.unread)
        }
        None => statement.unread = writer::unread(clauses, |_| false),
    }
    Ok(statement)
}
