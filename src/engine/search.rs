//! Goes through a schedule's batches, and stops at each failure in turn.

use super::budget::{Budget, Priority, Shard, Timer};
use super::conclusion::{Reason, Unjudged};
use super::crosscheck::CrossCheck;
use super::examine::{Bystander, Examiner, Options, Pass, Step, Suspect};
use super::feedback::Tracers;
use super::known::Known;
use super::review::Review;
use super::round::Round;
use super::summary::Summary;
use super::{Engine, Phase};
use crate::exec::Executor;
use crate::exec::policy::Care;
use crate::judge::{Attempt, Failure};
use crate::model::{DoubtKind, Verdict};
use crate::problem::{Batch, Case, Schedule};
use anyhow::Result;
use std::collections::VecDeque;
use std::time::Duration;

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
    timer: Timer,
    cross_check: CrossCheck<'a>,
    review: Review<'a>,
    round: Option<Round<'a>>,
    /// Essential rounds that ran out their turn. They go on once the others have had theirs.
    postponed: VecDeque<Round<'a>>,
    /// The references' count before this search.
    declined_before: usize,
    /// Failures that audits have turned up.
    audited: VecDeque<Suspect>,
    /// How many of the schedule's cases have been dealt out among the shards.
    dealt: usize,
    position: usize,
    absent_in_a_row: usize,
    is_over: bool,
    /// Every case of the round so far was [`Step::Outdone`], and there was one.
    is_round_outdone: Option<bool>,
    /// The pass that took longest, if that was over the time limit. It is run again alone at the end.
    slowest: Option<Suspect>,
    pub known: Known,
    pub options: Options,
    pub bystander: Option<Bystander<'a>>,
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
        let time_limit = engine.subject.map(|subject| subject.limits().time);
        Self {
            engine,
            saved,
            timer: Timer::start(
                budget,
                time_limit.unwrap_or_default(),
                &engine.control.clock,
            ),
            postponed: VecDeque::new(),
            declined_before: engine.problem.references.declined(),
            schedule,
            shard,
            cases_left: budget.cases.unwrap_or(usize::MAX),
            cross_check: CrossCheck::new(engine),
            review: Review::new(engine),
            round: None,
            audited: VecDeque::new(),
            dealt: 0,
            position: 0,
            absent_in_a_row: 0,
            is_over: false,
            is_round_outdone: None,
            slowest: None,
            known: Known::default(),
            options: Options::default(),
            bystander: None,
            passed_names: None,
            summary: Summary::default(),
        }
    }

    /// Lets the search run past failures like this one.
    pub fn ignore(&mut self, failure: &Failure) {
        self.known.add_failure(self.engine.problem, failure);
        // Every further timeout would cost as much again, and teach nothing.
        self.options.skips_heavy_cases |= failure.verdict.depends_on_load();
    }

    /// Counts an input that could not be judged.
    pub fn leave_out(&mut self, case: &Case, unjudged: &Unjudged) -> Result<()> {
        *self.summary.not_judged.entry(unjudged.reason).or_default() += 1;
        self.engine.leave_out(case, unjudged)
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
                    result => result.map(|()| self.slowest.take().filter(|_| self.may_be_slow())),
                };
            };
            let suspect = self.advance(&mut round)?;
            if suspect.is_some() {
                self.round = Some(round);
                return Ok(suspect);
            }
            self.summary.has_essentials_left |= round.priority != Priority::Spare && round.has_gaps;
            self.postponed.extend((!round.is_done()).then_some(round));
            self.review_round()?;
        }
    }

    /// Whether a slow pass would be news.
    fn may_be_slow(&self) -> bool {
        !self.known.has_doubt(DoubtKind::Slow) && !self.known.has_failure()
    }

    fn review_round(&mut self) -> Result<()> {
        // Guesses come last and stray ever further, so no later one would be nearer.
        self.is_over |= self.is_round_outdone.take() == Some(true);
        let is_last = self.is_over || self.cases_left == 0;
        let (observations, mut suspects) = self.review.close_round(is_last, &mut self.summary)?;
        self.schedule.observe(&observations);
        suspects.retain(|suspect| self.known.is_news(self.engine.problem, suspect));
        self.audited.extend(suspects);
        Ok(())
    }

    fn start_round(&mut self) -> Result<Option<Round<'a>>> {
        let has_new_essentials = !self.saved.is_empty() || self.schedule.has_essentials();
        let has_essentials = has_new_essentials || !self.postponed.is_empty();
        let is_too_slow = has_essentials && !self.timer.has_time_for_essentials();
        let has_run_dry = self.absent_in_a_row >= MAX_ABSENT_IN_A_ROW;
        if self.is_over
            || is_too_slow
            || self.cases_left == 0
            || has_run_dry
            || self.engine.control.is_interrupted()
        {
            self.summary.has_essentials_left |= has_essentials;
            self.summary.was_too_slow |= is_too_slow;
            return Ok(None);
        }
        let resumed = (!has_new_essentials).then(|| self.postponed.pop_front());
        let mut round = match resumed.flatten() {
            None => self.new_round(has_new_essentials)?,
            resumed => resumed,
        };
        if let Some(round) = &mut round {
            round.end_of_turn = self.timer.end_of_turn(round.priority);
        } else if !self.postponed.is_empty() {
            // The schedule has only now found that it has no more.
            return self.start_round();
        }
        Ok(round)
    }

    fn new_round(&mut self, is_essential: bool) -> Result<Option<Round<'a>>> {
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

    /// Takes a round to its next suspect, or to its end, or to the end of its turn.
    fn advance(&mut self, round: &mut Round) -> Result<Option<Suspect>> {
        while !round.is_done() {
            let deadline = self.timer.deadline(
                round.priority,
                self.options.skips_heavy_cases,
                self.summary.cases,
            );
            // A failure that has been seen is followed up, however late it is.
            self.is_over |= self.engine.control.is_interrupted() || self.timer.has_passed(deadline);
            while let Some(result) = round.next_result(self.is_over) {
                let is_stale = matches!(&result, Ok(Step::Failed(suspect)) if suspect.is_provisional && !self.options.is_impatient);
                if is_stale {
                    round.take_back();
                } else if let Some(suspect) = self.book(result)? {
                    return Ok(Some(suspect));
                }
            }
            if round.is_done() || self.timer.has_passed(round.end_of_turn) {
                break;
            }
            self.work(round, deadline.into_iter().chain(round.end_of_turn).min());
        }
        Ok(None)
    }

    fn work(&self, round: &Round, deadline: Option<Duration>) {
        let examiner = Examiner {
            engine: self.engine,
            cross_check: &self.cross_check,
            known: &self.known,
            bystander: self.bystander,
            warm_hash_seed: (self.position / CASES_PER_WARM_HASH_SEED) as u32,
            options: self.options,
        };
        let (known, problem) = (&self.known, self.engine.problem);
        let is_news =
            |step: &Step| matches!(step, Step::Failed(suspect) if known.is_news(problem, suspect));
        round.work(&examiner, deadline, &is_news);
    }

    /// Counts a result, and gives it back if it is a new kind of failure.
    fn book(&mut self, result: Result<Step>) -> Result<Option<Suspect>> {
        let step = match result {
            Err(_) if self.engine.control.is_interrupted() => return Ok(None),
            result => result?,
        };
        if !matches!(step, Step::Absent) {
            let is_outdone = matches!(step, Step::Outdone);
            *self.is_round_outdone.get_or_insert(is_outdone) &= is_outdone;
        }
        if matches!(step, Step::Absent | Step::Outdone | Step::NotJudged(..)) {
            self.absent_in_a_row += 1;
        } else {
            self.absent_in_a_row = 0;
            self.cases_left -= 1;
        }
        let problem = self.engine.problem;
        match step {
            Step::Passed(pass) => {
                let number = self.summary.count(&pass.case, pass.size);
                self.keep(pass, number);
            }
            Step::Failed(mut suspect) => {
                let size = problem.format.size(&suspect.case.input);
                suspect.number = self.summary.count(&suspect.case, size);
                return Ok(Some(*suspect).filter(|suspect| self.known.is_news(problem, suspect)));
            }
            Step::NotJudged(case, unjudged) => self.leave_out(&case, &unjudged)?,
            Step::Skipped => self.summary.skipped += 1,
            Step::Outdone | Step::Absent => {}
        }
        Ok(None)
    }

    /// Takes in a pass whose case has been counted.
    pub fn keep(&mut self, pass: Box<Pass>, number: usize) {
        self.note_if_slowest(&pass, number);
        self.summary.add_pass(number, &pass);
        if let Some(names) = &mut self.passed_names {
            names.extend(pass.case.name.clone());
        }
        self.review.add(pass, number);
    }

    fn note_if_slowest(&mut self, pass: &Pass, number: usize) {
        let Some((subject, usage)) = self.engine.subject.zip(pass.outcome.usage) else {
            return;
        };
        let known = self
            .slowest
            .as_ref()
            .and_then(|slow| slow.failure.outcome.usage);
        if usage.cpu > known.map_or(subject.limits().time, |known| known.cpu) {
            let attempt = Attempt::new(subject, &pass.task, Care::Fresh, self.engine.cancel());
            let failure = attempt.failure(Verdict::TimeLimit, pass.outcome.clone());
            self.slowest = Some(Suspect {
                has_passed: true,
                ..Suspect::new(self.engine.problem, pass.case.clone(), failure, number)
            })
            .filter(|suspect| self.known.is_news(self.engine.problem, suspect))
            .or(self.slowest.take());
        }
    }

    /// The passes so far that are worth a closer look, each with its right answer if that is known.
    pub fn take_interesting(&mut self) -> Vec<Case> {
        std::mem::take(&mut self.review.interesting).into_cases()
    }

    pub fn into_summary(mut self) -> Summary {
        for (noun, count) in self.postponed.iter().map(Round::untried) {
            *self.summary.untried.entry(noun).or_default() += count;
        }
        // Most of these never become cases.
        let declined = self.engine.problem.references.declined() - self.declined_before;
        let not_judged = &mut self.summary.not_judged;
        not_judged.extend((declined > 0).then_some((Reason::ReferenceDeclined, declined)));
        let program = self.engine.subject.and_then(Executor::program);
        Summary {
            max_side: self.engine.max_side,
            // Heavy cases are skipped for a reason that has been given, and that no budget mends.
            has_essentials_left: self.summary.has_essentials_left
                && !self.options.skips_heavy_cases,
            gaps: self.schedule.gaps(),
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
