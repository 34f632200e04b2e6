//! Keeps the inputs that did something new, and picks among them for mutation.

use crate::model::Entropy;
use crate::problem::Observation;
use std::collections::HashMap;
use std::sync::Arc;

/// Mutating a longer input seldom changes the part that matters.
const MAX_PARENT_BYTES: usize = 1 << 14;
/// Bounds the memory of a long run.
const MAX_FEATURES: usize = 20_000;
const RIVALS: usize = 3;
const COSTLIEST_KEPT: usize = 4;
const CLIMB_PERCENT: usize = 15;

/// The inputs that are kept for one feature.
struct Niche {
    shortest: Arc<str>,
    /// Lets the search drift among inputs that do the same.
    latest: Arc<str>,
    sightings: usize,
}

#[derive(Default)]
pub struct Pool {
    /// In the order in which they were first seen, which the seed alone decides.
    niches: Vec<Niche>,
    places: HashMap<u64, usize>,
    /// The inputs on which the subject did the most work, the costliest first.
    costliest: Vec<(u64, Arc<str>)>,
}

impl Pool {
    pub fn offer(&mut self, observation: &Observation) {
        let Some(input) = observation
            .input
            .as_ref()
            .filter(|input| input.len() <= MAX_PARENT_BYTES)
        else {
            return;
        };
        if observation.cost > 0
            && self
                .costliest
                .iter()
                .all(|(cost, _)| *cost != observation.cost)
        {
            let place = self
                .costliest
                .partition_point(|(cost, _)| *cost > observation.cost);
            self.costliest
                .insert(place, (observation.cost, Arc::clone(input)));
            self.costliest.truncate(COSTLIEST_KEPT);
        }
        // The neighbours of an input that no reference could answer would tell nothing either.
        for &feature in observation
            .features
            .iter()
            .filter(|_| !observation.is_out_of_reach)
        {
            match self.places.get(&feature) {
                Some(&place) => {
                    let niche = &mut self.niches[place];
                    niche.sightings += 1;
                    niche.latest = Arc::clone(input);
                    if input.len() < niche.shortest.len() {
                        niche.shortest = Arc::clone(input);
                    }
                }
                None if self.niches.len() < MAX_FEATURES => {
                    self.places.insert(feature, self.niches.len());
                    self.niches.push(Niche {
                        shortest: Arc::clone(input),
                        latest: Arc::clone(input),
                        sightings: 1,
                    });
                }
                None => {}
            }
        }
    }

    /// An input with a rare feature, or now and then a costly one.
    pub fn parent(&self, entropy: &mut Entropy) -> Option<Arc<str>> {
        if entropy.percent(CLIMB_PERCENT)
            && let Some((_, input)) = entropy.pick(&self.costliest)
        {
            return Some(Arc::clone(input));
        }
        let rivals = [(); RIVALS].map(|()| entropy.pick(&self.niches));
        let rarest = rivals
            .into_iter()
            .flatten()
            .min_by_key(|niche| niche.sightings)?;
        Some(Arc::clone(if entropy.percent(50) {
            &rarest.shortest
        } else {
            &rarest.latest
        }))
    }
}
