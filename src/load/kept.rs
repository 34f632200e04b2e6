//! The parts that an editor has kept.

use super::{Parts, ProgramFile};
use crate::judge::{Comparison, Protocol, Tolerance};
use crate::model::files;
use crate::store::editors::Kept;
use anyhow::{Context, Result};
use std::path::PathBuf;

impl Parts {
    /// These parts, with each gap filled from an editor's file. Its samples are left to the caller.
    pub fn with_kept(self, kept: &Kept) -> Result<Self> {
        let editors_file = files::name_of(&kept.file);
        // A program that is not needed may well be gone.
        let open = |is_needed: bool, path: Option<&PathBuf>| {
            let opened = path
                .filter(|_| is_needed)
                .map(|path| ProgramFile::open(path, None));
            opened
                .transpose()
                .with_context(|| format!("{editors_file} names a program"))
        };
        let needs_checker = !self.has_own_judge();
        let checker = kept.checker.as_ref().or(kept.cph_checker.as_ref());
        let protocol = match kept.cph_checker {
            Some(_) => Protocol::Cph,
            None => Protocol::Testlib,
        };
        let theirs = Self {
            references: Vec::from_iter(open(
                self.references.is_empty(),
                kept.brute_force.as_ref(),
            )?),
            is_brute_force: kept.brute_force.is_some(),
            generators: Vec::from_iter(open(self.generators.is_empty(), kept.generator.as_ref())?),
            checker: open(needs_checker, checker)?.map(|file| file.speaking(protocol)),
            interactor: open(self.interactor.is_none(), kept.interactor.as_ref())?,
            needs_interactor: kept.is_interactive.then(|| editors_file.clone()),
            comparison: Comparison {
                tolerance: kept.tolerance.map(Tolerance::either),
                several_answers: kept
                    .has_other_checker
                    .then(|| format!("{editors_file} has a checker")),
                ..Comparison::default()
            },
            limits: kept.limits,
            ..Self::default()
        };
        Ok(self.or(theirs))
    }
}
