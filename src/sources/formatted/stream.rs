//! The order of a format's inputs: tiny ones, the ladder, and then small ones and mutations without end.

use super::pool::Pool;
use super::recipe::{Recipe, top_name};
use super::{FromFormat, GUIDED, LADDER, SMALL};
use crate::format::{Aim, SHAPES, Spec};
use crate::model::Entropy;
use crate::problem::{Batch, Case, Observation, Plan, Stream};
use anyhow::Result;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// The sizes of the batches of small inputs that come before the ladder.
const OPENING: [usize; 3] = [24, 104, 256];
const LATER_BATCH: usize = 256;
/// The scales that small inputs are drawn from. The opening's batches use the first 3, 8 and 12.
const SCALES: [u64; 16] = [2, 3, 4, 3, 4, 5, 6, 8, 5, 7, 10, 12, 10, 16, 30, 100];
const OPENING_SCALES: [usize; 3] = [3, 8, 12];
/// Close together at first, where exponential programs give out. Limits are round numbers, so
/// these are not: a program may be slow or wrong only where a size leaves a remainder.
const RUNGS: [u64; 9] = [14, 20, 31, 62, 151, 503, 2002, 9999, 50_001];
const SHAPES_PER_RUNG: usize = 3;
/// The inputs at the limits are as many shapes as fit in this, but never fewer than the least.
const TOP_BYTES: usize = 40 << 20;
const LEAST_TOP_SHAPES: usize = 4;
/// Inputs at the limits that are at most this long cost little, so many more are tried.
const CHEAP_TOP_BYTES: usize = 1 << 14;
const CHEAP_TOPS: usize = 42;
/// The shape that took longest at the limits is drawn this many times more.
const ENCORES: usize = 2;
/// After this many, a guessed format gives way to a wider guess.
const CAREFUL_INPUTS: usize = 1000;
const MUTATION_PERCENT: usize = 65;
/// Of the later inputs, one in this many is at the limits, where those are cheap.
const TOP_EVERY: usize = 24;

#[derive(Clone, Copy)]
enum Stage {
    Opening(usize),
    Rungs,
    Top,
    Encore,
}

pub struct Made<'a> {
    source: &'a FromFormat,
    plan: Arc<Plan>,
    /// The essential batches that are still to come.
    stages: VecDeque<Stage>,
    made: usize,
    pool: Pool,
    /// The CPU time and the shape of the input at the limits that took longest.
    slowest_top: Option<(Duration, usize)>,
}

fn has_cheap_top(spec: &Spec) -> bool {
    spec.largest_bytes()
        .is_some_and(|bytes| bytes <= CHEAP_TOP_BYTES)
}

impl<'a> Made<'a> {
    pub fn new(source: &'a FromFormat, plan: &Plan) -> Self {
        let mut stages = VecDeque::new();
        if plan.wants(SMALL) || plan.wants(GUIDED) {
            stages.extend((0..OPENING.len()).map(Stage::Opening));
        }
        if plan.wants(LADDER) {
            stages.extend([Stage::Rungs, Stage::Top, Stage::Encore]);
        }
        Self {
            source,
            plan: Arc::new(plan.clone()),
            stages,
            made: 0,
            pool: Pool::default(),
            slowest_top: None,
        }
    }

    fn small(&self, spec: &Spec, count: usize, scales: &[u64], may_be_top: bool) -> Vec<Recipe> {
        let entropy = &mut Entropy::new(self.plan.seed, "recipes", self.made as u64);
        let may_be_top = may_be_top && self.plan.family.is_none() && has_cheap_top(spec);
        let recipe = |index: usize| {
            let wants_mutation = self.plan.wants(GUIDED)
                && (!self.plan.wants(SMALL) || entropy.percent(MUTATION_PERCENT));
            match wants_mutation.then(|| self.pool.parent(entropy)).flatten() {
                _ if may_be_top && index.is_multiple_of(TOP_EVERY) => Recipe::top(None),
                Some(parent) => Recipe::Mutation(parent),
                None => Recipe::Small {
                    scale: scales[entropy.below(scales.len())],
                },
            }
        };
        (0..count).map(recipe).collect()
    }

