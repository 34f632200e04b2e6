//! Goes through a schedule's batches, and stops at each failure in turn.

use super::budget::Clock;
use super::crosscheck::CrossCheck;
use super::examine::{Examiner, Pass, Step, Suspect};
use super::round::{Finished, Round};
use super::{Budget, Engine, Phase, Shard, Summary};
use crate::exec::policy::Care;
use crate::exec::{Auditor, Executor, WarmRun};
use crate::judge::{Attempt, Failure, Symptom, Trial};
use crate::lang::StartCost;
use crate::problem::{Batch, Case, Observation, Schedule};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::VecDeque;
use std::time::Instant;

/// Warm runs move on to another hash seed after this many cases, which costs a restart.
const CASES_PER_WARM_HASH_SEED: usize = 2048;
/// Sources that come to nothing this many times in a row have run dry.
const MAX_ABSENT_IN_A_ROW: usize = 2000;

/// A pass of the current round, kept until the round ends.
struct Kept {
    observation: Observation,
    number: usize,
    /// Set if it ran warm, and so could be audited.
    warm: Option<Box<Pass>>,
}

pub struct Search<'a> {
    engine: Engine<'a>,
    /// Run before the schedule, by every shard.
    saved: Vec<Case>,
    schedule: Schedule<'a>,
    shard: Shard,
    cases_left: usize,
    clock: Clock,
    cross_check: CrossCheck<'a>,
    auditor: Auditor,
    round: Option<Round<'a>>,
    kept: Vec<Kept>,
    /// Failures that audits have turned up.
    audited: VecDeque<Suspect>,
    /// How many of the schedule's cases have been dealt out among the shards.
    dealt: usize,
    position: usize,
    absent_in_a_row: usize,
    is_over: bool,
    /// Symptoms already reported, whose repeats do not stop the search.
    known: Vec<Symptom>,
    is_impatient: bool,
    skips_heavy_cases: bool,
    pub runs_all_fresh: bool,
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
            schedule,
            shard,
            cases_left: budget.cases.unwrap_or(usize::MAX),
            clock: Clock::start(budget),
            cross_check: CrossCheck::new(engine.problem, engine.subject.is_some()),
            auditor: Auditor::new(
                engine
                    .subject
                    .map_or(StartCost::Native, Executor::start_cost),
            ),
            round: None,
            kept: Vec::new(),
            audited: VecDeque::new(),
            dealt: 0,
            position: 0,
            absent_in_a_row: 0,
            is_over: false,
            known: Vec::new(),
            is_impatient: true,
            skips_heavy_cases: false,
            runs_all_fresh: false,
            passed_names: None,
            summary: Summary::default(),
        }
    }

    /// Lets the search run past failures like this one.
    pub fn ignore(&mut self, failure: &Failure) {
        self.known
            .push(failure.symptom(self.engine.problem.about.no_answer.text));
        // Every further timeout would cost as much again, and teach nothing.
        self.skips_heavy_cases |= failure.verdict.depends_on_load();
    }

    /// The last suspect was no hang, only slow. Runs it again, and from now on waits for the full limit.
    pub fn retry_patiently(&mut self, suspect: &Suspect) {
        self.is_impatient = false;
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
                return Ok(None);
            };
            let suspect = self.advance(&mut round)?;
            if suspect.is_some() {
                self.round = Some(round);
                return Ok(suspect);
            }
            self.summary.has_essentials_left |= round.is_essential && round.has_gaps;
            self.audit()?;
            let seen: Vec<_> = self.kept.drain(..).map(|kept| kept.observation).collect();
            self.schedule.observe(&seen);
        }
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
                .deadline(round.is_essential, self.skips_heavy_cases);
            // A failure that has been seen is followed up, however late it is.
            self.is_over |= self.engine.control.is_interrupted()
                || deadline.is_some_and(|end| Instant::now() >= end);
            while let Some(finished) = round.next_result(self.is_over) {
                let is_stale = matches!(&finished.result, Ok(Step::Failed(suspect)) if suspect.is_provisional && !self.is_impatient);
                if is_stale {
                    round.take_back();
                } else if let Some(suspect) = self.book(finished)? {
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
            is_impatient: self.is_impatient,
            skips_heavy_cases: self.skips_heavy_cases,
            runs_all_fresh: self.runs_all_fresh,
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
    fn book(&mut self, finished: Finished) -> Result<Option<Suspect>> {
        let step = match finished.result {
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
            Step::Passed(pass) => self.keep(finished.index, pass),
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

    fn keep(&mut self, index: usize, pass: Box<Pass>) {
        let number = self.summary.count_pass(&pass);
        if let Some(names) = &mut self.passed_names {
            names.extend(pass.case.name.clone());
        }
        let observation = Observation {
            index,
            input: (!pass.case.is_heavy).then(|| pass.case.input.clone()),
            is_compared: pass.task.expected.is_some(),
            usage: pass.outcome.usage,
            features: Vec::new(),
        };
        let warm = pass.outcome.warm_mode.map(|_| pass);
        self.kept.push(Kept {
            observation,
            number,
            warm,
        });
    }

    /// Repeats some of the round's warm passes in fresh processes, each under another hash seed.
    fn audit(&mut self) -> Result<()> {
        let engine = self.engine;
        let Some(subject) = engine.subject.filter(|_| !engine.control.is_interrupted()) else {
            return Ok(());
        };
        let warm: Vec<_> = self
            .kept
            .iter()
            .filter_map(|kept| Some((kept, kept.warm.as_deref()?)))
            .collect();
        let runs: Vec<_> = warm
            .iter()
            .map(|(kept, pass)| WarmRun {
                input: &pass.task.input,
                output: &pass.outcome.stdout,
                is_boundary: pass.case.is_boundary,
                features: &kept.observation.features,
            })
            .collect();
        let chosen: Vec<_> = self
            .auditor
            .choose(&runs)
            .into_iter()
            .map(|index| warm[index])
            .collect();
        let repeat = |(kept, pass): &(&Kept, &Pass)| {
            let attempt = Attempt::new(subject, &pass.task, Care::Fresh, engine.cancel());
            engine.problem.judge.trial(&Attempt {
                hash_seed: engine.hash_seed.unwrap_or(kept.number as u32),
                ..attempt
            })
        };
        let trials: Vec<_> = chosen.par_iter().map(repeat).collect();
        for ((kept, pass), trial) in chosen.into_iter().zip(trials) {
            match trial {
                Err(_) if engine.control.is_interrupted() => {}
                Err(error) => return Err(error),
                Ok(Trial::Pass { outcome, .. }) => {
                    self.summary.add_usage(kept.number, pass, outcome.usage)
                }
                Ok(Trial::Fail(failure)) if !self.is_known(&failure) => {
                    self.audited.push_back(Suspect {
                        case: pass.case.clone(),
                        failure: *failure,
                        is_provisional: false,
                        number: kept.number,
                    })
                }
                Ok(_) => {}
            }
        }
        Ok(())
    }

    pub fn into_summary(self) -> Summary {
        let program = self.engine.subject.and_then(Executor::program);
        Summary {
            max_side: self.engine.max_side,
            references: self.cross_check.tallies(),
            limits: program.map(Executor::limits),
            warm_mode: program.and_then(|program| program.warm_mode()),
            ..self.summary
        }
    }
}
