//! Gets the oracle's answer to a case, and decides what it means when that cannot be had.

use super::Engine;
use super::conclusion::{Reason, Unjudged};
use crate::exec::Trusted;
use crate::exec::policy::Care;
use crate::judge::{Attempt, Comparison, Judge, Task, Tolerance, Trial};
use crate::model::text::{self, brief};
use crate::model::{Cancel, Check};
use crate::problem::{Answer, Authorship, Case, Provenance, SecondAnswer};
use anyhow::{Result, bail};

/// What a reference other than the oracle makes of the oracle's answer.
pub(super) enum Opinion {
    /// With its own output, unless it played against an interactor.
    Agrees(Option<String>),
    /// The input is too much for it.
    Abstains,
    /// It should have answered, but ran out of time or memory.
    Overloaded(Unjudged),
    /// It declined the input, crashed, or gave another answer.
    Objects(Unjudged),
}

impl Engine<'_> {
    /// The case with its right answer. It loses its stray spaces if the oracle needs that.
    pub(super) fn answer(
        &self,
        case: &mut Case,
        cancel: &Cancel,
    ) -> Result<Result<Task, Unjudged>> {
        let first = self.answer_as_it_is(case, cancel);
        if matches!(first, Ok(Ok(_))) || cancel.is_requested() {
            return first;
        }
        let Some(tidied) = self.problem.format.without_stray_spaces(&case.input)? else {
            return first;
        };
        case.input = tidied.text.into();
        let Ok(answered @ Ok(_)) = self.answer_as_it_is(case, cancel) else {
            return first;
        };
        self.control.note(format!(
            "some inputs have {}, which the reference cannot take, so that was removed",
            tidied.changes.join(" and ")
        ));
        Ok(answered)
    }

    /// `None` if the case cannot be judged.
    pub(super) fn task_for(&self, case: &Case) -> Result<Option<Task>> {
        Ok(self.answer_as_it_is(case, self.cancel())?.ok())
    }

    fn answer_as_it_is(&self, case: &Case, cancel: &Cancel) -> Result<Result<Task, Unjudged>> {
        let expected = match self.problem.references.answer(case, cancel)? {
            Answer::Known(expected) => Some(expected),
            Answer::Unknown if self.compares_tests => {
                self.answer_from_single_tests(&case.input, cancel)?
            }
            Answer::Unknown => None,
            Answer::Declined(words) => {
                return Ok(Err(Unjudged::new(Reason::ReferenceDeclined, words)));
            }
            Answer::Failed(breakdown) => {
                return Ok(Err(Unjudged::new(Reason::ReferenceFailed, breakdown)));
            }
        };
        let task = Task {
            input: case.input.clone(),
            expected,
        };
        self.check_stored_answer(case, &task, cancel)?;
        Ok(Ok(task))
    }

    fn check_stored_answer(&self, case: &Case, task: &Task, cancel: &Cancel) -> Result<()> {
        /// Wider than nearly any statement allows.
        const NEAR: f64 = 1e-4;
        let Some((stored, oracle)) = case
            .stated_answer
            .as_ref()
            .zip(self.problem.references.oracle())
        else {
            return Ok(());
        };
        if self.agrees(task, stored, cancel)? {
            return Ok(());
        } else if let Some(question) = &case.answer_question {
            self.control.note(format!(
                "{question} {} says no, so its answer is used",
                oracle.name()
            ));
            return Ok(());
        }
        let roughly = Comparison {
            tolerance: Some(Tolerance::either(NEAR)),
            ..Comparison::default()
        };
        let advice = if roughly
            .check("", task.expected_text(), stored, cancel)?
            .is_right()
        {
            "they are equal or very near as numbers, so pass the error that the statement allows, \
             as in --tolerance 1e-6"
        } else {
            "one of them is wrong, unless several answers are right, which takes a --checker"
        };
        bail!(
            "the answer stored with {} is \"{}\", but {} gives \"{}\"; {advice}",
            case.name.as_deref().unwrap_or_default(),
            brief(stored),
            oracle.name(),
            brief(task.expected_text()),
        )
    }

    /// Whether an output could be as right as the oracle's. Two right ones may be spaced differently.
    pub(super) fn agrees(&self, task: &Task, output: &str, cancel: &Cancel) -> Result<bool> {
        let is_other = |expected: &&str| !text::same_tokens(expected, output);
        let Some(expected) = task.expected.as_deref().filter(is_other) else {
            return Ok(true);
        };
        match self
            .problem
            .judge
            .check(&task.input, expected, output, cancel)?
        {
            Check::RefusesReference(refusal) => bail!(refusal),
            check => Ok(!matches!(check, Check::Wrong(_))),
        }
    }

    pub(super) fn consult(
        &self,
        other: &Trusted,
        task: &Task,
        care: Care,
        cancel: &Cancel,
    ) -> Result<Opinion> {
        if self.problem.judge.is_interactive() {
            return self.consult_player(other, task, care, cancel);
        }
        let failed = |breakdown| Unjudged::new(Reason::ReferenceFailed, breakdown);
        let references = &self.problem.references;
        Ok(
            match references.second_answer(other, &task.input, care, cancel)? {
                SecondAnswer::Unknown => Opinion::Abstains,
                SecondAnswer::Declined(words) => {
                    Opinion::Objects(Unjudged::new(Reason::ReferenceDeclined, words))
                }
                SecondAnswer::Overloaded(breakdown) => Opinion::Overloaded(failed(breakdown)),
                SecondAnswer::Crashed(breakdown) => Opinion::Objects(failed(breakdown)),
                SecondAnswer::Given(output) if self.agrees(task, &output, cancel)? => {
                    Opinion::Agrees(Some(output))
                }
                SecondAnswer::Given(output) => {
                    Opinion::Objects(self.disagreement(task, other, &output))
                }
            },
        )
    }

    fn consult_player(
        &self,
        player: &Trusted,
        task: &Task,
        care: Care,
        cancel: &Cancel,
    ) -> Result<Opinion> {
        player.build()?;
        let attempt = Attempt::new(player.executor.as_ref(), task, care, cancel);
        let failure = match self.problem.judge.trial(&attempt)? {
            Trial::Fail(failure) if failure.question.is_none() => failure,
            Trial::Pass { .. } | Trial::Fail(_) => return Ok(Opinion::Agrees(None)),
            Trial::NoRuling(refusal) => bail!(refusal),
            Trial::Skipped | Trial::Cancelled => return Ok(Opinion::Abstains),
        };
        if player.declined(&failure.outcome) {
            let references = &self.problem.references;
            let words = references.count_declined(player, &failure.outcome, &task.input);
            return Ok(Opinion::Objects(Unjudged::new(
                Reason::ReferenceDeclined,
                words,
            )));
        }
        let reason = failure
            .complaint
            .clone()
            .unwrap_or(format!("it {}", failure.outcome.end));
        let details = format!(
            "{}, and not your program: {} gets {} ({reason}) on this input:\n{}\nThe dialogue was:\n{}",
            self.problem.references.blame(),
            player.name(),
            failure.verdict.code(),
            text::excerpt(failure.input()).trim_end(),
            failure.transcript.clone().unwrap_or_default()
        );
        Ok(Opinion::Objects(Unjudged::new(
            Reason::ReferencesDiffer,
            details,
        )))
    }

    pub(super) fn disagreement(&self, task: &Task, other: &Trusted, output: &str) -> Unjudged {
        let references = &self.problem.references;
        let details = format!(
            "{}, and not a fault of your program: {} gives \"{}\" and {} gives \"{}\" on this {}:\n{}",
            references.blame(),
            references.oracle().map_or("", Trusted::name),
            brief(task.expected_text()),
            other.name(),
            brief(output),
            self.problem.about.noun,
            text::excerpt(&task.input)
        );
        Unjudged::new(Reason::ReferencesDiffer, details)
    }

    /// Lets the run go on without an input, and says why the first time. It is an error if the
    /// problem's own programs were bound to cope with that input.
    pub(super) fn leave_out(&self, case: &Case, unjudged: &Unjudged) -> Result<()> {
        let Unjudged { reason, details } = unjudged;
        let is_folder = self.problem.references.authorship == Authorship::Setter;
        let is_ours = case.provenance.is_ours();
        let may_go_on = match reason {
            // The input is then likely invalid, and the count of such inputs says enough.
            _ if case.provenance == Provenance::Guessed && !case.has_record => {
                return Ok(());
            }
            Reason::ReferenceDeclined
                if case.provenance == Provenance::Stored && !case.has_record =>
            {
                bail!(
                    "{} must be valid, but {}\nMend the one or the other",
                    case.name.as_deref().unwrap_or("a stored input"),
                    details.trim_end()
                );
            }
            Reason::ReferenceDeclined => return Ok(()),
            Reason::ReferencesDiffer => self.subject.is_some() && (is_folder || is_ours),
            Reason::ReferenceFailed => is_ours,
            Reason::ReferenceUndefined | Reason::ReferenceOverLimit => true,
            Reason::CheckerRefusesReference => false,
        };
        if may_go_on && !self.control.is_first_of(reason.describe()) {
            return Ok(());
        }
        let mut message = details.trim_end().to_owned();
        if *reason == Reason::ReferencesDiffer
            && let Some(Ok(path)) = self.store.map(|store| store.save_disagreement(&case.input))
        {
            message += &format!("\nIt is saved as {}", path.display());
        }
        if !may_go_on {
            bail!(message);
        }
        self.control.warn(match reason {
            Reason::ReferenceFailed => format!(
                "the problem is at fault, and not your program: its validator accepts an input \
                 ({}, {}) that its reference fails on, so such inputs were left out. {message}",
                case.kind,
                self.problem.format.size(&case.input)
            ),
            Reason::ReferencesDiffer => message + "\nSuch inputs were left out.",
            _ => message,
        });
        Ok(())
    }
}