    fn rungs(&self, spec: &Spec) -> Vec<Recipe> {
        let least = spec.generate(&Aim::up_to(1), &mut Entropy::new(0, "least", 0));
        let limits = least
            .iter()
            .flat_map(|least| spec.reach(least))
            .map(|reach| reach.limit);
        let highest = limits.max().unwrap_or(0);
        let scales = RUNGS
            .into_iter()
            .filter(|&scale| i128::from(scale) < highest);
        // A grid with a long side is at its largest well before any one limit is.
        let scales = scales.flat_map(|scale| {
            std::iter::repeat_n(scale, if scale < 2000 { SHAPES_PER_RUNG } else { 1 })
        });
        scales
            .enumerate()
            .map(|(index, scale)| Recipe::Rung {
                scale,
                shape: Some(index % SHAPES.len()),
            })
            .collect()
    }

    fn tops(&self, spec: &Spec) -> Vec<Recipe> {
        let bytes = spec
            .largest_bytes()
            .unwrap_or(usize::MAX)
            .clamp(1, crate::format::MAX_INPUT_BYTES);
        let shapes = (TOP_BYTES / bytes).clamp(LEAST_TOP_SHAPES, SHAPES.len());
        let mixed = if has_cheap_top(spec) { CHEAP_TOPS } else { 0 };
        (0..shapes)
            .map(Some)
            .chain(std::iter::repeat_n(None, mixed))
            .map(Recipe::top)
            .collect()
    }

    fn recipes(&mut self, spec: &Spec) -> Option<Vec<Recipe>> {
        Some(match self.stages.pop_front() {
            Some(Stage::Opening(turn)) => {
                let mut recipes =
                    self.small(spec, OPENING[turn], &SCALES[..OPENING_SCALES[turn]], false);
                // The least input is the same for every seed, so it is not the one that a plain `gen` prints.
                if turn == 0 {
                    recipes[1] = Recipe::Least;
                }
                recipes
            }
            Some(Stage::Rungs) => self.rungs(spec),
            Some(Stage::Top) => self.tops(spec),
            Some(Stage::Encore) => {
                // Only a program that is near its limit could be pushed past it by luck.
                let shape = self
                    .slowest_top
                    .filter(|&(time, _)| time > Duration::from_millis(500));
                shape.map_or(Vec::new(), |(_, shape)| {
                    vec![Recipe::top(Some(shape)); ENCORES]
                })
            }
            None if self.plan.family.as_deref() == Some(LADDER) => return None,
            None => self.small(spec, LATER_BATCH, &SCALES, true),
        })
    }
}

impl<'a> Stream<'a> for Made<'a> {
    fn next_batch(&mut self) -> Result<Option<Batch<'a>>> {
        let source = self.source;
        let Some(spec) = source.spec()? else {
            return Ok(None);
        };
        let is_late = self.made >= CAREFUL_INPUTS;
        let spec = is_late
            .then(|| source.bolder_spec())
            .flatten()
            .unwrap_or(spec);
        let Some(recipes) = self.recipes(spec) else {
            return Ok(None);
        };
        let first = self.made;
        self.made += recipes.len();
        let plan = Arc::clone(&self.plan);
        Ok(Some(Batch::new(recipes.len(), move |offset| {
            let recipe = &recipes[offset];
            let entropy = &mut Entropy::new(plan.seed, "format", (first + offset) as u64);
            let case = source.case(spec, recipe, &plan.constants, entropy)?;
            Ok(case.map(|case| Case {
                name: recipe.name(),
                is_boundary: matches!(
                    recipe,
                    Recipe::Least
                        | Recipe::Rung {
                            scale: u64::MAX,
                            ..
                        }
                ),
                is_heavy: case.is_heavy || recipe.name().is_some(),
                ..case
            }))
        })))
    }

    fn has_essentials(&self) -> bool {
        !self.stages.is_empty()
    }

    fn observe(&mut self, seen: &[Observation]) {
        for observation in seen {
            self.pool.offer(observation);
            let shape = (0..SHAPES.len()).find(|&shape| {
                observation
                    .name
                    .as_ref()
                    .is_some_and(|name| *name == top_name(shape))
            });
            self.slowest_top = self
                .slowest_top
                .max(observation.usage.map(|usage| usage.cpu).zip(shape));
        }
    }
}
