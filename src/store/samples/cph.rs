//! The tests that the editor extension cph keeps for one source file.

use super::{Sample, Stored};
use crate::model::text::{self, MAX_DATA_BYTES};
use anyhow::{Context, Result};
use serde::Deserialize;
use std::path::Path;

pub fn in_cph_file(path: &Path) -> Result<Vec<Sample>> {
    #[derive(Deserialize)]
    struct Problem {
        tests: Vec<Test>,
    }
    #[derive(Deserialize)]
    struct Test {
        input: String,
        #[serde(default)]
        output: String,
    }
    let problem: Problem = serde_json::from_str(&text::read_text(path, MAX_DATA_BYTES)?)
        .with_context(|| format!("cannot read the tests in {}", path.display()))?;
    let tests = (1..)
        .zip(problem.tests)
        .filter(|(_, test)| !test.input.trim().is_empty());
    let sample = |(number, test): (usize, Test)| Sample {
        name: format!("cph test {number}"),
        input: Stored::Text(test.input),
        answer: Some(test.output)
            .filter(|output| !output.trim().is_empty())
            .map(Stored::Text),
    };
    Ok(tests.map(sample).collect())
}
