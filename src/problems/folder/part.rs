//! One of a folder's own programs, built when first needed.

use crate::model::files;
use crate::model::outcome::{End, JudgeLimits, Limits, MEGABYTE, Outcome};
use crate::model::text;
use crate::runner::language::LimitPolicy;
use crate::runner::{Extras, Mode, Program, SourceFile};
use anyhow::{Result, anyhow, bail};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

const OUTPUT_LIMIT: u64 = 64 * MEGABYTE;
/// Larger inputs gain nothing from a warm runner.
const MAX_WARM_INPUT: usize = 1 << 18;
const AUDITED_FIRST: usize = 3;
const AUDIT_EVERY: usize = 128;

/// Bad text may well cause a `ValueError` or an `IndexError` in its reader, but not these.
const OWN_BUGS: [&str; 7] = [
    "NameError",
    "UnboundLocalError",
    "AttributeError",
    "ImportError",
    "ModuleNotFoundError",
    "FileNotFoundError",
    "ReferenceError",
];

/// A checker or a validator that crashes exits with 1, just as when it objects.
pub fn died_of_own_bug(outcome: &Outcome) -> bool {
    // A pattern that does not match gives `None`, which is the text's doing.
    let mut lines = outcome
        .stderr
        .lines()
        .filter(|line| !line.contains("'NoneType' object"));
    lines.any(|line| OWN_BUGS.iter().any(|sign| line.starts_with(sign)))
}

pub struct Part {
    /// Such as "the reference".
    role: &'static str,
    pub name: String,
    pub file: SourceFile,
    policy: LimitPolicy,
    warm_outputs: AtomicUsize,
    program: OnceLock<Result<Program, String>>,
}

impl Part {
    pub fn new(role: &'static str, file: SourceFile, judge: JudgeLimits) -> Self {
        // These programs are trusted, so their limits only catch one that is stuck.
        let time = Some(judge.time.saturating_mul(10).max(Duration::from_secs(20)));
        let policy = LimitPolicy {
            judge,
            time,
            memory_mb: Some((2 * judge.memory_mb).max(2048)),
        };
        Self {
            role,
            name: files::name_of(&file.path),
            file,
            policy,
            warm_outputs: 0.into(),
            program: OnceLock::new(),
        }
    }

    pub fn program(&self) -> Result<&Program> {
        let build = || {
            let mut program = Program::from_source(&self.file, &self.policy)
                .map_err(|error| format!("{error:#}"))?;
            // Every verdict rests on these answers, so only a fork is safe enough.
            program.restrict(|mode| mode == Mode::ForkServer);
            Ok(program)
        };
        self.program.get_or_init(build).as_ref().map_err(|error| {
            match error.contains("testlib.h: No such file") {
                true => anyhow!(
                    "{} {} needs testlib.h: put it in the problem's folder, or pass --include DIR",
                    self.role,
                    self.name
                ),
                false => anyhow!("cannot build {} {}: {error}", self.role, self.name),
            }
        })
    }

    fn run_cold(&self, input: &str, extras: &Extras) -> Result<Outcome> {
        let program = self.program()?;
        program.run_cold(
            input,
            extras,
            &Limits {
                output: OUTPUT_LIMIT,
                ..program.limits
            },
            &|| false,
        )
    }

    pub fn run(&self, input: &str, extras: &Extras) -> Result<Outcome> {
        let program = self.program()?;
        let may_be_warm =
            extras.arguments.is_empty() && !input.is_empty() && input.len() <= MAX_WARM_INPUT;
        let limits = Limits {
            output: OUTPUT_LIMIT,
            ..program.limits
        };
        let warm = may_be_warm
            .then(|| program.run_warm(input, &limits, &|| false))
            .transpose()?
            .flatten();
        warm.map_or_else(|| self.run_cold(input, extras), |(_, outcome)| Ok(outcome))
    }

    /// Its output, which it must give without failing.
    pub fn output(&self, input: &str, extras: &Extras) -> Result<String> {
        let mut outcome = self.run(input, extras)?;
        if outcome.usage.is_none() {
            let earlier = self.warm_outputs.fetch_add(1, Ordering::Relaxed);
            let is_audited = earlier < AUDITED_FIRST || earlier.is_multiple_of(AUDIT_EVERY);
            if is_audited || outcome.end != End::Finished || outcome.stdout.is_empty() {
                let warm = std::mem::replace(&mut outcome, self.run_cold(input, extras)?);
                if warm.end != outcome.end || warm.stdout != outcome.stdout {
                    self.program()?
                        .abandon(Mode::ForkServer, "an audit found a difference");
                }
            }
        }
        self.finished(outcome, input, extras)
    }

    /// Its output in a fresh process.
    pub fn cold_output(&self, input: &str) -> Result<String> {
        self.finished(
            self.run_cold(input, &Extras::default())?,
            input,
            &Extras::default(),
        )
    }

    /// A file that its source names, and that changes its output once it holds the input.
    pub fn file_it_reads(
        &self,
        input: &str,
        is_same: impl Fn(&str) -> Result<bool>,
    ) -> Result<Option<&str>> {
        for name in self.program()?.local_files().iter().take(3) {
            let outcome = self.run_cold(
                input,
                &Extras {
                    arguments: &[],
                    files: &[(name, input)],
                },
            )?;
            // Many programs switch to files on both sides when one is there, and then print nothing.
            if outcome.end == End::Finished
                && !outcome.stdout.trim().is_empty()
                && !is_same(&outcome.stdout)?
            {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// The output of a run that must have ended well.
    pub fn finished(&self, outcome: Outcome, input: &str, extras: &Extras) -> Result<String> {
        match outcome {
            Outcome {
                end: End::Finished,
                stdout,
                ..
            } => Ok(stdout),
            outcome => bail!(
                self.breakdown(
                    &outcome,
                    extras
                        .arguments
                        .first()
                        .map(|seed| format!("with the seed {seed}")),
                    input
                )
            ),
        }
    }

    /// Says that this program, not the subject, has failed.
    pub fn breakdown(&self, outcome: &Outcome, occasion: Option<String>, input: &str) -> String {
        let mut message = format!("{} {} is broken: it {}", self.role, self.name, outcome.end);
        message.extend(occasion.map(|occasion| format!(" {occasion}")));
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
