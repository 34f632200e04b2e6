//! The builds that accompany a subject without judging it: traced ones that
//! guide the search, sanitized ones, and one with a 32-bit `long`.

use super::options::{SubjectArgs, Target};
use crate::engine::{Sanitizing, Tracers};
use crate::exec::{Executor, Launcher, Program};
use crate::lang::Profile;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// Most findings come sooner than this, and should have every core.
const HEAD_START: Duration = Duration::from_millis(600);

pub struct Companions {
    pub tracers: Option<Tracers>,
    sanitized: Option<Program>,
    pub narrow_long: Option<Program>,
    pub narrowing: Option<Program>,
    /// Built only if a wrong answer rests on it.
    pub sanitized_oracle: Option<Program>,
    is_strict: bool,
    /// Stops the builds.
    has_ended: Arc<AtomicBool>,
}

impl Companions {
    pub fn new(
        subject: Option<&Program>,
        args: &SubjectArgs,
        target: &Target,
        is_search: bool,
        launcher: &Arc<Launcher>,
    ) -> Self {
        let has_ended = Arc::new(AtomicBool::new(false));
        let watched = Arc::clone(&has_ended);
        let launcher = &launcher.cancelled_by(
            launcher
                .control
                .cancel
                .or_when(move || watched.load(Relaxed)),
        );
        let rebuilt = |program: Option<&Program>, profile| program?.rebuilt_for(profile, launcher);
        let oracle = target.problem.references.oracle();
        let reference = oracle.and_then(|oracle| oracle.executor.program());
        // A built-in problem is guided by what it knows of its own boards.
        // And a trace comes out on stdout, which in a dialogue is the interactor's.
        let is_guided = is_search
            && target.puzzle.is_none()
            && subject.is_some()
            && !target.problem.judge.is_interactive();
        let tracers = is_guided.then(|| {
            Tracers::new(
                rebuilt(subject, Profile::Traced),
                rebuilt(reference, Profile::Traced),
            )
        });
        let sanitized = rebuilt(subject.filter(|_| !args.no_sanitize), Profile::Sanitized);
        // A folder's references answer every input, and so show any harm that it does.
        let may_lack_answers = oracle.is_none() || target.problem.references.is_brute_force();
        let is_checked = sanitized.is_some() && may_lack_answers;
        let narrowing = rebuilt(subject.filter(|_| is_checked), Profile::Narrowing);
        let is_doubted = target.problem.references.is_brute_force() && !args.no_sanitize;
        let sanitized_oracle = rebuilt(reference.filter(|_| is_doubted), Profile::Sanitized);
        if args.sanitize && sanitized.is_none() {
            launcher
                .control
                .note("--sanitize has no effect: it is for a C or C++ source file");
        }
        Self {
            tracers,
            sanitized,
            narrow_long: rebuilt(subject, Profile::NarrowLong),
            narrowing,
            sanitized_oracle,
            is_strict: args.sanitize,
            has_ended,
        }
    }

    pub fn sanitizing(&self) -> Option<Sanitizing<'_>> {
        Some(Sanitizing {
            build: self.sanitized.as_ref()?,
            is_strict: self.is_strict,
        })
    }

    /// Builds them in the background while `work` runs. No build outlasts it.
    pub fn build_during<T>(&self, work: impl FnOnce() -> T) -> T {
        std::thread::scope(|scope| {
            let builder = scope.spawn(|| {
                std::thread::park_timeout(HEAD_START);
                self.build_all();
            });
            let result = work();
            self.has_ended.store(true, Relaxed);
            builder.thread().unpark();
            result
        })
    }

    /// Whoever needs a build reports its error.
    fn build_all(&self) {
        let traced = self.tracers.iter().flat_map(Tracers::programs);
        for program in traced
            .chain(&self.sanitized)
            .chain(&self.narrow_long)
            .chain(&self.narrowing)
            .take_while(|_| !self.has_ended.load(Relaxed))
        {
            if let Err(error) = program.build() {
                tracing::debug!("{}: {error:#}", program.name());
            }
        }
    }
}
