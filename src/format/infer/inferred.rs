//! The `Spec` of a draft, and its text.

use super::compose::{Composed, compose};
use super::draft::Draft;
use super::lower::Lowering;
use crate::format::spec::Spec;
use crate::format::syntax::{Basis, FormatError};

const REMARK: &str = "# ";

/// A format that banrye worked out.
pub struct Inferred {
    /// Parsing it gives the same `Spec`.
    pub text: String,
    pub spec: Spec,
}

impl Inferred {
    /// A habit with which no input can be built is left out, and a remark says so.
    pub(super) fn of(draft: &Draft, names: &[String]) -> Option<Self> {
        let mut draft = draft.clone();
        loop {
            let lowering = Lowering {
                draft: &draft,
                names,
            };
            let Composed { syntax, habits } = compose(lowering);
            let mistake = match Spec::of(&syntax) {
                Ok(spec) => {
                    let remarks = remarks(lowering).map(|remark| format!("{REMARK}{remark}\n"));
                    let text = syntax.to_string() + &String::from_iter(remarks);
                    return Some(Self { text, spec });
                }
                Err(mistake) => mistake,
            };
            // The rarer habits come last.
            let blamed = habits.iter().find(|(number, _)| *number == mistake.at);
            let (_, culprit) = blamed.or(habits.last())?;
            draft.habits.retain(|habit| habit != culprit);
            draft.left_out.push(culprit.clone());
        }
    }

    /// Reads back the text of one.
    pub fn parse(text: String) -> Result<Self, FormatError> {
        let spec = Spec::parse_as(Basis::Guessed, &text)?;
        Ok(Self { text, spec })
    }

    pub(super) fn reads(&self, examples: &[&str]) -> bool {
        examples
            .iter()
            .all(|example| self.spec.read(example).is_ok())
    }

    /// What its text says of the things that it lacks.
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        self.text
            .lines()
            .filter_map(|line| line.strip_prefix(REMARK))
    }
}

fn remarks(lowering: Lowering) -> impl Iterator<Item = String> {
    let draft = lowering.draft;
    let left_out = draft.left_out.iter().filter_map(move |habit| {
        let rule = lowering.habit(habit)?;
        Some(format!(
            "every example keeps `{rule}`, but no input could be built with it, so it is left out"
        ))
    });
    let unknown = draft.unknown_limits.iter().filter_map(move |&field| {
        let (size, high) = (lowering.measure(field)?, draft.fields[field].high);
        Some(format!(
            "the limit of {size} is unknown: the validator refused each input with it above \
             {high}, perhaps for another rule"
        ))
    });
    left_out.chain(unknown)
}
