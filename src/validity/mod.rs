//! The format of any problem whose inputs are plain text. Its rules come from
//! the format language, from a validator program, from both, or from nowhere.

mod checktestdata;
mod inferred;
mod rows;
mod shrink;
mod tidy;
mod validator;

pub use checktestdata::Checktestdata;
pub use inferred::{Origin, infer_format};
pub use tidy::plain;
pub use validator::{Part, Validator};

use crate::format::Spec;
use crate::model::drawing::Drawing;
use crate::model::{Cancel, Invalid, Reply, Span, Stray, Tidied, text};
use crate::problem::{Answer, Case, Format, Provenance, References, Shrunk};
use crate::reduce::Trials;
use anyhow::Result;
use std::sync::Arc;
use tidy::Tidying;

#[derive(Default)]
pub struct TextFormat {
    pub spec: Option<Spec>,
    pub validator: Option<Validator>,
    pub inference: inferred::Inference,
    /// Their answers show what no layout can, such as whether lines are separate tests.
    pub references: Arc<References>,
    pub cancel: Cancel,
}

impl TextFormat {
    /// The oracle's output on an input that may well be invalid.
    fn answer(&self, input: &str) -> Result<Option<Arc<str>>> {
        if !self.admits(input)? {
            return Ok(None);
        }
        let probe = Case::new(input, "probe", Provenance::Validated);
        Ok(match self.references.answer(&probe, &self.cancel)? {
            Answer::Known(output) => Some(output),
            _ => None,
        })
    }

    /// The text after `tidyings`, which cannot change its meaning. Any other spacing is kept,
    /// unless the format or the validator refuses it.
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
        let Some(mut rule) = validator.objection(&tidied.text)? else {
            return Ok(tidied);
        };
        if tidied.text != as_given.text && validator.objection(&as_given.text)?.is_none() {
            return Ok(as_given);
        }
        for tidying in [
            Tidying::TrailingSpaces,
            Tidying::BlankLinesAtEnd,
            Tidying::InnerSpacing,
        ] {
            if tidying.apply(&mut tidied) {
                match validator.objection(&tidied.text)? {
                    None => return Ok(tidied),
                    // Inner spacing may be meant, so the complaint without it could mislead.
                    Some(_) if tidying == Tidying::InnerSpacing => {}
                    Some(later) => rule = later,
                }
            }
        }
        Err(Invalid { place: None, rule }.into())
    }
}

impl Format for TextFormat {
    fn read(&self, bytes: &[u8]) -> Result<Tidied> {
        let (text, encoding) = text::decode(bytes);
        let mut tidied = self.tidied(&text, &[Tidying::OddSpaces, Tidying::LastNewline])?;
        tidied
            .changes
            .extend(encoding.map(|name| format!("decoded {name}")));
        Ok(tidied)
    }

    fn accept(&self, printed: &str) -> Result<Tidied> {
        self.tidied(printed, &[Tidying::LastNewline])
    }

    fn without_stray_spaces(&self, input: &str) -> Result<Option<Tidied>> {
        let Some(tidied) = tidy::without_stray_spaces(input).filter(|_| self.spec.is_none()) else {
            return Ok(None);
        };
        let is_ruled_on = match &self.validator {
            Some(validator) => {
                validator.is_strict_about_spacing(input)? || !self.admits(&tidied.text)?
            }
            None => false,
        };
        Ok((!is_ruled_on).then_some(tidied))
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
        self.shrink_valid(input, examples, trials)
    }

    fn shrink_by_guessing(&self, input: &str, trials: &mut dyn Trials) -> Result<Shrunk> {
        self.shrink_guessed(input, trials)
    }

    fn spans(&self, input: &str) -> Option<Vec<Span>> {
        Some(self.bounded_spec()?.read(input).ok()?.spans())
    }

    fn describe(&self, input: &str) -> Option<String> {
        Some(self.spec.as_ref()?.read(input).ok()?.describe())
    }

    fn draw(&self, input: &str) -> Option<Drawing> {
        /// A longer input is not worth reading again to find its graph too large.
        const MAX_DRAWN_BYTES: usize = 1000;
        let spec = self
            .spec
            .as_ref()
            .filter(|_| input.len() <= MAX_DRAWN_BYTES)?;
        spec.read(input).ok()?.sketch()
    }

    fn stray(&self, input: &str) -> Option<Stray> {
        self.stray_of(input)
    }

    fn guessed_count(&self, input: &str) -> Option<Stray> {
        self.guessed_count_of(input)
    }

    fn single_tests(&self, input: &str) -> Result<Vec<String>> {
        /// Each costs a run of its own.
        const MOST_TESTS: usize = 32;
        let mut tests = Vec::new();
        let Some(whole) = self.instance(input) else {
            return Ok(tests);
        };
        let count = whole.test_count().filter(|&count| count <= MOST_TESTS);
        for index in 0..count.unwrap_or(0) {
            match whole.only_test(index).map(|test| test.text()) {
                Some(test) if self.admits(&test)? => tests.push(test),
                _ => return Ok(Vec::new()),
            }
        }
        Ok(tests)
    }
}
