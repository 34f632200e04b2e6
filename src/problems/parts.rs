//! Fits programs, samples and a format into a problem. A folder is a blank
//! problem and its parts; options replace some of those, or of a built-in problem's.

use super::ProgramFile;
use crate::exec::{Launcher, LimitPolicy, Settings, Trusted};
use crate::explain;
use crate::format::Spec;
use crate::judge::{Checker, Judge, Tokens};
use crate::lang::Profile;
use crate::problem::{About, Backing, Problem, References, Solver, Source};
use crate::rules::{TextFormat, Validator};
use crate::sources::{
    Basis, FromFormat, Generators, NoInput, SingleGenerator, SingleGenerators, StoredInputs,
};
use crate::store::samples::{self, Sample, Stored};
use anyhow::{Context, Result};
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
    pub has_no_input: bool,
    pub format: Option<FormatText>,
    pub validator: Option<ProgramFile>,
    pub checker: Option<ProgramFile>,
    /// How outputs are compared where no checker decides.
    pub comparison: Option<Box<dyn Judge>>,
    /// Searched for the headers of every program.
    pub includes: Vec<PathBuf>,
}

/// A problem with no programs and no inputs, whose outputs are compared token by token.
pub fn blank(about: About) -> Problem {
    Problem {
        about,
        format: Arc::new(TextFormat {
            spec: None,
            validator: None,
        }),
        sources: Vec::new(),
        references: References::default(),
        wrong_solvers: Vec::new(),
        judge: Box::new(Tokens),
        explainers: explain::general(),
        programs: Vec::new(),
    }
}

/// Makes the programs of one problem.
struct Maker<'a> {
    launcher: &'a Arc<Launcher>,
    settings: Settings,
    includes: &'a [PathBuf],
    made: Vec<Arc<Trusted>>,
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

    fn needed(&mut self, role: &'static str, profile: Profile, file: ProgramFile) -> Arc<Trusted> {
        let program = self.spare(role, profile, file);
        self.made.push(Arc::clone(&program));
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
        self.samples.extend(given.samples);
        self.format = given.format.or(self.format);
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
            made: Vec::new(),
        };
        if !self.references.is_empty() {
            let programs = self
                .references
                .drain(..)
                .map(|file| maker.needed("the reference", Profile::Judge, file));
            let solvers = programs.map(solver).collect();
            problem.references = if self.is_brute_force {
                References::brute_force(solvers)
            } else {
                References::new(solvers, "the folder's references disagree")
            };
        }
        let rejected = self
            .rejected
            .drain(..)
            .map(|file| maker.spare("the rejected program", Profile::Judge, file));
        problem.wrong_solvers.extend(rejected.map(solver));
        if let Some(file) = self.checker.take() {
            problem.judge = Box::new(Checker(maker.needed("the checker", Profile::Checker, file)));
        } else if let Some(comparison) = self.comparison.take() {
            problem.judge = comparison;
        }
        self.fit_inputs(&mut problem, &mut maker)?;
        problem.programs = maker.made;
        Ok(problem)
    }

    fn fit_inputs(self, problem: &mut Problem, maker: &mut Maker) -> Result<()> {
        let control = &maker.launcher.control.clone();
        let parse = |format: &FormatText| {
            Spec::parse(&format.text).with_context(|| format!("cannot use {}", format.origin))
        };
        let spec = self.format.as_ref().map(parse).transpose()?;
        let has_validator = self.validator.is_some();
        let has_generators = !self.generators.is_empty();
        let keeps_own_sources = spec.is_none() && !has_generators && !problem.sources.is_empty();
        if spec.is_some() || has_validator {
            let program = self
                .validator
                .map(|file| maker.needed("the validator", Profile::Helper, file));
            let validator = program.map(|program| Validator::new(program, control));
            problem.format = Arc::new(TextFormat {
                spec: spec.clone(),
                validator,
            });
        }
        let format = &problem.format;
        let mut sources: Vec<Arc<dyn Source>> = Vec::new();
        if !self.samples.is_empty() {
            sources.push(Arc::new(StoredInputs::new(
                self.samples,
                Arc::clone(format),
            )));
        }
        if keeps_own_sources {
            sources.append(&mut problem.sources);
        }
        if has_generators {
            let programs = self
                .generators
                .into_iter()
                .map(|file| maker.needed("the generator", Profile::Helper, file));
            sources.push(Arc::new(Generators::new(
                programs.collect(),
                Arc::clone(format),
                control,
            )));
        }
        if !self.single_generators.is_empty() {
            let single = |file: ProgramFile| SingleGenerator {
                answer: samples::answer_file(file.path()).map(Stored::File),
                program: maker.needed("the generator", Profile::Helper, file),
            };
            let generators = self.single_generators.into_iter().map(single).collect();
            sources.push(Arc::new(SingleGenerators {
                generators,
                format: Arc::clone(format),
                control: control.clone(),
            }));
        }
        let has_examples = !sources.is_empty() && !keeps_own_sources;
        // A brute force that was written for the occasion is meant to take any small input of the format.
        let backing = if self.is_brute_force {
            Backing::Generated
        } else {
            Backing::Stretched
        };
        let basis = match spec {
            Some(spec) => Some((Basis::Given(spec), backing)),
            None if has_examples && has_validator => Some((Basis::Learned, Backing::Stretched)),
            None if has_examples && !has_generators && self.is_brute_force => {
                Some((Basis::Guessed, Backing::Guessed))
            }
            None => None,
        };
        if let Some((basis, backing)) = basis {
            sources.push(Arc::new(FromFormat::new(
                basis,
                backing,
                sources.clone(),
                Arc::clone(format),
                control,
            )));
        }
        if sources.is_empty() && self.has_no_input {
            sources.push(Arc::new(NoInput));
        }
        problem.sources = sources;
        Ok(())
    }
}
