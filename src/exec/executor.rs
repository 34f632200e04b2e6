//! What the rest of banrye runs: a program, or a function in this process.

use super::io::Io;
use super::program::Program;
use crate::lang::StartCost;
use crate::model::{Cancel, Limits, Outcome, WarmMode};
use anyhow::Result;

/// Anything that turns an input into an output. Its failure is an [`Outcome`];
/// `Err` means that it could not be run.
pub trait Executor: Send + Sync {
    fn name(&self) -> &str;
    fn limits(&self) -> Limits;
    /// A run that no earlier run can have affected.
    fn run_cold(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Outcome>;

    /// A quick run that may need confirming; `None` if only a cold run can tell.
    fn run_warm(&self, _io: &Io, _limits: &Limits, _cancel: &Cancel) -> Result<Option<Outcome>> {
        Ok(None)
    }

    /// Stops using a warm mode that has been caught out.
    fn abandon(&self, _mode: WarmMode, _reason: &str) {}

    fn start_cost(&self) -> StartCost {
        StartCost::Native
    }

    /// What a run costs before the program's own work: a warm one is as cheap as a native start.
    fn run_cost(&self) -> StartCost {
        match self.program().and_then(Program::warm_mode) {
            Some(_) => StartCost::Native,
            None => self.start_cost(),
        }
    }

    /// `None` for a function in this process.
    fn program(&self) -> Option<&Program> {
        None
    }
}

impl Executor for Program {
    fn name(&self) -> &str {
        &self.name
    }

    fn limits(&self) -> Limits {
        self.limits
    }

    fn run_cold(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Outcome> {
        self.run_in_fresh_process(io, limits, cancel)
    }

    fn run_warm(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Option<Outcome>> {
        self.run_by_server(io, limits, cancel)
    }

    fn abandon(&self, mode: WarmMode, reason: &str) {
        self.fall_back_from(mode, reason);
    }

    fn start_cost(&self) -> StartCost {
        self.cost_of_starting()
    }

    fn program(&self) -> Option<&Program> {
        Some(self)
    }
}
