//! Shrinks a text input, under the problem's `Spec`.

use super::TextFormat;
use crate::format::Instance;
use crate::format::infer::{self, Guess, Inferred, Width};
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
        if !self.can_validate() {
            return Ok(Shrunk::to(best));
        }
        let start = match &self.spec {
            Some(spec) => Some(spec.read(&best)?),
            None => (self.instance(&best)).or_else(|| self.as_example(&best, infer::outline)),
        };
        edit(&best, start, trials)
    }

    pub(super) fn shrink_guessed(&self, input: &str, trials: &mut dyn Trials) -> Result<Shrunk> {
        let read = |guess: &Guess| guess.format(Width::Wide).spec.read(input).ok();
        let guess_anew = |examples: &[&str]| Guess::of(examples).map(Guess::into_wide);
        let start = self
            .guess()
            .and_then(read)
            .or_else(|| self.as_example(input, guess_anew));
        edit(input, start, trials)
    }

    /// Reads an input that is unlike all the examples, such as one that the user gave, as one more.
    fn as_example(&self, input: &str, infer: fn(&[&str]) -> Option<Inferred>) -> Option<Instance> {
        let all = [self.example_texts(), vec![input]].concat();
        let inferred = infer(&all).or_else(|| infer(&[input]))?;
        tracing::debug!("shrinking under the format\n{}", inferred.text);
        inferred.spec.read(input).ok()
    }
}

fn edit(input: &str, start: Option<Instance>, trials: &mut dyn Trials) -> Result<Shrunk> {
    let Some(start) = start else {
        let remark =
            "The input's layout could not be told, so it was not edited. Give it with --format.";
        return Ok(Shrunk {
            input: input.to_owned(),
            remark: Some(remark.into()),
        });
    };
    let start_text = start.text();
    let best = start.spec().clone().shrink(start, trials)?.text();
    // The start, made canonical, has never been seen to fail.
    Ok(Shrunk::to(if best == start_text { input } else { &best }))
}
