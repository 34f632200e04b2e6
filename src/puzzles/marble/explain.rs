//! Draws a shortest sequence of tilts, frame by frame.

use super::solver::{self, State};
use super::{MarbleBoard, behaviours, sequence};
use crate::model::drawing::{Drawing, Tone};
use crate::model::text::counted;
use crate::puzzles::common::Board;

/// Frames stand side by side within this width, to fit a terminal of 80 columns.
const LINE_WIDTH: usize = 76;
const INDENT: &str = "  ";
const FRAME_GAP: usize = 2;

struct Frame {
    caption: String,
    state: State,
}

pub fn draw(board: &MarbleBoard, max_tilts: usize) -> Drawing {
    let mut drawing = Drawing::default();
    let Some(tilts) = solver::shortest_sequence(board, usize::MAX) else {
        let states = solver::effort(board, usize::MAX).states;
        let reason = if behaviours::both_can_fall(board) {
            "Red can fall only in a tilt that drops blue too"
        } else {
            "Red cannot reach the hole while blue stays out"
        };
        drawing.sentence(format!(
            "{reason} ({} searched).",
            counted(states, "position")
        ));
        return drawing;
    };
    let letters: String = tilts.iter().map(|direction| direction.letter()).collect();
    let excess = if tilts.len() > max_tilts {
        format!(", which is over the limit of {max_tilts}")
    } else {
        String::new()
    };
    drawing.sentence(format!(
        "Dropping red takes {}{excess}: {letters}.",
        counted(tilts.len(), "tilt")
    ));
    let captions = (1..)
        .zip(&tilts)
        .map(|(number, direction)| format!("{number} {}", direction.name()));
    let states = sequence::replay(board, &tilts).unwrap_or_default();
    let frames: Vec<_> = ["start".to_owned()]
        .into_iter()
        .chain(captions)
        .zip(states)
        .map(|(caption, state)| Frame { caption, state })
        .collect();
    let (_, cols) = board.shape();
    let width = cols.max("10 right".len()) + FRAME_GAP;
    for strip in frames.chunks(LINE_WIDTH / width) {
        draw_strip(&mut drawing, board, strip, width);
    }
    drawing
}

fn draw_strip(drawing: &mut Drawing, board: &MarbleBoard, frames: &[Frame], width: usize) {
    let (rows, cols) = board.shape();
    let captions: String = frames
        .iter()
        .map(|frame| format!("{:width$}", frame.caption))
        .collect();
    drawing.sentence(format!("{INDENT}{captions}"));
    for row in 0..rows {
        let mut line = Vec::new();
        for (index, frame) in frames.iter().enumerate() {
            let margin = if index == 0 {
                INDENT.len()
            } else {
                width - cols
            };
            line.push((Tone::Plain, " ".repeat(margin)));
            let red = solver::cell(frame.state.red);
            let blue = solver::cell(frame.state.blue);
            for col in 0..cols {
                let mark = board.mark((row, col), red, blue);
                let tone = match mark {
                    'R' => Tone::Red,
                    'B' => Tone::Blue,
                    'O' => Tone::Hole,
                    _ => Tone::Faint,
                };
                line.push((tone, mark.to_string()));
            }
        }
        drawing.lines.push(line);
    }
}
