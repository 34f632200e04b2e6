//! Fits a recipe to a validator, which may have rules that the format lacks.
//!
//! It is a climb on what the validator admits. It starts from a copy of a small valid input, and
//! takes the recipe's choices one after another, sizes first, keeping each that is admitted.

use super::copier::{Example, Repetition};
use super::recipe::{Fill, Recipe};
use super::{Aim, Scale};
use crate::format::model::{FieldId, Model, ROOT};
use crate::format::spec::Instance;
use crate::model::Entropy;
use anyhow::Result;
use std::sync::Arc;

/// A climb takes dozens of inputs, so it is made at a size where each is quick to validate.
const TRIAL_SCALE: u64 = 503;
const TRIAL_BYTES: usize = 32 << 10;
/// A longer example would not grow enough in a trial to show whether it can.
const MAX_EXAMPLE_BYTES: usize = 2 << 10;
const EXAMPLES_TRIED: usize = 8;

/// An input that the validator has admitted, and how it was made.
pub struct Fitted {
    pub recipe: Recipe,
    pub input: Instance,
}

pub struct Fitter<'a> {
    pub admits: &'a dyn Fn(&str) -> Result<bool>,
    /// Valid inputs to start from.
    pub examples: &'a [Arc<str>],
}

/// New fills for some fields.
type Step = Vec<(FieldId, Fill)>;

/// Where a climb stands.
struct Climb {
    recipe: Recipe,
    /// What the last step gave, once one has been admitted.
    input: Option<Instance>,
}

impl Fitter<'_> {
    /// The recipe's input as it is, unless that is refused.
    pub fn admitted(&self, recipe: &Recipe, aim: &Aim) -> Result<Option<Fitted>> {
        let Some(input) = recipe.make(aim) else {
            return Ok(None);
        };
        let recipe = recipe.clone();
        Ok((self.admits)(&input.text())?.then_some(Fitted { recipe, input }))
    }

    /// An input with as much of the recipe as the validator lets through.
    pub fn fit(&self, wanted: &Recipe, aim: &Aim) -> Result<Option<Fitted>> {
        if let Some(fitted) = self.admitted(wanted, aim)? {
            return Ok(Some(fitted));
        }
        if aim.size.count() <= TRIAL_SCALE {
            return self.climb(wanted, aim, self.examples_for(wanted, aim), 1);
        }
        let trial = Aim {
            size: Scale::Exactly(TRIAL_SCALE),
            room: TRIAL_BYTES,
            most_tests: aim.most_tests.min(2),
            ..*aim
        };
        let Some(Fitted { recipe, .. }) = self.fit(wanted, &trial)? else {
            return Ok(None);
        };
        if recipe.example.is_some()
            && let Some(fitted) = self.admitted(&recipe, aim)?
        {
            return Ok(Some(fitted));
        }
        // The rule shows only in a large input, where each step is dear: all values move as one.
        self.climb(
            &recipe,
            aim,
            Vec::from_iter(recipe.example.clone()),
            usize::MAX,
        )
    }

    fn examples_for(&self, recipe: &Recipe, aim: &Aim) -> Vec<Example> {
        use Repetition::*;
        let entropy = &mut Entropy::new(recipe.seed, "examples", aim.size.count());
        let mut texts = Vec::from_iter(self.examples);
        texts.retain(|text| text.len() <= MAX_EXAMPLE_BYTES);
        let example = |_| {
            Some(Example {
                input: recipe.spec.read(entropy.pick(&texts)?).ok()?,
                repetition: [InPlace, Rounds, WholeRounds][entropy.below(3)],
            })
        };
        (0..EXAMPLES_TRIED).filter_map(example).collect()
    }

    /// Grows the start that grows best, and then frees its values, `stride` names at a time.
    fn climb(
        &self,
        wanted: &Recipe,
        aim: &Aim,
        examples: Vec<Example>,
        stride: usize,
    ) -> Result<Option<Fitted>> {
        let model = &*wanted.spec.model;
        let fills = wanted.design.fills.iter().copied().enumerate();
        let (outer, inner): (Step, Step) = fills
            .filter(|&(field, fill)| fill != Fill::Copied && can_be_copied(model, field))
            .partition(|&(field, _)| {
                model.sizes.contains(&field) || model.fields[field].scope == ROOT
            });
        let starts = examples.into_iter().map(|example| copy_of(example, wanted));
        let Some(mut climb) = self.grow(starts.chain(plainest(wanted)), &outer, aim)? else {
            return Ok(None);
        };
        for step in inner.chunks(stride) {
            let is_refused_already = stride > inner.len() && wanted.example.is_none();
            let milder: Step = step.iter().map(|&each| milder(model, each)).collect();
            let is_taken = !is_refused_already && self.take(&mut climb, step, aim)?;
            if !is_taken && milder != step {
                self.take(&mut climb, &milder, aim)?;
            }
        }
        let Climb { recipe, input } = climb;
        Ok(input.map(|input| Fitted { recipe, input }))
    }

    /// The start in which the most sizes can grow, if any can.
    fn grow(
        &self,
        starts: impl Iterator<Item = Recipe>,
        outer: &[(FieldId, Fill)],
        aim: &Aim,
    ) -> Result<Option<Climb>> {
        let sizes = outer
            .iter()
            .filter(|(_, fill)| !matches!(fill, Fill::Drawn(_)));
        let grown = |climb: &Climb| {
            let is_grown = |&&(field, fill): &&_| climb.recipe.design.fills[field] == fill;
            sizes.clone().filter(is_grown).count()
        };
        let mut best = None;
        for (index, recipe) in starts.enumerate() {
            let mut climb = Climb {
                recipe,
                input: None,
            };
            if !self.take(&mut climb, outer, aim)? && outer.len() > 1 {
                // One size may be able to grow only once another has.
                let mut steps = outer.to_vec();
                Entropy::new(climb.recipe.seed, "steps", index as u64).shuffle(&mut steps);
                for step in steps.chunks(1) {
                    self.take(&mut climb, step, aim)?;
                }
            }
            if grown(&climb) > best.as_ref().map_or(0, grown) {
                best = Some(climb);
            }
            if best.as_ref().map_or(0, grown) == sizes.clone().count() {
                break;
            }
        }
        Ok(best)
    }

    /// Takes a step if the validator admits it, and says whether it did.
    fn take(&self, climb: &mut Climb, step: &[(FieldId, Fill)], aim: &Aim) -> Result<bool> {
        let next = climb.recipe.with(|design| {
            for &(field, fill) in step {
                design.fills[field] = fill;
            }
        });
        let Some(Fitted { recipe, input }) = self.admitted(&next, aim)? else {
            return Ok(false);
        };
        let input = Some(input);
        *climb = Climb { recipe, input };
        Ok(true)
    }
}

