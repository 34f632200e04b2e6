//! Runs cases on every worker, and stops at the earliest failure.
//!
//! Workers take the next position as they become free, so a slow case holds up
//! nobody. A failure cancels only later positions, which is why the number of
//! workers never changes what is found.

use super::crosscheck::CrossCheck;
use super::judge::{Failure, Judge, Trial};
use super::{Engine, Event, Phase, Summary};
use crate::interrupt;
use crate::lock;
use crate::problem::{Case, Cases};
use anyhow::Result;
use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How long a default run goes on, if its essential cases take less.
pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A slow size ladder must not leave the small boards after it with no time at all.
const TIME_PAST_ESSENTIALS: Duration = Duration::from_millis(1500);
const AUDITED_FIRST: usize = 3;
const AUDIT_EVERY: usize = 4096;

/// With neither, a run finishes its essential cases and fills [`DEFAULT_TIME`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    pub cases: Option<usize>,
    pub time: Option<Duration>,
}

/// Part `index` of `count`, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
}

/// Cases given in advance.
pub struct Listed(pub Vec<Case>);

impl Cases for Listed {
    fn get(&self, index: usize) -> Result<Option<Case>> {
        Ok(self.0.get(index).cloned())
    }

    fn essential(&self) -> usize {
        self.0.len()
    }
}

pub struct Suspect {
    pub position: usize,
    /// Its place among the cases that were run, from 1.
    pub number: usize,
    pub case: Case,
    pub failure: Failure,
}

#[derive(Default)]
struct Progress {
    next: usize,
    /// Positions that were cut short by an earlier failure.
    postponed: BTreeSet<usize>,
    skipped: Vec<usize>,
    /// The earliest failure or error of this round.
    earliest: Option<(usize, Result<(Case, Failure)>)>,
    /// Later failures that were run, and so count if the search ends before it returns to them.
    overtaken: BTreeSet<usize>,
    /// Symptoms already reported, whose repeats do not stop the search.
    known: Vec<String>,
    end: Option<usize>,
    essentials_ended: Option<Instant>,
    summary: Summary,
}

pub struct Search<'a> {
    engine: Engine<'a>,
    first: Vec<Case>,
    cases: &'a dyn Cases,
    shard: Shard,
    budget: Budget,
    essential: usize,
    cross_check: CrossCheck<'a>,
    started: Instant,
    /// Positions past this are not worth finishing.
    horizon: AtomicUsize,
    progress: Mutex<Progress>,
    skips_heavy_cases: bool,
}

fn is_audited(position: usize) -> bool {
    position < AUDITED_FIRST
        || [32, 256, 1024].contains(&position)
        || position.is_multiple_of(AUDIT_EVERY)
}

impl<'a> Search<'a> {
    /// Runs `first`, then the shard's part of `cases`.
    pub fn new(
        engine: Engine<'a>,
        first: Vec<Case>,
        cases: &'a dyn Cases,
        shard: Shard,
        budget: Budget,
    ) -> Self {
        Self {
            essential: first.len()
                + cases
                    .essential()
                    .saturating_sub(shard.index)
                    .div_ceil(shard.count),
            cross_check: CrossCheck::new(engine.problem, engine.subject.is_some()),
            started: Instant::now(),
            horizon: usize::MAX.into(),
            progress: Mutex::default(),
            skips_heavy_cases: false,
            engine,
            first,
            cases,
            shard,
            budget,
        }
    }

    /// Lets the search run past failures like this one.
    pub fn ignore(&mut self, failure: &Failure) {
        lock(&self.progress).known.push(failure.symptom());
        // Every further timeout would cost as much again, and teach nothing.
        self.skips_heavy_cases |= failure.verdict.depends_on_load();
    }

    pub fn doubt(&self, doubt: String) {
        lock(&self.progress).summary.doubts.push(doubt);
    }

    /// Searches on from the last suspect. Nothing of ours is running when it returns.
    pub fn next_suspect(&mut self) -> Result<Option<Suspect>> {
        self.engine.begin(Phase::Searching);
        self.horizon.store(usize::MAX, Relaxed);
        rayon::broadcast(|_| {
            while let Some(position) = self.claim() {
                if let Err(error) = self.examine(position) {
                    self.raise(position, Err(error));
                }
            }
        });
        self.engine.relay_notes();
        let mut progress = lock(&self.progress);
        let Some((position, found)) = progress.earliest.take() else {
            return Ok(None);
        };
        let (case, failure) = match found {
            Err(_) if interrupt::requested() => return Ok(None),
            found => found?,
        };
        progress.overtaken.remove(&position);
        progress
            .summary
            .count(position, &case, self.engine.problem.size(&case.input), None);
        let number = position + 1
            - progress
                .skipped
                .iter()
                .filter(|&&skipped| skipped < position)
                .count();
        Ok(Some(Suspect {
            position,
            number,
            case,
            failure,
        }))
    }

