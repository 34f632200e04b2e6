//! Names the catalogued fault that a subject behaves like, or nothing.
//!
//! Every spelling of every fault starts as a candidate, and one differing
//! output removes it. A name is given only when all that is left is one fault,
//! and enough of the probes were boards on which it is wrong.

use crate::exec::policy::Care;
use crate::judge::{Attempt, Task, Trial};
use crate::lang::StartCost;
use crate::model::{Check, End, Entropy, Listing, Verdict};
use crate::problem::{Diagnosis, Explainer, Inquiry};
use crate::puzzles::common::{BuiltinPuzzle, Hint, Role, Solver};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

const WRONG_PROBES_NEEDED: usize = 20;
const BATCH: usize = 12;
/// No catalogued fault takes this much longer on one small board than on another.
const PATIENCE: Duration = Duration::from_secs(1);
const MAX_TRIES: usize = 3000;
/// Running hundreds of candidates on a larger board would take seconds.
const MAX_CHEAP_INPUT: usize = 2000;
/// A round of probes can unseat the leading fault, and the next one needs its own evidence.
const MAX_ROUNDS: usize = 6;
/// A second mistake on top of the first shows only on ordinary boards.
const ORDINARY_PROBES: usize = 150;
const ORDINARY_PROBES_WHEN_COLD: usize = 15;

/// A puzzle's faults, and the boards that start the probing.
pub struct Catalogue {
    pub puzzle: &'static dyn BuiltinPuzzle,
    pub corpus: Arc<[Hint]>,
}

/// What a program did on a board, as far as it tells faults apart.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Conduct {
    Right,
    Wrong(Vec<String>),
}

struct Candidate {
    fault: &'static Solver,
    spelling: usize,
    wrong_probes: usize,
}

struct Elimination<'a> {
    puzzle: &'static dyn BuiltinPuzzle,
    inquiry: &'a Inquiry<'a>,
    candidates: Vec<Candidate>,
    probed: HashSet<String>,
    entropy: Entropy,
}

impl Explainer for Catalogue {
    fn explain(&self, inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
        let failure = inquiry.failure;
        let is_cheap = |input: &&str| input.len() <= MAX_CHEAP_INPUT;
        let is_worth_trying =
            inquiry.is_thorough && !diagnosis.is_erratic && is_cheap(&failure.input());
        if failure.verdict != Verdict::WrongAnswer || !is_worth_trying {
            return Ok(());
        }
        let mut known = vec![failure.input().to_owned()];
        known.extend(self.corpus.iter().map(|hint| hint.input.clone()));
        known.extend(
            Some(inquiry.original.input())
                .filter(is_cheap)
                .map(str::to_owned),
        );
        let fault = Elimination::new(self.puzzle, inquiry).sole_survivor(known)?;
        diagnosis.fault = fault.map(|fault| Listing::new(&fault.name, &fault.about));
        Ok(())
    }
}

