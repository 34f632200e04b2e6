//! `banrye list`.

use super::options::ProblemArgs;
use super::process::{Process, Status};
use crate::lang::{LANGUAGES, Language};
use crate::model::Listing;
use crate::problem::Solver;
use crate::puzzles;
use crate::report::{self, listing::section};
use anyhow::Result;
use std::path::PathBuf;

/// List the problems and languages, or one problem's solvers and generator families
#[derive(clap::Args)]
#[command(after_help = "Examples:
  banrye list
  banrye list 2206")]
pub struct Args {
    /// A number such as 2206, or a problem folder
    problem: Option<PathBuf>,
    #[command(flatten)]
    parts: ProblemArgs,
}

fn language_listing(language: &&Language) -> Listing {
    let mut about = format!("{} (.{})", language.title, language.extensions.join(", ."));
    if !language.is_installed() {
        about += &format!("; not installed: needs {}", language.install);
    }
    Listing::new(language.name, about)
}

fn solver_listings(solvers: &[Solver]) -> Vec<Listing> {
    solvers
        .iter()
        .map(|solver| Listing::new(solver.name(), &solver.about))
        .collect()
}

impl Args {
    pub fn run(self, process: &mut Process) -> Result<Status> {
        if self.problem.is_none() && !self.parts.has_parts() {
            let problems: Vec<_> = puzzles::all()
                .map(|puzzle| Listing::new(puzzle.id(), puzzle.facts().title))
                .collect();
            section("Built-in problems", &problems);
            section(
                "Languages, for --lang",
                &Vec::from_iter(LANGUAGES.iter().map(language_listing)),
            );
            report::line("`banrye list PROBLEM` shows a problem's solvers and generator families.");
            return Ok(Status::Clean);
        }
        let problem = self
            .parts
            .open(self.problem.as_deref(), None, &process.plain_launcher())?
            .problem;
        let about = &problem.about;
        let time = about
            .limits
            .time
            .map(|time| format!("{} s", time.as_secs_f64()));
        let memory = about
            .limits
            .memory_mb
            .map(|megabytes| format!("{megabytes} MB"));
        report::line(&format!(
            "{} ({}): {}, {}\n",
            about.id,
            about.title,
            time.unwrap_or("no stated time limit".into()),
            memory.unwrap_or("no stated memory limit".into())
        ));
        section(
            "Sound solvers, for --solver; the first is the oracle",
            &solver_listings(problem.references.all()),
        );
        section(
            "Solvers known to be wrong, for --solver",
            &solver_listings(&problem.wrong_solvers),
        );
        section("Generator families, for --family", &problem.families());
        Ok(Status::Clean)
    }
}
