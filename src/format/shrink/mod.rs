//! Shrinks a failing input, offering only valid ones.

mod contraction;
mod cuts;
mod figures;
mod frugal;
mod values;

use super::generate::Aim;
use super::spec::{Instance, Spec};
use crate::model::Entropy;
use crate::reduce::{AfterSuccess, Candidate, Edit, Edits, Pass, Reducer, Trials};
use anyhow::Result;
use frugal::Frugal;
use std::sync::Arc;

/// Fresh inputs that are tried before a long one is edited. One that fails saves most of the work.
const OPENING_GUESSES: usize = 40;
/// An input this short is as quickly edited as replaced.
const SHORT_BYTES: usize = 200;
const MAX_GUESS_SCALE: u64 = 8;
/// Most guesses are no shorter than the best, or are repeats, so this many are made for each run.
const GUESSES_PER_RUN: usize = 4;
const GUESSES_AT_ONCE: usize = 16;
const MAX_GUESSED_BYTES: usize = 4 << 20;
/// The values of the failing input that guesses favour.
const MAX_HINTS: usize = 32;

/// Shorter first, then earlier in the alphabet, which for numbers of one length is lower.
impl Candidate for Instance {
    type Key = (usize, Arc<String>);

    fn key(&self) -> Self::Key {
        (self.bytes(), Arc::clone(&self.reading.text))
    }

    fn render(&self) -> String {
        self.text()
    }
}

const fn pass(
    name: &'static str,
    after_success: AfterSuccess,
    edits: for<'a> fn(&'a Instance) -> Edits<'a, Instance>,
) -> Pass<Instance> {
    Pass {
        name,
        after_success,
        edits,
    }
}

/// These take few runs however long the input is, and fewer still that fail.
const COARSE: [Pass<Instance>; 2] = [
    pass("keep a few items", AfterSuccess::Restart, cuts::keep_few),
    pass(
        "cut what saves much",
        AfterSuccess::Restart,
        cuts::gainful_parts,
    ),
];

/// These aim at the bytes.
const SHORTENING: [Pass<Instance>; 11] = [
    pass(
        "shorten phrases",
        AfterSuccess::Restart,
        figures::shorten_phrases,
    ),
    pass("shorten every run", AfterSuccess::Restart, cuts::every_run),
    pass("cut large parts", AfterSuccess::Restart, cuts::large_parts),
    pass(
        "cut equal sizes together",
        AfterSuccess::Restart,
        cuts::equal_sizes,
    ),
    pass(
        "cut, and raise what is left",
        AfterSuccess::Restart,
        cuts::with_values_raised,
    ),
    pass(
        "tighten polygons",
        AfterSuccess::Resume,
        figures::tighten_polygons,
    ),
    pass("renumber", AfterSuccess::Resume, values::renumber),
    pass(
        "simplify whole names",
        AfterSuccess::Resume,
        values::whole_fields,
    ),
    pass("flatten stretches", AfterSuccess::Resume, values::flatten),
    pass("cut small parts", AfterSuccess::Resume, cuts::small_parts),
    pass("shorten each value", AfterSuccess::Resume, values::shorten),
];

/// These take many runs for what they gain.
const POLISHING: [Pass<Instance>; 4] = [
    pass(
        "simplify phrases",
        AfterSuccess::Resume,
        figures::simplify_phrases,
    ),
    pass("cut pairs", AfterSuccess::Resume, cuts::pairs),
    pass(
        "cut, and add to a neighbour",
        AfterSuccess::Resume,
        cuts::merges,
    ),
    pass("lower each value", AfterSuccess::Resume, values::lower),
];

fn edit<'a>(build: impl FnOnce() -> Option<Instance> + 'a) -> Edit<'a, Instance> {
    Box::new(build)
}

impl Spec {
    /// The simplest input found that still fails: the shortest, and then the lowest.
    pub fn shrink(&self, failing: Instance, trials: &mut dyn Trials) -> Result<Instance> {
        shrink(failing, trials)
    }
}

fn shrink(failing: Instance, trials: &mut dyn Trials) -> Result<Instance> {
    let mut trials = Frugal::new(trials);
    let mut reducer = Reducer::new(failing, &mut trials);
    let mut entropy = Entropy::new(0, "smaller inputs", 0);
    if reducer.best().bytes() > SHORT_BYTES {
        guess(&mut reducer, OPENING_GUESSES, &mut entropy)?;
    }
    reducer.run_until_stuck(&COARSE)?;
    if reducer.trials().failures_are_slow() {
        reducer.run_until_stuck(&SHORTENING)?;
        return Ok(reducer.into_best());
    }
    loop {
        reducer.run_until_stuck(&SHORTENING)?;
        let mut has_helped = false;
        for pass in &POLISHING {
            has_helped |= reducer.run(pass)?;
        }
        if !has_helped && !guess(&mut reducer, usize::MAX, &mut entropy)? {
            return Ok(reducer.into_best());
        }
    }
}

/// Tries freshly generated inputs that are simpler than the best, and says whether one failed.
fn guess(reducer: &mut Reducer<Instance>, most_runs: usize, entropy: &mut Entropy) -> Result<bool> {
    let runs = reducer.trials().spare_runs().min(most_runs);
    let best = reducer.best().clone();
    let largest_size = best
        .spec
        .reach(&best)
        .iter()
        .map(|reach| reach.value)
        .max()
        .unwrap_or(0);
    let largest_scale = largest_size.clamp(3, MAX_GUESS_SCALE.into()) as u64;
    let numbers = best
        .model()
        .fields
        .iter()
        .zip(&best.table().columns)
        .filter(|(field, _)| field.is_number());
    let hints: Vec<_> = numbers
        .flat_map(|(_, column)| column.values(0..MAX_HINTS))
        .collect();
    let scales = std::iter::once(1).chain((2..=largest_scale).cycle());
    let mut guessed_bytes = 0;
    let guesses = scales
        .take(runs.saturating_mul(GUESSES_PER_RUN))
        .map_while(|scale| {
            best.spec.generate(
                &Aim {
                    constants: &hints,
                    ..Aim::up_to(scale)
                },
                entropy,
            )
        })
        .take_while(|guess| {
            guessed_bytes += guess.bytes();
            guessed_bytes <= MAX_GUESSED_BYTES
        })
        .filter(|guess| guess.key() < best.key());
    let mut guesses = guesses.take(runs).peekable();
    // The spare runs can end early, as they do when the programs are slow.
    while guesses.peek().is_some() && reducer.trials().spare_runs() > 0 {
        let some = guesses.by_ref().take(GUESSES_AT_ONCE);
        if reducer.first_failing(some)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}
