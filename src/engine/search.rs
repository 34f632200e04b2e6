//! Goes through a schedule's batches, and stops at each failure in turn.

use super::budget::Clock;
use super::crosscheck::CrossCheck;
use super::examine::{Examiner, Manner, Pass, Step, Suspect};
use super::review::Review;
use super::round::Round;
use super::{Budget, Engine, Phase, Shard, Summary, Tracers};
use crate::exec::Executor;
use crate::judge::{Failure, Symptom, Task};
use crate::problem::{Batch, Case, Schedule};
use anyhow::Result;
use std::collections::VecDeque;
use std::time::Instant;

/// Warm runs move on to another hash seed after this many cases, which costs a restart.
const CASES_PER_WARM_HASH_SEED: usize = 2048;
/// Sources that come to nothing this many times in a row have run dry.
const MAX_ABSENT_IN_A_ROW: usize = 2000;

pub struct Search<'a> {
    engine: Engine<'a>,
    /// Run before the schedule, by every shard.
    saved: Vec<Case>,
    schedule: Schedule<'a>,
    shard: Shard,
    cases_left: usize,
    clock: Clock,
    pub cross_check: CrossCheck<'a>,
    review: Review<'a>,
    round: Option<Round<'a>>,
    /// Failures that audits have turned up.
    audited: VecDeque<Suspect>,
    /// How many of the schedule's cases have been dealt out among the shards.
    dealt: usize,
    position: usize,
    absent_in_a_row: usize,
    is_over: bool,
    /// Symptoms already reported, whose repeats do not stop the search.
    known: Vec<Symptom>,
    pub manner: Manner,
    /// If set, collects the names of the cases that pass.
    pub passed_names: Option<Vec<String>>,
    summary: Summary,
}

impl<'a> Search<'a> {
    pub fn new(
        engine: Engine<'a>,
        saved: Vec<Case>,
        schedule: Schedule<'a>,
        shard: Shard,
        budget: Budget,
    ) -> Self {
        Self {
            engine,
            saved,
            clock: Clock::start(budget, schedule.time_past_essentials),
            schedule,
            shard,
            cases_left: budget.cases.unwrap_or(usize::MAX),
            cross_check: CrossCheck::new(engine.problem, engine.subject.is_some()),
            review: Review::new(engine),
            round: None,
            audited: VecDeque::new(),
            dealt: 0,
            position: 0,
            absent_in_a_row: 0,
            is_over: false,
            known: Vec::new(),
            manner: Manner::default(),
            passed_names: None,
            summary: Summary::default(),
        }
    }

    /// Lets the search run past failures like this one.
    pub fn ignore(&mut self, failure: &Failure) {
        self.known
            .push(failure.symptom(self.engine.problem.about.no_answer.text));
        // Every further timeout would cost as much again, and teach nothing.
        self.manner.skips_heavy_cases |= failure.verdict.depends_on_load();
    }

    /// The last suspect was no hang, only slow. Runs it again, and from now on waits for the full limit.
    pub fn retry_patiently(&mut self, suspect: &Suspect) {
        self.manner.is_impatient = false;
        self.summary.uncount(&suspect.case);
        self.cases_left += 1;
        self.round.iter_mut().for_each(Round::take_back);
    }

    /// Searches on from the last suspect. Nothing of ours is running when it returns.
    pub fn next_suspect(&mut self) -> Result<Option<Suspect>> {
        self.engine.begin(Phase::Searching);
        loop {
            if let Some(suspect) = self.audited.pop_front() {
                return Ok(Some(suspect));
            }
            let Some(mut round) = self
                .round
                .take()
                .map_or_else(|| self.start_round(), |round| Ok(Some(round)))?
            else {
                let is_complete = !self.summary.has_essentials_left;
                return match self.cross_check.catch_up(is_complete, self.engine.cancel()) {
                    Err(_) if self.engine.control.is_interrupted() => Ok(None),
                    result => result.map(|()| None),
                };
            };
            let suspect = self.advance(&mut round)?;
            if suspect.is_some() {
                self.round = Some(round);
                return Ok(suspect);
            }
            self.summary.has_essentials_left |= round.is_essential && round.has_gaps;
            self.review_round()?;
        }
    }

    fn review_round(&mut self) -> Result<()> {
        let is_last = self.is_over || self.cases_left == 0;
        let (observations, mut suspects) = self.review.close_round(is_last, &mut self.summary)?;
        self.schedule.observe(&observations);
        suspects.retain(|suspect| !self.is_known(&suspect.failure));
        self.audited.extend(suspects);
        Ok(())
    }

