//! Fits programs, samples and a format into a problem. A folder is a blank
//! problem and its parts; options replace some of those, or of a built-in problem's.

use super::ProgramFile;
use crate::exec::{Launcher, LimitPolicy, Settings, Trusted};
use crate::explain;
use crate::judge::{Checker, Interactor, Judge, Tokens};
use crate::lang::Profile;
use crate::problem::{About, Problem, References, Solver};
use crate::rules::TextFormat;
use crate::store::samples::Sample;
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Arc;

/// A text in the format language.
pub struct FormatText {
    /// Where it came from, for messages.
    pub origin: String,
    pub text: String,
}

#[derive(Default)]
pub struct Parts {
    /// The first is the oracle.
    pub references: Vec<ProgramFile>,
    /// The oracle may be too slow for large inputs.
    pub is_brute_force: bool,
    /// Programs that must fail.
    pub rejected: Vec<ProgramFile>,
    pub generators: Vec<ProgramFile>,
    pub single_generators: Vec<ProgramFile>,
    pub samples: Vec<Sample>,
    /// The inputs of its regression corpus.
    pub corpus: Vec<Sample>,
    pub has_no_input: bool,
    pub format: Option<FormatText>,
    pub validator: Option<ProgramFile>,
    pub checker: Option<ProgramFile>,
    pub interactor: Option<ProgramFile>,
    /// How outputs are compared where no checker decides.
    pub comparison: Option<Box<dyn Judge>>,
    /// Searched for the headers of every program.
    pub includes: Vec<PathBuf>,
}

/// A problem with no programs and no inputs, whose outputs are compared token by token.
pub fn blank(about: About) -> Problem {
    Problem {
        about,
        format: Arc::new(TextFormat::default()),
        sources: Vec::new(),
        references: References::default(),
        wrong_solvers: Vec::new(),
        judge: Box::new(Tokens),
        explainers: explain::general(),
        first_programs: Vec::new(),
        later_programs: Vec::new(),
    }
}

/// Makes the programs of one problem.
pub(super) struct Maker<'a> {
    pub launcher: &'a Arc<Launcher>,
    settings: Settings,
    includes: &'a [PathBuf],
    first: Vec<Arc<Trusted>>,
    later: Vec<Arc<Trusted>>,
}

impl Maker<'_> {
    /// For a program that a search does not need.
    fn spare(&self, role: &'static str, profile: Profile, file: ProgramFile) -> Arc<Trusted> {
        let file = file.with_build(|source| {
            source.profile = profile;
            source.includes = self.includes.to_vec();
        });
        Arc::new(Trusted::new(
            role,
            file.into_program(self.settings, self.launcher),
        ))
    }

    /// For a program that the first case needs.
    pub fn first(
        &mut self,
        role: &'static str,
        profile: Profile,
        file: ProgramFile,
    ) -> Arc<Trusted> {
        let program = self.spare(role, profile, file);
        self.first.push(Arc::clone(&program));
        program
    }

    pub fn later(
        &mut self,
        role: &'static str,
        profile: Profile,
        file: ProgramFile,
    ) -> Arc<Trusted> {
        let program = self.spare(role, profile, file);
        self.later.push(Arc::clone(&program));
        program
    }
}

fn solver(program: Arc<Trusted>) -> Solver {
    let language = program
        .executor
        .program()
        .and_then(|program| program.language());
    Solver {
        about: language
            .map_or("an executable", |language| language.title)
            .into(),
        program,
    }
}

impl Parts {
    /// Whether any of them could give an input.
    pub fn has_inputs(&self) -> bool {
        self.format.is_some()
            || self.has_no_input
            || !(self.generators.is_empty()
                && self.single_generators.is_empty()
                && self.samples.is_empty())
    }

    /// These parts, with each kind that `given` has replaced by it. Samples add up.
    pub fn overridden_by(mut self, given: Self) -> Self {
        if !given.references.is_empty() {
            self.references = given.references;
            self.is_brute_force = given.is_brute_force;
        }
        if !given.generators.is_empty() {
            self.generators = given.generators;
            self.single_generators.clear();
        }
        if given.checker.is_some() || given.comparison.is_some() {
            self.checker = given.checker;
            self.comparison = given.comparison;
        }
        // A corpus was made under the folder's own rules.
        if given.format.is_some() || given.validator.is_some() {
            self.corpus.clear();
        }
        self.samples.extend(given.samples);
        self.format = given.format.or(self.format);
        self.interactor = given.interactor.or(self.interactor);
        self.validator = given.validator.or(self.validator);
        self.includes.extend(given.includes);
        self
    }

    /// Puts each part in place of the problem's own.
    pub fn fit_into(mut self, mut problem: Problem, launcher: &Arc<Launcher>) -> Result<Problem> {
        let includes = std::mem::take(&mut self.includes);
        let mut maker = Maker {
            launcher,
            settings: Settings {
                policy: LimitPolicy::Trusted {
                    judge: problem.about.limits,
                },
                may_run_warm: true,
            },
            includes: &includes,
            first: Vec::new(),
            later: Vec::new(),
        };
        self.fit_references(&mut problem, &mut maker);
        let rejected = self
            .rejected
            .drain(..)
            .map(|file| maker.spare("the rejected program", Profile::Judge, file));
        problem.wrong_solvers.extend(rejected.map(solver));
        self.fit_judge(&mut problem, &mut maker);
        self.fit_inputs(&mut problem, &mut maker)?;
        problem.first_programs = maker.first;
        problem.later_programs = maker.later;
        Ok(problem)
    }

    fn fit_references(&mut self, problem: &mut Problem, maker: &mut Maker) {
        let mut solvers = Vec::new();
        for file in self.references.drain(..) {
            solvers.push(solver(if solvers.is_empty() {
                maker.first("the reference", Profile::Judge, file)
            } else {
                maker.later("the reference", Profile::Judge, file)
            }));
        }
        if self.interactor.is_some() {
            problem.references = References::players(solvers);
        } else if self.is_brute_force {
            problem.references = References::brute_force(solvers);
        } else if !solvers.is_empty() {
            problem.references = References::new(solvers, "the folder's references disagree");
        }
    }

    fn fit_judge(&mut self, problem: &mut Problem, maker: &mut Maker) {
        if let Some(file) = self.interactor.take() {
            if self.checker.is_some() {
                maker
                    .launcher
                    .control
                    .warn("the checker was not run: the interactor's exit status alone decides");
            }
            let program = maker.first("the interactor", Profile::Checker, file);
            problem.judge = Box::new(Interactor(program));
            problem.explainers = explain::interactive();
        } else if let Some(file) = self.checker.take() {
            problem.judge = Box::new(Checker(maker.first("the checker", Profile::Checker, file)));
        } else if let Some(comparison) = self.comparison.take() {
            problem.judge = comparison;
        }
    }
}
