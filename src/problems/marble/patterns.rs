//! Marble layouts, for the drawn families and for the size ladder.

use super::MarbleBoard;
use crate::entropy::Entropy;
use crate::grid::Grid;
use crate::problems::puzzle::edit::random_cell;

/// Puts the pieces anywhere. `None` if the grid is too small for them.
pub fn furnish(grid: &Grid, entropy: &mut Entropy) -> Option<MarbleBoard> {
    let attempt = || MarbleBoard::new(grid.clone(), [(); 3].map(|()| random_cell(grid, entropy)));
    std::iter::repeat_with(attempt).take_while(|_| grid.area() >= 3).flatten().next()
}

/// Lanes between broken lines of wall.
pub fn corridors(rows: usize, cols: usize, entropy: &mut Entropy) -> Grid {
    let (phase, solidity) = (entropy.below(2), entropy.between(50, 85));
    Grid::from_fn(rows, cols, |(row, _)| entropy.percent(if row % 2 == phase { solidity } else { 8 }))
}
