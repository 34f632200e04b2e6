//! Shrinking: one reducer keeps the smallest failing input, and named passes
//! offer it smaller ones.
//!
//! Two things always hold. The best candidate has been seen to fail, and it is
//! replaced only by one whose [key](Candidate::key) is lower, so every loop
//! here ends.

mod budget;

pub use budget::{Budget, Budgeted, Tried};

use anyhow::Result;
use std::ops::Range;
use std::time::Duration;

/// Candidates that are rendered at once take no more room than this, plus one.
const MAX_BATCH_BYTES: usize = 4 << 20;

/// Runs the subject for a reducer.
pub trait Trials {
    /// The index of the first candidate that is valid, and on which the subject
    /// fails in the way that is being shrunk.
    fn first_failing(&mut self, candidates: &[String]) -> Result<Option<usize>>;

    /// Runs left for searches that may well find nothing.
    fn spare_runs(&self) -> usize;

    /// Whether nothing more can be tried.
    fn is_spent(&self) -> bool {
        false
    }

    /// Whether a failure takes far longer than a pass, as a timeout does.
    fn failures_are_slow(&self) -> bool {
        false
    }

    /// How long other inputs may be tried, before the edits of this one start.
    fn time_for_examples(&self) -> Duration {
        Duration::MAX
    }

    /// How many candidates it can try at once.
    fn workers(&self) -> usize {
        1
    }
}

/// An input in the typed form that passes edit.
pub trait Candidate: Clone {
    /// Lower is simpler.
    type Key: Ord;

    fn key(&self) -> Self::Key;
    /// The text that a program reads.
    fn render(&self) -> String;
}

/// Plain text: shorter first, then lower characters.
impl Candidate for String {
    type Key = (usize, usize);

    fn key(&self) -> Self::Key {
        (self.len(), self.bytes().map(usize::from).sum())
    }

    fn render(&self) -> String {
        self.clone()
    }
}

/// One edit that a pass proposes. It is built only if it is reached, and gives
/// `None` if it turns out not to apply.
pub type Edit<'a, T> = Box<dyn FnOnce() -> Option<T> + 'a>;
pub type Edits<'a, T> = Box<dyn Iterator<Item = Edit<'a, T>> + 'a>;

/// Where a pass goes on after one of its edits has succeeded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterSuccess {
    /// At the same place in its list, since the edits before it have just failed.
    Resume,
    /// From the top, for a short list whose first edits gain the most.
    Restart,
}

/// A named way of making a candidate simpler.
pub struct Pass<T> {
    pub name: &'static str,
    pub after_success: AfterSuccess,
    pub edits: for<'a> fn(&'a T) -> Edits<'a, T>,
}

/// A failing candidate, and its place among those that were offered.
struct Found<T> {
    place: usize,
    candidate: T,
}

pub struct Reducer<'a, T> {
    trials: &'a mut dyn Trials,
    best: T,
}

impl<'a, T: Candidate> Reducer<'a, T> {
    /// Starts from a candidate that is known to fail.
    pub fn new(failing: T, trials: &'a mut dyn Trials) -> Self {
        Self {
            trials,
            best: failing,
        }
    }

    pub fn best(&self) -> &T {
        &self.best
    }

    pub fn into_best(self) -> T {
        self.best
    }

    pub fn trials(&self) -> &dyn Trials {
        self.trials
    }

    /// The first of `candidates` that fails. It becomes the best if it is simpler.
    pub fn first_failing(&mut self, candidates: impl Iterator<Item = T>) -> Result<Option<T>> {
        let Some(found) = search(self.trials, candidates.enumerate())? else {
            return Ok(None);
        };
        if found.candidate.key() < self.best.key() {
            self.best = found.candidate.clone();
        }
        Ok(Some(found.candidate))
    }

    /// Takes a pass through its edits once, and says whether any of them helped.
    pub fn run(&mut self, pass: &Pass<T>) -> Result<bool> {
        let mut start = 0;
        let mut successes = 0;
        loop {
            let best_key = self.best.key();
            let edits = (pass.edits)(&self.best).enumerate().skip(start);
            let simpler = edits
                .filter_map(|(place, edit)| Some((place, edit()?)))
                .filter(|(_, candidate)| candidate.key() < best_key);
            let Some(found) = search(self.trials, simpler)? else {
                break;
            };
            self.best = found.candidate;
            successes += 1;
            if pass.after_success == AfterSuccess::Resume {
                start = found.place;
            }
        }
        tracing::debug!(pass = pass.name, successes, "ran a shrinking pass");
        Ok(successes > 0)
    }

