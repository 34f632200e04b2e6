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
use crate::load::folder::CORPUS;
use crate::model::text::counted;
use crate::store::manifest::Manifest;
use crate::{puzzles, report};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// Rebuild or check a regression corpus: a problem folder's, or that of the built-in problems
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye corpus regen my-problem
  banrye corpus check my-problem
  banrye corpus regen
  banrye corpus check --dir path/to/corpus")]
pub struct Args {
    /// What to do
    action: Action,
    /// A problem folder, or a built-in problem's number [default: every built-in problem]
    problem: Option<PathBuf>,
    /// Where the corpus is [default: FOLDER/corpus, or corpus, with a folder for each built-in problem]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// How many programs to run at once [default: all cores]
    #[arg(long, short, value_name = "N", env = "BANRYE_JOBS", value_parser = values::jobs)]
    jobs: Option<usize>,
    #[command(flatten)]
    places: Places,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Action {
    /// Rebuild it byte for byte, keeping files that you added
    Regen,
    /// Check each input, each answer and the manifest
    Check,
}

impl Args {
    pub fn run(self, process: &mut Process) -> Result<Status> {
        process.start_workers(self.jobs)?;
        let located = self.problem.as_ref().map(|name| self.places.locate(name));
        let problems = match located.transpose()? {
            Some(Located::Folder(path)) => return self.of_folder(&path, process),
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
        let mut control = process.plain_launcher().control.clone();
        control.is_repeatable = true;
        let launcher = &Launcher::new(control);
        let target = Target::of_folder_without(path, &dir, &self.places, launcher)?;
        let problem = &target.problem;
        ensure!(
            problem.judge.is_interactive() || problem.references.oracle().is_some(),
            "{} has no reference solution: a file whose name starts with \"correct\"",
            path.display()
        );
        // A program that cannot be built is no mismatch of some input's.
        build_all(problem.programs())?;
        let folder = Folder {
            engine: Engine::without_subject(problem, &launcher.control),
            launcher,
        };
        if let Action::Check = self.action {
            ensure!(
                dir.is_dir(),
                "there is no corpus in {}; `banrye corpus regen` on the folder makes it",
                dir.display()
            );
            let checked = check(&folder, &dir)?;
            launcher.control.cancel.check()?;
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
                solver,
                subject: subject.executor(),
            })
            .collect();
        let _busy = launcher.control.busy("searching for the corpus's inputs");
        Ok(show_changes(&[folder.regenerate(&rejected, &dir)?]))
    }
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
