//! Looks for the recipes on which the subject works hardest, and prints the greatest number.
//!
//! A probe is a recipe made small, so that it can be traced and scored. Each generation of probes
//! tries the neighbours of the best so far, and some fresh starts.

use super::rung::{Rung, at_probe_size};
use crate::format::{Aim, Design, Recipe, Spec};
use crate::model::Entropy;
use crate::problem::Observation;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Measure {
    /// The blocks that the subject ran. A time limit is broken where they are most.
    Work,
    /// Overflow shows first where the answer is greatest.
    Answer,
}

#[derive(Clone, Copy)]
struct Score {
    work: u64,
    answer: u128,
}

struct Probe {
    rung: Arc<Rung>,
    /// `None` unless the subject has passed it.
    score: Option<Score>,
}

impl Probe {
    fn score(&self, measure: Measure) -> Option<u128> {
        self.score.map(|score| match measure {
            Measure::Work => score.work.into(),
            Measure::Answer => score.answer,
        })
    }

    /// Whether one that was never scored has been made depends on the workers, so that is not asked.
    fn recipe(&self) -> &Recipe {
        let admitted = self.score.and(self.rung.admitted.get());
        admitted.unwrap_or(&self.rung.recipe)
    }
}

#[derive(Default)]
pub struct Climber {
    /// A probe's tag is its place here.
    probes: Vec<Probe>,
    tried: HashSet<Design>,
}

impl Climber {
    /// The first generation: every shape, fitted to the validator.
    pub fn start(&mut self, spec: &Spec, entropy: &mut Entropy) -> Vec<Arc<Rung>> {
        let aim = at_probe_size(spec);
        let shapes = Recipe::shapes(spec, entropy).into_iter();
        shapes.map(|shape| self.probe(shape, aim, true)).collect()
    }

    /// `size` probes, of which up to `steps` are neighbours of the best by each measure in turn.
    pub fn generation(
        &mut self,
        spec: &Spec,
        size: usize,
        steps: usize,
        entropy: &mut Entropy,
    ) -> Vec<Arc<Rung>> {
        let aim = at_probe_size(spec);
        let mut neighbours = [Measure::Work, Measure::Answer].map(|measure| {
            let best = self.best(measure).map(|best| best.neighbours(entropy));
            best.unwrap_or_default().into_iter()
        });
        let mut rungs = Vec::new();
        for turn in 0..size {
            neighbours.reverse();
            let mut in_turn = neighbours.iter_mut().flatten();
            let step = (turn < steps)
                .then(|| in_turn.find(|neighbour| !self.tried.contains(&neighbour.design)));
            let recipe = step.flatten().unwrap_or_else(|| Recipe::any(spec, entropy));
            rungs.push(self.probe(recipe, aim, false));
        }
        rungs
    }

    pub fn observe(&mut self, seen: &Observation) {
        if let Some(probe) = seen.tag.and_then(|tag| self.probes.get_mut(tag)) {
            probe.score = Some(Score {
                work: seen.cost,
                answer: seen.greatest_answer,
            });
        }
    }

    /// The best that each start has led to, the best first. Among equals the latest leads,
    /// so where nothing can be measured these are fresh starts.
    pub fn ranking(&self, measure: Measure) -> Vec<Recipe> {
        let mut probes = Vec::from_iter(self.probes.iter().rev());
        probes.sort_by_key(|probe| Reverse(probe.score(measure)));
        let mut starts = HashSet::new();
        let recipes = probes.into_iter().map(Probe::recipe);
        recipes
            .filter(|recipe| starts.insert(recipe.seed))
            .cloned()
            .collect()
    }

    /// Among equals the earliest, so that its neighbours are gone through. `None` if nothing was measured.
    pub fn best(&self, measure: Measure) -> Option<&Recipe> {
        let best = self
            .probes
            .iter()
            .rev()
            .max_by_key(|probe| probe.score(measure))?;
        (best.score(measure)? > 0).then(|| best.recipe())
    }

    fn probe(&mut self, recipe: Recipe, aim: Aim<'static>, must_fit: bool) -> Arc<Rung> {
        self.tried.insert(recipe.design.clone());
        let rung = Arc::new(Rung {
            is_timed: false,
            must_fit,
            tag: Some(self.probes.len()),
            ..Rung::new(recipe, aim)
        });
        self.probes.push(Probe {
            rung: Arc::clone(&rung),
            score: None,
        });
        rung
    }
}
