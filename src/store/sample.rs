//! An input that somebody stored, and its answer.

use crate::model::text::{self, MAX_DATA_BYTES};
use crate::problem::Case;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Stored {
    File(PathBuf),
    Text(String),
}

impl Stored {
    pub fn bytes(&self, limit: u64) -> Result<Vec<u8>> {
        match self {
            Self::File(path) => text::read_file(path, limit),
            Self::Text(text) => Ok(text.clone().into_bytes()),
        }
    }

    pub fn text(&self) -> Result<Arc<str>> {
        Ok(text::decode(&self.bytes(MAX_DATA_BYTES)?).0.into())
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Text(_) => None,
        }
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::File(path) => path.metadata().map_or(0, |facts| facts.len()),
            Self::Text(text) => text.len() as u64,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Sample {
    /// Its path below the folder that was searched.
    pub name: String,
    pub input: Stored,
    pub answer: Option<Stored>,
}

impl Sample {
    /// One from an editor's form, where a field that was left blank is no input, or no answer.
    pub fn typed(name: String, input: Stored, answer: Stored) -> Option<Self> {
        let filled = |stored| match &stored {
            Stored::Text(text) if text.trim().is_empty() => None,
            _ => Some(stored),
        };
        Some(Self {
            name,
            input: filled(input)?,
            answer: filled(answer),
        })
    }
}

/// The case with its stored answer. An empty file is more often forgotten than meant.
pub fn with_answer(case: Case, answer: Option<&Stored>) -> Result<Case> {
    let text = answer.map(Stored::text).transpose()?;
    let is_empty = text.as_ref().is_some_and(|text| text.trim().is_empty());
    let question = |file: &Path| {
        format!(
            "{} is empty; is the right output really nothing?",
            file.display()
        )
    };
    Ok(Case {
        answer_question: answer
            .and_then(Stored::path)
            .filter(|_| is_empty)
            .map(question),
        stated_answer: text,
        ..case
    })
}
