//! Tells a right answer among debug prints from a wrong one.

use super::judge::Failure;
use super::{Engine, Subject};
use crate::model::outcome::Verdict;
use crate::problem::{Check, Problem};
use anyhow::Result;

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
    fn all() -> impl Iterator<Item = Self> {
        let lines = (1..=MAX_SKIPPED_LINES)
            .flat_map(|count| [Self::BeforeLines(count), Self::AfterLines(count)]);
        [Self::LastWords, Self::FirstWords].into_iter().chain(lines)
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
    fn cut(self, output: &str, answer: &str) -> Option<String> {
        let (parts, count): (Vec<_>, _) = match self {
            Self::LastWords | Self::FirstWords => (
                output.split_ascii_whitespace().collect(),
                answer.split_ascii_whitespace().count(),
            ),
            _ => (
                output.trim().lines().collect(),
                answer.trim().lines().count(),
            ),
        };
        let spare = parts
            .len()
            .checked_sub(count)
            .filter(|&spare| spare > 0 && count > 0)?;
        let start = match self {
            Self::LastWords => spare,
            Self::FirstWords => 0,
            Self::AfterLines(skipped) => skipped,
            Self::BeforeLines(skipped) => spare.checked_sub(skipped)?,
        };
        Some(parts.get(start..start + count)?.join("\n"))
    }

    fn holds_answer(self, problem: &dyn Problem, failure: &Failure) -> Result<bool> {
        match self.cut(&failure.outcome.stdout, &failure.expected) {
            Some(part) if failure.verdict == Verdict::WrongAnswer => {
                Ok(problem.check(&failure.input, &failure.expected, &part)? == Check::Right)
            }
            _ => Ok(false),
        }
    }
}

impl Engine<'_> {
    pub(super) fn debug_prints(
        &self,
        subject: &dyn Subject,
        failure: &Failure,
        original: &Failure,
    ) -> Result<Option<String>> {
        let narrow = |places: Vec<Place>, failure: &Failure| -> Result<Vec<Place>> {
            let holding = |place: Place| {
                place
                    .holds_answer(self.problem, failure)
                    .map(|holds| holds.then_some(place))
            };
            places
                .into_iter()
                .filter_map(|place| holding(place).transpose())
                .collect()
        };
        let mut places = narrow(Place::all().collect(), failure)?;
        let Some(&first) = places.first() else {
            return Ok(None);
        };
        let others = self.survey(subject)?;
        for other in others.iter().flatten().chain([original]) {
            places = narrow(places, other)?;
        }
        let noun = self.problem.noun();
        let is_sometimes_clean = others.iter().any(Option::is_none);
        Ok(match (places.first(), first) {
            (Some(_), _) if is_sometimes_clean && places.contains(&Place::FirstWords) => {
                Some(format!(
                    "On every {noun} tried the right answer comes first, and on some of them more output follows. Look for a missing return or exit, or for debug prints."
                ))
            }
            (Some(place), _) => Some(format!(
                "Only debug prints are in the way: on every {noun} tried, {}. Remove them, or print them to stderr.",
                place.describe()
            )),
            (None, Place::LastWords | Place::FirstWords) => Some(format!(
                "Here {}, with extra text beside it; on another {noun} it does not, so the answer itself may be wrong.",
                first.describe()
            )),
            (None, _) => None,
        })
    }
}
