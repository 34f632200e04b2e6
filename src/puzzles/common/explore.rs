//! Hill-climbing towards variety: keeps a few boards for each behaviour, and
//! mutates them to reach behaviours that random boards almost never show.

use super::behaviour::{Behaviours, MAX_BEHAVIOURS};
use super::edit::mutated;
use super::{Board, Puzzle};
use crate::model::Entropy;
use std::collections::HashSet;

/// Behaviours of larger boards cost more than they tell.
pub const MAX_AREA: usize = 400;
const BOARDS_PER_BEHAVIOUR: usize = 6;
/// A parent shows the rarest of this many behaviours drawn at random.
const RIVALS_PER_ROUND: usize = 3;
/// Testing costs far more than mutating, so a step of a walk is often two mutations.
const DOUBLE_STEP_PERCENT: usize = 50;

#[derive(Clone)]
pub struct Entry<B> {
    pub board: B,
    pub behaviours: Behaviours,
}

/// The boards kept for one behaviour.
#[derive(Clone, Default)]
struct Niche {
    /// Indexes of entries: the smallest board, then a fair sample of the others.
    members: Vec<usize>,
    sightings: usize,
}

impl Niche {
    /// Counts a sighting in the entry at `index`, and says whether that became a member.
    fn admit(&mut self, index: usize, is_smallest: bool, entropy: &mut Entropy) -> bool {
        self.sightings += 1;
        if self.members.len() < BOARDS_PER_BEHAVIOUR {
            self.members.push(index);
            if is_smallest {
                let last = self.members.len() - 1;
                self.members.swap(0, last);
            }
            return true;
        }
        // Reservoir sampling, over every slot but the smallest board's.
        let slot = if is_smallest {
            0
        } else {
            1 + entropy.below(self.sightings)
        };
        let Some(member) = self.members.get_mut(slot) else {
            return false;
        };
        *member = index;
        true
    }
}

pub struct Archive<P: Puzzle> {
    puzzle: P,
    entries: Vec<Entry<P::Board>>,
    niches: Vec<Niche>,
    found: Vec<usize>,
    offered: HashSet<P::Board>,
}

impl<P: Puzzle> Archive<P> {
    pub fn new(puzzle: P) -> Self {
        let niches = vec![Niche::default(); MAX_BEHAVIOURS];
        Self {
            puzzle,
            entries: Vec::new(),
            niches,
            found: Vec::new(),
            offered: HashSet::new(),
        }
    }

    pub fn offer(&mut self, board: P::Board, entropy: &mut Entropy) {
        if board.grid().area() > MAX_AREA || !self.offered.insert(board.clone()) {
            return;
        }
        let behaviours = self.puzzle.behaviours(&board);
        let rank = board.rank();
        let index = self.entries.len();
        let mut is_kept = false;
        for behaviour in behaviours.iter() {
            let niche = &mut self.niches[behaviour];
            let is_smallest = niche
                .members
                .first()
                .is_none_or(|&best| rank < self.entries[best].board.rank());
            if niche.members.is_empty() {
                self.found.push(behaviour);
            }
            is_kept |= niche.admit(index, is_smallest, entropy);
        }
        if is_kept {
            self.entries.push(Entry { board, behaviours });
        }
    }

    /// Offers `rounds` children of kept boards, favouring rare behaviours.
    pub fn evolve(
        &mut self,
        rounds: usize,
        entropy: &mut Entropy,
        mut child: impl FnMut(&P::Board, &mut Entropy) -> P::Board,
    ) {
        for _ in 0..rounds {
            let rarest = (0..RIVALS_PER_ROUND)
                .filter_map(|_| entropy.pick(&self.found).copied())
                .min_by_key(|&behaviour| self.niches[behaviour].sightings);
            let Some(parent) = rarest.and_then(|behaviour| self.sample(behaviour, entropy)) else {
                return;
            };
            let board = child(parent, entropy);
            self.offer(board, entropy);
        }
    }

    /// The behaviours seen so far.
    pub fn found(&self) -> &[usize] {
        &self.found
    }

    pub fn sightings(&self, behaviour: usize) -> usize {
        self.niches[behaviour].sightings
    }

    pub fn sample(&self, behaviour: usize, entropy: &mut Entropy) -> Option<&P::Board> {
        entropy
            .pick(&self.niches[behaviour].members)
            .map(|&index| &self.entries[index].board)
    }

    pub fn smallest(&self, behaviour: usize) -> Option<&Entry<P::Board>> {
        self.niches[behaviour]
            .members
            .first()
            .map(|&index| &self.entries[index])
    }

    /// Every board that some behaviour still keeps.
    pub fn kept(&self) -> Vec<&Entry<P::Board>> {
        let mut indexes: Vec<_> = self
            .niches
            .iter()
            .flat_map(|niche| &niche.members)
            .collect();
        indexes.sort_unstable();
        indexes.dedup();
        indexes
            .into_iter()
            .map(|&index| &self.entries[index])
            .collect()
    }
}

/// A random walk of `steps` tries that only visits boards on which `holds`.
pub fn wander<B: Board>(
    start: &B,
    steps: usize,
    max_side: usize,
    entropy: &mut Entropy,
    holds: impl Fn(&B) -> bool,
) -> B {
    let mut board = start.clone();
    for _ in 0..steps {
        let mut next = mutated(&board, max_side, entropy);
        if entropy.percent(DOUBLE_STEP_PERCENT) {
            next = mutated(&next, max_side, entropy);
        }
        if next != board && holds(&next) {
            board = next;
        }
    }
    board
}
