//! A problem that has been opened.

use super::Places;
use crate::exec::{Launcher, NamedFiles};
use crate::load::package::Package;
use crate::load::{self, Parts, ProgramFile, folder};
use crate::model::text;
use crate::problem::{Problem, Solver};
use crate::puzzles::common::BuiltinPuzzle;
use anyhow::{Context, Result, anyhow};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Target {
    pub problem: Problem,
    /// Set for a built-in problem.
    pub puzzle: Option<&'static dyn BuiltinPuzzle>,
    pub package: Option<Package>,
    /// Where the subject, too, finds headers.
    pub includes: Vec<PathBuf>,
    pub named_files: NamedFiles,
}

impl Target {
    pub(super) fn new(problem: Problem, parts: Parts, launcher: &Arc<Launcher>) -> Result<Self> {
        Ok(Self {
            puzzle: None,
            package: None,
            includes: parts.includes.clone(),
            named_files: parts.named_files.clone(),
            problem: parts.fit_into(problem, launcher)?,
        })
    }

    /// A folder's problem as it would be without its corpus, which is in `corpus`.
    pub fn of_folder_without(
        path: &Path,
        corpus: &Path,
        places: &Places,
        launcher: &Arc<Launcher>,
    ) -> Result<Self> {
        let folder::Folder { about, mut parts } = folder::read(path, &[], &launcher.control)?;
        parts.includes.extend(places.includes()?);
        parts.corpus.clear();
        if let Ok(corpus) = corpus.canonicalize() {
            let is_inside = |file: &Path| {
                file.canonicalize()
                    .is_ok_and(|real| real.starts_with(&corpus))
            };
            parts
                .samples
                .retain(|sample| !sample.input.path().is_some_and(is_inside));
        }
        Self::new(load::blank(about), parts, launcher)
    }

    /// The package's submission that has this name, or is kept there.
    pub fn submission(&self, name: &Path) -> Option<Result<ProgramFile>> {
        let package = self.package.as_ref()?;
        let named = package
            .submissions
            .iter()
            .find(|it| Path::new(&it.name) == name);
        let submission = package.submission_at(name).or(named)?;
        Some(
            submission
                .program
                .clone()
                .map_err(|reason| anyhow!("{} cannot be run: {reason}", submission.name)),
        )
    }

    pub fn solver(&self, name: &str) -> Result<&Solver> {
        let problem = &self.problem;
        let is_named = |solver: &&Solver| {
            solver.name() == name || Path::new(solver.name()).file_stem() == Some(OsStr::new(name))
        };
        problem.solvers().find(is_named).with_context(|| {
            let hint = text::suggestion(name, problem.solvers().map(Solver::name));
            format!(
                "{0} has no solver \"{name}\".{hint} `banrye list {0}` shows them all",
                problem.about.id
            )
        })
    }
}
