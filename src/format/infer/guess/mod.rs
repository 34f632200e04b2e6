//! Guesses a format from samples alone, where nothing can check an input.
//!
//! Each habit of the samples gets a weight. A format keeps the habits above some weight, and an
//! input strays by the weights of those that it breaks.

mod bounds;
mod evidence;
mod extras;
mod question;
#[cfg(test)]
mod tests;

use super::corpus::Corpus;
use super::draft::Draft;
use super::habit::Habit;
use super::inferred::Inferred;
use super::lower::Lowering;
use super::names::names;
use super::survey::Survey;
use super::watcher::Watcher;
use super::{candidates, structure};
use crate::format::generate::Aim;
use crate::model::{Entropy, Stray};
use evidence::{SURE, Weight};
use std::collections::BTreeSet;
use std::sync::OnceLock;

/// How far a guessed format goes beyond the samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// It keeps all that they share.
    Tight,
    /// It drops what is nearly always an accident.
    Near,
    /// It keeps only what statements often demand. No input goes further.
    Wide,
}

impl Width {
    /// The least weight of a habit that it keeps.
    fn keeps_from(self) -> Weight {
        match self {
            Self::Tight => 1,
            Self::Near => 10,
            Self::Wide => 30,
        }
    }
}

pub struct Guess {
    /// The samples' own ranges.
    observed: Draft,
    names: Vec<String>,
    weighed: Vec<(Habit, Weight)>,
    wide: Inferred,
    /// Shrinking alone needs none of these.
    near: OnceLock<Option<Inferred>>,
    tight: OnceLock<Option<Inferred>>,
    watcher: OnceLock<Option<Watcher>>,
}

impl Guess {
    pub fn of(samples: &[&str]) -> Option<Self> {
        let corpus = Corpus::new(samples)?;
        structure::layouts(&corpus).iter().find_map(|layout| {
            let survey = Survey::read(&corpus, layout)?;
            let mut observed = candidates::tightest(layout, &survey)?;
            let extras = Watcher::of(&observed, extras::candidates(&observed, &survey))?;
            observed.habits.extend(extras.shared(corpus.texts())?);
            let weighed = weighed(&observed, &survey);
            drop(survey);
            let wide = widened(&observed, &weighed, Width::Wide);
            let names = names(&wide);
            Some(Self {
                wide: Inferred::of(&wide, &names).filter(|wide| wide.reads(samples))?,
                observed,
                names,
                weighed,
                near: OnceLock::new(),
                tight: OnceLock::new(),
                watcher: OnceLock::new(),
            })
        })
    }

    /// A wider one stands in for one that allows only a handful of inputs.
    pub fn format(&self, width: Width) -> &Inferred {
        let (known, wider) = match width {
            Width::Tight => (&self.tight, Width::Near),
            Width::Near => (&self.near, Width::Wide),
            Width::Wide => return &self.wide,
        };
        let make = || {
            let draft = widened(&self.observed, &self.weighed, width);
            Inferred::of(&draft, &self.names).filter(has_variety)
        };
        known
            .get_or_init(make)
            .as_ref()
            .unwrap_or_else(|| self.format(wider))
    }

    pub fn into_wide(self) -> Inferred {
        self.wide
    }

    pub fn stray(&self, input: &str) -> Stray {
        let lowering = Lowering {
            draft: &self.observed,
            names: &self.names,
        };
        let habits = || {
            self.weighed
                .iter()
                .map(|(habit, _)| habit.clone())
                .collect()
        };
        let watcher = self
            .watcher
            .get_or_init(|| Watcher::new(lowering, habits()));
        let Some(broken) = watcher.as_ref().and_then(|watcher| watcher.broken(input)) else {
            return Stray {
                distance: SURE * SURE,
                question: question::OF_LAYOUT.into(),
            };
        };
        let weight = |index: usize| self.weighed[index].1;
        let heaviest = broken.iter().max_by_key(|each| weight(each.index));
        Stray {
            distance: broken.iter().map(|each| weight(each.index)).sum(),
            question: heaviest.map_or(question::GENERAL.into(), |it| question::about(lowering, it)),
        }
    }
}

fn has_variety(format: &Inferred) -> bool {
    const DRAWS: u64 = 32;
    const HANDFUL: usize = 5;
    let mut inputs = BTreeSet::new();
    (0..DRAWS).any(|index| {
        let entropy = &mut Entropy::new(0, "variety", index);
        let input = format.spec.generate(&Aim::up_to(8), entropy);
        inputs.extend(input.map(|input| input.text()));
        inputs.len() > HANDFUL
    })
}

fn weighed(observed: &Draft, survey: &Survey) -> Vec<(Habit, Weight)> {
    let weigh = |habit: &Habit| (habit.clone(), evidence::weight(observed, survey, habit));
    let mut weighed = Vec::from_iter(observed.habits.iter().map(weigh));
    // What a field is for, a size or an index, shows only once the accidents are gone.
    let believed = keeping(observed, &weighed, Width::Wide);
    weighed.extend(
        believed
            .ids()
            .flat_map(|field| bounds::steps(&believed, survey, field)),
    );
    weighed.retain(|&(_, weight)| weight > 0);
    weighed
}

fn keeping(observed: &Draft, weighed: &[(Habit, Weight)], width: Width) -> Draft {
    let kept = weighed
        .iter()
        .filter(|(_, weight)| *weight >= width.keeps_from());
    Draft {
        habits: kept.map(|(habit, _)| habit.clone()).collect(),
        ..observed.clone()
    }
}

fn widened(observed: &Draft, weighed: &[(Habit, Weight)], width: Width) -> Draft {
    let mut draft = keeping(observed, weighed, width);
    bounds::absorb(&mut draft);
    draft
}
