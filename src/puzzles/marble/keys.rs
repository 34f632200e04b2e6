//! States that get one key in a visited set whose numbering has too short a stride.

use super::solver::{Spot, State, cell, spot};
use crate::puzzles::grid::TILE_SIDE;

pub const COLLISIONS: &[&str] = &[
    "n-columns-apart",
    "seven-columns-apart",
    "m-rows-apart",
    "seven-rows-apart",
    "64-apart",
    "packed-by-64",
    "packed-by-n-squared",
    "packed-by-m-squared",
];

/// Rows down and columns to the right.
type Shift = (isize, isize);

pub struct Keys {
    /// For each kind of collision, how the marble moves and how the other one does.
    shifts: Vec<(usize, Shift, Shift)>,
}

impl Keys {
    /// Takes the printed rows and columns.
    pub fn new((rows, cols): (usize, usize)) -> Self {
        let (rows, cols, still) = (rows as isize, cols as isize, (0, 0));
        let strides = [(1, -rows), (1, -7), (-cols, 1), (-7, 1)];
        let mut shifts: Vec<_> = (0..)
            .zip(strides)
            .map(|(case, shift)| (case, shift, still))
            .collect();
        // A bit mask wraps round, and a packed pair carries into the other marble's number.
        let gaps = [
            (64, still),
            (64, (0, -1)),
            (rows * rows, (0, -1)),
            (cols * cols, (0, -1)),
        ];
        // Programs number cells by M or by 10, and a 64 counts only where those agree.
        for (case, (gap, other)) in (strides.len()..)
            .zip(gaps)
            .skip(if cols == 10 { 0 } else { 2 })
        {
            shifts.extend(
                [
                    (gap / cols, gap % cols),
                    (gap / cols + 1, gap % cols - cols),
                ]
                .map(|own| (case, own, other)),
            );
        }
        shifts.retain(|(_, (down, right), _)| down.abs() < rows - 2 && right.abs() < cols - 2);
        let opposite = |&(case, own, other): &(_, Shift, Shift)| {
            (case, (-own.0, -own.1), (-other.0, -other.1))
        };
        shifts.extend(shifts.iter().map(opposite).collect::<Vec<_>>());
        Self { shifts }
    }

    /// The states that can be taken for `state` when `marble` is numbered badly, each with its index in [`COLLISIONS`].
    pub fn twins(&self, state: State, marble: usize) -> impl Iterator<Item = (usize, State)> {
        self.shifts.iter().filter_map(move |&(case, own, other)| {
            let mut twin = state;
            twin[marble] = shifted(state[marble], own)?;
            twin[1 - marble] = shifted(state[1 - marble], other)?;
            Some((case, twin))
        })
    }
}

fn shifted(from: Spot, (down, right): Shift) -> Option<Spot> {
    let (row, col) = cell(from)?;
    let to = (
        row.checked_add_signed(down)?,
        col.checked_add_signed(right)?,
    );
    (to.0.max(to.1) < TILE_SIDE).then(|| spot(to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twins_get_the_same_key() {
        let (keys, number) = (Keys::new((10, 10)), |spot| {
            cell(spot).map(|(row, col)| 10 * row + col + 11).unwrap()
        });
        let mut seen = [0; 2];
        for state in (0..64).map(|red| [red, 27]) {
            for (case, twin) in keys.twins(state, 0) {
                let [before, after] = [state, twin].map(|state| state.map(number));
                match COLLISIONS[case] {
                    "64-apart" => {
                        assert_eq!((before[0] % 64, before[1]), (after[0] % 64, after[1]))
                    }
                    "packed-by-64" => {
                        assert_eq!(before[0] + 64 * before[1], after[0] + 64 * after[1])
                    }
                    _ => continue,
                }
                seen[usize::from(COLLISIONS[case] == "64-apart")] += 1;
            }
        }
        assert!(seen.iter().all(|&count| count > 4), "{seen:?}");
    }
}
