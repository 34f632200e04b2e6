//! The engine's half of shrinking: it runs the candidates that a problem offers, and has the
//! result verified. A candidate never rests on more guesses than the failure that it replaces.

use super::conclusion::{Conclusion, Evidence, Unjudged};
use super::examine::Suspect;
use super::investigation::Lead;
use super::verify::{Seen, Verifier};
use super::{Engine, Event, Phase, grounds};
use crate::exec::Executor;
use crate::exec::policy::{Care, DIFFERENCE};
use crate::judge::{Attempt, Failure, Task, Trial};
use crate::lang::StartCost;
use crate::model::{DoubtKind, Question, Verdict, lock};
use crate::problem::{Case, Provenance};
use crate::reduce::{Budget, Budgeted, Trials, Tried};
use anyhow::Result;
use std::sync::Mutex;
use std::time::Duration;

const SPARE_RUNS: usize = 6000;
const SPARE_RUNS_WHEN_COLD: usize = 600;
const SPARE_TIME: Duration = Duration::from_secs(8);
const TIME_FOR_EXAMPLES: Duration = Duration::from_secs(3);
const TOTAL_TIME: Duration = Duration::from_secs(20);
const MAX_TIMEOUTS: usize = 6;
const TIME_FOR_SLOW_FAILURES: Duration = Duration::from_secs(8);
/// What verifying the best so far may take after Ctrl-C.
const GRACE: Duration = Duration::from_millis(500);

/// What a smaller input must do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    SameVerdict,
    /// Be wrong in the same direction too.
    SameSymptom,
    /// Keep the program running for `wait`; the search takes about `time` in all.
    Outlast {
        wait: Duration,
        time: Duration,
    },
}

pub struct Shrunk {
    pub evidence: Evidence,
    /// A still smaller failure, on an input that is only guessed to be valid.
    pub guess: Option<Failure>,
    pub runs: usize,
    pub remarks: Vec<String>,
}

struct Shrinker<'a> {
    verifier: &'a Verifier<'a>,
    engine: Engine<'a>,
    subject: &'a dyn Executor,
    goal: Goal,
    /// Who stands behind the candidates: [`Provenance::Validated`] if they are known to be valid.
    provenance: Provenance,
    /// Each failing candidate is put to the references, since they have objected to one.
    is_wary: bool,
    /// The first result that the references objected to.
    objection: Option<(Case, Unjudged)>,
    /// The first error that the problem's own programs gave on a candidate.
    trouble: Mutex<Option<String>>,
    runs: usize,
    remarks: Vec<String>,
}

impl Verifier<'_> {
    /// Shrinks a lead. It stands whatever goes wrong, unless the problem turns out to be broken.
    pub(super) fn shrink(&self, lead: &mut Lead, goal: Goal) -> Result<()> {
        if lead.shrunk.is_some() {
            return Ok(());
        }
        let mut shrinker = Shrinker::new(self, goal);
        let shrunk = shrinker.shrink(&lead.first).map(Some);
        lead.shrunk = self.engine.optional("shrinking", shrunk);
        match &shrinker.objection {
            Some((case, unjudged)) => self.engine.leave_out(case, unjudged),
            None => Ok(()),
        }
    }

    /// The smallest input that keeps the subject running for `wait`, found in about `time`. It is not verified.
    pub(super) fn outlast(
        &self,
        suspect: &Suspect,
        wait: Duration,
        time: Duration,
    ) -> Result<Shrunk> {
        Shrinker::new(self, Goal::Outlast { wait, time }).shrink(&Evidence {
            case: suspect.case.clone(),
            failure: suspect.failure.clone(),
            question: suspect.question.clone(),
            diagnosis: Default::default(),
        })
    }
}

fn unedited_remark(case: &Case, failure: &Failure) -> String {
    let what = if case.provenance == Provenance::Stored && failure.input() == &*case.input {
        "This is a stored input, as it stands"
    } else {
        "This is the smallest generated input that fails"
    };
    format!(
        "{what}. Editing it could break the problem's rules, and there is no validator or format to tell."
    )
}

impl<'a> Shrinker<'a> {
    fn new(verifier: &'a Verifier<'a>, goal: Goal) -> Self {
        Self {
            verifier,
            engine: verifier.engine,
            subject: verifier.subject,
            goal,
            provenance: Provenance::Validated,
            is_wary: false,
            objection: None,
            trouble: Mutex::default(),
            runs: 0,
            remarks: Vec::new(),
        }
    }

    fn shrink(&mut self, start: &Evidence) -> Result<Shrunk> {
        let problem = self.engine.problem;
        let mut guess = None;
        let evidence = if problem.can_vouch() {
            self.stage(Provenance::Validated, start)?
        } else if start.case.provenance == Provenance::Guessed {
            self.stage(Provenance::Guessed, start)?
        } else {
            // Such a format offers only other examples, unless it is one that lacks some rules.
            let valid = match problem.format.can_validate() {
                false => self.stage(Provenance::Validated, start)?,
                true => start.clone(),
            };
            self.remarks
                .push(unedited_remark(&start.case, &valid.failure));
            guess = self.smaller_guess(&valid)?;
            valid
        };
        let control = self.engine.control;
        if let Some(trouble) = lock(&self.trouble)
            .take()
            .filter(|_| !control.is_interrupted())
        {
            control.note(format!(
                "a smaller candidate was passed over, because {trouble}"
            ));
        }
        self.remarks.dedup();
        Ok(Shrunk {
            evidence,
            guess,
            runs: self.runs,
            remarks: std::mem::take(&mut self.remarks),
        })
    }

