//! What a failed run's stderr says of its cause, in the languages that the program may be in.

use super::{Origin, Program};
use crate::exec::command;
use crate::model::{End, Outcome};

impl Program {
    pub fn hit_recursion_limit(&self, outcome: &Outcome) -> bool {
        self.possible_languages()
            .iter()
            .any(|language| (language.hit_recursion_limit)(outcome))
    }

    /// Whether it died of an error that no input could cause.
    pub fn crashed_by_own_bug(&self, outcome: &Outcome) -> bool {
        self.possible_languages()
            .iter()
            .any(|language| (language.crashed_by_own_bug)(outcome))
    }

    /// Whether it ended with an uncaught exception.
    pub fn threw(&self, outcome: &Outcome) -> bool {
        self.possible_languages()
            .iter()
            .any(|language| (language.threw)(outcome))
    }

    /// Whether a failed run never got as far as the program, as when a command names a missing file.
    pub fn failed_to_start(&self, outcome: &Outcome) -> bool {
        let by_runtime = self
            .possible_languages()
            .iter()
            .any(|language| (language.failed_to_start)(outcome));
        outcome.end != End::Finished
            && match &self.origin {
                Origin::Source(_) => by_runtime,
                Origin::Command(words) => by_runtime || command::gave_up(words, outcome),
            }
    }

    /// The message or the source line of the assertion whose failure ended the run.
    pub fn failed_assertion(&self, outcome: &Outcome) -> Option<String> {
        let source = &self.built().ok().filter(|_| outcome.end.is_crash())?.text;
        let mut languages = self.possible_languages().iter();
        languages.find_map(|language| (language.failed_assertion)(&outcome.stderr, source))
    }

    /// The module that the run ended for want of. A file beside a submission is not this
    /// machine's lack: the judge will not have it either.
    pub fn missing_package(&self, outcome: &Outcome) -> Option<String> {
        let mut languages = self.possible_languages().iter();
        let name = languages.find_map(|language| (language.missing_module)(outcome))?;
        let submission = self.source().filter(|source| source.is_submission);
        let is_own = submission.is_some_and(|source| source.has_neighbour(&name));
        (outcome.end.is_crash() && !is_own).then_some(name)
    }
}
