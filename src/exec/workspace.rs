//! A place for one program at a time: a scratch folder and a host, with the
//! watch that enforces limits.

use super::io::{Io, is_inside_folder};
use super::seat::Seat;
use crate::model::{Cancel, End, LONG_WAIT, Limits, Outcome, Usage, files, text};
use crate::sys::{self, Host, Launch, Wake};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const TICK: Duration = Duration::from_millis(10);
/// Enough of a runaway's output to show what it was printing.
const OUTPUT_SAMPLE: u64 = 4096;
/// Compilers say what matters first, and crashes last, so the middle of stderr is dropped.
const STDERR_AT_EACH_END: usize = 16_000;

/// How a run is watched.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    pub limits: &'a Limits,
    pub cancel: &'a Cancel,
    /// Called once, if the run is long.
    pub on_long_wait: &'a dyn Fn(),
}

pub enum Event {
    Exited,
    /// A warm runner's reply is waiting.
    Replied,
    /// The program is still running, and should be stopped for this reason.
    Overstepped(End),
}

pub struct Workspace {
    // The host goes first, so that no program is left in a folder that is being removed.
    pub host: Host,
    scratch: TempDir,
    /// Takes the place of stdout, if the run writes it.
    output_file: Option<PathBuf>,
    stderr: Vec<u8>,
    /// How much of stderr is kept at its start, and at its end.
    pub stderr_at_each_end: usize,
    is_stderr_cut: bool,
    /// The most that the last watch saw.
    seen: Usage,
    seat: Option<Arc<Seat>>,
}

impl Workspace {
    /// Makes its scratch folder inside `parent`.
    pub fn new(parent: &Path) -> Result<Self> {
        Self::seated(parent, None)
    }

