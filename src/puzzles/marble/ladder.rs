//! Boards on which a search does the most work. They expose a poor visited set,
//! a queue that is too short, a limit that is too low, and keys that collide.

use super::patterns::furnish;
use super::solver::effort;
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
/// How many times more a board scores if it is solvable, or not, as its pattern wants.
const PREFERENCE: usize = 4;
/// Smaller squares have too few states to be worth a search.
const MIN_SIDE: usize = 3;
/// The largest boards are annealed afresh this many times, since each try ends elsewhere.
const FULL_SIZE_TRIES: usize = 3;

pub fn rungs(max_side: usize) -> Vec<Rung> {
    let rung = |pattern: &str, rows, cols| Rung {
        pattern: pattern.into(),
        rows,
        cols,
    };
    let square =
        |side| ["most-states", "most-tilts", "late-win"].map(|pattern| rung(pattern, side, side));
    let mut rungs: Vec<_> = (MIN_SIDE..max_side).flat_map(square).collect();
    if max_side >= MIN_SIDE {
        rungs.extend([rung("open", 1, max_side), rung("open", max_side, 1)]);
        // Keys built from the wrong side's length collide only when the sides differ.
        rungs.extend([
            rung("late-win", max_side / 2 + 1, max_side),
            rung("late-win", max_side, max_side / 2 + 1),
        ]);
    }
    rungs.extend(["open", "longest-queue"].map(|pattern| rung(pattern, max_side, max_side)));
    rungs.extend((0..FULL_SIZE_TRIES).flat_map(|_| square(max_side)));
    rungs
}

pub fn build(
    rules: Rules,
    rung: &Rung,
    rounds_per_cell: usize,
    entropy: &mut Entropy,
) -> Option<MarbleBoard> {
    let open = furnish(&Grid::open(rung.rows, rung.cols), entropy)?;
    let unlimited = |board: &MarbleBoard| effort(board, usize::MAX);
    let limited = |board: &MarbleBoard| effort(board, rules.max_tilts());
    let score: &dyn Fn(&MarbleBoard) -> usize = match rung.pattern.as_str() {
        "open" => return Some(open),
        // Unsolvable boards make a search visit every state.
        "most-states" => &|board| {
            let work = unlimited(board);
            preferring(work.tilts.is_none(), work.states)
        },
        "most-tilts" => &|board| unlimited(board).tilts.unwrap_or(0),
        // A lost state changes the answer only if there is a win to miss.
        "late-win" => &|board| {
            let work = limited(board);
            preferring(work.tilts.is_some(), work.states)
        },
        "longest-queue" => &|board| {
            let work = limited(board);
            preferring(work.tilts.is_some(), work.longest_queue)
        },
        _ => return None,
    };
    let rounds = rounds_per_cell * open.grid().area();
    Some(annealed(open, rounds, entropy, score))
}

fn preferring(is_preferred: bool, score: usize) -> usize {
    if is_preferred {
        PREFERENCE * score
    } else {
        score
    }
}

#[derive(Clone)]
struct Scored {
    board: MarbleBoard,
    score: usize,
}

/// In integers, so that every machine finds the same board.
fn annealed(
    start: MarbleBoard,
    rounds: usize,
    entropy: &mut Entropy,
    score: impl Fn(&MarbleBoard) -> usize,
) -> MarbleBoard {
    let scored = |board| Scored {
        score: score(&board),
        board,
    };
    let mut here = scored(start);
    let mut best = here.clone();
    for rounds_left in (0..rounds).rev() {
        let next = scored(tweaked(&here.board, entropy));
        // Both are in hundredths. The heat falls to nothing, and the luck is roughly exponential.
        let heat = best.score * HEAT_PERCENT * rounds_left / rounds;
        let luck = 100 * entropy.word().trailing_zeros() as usize + entropy.below(100);
        let slack = heat * luck / (100 * 100);
        if next.score + slack >= here.score {
            here = next;
            if here.score > best.score {
                best = here.clone();
            }
        }
    }
    best.board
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
        let late = work(Rules::Count, "late-win");
        let queue = work(Rules::Count, "longest-queue");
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
