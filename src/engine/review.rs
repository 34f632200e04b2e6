//! What becomes of a round's passes: they are traced, so that the sources can
//! learn from them, and some are repeated in fresh processes.

use super::Engine;
use super::examine::{Pass, Suspect};
use super::feedback::{self, Traced};
use super::interesting::Interesting;
use super::summary::Summary;
use crate::exec::policy::Care;
use crate::exec::{Auditor, Executor, WarmRun};
use crate::judge::{Attempt, Trial};
use crate::lang::StartCost;
use crate::problem::Observation;
use anyhow::Result;
use rayon::prelude::*;
use std::collections::HashSet;
use std::mem::take;

/// Most wrong programs fail before this many passes, and never wait for a traced build.
const PASSES_BEFORE_TRACING: usize = 120;
/// Enough for a default run's essential cases.
const PASSES_ALL_TRACED: usize = 1000;
/// Past those, and after a round that showed nothing new, only one pass in this many is traced.
const TRACED_WHEN_STALE: usize = 4;
const MAX_TRACED_BYTES: usize = 1 << 14;
/// Above any count of blocks, for runs that had too many to count.
const UNCOUNTED_COST: u64 = 1 << 40;

struct Numbered {
    pass: Box<Pass>,
    number: usize,
    features: Vec<u64>,
}

pub struct Review<'a> {
    engine: Engine<'a>,
    auditor: Auditor,
    passes: usize,
    /// The passes of the current round, but for heavy ones.
    round: Vec<Numbered>,
    /// Passes of earlier rounds that wait for tracing to start.
    backlog: Vec<Numbered>,
    observations: Vec<Observation>,
    seen_features: HashSet<u64>,
    is_stale: bool,
    pub interesting: Interesting,
}

fn observation(engine: &Engine, pass: &Pass) -> Observation {
    Observation {
        tag: pass.case.tag,
        input: None,
        is_out_of_reach: !pass.is_judged && engine.problem.references.oracle().is_some(),
        usage: pass.outcome.usage,
        features: Vec::new(),
        cost: 0,
        memory: 0,
        greatest_answer: feedback::greatest_magnitude(&pass.outcome.stdout),
    }
}

impl<'a> Review<'a> {
    pub fn new(engine: Engine<'a>) -> Self {
        let start_cost = engine
            .subject
            .map_or(StartCost::Native, Executor::start_cost);
        Self {
            engine,
            auditor: Auditor::new(start_cost),
            passes: 0,
            round: Vec::new(),
            backlog: Vec::new(),
            observations: Vec::new(),
            seen_features: HashSet::new(),
            is_stale: false,
            interesting: Interesting::default(),
        }
    }

    pub fn add(&mut self, pass: Box<Pass>, number: usize) {
        self.passes += 1;
        if pass.case.is_heavy && self.engine.takes_second_looks() {
            self.interesting.offer_heavy(&pass);
        }
        // A large pass is let go at once, so that a ladder is never held in memory whole.
        if pass.case.is_heavy
            && pass.case.input.len() + pass.outcome.stdout.len() > MAX_TRACED_BYTES
        {
            self.observations.push(observation(&self.engine, &pass));
        } else {
            self.round.push(Numbered {
                pass,
                number,
                features: Vec::new(),
            });
        }
    }

    /// Ends a round. Gives what the sources should hear, and the failures that audits turned up.
    pub fn close_round(
        &mut self,
        is_last: bool,
        summary: &mut Summary,
    ) -> Result<(Vec<Observation>, Vec<Suspect>)> {
        let mut round = take(&mut self.round);
        // A source that marks its cases is waiting to hear of them.
        let is_awaited = round.iter().any(|entry| entry.pass.case.tag.is_some());
        let is_tracing = (self.passes >= PASSES_BEFORE_TRACING || is_awaited) && !is_last;
        if is_tracing {
            let known = self.seen_features.len();
            let mut backlog = take(&mut self.backlog);
            self.observe(&mut backlog);
            self.observe(&mut round);
            self.is_stale = self.seen_features.len() == known && self.passes > PASSES_ALL_TRACED;
        }
        let suspects = self.audit(&round, summary)?;
        if (!is_tracing && self.passes < PASSES_BEFORE_TRACING)
            || (is_last && self.seen_features.is_empty())
        {
            for Numbered { pass, .. } in round.iter().filter(|entry| !entry.pass.case.is_heavy) {
                self.interesting.offer_once(pass);
                // Where valid inputs are rare, the sources need these to grow others from.
                self.observations.push(Observation {
                    input: Some(pass.case.input.clone()),
                    features: feedback::answer_features(&pass.outcome.stdout),
                    ..observation(&self.engine, pass)
                });
            }
            self.backlog.append(&mut round);
        }
        let mut observations = take(&mut self.observations);
        if self.engine.control.is_repeatable {
            observations.iter_mut().for_each(|seen| seen.usage = None);
        }
        Ok((observations, suspects))
    }

