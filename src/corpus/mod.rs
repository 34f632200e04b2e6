//! Checks and rebuilds regression corpora.

pub mod builtin;
pub mod check;
pub mod folder;
pub mod mutation;
pub mod package;
pub mod regen;
mod selection;

use crate::model::text;
use crate::puzzles::common::Rung;
use anyhow::Result;
use std::path::Path;

/// A manifest has the start of a longer answer, and its `.out` file the whole.
const LONGEST_LISTED_ANSWER: usize = 4096;

/// What decides whether a corpus's inputs and answers are right.
pub trait Authority: Sync {
    fn id(&self) -> &str;
    /// What one input is called.
    fn noun(&self) -> &'static str;
    /// The canonical text of a file that holds a valid input.
    fn read(&self, path: &Path) -> Result<String>;
    /// The input that a manifest's recipe stands for.
    fn build(&self, recipe: &Rung) -> Result<String>;
    /// The names of the solvers that agree with `answer`. Any dissent is an error.
    fn agreeing_solvers(&self, input: &str, answer: &str) -> Result<Vec<String>>;
}

/// One input of a corpus that is being made.
pub struct Entry {
    name: String,
    why: Vec<String>,
    input: String,
    answer: String,
    agreed_by: Vec<String>,
    /// With one, the input is not stored.
    recipe: Option<Rung>,
}

fn listed_answer(answer: &str) -> String {
    text::clip(answer, LONGEST_LISTED_ANSWER).into_owned()
}