    /// Runs the passes in turn until none of them helps.
    pub fn run_until_stuck(&mut self, passes: &[Pass<T>]) -> Result<()> {
        let mut fruitless = 0;
        for pass in passes.iter().cycle() {
            if fruitless == passes.len() || self.trials.is_spent() {
                break;
            }
            fruitless = if self.run(pass)? { 0 } else { fruitless + 1 };
        }
        Ok(())
    }
}

/// Offers numbered candidates in growing batches, until one fails.
fn search<T: Candidate>(
    trials: &mut dyn Trials,
    mut candidates: impl Iterator<Item = (usize, T)>,
) -> Result<Option<Found<T>>> {
    // Work past a batch's first failure is wasted, so batches grow only while none comes.
    const MAX_BATCH_PER_WORKER: usize = 8;
    let workers = trials.workers();
    let largest_batch = if workers == 1 {
        1
    } else {
        MAX_BATCH_PER_WORKER * workers
    };
    let mut batch_size = workers;
    while !trials.is_spent() {
        let mut batch = Vec::new();
        let mut texts = Vec::new();
        let mut bytes = 0;
        while batch.len() < batch_size
            && bytes < MAX_BATCH_BYTES
            && let Some((place, candidate)) = candidates.next()
        {
            let text = candidate.render();
            bytes += text.len();
            texts.push(text);
            batch.push(Found { place, candidate });
        }
        if batch.is_empty() {
            break;
        }
        if let Some(index) = trials.first_failing(&texts)? {
            return Ok(Some(batch.swap_remove(index)));
        }
        batch_size = largest_batch.min(batch_size + workers);
    }
    Ok(None)
}

/// `0..length` in runs of a half, a quarter and so on down to 1, each width from the end.
pub fn halvings(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widest = length.div_ceil(2).max(1);
    let widths = std::iter::successors(Some(widest), |&width| {
        (width > 1).then_some(width.div_ceil(2))
    });
    widths.flat_map(move |width| {
        let starts = (0..length).step_by(width).rev();
        starts.map(move |start| start..length.min(start + width))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fails while the text has both of the letters x and y.
    #[derive(Default)]
    struct NeedsXAndY {
        runs: usize,
    }

    impl Trials for NeedsXAndY {
        fn first_failing(&mut self, candidates: &[String]) -> Result<Option<usize>> {
            self.runs += candidates.len();
            let fails = |text: &String| text.contains('x') && text.contains('y');
            Ok(candidates.iter().position(fails))
        }

        fn spare_runs(&self) -> usize {
            0
        }
    }

    fn runs_to_shrink(after_success: AfterSuccess) -> usize {
        let pass: Pass<String> = Pass {
            name: "drop a letter",
            after_success,
            edits: |text| {
                Box::new((0..text.len()).map(move |at| -> Edit<String> {
                    Box::new(move || Some([&text[..at], &text[at + 1..]].concat()))
                }))
            },
        };
        let mut trials = NeedsXAndY::default();
        let mut reducer = Reducer::new(format!("xy{}", "a".repeat(50)), &mut trials);
        reducer.run_until_stuck(&[pass]).unwrap();
        assert_eq!(reducer.into_best(), "xy");
        trials.runs
    }

    #[test]
    fn a_pass_that_resumes_does_not_retry_what_has_just_failed() {
        assert_eq!(runs_to_shrink(AfterSuccess::Resume), 2 + 50 + 2);
        assert_eq!(runs_to_shrink(AfterSuccess::Restart), 3 * 50 + 2 + 2);
    }

    #[test]
    fn a_failing_candidate_that_is_no_simpler_is_reported_but_not_kept() {
        let mut trials = NeedsXAndY::default();
        let mut reducer = Reducer::new("xay".to_owned(), &mut trials);
        let found = reducer.first_failing(["x", "xaay"].map(String::from).into_iter());
        assert_eq!(found.unwrap().unwrap(), "xaay");
        assert_eq!(reducer.best(), "xay");
    }
}
