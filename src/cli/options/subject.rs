//! The options that choose a subject and its limits.

use super::{Target, Words, values};
use crate::exec::{
    Executor, Invocation, Launcher, LimitPolicy, Program, Settings, SourceFile, command,
};
use crate::lang::Dialect;
use crate::load::ProgramFile;
use crate::model::JudgeLimits;
use crate::problem::Solver;
use crate::sys;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "The program under test")]
pub struct SubjectArgs {
    /// A source file or an executable
    #[arg(value_name = "SUBJECT", conflicts_with_all = ["cmd", "solver"], help_heading = None::<&str>)]
    pub file: Option<PathBuf>,
    /// A command, split as a shell would and run without one
    #[arg(long, value_name = "WORDS", conflicts_with = "solver")]
    cmd: Option<String>,
    /// One of the problem's own solvers, faulty ones included; `banrye list PROBLEM` names them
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
    /// The exact CPU time for one run, such as 2s [default: the problem's]
    #[arg(long, value_name = "TIME", value_parser = values::time_limit)]
    time_limit: Option<Duration>,
    /// The exact memory for one run [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = values::megabytes)]
    memory_limit: Option<u64>,
    /// Start a fresh process for every input
    #[arg(long)]
    pub cold: bool,
    /// Count undefined behaviour in C or C++ as a failure [default: a doubt]
    #[arg(long, overrides_with = "no_sanitize")]
    pub sanitize: bool,
    /// Do not look for undefined behaviour
    #[arg(long, overrides_with = "sanitize")]
    pub no_sanitize: bool,
    /// Run Python under this one hash seed [default: several]
    #[arg(long, value_name = "N")]
    pub hash_seed: Option<u32>,
}

/// The program under test.
pub enum Subject<'a> {
    Program(Box<Program>),
    /// A built-in solver.
    Function(&'a dyn Executor),
}

impl Subject<'_> {
    pub fn executor(&self) -> &dyn Executor {
        match self {
            Self::Program(program) => program.as_ref(),
            Self::Function(function) => *function,
        }
    }
}

fn source_of(solver: &Solver) -> Option<&SourceFile> {
    solver.program.executor.program()?.source()
}

impl SubjectArgs {
    /// How to call the subject in a report; `None` if there is none.
    pub fn name(&self) -> Option<String> {
        let file = self.file.as_ref().map(|file| file.display().to_string());
        file.or(self.cmd.clone()).or(self.solver.clone())
    }

    /// Adds every option that says how the subject is run, but for its hash seed.
    pub fn add_to(&self, words: &mut Words) {
        self.file.iter().for_each(|file| words.path(file));
        words.option("--cmd", &self.cmd);
        words.option("--solver", &self.solver);
        words.option("--lang", &self.lang);
        words.option(
            "--time-limit",
            self.time_limit
                .map(|time| humantime::format_duration(time).to_string()),
        );
        words.option(
            "--memory-limit",
            self.memory_limit.map(|megabytes| megabytes.to_string()),
        );
        words.option("--flags", &self.flags);
        words.flag("--cold", self.cold);
        words.flag("--sanitize", self.sanitize);
        words.flag("--no-sanitize", self.no_sanitize);
    }

    /// The subject, not yet built; `None` if there is none.
    pub fn open<'a>(
        &self,
        target: &'a Target,
        launcher: &Arc<Launcher>,
    ) -> Result<Option<Subject<'a>>> {
        let dialect = self.lang.as_deref().map(Dialect::named).transpose()?;
        let name = self
            .file
            .as_deref()
            .or(self.solver.as_deref().map(Path::new));
        if let Some(own) = name
            .and_then(|name| target.submission(name))
            .filter(|_| dialect.is_none())
        {
            return self.of_file(own?, target, launcher).map(Some);
        }
        if let Some(name) = &self.solver {
            return self
                .of_solver(target.solver(name)?, target, launcher)
                .map(Some);
        }
        if let Some(path) = &self.file {
            let file = ProgramFile::open(path, dialect.or_else(|| own_dialect(target, path)))?;
            return self.of_file(file, target, launcher).map(Some);
        }
        ensure!(
            self.flags.is_empty(),
            "--flags needs a source file to compile"
        );
        let Some(cmd) = &self.cmd else {
            return Ok(None);
        };
        let language = dialect.map(|dialect| dialect.language);
        let program = Program::from_command(
            cmd,
            command::split(cmd)?,
            language,
            self.settings(target),
            launcher,
        );
        let invocation = Invocation {
            named_files: target.named_files.clone(),
            ..Invocation::default()
        };
        Ok(Some(Subject::Program(Box::new(
            program.invoked(invocation),
        ))))
    }

    /// One of the problem's own solvers, held to a subject's limits.
    pub fn of_solver<'a>(
        &self,
        solver: &'a Solver,
        target: &Target,
        launcher: &Arc<Launcher>,
    ) -> Result<Subject<'a>> {
        match source_of(solver) {
            Some(source) => self.of_file(ProgramFile::of_source(source.clone()), target, launcher),
            None => {
                ensure!(
                    self.flags.is_empty(),
                    "--flags needs a source file to compile"
                );
                Ok(Subject::Function(solver.program.executor.as_ref()))
            }
        }
    }

    fn of_file<'a>(
        &self,
        file: ProgramFile,
        target: &Target,
        launcher: &Arc<Launcher>,
    ) -> Result<Subject<'a>> {
        let mut flags = Vec::new();
        for words in &self.flags {
            flags.extend(sys::split_words(words).context("--flags has an unclosed quote")?);
        }
        let mut file = file.with_build(|source| {
            source.flags.extend(flags);
            source.is_submission = true;
            source.site = target.problem.about.limits.site;
            source.includes = target.includes.clone();
        });
        file.invocation.named_files = target.named_files.clone();
        let program = file.into_program(self.settings(target), launcher);
        Ok(Subject::Program(Box::new(program)))
    }

    /// The limits that were typed.
    pub fn exact_limits(&self) -> JudgeLimits {
        JudgeLimits {
            time: self.time_limit,
            memory_mb: self.memory_limit,
            site: None,
        }
    }

    fn settings(&self, target: &Target) -> Settings {
        let judge = target.problem.about.limits;
        Settings {
            policy: LimitPolicy::Subject {
                judge,
                time: self.time_limit,
                memory_mb: self.memory_limit,
            },
            may_run_warm: !self.cold && !target.problem.judge.is_interactive(),
        }
    }
}

/// The language that the problem gives `path`, if it is one of its own solvers.
fn own_dialect(target: &Target, path: &Path) -> Option<Dialect> {
    let real = path.canonicalize().ok()?;
    let mut sources = target.problem.solvers().filter_map(source_of);
    Some(
        sources
            .find(|source| source.path.canonicalize().is_ok_and(|other| other == real))?
            .dialect,
    )
}
