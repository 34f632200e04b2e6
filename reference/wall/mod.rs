//! Naive solvers for the wall-breaking problems: 2206, 14442 and 16933.

mod catalogue;
mod flawed;
mod misbuilt;
pub mod sound;
#[cfg(test)]
mod tests;

use super::direction::Step;
use super::{Cell, Header};
pub use catalogue::PORTS;

const START: Cell = (0, 0);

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
        let header = Header::parse(text);
        let row = |line: &str| line.bytes().map(|cell| cell == b'1').collect();
        Self {
            rows: header.rows,
            cols: header.cols,
            breaks: header.breaks.unwrap_or(1),
            has_nights: problem == 16933,
            wall: text.lines().skip(1).map(row).collect(),
        }
    }

    fn goal(&self) -> Cell {
        (self.rows - 1, self.cols - 1)
    }

    fn is_wall(&self, (row, col): Cell) -> bool {
        self.wall[row][col]
    }

    fn neighbour(&self, cell: Cell, step: Step) -> Option<Cell> {
        let (row, col) = step.beyond(cell);
        (row < self.rows && col < self.cols).then_some((row, col))
    }

    /// In the order of `steps`.
    fn neighbours(&self, cell: Cell, steps: [Step; 4]) -> impl Iterator<Item = Cell> {
        steps
            .into_iter()
            .filter_map(move |step| self.neighbour(cell, step))
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col)))
    }

    fn walls(&self) -> Vec<Cell> {
        self.cells().filter(|&cell| self.is_wall(cell)).collect()
    }
}

fn print(length: Option<u32>) -> String {
    format!("{}\n", length.map_or(-1, i64::from))
}
