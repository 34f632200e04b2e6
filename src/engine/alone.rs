//! With no reference, the subject is its own: each test must get the same answer alone as it does
//! after the others.

use super::Engine;
use super::investigation::Lead;
use super::stress::Purpose;
use crate::model::{Cancel, DoubtKind, Question, text};
use crate::problem::{Alone, Case, printed};
use anyhow::Result;
use std::sync::Arc;
use std::time::Duration;

/// No input is started after this long.
const TIME: Duration = Duration::from_secs(2);

impl Engine<'_> {
    pub(super) fn may_compare_tests(&self) -> bool {
        self.problem.references.all().is_empty() && !self.problem.judge.is_interactive()
    }

    /// What the subject should print, going by its answers to the tests one at a time.
    pub(super) fn answer_from_single_tests(
        &self,
        input: &str,
        cancel: &Cancel,
    ) -> Result<Option<Arc<str>>> {
        let runs = self.run_alone_and_whole(input, cancel)?;
        Ok(runs.and_then(|(alone, whole)| Some(alone.joined(&whole)?.into())))
    }

    fn run_alone_and_whole(&self, input: &str, cancel: &Cancel) -> Result<Option<(Alone, String)>> {
        let Some(subject) = self.subject else {
            return Ok(None);
        };
        match Alone::run(self.problem.format.as_ref(), subject, input, cancel)? {
            Some(alone) => Ok(printed(subject, input, cancel)?.map(|whole| (alone, whole))),
            None => Ok(None),
        }
    }

    /// It is no proof, since nobody stated that the rows are independent tests.
    pub(super) fn dependence_between_tests(
        &self,
        passes: &[Case],
        purpose: Purpose,
    ) -> Result<Option<Lead>> {
        let Some(subject) = self.subject.filter(|_| self.may_compare_tests()) else {
            return Ok(None);
        };
        // A sample may show that they are not.
        for sample in passes {
            if let Some(right) = &sample.stated_answer
                && let Some(joined) = self.answer_from_single_tests(&sample.input, self.cancel())?
                && !text::same_tokens(right, &joined)
            {
                return Ok(None);
            }
        }
        let engine = Engine {
            compares_tests: true,
            ..*self
        };
        let Some(mut lead) = engine.first_failure_of(subject, passes, TIME, purpose)? else {
            return Ok(None);
        };
        let evidence = lead.smallest_mut();
        let runs = self.run_alone_and_whole(&evidence.case.input, self.cancel())?;
        let Some(test) = runs.and_then(|(alone, whole)| alone.first_changed(&whole)) else {
            return Ok(None);
        };
        let text = format!(
            "test {} gets the expected answer when run alone, and another after the tests before \
             it; are the tests independent? Then something is not reset between them",
            test + 1
        );
        evidence.question = Some(Question::new(DoubtKind::DependentTests, text));
        Ok(Some(lead))
    }
}
