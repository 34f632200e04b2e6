//! Where cases come from.
//!
//! Cases come in batches. A batch depends on the seed and on what was observed
//! in earlier batches, and on nothing else, so the number of workers changes
//! nothing.

use super::Case;
use crate::hacks::Hack;
use crate::model::{Listing, Usage};
use anyhow::Result;
use std::sync::Arc;

/// Which cases to make.
#[derive(Clone, Default)]
pub struct Plan {
    pub seed: u64,
    pub max_side: Option<usize>,
    pub family: Option<String>,
    /// Numbers from the programs' sources, which inputs should favour.
    pub constants: Vec<i128>,
    /// What in the subject inputs should be built against.
    pub hacks: Vec<Hack>,
}

impl Plan {
    pub fn wants(&self, family: &str) -> bool {
        self.family.as_deref().is_none_or(|wanted| wanted == family)
    }
}

pub trait Source: Send + Sync {
    fn families(&self) -> Vec<Listing>;

    fn open<'a>(&'a self, plan: &Plan) -> Result<Box<dyn Stream<'a> + 'a>>;

    /// Its inputs that every change of a program should be tried on.
    fn regression_cases(&self, _max_side: Option<usize>) -> Result<Vec<Case>> {
        Ok(Vec::new())
    }

    /// A fair sample of its inputs, the same in every run, to shrink towards and to learn from.
    fn examples(&self) -> Vec<Arc<str>> {
        Vec::new()
    }
}

/// One run's cases from one source.
pub trait Stream<'a>: Send {
    /// `None` once it has no more.
    fn next_batch(&mut self) -> Result<Option<Batch<'a>>>;

    /// Whether its next batch is one that a default run finishes, unless the programs are very slow.
    fn has_essentials(&self) -> bool;

    /// A sentence for each part of the input's format that none of its cases so far has had.
    fn gaps(&self) -> Vec<String> {
        Vec::new()
    }

    /// Hears how the last batches went, whichever stream made them.
    fn observe(&mut self, _seen: &[Observation]) {}
}

type MakeCase<'a> = Box<dyn Fn(usize) -> Result<Option<Case>> + Send + Sync + 'a>;

/// Cases that the workers make as they reach them.
pub struct Batch<'a> {
    pub len: usize,
    /// What one of its cases is called, if a search that is short of time may leave some untried.
    pub noun: Option<&'static str>,
    make: MakeCase<'a>,
}

impl<'a> Batch<'a> {
    /// `make` gives `None` where an attempt at a case came to nothing.
    pub fn new(
        len: usize,
        make: impl Fn(usize) -> Result<Option<Case>> + Send + Sync + 'a,
    ) -> Self {
        Self {
            len,
            noun: None,
            make: Box::new(make),
        }
    }

    /// Nobody chose its cases one by one, so no single one has to be run.
    pub fn made_up(self, noun: &'static str) -> Self {
        Self {
            noun: Some(noun),
            ..self
        }
    }

    pub fn of(cases: Vec<Case>) -> Self {
        Self::new(cases.len(), move |index| Ok(Some(cases[index].clone())))
    }

    pub fn case(&self, index: usize) -> Result<Option<Case>> {
        (self.make)(index)
    }
}

/// A stream of one batch, all of it essential.
impl<'a> Stream<'a> for Option<Batch<'a>> {
    fn next_batch(&mut self) -> Result<Option<Batch<'a>>> {
        Ok(self.take())
    }

    fn has_essentials(&self) -> bool {
        self.is_some()
    }
}

/// A case that the subject passed.
pub struct Observation {
    /// The case's own.
    pub tag: Option<usize>,
    /// Left out if it is large.
    pub input: Option<Arc<str>>,
    /// It was too much for the reference.
    pub is_out_of_reach: bool,
    /// The subject's, if it ran in a fresh process.
    pub usage: Option<Usage>,
    /// Hashes of the things that happened in the run.
    pub features: Vec<u64>,
    /// Grows with the work that the subject did; 0 if that is unknown.
    pub cost: u64,
    /// The bytes that the subject took as it ran, by its trace; 0 if that is unknown.
    pub memory: u64,
    /// The magnitude of the greatest integer in the answer; 0 if it has none.
    pub greatest_answer: u128,
}
