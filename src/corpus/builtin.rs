//! The corpora of the built-in problems: a folder for each, under one root.

use super::check::{self, Checked};
use super::regen::{self, Draft, Regenerated};
use super::{Authority, Entry};
use crate::model::{Cancel, files, text};
use crate::puzzles::common::{BuiltinPuzzle, Role, Rung};
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use std::path::Path;

pub struct Builtin(pub &'static dyn BuiltinPuzzle);

impl Authority for Builtin {
    fn id(&self) -> &str {
        self.0.id()
    }

    fn noun(&self) -> &'static str {
        "board"
    }

    fn read(&self, path: &Path) -> Result<String> {
        let bytes = text::read_file(path, text::MAX_FILE_BYTES)?;
        Ok(self.0.read(&bytes)?.text)
    }

    fn build(&self, recipe: &Rung) -> Result<String> {
        self.0.build(recipe)
    }

    /// The sound solvers that can afford the board, of which there must be two.
    fn agreeing_solvers(&self, input: &str, answer: &str) -> Result<Vec<String>> {
        let problem = self.0;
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
}

pub fn check(problems: &[&'static dyn BuiltinPuzzle], root: &Path) -> Result<Vec<Checked>> {
    files::list(root)?;
    let present: Vec<_> = problems
        .iter()
        .copied()
        .filter(|problem| root.join(problem.id()).is_dir())
        .collect();
    if present.is_empty() {
        bail!(
            "{} has no folder named after a built-in problem; `banrye corpus regen` makes them. \
             For a problem of your own, name its folder: `banrye corpus check FOLDER`",
            root.display()
        );
    }
    present
        .into_par_iter()
        .map(|problem| check::check(&Builtin(problem), &root.join(problem.id())))
        .collect()
}

pub fn regenerate(
    problems: &[&'static dyn BuiltinPuzzle],
    root: &Path,
    cancel: &Cancel,
) -> Result<Vec<Regenerated>> {
    std::fs::create_dir_all(root).with_context(|| format!("cannot write {}", root.display()))?;
    let all: Vec<_> = problems.iter().copied().map(Builtin).collect();
    // An unreadable manifest is refused before the long part.
    for problem in &all {
        regen::manifest_in(&root.join(problem.id()))?;
    }
    let draft = |problem: &Builtin| {
        Draft::new(problem, &root.join(problem.id()), entries(problem, cancel)?)
    };
    let drafts: Vec<_> = all
        .par_iter()
        .with_max_len(1)
        .map(draft)
        .collect::<Result<_>>()?;
    cancel.check()?;
    drafts.into_iter().map(Draft::write).collect()
}

fn entries(problem: &Builtin, cancel: &Cancel) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for specimen in problem.0.specimens(cancel)? {
        let answer = problem.0.answer(&specimen.input)?;
        let agreed_by = problem
            .agreeing_solvers(&specimen.input, &answer)
            .with_context(|| format!("{}/{}", problem.id(), specimen.name))?;
        entries.push(Entry {
            name: specimen.name,
            why: specimen.reasons,
            input: specimen.input,
            answer,
            agreed_by,
            recipe: specimen.recipe,
        });
    }
    Ok(entries)
}
