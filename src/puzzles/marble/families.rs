//! The generator families of the marble problems.

use super::behaviours::kinds;
use super::{MarbleBoard, Rules, patterns};
use crate::model::Entropy;
use crate::puzzles::common::{Family, Source};
use crate::puzzles::grid::Grid;

/// The largest share of walls on a random board.
const MAX_RANDOM_PERCENT: usize = 45;

pub const FAMILIES: &[Family<Rules>] = &[
    Family {
        name: "random",
        about: "walls scattered at a random density",
        weight: 14,
        source: Source::Drawn(random),
    },
    Family {
        name: "corridors",
        about: "lanes between broken lines of wall, so that the marbles meet",
        weight: 6,
        source: Source::Drawn(corridors),
    },
    Family {
        name: "track",
        about: "a bent corridor for red, often a staircase, that takes a tilt for each leg",
        weight: 2,
        source: Source::Drawn(track),
    },
    Family {
        name: "deep",
        about: "9 tilts or more are needed; most often 10 or 11",
        weight: 14,
        source: Source::Showing(&[
            kinds::DEEP.index,
            kinds::NINE_ENDING.index,
            kinds::TEN_ENDING.index,
            kinds::ELEVEN_ENDING.index,
            kinds::TEN_RIVALS.index,
            kinds::ELEVEN_RIVALS.index,
        ]),
    },
    Family {
        name: "crowded",
        about: "a search meets many states, or two that look alike, before it wins",
        weight: 8,
        source: Source::Showing(&[
            kinds::CROWDED.index,
            kinds::CROWDED_SHAPE.index,
            kinds::RED_LOOKALIKE.index,
            kinds::BLUE_LOOKALIKE.index,
        ]),
    },
    Family {
        name: "collision",
        about: "one marble must stop against the other",
        weight: 6,
        source: Source::Showing(&[kinds::RED_BEHIND.index, kinds::BLUE_BEHIND.index]),
    },
    Family {
        name: "together",
        about: "red can fall only together with blue",
        weight: 3,
        source: Source::Showing(&[
            kinds::TOGETHER_RED_FIRST.index,
            kinds::TOGETHER_BLUE_FIRST.index,
        ]),
    },
    Family {
        name: "spoiled",
        about: "a shorter line is spoiled by blue",
        weight: 5,
        source: Source::Showing(&[
            kinds::SPOILED_RED_FIRST.index,
            kinds::SPOILED_BLUE_FIRST.index,
        ]),
    },
    Family {
        name: "stay",
        about: "a needed tilt leaves one marble where it is",
        weight: 4,
        source: Source::Showing(&[kinds::RED_STAYS.index, kinds::BLUE_STAYS.index]),
    },
    Family {
        name: "revisit",
        about: "a marble must return to a cell, or cross a starting cell",
        weight: 6,
        source: Source::Showing(&[kinds::REVISITS.index, kinds::CROSSES.index]),
    },
    Family {
        name: "long-roll",
        about: "a marble must roll the full width or height",
        weight: 3,
        source: Source::Showing(&[kinds::FULL_ROLL.index, kinds::LONGEST_ROLL.index]),
    },
    Family {
        name: "unsolvable",
        about: "no number of tilts is enough",
        weight: 3,
        source: Source::Showing(&[kinds::STUCK.index, kinds::STUCK_HOW.index]),
    },
];

pub fn random(_: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<MarbleBoard> {
    let density = entropy.between(0, MAX_RANDOM_PERCENT);
    let grid = Grid::from_fn(rows, cols, |_| entropy.percent(density));
    patterns::furnish(&grid, entropy)
}

fn corridors(_: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<MarbleBoard> {
    let grid = patterns::corridors(rows, cols, entropy);
    patterns::furnish(&grid, entropy)
}

fn track(_: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<MarbleBoard> {
    patterns::track(rows, cols, entropy)
}
