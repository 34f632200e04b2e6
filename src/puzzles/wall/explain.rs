//! Draws a wall board beside its shortest path.

use super::{WallBoard, solver};
use crate::model::drawing::{Drawing, Tone};
use crate::model::text::{counted, grouped};
use crate::puzzles::common::Board;
use crate::puzzles::grid::{Cell, Direction};
use std::collections::HashMap;

const MAX_DRAWN: (usize, usize) = (40, 40);

fn place((row, col): Cell) -> String {
    format!("row {}, column {}", row + 1, col + 1)
}

fn places(cells: &[Cell]) -> String {
    if cells.len() <= 2 {
        return cells
            .iter()
            .copied()
            .map(place)
            .collect::<Vec<_>>()
            .join("; ");
    }
    let pairs: Vec<_> = cells
        .iter()
        .map(|(row, col)| format!("({},{})", row + 1, col + 1))
        .collect();
    format!("(row,column) {}", pairs.join(" "))
}

pub fn draw(board: &WallBoard, has_nights: bool) -> Drawing {
    let (grid, mut drawing) = (board.grid(), Drawing::default());
    let path = solver::shortest_path(board, has_nights).unwrap_or_default();
    let mut broken: Vec<_> = path
        .iter()
        .copied()
        .filter(|&cell| grid.is_wall(cell))
        .collect();
    broken.dedup();
    let waits: Vec<_> = path
        .windows(2)
        .filter(|pair| pair[0] == pair[1])
        .map(|pair| pair[0])
        .collect();
    let is_drawn = grid.rows() <= MAX_DRAWN.0 && grid.cols() <= MAX_DRAWN.1;
    if !is_drawn {
        drawing.sentence(format!(
            "A {}x{} board with {}, too large to draw.",
            grid.rows(),
            grid.cols(),
            counted(grid.wall_count(), "wall")
        ));
    }
    drawing.sentence(match broken.len() {
        _ if path.is_empty() => {
            format!(
                "No route reaches the goal while breaking at most {}.",
                counted(board.breaks(), "wall")
            )
        }
        0 => format!(
            "A shortest path has {}, and breaks no wall.",
            counted(path.len(), "cell")
        ),
        count => {
            let walls = if count == 1 { "wall" } else { "walls" };
            format!(
                "A shortest path has {} cells, and breaks the {walls} at {}.",
                grouped(path.len()),
                places(&broken)
            )
        }
    });
    if !waits.is_empty() {
        drawing.sentence(format!(
            "That counts a wait for daylight at {}.",
            places(&waits)
        ));
    }
    if !is_drawn {
        return drawing;
    }

    let heading = |pair: &[Cell]| {
        Direction::ALL
            .into_iter()
            .find(|&way| grid.neighbour(pair[0], way) == Some(pair[1]))
    };
    let arrows: HashMap<_, _> = path
        .windows(2)
        .filter_map(|pair| Some((pair[0], heading(pair)?.arrow())))
        .collect();
    let glyph = |cell: Cell| match (arrows.get(&cell), grid.is_wall(cell)) {
        _ if cell == grid.last_cell() => (Tone::Path, 'G'),
        (Some(_), true) => (Tone::Broken, 'X'),
        (Some(&arrow), false) => (Tone::Path, arrow),
        (None, _) if cell == (0, 0) => (Tone::Path, 'S'),
        (None, true) => (Tone::Plain, '#'),
        (None, false) => (Tone::Faint, '.'),
    };
    for row in 0..grid.rows() {
        let spans = (0..grid.cols())
            .map(|col| glyph((row, col)))
            .map(|(tone, mark)| (tone, format!(" {mark}")));
        drawing.lines.push(
            [(Tone::Plain, " ".to_owned())]
                .into_iter()
                .chain(spans)
                .collect(),
        );
    }
    let legend = if path.is_empty() {
        "S start  G goal  # wall"
    } else {
        "> v < ^ path  X broken wall  G goal  # wall"
    };
    drawing
        .lines
        .push(vec![(Tone::Faint, format!("  ({legend})"))]);
    drawing
}
