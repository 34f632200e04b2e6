//! Naive solvers for the marble problems: 13460, 13459, 15644 and 15653.

mod catalogue;
mod flawed;
mod flawed_tilt;
pub mod sound;

use super::direction::{DOWN, LEFT, Step, UP};
pub use catalogue::PORTS;

type Cell = (usize, usize);

#[derive(Clone)]
pub struct Tray {
    /// The board as given, letters included.
    cells: Vec<Vec<u8>>,
    red: Cell,
    blue: Cell,
    max_tilts: usize,
}

impl Tray {
    pub fn parse(problem: u32, text: &str) -> Self {
        let cells: Vec<Vec<u8>> = text.lines().skip(1).map(Vec::from).collect();
        let find = |letter| {
            let mut rows = cells.iter().enumerate();
            rows.find_map(|(row, line)| Some((row, line.iter().position(|&cell| cell == letter)?)))
        };
        Self {
            red: find(b'R').unwrap_or_default(),
            blue: find(b'B').unwrap_or_default(),
            max_tilts: if problem == 15653 { usize::MAX } else { 10 },
            cells,
        }
    }

    fn at(&self, (row, col): Cell) -> u8 {
        self.cells[row][col]
    }
}

fn next_to((row, col): Cell, (down, right): Step) -> Cell {
    (
        row.wrapping_add_signed(down),
        col.wrapping_add_signed(right),
    )
}

/// A search's states in the order found, each with the state and tilt that led to it.
type Trail = Vec<(usize, Step)>;

/// The tilts that lead to state `index`, followed by `last`.
fn retrace(trail: &Trail, mut index: usize, last: Step) -> Vec<Step> {
    let mut tilts = vec![last];
    while index != 0 {
        tilts.push(trail[index].1);
        index = trail[index].0;
    }
    tilts.reverse();
    tilts
}

fn print(problem: u32, tilts: Option<Vec<Step>>) -> String {
    let letter = |step| match step {
        UP => 'U',
        DOWN => 'D',
        LEFT => 'L',
        _ => 'R',
    };
    match (problem, tilts) {
        (13459, tilts) => format!("{}\n", u8::from(tilts.is_some())),
        (_, None) => "-1\n".to_owned(),
        (15644, Some(tilts)) => {
            format!(
                "{}\n{}\n",
                tilts.len(),
                String::from_iter(tilts.into_iter().map(letter))
            )
        }
        (_, Some(tilts)) => format!("{}\n", tilts.len()),
    }
}