    fn claim(&self) -> Option<usize> {
        let mut progress = lock(&self.progress);
        let position = progress.postponed.first().copied().unwrap_or(progress.next);
        let elapsed = self.started.elapsed();
        let is_in_budget = match self.budget {
            Budget {
                cases: None,
                time: None,
            } if position < self.essential => elapsed < DEFAULT_TIME || !self.skips_heavy_cases,
            Budget {
                cases: None,
                time: None,
            } => {
                let ended = progress.essentials_ended.get_or_insert_with(Instant::now);
                elapsed < DEFAULT_TIME || ended.elapsed() < TIME_PAST_ESSENTIALS
            }
            Budget { cases, time } => {
                cases.is_none_or(|cases| position < cases) && time.is_none_or(|time| elapsed < time)
            }
        };
        let is_wanted =
            position < self.horizon.load(Relaxed) && progress.end.is_none_or(|end| position < end);
        // A failure that has been seen is followed up, however late it is.
        let leads_to_failure = progress
            .overtaken
            .last()
            .is_some_and(|&failed| position <= failed);
        if !(is_in_budget || leads_to_failure) || !is_wanted || interrupt::requested() {
            return None;
        }
        if progress.postponed.pop_first().is_none() {
            progress.next += 1;
        }
        Some(position)
    }

    fn case_at(&self, position: usize) -> Result<Option<Case>> {
        match position.checked_sub(self.first.len()) {
            None => Ok(Some(self.first[position].clone())),
            Some(turn) => self.cases.get(
                turn.saturating_mul(self.shard.count)
                    .saturating_add(self.shard.index),
            ),
        }
    }

    fn examine(&self, position: usize) -> Result<()> {
        let problem = self.engine.problem;
        let Some(case) = self.case_at(position)? else {
            let mut progress = lock(&self.progress);
            progress.end = Some(progress.end.map_or(position, |end| end.min(position)));
            return Ok(());
        };
        if case.is_heavy && self.skips_heavy_cases {
            lock(&self.progress).skipped.push(position);
            return Ok(());
        }
        let expected = problem.answer(&case.input)?;
        self.cross_check.stated(&case, &expected)?;
        self.cross_check.sample(position, &case.input, &expected)?;
        let stop = || position > self.horizon.load(Relaxed);
        let trial = match self.engine.subject.map(|subject| Judge {
            stop: &stop,
            ..Judge::new(problem, subject, &case.input, &expected)
        }) {
            Some(judge) if case.is_heavy => judge.cold()?,
            Some(judge) => judge.trusted(is_audited(position))?,
            None => Trial::Pass(None),
        };
        let size = problem.size(&case.input);
        (self.engine.observer)(Event::Ran);
        let mut progress = lock(&self.progress);
        progress.overtaken.remove(&position);
        match trial {
            Trial::Pass(usage) => progress.summary.count(position, &case, size, usage),
            Trial::Fail(failure) if progress.known.contains(&failure.symptom()) => {
                progress.summary.count(position, &case, size, None)
            }
            Trial::Fail(failure) => {
                progress.overtaken.insert(position);
                drop(progress);
                self.raise(position, Ok((case, *failure)));
            }
            Trial::Skipped => progress.skipped.push(position),
            Trial::Cancelled => _ = progress.postponed.insert(position),
        }
        Ok(())
    }

    /// Keeps the earlier of this and the failure known so far, and postpones the other.
    fn raise(&self, position: usize, found: Result<(Case, Failure)>) {
        self.horizon.fetch_min(position, Relaxed);
        let mut progress = lock(&self.progress);
        let later = match &progress.earliest {
            Some((known, _)) if *known < position => Some(position),
            _ => progress
                .earliest
                .replace((position, found))
                .map(|(known, _)| known),
        };
        progress.postponed.extend(later);
    }

    /// Whether the case at `position` has been run to a verdict.
    pub fn has_run(&self, position: usize) -> bool {
        let progress = lock(&self.progress);
        position < progress.next
            && !progress.postponed.contains(&position)
            && !progress.skipped.contains(&position)
    }

    pub fn into_summary(self) -> Summary {
        let progress = std::mem::take(&mut *lock(&self.progress));
        let program = self.engine.subject.and_then(|subject| subject.program());
        Summary {
            cases: progress.summary.cases + progress.overtaken.len(),
            skipped: progress.skipped.len(),
            max_side: self
                .engine
                .max_side
                .filter(|_| self.engine.problem.is_builtin()),
            references: self.cross_check.tallies(),
            essential_left: self.essential.saturating_sub(progress.next),
            running: program.map(|program| (program.mode(), program.limits)),
            ..progress.summary
        }
    }
}
