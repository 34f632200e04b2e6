//! The generator families of the wall problems.

use super::behaviours::kinds;
use super::board::MAX_BREAKS;
use super::patterns::{self, roughened, thin_or_thick};
use super::{Rules, WallBoard, solver};
use crate::model::Entropy;
use crate::puzzles::common::{Board, Family, Source};
use crate::puzzles::grid::Grid;

/// How often a board with room for the largest K gets it.
const LARGEST_K_PERCENT: usize = 50;
/// How often K is otherwise at most [`SMALL_K`].
const SMALL_K_PERCENT: usize = 80;
const SMALL_K: usize = 3;
/// How often a pattern's K is fitted to its walls, and how often a fitted K is one short.
const TIGHT_K_PERCENT: usize = 30;
const ONE_SHORT_PERCENT: usize = 35;
/// The range of a random board's share of walls.
const MIN_RANDOM_PERCENT: usize = 5;
const MAX_RANDOM_PERCENT: usize = 70;
/// The same for a solid board. It passes 100, so that a third of them are all wall.
const MIN_SOLID_PERCENT: usize = 70;
const MAX_SOLID_PERCENT: usize = 115;
/// How often a corridor's next plug is right behind the last.
const ADJACENT_PLUG_PERCENT: usize = 60;

pub const FAMILIES: &[Family<Rules>] = &[
    Family {
        name: "random",
        about: "walls scattered at a random density",
        weight: 16,
        source: Source::Drawn(random),
    },
    Family {
        name: "maze",
        about: "mazes with thin or thick walls, and a few gaps",
        weight: 6,
        source: Source::Drawn(maze),
    },
    Family {
        name: "bands",
        about: "thin or thick walls across the board, with or without gaps",
        weight: 6,
        source: Source::Drawn(bands),
    },
    Family {
        name: "spiral",
        about: "a corridor that winds in and out again, between thin or thick walls",
        weight: 3,
        source: Source::Drawn(spiral),
    },
    Family {
        name: "snake",
        about: "a corridor that runs to and fro, between thin or thick walls",
        weight: 3,
        source: Source::Drawn(snake),
    },
    Family {
        name: "moat",
        about: "a winding way to a goal behind about K walls, so that breaks must be saved",
        weight: 4,
        source: Source::Drawn(moat),
    },
    Family {
        name: "plugged",
        about: "a corridor between walls too thick to cross, blocked in about K places",
        weight: 5,
        source: Source::Drawn(plugged),
    },
    Family {
        name: "solid",
        about: "nearly all walls, and a K that is just enough or one short",
        weight: 2,
        source: Source::Drawn(solid),
    },
    Family {
        name: "detour",
        about: "the answer is above N + M - 1",
        weight: 6,
        source: Source::Showing(&[kinds::DETOUR.index, kinds::OUTRUNS_WAITS.index]),
    },
    Family {
        name: "shortcut",
        about: "a path exists, and breaking is strictly shorter",
        weight: 8,
        source: Source::Showing(&[
            kinds::SHORTCUT.index,
            kinds::SHORTCUT_ENTERS.index,
            kinds::SHORTCUT_LEAVES.index,
            kinds::SHORTCUT_OVERTAKEN.index,
            kinds::SHORTCUT_USES.index,
        ]),
    },
    Family {
        name: "tie",
        about: "breaking is no shorter than not breaking",
        weight: 3,
        source: Source::Showing(&[kinds::NO_BREAK.index]),
    },
    Family {
        name: "unreachable",
        about: "no route exists, often by just one wall",
        weight: 3,
        source: Source::Showing(&[kinds::UNREACHABLE.index, kinds::ONE_SHORT.index]),
    },
    Family {
        name: "overtaken",
        about: "a route that has broken more gets first to a cell of the right path",
        weight: 6,
        source: Source::Showing(&[
            kinds::OVERTAKEN.index,
            kinds::CONTESTED.index,
            kinds::OVERTAKEN_BY.index,
            kinds::SAVES_ALL.index,
        ]),
    },
    Family {
        name: "directions",
        about: "each way of entering and leaving a wall, and of travelling before and after it",
        weight: 8,
        source: Source::Showing(&[
            kinds::BEFORE.index,
            kinds::ENTERS.index,
            kinds::LEAVES.index,
            kinds::AFTER.index,
            kinds::TURNS.index,
            kinds::THICK.index,
            kinds::WAITS.index,
            kinds::WAITS_TO_GO.index,
            kinds::WAITS_BY_ONE_WALL.index,
            kinds::OPENINGS.index,
        ]),
    },
];

