//! A program that any worker can run, cold or warm.

use super::build::{self, Built, SourceFile};
use super::keeper::Launch;
use super::language::{Language, LimitPolicy, Platform};
use super::seat::{Seat, Stop};
use super::warm::{Mode, Reply, Server};
use super::{command, toolchain};
use crate::lock;
use crate::model::outcome::{Limits, Outcome};
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Component, Path};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};

/// Warm runs that may end in doubt, per this many good ones, before warm is given up.
const DOUBTS_ALLOWED: (usize, usize) = (4, 200);

/// What one cold run gets beside its input.
#[derive(Default)]
pub struct Extras<'a> {
    pub arguments: &'a [&'a str],
    /// Put in the working folder first: relative name and contents.
    pub files: &'a [(&'a str, &'a str)],
}

#[derive(Default)]
struct Station {
    cold: Option<Seat>,
    warm: Option<Server>,
}

pub struct Program {
    built: Built,
    pub limits: Limits,
    pub language: Option<&'static Language>,
    /// An index into `built.warm`; past its end, the program runs cold.
    mode: AtomicUsize,
    warm_runs: AtomicUsize,
    doubts: AtomicUsize,
    /// One for each worker.
    stations: Vec<Mutex<Station>>,
    notes: Mutex<Vec<String>>,
}

impl Program {
    pub fn from_source(file: &SourceFile, policy: &LimitPolicy) -> Result<Self> {
        let limits = policy.resolve(Some(file.dialect.language));
        Ok(Self::new(
            build::build(file, &limits)?,
            limits,
            Some(file.dialect.language),
        ))
    }

    /// `language` only decides the allowances; by default it is told from the interpreter.
    pub fn from_words(
        words: Vec<OsString>,
        language: Option<&'static Language>,
        policy: &LimitPolicy,
    ) -> Result<Self> {
        let language = language.or_else(|| command::language_of(Path::new(words.first()?)));
        let limits = policy.resolve(language);
        let mut cold = match language {
            Some(language) => toolchain::launch(words, language),
            None => Launch {
                words,
                ..Launch::default()
            },
        };
        cold.stack = Some(build::stack_for(&limits, language));
        if language.is_some_and(|language| language.platform == Platform::Jvm) {
            // `java Main` looks in the folder that the user is in.
            let classpath =
                std::env::var_os("CLASSPATH").unwrap_or(std::env::current_dir()?.into());
            cold.environment.push(("CLASSPATH".into(), Some(classpath)));
        }
        Ok(Self::new(
            Built {
                cold,
                ..Built::default()
            },
            limits,
            language,
        ))
    }

    fn new(mut built: Built, limits: Limits, language: Option<&'static Language>) -> Self {
        Self {
            notes: Mutex::new(std::mem::take(&mut built.notes)),
            built,
            limits,
            language,
            mode: AtomicUsize::new(0),
            warm_runs: AtomicUsize::new(0),
            doubts: AtomicUsize::new(0),
            stations: (0..rayon::current_num_threads())
                .map(|_| Mutex::default())
                .collect(),
        }
    }

    /// Keeps only the warm modes that `is_allowed`.
    pub fn restrict(&mut self, is_allowed: impl Fn(Mode) -> bool) {
        self.built.warm.retain(|(mode, _)| is_allowed(*mode));
    }

    pub fn mode(&self) -> Mode {
        self.built
            .warm
            .get(self.mode.load(Ordering::Relaxed))
            .map_or(Mode::Cold, |warm| warm.0)
    }

    /// Whether a fresh process starts in about a millisecond.
    pub fn starts_quickly(&self) -> bool {
        match self.language {
            Some(language) => matches!(language.platform, Platform::Forkable | Platform::Native),
            None => toolchain::shebang(Path::new(&self.built.cold.words[0])).is_none(),
        }
    }

    pub fn is_from_source(&self) -> bool {
        self.built.copy_and_original.is_some()
    }

    /// The words of its command after the first.
    pub fn arguments(&self) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
        self.built
            .cold
            .words
            .iter()
            .skip(1)
            .map(|word| word.to_string_lossy())
    }

    /// Files that the source opens by name.
    pub fn local_files(&self) -> &[String] {
        &self.built.local_files
    }

    /// Things to tell the user, each once.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.notes))
    }

    /// Moves on from `mode` to the next safer one, unless another worker already has.
    pub fn abandon(&self, mode: Mode, reason: &str) {
        if let Some(index) = self.built.warm.iter().position(|warm| warm.0 == mode)
            && self
                .mode
                .compare_exchange(index, index + 1, Ordering::Relaxed, Ordering::Relaxed)
                .is_ok()
        {
            lock(&self.notes).push(format!(
                "falling back to {}: {reason}",
                self.mode().describe()
            ));
        }
    }

    /// Starts each worker's warm runner without waiting for it, so that a JVM's start overlaps other work.
    pub fn warm_up(&self) -> Result<()> {
        for (station, (mode, launch)) in self
            .stations
            .iter()
            .zip(self.built.warm.iter().take(1).cycle())
        {
            lock(station).warm = Some(Server::new(*mode, launch)?);
        }
        Ok(())
    }

    fn station(&self) -> MutexGuard<'_, Station> {
        lock(&self.stations[rayon::current_thread_index().unwrap_or(0) % self.stations.len()])
    }

    pub fn run_cold(
        &self,
        input: &str,
        extras: &Extras,
        limits: &Limits,
        stop: Stop,
    ) -> Result<Outcome> {
        let mut station = self.station();
        let seat = match &mut station.cold {
            Some(seat) => seat,
            vacant => vacant.insert(Seat::new(&std::env::temp_dir())?),
        };
        seat.load(input.as_bytes())?;
        for (name, contents) in extras.files {
            let stays_inside = Path::new(name)
                .components()
                .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
            if stays_inside {
                crate::model::files::create(&seat.scratch().join(name), contents.as_bytes())?;
            }
        }
        let mut launch = self.built.cold.clone();
        launch
            .words
            .extend(extras.arguments.iter().map(OsString::from));
        let mut outcome = seat.run(&launch, limits, stop)?;
        if let Some((copy, original)) = &self.built.copy_and_original {
            outcome.stderr = outcome.stderr.replace(copy, original);
        }
        Ok(outcome)
    }

    /// `None` if only a fresh process can tell what the program does on this input.
    pub fn run_warm(
        &self,
        input: &str,
        limits: &Limits,
        stop: Stop,
    ) -> Result<Option<(Mode, Outcome)>> {
        let mut station = self.station();
        while let Some((mode, launch)) = self.built.warm.get(self.mode.load(Ordering::Relaxed)) {
            let mut server = match station.warm.take().filter(|server| server.mode == *mode) {
                Some(server) => server,
                None => Server::new(*mode, launch)?,
            };
            match server.run(input, limits, stop)? {
                Reply::Ran(outcome) => {
                    station.warm = Some(server);
                    self.warm_runs.fetch_add(1, Ordering::Relaxed);
                    return Ok(Some((*mode, outcome)));
                }
                Reply::Unfit(reason) => self.abandon(*mode, &reason),
                Reply::Unsure if stop() || crate::interrupt::requested() => break,
                Reply::Unsure => {
                    let allowed = DOUBTS_ALLOWED.0
                        * (1 + self.warm_runs.load(Ordering::Relaxed) / DOUBTS_ALLOWED.1);
                    if self.doubts.fetch_add(1, Ordering::Relaxed) >= allowed {
                        self.abandon(*mode, "warm runs keep coming near the limits");
                    }
                    break;
                }
            }
        }
        Ok(None)
    }
}
