//! Reads a setter's package, ICPC's or Polygon's, and changes nothing in it.

mod expectation;
mod icpc;
mod polygon;
mod statement;

pub use expectation::{Expectation, Graded, Grades};

use super::{FormatText, Parts, ProgramFile, ValidatorFile};
use crate::exec::{Launcher, NamedFiles};
use crate::judge::Comparison;
use crate::lang::StartCost;
use crate::model::{JudgeLimits, files};
use crate::problem::{About, NoAnswer};
use crate::sources::Test;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    IcpcLegacy,
    /// 2025-09, or one of its drafts.
    Icpc,
    Polygon,
}

/// What a group of tests is validated and judged by.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Flags {
    /// For each validator in turn.
    validators: Vec<Vec<String>>,
    judge: Vec<String>,
}

impl Flags {
    pub fn judges_like(&self, other: &Self) -> bool {
        self.judge == other.judge
    }
}

pub struct GroupedTest {
    pub test: Test,
    pub flags: Flags,
}

/// A test of the package's validators, and not of its submissions.
pub struct SelfTest {
    pub grouped: GroupedTest,
    /// The output that is to be judged; with none, the input is to be validated.
    pub output: Option<PathBuf>,
    pub must_pass: bool,
}

pub struct Submission {
    /// Such as `accepted/sol.cpp`.
    pub name: String,
    pub path: PathBuf,
    /// Or why it cannot be run.
    pub program: Result<ProgramFile, String>,
    pub expectation: Expectation,
    /// The package singles it out as the right one.
    pub is_model: bool,
}

/// How a time limit that nobody stated follows from the slowest accepted run.
#[derive(Clone, Copy)]
pub struct Timing {
    multiplier: f64,
    resolution: Duration,
}

impl Timing {
    pub fn limit_after(self, slowest: Duration) -> Duration {
        let steps = slowest.div_duration_f64(self.resolution) * self.multiplier;
        self.resolution.saturating_mul(steps.ceil().max(1.0) as u32)
    }
}

pub struct Package {
    pub kind: Kind,
    pub about: About,
    pub timing: Timing,
    pub output_bytes: Option<u64>,
    pub tests: Vec<GroupedTest>,
    pub numbering: polygon::Numbering,
    pub self_tests: Vec<SelfTest>,
    /// Those under which new inputs are made.
    pub widest_flags: Flags,
    pub submissions: Vec<Submission>,
    /// Where every program finds headers.
    pub includes: Vec<PathBuf>,
    pub named_files: NamedFiles,
    /// For making new inputs: the statement's, unless the user gives one. With none, it is learned.
    pub format: Option<FormatText>,
    pub generators: Vec<ProgramFile>,
    validators: Vec<ValidatorFile>,
    checker: Option<ProgramFile>,
    interactor: Option<ProgramFile>,
}

impl Package {
    /// Whether a folder is marked as one. With a reference at its top it is a plain problem folder.
    pub fn is_at(folder: &Path) -> bool {
        let marks = [icpc::MARK, polygon::MARK];
        marks.iter().any(|mark| folder.join(mark).is_file())
            && !super::folder::has_reference(folder)
    }

    pub fn read(folder: &Path, launcher: &Arc<Launcher>) -> Result<Self> {
        let package = match folder.join(icpc::MARK).is_file() {
            true => icpc::read(folder, launcher),
            false => polygon::read(folder, launcher),
        };
        let mut package =
            package.with_context(|| format!("cannot use the package {}", folder.display()))?;
        ensure!(
            !package.tests.is_empty(),
            "the package {} has no tests",
            folder.display()
        );
        if package.has_validator() && package.interactor.is_none() {
            package.format = package.stated_format(folder);
        }
        Ok(package)
    }

    /// One with nothing in it yet.
    fn empty(
        kind: Kind,
        folder: &Path,
        title: Option<String>,
        limits: JudgeLimits,
    ) -> Result<Self> {
        let real = dunce::canonicalize(folder)?;
        let about = About {
            id: files::name_of(&real),
            title: title.unwrap_or("a package".into()),
            noun: "input",
            origin: Some(real.display().to_string()),
            limits,
            no_answer: NoAnswer::default(),
            unread: Vec::new(),
        };
        Ok(Self {
            kind,
            about,
            timing: Timing {
                multiplier: if kind == Kind::IcpcLegacy { 5.0 } else { 2.0 },
                resolution: Duration::from_secs(1),
            },
            output_bytes: None,
            tests: Vec::new(),
            numbering: polygon::Numbering::default(),
            self_tests: Vec::new(),
            widest_flags: Flags::default(),
            submissions: Vec::new(),
            includes: Vec::new(),
            named_files: NamedFiles::default(),
            format: None,
            generators: Vec::new(),
            validators: Vec::new(),
            checker: None,
            interactor: None,
        })
    }

