//! A program that any worker can run, cold or warm. It is built when first needed.

mod failures;
mod hacks;
mod invocation;
mod memo;
mod running;

pub use invocation::Invocation;

use super::command;
use super::io::Io;
use super::launcher::Launcher;
use super::limits::LimitPolicy;
use super::source_file::{Built, Rewrite, SourceFile};
use super::warm::{self, Server};
use crate::lang::{CompileError, LANGUAGES, Language, Profile, Runnable, Sites, WarmRunner};
use crate::model::{Cancel, Limits, Outcome, WarmMode, lock};
use anyhow::{Context, Result, anyhow};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

#[derive(Clone, Copy)]
pub struct Settings {
    pub policy: LimitPolicy,
    pub may_run_warm: bool,
}

enum Origin {
    Source(SourceFile),
    Command(Vec<OsString>),
}

pub struct Program {
    pub(super) name: String,
    origin: Origin,
    language: Option<&'static Language>,
    settings: Settings,
    invocation: Invocation,
    pub(super) limits: Limits,
    launcher: Arc<Launcher>,
    built: OnceLock<Result<Built, anyhow::Error>>,
    /// An index into the warm runners; past their end, the program runs cold.
    runner: AtomicUsize,
    warm_runs: AtomicUsize,
    doubts: AtomicUsize,
    /// One for each worker.
    servers: Vec<Mutex<Option<Server>>>,
}

impl Program {
    pub fn from_source(file: SourceFile, settings: Settings, launcher: &Arc<Launcher>) -> Self {
        let language = file.dialect.language;
        let name = file.name();
        let is_sanitized = file.is_sanitized();
        let mut program = Self::new(
            name,
            Origin::Source(file),
            Some(language),
            settings,
            launcher,
        );
        if is_sanitized {
            program.limits = settings.policy.resolve_sanitized(language);
        }
        program
    }

    /// `language` only decides the allowances; by default it is told from the interpreter.
    pub fn from_command(
        name: &str,
        words: Vec<OsString>,
        language: Option<&'static Language>,
        settings: Settings,
        launcher: &Arc<Launcher>,
    ) -> Self {
        let language = language.or_else(|| command::language_of(Path::new(words.first()?)));
        Self::new(
            name.to_owned(),
            Origin::Command(words),
            language,
            settings,
            launcher,
        )
    }

    fn new(
        name: String,
        origin: Origin,
        language: Option<&'static Language>,
        settings: Settings,
        launcher: &Arc<Launcher>,
    ) -> Self {
        Self {
            name,
            origin,
            language,
            settings,
            invocation: Invocation::default(),
            limits: settings.policy.resolve(language),
            launcher: Arc::clone(launcher),
            built: OnceLock::new(),
            runner: AtomicUsize::new(0),
            warm_runs: AtomicUsize::new(0),
            doubts: AtomicUsize::new(0),
            servers: (0..rayon::current_num_threads())
                .map(|_| Mutex::default())
                .collect(),
        }
    }

    pub fn invoked(mut self, invocation: Invocation) -> Self {
        self.settings.may_run_warm &= warm::can_carry(&invocation.arguments);
        self.invocation = invocation;
        self
    }

    pub fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// Another build of the same source, if its language has one of that kind, and it could differ.
    pub fn rebuilt_for(&self, profile: Profile, launcher: &Arc<Launcher>) -> Option<Self> {
        let source = self.source().filter(|source| !source.is_sanitized())?;
        let is_needless = profile == Profile::NarrowLong && source.narrow_long_line().is_none();
        if is_needless || !source.dialect.language.extra_profiles.contains(&profile) {
            return None;
        }
        let mut settings = self.settings;
        let mut invocation = self.invocation.clone();
        if profile == Profile::Traced {
            settings.may_run_warm = true;
            // A trace comes out on stdout, wherever the answer goes.
            invocation.named_files.output = None;
        }
        let source = SourceFile {
            profile,
            ..source.clone()
        };
        Some(Self::from_source(source, settings, launcher).invoked(invocation))
    }

    /// The same program with another text, built for `profile`. Its file is not touched.
    pub fn rewritten(
        &self,
        text: &str,
        profile: Profile,
        launcher: &Arc<Launcher>,
    ) -> Result<Self> {
        let source = SourceFile {
            profile,
            rewrite: Some(Rewrite {
                text: text.into(),
                standard: self.built()?.runnable.standard.clone(),
            }),
            ..self.source().context("it has no source")?.clone()
        };
        Ok(Self::from_source(source, self.settings, launcher).invoked(self.invocation.clone()))
    }

    /// The source as it was built, whatever has been saved since.
    pub fn built_text(&self) -> Result<&str> {
        Ok(&self.built()?.text)
    }