    /// For a proven failure whose input cannot be edited safely.
    fn smaller_guess(&mut self, valid: &Evidence) -> Result<Option<Failure>> {
        if matches!(self.goal, Goal::Outlast { .. }) || valid.question.is_some() {
            return Ok(None);
        }
        let any_guess = Question {
            distance: u32::MAX,
            ..Question::new(DoubtKind::AssumedInput, "")
        };
        let start = Evidence {
            question: Some(any_guess),
            ..valid.clone()
        };
        let guess = self.stage(Provenance::Guessed, &start)?.failure;
        Ok(Some(guess).filter(|guess| guess.input() != valid.failure.input()))
    }

    fn candidate(&self, input: &str) -> Case {
        Case::new(input, "shrunk", self.provenance)
    }

    /// Reduces with ever more care, for as long as the result does not stand up to being verified.
    fn stage(&mut self, provenance: Provenance, start: &Evidence) -> Result<Evidence> {
        self.provenance = provenance;
        loop {
            self.engine.begin(Phase::Shrinking);
            self.abandon_runners_that_pass(&start.failure)?;
            let failure = self.reduce(start)?;
            if failure.input() == start.failure.input() {
                return Ok(start.clone());
            }
            let case = self.candidate(failure.input());
            if let Goal::Outlast { .. } = self.goal {
                return Ok(Evidence {
                    case,
                    failure,
                    ..start.clone()
                });
            }
            let conclusion = match self.verify(&case, &failure) {
                Err(_) if self.engine.control.is_interrupted() => return Ok(start.clone()),
                conclusion => conclusion?,
            };
            match conclusion {
                Conclusion::Failed(evidence) | Conclusion::Unsure(evidence)
                    if self.is_alike(start, &evidence.failure, evidence.question.as_ref()) =>
                {
                    return Ok(*evidence);
                }
                _ if self.engine.control.is_interrupted() => return Ok(start.clone()),
                Conclusion::NotJudged(unjudged) if !self.is_wary => {
                    self.is_wary = true;
                    self.objection = Some((case, unjudged));
                }
                _ => match failure.outcome.warm_mode {
                    Some(mode) => self.subject.abandon(mode, DIFFERENCE),
                    None => return Ok(start.clone()),
                },
            }
        }
    }

    fn verify(&self, case: &Case, failure: &Failure) -> Result<Conclusion> {
        let seen = match failure.verdict.depends_on_load() && failure.outcome.warm_mode.is_none() {
            true => Seen::Alone,
            false => Seen::InPassing,
        };
        let control = self
            .engine
            .control
            .cancelled_by(self.engine.cancel().with_grace(GRACE));
        self.verifier.under(&control).verify(case, failure, seen)
    }

    /// Whether a failure with this question may take the place of `start`.
    fn is_alike(&self, start: &Evidence, failure: &Failure, question: Option<&Question>) -> bool {
        let no_answer = self.engine.problem.about.no_answer.text;
        failure.verdict == start.failure.verdict
            && (self.goal != Goal::SameSymptom
                || failure.symptom(no_answer) == start.failure.symptom(no_answer))
            && grounds::is_as_good(question, start.question.as_ref())
    }

    /// A warm runner that cannot reproduce the failure is of no use for shrinking it.
    fn abandon_runners_that_pass(&self, failure: &Failure) -> Result<()> {
        let attempt = failure.attempt(self.subject, Care::Quick, self.engine.cancel());
        let has_runner = || {
            self.subject
                .program()
                .is_none_or(|program| program.warm_mode().is_some())
        };
        while matches!(
            failure.verdict,
            Verdict::WrongAnswer | Verdict::RuntimeError
        ) && has_runner()
            && let Trial::Pass { outcome, .. } = self.engine.problem.judge.trial(&attempt)?
            && let Some(mode) = outcome.warm_mode
        {
            self.subject.abandon(mode, DIFFERENCE);
        }
        Ok(())
    }

