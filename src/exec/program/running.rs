//! How a program is run: in a fresh process, or by a warm runner for as long as that can be believed.

use super::{Origin, Program};
use crate::exec::command;
use crate::exec::io::{GivenFile, Io};
use crate::exec::warm::{self, Refusal, Server, Setup};
use crate::exec::workspace::Watch;
use crate::lang::{STACK_WATCH, StartCost, WarmRunner, sanitizer};
use crate::model::{Cancel, End, Limits, MEGABYTE, Outcome, Signal, WarmMode, lock, text};
use crate::sys::{self, Launch};
use anyhow::{Result, bail};
use std::sync::atomic::Ordering::Relaxed;

/// Larger inputs take too long for start-up to matter.
const MAX_WARM_BYTES: usize = 1 << 16;
/// Warm is given up once more runs have ended in doubt than this many for each [`RUNS_PER_DOUBTS`].
const DOUBTS_ALLOWED: usize = 4;
const RUNS_PER_DOUBTS: usize = 200;
const MAX_STACK: u64 = 4096 * MEGABYTE;
/// Under a lower memory limit, what a process inherits from its keeper could count.
const KEEPER_SIZED_LIMIT: u64 = 64 * MEGABYTE;

impl Program {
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

    fn linked_stack(&self) -> Option<u64> {
        self.built().ok()?.runnable.linked_stack
    }

    /// The cap on the stack here, if it is below what a run should get.
    fn stack_cap(&self, limits: &Limits) -> Option<u64> {
        let ceiling = self.linked_stack().or_else(sys::stack_ceiling);
        ceiling.filter(|&ceiling| ceiling < self.stack_for(limits))
    }

