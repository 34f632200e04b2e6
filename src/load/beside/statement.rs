//! Takes a statement, and settles whether it and the samples beside the subject are of one problem.

use super::fit::{self, Example};
use super::names::Role;
use super::{Completion, spec_of};
use crate::load::{FormatText, Parts, StatementText};
use crate::model::text;
use crate::statement::Statement;
use crate::store::samples::Sample;
use anyhow::Result;

impl Completion<'_> {
    /// What shows a statement to be of another problem than the examples and the typed format.
    fn misfit_of_statement(&self, statement: &Statement) -> Option<String> {
        let inputs = || statement.samples.iter().map(|(input, _)| input);
        if let Some(format) = &self.parts.format {
            let spec = spec_of(Some(&format.text))?;
            return inputs()
                .any(|input| spec.read(input).is_err())
                .then(|| format.origin.clone());
        }
        let is_its_own =
            |example: &Example| inputs().any(|input| text::same_tokens(input, &example.input));
        let first = self
            .examples
            .first()
            .filter(|_| !self.examples.iter().any(is_its_own))?;
        match spec_of(statement.format.as_deref()).filter(|_| statement.is_read_whole()) {
            Some(spec) => fit::misfit_of_format(&spec, &self.examples).map(str::to_owned),
            None => inputs()
                .any(|input| !fit::has_layout_of(input, &self.examples))
                .then(|| first.name.clone()),
        }
    }

    /// Reads it again with the examples, if its format does not admit them as it is.
    fn parts_of(&self, text: &StatementText, mut statement: Statement) -> Result<Parts> {
        let spec = spec_of(statement.format.as_deref());
        if spec.is_none_or(|spec| fit::misfit_of_format(&spec, &self.examples).is_some())
            && !self.examples.is_empty()
        {
            statement = text.read(&Vec::from_iter(
                self.examples.iter().map(|example| example.input.as_str()),
            ))?;
        }
        Parts::of_statement(statement, &text.origin)
    }

    /// `near` are samples that were only found, and so give way to it.
    pub(super) fn typed_statement(
        &mut self,
        text: &StatementText,
        near: Option<&mut Vec<Sample>>,
    ) -> Result<Parts> {
        let statement = text.read(&[])?;
        if let Some((near, misfit)) = near.zip(self.misfit_of_statement(&statement)) {
            self.control.note(format!(
                "leaving out the samples beside the subject: {misfit} does not fit {}",
                text.origin
            ));
            near.clear();
            self.examples.clear();
        }
        self.parts_of(text, statement)
    }

    pub(super) fn found_statement(&mut self) -> Result<Option<Parts>> {
        let Some(path) = self.sole(Role::Statement) else {
            return Ok(None);
        };
        let read = StatementText::load(&path).and_then(|text| Ok((text.read(&[])?, text)));
        let Ok((statement, text)) =
            read.inspect_err(|error| self.control.note(format!("{error:#}")))
        else {
            return Ok(None);
        };
        if let Some(misfit) = self.misfit_of_statement(&statement) {
            self.leave_out(&path, &misfit);
            return Ok(None);
        }
        self.taken
            .push(format!("{} as the statement", path.display()));
        self.parts_of(&text, statement).map(Some)
    }

    pub(super) fn note_what_was_not_read(&self) {
        match self.parts.format.as_ref().map(FormatText::unread) {
            None => self.control.note(
                "the statement's rules for the input could not all be read, so they are not used",
            ),
            Some(unread) if unread.is_empty() => {}
            Some(unread) => self.control.note(format!(
                "not read, so an input made from the statement is only assumed to be valid:\n  {}",
                unread.join("\n  ")
            )),
        }
    }
}
