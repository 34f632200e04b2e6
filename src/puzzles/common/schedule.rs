//! A seed's boards in order: the opening, the corpus, the size ladder, then an
//! endless mix of the families.

use super::behaviour::kind_of;
use super::explore::{Archive, MAX_AREA, wander};
use super::{
    Board, Builtin, BuiltinPuzzle, Family, Hint, Puzzle, Rung, Solver, Source, edit, opening,
};
use crate::model::Entropy;
use crate::model::Listing;
use crate::problem::{Case, Plan, Provenance};
use anyhow::{Context, Result, bail};
use std::collections::HashSet;
use std::sync::Arc;

const GUIDED: &str = "guided";
const TINY: &str = "tiny";
const FAULTS: &str = "faults";
const CORPUS: &str = "corpus";
const LADDER: &str = "ladder";
const RANDOM: &str = "random";

const OPENING_BOARDS: usize = 128;
/// The ladder's cheap rungs start this far into the opening.
const BOARDS_BEFORE_LADDER: usize = 48;
const MIXED_BEFORE_HIGH_RUNGS: usize = 100;
const FRESH_BOARDS: usize = 1500;
const WANDER_STEPS: usize = 4;
const FIRST_BOARD_STEPS: usize = 60;
/// A family may have no board of the size drawn, or within a small `--max-side`; another draw will.
const DRAWS_PER_FAMILY: usize = 64;
const DRAWS_PER_MIXED_BOARD: usize = 1000;
/// Multiples of the telling side to draw from: mostly it, and now and then far larger.
const SIDE_SCALES: [usize; 8] = [1, 1, 1, 1, 1, 1, 2, 5];
const MUTATIONS: usize = 4000;
/// One in this many mixed boards is the next tiny board, while they last.
const TINY_EVERY: usize = 8;
const FAULTS_WEIGHT: usize = 4;

/// What steers a seed's boards.
#[derive(Clone)]
pub struct Guide {
    pub corpus: Arc<[Hint]>,
    pub faults: Vec<&'static Solver>,
}

/// A seed's boards. Each depends on the plan and its index alone.
pub trait Boards: Send + Sync {
    /// `None` past the end of a finite family, or where a draw came to nothing.
    fn get(&self, index: usize) -> Option<Case>;
    /// How many boards a default run must finish, however long that takes.
    fn essential(&self) -> usize;
    /// Whether there are boards after those.
    fn is_endless(&self) -> bool;
}

pub fn families<P: Puzzle>() -> Vec<Listing> {
    let tiny = format!("every board with at most {} cells to fill", P::TINY_AREA);
    let shared = [
        (
            GUIDED,
            "a run's opening: picked in-process from thousands, so that each tests something new",
        ),
        (TINY, &tiny),
        (FAULTS, "boards on which a catalogued fault is wrong"),
        (CORPUS, "the regression corpus"),
        (
            LADDER,
            "growing sizes up to the limits, for time and memory",
        ),
    ];
    let own = P::FAMILIES.iter().map(|family| (family.name, family.about));
    let listing = |(name, about): (&str, &str)| Listing {
        name: name.into(),
        about: about.into(),
    };
    shared.into_iter().chain(own).map(listing).collect()
}

enum Slot<B> {
    Fixed {
        board: B,
        kind: &'static str,
        name: Option<String>,
    },
    Rung(Rung),
    Mixed,
}

/// What follows the slots.
enum Rest<P: Puzzle> {
    Mix,
    Only(&'static Family<P>),
    Faults,
    Nothing,
}

pub struct Schedule<'a, P: Puzzle> {
    builtin: &'a Builtin<P>,
    seed: u64,
    max_side: usize,
    archive: Archive<P>,
    /// Corpus boards, each with a fault that it exposes.
    witnesses: Vec<(P::Board, &'a Solver)>,
    /// The tiny boards that no slot holds.
    tiny: Vec<P::Board>,
    slots: Vec<Slot<P::Board>>,
    rest: Rest<P>,
}

impl<'a, P: Puzzle> Schedule<'a, P> {
    pub fn new(builtin: &'a Builtin<P>, plan: &Plan, guide: &Guide) -> Result<Self> {
        let puzzle = builtin.puzzle;
        let max_side = plan
            .max_side
            .map_or(usize::MAX, |side| side.saturating_sub(P::Board::BORDER))
            .min(P::Board::MAX_SIDE);
        let tiny: Vec<_> = puzzle
            .shapes(max_side, P::TINY_AREA)
            .into_iter()
            .flat_map(|shape| puzzle.all(shape))
            .collect();
        if tiny.is_empty() {
            bail!(
                "no valid {} board fits --max-side {}",
                builtin.id(),
                plan.max_side.unwrap_or(0)
            );
        }
        let mut schedule = Self {
            builtin,
            seed: plan.seed,
            max_side,
            archive: Archive::new(puzzle),
            witnesses: Vec::new(),
            tiny,
            slots: Vec::new(),
            rest: Rest::Nothing,
        };
        schedule.arrange(plan, guide)?;
        Ok(schedule)
    }

