//! The board of 2206, 14442 and 16933, and its text.

use crate::model::Entropy;
use crate::model::Invalid;
use crate::puzzles::common::Board;
use crate::puzzles::common::reader::{BoardReader, Field};
use crate::puzzles::grid::{Cell, Grid, Symmetry};
use std::fmt;

/// The largest K that the statements allow.
pub const MAX_BREAKS: usize = 10;

/// The first and last cells are open.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WallBoard {
    grid: Grid,
    /// K, where the header states it.
    stated_breaks: Option<u8>,
}

fn cell(mark: char) -> Result<u8, String> {
    match mark {
        '0' | '1' => Ok(mark as u8),
        'O' | 'o' => Err(format!(
            "found the letter {mark}; an open cell is the digit 0"
        )),
        _ => Err(format!("a cell is 0 or 1, not {mark:?}")),
    }
}

impl WallBoard {
    pub fn new(mut grid: Grid, stated_breaks: Option<usize>) -> Self {
        grid.set_wall((0, 0), false);
        grid.set_wall(grid.last_cell(), false);
        Self {
            grid,
            stated_breaks: stated_breaks.map(|breaks| breaks.clamp(1, MAX_BREAKS) as u8),
        }
    }

    pub fn parse(reader: &mut BoardReader, states_breaks: bool) -> Result<Self, Invalid> {
        let mut fields = vec![
            Field::new("N", 1..=Self::MAX_SIDE),
            Field::new("M", 1..=Self::MAX_SIDE),
        ];
        if states_breaks {
            fields.push(Field::new("K", 1..=MAX_BREAKS));
        }
        let header = reader.header(&fields, cell)?;
        let rows = header[0];
        let cols = header[1];
        let stated_breaks = header.get(2).copied();
        let cells = reader.cells(rows, cols, cell)?;
        let grid = Grid::from_fn(rows, cols, |(row, col)| cells[row * cols + col] == b'1');
        for (corner, name) in [((0, 0), "first"), (grid.last_cell(), "last")] {
            if grid.is_wall(corner) {
                return Err(reader.error_at(corner, format!("the {name} cell must be 0")));
            }
        }
        Ok(Self::new(grid, stated_breaks))
    }

    /// How many walls a route may break.
    pub fn breaks(&self) -> usize {
        self.stated_breaks.map_or(1, usize::from)
    }
}

impl Board for WallBoard {
    const SYMMETRIES: &[Symmetry] = &Symmetry::KEEPING_CORNERS;
    const BORDER: usize = 0;
    const MAX_SIDE: usize = 1000;

    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn on_grid(&self, grid: Grid, _: &dyn Fn(Cell) -> Cell) -> Option<Self> {
        Some(Self::new(grid, self.stated_breaks.map(usize::from)))
    }

    fn with_pieces_changed(&self) -> Vec<Self> {
        if self.stated_breaks.is_none() {
            return Vec::new();
        }
        (1..=MAX_BREAKS)
            .filter(|&breaks| breaks != self.breaks())
            .map(|breaks| Self::new(self.grid.clone(), Some(breaks)))
            .collect()
    }

    fn with_a_piece_changed(&self, entropy: &mut Entropy) -> Option<Self> {
        self.stated_breaks?;
        let breaks = entropy.between(self.breaks() - 1, self.breaks() + 1);
        Some(Self::new(self.grid.clone(), Some(breaks)))
    }

    fn parameter(&self) -> usize {
        self.breaks()
    }
}

impl fmt::Display for WallBoard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (rows, cols) = self.shape();
        let mut text = match self.stated_breaks {
            Some(breaks) => format!("{rows} {cols} {breaks}\n"),
            None => format!("{rows} {cols}\n"),
        };
        text.reserve(rows * (cols + 1));
        for row in 0..rows {
            text.extend((0..cols).map(|col| {
                if self.grid.is_wall((row, col)) {
                    '1'
                } else {
                    '0'
                }
            }));
            text.push('\n');
        }
        formatter.write_str(&text)
    }
}
