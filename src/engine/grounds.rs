//! What a failure rests on. Only what the user or the problem stated can accuse, so each part that
//! is a guess raises a question. A new reason not to accuse belongs here, unless it takes a run to
//! see; then it is a step of `verify.rs`.

use crate::judge::Failure;
use crate::model::{DoubtKind, Question, Verdict};
use crate::problem::{Case, Problem, Provenance};
use std::sync::Arc;

/// `None` if everything that the failure rests on was stated. Of several questions, the one that
/// is likeliest to explain the failure away is asked.
pub(super) fn question_of(problem: &Problem, case: &Case, failure: &Failure) -> Option<Question> {
    let grows_with_tests = failure.verdict.depends_on_load();
    grows_with_tests
        .then(|| about_count(problem, case))
        .flatten()
        .or_else(|| failure.question.clone())
        .or_else(|| about_answer(case, failure))
        .or_else(|| about_input(problem, case))
        .or_else(|| about_guarantee(problem, case, failure))
}

pub(super) fn about_count(problem: &Problem, case: &Case) -> Option<Question> {
    let count =
        (!case.is_the_problems_own()).then(|| problem.format.guessed_count(&case.input))??;
    Some(Question::of_stray(DoubtKind::AssumedCount, count))
}

fn about_answer(case: &Case, failure: &Failure) -> Option<Question> {
    let (stored, expected) = case
        .stated_answer
        .as_ref()
        .zip(failure.task.expected.as_ref())?;
    let is_of_output = matches!(failure.verdict, Verdict::WrongAnswer | Verdict::OutputLimit);
    let question = case.answer_question.as_ref()?;
    (is_of_output && Arc::ptr_eq(stored, expected))
        .then(|| Question::new(DoubtKind::AssumedAnswer, question))
}

pub(super) fn about_input(problem: &Problem, case: &Case) -> Option<Question> {
    let kind = DoubtKind::AssumedInput;
    let unread = &problem.about.unread;
    if case.provenance != Provenance::Guessed {
        None
    } else if !unread.is_empty() {
        let sentences = unread.join("\n  ");
        let text = format!("does this input keep what the statement says here?\n  {sentences}");
        Some(Question::new(kind, text))
    } else {
        Some(match problem.format.stray(&case.input) {
            Some(stray) => Question::of_stray(kind, stray),
            None => Question::new(kind, "does the statement allow this input?"),
        })
    }
}

/// A guarantee that only the reference checks is unchecked on an input that is too much for it.
fn about_guarantee(problem: &Problem, case: &Case, failure: &Failure) -> Option<Question> {
    let is_unchecked = !problem.can_judge(&failure.task) && !case.is_the_problems_own();
    (is_unchecked && problem.references.have_declined()).then(|| {
        let text = "the reference declines some inputs, and is too slow to tell about this one; \
            does it keep the statement's guarantees?";
        Question::new(DoubtKind::AssumedInput, text)
    })
}

/// Whether evidence with the first question is worth at least as much as evidence with the second.
pub(super) fn is_as_good(one: Option<&Question>, other: Option<&Question>) -> bool {
    match (one, other) {
        (None, _) => true,
        (Some(_), None) => false,
        (Some(one), Some(other)) => one.kind == other.kind && one.distance <= other.distance,
    }
}
