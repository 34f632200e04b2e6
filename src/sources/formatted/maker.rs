//! Makes one case, with the consent of the validator and of a reference that declines inputs.

use super::rung::Rung;
use super::{FromFormat, GUIDED, LADDER, SMALL};
use crate::format::{Aim, Fitted, Fitter, Instance, Material, Reach, Recipe, Scale, Spec};
use crate::model::{Entropy, Extent, lock};
use crate::problem::{Case, Format};
use anyhow::Result;
use std::sync::{Arc, Mutex};

/// Of small inputs, the share whose numbers are small too, which a brute force may need, and which makes ties.
const TAME_PERCENT: usize = 50;
const FURTHER_MUTATION_PERCENT: usize = 40;
/// An input is grown by up to this many edits, of which those that keep it valid stay.
const GROWING_EDITS: usize = 48;
/// A longer input would be slow to ask about so often, and hard to read.
const GROWN_BYTES: usize = 600;
/// The sizes at which a reference is asked about a recipe: the first if it can afford that.
const ASKING_SCALES: [u64; 2] = [40, 7];

/// An input that is to be made.
pub enum Order {
    Least,
    /// If it is refused, it is drawn again up to `redraws` times.
    Small {
        scale: u64,
        redraws: usize,
    },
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
    /// Small valid inputs, to copy from and to grow others from.
    pub examples: Vec<Arc<str>>,
    /// The reference had declined an input before this batch, so it is asked as a validator is.
    pub asks_reference: bool,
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
    /// An input that is refused makes way for another draw, or for one that is grown from a valid one.
    pub fn case(&self, order: &Order, entropy: &mut Entropy) -> Result<Option<Case>> {
        lock(&self.tally).tried += 1;
        let (input, family) = match order {
            Order::Large(rung) => return self.large(rung),
            Order::Least => (self.spec.generate(&Aim::up_to(1), entropy), SMALL),
            Order::Small { scale, .. } => {
                (small(self.spec, *scale, &self.constants, entropy), SMALL)
            }
            Order::Mutation(parent) => (self.mutant(parent, entropy), GUIDED),
        };
        match input {
            Some(input) if self.is_valid(&input.text())? != Some(false) => Ok(Some(Case {
                is_boundary: matches!(order, Order::Least),
                ..self.case_of(&input, family)
            })),
            Some(_) => {
                let other = self.replacement(order, entropy)?;
                Ok(other.map(|it| self.case_of(&it, family)))
            }
            None => Ok(None),
        }
    }

    fn replacement(&self, refused: &Order, entropy: &mut Entropy) -> Result<Option<Instance>> {
        if let Order::Small { scale, redraws } = *refused {
            for _ in 0..redraws {
                if let Some(input) = small(self.spec, scale, &self.constants, entropy)
                    && self.is_valid(&input.text())? == Some(true)
                {
                    return Ok(Some(input));
                }
            }
        }
        self.grown(entropy)
    }

    /// `None` if the reference is to say, and cannot afford to.
    fn is_valid(&self, input: &str) -> Result<Option<bool>> {
        let FromFormat {
            format,
            provenance,
            control,
            ..
        } = self.source;
        let is_admitted = format.admits(input)?;
        if !is_admitted || !self.asks_reference {
            return Ok(Some(is_admitted));
        }
        let case = Case::new(input, GUIDED, *provenance);
        Ok(format.references.accept(&case, &control.cancel))
    }

    fn example(&self, entropy: &mut Entropy) -> Option<Instance> {
        self.spec.read(entropy.pick(&self.examples)?).ok()
    }

    fn material<'a>(&'a self, donor: &'a Option<Instance>) -> Material<'a> {
        Material {
            constants: &self.constants,
            donor: donor.as_ref(),
        }
    }

    fn mutant(&self, parent: &str, entropy: &mut Entropy) -> Option<Instance> {
        let donor = self.example(entropy);
        let material = self.material(&donor);
        let mut child = self.spec.read(parent).ok()?.mutate(material, entropy)?;
        while entropy.percent(FURTHER_MUTATION_PERCENT) {
            child = child.mutate(material, entropy).unwrap_or(child);
        }
        Some(child)
    }

    /// Edits a valid input again and again, and keeps the edits after which it is still valid.
    fn grown(&self, entropy: &mut Entropy) -> Result<Option<Instance>> {
        let donor = self.example(entropy);
        let Some(parent) = self.example(entropy) else {
            return Ok(None);
        };
        let mut grown = None;
        for _ in 0..entropy.between(1, GROWING_EDITS) {
            let last: &Instance = grown.as_ref().unwrap_or(&parent);
            let is_short = |child: &Instance| child.bytes() <= GROWN_BYTES;
            if let Some(child) = last.grow(self.material(&donor), entropy).filter(is_short)
                && self.is_valid(&child.text())? == Some(true)
            {
                grown = Some(child);
            }
        }
        Ok(grown)
    }

    /// As much of a recipe as the reference accepts where it can afford to say. A larger input by
    /// that recipe is then likely to be valid too.
    fn accepted_recipe(&self, wanted: &Recipe, aim: &Aim) -> Result<Option<Recipe>> {
        let fitter = Fitter {
            admits: &|text| Ok(self.is_valid(text)? == Some(true)),
            examples: &self.examples,
        };
        for scale in ASKING_SCALES {
            let small = Aim {
                size: Scale::Exactly(scale),
                most_tests: aim.most_tests.min(2),
                ..*aim
            };
            if let Some(fitted) = fitter.fit(wanted, &small)? {
                return Ok(Some(fitted.recipe));
            }
        }
        Ok(None)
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
        let fitted = match (rung.must_fit, self.asks_reference) {
            // It is too large for the reference to check, and unlikely to be valid as it is.
            (false, true) if rung.is_timed => None,
            (false, _) => fitter.admitted(&rung.recipe, &aim)?,
            (true, false) => fitter.fit(&rung.recipe, &aim)?,
            (true, true) => match self.accepted_recipe(&rung.recipe, &aim)? {
                Some(recipe) => fitter.fit(&recipe, &aim)?,
                None => None,
            },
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
