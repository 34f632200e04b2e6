//! The engine's half of shrinking: it runs the candidates that a problem
//! offers, within a budget, and confirms the result cold.

use super::judge::{DIFFERENCE, Failure, Judge, Trial};
use super::{Engine, Event, Phase, Subject};
use crate::interrupt;
use crate::lock;
use crate::model::outcome::{End, Limits, Verdict};
use crate::problem::{Size, Trials};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The budget is counted in runs, so that it is the same at any `-j`. These
/// bound it for slow programs: for optional searches, and in all.
const SPARE_TIME: Duration = Duration::from_secs(8);
const TOTAL_TIME: Duration = Duration::from_secs(20);
const BYTES_PER_RUN: usize = 10_000;
const MAX_TIMEOUTS: usize = 6;
const TIME_FOR_SLOW_FAILURES: Duration = Duration::from_secs(8);
const MAX_BATCH_BYTES: usize = 4 << 20;
/// What a last cold run may take after Ctrl-C.
const GRACE: Duration = Duration::from_millis(500);

pub struct Shrunk {
    pub failure: Failure,
    pub runs: usize,
    pub remarks: Vec<String>,
}

struct Tester<'a> {
    engine: &'a Engine<'a>,
    subject: &'a dyn Subject,
    /// What a candidate must share with the first failure, beside its verdict.
    symptom: Option<String>,
    max_side: Option<usize>,
    best: (Size, Failure),
    /// Whether each candidate tried so far fails, by hash.
    tried: HashMap<u64, bool>,
    hasher: RandomState,
    runs: usize,
    cost: usize,
    allowance: usize,
    timeouts: usize,
    started: Instant,
    /// The first error that the problem's own programs gave on a candidate.
    trouble: Mutex<Option<String>>,
}

impl Tester<'_> {
    fn is_spent(&self) -> bool {
        let time = match self.best.1.verdict {
            Verdict::TimeLimit => {
                TIME_FOR_SLOW_FAILURES.max(self.subject.limits().cutoff.saturating_mul(2))
            }
            Verdict::MemoryLimit => TIME_FOR_SLOW_FAILURES,
            _ => TOTAL_TIME,
        };
        self.cost >= 3 * self.allowance
            || self.timeouts >= MAX_TIMEOUTS
            || self.started.elapsed() > time
            || interrupt::requested()
    }

    /// The subject's failure on a candidate, of whatever kind.
    fn attempt(&self, input: &str) -> Result<Option<Failure>> {
        let problem = self.engine.problem;
        if !problem.admits(input)? {
            return Ok(None);
        }
        let expected = problem.answer(input)?;
        let mut judge = Judge::new(problem, self.subject, input, &expected);
        if self.best.1.verdict.depends_on_load() {
            // Without a margin, shrinking would end on a board that fails only sometimes.
            let Limits { cutoff, memory, .. } = judge.limits;
            judge.limits = Limits {
                cutoff: cutoff.saturating_add(cutoff / 4),
                memory: memory.saturating_add(memory / 16),
                ..judge.limits
            };
        }
        (self.engine.observer)(Event::Ran);
        let mut failure = judge.quick()?.failure();
        // The stack is capped at the limit itself, so a runaway one crashes inside the margin.
        if let Some(Failure {
            verdict, outcome, ..
        }) = &mut failure
            && matches!(outcome.end, End::Signal(_))
            && outcome
                .usage
                .is_some_and(|usage| usage.memory > self.subject.limits().memory)
        {
            (*verdict, outcome.end) = (Verdict::MemoryLimit, End::OutOfMemory);
        }
        Ok(failure)
    }

    fn attempt_or_note(&self, input: &str) -> Option<Failure> {
        self.attempt(input).unwrap_or_else(|error| {
            lock(&self.trouble).get_or_insert_with(|| format!("{error:#}"));
            None
        })
    }

    fn is_alike(&self, failure: &Failure) -> bool {
        failure.verdict == self.best.1.verdict
            && self
                .symptom
                .as_ref()
                .is_none_or(|symptom| *symptom == failure.symptom())
    }

    /// Books one result, and says whether it is a failure of the wanted kind.
    fn record(&mut self, input: &str, result: Option<Failure>) -> bool {
        self.runs += 1;
        self.cost += 1 + input.len() / BYTES_PER_RUN;
        self.timeouts +=
            usize::from(result.as_ref().is_some_and(|failure| {
                matches!(failure.outcome.end, End::OutOfTime | End::Asleep)
            }));
        let failure = result.filter(|failure| self.is_alike(failure));
        self.tried
            .insert(self.hasher.hash_one(input), failure.is_some());
        let Some(failure) = failure else { return false };
        let size = self.engine.problem.size(input);
        if size < self.best.0 {
            self.best = (size, failure);
        }
        true
    }
}