    fn reduce(&mut self, evidence: &Evidence) -> Result<Failure> {
        let engine = self.engine;
        let start = &evidence.failure;
        let format = &engine.problem.format;
        // An input that was given may be over the limit, and must pass through sizes that are too.
        let max_side = engine
            .max_side
            .filter(|_| format.size(start.input()).fits(engine.max_side));
        let fits = |input: &str| max_side.is_none() || format.size(input).fits(max_side);
        let attempt = |input: &str| self.try_candidate(input, evidence);
        let mut examples = engine.problem.examples();
        examples.retain(|example| {
            engine.max_side.is_none() || format.size(example).fits(engine.max_side)
        });
        let mut trials = Budgeted::new(
            start.input(),
            &attempt,
            &fits,
            self.budget(start),
            engine.cancel(),
        );
        let shrunk = if self.provenance == Provenance::Guessed && !format.can_validate() {
            format.shrink_by_guessing(start.input(), &mut trials)?
        } else {
            format.shrink(start.input(), &examples, &mut trials)?
        };
        let best = shrunk.input;
        let mut remark = shrunk.remark;
        let noun = engine.problem.about.noun;
        if engine.control.is_interrupted() {
            remark = Some(format!(
                "Shrinking was interrupted, so a smaller {noun} may fail too."
            ));
        } else if trials.is_spent() && remark.is_none() {
            remark = Some(format!(
                "Shrinking reached its budget, so a smaller {noun} may fail too."
            ));
        }
        let runs = trials.runs;
        let failure = match trials.last_failure.filter(|last| last.input() == best) {
            Some(failure) => failure,
            None if best == start.input() => start.clone(),
            None => attempt(&best).failure.unwrap_or_else(|| start.clone()),
        };
        self.runs += runs;
        self.remarks.extend(remark);
        Ok(failure)
    }

    fn budget(&self, start: &Failure) -> Budget {
        if self.engine.control.is_repeatable {
            return Budget {
                spare_runs: SPARE_RUNS_WHEN_COLD,
                spare_time: Duration::MAX,
                time_for_examples: Duration::MAX,
                time: Duration::MAX,
                timeouts: MAX_TIMEOUTS,
                failures_are_slow: false,
            };
        }
        let is_cheap = self.subject.run_cost() == StartCost::Native;
        Budget {
            spare_runs: if is_cheap {
                SPARE_RUNS
            } else {
                SPARE_RUNS_WHEN_COLD
            },
            spare_time: SPARE_TIME,
            time_for_examples: TIME_FOR_EXAMPLES,
            time: match (self.goal, start.verdict) {
                (Goal::Outlast { time, .. }, _) => time,
                (_, Verdict::TimeLimit) => {
                    let limits = self.subject.limits();
                    let wait = limits.cutoff.min(limits.time.saturating_mul(2));
                    TIME_FOR_SLOW_FAILURES.max(wait.saturating_mul(2))
                }
                (_, Verdict::MemoryLimit) => TIME_FOR_SLOW_FAILURES,
                _ => TOTAL_TIME,
            },
            timeouts: MAX_TIMEOUTS,
            failures_are_slow: start.verdict.depends_on_load(),
        }
    }

    fn try_candidate(&self, input: &str, start: &Evidence) -> Tried<Failure> {
        let case = self.candidate(input);
        let mut timed_out = false;
        let mut was_unanswered = false;
        let mut failure = || {
            let Some(task) = self.task_if_valid(&case)? else {
                return Ok(None);
            };
            was_unanswered = task.expected.is_none() && start.failure.task.expected.is_some();
            let Some(failure) = self.failure_on(&task, &start.failure)? else {
                return Ok(None);
            };
            timed_out = failure.verdict == Verdict::TimeLimit;
            let question = grounds::question_of(self.engine.problem, &case, &failure);
            let stands = self.is_alike(start, &failure, question.as_ref())
                && !(self.is_wary
                    && self
                        .engine
                        .objection_of_references(&case, &failure)?
                        .is_some());
            anyhow::Ok(stands.then_some(failure))
        };
        let failure = failure().unwrap_or_else(|error| {
            lock(&self.trouble).get_or_insert_with(|| format!("{error:#}"));
            None
        });
        Tried {
            failure,
            timed_out,
            was_unanswered,
        }
    }

    fn task_if_valid(&self, case: &Case) -> Result<Option<Task>> {
        match self.engine.problem.format.admits(&case.input)? {
            true => self.engine.task_for(case),
            false => Ok(None),
        }
    }

    /// The subject's failure on a candidate, of whatever kind.
    fn failure_on(&self, task: &Task, start: &Failure) -> Result<Option<Failure>> {
        let problem = self.engine.problem;
        let mut attempt = Attempt::new(self.subject, task, Care::Quick, self.engine.cancel());
        attempt.hash_seed = start.hash_seed;
        let limits = &mut attempt.limits;
        if let Goal::Outlast { wait, .. } = self.goal {
            *limits = limits.within(wait);
        } else if start.verdict.depends_on_load() {
            // Without a margin, shrinking would end on an input that fails only sometimes.
            limits.cutoff = limits.cutoff.saturating_add(limits.cutoff / 4);
            limits.memory = limits.memory.saturating_add(limits.memory / 16);
        } else {
            // A candidate that hangs is not what is being looked for, and is not worth the full wait.
            let taken = start.outcome.usage.unwrap_or_default().cpu;
            *limits = limits.within(Duration::from_secs(2) + 4 * taken);
        }
        (self.engine.observer)(Event::Ran);
        Ok(problem.judge.trial(&attempt)?.failure())
    }
}