    fn observe(&mut self, passes: &mut [Numbered]) {
        let engine = self.engine;
        let trace = |entry: &Numbered| {
            let task = &entry.pass.task;
            let is_wanted = !self.is_stale || entry.number.is_multiple_of(TRACED_WHEN_STALE);
            let tracers = engine
                .tracers
                .filter(|_| is_wanted && task.input.len() <= MAX_TRACED_BYTES);
            let mut traced = tracers.map_or_else(Traced::default, |tracers| {
                tracers.trace(&task.input, task.expected.is_some(), engine.cancel())
            });
            traced.features.extend(
                task.expected
                    .as_deref()
                    .map(feedback::answer_features)
                    .unwrap_or_default(),
            );
            traced
        };
        let traces: Vec<_> = passes.par_iter().map(trace).collect();
        for (entry, traced) in passes.iter_mut().zip(traces) {
            let pass = &entry.pass;
            let known = self.seen_features.len();
            self.seen_features.extend(&traced.features);
            if !pass.case.is_heavy && (self.seen_features.len() > known || pass.case.is_boundary) {
                self.interesting.offer_once(pass);
            }
            let cost = match traced.work {
                u64::MAX if engine.control.is_repeatable => UNCOUNTED_COST,
                u64::MAX => UNCOUNTED_COST + pass.outcome.elapsed.as_micros() as u64,
                blocks => blocks,
            };
            self.observations.push(Observation {
                input: Some(pass.case.input.clone()),
                features: traced.features.clone(),
                cost,
                memory: traced.memory,
                ..observation(&engine, pass)
            });
            entry.features = traced.features;
        }
    }

    /// Repeats some of the warm passes in fresh processes, each under another hash seed.
    fn audit(&mut self, round: &[Numbered], summary: &mut Summary) -> Result<Vec<Suspect>> {
        let engine = self.engine;
        let Some(subject) = engine.subject.filter(|_| !engine.control.is_interrupted()) else {
            return Ok(Vec::new());
        };
        let warm: Vec<_> = round
            .iter()
            .filter(|entry| entry.pass.outcome.warm_mode.is_some())
            .collect();
        let runs: Vec<_> = warm
            .iter()
            .map(|Numbered { pass, features, .. }| WarmRun {
                input: &pass.task.input,
                output: &pass.outcome.stdout,
                is_boundary: pass.case.is_boundary,
                features,
            })
            .collect();
        let chosen: Vec<_> = self
            .auditor
            .choose(&runs)
            .into_iter()
            .map(|index| warm[index])
            .collect();
        let repeat = |entry: &&Numbered| {
            engine.problem.judge.trial(&Attempt {
                hash_seed: engine.hash_seed.unwrap_or(entry.number as u32),
                ..Attempt::new(subject, &entry.pass.task, Care::Fresh, engine.cancel())
            })
        };
        let trials: Vec<_> = chosen.par_iter().map(repeat).collect();
        let mut suspects = Vec::new();
        for (entry, trial) in chosen.into_iter().zip(trials) {
            match trial {
                Err(_) if engine.control.is_interrupted() => {}
                Err(error) => return Err(error),
                Ok(Trial::Pass { outcome, .. }) => {
                    summary.add_usage(entry.number, &entry.pass, outcome.usage)
                }
                Ok(Trial::Fail(failure)) => suspects.push(Suspect {
                    has_passed: true,
                    ..Suspect::new(
                        engine.problem,
                        entry.pass.case.clone(),
                        *failure,
                        entry.number,
                    )
                }),
                Ok(Trial::NoRuling(_) | Trial::Skipped | Trial::Cancelled) => {}
            }
        }
        Ok(suspects)
    }
}
