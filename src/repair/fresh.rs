//! The cases that a patched source is searched on: a schedule's, each only once, until they are enough.

use crate::engine::Finding;
use crate::model::{Extent, lock};
use crate::problem::{Batch, Case, Observation, Schedule, Stream};
use anyhow::Result;
use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// The search goes on for this many inputs, or for one part in so many of the budget.
const WANTED_INPUTS: usize = 2000;
const BUDGET_PARTS: u32 = 5;
/// A failure that was rare may have been only moved, so the search is this many times as long as
/// the one that found it, if the budget allows.
const TIMES_AS_LONG: usize = 4;
/// An edit that mends a small input is tried at the limits on this many inputs or more, but need
/// not wait for the climb to the slowest one.
const ENOUGH_AT_LIMITS: usize = 8;

#[derive(Default)]
pub struct Made {
    /// With those that were left out for being repeats.
    pub count: usize,
    at_limits: usize,
    /// The place at which each input was first made, by its hash. A place can be made twice.
    places: HashMap<u64, usize>,
}

impl Made {
    /// Says whether the case is new.
    fn add(&mut self, case: &Case, place: usize) -> bool {
        self.count += 1;
        let is_at_limits =
            !case.extents.is_empty() && case.extents.iter().all(Extent::is_near_limit);
        self.at_limits += usize::from(is_at_limits && case.is_heavy);
        let hash = self.places.hasher().hash_one(&case.input);
        *self.places.entry(hash).or_insert(place) == place
    }
}

pub struct Fresh<'a> {
    schedule: Schedule<'a>,
    pub made: Arc<Mutex<Made>>,
    dealt: usize,
    /// So many are worth the whole budget.
    needed: usize,
    budget: Duration,
    /// The failure took a large input.
    needs_whole_ladder: bool,
    started: Instant,
    essentials_ended: Option<Instant>,
}

impl<'a> Fresh<'a> {
    /// The `earlier` cases are run before it.
    pub fn new(
        schedule: Schedule<'a>,
        earlier: &[Case],
        finding: &Finding,
        budget: Duration,
    ) -> Self {
        let mut made = Made::default();
        for case in earlier {
            made.add(case, usize::MAX);
        }
        Self {
            schedule,
            made: Arc::new(Mutex::new(made)),
            dealt: 0,
            needed: TIMES_AS_LONG * finding.case,
            budget,
            needs_whole_ladder: earlier.iter().any(|case| case.is_heavy),
            started: Instant::now(),
            essentials_ended: None,
        }
    }

    /// Whether it may need more time than a default run has.
    pub fn is_long(&self) -> bool {
        self.needed > WANTED_INPUTS
    }

    fn may_skip_essentials(&self) -> bool {
        !self.needs_whole_ladder
            && self.dealt >= self.needed
            && lock(&self.made).at_limits >= ENOUGH_AT_LIMITS
            && self.started.elapsed() > self.budget / BUDGET_PARTS
    }

    /// When the cases after the essential ones must stop, if they must.
    fn end(&mut self) -> Option<Instant> {
        let parts = if self.dealt < self.needed {
            1
        } else {
            BUDGET_PARTS
        };
        self.essentials_ended
            .get_or_insert_with(Instant::now)
            .checked_add(self.budget / parts)
    }
}

impl<'a> Stream<'a> for Fresh<'a> {
    fn next_batch(&mut self) -> Result<Option<Batch<'a>>> {
        let is_essential = self.schedule.has_essentials();
        let end = if is_essential { None } else { self.end() };
        let is_late = move || end.is_some_and(|end| Instant::now() >= end);
        let is_enough = match is_essential {
            true => self.may_skip_essentials(),
            false => self.dealt >= self.needed.max(WANTED_INPUTS) || is_late(),
        };
        let Some(batch) = (!is_enough)
            .then(|| self.schedule.next_batch())
            .transpose()?
            .flatten()
        else {
            return Ok(None);
        };
        let (first, made, noun) = (self.dealt, Arc::clone(&self.made), batch.noun);
        self.dealt += batch.len;
        let mut fresh = Batch::new(batch.len, move |index| {
            let case = if is_late() { None } else { batch.case(index)? };
            Ok(case.filter(|case| lock(&made).add(case, first + index)))
        });
        fresh.noun = noun;
        Ok(Some(fresh))
    }

    fn has_essentials(&self) -> bool {
        self.schedule.has_essentials()
    }

    fn observe(&mut self, seen: &[Observation]) {
        self.schedule.observe(seen);
    }
}
