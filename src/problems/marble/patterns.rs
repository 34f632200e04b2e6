//! Marble layouts, for the drawn families and for the size ladder.

use super::MarbleBoard;
use super::behaviours::load;
use crate::entropy::Entropy;
use crate::grid::Grid;
use crate::problems::puzzle::edit::{random_cell, tweaked};
use crate::problems::puzzle::{Board, Rung};

const CLIMB_ROUNDS: usize = 1200;

/// Puts the pieces anywhere. `None` if the grid is too small for them.
pub fn furnish(grid: &Grid, entropy: &mut Entropy) -> Option<MarbleBoard> {
    let attempt = || MarbleBoard::new(grid.clone(), [(); 3].map(|()| random_cell(grid, entropy)));
    std::iter::repeat_with(attempt).take_while(|_| grid.area() >= 3).flatten().next()
}

pub fn rungs(max_side: usize) -> Vec<Rung> {
    let rung = |pattern: &str, rows, cols| Rung { pattern: pattern.into(), rows, cols };
    let mut rungs: Vec<_> =
        (3..max_side).flat_map(|side| [rung("most-states", side, side), rung("most-tilts", side, side)]).collect();
    if max_side >= 3 {
        rungs.extend([rung("open", 1, max_side), rung("open", max_side, 1)]);
    }
    for pattern in ["open", "most-states", "most-states", "most-states", "most-tilts", "most-tilts"] {
        rungs.push(rung(pattern, max_side, max_side));
    }
    rungs
}

pub fn build(rung: &Rung, entropy: &mut Entropy) -> Option<MarbleBoard> {
    let open = furnish(&Grid::open(rung.rows, rung.cols), entropy)?;
    let score: fn(&MarbleBoard) -> usize = match rung.pattern.as_str() {
        "open" => return Some(open),
        // Unsolvable boards make a search visit every state.
        "most-states" => |board| match load(board) {
            load if load.tilts.is_none() => 4 * load.states,
            load => load.states,
        },
        "most-tilts" => |board| super::solver::fewest_tilts(board, usize::MAX).unwrap_or(0),
        _ => return None,
    };
    let mut best = (score(&open), open);
    for _ in 0..CLIMB_ROUNDS * best.1.grid().area() / 64 {
        let next = tweaked(&best.1, entropy);
        best = Some((score(&next), next)).filter(|next| next.0 >= best.0).unwrap_or(best);
    }
    Some(best.1)
}
