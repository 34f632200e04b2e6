//! Wall breaking: 2206, 14442 and 16933.

mod behaviours;
mod board;
mod explain;
mod ladder;
mod patterns;
pub mod solver;

pub use board::WallBoard;

use super::puzzle::behaviour::{Behaviours, Kind};
use super::puzzle::reader::Sheet;
use super::puzzle::{Board, Family, Puzzle, Rung, Source};
use crate::drawing::Drawing;
use crate::entropy::Entropy;
use crate::grid::{Cell, Grid, Symmetry};
use crate::problem::Invalid;
use crate::reference::{self, Port};
use behaviours as kind;
use board::MAX_BREAKS;
use patterns::roughened;

/// Enumeration covers K up to this; a board that needs more is not tiny.
const ENUMERATED_BREAKS: u64 = 3;
/// Three tiles, so that a fuzzer reaches the tiled search.
const FUZZED_SIDE: usize = 24;
const FUZZED_HEADER: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    OneBreak,
    ManyBreaks,
    DayAndNight,
}

impl Rules {
    fn states_breaks(self) -> bool {
        self != Self::OneBreak
    }

    fn has_nights(self) -> bool {
        self == Self::DayAndNight
    }

    fn board(self, grid: Grid, breaks: usize) -> WallBoard {
        WallBoard::new(grid, self.states_breaks().then_some(breaks))
    }

    /// Mostly a small K, since a large one makes small boards trivial. Boards
    /// with room for it often get the largest, which overruns short arrays.
    fn with_any_breaks(self, grid: Grid, entropy: &mut Entropy) -> Option<WallBoard> {
        if self.states_breaks() && grid.rows() + grid.cols() > 2 * MAX_BREAKS && entropy.percent(60) {
            return Some(self.board(grid, MAX_BREAKS));
        }
        let most = if entropy.percent(80) { 3 } else { MAX_BREAKS };
        Some(self.board(grid, entropy.between(1, most)))
    }

    fn break_choices(self) -> u64 {
        if self.states_breaks() { ENUMERATED_BREAKS } else { 1 }
    }
}

/// The byte and bit of a cell in a fuzzer's input. Rows have a fixed width, so
/// that changing the board's size moves no cell.
fn fuzzed_place((row, col): Cell) -> (usize, u8) {
    (FUZZED_HEADER + (row * FUZZED_SIDE + col) / 8, 1 << (col % 8))
}

impl Puzzle for Rules {
    type Board = WallBoard;
    const PORTS: &[Port] = reference::wall::PORTS;
    const ORACLE: &str = "bit-parallel search over 8x8 tiles, a layer for each number of breaks";
    const KINDS: &[Kind] = kind::KINDS;
    const TELLING_SIDE: usize = 8;
    const TINY_AREA: usize = 10;
    const EXHAUSTIVE_AREA: usize = 15;
    #[rustfmt::skip]
    const FAMILIES: &[Family<Self>] = &[
        Family { name: "random", about: "walls scattered at a random density", weight: 16, source: Source::Drawn(Self::random) },
        Family { name: "maze", about: "mazes with thin or thick walls, and a few gaps", weight: 6, source: Source::Drawn(|rules, rows, cols, entropy| {
            let grid = patterns::maze(rows, cols, entropy.between(1, 2), entropy);
            rules.with_any_breaks(roughened(grid, entropy), entropy)
        }) },
        Family { name: "bands", about: "thin or thick walls across the board, with or without gaps", weight: 6, source: Source::Drawn(|rules, rows, cols, entropy| {
            let grid = patterns::bands(rows, cols, entropy);
            rules.with_any_breaks(roughened(grid, entropy), entropy)
        }) },
        Family { name: "spiral", about: "a corridor that winds in and out again, between thin or thick walls", weight: 3, source: Source::Drawn(|rules, rows, cols, entropy| {
            let grid = patterns::spiral(rows, cols, entropy.between(1, 2));
            rules.with_any_breaks(roughened(grid, entropy), entropy)
        }) },
        Family { name: "snake", about: "a corridor that runs to and fro, between thin or thick walls", weight: 3, source: Source::Drawn(|rules, rows, cols, entropy| {
            let grid = patterns::snake(rows, cols, entropy.between(1, 2));
            rules.with_any_breaks(roughened(grid, entropy), entropy)
        }) },
        Family { name: "detour", about: "the answer is above N + M - 1", weight: 6, source: Source::Showing(&[kind::DETOUR]) },
        Family { name: "shortcut", about: "a path exists, and breaking is strictly shorter", weight: 8, source: Source::Showing(&[kind::SHORTCUT, kind::SHORTCUT_ENTERS, kind::SHORTCUT_LEAVES, kind::SHORTCUT_OVERTAKEN]) },
        Family { name: "tie", about: "breaking is no shorter than not breaking", weight: 3, source: Source::Showing(&[kind::NO_BREAK]) },
        Family { name: "unreachable", about: "no route exists, often by just one wall", weight: 3, source: Source::Showing(&[kind::UNREACHABLE]) },
        Family { name: "overtaken", about: "a route that has broken more gets first to a cell of the right path", weight: 6, source: Source::Showing(&[kind::OVERTAKEN, kind::CONTESTED, kind::OVERTAKEN_BY]) },
        Family { name: "directions", about: "each way of entering and leaving a wall, and of travelling before and after it", weight: 8, source: Source::Showing(&[kind::BEFORE, kind::ENTERS, kind::LEAVES, kind::AFTER, kind::TURNS, kind::THICK, kind::WAITS]) },
    ];

