//! Draws a wall board beside its shortest path.

use super::{WallBoard, solver};
use crate::model::drawing::{Drawing, Tone};
use crate::model::text::{counted, grouped};
use crate::puzzles::common::Board;
use crate::puzzles::grid::{Cell, Direction, Grid};
use std::collections::HashMap;

/// A cell takes two columns, so a wider board would not fit a terminal.
const MAX_DRAWN_SIDE: usize = 40;
/// More places than this are listed as pairs of numbers.
const MAX_SPELLED_PLACES: usize = 2;

fn place((row, col): Cell) -> String {
    format!("row {}, column {}", row + 1, col + 1)
}

fn places(cells: &[Cell]) -> String {
    if cells.len() <= MAX_SPELLED_PLACES {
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
    let grid = board.grid();
    let path = solver::shortest_path(board, has_nights).unwrap_or_default();
    let is_drawn = board.longest_side() <= MAX_DRAWN_SIDE;
    let mut drawing = Drawing::default();
    if !is_drawn {
        drawing.sentence(format!(
            "A {}x{} board with {}, too large to draw.",
            grid.rows(),
            grid.cols(),
            counted(grid.wall_count(), "wall")
        ));
    }
    drawing.sentence(summary(board, &path));
    let waits: Vec<_> = path
        .array_windows()
        .filter_map(|&[from, to]| (from == to).then_some(from))
        .collect();
    if !waits.is_empty() {
        drawing.sentence(format!(
            "That counts a wait for daylight at {}.",
            places(&waits)
        ));
    }
    if is_drawn {
        draw_map(&mut drawing, grid, &path);
    }
    drawing
}

fn summary(board: &WallBoard, path: &[Cell]) -> String {
    if path.is_empty() {
        let allowed = counted(board.breaks(), "wall");
        return format!("No route reaches the goal while breaking at most {allowed}.");
    }
    let mut broken = path.to_vec();
    broken.retain(|&cell| board.grid().is_wall(cell));
    broken.dedup();
    if broken.is_empty() {
        let length = counted(path.len(), "cell");
        return format!("A shortest path has {length}, and breaks no wall.");
    }
    let walls = if broken.len() == 1 { "wall" } else { "walls" };
    format!(
        "A shortest path has {} cells, and breaks the {walls} at {}.",
        grouped(path.len()),
        places(&broken)
    )
}

fn draw_map(drawing: &mut Drawing, grid: &Grid, path: &[Cell]) {
    let heading = |from, to| {
        Direction::ALL
            .into_iter()
            .find(|&direction| grid.neighbour(from, direction) == Some(to))
    };
    let arrows: HashMap<_, _> = path
        .array_windows()
        .filter_map(|&[from, to]| Some((from, heading(from, to)?.arrow())))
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
        let mut line = vec![(Tone::Plain, " ".to_owned())];
        for col in 0..grid.cols() {
            let (tone, mark) = glyph((row, col));
            line.push((tone, format!(" {mark}")));
        }
        drawing.lines.push(line);
    }
    let legend = if path.is_empty() {
        "S start  G goal  # wall"
    } else {
        "> v < ^ path  X broken wall  G goal  # wall"
    };
    drawing
        .lines
        .push(vec![(Tone::Faint, format!("  ({legend})"))]);
}
