//! Finds a way to stretch some small valid input to a rung, with the validator's consent.
//! Each step is tried at a scout's size, where a refusal costs little.

use super::ladder::Rung;
use crate::format::{Instance, Liberty, Spec, Stretch};
use crate::model::Entropy;
use crate::problem::Format;
use anyhow::Result;
use std::sync::Arc;

/// A longer input would not grow enough in a trial to show whether it can.
pub const MAX_ORIGINAL_BYTES: usize = 2 << 10;
const ORIGINALS_TRIED: usize = 12;

pub struct Stretcher<'a> {
    pub spec: &'a Spec,
    pub format: &'a dyn Format,
    pub rung: Rung,
    pub entropy: &'a mut Entropy,
}

/// A stretch, with the liberties that the validator let it take.
struct Progress {
    stretch: Stretch,
    taken: Vec<Liberty>,
    /// What was admitted after the last of them.
    instance: Option<Instance>,
}

fn count_sizes(liberties: &[Liberty]) -> usize {
    liberties.iter().filter(|each| each.is_size).count()
}

impl Stretcher<'_> {
    /// An input that the validator admits, with as much of the rung's shape as it lets through.
    pub fn stretch(&mut self, originals: &[Arc<str>]) -> Result<Option<Instance>> {
        let Some((copy, grown)) = self.grow_best(originals)? else {
            return Ok(None);
        };
        let values = grown.stretch.inner_liberties();
        let shaped = self.take(&grown.stretch, &values, self.rung.trial())?;
        if let Some(instance) = self.admitted(&shaped.stretch, self.rung)? {
            return Ok(Some(instance));
        }
        // The trials promised too much, so each size is tried in full, with the original's values.
        let in_full = self.take(&copy, &grown.taken, self.rung)?;
        Ok(in_full.instance.filter(|_| count_sizes(&in_full.taken) > 0))
    }

    /// The plain copy in which most sizes can grow, if any can, and what it grew to.
    fn grow_best(&mut self, originals: &[Arc<str>]) -> Result<Option<(Stretch, Progress)>> {
        let mut best = None;
        let mut most_grown = 0;
        for _ in 0..ORIGINALS_TRIED {
            let original = self.entropy.pick(originals);
            let Some(original) = original.and_then(|text| self.spec.read(text).ok()) else {
                continue;
            };
            let copy = Stretch::of(original, self.entropy);
            let mut liberties = copy.outer_liberties();
            // One size may be able to grow only once another has.
            self.entropy.shuffle(&mut liberties);
            let grown = self.take(&copy, &liberties, self.rung.trial())?;
            if count_sizes(&grown.taken) > most_grown {
                most_grown = count_sizes(&grown.taken);
                best = Some((copy, grown));
            }
            if most_grown == count_sizes(&liberties) {
                break;
            }
        }
        Ok(best)
    }

    /// Adds, in turn, each liberty that leaves the input valid at this rung.
    fn take(&mut self, start: &Stretch, liberties: &[Liberty], rung: Rung) -> Result<Progress> {
        let mut progress = Progress {
            stretch: start.clone(),
            taken: Vec::new(),
            instance: None,
        };
        for &liberty in liberties {
            let freer = progress.stretch.with(liberty);
            if let Some(instance) = self.admitted(&freer, rung)? {
                progress.stretch = freer;
                progress.taken.push(liberty);
                progress.instance = Some(instance);
            }
        }
        Ok(progress)
    }

    fn admitted(&mut self, stretch: &Stretch, rung: Rung) -> Result<Option<Instance>> {
        match stretch.make(&rung.aim(), self.entropy) {
            Some(instance) if self.format.admits(&instance.text())? => Ok(Some(instance)),
            _ => Ok(None),
        }
    }
}