    fn parse(self, sheet: &mut Sheet) -> Result<WallBoard, Invalid> {
        WallBoard::parse(sheet, self.states_breaks())
    }

    fn answer(self, board: &WallBoard) -> String {
        format!("{}\n", solver::shortest_length(board, self.has_nights()).map_or(-1, i64::from))
    }

    fn verify_solution(self, board: &WallBoard) -> Result<(), String> {
        let (grid, path) = (board.grid(), solver::shortest_path(board, self.has_nights()));
        let length = path.as_ref().map(|path| path.len() as u32);
        if length != solver::shortest_length(board, self.has_nights()) {
            return Err(format!("its length is {length:?}, which is not the answer"));
        }
        let Some(path) = path else { return Ok(()) };
        let mut broken = 0;
        for (index, pair) in path.windows(2).enumerate() {
            let distance = pair[0].0.abs_diff(pair[1].0) + pair[0].1.abs_diff(pair[1].1);
            let breaks = distance > 0 && grid.is_wall(pair[1]);
            broken += usize::from(breaks);
            let is_night = self.has_nights() && index % 2 == 1;
            if distance > 1 || (distance == 0 && !self.has_nights()) || (breaks && is_night) || broken > board.breaks()
            {
                return Err(format!("move {} breaks the rules", index + 1));
            }
        }
        let joins_corners = path[0] == (0, 0) && path[path.len() - 1] == grid.last_cell();
        if joins_corners { Ok(()) } else { Err("it does not join the corners".into()) }
    }

    fn keeps_answer(self, symmetry: Symmetry) -> bool {
        // Walked backwards, a path meets its walls at other times of day.
        !self.has_nights() || symmetry == Symmetry::TRANSPOSE
    }

    fn explain(self, board: &WallBoard) -> Drawing {
        explain::draw(board, self.has_nights())
    }

    fn behaviours(self, board: &WallBoard) -> Behaviours {
        behaviours::of(board, self.has_nights())
    }

    fn random(self, rows: usize, cols: usize, entropy: &mut Entropy) -> Option<WallBoard> {
        let grid = patterns::scatter(rows, cols, entropy.between(5, 70), entropy);
        self.with_any_breaks(grid, entropy)
    }

    fn count(self, rows: usize, cols: usize) -> u64 {
        2_u64.saturating_pow((rows * cols).saturating_sub(2) as u32).saturating_mul(self.break_choices())
    }

    fn nth(self, rows: usize, cols: usize, index: u64) -> WallBoard {
        let walls = u128::from(index / self.break_choices()) << 1;
        let grid = Grid::from_fn(rows, cols, |(row, col)| walls.unbounded_shr((row * cols + col) as u32) & 1 == 1);
        self.board(grid, 1 + (index % self.break_choices()) as usize)
    }

    fn ladder(self, max_side: usize) -> Vec<Rung> {
        ladder::rungs(self, max_side)
    }

    fn build_rung(self, rung: &Rung, entropy: &mut Entropy) -> Option<WallBoard> {
        ladder::build(self, rung, entropy)
    }

    fn decode(self, bytes: &[u8]) -> WallBoard {
        let byte = |index: usize| bytes.get(index).copied().unwrap_or(0);
        let [rows, cols] = [0, 1].map(|index| 1 + usize::from(byte(index)) % FUZZED_SIDE);
        let grid = Grid::from_fn(rows, cols, |cell| byte(fuzzed_place(cell).0) & fuzzed_place(cell).1 != 0);
        self.board(grid, 1 + usize::from(byte(2)) % MAX_BREAKS)
    }

    fn encode(self, board: &WallBoard) -> Option<Vec<u8>> {
        let grid = Some(board.grid()).filter(|_| board.longest_side() <= FUZZED_SIDE)?;
        let mut bytes = [grid.rows(), grid.cols(), board.breaks()].map(|number| number as u8 - 1).to_vec();
        bytes.resize(fuzzed_place(grid.last_cell()).0 + 1, 0);
        for (byte, bit) in grid.cells().filter(|&cell| grid.is_wall(cell)).map(fuzzed_place) {
            bytes[byte] |= bit;
        }
        Some(bytes)
    }
}
