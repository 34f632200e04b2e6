//! Gives a problem its format and its sources of cases.

use super::ProgramFile;
use super::parts::{FormatText, Maker, Parts};
use crate::format::{Spec, USUAL_FORMS};
use crate::lang::Profile;
use crate::problem::{Problem, Provenance, Source};
use crate::sources::{
    FromFormat, Generators, NoInput, PackageTests, SingleGenerator, SingleGenerators, StoredInputs,
};
use crate::store::samples::{self, Stored};
use crate::validity::{Origin, TextFormat, Validator};
use anyhow::{Result, anyhow};
use std::sync::Arc;

impl Parts {
    pub(super) fn fit_inputs(self, problem: &mut Problem, maker: &mut Maker) -> Result<()> {
        let control = &maker.launcher.control.clone();
        let parse = |format: &FormatText| {
            let origin = &format.origin;
            Spec::parse(&format.text)
                .map_err(|error| anyhow!("cannot use {origin}: {error}\n\n{USUAL_FORMS}"))
        };
        let spec = self.format.as_ref().map(parse).transpose()?;
        spec.iter()
            .flat_map(Spec::doubts)
            .for_each(|doubt| control.warn(doubt));
        let validators = self
            .validators
            .into_iter()
            .map(|file| file.into_part(maker));
        let validator = Validator::of(validators.collect::<Result<_>>()?, control);
        let has_validator = validator.is_some();
        let has_generators = !self.generators.is_empty();
        let keeps_own_sources = spec.is_none() && !has_generators && !problem.sources.is_empty();
        let text_format = Arc::new(TextFormat {
            spec: spec.clone(),
            validator,
            references: Arc::clone(&problem.references),
            cancel: control.cancel.clone(),
            ..TextFormat::default()
        });
        // Only a built-in problem has sources by now, and a format of its own.
        if spec.is_some() || has_validator || problem.sources.is_empty() {
            problem.format = text_format.clone();
        }
        let format = &problem.format;
        let mut sources: Vec<Arc<dyn Source>> = Vec::new();
        if !self.samples.is_empty() {
            sources.push(Arc::new(StoredInputs::new(
                self.samples,
                Arc::clone(format),
            )));
        }
        if !self.corpus.is_empty() {
            sources.push(Arc::new(StoredInputs::corpus(
                self.corpus,
                Arc::clone(format),
            )));
        }
        if !self.tests.is_empty() {
            let format = Arc::clone(format);
            sources.push(Arc::new(PackageTests::new(self.tests, format)));
        }
        if keeps_own_sources {
            sources.append(&mut problem.sources);
        }
        if has_generators {
            let programs = self
                .generators
                .into_iter()
                .map(|file| maker.later("the generator", Profile::Helper, file));
            sources.push(Arc::new(Generators::new(
                programs.collect(),
                Arc::clone(format),
                control,
            )));
        }
        if !self.single_generators.is_empty() {
            let single = |file: ProgramFile| SingleGenerator {
                answer: samples::answer_file(file.path()).map(Stored::File),
                program: maker.later("the generator", Profile::Helper, file),
            };
            let generators = self.single_generators.into_iter().map(single).collect();
            sources.push(Arc::new(SingleGenerators {
                generators,
                format: Arc::clone(format),
                control: control.clone(),
            }));
        }
        let has_examples = !sources.is_empty() && !keeps_own_sources;
        // A brute force that was written for the occasion is meant to take any small input of the format.
        let provenance = if !problem.about.unread.is_empty() {
            Provenance::Guessed
        } else if self.is_brute_force {
            Provenance::Generated
        } else {
            Provenance::Validated
        };
        let made = match spec {
            Some(_) => Some((Origin::Stated, provenance)),
            None if has_validator && has_examples => Some((Origin::Learned, Provenance::Validated)),
            _ if has_examples && !has_generators && self.is_brute_force => {
                Some((Origin::Guessed, Provenance::Guessed))
            }
            _ => None,
        };
        let (origin, provenance) = made.unzip();
        text_format.infer_from(&sources, origin);
        if let Some(provenance) = provenance {
            sources.push(Arc::new(FromFormat::new(text_format, provenance, control)));
        }
        if sources.is_empty() && self.has_no_input {
            sources.push(Arc::new(NoInput));
        }
        problem.sources = sources;
        Ok(())
    }
}
