//! Names the catalogued fault that a subject behaves like, or nothing.
//!
//! Every variant of every fault starts as a candidate, and one differing output
//! removes it. A name is given only when all that is left is one fault, and
//! enough of the probes were boards on which it is wrong.

use super::judge::{Failure, Judge, Trial};
use super::{Engine, Event, Phase, Subject};
use crate::interrupt;
use crate::model::Entropy;
use crate::model::outcome::{End, Limits, Verdict};
use crate::problem::{Check, Role, Solver};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

const WRONG_PROBES_NEEDED: usize = 20;
const BATCH: usize = 12;
/// No catalogued fault takes this much longer on one small board than on another.
const PATIENCE: Duration = Duration::from_secs(1);
const MAX_TRIES: usize = 3000;
/// Running hundreds of candidates on a larger board would take seconds.
const MAX_CHEAP_INPUT: usize = 2000;

/// An output up to spacing, with all right outputs alike.
type Gist = Option<Vec<String>>;

struct Candidate<'a> {
    fault: &'a Solver,
    variant: usize,
    wrong_probes: usize,
}

struct Inquiry<'a> {
    engine: &'a Engine<'a>,
    subject: &'a dyn Subject,
    candidates: Vec<Candidate<'a>>,
    probed: HashSet<String>,
    entropy: Entropy,
    /// The CPU time that a probe may take.
    patience: Duration,
}

fn wrong_gist(output: &str, complaint: &Option<String>) -> Gist {
    // A checker's reason means that the count was right, and which wrong sequence follows it varies.
    let tokens = output.split_ascii_whitespace().map(str::to_owned);
    let is_sequence = |token: &String| token.bytes().all(|byte| byte.is_ascii_uppercase());
    Some(
        tokens
            .filter(|token| complaint.is_some() || !is_sequence(token))
            .collect(),
    )
}

impl Inquiry<'_> {
    /// `None` if the fault cannot afford the input.
    fn predict(&self, candidate: &Candidate, input: &str, expected: &str) -> Result<Option<Gist>> {
        let Some(output) = (candidate.fault.solve)(input, candidate.variant)? else {
            return Ok(None);
        };
        Ok(Some(
            match self.engine.problem.check(input, expected, &output)? {
                Check::Right => None,
                Check::Wrong(complaint) => wrong_gist(&output, &complaint),
            },
        ))
    }

    fn observe(&mut self, input: &str, expected: &str, seen: &Gist) -> Result<()> {
        for mut candidate in std::mem::take(&mut self.candidates) {
            let predicted = self.predict(&candidate, input, expected)?;
            candidate.wrong_probes += usize::from(matches!(predicted, Some(Some(_))));
            if predicted.is_none_or(|predicted| predicted == *seen) {
                self.candidates.push(candidate);
            }
        }
        Ok(())
    }

    fn is_predictable(&self, input: &str) -> bool {
        self.candidates
            .iter()
            .any(|candidate| !matches!((candidate.fault.solve)(input, candidate.variant), Ok(None)))
    }

    fn probe(&mut self, mut inputs: Vec<String>) -> Result<()> {
        let (problem, subject, engine) = (self.engine.problem, self.subject, self.engine);
        inputs.retain(|input| {
            problem.size(input).fits(engine.max_side) && self.probed.insert(input.clone())
        });
        for batch in inputs.chunks(BATCH) {
            // A board that no candidate can afford tells nothing, and may take the subject for ever.
            let batch: Vec<_> = batch
                .iter()
                .filter(|input| self.is_predictable(input))
                .collect();
            let (patience, is_hopeless) = (self.patience, AtomicBool::new(false));
            let stop = || is_hopeless.load(Relaxed);
            let run = |input: &&String| {
                let expected = problem.answer(input)?;
                (engine.observer)(Event::Ran);
                let judge = Judge::new(problem, subject, input, &expected);
                let limits = Limits {
                    time: patience,
                    cutoff: patience,
                    ..judge.limits
                };
                let trial = if stop() {
                    Trial::Cancelled
                } else {
                    Judge {
                        limits,
                        stop: &stop,
                        ..judge
                    }
                    .quick()?
                };
                if matches!(&trial, Trial::Fail(failure) if failure.outcome.end != End::Finished) {
                    is_hopeless.store(true, Relaxed);
                }
                Ok((trial, expected))
            };
            for (input, (trial, expected)) in batch
                .iter()
                .zip(batch.par_iter().map(run).collect::<Result<Vec<_>>>()?)
            {
                match trial {
                    Trial::Skipped => {}
                    _ if interrupt::requested() => self.candidates.clear(),
                    Trial::Pass(_) => self.observe(input, &expected, &None)?,
                    Trial::Fail(failure) if failure.outcome.end == End::Finished => {
                        self.observe(
                            input,
                            &expected,
                            &wrong_gist(&failure.outcome.stdout, &failure.complaint),
                        )?;
                    }
                    Trial::Fail(_) | Trial::Cancelled => self.candidates.clear(),
                }
            }
        }
        Ok(())
    }

    /// Up to `count` new boards near `starts` on which `is_wanted`; each can start further steps.
    fn nearby(
        &mut self,
        starts: &[String],
        count: usize,
        is_wanted: impl Fn(&Self, &str) -> Result<bool>,
    ) -> Result<Vec<String>> {
        let (problem, mut pool) = (self.engine.problem, starts.to_vec());
        for _ in 0..MAX_TRIES {
            let Some(next) = self
                .entropy
                .pick(&pool)
                .and_then(|start| problem.vary(start, &mut self.entropy))
            else {
                break;
            };
            let is_new = !self.probed.contains(&next) && !pool.contains(&next);
            if is_new && problem.size(&next).fits(self.engine.max_side) && is_wanted(self, &next)? {
                pool.push(next);
            }
            if pool.len() == starts.len() + count {
                break;
            }
        }
        Ok(pool.split_off(starts.len()))
    }

    /// The first candidate of each fault that is left.
    fn leaders(&self) -> impl Iterator<Item = &Candidate<'_>> {
        self.candidates
            .chunk_by(|one, other| std::ptr::eq(one.fault, other.fault))
            .map(|variants| &variants[0])
    }

    fn leader_is_wrong(&self, input: &str) -> Result<bool> {
        let expected = self.engine.problem.answer(input)?;
        let predicted = self
            .candidates
            .first()
            .map(|leader| self.predict(leader, input, &expected))
            .transpose()?;
        Ok(matches!(predicted, Some(Some(Some(_)))))
    }

    fn leaders_differ(&self, input: &str) -> Result<bool> {
        let expected = self.engine.problem.answer(input)?;
        let predictions = self
            .leaders()
            .map(|leader| self.predict(leader, input, &expected))
            .collect::<Result<Vec<_>>>()?;
        Ok(predictions
            .into_iter()
            .flatten()
            .collect::<HashSet<_>>()
            .len()
            > 1)
    }
}

