//! The format of any problem whose inputs are plain text. Its rules come from
//! the format language, from a validator program, from both, or from nowhere.

mod tidy;
mod validator;

pub use validator::Validator;

use crate::format::Spec;
use crate::format::infer::{self, Caution};
use crate::model::{Invalid, Reply, Tidied, text};
use crate::problem::{Format, Shrunk};
use crate::reduce::{Reducer, Trials};
use anyhow::Result;
use std::sync::Arc;
use std::time::Instant;
use tidy::Tidying;

pub struct TextFormat {
    pub spec: Option<Spec>,
    pub validator: Option<Validator>,
}

impl TextFormat {
    /// The first of the text's `tidyings` that is valid. Spacing that a strict
    /// validator accepts as it stands is part of the input, and is kept.
    fn tidied(&self, text: &str, tidyings: &[Tidying]) -> Result<Tidied> {
        let mut tidied = Tidied {
            text: text.to_owned(),
            changes: Vec::new(),
        };
        Tidying::LineEnds.apply(&mut tidied);
        if let Some(spec) = &self.spec {
            Tidying::OddSpaces.apply(&mut tidied);
            let canonical = spec.read(&tidied.text)?.text();
            if canonical != tidied.text {
                tidied.changes.push("made the spacing plain".into());
            }
            tidied.text = canonical;
            let objection = self
                .validator
                .as_ref()
                .map(|validator| validator.objection(&tidied.text));
            return match objection.transpose()?.flatten() {
                Some(rule) => Err(Invalid { place: None, rule }.into()),
                None => Ok(tidied),
            };
        }
        let as_given = Tidied {
            text: tidied.text.clone(),
            changes: tidied.changes.clone(),
        };
        for tidying in tidyings {
            tidying.apply(&mut tidied);
        }
        let Some(validator) = &self.validator else {
            return Ok(tidied);
        };

        let is_untidy = tidied.text != as_given.text;
        let is_valid_as_given = is_untidy && validator.objection(&as_given.text)?.is_none();
        if is_valid_as_given && validator.is_strict_about_spacing(&as_given.text)? {
            return Ok(as_given);
        }
        let Some(rule) = validator.objection(&tidied.text)? else {
            return Ok(tidied);
        };
        if is_valid_as_given {
            return Ok(as_given);
        }
        for tidying in [Tidying::BlankLinesAtEnd, Tidying::InnerSpacing] {
            if tidying.apply(&mut tidied) && validator.objection(&tidied.text)?.is_none() {
                return Ok(tidied);
            }
        }
        Err(Invalid { place: None, rule }.into())
    }
}

/// Shrinks under a format that fits the input and as many of the examples as can be.
fn shrink_inferred(
    input: &str,
    examples: &[Arc<str>],
    caution: Caution,
    trials: &mut dyn Trials,
) -> Result<Shrunk> {
    let all: Vec<&str> = examples.iter().map(AsRef::as_ref).chain([input]).collect();
    let inferred =
        infer::from_examples(&all, caution).or_else(|| infer::from_examples(&[input], caution));
    let Some(inferred) = inferred else {
        let remark =
            "The input's layout could not be told, so it was not edited. Give it with --format.";
        return Ok(Shrunk {
            input: input.to_owned(),
            remark: Some(remark.into()),
        });
    };
    tracing::debug!("shrinking under the format\n{}", inferred.text);
    shrink_under(&inferred.spec, input, trials)
}

fn shrink_under(spec: &Spec, input: &str, trials: &mut dyn Trials) -> Result<Shrunk> {
    let start = spec.read(input)?;
    let start_text = start.text();
    let best = spec.shrink(start, trials)?.text();
    // The start, made canonical, has never been seen to fail.
    Ok(Shrunk::to(if best == start_text { input } else { &best }))
}

impl Format for TextFormat {
    fn read(&self, bytes: &[u8]) -> Result<Tidied> {
        let (text, encoding) = text::decode(bytes);
        let tidyings = [
            Tidying::OddSpaces,
            Tidying::TrailingSpaces,
            Tidying::BlankLinesAtEnd,
        ];
        let mut tidied = self.tidied(&text, &tidyings)?;
        tidied
            .changes
            .extend(encoding.map(|name| format!("decoded {name}")));
        Ok(tidied)
    }

    fn accept(&self, printed: &str) -> Result<Tidied> {
        self.tidied(printed, &[Tidying::TrailingSpaces])
    }

    fn can_validate(&self) -> bool {
        self.spec.is_some() || self.validator.as_ref().is_some_and(Validator::can_reject)
    }

    fn reply_to(&self, candidate: &str) -> Result<Reply> {
        self.validator
            .as_ref()
            .map_or(Ok(Reply::Valid), |validator| validator.reply_to(candidate))
    }

    fn shrink(
        &self,
        input: &str,
        examples: &[Arc<str>],
        trials: &mut dyn Trials,
    ) -> Result<Shrunk> {
        let mut shorter: Vec<_> = examples
            .iter()
            .filter(|example| example.len() < input.len())
            .collect();
        shorter.sort_by_key(|example| self.size(example));
        let time_for_examples = trials.time_for_examples();
        let mut reducer = Reducer::new(input.to_owned(), trials);
        // Where edits can follow, a slow program must not spend their time on the examples.
        let started = Instant::now();
        let has_time = |_: &_| !self.can_validate() || started.elapsed() < time_for_examples;
        reducer.first_failing(
            shorter
                .into_iter()
                .take_while(has_time)
                .map(|example| example.to_string()),
        )?;
        let best = reducer.into_best();
        match &self.spec {
            Some(spec) => shrink_under(spec, &best, trials),
            None if self.can_validate() => shrink_inferred(&best, examples, Caution::Loose, trials),
            None => Ok(Shrunk::to(best)),
        }
    }

    fn shrink_by_guessing(
        &self,
        input: &str,
        examples: &[Arc<str>],
        trials: &mut dyn Trials,
    ) -> Result<Shrunk> {
        shrink_inferred(input, examples, Caution::Careful, trials)
    }
}
