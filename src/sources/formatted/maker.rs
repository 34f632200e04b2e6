//! Makes one case, with the validator's consent.

use super::rung::Rung;
use super::{FromFormat, GUIDED, LADDER, SMALL};
use crate::format::{Aim, Fitted, Fitter, Instance, Reach, Spec};
use crate::model::{Entropy, Extent, lock};
use crate::problem::{Case, Format};
use anyhow::Result;
use std::sync::{Arc, Mutex};

/// Of small inputs, the share whose numbers are small too, which a brute force may need, and which makes ties.
const TAME_PERCENT: usize = 50;
const FURTHER_MUTATION_PERCENT: usize = 40;

/// An input that is to be made.
pub enum Order {
    Least,
    Small { scale: u64 },
    Mutation(Arc<str>),
    Large(Arc<Rung>),
}

/// What a run's inputs have come to so far.
#[derive(Default)]
pub struct Tally {
    /// Those that the validator refused count too.
    pub tried: usize,
    /// The parts of the format that every admitted one lacks; `None` before the first.
    pub gaps: Option<Vec<String>>,
    pub admitted_at_limits: usize,
    pub refused_at_limits: usize,
}

pub struct Maker<'a> {
    pub source: &'a FromFormat,
    pub spec: &'a Spec,
    /// Literals from the programs' sources.
    pub constants: Vec<i128>,
    /// Small valid inputs, for a large one that the validator refuses to be grown from.
    pub examples: Vec<Arc<str>>,
    pub tally: Arc<Mutex<Tally>>,
}

pub fn small(
    spec: &Spec,
    scale: u64,
    constants: &[i128],
    entropy: &mut Entropy,
) -> Option<Instance> {
    let aim = Aim {
        constants,
        tame: entropy.percent(TAME_PERCENT),
        ..Aim::up_to(scale)
    };
    spec.generate(&aim, entropy)
}

impl Maker<'_> {
    /// `None` if the validator refuses it.
    pub fn case(&self, order: &Order, entropy: &mut Entropy) -> Result<Option<Case>> {
        lock(&self.tally).tried += 1;
        let (input, family) = match order {
            Order::Large(rung) => return self.large(rung),
            Order::Least => (self.spec.generate(&Aim::up_to(1), entropy), SMALL),
            Order::Small { scale } => (small(self.spec, *scale, &self.constants, entropy), SMALL),
            Order::Mutation(parent) => (self.mutant(parent, entropy), GUIDED),
        };
        match input {
            Some(input) if self.source.format.admits(&input.text())? => Ok(Some(Case {
                is_boundary: matches!(order, Order::Least),
                ..self.case_of(&input, family)
            })),
            _ => Ok(None),
        }
    }

    fn mutant(&self, parent: &str, entropy: &mut Entropy) -> Option<Instance> {
        let spec = self.spec;
        let mut child = spec.mutate(&spec.read(parent).ok()?, &self.constants, entropy)?;
        while entropy.percent(FURTHER_MUTATION_PERCENT) {
            child = spec
                .mutate(&child, &self.constants, entropy)
                .unwrap_or(child);
        }
        Some(child)
    }

    fn large(&self, rung: &Rung) -> Result<Option<Case>> {
        let fitter = Fitter {
            admits: &|text| self.source.format.admits(text),
            examples: &self.examples,
        };
        let aim = Aim {
            constants: &self.constants,
            ..rung.aim
        };
        let fitted = if rung.must_fit {
            fitter.fit(&rung.recipe, &aim)?
        } else {
            fitter.admitted(&rung.recipe, &aim)?
        };
        let is_at_limits = rung.is_at_limits();
        let Some(Fitted { recipe, input }) = fitted else {
            lock(&self.tally).refused_at_limits += usize::from(is_at_limits);
            return Ok(None);
        };
        lock(&self.tally).admitted_at_limits += usize::from(is_at_limits);
        _ = rung.admitted.set(recipe);
        let case = Case {
            tag: rung.tag,
            is_heavy: true,
            is_untimed: !rung.is_timed,
            is_boundary: is_at_limits,
            ..self.case_of(&input, LADDER)
        };
        Ok(Some(case.named(input.describe())))
    }

    fn case_of(&self, input: &Instance, family: &str) -> Case {
        lock(&self.tally).narrow_gaps(input.gaps());
        let extent = |reach: Reach| Extent {
            name: reach.name,
            value: reach.value,
            limit: reach.limit,
            is_inferred: reach.is_guessed,
        };
        Case {
            extents: self.spec.reach(input).into_iter().map(extent).collect(),
            ..Case::new(input.text(), family, self.source.provenance)
        }
    }
}

impl Tally {
    fn narrow_gaps(&mut self, gaps: Vec<String>) {
        match &mut self.gaps {
            Some(known) => known.retain(|gap| gaps.contains(gap)),
            None => self.gaps = Some(gaps),
        }
    }
}