/// Mostly a small K, since a large one makes small boards trivial. Boards
/// with room for it often get the largest, which overruns short arrays.
fn any_breaks(rules: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> usize {
    if !rules.states_breaks() {
        return 1;
    }
    if rows + cols > 2 * MAX_BREAKS && entropy.percent(LARGEST_K_PERCENT) {
        return MAX_BREAKS;
    }
    let most = if entropy.percent(SMALL_K_PERCENT) {
        SMALL_K
    } else {
        MAX_BREAKS
    };
    entropy.between(1, most)
}

/// The least K that gives the best answer, or one less: then every break counts.
fn with_tight_breaks(rules: Rules, grid: Grid, entropy: &mut Entropy) -> WallBoard {
    let length =
        |breaks| solver::shortest_length(&rules.board(grid.clone(), breaks), rules.has_nights());
    let best = length(MAX_BREAKS);
    let needed = (1..MAX_BREAKS)
        .find(|&breaks| best.is_some() && length(breaks) == best)
        .unwrap_or(MAX_BREAKS);
    let is_one_short = entropy.percent(ONE_SHORT_PERCENT);
    rules.board(grid, needed - usize::from(is_one_short))
}

fn with_some_breaks(rules: Rules, grid: Grid, entropy: &mut Entropy) -> WallBoard {
    if rules.states_breaks() && entropy.percent(TIGHT_K_PERCENT) {
        return with_tight_breaks(rules, grid, entropy);
    }
    let breaks = any_breaks(rules, grid.rows(), grid.cols(), entropy);
    rules.board(grid, breaks)
}

/// Usually `breaks`, and sometimes one more or one fewer.
fn about(breaks: usize, entropy: &mut Entropy) -> usize {
    match entropy.below(6) {
        0..4 => breaks,
        4 => breaks - 1,
        _ => breaks + 1,
    }
}

fn rough(rules: Rules, grid: Grid, entropy: &mut Entropy) -> Option<WallBoard> {
    Some(with_some_breaks(rules, roughened(grid, entropy), entropy))
}

pub fn random(rules: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<WallBoard> {
    let density = entropy.between(MIN_RANDOM_PERCENT, MAX_RANDOM_PERCENT);
    let grid = patterns::scatter(rows, cols, density, entropy);
    let breaks = any_breaks(rules, rows, cols, entropy);
    Some(rules.board(grid, breaks))
}

fn maze(rules: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<WallBoard> {
    let grid = patterns::maze(rows, cols, thin_or_thick(entropy), entropy);
    rough(rules, grid, entropy)
}

fn bands(rules: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<WallBoard> {
    let grid = patterns::bands(rows, cols, entropy);
    rough(rules, grid, entropy)
}

fn spiral(rules: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<WallBoard> {
    let grid = patterns::spiral(rows, cols, thin_or_thick(entropy));
    rough(rules, grid, entropy)
}

fn snake(rules: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<WallBoard> {
    let grid = patterns::snake(rows, cols, thin_or_thick(entropy));
    rough(rules, grid, entropy)
}

fn solid(rules: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<WallBoard> {
    let density = entropy.between(MIN_SOLID_PERCENT, MAX_SOLID_PERCENT);
    let grid = patterns::scatter(rows, cols, density, entropy);
    Some(with_tight_breaks(rules, grid, entropy))
}

fn moat(rules: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<WallBoard> {
    let grid = match entropy.below(3) {
        0 => patterns::maze(rows, cols, 1, entropy),
        1 => patterns::snake(rows, cols, 1),
        _ => patterns::zigzag(rows, cols),
    };
    let breaks = any_breaks(rules, rows, cols, entropy);
    let grid = patterns::moated(&grid, about(breaks, entropy));
    Some(rules.board(roughened(grid, entropy), breaks))
}

fn plugged(rules: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<WallBoard> {
    // To double back, the corridor needs three rows, and between them two walls of K + 1.
    let room_for_breaks = (rows.saturating_sub(5) / 2).max(1);
    let breaks = any_breaks(rules, rows, cols, entropy).min(room_for_breaks);
    let grid = match entropy.below(4) {
        0 => patterns::maze(rows, cols, breaks + 1, entropy),
        1 => patterns::spiral(rows, cols, breaks + 1),
        _ => patterns::snake(rows, cols, breaks + 1),
    };
    let board = rules.board(grid, breaks);
    let path = solver::shortest_path(&board, false)?;
    let mut grid = board.grid().clone();
    let mut place = entropy.below(path.len());
    for _ in 0..about(breaks, entropy) {
        place = if entropy.percent(ADJACENT_PLUG_PERCENT) {
            (place + 1) % path.len()
        } else {
            entropy.below(path.len())
        };
        grid.set_wall(path[place], true);
    }
    Some(rules.board(grid, breaks))
}
