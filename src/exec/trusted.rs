//! One of the problem's own programs: a reference, a generator, a validator or
//! a checker. When it fails, the problem is broken and the subject is not.

use super::audit::{Auditor, WarmRun};
use super::executor::Executor;
use super::io::Io;
use super::policy::{Assessment, Care, DIFFERENCE, Run};
use super::program::Program;
use crate::model::{Cancel, End, Limits, Outcome, WarmMode, lock, text};
use anyhow::{Context, Result, bail};
use std::sync::Mutex;

pub struct Trusted {
    /// Such as "the reference".
    role: &'static str,
    pub executor: Box<dyn Executor>,
    auditor: Mutex<Auditor>,
    /// The way of its last warm run.
    warm_mode: Mutex<Option<WarmMode>>,
}

struct Believed {
    outcome: Outcome,
    is_harmless: bool,
}

impl Assessment for Believed {
    fn is_good(&self) -> bool {
        self.is_harmless || self.outcome.is_good()
    }
}

impl Trusted {
    pub fn new(role: &'static str, executor: impl Executor + 'static) -> Self {
        Self {
            role,
            auditor: Mutex::new(Auditor::sparing(executor.start_cost())),
            executor: Box::new(executor),
            warm_mode: Mutex::default(),
        }
    }

    pub fn name(&self) -> &str {
        self.executor.name()
    }

    pub fn role(&self) -> &'static str {
        self.role
    }

    /// Its role and its name.
    pub fn title(&self) -> String {
        format!("{} {}", self.role, self.name())
    }

    pub fn build(&self) -> Result<()> {
        let built = self
            .executor
            .program()
            .map_or(Ok(()), |program| program.build());
        built.with_context(|| format!("cannot build {}", self.title()))
    }

    /// Whether [`build`](Self::build) would return at once.
    pub fn is_built(&self) -> bool {
        self.executor.program().is_none_or(Program::is_built)
    }

    pub fn run(&self, io: Io, care: Care, cancel: &Cancel) -> Result<Outcome> {
        self.run_within(io, self.executor.limits(), care, cancel)
    }

    /// An interrupted run is an error, since nothing can go on without its result.
    pub fn run_within(
        &self,
        io: Io,
        limits: Limits,
        care: Care,
        cancel: &Cancel,
    ) -> Result<Outcome> {
        self.run_believing(io, limits, care, &|_| false, cancel)
    }

    /// The same, but a warm run that `is_harmless` is believed although it failed.
    pub fn run_believing(
        &self,
        io: Io,
        limits: Limits,
        care: Care,
        is_harmless: &dyn Fn(&Outcome) -> bool,
        cancel: &Cancel,
    ) -> Result<Outcome> {
        self.build()?;
        let run = Run {
            executor: self.executor.as_ref(),
            io,
            limits,
            cancel,
        };
        let assess = |outcome| {
            let is_harmless = is_harmless(&outcome);
            Ok(Believed {
                outcome,
                is_harmless,
            })
        };
        let mut outcome = run.assessed(care, assess)?.outcome;
        if outcome.warm_mode.is_some() {
            *lock(&self.warm_mode) = outcome.warm_mode;
        }
        if outcome.warm_mode.is_some() && self.is_audit_due(&io, &outcome) {
            let fresh = run.cold()?;
            if !fresh.matches(&outcome) && fresh.end != End::Cancelled {
                self.stop_running_warm();
            }
            outcome = fresh;
        }
        if outcome.end == End::Cancelled {
            bail!("interrupted");
        }
        Ok(outcome)
    }

    pub fn has_run_warm(&self) -> bool {
        lock(&self.warm_mode).is_some()
    }

    /// A warm run of it has been shown wrong.
    pub fn stop_running_warm(&self) {
        if let Some(mode) = *lock(&self.warm_mode) {
            self.executor.abandon(mode, DIFFERENCE);
        }
    }

    fn is_audit_due(&self, io: &Io, outcome: &Outcome) -> bool {
        let run = WarmRun {
            input: io.stdin,
            output: &outcome.stdout,
            is_boundary: false,
            features: &[u64::from(outcome.end == End::Finished)],
        };
        !lock(&self.auditor).choose(&[run]).is_empty()
    }

    /// Its output, which it must give without failing.
    pub fn output(&self, io: Io, care: Care, cancel: &Cancel) -> Result<String> {
        let outcome = self.run(io, care, cancel)?;
        if outcome.end != End::Finished {
            bail!(self.breakdown(&outcome, "", io.stdin));
        }
        Ok(outcome.stdout)
    }

    /// A checker or a validator that crashes exits with 1, just as when it objects.
    pub fn crashed_by_own_bug(&self, outcome: &Outcome) -> bool {
        let program = self.executor.program();
        program.is_some_and(|program| program.crashed_by_own_bug(outcome))
    }

    pub fn threw(&self, outcome: &Outcome) -> bool {
        let program = self.executor.program();
        program.is_some_and(|program| program.threw(outcome))
    }

    /// The message or the source line of the assertion whose failure ended the run.
    pub fn failed_assertion(&self, outcome: &Outcome) -> Option<String> {
        self.executor.program()?.failed_assertion(outcome)
    }

    /// Whether it has said, in a reference's way, that the input breaks a guarantee.
    pub fn declined(&self, outcome: &Outcome) -> bool {
        const DECLINING_STATUS: i32 = 77;
        outcome.end == End::Status(DECLINING_STATUS) || self.failed_assertion(outcome).is_some()
    }

    /// Says that this program, not the subject, has failed.
    pub fn breakdown(&self, outcome: &Outcome, occasion: &str, input: &str) -> String {
        let mut message = format!("{} is broken: it {}{occasion}", self.title(), outcome.end);
        if !input.is_empty() {
            message += &format!(" on this input:\n{}", text::excerpt(input));
        }
        if !outcome.stderr.trim().is_empty() {
            message += &format!(
                "\nIts stderr ends:\n{}",
                text::excerpt(text::tail(&outcome.stderr, 6))
            );
        }
        message
    }
}
