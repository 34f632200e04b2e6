//! Tests the oracle against the other references and against stored answers,
//! so that its bug is never blamed on the subject.

use super::Engine;
use super::conclusion::{Reason, Unjudged};
use super::oracle::Opinion;
use crate::exec::Trusted;
use crate::exec::policy::Care;
use crate::judge::Task;
use crate::model::{Cancel, lock};
use crate::problem::{Case, Provenance};
use anyhow::{Result, bail};
use serde::Serialize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The part of the workers' time that the references get, in all, while a subject is tested.
const SHARE_PERCENT: u32 = 5;
/// They run on a search's first cases whatever that costs.
const ALWAYS_FIRST: usize = 20;
/// References that differ on this many inputs, and this many times as often as they agree, leave no
/// answer to trust.
const DIFFERENCES_TO_BE_BROKEN: usize = 10;
const DIFFERENCES_PER_AGREEMENT: usize = 4;

#[derive(Clone, Debug, Default, Serialize)]
pub struct ReferenceTally {
    pub name: String,
    pub agreed: usize,
    /// Too large for it, or over its share of the time.
    pub skipped: usize,
}

struct Other<'a> {
    program: &'a Trusted,
    asked: AtomicUsize,
    agreed: AtomicUsize,
    skipped: AtomicUsize,
    differed: AtomicUsize,
    nanoseconds: AtomicU64,
    put_off: Mutex<Vec<(Case, Task)>>,
}

pub struct CrossCheck<'a> {
    engine: Engine<'a>,
    others: Vec<Other<'a>>,
    /// When the search began, if the references are rationed.
    rationed_since: Option<Instant>,
}

impl<'a> CrossCheck<'a> {
    pub fn new(engine: Engine<'a>) -> Self {
        let others = engine
            .problem
            .references
            .others()
            .iter()
            .map(|solver| Other {
                program: &solver.program,
                asked: 0.into(),
                agreed: 0.into(),
                skipped: 0.into(),
                differed: 0.into(),
                nanoseconds: 0.into(),
                put_off: Mutex::default(),
            });
        Self {
            engine,
            others: others.collect(),
            rationed_since: engine.subject.map(|_| Instant::now()),
        }
    }

    fn has_subject(&self) -> bool {
        self.rationed_since.is_some()
    }

    /// Whether a reference has time left for one more case.
    fn has_ration(&self, other: &Other) -> bool {
        let Some(started) = self.rationed_since else {
            return true;
        };
        let worked = started.elapsed() * rayon::current_num_threads() as u32;
        let ration = worked / 100 * SHARE_PERCENT / self.others.len() as u32;
        other.asked.load(Relaxed) < ALWAYS_FIRST
            || Duration::from_nanos(other.nanoseconds.load(Relaxed)) < ration
    }

    /// Runs the references that have time left. Stored inputs come first in a search, and do not
    /// wait for one that is still being built. Gives the first objection.
    pub fn sample(&self, case: &Case, task: &Task, cancel: &Cancel) -> Result<Option<Unjudged>> {
        // One run on the ladder could take many times a reference's share.
        let is_too_costly = self.has_subject() && case.is_heavy && case.provenance.is_ours();
        for other in &self.others {
            if is_too_costly || !self.engine.problem.can_judge(task) || !self.has_ration(other) {
                other.skipped.fetch_add(1, Relaxed);
            } else if case.provenance == Provenance::Stored && !other.program.is_built() {
                lock(&other.put_off).push((case.clone(), task.clone()));
            } else if let Some(objection) = self.ask(other, task, case.provenance, cancel)? {
                return Ok(Some(objection));
            }
        }
        Ok(None)
    }

    /// Has each reference run the stored inputs that came before it was built. A search that was
    /// cut short does not wait for a build, unless the references are what it tests.
    pub fn catch_up(&self, is_complete: bool, cancel: &Cancel) -> Result<()> {
        for other in &self.others {
            for (case, task) in std::mem::take(&mut *lock(&other.put_off)) {
                if !is_complete && self.has_subject() && !other.program.is_built() {
                    other.skipped.fetch_add(1, Relaxed);
                } else if let Some(objection) = self.ask(other, &task, case.provenance, cancel)? {
                    self.engine.leave_out(&case, &objection)?;
                }
            }
        }
        Ok(())
    }

    fn ask(
        &self,
        other: &Other,
        task: &Task,
        provenance: Provenance,
        cancel: &Cancel,
    ) -> Result<Option<Unjudged>> {
        other.program.build()?;
        other.asked.fetch_add(1, Relaxed);
        let started = Instant::now();
        let opinion = self
            .engine
            .consult(other.program, task, Care::Usual, cancel);
        other
            .nanoseconds
            .fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        let tally = match opinion? {
            Opinion::Agrees(_) => &other.agreed,
            Opinion::Abstains => &other.skipped,
            Opinion::Objects(unjudged) if unjudged.reason == Reason::ReferencesDiffer => {
                let is_valid = provenance != Provenance::Guessed;
                let differed = other.differed.fetch_add(is_valid.into(), Relaxed);
                let outweighed = DIFFERENCES_PER_AGREEMENT * other.agreed.load(Relaxed);
                if differed >= DIFFERENCES_TO_BE_BROKEN.max(outweighed) {
                    bail!(
                        "{}\nThey differ on most inputs.",
                        unjudged.details.trim_end()
                    );
                }
                return Ok(Some(unjudged));
            }
            Opinion::Objects(unjudged) if unjudged.reason == Reason::ReferenceDeclined => {
                return Ok(Some(unjudged));
            }
            // While a subject is tested, only the oracle is held to inputs that the problem's authors never tried.
            _ if provenance.is_ours() && self.has_subject() => &other.skipped,
            Opinion::Objects(unjudged) | Opinion::Overloaded(unjudged) => match provenance {
                Provenance::Guessed => return Ok(Some(unjudged)),
                _ => bail!(unjudged.details),
            },
        };
        tally.fetch_add(1, Relaxed);
        Ok(None)
    }

    pub fn tallies(&self) -> Vec<ReferenceTally> {
        let tally = |other: &Other| ReferenceTally {
            name: other.program.name().to_owned(),
            agreed: other.agreed.load(Relaxed),
            skipped: other.skipped.load(Relaxed),
        };
        self.others.iter().map(tally).collect()
    }
}
