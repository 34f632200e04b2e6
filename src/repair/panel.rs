//! The mutants of a program that is right, as wrong programs to measure tests with.

use super::clues::Clues;
use super::edits::{Mutant, mutants_of};
use super::mutants::{Effort, Mode, MutantBuild};
use super::patch::{Change, changes};
use super::profile::Profile;
use super::sieve::{Probe, Sieve};
use super::syntax::{Grammar, Syntax};
use crate::exec::policy::Care;
use crate::exec::{Executor, Io, Launcher, Program};
use crate::judge::{Attempt, Judge, Task};
use crate::model::{Cancel, Check, End, Outcome};
use anyhow::Result;
use rayon::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// Those whose edits are most like real faults. They fit one build.
const MOST_MUTANTS: usize = 500;
/// A mutant that only does more work is not wrong, so a hang takes this many times a fix's steps.
const PATIENCE: u64 = 8;
const PROFILING: Duration = Duration::from_secs(5);

/// One mutant, for people.
pub struct Edit {
    pub column: usize,
    pub change: Change,
}

/// An input that the unchanged program passes.
pub struct Exam(Probe);

impl Exam {
    pub fn task(&self) -> &Task {
        &self.0.task
    }

    /// More than the program takes on it, and the same on any machine.
    pub fn steps(&self) -> u64 {
        self.0.effort.steps
    }
}

pub struct Panel<'a> {
    judge: &'a dyn Judge,
    sieve: Sieve<'a>,
    text: String,
    mutants: Vec<Mutant>,
    build: MutantBuild,
    cancel: Cancel,
}

impl<'a> Panel<'a> {
    pub fn can_mutate(program: &Program) -> bool {
        program
            .source()
            .is_some_and(|source| Grammar::of(source.dialect.language).is_some())
    }

    /// Of the code that `tasks` run. `None` if the program cannot be edited.
    pub fn of(
        program: &Program,
        judge: &'a dyn Judge,
        tasks: &[Task],
        launcher: &Arc<Launcher>,
    ) -> Result<Option<Self>> {
        let (launcher, text) = (&launcher.muted(), program.built_text()?);
        let grammar = program
            .source()
            .and_then(|source| Grammar::of(source.dialect.language));
        let Some((syntax, first)) = grammar
            .and_then(|it| Syntax::parse(text, it))
            .zip(tasks.first())
        else {
            return Ok(None);
        };
        let cancel = launcher.control.cancel.clone();
        let plain = MutantBuild::new(program, &syntax, &[], launcher)?;
        let profile =
            |task: &Task| plain.profile(Io::input(&task.input), Mode::Cover, PROFILING, &cancel);
        let profiles: Vec<_> = tasks.par_iter().map(profile).collect::<Result<_>>()?;
        let clues = Clues {
            vocabulary: Clues::of_run(first, &Outcome::default(), tasks).vocabulary,
            ..Clues::default()
        };
        let mut mutants = mutants_of(&syntax, &clues, &Profile::merged(profiles));
        mutants.retain(|mutant| !mutant.needs_build);
        mutants.truncate(MOST_MUTANTS);
        Ok(Some(Self {
            judge,
            sieve: Sieve::new(judge, 0, program.start_cost()),
            build: MutantBuild::new(program, &syntax, &mutants, launcher)?,
            text: text.to_owned(),
            mutants,
            cancel,
        }))
    }

    /// The numbers of the mutants that compile.
    pub fn members(&self) -> Vec<usize> {
        (0..self.mutants.len())
            .filter(|&mutant| self.build.holds(mutant))
            .collect()
    }

    /// `None` if the unchanged program does not pass it in this build, or takes long and it is not `needed`.
    pub fn exam(&self, task: &Task, is_needed: bool) -> Result<Option<Exam>> {
        let probe = match is_needed {
            true => self
                .sieve
                .probe_failure(&self.build, task, false, &self.cancel)?,
            false => self.sieve.probe(&self.build, task, &self.cancel)?,
        };
        Ok(probe.filter(|probe| !probe.is_failed).map(Exam))
    }

    fn run(&self, mutant: usize, exam: &Exam, care: Care) -> Result<Outcome> {
        let Effort { steps, time } = exam.0.effort;
        let effort = Effort {
            steps: steps.saturating_mul(PATIENCE),
            time: time * 2,
        };
        let subject = self.build.mutant(mutant, effort);
        let outcome = Attempt::new(&subject, exam.task(), care, &self.cancel)
            .run()
            .assessed(care, Ok)?;
        self.cancel.check()?;
        Ok(outcome)
    }

    fn is_wrong(&self, outcome: &Outcome, exam: &Exam) -> bool {
        let task = exam.task();
        let check = || {
            self.judge.check(
                &task.input,
                task.expected_text(),
                &outcome.stdout,
                &self.cancel,
            )
        };
        let is_same = outcome.stdout == exam.0.outcome.stdout;
        outcome.end != End::Finished || (!is_same && matches!(check(), Ok(Check::Wrong(_))))
    }

    pub fn fails(&self, mutant: usize, exam: &Exam) -> Result<bool> {
        Ok(self.is_wrong(&self.run(mutant, exam, Care::Quick)?, exam))
    }

    /// Whether it fails in the same way in a fresh process too, as one that reads garbage may not.
    pub fn surely_fails(&self, mutant: usize, exam: &Exam) -> Result<bool> {
        let outcome = self.run(mutant, exam, Care::Quick)?;
        Ok(self.is_wrong(&outcome, exam) && self.run(mutant, exam, Care::Fresh)?.matches(&outcome))
    }

    pub fn edit(&self, mutant: usize) -> Option<Edit> {
        let mutant = &self.mutants[mutant];
        let change = changes(&self.text, &mutant.applied_to(&self.text), mutant.line)
            .into_iter()
            .next()?;
        Some(Edit {
            column: mutant.column,
            change,
        })
    }
}
