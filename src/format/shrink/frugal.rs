//! Spares runs. Mending makes many edits come out alike, and each is worth trying only once.

use crate::reduce::Trials;
use anyhow::Result;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// How many failing runs are afforded when each takes as long as a timeout.
const MAX_SLOW_FAILURES: usize = 6;

pub struct Frugal<'a> {
    trials: &'a mut dyn Trials,
    /// Hashes of the candidates that did not fail.
    harmless: HashSet<u64>,
    failures: usize,
}

impl<'a> Frugal<'a> {
    pub fn new(trials: &'a mut dyn Trials) -> Self {
        Self {
            trials,
            harmless: HashSet::new(),
            failures: 0,
        }
    }
}

fn hash(text: &String) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

impl Trials for Frugal<'_> {
    fn first_failing(&mut self, candidates: &[String]) -> Result<Option<usize>> {
        let hashes: Vec<_> = candidates.iter().map(hash).collect();
        let is_new = |&index: &usize| {
            !self.harmless.contains(&hashes[index]) && !hashes[..index].contains(&hashes[index])
        };
        let new: Vec<_> = (0..candidates.len()).filter(is_new).collect();
        let failing = if new.len() == candidates.len() {
            self.trials.first_failing(candidates)?
        } else if new.is_empty() {
            None
        } else {
            let texts: Vec<_> = new.iter().map(|&index| candidates[index].clone()).collect();
            self.trials.first_failing(&texts)?.map(|found| new[found])
        };
        self.harmless
            .extend(&hashes[..failing.unwrap_or(hashes.len())]);
        self.failures += usize::from(failing.is_some());
        Ok(failing)
    }

    fn spare_runs(&self) -> usize {
        if self.is_spent() {
            0
        } else {
            self.trials.spare_runs()
        }
    }

    fn is_spent(&self) -> bool {
        self.trials.is_spent() || (self.failures_are_slow() && self.failures >= MAX_SLOW_FAILURES)
    }

    fn failures_are_slow(&self) -> bool {
        self.trials.failures_are_slow()
    }

    fn workers(&self) -> usize {
        self.trials.workers()
    }
}