    fn ready(&self, launch: &Launch, io: &Io, limits: &Limits) -> Launch {
        let mut launch = sanitizer::configure(launch.clone());
        launch.stack = Some(self.stack_for(limits));
        launch.is_lean |= limits.memory < KEEPER_SIZED_LIMIT;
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

    pub(super) fn start_server(&self, runner: &WarmRunner, io: &Io) -> Result<Option<Server>> {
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

    pub(super) fn run_fresh(
        &self,
        launch: &Launch,
        io: &Io,
        limits: &Limits,
        cancel: &Cancel,
    ) -> Result<Outcome> {
        let on_long_wait = || {
            self.launcher
                .control
                .waiting(format!("{} is still running", self.name))
        };
        let watch = Watch {
            limits,
            cancel,
            on_long_wait: &on_long_wait,
        };
        let mut outcome = self.with_own_io(io, |io| {
            let launch = self.ready(launch, io, limits).args(io.arguments);
            self.launcher.with_workspace(io.seat, |workspace| {
                workspace.load(io, self.links_stdin())?;
                workspace.run(launch, watch)
            })
        })?;
        self.refuse_capped_stack(&outcome, io, limits)?;
        self.read_end(&mut outcome)?;
        Ok(outcome)
    }

    /// A crash that a cap on the stack may have caused says nothing about the program.
    fn refuse_capped_stack(&self, outcome: &Outcome, io: &Io, limits: &Limits) -> Result<()> {
        let Some(cap) = self.stack_cap(limits) else {
            return Ok(());
        };
        if !self.may_have_overflowed(outcome, cap)? {
            return Ok(());
        }
        let reason = if cfg!(target_os = "linux") {
            format!(
                "`ulimit -s` caps the stack at {}, where a judge gives {}, and it crashed on this \
                 input. Run banrye in a shell without that limit",
                text::megabytes(cap),
                text::megabytes(self.stack_for(limits)),
            )
        } else {
            "this system gives it less stack than a judge does, and it may have run out on this \
             input. Look for recursion that never ends, or run banrye on Linux"
                .to_owned()
        };
        let input = text::excerpt(io.stdin);
        bail!("{} cannot be judged here: {reason}.\n{input}", self.name)
    }

    fn may_have_overflowed(&self, outcome: &Outcome, cap: u64) -> Result<bool> {
        let End::Signal(Signal { name, .. }) = outcome.end else {
            let mut signs = self
                .language
                .iter()
                .flat_map(|language| language.stack_overflow_signs);
            let has_said_so =
                outcome.end.is_crash() && signs.any(|sign| outcome.stderr.contains(sign));
            return Ok(has_said_so && self.linked_stack().is_some());
        };
        let runners = &self.built()?.runnable.warm;
        Ok(if name != Some("SIGSEGV") {
            name == Some(Signal::STACK_OVERFLOW)
        } else if runners.iter().any(|runner| runner.launch.is_lean) {
            outcome.stderr.contains(STACK_WATCH)
        } else {
            // A linked stack is so large that only a program which used as much can have filled it.
            self.linked_stack().is_none() || outcome.usage.is_none_or(|usage| usage.memory >= cap)
        })
    }

    /// Reads what the run's end means. After a crash it puts the user's file in place of our copy,
    /// and reads what stderr says of the cause.
    fn read_end(&self, outcome: &mut Outcome) -> Result<()> {
        outcome.end = self.invocation.meaning_of(outcome.end);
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

    /// Does `work` with what every run of this program is given added to `io`.
    pub(super) fn with_own_io<T>(&self, io: &Io, work: impl FnOnce(&Io) -> Result<T>) -> Result<T> {
        let mut arguments = self.built()?.runnable.arguments.to_vec();
        let own = &self.invocation;
        arguments.extend(own.arguments.iter().map(String::as_str));
        arguments.extend(io.arguments);
        let input = own
            .named_files
            .input
            .as_deref()
            .map(|name| (name, io.stdin));
        let files = own
            .files
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_str()));
        let files = files
            .chain(input)
            .map(|(name, contents)| GivenFile { name, contents });
        work(&Io {
            arguments: &arguments,
            files: &Vec::from_iter(files.chain(io.files.iter().copied())),
            output_file: io.output_file.or(own.named_files.output.as_deref()),
            ..*io
        })
    }

    pub(in crate::exec) fn run_in_fresh_process(
        &self,
        io: &Io,
        limits: &Limits,
        cancel: &Cancel,
    ) -> Result<Outcome> {
        let runnable = &self.built()?.runnable;
        let run = |launch| self.run_fresh(launch, io, limits, cancel);
        let Some(frugal) = &runnable.frugal else {
            return run(&runnable.cold);
        };
        // A dialogue cannot be had twice.
        if io.seat.is_some() {
            return run(frugal);
        }
        // The judge's roomy heap gives the true time, but garbage alone must not fill the limit.
        match run(&runnable.cold)? {
            outcome if outcome.end == End::OutOfMemory => run(frugal),
            outcome => Ok(outcome),
        }
    }

    /// Whether a run would be warm. If that gives no outcome, it came near a limit.
    pub fn would_run_warm(&self, io: &Io) -> bool {
        io.bytes() <= MAX_WARM_BYTES && self.warm_mode().is_some()
    }

    pub(in crate::exec) fn run_by_server(
        &self,
        io: &Io,
        limits: &Limits,
        cancel: &Cancel,
    ) -> Result<Option<Outcome>> {
        if io.bytes() > MAX_WARM_BYTES {
            return Ok(None);
        }
        self.with_own_io(io, |io| self.serve(io, limits, cancel))
    }

    fn serve(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Option<Outcome>> {
        if !warm::can_carry(io.arguments) {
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
                    self.read_end(&mut outcome)?;
                    return Ok(Some(outcome));
                }
                Err(Refusal::Broken(error)) => return Err(error),
                Err(Refusal::Unfit(reason)) => self.fall_back_from(runner.mode, &reason),
                // A caller's own short limit is no reason to doubt the runner.
                Err(Refusal::Unsure) if cancel.is_requested() || limits.time < self.limits.time => {
                    break;
                }
                Err(Refusal::Unsure) => {
                    let allowed =
                        DOUBTS_ALLOWED * (1 + self.warm_runs.load(Relaxed) / RUNS_PER_DOUBTS);
                    if self.doubts.fetch_add(1, Relaxed) >= allowed {
                        self.fall_back_from(runner.mode, "warm runs keep coming near the limits");
                    }
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Moves on from `mode` to the next safer one, unless another worker already has.
    pub(in crate::exec) fn fall_back_from(&self, mode: WarmMode, reason: &str) {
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

    pub(in crate::exec) fn cost_of_starting(&self) -> StartCost {
        match (&self.origin, self.language) {
            (_, Some(language)) => language.start_cost,
            (Origin::Command(words), None) if command::is_script(words) => StartCost::Interpreter,
            _ => StartCost::Native,
        }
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
