//! Picks and orders a run's first boards, so that each adds something new and
//! small ones come early.

use super::behaviour::MAX_BEHAVIOURS;
use super::explore::Entry;
use super::{Board, Builtin, Puzzle, Solver};
use crate::model::Entropy;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Running every fault on a board is slow, so only this many boards get it.
const SHORTLIST: usize = 160;
const BEHAVIOUR_WORTH: u64 = 1 << 20;
const FAULT_WORTH: u64 = 4 * BEHAVIOUR_WORTH;

/// A board and what it would test: behaviours, then faults from [`MAX_BEHAVIOURS`] up.
struct Candidate<B> {
    board: B,
    merits: Vec<usize>,
    /// A random weight, without which every seed would open with the same few boards.
    luck: u64,
}

/// The best `count` of `pool` and `witnesses`, best first.
pub fn choose<P: Puzzle>(
    builtin: &Builtin<P>,
    faults: &[&Solver],
    pool: Vec<&Entry<P::Board>>,
    witnesses: Vec<P::Board>,
    count: usize,
    entropy: &mut Entropy,
) -> Vec<P::Board> {
    let mut candidate = |entry: &Entry<P::Board>| Candidate {
        board: entry.board.clone(),
        merits: entry.behaviours.iter().collect(),
        luck: entropy.between(12, 16) as u64,
    };
    let mut shortlist = most_novel(pool.into_iter().map(&mut candidate).collect(), SHORTLIST);
    for board in witnesses {
        if shortlist.iter().all(|known| known.board != board) {
            shortlist.push(candidate(&Entry {
                behaviours: builtin.puzzle.behaviours(&board),
                board,
            }));
        }
    }
    shortlist.par_iter_mut().for_each(|candidate| {
        let exposes = builtin.exposer(&candidate.board);
        for (index, fault) in faults.iter().enumerate() {
            // The first and last variants try the directions in opposite orders.
            let variants = [0, fault.variants - 1]
                .into_iter()
                .take(fault.variants)
                .enumerate();
            let exposed = variants.filter(|&(_, variant)| exposes(fault, variant));
            candidate
                .merits
                .extend(exposed.map(|(side, _)| MAX_BEHAVIOURS + 2 * index + side));
        }
    });
    most_novel(shortlist, count)
        .into_iter()
        .map(|candidate| candidate.board)
        .collect()
}

/// Greedy cover, in which a merit is worth less each time that it has been tested.
fn most_novel<B: Board>(candidates: Vec<Candidate<B>>, count: usize) -> Vec<Candidate<B>> {
    let merits = candidates
        .iter()
        .flat_map(|candidate| &candidate.merits)
        .max()
        .map_or(0, |last| last + 1);
    let mut times_tested = vec![0_u64; merits];
    let score = |candidate: &Candidate<B>, times_tested: &[u64]| {
        let worth = |&merit: &usize| match (merit < MAX_BEHAVIOURS, times_tested[merit] + 1) {
            (true, next) => BEHAVIOUR_WORTH / (next * next * next),
            (false, next) => FAULT_WORTH >> (4 * (next - 1)).min(63),
        };
        candidate.merits.iter().map(worth).sum::<u64>() * candidate.luck
            / (60 + candidate.board.grid().area() as u64)
    };
    // Scores only fall, so a stale one is an upper bound.
    let mut heap: BinaryHeap<_> = candidates
        .iter()
        .enumerate()
        .map(|(index, candidate)| (score(candidate, &times_tested), Reverse(index)))
        .collect();
    let mut order = Vec::new();
    while order.len() < count
        && let Some((stale, Reverse(index))) = heap.pop()
    {
        let fresh = score(&candidates[index], &times_tested);
        if fresh < stale {
            heap.push((fresh, Reverse(index)));
        } else {
            candidates[index]
                .merits
                .iter()
                .for_each(|&merit| times_tested[merit] += 1);
            order.push(index);
        }
    }
    let mut candidates: Vec<_> = candidates.into_iter().map(Some).collect();
    order
        .into_iter()
        .filter_map(|index| candidates[index].take())
        .collect()
}
