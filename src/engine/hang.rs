//! Reports a program that hangs after one full wait.
//!
//! Waiting out the time limit for the search, for verifying and for each step of shrinking would
//! take minutes. So the search gives a short wait, a small input that outlasts it is shrunk under a
//! shorter one, and the result alone gets the full limit.

use super::examine::Suspect;
use super::shrink::Shrunk;
use super::verify::{Seen, Verifier};
use crate::exec::Executor;
use crate::model::text::seconds;
use crate::model::{DoubtKind, Verdict};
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

fn patience_when_small(subject: &dyn Executor, case: &Case) -> Option<Duration> {
    let cutoff = subject.limits().cutoff;
    let is_small = !case.is_heavy && case.input.len() <= SMALL_BYTES;
    (is_small && (LEAST_CUTOFF..GREATEST_CUTOFF).contains(&cutoff))
        .then(|| LONGEST_PATIENCE.min(cutoff / 8))
}

/// How long a case may take in the search before it is verified alone; `None` if it gets the full wait.
pub fn patience(subject: &dyn Executor, case: &Case) -> Option<Duration> {
    let limits = subject.limits();
    patience_when_small(subject, case).or((limits.time < limits.cutoff).then_some(limits.time))
}

impl Verifier<'_> {
    /// A smaller input than a provisional suspect's that runs out the full limit, if there is one.
    pub(super) fn shrink_hang(
        &self,
        suspect: &Suspect,
        may_shrink: bool,
    ) -> Result<Option<Shrunk>> {
        let Some(patience) = patience_when_small(self.subject, &suspect.case) else {
            return Ok(None);
        };
        self.engine.control.waiting(format!(
            "{} is still running after {} on a {}; giving it up to {}",
            self.subject.name(),
            seconds(patience),
            self.engine.describe(&suspect.case.input),
            seconds(self.subject.limits().cutoff)
        ));
        if !may_shrink {
            return Ok(None);
        }
        let mut shrunk = self.outlast(suspect, patience / CANDIDATE_SHARE, patience)?;
        let smallest = &shrunk.evidence;
        if smallest.case.input == suspect.case.input {
            return Ok(None);
        }
        let verified = self.verify(&smallest.case, &smallest.failure, Seen::InPassing)?;
        let hang = verified.into_evidence().filter(|evidence| {
            let kind = evidence.question.as_ref().map(|question| question.kind);
            evidence.failure.verdict == Verdict::TimeLimit && kind != Some(DoubtKind::Slow)
        });
        Ok(hang.map(|evidence| {
            shrunk.evidence = evidence;
            shrunk
        }))
    }
}
