//! Boards that probe time, memory, recursion depth and array bounds.

use super::board::MAX_BREAKS;
use super::patterns::{maze, moated, scatter, sealed, snake, spiral, tree, with_clearings, zigzag};
use super::{Rules, WallBoard};
use crate::model::Entropy;
use crate::puzzles::common::Rung;
use crate::puzzles::grid::{Grid, Symmetry};

/// Small steps at first, where exponential programs give out.
const SIDES: [usize; 15] = [
    8, 10, 12, 14, 16, 20, 25, 31, 45, 70, 100, 150, 220, 320, 550,
];
/// Each of those sides gets a sealed board, and the next of these sets in turn.
const ROTATION: [&[&str]; 3] = [
    &["open", "tree"],
    &["snake", "moat"],
    &["maze", "snake", "dense"],
];
const FULL_SIZE_PATTERNS: &[&str] = &[
    "open", "snake", "zigzag", "spiral", "tree", "dense", "sealed",
];
/// A snake of this size has more bends than any K can cut.
const SHORTCUTS_LENGTH: usize = 5 * MAX_BREAKS;
const SHORTCUTS_WIDTH: usize = 6;
/// A moat of the largest K leaves room for a winding way on a board of this size.
const MOAT_LENGTH: usize = 2 * MAX_BREAKS;
const MOAT_WIDTH: usize = MAX_BREAKS + 2;
/// When sides may pass this, there are also strips of the greatest length.
const STRIPS_ABOVE_SIDE: usize = 100;
const STRIP_WIDTH: usize = 30;
/// Lines cost nothing, so they are sorted as if they had this many cells.
const LINE_COST: usize = 100;
/// The share of walls scattered over a sealed board, and over a dense one.
const SEALED_PERCENT: usize = 10;
const DENSE_PERCENT: usize = 33;

pub fn rungs(rules: Rules, max_side: usize) -> Vec<Rung> {
    let mut rungs = Vec::new();
    let smaller_sides = SIDES.into_iter().filter(|&side| side < max_side);
    for (side, patterns) in smaller_sides.zip(ROTATION.into_iter().cycle()) {
        rungs.push(rung("sealed", side, side));
        rungs.extend(patterns.iter().map(|pattern| rung(pattern, side, side)));
    }
    let both_ways = |pattern, rows: usize, cols: usize| {
        let rows = rows.min(max_side);
        let cols = cols.min(max_side);
        [rung(pattern, rows, cols), rung(pattern, cols, rows)]
    };
    if rules.states_breaks() {
        rungs.extend(both_ways("shortcuts", SHORTCUTS_LENGTH, SHORTCUTS_WIDTH));
        rungs.extend(both_ways("moat", MOAT_LENGTH, MOAT_WIDTH));
    }
    rungs.extend(both_ways("line", 1, max_side));
    if max_side > STRIPS_ABOVE_SIDE {
        rungs.extend(both_ways("snake", STRIP_WIDTH, max_side));
    }
    for pattern in FULL_SIZE_PATTERNS {
        rungs.push(rung(pattern, max_side, max_side));
    }
    // The sort is stable, so rungs of one size keep the order above.
    rungs.sort_by_key(cost);
    rungs
}

fn rung(pattern: &str, rows: usize, cols: usize) -> Rung {
    Rung {
        pattern: pattern.into(),
        rows,
        cols,
    }
}

fn cost(rung: &Rung) -> usize {
    if rung.pattern == "line" {
        LINE_COST
    } else {
        rung.rows * rung.cols
    }
}

pub fn build(rules: Rules, rung: &Rung, entropy: &mut Entropy) -> Option<WallBoard> {
    let Rung { rows, cols, .. } = *rung;
    let most = if rules.states_breaks() { MAX_BREAKS } else { 1 };
    let board = match rung.pattern.as_str() {
        // The most routes of equal length.
        "open" => rules.board(Grid::open(rows, cols), most),
        // The widest frontier, with an answer that depends on one of its tips.
        "tree" => rules.board(moated(&tree(rows, cols), most), most),
        // Every layer is exhausted: a route can break early, and none can finish.
        "sealed" => rules.board(
            sealed(scatter(rows, cols, SEALED_PERCENT, entropy), most + 1),
            most,
        ),
        // The longest answers: one break saves little, and on a zigzag the goal needs it.
        "snake" => rules.board(snake(rows, cols, 1), 1),
        "zigzag" => rules.board(moated(&zigzag(rows, cols), 1), 1),
        "spiral" => rules.board(spiral(rows, cols, 2), 1),
        "maze" => rules.board(maze(rows, cols, 1, entropy), most.min(2)),
        // A path exists, and each of the K breaks shortens it: the last layer meets the first.
        "shortcuts" if rows >= cols => rules.board(snake(rows, cols, 1), most),
        "shortcuts" => rules.board(snake(cols, rows, 1).transformed(Symmetry::TRANSPOSE), most),
        // Every layer overtakes the route that breaks nothing, and only that one can finish.
        "moat" => rules.board(moated(&zigzag(rows, cols), most), most),
        "dense" => rules.board(
            with_clearings(&scatter(rows, cols, DENSE_PERCENT, entropy)),
            most,
        ),
        "line" => rules.board(
            Grid::from_fn(rows, cols, |(row, col)| row + col == (rows + cols) / 2),
            most,
        ),
        _ => return None,
    };
    Some(board)
}

#[cfg(test)]
mod tests {
    use super::super::solver::shortest_length;
    use super::*;

    #[test]
    fn a_dense_board_always_has_a_path() {
        let rung = Rung {
            pattern: "dense".into(),
            rows: 220,
            cols: 220,
        };
        for seed in 0..40 {
            let board = build(Rules::OneBreak, &rung, &mut Entropy::new(seed, "test", 0)).unwrap();
            assert!(shortest_length(&board, false).is_some(), "seed {seed}");
        }
    }
}
