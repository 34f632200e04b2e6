//! Inputs that banrye makes itself, from a format: tiny ones first, then a
//! ladder to the limits, and then mutations of those that did something new.

mod pool;
mod recipe;
mod stream;

use crate::format::infer::{self, Caution, Inferred};
use crate::format::{Instance, Spec};
use crate::model::{Control, Extent, Listing};
use crate::problem::{Backing, Case, Format, Plan, Source, Stream};
use anyhow::Result;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const SMALL: &str = "small";
const LADDER: &str = "ladder";
const GUIDED: &str = "guided";

/// Where the format comes from.
pub enum Basis {
    /// The user wrote it.
    Given(Spec),
    /// It is learned from the examples and from the validator, which approves every input.
    Learned,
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
}

/// The format of `examples`, with its bounds learned from `format`'s validator if it has one.
pub fn infer_format(examples: &[Arc<str>], format: &dyn Format) -> Result<Option<Inferred>> {
    let examples: Vec<&str> = examples.iter().map(AsRef::as_ref).collect();
    if format.can_validate() {
        infer::with_validator(&examples, &|input| format.admits(input))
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

    fn work_out_spec(&self) -> Result<Option<Spec>> {
        match &self.basis {
            Basis::Given(spec) => return Ok(Some(spec.clone())),
            Basis::Learned if !self.format.can_validate() => return Ok(None),
            Basis::Learned | Basis::Guessed => {}
        }
        let _busy = self.control.busy("learning the input's format and bounds");
        let Some(inferred) = infer_format(&self.seeds(), self.format.as_ref())? else {
            self.control.warn(
                "the input's format could not be told from its examples, so no other inputs were \
                 made, and none larger. Give it with --format",
            );
            return Ok(None);
        };
        tracing::debug!("the format is\n{}", inferred.text);
        if let Basis::Guessed = self.basis {
            let lines: Vec<_> = inferred
                .text
                .lines()
                .filter(|line| !line.starts_with('#'))
                .map(str::trim)
                .collect();
            self.control.note(format!(
                "assuming this format; correct it by the statement, and pass it as --format:\n  {}",
                lines.join("\n  ")
            ));
        }
        Ok(Some(inferred.spec))
    }

    /// `None` if the validator refuses it.
    fn case(&self, spec: &Spec, instance: &Instance, kind: &str) -> Result<Option<Case>> {
        let text = instance.text();
        if !self.format.admits(&text)? {
            return Ok(None);
        }
        let extent = |reach: crate::format::Reach| Extent {
            name: reach.name,
            value: reach.value,
            limit: reach.limit,
        };
        Ok(Some(Case {
            extents: spec.reach(instance).into_iter().map(extent).collect(),
            ..Case::new(text, kind, self.backing)
        }))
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

    fn time_past_essentials(&self) -> Duration {
        // The guided search only starts in earnest after the ladder.
        Duration::from_secs(4)
    }
}
