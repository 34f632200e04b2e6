//! Completes a problem with what lies around its subject: samples, an editor's file, a statement,
//! and parts that are found by their names. What was typed always wins.

mod fit;
mod names;
mod programs;
mod statement;

pub use names::Named;

use super::{Parts, StatementText};
use crate::exec::Launcher;
use crate::format::Spec;
use crate::model::{Control, text};
use crate::store::editors::{self, Kept};
use crate::store::samples::{self, Sample};
use anyhow::Result;
use fit::Example;
use names::Role;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub struct Surroundings<'a> {
    /// Set if the samples in its folder may be its own.
    pub subject: Option<&'a Path>,
    pub named: Named,
    pub kept: Option<Kept>,
    /// One that was typed.
    pub statement: Option<StatementText>,
}

struct Completion<'a> {
    parts: Parts,
    named: Named,
    launcher: &'a Arc<Launcher>,
    control: &'a Control,
    /// Nothing that was typed says how to judge an output.
    needs_checker: bool,
    /// What a part that was found must fit.
    examples: Vec<Example>,
    /// Each is a phrase, such as "brute.py as the reference".
    taken: Vec<String>,
}

impl Surroundings<'_> {
    /// Whether there is anything to test a subject with.
    pub fn has_any(subject: &Path) -> Result<bool> {
        Ok(Named::beside(subject).paths().next().is_some()
            || editors::file_for(subject).is_some()
            || !samples::near(subject)?.is_empty())
    }

    fn samples(&self) -> Result<Vec<Sample>> {
        match (&self.kept, self.subject) {
            (Some(kept), _) if !kept.samples.is_empty() => Ok(kept.samples.clone()),
            (_, Some(subject)) => samples::near(subject),
            (_, None) => Ok(Vec::new()),
        }
    }

    pub fn complete(self, mut parts: Parts, launcher: &Arc<Launcher>) -> Result<Parts> {
        let takes_samples = !parts.has_inputs();
        let needs_checker = !parts.has_own_judge();
        let mut near = match self.samples() {
            Err(error) if takes_samples => return Err(error),
            near => near.unwrap_or_default(),
        };
        let mut taken = Vec::new();
        if let Some(kept) = &self.kept {
            parts = parts.with_kept(kept)?;
            taken.push(format!("what {} keeps", kept.file.display()));
        }
        let mut completion = Completion {
            examples: fit::examples_among(if takes_samples { &near } else { &parts.samples }),
            parts,
            named: self.named,
            needs_checker,
            launcher,
            control: &launcher.control,
            taken,
        };
        let stated = match &self.statement {
            Some(typed) => {
                Some(completion.typed_statement(typed, takes_samples.then_some(&mut near))?)
            }
            None => completion.found_statement()?,
        };
        if let Some((subject, first)) = self.subject.zip(near.first()).filter(|_| takes_samples) {
            let count = text::counted(near.len(), "sample");
            let phrase = format!(
                "{count} from beside {}, such as {}",
                subject.display(),
                first.name
            );
            completion.taken.insert(0, phrase);
            completion.parts.samples.append(&mut near);
        }
        completion.add_the_rest(stated, self.statement.is_some(), &near)?;
        if !completion.taken.is_empty() {
            launcher
                .control
                .note(format!("taking {}", completion.taken.join("; ")));
        }
        Ok(completion.parts)
    }
}

fn spec_of(format: Option<&str>) -> Option<Spec> {
    Spec::parse(format?).ok()
}

impl Completion<'_> {
    fn leave_out(&self, path: &Path, misfit: &str) {
        self.control.note(format!(
            "leaving out {}: it does not fit {misfit}, so it is taken for another problem's",
            path.display()
        ));
    }

    /// The one file that is named for a role, of which a problem has at most one.
    fn sole(&self, role: Role) -> Option<PathBuf> {
        match &self.named.all(role)[..] {
            [] => None,
            [path] => Some(path.clone()),
            [one, other, ..] => {
                let (one, other) = (one.display(), other.display());
                self.control.note(format!(
                    "leaving out {one} and {other}: only one can be meant, so pass it"
                ));
                None
            }
        }
    }

    /// `unused` are samples beside the subject that are not run, since other inputs were typed.
    fn add_the_rest(
        &mut self,
        mut stated: Option<Parts>,
        is_typed: bool,
        unused: &[Sample],
    ) -> Result<()> {
        let stated_format = stated.as_mut().and_then(|stated| stated.format.take());
        let has_statement = stated.is_some();
        if let Some(mut stated) = stated {
            let is_known = |sample: &Sample| {
                let input = sample.input.text().unwrap_or_default();
                self.examples
                    .iter()
                    .any(|example| text::same_tokens(&example.input, &input))
            };
            stated.samples.retain(|sample| !is_known(sample));
            self.parts = std::mem::take(&mut self.parts).or(stated);
            self.examples = fit::examples_among(&self.parts.samples);
        }
        if !(is_typed && stated_format.is_some()) {
            self.add_format()?;
        }
        let has_format = self.parts.format.is_some();
        let whole = stated_format
            .as_ref()
            .filter(|format| format.unread().is_empty());
        self.parts.format = self.parts.format.take().or(whole.cloned());
        self.add_judges()?;
        self.add_validator()?;
        self.add_reference(unused)?;
        self.add_generators()?;
        // A format that lacks rules has guessed bounds, which must not refuse a program's inputs.
        if self.parts.generators.is_empty() && self.parts.validators.is_empty() {
            self.parts.format = self.parts.format.take().or(stated_format);
        }
        if has_statement && !has_format && self.parts.needs_interactor.is_none() {
            self.note_what_was_not_read();
        }
        Ok(())
    }
}
