//! Boards on which a search does the most work. They expose a poor visited set,
//! a queue that is too short, a limit that is too low, and keys that collide.

use super::patterns::furnish;
use super::solver::{Effort, effort};
use super::{MarbleBoard, Rules};
use crate::model::Entropy;
use crate::puzzles::common::edit::tweaked;
use crate::puzzles::common::{Board, Rung};
use crate::puzzles::grid::Grid;

/// Annealing rounds for each cell: a few milliseconds in a run, and a second for the corpus.
pub const QUICK: usize = 30;
pub const THOROUGH: usize = 2000;
/// At first, a typical step may lose this much of the best score.
const HEAT_PERCENT: usize = 4;

pub fn rungs(max_side: usize) -> Vec<Rung> {
    let rung = |pattern: &str, rows, cols| Rung {
        pattern: pattern.into(),
        rows,
        cols,
    };
    let square =
        |side| ["most-states", "most-tilts", "late-win"].map(|pattern| rung(pattern, side, side));
    let mut rungs: Vec<_> = (3..max_side).flat_map(square).collect();
    if max_side >= 3 {
        rungs.extend([rung("open", 1, max_side), rung("open", max_side, 1)]);
        // Keys built from the wrong side's length collide only when the sides differ.
        rungs.extend([
            rung("late-win", max_side / 2 + 1, max_side),
            rung("late-win", max_side, max_side / 2 + 1),
        ]);
    }
    rungs.extend(["open", "longest-queue"].map(|pattern| rung(pattern, max_side, max_side)));
    rungs.extend((0..3).flat_map(|_| square(max_side)));
    rungs
}

pub fn build(
    rules: Rules,
    rung: &Rung,
    rounds_per_cell: usize,
    entropy: &mut Entropy,
) -> Option<MarbleBoard> {
    let open = furnish(&Grid::open(rung.rows, rung.cols), entropy)?;
    let (max_tilts, score): (_, fn(Effort) -> usize) = match rung.pattern.as_str() {
        "open" => return Some(open),
        // Unsolvable boards make a search visit every state.
        "most-states" => (usize::MAX, |work| {
            work.states * if work.tilts.is_none() { 4 } else { 1 }
        }),
        "most-tilts" => (usize::MAX, |work| work.tilts.unwrap_or(0)),
        // A lost state changes the answer only if there is a win to miss.
        "late-win" => (rules.max_tilts(), |work| {
            work.states * if work.tilts.is_some() { 4 } else { 1 }
        }),
        "longest-queue" => (rules.max_tilts(), |work| {
            work.longest_queue * if work.tilts.is_some() { 4 } else { 1 }
        }),
        _ => return None,
    };
    let rounds = rounds_per_cell * open.grid().area();
    Some(annealed(open, rounds, entropy, |board| {
        score(effort(board, max_tilts))
    }))
}

/// In integers, so that every machine finds the same board.
fn annealed(
    start: MarbleBoard,
    rounds: usize,
    entropy: &mut Entropy,
    score: impl Fn(&MarbleBoard) -> usize,
) -> MarbleBoard {
    let mut here = (score(&start), start);
    let mut best = here.clone();
    for left in (0..rounds).rev() {
        let next = tweaked(&here.1, entropy);
        // Roughly exponential, in hundredths.
        let luck = 100 * entropy.word().trailing_zeros() as usize + entropy.below(100);
        let (value, slack) = (
            score(&next),
            best.0 * HEAT_PERCENT * left / rounds * luck / 10_000,
        );
        if value + slack >= here.0 {
            here = (value, next);
            if value > best.0 {
                best = here.clone();
            }
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_runs_own_boards_are_far_harder_than_random_ones() {
        let work = |rules: Rules, pattern: &str| {
            let rung = Rung {
                pattern: pattern.into(),
                rows: 8,
                cols: 8,
            };
            effort(
                &build(rules, &rung, QUICK, &mut Entropy::new(1, "test", 0)).unwrap(),
                rules.max_tilts(),
            )
        };
        let [late, queue] =
            ["late-win", "longest-queue"].map(|pattern| work(Rules::Count, pattern));
        assert!(late.tilts.is_some() && late.states > 256, "{late:?}");
        assert!(
            queue.tilts.is_some() && queue.longest_queue > 64,
            "{queue:?}"
        );
        assert!(work(Rules::Unlimited, "most-tilts").tilts > Some(25));
        let stuck = work(Rules::Unlimited, "most-states");
        assert!(stuck.tilts.is_none() && stuck.states > 400, "{stuck:?}");
    }
}
