//! The options that name a problem's parts, and the problem that they make.

use super::locate::Located;
use super::{Places, Target, Words, values};
use crate::exec::{Launcher, NamedFiles};
use crate::judge::{Comparison, LetterCase, Protocol, Spacing, Tolerance};
use crate::load::beside::{Named, Surroundings};
use crate::load::package::Package;
use crate::load::{
    self, FormatText, Parts, ProgramFile, StatementText, ValidatorFile, builtin, folder,
};
use crate::model::{JudgeLimits, Site, files, text};
use crate::problem::{About, NoAnswer};
use crate::report;
use crate::store::editors::{self, Kept};
use crate::store::samples::{self, Stored};
use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

#[derive(clap::Args)]
#[command(next_help_heading = "A problem from parts; each also replaces a problem's own")]
pub struct ProblemArgs {
    /// A program that is right, however slow
    #[arg(long, value_name = "PROGRAM", visible_alias = "brute")]
    reference: Vec<PathBuf>,
    /// The input's format, or a file that holds it, such as "n; a[n]; 1 <= n <= 2e5; -1e9 <= a <= 1e9"
    #[arg(long, value_name = "TEXT|FILE", allow_hyphen_values = true)]
    format: Option<OsString>,
    /// The problem's statement: a saved page, Markdown or a paste; - is stdin
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Stdin can be read only once, and `--watch` opens a problem again.
    #[arg(skip)]
    pasted: OnceLock<StatementText>,
    /// A program that prints an input for the seed in its last argument; others may follow its name, in quotes
    #[arg(long, value_name = "PROGRAM", visible_alias = "gen")]
    generator: Vec<PathBuf>,
    /// A file or a folder of inputs, with answers where there are any
    #[arg(long, value_name = "PATH", alias = "sample")]
    pub samples: Vec<PathBuf>,
    /// A program that exits with 0 if the input on its stdin is valid, or a Checktestdata script
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<PathBuf>,
    /// Whose rules --validator follows [default: testlib]
    #[arg(long, value_name = "NAME", requires = "validator")]
    validator_protocol: Option<Protocol>,
    /// A program that gets the files of the input, the output and the answer, and exits with 0 or 1
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["compare", "tolerance", "ignore_case"])]
    checker: Option<PathBuf>,
    /// A program that gets the input's file, talks to the subject through stdin and stdout, and exits with 0 or 1
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["compare", "tolerance"])]
    interactor: Option<PathBuf>,
    /// Whose rules --checker and --interactor follow [default: testlib]
    #[arg(long, value_name = "NAME")]
    checker_protocol: Option<Protocol>,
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

fn name_of_value(value: &impl ValueEnum) -> Option<String> {
    Some(value.to_possible_value()?.get_name().to_owned())
}

impl ProblemArgs {
    pub fn has_inputs(&self) -> bool {
        self.format.is_some()
            || self.statement.is_some()
            || !self.generator.is_empty()
            || !self.samples.is_empty()
    }

    pub fn has_parts(&self) -> bool {
        self.has_inputs()
            || !self.reference.is_empty()
            || self.validator.is_some()
            || self.interactor.is_some()
    }

    /// Whether any option does more than say how new inputs are made.
    pub fn replaces_any(&self) -> bool {
        let mut words = Words::banrye("stress");
        let bare = words.to_string();
        self.add_other_parts_to(&mut words);
        words.to_string() != bare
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
        words.option("--format", &self.format);
        words.path_option("--generator", &self.generator);
        self.add_other_parts_to(words);
        self.places.add_to(words, problem);
    }

