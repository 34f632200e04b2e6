//! Inputs that somebody has stored.

use crate::model::{Invalid, Listing, text};
use crate::problem::{Batch, Case, Format, Plan, Provenance, Source, Stream};
use crate::store::samples::{Sample, with_answer};
use anyhow::{Result, anyhow};
use std::sync::Arc;

const STORED: &str = "stored";
const CORPUS: &str = "corpus";

pub struct StoredInputs {
    family: &'static str,
    /// The smallest first.
    samples: Vec<Sample>,
    format: Arc<dyn Format>,
}

impl StoredInputs {
    pub fn new(mut samples: Vec<Sample>, format: Arc<dyn Format>) -> Self {
        samples.sort_by_cached_key(|sample| sample.input.len());
        Self {
            family: STORED,
            samples,
            format,
        }
    }

    /// Inputs that banrye has stored.
    pub fn corpus(samples: Vec<Sample>, format: Arc<dyn Format>) -> Self {
        Self {
            family: CORPUS,
            ..Self::new(samples, format)
        }
    }

    fn case(&self, sample: &Sample) -> Result<Case> {
        let tidied = self
            .format
            .read(&sample.input.bytes(self.format.max_bytes())?);
        let tidied = tidied.map_err(|error| match error.downcast::<Invalid>() {
            Ok(invalid) => anyhow!("the stored input {} is invalid: {invalid}", sample.name),
            Err(other) => other,
        })?;
        let case = Case {
            // People store the inputs that are odd in some way.
            is_boundary: true,
            ..Case::new(tidied.text, self.family, Provenance::Stored).named(&sample.name)
        };
        with_answer(case, sample.answer.as_ref())
    }
}

impl Source for StoredInputs {
    fn families(&self) -> Vec<Listing> {
        vec![Listing::new(
            self.family,
            text::counted(self.samples.len(), "stored input"),
        )]
    }

    fn open<'a>(&'a self, _: &Plan) -> Result<Box<dyn Stream<'a> + 'a>> {
        let make = |index: usize| self.case(&self.samples[index]).map(Some);
        Ok(Box::new(Some(Batch::new(self.samples.len(), make))))
    }

    fn regression_cases(&self, _: Option<usize>) -> Result<Vec<Case>> {
        self.samples
            .iter()
            .map(|sample| self.case(sample))
            .collect()
    }

    fn examples(&self) -> Vec<Arc<str>> {
        // A corpus was made from the other sources, so it has nothing to teach.
        let samples = self.samples.iter().filter(|_| self.family != CORPUS);
        let cases = samples.flat_map(|sample| self.case(sample));
        cases.map(|case| case.input).collect()
    }
}

/// The one case of a problem that has no input.
pub struct NoInput;

impl Source for NoInput {
    fn families(&self) -> Vec<Listing> {
        vec![Listing::new("empty", "the empty input")]
    }

    fn open<'a>(&'a self, _: &Plan) -> Result<Box<dyn Stream<'a> + 'a>> {
        Ok(Box::new(Some(Batch::of(self.regression_cases(None)?))))
    }

    fn regression_cases(&self, _: Option<usize>) -> Result<Vec<Case>> {
        Ok(vec![
            Case::new("", "empty", Provenance::Stored).named("the empty input"),
        ])
    }
}
