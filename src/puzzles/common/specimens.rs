//! Chooses the corpus from scratch: a minimal board for each fault, the
//! boundary boards, and a cover of the behaviours. Nothing here reads the old
//! corpus or a clock, so the result is the same everywhere.

use super::behaviour::{self, kind_of};
use super::explore::{Archive, Entry};
use super::{
    Board, Builtin, BuiltinPuzzle, Puzzle, Role, Rung, Solver, edit, printed_cells, shrink,
};
use crate::model::{Cancel, Entropy};
use crate::reduce::Trials;
use anyhow::{Context, Result};
use rayon::prelude::*;

const ROUNDS_PER_SHAPE: usize = 40_000;
const JOINT_CLIMBS: usize = 5;
const DRAWS: usize = 20_000;
const SHRINK_RUNS: usize = 20_000;
const MAX_CLIMBED_AREA: usize = 30;
const MAX_STORED_AREA: usize = 100;

pub struct Specimen {
    pub name: String,
    /// Why the corpus holds it.
    pub reasons: Vec<String>,
    pub input: String,
    /// Set for boards too large to store.
    pub recipe: Option<Rung>,
}

pub fn collect<P: Puzzle>(builtin: &Builtin<P>, cancel: &Cancel) -> Result<Vec<Specimen>> {
    let puzzle = builtin.puzzle;
    let (archive, mut pool) = survey(puzzle, cancel)?;
    let rungs = puzzle.ladder(P::Board::MAX_SIDE);
    let build = |rung| puzzle.build_rung(rung, &mut Rung::recipe_entropy());
    pool.extend(
        rungs
            .iter()
            .filter(|rung| rung.is_cheap())
            .filter_map(build),
    );
    let records = records(puzzle, &rungs, cancel)?;
    let stored = records
        .iter()
        .map(|(_, board)| board)
        .filter(|board| board.grid().area() <= MAX_STORED_AREA);
    pool.extend(stored.flat_map(edit::images));
    pool.sort_by_cached_key(|board| (board.rank(), board.clone()));

    let mut specimens = Vec::new();
    let faults: Vec<_> = builtin
        .solvers()
        .iter()
        .filter(|solver| solver.role == Role::Faulty)
        .collect();
    let witnesses = faults
        .par_iter()
        .map(|fault| witness(builtin, fault, &pool, cancel))
        .collect::<Result<Vec<_>>>()?;
    for (fault, board) in faults.iter().zip(&witnesses) {
        add(
            &mut specimens,
            format!("fault-{}", fault.name),
            format!("minimal for the fault {}", fault.name),
            board,
        );
    }

    let mut found = archive.found().to_vec();
    found.sort_unstable();
    let smallest: Vec<_> = found
        .iter()
        .filter_map(|&behaviour| Some((behaviour, archive.smallest(behaviour)?)))
        .collect();
    let mut covered: Vec<_> = witnesses
        .iter()
        .map(|board| puzzle.behaviours(board))
        .collect();
    for (behaviour, entry) in smallest
        .iter()
        .filter(|(behaviour, _)| P::KINDS[kind_of(*behaviour)].is_boundary)
    {
        let name = behaviour::name(P::KINDS, *behaviour);
        add(
            &mut specimens,
            format!("boundary-{name}"),
            format!("the smallest found for {name}"),
            &entry.board,
        );
        covered.push(entry.behaviours);
    }
    loop {
        let is_new = |behaviour: &usize| !covered.iter().any(|known| known.contains(*behaviour));
        let news =
            |entry: &Entry<P::Board>| entry.behaviours.iter().filter(is_new).collect::<Vec<_>>();
        let wanted = smallest.iter().filter(|(behaviour, _)| is_new(behaviour));
        let Some((behaviour, entry)) = wanted.rev().max_by_key(|(_, entry)| news(entry).len())
        else {
            break;
        };
        let names: Vec<_> = news(entry)
            .into_iter()
            .map(|new| behaviour::name(P::KINDS, new))
            .collect();
        let name = format!("cover-{}", behaviour::name(P::KINDS, *behaviour));
        add(
            &mut specimens,
            name,
            format!("covers {}", names.join(", ")),
            &entry.board,
        );
        covered.push(entry.behaviours);
    }

    add_missed_variants(builtin, &faults, &pool, &mut specimens)?;

    for (rung, board) in records {
        let name = format!(
            "limit-{}-{}x{}",
            rung.pattern,
            board.shape().0,
            board.shape().1
        );
        let reasons = vec![format!(
            "the ladder's {} pattern at the size limit",
            rung.pattern
        )];
        let recipe = (board.grid().area() > MAX_STORED_AREA).then_some(rung);
        specimens.push(Specimen {
            name,
            reasons,
            input: board.to_string(),
            recipe,
        });
    }
    Ok(specimens)
}

/// Each of the ladder's patterns at the size limit.
fn records<P: Puzzle>(puzzle: P, rungs: &[Rung], cancel: &Cancel) -> Result<Vec<(Rung, P::Board)>> {
    let mut records: Vec<(Rung, _)> = Vec::new();
    for rung in rungs
        .iter()
        .filter(|rung| rung.rows.max(rung.cols) == P::Board::MAX_SIDE)
    {
        cancel.check()?;
        if records.iter().all(|(known, _)| known != rung) {
            let board = puzzle.build_record(rung, &mut Rung::recipe_entropy());
            records.push((
                rung.clone(),
                board.context("the ladder names a pattern that it cannot build")?,
            ));
        }
    }
    Ok(records)
}

