//! The built-in grid puzzles: boards, oracles, behaviours and ladders.

pub mod common;
mod grid;
pub mod marble;
pub mod wall;

#[cfg(test)]
mod tests;

use common::{Builtin, BuiltinPuzzle, Facts, Puzzle};
use std::sync::LazyLock;

fn entry<P: Puzzle>(
    number: u32,
    title: &'static str,
    memory_mb: u64,
    rules: P,
) -> Box<dyn BuiltinPuzzle> {
    Box::new(Builtin::new(
        rules,
        Facts {
            number,
            title,
            memory_mb,
        },
    ))
}

static PUZZLES: LazyLock<Vec<Box<dyn BuiltinPuzzle>>> = LazyLock::new(|| {
    vec![
        entry(
            2206,
            "wall breaking: at most one wall",
            192,
            wall::Rules::OneBreak,
        ),
        entry(
            14442,
            "wall breaking: at most K walls",
            512,
            wall::Rules::ManyBreaks,
        ),
        entry(
            16933,
            "wall breaking: at most K walls, by day only",
            512,
            wall::Rules::DayAndNight,
        ),
        entry(
            13460,
            "marble escape: the fewest tilts, up to 10",
            512,
            marble::Rules::Count,
        ),
        entry(
            13459,
            "marble escape: are 10 tilts enough?",
            512,
            marble::Rules::YesOrNo,
        ),
        entry(
            15644,
            "marble escape: a shortest sequence, up to 10",
            512,
            marble::Rules::Sequence,
        ),
        entry(
            15653,
            "marble escape: the fewest tilts, with no limit",
            512,
            marble::Rules::Unlimited,
        ),
    ]
});

pub fn all() -> impl Iterator<Item = &'static dyn BuiltinPuzzle> {
    PUZZLES.iter().map(Box::as_ref)
}

pub fn by_id(id: &str) -> Option<&'static dyn BuiltinPuzzle> {
    all().find(|puzzle| puzzle.id() == id)
}
