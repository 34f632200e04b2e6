//! The parts that a statement gives.

use super::{FormatText, Parts};
use crate::exec::NamedFiles;
use crate::judge::{Comparison, LetterCase, Tolerance};
use crate::model::{JudgeLimits, text};
use crate::statement::{self, Statement};
use crate::store::samples::{Sample, Stored};
use anyhow::{Context, Result};
use std::path::Path;

/// A statement, not yet read.
#[derive(Clone)]
pub struct StatementText {
    /// Where it came from, for messages.
    pub origin: String,
    pub text: String,
}

impl StatementText {
    /// `-` is stdin.
    pub fn load(path: &Path) -> Result<Self> {
        if path != Path::new("-") {
            return Ok(Self {
                origin: path.display().to_string(),
                text: text::read_text(path, statement::MAX_BYTES)?,
            });
        }
        let bytes = text::read_limited(std::io::stdin(), statement::MAX_BYTES)
            .context("cannot read stdin")?;
        Ok(Self {
            origin: "the pasted statement".into(),
            text: text::decode(&bytes).0.into_owned(),
        })
    }

    /// `other_inputs` are valid ones that the format must admit too.
    pub fn read(&self, other_inputs: &[&str]) -> Result<Statement> {
        statement::read(&self.text, other_inputs)
            .with_context(|| format!("cannot use {}", self.origin))
    }
}

impl Parts {
    /// An interactive problem's samples and layout are those of a dialogue, and so no inputs.
    pub fn of_statement(statement: Statement, origin: &str) -> Result<Self> {
        let sample = |(number, (input, answer)): (usize, (String, String))| {
            let name = format!("sample {number} of {origin}");
            Sample::typed(name, Stored::Text(input), Stored::Text(answer))
                .filter(|_| !statement.is_interactive)
        };
        Ok(Self {
            title: statement.title,
            samples: (1..).zip(statement.samples).filter_map(sample).collect(),
            format: statement.format.map(|text| FormatText {
                origin: origin.to_owned(),
                text,
            }),
            needs_interactor: statement.is_interactive.then(|| origin.to_owned()),
            comparison: Comparison {
                spacing: None,
                letter_case: statement.ignores_case.then_some(LetterCase::Ignored),
                tolerance: statement.tolerance.map(Tolerance::either),
                several_answers: statement
                    .several_answers
                    .map(|words| format!("{origin} says \"{words}\"")),
            },
            limits: JudgeLimits {
                time: statement.time_limit,
                memory_mb: statement.memory_mb,
                site: statement.site,
            },
            named_files: NamedFiles::new(
                statement.input_file.as_deref(),
                statement.output_file.as_deref(),
            )?,
            ..Self::default()
        })
    }
}
