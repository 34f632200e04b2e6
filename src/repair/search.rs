//! Tries a source's mutants in order, until one is confirmed or the budget is spent.

use super::Progress;
use super::allowance::Allowance;
use super::clues::Clues;
use super::confirm::{Confirmation, Tested, confirm};
use super::edits::Cost;
use super::inputs::{case_of, case_of_input, neighbours, small_tasks};
use super::mutants::Mode;
use super::round::{Round, Workshop};
use super::sieve::{Sifted, Weight};
use super::suspects::Evidence;
use super::syntax::Syntax;
use crate::exec::Executor;
use crate::judge::{Failure, Task};
use crate::model::{Cancel, End};
use crate::problem::Case;
use anyhow::Result;
use std::cmp::Reverse;
use std::time::Instant;

/// One part in so many of the budget is given to answering inputs beforehand, to running the unchanged program on
/// them, to weighing lines when there is no fix, and to looking on at other lines when there is one.
const ANSWERING: u32 = 8;
const PROBING: u32 = 10;
const WEIGHING: u32 = 5;
const LOOKING_ON: u32 = 25;
/// One refuted edit can take the whole budget to test, so this many are not counted.
const FREE_REFUTATIONS: usize = 2;
/// With fewer failing inputs than this, more are looked for near the first.
const RARE_FAILURES: usize = 8;
/// Among thousands of unlikely edits, some mend a few inputs by chance. So an edit may cost only
/// this much, and a little more for each failing input that it mends.
const CREDIBLE_COST: Cost = 18;
const COST_PER_FAILURE: Cost = 3;
/// Each edit of a pair must mend this many inputs.
const LEAST_MENDED_IN_PAIR: usize = 3;
/// Two edits fit by chance far more often than one, so both must be as likely as this.
const GREATEST_COST_IN_PAIR: Cost = 23;
const FIRST_EDITS_OF_PAIRS: usize = 2;
/// A larger input that breaks a limit needs another algorithm, and no edit.
const HANG_BYTES: usize = 2048;

/// A patched source that has been confirmed.
pub struct Mended {
    pub text: String,
    /// That of its first edit.
    pub line: usize,
    pub tested: Tested,
}

pub struct Search<'a> {
    workshop: Workshop<'a>,
    syntax: &'a Syntax,
    time: Allowance,
    /// Every input that the subject or a patched source has failed on.
    failing: Vec<Case>,
    /// The finding's, and then other inputs of any kind.
    tasks: Vec<Task>,
    refutations: usize,
    /// No further source is worth confirming.
    is_settled: bool,
    pub evidence: Evidence,
}

fn needs_other_algorithm(failure: &Failure) -> bool {
    failure.verdict.depends_on_load() && failure.input().len() > HANG_BYTES
}

impl<'a> Search<'a> {
    pub fn new(workshop: Workshop<'a>, syntax: &'a Syntax) -> Self {
        let (request, finding) = (workshop.request, workshop.request.finding);
        let mut failures = vec![&finding.failure, &finding.original];
        failures.dedup_by_key(|failure| failure.input());
        let own = failures
            .iter()
            .map(|failure| case_of(failure, finding.validity));
        let is_other = |case: &&Case| {
            failures
                .iter()
                .all(|failure| failure.input() != &*case.input)
        };
        let others = request.failed_before.iter().filter(is_other);
        Self {
            workshop,
            syntax,
            time: Allowance::start(request.budget, workshop.cancel()),
            failing: own.chain(others.cloned()).collect(),
            tasks: failures
                .iter()
                .map(|failure| failure.task.clone())
                .collect(),
            refutations: 0,
            is_settled: false,
            evidence: Evidence::default(),
        }
    }

    pub fn run(&mut self) -> Result<Option<Mended>> {
        let (workshop, syntax) = (self.workshop, self.syntax);
        let (finding, started) = (workshop.request.finding, Instant::now());
        let failure = &finding.failure;
        if failure.outcome.end == End::OutOfTime {
            let profile =
                workshop.profile(&workshop.build(syntax, &[])?, &failure.task, Mode::Time)?;
            self.evidence.busiest = profile.busiest_lines();
            self.time.excuse_since(started);
        }
        if needs_other_algorithm(failure) {
            return Ok(None);
        }
        let started = Instant::now();
        self.tasks
            .extend(small_tasks(&workshop.request, &self.time.part(ANSWERING)));
        let clues = Clues::of(finding, workshop.subject.name(), &self.tasks);
        self.evidence.named = clues.lines.clone();

        let mut round = Round::open(workshop, syntax, clues, &self.tasks, Cost::MAX)?;
        self.evidence.overflows = round.profile.overflows.clone();
        round.add_failure(&failure.task, failure.verdict)?;
        self.time.excuse_since(started);
        round.add_inputs(&self.tasks, &self.time.part(PROBING))?;
        self.add_failing_inputs(&mut round)?;
        let mended = self.scan(&mut round, |time| time.rest_but(WEIGHING))?;

        // The fix's line may not be the one that its author would change.
        let looking_on = self.time.part(LOOKING_ON);
        while self.is_settled && round.sift_next(false, &looking_on)?.is_some() {}
        let weights = round.weights(&self.time.part(if mended.is_some() {
            LOOKING_ON
        } else {
            WEIGHING
        }))?;
        for ((mutant, result), weight) in round.mutants.iter().zip(&round.results).zip(&weights) {
            self.evidence.add(mutant, *result, *weight, round.inputs());
        }
        match self.is_settled {
            true => Ok(mended),
            false => self.try_pairs(&round, &weights),
        }
    }

