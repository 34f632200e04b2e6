//! Searches for a failure, verifies it, shrinks it and has it explained.
//!
//! The engine knows no problem and no language, and prints nothing: it tells
//! an [`Observer`]. A subject's failure is a value; `Err` means that the job
//! itself could not be done.

mod alone;
mod budget;
mod conclusion;
mod coverage;
mod crosscheck;
mod examine;
mod feedback;
mod finding;
mod grounds;
mod hang;
mod interesting;
mod investigation;
mod known;
mod objections;
mod oracle;
mod rebuilds;
mod rejected;
mod replay;
mod review;
mod round;
mod search;
mod shrink;
mod stress;
mod summary;
mod survey;
mod verify;

#[cfg(test)]
mod tests;

pub use budget::{Budget, Shard};
pub use conclusion::Reason;
pub use crosscheck::ReferenceTally;
pub use examine::Occasion;
pub use feedback::Tracers;
pub use finding::Finding;
pub use rebuilds::Sanitizing;
pub use rejected::{KillResult, RejectedRun};
pub use replay::{Replayed, Standing};
pub use stress::Stress;
pub use summary::{Doubt, Peak, RunOutcome, Summary};
pub use survey::Sighting;

use crate::exec::{Executor, Program};
use crate::model::{Cancel, Control};
use crate::problem::Problem;
use crate::store::Findings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Building,
    Searching,
    Confirming,
    Shrinking,
    Diagnosing,
}

pub enum Event<'a> {
    Began(Phase),
    /// One more case has been searched, or candidate tried.
    Ran,
    /// The input and the outputs are final; the cause is yet to be looked for.
    Found(&'a Finding),
    /// The same finding, now explained and saved.
    Explained(&'a Finding),
}

pub type Observer<'a> = &'a (dyn Fn(Event) + Sync);

#[derive(Clone, Copy)]
pub struct Engine<'a> {
    pub problem: &'a Problem,
    /// With none, the problem's references are tested against each other.
    pub subject: Option<&'a dyn Executor>,
    pub control: &'a Control,
    pub observer: Observer<'a>,
    pub max_side: Option<usize>,
    /// With none, findings are not saved.
    pub store: Option<&'a Findings<'a>>,
    /// The run's seed, for the record.
    pub seed: Option<u64>,
    /// The hash seed for every run, in place of varying ones.
    pub hash_seed: Option<u32>,
    pub tracers: Option<&'a Tracers>,
    pub sanitizing: Option<Sanitizing<'a>>,
    /// A build of the subject whose `long` has 32 bits, as the judge's may.
    pub narrow_long: Option<&'a Program>,
    /// A build of the subject that stops where a value is cut to an `int`.
    pub narrowing: Option<&'a Program>,
    /// Where there is no right answer, the subject's own answers to the single tests stand for one.
    pub compares_tests: bool,
    /// A build of the user's brute force with sanitizers.
    pub sanitized_oracle: Option<&'a Program>,
}

impl<'a> Engine<'a> {
    /// An engine that tells nobody and saves nothing.
    pub fn new(problem: &'a Problem, subject: &'a dyn Executor, control: &'a Control) -> Self {
        Self {
            subject: Some(subject),
            ..Self::without_subject(problem, control)
        }
    }

    pub fn without_subject(problem: &'a Problem, control: &'a Control) -> Self {
        Self {
            problem,
            subject: None,
            control,
            observer: &|_| {},
            max_side: None,
            store: None,
            seed: None,
            hash_seed: None,
            tracers: None,
            sanitizing: None,
            narrow_long: None,
            narrowing: None,
            compares_tests: false,
            sanitized_oracle: None,
        }
    }

    /// Whether some passes are run again after the search, in another way.
    fn takes_second_looks(&self) -> bool {
        self.sanitizing.is_some() || self.narrow_long.is_some() || self.may_compare_tests()
    }

    fn cancel(&self) -> &'a Cancel {
        &self.control.cancel
    }

    fn begin(&self, phase: Phase) {
        tracing::debug!(?phase);
        (self.observer)(Event::Began(phase));
    }

    /// Such as "3x4 board".
    fn describe(&self, input: &str) -> String {
        format!(
            "{} {}",
            self.problem.format.size(input),
            self.problem.about.noun
        )
    }
}
