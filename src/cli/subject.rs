//! The options that choose a subject and its limits.

use super::target::Target;
use crate::engine::{InProcess, Subject};
use crate::runner::language::{Dialect, LANGUAGES, LimitPolicy};
use crate::runner::{Program, SourceFile, command};
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "The program under test")]
pub struct SubjectArgs {
    /// A source file or an executable
    #[arg(value_name = "SUBJECT", conflicts_with_all = ["cmd", "solver"], help_heading = None::<&str>)]
    pub file: Option<PathBuf>,
    /// A command, split as a shell would and run without one
    #[arg(long, value_name = "WORDS", conflicts_with = "solver")]
    cmd: Option<String>,
    /// A built-in solver, faulty ones included; `banrye list PROBLEM` names them
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// The language, such as pypy or cpp20 [default: by the file's extension]
    #[arg(long, value_name = "NAME")]
    lang: Option<String>,
    /// More compiler flags, which win over the judge's
    #[arg(
        long,
        value_name = "WORDS",
        allow_hyphen_values = true,
        alias = "cflags"
    )]
    flags: Vec<String>,
    /// The exact CPU time for one run, such as 2s [default: the problem's, with the language's allowance]
    #[arg(long, value_name = "TIME", value_parser = parse_limit)]
    time_limit: Option<Duration>,
    /// The exact memory for one run [default: the problem's, with the language's allowance]
    #[arg(long, value_name = "MB", value_parser = parse_megabytes)]
    memory_limit: Option<u64>,
    /// Start a fresh process for every input
    #[arg(long)]
    cold: bool,
}

/// `2s`, `1.5s`, `500ms`, `1m 30s`, or a number of seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let plain = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = plain
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or("expected a time such as 2s or 500ms")?;
    Ok(time.min(Duration::from_secs(u32::MAX.into())))
}

fn parse_limit(text: &str) -> Result<Duration, String> {
    Some(parse_time(text)?)
        .filter(|time| !time.is_zero())
        .ok_or("no program can run in no time".into())
}

fn parse_megabytes(text: &str) -> Result<u64, String> {
    let number = text.trim_end_matches(['M', 'B', 'm', 'b']).parse().ok();
    number
        .filter(|megabytes| (1..=1 << 20).contains(megabytes))
        .ok_or("expected megabytes from 1 to 1048576, such as 256".into())
}

impl SubjectArgs {
    /// How to call the subject in a report; `None` if there is none.
    pub fn name(&self) -> Option<String> {
        self.file
            .as_ref()
            .map(|file| file.display().to_string())
            .or(self.cmd.clone())
            .or(self.solver.clone())
    }

    /// These options again, as words of a command.
    pub fn words(&self) -> Vec<String> {
        let options = [
            ("--cmd", self.cmd.clone()),
            ("--solver", self.solver.clone()),
            ("--lang", self.lang.clone()),
            (
                "--time-limit",
                self.time_limit
                    .map(|time| humantime::format_duration(time).to_string()),
            ),
            (
                "--memory-limit",
                self.memory_limit.map(|megabytes| megabytes.to_string()),
            ),
        ];
        let flags = self
            .flags
            .iter()
            .map(|flags| ("--flags", Some(flags.clone())));
        let pairs = options
            .into_iter()
            .chain(flags)
            .filter_map(|(option, value)| Some([option.to_owned(), value?]));
        self.file
            .iter()
            .map(|file| super::job::path_word(file))
            .chain(pairs.flatten())
            .collect()
    }

    pub fn build<'a>(
        &self,
        target: &'a Target,
        includes: &[PathBuf],
    ) -> Result<Option<Box<dyn Subject + 'a>>> {
        let dialect = self.lang.as_deref().map(Dialect::named).transpose()?;
        let own_program = self
            .solver
            .as_ref()
            .and_then(|name| target.folder()?.program_named(name));
        let program = match (&self.file, &self.cmd, &self.solver, own_program) {
            (_, _, _, Some(file)) => self.compile(target, file)?,
            (Some(path), ..) => self.open_file(target, path, dialect, includes)?,
            _ if !self.flags.is_empty() => bail!("--flags needs a source file to compile"),
            (_, Some(words), ..) => Program::from_words(
                command::split(words)?,
                dialect.map(|dialect| dialect.language),
                &self.policy(target),
            )?,
            (_, _, Some(name), _) => {
                let solver = target.solver(name)?;
                return Ok(Some(Box::new(InProcess(move |input: &str| {
                    (solver.solve)(input, 0)
                }))));
            }
            _ => return Ok(None),
        };
        program.warm_up()?;
        Ok(Some(Box::new(program)))
    }

    fn policy(&self, target: &Target) -> LimitPolicy {
        LimitPolicy {
            judge: target.problem().limits(),
            time: self.time_limit,
            memory_mb: self.memory_limit,
        }
    }

    pub fn compile(&self, target: &Target, mut file: SourceFile) -> Result<Program> {
        for flags in &self.flags {
            file.flags
                .extend(shlex::split(flags).context("--flags has an unclosed quote")?);
        }
        let mut program = Program::from_source(&file, &self.policy(target))?;
        program.restrict(|_| !self.cold);
        Ok(program)
    }

    fn open_file(
        &self,
        target: &Target,
        path: &Path,
        named: Option<Dialect>,
        includes: &[PathBuf],
    ) -> Result<Program> {
        let facts = path
            .metadata()
            .with_context(|| format!("cannot read {}", path.display()))?;
        if facts.is_dir() {
            bail!(
                "{} is a folder; the subject is a source file or an executable",
                path.display()
            );
        }
        let by_name = target
            .folder()
            .and_then(|folder| folder.dialect_of(path))
            .or(Dialect::of_file(path));
        if by_name.is_none()
            && facts.permissions().mode() & 0o111 != 0
            && command::is_runnable(path)
        {
            let words = vec![std::path::absolute(path)?.into()];
            return Program::from_words(
                words,
                named.map(|dialect| dialect.language),
                &self.policy(target),
            );
        }
        let Some(dialect) = named.or(by_name) else {
            let endings: BTreeSet<_> = LANGUAGES
                .iter()
                .map(|language| format!(".{}", language.extensions[0]))
                .collect();
            bail!(
                "{} is not executable, and its name does not end in {}; name its language with --lang, or run it with --cmd",
                path.display(),
                Vec::from_iter(endings).join(" ")
            );
        };
        let includes = target
            .folder()
            .map_or(includes, |folder| folder.includes())
            .to_vec();
        self.compile(
            target,
            SourceFile {
                path: path.to_owned(),
                dialect,
                flags: Vec::new(),
                includes,
            },
        )
    }
}
