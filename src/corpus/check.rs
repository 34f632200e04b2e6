//! Checks a corpus folder: each input, each answer, and the manifest.

use super::{Authority, listed_answer};
use crate::model::{files, text};
use crate::store::manifest::{self, Board, Manifest};
use crate::store::samples;
use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use std::path::Path;

pub struct Checked {
    pub problem: String,
    pub noun: &'static str,
    pub inputs: usize,
    /// Each names its file.
    pub mismatches: Vec<String>,
}

pub fn check(problem: &dyn Authority, folder: &Path) -> Result<Checked> {
    let paths = samples::in_files(folder)?;
    let mut inputs = paths.len();
    let mut results: Vec<_> = paths
        .par_iter()
        .map(|path| check_pair(problem, path))
        .collect();
    for path in files::list(folder)? {
        let is_answer = path.extension().is_some_and(|ending| ending == "out");
        if is_answer && !path.with_extension("in").exists() {
            results.push(Err(anyhow!("{}: it has no .in file", path.display())));
        }
    }
    let manifest = Manifest::read(folder).and_then(|manifest| {
        ensure!(
            manifest.problem == problem.id(),
            "it describes problem {}",
            manifest.problem
        );
        Ok(manifest)
    });
    match manifest {
        Ok(manifest) => {
            for board in &manifest.boards {
                inputs += usize::from(board.recipe.is_some());
                results.push(check_entry(problem, folder, board));
            }
        }
        Err(error) => {
            let path = folder.join(manifest::FILE_NAME);
            results.push(Err(error.context(path.display().to_string())));
        }
    }
    let errors = results.into_iter().filter_map(Result::err);
    Ok(Checked {
        problem: problem.id().to_owned(),
        noun: problem.noun(),
        inputs,
        mismatches: errors.map(|error| format!("{error:#}")).collect(),
    })
}

fn check_pair(problem: &dyn Authority, path: &Path) -> Result<()> {
    let input = problem
        .read(path)
        .with_context(|| path.display().to_string())?;
    let answer_path = path.with_extension("out");
    ensure!(
        answer_path.is_file(),
        "{}: it is missing",
        answer_path.display()
    );
    let answer = text::read_text(&answer_path, text::MAX_DATA_BYTES)?;
    problem
        .agreeing_solvers(&input, &answer)
        .map(drop)
        .with_context(|| answer_path.display().to_string())
}

fn check_entry(problem: &dyn Authority, folder: &Path, board: &Board) -> Result<()> {
    let stored = folder.join(format!("{}.in", board.name));
    let manifest_path = folder.join(manifest::FILE_NAME);
    let in_manifest = format!("{}: {}", manifest_path.display(), board.name);
    let (input, culprit) = match &board.recipe {
        Some(recipe) => (
            problem.build(recipe).context(in_manifest.clone())?,
            in_manifest.clone(),
        ),
        // A checkout on Windows may have changed the line ends.
        None => (
            text::read_text(&stored, text::MAX_DATA_BYTES)
                .with_context(|| format!("{}: the manifest lists it", stored.display()))?
                .replace("\r\n", "\n"),
            stored.display().to_string(),
        ),
    };
    ensure!(
        text::sha256(input.as_bytes()) == board.sha256,
        "{culprit}: it is not the {} that {} describes",
        problem.noun(),
        manifest::FILE_NAME
    );
    // An answer that is the one in the `.out` file has been checked there.
    let stored_answer = text::read_text(&stored.with_extension("out"), text::MAX_DATA_BYTES);
    let is_checked = stored_answer.is_ok_and(|answer| {
        board.recipe.is_none() && listed_answer(&answer.replace("\r\n", "\n")) == board.answer
    });
    if !is_checked {
        problem
            .agreeing_solvers(&input, &board.answer)
            .context(in_manifest)?;
    }
    Ok(())
}
