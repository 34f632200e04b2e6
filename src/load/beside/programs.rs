//! Takes each program or format that was found by its name, if it fits.

use super::fit::{self, Agreement, Example};
use super::names::Role;
use super::{Completion, spec_of};
use crate::exec::Trusted;
use crate::judge::{Checker, Judge};
use crate::lang::Profile;
use crate::load::parts::Maker;
use crate::load::{FormatText, ProgramFile};
use crate::store::samples::Sample;
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;

impl Completion<'_> {
    /// The program, to try it on the examples.
    fn on_trial(
        &self,
        role: &'static str,
        profile: Profile,
        file: &ProgramFile,
    ) -> Result<Arc<Trusted>> {
        let parts = &self.parts;
        let program = Maker::new(
            self.launcher,
            parts.limits,
            &parts.named_files,
            &parts.includes,
        )
        .spare(role, profile, file.clone());
        program.build()?;
        Ok(program)
    }

    pub(super) fn add_format(&mut self) -> Result<()> {
        let Some(path) = self
            .sole(Role::Format)
            .filter(|_| self.parts.format.is_none())
        else {
            return Ok(());
        };
        let format = FormatText::load(&path)?;
        // One that does not parse is taken, so that its mistake is shown.
        if let Some(spec) = spec_of(Some(&format.text)) {
            let mut generated = Vec::new();
            for file in &self.parts.generators {
                let generator = self.on_trial("the generator", Profile::Helper, file)?;
                generated.extend(fit::generated(&generator, &self.control.cancel)?);
            }
            let misfit = fit::misfit_of_format(&spec, &self.examples)
                .or(fit::misfit_of_format(&spec, &generated));
            if let Some(misfit) = misfit {
                self.leave_out(&path, misfit);
                return Ok(());
            }
        }
        self.taken.push(format!("{} as the format", path.display()));
        self.parts.format = Some(format);
        Ok(())
    }

    fn checker_on_trial(&self, file: &ProgramFile) -> Result<Checker> {
        let program = self.on_trial("the checker", Profile::Checker, file)?;
        Ok(Checker::new(program, file.protocol, &self.control.muted()))
    }

    pub(super) fn add_judges(&mut self) -> Result<()> {
        // Samples with answers belong to a problem that is not interactive, unless something says that it is.
        let has_answers = self.examples.iter().any(|example| example.answer.is_some());
        let may_be_interactive = self.parts.needs_interactor.is_some()
            || (!has_answers && self.parts.references.is_empty());
        if let Some(path) = self
            .sole(Role::Interactor)
            .filter(|_| self.parts.interactor.is_none() && may_be_interactive)
        {
            self.taken
                .push(format!("{} as the interactor", path.display()));
            self.parts.interactor = Some(ProgramFile::open(&path, None)?);
        }
        let Some(path) = self
            .sole(Role::Checker)
            .filter(|_| self.needs_checker && self.parts.checker.is_none())
        else {
            return Ok(());
        };
        let file = ProgramFile::open(&path, None)?;
        if has_answers && self.parts.interactor.is_none() {
            let checker = self.checker_on_trial(&file)?;
            if let Some(misfit) =
                fit::misfit_of_checker(&checker, &self.examples, &self.control.cancel)
            {
                self.leave_out(&path, misfit);
                return Ok(());
            }
        }
        self.taken
            .push(format!("{} as the checker", path.display()));
        self.parts.checker = Some(file);
        Ok(())
    }

    pub(super) fn add_validator(&mut self) -> Result<()> {
        let Some(path) = self
            .sole(Role::Validator)
            .filter(|_| self.parts.validators.is_empty())
        else {
            return Ok(());
        };
        let file = ProgramFile::open(&path, None)?;
        let validator = self.on_trial("the validator", Profile::Helper, &file)?;
        match fit::misfit_of_validator(&validator, &self.examples, &self.control.cancel)? {
            Some(misfit) => self.leave_out(&path, misfit),
            None => {
                self.taken
                    .push(format!("{} as the validator", path.display()));
                self.parts.validators.push(file.into());
            }
        }
        Ok(())
    }

    fn agreement(&self, file: &ProgramFile, examples: &[Example]) -> Result<Agreement> {
        if examples.is_empty() || self.parts.interactor.is_some() {
            return Ok(Agreement::Full);
        }
        let reference = self.on_trial("the reference", Profile::Judge, file)?;
        let checker = self
            .parts
            .checker
            .as_ref()
            .map(|file| self.checker_on_trial(file))
            .transpose()?;
        let checker = checker.as_ref().map(|checker| checker as &dyn Judge);
        fit::agreement(&reference, checker, examples, &self.control.cancel)
    }

    fn allow_several_answers(&mut self, reference: &Path, example: &str) {
        let evidence = format!("{} and {example} have different ones", reference.display());
        self.parts
            .comparison
            .several_answers
            .get_or_insert(evidence);
    }

    pub(super) fn add_reference(&mut self, unused: &[Sample]) -> Result<()> {
        if let Some(typed) = self.parts.references.first().cloned() {
            return self.learn_from_unused(&typed, unused);
        }
        for path in self.named.all(Role::BruteForce) {
            let file = ProgramFile::open(&path, None)?;
            let allows_several = self.parts.comparison.several_answers.is_some();
            match self.agreement(&file, &self.examples)? {
                Agreement::Full => {}
                Agreement::OtherAnswer {
                    example,
                    looks_alike,
                } if looks_alike || allows_several => {
                    self.allow_several_answers(&path, &example);
                }
                Agreement::OtherAnswer { example, .. } | Agreement::None(example) => {
                    self.leave_out(&path, &example);
                    continue;
                }
            }
            self.taken
                .push(format!("{} as the reference", path.display()));
            self.parts.references.push(file);
            self.parts.is_brute_force = true;
        }
        Ok(())
    }

    /// A sample that is not run can still show that the reference's answer is only one of several.
    fn learn_from_unused(&mut self, reference: &ProgramFile, unused: &[Sample]) -> Result<()> {
        if !self.needs_checker || self.parts.checker.is_some() || !self.parts.samples.is_empty() {
            return Ok(());
        }
        let spec = spec_of(
            self.parts
                .format
                .as_ref()
                .map(|format| format.text.as_str()),
        );
        let mut examples = fit::examples_among(unused);
        examples.retain(|example| {
            example.answer.is_some()
                && spec
                    .as_ref()
                    .is_none_or(|spec| spec.read(&example.input).is_ok())
        });
        if let Agreement::OtherAnswer {
            example,
            looks_alike,
        } = self.agreement(reference, &examples)?
            && (looks_alike || spec.is_some())
        {
            self.allow_several_answers(reference.path(), &example);
        }
        Ok(())
    }

    pub(super) fn add_generators(&mut self) -> Result<()> {
        if !self.parts.generators.is_empty() {
            return Ok(());
        }
        let spec = spec_of(
            self.parts
                .format
                .as_ref()
                .map(|format| format.text.as_str()),
        );
        for path in self.named.all(Role::Generator) {
            let file = ProgramFile::open(&path, None)?;
            if spec.is_some() || !self.examples.is_empty() {
                let generator = self.on_trial("the generator", Profile::Helper, &file)?;
                let fits = |made: Example| match &spec {
                    Some(spec) => spec.read(&made.input).is_ok(),
                    None => fit::has_layout_of(&made.input, &self.examples),
                };
                if !fit::generated(&generator, &self.control.cancel)?.is_some_and(fits) {
                    self.leave_out(
                        &path,
                        if spec.is_some() {
                            "the format"
                        } else {
                            "the samples"
                        },
                    );
                    continue;
                }
            }
            self.taken
                .push(format!("{} as a generator", path.display()));
            self.parts.generators.push(file);
        }
        Ok(())
    }
}
