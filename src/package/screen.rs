//! Runs many submissions on the cases of one search, so that each input is made and answered once.

use super::bounds::Spans;
use crate::engine::Occasion;
use crate::exec::policy::Care;
use crate::exec::{Executor, Program};
use crate::judge::{Attempt, Task, Trial};
use crate::model::lock;
use crate::problem::{Case, Problem, Provenance};
use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::Mutex;

/// One case in this many gets a fresh process, in case a warm runner hides a fault.
const CASES_PER_FRESH_RUN: usize = 256;

pub struct Entrant {
    /// Among the package's submissions.
    pub place: usize,
    pub subject: Program,
    /// The earliest case that it did not plainly pass, after its position. That is only a lead.
    suspect: Mutex<Option<(usize, Case)>>,
}

impl Entrant {
    pub fn new(place: usize, subject: Program) -> Self {
        let suspect = Mutex::default();
        Self {
            place,
            subject,
            suspect,
        }
    }

    /// With its place in the search, from 1.
    pub fn suspect(&self) -> Option<(usize, Case)> {
        lock(&self.suspect)
            .clone()
            .map(|(position, case)| (position + 1, case))
    }

    fn has_failed_before(&self, position: usize) -> bool {
        lock(&self.suspect)
            .as_ref()
            .is_some_and(|(known, _)| *known < position)
    }

    fn fail(&self, occasion: &Occasion) {
        let mut suspect = lock(&self.suspect);
        if suspect
            .as_ref()
            .is_none_or(|(known, _)| occasion.position < *known)
        {
            *suspect = Some((occasion.position, occasion.case.clone()));
        }
    }
}

pub struct Screen<'a> {
    pub problem: &'a Problem,
    /// The first is the oracle, if there is one.
    pub entrants: Vec<Entrant>,
    /// Of the inputs that were made.
    pub spans: Mutex<Spans>,
    /// The earliest position of each input, by its hash.
    pub seen: Mutex<HashMap<u64, usize>>,
}

impl Screen<'_> {
    pub fn see(&self, occasion: Occasion) {
        // Every submission has been run on the package's tests. They are here for the search to build on.
        if occasion.case.provenance == Provenance::Stored || self.is_repeat(&occasion) {
            return;
        }
        let Some(task) = occasion.task else {
            return self.entrants[0].fail(&occasion);
        };
        let spans = self.problem.format.spans(&task.input);
        lock(&self.spans).add(spans.unwrap_or_default());
        for entrant in &self.entrants {
            let is_out =
                entrant.has_failed_before(occasion.position) || occasion.cancel.is_requested();
            if !is_out && !self.passes(&entrant.subject, task, &occasion) {
                entrant.fail(&occasion);
            }
        }
    }

    fn is_repeat(&self, occasion: &Occasion) -> bool {
        let mut seen = lock(&self.seen);
        let hash = seen.hasher().hash_one(&occasion.case.input);
        let earliest = seen.entry(hash).or_insert(occasion.position);
        *earliest = occasion.position.min(*earliest);
        *earliest < occasion.position
    }

    fn passes(&self, subject: &Program, task: &Task, occasion: &Occasion) -> bool {
        let care = match occasion.position.is_multiple_of(CASES_PER_FRESH_RUN) {
            true => Care::Fresh,
            false => Care::Usual,
        };
        match self
            .problem
            .judge
            .trial(&Attempt::new(subject, task, care, occasion.cancel))
        {
            _ if occasion.cancel.is_requested() => true,
            Ok(Trial::Pass { outcome, .. }) => outcome
                .usage
                .is_none_or(|usage| usage.cpu <= subject.limits().time),
            _ => false,
        }
    }
}
