//! Checks a corpus folder: each board, each answer, and the manifest.

use crate::model::files;
use crate::model::text;
use crate::puzzles;
use crate::puzzles::common::BuiltinPuzzle;
use crate::puzzles::common::Role;
use crate::store::manifest::{self, Manifest};
use crate::store::samples;
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use std::path::Path;

/// The names of the sound solvers that agree with `answer`: at least two, and no dissent.
pub fn witnesses(problem: &dyn BuiltinPuzzle, input: &str, answer: &str) -> Result<Vec<String>> {
    let expected = problem.answer(input)?;
    let mut agreed = Vec::new();
    let is_right = |output: &str| {
        problem
            .check(input, &expected, output)
            .map(|verdict| verdict.is_right())
    };
    ensure!(
        is_right(answer)?,
        "it says \"{}\", but the answer is \"{}\"",
        text::brief(answer),
        text::brief(&expected)
    );
    for solver in problem
        .solvers()
        .iter()
        .filter(|solver| solver.role != Role::Faulty)
    {
        if let Some(output) = (solver.solve)(input, 0)? {
            ensure!(
                is_right(&output)?,
                "{} gives \"{}\"; this is a bug in banrye",
                solver.name,
                text::brief(&output)
            );
            agreed.push(solver.name.clone());
        }
    }
    ensure!(agreed.len() >= 2, "fewer than two solvers can afford it");
    Ok(agreed)
}

pub struct Checked {
    pub problem: &'static str,
    pub boards: usize,
    /// Each names its file.
    pub mismatches: Vec<String>,
}

pub fn check(root: &Path) -> Result<Vec<Checked>> {
    files::list(root)?;
    let present: Vec<_> = puzzles::all()
        .filter(|problem| root.join(problem.id()).is_dir())
        .collect();
    if present.is_empty() {
        bail!(
            "{} has no folder named after a built-in problem; `banrye corpus regen` makes them",
            root.display()
        );
    }
    present
        .into_par_iter()
        .map(|problem| check_problem(problem, &root.join(problem.id())))
        .collect()
}

fn check_problem(problem: &'static dyn BuiltinPuzzle, folder: &Path) -> Result<Checked> {
    let inputs = samples::in_files(folder)?;
    let mut results: Vec<_> = inputs
        .iter()
        .map(|input| check_pair(problem, input))
        .collect();
    for path in files::list(folder)?
        .into_iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "out"))
    {
        results.push(
            path.with_extension("in")
                .exists()
                .then_some(())
                .with_context(|| format!("{}: it has no .in file", path.display())),
        );
    }
    let manifest_path = folder.join(manifest::FILE_NAME);
    let mut boards = inputs.len();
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
            boards += manifest
                .boards
                .iter()
                .filter(|board| board.recipe.is_some())
                .count();
            results.extend(
                manifest
                    .boards
                    .iter()
                    .map(|board| check_entry(problem, folder, board)),
            );
        }
        Err(error) => results.push(Err(error.context(manifest_path.display().to_string()))),
    }
    let mismatches = results
        .into_iter()
        .filter_map(|result| Some(format!("{:#}", result.err()?)))
        .collect();
    Ok(Checked {
        problem: problem.id(),
        boards,
        mismatches,
    })
}

fn check_pair(problem: &dyn BuiltinPuzzle, path: &Path) -> Result<()> {
    let bytes = text::read_file(path, text::MAX_FILE_BYTES)?;
    let input = problem
        .read(&bytes)
        .with_context(|| path.display().to_string())?
        .text;
    let answer_path = path.with_extension("out");
    ensure!(
        answer_path.is_file(),
        "{}: it is missing",
        answer_path.display()
    );
    let answer = text::read_text(&answer_path, text::MAX_FILE_BYTES)?;
    witnesses(problem, &input, &answer)
        .map(drop)
        .with_context(|| answer_path.display().to_string())
}

fn check_entry(problem: &dyn BuiltinPuzzle, folder: &Path, board: &manifest::Board) -> Result<()> {
    let stored = folder.join(format!("{}.in", board.name));
    let manifest_path = folder.join(manifest::FILE_NAME);
    let in_manifest = || format!("{}: {}", manifest_path.display(), board.name);
    let input = match &board.recipe {
        Some(recipe) => problem.build(recipe).with_context(in_manifest)?,
        None => std::fs::read_to_string(&stored)
            .with_context(|| format!("{}: the manifest lists it", stored.display()))?,
    };
    if text::sha256(input.as_bytes()) != board.sha256 {
        let culprit = if board.recipe.is_some() {
            in_manifest()
        } else {
            stored.display().to_string()
        };
        bail!(
            "{culprit}: it is not the board that {} describes",
            manifest::FILE_NAME
        );
    }
    witnesses(
        problem,
        &problem
            .read(input.as_bytes())
            .with_context(in_manifest)?
            .text,
        &board.answer,
    )
    .map(drop)
    .with_context(in_manifest)
}
