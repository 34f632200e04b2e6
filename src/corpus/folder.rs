//! Chooses a problem's own tests: an input that kills each rejected program, the boundaries, the
//! largest inputs, killers of the reference's mutants, and a cover of its branches.

use super::mutation::{Mutation, SMALL_BYTES, Score};
use super::regen::{self, Draft, Regenerated};
use super::selection::Selection;
use super::{Authority, Entry};
use crate::engine::{Budget, Engine, KillResult, Reason, RejectedRun, Sighting, Tracers};
use crate::exec::{Executor, Launcher};
use crate::judge::Task;
use crate::lang::Profile;
use crate::model::{Verdict, text};
use crate::problem::{Case, Provenance, Schedule};
use crate::puzzles::common::Rung;
use anyhow::{Result, anyhow, bail, ensure};
use std::path::Path;
use std::sync::Arc;

const MAX_INPUTS: usize = 40;
/// The rest of the room is for the killers of mutants.
const MAX_BEFORE_MUTANTS: usize = 24;
const SURVEYED_CASES: usize = 1500;
/// A rejected program has survived once it passes this many times the cases of the survey, which
/// are fewer where each is costly.
const SURVEYS_TO_SURVIVE: usize = 5;
const LARGEST_KEPT: usize = 3;

/// A problem's own programs, as the judges of its corpus.
pub struct Folder<'a> {
    pub engine: Engine<'a>,
    pub launcher: &'a Arc<Launcher>,
    pub seed: u64,
    pub uses_mutants: bool,
}

/// A rejected program, held to a subject's limits.
pub struct Rejected<'a> {
    pub subject: &'a dyn Executor,
    /// The verdict that it must get, if only one will do.
    pub stated: Option<Verdict>,
}

impl Authority for Folder<'_> {
    fn id(&self) -> &str {
        &self.engine.problem.about.id
    }

    fn noun(&self) -> &'static str {
        self.engine.problem.about.noun
    }

    fn read(&self, path: &Path) -> Result<String> {
        let format = &self.engine.problem.format;
        Ok(format
            .read(&text::read_file(path, format.max_bytes())?)?
            .text)
    }

    fn build(&self, _: &Rung) -> Result<String> {
        bail!("only a built-in problem's inputs have recipes")
    }

    fn agreeing_solvers(&self, input: &str, answer: &str) -> Result<Vec<String>> {
        match self.engine.objection_to(input, answer)? {
            Some(objection) => bail!(objection.details),
            None => Ok(self.names_of_references()),
        }
    }
}

/// The inputs chosen so far.
struct Shelf<'a> {
    folder: &'a Folder<'a>,
    entries: Vec<Entry>,
}

