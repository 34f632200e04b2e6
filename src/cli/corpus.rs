//! `banrye corpus`.

use super::builds::build_all;
use super::options::{Located, Places, SubjectArgs, Target, values};
use super::process::{Process, Status};
use crate::corpus::builtin;
use crate::corpus::check::{Checked, check};
use crate::corpus::folder::{Folder, Rejected};
use crate::corpus::regen::{Change, Regenerated};
use crate::engine::Engine;
use crate::exec::Launcher;
use crate::judge::Task;
use crate::load::folder::CORPUS;
use crate::load::package::Package;
use crate::model::JudgeLimits;
use crate::model::text::counted;
use crate::package::Review;
use crate::problem::Problem;
use crate::store::manifest::Manifest;
use crate::store::samples::{self, Sample, Stored};
use crate::{corpus, load, puzzles, report};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Rebuild or check a regression corpus: a problem folder's, a package's, or that of the built-in problems
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye corpus regen my-problem
  banrye corpus check my-problem
  banrye corpus regen my-package --dir new-tests
  banrye corpus regen
  banrye corpus check --dir path/to/corpus")]
pub struct Args {
    /// What to do
    action: Action,
    /// A problem folder, a package, or a built-in problem's number [default: every built-in problem]
    problem: Option<PathBuf>,
    /// Where the corpus is [default: FOLDER/corpus, or corpus, with a folder for each built-in problem]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// How many programs to run at once [default: all cores]
    #[arg(long, short, value_name = "N", env = "BANRYE_JOBS", value_parser = values::jobs)]
    jobs: Option<usize>,
    /// The same seed gives the same bytes; not for the built-in problems
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Do not make mutants of the reference
    #[arg(long)]
    no_mutants: bool,
    #[command(flatten)]
    places: Places,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Action {
    /// Rebuild it byte for byte, keeping files that you added; for a package, write the tests that it lacks
    Regen,
    /// Check each input, each answer and the manifest, and count the mutants that it kills
    Check,
}

impl Args {
    pub fn run(self, process: &mut Process) -> Result<Status> {
        process.start_workers(self.jobs)?;
        let located = self.problem.as_ref().map(|name| self.places.locate(name));
        let problems = match located.transpose()? {
            Some(Located::Folder(path)) => return self.of_folder(&path, process),
            Some(Located::Package(path)) => return self.of_package(&path, process),
            Some(Located::Builtin(puzzle)) => vec![puzzle],
            None => puzzles::all().collect(),
        };
        let root = self.dir.unwrap_or(CORPUS.into());
        match self.action {
            Action::Regen => Ok(show_changes(&builtin::regenerate(
                &problems,
                &root,
                &process.cancel(),
            )?)),
            Action::Check => Ok(show_mismatches(&builtin::check(&problems, &root)?)),
        }
    }

    fn of_folder(&self, path: &Path, process: &Process) -> Result<Status> {
        let dir = self.dir.clone().unwrap_or(path.join(CORPUS));
        let launcher = &repeatable_launcher(process);
        let target = Target::of_folder_without(path, &dir, &self.places, launcher)?;
        let problem = &target.problem;
        ensure!(
            problem.judge.is_interactive() || problem.references.oracle().is_some(),
            "{} has no reference solution: a file whose name starts with \"correct\"",
            path.display()
        );
        // A program that cannot be built is no mismatch of some input's.
        build_all(problem.programs())?;
        let folder = self.folder(problem, launcher);
        if let Action::Check = self.action {
            ensure!(
                dir.is_dir(),
                "there is no corpus in {}; `banrye corpus regen` on the folder makes it",
                dir.display()
            );
            let checked = check(&folder, &dir)?;
            launcher.control.cancel.check()?;
            if checked.mismatches.is_empty() {
                let tests = stored_tasks(samples::search(&dir)?.samples);
                // What stops a search says nothing against the corpus.
                match folder.score(tests) {
                    Ok(score) => score.iter().for_each(report::mutation::show),
                    Err(error) => report::note(&format!("no mutants were run: {error:#}")),
                }
                launcher.control.cancel.check()?;
            }
            return Ok(show_mismatches(&[checked]));
        }
        refuse_foreign(&dir, path, &problem.about.id)?;
        let subjects = problem
            .rejected_programs()
            .map(|solver| SubjectArgs::default().of_solver(solver, &target, launcher))
            .collect::<Result<Vec<_>>>()?;
        let rejected: Vec<_> = problem
            .rejected_programs()
            .zip(&subjects)
            .map(|(solver, subject)| Rejected {
                stated: solver.stated_verdict(),
                subject: subject.executor(),
            })
            .collect();
        let _busy = launcher.control.busy("searching for the corpus's inputs");
        Ok(show_changes(&[folder.regenerate(&rejected, &dir)?]))
    }

    fn folder<'a>(&self, problem: &'a Problem, launcher: &'a Arc<Launcher>) -> Folder<'a> {
        Folder {
            engine: Engine::without_subject(problem, &launcher.control),
            launcher,
            seed: self.seed,
            uses_mutants: !self.no_mutants,
        }
    }

