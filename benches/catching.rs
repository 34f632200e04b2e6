//! How soon each catalogued fault is caught, and how well it is shrunk and
//! named: `cargo bench --bench catching [-- PROBLEM...]`.

use anyhow::{Result, ensure};
use banrye::internal::measure::{self, Fault, Guidance, Investigated, Run};
use rayon::prelude::*;
use std::collections::HashMap;

const SEEDS: u64 = 20;
/// Uniform random boards get this many tries; guided ones only what a default run must finish.
const UNIFORM_BOARDS: usize = 20_000;
/// Exhaustive search is feasible up to this many boards.
const FEASIBLE: u64 = 4_000_000;
/// Shrinking without the fault's own corpus board is slow, so it gets fewer seeds.
const BLIND_SHRINK_SEEDS: usize = 4;
/// Each seed meets another variant, such as a direction order that the guidance never saw.
/// The stride shares no factor with any number of variants.
const VARIANT_STRIDE: usize = 7;

/// How many boards each run needed to catch a fault.
#[derive(Default)]
struct Catches {
    places: Vec<usize>,
    misses: usize,
}

impl Catches {
    /// Tries what a default run must finish, or `at_least` boards if that is more.
    fn measure(fault: Fault, runs: &[Run], at_least: usize) -> Self {
        let places: Vec<_> = runs
            .par_iter()
            .enumerate()
            .filter_map(|(seed, run)| fault.first_failure(run, VARIANT_STRIDE * seed, at_least))
            .map(|(place, _input)| place)
            .collect();
        Self {
            misses: runs.len() - places.len(),
            places,
        }
    }

    fn add(&mut self, other: Self) {
        self.places.extend(other.places);
        self.misses += other.misses;
    }

    /// The median and the worst. A miss counts as later than any place.
    fn summary(&self) -> String {
        let mut sorted = self.places.clone();
        sorted.sort_unstable();
        let shown = |rank: usize| match sorted.get(rank) {
            Some(place) => place.to_string(),
            None => format!("{} missed", self.misses),
        };
        let runs = sorted.len() + self.misses;
        format!("{} / {}", shown(runs / 2), shown(runs - 1))
    }
}

/// How many shrinks ended on the fewest cells possible.
#[derive(Default)]
struct Shrinks {
    minimal: usize,
    beaten: usize,
    /// There were too many smaller boards to try.
    undecided: usize,
}

impl Shrinks {
    /// `is_beaten` says whether the fault fails on fewer cells, if that is known.
    fn count(results: &[Investigated], mut is_beaten: impl FnMut(usize) -> Option<bool>) -> Self {
        let mut shrinks = Self::default();
        for result in results {
            match is_beaten(result.cells) {
                Some(false) => shrinks.minimal += 1,
                Some(true) => shrinks.beaten += 1,
                None => shrinks.undecided += 1,
            }
        }
        shrinks
    }

    fn add(&mut self, other: Self) {
        self.minimal += other.minimal;
        self.beaten += other.beaten;
        self.undecided += other.undecided;
    }

    fn total(&self) -> usize {
        self.minimal + self.beaten + self.undecided
    }

    fn summary(&self) -> String {
        let decided = self.minimal + self.beaten;
        if decided == 0 {
            return "infeasible".into();
        }
        let percent = 100.0 * self.minimal as f64 / decided as f64;
        format!("{percent:.1}% of {decided}")
    }
}

/// A row of the table, for one fault or for many.
#[derive(Default)]
struct Tally {
    guided: Catches,
    blind: Catches,
    uniform: Catches,
    guided_shrinks: Shrinks,
    blind_shrinks: Shrinks,
    named: usize,
    misnamed: Vec<String>,
}

