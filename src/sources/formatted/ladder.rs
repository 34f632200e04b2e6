//! Which recipes are made large, and how large: the shapes at growing sizes and at the limits, and
//! then the best that the climber has found.

use super::climber::{Climber, Measure};
use super::rung::{self, PROBE_SCALE, Rung};
use crate::format::{Aim, Outline, Recipe, Spec};
use crate::hacks::{Hack, thue_morse};
use crate::model::Entropy;
use std::sync::Arc;

/// An answer is often at its most extreme where there are just two values, far apart.
const TINIEST_SCALE: u64 = 2;
/// Close together at first, where exponential programs give out and a brute force can still answer.
/// Limits are round numbers, so these are not: a fault may show only where a size leaves a remainder.
const LOW_SCALES: [u64; 5] = [14, 20, 31, 62, 151];
const SHAPES_PER_LOW_SCALE: usize = 3;
/// Between these and the low ones lie the probes.
const HIGH_SCALES: [u64; 3] = [2002, 9999, 50_001];
/// Of the inputs below the limits, the share with only small numbers, as a brute force may need.
const TAME_PERCENT: usize = 33;
/// As many shapes are run at the limits as fit in this, but never fewer than the least.
const SHAPES_BYTES: usize = 20 << 20;
const LEAST_SHAPES: usize = 3;
/// Sums of so many large values overflow, and a brute force can still answer.
const FIRST_SCALE: u64 = 23;
const FIRST_SHAPES: usize = 3;
/// The hardest work on a probe is not always the hardest at the limits.
const COSTLIEST: usize = 3;

pub fn growing(spec: &Spec, entropy: &mut Entropy) -> Vec<Arc<Rung>> {
    let least = spec.generate(&Aim::up_to(1), entropy);
    let limits = least.iter().flat_map(|least| spec.reach(least));
    let highest = limits.map(|reach| reach.limit).max().unwrap_or(0);
    let shapes = Recipe::shapes(spec, entropy);
    let tiniest = Vec::from_iter(shapes.iter().map(|shape| small(shape, TINIEST_SCALE)));
    let low = LOW_SCALES
        .into_iter()
        .flat_map(|scale| [scale; SHAPES_PER_LOW_SCALE]);
    let high = HIGH_SCALES.into_iter().zip(shapes.clone());
    let steps = low.zip(shapes).chain(high);
    let steps = steps.filter(|&(scale, _)| i128::from(scale) < highest);
    let rung = |(scale, shape)| {
        let aim = Aim {
            tame: entropy.percent(TAME_PERCENT),
            ..rung::at_scale(scale)
        };
        Arc::new(Rung {
            is_timed: scale > PROBE_SCALE,
            ..Rung::new(shape, aim)
        })
    };
    steps.map(rung).chain(tiniest).collect()
}

/// A shape with values of any size. It is dropped if it is refused.
fn small(shape: &Recipe, scale: u64) -> Arc<Rung> {
    Arc::new(Rung {
        is_timed: false,
        must_fit: false,
        ..Rung::new(shape.clone(), rung::at_scale(scale))
    })
}

/// What has been run at the limits, so that nothing is run twice.
#[derive(Default)]
pub struct Limits {
    outlines: Vec<Outline>,
    /// The early one. Fitting it would hold up the small inputs, so it may have been refused.
    first: Option<Arc<Rung>>,
}

impl Limits {
    /// What is worth running among the very first inputs: a few small ones with large values, and
    /// then the likeliest shape at the limits.
    pub fn first(&mut self, spec: &Spec, entropy: &mut Entropy) -> Vec<Arc<Rung>> {
        let shapes = Recipe::shapes(spec, entropy);
        let small = |shape| small(shape, FIRST_SCALE);
        let mut rungs = Vec::from_iter(shapes.iter().take(FIRST_SHAPES).map(small));
        let first = self.first.insert(Arc::new(Rung {
            must_fit: false,
            ..Rung::new(shapes[0].clone(), rung::at_limits(spec))
        }));
        rungs.push(Arc::clone(first));
        rungs
    }

    /// Slow keys count in every test. A wrong hash is tried first where a brute force can answer.
    pub fn hacks(&mut self, spec: &Spec, hacks: &[Hack], entropy: &mut Entropy) -> Vec<Arc<Rung>> {
        let mut rungs = Vec::new();
        for hack in hacks {
            let aims = match hack {
                Hack::WrappingHash => {
                    let two_blocks = rung::at_scale(2 * thue_morse::BLOCK as u64);
                    vec![two_blocks, rung::at_limits(spec)]
                }
                _ => vec![rung::at_limits_with_all_tests()],
            };
            for aim in aims {
                let recipes = Recipe::against(hack, spec, &aim, entropy).into_iter();
                rungs.extend(recipes.filter_map(|recipe| self.rung(recipe, aim)));
            }
        }
        rungs
    }

    /// Past their share of bytes, only the shapes that take some size further than the others did.
    pub fn shapes(&mut self, spec: &Spec, entropy: &mut Entropy) -> Vec<Arc<Rung>> {
        let aim = rung::at_limits(spec);
        let has_run = |first: &Arc<Rung>| first.admitted.get().is_some();
        if let Some(first) = self.first.take().filter(has_run) {
            self.outlines.push(first.recipe.outline(&first.aim));
        }
        // Where the limits are cheap, the probes have been there in every shape.
        let budget = if rung::has_cheap_limits(spec) {
            0
        } else {
            SHAPES_BYTES
        };
        let mut rungs = Vec::new();
        for shape in Recipe::shapes(spec, entropy) {
            let outline = shape.outline(&aim);
            let bytes = self
                .outlines
                .iter()
                .chain([&outline])
                .map(|each| each.bytes);
            let is_affordable = bytes.fold(0, usize::saturating_add) <= budget;
            let goes_further = |size: usize| {
                let mut known = self.outlines.iter();
                // A guessed format may have had other sizes when the first was run.
                known.all(|known| known.sizes.get(size) < outline.sizes.get(size))
            };
            if self.outlines.len() < LEAST_SHAPES
                || is_affordable
                || (0..outline.sizes.len()).any(goes_further)
            {
                rungs.extend(self.rung(shape, aim));
            }
        }
        rungs
    }

    /// The best recipe by each measure, the costliest with all tests, and then the next costliest.
    pub fn best(&mut self, spec: &Spec, climber: &Climber) -> Vec<Arc<Rung>> {
        let aim = rung::at_limits(spec);
        let aims = [rung::at_limits_with_all_tests()]
            .into_iter()
            .chain(std::iter::repeat(aim));
        let costliest = climber.ranking(Measure::Work).into_iter().zip(aims);
        let costliest = costliest.filter_map(|(recipe, aim)| self.rung(recipe, aim));
        let mut rungs = Vec::from_iter(costliest.take(COSTLIEST));
        let runners_up = rungs.split_off(rungs.len().min(1));
        for &measure in &climber.measures()[1..] {
            let best = climber.best(measure).cloned();
            rungs.extend(best.and_then(|recipe| self.rung(recipe, aim)));
        }
        rungs.extend(runners_up);
        rungs
    }

    fn rung(&mut self, recipe: Recipe, aim: Aim<'static>) -> Option<Arc<Rung>> {
        let outline = recipe.outline(&aim);
        if self.outlines.contains(&outline) {
            return None;
        }
        self.outlines.push(outline);
        Some(Arc::new(Rung::new(recipe, aim)))
    }
}
