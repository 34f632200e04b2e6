//! The options that name a problem's parts, and the problem that they make.

use super::locate::Located;
use super::{Places, Words, values};
use crate::exec::{Launcher, NamedFiles};
use crate::judge::{Comparison, LetterCase, Spacing};
use crate::model::{JudgeLimits, Site, text};
use crate::problem::{About, NoAnswer, Problem, Solver};
use crate::problems::{self, FormatText, Parts, ProgramFile, builtin, folder};
use crate::puzzles::common::BuiltinPuzzle;
use crate::store::{editors, samples};
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
#[command(next_help_heading = "A problem from parts; each also replaces a problem's own")]
pub struct ProblemArgs {
    /// A program that is right, however slow
    #[arg(long, value_name = "PROGRAM", visible_alias = "brute")]
    reference: Vec<PathBuf>,
    /// The input's format, or a file that holds it, such as "n; a[n]; 1 <= n <= 2e5; -1e9 <= a <= 1e9"
    #[arg(long, value_name = "TEXT|FILE", allow_hyphen_values = true)]
    format: Option<OsString>,
    /// A program that prints an input for the seed in its last argument; others may follow its name, in quotes
    #[arg(long, value_name = "PROGRAM", visible_alias = "gen")]
    generator: Vec<PathBuf>,
    /// A file or a folder of inputs, with answers where there are any
    #[arg(long, value_name = "PATH", alias = "sample")]
    pub samples: Vec<PathBuf>,
    /// A program that exits with 0 if the input on its stdin is valid
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<PathBuf>,
    /// A program that gets the files of the input, the output and the answer, and exits with 0 or 1
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["compare", "tolerance", "ignore_case"])]
    checker: Option<PathBuf>,
    /// A program that gets the input's file, talks to the subject through stdin and stdout, and exits with 0 or 1
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["compare", "tolerance"])]
    interactor: Option<PathBuf>,
    /// How outputs are compared [default: the judge's way, or else tokens]
    #[arg(long, value_name = "HOW")]
    compare: Option<Spacing>,
    /// Letter case does not count in outputs
    #[arg(long)]
    ignore_case: bool,
    /// Whose flags, allowances and comparison to use [default: told from a statement, an editor's file or a BOJ number]
    #[arg(long, value_name = "JUDGE", ignore_case = true)]
    judge: Option<Site>,
    /// The judge gives the input in a file of this name
    #[arg(long, value_name = "NAME")]
    input_file: Option<String>,
    /// The judge takes the output from a file of this name
    #[arg(long, value_name = "NAME")]
    output_file: Option<String>,
    /// Numbers may differ by this much, absolute or relative, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = values::tolerance)]
    tolerance: Option<f64>,
    #[command(flatten)]
    pub places: Places,
}

/// A problem that has been opened.
pub struct Target {
    pub problem: Problem,
    /// Set for a built-in problem.
    pub puzzle: Option<&'static dyn BuiltinPuzzle>,
    /// Where the subject, too, finds headers.
    pub includes: Vec<PathBuf>,
    pub named_files: NamedFiles,
    /// Some stored input has an answer.
    has_answers: bool,
}

impl Target {
    fn new(problem: Problem, parts: Parts, launcher: &Arc<Launcher>) -> Result<Self> {
        Ok(Self {
            puzzle: None,
            includes: parts.includes.clone(),
            named_files: parts.named_files.clone(),
            has_answers: parts.samples.iter().any(|sample| sample.answer.is_some()),
            problem: parts.fit_into(problem, launcher)?,
        })
    }

    /// A folder's problem as it would be without its corpus, which is in `corpus`.
    pub fn of_folder_without(
        path: &Path,
        corpus: &Path,
        places: &Places,
        launcher: &Arc<Launcher>,
    ) -> Result<Self> {
        let folder::Folder { about, mut parts } = folder::read(path, &[], &launcher.control)?;
        parts.includes.extend(places.includes()?);
        parts.corpus.clear();
        if let Ok(corpus) = corpus.canonicalize() {
            let is_inside = |file: &Path| {
                file.canonicalize()
                    .is_ok_and(|real| real.starts_with(&corpus))
            };
            parts
                .samples
                .retain(|sample| !sample.input.path().is_some_and(is_inside));
        }
        Self::new(problems::blank(about), parts, launcher)
    }