impl Shelf<'_> {
    /// Adds an input as `<kind>-<number>`, or only its reason if it is there already. False if it is unfit.
    fn add(&mut self, kind: &str, why: &str, task: &Task, provenance: Provenance) -> Result<bool> {
        if let Some(known) = self
            .entries
            .iter_mut()
            .find(|known| *known.input == *task.input)
        {
            known.why.push(why.into());
            return Ok(true);
        }
        let Some(agreed_by) = self.vouch(task, provenance)? else {
            return Ok(false);
        };
        let is_of_kind = |known: &&Entry| known.name.starts_with(kind);
        let number = self.entries.iter().filter(is_of_kind).count() + 1;
        self.entries.push(Entry {
            name: format!("{kind}-{number:02}"),
            why: vec![why.into()],
            input: task.input.to_string(),
            answer: task.expected_text().into(),
            agreed_by,
            recipe: None,
        });
        Ok(true)
    }

    fn add_up_to<'s>(
        &mut self,
        most: usize,
        kind: &str,
        picks: impl IntoIterator<Item = (&'s str, &'s Sighting)>,
    ) -> Result<()> {
        for (why, sighting) in picks {
            if self.entries.len() < most {
                self.add(kind, why, &sighting.task, sighting.case.provenance)?;
            }
        }
        Ok(())
    }

    /// For the mutants that neither the shelf nor `others` kill. Those come smallest first.
    fn add_killers_of_mutants(
        &mut self,
        selection: &Selection,
        others: impl Iterator<Item = Result<Task>>,
    ) -> Result<()> {
        let Folder {
            engine,
            launcher,
            uses_mutants,
            ..
        } = *self.folder;
        let task = |entry: &Entry| Task {
            input: entry.input.as_str().into(),
            expected: Some(entry.answer.as_str().into()),
        };
        let mut own = Vec::from_iter(self.entries.iter().map(task));
        own.retain(|task| task.input.len() <= SMALL_BYTES);
        let mutate = || {
            Mutation::of(
                engine.problem,
                selection,
                own.into_iter().map(Ok).chain(others),
                launcher,
            )
        };
        let Some(mutation) = uses_mutants.then(mutate).transpose()?.flatten() else {
            return Ok(());
        };
        for (why, task) in mutation.killers()? {
            if self.entries.len() < MAX_INPUTS {
                self.add("mutants", &why, task, Provenance::Validated)?;
            }
        }
        Ok(())
    }

    /// `None` for an input of banrye's making that is too much for some reference.
    fn vouch(&self, task: &Task, provenance: Provenance) -> Result<Option<Vec<String>>> {
        let engine = &self.folder.engine;
        if provenance.is_ours()
            && let Some(excess) = engine.oracles_excess_on(&task.input)?
        {
            tracing::debug!(excess);
            engine.control.warn(
                "the reference breaks the limits on some valid inputs, so those were left out",
            );
            return Ok(None);
        }
        let trouble = match engine.objection_to(&task.input, task.expected_text()) {
            Ok(None) => return Ok(Some(self.folder.names_of_references())),
            Ok(Some(objection)) if objection.reason == Reason::ReferencesDiffer => {
                bail!(objection.details)
            }
            Ok(Some(objection)) => anyhow!(objection.details),
            Err(error) => error,
        };
        if !provenance.is_ours() {
            let input = text::brief(&task.input);
            return Err(trouble.context(format!("the answer to \"{input}\" cannot be confirmed")));
        }
        engine.control.cancel.check()?;
        engine
            .control
            .warn(format!("an input was left out: {trouble:#}"));
        Ok(None)
    }
}

