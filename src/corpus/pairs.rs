//! Any folder of `.in` files, each with an optional `.out` beside it.

use crate::model::files;
use crate::model::text;
use crate::problem::{Case, Problem};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};

pub fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = files::list(folder)?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "in") && !path.is_dir());
    Ok(paths)
}

/// The case in the file at `path`, named by that path.
pub fn read(problem: &dyn Problem, path: &Path, kind: &str) -> Result<Case> {
    let tidied = problem
        .read(&text::read_file(path)?)
        .with_context(|| path.display().to_string())?;
    let answer =
        Some(path.with_extension("out")).filter(|answer| answer != path && answer.is_file());
    let stated_answer = answer
        .map(|answer| text::read_file(&answer))
        .transpose()?
        .map(|bytes| text::decode(&bytes).0.into_owned());
    let is_heavy = tidied.text.len() > 1 << 12;
    Ok(Case {
        name: Some(path.display().to_string()),
        stated_answer,
        is_heavy,
        ..Case::new(tidied.text, &kind.into())
    })
}

/// Every pair in a folder, or the one in a file.
pub fn read_all(problem: &dyn Problem, path: &Path, kind: &str) -> Result<Vec<Case>> {
    let inputs = if path.is_dir() {
        inputs_in(path)?
    } else {
        vec![path.to_owned()]
    };
    if inputs.is_empty() {
        bail!("{} has no .in files", path.display());
    }
    inputs
        .iter()
        .map(|input| read(problem, input, kind))
        .collect()
}