    /// Whether a checker reads what the interactor writes, so that its answer takes a right dialogue.
    pub fn needs_player(&self) -> bool {
        self.interactor.is_some() && self.checker.is_some()
    }

    pub fn has_validator(&self) -> bool {
        !self.validators.is_empty()
    }

    /// The tests whose outputs are judged as under these flags.
    pub fn tests_judged_by(&self, flags: &Flags) -> Vec<Test> {
        let alike = self.tests.iter().filter(|it| it.flags.judges_like(flags));
        alike.map(|grouped| grouped.test.clone()).collect()
    }

    /// The places of the submissions that must pass and can be run, the fittest oracle first.
    pub fn accepted(&self) -> Vec<usize> {
        let rank = |(index, submission): (usize, &Submission)| {
            let source = submission.program.as_ref().ok()?.source();
            let is_native =
                source.is_some_and(|it| it.dialect.language.start_cost == StartCost::Native);
            let must_pass = submission.expectation.must_pass();
            must_pass.then_some((!submission.is_model, !is_native, index))
        };
        let mut ranks = Vec::from_iter(self.submissions.iter().enumerate().filter_map(rank));
        ranks.sort_unstable();
        ranks.into_iter().map(|(.., index)| index).collect()
    }

    /// The programs of the submissions in these places.
    pub fn programs(&self, places: &[usize]) -> Vec<ProgramFile> {
        let programs = places.iter().map(|&place| &self.submissions[place].program);
        programs.flatten().cloned().collect()
    }

    /// How it validates and judges under `flags`. It has no inputs and no references yet.
    pub fn rules(&self, flags: &Flags) -> Result<Parts> {
        let validator = |(file, arguments): (&ValidatorFile, &Vec<String>)| match file.clone() {
            ValidatorFile::Program(file) => file.with_arguments(arguments.clone()).into(),
            script => script,
        };
        let judge = |file: &ProgramFile| file.clone().with_arguments(flags.judge.clone());
        Ok(Parts {
            validators: self
                .validators
                .iter()
                .zip(&flags.validators)
                .map(validator)
                .collect(),
            checker: self.checker.as_ref().map(judge),
            interactor: self.interactor.as_ref().map(judge),
            comparison: match self.checker.as_ref().or(self.interactor.as_ref()) {
                Some(_) => Comparison::default(),
                None => Comparison::of_icpc_flags(&flags.judge)?,
            },
            named_files: self.named_files.clone(),
            includes: self.includes.clone(),
            ..Parts::default()
        })
    }

    /// The submission that is kept at `path`.
    pub fn submission_at(&self, path: &Path) -> Option<&Submission> {
        let real = path.canonicalize().ok()?;
        let is_there = |it: &&Submission| it.path.canonicalize().is_ok_and(|other| other == real);
        self.submissions.iter().find(is_there)
    }

    /// The whole problem. If `subject` is one of its own submissions, that is no reference.
    pub fn parts(&self, subject: Option<&Path>) -> Result<Parts> {
        let own = subject.and_then(|path| self.submission_at(path));
        let mut accepted = self.accepted();
        accepted.retain(|&place| own.is_none_or(|own| own.name != self.submissions[place].name));
        let wrong = self
            .submissions
            .iter()
            .filter(|it| !it.expectation.must_pass());
        Ok(Parts {
            references: self.programs(&accepted),
            format: self.format.clone(),
            rejected: wrong.flat_map(|it| it.program.clone()).collect(),
            tests: self.tests_judged_by(&self.widest_flags),
            ..self.rules(&self.widest_flags)?
        })
    }
}

/// An error that names what a package uses and banrye lacks.
fn refuse(is_used: bool, feature: &str) -> Result<()> {
    ensure!(!is_used, "banrye does not support {feature}");
    Ok(())
}