impl Folder<'_> {
    pub fn regenerate(&self, rejected: &[Rejected], dir: &Path) -> Result<Regenerated> {
        let Engine {
            problem, control, ..
        } = self.engine;
        // An unreadable manifest is refused before the long part.
        regen::manifest_in(dir)?;
        if !problem.format.can_validate() {
            control
                .warn("there is no validator or format.txt, so no input was validated or edited");
        }
        let selection = self.survey()?;
        let mut shelf = self.shelf_of_kills(rejected, &selection)?;
        let mut kept = 0;
        for sighting in selection.largest() {
            if kept < LARGEST_KEPT {
                let why = "is among the largest inputs";
                kept += usize::from(shelf.add(
                    "largest",
                    why,
                    &sighting.task,
                    sighting.case.provenance,
                )?);
            }
        }
        shelf.add_up_to(MAX_BEFORE_MUTANTS, "boundary", selection.boundaries())?;
        shelf.add_killers_of_mutants(&selection, std::iter::empty())?;
        shelf.add_up_to(MAX_INPUTS, "cover", selection.cover())?;
        ensure!(
            !shelf.entries.is_empty(),
            "no input could be made and answered"
        );
        let draft = Draft::new(self, dir, shelf.entries)?;
        control.cancel.check()?;
        draft.write()
    }

    /// What `tests`, the smallest first, need in order to kill these programs and the reference's mutants.
    pub fn lacking(
        &self,
        rejected: &[Rejected],
        tests: impl Iterator<Item = Result<Task>>,
    ) -> Result<Vec<Entry>> {
        let selection = self.survey()?;
        let mut shelf = self.shelf_of_kills(rejected, &selection)?;
        shelf.add_killers_of_mutants(&selection, tests)?;
        self.engine.control.cancel.check()?;
        Ok(shelf.entries)
    }

    /// How many of the reference's mutants are killed by `tests`, the smallest first.
    pub fn score(&self, tests: impl Iterator<Item = Result<Task>>) -> Result<Option<Score>> {
        if !self.uses_mutants {
            return Ok(None);
        }
        let mutation = Mutation::of(self.engine.problem, &self.survey()?, tests, self.launcher)?;
        Ok(mutation.as_ref().map(Mutation::score))
    }

    fn shelf_of_kills(&self, rejected: &[Rejected], selection: &Selection) -> Result<Shelf<'_>> {
        let control = self.engine.control;
        let mut shelf = Shelf {
            folder: self,
            entries: Vec::new(),
        };
        for program in rejected {
            let run = RejectedRun {
                name: program.subject.name().to_owned(),
                stated: program.stated,
                result: self.kill(program, selection)?,
            };
            control.cancel.check()?;
            if let KillResult::Killed(finding) = &run.result {
                let why = format!("kills {}", run.name);
                shelf.add("kills", &why, &finding.failure.task, Provenance::Generated)?;
            } else if let Some(complaint) = run.complaint() {
                control.warn(complaint);
            }
        }
        Ok(shelf)
    }

    fn names_of_references(&self) -> Vec<String> {
        let references = self.engine.problem.references.all();
        references
            .iter()
            .map(|solver| solver.name().to_owned())
            .collect()
    }

    /// Traces `program`, and the reference beside it.
    fn tracers(
        &self,
        program: Option<&dyn Executor>,
        reference: Option<&dyn Executor>,
    ) -> Option<Tracers> {
        let traced = |executor: Option<&dyn Executor>| {
            executor?
                .program()?
                .rebuilt_for(Profile::Traced, self.launcher)
        };
        self.oracle()
            .map(|_| Tracers::new(traced(program), traced(reference)))
    }

    fn oracle(&self) -> Option<&dyn Executor> {
        Some(self.engine.problem.references.oracle()?.executor.as_ref())
    }

    fn survey(&self) -> Result<Selection> {
        let problem = self.engine.problem;
        let tracers = self.tracers(self.oracle(), None);
        let engine = Engine {
            tracers: tracers.as_ref(),
            ..self.engine
        };
        let schedule = Schedule::open(problem, &problem.plan(self.seed, None))?;
        let mut selection = Selection::default();
        engine.survey(schedule, SURVEYED_CASES, |sighting| {
            selection.offer(sighting)
        })?;
        Ok(selection)
    }

    /// On which of the growing inputs a slow program first breaks a limit depends on the machine.
    /// So the largest, on which it is far over, are tried before the search.
    fn kill(&self, program: &Rejected, selection: &Selection) -> Result<KillResult> {
        let problem = self.engine.problem;
        let tracers = self.tracers(Some(program.subject), self.oracle());
        let engine = Engine {
            subject: Some(program.subject),
            tracers: tracers.as_ref(),
            ..self.engine
        };
        let budget = Budget {
            cases: Some(SURVEYS_TO_SURVIVE * selection.offered),
            time: None,
        };
        let stated = program.stated;
        let is_wanted = |verdict| stated.is_none_or(|stated| stated == verdict);
        if stated.is_none_or(Verdict::depends_on_load) {
            let largest = selection.largest().iter().map(|sighting| Case {
                is_heavy: true,
                ..sighting.case.clone()
            });
            let is_slow = |verdict: Verdict| verdict.depends_on_load() && is_wanted(verdict);
            let result = engine.kill(Schedule::of(largest.collect()), budget, &is_slow)?;
            if matches!(result, KillResult::Killed(_) | KillResult::Unstarted(_)) {
                return Ok(result);
            }
        }
        let plan = problem.plan(self.seed, Some(program.subject));
        engine.kill(Schedule::open(problem, &plan)?, budget, &is_wanted)
    }
}
