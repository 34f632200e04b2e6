//! Measures tests by the mutants of a right program, and finds few small inputs that kill the rest.

use super::selection::Selection;
use crate::exec::Launcher;
use crate::judge::Task;
use crate::model::text::counted;
use crate::problem::Problem;
use crate::repair::{Edit, Exam, Panel};
use anyhow::Result;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

/// A mutant that no input can tell from the program runs on all of the pool, so that is bounded.
const POOL_INPUTS: usize = 600;
const POOL_STEPS: u64 = 1 << 29;
pub(super) const SMALL_BYTES: usize = 4096;
/// The longest of the pool kill the most at once, so these many are weighed beside the first killers.
const POTENT_INPUTS: usize = 40;
/// The bytes that the tests which are not small may be fed to mutants, in all.
const LARGE_TESTS_BYTES: usize = 100 << 20;

/// A mutant that a valid input tells from the program, and that the tests pass.
pub struct Hole {
    mutant: usize,
    /// The shortest input of the pool that kills it, by its place there.
    witness: usize,
}

pub struct Score {
    /// The program's name.
    pub program: String,
    pub killed: usize,
    /// Each with the shortest input found that kills it.
    pub survivors: Vec<(Edit, Arc<str>)>,
    /// No input that was tried tells these from the program.
    pub alike: usize,
    /// The largest tests, which might kill a survivor.
    pub tests_not_run: usize,
}

pub struct Mutation<'a> {
    program: &'a str,
    panel: Panel<'a>,
    /// Small valid inputs, the shortest first.
    pool: Vec<Exam>,
    holes: Vec<Hole>,
    killed: usize,
    alike: usize,
    tests_not_run: usize,
}

/// The inputs that a survey has singled out, and then others from all over it.
fn candidates(selection: &Selection) -> (Vec<Task>, usize) {
    let is_small = |task: &&Task| task.input.len() <= SMALL_BYTES;
    let picks = selection.cover().into_iter().chain(selection.boundaries());
    let mut seen = HashSet::new();
    let mut is_new = |task: &&Task| seen.insert(task.input.clone());
    let mut tasks = Vec::from_iter(
        picks
            .map(|(_, it)| &it.task)
            .filter(is_small)
            .filter(&mut is_new)
            .cloned(),
    );
    let picked = tasks.len();
    let others = Vec::from_iter(
        selection
            .small()
            .iter()
            .map(|it| &it.task)
            .filter(is_small)
            .filter(is_new),
    );
    let stride = others.len().div_ceil(POOL_INPUTS).max(1);
    tasks.extend(others.into_iter().step_by(stride).cloned());
    (tasks, picked)
}

impl<'a> Mutation<'a> {
    /// `tests` come smallest first. `None`, with a note, if no reference can be mutated.
    pub fn of(
        problem: &'a Problem,
        selection: &Selection,
        tests: impl Iterator<Item = Result<Task>>,
        launcher: &Arc<Launcher>,
    ) -> Result<Option<Self>> {
        let control = &launcher.control;
        let _busy = control.busy("running the reference's mutants");
        let references = problem.references.all().iter();
        let mut programs =
            references.filter_map(|it| Some((it.name(), it.program.executor.program()?)));
        let editable = programs
            .find(|(_, program)| Panel::can_mutate(program) && !problem.judge.is_interactive());
        let (tasks, picked) = candidates(selection);
        let panel = editable.map(|(_, program)| {
            Panel::of(program, problem.judge.as_ref(), &tasks[..picked], launcher)
        });
        let panel = panel.transpose().unwrap_or_else(|error| {
            tracing::debug!("{error:#}");
            None
        });
        control.cancel.check()?;
        let Some(((program, _), panel)) = editable.zip(panel.flatten()) else {
            control.note("no mutants were made: that takes small inputs, no dialogue, and a reference in C, C++, Python or Java whose edits build");
            return Ok(None);
        };
        let mut mutation = Self {
            program,
            pool: pool_of(&panel, &tasks)?,
            panel,
            holes: Vec::new(),
            killed: 0,
            alike: 0,
            tests_not_run: 0,
        };
        mutation.find_holes(tests)?;
        Ok(Some(mutation))
    }

