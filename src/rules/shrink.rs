//! Shrinks a text input.

use super::TextFormat;
use crate::format::Spec;
use crate::format::infer::{self, Caution};
use crate::problem::{Format, Shrunk};
use crate::reduce::{Reducer, Trials};
use anyhow::Result;
use std::sync::Arc;
use std::time::Instant;

impl TextFormat {
    pub(super) fn shrink_valid(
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

    pub(super) fn shrink_guessed(
        &self,
        input: &str,
        examples: &[Arc<str>],
        trials: &mut dyn Trials,
    ) -> Result<Shrunk> {
        shrink_inferred(input, examples, Caution::Careful, trials)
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