impl Trials for Tester<'_> {
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = String>,
    ) -> Result<Option<String>> {
        // Time and memory are judged with nothing else running.
        let workers = if self.failures_are_slow() {
            1
        } else {
            rayon::current_num_threads()
        };
        let mut batch_size = workers;
        while !self.is_spent() {
            let (mut batch, mut bytes, mut known_failure) = (Vec::new(), 0, None);
            while batch.len() < batch_size && bytes < MAX_BATCH_BYTES && known_failure.is_none() {
                let Some(candidate) = candidates.next() else {
                    break;
                };
                if self.max_side.is_some()
                    && !self.engine.problem.size(&candidate).fits(self.max_side)
                {
                    continue;
                }
                match self.tried.get(&self.hasher.hash_one(&candidate)) {
                    Some(true) => known_failure = Some(candidate),
                    None if !batch.contains(&candidate) => {
                        bytes += candidate.len();
                        batch.push(candidate);
                    }
                    _ => {}
                }
            }
            let results: Vec<_> = batch
                .par_iter()
                .map(|candidate| self.attempt_or_note(candidate))
                .collect();
            let is_last = batch.is_empty() || known_failure.is_some();
            // Results past the first failure are dropped, as one worker would never have had them.
            for (candidate, result) in batch.into_iter().zip(results) {
                if self.cost < 3 * self.allowance && self.record(&candidate, result) {
                    return Ok(Some(candidate));
                }
            }
            if is_last {
                return Ok(known_failure.filter(|_| self.cost < 3 * self.allowance));
            }
            batch_size = if workers == 1 {
                1
            } else {
                (batch_size + workers).min(8 * workers)
            };
        }
        Ok(None)
    }

    fn spare_runs(&self) -> usize {
        let is_over =
            self.is_spent() || self.failures_are_slow() || self.started.elapsed() > SPARE_TIME;
        if is_over {
            0
        } else {
            self.allowance.saturating_sub(self.cost)
        }
    }

    fn failures_are_slow(&self) -> bool {
        self.best.1.verdict.depends_on_load()
    }
}

impl Engine<'_> {
    /// Shrinks a confirmed failure. With `keep_symptom`, it must stay wrong in the same direction.
    pub(super) fn shrink(
        &self,
        subject: &dyn Subject,
        original: &Failure,
        keep_symptom: bool,
    ) -> Result<Shrunk> {
        self.begin(Phase::Shrinking);
        let hints: Vec<_> = self
            .hints
            .iter()
            .filter(|hint| self.problem.size(&hint.input).fits(self.max_side))
            .cloned()
            .collect();
        let mut runs = 0;
        loop {
            self.abandon_modes_that_pass(subject, original)?;
            let hasher = RandomState::new();
            let mut tester = Tester {
                engine: self,
                subject,
                symptom: keep_symptom.then(|| original.symptom()),
                // An input that was given may be over the limit, and must pass through sizes that are too.
                max_side: self
                    .max_side
                    .filter(|_| self.problem.size(&original.input).fits(self.max_side)),
                best: (self.problem.size(&original.input), original.clone()),
                tried: [(hasher.hash_one(&original.input), true)].into(),
                hasher,
                runs,
                cost: 0,
                allowance: subject.spare_runs(),
                timeouts: 0,
                started: Instant::now(),
                trouble: Mutex::default(),
            };
            let mut remarks =
                Vec::from_iter(self.problem.shrink(&original.input, &hints, &mut tester)?);
            if tester.is_spent() && (remarks.is_empty() || interrupt::requested()) {
                let cause = if interrupt::requested() {
                    "was interrupted"
                } else {
                    "reached its budget"
                };
                remarks.push(format!(
                    "Shrinking {cause}, so a smaller {} may fail too.",
                    self.problem.noun()
                ));
            }
            if let Some(trouble) = lock(&tester.trouble)
                .take()
                .filter(|_| !interrupt::requested())
            {
                self.note(&format!(
                    "a smaller candidate was passed over, because {trouble}"
                ));
            }
            runs = tester.runs;
            let best = tester.best.1;
            let Some(mode) = best.warm_mode else {
                return Ok(Shrunk {
                    failure: best,
                    runs,
                    remarks,
                });
            };
            let judge = Judge::new(self.problem, subject, &best.input, &best.expected);
            match interrupt::with_grace(GRACE, || judge.cold())? {
                Trial::Fail(failure) if failure.verdict == best.verdict => {
                    return Ok(Shrunk {
                        failure: *failure,
                        runs,
                        remarks,
                    });
                }
                _ if interrupt::requested() => {
                    return Ok(Shrunk {
                        failure: original.clone(),
                        runs,
                        remarks,
                    });
                }
                _ => subject.abandon(mode, DIFFERENCE),
            }
        }
    }

    /// A warm runner that cannot reproduce the failure is of no use for shrinking it.
    fn abandon_modes_that_pass(&self, subject: &dyn Subject, failure: &Failure) -> Result<()> {
        let judge = Judge::new(self.problem, subject, &failure.input, &failure.expected);
        while matches!(
            failure.verdict,
            Verdict::WrongAnswer | Verdict::RuntimeError
        ) && let Some((mode, Trial::Pass(_))) = judge.warm()?
        {
            subject.abandon(mode, DIFFERENCE);
        }
        Ok(())
    }
}
