//! What a search has already seen, so that more of the same does not stop it.

use super::examine::Suspect;
use super::grounds;
use crate::judge::{Failure, Symptom};
use crate::model::{DoubtKind, Question};
use crate::problem::{Case, Problem};

#[derive(Default)]
pub struct Known {
    symptoms: Vec<Symptom>,
    questions: Vec<Question>,
}

impl Known {
    pub fn add_failure(&mut self, problem: &Problem, failure: &Failure) {
        self.symptoms
            .push(failure.symptom(problem.about.no_answer.text));
    }

    pub fn add_question(&mut self, question: &Question) {
        self.questions.push(question.clone());
    }

    /// Whether a doubt is held that is worth as much as one with this question.
    pub fn has_asked(&self, question: Option<&Question>) -> bool {
        let mut asked = self.questions.iter();
        asked.any(|asked| grounds::is_as_good(Some(asked), question))
    }

    pub fn has_failure(&self) -> bool {
        !self.symptoms.is_empty()
    }

    pub fn has_doubt(&self, kind: DoubtKind) -> bool {
        self.questions.iter().any(|question| question.kind == kind)
    }

    pub fn is_news(&self, problem: &Problem, suspect: &Suspect) -> bool {
        let symptom = suspect.failure.symptom(problem.about.no_answer.text);
        !self.symptoms.contains(&symptom) && !self.has_asked(suspect.question.as_ref())
    }

    /// Whether a failure on the case could be worth no more than one that is held.
    pub fn outdoes(&self, problem: &Problem, case: &Case) -> bool {
        self.has_doubt(DoubtKind::AssumedInput)
            && self.has_asked(grounds::about_input(problem, case).as_ref())
    }

    /// Whether the case would only break a limit again for its number of tests.
    pub fn has_too_many_tests(&self, problem: &Problem, case: &Case) -> bool {
        self.has_doubt(DoubtKind::AssumedCount) && grounds::about_count(problem, case).is_some()
    }
}
