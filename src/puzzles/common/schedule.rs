//! A seed's boards in order: the opening, the corpus, the size ladder, then an
//! endless mix of the families.

use super::behaviour::kind_of;
use super::explore::{Archive, MAX_AREA, wander};
use super::{Board, Builtin, Family, Puzzle, Rung, Source, edit, opening};
use crate::model::Entropy;
use crate::model::text::suggestion;
use crate::problem::{Case, Cases, Listing, Plan, Problem, Role, Solver};
use anyhow::{Result, bail};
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
const MUTATIONS: usize = 4000;
/// One in this many mixed boards is the next tiny board, while they last.
const TINY_EVERY: usize = 8;
const FAULTS_WEIGHT: usize = 4;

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
    pub fn new(builtin: &'a Builtin<P>, plan: &Plan) -> Result<Self> {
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
        schedule.arrange(plan)?;
        Ok(schedule)
    }

    fn arrange(&mut self, plan: &Plan) -> Result<()> {
        let fixed = |kind| {
            move |board| Slot::Fixed {
                board,
                kind,
                name: None,
            }
        };
        let rungs = self.builtin.puzzle.ladder(self.max_side);
        let mut corpus = Vec::new();
        for hint in &plan.hints {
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
                    .open(plan, &corpus)
                    .into_iter()
                    .map(fixed(GUIDED))
                    .collect()
            }
            Some(FAULTS) => {
                self.open(plan, &corpus);
                self.rest = Rest::Faults;
            }
            Some(name) => {
                let Some(family) = P::FAMILIES.iter().find(|family| family.name == name) else {
                    let known = families::<P>();
                    let hint = suggestion(name, known.iter().map(|family| family.name.as_str()));
                    bail!(
                        "{0} has no family \"{name}\".{hint} `banrye list {0}` shows them all",
                        self.builtin.id()
                    );
                };
                if let Source::Showing(_) = family.source {
                    self.explore(&corpus);
                }
                self.rest = Rest::Only(family);
            }
            None => {
                let opening = self.open(plan, &corpus);
                let mut used: HashSet<_> = opening.iter().cloned().collect();
                corpus.retain(|(board, _)| used.insert(board.clone()));
                self.tiny.retain(|board| !used.contains(board));
                let (low, high): (Vec<_>, Vec<_>) = rungs
                    .into_iter()
                    .partition(|rung| rung.rows * rung.cols <= 1000);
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
        if self.get(0)?.is_none() {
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

    fn open(&mut self, plan: &Plan, corpus: &[(P::Board, String)]) -> Vec<P::Board> {
        self.explore(corpus);
        let is_guide = |solver: &&Solver| {
            solver.role == Role::Faulty && plan.blind_to.as_ref() != Some(&solver.name)
        };
        let faults: Vec<_> = self.builtin.solvers().iter().filter(is_guide).collect();
        let mut entropy = Entropy::new(self.seed, "witness", 0);
        let mut witnesses = Vec::new();
        for &fault in &faults {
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
            &faults,
            self.archive.kept(),
            witnesses,
            OPENING_BOARDS,
            &mut entropy,
        );
        // The first board is all that a plain `gen` prints, so it must differ from seed to seed.
        let richness = |board: &P::Board| self.builtin.puzzle.behaviours(board).iter().count();
        let own = boards.first().map(|best| {
            wander(best, 60, self.mutation_side(), &mut entropy, |next| {
                3 * richness(next) >= 2 * richness(best)
            })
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
            Source::Drawn(draw) => (0..64).find_map(|_| {
                let side =
                    max_side.min(P::TELLING_SIDE * [1, 1, 1, 1, 1, 1, 2, 5][entropy.below(8)]);
                // Narrow boards are few, so only `random` spends draws on them.
                let least = if family.name == RANDOM { 1 } else { 3 };
                let (rows, cols) = (entropy.between(least, side), entropy.between(least, side));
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

impl<P: Puzzle> Cases for Schedule<'_, P> {
    fn get(&self, index: usize) -> Result<Option<Case>> {
        let entropy = &mut Entropy::new(self.seed, "case", index as u64);
        let case = |(board, kind): (P::Board, &str)| Case::new(board.to_string(), &Arc::from(kind));
        let past_slots = index.checked_sub(self.slots.len());
        let tiny = past_slots
            .filter(|past| past % TINY_EVERY == 0)
            .and_then(|past| self.tiny.get(past / TINY_EVERY));
        Ok(match (self.slots.get(index), &self.rest) {
            (Some(Slot::Fixed { board, kind, name }), _) => Some(Case {
                name: name.clone(),
                ..case((board.clone(), kind))
            }),
            (Some(Slot::Rung(rung)), _) => {
                self.builtin.puzzle.build_rung(rung, entropy).map(|board| {
                    let name = format!("{}-{}x{}", rung.pattern, board.shape().0, board.shape().1);
                    Case {
                        name: Some(name),
                        is_heavy: true,
                        ..case((board, LADDER))
                    }
                })
            }
            (None, Rest::Mix) if tiny.is_some() => tiny.map(|board| case((board.clone(), TINY))),
            // A family may have no board within a small `--max-side`; another draw will.
            (Some(Slot::Mixed), _) | (None, Rest::Mix) => {
                (0..1000).find_map(|_| self.mixed(entropy)).map(case)
            }
            (None, Rest::Only(family)) => self
                .of_family(family, self.max_side, entropy)
                .map(|board| case((board, family.name))),
            (None, Rest::Faults) => self.of_faults(entropy).map(|board| case((board, FAULTS))),
            (None, Rest::Nothing) => None,
        })
    }

    fn essential(&self) -> usize {
        self.slots.len()
    }
}
