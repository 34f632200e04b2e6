//! How soon each catalogued fault is caught, and how well it is shrunk and
//! named: `cargo bench --bench catching [-- PROBLEM...]`.

use anyhow::{Result, ensure};
use banrye::internal::measure::{self, Fault, Guidance, Run};
use rayon::prelude::*;
use std::collections::HashMap;

const SEEDS: u64 = 20;
/// Uniform random boards get this many tries; guided ones only what a default run must finish.
const UNIFORM_BOARDS: usize = 20_000;
/// Exhaustive search is feasible up to this many boards.
const FEASIBLE: u64 = 4_000_000;
/// Shrinking without the fault's own corpus board is slow, so it gets fewer seeds.
const BLIND_SHRINK_SEEDS: usize = 4;

#[derive(Default)]
struct Tally {
    /// Places of first failures under each guidance; `None` is a miss.
    caught: [Vec<Option<usize>>; 3],
    /// Whether a shrink reached the minimum, with and without the fault's corpus board.
    minimal: [Vec<Option<bool>>; 2],
    named: usize,
    misnamed: Vec<String>,
}

fn places(caught: &[Option<usize>]) -> String {
    let mut sorted: Vec<_> = caught
        .iter()
        .map(|place| place.unwrap_or(usize::MAX))
        .collect();
    sorted.sort_unstable();
    let misses = caught.iter().filter(|place| place.is_none()).count();
    let shown = |place: usize| {
        if place == usize::MAX {
            format!("{misses} missed")
        } else {
            place.to_string()
        }
    };
    format!(
        "{} / {}",
        shown(sorted[sorted.len() / 2]),
        shown(sorted[sorted.len() - 1])
    )
}

fn share(minimal: &[Option<bool>]) -> String {
    let (proven, known) = (
        minimal
            .iter()
            .flatten()
            .filter(|&&is_minimal| is_minimal)
            .count(),
        minimal.iter().flatten().count(),
    );
    if known == 0 {
        "infeasible".into()
    } else {
        format!("{:.1}% of {known}", 100.0 * proven as f64 / known as f64)
    }
}

impl Tally {
    fn row(&self, name: &str) -> String {
        let [full, blind, uniform] = self.caught.each_ref().map(|caught| places(caught));
        let [with, without] = self.minimal.each_ref().map(|minimal| share(minimal));
        let runs: usize = self.minimal.iter().map(Vec::len).sum();
        format!(
            "| {name} | {full} | {blind} | {uniform} | {with} | {without} | {} of {runs} | {} |",
            self.named,
            self.misnamed.len()
        )
    }

    fn add(&mut self, other: Self) {
        self.caught
            .iter_mut()
            .zip(other.caught)
            .for_each(|(all, more)| all.extend(more));
        self.minimal
            .iter_mut()
            .zip(other.minimal)
            .for_each(|(all, more)| all.extend(more));
        self.named += other.named;
        self.misnamed.extend(other.misnamed);
    }
}

fn measure_fault(fault: Fault, guided: &[Run], uniform: &[Run]) -> Result<(Tally, Option<usize>)> {
    let blind = (0..SEEDS)
        .into_par_iter()
        .map(|seed| fault.run(seed, Guidance::Blind))
        .collect::<Result<Vec<_>>>()?;
    let mut tally = Tally::default();
    for (caught, (runs, boards)) in
        tally
            .caught
            .iter_mut()
            .zip([(guided, 0), (&blind, 0), (uniform, UNIFORM_BOARDS)])
    {
        // Each seed meets another variant, such as a direction order that the guidance never saw.
        *caught = runs
            .par_iter()
            .enumerate()
            .map(|(seed, run)| Some(fault.first_failure(run, 7 * seed, boards)?.0))
            .collect();
    }
    let mut results = Vec::new();
    for (side, runs) in [guided, &blind[..BLIND_SHRINK_SEEDS]]
        .into_iter()
        .enumerate()
    {
        let failures = runs
            .par_iter()
            .filter_map(|run| Some((run, fault.first_failure(run, 0, 0)?.1)));
        let investigated = failures
            .map(|(run, input)| fault.investigate(run, input))
            .collect::<Result<Vec<_>>>()?;
        results.extend(investigated.into_iter().map(|result| (side, result)));
    }
    let (fewest, mut beaten) = (
        results.iter().map(|(_, result)| result.cells).min(),
        HashMap::new(),
    );
    for (side, result) in results {
        let is_beaten = || {
            if Some(result.cells) > fewest {
                Some(true)
            } else {
                fault.fails_below(result.cells, FEASIBLE)
            }
        };
        tally.minimal[side].push(
            beaten
                .entry(result.cells)
                .or_insert_with(is_beaten)
                .map(|is_beaten| !is_beaten),
        );
        match result.diagnosis {
            Some(name) if name == fault.name() => tally.named += 1,
            other => tally
                .misnamed
                .extend(other.map(|name| format!("{} as {name}", fault.name()))),
        }
    }
    Ok((tally, fewest))
}

fn main() -> Result<()> {
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let mut faults = measure::faults();
    faults.retain(|fault| wanted.is_empty() || wanted.iter().any(|word| word == fault.problem()));
    let (mut rows, mut misnamed) = (Vec::new(), Vec::new());
    for group in faults.chunk_by(|one, other| one.problem() == other.problem()) {
        let runs = |guidance| {
            (0..SEEDS)
                .into_par_iter()
                .map(|seed| group[0].run(seed, guidance))
                .collect::<Result<Vec<_>>>()
        };
        let (guided, uniform, mut total) = (
            runs(Guidance::Full)?,
            runs(Guidance::Uniform)?,
            Tally::default(),
        );
        for &fault in group {
            let (tally, cells) = measure_fault(fault, &guided, &uniform)?;
            eprintln!(
                "{} {} cells",
                tally.row(&format!("{} {}", fault.problem(), fault.name())),
                cells.unwrap_or(0)
            );
            total.add(tally);
        }
        rows.push(total.row(&format!("{} ({} faults)", group[0].problem(), group.len())));
        misnamed.extend(total.misnamed);
    }
    println!(
        "| problem | guided | fault left out | uniform random | fewest cells | fewest cells, left out | named | misnamed |"
    );
    println!("|---|---|---|---|---|---|---|---|\n{}", rows.join("\n"));
    ensure!(misnamed.is_empty(), "wrong diagnoses: {misnamed:?}");
    Ok(())
}
