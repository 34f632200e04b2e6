//! The corpus that ships inside the binary.

use super::manifest::{self, Manifest};
use crate::problem::{Case, Provenance};
use crate::puzzles::common::{BuiltinPuzzle, Hint};
use anyhow::Result;
use include_dir::{Dir, include_dir};

static CORPUS: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// The stored boards, smallest first.
pub fn hints(puzzle: &dyn BuiltinPuzzle) -> Vec<Hint> {
    let files = CORPUS.get_dir(puzzle.id()).into_iter().flat_map(Dir::files);
    let hint = |file: &include_dir::File| {
        let name = file
            .path()
            .file_name()?
            .to_str()?
            .strip_suffix(".in")?
            .to_owned();
        Some(Hint {
            name,
            input: puzzle.read(file.contents()).ok()?.text,
        })
    };
    let mut hints: Vec<_> = files.filter_map(hint).collect();
    hints.sort_by_cached_key(|hint| (puzzle.size(&hint.input), hint.name.clone()));
    hints
}

/// The stored boards, then the large ones that are kept as recipes.
pub fn cases(
    puzzle: &dyn BuiltinPuzzle,
    hints: &[Hint],
    max_side: Option<usize>,
) -> Result<Vec<Case>> {
    let case = |name: &str, input: &str| Case::new(input, "corpus", Provenance::Stored).named(name);
    let mut cases: Vec<_> = hints
        .iter()
        .map(|hint| case(&hint.name, &hint.input))
        .collect();
    cases.retain(|case| puzzle.size(&case.input).fits(max_side));
    let Some(file) = CORPUS.get_file(format!("{}/{}", puzzle.id(), manifest::FILE_NAME)) else {
        return Ok(cases);
    };
    for board in Manifest::parse(file.contents())?.boards {
        if let Some(recipe) = board.recipe
            && max_side.is_none_or(|side| recipe.rows.max(recipe.cols) <= side)
        {
            cases.push(Case {
                is_heavy: true,
                ..case(&board.name, &puzzle.build(&recipe)?)
            });
        }
    }
    Ok(cases)
}
