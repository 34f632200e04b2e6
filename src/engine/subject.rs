//! The thing under test: a program, or a function in this process.

use crate::model::outcome::{End, Limits, MEGABYTE, Outcome};
use crate::runner::{Extras, Mode, Program, Stop};
use anyhow::Result;
use std::time::Duration;

pub trait Subject: Send + Sync {
    fn limits(&self) -> Limits;
    /// A run that no earlier run can have affected.
    fn run_cold(&self, input: &str, limits: &Limits, stop: Stop) -> Result<Outcome>;
    /// How many runs a shrink can afford.
    fn spare_runs(&self) -> usize;

    /// A quick run that may need confirming; `None` if only a cold run can tell.
    fn run_warm(
        &self,
        _input: &str,
        _limits: &Limits,
        _stop: Stop,
    ) -> Result<Option<(Mode, Outcome)>> {
        Ok(None)
    }

    /// Stops using a warm mode that has been caught out.
    fn abandon(&self, _mode: Mode, _reason: &str) {}

    fn take_notes(&self) -> Vec<String> {
        Vec::new()
    }

    fn program(&self) -> Option<&Program> {
        None
    }
}

impl Subject for Program {
    fn limits(&self) -> Limits {
        self.limits
    }

    fn run_cold(&self, input: &str, limits: &Limits, stop: Stop) -> Result<Outcome> {
        Program::run_cold(self, input, &Extras::default(), limits, stop)
    }

    fn spare_runs(&self) -> usize {
        if self.mode() != Mode::Cold || self.starts_quickly() {
            6000
        } else {
            600
        }
    }

    fn run_warm(
        &self,
        input: &str,
        limits: &Limits,
        stop: Stop,
    ) -> Result<Option<(Mode, Outcome)>> {
        Program::run_warm(self, input, limits, stop)
    }

    fn abandon(&self, mode: Mode, reason: &str) {
        Program::abandon(self, mode, reason);
    }

    fn take_notes(&self) -> Vec<String> {
        Program::take_notes(self)
    }

    fn program(&self) -> Option<&Program> {
        Some(self)
    }
}

/// A function from input to output; `None` means that it cannot afford the input.
pub struct InProcess<F>(pub F);

impl<F: Fn(&str) -> Result<Option<String>> + Send + Sync> Subject for InProcess<F> {
    fn limits(&self) -> Limits {
        let unlimited = Duration::from_secs(u32::MAX.into());
        Limits {
            time: unlimited,
            cutoff: unlimited,
            memory: u32::MAX as u64 * MEGABYTE,
            output: MEGABYTE,
        }
    }

    fn run_cold(&self, input: &str, _: &Limits, _: Stop) -> Result<Outcome> {
        Ok(self.0(input)?.map_or(Outcome::ended(End::Skipped), Outcome::printed))
    }

    fn spare_runs(&self) -> usize {
        6000
    }
}
