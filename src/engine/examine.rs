//! Runs one case, on a worker. A failure here is only a suspect.

use super::conclusion::{Reason, Unjudged};
use super::crosscheck::CrossCheck;
use super::known::Known;
use super::{Engine, Event, grounds, hang};
use crate::exec::Executor;
use crate::exec::policy::Care;
use crate::judge::{Attempt, Failure, Task, Trial};
use crate::model::{Cancel, Outcome, Question, Size, Verdict};
use crate::problem::{Case, Problem};
use anyhow::Result;

/// What became of one place in a batch.
pub enum Step {
    Passed(Box<Pass>),
    Failed(Box<Suspect>),
    NotJudged(Box<Case>, Unjudged),
    /// The subject cannot afford the case.
    Skipped,
    /// A guessed input, and no nearer to the samples than one that has failed already.
    Outdone,
    /// There was no valid case here.
    Absent,
}

pub struct Pass {
    pub case: Case,
    pub size: Size,
    pub task: Task,
    pub outcome: Outcome,
    pub is_respaced: bool,
    /// A wrong output would have been seen.
    pub is_judged: bool,
}

impl Pass {
    pub fn new(problem: &Problem, case: Case, task: Task, outcome: Outcome) -> Box<Self> {
        Box::new(Self {
            size: problem.format.size(&case.input),
            is_judged: problem.can_judge(&task),
            is_respaced: false,
            case,
            task,
            outcome,
        })
    }
}

/// A failure that has yet to be verified.
pub struct Suspect {
    pub case: Case,
    pub failure: Failure,
    /// What it would come to at best, if that is only a doubt.
    pub question: Option<Question>,
    /// It was stopped early, so it has not broken any limit yet.
    pub is_provisional: bool,
    /// It has been counted as a pass, and then failed when it was looked at again.
    pub has_passed: bool,
    /// Its place among the cases that were run, from 1; set when its turn comes.
    pub number: usize,
}

impl Suspect {
    pub fn new(problem: &Problem, case: Case, failure: Failure, number: usize) -> Self {
        Self {
            question: grounds::question_of(problem, &case, &failure),
            case,
            failure,
            is_provisional: false,
            has_passed: false,
            number,
        }
    }
}

/// How a search treats its cases.
#[derive(Clone, Copy)]
pub struct Options {
    /// A run that takes long is stopped early, and verified alone.
    pub is_impatient: bool,
    pub skips_heavy_cases: bool,
    pub runs_all_fresh: bool,
    /// The cases have been answered before, so the references are not asked again.
    pub trusts_stated_answers: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            is_impatient: true,
            skips_heavy_cases: false,
            runs_all_fresh: false,
            trusts_stated_answers: false,
        }
    }
}

/// A case of a search that has no subject, as it is shown to a bystander.
pub struct Occasion<'a> {
    pub case: &'a Case,
    /// `None` if the oracle has failed on it.
    pub task: Option<&'a Task>,
    /// From the search's start.
    pub position: usize,
    pub cancel: &'a Cancel,
}

/// Is called on a worker, so that it can run programs of its own on each case.
pub type Bystander<'a> = &'a (dyn Fn(Occasion) + Sync);

/// How the cases of one batch are run.
pub struct Examiner<'a> {
    pub engine: Engine<'a>,
    pub cross_check: &'a CrossCheck<'a>,
    pub known: &'a Known,
    pub bystander: Option<Bystander<'a>>,
    /// The hash seed of warm runs.
    pub warm_hash_seed: u32,
    pub options: Options,
}

impl Examiner<'_> {
    /// `None` if it was cancelled. `position` counts from the search's start.
    pub fn examine(
        &self,
        mut case: Case,
        position: usize,
        cancel: &Cancel,
    ) -> Result<Option<Step>> {
        let problem = self.engine.problem;
        if self.known.outdoes(problem, &case) {
            return Ok(Some(Step::Outdone));
        } else if case.is_heavy
            && (self.options.skips_heavy_cases || self.known.has_too_many_tests(problem, &case))
        {
            return Ok(Some(Step::Skipped));
        }
        let task = self.task(&mut case, cancel)?;
        if let Some(bystander) = self.bystander {
            bystander(Occasion {
                case: &case,
                task: task.as_ref().ok(),
                position,
                cancel,
            });
        }
        let task = match task {
            Ok(task) => task,
            Err(unjudged) => return Ok(Some(Step::NotJudged(Box::new(case), unjudged))),
        };
        let Some(subject) = self.engine.subject else {
            (self.engine.observer)(Event::Ran);
            return Ok(Some(Step::Passed(Pass::new(
                problem,
                case,
                task,
                Outcome::default(),
            ))));
        };
        let mut attempt = self.attempt(subject, &case, &task, position, cancel);
        let patience = hang::patience(subject, &case).filter(|_| self.options.is_impatient);
        if let Some(patience) = patience {
            attempt.limits = attempt.limits.within(patience);
        }
        let trial = problem.judge.trial(&attempt)?;
        (self.engine.observer)(Event::Ran);
        Ok(Some(match trial {
            Trial::Pass {
                outcome,
                is_respaced,
            } => {
                let mut pass = Pass::new(problem, case, task, outcome);
                pass.is_respaced = is_respaced;
                Step::Passed(pass)
            }
            // The same doubt about an output may come on every input, and must not blind the search.
            Trial::Fail(failure) if self.known.has_asked(failure.question.as_ref()) => {
                Step::Passed(Pass::new(problem, case, task, failure.outcome))
            }
            Trial::Fail(failure) => Step::Failed(Box::new(Suspect {
                is_provisional: patience.is_some() && failure.verdict == Verdict::TimeLimit,
                ..Suspect::new(problem, case, *failure, 0)
            })),
            Trial::NoRuling(refusal) => {
                let unjudged = Unjudged::new(Reason::CheckerRefusesReference, refusal);
                Step::NotJudged(Box::new(case), unjudged)
            }
            Trial::Skipped => Step::Skipped,
            Trial::Cancelled => return Ok(None),
        }))
    }

    fn task(&self, case: &mut Case, cancel: &Cancel) -> Result<Result<Task, Unjudged>> {
        if self.options.trusts_stated_answers {
            return Ok(Ok(Task {
                input: case.input.clone(),
                expected: case.stated_answer.clone(),
            }));
        }
        Ok(match self.engine.answer(case, cancel)? {
            // The other references' share of the cases goes by the clock. A failure is put to them anyway.
            Ok(task) if !self.engine.control.is_repeatable => {
                let objection = self.cross_check.sample(case, &task, cancel)?;
                objection.map_or(Ok(task), Err)
            }
            answered => answered,
        })
    }

    fn attempt<'a>(
        &self,
        subject: &'a dyn Executor,
        case: &Case,
        task: &'a Task,
        position: usize,
        cancel: &'a Cancel,
    ) -> Attempt<'a> {
        // The first case gives the first figures of time and memory.
        let is_fresh = position == 0
            || self.options.runs_all_fresh
            || (case.is_heavy && !case.is_untimed)
            || case.saved_hash_seed.is_some()
            || subject
                .program()
                .is_some_and(|program| program.warm_mode().is_none());
        let varying = if is_fresh {
            position as u32
        } else {
            self.warm_hash_seed
        };
        Attempt {
            hash_seed: self
                .engine
                .hash_seed
                .or(case.saved_hash_seed)
                .unwrap_or(varying),
            ..Attempt::new(
                subject,
                task,
                if is_fresh { Care::Fresh } else { Care::Usual },
                cancel,
            )
        }
    }
}