    pub fn solver(&self, name: &str) -> Result<&Solver> {
        let problem = &self.problem;
        let is_named = |solver: &&Solver| {
            solver.name() == name || Path::new(solver.name()).file_stem() == Some(OsStr::new(name))
        };
        problem.solvers().find(is_named).with_context(|| {
            let hint = text::suggestion(name, problem.solvers().map(Solver::name));
            format!(
                "{0} has no solver \"{name}\".{hint} `banrye list {0}` shows them all",
                problem.about.id
            )
        })
    }

    /// A search that can compare no answer at all would pass any program.
    pub fn require_answers(&self) -> Result<()> {
        ensure!(
            self.has_answers
                || self.problem.judge.is_interactive()
                || !self.problem.references.all().is_empty(),
            "{} has no reference solution that banrye can run, and no sample with an answer. \
             Pass --reference PROGRAM; in a folder, it is a file whose name starts with \"correct\"",
            self.problem.about.id
        );
        Ok(())
    }
}

fn name_of_value(value: &impl ValueEnum) -> Option<String> {
    Some(value.to_possible_value()?.get_name().to_owned())
}

impl ProblemArgs {
    pub fn has_inputs(&self) -> bool {
        self.format.is_some() || !self.generator.is_empty() || !self.samples.is_empty()
    }

    pub fn has_parts(&self) -> bool {
        self.has_inputs()
            || !self.reference.is_empty()
            || self.validator.is_some()
            || self.interactor.is_some()
    }

    /// With parts, the problem may be left out, and then the first argument is the second.
    pub fn shift(&self, problem: &mut Option<PathBuf>, second: &mut Option<PathBuf>) {
        let is_problem = problem
            .as_ref()
            .is_some_and(|name| self.places.locate(name).is_ok());
        if second.is_none() && self.has_parts() && !is_problem {
            *second = problem.take();
        }
    }

    pub fn add_to(&self, words: &mut Words, problem: Option<&Path>) {
        words.path_option("--reference", &self.reference);
        words.option("--format", &self.format);
        words.path_option("--generator", &self.generator);
        words.path_option("--samples", &self.samples);
        words.path_option("--validator", &self.validator);
        words.path_option("--checker", &self.checker);
        words.path_option("--interactor", &self.interactor);
        words.option("--compare", self.compare.as_ref().and_then(name_of_value));
        words.flag("--ignore-case", self.ignore_case);
        words.option("--judge", self.judge.as_ref().and_then(name_of_value));
        words.option("--input-file", &self.input_file);
        words.option("--output-file", &self.output_file);
        words.option(
            "--tolerance",
            self.tolerance.map(|error| format!("{error:e}")),
        );
        self.places.add_to(words, problem);
    }

    fn format_text(&self) -> Result<Option<FormatText>> {
        let Some(value) = &self.format else {
            return Ok(None);
        };
        let path = Path::new(value);
        if path.exists() {
            let text = text::read_text(path, text::MAX_FILE_BYTES)?;
            return Ok(Some(FormatText {
                origin: path.display().to_string(),
                text,
            }));
        }
        let text = value.to_string_lossy().into_owned();
        let is_like_file = path.extension().is_some() && !text.contains([' ', ';', '\n', '<']);
        ensure!(!is_like_file, "--format {text}: there is no such file");
        Ok(Some(FormatText {
            origin: "--format".into(),
            text,
        }))
    }

    fn comparison(&self) -> Comparison {
        Comparison {
            spacing: self.compare,
            letter_case: match self.ignore_case {
                true => Some(LetterCase::Ignored),
                false => self.compare.map(|_| LetterCase::Counts),
            },
            tolerance: self.tolerance,
            several_answers: None,
        }
    }

    fn parts(&self) -> Result<Parts> {
        let open = |path: &PathBuf| ProgramFile::open(path, None);
        let mut found = Vec::new();
        for path in &self.samples {
            let samples = samples::at(path)?;
            ensure!(
                !samples.is_empty(),
                "{} holds no inputs, such as 1.in or in1.txt",
                path.display()
            );
            found.extend(samples);
        }
        Ok(Parts {
            references: self.reference.iter().map(open).collect::<Result<_>>()?,
            is_brute_force: !self.reference.is_empty(),
            generators: self
                .generator
                .iter()
                .map(|typed| ProgramFile::open_with_arguments(typed))
                .collect::<Result<_>>()?,
            samples: found,
            format: self.format_text()?,
            validator: self.validator.as_ref().map(open).transpose()?,
            checker: self.checker.as_ref().map(open).transpose()?,
            interactor: self.interactor.as_ref().map(open).transpose()?,
            comparison: self.comparison(),
            limits: JudgeLimits {
                site: self.judge,
                ..JudgeLimits::default()
            },
            named_files: NamedFiles::new(self.input_file.as_deref(), self.output_file.as_deref())?,
            includes: self.places.includes()?,
            ..Parts::default()
        })
    }

