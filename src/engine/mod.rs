//! Searches for a failure, confirms it, shrinks it and names its cause.
//!
//! The engine knows no concrete problem, and prints nothing: it tells an
//! [`Observer`]. A subject's failure is a value; `Err` means that the job itself
//! could not be done.

mod causes;
mod confirm;
mod crosscheck;
mod debug_prints;
mod diagnose;
mod finding;
mod judge;
mod replay;
mod search;
mod shrink;
mod stress;
mod subject;
mod summary;

#[cfg(test)]
mod tests;

pub use crosscheck::{Disagreement, ReferenceTally};
pub use finding::Finding;
pub use replay::{Replayed, Standing};
pub use search::{Budget, Listed, Shard};
pub use subject::{InProcess, Subject};
pub use summary::{Peak, Summary};

use crate::corpus::findings::Store;
use crate::problem::{Hint, Problem};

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
    Note(&'a str),
    Found(&'a Finding),
}

pub type Observer<'a> = &'a (dyn Fn(Event) + Sync);

#[derive(Clone, Copy)]
pub struct Engine<'a> {
    pub problem: &'a dyn Problem,
    /// With none, the problem's sound solvers are tested against each other.
    pub subject: Option<&'a dyn Subject>,
    pub hints: &'a [Hint],
    pub max_side: Option<usize>,
    /// With none, findings are not saved.
    pub store: Option<&'a Store<'a>>,
    pub seed: Option<u64>,
    pub observer: Observer<'a>,
}

impl Engine<'_> {
    fn note(&self, note: &str) {
        (self.observer)(Event::Note(note));
    }

    /// Passes on what the problem and the subject have to say.
    fn relay_notes(&self) {
        let notes = self
            .problem
            .take_notes()
            .into_iter()
            .chain(self.subject.into_iter().flat_map(Subject::take_notes));
        notes.for_each(|note| self.note(&note));
    }

    fn begin(&self, phase: Phase) {
        self.relay_notes();
        (self.observer)(Event::Began(phase));
    }
}