    /// Those of `mutants` that pass a test.
    fn passing(&self, mutants: &[usize], test: &Task) -> Result<Vec<usize>> {
        let Some(exam) = self.panel.exam(test, true)? else {
            return Ok(mutants.to_vec());
        };
        let passes = |&mutant: &usize| Ok((!self.panel.fails(mutant, &exam)?).then_some(mutant));
        mutants
            .par_iter()
            .map(passes)
            .filter_map(Result::transpose)
            .collect()
    }

    /// The large tests come last, when only the few mutants that are known to be wrong are left.
    fn find_holes(&mut self, tests: impl Iterator<Item = Result<Task>>) -> Result<()> {
        let (mut tests, mut alive) = (tests.peekable(), self.panel.members());
        let all = alive.len();
        while let Some(test) =
            tests.next_if(|it| it.as_ref().is_ok_and(|it| it.input.len() <= SMALL_BYTES))
        {
            alive = self.passing(&alive, &test?)?;
        }
        let hole = |&mutant: &usize| {
            for (witness, exam) in self.pool.iter().enumerate() {
                if self.panel.surely_fails(mutant, exam)? {
                    return Ok(Some(Hole { mutant, witness }));
                }
            }
            Ok(None)
        };
        self.holes = alive
            .par_iter()
            .with_max_len(1)
            .map(hole)
            .filter_map(Result::transpose)
            .collect::<Result<_>>()?;
        self.alike = alive.len() - self.holes.len();
        let mut fed = 0;
        while !self.holes.is_empty()
            && let Some(test) = tests.next()
        {
            let test = test?;
            fed += test.input.len() * (1 + self.holes.len());
            if fed > LARGE_TESTS_BYTES {
                self.tests_not_run = 1 + tests.count();
                break;
            }
            let passing = self.passing(
                &Vec::from_iter(self.holes.iter().map(|it| it.mutant)),
                &test,
            )?;
            self.holes.retain(|hole| passing.contains(&hole.mutant));
        }
        self.killed = all - self.alike - self.holes.len();
        Ok(())
    }

    pub fn score(&self) -> Score {
        let survivor = |hole: &Hole| {
            Some((
                self.panel.edit(hole.mutant)?,
                self.pool[hole.witness].task().input.clone(),
            ))
        };
        let mut survivors = Vec::from_iter(self.holes.iter().filter_map(survivor));
        survivors.sort_by_key(|(edit, _)| (edit.change.line, edit.column));
        Score {
            program: self.program.to_owned(),
            killed: self.killed,
            survivors,
            alike: self.alike,
            tests_not_run: self.tests_not_run,
        }
    }

    /// Inputs that fill every hole, each with its reason. Each kills the most that those before it leave.
    pub fn killers(&self) -> Result<Vec<(String, &Task)>> {
        let potent = self.pool.len().saturating_sub(POTENT_INPUTS)..self.pool.len();
        let places: BTreeSet<_> = self
            .holes
            .iter()
            .map(|hole| hole.witness)
            .chain(potent)
            .collect();
        let victims = |&place: &usize| {
            let mut victims = BTreeSet::new();
            for hole in self.holes.iter().filter(|hole| hole.witness <= place) {
                if hole.witness == place
                    || self.panel.surely_fails(hole.mutant, &self.pool[place])?
                {
                    victims.insert(hole.mutant);
                }
            }
            Ok((place, victims))
        };
        let mut offers: Vec<_> = places.par_iter().map(victims).collect::<Result<_>>()?;
        let mut killers = Vec::new();
        while let Some((place, victims)) = offers
            .iter()
            .max_by_key(|(place, it)| (it.len(), Reverse(*place)))
            .cloned()
            && !victims.is_empty()
        {
            let why = format!(
                "kills {} of {}",
                counted(victims.len(), "more mutant"),
                self.program
            );
            killers.push((why, self.pool[place].task()));
            offers
                .iter_mut()
                .for_each(|(_, others)| others.retain(|it| !victims.contains(it)));
        }
        Ok(killers)
    }
}

fn pool_of(panel: &Panel, tasks: &[Task]) -> Result<Vec<Exam>> {
    let exams = tasks
        .par_iter()
        .map(|task| panel.exam(task, false))
        .filter_map(Result::transpose);
    let mut pool: Vec<_> = exams.collect::<Result<_>>()?;
    let mut steps = 0;
    pool.retain(|exam| {
        steps += exam.steps();
        steps <= POOL_STEPS
    });
    pool.sort_by_key(|exam| exam.task().input.len());
    Ok(pool)
}