    /// Looks for more if they are few, and keeps all for the patched source to pass.
    fn add_failing_inputs(&mut self, round: &mut Round) -> Result<()> {
        let request = &self.workshop.request;
        if round.failing().count() < RARE_FAILURES {
            let near = neighbours(request, &self.time.part(PROBING))?;
            round.add_inputs(&near, &self.time.part(PROBING))?;
            self.tasks.extend(near);
        }
        for task in round.failing() {
            if self.failing.iter().all(|case| case.input != task.input) {
                self.failing.push(Case {
                    stated_answer: task.expected.clone(),
                    ..case_of_input(task.input.clone(), request.finding.validity)
                });
            }
        }
        Ok(())
    }

    /// Goes on through the mutants, and confirms each that survives.
    fn scan(
        &mut self,
        round: &mut Round,
        in_time: fn(&Allowance) -> Cancel,
    ) -> Result<Option<Mended>> {
        while let Some(chunk) = round.sift_next(true, &in_time(&self.time))? {
            self.evidence.tried += round.results[chunk.clone()].iter().flatten().count();
            let refutations = self.refutations;
            for index in chunk {
                let has_survived = |round: &Round| round.results[index] == Some(Sifted::Survived);
                if has_survived(round) && self.refutations > refutations {
                    round.sift_again(index, &self.time.rest())?;
                }
                let mended = has_survived(round)
                    .then(|| self.follow_up(round, index))
                    .transpose()?;
                if self.is_settled {
                    return Ok(mended.flatten());
                }
            }
        }
        Ok(None)
    }

    fn follow_up(&mut self, round: &mut Round, index: usize) -> Result<Option<Mended>> {
        let (mutant, started) = (round.mutants[index].clone(), Instant::now());
        let failing = Cost::try_from(round.failing().count())?;
        if mutant.cost > CREDIBLE_COST + COST_PER_FAILURE * failing && !mutant.needs_build {
            round.results[index] = Some(Sifted::Refuted);
            return Ok(None);
        }
        let text = mutant.applied_to(&round.syntax.text);
        tracing::debug!(?mutant, "confirming");
        let Workshop { request, subject } = self.workshop;
        (request.on_progress)(Progress::Testing);
        match confirm(&request, subject, &text, &self.failing, &self.tasks)? {
            Confirmation::Passed(tested) => {
                self.is_settled = true;
                let line = mutant.line;
                return Ok(Some(Mended { text, line, tested }));
            }
            Confirmation::Unprovable => self.is_settled = true,
            Confirmation::Unsound => round.results[index] = Some(Sifted::Moved),
            Confirmation::Failed(failed) => {
                let (failure, case) = *failed;
                tracing::debug!(verdict = ?failure.verdict, bytes = case.input.len(), "refuted");
                if needs_other_algorithm(&failure) && !mutant.does_more_work() {
                    round.results[index] = Some(Sifted::OverLimit);
                    self.is_settled = true;
                    return Ok(None);
                }
                round.results[index] = Some(Sifted::Refuted);
                round.add_failure(&failure.task, failure.verdict)?;
                self.tasks.insert(1, failure.task);
                self.failing.push(case);
            }
        }
        self.refutations += 1;
        if self.refutations <= FREE_REFUTATIONS {
            self.time.excuse_since(started);
        }
        Ok(None)
    }

    /// Keeps an edit that mends some failures and breaks nothing, and looks for a second.
    fn try_pairs(
        &mut self,
        first_round: &Round,
        weights: &[Option<Weight>],
    ) -> Result<Option<Mended>> {
        let weighed = weights
            .iter()
            .enumerate()
            .filter_map(|(index, weight)| Some((index, (*weight)?)));
        let mut harmless: Vec<_> = weighed
            .filter(|(index, weight)| {
                weight.broken == 0 && first_round.mutants[*index].cost <= GREATEST_COST_IN_PAIR
            })
            .collect();
        harmless.sort_by_key(|(_, weight)| Reverse(weight.mended));
        let (mut firsts, failing) = (Vec::new(), first_round.failing().count());
        for (index, _) in harmless {
            let left = first_round
                .failures_left(index, &self.time.rest())?
                .unwrap_or_default();
            if left.len().min(failing - left.len()) >= LEAST_MENDED_IN_PAIR {
                let least = left.into_iter().min_by_key(|failure| failure.input().len());
                firsts.extend(least.map(|least| (&first_round.mutants[index], least)));
            }
            if firsts.len() == FIRST_EDITS_OF_PAIRS {
                break;
            }
        }
        for (first, left) in firsts {
            let syntax = Syntax::parse(&first.applied_to(&self.syntax.text), self.syntax.grammar);
            let Some(syntax) = syntax.filter(|_| !self.time.rest().is_requested()) else {
                break;
            };
            let tasks = [std::slice::from_ref(&left.task), &self.tasks].concat();
            let clues = Clues::of_run(&left.task, &left.outcome, &tasks);
            let mut round =
                Round::open(self.workshop, &syntax, clues, &tasks, GREATEST_COST_IN_PAIR)?;
            round.add_failure(&left.task, left.verdict)?;
            round.add_inputs(&self.tasks, &self.time.part(PROBING))?;
            let mended = self.scan(&mut round, Allowance::rest)?;
            if self.is_settled {
                return Ok(mended.map(|mended| Mended {
                    line: first.line,
                    ..mended
                }));
            }
        }
        Ok(None)
    }
}