    fn add_other_parts_to(&self, words: &mut Words) {
        words.path_option("--reference", &self.reference);
        words.option("--statement", &self.statement);
        words.path_option("--samples", &self.samples);
        words.path_option("--validator", &self.validator);
        words.path_option("--checker", &self.checker);
        words.path_option("--interactor", &self.interactor);
        let protocols = [
            ("--validator-protocol", self.validator_protocol),
            ("--checker-protocol", self.checker_protocol),
        ];
        for (option, protocol) in protocols {
            words.option(option, protocol.as_ref().and_then(name_of_value));
        }
        words.option("--compare", self.compare.as_ref().and_then(name_of_value));
        words.flag("--ignore-case", self.ignore_case);
        words.option("--judge", self.judge.as_ref().and_then(name_of_value));
        words.option("--input-file", &self.input_file);
        words.option("--output-file", &self.output_file);
        words.option(
            "--tolerance",
            self.tolerance.map(|error| format!("{error:e}")),
        );
    }

    fn format_text(&self) -> Result<Option<FormatText>> {
        let Some(value) = &self.format else {
            return Ok(None);
        };
        let path = Path::new(value);
        if path.exists() {
            return FormatText::load(path).map(Some);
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
            tolerance: self.tolerance.map(Tolerance::either),
            several_answers: None,
        }
    }

