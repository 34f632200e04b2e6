//! The board of 13460, 13459, 15644 and 15653, and its text.

use crate::model::Entropy;
use crate::model::Invalid;
use crate::puzzles::common::Board;
use crate::puzzles::common::edit::random_cell;
use crate::puzzles::common::reader::{BoardReader, Field};
use crate::puzzles::grid::{Cell, Grid, Symmetry};
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Red,
    Blue,
    Hole,
}

impl Piece {
    pub const ALL: [Self; 3] = [Self::Red, Self::Blue, Self::Hole];

    fn letter(self) -> char {
        match self {
            Self::Red => 'R',
            Self::Blue => 'B',
            Self::Hole => 'O',
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Red => "red marble",
            Self::Blue => "blue marble",
            Self::Hole => "hole",
        }
    }
}

/// Where the pieces are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pieces {
    pub red: Cell,
    pub blue: Cell,
    pub hole: Cell,
}

impl Pieces {
    /// Calls `place` in the order of [`Piece::ALL`].
    pub fn from_fn(place: impl FnMut(Piece) -> Cell) -> Self {
        let [red, blue, hole] = Piece::ALL.map(place);
        Self { red, blue, hole }
    }

    pub fn of(self, piece: Piece) -> Cell {
        match piece {
            Piece::Red => self.red,
            Piece::Blue => self.blue,
            Piece::Hole => self.hole,
        }
    }
}

/// The interior only: the border is always wall. The pieces are on three different open cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MarbleBoard {
    grid: Grid,
    pieces: Pieces,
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
    pub fn new(mut grid: Grid, pieces: Pieces) -> Option<Self> {
        let Pieces { red, blue, hole } = pieces;
        if red == blue || red == hole || blue == hole {
            return None;
        }
        for (row, col) in [red, blue, hole] {
            if row >= grid.rows() || col >= grid.cols() {
                return None;
            }
            grid.set_wall((row, col), false);
        }
        Some(Self { grid, pieces })
    }

    pub fn parse(reader: &mut BoardReader) -> Result<Self, Invalid> {
        let sides = 1 + Self::BORDER..=Self::MAX_SIDE + Self::BORDER;
        let fields = [Field::new("N", sides.clone()), Field::new("M", sides)];
        let header = reader.header(&fields, cell)?;
        let rows = header[0];
        let cols = header[1];
        let cells = reader.cells(rows, cols, cell)?;
        let mark_at = |(row, col): Cell| char::from(cells[row * cols + col]);

        let mut found = [None; Piece::ALL.len()];
        for (row, col) in Grid::open(rows, cols).cells() {
            let mark = mark_at((row, col));
            let is_border = row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
            if is_border && mark != '#' {
                return Err(reader.error_at((row, col), "the border must be all #".into()));
            }
            let Some(piece) = Piece::ALL.into_iter().find(|piece| piece.letter() == mark) else {
                continue;
            };
            if found[piece as usize].is_some() {
                let rule = format!("a second {mark}; a board has exactly one {}", piece.name());
                return Err(reader.error_at((row, col), rule));
            }
            found[piece as usize] = Some((row - 1, col - 1));
        }
        let place_of = |piece: Piece| {
            found[piece as usize].ok_or_else(|| {
                let rule = format!(
                    "there is no {}; a board has exactly one {}",
                    piece.letter(),
                    piece.name()
                );
                reader.error_at((0, 0), rule)
            })
        };
        let pieces = Pieces {
            red: place_of(Piece::Red)?,
            blue: place_of(Piece::Blue)?,
            hole: place_of(Piece::Hole)?,
        };
        let grid = Grid::from_fn(rows - Self::BORDER, cols - Self::BORDER, |(row, col)| {
            mark_at((row + 1, col + 1)) == '#'
        });
        Ok(Self { grid, pieces })
    }

    pub fn pieces(&self) -> Pieces {
        self.pieces
    }

    /// A printed cell, border included, with the marbles on these interior cells.
    /// One that has fallen is `None`.
    pub fn mark(&self, (row, col): Cell, red: Option<Cell>, blue: Option<Cell>) -> char {
        let inner = (row.wrapping_sub(1), col.wrapping_sub(1));
        if inner.0 >= self.grid.rows() || inner.1 >= self.grid.cols() || self.grid.is_wall(inner) {
            '#'
        } else if red == Some(inner) {
            Piece::Red.letter()
        } else if blue == Some(inner) {
            Piece::Blue.letter()
        } else if self.pieces.hole == inner {
            Piece::Hole.letter()
        } else {
            '.'
        }
    }

    /// Moves a piece, swapping it with any that stands there.
    fn with_piece_at(&self, moved: Piece, target: Cell) -> Option<Self> {
        let pieces = Pieces::from_fn(|piece| match self.pieces.of(piece) {
            _ if piece == moved => target,
            cell if cell == target => self.pieces.of(moved),
            cell => cell,
        });
        Self::new(self.grid.clone(), pieces).filter(|board| board != self)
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
        Self::new(grid, Pieces::from_fn(|piece| place(self.pieces.of(piece))))
    }

    fn with_pieces_changed(&self) -> Vec<Self> {
        let mut boards = Vec::new();
        for piece in Piece::ALL {
            for target in self.grid.cells() {
                boards.extend(self.with_piece_at(piece, target));
            }
        }
        boards
    }

    fn with_a_piece_changed(&self, entropy: &mut Entropy) -> Option<Self> {
        let piece = *entropy.pick(&Piece::ALL)?;
        self.with_piece_at(piece, random_cell(&self.grid, entropy))
    }
}

impl fmt::Display for MarbleBoard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (rows, cols) = self.shape();
        let Pieces { red, blue, .. } = self.pieces;
        let mut text = format!("{rows} {cols}\n");
        for row in 0..rows {
            text.extend((0..cols).map(|col| self.mark((row, col), Some(red), Some(blue))));
            text.push('\n');
        }
        formatter.write_str(&text)
    }
}
