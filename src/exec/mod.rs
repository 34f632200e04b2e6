//! Runs any program in any role: builds it, holds it to its limits, keeps it
//! warm, and decides when a warm run can be believed.

mod audit;
mod build;
mod cache;
pub mod command;
mod detached;
pub mod dialogue;
mod function;
mod launcher;
mod limits;
pub mod policy;
mod program;
mod source;
mod trusted;
mod warm;
mod workspace;

pub use audit::{Auditor, WarmRun};
pub use detached::serve_as_builder;
pub use function::Function;
pub use launcher::Launcher;
pub use limits::LimitPolicy;
pub use program::{Program, Settings};
pub use source::SourceFile;
pub use trusted::Trusted;

use crate::lang::StartCost;
use crate::model::{Cancel, Limits, Outcome, WarmMode};
use anyhow::Result;
use std::sync::Arc;

/// A file that is put in a run's working folder.
#[derive(Clone, Copy)]
pub struct GivenFile<'a> {
    pub name: &'a str,
    pub contents: &'a str,
}

/// What one run is given.
#[derive(Clone, Copy, Default)]
pub struct Io<'a> {
    pub stdin: &'a str,
    /// Single words, without spaces.
    pub arguments: &'a [&'a str],
    pub files: &'a [GivenFile<'a>],
    /// For a language whose string hashes differ between runs.
    pub hash_seed: u32,
    /// For a cold run that talks to another program, in place of reading `stdin`.
    pub seat: Option<&'a Arc<dialogue::Seat>>,
}

impl<'a> Io<'a> {
    pub fn input(stdin: &'a str) -> Self {
        Self {
            stdin,
            ..Self::default()
        }
    }

    fn bytes(&self) -> usize {
        self.stdin.len()
            + self
                .files
                .iter()
                .map(|file| file.contents.len())
                .sum::<usize>()
    }
}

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
