//! Inputs that banrye makes itself, from a format: tiny ones first, then a
//! ladder to the limits, and then mutations of those that did something new.

mod ladder;
mod pool;
mod recipe;
mod stream;
mod stretching;

use crate::format::{Instance, Reach, Spec};
use crate::model::{Control, Entropy, Extent, Listing};
use crate::problem::{Backing, Case, Format, Plan, Source, Stream};
use crate::rules::TextFormat;
use anyhow::Result;
use recipe::{Attempt, Recipe};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use stretching::Stretcher;

const SMALL: &str = "small";
const LADDER: &str = "ladder";
const GUIDED: &str = "guided";
const EXAMPLES: u64 = 80;
const EXAMPLES_PER_SCALE: u64 = 10;

pub struct FromFormat {
    format: Arc<TextFormat>,
    backing: Backing,
    control: Control,
    examples: OnceLock<Vec<Arc<str>>>,
    admitted_tops: AtomicUsize,
    refused_tops: AtomicUsize,
}

impl FromFormat {
    pub fn new(format: Arc<TextFormat>, backing: Backing, control: &Control) -> Self {
        Self {
            format,
            backing,
            control: control.clone(),
            examples: OnceLock::new(),
            admitted_tops: 0.into(),
            refused_tops: 0.into(),
        }
    }

    fn seeds(&self) -> Vec<Arc<str>> {
        self.format.examples().to_vec()
    }

    fn spec_after(&self, made: usize) -> Result<Option<&Spec>> {
        self.format.spec_after(made, &self.control)
    }

    /// `None` if the validator refuses every attempt. `originals` are small valid inputs.
    fn case(
        &self,
        spec: &Spec,
        recipe: &Recipe,
        constants: &[i128],
        originals: &[Arc<str>],
        entropy: &mut Entropy,
    ) -> Result<Option<Case>> {
        let format = self.format.as_ref();
        let is_top = matches!(recipe, Recipe::Rung(rung) if rung.is_top());
        for attempt in recipe.attempts() {
            let admitted = match attempt {
                Attempt::Draw(concession) => {
                    match recipe.make(spec, constants, concession, entropy) {
                        Some(drawn) if format.admits(&drawn.text())? => Some(drawn),
                        _ => None,
                    }
                }
                Attempt::Stretch(rung) => {
                    let mut stretcher = Stretcher {
                        spec,
                        format,
                        rung,
                        entropy,
                    };
                    stretcher.stretch(originals)?
                }
            };
            if let Some(instance) = admitted {
                self.admitted_tops.fetch_add(is_top.into(), Relaxed);
                return Ok(Some(recipe.describe(Case {
                    extents: self.extents(spec, &instance),
                    ..Case::new(instance.text(), recipe.family(), self.backing)
                })));
            }
        }
        self.refused_tops.fetch_add(is_top.into(), Relaxed);
        Ok(None)
    }

    fn warn_if_no_top_was_valid(&self) {
        if self.admitted_tops.load(Relaxed) == 0 && self.refused_tops.load(Relaxed) > 0 {
            self.control.warn(
                "the validator refused every input that was made at the limits, for a rule that \
                 the format lacks, so the largest inputs are untested. A singlegen* program or \
                 a --generator can make them",
            );
        }
    }

    fn extents(&self, spec: &Spec, instance: &Instance) -> Vec<Extent> {
        let extent = |reach: Reach| Extent {
            name: reach.name,
            value: reach.value,
            limit: reach.limit,
            is_inferred: reach.is_guessed,
        };
        spec.reach(instance).into_iter().map(extent).collect()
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
            let recipe = Recipe::Small {
                scale: 2 + index / EXAMPLES_PER_SCALE,
            };
            let text = recipe
                .make(spec, &[], None, &mut Entropy::new(0, "example", index))?
                .text();
            self.format.admits(&text).ok()?.then(|| text.into())
        };
        self.examples
            .get_or_init(|| (0..EXAMPLES).filter_map(example).collect())
            .clone()
    }

    fn time_past_essentials(&self) -> Duration {
        // The guided search only starts in earnest after the ladder.
        Duration::from_secs(4)
    }
}
