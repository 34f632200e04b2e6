//! One input to search with, and what is known of it.

use crate::model::{Extent, Validity};
use std::sync::Arc;

/// Who stands behind an input, which decides what it means if the reference fails on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// Somebody stored it, so the reference must answer it.
    Stored,
    /// The problem's own generator or format made it, and the same holds.
    Generated,
    /// banrye made it and a validator approved it. It may be beyond what the reference was ever tried on.
    Validated,
    /// banrye made it from an inferred format, so a reference that crashes shows it to be invalid.
    Guessed,
}

impl Provenance {
    /// The problem's authors never tried their programs on it.
    pub fn is_ours(self) -> bool {
        matches!(self, Self::Validated | Self::Guessed)
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub input: Arc<str>,
    /// The family or the program that it came from.
    pub kind: Arc<str>,
    pub provenance: Provenance,
    /// Its own name, if it has one.
    pub name: Option<String>,
    /// Its source's mark, by which that knows its [`Observation`](super::Observation).
    pub tag: Option<usize>,
    /// An answer that came with it, which the reference must agree with.
    pub stated_answer: Option<Arc<str>>,
    /// Set if nothing stands by that answer: the question that would settle it.
    pub answer_question: Option<String>,
    /// It probes time and memory, so it gets a fresh process.
    pub is_heavy: bool,
    /// It is heavy, but larger ones give the figures, so a warm run may pass it.
    pub is_untimed: bool,
    /// Even a brute force gets its full time, however large the input is.
    pub awaits_reference: bool,
    /// It lies at an edge of the rules, so it is among the first to be audited.
    pub is_boundary: bool,
    /// For a saved finding: the hash seed that it failed under. It always gets a fresh process.
    pub saved_hash_seed: Option<u32>,
    /// An earlier run saved it, so no person chose it.
    pub has_record: bool,
    /// For an input that was made from a format.
    pub extents: Vec<Extent>,
}

impl Case {
    /// Inputs of text that are larger than this probe time and memory.
    const HEAVY_BYTES: usize = 1 << 16;

    pub fn new(
        input: impl Into<Arc<str>>,
        kind: impl Into<Arc<str>>,
        provenance: Provenance,
    ) -> Self {
        let input = input.into();
        Self {
            is_heavy: input.len() > Self::HEAVY_BYTES,
            input,
            kind: kind.into(),
            provenance,
            name: None,
            tag: None,
            stated_answer: None,
            answer_question: None,
            is_untimed: false,
            awaits_reference: false,
            is_boundary: false,
            saved_hash_seed: None,
            has_record: false,
            extents: Vec::new(),
        }
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self {
            name: Some(name.into()),
            ..self
        }
    }

    /// Whether a person stored it or the problem's own generator printed it, which states that an
    /// input may be as large.
    pub fn is_the_problems_own(&self) -> bool {
        match self.provenance {
            Provenance::Stored => !self.has_record,
            Provenance::Generated => self.extents.is_empty(),
            Provenance::Validated | Provenance::Guessed => false,
        }
    }

    pub fn validity(&self) -> Validity {
        if self.provenance == Provenance::Guessed {
            Validity::Assumed
        } else {
            Validity::Checked
        }
    }
}
