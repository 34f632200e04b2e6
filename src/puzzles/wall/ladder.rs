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

pub fn rungs(rules: Rules, max_side: usize) -> Vec<Rung> {
    let mut rungs = Vec::new();
    let mut add = |patterns: &[&str], rows, cols| {
        rungs.extend(patterns.iter().map(|&pattern| Rung {
            pattern: pattern.into(),
            rows,
            cols,
        }));
    };
    for (index, side) in SIDES
        .into_iter()
        .filter(|&side| side < max_side)
        .enumerate()
    {
        add(
            &["sealed", ["open", "snake", "maze"][index % 3]],
            side,
            side,
        );
        add(
            [&["tree"][..], &["moat"], &["snake", "dense"]][index % 3],
            side,
            side,
        );
    }
    if rules.states_breaks() {
        let (long, short) = (max_side.min(5 * MAX_BREAKS), max_side.min(6));
        add(&["shortcuts"], long, short);
        add(&["shortcuts"], short, long);
        let (long, short) = (max_side.min(2 * MAX_BREAKS), max_side.min(MAX_BREAKS + 2));
        add(&["moat"], long, short);
        add(&["moat"], short, long);
    }
    add(&["line"], 1, max_side);
    add(&["line"], max_side, 1);
    if max_side > 100 {
        add(&["snake"], 30, max_side);
        add(&["snake"], max_side, 30);
    }
    add(
        &[
            "open", "snake", "zigzag", "spiral", "tree", "dense", "sealed",
        ],
        max_side,
        max_side,
    );
    // The sort is stable, and the lines go among the smallest since they cost nothing.
    rungs.sort_by_key(|rung| {
        if rung.pattern == "line" {
            100
        } else {
            rung.rows * rung.cols
        }
    });
    rungs
}

pub fn build(rules: Rules, rung: &Rung, entropy: &mut Entropy) -> Option<WallBoard> {
    let (rows, cols) = (rung.rows, rung.cols);
    let most = if rules.states_breaks() { MAX_BREAKS } else { 1 };
    let (grid, breaks) = match rung.pattern.as_str() {
        // The most routes of equal length.
        "open" => (Grid::open(rows, cols), most),
        // The widest frontier, with an answer that depends on one of its tips.
        "tree" => (moated(&tree(rows, cols), most), most),
        // Every layer is exhausted: a route can break early, and none can finish.
        "sealed" => (sealed(scatter(rows, cols, 10, entropy), most + 1), most),
        // The longest answers: one break saves little, and on a zigzag the goal needs it.
        "snake" => (snake(rows, cols, 1), 1),
        "zigzag" => (moated(&zigzag(rows, cols), 1), 1),
        "spiral" => (spiral(rows, cols, 2), 1),
        "maze" => (maze(rows, cols, 1, entropy), most.min(2)),
        // A path exists, and each of the K breaks shortens it: the last layer meets the first.
        "shortcuts" if rows >= cols => (snake(rows, cols, 1), most),
        "shortcuts" => (snake(cols, rows, 1).transformed(Symmetry::TRANSPOSE), most),
        // Every layer overtakes the route that breaks nothing, and only that one can finish.
        "moat" => (moated(&zigzag(rows, cols), most), most),
        "dense" => (with_clearings(&scatter(rows, cols, 33, entropy)), most),
        "line" => (
            Grid::from_fn(rows, cols, |(row, col)| row + col == (rows + cols) / 2),
            most,
        ),
        _ => return None,
    };
    Some(rules.board(grid, breaks))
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