impl Tally {
    fn row(&self, name: &str) -> String {
        let diagnoses = self.guided_shrinks.total() + self.blind_shrinks.total();
        let columns = [
            self.guided.summary(),
            self.blind.summary(),
            self.uniform.summary(),
            self.guided_shrinks.summary(),
            self.blind_shrinks.summary(),
            format!("{} of {diagnoses}", self.named),
            self.misnamed.len().to_string(),
        ];
        format!("| {name} | {} |", columns.join(" | "))
    }

    fn add(&mut self, other: Self) {
        self.guided.add(other.guided);
        self.blind.add(other.blind);
        self.uniform.add(other.uniform);
        self.guided_shrinks.add(other.guided_shrinks);
        self.blind_shrinks.add(other.blind_shrinks);
        self.named += other.named;
        self.misnamed.extend(other.misnamed);
    }
}

/// A run for each seed.
fn runs(fault: Fault, guidance: Guidance) -> Result<Vec<Run>> {
    (0..SEEDS)
        .into_par_iter()
        .map(|seed| fault.run(seed, guidance))
        .collect()
}

/// Shrinks and diagnoses the first failure of each run that has one.
fn investigate(fault: Fault, runs: &[Run]) -> Result<Vec<Investigated>> {
    runs.par_iter()
        .filter_map(|run| {
            let (_place, input) = fault.first_failure(run, 0, 0)?;
            Some(fault.investigate(run, input))
        })
        .collect()
}

/// Also prints the fault's own row, as progress.
fn measure_fault(fault: Fault, guided: &[Run], uniform: &[Run]) -> Result<Tally> {
    let blind = runs(fault, Guidance::Blind)?;
    let guided_results = investigate(fault, guided)?;
    let blind_results = investigate(fault, &blind[..BLIND_SHRINK_SEEDS])?;
    let results = || guided_results.iter().chain(&blind_results);

    let fewest_cells = results().map(|result| result.cells).min().unwrap_or(0);
    let mut searched = HashMap::new();
    let mut is_beaten = |cells| {
        if cells > fewest_cells {
            return Some(true);
        }
        *searched
            .entry(cells)
            .or_insert_with(|| fault.fails_below(cells, FEASIBLE))
    };
    let mut tally = Tally {
        guided: Catches::measure(fault, guided, 0),
        blind: Catches::measure(fault, &blind, 0),
        uniform: Catches::measure(fault, uniform, UNIFORM_BOARDS),
        guided_shrinks: Shrinks::count(&guided_results, &mut is_beaten),
        blind_shrinks: Shrinks::count(&blind_results, &mut is_beaten),
        ..Tally::default()
    };
    for name in results().filter_map(|result| result.diagnosis.as_deref()) {
        if name == fault.name() {
            tally.named += 1;
        } else {
            tally.misnamed.push(format!("{} as {name}", fault.name()));
        }
    }
    let label = format!("{} {}", fault.problem(), fault.name());
    eprintln!("{} {fewest_cells} cells", tally.row(&label));
    Ok(tally)
}

fn main() -> Result<()> {
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let mut faults = measure::faults();
    faults.retain(|fault| wanted.is_empty() || wanted.iter().any(|word| word == fault.problem()));
    let mut rows = Vec::new();
    let mut misnamed = Vec::new();
    for group in faults.chunk_by(|one, other| one.problem() == other.problem()) {
        // These runs depend on the problem alone, so its faults share them.
        let guided = runs(group[0], Guidance::Full)?;
        let uniform = runs(group[0], Guidance::Uniform)?;
        let mut total = Tally::default();
        for &fault in group {
            total.add(measure_fault(fault, &guided, &uniform)?);
        }
        rows.push(total.row(&format!("{} ({} faults)", group[0].problem(), group.len())));
        misnamed.extend(total.misnamed);
    }
    println!(
        "| problem | guided | fault left out | uniform random | fewest cells \
         | fewest cells, left out | named | misnamed |"
    );
    println!("|---|---|---|---|---|---|---|---|\n{}", rows.join("\n"));
    ensure!(misnamed.is_empty(), "wrong diagnoses: {misnamed:?}");
    Ok(())
}