impl<'a> Elimination<'a> {
    fn new(puzzle: &'static dyn BuiltinPuzzle, inquiry: &'a Inquiry<'a>) -> Self {
        let faults = puzzle
            .solvers()
            .iter()
            .filter(|solver| solver.role == Role::Faulty);
        let spellings = |fault: &'static Solver| {
            (0..fault.spellings).map(move |spelling| Candidate {
                fault,
                spelling,
                wrong_probes: 0,
            })
        };
        Self {
            puzzle,
            inquiry,
            candidates: faults.flat_map(spellings).collect(),
            probed: HashSet::new(),
            entropy: Entropy::new(0, "diagnose", 0),
        }
    }

    /// `known` starts with the failing board, which alone removes most candidates.
    fn sole_survivor(mut self, mut known: Vec<String>) -> Result<Option<&'static Solver>> {
        self.probe(known[..1].to_vec())?;
        self.probe(known.clone())?;
        for _ in 0..MAX_ROUNDS {
            let Some(leader) = self.candidates.first() else {
                return Ok(None);
            };
            let probes = if self.leaders().count() > 1 {
                self.nearby(&known, BATCH, Self::leaders_differ)?
            } else if leader.wrong_probes < 2 * WRONG_PROBES_NEEDED {
                let exposing = known
                    .iter()
                    .filter(|input| self.leader_is_wrong(input).unwrap_or(false));
                let starts: Vec<_> = exposing.cloned().collect();
                self.nearby(&starts, 2 * WRONG_PROBES_NEEDED, Self::leader_is_wrong)?
            } else {
                Vec::new()
            };
            if probes.is_empty() {
                break;
            }
            known.extend(probes.clone());
            self.probe(probes)?;
        }
        let is_slow = self.inquiry.subject.run_cost() != StartCost::Native;
        let count = if is_slow {
            ORDINARY_PROBES_WHEN_COLD
        } else {
            ORDINARY_PROBES
        };
        let ordinary = self.nearby(&known, count, |_, _| Ok(true))?;
        self.probe(ordinary)?;
        let proven = self
            .candidates
            .iter()
            .find(|candidate| candidate.wrong_probes >= WRONG_PROBES_NEEDED);
        Ok(proven
            .filter(|_| self.leaders().count() == 1)
            .map(|candidate| candidate.fault))
    }

    fn conduct(&self, input: &str, expected: &str, output: &str) -> Result<Conduct> {
        Ok(match self.puzzle.check(input, expected, output)? {
            Check::Wrong(complaint) => {
                Conduct::Wrong(self.puzzle.telling_tokens(output, complaint.is_some()))
            }
            _ => Conduct::Right,
        })
    }

    /// `None` if the fault cannot afford the input.
    fn predict(
        &self,
        candidate: &Candidate,
        input: &str,
        expected: &str,
    ) -> Result<Option<Conduct>> {
        let output = (candidate.fault.solve)(input, candidate.spelling)?;
        output
            .map(|output| self.conduct(input, expected, &output))
            .transpose()
    }

    /// Keeps the candidates that would have printed the same.
    fn eliminate(&mut self, task: &Task, output: &str) -> Result<()> {
        let seen = self.conduct(&task.input, task.expected_text(), output)?;
        for mut candidate in std::mem::take(&mut self.candidates) {
            let predicted = self.predict(&candidate, &task.input, task.expected_text())?;
            candidate.wrong_probes += usize::from(matches!(predicted, Some(Conduct::Wrong(_))));
            if predicted.is_none_or(|predicted| predicted == seen) {
                self.candidates.push(candidate);
            }
        }
        Ok(())
    }

    /// A board that no candidate can afford tells nothing, and may take the subject for ever.
    fn is_predictable(&self, input: &str) -> bool {
        let affords = |candidate: &Candidate| {
            !matches!((candidate.fault.solve)(input, candidate.spelling), Ok(None))
        };
        self.candidates.iter().any(affords)
    }

    fn fits(&self, input: &str) -> bool {
        self.inquiry.max_side.is_none() || self.puzzle.size(input).fits(self.inquiry.max_side)
    }

    fn probe(&mut self, mut inputs: Vec<String>) -> Result<()> {
        inputs.retain(|input| self.fits(input) && self.probed.insert(input.clone()));
        for batch in inputs.chunks(BATCH) {
            let mut tasks = Vec::new();
            for input in batch.iter().filter(|input| self.is_predictable(input)) {
                tasks.push(Task {
                    input: input.as_str().into(),
                    expected: Some(self.puzzle.answer(input)?.into()),
                });
            }
            for (task, trial) in tasks.iter().zip(self.run(&tasks)?) {
                match trial.outcome() {
                    Some(outcome) if outcome.end == End::Finished => {
                        self.eliminate(task, &outcome.stdout)?
                    }
                    None if matches!(trial, Trial::Skipped) => {}
                    // No catalogued fault crashes or hangs, and a probe that was cut short proves nothing.
                    _ => self.candidates.clear(),
                }
            }
        }
        Ok(())
    }

    /// Gives up on the whole batch at the first run that does not finish.
    fn run(&self, tasks: &[Task]) -> Result<Vec<Trial>> {
        let Inquiry {
            problem,
            subject,
            failure,
            ..
        } = *self.inquiry;
        let patience = PATIENCE + 4 * failure.outcome.usage.unwrap_or_default().cpu;
        let is_hopeless = Arc::<AtomicBool>::default();
        let watched = Arc::clone(&is_hopeless);
        let cancel = self.inquiry.cancel.or_when(move || watched.load(Relaxed));
        let run = |task| {
            if cancel.is_requested() {
                return Ok(Trial::Cancelled);
            }
            let mut attempt = Attempt::new(subject, task, Care::Quick, &cancel);
            attempt.limits = attempt.limits.within(patience);
            attempt.hash_seed = failure.hash_seed;
            let trial = problem.judge.trial(&attempt)?;
            if trial
                .outcome()
                .is_some_and(|outcome| outcome.end != End::Finished)
            {
                is_hopeless.store(true, Relaxed);
            }
            Ok(trial)
        };
        tasks.par_iter().map(run).collect()
    }

    /// Up to `count` new boards near `starts` on which `is_wanted`; each can start further steps.
    fn nearby(
        &mut self,
        starts: &[String],
        count: usize,
        is_wanted: impl Fn(&Self, &str) -> Result<bool>,
    ) -> Result<Vec<String>> {
        let mut pool = starts.to_vec();
        for _ in 0..MAX_TRIES {
            let Some(start) = self.entropy.pick(&pool) else {
                break;
            };
            let next = self.puzzle.vary(start, &mut self.entropy)?;
            let is_new = !self.probed.contains(&next) && !pool.contains(&next);
            if is_new && self.fits(&next) && is_wanted(self, &next)? {
                pool.push(next);
            }
            if pool.len() == starts.len() + count {
                break;
            }
        }
        Ok(pool.split_off(starts.len()))
    }

    /// The first candidate of each fault that is left.
    fn leaders(&self) -> impl Iterator<Item = &Candidate> {
        let faults = self
            .candidates
            .chunk_by(|one, other| std::ptr::eq(one.fault, other.fault));
        faults.map(|spellings| &spellings[0])
    }

    fn leader_is_wrong(&self, input: &str) -> Result<bool> {
        let Some(leader) = self.candidates.first() else {
            return Ok(false);
        };
        let predicted = self.predict(leader, input, &self.puzzle.answer(input)?)?;
        Ok(matches!(predicted, Some(Conduct::Wrong(_))))
    }

    fn leaders_differ(&self, input: &str) -> Result<bool> {
        let expected = self.puzzle.answer(input)?;
        let mut predictions = HashSet::new();
        for leader in self.leaders() {
            predictions.extend(self.predict(leader, input, &expected)?);
        }
        Ok(predictions.len() > 1)
    }
}
