//! `banrye list`.

use super::Status;
use super::target::Sources;
use crate::model::files;
use crate::problem::{Listing, Role};
use crate::problems;
use crate::report::{self, listing::section};
use crate::runner::language::LANGUAGES;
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
    sources: Sources,
}

fn listing(name: &str, about: &str) -> Listing {
    Listing {
        name: name.into(),
        about: about.into(),
    }
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let Some(name) = &self.problem else {
            section(
                "Built-in problems",
                &Vec::from_iter(
                    problems::builtins().map(|problem| listing(problem.id(), problem.title())),
                ),
            );
            let languages = LANGUAGES.iter().map(|language| {
                let absence = if language.is_installed() {
                    String::new()
                } else {
                    format!("; not installed: needs {}", language.install)
                };
                listing(
                    language.name,
                    &format!(
                        "{} (.{}){absence}",
                        language.title,
                        language.extensions.join(", .")
                    ),
                )
            });
            section("Languages, for --lang", &Vec::from_iter(languages));
            report::line("`banrye list PROBLEM` shows a problem's solvers and generator families.");
            return Ok(Status::Clean);
        };
        let target = self.sources.open(name)?;
        let (problem, limits) = (target.problem(), target.problem().limits());
        report::line(&format!(
            "{} ({}): {} s, {} MB\n",
            problem.id(),
            problem.title(),
            limits.time.as_secs_f64(),
            limits.memory_mb
        ));
        let solvers = |is_faulty: bool| -> Vec<_> {
            let chosen = problem
                .solvers()
                .iter()
                .filter(|solver| (solver.role == Role::Faulty) == is_faulty);
            chosen
                .map(|solver| listing(&solver.name, &solver.about))
                .collect()
        };
        let mut wrong = solvers(true);
        let rejected = target
            .folder()
            .map(|folder| folder.rejected())
            .unwrap_or_default();
        wrong.extend(
            rejected
                .iter()
                .map(|file| listing(&files::name_of(&file.path), file.dialect.language.title)),
        );
        section(
            "Sound solvers, for --solver; the first is the oracle",
            &solvers(false),
        );
        section("Solvers known to be wrong, for --solver", &wrong);
        section("Generator families, for --family", &problem.families());
        problem
            .take_notes()
            .iter()
            .for_each(|note| report::note(note));
        Ok(Status::Clean)
    }
}
