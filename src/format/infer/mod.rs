//! Infers a `Spec` from examples, and learns its bounds from a validator.
//!
//! `structure` finds the layouts that fit, and `candidates` gives one of them every habit that the
//! examples share: that is a `Draft`. Then `guess` weighs its habits, or `learn` puts them to a
//! validator, or `loose` keeps only what holds an input together. `compose` makes a format of the
//! result. Whether an input keeps a habit is for the `watcher` alone to say.

mod candidates;
mod compose;
mod corpus;
mod cursor;
mod draft;
mod formula;
mod graph;
mod guess;
mod habit;
mod hidden_counts;
mod inferred;
mod layout;
mod learn;
mod loose;
mod lower;
mod names;
mod prune;
mod structure;
mod survey;
#[cfg(test)]
mod tests;
mod watcher;

pub use guess::{Guess, Width};
pub use hidden_counts::{Doubling, doubled_example};
pub use inferred::Inferred;

use crate::model::Reply;
use anyhow::Result;
use corpus::Corpus;
use draft::Draft;
use survey::Survey;

/// Only the layout and what it needs (counts, indexes, trees, permutations), with wide ranges.
pub fn outline(examples: &[&str]) -> Option<Inferred> {
    let corpus = Corpus::new(examples)?;
    structure::layouts(&corpus).iter().find_map(|layout| {
        let survey = Survey::read(&corpus, layout)?;
        let draft = candidates::with_habits(layout, &survey, loose::may_be_structural)?;
        drop(survey);
        finished(&loose::loose(draft), examples)
    })
}

/// Infers a format from valid examples, and asks a validator for its true rules and bounds.
///
/// The questions depend on the examples and the answers alone. An error from
/// `validator` ends the learning and is returned.
pub fn with_validator(
    examples: &[&str],
    validator: &(dyn Fn(&str) -> Result<Reply> + Sync),
) -> Result<Option<Inferred>> {
    // A validator that never looks past the end would take any lines that are added.
    let doubled = doubled_example(examples, |doubling| {
        let is_valid = |input| anyhow::Ok(validator(input)? == Reply::Valid);
        Ok(is_valid(doubling.doubled)? && !is_valid(doubling.miscounted)?)
    })?;
    let all = Vec::from_iter(examples.iter().copied().chain(doubled.as_deref()));
    let Some(corpus) = Corpus::new(&all) else {
        return Ok(None);
    };
    let learned = learn::draft(&corpus, &structure::layouts(&corpus), validator)?;
    Ok(learned.and_then(|draft| finished(&draft, examples)))
}

fn finished(draft: &Draft, examples: &[&str]) -> Option<Inferred> {
    Inferred::of(draft, &names::names(draft)).filter(|inferred| inferred.reads(examples))
}
