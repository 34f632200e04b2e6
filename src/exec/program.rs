//! A program that any worker can run, cold or warm. It is built when first needed.

use super::source::Built;
use super::warm::{Refusal, Server, Setup};
use super::workspace::Watch;
use super::{Executor, Io, Launcher, LimitPolicy, SourceFile, command};
use crate::lang::{LANGUAGES, Language, Runnable, STACK_WATCH, StartCost, WarmRunner, sanitizer};
use crate::model::{Cancel, End, Limits, MEGABYTE, Outcome, WarmMode, lock, text};
use crate::sys::{self, Launch};
use anyhow::{Result, anyhow, bail};
use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

/// Larger inputs take too long for start-up to matter.
const MAX_WARM_BYTES: usize = 1 << 16;
/// Warm is given up once more runs have ended in doubt than this many for each [`RUNS_PER_DOUBTS`].
const DOUBTS_ALLOWED: usize = 4;
const RUNS_PER_DOUBTS: usize = 200;
const MAX_STACK: u64 = 4096 * MEGABYTE;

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
    name: String,
    origin: Origin,
    language: Option<&'static Language>,
    settings: Settings,
    limits: Limits,
    launcher: Arc<Launcher>,
    built: OnceLock<Result<Built, String>>,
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

    /// Files that the source opens by name.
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

    /// Starts each worker's warm runner without waiting for it, so that a JVM's
    /// start overlaps other work.
    pub fn warm_up(&self) -> Result<()> {
        if let Some(runner) = self.current_runner(self.built()?) {
            for server in &self.servers {
                *lock(server) = self.start_server(runner, &Io::default())?;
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

    pub fn hit_recursion_limit(&self, outcome: &Outcome) -> bool {
        self.possible_languages()
            .iter()
            .any(|language| (language.hit_recursion_limit)(outcome))
    }

    /// Whether a failed run never got as far as the program, as when a command names a missing file.
    pub fn failed_to_start(&self, outcome: &Outcome) -> bool {
        let by_runtime = self
            .possible_languages()
            .iter()
            .any(|language| (language.failed_to_start)(outcome));
        outcome.end != End::Finished
            && match &self.origin {
                Origin::Source(_) => by_runtime,
                Origin::Command(words) => by_runtime || command::gave_up(words, outcome),
            }
    }

    fn built(&self) -> Result<&Built> {
        let build = || {
            let built = match &self.origin {
                Origin::Source(file) => file.build(self.limits.memory, &self.launcher)?,
                Origin::Command(words) => {
                    let runnable: Runnable = command::runnable(words, self.language)?;
                    Built {
                        runnable,
                        ..Built::default()
                    }
                }
            };
            built.runnable.notes.iter().for_each(|note| self.tell(note));
            anyhow::Ok(built)
        };
        let built = self
            .built
            .get_or_init(|| build().map_err(|error| format!("{error:#}")));
        built.as_ref().map_err(|error| anyhow!("{error}"))
    }

    /// How the problem's own programs run is of no concern to the user.
    fn tell(&self, note: &str) {
        match self.settings.policy {
            LimitPolicy::Subject { .. } => self.launcher.control.note(note),
            LimitPolicy::Trusted { .. } => tracing::debug!("{}: {note}", self.name),
        }
    }

    fn current_runner<'a>(&self, built: &'a Built) -> Option<&'a WarmRunner> {
        built
            .runnable
            .warm
            .get(self.runner.load(Relaxed))
            .filter(|_| self.settings.may_run_warm)
    }

    fn links_stdin(&self) -> bool {
        self.language
            .is_some_and(|language| language.reads_relative_stdin)
    }

    /// The stack may fill the memory limit.
    fn stack_for(&self, limits: &Limits) -> u64 {
        let least = self
            .language
            .map_or(8 * MEGABYTE, |language| language.least_stack);
        limits.memory.clamp(least, MAX_STACK)
    }

    /// This shell's cap on the stack, if it is below what a run should get.
    fn stack_cap(&self, limits: &Limits) -> Option<u64> {
        sys::stack_ceiling().filter(|&ceiling| ceiling < self.stack_for(limits))
    }

    fn ready(&self, launch: &Launch, io: &Io, limits: &Limits) -> Launch {
        let mut launch = sanitizer::configure(launch.clone());
        launch.stack = Some(self.stack_for(limits));
        for variable in self
            .possible_languages()
            .iter()
            .filter_map(|language| language.hash_seed_variable)
        {
            launch = launch.env(variable, io.hash_seed.to_string());
        }
        if self.stack_cap(limits).is_some() {
            launch = launch.env(STACK_WATCH, "1");
        }
        launch
    }

    fn start_server(&self, runner: &WarmRunner, io: &Io) -> Result<Option<Server>> {
        let launch = self.ready(&runner.launch, io, &self.limits);
        let start = |permit| Server::start(runner, launch, self.setup(runner, io), permit);
        self.launcher.warm_permit().map(start).transpose()
    }

    fn setup(&self, runner: &WarmRunner, io: &Io) -> Setup {
        let hash_seed = if self.may_depend_on_hashing() {
            io.hash_seed
        } else {
            0
        };
        Setup {
            mode: runner.mode,
            hash_seed,
            argument_count: io.arguments.len(),
        }
    }

    fn run_fresh(
        &self,
        launch: &Launch,
        io: &Io,
        limits: &Limits,
        cancel: &Cancel,
    ) -> Result<Outcome> {
        let launch = self.ready(launch, io, limits).args(io.arguments);
        let on_long_wait = || {
            let bytes = text::counted(io.bytes(), "byte");
            self.launcher.control.waiting(format!(
                "{} is still running, on {bytes} of input",
                self.name
            ));
        };
        let watch = Watch {
            limits,
            cancel,
            on_long_wait: &on_long_wait,
        };
        let mut outcome = self.launcher.with_workspace(|workspace| {
            workspace.load(io, self.links_stdin())?;
            workspace.run(launch, watch)
        })?;
        self.refuse_capped_stack(&outcome, io, limits)?;
        self.read_stderr(&mut outcome)?;
        Ok(outcome)
    }

    /// A crash that this shell's stack limit may have caused says nothing about the program.
    fn refuse_capped_stack(&self, outcome: &Outcome, io: &Io, limits: &Limits) -> Result<()> {
        let Some(cap) = self.stack_cap(limits) else {
            return Ok(());
        };
        let is_segfault =
            matches!(outcome.end, End::Signal(signal) if signal.name == Some("SIGSEGV"));
        let is_watched = self
            .built()?
            .runnable
            .warm
            .iter()
            .any(|runner| runner.launch.is_lean);
        if is_segfault && (!is_watched || outcome.stderr.contains(STACK_WATCH)) {
            bail!(
                "{} cannot be judged here: `ulimit -s` caps the stack at {}, where a judge gives {}, \
                 and it crashed on this input. Run banrye in a shell without that limit.\n{}",
                self.name,
                text::megabytes(cap),
                text::megabytes(self.stack_for(limits)),
                text::excerpt(io.stdin)
            );
        }
        Ok(())
    }

    /// Puts the user's file in place of our copy, and reads what a crash says of its cause.
    fn read_stderr(&self, outcome: &mut Outcome) -> Result<()> {
        if !outcome.end.is_crash() {
            return Ok(());
        }
        let original = self.source().map(|file| file.path.display().to_string());
        if let Some((copy, original)) = self
            .built()?
            .runnable
            .copy_name
            .as_ref()
            .zip(original.as_ref())
        {
            let cache = self.launcher.cache()?.root().display().to_string();
            outcome.stderr = with_original_path(&outcome.stderr, &cache, copy, original);
        }
        outcome.sanitizer_report = sanitizer::summary(&outcome.stderr, original.as_deref());
        let mut signs = self
            .possible_languages()
            .iter()
            .flat_map(|language| language.out_of_memory_signs);
        if signs.any(|sign| outcome.stderr.contains(sign)) {
            outcome.end = End::OutOfMemory;
        }
        Ok(())
    }
}

