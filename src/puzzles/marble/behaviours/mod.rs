//! What a right solution has to do on a marble board, with no limit on tilts.
//!
//! A tilt's tag counts only if *every* shortest sequence has such a tilt.

mod keys;
pub mod kinds;
mod survey;

use super::solver::{Marble, shortest_sequence};
use super::{MarbleBoard, TILT_LIMIT};
use crate::puzzles::common::Board;
use crate::puzzles::common::behaviour::Behaviours;
use crate::puzzles::grid::{Direction, Grid};
use kinds::*;
use std::cmp::Ordering;
use survey::{Survey, Win};

const UNDER_LIMIT: usize = TILT_LIMIT - 1;
const OVER_LIMIT: usize = TILT_LIMIT + 1;

pub fn both_can_fall(board: &MarbleBoard) -> bool {
    !Survey::new(board).double_falls.is_empty()
}

pub fn of(board: &MarbleBoard, max_tilts: usize) -> Behaviours {
    let survey = Survey::new(board);
    let mut found = Behaviours::default();
    note_shape(board.grid(), &survey, &mut found);
    let Some(win) = survey.win else {
        note_dead_end(&survey, &mut found);
        return found;
    };
    found.add_tags(win.necessary);
    if win.tilts <= MAX_FEW_TILTS {
        found.add(SHALLOW, FewTilts(win.tilts));
    } else {
        found.add(DEEP, ManyTilts(win.tilts));
    }
    if win.tilts <= max_tilts && survey.nodes.len() >= MIN_CROWD {
        note_crowd(board.grid(), survey.nodes.len(), &mut found);
    }
    note_win_near_limit(&survey, win, &mut found);
    if win.tilts == TILT_LIMIT
        && let Some(turn) = stairs(board)
    {
        found.add(STAIRS, turn);
    }
    for fall in &survey.double_falls {
        let kind = match fall.first {
            Marble::Red => SPOILED_RED_FIRST,
            Marble::Blue => SPOILED_BLUE_FIRST,
        };
        found.add_if(fall.tilts < win.tilts, kind, fall.direction);
    }
    found
}

fn note_shape(grid: &Grid, survey: &Survey, found: &mut Behaviours) {
    let kind = if survey.win.is_some() {
        SOLVED
    } else {
        UNSOLVED
    };
    let longest = MarbleBoard::MAX_SIDE;
    found.add(kind, Shape::of(grid.rows(), grid.cols()));
    found.add_if(grid.rows() == longest, kind, Shape::TenRows);
    found.add_if(grid.cols() == longest, kind, Shape::TenColumns);
}

fn note_dead_end(survey: &Survey, found: &mut Behaviours) {
    found.add(STUCK, StuckStates(survey.nodes.len()));
    if survey.nodes.iter().any(|node| node.tilts > TILT_LIMIT) {
        found.add(STUCK_HOW, Stuck::DeeperThanTen);
    }
    match survey.double_falls.first() {
        Some(fall) if fall.first == Marble::Red => found.add(TOGETHER_RED_FIRST, fall.direction),
        Some(fall) => found.add(TOGETHER_BLUE_FIRST, fall.direction),
        None if survey.blue_can_fall => found.add(STUCK_HOW, Stuck::OnlyBlueFalls),
        None => found.add(STUCK_HOW, Stuck::NothingFalls),
    }
}

fn note_crowd(grid: &Grid, states: usize, found: &mut Behaviours) {
    let rows = grid.rows();
    let cols = grid.cols();
    let shape = match rows.cmp(&cols) {
        Ordering::Less => CrowdedShape::Wide,
        Ordering::Equal => CrowdedShape::Square,
        Ordering::Greater => CrowdedShape::Tall,
    };
    found.add(CROWDED, Crowd(states));
    found.add(CROWDED_SHAPE, shape);
    found.add_if(cols >= 2 * rows, CROWDED_SHAPE, CrowdedShape::Flat);
    found.add_if(rows >= 2 * cols, CROWDED_SHAPE, CrowdedShape::Thin);
}

fn note_win_near_limit(survey: &Survey, win: Win, found: &mut Behaviours) {
    let ending = match win.tilts {
        UNDER_LIMIT => NINE_ENDING,
        TILT_LIMIT => TEN_ENDING,
        OVER_LIMIT => ELEVEN_ENDING,
        _ => return,
    };
    for direction in Direction::ALL {
        found.add_if(win.necessary.contains(LAST, direction), ending, direction);
    }
    // Where the limit is tested matters only if other states wait in the queue beside the winner.
    let last_level = survey
        .nodes
        .iter()
        .filter(|node| node.tilts == win.tilts - 1);
    let rivals = Rivals(last_level.count() - 1);
    found.add_if(win.tilts == TILT_LIMIT, TEN_RIVALS, rivals);
    found.add_if(win.tilts == OVER_LIMIT, ELEVEN_RIVALS, rivals);
}

/// The two directions of a solution that takes them by turns. Those are the
/// first and last sequences that an enumeration makes.
fn stairs(board: &MarbleBoard) -> Option<Turn> {
    let sequence = shortest_sequence(board, TILT_LIMIT)?;
    let &[first, second] = sequence.first_chunk()?;
    let alternates = sequence
        .array_windows()
        .all(|[tilt, _, next_but_one]| tilt == next_but_one);
    Turn::of(first, second).filter(|_| alternates)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::common::reader::BoardReader;

    fn names(text: &str) -> Vec<String> {
        of(
            &MarbleBoard::parse(&mut BoardReader::new(text.as_bytes())).unwrap(),
            10,
        )
        .names(KINDS)
    }

    #[test]
    fn names_what_the_solution_does() {
        let together = names("3 5\n#####\n#ORB#\n#####\n");
        assert!(
            together.contains(&"only-together-red-first-left".into()),
            "{together:?}"
        );
        let apart = names("3 5\n#####\n#ROB#\n#####\n");
        for name in [
            "tilts-1",
            "last-tilt-right",
            "blue-stays-right",
            "avoids-dropping-blue-left",
        ] {
            assert!(apart.contains(&name.into()), "{name} in {apart:?}");
        }
        let eleven = names("7 5\n#####\n##..#\n#...#\n###.#\n##R.#\n#OB##\n#####\n");
        assert!(eleven.contains(&"tilts-11".into()), "{eleven:?}");
        let stairs = names(
            "8 8\n########\n#R####B#\n#..#####\n##..####\n\
             ###..###\n####..##\n#####.O#\n########\n",
        );
        assert!(
            stairs.contains(&"ten-stairs-down-right".into()),
            "{stairs:?}"
        );
    }
}
