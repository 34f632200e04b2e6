//! The only way to an accusation, for a failure that was first found, shrunk or saved alike.

use super::conclusion::{Conclusion, Evidence, Reason, Unjudged};
use super::{Engine, Phase, grounds};
use crate::exec::Executor;
use crate::exec::policy::Care;
use crate::judge::{Attempt, Failure, Trial};
use crate::model::text::{self, seconds};
use crate::model::{Control, DoubtKind, End, Outcome, Question, Verdict};
use crate::problem::{Case, Diagnosis, Provenance};
use anyhow::{Result, bail};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

const RERUNS: usize = 10;
/// Reruns stop early once they have taken this long.
const RERUN_TIME: Duration = Duration::from_secs(3);

/// How a failure came about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seen {
    /// Perhaps in a warm run, or beside other work.
    InPassing,
    /// In a fresh process, with nothing else running and a margin on the limits.
    Alone,
}

/// What fresh processes made of a failure.
enum Repetition {
    Failed(Box<Failure>),
    Passed { outcome: Box<Outcome>, times: usize },
    NoRuling(String),
}

pub struct Verifier<'a> {
    pub engine: Engine<'a>,
    pub subject: &'a dyn Executor,
    /// One failure that does not repeat is a doubt. A second is proof that the program is erratic.
    has_flickered: AtomicBool,
}

impl<'a> Verifier<'a> {
    pub fn new(engine: Engine<'a>, subject: &'a dyn Executor) -> Self {
        Self {
            engine,
            subject,
            has_flickered: false.into(),
        }
    }

    /// The same, under another token.
    pub fn under<'b>(&'b self, control: &'b Control) -> Verifier<'b> {
        Verifier {
            engine: Engine {
                control,
                ..self.engine
            },
            subject: self.subject,
            has_flickered: self.has_flickered.load(Relaxed).into(),
        }
    }

    /// Nothing else of ours may be running.
    pub fn verify(&self, case: &Case, suspect: &Failure, seen: Seen) -> Result<Conclusion> {
        let engine = &self.engine;
        engine.begin(Phase::Confirming);
        self.refuse_unstarted(suspect)?;
        let corrected = engine.with_fresh_answer(suspect)?;
        let suspect = corrected.as_ref().unwrap_or(suspect);
        let mut diagnosis = Diagnosis::default();

        let failure = match self.repeat(suspect, seen)? {
            Repetition::Failed(failure) => *failure,
            Repetition::NoRuling(refusal) => {
                let unjudged = Unjudged::new(Reason::CheckerRefusesReference, refusal);
                return Ok(Conclusion::NotJudged(unjudged));
            }
            Repetition::Passed { outcome, times } => match self.too_slow(suspect, &outcome) {
                Some(slow) => slow,
                None if corrected.is_some() || !self.must_repeat(suspect) => {
                    return Ok(Conclusion::Passed(outcome));
                }
                None => self.flicker(suspect, times, &mut diagnosis),
            },
        };
        if let Some(unjudged) = engine.objection_of_references(case, &failure)? {
            return Ok(Conclusion::NotJudged(unjudged));
        }
        let question = match grounds::question_of(engine.problem, case, &failure) {
            None => self.question_of_spacing(case, &failure, &mut diagnosis)?,
            question => question,
        };
        Ok(Conclusion::of(Evidence {
            case: case.clone(),
            failure,
            question,
            diagnosis,
        }))
    }

    /// Time and memory can be the machine's doing, and a warm run's result the runner's.
    fn must_repeat(&self, suspect: &Failure) -> bool {
        !suspect.verdict.depends_on_load() && suspect.outcome.warm_mode.is_none()
    }

    fn repeat(&self, suspect: &Failure, seen: Seen) -> Result<Repetition> {
        let as_seen = || Ok(Repetition::Failed(Box::new(suspect.clone())));
        if seen == Seen::Alone {
            return as_seen();
        }
        let engine = &self.engine;
        let attempt = suspect.attempt(self.subject, Care::Fresh, engine.cancel());
        let late = engine.control.clock.now() + RERUN_TIME;
        let mut times = 0;
        loop {
            let outcome = match engine.problem.judge.trial(&attempt)? {
                Trial::Fail(failure) => return Ok(Repetition::Failed(failure)),
                Trial::NoRuling(refusal) => return Ok(Repetition::NoRuling(refusal)),
                // Interrupted: one failure in a fresh process is the best that is known.
                Trial::Cancelled if self.must_repeat(suspect) => return as_seen(),
                Trial::Cancelled => bail!("interrupted"),
                Trial::Pass { outcome, .. } => Box::new(outcome),
                Trial::Skipped => Box::default(),
            };
            times += 1;
            if !self.must_repeat(suspect) || times == RERUNS || engine.control.clock.now() > late {
                return Ok(Repetition::Passed { outcome, times });
            }
        }
    }

