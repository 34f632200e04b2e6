//! Inputs that banrye makes itself, from a format: tiny ones first, then a
//! ladder to the limits, and then mutations of those that did something new.

mod ladder;
mod pool;
mod recipe;
mod stream;
mod stretching;

use crate::exec::Trusted;
use crate::format::infer::{self, Caution, Inferred};
use crate::format::{Instance, Reach, Spec};
use crate::model::{Control, Entropy, Extent, Listing};
use crate::problem::{Backing, Case, Format, Plan, Source, Stream};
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

/// Where the format comes from.
pub enum Basis {
    /// The user wrote it.
    Given(Spec),
    /// It is learned from the examples and from the validator, which approves every input.
    Learned(Arc<Trusted>),
    /// It is guessed from the examples alone.
    Guessed,
}

pub struct FromFormat {
    basis: Basis,
    backing: Backing,
    /// The problem's other sources, whose inputs are the examples.
    others: Vec<Arc<dyn Source>>,
    format: Arc<dyn Format>,
    control: Control,
    spec: OnceLock<Option<Spec>>,
    bolder_spec: OnceLock<Option<Spec>>,
    examples: OnceLock<Vec<Arc<str>>>,
    admitted_tops: AtomicUsize,
    refused_tops: AtomicUsize,
}

/// The format of `examples`, with its bounds learned from `format`'s validator if it has one.
pub fn infer_format(examples: &[Arc<str>], format: &dyn Format) -> Result<Option<Inferred>> {
    let examples: Vec<&str> = examples.iter().map(AsRef::as_ref).collect();
    if format.can_validate() {
        infer::with_validator(&examples, &|input| format.reply_to(input))
    } else {
        Ok(infer::from_examples(&examples, Caution::Careful))
    }
}

impl FromFormat {
    pub fn new(
        basis: Basis,
        backing: Backing,
        others: Vec<Arc<dyn Source>>,
        format: Arc<dyn Format>,
        control: &Control,
    ) -> Self {
        Self {
            basis,
            backing,
            others,
            format,
            control: control.clone(),
            spec: OnceLock::new(),
            bolder_spec: OnceLock::new(),
            examples: OnceLock::new(),
            admitted_tops: 0.into(),
            refused_tops: 0.into(),
        }
    }

    fn seeds(&self) -> Vec<Arc<str>> {
        self.others
            .iter()
            .flat_map(|source| source.examples())
            .collect()
    }

    /// Worked out when it is first needed, since most wrong programs fail before that.
    fn spec(&self) -> Result<Option<&Spec>> {
        if self.spec.get().is_none() {
            _ = self.spec.set(self.work_out_spec()?);
        }
        Ok(self.spec.get().and_then(Option::as_ref))
    }

    /// A wider guess, if the format is one.
    fn bolder_spec(&self) -> Option<&Spec> {
        let guess = || {
            let seeds = matches!(self.basis, Basis::Guessed).then(|| self.seeds())?;
            let seeds: Vec<&str> = seeds.iter().map(AsRef::as_ref).collect();
            Some(infer::from_examples(&seeds, Caution::Bold)?.spec)
        };
        self.bolder_spec.get_or_init(guess).as_ref()
    }

    fn work_out_spec(&self) -> Result<Option<Spec>> {
        match &self.basis {
            Basis::Given(spec) => return Ok(Some(spec.clone())),
            Basis::Learned(_) if !self.format.can_validate() => return Ok(None),
            Basis::Learned(_) | Basis::Guessed => {}
        }
        let Some(text) = self.inferred_text()? else {
            self.control.warn(
                "the input's format could not be told from its examples, so no other inputs were \
                 made, and none larger. Give it with --format",
            );
            return Ok(None);
        };
        tracing::debug!("the format is\n{text}");
        if let Basis::Guessed = self.basis {
            let lines: Vec<_> = text
                .lines()
                .filter(|line| !line.starts_with('#'))
                .map(str::trim)
                .collect();
            self.control.note(format!(
                "assuming this format; correct it by the statement, and pass it as --format:\n  {}",
                lines.join("\n  ")
            ));
        }
        let spec = Spec::parse(&text)?;
        if spec.takes_numbers_for_text() {
            self.control.warn(
                "the layout of the input's numbers could not be told from its examples, so no \
                 larger inputs were made. Give it with --format",
            );
        }
        Ok(Some(spec))
    }

    fn inferred_text(&self) -> Result<Option<String>> {
        let _busy = self.control.busy("learning the input's format and bounds");
        let seeds = self.seeds();
        let infer = || {
            let inferred = infer_format(&seeds, self.format.as_ref())?;
            // What was learned before an interrupt must not be remembered as the whole.
            self.control.cancel.check()?;
            Ok(inferred.map(|inferred| inferred.text))
        };
        if let Basis::Learned(validator) = &self.basis
            && let Some(program) = validator.executor.program()
        {
            program.remembered(&Vec::from_iter(seeds.iter().map(AsRef::as_ref)), infer)
        } else {
            infer()
        }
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
            is_inferred: !matches!(self.basis, Basis::Given(_)),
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
        let Basis::Given(spec) = &self.basis else {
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
