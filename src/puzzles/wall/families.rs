//! The generator families of the wall problems.

use super::behaviours as kind;
use super::board::MAX_BREAKS;
use super::patterns::{self, roughened};
use super::{Rules, WallBoard, solver};
use crate::model::Entropy;
use crate::puzzles::common::{Board, Family, Source};
use crate::puzzles::grid::Grid;

#[rustfmt::skip]
pub const FAMILIES: &[Family<Rules>] = &[
    Family { name: "random", about: "walls scattered at a random density", weight: 16, source: Source::Drawn(random) },
    Family { name: "maze", about: "mazes with thin or thick walls, and a few gaps", weight: 6, source: Source::Drawn(|rules, rows, cols, entropy| {
        rough(rules, patterns::maze(rows, cols, entropy.between(1, 2), entropy), entropy)
    }) },
    Family { name: "bands", about: "thin or thick walls across the board, with or without gaps", weight: 6, source: Source::Drawn(|rules, rows, cols, entropy| {
        rough(rules, patterns::bands(rows, cols, entropy), entropy)
    }) },
    Family { name: "spiral", about: "a corridor that winds in and out again, between thin or thick walls", weight: 3, source: Source::Drawn(|rules, rows, cols, entropy| {
        rough(rules, patterns::spiral(rows, cols, entropy.between(1, 2)), entropy)
    }) },
    Family { name: "snake", about: "a corridor that runs to and fro, between thin or thick walls", weight: 3, source: Source::Drawn(|rules, rows, cols, entropy| {
        rough(rules, patterns::snake(rows, cols, entropy.between(1, 2)), entropy)
    }) },
    Family { name: "moat", about: "a winding way to a goal behind about K walls, so that breaks must be saved", weight: 4, source: Source::Drawn(moat) },
    Family { name: "plugged", about: "a corridor between walls too thick to cross, blocked in about K places", weight: 5, source: Source::Drawn(plugged) },
    Family { name: "solid", about: "nearly all walls, and a K that is just enough or one short", weight: 2, source: Source::Drawn(solid) },
    Family { name: "detour", about: "the answer is above N + M - 1", weight: 6, source: Source::Showing(&[kind::DETOUR, kind::OUTRUNS_WAITS]) },
    Family { name: "shortcut", about: "a path exists, and breaking is strictly shorter", weight: 8, source: Source::Showing(&[kind::SHORTCUT, kind::SHORTCUT_ENTERS, kind::SHORTCUT_LEAVES, kind::SHORTCUT_OVERTAKEN, kind::SHORTCUT_USES]) },
    Family { name: "tie", about: "breaking is no shorter than not breaking", weight: 3, source: Source::Showing(&[kind::NO_BREAK]) },
    Family { name: "unreachable", about: "no route exists, often by just one wall", weight: 3, source: Source::Showing(&[kind::UNREACHABLE, kind::ONE_SHORT]) },
    Family { name: "overtaken", about: "a route that has broken more gets first to a cell of the right path", weight: 6, source: Source::Showing(&[kind::OVERTAKEN, kind::CONTESTED, kind::OVERTAKEN_BY, kind::SAVES_ALL]) },
    Family { name: "directions", about: "each way of entering and leaving a wall, and of travelling before and after it", weight: 8, source: Source::Showing(&[kind::BEFORE, kind::ENTERS, kind::LEAVES, kind::AFTER, kind::TURNS, kind::THICK, kind::WAITS, kind::WAITS_TO_GO, kind::WAITS_BY_ONE_WALL, kind::OPENINGS]) },
];

/// Mostly a small K, since a large one makes small boards trivial. Boards
/// with room for it often get the largest, which overruns short arrays.
fn any_breaks(rules: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> usize {
    if !rules.states_breaks() {
        return 1;
    }
    if rows + cols > 2 * MAX_BREAKS && entropy.percent(50) {
        return MAX_BREAKS;
    }
    let most = if entropy.percent(80) { 3 } else { MAX_BREAKS };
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
    rules.board(grid, needed - usize::from(entropy.percent(35)))
}

fn with_some_breaks(rules: Rules, grid: Grid, entropy: &mut Entropy) -> WallBoard {
    if rules.states_breaks() && entropy.percent(30) {
        return with_tight_breaks(rules, grid, entropy);
    }
    let breaks = any_breaks(rules, grid.rows(), grid.cols(), entropy);
    rules.board(grid, breaks)
}

/// Usually `breaks`, and sometimes one more or one fewer.
fn about(breaks: usize, entropy: &mut Entropy) -> usize {
    breaks + [1, 1, 1, 1, 0, 2][entropy.below(6)] - 1
}

fn rough(rules: Rules, grid: Grid, entropy: &mut Entropy) -> Option<WallBoard> {
    Some(with_some_breaks(rules, roughened(grid, entropy), entropy))
}

pub fn random(rules: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<WallBoard> {
    let grid = patterns::scatter(rows, cols, entropy.between(5, 70), entropy);
    let breaks = any_breaks(rules, rows, cols, entropy);
    Some(rules.board(grid, breaks))
}

fn solid(rules: Rules, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<WallBoard> {
    let grid = patterns::scatter(rows, cols, entropy.between(70, 115), entropy);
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
    // The corridor needs room to double back.
    let breaks = any_breaks(rules, rows, cols, entropy).min((rows.saturating_sub(5) / 2).max(1));
    let grid = match entropy.below(4) {
        0 => patterns::maze(rows, cols, breaks + 1, entropy),
        1 => patterns::spiral(rows, cols, breaks + 1),
        _ => patterns::snake(rows, cols, breaks + 1),
    };
    let board = rules.board(grid, breaks);
    let (mut grid, path) = (board.grid().clone(), solver::shortest_path(&board, false)?);
    let mut place = entropy.below(path.len());
    for _ in 0..about(breaks, entropy) {
        place = if entropy.percent(60) {
            (place + 1) % path.len()
        } else {
            entropy.below(path.len())
        };
        grid.set_wall(path[place], true);
    }
    Some(rules.board(grid, breaks))
}
