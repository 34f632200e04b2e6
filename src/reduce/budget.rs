//! Tries a reducer's candidates on the real subject: in parallel, each once,
//! and within a budget.

use super::Trials;
use crate::model::Cancel;
use anyhow::Result;
use rayon::prelude::*;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

/// A run costs one more for each this many bytes of input.
const BYTES_PER_RUN: usize = 10_000;
/// Passes that are making progress may use this many times the spare runs.
const OVERDRAFT: usize = 3;
/// Searches that may well find nothing end once the reference has given up this often.
const MAX_UNANSWERED: usize = 4;

/// The budget is counted in runs, so that it is the same for any number of
/// workers. The times only bound it for slow programs.
#[derive(Clone, Copy)]
pub struct Budget {
    /// Runs for searches that may well find nothing.
    pub spare_runs: usize,
    pub spare_time: Duration,
    pub time_for_examples: Duration,
    pub time: Duration,
    pub timeouts: usize,
    /// Time and memory are judged with nothing else running.
    pub failures_are_slow: bool,
}

/// What one candidate did.
pub struct Tried<F> {
    /// Set if it failed in the way that is being shrunk.
    pub failure: Option<F>,
    pub timed_out: bool,
    /// The reference gave up on it, so it was waited for in vain.
    pub was_unanswered: bool,
}

pub struct Budgeted<'a, F> {
    attempt: &'a (dyn Fn(&str) -> Tried<F> + Sync),
    is_allowed: &'a dyn Fn(&str) -> bool,
    budget: Budget,
    cancel: &'a Cancel,
    started: Instant,
    /// Whether each candidate tried so far fails, by hash.
    known: HashMap<u64, bool>,
    hasher: RandomState,
    cost: usize,
    timeouts: usize,
    unanswered: usize,
    pub runs: usize,
    /// The last failure seen, which spares a rerun if it is also the best.
    pub last_failure: Option<F>,
}

impl<'a, F: Send> Budgeted<'a, F> {
    /// Candidates that are not `is_allowed` cost nothing, and never fail.
    pub fn new(
        failing: &str,
        attempt: &'a (dyn Fn(&str) -> Tried<F> + Sync),
        is_allowed: &'a dyn Fn(&str) -> bool,
        budget: Budget,
        cancel: &'a Cancel,
    ) -> Self {
        let hasher = RandomState::new();
        Self {
            attempt,
            is_allowed,
            budget,
            cancel,
            started: Instant::now(),
            known: [(hasher.hash_one(failing), true)].into(),
            hasher,
            cost: 0,
            timeouts: 0,
            unanswered: 0,
            runs: 0,
            last_failure: None,
        }
    }

    fn has_runs_left(&self) -> bool {
        self.cost < OVERDRAFT * self.budget.spare_runs
    }
}

impl<F: Send> Trials for Budgeted<'_, F> {
    fn first_failing(&mut self, candidates: &[String]) -> Result<Option<usize>> {
        let hashes: Vec<_> = candidates
            .iter()
            .map(|text| self.hasher.hash_one(text.as_str()))
            .collect();
        let known_failure = hashes
            .iter()
            .position(|hash| self.known.get(hash) == Some(&true));
        let is_new = |&index: &usize| {
            !self.known.contains_key(&hashes[index])
                && !hashes[..index].contains(&hashes[index])
                && (self.is_allowed)(&candidates[index])
        };
        let new: Vec<_> = (0..known_failure.unwrap_or(candidates.len()))
            .filter(is_new)
            .collect();
        let attempt = self.attempt;
        let results: Vec<_> = new
            .par_iter()
            .map(|&index| attempt(&candidates[index]))
            .collect();
        // Results past the first failure are dropped, as one worker would never have had them.
        for (index, tried) in new.into_iter().zip(results) {
            if !self.has_runs_left() {
                return Ok(None);
            }
            self.runs += 1;
            self.cost += 1 + candidates[index].len() / BYTES_PER_RUN;
            self.timeouts += usize::from(tried.timed_out);
            self.unanswered += usize::from(tried.was_unanswered);
            self.known.insert(hashes[index], tried.failure.is_some());
            if tried.failure.is_some() {
                self.last_failure = tried.failure;
                return Ok(Some(index));
            }
        }
        Ok(known_failure.filter(|_| self.has_runs_left()))
    }

    fn spare_runs(&self) -> usize {
        let is_late = self.started.elapsed() > self.budget.spare_time;
        let is_futile = self.unanswered >= MAX_UNANSWERED;
        if is_late || is_futile || self.is_spent() || self.failures_are_slow() {
            return 0;
        }
        self.budget.spare_runs.saturating_sub(self.cost)
    }

    fn is_spent(&self) -> bool {
        !self.has_runs_left()
            || self.timeouts >= self.budget.timeouts
            || self.started.elapsed() > self.budget.time
            || self.cancel.is_requested()
    }

    fn failures_are_slow(&self) -> bool {
        self.budget.failures_are_slow
    }

    fn time_for_examples(&self) -> Duration {
        self.budget.time_for_examples
    }

    fn workers(&self) -> usize {
        if self.failures_are_slow() {
            1
        } else {
            rayon::current_num_threads()
        }
    }
}