/// Replaces each mention of `copy`, alone or in a folder of the cache, with `original`.
fn with_original_path(stderr: &str, cache: &str, copy: &str, original: &str) -> String {
    let mut mended = String::new();
    let mut rest = stderr;
    while let Some((before, after)) = rest.split_once(copy) {
        let folder = before
            .rfind(cache)
            .filter(|&at| !before[at + cache.len()..].contains([' ', '\n']));
        match folder {
            Some(at) => mended.extend([&before[..at], original]),
            None if before.is_empty() || before.ends_with([' ', '\n']) => {
                mended.extend([before, original])
            }
            None => mended.extend([before, copy]),
        }
        rest = after;
    }
    mended + rest
}

impl Executor for Program {
    fn name(&self) -> &str {
        &self.name
    }

    fn limits(&self) -> Limits {
        self.limits
    }

    fn run_cold(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Outcome> {
        self.run_fresh(&self.built()?.runnable.cold, io, limits, cancel)
    }

    fn run_warm(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Option<Outcome>> {
        if io.bytes() > MAX_WARM_BYTES {
            return Ok(None);
        }
        let built = self.built()?;
        let worker = rayon::current_thread_index().unwrap_or(0) % self.servers.len();
        let mut kept = lock(&self.servers[worker]);
        while let Some(runner) = self.current_runner(built) {
            let server = match kept
                .take()
                .filter(|server| server.setup == self.setup(runner, io))
            {
                Some(server) => Some(server),
                None => self.start_server(runner, io)?,
            };
            let Some(mut server) = server else { break };
            match server.run(io, self.links_stdin(), limits, cancel) {
                Ok(mut outcome) => {
                    *kept = Some(server);
                    self.warm_runs.fetch_add(1, Relaxed);
                    self.read_stderr(&mut outcome)?;
                    return Ok(Some(outcome));
                }
                Err(Refusal::Broken(error)) => return Err(error),
                Err(Refusal::Unfit(reason)) => self.abandon(runner.mode, &reason),
                // A caller's own short limit is no reason to doubt the runner.
                Err(Refusal::Unsure) if cancel.is_requested() || limits.time < self.limits.time => {
                    break;
                }
                Err(Refusal::Unsure) => {
                    let allowed =
                        DOUBTS_ALLOWED * (1 + self.warm_runs.load(Relaxed) / RUNS_PER_DOUBTS);
                    if self.doubts.fetch_add(1, Relaxed) >= allowed {
                        self.abandon(runner.mode, "warm runs keep coming near the limits");
                    }
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Moves on from `mode` to the next safer one, unless another worker already has.
    fn abandon(&self, mode: WarmMode, reason: &str) {
        let runners = self.built().map_or(&[][..], |built| &built.runnable.warm);
        if let Some(index) = runners.iter().position(|runner| runner.mode == mode)
            && self
                .runner
                .compare_exchange(index, index + 1, Relaxed, Relaxed)
                .is_ok()
        {
            self.tell(&format!(
                "falling back to {}: {reason}",
                WarmMode::describe(self.warm_mode())
            ));
        }
    }

    fn start_cost(&self) -> StartCost {
        match (&self.origin, self.language) {
            (_, Some(language)) => language.start_cost,
            (Origin::Command(words), None) if command::is_script(words) => StartCost::Interpreter,
            _ => StartCost::Native,
        }
    }

    fn program(&self) -> Option<&Program> {
        Some(self)
    }
}
