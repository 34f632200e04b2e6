//! Naive solvers for the marble problems: 13460, 13459, 15644 and 15653.

mod catalogue;
mod flaw;
mod flawed;
mod flawed_tilt;
mod misprinted;
pub mod sound;

use super::Cell;
use super::direction::{DOWN, LEFT, Step, UP};
pub use catalogue::PORTS;
use std::ops::{Index, IndexMut};

/// The longest side of a board, border included.
const MAX_SIDE: usize = 10;
/// The most tilts that every problem but 15653 allows.
const TILT_LIMIT: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Marble {
    Red,
    Blue,
}

const MARBLES: [Marble; 2] = [Marble::Red, Marble::Blue];

impl Marble {
    fn other(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }
}

/// Something for each marble, such as its cell.
#[derive(Clone, Copy, PartialEq)]
struct Pair<T> {
    red: T,
    blue: T,
}

impl<T> Index<Marble> for Pair<T> {
    type Output = T;

    fn index(&self, marble: Marble) -> &T {
        match marble {
            Marble::Red => &self.red,
            Marble::Blue => &self.blue,
        }
    }
}

impl<T> IndexMut<Marble> for Pair<T> {
    fn index_mut(&mut self, marble: Marble) -> &mut T {
        match marble {
            Marble::Red => &mut self.red,
            Marble::Blue => &mut self.blue,
        }
    }
}

/// A parsed board, and its problem's limit.
#[derive(Clone)]
pub struct Tray {
    /// The board as given, letters included.
    cells: Vec<Vec<u8>>,
    start: Pair<Cell>,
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
            start: Pair {
                red: find(b'R').unwrap_or_default(),
                blue: find(b'B').unwrap_or_default(),
            },
            max_tilts: if problem == 15653 {
                usize::MAX
            } else {
                TILT_LIMIT
            },
            cells,
        }
    }

    fn at(&self, (row, col): Cell) -> u8 {
        self.cells[row][col]
    }
}

/// A state in a search's queue.
#[derive(Clone, Copy)]
struct Node {
    marbles: Pair<Cell>,
    tilts: usize,
    /// Its last tilt's place in the [`Trail`]; the start has none.
    link: Option<usize>,
}

impl Node {
    fn start(tray: &Tray) -> Self {
        Self {
            marbles: tray.start,
            tilts: 0,
            link: None,
        }
    }
}

struct Link {
    step: Step,
    previous: Option<usize>,
}

/// The tilt that led to each state of a search.
#[derive(Default)]
struct Trail {
    links: Vec<Link>,
}

impl Trail {
    /// Records that `step` takes `parent` to `marbles`, and gives the new state.
    fn extend(&mut self, parent: Node, step: Step, marbles: Pair<Cell>) -> Node {
        self.links.push(Link {
            step,
            previous: parent.link,
        });
        Node {
            marbles,
            tilts: parent.tilts + 1,
            link: Some(self.links.len() - 1),
        }
    }

    /// The tilts that lead to `node`, followed by `last`.
    fn retrace(&self, node: Node, last: Step) -> Vec<Step> {
        let mut tilts = vec![last];
        let mut link = node.link;
        while let Some(index) = link {
            tilts.push(self.links[index].step);
            link = self.links[index].previous;
        }
        tilts.reverse();
        tilts
    }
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
            let letters: String = tilts.iter().copied().map(letter).collect();
            format!("{}\n{letters}\n", tilts.len())
        }
        (_, Some(tilts)) => format!("{}\n", tilts.len()),
    }
}
