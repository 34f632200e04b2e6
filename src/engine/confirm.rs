//! Reruns a failure in a fresh process, while nothing else of ours runs.

use super::crosscheck::CrossCheck;
use super::judge::{Failure, Judge, Trial};
use super::{Engine, Phase, Subject, causes};
use crate::model::outcome::End;
use anyhow::Result;
use std::time::{Duration, Instant};

const RERUNS: usize = 10;
/// Reruns stop early once they have taken this long.
const RERUN_TIME: Duration = Duration::from_secs(3);
const REPEATS: usize = 6;
const REPEAT_TIME: Duration = Duration::from_millis(120);

pub enum Confirmation {
    Confirmed(Box<Failure>),
    /// It was the load on the machine.
    Load(String),
    /// It really happened, once.
    Unrepeatable(String),
}

impl Engine<'_> {
    pub(super) fn confirm(&self, subject: &dyn Subject, suspect: &Failure) -> Result<Confirmation> {
        self.begin(Phase::Confirming);
        causes::refuse_unlaunched(subject, suspect)?;
        CrossCheck::insist(self.problem, &suspect.input, &suspect.expected)?;
        let judge = Judge::new(self.problem, subject, &suspect.input, &suspect.expected);
        let (started, mut passes) = (Instant::now(), 0);
        let (size, noun, code) = (
            self.problem.size(&suspect.input),
            self.problem.noun(),
            suspect.verdict.code(),
        );
        while passes < RERUNS && (passes == 0 || started.elapsed() < RERUN_TIME) {
            match judge.cold()? {
                Trial::Fail(failure) => return Ok(Confirmation::Confirmed(failure)),
                _ if suspect.verdict.depends_on_load() => {
                    return Ok(Confirmation::Load(format!(
                        "a {code} on a {size} {noun} did not happen again when it ran alone"
                    )));
                }
                // Interrupted: one failure in a fresh process is the best that is known.
                Trial::Cancelled => return Ok(Confirmation::Confirmed(Box::new(suspect.clone()))),
                Trial::Pass(_) | Trial::Skipped => passes += 1,
            }
        }
        Ok(Confirmation::Unrepeatable(format!(
            "the program is not deterministic: it got {code} once on a {size} {noun}, then passed it {passes} times"
        )))
    }

    /// Repeats a failure, and describes any difference between fresh processes.
    pub(super) fn inconsistency(
        &self,
        subject: &dyn Subject,
        failure: &Failure,
    ) -> Result<Option<String>> {
        if !matches!(
            failure.outcome.end,
            End::Finished | End::Status(_) | End::Signal(_)
        ) {
            return Ok(None);
        }
        let judge = Judge::new(self.problem, subject, &failure.input, &failure.expected);
        let differs = |trial: Trial| match trial {
            Trial::Fail(other) => {
                other.verdict != failure.verdict || other.outcome.stdout != failure.outcome.stdout
            }
            Trial::Pass(_) => true,
            Trial::Skipped | Trial::Cancelled => false,
        };
        // Warm repeats are cheap enough to decide whether cold ones are worth making.
        let (started, mut is_suspicious) = (Instant::now(), false);
        for repeat in 0..REPEATS {
            is_suspicious = is_suspicious
                || ((repeat < 2 || started.elapsed() < REPEAT_TIME) && differs(judge.quick()?));
        }
        let (started, mut runs, mut different) = (Instant::now(), 0, 0);
        while is_suspicious && runs < RERUNS && started.elapsed() < RERUN_TIME {
            (runs, different) = (runs + 1, different + usize::from(differs(judge.cold()?)));
        }
        Ok((different > 0).then(|| {
            format!(
                "The program is not deterministic: {different} of {runs} more runs on this {} gave another result. Look for uninitialized memory, randomness, clocks or threads.",
                self.problem.noun()
            )
        }))
    }
}
