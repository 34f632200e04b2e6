//! Looks for the recipes on which the subject works hardest, takes the most memory, and prints the
//! greatest number.
//!
//! A probe is a recipe made small, so that it can be traced and scored. Each generation of probes
//! joins the steps that gained in the last one, and tries the neighbours of that, and some fresh starts.

use super::rung::{Rung, at_probe_size};
use crate::format::{Aim, Design, Recipe, Spec};
use crate::model::Entropy;
use crate::problem::Observation;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Measure {
    /// The blocks that the subject ran. A time limit is broken where they are most.
    Work,
    /// Overflow shows first where the answer is greatest.
    Answer,
    /// The heap and the stack that the subject took.
    Memory,
}

/// A probe is traced to within a few pages, so less than this is no difference.
const NOTABLE_BYTES: u64 = 16 << 10;

/// A probe's place among all of them.
type Tag = usize;

#[derive(Clone, Copy)]
struct Score {
    work: u64,
    answer: u128,
    memory: u64,
}

struct Probe {
    rung: Arc<Rung>,
    /// `None` unless the subject has passed it.
    score: Option<Score>,
    /// The probe that it is a neighbour of.
    parent: Option<Tag>,
}

impl Probe {
    fn score(&self, measure: Measure) -> Option<u128> {
        self.score.map(|score| match measure {
            Measure::Work => score.work.into(),
            Measure::Answer => score.answer,
            Measure::Memory => (score.memory / NOTABLE_BYTES).into(),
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
    probes: Vec<Probe>,
    tried: HashMap<Design, Tag>,
    /// For each measure, how many steps have been looked at.
    steps_taken: [usize; 3],
}

impl Climber {
    /// The first generation: every shape, fitted to the validator.
    pub fn start(&mut self, spec: &Spec, entropy: &mut Entropy) -> Vec<Arc<Rung>> {
        let aim = at_probe_size(spec);
        for shape in Recipe::shapes(spec, entropy) {
            self.add(Rung::new(shape, aim), None);
        }
        self.rungs_from(0)
    }

    /// Up to `steps` neighbours by each measure, and then fresh starts until there are `size` probes.
    pub fn generation(
        &mut self,
        spec: &Spec,
        size: usize,
        steps: usize,
        entropy: &mut Entropy,
    ) -> Vec<Arc<Rung>> {
        let aim = at_probe_size(spec);
        let first = self.probes.len();
        for measure in self.measures() {
            self.step(measure, steps, aim);
        }
        while self.probes.len() < first + size {
            self.add(unfitted(Recipe::any(spec, entropy), aim), None);
        }
        self.rungs_from(first)
    }

    /// Memory mostly goes with work, and has a climb of its own only where it is seen not to.
    pub fn measures(&self) -> Vec<Measure> {
        let memory_of = |best| self.best_probe(best)?.score(Measure::Memory);
        let costliest = memory_of(Measure::Work).unwrap_or(0);
        let is_apart =
            memory_of(Measure::Memory).is_some_and(|most| most > costliest + 1 + costliest / 4);
        let mut measures = vec![Measure::Work, Measure::Answer];
        measures.extend(is_apart.then_some(Measure::Memory));
        measures
    }

    fn step(&mut self, measure: Measure, steps: usize, aim: Aim<'static>) {
        let Some(base) = self.base(measure) else {
            return;
        };
        let parent = match self.tried.get(&base.design) {
            Some(&known) => known,
            None => self.add(unfitted(base.clone(), aim), None),
        };
        let end = self.probes.len() + steps;
        for neighbour in base.neighbours(self.steps_taken[measure as usize]) {
            if self.probes.len() == end {
                break;
            }
            self.steps_taken[measure as usize] += 1;
            if !self.tried.contains_key(&neighbour.design) {
                self.add(unfitted(neighbour, aim), Some(parent));
            }
        }
    }

    /// Where to step from: the best, with the steps of its siblings that gained too, unless those
    /// have been seen not to go together.
    fn base(&self, measure: Measure) -> Option<Recipe> {
        let best = self.best_probe(measure)?;
        let Some(parent) = best.parent.map(|tag| &self.probes[tag]) else {
            return Some(best.recipe().clone());
        };
        let has_gained = |probe: &&Probe| {
            probe.parent == best.parent && probe.score(measure) > parent.score(measure)
        };
        let mut gains = Vec::from_iter(self.probes.iter().filter(has_gained));
        gains.sort_by_key(|probe| probe.score(measure));
        let joined = gains.iter().fold(best.recipe().clone(), |joined, gain| {
            joined.with_step(parent.recipe(), gain.recipe())
        });
        let is_new = !self.tried.contains_key(&joined.design);
        Some(if is_new {
            joined
        } else {
            best.recipe().clone()
        })
    }

    pub fn observe(&mut self, seen: &Observation) {
        if let Some(probe) = seen.tag.and_then(|tag| self.probes.get_mut(tag)) {
            probe.score = Some(Score {
                work: seen.cost,
                answer: seen.greatest_answer,
                memory: seen.memory,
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

    /// `None` if nothing was measured.
    pub fn best(&self, measure: Measure) -> Option<&Recipe> {
        self.best_probe(measure).map(Probe::recipe)
    }

    /// Among equals the earliest, so that its neighbours are gone through.
    fn best_probe(&self, measure: Measure) -> Option<&Probe> {
        let probes = self.probes.iter().rev();
        let best = probes.max_by_key(|probe| probe.score(measure))?;
        (best.score(measure)? > 0).then_some(best)
    }

    fn add(&mut self, rung: Rung, parent: Option<Tag>) -> Tag {
        let tag = self.probes.len();
        self.tried.insert(rung.recipe.design.clone(), tag);
        let rung = Rung {
            is_timed: false,
            tag: Some(tag),
            ..rung
        };
        self.probes.push(Probe {
            rung: Arc::new(rung),
            score: None,
            parent,
        });
        tag
    }

    fn rungs_from(&self, first: Tag) -> Vec<Arc<Rung>> {
        let probes = self.probes[first..].iter();
        probes.map(|probe| Arc::clone(&probe.rung)).collect()
    }
}

/// A step that the validator refuses is simply not taken.
fn unfitted(recipe: Recipe, aim: Aim<'static>) -> Rung {
    Rung {
        must_fit: false,
        ..Rung::new(recipe, aim)
    }
}
