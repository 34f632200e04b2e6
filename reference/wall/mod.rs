//! Naive solvers for the wall-breaking problems: 2206, 14442 and 16933.

mod catalogue;
mod flawed;
mod misbuilt;
pub mod sound;

use super::direction::Step;
pub use catalogue::PORTS;

type Cell = (usize, usize);

#[derive(Clone)]
pub struct Maze {
    rows: usize,
    cols: usize,
    breaks: usize,
    /// Walls break by day only.
    has_nights: bool,
    wall: Vec<Vec<bool>>,
}

impl Maze {
    pub fn parse(problem: u32, text: &str) -> Self {
        let header = super::header(text);
        let row = |line: &str| line.bytes().map(|cell| cell == b'1').collect();
        Self {
            rows: header[0],
            cols: header[1],
            breaks: header.get(2).copied().unwrap_or(1),
            has_nights: problem == 16933,
            wall: text.lines().skip(1).map(row).collect(),
        }
    }

    fn goal(&self) -> Cell {
        (self.rows - 1, self.cols - 1)
    }

    fn neighbour(&self, (row, col): Cell, (down, right): Step) -> Option<Cell> {
        let (row, col) = (
            row.wrapping_add_signed(down),
            col.wrapping_add_signed(right),
        );
        (row < self.rows && col < self.cols).then_some((row, col))
    }

    fn walls(&self) -> Vec<Cell> {
        let cells = (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col)));
        cells.filter(|&(row, col)| self.wall[row][col]).collect()
    }
}

fn print(length: Option<u32>) -> String {
    format!("{}\n", length.map_or(-1, i64::from))
}