    fn start_round(&mut self) -> Result<Option<Round<'a>>> {
        let is_essential = !self.saved.is_empty() || self.schedule.has_essentials();
        let has_run_dry = self.absent_in_a_row >= MAX_ABSENT_IN_A_ROW;
        if self.is_over
            || self.cases_left == 0
            || has_run_dry
            || self.engine.control.is_interrupted()
        {
            self.summary.has_essentials_left |= is_essential;
            return Ok(None);
        }
        let mut indexes: Vec<_> = (0..self.saved.len()).collect();
        let batch = if self.saved.is_empty() {
            let Some(batch) = self.schedule.next_batch()? else {
                return Ok(None);
            };
            let is_ours =
                |index: &usize| (self.dealt + index) % self.shard.count == self.shard.index;
            indexes = (0..batch.len).filter(is_ours).collect();
            self.dealt += batch.len;
            batch
        } else {
            Batch::of(std::mem::take(&mut self.saved))
        };
        self.summary.has_essentials_left |= is_essential && indexes.len() > self.cases_left;
        indexes.truncate(self.cases_left);
        tracing::debug!(cases = indexes.len(), is_essential, "a round starts");
        let first_position = self.position;
        self.position += indexes.len();
        Ok(Some(Round::new(
            batch,
            indexes,
            first_position,
            is_essential,
        )))
    }

    /// Takes a round to its next suspect, or to its end.
    fn advance(&mut self, round: &mut Round) -> Result<Option<Suspect>> {
        while !round.is_done() {
            let deadline = self
                .clock
                .deadline(round.is_essential, self.manner.skips_heavy_cases);
            // A failure that has been seen is followed up, however late it is.
            self.is_over |= self.engine.control.is_interrupted()
                || deadline.is_some_and(|end| Instant::now() >= end);
            while let Some(result) = round.next_result(self.is_over) {
                let is_stale = matches!(&result, Ok(Step::Failed(suspect)) if suspect.is_provisional && !self.manner.is_impatient);
                if is_stale {
                    round.take_back();
                } else if let Some(suspect) = self.book(result)? {
                    return Ok(Some(suspect));
                }
            }
            if !round.is_done() {
                self.work(round, deadline);
            }
        }
        Ok(None)
    }

    fn work(&self, round: &Round, deadline: Option<Instant>) {
        let examiner = Examiner {
            engine: self.engine,
            cross_check: &self.cross_check,
            warm_hash_seed: (self.position / CASES_PER_WARM_HASH_SEED) as u32,
            manner: self.manner,
        };
        let known = &self.known;
        let no_answer = self.engine.problem.about.no_answer.text;
        let is_news = |step: &Step| match step {
            Step::Failed(suspect) => !known.contains(&suspect.failure.symptom(no_answer)),
            _ => false,
        };
        round.work(&examiner, deadline, &is_news);
    }

    fn is_known(&self, failure: &Failure) -> bool {
        self.known
            .contains(&failure.symptom(self.engine.problem.about.no_answer.text))
    }

    /// Counts a result, and gives it back if it is a new kind of failure.
    fn book(&mut self, result: Result<Step>) -> Result<Option<Suspect>> {
        let step = match result {
            Err(_) if self.engine.control.is_interrupted() => return Ok(None),
            result => result?,
        };
        if let Step::Absent = step {
            self.absent_in_a_row += 1;
            return Ok(None);
        }
        self.absent_in_a_row = 0;
        self.cases_left -= 1;
        match step {
            Step::Passed(pass) => self.keep(pass),
            Step::Failed(mut suspect) => {
                suspect.number = self.summary.count(
                    &suspect.case,
                    self.engine.problem.format.size(&suspect.case.input),
                );
                return Ok(Some(*suspect).filter(|suspect| !self.is_known(&suspect.failure)));
            }
            Step::Skipped | Step::Absent => self.summary.skipped += 1,
        }
        Ok(None)
    }

    fn keep(&mut self, pass: Box<Pass>) {
        let number = self.summary.count_pass(&pass);
        if let Some(names) = &mut self.passed_names {
            names.extend(pass.case.name.clone());
        }
        self.review.add(pass, number);
    }

    pub fn sampled_tasks(&self) -> &[Task] {
        &self.summary.sampled_tasks
    }

    /// The passes so far that are worth a closer look, each with its right answer if that is known.
    pub fn take_telling(&mut self) -> Vec<Case> {
        std::mem::take(&mut self.review.telling).into_cases()
    }

    pub fn into_summary(self) -> Summary {
        let program = self.engine.subject.and_then(Executor::program);
        Summary {
            max_side: self.engine.max_side,
            // Heavy cases are skipped for a reason that has been given, and that no budget mends.
            has_essentials_left: self.summary.has_essentials_left && !self.manner.skips_heavy_cases,
            references: self.cross_check.tallies(),
            limits: program.map(Executor::limits),
            warm_mode: program.and_then(|program| program.warm_mode()),
            unreached_lines: self
                .engine
                .tracers
                .map(Tracers::unreached_lines)
                .unwrap_or_default(),
            ..self.summary
        }
    }
}
