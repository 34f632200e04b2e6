//! Replays tilt sequences, and checks the output of 15644.

use super::MarbleBoard;
use super::board::{BLUE, RED};
use super::solver::{FALLEN, Rolls, State};
use crate::model::text::{clip, counted};
use crate::puzzles::grid::Direction;

/// The state after each tilt, or why the sequence does not win with its last.
pub fn replay(board: &MarbleBoard, sequence: &[Direction]) -> Result<Vec<State>, String> {
    let rolls = Rolls::new(board);
    let mut states = vec![rolls.start];
    for (number, &direction) in (1..).zip(sequence) {
        let state = rolls.tilt(states[number - 1], direction);
        let tilt = format!("tilt {number} ({})", direction.letter());
        if state[BLUE] == FALLEN {
            return Err(format!("blue falls at {tilt}"));
        }
        match (state[RED] == FALLEN, number == sequence.len()) {
            (true, false) => return Err(format!("red falls at {tilt}, before the sequence ends")),
            (false, true) => {
                return Err(format!(
                    "red is still on the board after the last tilt, {tilt}"
                ));
            }
            _ => states.push(state),
        }
    }
    Ok(states)
}

/// Accepts any winning sequence that is as short as the expected one.
pub fn check(board: &MarbleBoard, expected: &str, actual: &str) -> Result<(), Option<String>> {
    let (expected, actual): (Vec<_>, Vec<_>) = (
        expected.split_ascii_whitespace().collect(),
        actual.split_ascii_whitespace().collect(),
    );
    let ([count, shortest], [stated, rest @ ..]) = (&expected[..], &actual[..]) else {
        return Err(None);
    };
    let letters = match rest {
        _ if stated != count => return Err(None),
        [letters] => letters,
        [] => return Err(Some("the sequence of tilts is missing".into())),
        _ => {
            return Err(Some(
                "the sequence must be one word, with nothing after it".into(),
            ));
        }
    };
    let direction = |(number, letter): (usize, char)| {
        let found = Direction::ALL
            .into_iter()
            .find(|direction| direction.letter() == letter);
        found.ok_or_else(|| format!("tilt {number} is {letter:?}, not one of L R U D"))
    };
    let sequence = (1..)
        .zip(letters.chars())
        .map(direction)
        .collect::<Result<Vec<_>, _>>()?;
    if sequence.len() != shortest.len() {
        return Err(Some(format!(
            "the sequence {} has {}, not {count}",
            clip(letters, 20),
            counted(sequence.len(), "tilt")
        )));
    }
    Ok(replay(board, &sequence).map(drop)?)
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
        let verdict = |actual| check(&board, "2\nDR\n", actual).map_err(Option::unwrap_or_default);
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
            Err(Some("blue falls at tilt 1 (L)".into()))
        );
    }
}
