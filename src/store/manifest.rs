//! `corpus/<problem>/manifest.json`: which boards are generated, and why.

use crate::puzzles::common::Rung;
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use std::path::Path;

pub const FILE_NAME: &str = "manifest.json";
const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Manifest {
    format: u32,
    pub problem: String,
    pub boards: Vec<Board>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Board {
    /// `<name>.in` and `<name>.out` hold it, unless it has a recipe.
    pub name: String,
    pub why: Vec<String>,
    /// The solvers that gave this answer.
    pub agreed_by: Vec<String>,
    pub answer: String,
    /// Of the whole answer, where `answer` is only its start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer_sha256: Option<String>,
    /// Of the input.
    pub sha256: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recipe: Option<Rung>,
}

impl Manifest {
    pub fn new(problem: &str, boards: Vec<Board>) -> Self {
        Self {
            format: FORMAT,
            problem: problem.into(),
            boards,
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Version { format } = serde_json::from_slice(bytes)?;
        if format != FORMAT {
            bail!("it has format {format}, and this banrye reads format {FORMAT}");
        }
        let manifest: Self = serde_json::from_slice(bytes)?;
        if let Some(board) = manifest
            .boards
            .iter()
            .find(|board| board.name.contains('/'))
        {
            bail!("\"{}\" is not a file's name", board.name);
        }
        Ok(manifest)
    }

    pub fn read(folder: &Path) -> Result<Self> {
        Self::parse(&std::fs::read(folder.join(FILE_NAME))?)
    }

    pub fn to_text(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    /// The files that regeneration wrote, and may replace.
    pub fn files(&self) -> Vec<String> {
        let stored = self.boards.iter().filter(|board| board.recipe.is_none());
        stored
            .flat_map(|board| ["in", "out"].map(|ending| format!("{}.{ending}", board.name)))
            .chain([FILE_NAME.into()])
            .collect()
    }
}
