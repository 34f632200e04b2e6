//! What an editor's extension or a contest tool has kept of a problem, a file for each.

mod cargo_compete;
mod cph;
mod cph_ng;

use super::sample::Sample;
use crate::model::JudgeLimits;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Kept {
    /// Where all this was read.
    pub file: PathBuf,
    pub samples: Vec<Sample>,
    pub limits: JudgeLimits,
    pub tolerance: Option<f64>,
    pub is_interactive: bool,
    /// Outputs are judged by something that banrye cannot run.
    pub has_other_checker: bool,
    /// Called as testlib's are.
    pub checker: Option<PathBuf>,
    /// Called with the input and the output alone.
    pub cph_checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub brute_force: Option<PathBuf>,
}

struct Editor {
    endings: &'static [&'static str],
    /// Its file for a source, if it has one.
    file_for: fn(&Path) -> Option<PathBuf>,
    read: fn(&Path) -> Result<Kept>,
}

const EDITORS: [Editor; 3] = [cph::EDITOR, cph_ng::EDITOR, cargo_compete::EDITOR];

/// The file that some tool keeps for this source. Of several tools', the one saved last is in use.
pub fn file_for(source: &Path) -> Option<PathBuf> {
    newest(
        EDITORS
            .iter()
            .filter_map(|editor| (editor.file_for)(source)),
    )
}

/// `None` if no tool names its files so.
pub fn read(file: &Path) -> Result<Option<Kept>> {
    let is_its = |editor: &&Editor| {
        let ending = file.extension().unwrap_or_default();
        editor
            .endings
            .iter()
            .any(|&known| ending.eq_ignore_ascii_case(known))
    };
    let Some(editor) = EDITORS.iter().find(is_its) else {
        return Ok(None);
    };
    let kept = (editor.read)(file)
        .with_context(|| format!("cannot read the tests in {}", file.display()))?;
    Ok(Some(Kept {
        file: file.to_owned(),
        ..kept
    }))
}

fn newest(files: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
    let saved = |file: &PathBuf| file.metadata().and_then(|facts| facts.modified()).ok();
    files.into_iter().max_by_key(saved)
}

/// The source's folder and those above it, each with the way down from it to the source's.
fn folders_above(source: &Path) -> Vec<(PathBuf, PathBuf)> {
    let folder = dunce::canonicalize(source.with_file_name(".")).unwrap_or_default();
    let way_down = |above: &Path| {
        Some((
            above.to_owned(),
            folder.strip_prefix(above).ok()?.to_owned(),
        ))
    };
    folder.ancestors().filter_map(way_down).collect()
}

/// A path that was stored beside the source's own, `stored_source`, as it is now that the source
/// is in `folder`. People copy whole folders between machines.
fn relocated(path: &str, stored_source: &str, folder: &Path) -> Option<PathBuf> {
    let path = path.trim();
    let stored_folder = stored_source
        .rfind(['/', '\\'])
        .map_or("", |at| &stored_source[..=at]);
    let moved = path
        .strip_prefix(stored_folder)
        .map(|below| folder.join(below.replace('\\', "/")));
    (!path.is_empty()).then(|| {
        moved
            .filter(|moved| moved.exists())
            .unwrap_or(folder.join(path))
    })
}

#[cfg(test)]
mod tests;
