//! Asks a problem's validators about inputs.

use crate::exec::policy::Care;
use crate::exec::{Io, Launcher, Program, Trusted};
use crate::judge::Protocol;
use crate::lang::Profile;
use crate::model::{Cancel, Control, End, Outcome, Reply, Verdict, text};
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

/// One program that an input must pass.
pub struct Part {
    program: Arc<Trusted>,
    protocol: Protocol,
    /// Another build of it, made only if a large input comes.
    optimized: Option<Trusted>,
}

impl Part {
    pub fn new(program: Arc<Trusted>, protocol: Protocol, launcher: &Arc<Launcher>) -> Self {
        let built = program.executor.program();
        let optimized = built.and_then(|built| built.rebuilt_for(Profile::Optimized, launcher));
        Self {
            optimized: optimized.map(|build| Trusted::new(program.role(), build)),
            program,
            protocol,
        }
    }

    fn run(&self, input: &str, care: Care, cancel: &Cancel) -> Result<Outcome> {
        let optimized = self
            .optimized
            .as_ref()
            .filter(|_| input.len() > LARGE_BYTES);
        optimized
            .unwrap_or(&self.program)
            .run(Io::input(input), care, cancel)
    }

    /// Why it has refused the input, unless it has broken down.
    fn objection_in(&self, outcome: &Outcome, input: &str) -> Result<String> {
        // ICPC's rules let a validator refuse by dying of anything.
        let has_bug = self.protocol != Protocol::Icpc && self.program.crashed_by_own_bug(outcome);
        if !outcome.end.is_crash() || has_bug {
            bail!(self.program.breakdown(outcome, "", input));
        }
        let words = format!("{}{}", outcome.stdout, outcome.stderr);
        let reason = match text::tail(&words, 1) {
            "" => format!("it {}", outcome.end),
            last_line => text::clip(last_line, 300).into_owned(),
        };
        let advice = self.protocol.advice(outcome.end, "--validator-protocol");
        Ok(format!(
            "{} rejects it: {reason}{advice}",
            self.program.name()
        ))
    }
}

pub struct Validator {
    /// There is at least one.
    parts: Vec<Part>,
    control: Control,
    can_reject: OnceLock<bool>,
    longest_candidate: AtomicUsize,
}

impl Validator {
    pub fn of(parts: Vec<Part>, control: &Control) -> Option<Self> {
        (!parts.is_empty()).then(|| Self {
            parts,
            control: control.clone(),
            can_reject: OnceLock::new(),
            longest_candidate: usize::MAX.into(),
        })
    }

    /// The program, if one alone decides.
    pub(super) fn sole_program(&self) -> Option<&Program> {
        match &self.parts[..] {
            [sole] => sole.program.executor.program(),
            _ => None,
        }
    }

    /// The first part that does not accept the input, and its run.
    fn first_refusal(&self, input: &str, care: Care) -> Result<Option<(&Part, Outcome)>> {
        for part in &self.parts {
            let outcome = part.run(input, care, &self.control.cancel)?;
            if outcome.end != End::Finished {
                return Ok(Some((part, outcome)));
            }
        }
        Ok(None)
    }

    /// Why it rejects an input that somebody has put forward as valid.
    pub fn objection(&self, input: &str) -> Result<Option<String>> {
        let Some((part, outcome)) = self.first_refusal(input, Care::Usual)? else {
            // An acceptance is worth nothing, and the user is told so, if it accepts everything.
            self.can_reject();
            return Ok(None);
        };
        part.objection_in(&outcome, input).map(Some)
    }

    /// For an input of our own making, where a mistaken refusal does no harm.
    pub fn reply_to(&self, candidate: &str) -> Result<Reply> {
        if candidate.len() > self.longest_candidate.load(Relaxed) {
            return Ok(Reply::Unknown);
        }
        let Some((part, outcome)) = self.first_refusal(candidate, Care::Quick)? else {
            return Ok(Reply::Valid);
        };
        // Nobody promised that it could afford more than the problem's own tests.
        let is_overloaded = outcome.end.verdict().is_some_and(Verdict::depends_on_load);
        if is_overloaded && candidate.len() > LARGE_BYTES {
            self.longest_candidate
                .fetch_min(candidate.len() / SPARING_DIVISOR, Relaxed);
            self.control.warn(format!(
                "{} runs out of time or memory on large inputs, so those are untested",
                part.program.title()
            ));
            return Ok(Reply::Unknown);
        }
        part.objection_in(&outcome, candidate)?;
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
                     It must refuse an invalid input, by its exit status",
                    self.parts[0].program.title()
                ));
            }
            !accepts_all
        })
    }
}
