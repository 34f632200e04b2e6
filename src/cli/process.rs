//! What a command needs of the process that it runs in: workers, signals and an exit status.

use crate::engine::RunOutcome;
use crate::exec::Launcher;
use crate::model::{Cancel, Control, Notice};
use crate::{report, sys};
use anyhow::Result;
use std::sync::Arc;

/// How a job that could be done came out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Clean,
    Finding,
    /// Something was seen that a person must look at.
    Unsure,
    /// The problem's own programs are not what they claim to be, as the report has said.
    Unsound,
}

impl Status {
    pub fn of(has_finding: bool) -> Self {
        if has_finding {
            Self::Finding
        } else {
            Self::Clean
        }
    }
}

impl From<RunOutcome> for Status {
    fn from(outcome: RunOutcome) -> Self {
        match outcome {
            RunOutcome::Passed => Self::Clean,
            RunOutcome::Failed => Self::Finding,
            RunOutcome::Unsure => Self::Unsure,
        }
    }
}

#[derive(Default)]
pub struct Process {
    /// Set once signals are caught. Until then Ctrl-C simply ends the process.
    interrupt: Option<Cancel>,
}

impl Process {
    /// Sets up the workers, and the signals that stop them in good order.
    pub fn start_workers(&mut self, jobs: Option<usize>) -> Result<()> {
        self.interrupt = Some(sys::catch_interrupts()?);
        let wanted = jobs.unwrap_or(std::thread::available_parallelism().map_or(1, usize::from));
        let workers = wanted.min(Launcher::max_workers());
        if workers < wanted {
            report::note(&format!(
                "`ulimit -n` leaves room for only {workers} of {wanted} jobs"
            ));
        }
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(workers)
            .build_global()?)
    }

    pub fn cancel(&self) -> Cancel {
        self.interrupt.clone().unwrap_or_else(Cancel::never)
    }

    pub fn is_interrupted(&self) -> bool {
        self.cancel().is_requested()
    }

    /// For a command that has no summary to keep its warnings for.
    pub fn plain_launcher(&self) -> Arc<Launcher> {
        let listener = |notice: &Notice| {
            let (Notice::Note(text) | Notice::Warning(text) | Notice::Waiting(text)) = notice;
            report::note(text);
        };
        Launcher::new(Control::new(self.cancel(), listener))
    }
}

/// A seed that any JSON reader holds exactly, and a person can retype.
pub fn random_seed() -> u64 {
    rand::random::<u32>().into()
}
