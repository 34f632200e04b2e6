//! Tells a right answer among other output from a wrong one.

use crate::judge::{Failure, Trial};
use crate::model::Verdict;
use crate::problem::{Diagnosis, Inquiry};
use anyhow::Result;
use rayon::prelude::*;

/// How far from either end of an output an answer is looked for.
const MAX_SKIPPED_LINES: usize = 20;

/// Where a right answer can be cut out of a noisy output.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    LastWords,
    FirstWords,
    /// Whole lines only, or any table of numbers would hold the answer somewhere.
    AfterLines(usize),
    BeforeLines(usize),
}

impl Place {
    fn all() -> Vec<Self> {
        let lines = (1..=MAX_SKIPPED_LINES)
            .flat_map(|count| [Self::BeforeLines(count), Self::AfterLines(count)]);
        [Self::LastWords, Self::FirstWords]
            .into_iter()
            .chain(lines)
            .collect()
    }

    fn describe(self) -> String {
        match self {
            Self::LastWords => "the output ends with the right answer".into(),
            Self::FirstWords => "the output starts with the right answer".into(),
            Self::AfterLines(count) => {
                format!("the right answer is on line {} of the output", count + 1)
            }
            Self::BeforeLines(count) => {
                format!("the right answer is on line {} from the end", count + 1)
            }
        }
    }

    /// The part of `output` here that is as long as `answer`, if there is more beside it.
    fn cut<'a>(self, output: &'a str, answer: &str) -> Option<&'a str> {
        let by_words = matches!(self, Self::LastWords | Self::FirstWords);
        let parts: Vec<_> = if by_words {
            output.split_ascii_whitespace().collect()
        } else {
            output.trim().lines().collect()
        };
        let count = if by_words {
            answer.split_ascii_whitespace().count()
        } else {
            answer.trim().lines().count()
        };
        let spare = parts
            .len()
            .checked_sub(count)
            .filter(|&spare| spare > 0 && count > 0)?;
        let first = match self {
            Self::LastWords => spare,
            Self::FirstWords => 0,
            Self::AfterLines(skipped) => skipped,
            Self::BeforeLines(skipped) => spare.checked_sub(skipped)?,
        };
        let last = parts.get(first + count - 1)?;
        let offset_of = |part: &str| part.as_ptr() as usize - output.as_ptr() as usize;
        // The spacing within is kept, since a checker may read by lines.
        Some(&output[offset_of(parts[first])..offset_of(last) + last.len()])
    }
}

/// Those of `places` that hold the right answer in this failure's output.
fn narrow(inquiry: &Inquiry, places: &[Place], failure: &Failure) -> Result<Vec<Place>> {
    let expected = failure.task.expected_text().trim_start();
    let mut holding = Vec::new();
    for &place in places {
        if let Some(part) = place.cut(&failure.outcome.stdout, expected)
            && inquiry
                .problem
                .judge
                .check(failure.input(), expected, part, inquiry.cancel)?
                .is_right()
        {
            holding.push(place);
        }
    }
    Ok(holding)
}

pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    // A program that goes on printing is cut off, but what it printed first still tells.
    let has_output =
        |failure: &Failure| matches!(failure.verdict, Verdict::WrongAnswer | Verdict::OutputLimit);
    if !has_output(inquiry.failure) {
        return Ok(());
    }
    let mut places = narrow(inquiry, &Place::all(), inquiry.failure)?;
    let Some(&first) = places.first() else {
        return Ok(());
    };
    let trials = inquiry
        .small_tasks()
        .par_iter()
        .map(|task| inquiry.try_task(task));
    let trials = trials.collect::<Result<Vec<_>>>()?;
    let is_sometimes_clean = trials
        .iter()
        .any(|trial| matches!(trial, Trial::Pass { .. }));
    let others: Vec<_> = trials.into_iter().filter_map(Trial::failure).collect();
    for other in others
        .iter()
        .chain([inquiry.original])
        .filter(|other| has_output(other))
    {
        places = narrow(inquiry, &places, other)?;
    }
    let has_other_faults = !others.iter().all(has_output);
    let noun = inquiry.problem.about.noun;
    diagnosis.remarks.extend(match places.first() {
        Some(_) if places.contains(&Place::FirstWords) && (is_sometimes_clean || has_other_faults) => Some(format!(
            "On every {noun} tried the right answer comes first, and on some of them more output \
             follows. Look for a missing return or exit, or for debug prints."
        )),
        Some(Place::LastWords) if places.contains(&Place::FirstWords) => Some(format!(
            "On every {noun} tried the right answer comes first, and more output follows. \
             Look for a missing return or exit."
        )),
        Some(place) if has_other_faults => Some(format!("Here {}, with extra text beside it.", place.describe())),
        Some(place) => Some(format!(
            "Only debug prints are in the way: on every {noun} tried, {}. Remove them, or print \
             them to stderr.",
            place.describe()
        )),
        None if matches!(first, Place::LastWords | Place::FirstWords) => Some(format!(
            "Here {}, with extra text beside it; on another {noun} it does not, so the answer \
             itself may be wrong.",
            first.describe()
        )),
        None => None,
    });
    Ok(())
}
