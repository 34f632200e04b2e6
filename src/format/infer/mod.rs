//! Infers an input format from examples, and learns its bounds from a validator.
//!
//! `structure` finds the layouts that fit, `guess` gives one of them every
//! property that the examples share, and `caution` or `learn` then decides how
//! much of that to believe. `render` writes the result.

mod caution;
mod corpus;
mod cursor;
mod graph;
mod guess;
mod layout;
mod learn;
mod model;
mod names;
mod prune;
mod render;
mod rule;
mod spelling;
mod structure;
mod table;
mod term;
#[cfg(test)]
mod tests;

use super::model::Basis;
use super::{FormatError, Spec};
use crate::model::{Reply, Stray};
use anyhow::Result;
use corpus::Corpus;
use model::Model;
use rule::Rule;
use table::Table;

/// How much of what the examples share is taken for a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caution {
    /// All that the examples share.
    Tight,
    /// Nothing can check an input, so a wrong guess accuses a right program. Shared
    /// properties are kept, and ranges widen only as far as statements nearly always allow.
    Careful,
    /// The same rules, with a little more of what a few samples cannot show.
    Bold,
    /// Only the layout and what it needs (counts, indexes, trees, permutations), with
    /// wide ranges. For shrinking while a validator approves each candidate.
    Loose,
}

/// A format under which every example reads.
pub struct Inferred {
    pub text: String,
    pub spec: Spec,
}

impl Inferred {
    /// Reads back the text of one.
    pub fn parse(text: String) -> Result<Self, FormatError> {
        let spec = Spec::parse_as(Basis::Guessed, &text)?;
        Ok(Self { text, spec })
    }

    /// What its text says of the things that could not be inferred.
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter_map(|line| line.strip_prefix("# "))
    }
}

/// The formats that samples alone suggest.
pub struct Guess {
    tight: Option<Inferred>,
    careful: Inferred,
    bold: Inferred,
}

impl Guess {
    pub fn of(examples: &[&str]) -> Option<Self> {
        Some(Self {
            tight: from_examples(examples, Caution::Tight),
            careful: from_examples(examples, Caution::Careful)?,
            bold: from_examples(examples, Caution::Bold)?,
        })
    }

    pub fn format(&self, caution: Caution) -> &Inferred {
        match caution {
            Caution::Tight => self.tight.as_ref().unwrap_or(&self.careful),
            Caution::Careful => &self.careful,
            Caution::Bold | Caution::Loose => &self.bold,
        }
    }

    pub fn stray(&self, input: &str) -> Stray {
        let cautions = [Caution::Tight, Caution::Careful, Caution::Bold];
        let breaches = cautions.map(|caution| self.format(caution).spec.read(input).err());
        let breaches = Vec::from_iter(breaches.into_iter().flatten());
        Stray {
            distance: breaches.len() as u32,
            question: match breaches.last() {
                None => "does the statement allow this input?".into(),
                Some(breach) => format!("unlike in the samples, {}; is that allowed?", breach.rule),
            },
        }
    }
}

/// Infers a format from canonical texts alone.
pub fn from_examples(examples: &[&str], caution: Caution) -> Option<Inferred> {
    let corpus = Corpus::new(examples)?;
    structure::layouts(&corpus).iter().find_map(|layout| {
        let table = Table::read(&corpus, layout)?;
        let tightest = guess::tightest(layout, &table);
        let model = match caution {
            Caution::Tight => tightest,
            Caution::Careful => caution::careful(tightest, &table),
            Caution::Bold => caution::bold(tightest, &table),
            Caution::Loose => caution::loose(tightest),
        };
        drop(table);
        checked(model, examples)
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
    let Some(corpus) = Corpus::new(examples) else {
        return Ok(None);
    };
    let learned = learn::model(&corpus, &structure::layouts(&corpus), validator)?;
    Ok(learned.and_then(|model| checked(model, examples)))
}

/// The format of a model, without its rarer rules if the language cannot combine them so.
fn checked(mut model: Model, examples: &[&str]) -> Option<Inferred> {
    written(&model, examples).or_else(|| {
        model
            .rules
            .retain(|rule| matches!(rule, Rule::Compare(_) | Rule::Graph(..)));
        written(&model, examples)
    })
}

fn written(model: &Model, examples: &[&str]) -> Option<Inferred> {
    let text = render::text(model);
    let spec = Spec::parse_as(Basis::Guessed, &text).ok()?;
    let reads_all = examples.iter().all(|example| spec.read(example).is_ok());
    reads_all.then_some(Inferred { text, spec })
}