    /// With a seat it serves one run, whose pipes close when it is dropped.
    pub fn seated(parent: &Path, seat: Option<&Arc<Seat>>) -> Result<Self> {
        let pipes = seat.and_then(|seat| seat.take_pipes());
        let scratch = tempfile::Builder::new()
            .prefix("banrye-")
            .tempdir_in(std::path::absolute(parent)?);
        let scratch = scratch
            .with_context(|| format!("cannot make a scratch folder in {}", parent.display()))?;
        Ok(Self {
            host: Host::new(scratch.path(), pipes).context("cannot start a helper process")?,
            scratch,
            output_file: None,
            stderr: Vec::new(),
            stderr_at_each_end: STDERR_AT_EACH_END,
            is_stderr_cut: false,
            seen: Usage::default(),
            seat: seat.cloned(),
        })
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Removes whatever the last run left, and lays out what the next is given.
    pub fn load(&mut self, io: &Io, links_stdin: bool) -> Result<()> {
        self.empty_scratch()
            .context("cannot restore the scratch folder")?;
        if links_stdin {
            sys::link_stdin(self.scratch()).context("cannot prepare the scratch folder")?;
        }
        for file in io.files.iter().filter(|file| is_inside_folder(file.name)) {
            files::write_with_folders(&self.scratch().join(file.name), file.contents)?;
        }
        self.output_file = io.output_file.map(|name| self.scratch().join(name));
        if let Some(file) = &self.output_file {
            std::fs::create_dir_all(file.with_file_name(""))?;
        }
        self.stderr.clear();
        self.is_stderr_cut = false;
        self.host
            .load(io.stdin.as_bytes())
            .context("cannot pass the input")
    }

    fn empty_scratch(&self) -> std::io::Result<()> {
        let Ok(entries) = std::fs::read_dir(self.scratch()) else {
            return std::fs::create_dir(self.scratch());
        };
        for path in entries.flatten().map(|entry| entry.path()) {
            _ = std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path));
        }
        Ok(())
    }

    /// Runs a fresh process on what was [loaded](Self::load).
    pub fn run(&mut self, launch: Launch, watch: Watch) -> Result<Outcome> {
        tracing::trace!(words = ?launch.words, "starting a process");
        let program = launch.words.first().cloned().unwrap_or_default();
        let started = Instant::now();
        self.host.start(launch)?;
        let event = self.watch(watch, false)?;
        let exit = self
            .host
            .stop()
            .with_context(|| format!("cannot run {}", program.display()))?;
        let usage = Usage {
            cpu: exit.cpu.max(self.seen.cpu),
            memory: exit.memory.max(self.seen.memory),
            ..self.seen
        };
        let end = match event {
            Event::Overstepped(end) => end,
            _ => self.excess(&usage, watch.limits)?.unwrap_or(exit.end),
        };
        let length = self.output_length()?;
        let shown = if length > watch.limits.output {
            OUTPUT_SAMPLE
        } else {
            length
        };
        Ok(Outcome {
            end,
            stdout: self.output(shown)?,
            stderr: self.all_stderr(),
            usage: Some(usage),
            elapsed: started.elapsed(),
            ..Outcome::default()
        })
    }

    pub fn written_file(&self) -> Option<&Path> {
        self.output_file.as_deref().filter(|file| file.is_file())
    }

    /// The length of stdout or of the output file, whichever is greater.
    pub fn output_length(&self) -> Result<u64> {
        let facts = self.written_file().and_then(|file| file.metadata().ok());
        let in_file = facts.map_or(0, |facts| facts.len());
        Ok(self.host.stdout_length()?.max(in_file))
    }

    /// Up to `most` bytes of the output file, or if the run has written none, of stdout.
    pub fn output(&self, most: u64) -> Result<String> {
        let Some(file) = self.written_file() else {
            let length = self.host.stdout_length()?.min(most);
            return Ok(text::from_output(self.host.read_stdout(length)?));
        };
        let mut bytes = Vec::new();
        let read = File::open(file).and_then(|file| file.take(most).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read the output file {}", files::name_of(file)))?;
        Ok(text::from_output(sys::plain_text(bytes)))
    }

    /// Waits for something to happen. A warm runner is not charged for its earlier runs.
    pub fn watch(&mut self, watch: Watch, is_warm: bool) -> Result<Event> {
        let started = Instant::now();
        let mut last_look = started;
        let mut asleep = Duration::ZERO;
        let mut earlier_cpu = (!is_warm).then_some(Duration::ZERO);
        self.seen = Usage::default();
        loop {
            let wake = self.host.wait(
                TICK.saturating_sub(last_look.elapsed()),
                is_warm,
                &mut self.stderr,
            )?;
            self.cut_stderr();
            match wake {
                Wake::Exited => return Ok(Event::Exited),
                Wake::Replied => return Ok(Event::Replied),
                Wake::Idle if last_look.elapsed() < TICK => continue,
                Wake::Idle => {}
            }
            let census = self.host.census();
            let now = Instant::now();
            // Waiting for a core is not sleep, and neither is a stretch in which we did not run ourselves.
            let stretch = (now - last_look).min(5 * TICK);
            asleep += match &self.seat {
                Some(seat) => seat.sleep_in(stretch, census.is_busy),
                None if census.is_busy => Duration::ZERO,
                None => stretch,
            };
            if (last_look..now).contains(&(started + LONG_WAIT)) {
                (watch.on_long_wait)();
            }
            last_look = now;
            let cpu = census
                .cpu
                .saturating_sub(*earlier_cpu.get_or_insert(census.cpu));
            self.seen.cpu = self.seen.cpu.max(cpu);
            self.seen.memory = self.seen.memory.max(census.memory);
            self.seen.stack = self.seen.stack.max(census.stack);
            let end = match self.excess(&self.seen, watch.limits)? {
                Some(end) => end,
                None if watch.cancel.is_requested() => End::Cancelled,
                None if asleep > watch.limits.sleep => End::Asleep,
                None => continue,
            };
            return Ok(Event::Overstepped(end));
        }
    }

    fn excess(&self, usage: &Usage, limits: &Limits) -> Result<Option<End>> {
        Ok(if usage.memory > limits.memory {
            Some(End::OutOfMemory)
        } else if self.output_length()? > limits.output {
            Some(End::TooMuchOutput)
        } else if usage.cpu > limits.cutoff {
            Some(End::OutOfTime)
        } else {
            None
        })
    }

    fn cut_stderr(&mut self) {
        let kept = self.stderr_at_each_end;
        if self.stderr.len() > 2 * kept {
            self.stderr.drain(kept..self.stderr.len() - kept);
            self.is_stderr_cut = true;
        }
    }

    /// What the program has said on stderr since the last load, with what is still in the pipe.
    pub fn all_stderr(&mut self) -> String {
        self.host.read_stderr(&mut self.stderr);
        self.cut_stderr();
        self.stderr_so_far()
    }

    pub fn stderr_so_far(&self) -> String {
        let mut bytes = self.stderr.clone();
        if self.is_stderr_cut {
            let kept = self.stderr_at_each_end;
            bytes.splice(kept..kept, *b"\n[...]\n");
        }
        text::from_output(sys::plain_text(bytes))
    }
}