    fn with_parts_beside(
        &self,
        mut parts: Parts,
        subject: Option<&Path>,
        launcher: &Arc<Launcher>,
    ) -> Result<Parts> {
        let mut files = self
            .samples
            .iter()
            .filter(|path| path.is_file())
            .cloned()
            .chain(subject.and_then(editors::file_for));
        let kept = files
            .find_map(|file| editors::read(&file).transpose())
            .transpose()?;
        if let Some(subject) = subject.filter(|_| !parts.has_inputs()) {
            parts.samples = match &kept {
                Some(kept) => kept.samples.clone(),
                None => samples::near(subject)?,
            };
            let count = text::counted(parts.samples.len(), "sample");
            if let Some(first) = parts.samples.first() {
                launcher.control.note(format!(
                    "taking {count} from beside {}, such as {}",
                    subject.display(),
                    first.name
                ));
            }
        }
        match &kept {
            Some(kept) => parts.with_kept(kept),
            None => Ok(parts),
        }
    }

    /// Opens the problem `name` with these parts in it, or with none the problem that they make.
    pub fn open(
        &self,
        name: Option<&Path>,
        subject: Option<&Path>,
        launcher: &Arc<Launcher>,
    ) -> Result<Target> {
        let mut parts = self.parts()?;
        let mut puzzle = None;
        let problem = match name.map(|name| self.places.locate(name)).transpose()? {
            Some(Located::Builtin(found)) if self.interactor.is_some() => {
                bail!("{} is not interactive; leave the number out", found.id())
            }
            Some(Located::Builtin(found)) => builtin::problem(*puzzle.insert(found)),
            Some(Located::Folder(path)) => {
                let given = self
                    .reference
                    .iter()
                    .chain(&self.generator)
                    .chain(&self.validator)
                    .chain(&self.checker)
                    .chain(&self.interactor);
                let elsewhere: Vec<_> = given
                    .map(PathBuf::as_path)
                    .chain(subject)
                    .chain(self.format.as_deref().map(Path::new))
                    .collect();
                let folder = folder::read(&path, &elsewhere, &launcher.control)?;
                parts = parts.or(folder.parts);
                problems::blank(folder.about)
            }
            None if subject.is_none() && !self.has_parts() => {
                bail!(
                    "name a problem, such as 2206 or a folder, or give its parts, such as --format"
                )
            }
            None => {
                parts = self.with_parts_beside(parts, subject, launcher)?;
                problems::blank(about_parts(&parts, subject))
            }
        };
        Ok(Target {
            puzzle,
            ..Target::new(problem, parts, launcher)?
        })
    }
}

/// A problem from parts is named after its subject. The next problem may well
/// have files of the same names, so its origin is what its inputs come from.
fn about_parts(parts: &Parts, subject: Option<&Path>) -> About {
    let generators = parts
        .generators
        .iter()
        .flat_map(|file| std::fs::read(file.path()));
    let samples = parts
        .samples
        .iter()
        .flat_map(|sample| sample.input.bytes(text::MAX_DATA_BYTES));
    let format = parts
        .format
        .iter()
        .map(|format| format.text.clone().into_bytes());
    let digests: String = generators
        .chain(samples)
        .chain(format)
        .map(|bytes| text::sha256(&bytes))
        .collect();
    let stem = subject
        .and_then(Path::file_stem)
        .map(|stem| stem.to_string_lossy().into_owned());
    About {
        id: stem.unwrap_or("problem".into()),
        title: "a problem from parts".into(),
        noun: "input",
        origin: Some(format!("parts {}", &text::sha256(digests.as_bytes())[..16])),
        limits: JudgeLimits::default(),
        no_answer: NoAnswer::default(),
        unread: Vec::new(),
    }
}