    fn arrange(&mut self, plan: &Plan, guide: &Guide) -> Result<()> {
        let fixed = |kind| {
            move |board| Slot::Fixed {
                board,
                kind,
                name: None,
            }
        };
        let rungs = self.builtin.puzzle.ladder(self.max_side);
        let mut corpus = Vec::new();
        for hint in guide.corpus.iter() {
            let board = self.builtin.board(&hint.input)?;
            if board.longest_side() <= self.max_side {
                corpus.push((board, hint.name.clone()));
            }
        }
        let named = |(board, name)| Slot::Fixed {
            board,
            kind: CORPUS,
            name: Some(name),
        };
        match plan.family.as_deref() {
            Some(TINY) => self.slots = self.tiny.drain(..).map(fixed(TINY)).collect(),
            Some(LADDER) => self.slots = rungs.into_iter().map(Slot::Rung).collect(),
            Some(CORPUS) => self.slots = corpus.into_iter().map(named).collect(),
            Some(GUIDED) => {
                self.slots = self
                    .open(guide, &corpus)
                    .into_iter()
                    .map(fixed(GUIDED))
                    .collect()
            }
            Some(FAULTS) => {
                self.open(guide, &corpus);
                self.rest = Rest::Faults;
            }
            Some(name) => {
                let family = P::FAMILIES.iter().find(|family| family.name == name);
                let family = family.with_context(|| format!("there is no family \"{name}\""))?;
                if let Source::Showing(_) = family.source {
                    self.explore(&corpus);
                }
                self.rest = Rest::Only(family);
            }
            None => {
                let opening = self.open(guide, &corpus);
                let mut used: HashSet<_> = opening.iter().cloned().collect();
                corpus.retain(|(board, _)| used.insert(board.clone()));
                self.tiny.retain(|board| !used.contains(board));
                let (low, high): (Vec<_>, Vec<_>) =
                    rungs.into_iter().partition(|rung| rung.is_cheap());
                let mut low = low.into_iter().map(Slot::Rung);
                for (place, board) in opening.into_iter().enumerate() {
                    self.slots.push(fixed(GUIDED)(board));
                    self.slots.extend(
                        low.by_ref()
                            .take(usize::from(place >= BOARDS_BEFORE_LADDER)),
                    );
                }
                self.slots.extend(low.chain(corpus.into_iter().map(named)));
                self.slots
                    .extend((0..MIXED_BEFORE_HIGH_RUNGS).map(|_| Slot::Mixed));
                self.slots.extend(high.into_iter().map(Slot::Rung));
                self.rest = Rest::Mix;
            }
        }
        if self.get(0).is_none() {
            let side = self.max_side + P::Board::BORDER;
            bail!(
                "the family \"{}\" has no {} board with sides of at most {side}",
                plan.family.as_deref().unwrap_or_default(),
                self.builtin.id()
            );
        }
        Ok(())
    }

    /// The longest side that mutation may reach.
    fn mutation_side(&self) -> usize {
        self.max_side.min(P::TELLING_SIDE + 2)
    }

    fn explore(&mut self, corpus: &[(P::Board, String)]) {
        let mut entropy = Entropy::new(self.seed, "explore", 0);
        for (board, _) in corpus {
            edit::images(board).for_each(|image| self.archive.offer(image, &mut entropy));
        }
        let drawn: Vec<_> = P::FAMILIES
            .iter()
            .filter(|family| matches!(family.source, Source::Drawn(_)))
            .collect();
        for round in 0..FRESH_BOARDS {
            if let Some(board) = self.of_family(
                drawn[round % drawn.len()],
                self.mutation_side(),
                &mut entropy,
            ) {
                self.archive.offer(board, &mut entropy);
            }
        }
        let side = self.mutation_side();
        self.archive
            .evolve(MUTATIONS, &mut entropy, |parent, entropy| {
                edit::mutated(parent, side, entropy)
            });
    }

    fn open(&mut self, guide: &Guide, corpus: &[(P::Board, String)]) -> Vec<P::Board> {
        self.explore(corpus);
        let faults = &guide.faults;
        let mut entropy = Entropy::new(self.seed, "witness", 0);
        let mut witnesses = Vec::new();
        for &fault in faults {
            let mut boards = corpus
                .iter()
                .map(|(board, _)| board)
                .filter(|board| board.grid().area() <= MAX_AREA);
            // A board named for the fault is the likeliest, but it may share another's.
            let own = corpus
                .iter()
                .find(|(_, name)| name.ends_with(&fault.name))
                .map(|(board, _)| board);
            let exposes = |board: &&P::Board| self.builtin.exposer(board)(fault, 0);
            if let Some(board) = own.filter(exposes).or_else(|| boards.find(exposes)) {
                self.witnesses.push((board.clone(), fault));
                witnesses.push(self.near_witness(board, fault, &mut entropy));
            }
        }
        let mut boards = opening::choose(
            self.builtin,
            faults,
            self.archive.kept(),
            witnesses,
            OPENING_BOARDS,
            &mut entropy,
        );
        // The first board is all that a plain `gen` prints, so it must differ from seed to seed.
        let richness = |board: &P::Board| self.builtin.puzzle.behaviours(board).iter().count();
        let own = boards.first().map(|best| {
            wander(
                best,
                FIRST_BOARD_STEPS,
                self.mutation_side(),
                &mut entropy,
                |next| 3 * richness(next) >= 2 * richness(best),
            )
        });
        if let Some(own) = own.filter(|own| !boards.contains(own)) {
            boards.insert(0, own);
        }
        boards
    }

