//! Fits programs, samples and a format into a problem. A folder is a blank
//! problem and its parts; options replace some of those, or of a built-in problem's.

use super::{ProgramFile, ValidatorFile};
use crate::exec::{Launcher, LimitPolicy, NamedFiles, Settings, Trusted};
use crate::explain;
use crate::judge::{Checker, Comparison, Interactor, MissingChecker};
use crate::lang::Profile;
use crate::model::{JudgeLimits, text};
use crate::problem::{About, Authorship, Problem, References, Solver};
use crate::sources::Test;
use crate::store::samples::Sample;
use crate::validity::TextFormat;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A text in the format language.
#[derive(Clone)]
pub struct FormatText {
    /// Where it came from, for messages.
    pub origin: String,
    pub text: String,
}

impl FormatText {
    pub fn load(path: &Path) -> Result<Self> {
        Ok(Self {
            origin: path.display().to_string(),
            text: text::read_text(path, text::MAX_FILE_BYTES)?,
        })
    }

    /// The statement's sentences that its comments say it lacks.
    pub fn unread(&self) -> Vec<String> {
        let comments = self.text.lines().filter_map(|line| line.split_once('#'));
        let sentences =
            comments.filter_map(|(_, comment)| comment.trim().strip_prefix("not read:"));
        sentences
            .map(|sentence| sentence.trim().to_owned())
            .collect()
    }
}

#[derive(Default)]
pub struct Parts {
    pub title: Option<String>,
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
    /// A package's own.
    pub tests: Vec<Test>,
    pub has_no_input: bool,
    pub format: Option<FormatText>,
    /// An input must pass them all.
    pub validators: Vec<ValidatorFile>,
    pub checker: Option<ProgramFile>,
    /// The answers are meant for the checker, and need not be right outputs.
    pub trusts_answers: bool,
    pub interactor: Option<ProgramFile>,
    /// What says that the problem is interactive.
    pub needs_interactor: Option<String>,
    /// Its metadata says that a checker decides.
    pub needs_checker: bool,
    /// How outputs are compared where no checker decides, as far as that differs from the judge's way.
    pub comparison: Comparison,
    pub limits: JudgeLimits,
    /// The files that solutions use in place of their standard streams.
    pub named_files: NamedFiles,
    /// Searched for the headers of every program.
    pub includes: Vec<PathBuf>,
}

/// A problem with no programs and no inputs, whose outputs are compared token by token.
pub fn blank(about: About) -> Problem {
    Problem {
        about,
        format: Arc::new(TextFormat::default()),
        sources: Vec::new(),
        references: Arc::default(),
        wrong_solvers: Vec::new(),
        judge: Box::new(Comparison::default()),
        explainers: explain::general(),
        first_programs: Vec::new(),
        later_programs: Vec::new(),
    }
}

/// Makes the programs of one problem.
pub(super) struct Maker<'a> {
    pub launcher: &'a Arc<Launcher>,
    limits: JudgeLimits,
    named_files: NamedFiles,
    includes: &'a [PathBuf],
    first: Vec<Arc<Trusted>>,
    later: Vec<Arc<Trusted>>,
}

const REFERENCE: &str = "the reference";

impl<'a> Maker<'a> {
    pub fn new(
        launcher: &'a Arc<Launcher>,
        limits: JudgeLimits,
        named_files: &NamedFiles,
        includes: &'a [PathBuf],
    ) -> Self {
        Self {
            launcher,
            limits,
            named_files: named_files.clone(),
            includes,
            first: Vec::new(),
            later: Vec::new(),
        }
    }

