//! Takes one case to a verdict.

use super::crosscheck::CrossCheck;
use super::{Engine, Event, hang, witness};
use crate::exec::Executor;
use crate::exec::policy::Care;
use crate::judge::{Attempt, Failure, Task, Trial};
use crate::model::{Cancel, Outcome, Size, Verdict};
use crate::problem::{Answer, Backing, Case};
use anyhow::Result;

/// What became of one place in a batch.
pub enum Step {
    Passed(Box<Pass>),
    Failed(Box<Suspect>),
    /// The subject cannot afford the case.
    Skipped,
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

/// A failure that has yet to be confirmed.
pub struct Suspect {
    pub case: Case,
    pub failure: Failure,
    /// It was stopped early, as a likely hang, so it has not passed any limit yet.
    pub is_provisional: bool,
    /// Its place among the cases that were run, from 1; set when its turn comes.
    pub number: usize,
}

/// How a search treats its cases.
#[derive(Clone, Copy)]
pub struct Manner {
    /// A small input that takes long is suspected of a hang.
    pub is_impatient: bool,
    pub skips_heavy_cases: bool,
    pub runs_all_fresh: bool,
    /// The cases have been answered before, so the references are not asked again.
    pub trusts_stated_answers: bool,
}

impl Default for Manner {
    fn default() -> Self {
        Self {
            is_impatient: true,
            skips_heavy_cases: false,
            runs_all_fresh: false,
            trusts_stated_answers: false,
        }
    }
}

/// How the cases of one batch are run.
pub struct Examiner<'a> {
    pub engine: Engine<'a>,
    pub cross_check: &'a CrossCheck<'a>,
    /// The hash seed of warm runs.
    pub warm_hash_seed: u32,
    pub manner: Manner,
}

impl Examiner<'_> {
    /// `None` if it was cancelled. `position` counts from the search's start.
    pub fn examine(&self, case: Case, position: usize, cancel: &Cancel) -> Result<Option<Step>> {
        let problem = self.engine.problem;
        if case.is_heavy && self.manner.skips_heavy_cases {
            return Ok(Some(Step::Skipped));
        }
        let Some(task) = self.task(&case, cancel)? else {
            return Ok(Some(Step::Absent));
        };
        let mut is_provisional = false;
        let trial = match self.engine.subject {
            Some(subject) => {
                let mut attempt = self.attempt(subject, &case, &task, position, cancel);
                if let Some(patience) =
                    hang::patience(subject, &case).filter(|_| self.manner.is_impatient)
                {
                    attempt.limits = attempt.limits.within(patience);
                    is_provisional = true;
                }
                match problem.judge.trial(&attempt) {
                    // A checker that cannot judge a guessed input shows it to be invalid.
                    Err(_)
                        if case.backing == Backing::Guessed
                            && case.saved_hash_seed.is_none()
                            && !cancel.is_requested() =>
                    {
                        return Ok(Some(Step::Absent));
                    }
                    trial => trial?,
                }
            }
            None => Trial::Pass {
                outcome: Outcome::default(),
                is_respaced: false,
            },
        };
        (self.engine.observer)(Event::Ran);
        Ok(match trial {
            Trial::Pass {
                outcome,
                is_respaced,
            } => {
                let size = problem.format.size(&case.input);
                Some(Step::Passed(Box::new(Pass {
                    case,
                    size,
                    is_judged: problem.can_judge(&task),
                    task,
                    outcome,
                    is_respaced,
                })))
            }
            Trial::Fail(failure) => {
                is_provisional &= failure.verdict == Verdict::TimeLimit;
                Some(Step::Failed(Box::new(Suspect {
                    case,
                    failure: *failure,
                    is_provisional,
                    number: 0,
                })))
            }
            Trial::Skipped => Some(Step::Skipped),
            Trial::Cancelled => None,
        })
    }

    /// The case with its right answer; `None` if the references cannot be relied on for it.
    fn task(&self, case: &Case, cancel: &Cancel) -> Result<Option<Task>> {
        let with_answer = |expected| Task {
            input: case.input.clone(),
            expected,
        };
        if self.manner.trusts_stated_answers {
            return Ok(Some(with_answer(case.stated_answer.clone())));
        }
        let task = match self.engine.problem.references.answer(case, cancel)? {
            Answer::Known(expected) => with_answer(Some(expected)),
            Answer::Unknown => with_answer(None),
            Answer::Refused(breakdown) => {
                if case.backing != Backing::Guessed {
                    self.cross_check.report_failing_reference(
                        self.engine.control,
                        case,
                        &breakdown,
                    );
                }
                return Ok(None);
            }
        };
        witness::check_stated_answer(self.engine.problem, case, &task, cancel)?;
        // The other references' share of the cases goes by the clock. A failure is put to them anyway.
        if self.engine.control.is_repeatable {
            return Ok(Some(task));
        }
        let checked = self.cross_check.sample(case, &task, cancel).map(|()| task);
        self.cross_check.excuse(self.engine.control, case, checked)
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
            || self.manner.runs_all_fresh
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
