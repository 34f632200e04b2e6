//! What inputs can be built against a program.

use super::Program;
use crate::exec::build::CachedBuilder;
use crate::hacks::Hack;
use crate::lang::hacks_against;
use anyhow::{Context, Result};

impl Program {
    /// Those that its source could suffer from; none if it has no source.
    pub fn hacks(&self) -> Result<Vec<Hack>> {
        let Some(source) = self.source() else {
            return Ok(Vec::new());
        };
        let builder = CachedBuilder::new(self.launcher.cache()?, &self.launcher.control, &[]);
        hacks_against(source.dialect.language, &source.text()?, &builder)
            .with_context(|| format!("cannot ask the toolchain of {} what to hack", self.name))
    }
}