    /// For a program that a search does not need.
    pub fn spare(&self, role: &'static str, profile: Profile, file: ProgramFile) -> Arc<Trusted> {
        let mut file = file.with_build(|source| {
            source.profile = profile;
            source.includes = self.includes.to_vec();
            source.site = self.limits.site;
        });
        match profile {
            Profile::Judge => file.invocation.named_files = self.named_files.clone(),
            Profile::Checker => file = file.for_judging(),
            _ => {}
        }
        let settings = Settings {
            policy: LimitPolicy::Trusted { judge: self.limits },
            may_run_warm: true,
        };
        Arc::new(Trusted::new(
            role,
            file.into_program(settings, self.launcher),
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
                && self.samples.is_empty()
                && self.tests.is_empty())
    }

    /// Whether they say how to judge an output, so that nobody else's checker has a say.
    pub fn has_own_judge(&self) -> bool {
        self.checker.is_some()
            || self.comparison.spacing.is_some()
            || self.comparison.tolerance.is_some()
    }

    /// These parts, with each kind that they lack taken from `other`. Samples and headers add up.
    pub fn or(mut self, mut other: Self) -> Self {
        if self.references.is_empty() {
            self.references = other.references;
            self.is_brute_force = other.is_brute_force;
        }
        if self.generators.is_empty() {
            self.generators = other.generators;
            self.single_generators.extend(other.single_generators);
        }
        if !self.has_own_judge() {
            self.checker = other.checker;
            self.needs_checker |= other.needs_checker;
        }
        // A corpus was made under the folder's own rules.
        if self.format.is_none() && self.validators.is_empty() {
            self.corpus.extend(other.corpus);
        }
        if self.validators.is_empty() {
            self.validators = other.validators;
        }
        self.tests.extend(other.tests);
        other.samples.append(&mut self.samples);
        other.includes.append(&mut self.includes);
        self.rejected.extend(other.rejected);
        Self {
            title: self.title.or(other.title),
            named_files: match self.named_files == NamedFiles::default() {
                true => other.named_files,
                false => self.named_files,
            },
            samples: other.samples,
            includes: other.includes,
            has_no_input: self.has_no_input || other.has_no_input,
            format: self.format.or(other.format),
            interactor: self.interactor.or(other.interactor),
            needs_interactor: self.needs_interactor.or(other.needs_interactor),
            comparison: self.comparison.or(other.comparison),
            limits: self.limits.or(other.limits),
            ..self
        }
    }

    /// Its own rules, and the judge's where it has none.
    pub fn full_comparison(&self) -> Comparison {
        let judges = self
            .limits
            .site
            .map(Comparison::of_site)
            .unwrap_or_default();
        self.comparison.clone().or(judges)
    }

    /// Puts each part in place of the problem's own.
    pub fn fit_into(mut self, mut problem: Problem, launcher: &Arc<Launcher>) -> Result<Problem> {
        if let Some(origin) = self
            .needs_interactor
            .as_ref()
            .filter(|_| self.interactor.is_none())
        {
            bail!(
                "{origin} says that the problem is interactive, so pass --interactor PROGRAM; \
                 `banrye init DIR --template interactive` writes one to start from"
            );
        }
        // A validator knows the rules that the format lacks.
        let lacking = self.format.as_ref().filter(|_| self.validators.is_empty());
        problem.about.unread = lacking.map(FormatText::unread).unwrap_or_default();
        let includes = std::mem::take(&mut self.includes);
        self.limits = self.limits.or(problem.about.limits);
        problem.about.limits = self.limits;
        let mut maker = Maker::new(launcher, self.limits, &self.named_files, &includes);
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
                maker.first(REFERENCE, Profile::Judge, file)
            } else {
                maker.later(REFERENCE, Profile::Judge, file)
            }));
        }
        problem.references = Arc::new(match self.is_brute_force {
            _ if self.interactor.is_some() => References::players(solvers),
            _ if solvers.is_empty() => return,
            true => References::new(solvers, Authorship::BruteForce),
            false => References::new(solvers, Authorship::Setter),
        });
    }

    fn fit_judge(&mut self, problem: &mut Problem, maker: &mut Maker) {
        let control = maker.launcher.control.clone();
        let checker = self.checker.take().map(|file| {
            let protocol = file.protocol;
            let program = maker.first("the checker", Profile::Checker, file);
            let mut checker = Checker::new(program, protocol, &control);
            checker.trusts_answers = self.trusts_answers;
            checker
        });
        // Only a built-in problem has sources by now, and a judge of its own.
        let is_builtin = !problem.sources.is_empty();
        if let Some(file) = self.interactor.take() {
            let protocol = file.protocol;
            let program = maker.first("the interactor", Profile::Checker, file);
            let player = problem
                .references
                .all()
                .first()
                .map(|solver| Arc::clone(&solver.program));
            problem.judge = Box::new(Interactor::new(program, protocol, checker, player));
            problem.explainers = explain::interactive();
        } else if let Some(checker) = checker {
            problem.judge = Box::new(checker);
        } else if self.needs_checker {
            problem.judge = Box::new(MissingChecker);
        } else if !is_builtin || self.comparison != Comparison::default() {
            if let Some(evidence) = &self.comparison.several_answers {
                control.note(format!(
                    "several answers may be right ({evidence}) and there is no checker, so only \
                     whether there is an answer is compared. `banrye init . --template check` \
                     writes a checker to fill in"
                ));
            }
            problem.judge = Box::new(self.full_comparison());
        }
    }
}
