//! Builds programs side by side, which would otherwise each be built when first needed.

use super::options::{Subject, Target};
use crate::exec::Trusted;
use anyhow::Result;
use rayon::prelude::*;
use std::sync::Arc;

pub fn build_all<'a>(programs: impl IntoIterator<Item = &'a Arc<Trusted>>) -> Result<()> {
    let builds = Vec::from_iter(programs).into_par_iter().with_max_len(1);
    let results: Vec<_> = builds.map(|program| program.build()).collect();
    results.into_iter().collect()
}

/// Builds what the first case needs.
pub fn build_first(subject: Option<&Subject>, target: &Target) -> Result<()> {
    let program = subject.and_then(|subject| subject.executor().program());
    let (subject_built, others_built) = rayon::join(
        || program.map_or(Ok(()), |program| program.warm_up()),
        // The validator comes last, and takes longest.
        || build_all(target.problem.first_programs.iter().rev()),
    );
    subject_built.and(others_built)
}

/// Whoever needs one of them waits for it and reports its error. The command's end waits for none.
pub fn build_meanwhile(programs: Vec<Arc<Trusted>>) {
    std::thread::spawn(move || {
        // The generators come last, and are needed sooner than the other references.
        for program in programs.iter().rev() {
            _ = program.build();
        }
    });
}
