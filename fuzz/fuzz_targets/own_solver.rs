//! An example: fuzzing a function of your own against the oracle.
#![no_main]

use std::collections::{HashSet, VecDeque};

libfuzzer_sys::fuzz_target!(|board: banrye::Board<2206>| board.assert_solved_by(solve));

/// Your solution: from the text on stdin to the answer.
fn solve(input: &str) -> i32 {
    let grid: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(0_usize, 0_usize, 0, 1)]));
    while let Some((row, col, broken, length)) = queue.pop_front() {
        let Some(&cell) = grid.get(row).and_then(|line| line.get(col)) else {
            continue;
        };
        let broken = broken + cell - b'0';
        if (row + 1, col + 1) == (grid.len(), grid[0].len()) {
            return length;
        }
        if broken <= 1 && seen.insert((row, col, broken)) {
            let beside = [
                (row + 1, col),
                (row.wrapping_sub(1), col),
                (row, col + 1),
                (row, col.wrapping_sub(1)),
            ];
            queue.extend(beside.map(|(row, col)| (row, col, broken, length + 1)));
        }
    }
    -1
}
