//! The order of a format's inputs: tiny ones, the ladder, and then small ones and mutations without end.

use super::ladder::{self, Ladder};
use super::pool::Pool;
use super::recipe::Recipe;
use super::stretching::MAX_ORIGINAL_BYTES;
use super::{FromFormat, GUIDED, LADDER, SMALL};
use crate::format::Spec;
use crate::model::Entropy;
use crate::problem::{Batch, Observation, Plan, Source, Stream};
use anyhow::Result;
use std::collections::VecDeque;
use std::sync::Arc;

/// The sizes of the batches of small inputs that come before the ladder.
const OPENING: [usize; 3] = [24, 104, 256];
const LATER_BATCH: usize = 256;
/// The scales that small inputs are drawn from. The opening's batches use the first 3, 8 and 12.
const SCALES: [u64; 16] = [2, 3, 4, 3, 4, 5, 6, 8, 5, 7, 10, 12, 10, 16, 30, 100];
const OPENING_SCALES: [usize; 3] = [3, 8, 12];
const MUTATION_PERCENT: usize = 65;
/// Of the later inputs, one in this many is at the limits, where those are cheap.
const TOP_EVERY: usize = 24;

#[derive(Clone, Copy)]
enum Stage {
    Opening(usize),
    Rungs,
    Scouts,
    Tops,
    Peaks,
}

pub struct Made<'a> {
    source: &'a FromFormat,
    plan: Arc<Plan>,
    /// The essential batches that are still to come.
    stages: VecDeque<Stage>,
    made: usize,
    pool: Pool,
    ladder: Ladder,
}

impl<'a> Made<'a> {
    pub fn new(source: &'a FromFormat, plan: &Plan) -> Self {
        let mut stages = VecDeque::new();
        if plan.wants(SMALL) || plan.wants(GUIDED) {
            stages.extend((0..OPENING.len()).map(Stage::Opening));
        }
        if plan.wants(LADDER) {
            stages.extend([Stage::Rungs, Stage::Scouts, Stage::Tops, Stage::Peaks]);
        }
        Self {
            source,
            plan: Arc::new(plan.clone()),
            stages,
            made: 0,
            pool: Pool::default(),
            ladder: Ladder::default(),
        }
    }

    fn small(&self, spec: &Spec, count: usize, scales: &[u64], may_be_top: bool) -> Vec<Recipe> {
        let entropy = &mut Entropy::new(self.plan.seed, "recipes", self.made as u64);
        let top = ladder::cheap_top(spec).filter(|_| may_be_top && self.plan.family.is_none());
        let recipe = |index: usize| {
            if let Some(top) = top.filter(|_| index.is_multiple_of(TOP_EVERY)) {
                return Recipe::Rung(ladder::mixed(top, entropy));
            }
            let wants_mutation = self.plan.wants(GUIDED)
                && (!self.plan.wants(SMALL) || entropy.percent(MUTATION_PERCENT));
            match wants_mutation.then(|| self.pool.parent(entropy)).flatten() {
                Some(parent) => Recipe::Mutation(parent),
                None => Recipe::Small {
                    scale: scales[entropy.below(scales.len())],
                },
            }
        };
        (0..count).map(recipe).collect()
    }

    /// Small valid inputs to stretch: the problem's own, and as many that did something new.
    fn originals(&self) -> Vec<Arc<str>> {
        let entropy = &mut Entropy::new(self.plan.seed, "originals", self.made as u64);
        let mut originals = self.source.seeds();
        originals.extend(self.source.examples());
        let telling = originals.iter().filter_map(|_| self.pool.parent(entropy));
        originals.extend(Vec::from_iter(telling));
        originals.retain(|original| original.len() <= MAX_ORIGINAL_BYTES);
        originals
    }

    fn recipes(&mut self, spec: &Spec) -> Option<Vec<Recipe>> {
        let rungs = match self.stages.pop_front() {
            Some(Stage::Opening(turn)) => {
                let mut recipes =
                    self.small(spec, OPENING[turn], &SCALES[..OPENING_SCALES[turn]], false);
                // The least input is the same for every seed, so it is not the one that a plain `gen` prints.
                if turn == 0 {
                    recipes[1] = Recipe::Least;
                }
                return Some(recipes);
            }
            Some(Stage::Rungs) => self.ladder.rungs(spec),
            Some(Stage::Scouts) => self
                .ladder
                .scouts(spec, &mut Entropy::new(self.plan.seed, "scouts", 0)),
            Some(Stage::Tops) => self.ladder.tops(spec),
            Some(Stage::Peaks) => self.ladder.peaks(spec),
            None if self.plan.family.as_deref() == Some(LADDER) => return None,
            None => return Some(self.small(spec, LATER_BATCH, &SCALES, true)),
        };
        Some(rungs.into_iter().map(Recipe::Rung).collect())
    }
}

impl<'a> Stream<'a> for Made<'a> {
    fn next_batch(&mut self) -> Result<Option<Batch<'a>>> {
        let source = self.source;
        let Some(spec) = source.spec_after(self.made)? else {
            return Ok(None);
        };
        if self.stages.is_empty() {
            source.warn_if_no_top_was_valid();
        }
        let Some(recipes) = self.recipes(spec) else {
            return Ok(None);
        };
        let originals = self.originals();
        let first = self.made;
        self.made += recipes.len();
        let plan = Arc::clone(&self.plan);
        Ok(Some(Batch::new(recipes.len(), move |offset| {
            let entropy = &mut Entropy::new(plan.seed, "format", (first + offset) as u64);
            source.case(spec, &recipes[offset], &plan.constants, &originals, entropy)
        })))
    }

    fn has_essentials(&self) -> bool {
        !self.stages.is_empty()
    }

    fn observe(&mut self, seen: &[Observation]) {
        for observation in seen {
            self.pool.offer(observation);
            self.ladder.observe(observation);
        }
    }
}
