//! A rectangle of walls and open cells, packed in 8x8 bit tiles.

use smallvec::{SmallVec, smallvec};

/// Row and column, from 0.
pub type Cell = (usize, usize);

/// A tile is a word with a byte for each row, and the top-left cell in its lowest bit.
pub const TILE_SIDE: usize = 8;
pub const TILE_AREA: usize = TILE_SIDE * TILE_SIDE;
pub const FIRST_ROW: u64 = 0xff;
pub const LAST_ROW: u64 = FIRST_ROW << (TILE_AREA - TILE_SIDE);
pub const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
pub const LAST_COLUMN: u64 = FIRST_COLUMN << (TILE_SIDE - 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// Whether it leads to higher rows or columns.
    pub fn is_forward(self) -> bool {
        matches!(self, Self::Down | Self::Right)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Up => 'U',
            Self::Down => 'D',
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }

    pub fn arrow(self) -> char {
        match self {
            Self::Up => '^',
            Self::Down => 'v',
            Self::Left => '<',
            Self::Right => '>',
        }
    }
}

/// One of the eight rotations and mirror images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    reverses_rows: bool,
    reverses_cols: bool,
    /// Swaps rows with columns, after any reversal.
    transposes: bool,
}

impl Symmetry {
    const IDENTITY: Self = Self {
        reverses_rows: false,
        reverses_cols: false,
        transposes: false,
    };
    const UPSIDE_DOWN: Self = Self {
        reverses_rows: true,
        ..Self::IDENTITY
    };
    const MIRROR: Self = Self {
        reverses_cols: true,
        ..Self::IDENTITY
    };
    pub const HALF_TURN: Self = Self {
        reverses_rows: true,
        ..Self::MIRROR
    };
    pub const TRANSPOSE: Self = Self::IDENTITY.transposed();
    /// The identity comes first.
    pub const ALL: [Self; 8] = [
        Self::IDENTITY,
        Self::UPSIDE_DOWN,
        Self::MIRROR,
        Self::HALF_TURN,
        Self::TRANSPOSE,
        Self::UPSIDE_DOWN.transposed(),
        Self::MIRROR.transposed(),
        Self::HALF_TURN.transposed(),
    ];
    /// Those that map the pair of top-left and bottom-right corners onto itself.
    pub const KEEPING_CORNERS: [Self; 4] = [
        Self::IDENTITY,
        Self::HALF_TURN,
        Self::TRANSPOSE,
        Self::HALF_TURN.transposed(),
    ];

    const fn transposed(self) -> Self {
        Self {
            transposes: !self.transposes,
            ..self
        }
    }

    /// Where `cell` of `grid` ends up.
    pub fn apply(self, grid: &Grid, (mut row, mut col): Cell) -> Cell {
        if self.reverses_rows {
            row = grid.rows - 1 - row;
        }
        if self.reverses_cols {
            col = grid.cols - 1 - col;
        }
        if self.transposes {
            (col, row)
        } else {
            (row, col)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    rows: usize,
    cols: usize,
    /// Row-major tiles of wall bits; bits outside the rectangle are 0.
    tiles: SmallVec<[u64; 4]>,
}

/// The bit of `cell` within its tile.
pub fn tile_bit((row, col): Cell) -> u64 {
    1 << (row % TILE_SIDE * TILE_SIDE + col % TILE_SIDE)
}

/// The bits of a tile's first `rows` rows and `cols` columns, both in 1..=8.
pub fn tile_mask(rows: usize, cols: usize) -> u64 {
    let row_starts = FIRST_COLUMN >> (TILE_AREA - TILE_SIDE * rows);
    let one_row = FIRST_ROW >> (TILE_SIDE - cols);
    row_starts * one_row
}

impl Grid {
    pub fn open(rows: usize, cols: usize) -> Self {
        let tiles = smallvec![0; rows.div_ceil(TILE_SIDE) * cols.div_ceil(TILE_SIDE)];
        Self { rows, cols, tiles }
    }

    pub fn from_fn(rows: usize, cols: usize, mut is_wall: impl FnMut(Cell) -> bool) -> Self {
        let mut grid = Self::open(rows, cols);
        for row in 0..rows {
            for col in 0..cols {
                let tile = grid.tile_index((row, col));
                grid.tiles[tile] |= tile_bit((row, col)) * u64::from(is_wall((row, col)));
            }
        }
        grid
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    pub fn last_cell(&self) -> Cell {
        (self.rows - 1, self.cols - 1)
    }

    pub fn tiles(&self) -> &[u64] {
        &self.tiles
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    fn tile_index(&self, (row, col): Cell) -> usize {
        row / TILE_SIDE * self.cols.div_ceil(TILE_SIDE) + col / TILE_SIDE
    }

    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.tiles[self.tile_index(cell)] & tile_bit(cell) != 0
    }

    pub fn set_wall(&mut self, cell: Cell, is_wall: bool) {
        let tile = self.tile_index(cell);
        self.tiles[tile] =
            self.tiles[tile] & !tile_bit(cell) | (tile_bit(cell) * u64::from(is_wall));
    }

    /// Opens a wall, or walls up an open cell.
    pub fn flip(&mut self, cell: Cell) {
        self.set_wall(cell, !self.is_wall(cell));
    }

    pub fn wall_count(&self) -> usize {
        self.tiles
            .iter()
            .map(|tile| tile.count_ones() as usize)
            .sum()
    }

    pub fn neighbour(&self, (row, col): Cell, direction: Direction) -> Option<Cell> {
        let next = match direction {
            Direction::Up => (row.wrapping_sub(1), col),
            Direction::Down => (row + 1, col),
            Direction::Left => (row, col.wrapping_sub(1)),
            Direction::Right => (row, col + 1),
        };
        (next.0 < self.rows && next.1 < self.cols).then_some(next)
    }

    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL
            .into_iter()
            .filter_map(move |direction| self.neighbour(cell, direction))
    }

    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut image = if symmetry.transposes {
            Self::open(self.cols, self.rows)
        } else {
            Self::open(self.rows, self.cols)
        };
        for cell in self.cells().filter(|&cell| self.is_wall(cell)) {
            image.set_wall(symmetry.apply(self, cell), true);
        }
        image
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_keep_their_values_across_tile_edges() {
        let pattern = |(row, col): Cell| (row * 7 + col * 3) % 5 == 0;
        let grid = Grid::from_fn(17, 9, pattern);
        assert!(grid.cells().all(|cell| grid.is_wall(cell) == pattern(cell)));
        assert_eq!(
            grid.wall_count(),
            grid.cells().filter(|&cell| pattern(cell)).count()
        );
    }

    #[test]
    fn an_asymmetric_grid_has_eight_images() {
        let grid = Grid::from_fn(2, 3, |cell| cell == (0, 0));
        let images: std::collections::HashSet<_> =
            Symmetry::ALL.map(|s| grid.transformed(s)).into();
        assert_eq!(images.len(), 8);
        assert!(grid.transformed(Symmetry::HALF_TURN).is_wall((1, 2)));
    }
}