/// A minimal board may expose a fault in one direction order only.
fn add_missed_variants<P: Puzzle>(
    builtin: &Builtin<P>,
    faults: &[&Solver],
    pool: &[P::Board],
    specimens: &mut Vec<Specimen>,
) -> Result<()> {
    let mut chosen = specimens
        .iter()
        .map(|specimen| builtin.board(&specimen.input))
        .collect::<Result<Vec<_>, _>>()?;
    for (fault, variant) in faults
        .iter()
        .flat_map(|fault| (1..fault.variants).map(move |variant| (fault, variant)))
    {
        let exposes = |board: &&P::Board| builtin.exposer(board)(fault, variant);
        if !chosen.iter().any(|board| exposes(&board)) {
            let board = pool
                .iter()
                .find(exposes)
                .with_context(|| format!("no board exposes variant {variant} of {}", fault.name))?;
            add(
                specimens,
                format!("variant-{variant}-of-{}", fault.name),
                format!("exposes {} written another way", fault.name),
                board,
            );
            chosen.push(board.clone());
        }
    }
    Ok(())
}

fn add(specimens: &mut Vec<Specimen>, name: String, reason: String, board: &impl Board) {
    let input = board.to_string();
    match specimens.iter_mut().find(|known| known.input == input) {
        Some(known) => known.reasons.push(reason),
        None => specimens.push(Specimen {
            name,
            reasons: vec![reason],
            input,
            recipe: None,
        }),
    }
}

/// Climbs each small shape by itself, then all shapes together. Returns the
/// final archive, and every board that any climb kept.
fn survey<P: Puzzle>(puzzle: P, cancel: &Cancel) -> Result<(Archive<P>, Vec<P::Board>)> {
    let climb = |(index, &(rows, cols)): (usize, &(usize, usize))| {
        let mut archive = Archive::new(puzzle);
        let entropy = &mut Entropy::new(0, "survey", index as u64);
        let rounds = puzzle
            .count(rows, cols)
            .saturating_mul(4)
            .min(ROUNDS_PER_SHAPE as u64) as usize;
        if !cancel.is_requested() {
            for _ in 0..rounds.div_ceil(4) {
                puzzle
                    .random(rows, cols, entropy)
                    .into_iter()
                    .for_each(|board| archive.offer(board, entropy));
            }
            archive.evolve(rounds, entropy, edit::tweaked);
        }
        archive
            .kept()
            .into_iter()
            .map(|entry| entry.board.clone())
            .collect::<Vec<_>>()
    };
    let shapes = puzzle.shapes(P::TELLING_SIDE + 2, MAX_CLIMBED_AREA);
    let mut pool: Vec<_> = shapes.par_iter().enumerate().flat_map_iter(climb).collect();
    let mut archive = Archive::new(puzzle);
    let entropy = &mut Entropy::new(0, "survey-all", 0);
    pool.iter()
        .flat_map(edit::images)
        .for_each(|image| archive.offer(image, entropy));
    // Some behaviours need more room and more structure than a climb from a small board finds.
    let side = P::Board::MAX_SIDE.min(P::TELLING_SIDE + 4);
    for _ in 0..DRAWS {
        if let Some(board) = puzzle.draw(
            (entropy.between(3, side), entropy.between(3, side)),
            entropy,
        ) {
            archive.offer(edit::random_image(&board, entropy), entropy);
        }
    }
    for _ in 0..JOINT_CLIMBS {
        cancel.check()?;
        archive.evolve(ROUNDS_PER_SHAPE, entropy, |parent, entropy| {
            edit::mutated(parent, P::TELLING_SIDE + 2, entropy)
        });
    }
    pool.extend(
        archive
            .kept()
            .into_iter()
            .flat_map(|entry| edit::images(&entry.board)),
    );
    Ok((archive, pool))
}

/// The smallest board found on which `fault` is wrong.
fn witness<P: Puzzle>(
    builtin: &Builtin<P>,
    fault: &Solver,
    pool: &[P::Board],
    cancel: &Cancel,
) -> Result<P::Board> {
    let puzzle = builtin.puzzle;
    let exposes = |board: &P::Board| !cancel.is_requested() && builtin.exposer(board)(fault, 0);
    let start = pool.iter().find(|board| exposes(board));
    let start = start.with_context(|| {
        format!(
            "no board shows that {} is wrong on {}",
            fault.name,
            builtin.id()
        )
    })?;
    let mut trials = FaultTrials {
        builtin,
        exposes: &exposes,
        runs: 0,
    };
    let mut best = shrink::shrink(builtin, start.clone(), &[], &mut trials)?;
    for shape in puzzle.shapes(usize::MAX, P::EXHAUSTIVE_AREA) {
        if printed_cells::<P::Board>(shape) <= best.cells() {
            let rank = best.rank();
            best = puzzle
                .all(shape)
                .filter(|board| board.rank() < rank && exposes(board))
                .min_by_key(Board::rank)
                .unwrap_or(best);
        }
    }
    Ok(best)
}

struct FaultTrials<'a, P: Puzzle> {
    builtin: &'a Builtin<P>,
    exposes: &'a dyn Fn(&P::Board) -> bool,
    runs: usize,
}

impl<P: Puzzle> Trials for FaultTrials<'_, P> {
    fn first_failing(&mut self, candidates: &[String]) -> Result<Option<usize>> {
        for (index, text) in candidates.iter().enumerate() {
            self.runs += 1;
            if (self.exposes)(&self.builtin.board(text)?) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn spare_runs(&self) -> usize {
        SHRINK_RUNS.saturating_sub(self.runs)
    }
}