    /// If its compiler has refused it, the lines that were named.
    pub fn refused_lines(&self) -> Option<&[usize]> {
        let error = self.built.get()?.as_ref().err()?;
        Some(&error.downcast_ref::<CompileError>()?.lines)
    }

    pub fn limits_as_subject(&self) -> Limits {
        self.settings.policy.as_subject().resolve(self.language)
    }

    /// For a traced build.
    pub fn sites(&self) -> Option<&Sites> {
        self.built().ok()?.runnable.sites.as_ref()
    }

    pub fn language(&self) -> Option<&'static Language> {
        self.language
    }

    /// The languages whose messages could be in its output: a command may start anything.
    pub fn possible_languages(&self) -> &[&'static Language] {
        match &self.origin {
            Origin::Source(file) => std::slice::from_ref(&file.dialect.language),
            Origin::Command(_) => LANGUAGES,
        }
    }

    pub fn source(&self) -> Option<&SourceFile> {
        match &self.origin {
            Origin::Source(file) => Some(file),
            Origin::Command(_) => None,
        }
    }

    /// The user's files, beside the source itself, that its build rests on.
    pub fn dependencies(&self) -> Vec<PathBuf> {
        self.built()
            .map_or(Vec::new(), |built| built.dependencies.clone())
    }

    /// Files that the source opens by name, and that its judge does not provide.
    pub fn local_files(&self) -> &[String] {
        self.built().map_or(&[], |built| &built.local_files)
    }

    /// Whether its output could depend on [`Io::hash_seed`].
    pub fn may_depend_on_hashing(&self) -> bool {
        self.built()
            .is_ok_and(|built| built.runnable.may_depend_on_hashing)
    }

    /// How it runs now; `None` is cold.
    pub fn warm_mode(&self) -> Option<WarmMode> {
        Some(self.current_runner(self.built().ok()?)?.mode)
    }

    /// Builds it now, so that an error comes early.
    pub fn build(&self) -> Result<()> {
        self.built().map(drop)
    }

    pub fn is_built(&self) -> bool {
        self.built.get().is_some()
    }

    /// Starts each worker's warm runner without waiting for it, so that a JVM's
    /// start overlaps other work.
    pub fn warm_up(&self) -> Result<()> {
        if let Some(runner) = self.current_runner(self.built()?) {
            for server in &self.servers {
                *lock(server) =
                    self.with_own_io(&Io::default(), |io| self.start_server(runner, io))?;
            }
        }
        Ok(())
    }

    /// A fresh run with the runtime's limit on nested calls raised, if it has one.
    pub fn run_recursing_deeply(
        &self,
        io: &Io,
        limits: &Limits,
        cancel: &Cancel,
    ) -> Result<Option<Outcome>> {
        let launch = self.built()?.runnable.deep_recursion.as_ref();
        launch
            .map(|launch| self.run_fresh(launch, io, limits, cancel))
            .transpose()
    }

    fn built(&self) -> Result<&Built> {
        let build = || {
            let mut built = match &self.origin {
                Origin::Source(file) => file.build(self.limits.memory, &self.launcher)?,
                Origin::Command(words) => {
                    let runnable: Runnable = command::runnable(words, self.language)?;
                    Built {
                        runnable,
                        ..Built::default()
                    }
                }
            };
            let Invocation {
                named_files, files, ..
            } = &self.invocation;
            let is_given = |name: &str| files.iter().any(|(given, _)| given == name);
            built
                .local_files
                .retain(|name| !named_files.has(name) && !is_given(name));
            built.runnable.notes.iter().for_each(|note| self.tell(note));
            for warning in &built.runnable.warnings {
                self.launcher.control.warn(warning);
            }
            anyhow::Ok(built)
        };
        // A first run must search as much as one whose builds are cached.
        let holds_up_search = !self.is_built() && rayon::current_thread_index().is_some();
        let _pause = holds_up_search.then(|| self.launcher.control.clock.pause());
        let built = self.built.get_or_init(build);
        built.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// How any build runs but the subject's own is of no concern to the user.
    fn tell(&self, note: &str) {
        let is_judged = self
            .source()
            .is_none_or(|source| source.profile == Profile::Judge);
        if is_judged && matches!(self.settings.policy, LimitPolicy::Subject { .. }) {
            self.launcher.control.note(note);
        } else {
            tracing::debug!("{}: {note}", self.name);
        }
    }

    fn current_runner<'a>(&self, built: &'a Built) -> Option<&'a WarmRunner> {
        built
            .runnable
            .warm
            .get(self.runner.load(Relaxed))
            .filter(|_| self.settings.may_run_warm)
    }
}
