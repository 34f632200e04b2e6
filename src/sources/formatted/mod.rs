//! Inputs that banrye makes itself, from a format: tiny ones first, then a
//! ladder to the limits, and then mutations of those that did something new.

mod climber;
mod ladder;
mod maker;
mod pool;
mod rung;
mod stream;
#[cfg(test)]
mod tests;

use crate::model::{Control, Entropy, Listing};
use crate::problem::{Format, Plan, Provenance, Source, Stream};
use crate::validity::TextFormat;
use anyhow::Result;
use std::sync::{Arc, OnceLock};

/// The family of small inputs.
pub const SMALL: &str = "small";
const LADDER: &str = "ladder";
const GUIDED: &str = "guided";
const EXAMPLES: u64 = 80;
const EXAMPLES_PER_SCALE: u64 = 10;

pub struct FromFormat {
    format: Arc<TextFormat>,
    provenance: Provenance,
    control: Control,
    examples: OnceLock<Vec<Arc<str>>>,
}

impl FromFormat {
    pub fn new(format: Arc<TextFormat>, provenance: Provenance, control: &Control) -> Self {
        Self {
            format,
            provenance,
            control: control.clone(),
            examples: OnceLock::new(),
        }
    }
}

impl Source for FromFormat {
    fn families(&self) -> Vec<Listing> {
        vec![
            Listing::new(SMALL, "small inputs in the format, tiniest first"),
            Listing::new(LADDER, "growing sizes up to the limits, in several shapes"),
            Listing::new(GUIDED, "mutations of the inputs that did something new"),
        ]
    }

    fn open<'a>(&'a self, plan: &Plan) -> Result<Box<dyn Stream<'a> + 'a>> {
        Ok(Box::new(stream::Made::new(self, plan)))
    }

    /// A large input often fails as one of these does, which spares cutting it down piece by piece.
    fn examples(&self) -> Vec<Arc<str>> {
        let Some(spec) = &self.format.spec else {
            return Vec::new();
        };
        let example = |index: u64| {
            let scale = 2 + index / EXAMPLES_PER_SCALE;
            let text =
                maker::small(spec, scale, &[], &mut Entropy::new(0, "example", index))?.text();
            self.format.admits(&text).ok()?.then(|| text.into())
        };
        self.examples
            .get_or_init(|| (0..EXAMPLES).filter_map(example).collect())
            .clone()
    }
}