impl<'a> Engine<'a> {
    pub(super) fn diagnose(
        &self,
        subject: &dyn Subject,
        failure: &Failure,
        original: &Failure,
    ) -> Result<Option<&'a Solver>> {
        if failure.verdict != Verdict::WrongAnswer || failure.input.len() > MAX_CHEAP_INPUT {
            return Ok(None);
        }
        self.begin(Phase::Diagnosing);
        let faults = || {
            self.problem
                .solvers()
                .iter()
                .filter(|solver| solver.role == Role::Faulty)
        };
        let candidates = faults().flat_map(|fault| {
            (0..fault.variants).map(move |variant| Candidate {
                fault,
                variant,
                wrong_probes: 0,
            })
        });
        let mut inquiry = Inquiry {
            engine: self,
            subject,
            candidates: candidates.collect(),
            probed: HashSet::new(),
            entropy: Entropy::new(0, "diagnose", 0),
            patience: subject
                .limits()
                .cutoff
                .min(PATIENCE + 4 * failure.outcome.usage.unwrap_or_default().cpu),
        };
        let mut known = vec![failure.input.clone()];
        known.extend(self.hints.iter().map(|hint| hint.input.clone()));
        known.extend(Some(original.input.clone()).filter(|input| input.len() <= MAX_CHEAP_INPUT));
        inquiry.probe(known[..1].to_vec())?;
        inquiry.probe(known.clone())?;

        // A round can unseat the leader, and the next one needs its own evidence.
        for _ in 0..6 {
            let rivals = inquiry.leaders().count();
            let probes = match inquiry.candidates.first() {
                None => return Ok(None),
                Some(_) if rivals > 1 => inquiry.nearby(&known, BATCH, Inquiry::leaders_differ)?,
                Some(leader) if leader.wrong_probes < 2 * WRONG_PROBES_NEEDED => {
                    let exposing = known
                        .iter()
                        .filter(|input| inquiry.leader_is_wrong(input).unwrap_or(false));
                    let starts: Vec<_> = exposing.cloned().collect();
                    inquiry.nearby(&starts, 2 * WRONG_PROBES_NEEDED, Inquiry::leader_is_wrong)?
                }
                Some(_) => break,
            };
            if probes.is_empty() {
                break;
            }
            known.extend(probes.clone());
            inquiry.probe(probes)?;
        }
        // A second mistake on top of the first shows only on ordinary boards.
        let ordinary = inquiry.nearby(&known, subject.spare_runs() / 40, |_, _| Ok(true))?;
        inquiry.probe(ordinary)?;

        let proven = inquiry
            .candidates
            .iter()
            .find(|candidate| candidate.wrong_probes >= WRONG_PROBES_NEEDED);
        let name = proven
            .filter(|_| inquiry.leaders().count() == 1)
            .map(|candidate| &candidate.fault.name);
        Ok(faults().find(|fault| Some(&fault.name) == name))
    }
}
