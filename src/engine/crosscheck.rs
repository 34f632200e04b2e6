//! Tests the oracle against the other references and against stored answers,
//! so that its bug is never blamed on the subject.

use crate::exec::Trusted;
use crate::exec::policy::Care;
use crate::judge::Task;
use crate::model::text::{self, brief};
use crate::model::{Cancel, Control};
use crate::problem::{Backing, Case, Problem};
use anyhow::{Result, bail};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The part of the workers' time that the references get, in all, while a subject is tested.
const SHARE_PERCENT: u32 = 5;
/// They run on a search's first cases whatever that costs.
const ALWAYS_FIRST: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct ReferenceTally {
    pub name: String,
    pub agreed: usize,
    /// Too large for it, or over its share of the time.
    pub skipped: usize,
}

struct Witness<'a> {
    program: &'a Trusted,
    agreed: AtomicUsize,
    skipped: AtomicUsize,
    nanoseconds: AtomicU64,
}

pub struct CrossCheck<'a> {
    problem: &'a Problem,
    witnesses: Vec<Witness<'a>>,
    /// When the search began, if the references are rationed.
    rationed_since: Option<Instant>,
    has_reported_failure: AtomicBool,
}

impl<'a> CrossCheck<'a> {
    pub fn new(problem: &'a Problem, is_rationed: bool) -> Self {
        let witnesses = problem.references.others().iter().map(|solver| Witness {
            program: &solver.program,
            agreed: 0.into(),
            skipped: 0.into(),
            nanoseconds: 0.into(),
        });
        Self {
            problem,
            witnesses: witnesses.collect(),
            rationed_since: is_rationed.then(Instant::now),
            has_reported_failure: false.into(),
        }
    }

    /// The time that each reference may have taken by now.
    fn ration(&self, position: usize) -> Option<Duration> {
        let started = self.rationed_since.filter(|_| position >= ALWAYS_FIRST)?;
        let worked = started.elapsed() * rayon::current_num_threads() as u32;
        Some(worked / 100 * SHARE_PERCENT / self.witnesses.len().max(1) as u32)
    }

    /// Runs the references that have time left.
    pub fn sample(&self, position: usize, case: &Case, task: &Task, cancel: &Cancel) -> Result<()> {
        let ration = self.ration(position);
        for witness in &self.witnesses {
            let spent = Duration::from_nanos(witness.nanoseconds.load(Relaxed));
            let started = Instant::now();
            let mut output = None;
            if task.expected.is_some() && ration.is_none_or(|ration| spent < ration) {
                output = match self.problem.references.second_opinion(
                    witness.program,
                    &task.input,
                    Care::Usual,
                    cancel,
                ) {
                    // Only the oracle is held to inputs that the problem's authors never tried.
                    Err(_) if case.backing.is_ours() => None,
                    output => output?,
                };
            }
            witness
                .nanoseconds
                .fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
            match output {
                None => _ = witness.skipped.fetch_add(1, Relaxed),
                Some(output) if agrees(self.problem, task, &output, cancel)? => {
                    _ = witness.agreed.fetch_add(1, Relaxed)
                }
                Some(output) => bail!(Disagreement::new(
                    self.problem,
                    task,
                    witness.program.name(),
                    &output
                )),
            }
        }
        Ok(())
    }

    /// Checks the answer that came with a case.
    pub fn stated(&self, case: &Case, task: &Task, cancel: &Cancel) -> Result<()> {
        if let Some(stated) = &case.stated_answer
            && let Some(oracle) = self.problem.references.oracle()
            && !agrees(self.problem, task, stated, cancel)?
        {
            let is_near = crate::judge::Tolerance(1e-4).accepts(task.expected_text(), stated);
            bail!(
                "the answer stored with {} is \"{}\", but {} gives \"{}\"; {}",
                case.name.as_deref().unwrap_or_default(),
                brief(stated),
                oracle.name(),
                brief(task.expected_text()),
                if is_near {
                    "they are equal or very near as numbers, so pass the error that the statement \
                     allows, as in --tolerance 1e-6"
                } else {
                    "one of them is wrong, unless several answers are right, which takes a --checker"
                }
            );
        }
        Ok(())
    }

    /// Warns, once, that the oracle has failed on a valid input that banrye made.
    pub fn report_failing_reference(&self, control: &Control, case: &Case, breakdown: &str) {
        if !self.has_reported_failure.swap(true, Relaxed) {
            control.warn(format!(
                "the problem is at fault, and not your program: its validator accepts an input \
                 ({}, {}) that its reference fails on, so such inputs were left out. {breakdown}",
                case.kind,
                self.problem.format.size(&case.input)
            ));
        }
    }

    /// Lets the search go on if the references differ on an input that banrye made: the input is
    /// left out, which `None` stands for. Any other error stays one.
    pub fn excuse<T>(
        &self,
        control: &Control,
        case: &Case,
        result: Result<T>,
    ) -> Result<Option<T>> {
        let has_subject = self.rationed_since.is_some();
        match result {
            // A guessed input is then likely invalid.
            Err(error) if error.is::<Disagreement>() && case.backing == Backing::Guessed => {}
            Err(error) if error.is::<Disagreement>() && case.backing.is_ours() && has_subject => {
                if !self.has_reported_failure.swap(true, Relaxed) {
                    control.warn(format!(
                        "{}\nSuch inputs were left out.",
                        error.to_string().trim_end()
                    ));
                }
            }
            result => return result.map(Some),
        }
        Ok(None)
    }

    pub fn tallies(&self) -> Vec<ReferenceTally> {
        let tally = |witness: &Witness| ReferenceTally {
            name: witness.program.name().to_owned(),
            agreed: witness.agreed.load(Relaxed),
            skipped: witness.skipped.load(Relaxed),
        };
        self.witnesses.iter().map(tally).collect()
    }
}

/// Two right answers may be spaced differently; that matters only once it would accuse someone.
pub(super) fn agrees(
    problem: &Problem,
    task: &Task,
    output: &str,
    cancel: &Cancel,
) -> Result<bool> {
    let Some(expected) = &task.expected else {
        return Ok(true);
    };
    Ok(text::same_tokens(expected, output)
        || problem
            .judge
            .check(&task.input, expected, output, cancel)?
            .is_right())
}

/// Two solvers that should both be right differ.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Disagreement {
    message: String,
    pub input: String,
}

impl Disagreement {
    pub(super) fn new(problem: &Problem, task: &Task, solver: &str, output: &str) -> Self {
        let message = format!(
            "{}, and not a fault of your program: {} gives \"{}\" and {solver} gives \"{}\" on this {}:\n{}",
            problem.references.blame,
            problem.references.oracle().map_or("", Trusted::name),
            brief(task.expected_text()),
            brief(output),
            problem.about.noun,
            text::excerpt(&task.input)
        );
        Self {
            message,
            input: task.input.to_string(),
        }
    }
}
