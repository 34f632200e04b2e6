//! Runs mutants on known inputs, those that have refuted the most first.

use super::mutants::{Effort, MutantBuild, UNLIMITED_STEPS};
use crate::exec::Executor;
use crate::exec::policy::Care;
use crate::judge::{Attempt, Failure, Judge, Task, Trial};
use crate::lang::StartCost;
use crate::model::{Cancel, End, Outcome, Verdict};
use anyhow::Result;
use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// The steps that the unchanged program is first given: about 2 ms of Python, and less of the others.
const LEAST_STEPS: u64 = 1 << 17;
/// An input that takes more is not worth its time, unless something has failed on it.
const ORDINARY_STEPS: u64 = 1 << 21;
/// A mutant may take this many times the steps that were enough for the unchanged program.
const STEP_MARGIN: u64 = 4;
/// And this many times its time, which is only for work that takes no steps.
const TIME_MARGIN: u32 = 10;
/// An input that takes this many times as long as the quickest is tried last.
const SLOW: u32 = 30;
/// So many quick inputs go before a slow one that must be mended.
const BEFORE_SLOW: usize = 4;
/// So many failing inputs, and as many others, are run to weigh a mutant.
const WEIGHED_INPUTS: usize = 12;

/// An input, and what the unchanged program makes of it.
pub struct Probe {
    pub task: Task,
    pub is_failed: bool,
    pub outcome: Outcome,
    pub effort: Effort,
    kills: AtomicUsize,
}

/// What became of a mutant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sifted {
    /// It fails the first failing input as the program does, or is worse.
    Useless,
    /// It gives another wrong output there.
    Moved,
    /// It passes that, and fails another or is too unlikely to be believed.
    Refuted,
    Survived,
    /// It survived, and its patched source then broke a limit on a large input.
    OverLimit,
}

/// What a mutant does to some failing inputs, and to some others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weight {
    pub mended: usize,
    pub failing: usize,
    pub broken: usize,
    pub passing: usize,
}

/// Gives a mutant, to be run with this effort.
pub type Runner<'a> =
    &'a (dyn Fn(Effort, &dyn Fn(&dyn Executor) -> Result<Trial>) -> Result<Trial> + Sync);

pub struct Sieve<'a> {
    judge: &'a dyn Judge,
    hash_seed: u32,
    /// What any run may take, however little the program does.
    least_time: Duration,
    pub probes: Vec<Probe>,
}

impl<'a> Sieve<'a> {
    pub fn new(judge: &'a dyn Judge, hash_seed: u32, start_cost: StartCost) -> Self {
        let least_ms = match start_cost {
            StartCost::Native => 200,
            StartCost::Interpreter => 400,
            StartCost::VirtualMachine => 1500,
        };
        Self {
            judge,
            hash_seed,
            least_time: Duration::from_millis(least_ms),
            probes: Vec::new(),
        }
    }

    fn trial(&self, subject: &dyn Executor, task: &Task, cancel: &Cancel) -> Result<Trial> {
        self.judge.trial(&Attempt {
            hash_seed: self.hash_seed,
            // A mutant that floods its output is not worth checking.
            longest_output: 0,
            ..Attempt::new(subject, task, Care::Quick, cancel)
        })
    }

    /// Runs the unchanged program with ever more steps, up to `most_steps`, until it ends.
    fn measure(
        &self,
        build: &MutantBuild,
        task: &Task,
        most_steps: u64,
        cancel: &Cancel,
    ) -> Result<Option<Probe>> {
        let mut steps = LEAST_STEPS;
        loop {
            let time = Duration::MAX;
            let trial = self.trial(&build.unchanged(Effort { steps, time }), task, cancel)?;
            let Some(outcome) = trial.outcome().cloned() else {
                return Ok(None);
            };
            steps *= STEP_MARGIN;
            // One that the time limit has stopped would only be stopped again.
            let may_end = outcome.elapsed < build.unchanged(Effort { steps, time }).limits().time;
            if outcome.end != End::OutOfTime || steps > most_steps || !may_end {
                return Ok(Some(Probe {
                    task: task.clone(),
                    is_failed: matches!(trial, Trial::Fail(_)),
                    effort: Effort {
                        steps,
                        time: self.least_time + TIME_MARGIN * outcome.elapsed,
                    },
                    outcome,
                    kills: 0.into(),
                }));
            }
        }
    }

    /// `None` if the input takes the program far longer than the first failing one does.
    pub fn probe(
        &self,
        build: &MutantBuild,
        task: &Task,
        cancel: &Cancel,
    ) -> Result<Option<Probe>> {
        let first = self.probes.first().map_or(0, |probe| probe.effort.steps);
        let probe = self.measure(build, task, ORDINARY_STEPS.max(first), cancel)?;
        Ok(probe.filter(|probe| probe.outcome.end != End::OutOfTime))
    }

    /// For an input that is needed however long it takes. Whatever mends one that `hangs` is quick.
    pub fn probe_failure(
        &self,
        build: &MutantBuild,
        task: &Task,
        hangs: bool,
        cancel: &Cancel,
    ) -> Result<Option<Probe>> {
        self.measure(
            build,
            task,
            if hangs {
                ORDINARY_STEPS
            } else {
                UNLIMITED_STEPS
            },
            cancel,
        )
    }

