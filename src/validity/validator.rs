//! Asks a validator program about inputs.

use crate::exec::policy::Care;
use crate::exec::{Io, Launcher, Trusted};
use crate::lang::Profile;
use crate::model::{Control, End, Outcome, Reply, Verdict, text};
use anyhow::{Result, bail};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// Unoptimized, testlib reads about half a megabyte a second.
const LARGE_BYTES: usize = 1 << 18;
/// After an input that was too much for it, it is asked about none longer than this share of that one.
const SPARING_DIVISOR: usize = 8;
/// Enough of a traceback to show which assertion failed.
const COMPLAINT_LINES: usize = 4;
const NONSENSE: [&str; 2] = ["", "?! nonsense\n\n\n-0 x\n"];

pub struct Validator {
    program: Arc<Trusted>,
    /// Another build of it, made only if a large input comes.
    optimized: Option<Trusted>,
    control: Control,
    can_reject: OnceLock<bool>,
    longest_candidate: AtomicUsize,
}

impl Validator {
    pub fn new(program: Arc<Trusted>, launcher: &Arc<Launcher>) -> Self {
        let built = program.executor.program();
        let optimized = built.and_then(|built| built.rebuilt_for(Profile::Optimized, launcher));
        Self {
            optimized: optimized.map(|build| Trusted::new(program.role(), build)),
            program,
            control: launcher.control.clone(),
            can_reject: OnceLock::new(),
            longest_candidate: usize::MAX.into(),
        }
    }

    /// Why it rejects an input that somebody has put forward as valid.
    pub fn objection(&self, input: &str) -> Result<Option<String>> {
        let objection = self.objection_in(&self.run(input, Care::Usual)?, input)?;
        // An acceptance is worth nothing, and the user is told so, if it accepts everything.
        if objection.is_none() {
            self.can_reject();
        }
        Ok(objection)
    }

    /// For an input of our own making, where a mistaken refusal does no harm.
    pub fn reply_to(&self, candidate: &str) -> Result<Reply> {
        if candidate.len() > self.longest_candidate.load(Relaxed) {
            return Ok(Reply::Unknown);
        }
        let outcome = self.run(candidate, Care::Quick)?;
        // Nobody promised that it could afford more than the problem's own tests.
        let is_overloaded = outcome.end.verdict().is_some_and(Verdict::depends_on_load);
        if is_overloaded && candidate.len() > LARGE_BYTES {
            self.longest_candidate
                .fetch_min(candidate.len() / SPARING_DIVISOR, Relaxed);
            self.control.warn(format!(
                "{} runs out of time or memory on large inputs, so those are untested",
                self.program.title()
            ));
            return Ok(Reply::Unknown);
        }
        if self.objection_in(&outcome, candidate)?.is_none() {
            return Ok(Reply::Valid);
        }
        let words = format!("{}{}", outcome.stdout, outcome.stderr);
        Ok(Reply::Complaint(
            text::tail(&words, COMPLAINT_LINES).to_owned(),
        ))
    }

    /// Whether it minds more spaces at the ends of the lines of an input that it accepts.
    pub fn is_strict_about_spacing(&self, valid: &str) -> Result<bool> {
        let padded: String = valid.lines().flat_map(|line| [line, "   \n"]).collect();
        Ok(self.reply_to(&padded)? != Reply::Valid)
    }

    /// Warns, once, if it does not.
    pub fn can_reject(&self) -> bool {
        *self.can_reject.get_or_init(|| {
            let accepts_all = NONSENSE
                .iter()
                .all(|input| matches!(self.reply_to(input), Ok(Reply::Valid)));
            if accepts_all {
                self.control.warn(format!(
                    "{} accepts nonsense, and an empty input too, so it is not relied on. \
                     It must exit with a status other than 0 on an invalid input",
                    self.program.title()
                ));
            }
            !accepts_all
        })
    }

    fn run(&self, input: &str, care: Care) -> Result<Outcome> {
        let optimized = self
            .optimized
            .as_ref()
            .filter(|_| input.len() > LARGE_BYTES);
        optimized
            .unwrap_or(&self.program)
            .run(Io::input(input), care, &self.control.cancel)
    }

    fn objection_in(&self, outcome: &Outcome, input: &str) -> Result<Option<String>> {
        if outcome.end == End::Finished {
            return Ok(None);
        } else if !outcome.end.is_crash() || self.program.crashed_by_own_bug(outcome) {
            bail!(self.program.breakdown(outcome, "", input));
        }
        let words = format!("{}{}", outcome.stdout, outcome.stderr);
        let reason = match text::tail(&words, 1) {
            "" => format!("it {}", outcome.end),
            last_line => text::clip(last_line, 300).into_owned(),
        };
        Ok(Some(format!(
            "{} rejects it: {reason}",
            self.program.name()
        )))
    }
}