    fn near_witness(&self, board: &P::Board, fault: &Solver, entropy: &mut Entropy) -> P::Board {
        wander(board, WANDER_STEPS, self.mutation_side(), entropy, |next| {
            self.builtin.exposer(next)(fault, 0)
        })
    }

    fn of_faults(&self, entropy: &mut Entropy) -> Option<P::Board> {
        let (board, fault) = entropy.pick(&self.witnesses)?;
        Some(self.near_witness(board, fault, entropy))
    }

    fn of_family(
        &self,
        family: &Family<P>,
        max_side: usize,
        entropy: &mut Entropy,
    ) -> Option<P::Board> {
        let puzzle = self.builtin.puzzle;
        match family.source {
            Source::Drawn(draw) => (0..DRAWS_PER_FAMILY).find_map(|_| {
                let side =
                    max_side.min(P::TELLING_SIDE * SIDE_SCALES[entropy.below(SIDE_SCALES.len())]);
                // Narrow boards are few, so only `random` spends draws on them.
                let least = if family.name == RANDOM { 1 } else { 3 };
                let rows = entropy.between(least, side);
                let cols = entropy.between(least, side);
                Some(edit::random_image(
                    &draw(puzzle, rows, cols, entropy)?,
                    entropy,
                ))
            }),
            Source::Showing(kinds) => {
                let shown: Vec<_> = self
                    .archive
                    .found()
                    .iter()
                    .filter(|&&found| kinds.contains(&kind_of(found)))
                    .collect();
                let behaviour = **entropy.pick(&shown)?;
                let start = self.archive.sample(behaviour, entropy)?;
                let holds = |next: &P::Board| {
                    puzzle
                        .behaviours(next)
                        .iter()
                        .any(|found| kinds.contains(&kind_of(found)))
                };
                Some(wander(
                    start,
                    WANDER_STEPS,
                    self.mutation_side(),
                    entropy,
                    holds,
                ))
            }
        }
    }

    fn mixed(&self, entropy: &mut Entropy) -> Option<(P::Board, &'static str)> {
        let total: usize = P::FAMILIES.iter().map(|family| family.weight).sum();
        let mut draw = entropy.below(total + FAULTS_WEIGHT);
        for family in P::FAMILIES {
            if draw < family.weight {
                return Some((self.of_family(family, self.max_side, entropy)?, family.name));
            }
            draw -= family.weight;
        }
        Some((self.of_faults(entropy)?, FAULTS))
    }
}

impl<P: Puzzle> Schedule<'_, P> {
    fn in_slot(&self, slot: &Slot<P::Board>, entropy: &mut Entropy) -> Option<Case> {
        match slot {
            Slot::Fixed { board, kind, name } => Some(Case {
                name: name.clone(),
                is_boundary: name
                    .as_ref()
                    .is_some_and(|name| name.starts_with("boundary-")),
                ..case(board, kind)
            }),
            Slot::Rung(rung) => {
                let board = self.builtin.puzzle.build_rung(rung, entropy)?;
                let (rows, cols) = board.shape();
                Some(Case {
                    is_heavy: true,
                    ..case(&board, LADDER).named(format!("{}-{rows}x{cols}", rung.pattern))
                })
            }
            Slot::Mixed => {
                let (board, kind) = (0..DRAWS_PER_MIXED_BOARD).find_map(|_| self.mixed(entropy))?;
                Some(case(&board, kind))
            }
        }
    }

    /// The board that comes `past` places after the last slot.
    fn after_slots(&self, past: usize, entropy: &mut Entropy) -> Option<Case> {
        match self.rest {
            Rest::Mix => match self.tiny.get(past / TINY_EVERY) {
                Some(board) if past.is_multiple_of(TINY_EVERY) => Some(case(board, TINY)),
                _ => self.in_slot(&Slot::Mixed, entropy),
            },
            Rest::Only(family) => Some(case(
                &self.of_family(family, self.max_side, entropy)?,
                family.name,
            )),
            Rest::Faults => Some(case(&self.of_faults(entropy)?, FAULTS)),
            Rest::Nothing => None,
        }
    }
}

fn case(board: &impl Board, kind: &str) -> Case {
    Case::new(board.to_string(), kind, Provenance::Generated)
}

impl<P: Puzzle> Boards for Schedule<'_, P> {
    fn get(&self, index: usize) -> Option<Case> {
        let entropy = &mut Entropy::new(self.seed, "case", index as u64);
        match self.slots.get(index) {
            Some(slot) => self.in_slot(slot, entropy),
            None => self.after_slots(index - self.slots.len(), entropy),
        }
    }

    fn essential(&self) -> usize {
        self.slots.len()
    }

    fn is_endless(&self) -> bool {
        !matches!(self.rest, Rest::Nothing)
    }
}
