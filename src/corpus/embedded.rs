//! The corpus that ships inside the binary.

use super::manifest::{self, Manifest};
use crate::problem::{Case, Hint};
use crate::puzzles::common::BuiltinProblem;
use anyhow::Result;
use include_dir::{Dir, include_dir};

static CORPUS: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// The stored boards, smallest first.
pub fn hints(problem: &dyn BuiltinProblem) -> Vec<Hint> {
    let files = CORPUS
        .get_dir(problem.id())
        .into_iter()
        .flat_map(Dir::files);
    let hint = |file: &include_dir::File| {
        let name = file
            .path()
            .file_name()?
            .to_str()?
            .strip_suffix(".in")?
            .to_owned();
        Some(Hint {
            name,
            input: problem.read(file.contents()).ok()?.text,
        })
    };
    let mut hints: Vec<_> = files.filter_map(hint).collect();
    hints.sort_by_cached_key(|hint| (problem.size(&hint.input), hint.name.clone()));
    hints
}

/// The stored boards, then the large ones that are kept as recipes.
pub fn cases(problem: &dyn BuiltinProblem, max_side: Option<usize>) -> Result<Vec<Case>> {
    let case = |name, input, is_heavy| Case {
        name: Some(name),
        is_heavy,
        ..Case::new(input, &"corpus".into())
    };
    let mut cases: Vec<_> = hints(problem)
        .into_iter()
        .map(|hint| case(hint.name, hint.input, false))
        .collect();
    if let Some(file) = CORPUS.get_file(format!("{}/{}", problem.id(), manifest::FILE_NAME)) {
        for board in Manifest::parse(file.contents())?.boards {
            if let Some(recipe) = board
                .recipe
                .filter(|recipe| max_side.is_none_or(|side| recipe.rows.max(recipe.cols) <= side))
            {
                cases.push(case(board.name, problem.build(&recipe)?, true));
            }
        }
    }
    cases.retain(|case| problem.size(&case.input).fits(max_side));
    Ok(cases)
}
