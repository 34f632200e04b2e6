//! Our side of a warm runner: a process that stays up and runs the program
//! once for each request.
//!
//! A request is one byte, sent after stdin has been refilled. A reply is two
//! native-endian `i32`s: a code, and the peak resident kilobytes of a forked
//! child or 0. The runner's first reply is [`READY`] or [`UNFIT`].

use super::affinity::Pairing;
use super::keeper::Launch;
use super::seat::{Event, Seat, Stop};
use crate::model::outcome::{End, Limits, MEGABYTE, Outcome};
use anyhow::Result;
use std::io::{Read, Write};
use std::time::{Duration, Instant};

const READY: i32 = -1;
/// The runner cannot be faithful to this program; the reason is its last line on stderr.
const UNFIT: i32 = -2;
/// Past this, start-up is a small part of a run, and a fresh process gives the true time.
const PATIENCE: Duration = Duration::from_secs(1);
/// Faster runs cannot have touched much memory or started a process, so few are inspected.
const WORTH_INSPECTING: Duration = Duration::from_millis(2);
const INSPECT_EVERY: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    ForkServer,
    SharedInterpreter,
    SharedJvm,
    SharedNode,
    Cold,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::ForkServer => "fork",
            Self::SharedInterpreter | Self::SharedJvm | Self::SharedNode => "shared",
            Self::Cold => "cold",
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::ForkServer => "a fork for each run",
            Self::SharedInterpreter => "one interpreter with fresh globals for each run",
            Self::SharedJvm => "one JVM with a fresh class loader for each run",
            Self::SharedNode => "one node process with a fresh context for each run",
            Self::Cold => "a fresh process for each run",
        }
    }
}

pub enum Reply {
    Ran(Outcome),
    /// The run came near a limit or was cancelled. The runner is spent, but its mode is fine.
    Unsure,
    /// The mode does not suit this program, for this reason.
    Unfit(String),
}

pub struct Server {
    seat: Seat,
    pub mode: Mode,
    runs: usize,
    pairing: Option<Pairing>,
}

impl Server {
    pub fn new(mode: Mode, launch: &Launch) -> Result<Self> {
        let mut seat = Seat::new(&std::env::temp_dir())?;
        seat.start(launch)?;
        Ok(Self {
            seat,
            mode,
            runs: 0,
            pairing: None,
        })
    }

    pub fn run(&mut self, input: &str, limits: &Limits, stop: Stop) -> Result<Reply> {
        if self.runs == 0 {
            let patience = Duration::from_secs(20);
            let start_up = Limits {
                time: patience,
                cutoff: patience,
                memory: u64::MAX,
                output: MEGABYTE,
            };
            match self.await_reply(&start_up, stop)? {
                // The JVM and node have threads of their own to keep a second core busy.
                Ok((READY, _)) if matches!(self.mode, Mode::SharedJvm | Mode::SharedNode) => {}
                Ok((READY, _)) => self.pairing = self.seat.occupant().and_then(Pairing::new),
                Ok(_) => return Ok(Reply::Unfit("the warm runner did not start".into())),
                Err(reply) => return Ok(reply),
            }
        }
        self.runs += 1;
        self.seat.load(input.as_bytes())?;
        // A warm run skips start-up, so it vouches only for runs well inside the limits.
        let patience = PATIENCE.min(limits.time / 2);
        let limits = Limits {
            time: patience,
            cutoff: patience,
            memory: limits.memory / 4 * 3,
            ..*limits
        };
        let started = Instant::now();
        self.pairing.iter_mut().for_each(Pairing::join);
        let reply = self
            .seat
            .requests
            .write_all(b"r")
            .map_err(Into::into)
            .and_then(|()| self.await_reply(&limits, stop));
        self.pairing.iter_mut().for_each(Pairing::part);
        let (code, mut memory) = match reply? {
            Ok(reply) => reply,
            Err(reply) => return Ok(reply),
        };
        let elapsed = started.elapsed();
        if elapsed > WORTH_INSPECTING || self.runs % INSPECT_EVERY == 1 {
            let census = self.seat.census();
            if census.processes > 1 {
                return Ok(Reply::Unfit("the program leaves processes behind".into()));
            }
            memory = memory.max(census.memory);
        }
        let length = self.seat.streams.stdout_length()?;
        if elapsed > patience || memory > limits.memory || length > limits.output {
            return Ok(Reply::Unsure);
        }
        Ok(Reply::Ran(Outcome {
            end: match code {
                0 => End::Finished,
                256.. => End::Signal(code - 256),
                _ => End::Status(code),
            },
            stdout: self.seat.streams.stdout_text(length)?,
            stderr: self.seat.streams.stderr_text(),
            usage: None,
        }))
    }

    /// The runner's code and memory figure, or what to reply in their place.
    fn await_reply(&mut self, limits: &Limits, stop: Stop) -> Result<Result<(i32, u64), Reply>> {
        let mut words = [[0; 4]; 2];
        match self.seat.watch(limits, false, stop)?.0 {
            Event::Replied => self.seat.replies.read_exact(words.as_flattened_mut())?,
            Event::Exited => return Ok(Err(Reply::Unfit("the warm runner ended".into()))),
            Event::Overstepped(_) => return Ok(Err(Reply::Unsure)),
        }
        let [code, kilobytes] = words.map(i32::from_ne_bytes);
        if code == UNFIT {
            self.seat.streams.drain_stderr();
            return Ok(Err(Reply::Unfit(
                crate::model::text::tail(&self.seat.streams.stderr_text(), 1).to_owned(),
            )));
        }
        Ok(Ok((code, kilobytes as u64 * 1024)))
    }
}
