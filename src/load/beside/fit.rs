//! Tries a part that was found by its name on the samples. One that does not fit them belongs to
//! another problem.

use crate::exec::policy::Care;
use crate::exec::{Io, Trusted};
use crate::format::Spec;
use crate::format::infer;
use crate::judge::{Comparison, Judge, LetterCase, Tolerance, could_both_be_right};
use crate::model::{Cancel, Check, End, Outcome, text};
use crate::store::samples::Sample;
use crate::validity::plain;
use anyhow::Result;
use std::sync::Arc;
use std::time::Duration;

const MAX_EXAMPLES: usize = 5;
const MAX_EXAMPLE_BYTES: u64 = 64 << 10;
/// A brute force that takes longer on a sample is only slow, which says nothing of its fit.
const PATIENCE: Duration = Duration::from_secs(2);
/// Wider than nearly any statement allows.
const NEAR: f64 = 1e-4;

/// A small sample, read.
pub struct Example {
    pub name: String,
    pub input: String,
    pub answer: Option<Arc<str>>,
}

/// The smallest few. One that cannot be read is the search's to report.
pub fn examples_among<'a>(samples: impl IntoIterator<Item = &'a Sample>) -> Vec<Example> {
    let mut small = Vec::from_iter(
        samples
            .into_iter()
            .filter(|sample| sample.input.len() <= MAX_EXAMPLE_BYTES),
    );
    small.sort_by_cached_key(|sample| (sample.answer.is_none(), sample.input.len()));
    let read = |sample: &Sample| {
        let answer = sample.answer.as_ref().and_then(|answer| answer.text().ok());
        Some(Example {
            name: sample.name.clone(),
            input: plain(&sample.input.text().ok()?),
            answer: answer.filter(|answer| !answer.trim().is_empty()),
        })
    };
    small
        .into_iter()
        .filter_map(read)
        .take(MAX_EXAMPLES)
        .collect()
}

/// What a reference makes of the examples.
pub enum Agreement {
    Full,
    /// Its answer to this example could be right too, if several are.
    OtherAnswer {
        example: String,
        looks_alike: bool,
    },
    /// It fails on this example, or gives an answer that cannot be right.
    None(String),
}

fn run(program: &Trusted, io: Io, cancel: &Cancel) -> Result<Outcome> {
    let limits = program.executor.limits().within(PATIENCE);
    program.run_within(io, limits, Care::Fresh, cancel)
}

/// Whether two outputs are likely answers to one question: they share a line, or all their tokens.
fn look_alike(one: &str, other: &str) -> bool {
    fn sorted(output: &str) -> Vec<&str> {
        let mut tokens = Vec::from_iter(output.split_ascii_whitespace());
        tokens.sort_unstable();
        tokens
    }
    let mut lines = one.lines().zip(other.lines());
    lines.any(|(ones, others)| !ones.trim().is_empty() && text::same_tokens(ones, others))
        || sorted(one) == sorted(other)
}

/// With no checker, an answer agrees if any usual comparison could let it.
pub fn agreement(
    reference: &Trusted,
    checker: Option<&dyn Judge>,
    examples: &[Example],
    cancel: &Cancel,
) -> Result<Agreement> {
    let leniently = Comparison {
        letter_case: Some(LetterCase::Ignored),
        tolerance: Some(Tolerance::either(NEAR)),
        ..Comparison::default()
    };
    let judge = checker.unwrap_or(&leniently);
    let mut agreement = Agreement::Full;
    for example in examples {
        let outcome = run(reference, Io::input(&example.input), cancel)?;
        let example_name = example.name.clone();
        if outcome.end.is_crash() {
            return Ok(Agreement::None(example_name));
        }
        let Some(answer) = example
            .answer
            .as_deref()
            .filter(|_| outcome.end == End::Finished)
        else {
            continue;
        };
        let output = &outcome.stdout;
        if !matches!(
            judge.check(&example.input, answer, output, cancel)?,
            Check::Wrong(_)
        ) {
            continue;
        } else if checker.is_some()
            || output.trim().is_empty()
            || !could_both_be_right(answer, output)
        {
            return Ok(Agreement::None(example_name));
        } else if !matches!(
            agreement,
            Agreement::OtherAnswer {
                looks_alike: true,
                ..
            }
        ) {
            agreement = Agreement::OtherAnswer {
                example: example_name,
                looks_alike: look_alike(answer, output),
            };
        }
    }
    Ok(agreement)
}

/// The first example that a format does not read.
pub fn misfit_of_format<'a>(spec: &Spec, examples: &'a [Example]) -> Option<&'a str> {
    let misfit = examples
        .iter()
        .find(|example| spec.read(&example.input).is_err())?;
    Some(&misfit.name)
}

/// The first example whose own answer a checker does not accept.
pub fn misfit_of_checker<'a>(
    checker: &dyn Judge,
    examples: &'a [Example],
    cancel: &Cancel,
) -> Option<&'a str> {
    let is_refused = |example: &&Example| {
        let accepts = |answer: &Arc<str>| {
            checker
                .check(&example.input, answer, answer, cancel)
                .is_ok_and(|check| check.is_right())
        };
        !example.answer.as_ref().is_none_or(accepts)
    };
    Some(&examples.iter().find(is_refused)?.name)
}

/// The first example that a validator refuses.
pub fn misfit_of_validator<'a>(
    validator: &Trusted,
    examples: &'a [Example],
    cancel: &Cancel,
) -> Result<Option<&'a str>> {
    for example in examples {
        if run(validator, Io::input(&example.input), cancel)?
            .end
            .is_crash()
        {
            return Ok(Some(&example.name));
        }
    }
    Ok(None)
}

/// One input from a generator; `None` if it gives none.
pub fn generated(generator: &Trusted, cancel: &Cancel) -> Result<Option<Example>> {
    let io = Io {
        // As large as most seeds are, so that one which takes it for a size gives none.
        arguments: &["123456789"],
        ..Io::default()
    };
    let outcome = run(generator, io, cancel)?;
    Ok((outcome.end == End::Finished).then(|| Example {
        name: format!("what {} prints", generator.name()),
        input: plain(&outcome.stdout),
        answer: None,
    }))
}

/// Whether the input is laid out as the examples are, or they show no layout to hold it to.
pub fn has_layout_of(input: &str, examples: &[Example]) -> bool {
    let mut inputs = Vec::from_iter(examples.iter().map(|example| example.input.as_str()));
    let Some(theirs) = infer::outline(&inputs) else {
        return true;
    };
    // A few examples may leave open which number counts the rows, and the input then settles it.
    inputs.push(input);
    theirs.spec.read(input).is_ok()
        || infer::outline(&inputs).is_some_and(|joint| joint.spec.is_laid_out_like(&theirs.spec))
}