    /// Adds an input that something has failed on, to be among the first.
    pub fn add_killer(&mut self, probe: Probe) {
        let most = self
            .probes
            .iter()
            .map(|probe| probe.kills.load(Relaxed))
            .max();
        probe.kills.store(most.unwrap_or(0) + 1, Relaxed);
        self.probes.push(probe);
    }

    /// The input that a mutant must mend before anything else counts.
    fn lead(&self) -> Option<&Probe> {
        let failed = self.probes.iter().find(|probe| probe.is_failed);
        failed.or(self.probes.first())
    }

    fn is_slow(&self, probe: &Probe) -> bool {
        const NEVER_SLOW: Duration = Duration::from_millis(10);
        let quickest = || {
            self.probes
                .iter()
                .map(|probe| probe.outcome.elapsed)
                .min()
                .unwrap_or_default()
        };
        let elapsed = probe.outcome.elapsed;
        probe.outcome.end != End::OutOfTime && elapsed > NEVER_SLOW && elapsed > SLOW * quickest()
    }

    /// The order in which to run the inputs, for now.
    pub fn order(&self) -> Vec<&Probe> {
        let mut order: Vec<_> = self.probes.iter().collect();
        order.sort_by_cached_key(|probe| (self.is_slow(probe), Reverse(probe.kills.load(Relaxed))));
        order
    }

    /// `None` if there was no verdict.
    fn run(
        &self,
        mutant: Runner,
        probe: &Probe,
        is_patient: bool,
        cancel: &Cancel,
    ) -> Result<Option<Trial>> {
        let mut effort = probe.effort;
        if is_patient {
            effort.steps = UNLIMITED_STEPS.min(effort.steps * 16);
        }
        let trial = mutant(effort, &|subject| self.trial(subject, &probe.task, cancel))?;
        Ok(Some(trial).filter(|trial| trial.outcome().is_some()))
    }

    /// `None` if it was cancelled. A mutant that may do more work with reason `is_patient`.
    pub fn sift(
        &self,
        mutant: Runner,
        is_patient: bool,
        order: &[&Probe],
        cancel: &Cancel,
    ) -> Result<Option<Sifted>> {
        let Some(lead) = self.lead() else {
            return Ok(None);
        };
        let mut others: Vec<_> = order
            .iter()
            .copied()
            .filter(|&probe| !std::ptr::eq(probe, lead))
            .collect();
        others.insert(
            if self.is_slow(lead) {
                BEFORE_SLOW.min(others.len())
            } else {
                0
            },
            lead,
        );
        let mut has_mended = false;
        for probe in others {
            let is_lead = std::ptr::eq(probe, lead);
            match self.run(mutant, probe, is_patient, cancel)? {
                _ if cancel.is_requested() => return Ok(None),
                Some(Trial::Fail(failure)) if is_lead => {
                    let is_moved = failure.verdict == Verdict::WrongAnswer
                        && !failure.outcome.matches(&lead.outcome);
                    return Ok(Some(if is_moved {
                        Sifted::Moved
                    } else {
                        Sifted::Useless
                    }));
                }
                Some(Trial::Fail(_)) => {
                    probe.kills.fetch_add(1, Relaxed);
                    return Ok(Some(if has_mended {
                        Sifted::Refuted
                    } else {
                        Sifted::Useless
                    }));
                }
                None if is_lead => return Ok(Some(Sifted::Useless)),
                _ => has_mended |= is_lead,
            }
        }
        Ok(Some(Sifted::Survived))
    }

    /// How a mutant fails each of the failing inputs that it does not mend. `None` if it was cancelled.
    pub fn failures_left(&self, mutant: Runner, cancel: &Cancel) -> Result<Option<Vec<Failure>>> {
        let mut left = Vec::new();
        for probe in self.probes.iter().filter(|probe| probe.is_failed) {
            let trial = self.run(mutant, probe, false, cancel)?;
            if cancel.is_requested() {
                return Ok(None);
            }
            left.extend(trial.and_then(Trial::failure));
        }
        Ok(Some(left))
    }

    /// `None` if it was cancelled.
    pub fn weigh(
        &self,
        mutant: Runner,
        order: &[&Probe],
        cancel: &Cancel,
    ) -> Result<Option<Weight>> {
        let mut weight = Weight::default();
        for is_failed in [false, true] {
            let alike = order
                .iter()
                .filter(|probe| probe.is_failed == is_failed && !self.is_slow(probe));
            for probe in alike.take(WEIGHED_INPUTS) {
                let passes = matches!(
                    self.run(mutant, probe, false, cancel)?,
                    Some(Trial::Pass { .. })
                );
                if cancel.is_requested() {
                    return Ok(None);
                } else if is_failed {
                    weight.failing += 1;
                    weight.mended += usize::from(passes);
                } else {
                    weight.passing += 1;
                    weight.broken += usize::from(!passes);
                }
            }
        }
        Ok(Some(weight))
    }
}
