//! Replays tilt sequences, and checks the output of 15644.

use super::MarbleBoard;
use super::solver::{FALLEN, Rolls, State};
use crate::model::Check;
use crate::model::text::{clip, counted};
use crate::puzzles::grid::Direction;

/// How many letters of a sequence an error quotes.
const QUOTED_LETTERS: usize = 20;

/// The state after each tilt, or why the sequence does not win with its last.
pub fn replay(board: &MarbleBoard, sequence: &[Direction]) -> Result<Vec<State>, String> {
    let rolls = Rolls::new(board);
    let mut states = vec![rolls.start];
    for (number, &direction) in (1..).zip(sequence) {
        let state = rolls.tilt(states[number - 1], direction);
        let tilt = format!("tilt {number} ({})", direction.letter());
        if state.blue == FALLEN {
            return Err(format!("blue falls at {tilt}"));
        }
        let is_last = number == sequence.len();
        if state.red == FALLEN && !is_last {
            return Err(format!("red falls at {tilt}, before the sequence ends"));
        }
        if state.red != FALLEN && is_last {
            return Err(format!(
                "red is still on the board after the last tilt, {tilt}"
            ));
        }
        states.push(state);
    }
    Ok(states)
}

/// Accepts any winning sequence that is as short as the expected one.
pub fn check(board: &MarbleBoard, expected: &str, actual: &str) -> Check {
    let expected: Vec<_> = expected.split_ascii_whitespace().collect();
    let actual: Vec<_> = actual.split_ascii_whitespace().collect();
    let [count, shortest] = expected[..] else {
        return Check::Wrong(None);
    };
    if actual.first() != Some(&count) {
        return Check::Wrong(None);
    }
    match check_sequence(board, &actual[1..], shortest.len()) {
        Ok(()) => Check::Right,
        Err(reason) => Check::Wrong(Some(reason)),
    }
}

/// Checks the words that follow a right count.
fn check_sequence(board: &MarbleBoard, words: &[&str], count: usize) -> Result<(), String> {
    let letters = match words {
        [letters] => letters,
        [] => return Err("the sequence of tilts is missing".into()),
        _ => return Err("the sequence must be one word, with nothing after it".into()),
    };
    let mut sequence = Vec::new();
    for (number, letter) in (1..).zip(letters.chars()) {
        let Some(direction) = Direction::ALL
            .into_iter()
            .find(|direction| direction.letter() == letter)
        else {
            return Err(format!("tilt {number} is {letter:?}, not one of L R U D"));
        };
        sequence.push(direction);
    }
    if sequence.len() != count {
        return Err(format!(
            "the sequence {} has {}, not {count}",
            clip(letters, QUOTED_LETTERS),
            counted(sequence.len(), "tilt")
        ));
    }
    replay(board, &sequence)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::common::reader::BoardReader;

    #[test]
    fn accepts_any_shortest_sequence_and_names_the_failing_tilt() {
        let board = MarbleBoard::parse(&mut BoardReader::new(
            b"4 6\n######\n#R.#B#\n#.O###\n######\n",
        ))
        .unwrap();
        let verdict = |actual| match check(&board, "2\nDR\n", actual) {
            Check::Wrong(reason) => Err(reason.unwrap_or_default()),
            _ => Ok(()),
        };
        assert_eq!(verdict("2\nRD\n"), Ok(()));
        assert_eq!(
            verdict("2\nRL"),
            Err("red is still on the board after the last tilt, tilt 2 (L)".into())
        );
        assert_eq!(
            verdict("2\nRx"),
            Err("tilt 2 is 'x', not one of L R U D".into())
        );
        assert_eq!(
            verdict("2\nLRD"),
            Err("the sequence LRD has 3 tilts, not 2".into())
        );
        assert_eq!(verdict("2"), Err("the sequence of tilts is missing".into()));
        assert_eq!(verdict("3\nLRD"), Err(String::new()));
        let line =
            MarbleBoard::parse(&mut BoardReader::new(b"3 5\n#####\n#ROB#\n#####\n")).unwrap();
        assert_eq!(
            check(&line, "1\nR\n", "1\nL"),
            Check::Wrong(Some("blue falls at tilt 1 (L)".into()))
        );
    }
}
