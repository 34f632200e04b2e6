//! Draws a shortest sequence of tilts, frame by frame.

use super::solver::{self, State};
use super::{MarbleBoard, behaviours, sequence};
use crate::model::drawing::{Drawing, Tone};
use crate::model::text::counted;
use crate::puzzles::common::Board;

const LINE_WIDTH: usize = 76;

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
        .collect();
    let width = board.shape().1.max("10 right".len()) + 2;
    for strip in frames.chunks(LINE_WIDTH / width) {
        draw_strip(&mut drawing, board, strip, width);
    }
    drawing
}

fn draw_strip(
    drawing: &mut Drawing,
    board: &MarbleBoard,
    frames: &[(String, State)],
    width: usize,
) {
    let (rows, cols) = board.shape();
    let captions: String = frames
        .iter()
        .map(|(caption, _)| format!("{caption:width$}"))
        .collect();
    drawing.sentence(format!("  {captions}"));
    for row in 0..rows {
        let mut line = Vec::new();
        for (index, (_, state)) in frames.iter().enumerate() {
            line.push((
                Tone::Plain,
                " ".repeat(if index == 0 { 2 } else { width - cols }),
            ));
            for mark in (0..cols).map(|col| board.mark((row, col), state.map(solver::cell))) {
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