    /// A run that ended between the limit and the cutoff, as a failure with its question.
    fn too_slow(&self, suspect: &Failure, outcome: &Outcome) -> Option<Failure> {
        let limit = self.subject.limits().time;
        let used = outcome
            .usage
            .map(|usage| usage.cpu)
            .filter(|&used| used > limit)?;
        let (used, limit) = (seconds(used), seconds(limit));
        let text = match self.engine.problem.about.limits.time {
            Some(_) => format!(
                "it took {used} of CPU time here, over the limit of {limit}; is the judge's machine \
                 that much faster? --time-limit makes a limit exact"
            ),
            None => format!(
                "it took {used} of CPU time, and no limit was stated; does the problem allow that \
                 much? Pass its limit as --time-limit"
            ),
        };
        Some(Failure {
            verdict: Verdict::TimeLimit,
            outcome: outcome.clone(),
            question: Some(Question::new(DoubtKind::Slow, text)),
            ..suspect.clone()
        })
    }

    /// A failure that really happened, once.
    fn flicker(&self, suspect: &Failure, passes: usize, diagnosis: &mut Diagnosis) -> Failure {
        diagnosis.is_erratic = true;
        let mut failure = suspect.clone();
        if self.has_flickered.swap(true, Relaxed) {
            diagnosis.remarks.push(
                "The program is not deterministic: it has failed twice in fresh processes, and \
                 passed the same inputs when run again."
                    .into(),
            );
        } else {
            let text = format!(
                "the program is not deterministic: it got {} once, then passed the same {} \
                 {passes} times; is it meant to depend on chance?",
                suspect.verdict.code(),
                self.engine.problem.about.noun
            );
            failure
                .question
                .get_or_insert(Question::new(DoubtKind::Unrepeatable, text));
        }
        failure
    }

    /// Names white space that no format rules on, if the subject passes without it. What a person
    /// saved counts as it is; a generator's stray spaces are seldom meant.
    fn question_of_spacing(
        &self,
        case: &Case,
        failure: &Failure,
        diagnosis: &mut Diagnosis,
    ) -> Result<Option<Question>> {
        let (problem, cancel) = (self.engine.problem, self.engine.cancel());
        if failure.outcome.end == End::OutOfTime || diagnosis.is_erratic {
            return Ok(None);
        }
        let Some(tidied) = problem.format.without_stray_spaces(&case.input)? else {
            return Ok(None);
        };
        let tidy_case = Case {
            input: tidied.text.into(),
            provenance: Provenance::Validated,
            ..case.clone()
        };
        let Some(task) = problem.task_for(&tidy_case, cancel)? else {
            return Ok(None);
        };
        let attempt = Attempt {
            hash_seed: failure.hash_seed,
            ..Attempt::new(self.subject, &task, Care::Fresh, cancel)
        };
        let is_comparable = task.expected.is_some() == failure.task.expected.is_some();
        if !is_comparable || !matches!(problem.judge.trial(&attempt)?, Trial::Pass { .. }) {
            return Ok(None);
        }
        let cause = tidied.changes.join(" and ");
        if case.provenance == Provenance::Stored {
            diagnosis.remarks.push(format!(
                "This input has {cause}, and the program passes without that. It counts as it was \
                 saved; if the judge's inputs have no such white space, remove it or pass --format."
            ));
            return Ok(None);
        }
        let text = format!(
            "this input has {cause}, and the program passes without that; do the judge's inputs \
             have such white space? A --format would tell"
        );
        Ok(Some(Question::new(DoubtKind::InputSpacing, text)))
    }

    fn refuse_unstarted(&self, failure: &Failure) -> Result<()> {
        let outcome = &failure.outcome;
        let name = self.subject.name();
        let Some(program) = self.subject.program() else {
            return Ok(());
        };
        if let Some(package) = program.missing_package(outcome) {
            bail!(Unstarted(format!(
                "{name} needs the package {package}, which this machine lacks. Install it; a judge \
                 that lacks it too gives RE"
            )));
        } else if !program.failed_to_start(outcome) {
            return Ok(());
        }
        let words = text::excerpt(&format!("{}{}", outcome.stdout, outcome.stderr));
        bail!(Unstarted(match program.source() {
            Some(_) => format!("{name} did not start:\n{words}"),
            None => format!(
                "the command did not get your program running (it starts in an empty folder, so it \
                 may need absolute paths):\n{words}"
            ),
        }))
    }
}

/// A run that never got as far as the program is no failure of that program.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Unstarted(pub String);