/// Copies of some fields would break the format itself.
fn can_be_copied(model: &Model, field: FieldId) -> bool {
    let mut connected = model.graphs.iter().filter(|each| each.connected.is_some());
    let is_distinct = model.distinct.iter().any(|rule| rule.fields == [field]);
    model.fields[field].total().is_none()
        && !model.is_in_figure(field)
        && !connected.any(|graph| graph.ends.contains(&field))
        && (!is_distinct || model.indexed_size(field).is_some())
}

fn copy_of(example: Example, wanted: &Recipe) -> Recipe {
    let mut copy = wanted.clone();
    for (field, fill) in copy.design.fills.iter_mut().enumerate() {
        if can_be_copied(&wanted.spec.model, field) {
            *fill = Fill::Copied;
        }
    }
    copy.example = Some(example);
    copy
}

/// The last start: rows that are all alike, so that none contradicts another, and indexes that form a tree.
fn plainest(wanted: &Recipe) -> Option<Recipe> {
    let model = &*wanted.spec.model;
    let example = Example {
        input: wanted.spec.instance(super::least(model).ok()?),
        repetition: Repetition::InPlace,
    };
    Some(copy_of(example, wanted).with(|design| {
        for field in (0..model.fields.len()).filter(|&field| model.may_be_parents(field)) {
            design.fills[field] = Fill::Parents;
        }
    }))
}

/// What to ask for where a fill is refused.
fn milder(model: &Model, (field, fill): (FieldId, Fill)) -> (FieldId, Fill) {
    match fill {
        _ if model.may_be_parents(field) => (field, Fill::Parents),
        Fill::Drawn(pattern) if model.is_free_number(field) => (field, Fill::Small(pattern)),
        _ => (field, fill),
    }
}
