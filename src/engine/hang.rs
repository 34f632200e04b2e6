//! Reports a program that hangs on a small input after one full wait.
//!
//! Waiting out the time limit for the search, for the confirmation and for
//! each step of shrinking would take minutes. So a small input gets only a
//! short wait, a run that outlasts it is shrunk under a shorter one, and the
//! result alone gets the full limit.

use super::shrink::{Goal, Shrunk};
use super::{Engine, Phase};
use crate::exec::Executor;
use crate::exec::policy::Care;
use crate::judge::Failure;
use crate::model::Verdict;
use crate::model::text::seconds;
use crate::problem::Case;
use anyhow::Result;
use std::time::Duration;

const SMALL_BYTES: usize = 2048;
/// Shorter limits are quick to wait out, and an eighth of them is too near a process's start-up.
const LEAST_CUTOFF: Duration = Duration::from_secs(2);
const LONGEST_PATIENCE: Duration = Duration::from_secs(1);
/// Longer limits are given by someone who means to wait.
const GREATEST_CUTOFF: Duration = Duration::from_secs(300);
/// While shrinking, a candidate gets this part of the patience.
const CANDIDATE_SHARE: u32 = 5;

/// How long a case may take before it is suspected of a hang; `None` if it gets the full limit.
pub fn patience(subject: &dyn Executor, case: &Case) -> Option<Duration> {
    let cutoff = subject.limits().cutoff;
    let is_small = !case.is_heavy && case.input.len() <= SMALL_BYTES;
    (is_small && (LEAST_CUTOFF..GREATEST_CUTOFF).contains(&cutoff))
        .then(|| LONGEST_PATIENCE.min(cutoff / 8))
}

pub enum Hang {
    /// A smaller input, or the same one, ran out the full limit.
    Shrunk(Box<Shrunk>),
    /// Only the input as it was did, so it is yet to be shrunk.
    Whole(Box<Failure>),
    /// It was only slow.
    Refuted,
}

impl Engine<'_> {
    pub(super) fn pursue_hang(
        &self,
        subject: &dyn Executor,
        case: &Case,
        suspect: &Failure,
        may_shrink: bool,
    ) -> Result<Hang> {
        let patience = patience(subject, case).unwrap_or(LONGEST_PATIENCE);
        self.control.waiting(format!(
            "{} is still running after {} on a {}; giving it up to {}",
            subject.name(),
            seconds(patience),
            self.describe(suspect.input()),
            seconds(subject.limits().cutoff)
        ));
        if may_shrink {
            let goal = Goal::Outlast {
                wait: patience / CANDIDATE_SHARE,
                time: patience,
            };
            let mut shrunk = self.shrink(subject, case, suspect, goal)?;
            if let Some(failure) = self.times_out(subject, &shrunk.failure)? {
                shrunk.failure = failure;
                return Ok(Hang::Shrunk(Box::new(shrunk)));
            } else if shrunk.failure.input() == suspect.input() {
                return Ok(Hang::Refuted);
            }
        }
        Ok(self
            .times_out(subject, suspect)?
            .map_or(Hang::Refuted, |failure| Hang::Whole(Box::new(failure))))
    }

    /// One run with the full limit and nothing else running, on an input that the references stand by.
    fn times_out(&self, subject: &dyn Executor, suspect: &Failure) -> Result<Option<Failure>> {
        self.begin(Phase::Confirming);
        let trial =
            self.problem
                .judge
                .trial(&suspect.attempt(subject, Care::Fresh, self.cancel()))?;
        let failure = trial
            .failure()
            .filter(|failure| failure.verdict == Verdict::TimeLimit);
        if let Some(failure) = &failure {
            self.insist_on_answer(failure)?;
        }
        Ok(failure)
    }
}
