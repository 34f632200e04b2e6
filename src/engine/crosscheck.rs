//! Tests the oracle against the other references and against stored answers,
//! so that its bug is never blamed on the subject.

use super::witness::{Disagreement, Opinion, consult};
use crate::exec::Trusted;
use crate::exec::policy::Care;
use crate::judge::Task;
use crate::model::{Cancel, Control, lock};
use crate::problem::{Backing, Breakdown, Case, Problem};
use anyhow::Result;
use std::sync::Mutex;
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
    asked: AtomicUsize,
    agreed: AtomicUsize,
    skipped: AtomicUsize,
    nanoseconds: AtomicU64,
    put_off: Mutex<Vec<Task>>,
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
            asked: 0.into(),
            agreed: 0.into(),
            skipped: 0.into(),
            nanoseconds: 0.into(),
            put_off: Mutex::default(),
        });
        Self {
            problem,
            witnesses: witnesses.collect(),
            rationed_since: is_rationed.then(Instant::now),
            has_reported_failure: false.into(),
        }
    }

    fn has_subject(&self) -> bool {
        self.rationed_since.is_some()
    }

    /// Whether a reference has time left for one more case.
    fn has_ration(&self, witness: &Witness) -> bool {
        let Some(started) = self.rationed_since else {
            return true;
        };
        let worked = started.elapsed() * rayon::current_num_threads() as u32;
        let ration = worked / 100 * SHARE_PERCENT / self.witnesses.len() as u32;
        witness.asked.load(Relaxed) < ALWAYS_FIRST
            || Duration::from_nanos(witness.nanoseconds.load(Relaxed)) < ration
    }

    /// Runs the references that have time left. Stored inputs come first in a search, and do not
    /// wait for one that is still being built.
    pub fn sample(&self, case: &Case, task: &Task, cancel: &Cancel) -> Result<()> {
        // One run on the ladder could take many times a reference's share.
        let is_too_costly = self.has_subject() && case.is_heavy && case.backing.is_ours();
        for witness in &self.witnesses {
            if is_too_costly || !self.problem.can_judge(task) || !self.has_ration(witness) {
                witness.skipped.fetch_add(1, Relaxed);
            } else if case.backing == Backing::Stored && !witness.program.is_built() {
                lock(&witness.put_off).push(task.clone());
            } else {
                self.ask(witness, task, case.backing, cancel)?;
            }
        }
        Ok(())
    }

    /// Has each reference run the stored inputs that came before it was built. A search that was
    /// cut short does not wait for a build, unless the references are what it tests.
    pub fn catch_up(&self, is_complete: bool, cancel: &Cancel) -> Result<()> {
        for witness in &self.witnesses {
            for task in std::mem::take(&mut *lock(&witness.put_off)) {
                if is_complete || !self.has_subject() || witness.program.is_built() {
                    self.ask(witness, &task, Backing::Stored, cancel)?;
                } else {
                    witness.skipped.fetch_add(1, Relaxed);
                }
            }
        }
        Ok(())
    }

    fn ask(&self, witness: &Witness, task: &Task, backing: Backing, cancel: &Cancel) -> Result<()> {
        witness.program.build()?;
        witness.asked.fetch_add(1, Relaxed);
        let started = Instant::now();
        let opinion = consult(self.problem, witness.program, task, Care::Usual, cancel);
        witness
            .nanoseconds
            .fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        let tally = match opinion {
            Ok(Opinion::Agrees(_)) => &witness.agreed,
            Ok(Opinion::Abstains) => &witness.skipped,
            // While a subject is tested, only the oracle is held to inputs that the problem's authors never tried.
            Err(error) if backing.is_ours() && self.has_subject() && error.is::<Breakdown>() => {
                &witness.skipped
            }
            Err(error) => return Err(error),
        };
        tally.fetch_add(1, Relaxed);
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

    /// Lets the search go on if the references differ or break down on an input that banrye made:
    /// the input is left out, which `None` stands for. Any other error stays one.
    pub fn excuse<T>(
        &self,
        control: &Control,
        case: &Case,
        result: Result<T>,
    ) -> Result<Option<T>> {
        let is_discord =
            |error: &anyhow::Error| error.is::<Disagreement>() || error.is::<Breakdown>();
        match result {
            // A guessed input is then likely invalid.
            Err(error) if is_discord(&error) && case.backing == Backing::Guessed => {}
            Err(error) if is_discord(&error) && case.backing.is_ours() && self.has_subject() => {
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
