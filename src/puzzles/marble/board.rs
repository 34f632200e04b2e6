//! The board of 13460, 13459, 15644 and 15653, and its text.

use crate::model::Entropy;
use crate::model::Invalid;
use crate::puzzles::common::Board;
use crate::puzzles::common::edit::random_cell;
use crate::puzzles::common::reader::{BoardReader, Field};
use crate::puzzles::grid::{Cell, Grid, Symmetry};
use std::fmt;

/// Indexes of the pieces.
pub const RED: usize = 0;
pub const BLUE: usize = 1;
pub const HOLE: usize = 2;
const PIECES: [(u8, &str); 3] = [(b'R', "red marble"), (b'B', "blue marble"), (b'O', "hole")];

/// The interior only: the border is always wall. The pieces are on three different open cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MarbleBoard {
    grid: Grid,
    pieces: [Cell; 3],
}

fn cell(mark: char) -> Result<u8, String> {
    match mark.to_ascii_uppercase() {
        upper @ ('#' | '.' | 'R' | 'B' | 'O') => Ok(upper as u8),
        '0' => Err("found the digit 0; the hole is the letter O".into()),
        '…' => Err("found an ellipsis; an editor may have joined three dots into it".into()),
        _ => Err(format!("a cell is one of # . O R B, not {mark:?}")),
    }
}

impl MarbleBoard {
    /// Opens any wall under a piece. `None` if pieces share a cell or lie outside.
    pub fn new(mut grid: Grid, pieces: [Cell; 3]) -> Option<Self> {
        let [red, blue, hole] = pieces;
        let fits = |&(row, col): &Cell| row < grid.rows() && col < grid.cols();
        if red == blue || red == hole || blue == hole || !pieces.iter().all(fits) {
            return None;
        }
        pieces
            .into_iter()
            .for_each(|piece| grid.set_wall(piece, false));
        Some(Self { grid, pieces })
    }

    pub fn parse(reader: &mut BoardReader) -> Result<Self, Invalid> {
        let sides = 3..=Self::MAX_SIDE + Self::BORDER;
        let fields = [Field::new("N", sides.clone()), Field::new("M", sides)];
        let header = reader.header(&fields, cell)?;
        let (rows, cols) = (header[0], header[1]);
        let cells = reader.cells(rows, cols, cell)?;
        let mut found = [None; 3];
        for (index, &mark) in cells.iter().enumerate() {
            let (row, col) = (index / cols, index % cols);
            if mark != b'#' && (row == 0 || col == 0 || row == rows - 1 || col == cols - 1) {
                return Err(reader.error_at((row, col), "the border must be all #".into()));
            }
            if let Some(piece) = PIECES.iter().position(|piece| piece.0 == mark)
                && found[piece].replace((row - 1, col - 1)).is_some()
            {
                let rule = format!(
                    "a second {}; a board has exactly one {}",
                    char::from(mark),
                    PIECES[piece].1
                );
                return Err(reader.error_at((row, col), rule));
            }
        }
        let grid = Grid::from_fn(rows - 2, cols - 2, |(row, col)| {
            cells[(row + 1) * cols + col + 1] == b'#'
        });
        let mut pieces = [(0, 0); 3];
        for (piece, (letter, name)) in PIECES.into_iter().enumerate() {
            let missing = || {
                reader.error_at(
                    (0, 0),
                    format!(
                        "there is no {}; a board has exactly one {name}",
                        char::from(letter)
                    ),
                )
            };
            pieces[piece] = found[piece].ok_or_else(missing)?;
        }
        Ok(Self { grid, pieces })
    }

    pub fn pieces(&self) -> [Cell; 3] {
        self.pieces
    }

    /// The printed cell at `(row, col)`, border included, with the marbles where `marbles` says.
    pub fn mark(&self, (row, col): Cell, marbles: [Option<Cell>; 2]) -> char {
        let inner = (row.wrapping_sub(1), col.wrapping_sub(1));
        if inner.0 >= self.grid.rows() || inner.1 >= self.grid.cols() || self.grid.is_wall(inner) {
            return '#';
        }
        let pieces = [marbles[RED], marbles[BLUE], Some(self.pieces[HOLE])];
        pieces
            .iter()
            .position(|&piece| piece == Some(inner))
            .map_or('.', |piece| PIECES[piece].0.into())
    }

    /// Moves a piece, swapping it with any that stands there.
    fn with_piece_at(&self, piece: usize, target: Cell) -> Option<Self> {
        let mut pieces = self.pieces.map(|other| {
            if other == target {
                self.pieces[piece]
            } else {
                other
            }
        });
        pieces[piece] = target;
        Self::new(self.grid.clone(), pieces).filter(|moved| moved != self)
    }
}

impl Board for MarbleBoard {
    const SYMMETRIES: &[Symmetry] = &Symmetry::ALL;
    const BORDER: usize = 2;
    const MAX_SIDE: usize = 8;

    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn on_grid(&self, grid: Grid, place: &dyn Fn(Cell) -> Cell) -> Option<Self> {
        Self::new(grid, self.pieces.map(place))
    }

    fn with_pieces_changed(&self) -> Vec<Self> {
        let moves = (0..3).flat_map(|piece| self.grid.cells().map(move |target| (piece, target)));
        moves
            .filter_map(|(piece, target)| self.with_piece_at(piece, target))
            .collect()
    }

    fn with_a_piece_changed(&self, entropy: &mut Entropy) -> Option<Self> {
        self.with_piece_at(entropy.below(3), random_cell(&self.grid, entropy))
    }
}

impl fmt::Display for MarbleBoard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (rows, cols) = self.shape();
        let marbles = [Some(self.pieces[RED]), Some(self.pieces[BLUE])];
        let mut text = format!("{rows} {cols}\n");
        for row in 0..rows {
            text.extend((0..cols).map(|col| self.mark((row, col), marbles)));
            text.push('\n');
        }
        formatter.write_str(&text)
    }
}