    fn of_package(&self, path: &Path, process: &Process) -> Result<Status> {
        let target_dir = match (self.action, &self.dir) {
            (Action::Regen, None) => bail!(
                "banrye changes nothing in a package, so say where the new tests go: --dir DIR"
            ),
            (Action::Regen, dir) => dir.as_deref(),
            (Action::Check, _) => None,
        };
        let launcher = &repeatable_launcher(process);
        let mut package = Package::read(path, launcher)?;
        package.includes.extend(self.places.includes()?);
        let whole = package
            .parts(None)?
            .fit_into(load::blank(package.about.clone()), launcher)?;
        let engine = Engine::without_subject(&whole, &launcher.control);
        let mut review = Review::new(&package, engine, launcher, JudgeLimits::default());
        let busy = launcher
            .control
            .busy("running the submissions on the package's tests");
        let tests = review.run_own_tests()?;
        drop(busy);
        let checked = Checked {
            problem: package.about.id.clone(),
            noun: "test",
            inputs: tests.len(),
            mismatches: review.mismatches(),
        };
        if let Some(obstacle) = review.obstacle(&tests, &package.widest_flags)? {
            let name = path.display();
            ensure!(
                target_dir.is_none(),
                "no new test can be made for {name}, since {obstacle}"
            );
            report::note(&format!("no mutants were run, since {obstacle}"));
            return Ok(show_mismatches(&[checked]));
        }
        let problem = review.problem(&package.widest_flags, &review.trusted)?;
        let folder = self.folder(&problem, launcher);
        let own = tests.tasks_judged_by(&package.widest_flags);
        let Some(dir) = target_dir else {
            let added = self
                .dir
                .as_deref()
                .map(|dir| corpus::package::tests_in(&package, dir))
                .transpose()?;
            let score = folder.score(added.into_iter().flatten().map(Ok).chain(own))?;
            score.iter().for_each(report::mutation::show);
            return Ok(show_mismatches(&[checked]));
        };
        for mismatch in &checked.mismatches {
            report::note(mismatch);
        }
        let alive = review.to_be_killed()?;
        let rejected = Vec::from_iter(alive.iter().map(|(subject, wanted)| Rejected {
            subject,
            stated: wanted.sole_failure(),
        }));
        let _busy = launcher
            .control
            .busy("searching for the tests that it lacks");
        let entries = folder.lacking(&rejected, own)?;
        Ok(show_changes(&[corpus::package::write(
            &package, entries, dir,
        )?]))
    }
}

fn repeatable_launcher(process: &Process) -> Arc<Launcher> {
    let mut control = process.plain_launcher().control.clone();
    control.is_repeatable = true;
    Launcher::new(control)
}

/// The smallest first.
fn stored_tasks(mut stored: Vec<Sample>) -> impl Iterator<Item = Result<Task>> {
    stored.sort_by_cached_key(|sample| sample.input.len());
    stored.into_iter().map(|sample| {
        Ok(Task {
            input: sample.input.text()?,
            expected: sample.answer.as_ref().map(Stored::text).transpose()?,
        })
    })
}

/// A corpus's folder is replaced as a whole, so it must be the corpus's alone.
fn refuse_foreign(dir: &Path, folder: &Path, id: &str) -> Result<()> {
    let Ok(real) = dir.canonicalize() else {
        return Ok(());
    };
    let folder = folder.canonicalize()?;
    ensure!(
        !folder.starts_with(&real) && !Path::new(".").canonicalize()?.starts_with(&real),
        "{} holds the problem or the working folder; give the corpus a folder of its own",
        dir.display()
    );
    // Inside the problem's folder, another name only means that the folder was renamed.
    if let Ok(manifest) = Manifest::read(dir) {
        ensure!(
            manifest.problem == id || real.starts_with(&folder),
            "{} holds the corpus of problem {}",
            dir.display(),
            manifest.problem
        );
    }
    Ok(())
}

fn show_changes(results: &[Regenerated]) -> Status {
    for result in results {
        let mut changed = 0;
        for (change, path) in &result.changes {
            let word = match change {
                Change::Added => "added",
                Change::Changed => "changed",
                Change::Removed => "removed",
                Change::Kept => "kept",
            };
            changed += usize::from(*change != Change::Kept);
            report::line(&format!("{word:8}{}", path.display()));
        }
        report::line(&format!(
            "{}: {}, {} changed",
            result.problem,
            counted(result.inputs, result.noun),
            counted(changed, "file")
        ));
    }
    Status::Clean
}

fn show_mismatches(results: &[Checked]) -> Status {
    for result in results {
        for mismatch in &result.mismatches {
            report::line(&format!("mismatch: {mismatch}"));
        }
        let verdict = if result.mismatches.is_empty() {
            "all in order"
        } else {
            "NOT in order"
        };
        report::line(&format!(
            "{}: {}, {verdict}",
            result.problem,
            counted(result.inputs, result.noun)
        ));
    }
    Status::of(results.iter().any(|result| !result.mismatches.is_empty()))
}
