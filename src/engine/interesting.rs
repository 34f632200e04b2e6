//! Keeps the passes that are worth a closer look after the search.

use super::examine::Pass;
use crate::problem::Case;

/// With sanitizers each costs about a millisecond, and a heavy one far more.
const SMALL_KEPT: usize = 400;
const HEAVY_BYTES_KEPT: usize = 24 << 20;
const HEAVY_KEPT: usize = 24;

#[derive(Default)]
pub struct Interesting {
    small: Vec<Case>,
    /// The largest first.
    heavy: Vec<Case>,
}

fn answered(pass: &Pass) -> Case {
    Case {
        stated_answer: pass.task.expected.clone(),
        answer_question: None,
        ..pass.case.clone()
    }
}

impl Interesting {
    pub fn offer_once(&mut self, pass: &Pass) {
        if self.small.len() < SMALL_KEPT
            && self.small.iter().all(|kept| kept.input != pass.case.input)
        {
            self.small.push(answered(pass));
        }
    }

    /// Overflows and overruns need the limits, so the largest are kept.
    pub fn offer_heavy(&mut self, pass: &Pass) {
        let place = self
            .heavy
            .partition_point(|kept| kept.input.len() >= pass.case.input.len());
        self.heavy.insert(place, answered(pass));
        let bytes = |case: &Case| {
            case.input.len() + case.stated_answer.as_ref().map_or(0, |answer| answer.len())
        };
        while self.heavy.len() > HEAVY_KEPT
            || (self.heavy.len() > 1
                && self.heavy.iter().map(bytes).sum::<usize>() > HEAVY_BYTES_KEPT)
        {
            self.heavy.pop();
        }
    }

    pub fn into_cases(mut self) -> Vec<Case> {
        self.small.sort_by_key(|case| case.input.len());
        self.small.append(&mut self.heavy);
        self.small
    }
}
