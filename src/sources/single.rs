//! Programs that each print one input, usually a large one.

use super::generators::printed_case;
use crate::exec::policy::Care;
use crate::exec::{Io, Trusted};
use crate::model::{Control, Listing};
use crate::problem::{Batch, Case, Format, Plan, Source, Stream};
use crate::store::samples::{Stored, with_answer};
use anyhow::Result;
use std::sync::Arc;

pub struct SingleGenerator {
    pub program: Arc<Trusted>,
    pub answer: Option<Stored>,
}

pub struct SingleGenerators {
    pub generators: Vec<SingleGenerator>,
    pub format: Arc<dyn Format>,
    pub control: Control,
}

impl SingleGenerators {
    fn case(&self, generator: &SingleGenerator) -> Result<Case> {
        let name = generator.program.name();
        let printed = generator
            .program
            .output(Io::default(), Care::Fresh, &self.control.cancel)?;
        let case = Case {
            is_heavy: true,
            ..printed_case(self.format.as_ref(), &self.control, &printed, name, name)?
        };
        with_answer(case, generator.answer.as_ref())
    }
}

impl Source for SingleGenerators {
    fn families(&self) -> Vec<Listing> {
        let listing = |generator: &SingleGenerator| {
            Listing::new(generator.program.name(), "a generator of one input")
        };
        self.generators.iter().map(listing).collect()
    }

    fn open<'a>(&'a self, plan: &Plan) -> Result<Box<dyn Stream<'a> + 'a>> {
        let wanted: Vec<_> = self
            .generators
            .iter()
            .filter(|generator| plan.wants(generator.program.name()))
            .collect();
        Ok(Box::new(Some(Batch::new(wanted.len(), move |index| {
            self.case(wanted[index]).map(Some)
        }))))
    }
}