    fn parts(&self) -> Result<Parts> {
        let open = |path: &PathBuf| ProgramFile::open(path, None);
        let open_validator =
            |path: &PathBuf| ValidatorFile::open(path, self.validator_protocol.unwrap_or_default());
        let open_judge =
            |path| anyhow::Ok(open(path)?.speaking(self.checker_protocol.unwrap_or_default()));
        ensure!(
            self.checker_protocol.is_none() || self.checker.is_some() || self.interactor.is_some(),
            "--checker-protocol needs a --checker or an --interactor"
        );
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
            validators: self
                .validator
                .iter()
                .map(open_validator)
                .collect::<Result<_>>()?,
            checker: self.checker.as_ref().map(open_judge).transpose()?,
            interactor: self.interactor.as_ref().map(open_judge).transpose()?,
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

    pub fn statement(&self) -> Result<Option<StatementText>> {
        let Some(path) = &self.statement else {
            return Ok(None);
        };
        if path != Path::new("-") {
            return StatementText::load(path).map(Some);
        } else if self.pasted.get().is_none() {
            if std::io::stdin().is_terminal() {
                report::note("paste the statement, and end it with Ctrl-D");
            }
            _ = self.pasted.set(StatementText::load(path)?);
        }
        Ok(self.pasted.get().cloned())
    }

    /// An editor's file that was given as the samples, or else the subject's.
    fn kept(&self, subject: Option<&Path>) -> Result<Option<Kept>> {
        let typed = self.samples.iter().filter(|path| path.is_file()).cloned();
        let mut files = typed.chain(subject.and_then(editors::file_for));
        files
            .find_map(|file| editors::read(&file).transpose())
            .transpose()
    }

    /// The programs and the format that are named as options.
    fn typed_files(&self) -> impl Iterator<Item = &Path> {
        let programs = self
            .reference
            .iter()
            .chain(&self.generator)
            .chain(&self.validator);
        let all = programs
            .chain(&self.checker)
            .chain(&self.interactor)
            .chain(&self.statement);
        all.map(PathBuf::as_path)
            .chain(self.format.as_deref().map(Path::new))
    }

    /// Every file that the problem is made of, or would be if it were opened now.
    pub fn files(&self, name: Option<&Path>, subject: &Path) -> Vec<PathBuf> {
        let mut found = Vec::from_iter(self.typed_files().map(Path::to_owned));
        let mut stored = Vec::from_iter(
            self.samples
                .iter()
                .flat_map(|path| samples::at(path))
                .flatten(),
        );
        found.extend(self.samples.iter().filter(|path| path.is_file()).cloned());
        match name.map(|name| self.places.locate(name)) {
            Some(Ok(Located::Folder(path))) => {
                found.extend(folder::files_in(&path).unwrap_or_default());
                stored.extend(
                    samples::search(&path)
                        .into_iter()
                        .flat_map(|found| found.samples),
                );
            }
            Some(_) => {}
            None => {
                found.extend(Named::beside(subject).paths().map(Path::to_owned));
                found.extend(editors::file_for(subject));
                stored.extend(samples::near(subject).unwrap_or_default());
            }
        }
        let data = stored
            .iter()
            .flat_map(|sample| sample.answer.iter().chain([&sample.input]));
        found.extend(data.filter_map(Stored::path).map(Path::to_owned));
        let subject = subject.canonicalize().ok();
        found.retain(|file| {
            file.is_file() && file.canonicalize().ok() != subject && !files::is_binary_program(file)
        });
        found
    }

    /// Opens the problem `name` with these parts in it, or with none the problem that they make.
    pub fn open(
        &self,
        name: Option<&Path>,
        subject: Option<&Path>,
        launcher: &Arc<Launcher>,
    ) -> Result<Target> {
        let mut parts = self.parts()?;
        let mut surroundings = Surroundings {
            statement: self.statement()?,
            ..Surroundings::default()
        };
        let (mut puzzle, mut package) = (None, None);
        let problem = match name.map(|name| self.places.locate(name)).transpose()? {
            Some(Located::Builtin(found)) if self.interactor.is_some() => {
                bail!("{} is not interactive; leave the number out", found.id())
            }
            Some(Located::Builtin(found)) if self.statement.is_some() => {
                bail!(
                    "{} is built in, and needs no statement; leave one of the two out",
                    found.id()
                )
            }
            Some(Located::Builtin(found)) => builtin::problem(*puzzle.insert(found)),
            Some(Located::Package(path)) => {
                let package = package.insert(Package::read(&path, launcher)?);
                package.includes.extend(self.places.includes()?);
                package.format = parts.format.clone().or(package.format.take());
                package.generators.clone_from(&parts.generators);
                parts = surroundings.complete(parts.or(package.parts(subject)?), launcher)?;
                load::blank(package.about.clone())
            }
            Some(Located::Folder(path)) => {
                // With no reference it is a contestant's folder, and no setter's.
                if let Some(subject) = subject.filter(|_| !folder::has_reference(&path)) {
                    surroundings.named = Named::in_folder(&path, subject).beyond_a_folders();
                }
                let elsewhere = Vec::from_iter(
                    self.typed_files()
                        .chain(subject)
                        .chain(surroundings.named.paths()),
                );
                let folder = folder::read(&path, &elsewhere, &launcher.control)?;
                parts = parts.or(folder.parts);
                parts.limits = parts.limits.or(folder.about.limits);
                parts = surroundings.complete(parts, launcher)?;
                load::blank(folder.about)
            }
            None if subject.is_none() && !self.has_parts() => {
                bail!(
                    "name a problem, such as 2206 or a folder, or give its parts, such as --format"
                )
            }
            None => {
                surroundings.subject = subject;
                surroundings.named = subject.map(Named::beside).unwrap_or_default();
                surroundings.kept = self.kept(subject)?;
                parts = surroundings.complete(parts, launcher)?;
                load::blank(about_parts(&parts, subject))
            }
        };
        Ok(Target {
            puzzle,
            package,
            ..Target::new(problem, parts, launcher)?
        })
    }
}

/// A problem from parts is named after its subject. The next problem may well
/// have files of the same names, so its origin is what its inputs come from.
fn about_parts(parts: &Parts, subject: Option<&Path>) -> About {
    let generators = parts.generators.iter().filter_map(|file| {
        let source = std::fs::read(file.path()).ok()?;
        Some([source, file.invocation.arguments.join(" ").into_bytes()].concat())
    });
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
        title: parts.title.clone().unwrap_or("a problem from parts".into()),
        noun: "input",
        origin: Some(format!("parts {}", &text::sha256(digests.as_bytes())[..16])),
        limits: JudgeLimits::default(),
        no_answer: NoAnswer::default(),
        unread: Vec::new(),
    }
}
