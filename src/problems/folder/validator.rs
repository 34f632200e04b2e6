//! Asks a folder's validator about an input, and mends the spacing that it objects to.

use super::Folder;
use super::part::died_of_own_bug;
use crate::model::outcome::End;
use crate::model::text;
use crate::problem::{Invalid, Tidied};
use crate::runner::Extras;
use anyhow::{Result, bail};

impl Folder {
    /// The validator's objection, if it has one.
    pub(super) fn objection(&self, input: &str) -> Result<Option<String>> {
        let Some(validator) = &self.validator else {
            return Ok(None);
        };
        let outcome = validator.run(input, &Extras::default())?;
        let words = format!("{}{}", outcome.stdout, outcome.stderr);
        let words = if words.trim().is_empty() {
            format!("it {}", outcome.end)
        } else {
            text::tail(&words, 1).to_owned()
        };
        match outcome.end {
            End::Finished => Ok(None),
            End::Status(_) | End::Signal(_) if !died_of_own_bug(&outcome) => Ok(Some(format!(
                "{} rejects it: {}",
                validator.name,
                text::clip(&words, 300)
            ))),
            _ => bail!(validator.breakdown(&outcome, None, input)),
        }
    }

    /// The text as it is if that is valid, or else with its spacing mended.
    pub(super) fn tidied(&self, text: String) -> Result<Tidied> {
        let is_plain = !text.contains('\r') && (text.is_empty() || text.ends_with('\n'));
        if is_plain && self.objection(&text)?.is_none() {
            return Ok(Tidied {
                text,
                changes: Vec::new(),
            });
        }
        let with_newlines: String = text.lines().map(|line| format!("{line}\n")).collect();
        let trimmed: String = text
            .trim_end()
            .lines()
            .map(|line| format!("{}\n", line.trim_end()))
            .collect();
        let mut rule = String::new();
        for (text, change) in [
            (with_newlines, "ended every line with LF"),
            (trimmed, "removed trailing spaces and blank lines"),
        ] {
            match self.objection(&text)? {
                None => {
                    return Ok(Tidied {
                        text,
                        changes: vec![change.into()],
                    });
                }
                Some(objection) => rule = objection,
            }
        }
        Err(Invalid { place: None, rule }.into())
    }
}
