//! Our side of a warm runner: a process that stays up and runs the program
//! once for each request.
//!
//! A request is a line of the program's arguments, sent after stdin has been
//! refilled. A reply is three native-endian `i32`s: a code, the peak resident
//! kilobytes of a forked child or 0, and how many bytes of stdout count or -1
//! for all. The runner's first reply is [`READY`] or [`UNFIT`].

use super::io::Io;
use super::launcher::WarmPermit;
use super::workspace::{Event, Watch, Workspace};
use crate::lang::WarmRunner;
use crate::model::{Cancel, End, Limits, MEGABYTE, Outcome, WarmMode, text};
use crate::sys::{self, Launch, Pairing};
use anyhow::Result;
use std::time::{Duration, Instant};

const READY: i32 = -1;
/// The runner cannot be faithful to this program; the reason is its last line on stderr.
const UNFIT: i32 = -2;
/// Codes from here up are signals.
const SIGNALLED: i32 = 256;
const START_UP_TIME: Duration = Duration::from_secs(20);
/// Past this, start-up is a small part of a run, and a fresh process gives the true time.
const PATIENCE: Duration = Duration::from_secs(1);
/// Faster runs cannot have touched much memory or started a process, so few are inspected.
const WORTH_INSPECTING: Duration = Duration::from_millis(2);
const INSPECT_EVERY: usize = 256;

/// Whether a request can carry these words: it is one short line, split at white space.
pub fn can_carry(arguments: &[impl AsRef<str>]) -> bool {
    /// The runners read this many bytes of one.
    const MAX_REQUEST: usize = 256;
    let is_plain =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic());
    let mut words = arguments.iter().map(AsRef::as_ref);
    let length: usize = words.clone().map(|word| word.len() + 1).sum();
    length < MAX_REQUEST && words.all(is_plain)
}

/// Why a warm run gave no outcome. Either way the runner is spent.
pub enum Refusal {
    /// The run came near a limit or was cancelled; the mode is fine.
    Unsure,
    /// The mode does not suit this program, for this reason.
    Unfit(String),
    /// Our own side failed.
    Broken(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Broken(error.into())
    }
}

struct Reply {
    code: i32,
    memory: u64,
    output_length: Option<u64>,
}

/// What a runner is started with, and so cannot change between its runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Setup {
    pub mode: WarmMode,
    pub hash_seed: u32,
    pub argument_count: usize,
}

pub struct Server {
    pub setup: Setup,
    workspace: Workspace,
    wants_pairing: bool,
    pairing: Option<Pairing>,
    runs: usize,
    /// How many processes the runner itself is: a virtual environment's Python is two on Windows.
    own_processes: usize,
    _permit: WarmPermit,
}

impl Server {
    /// Starts `launch`, which is `runner`'s own made ready, without waiting for it.
    pub fn start(
        runner: &WarmRunner,
        launch: Launch,
        setup: Setup,
        permit: WarmPermit,
    ) -> Result<Self> {
        let mut workspace = Workspace::new(&std::env::temp_dir())?;
        // A forked native program can be given other arguments, but not more of them.
        workspace
            .host
            .start(launch.args(vec!["0"; setup.argument_count]))?;
        Ok(Self {
            setup,
            workspace,
            wants_pairing: runner.is_single_threaded,
            pairing: None,
            runs: 0,
            own_processes: 1,
            _permit: permit,
        })
    }

    pub fn run(
        &mut self,
        io: &Io,
        links_stdin: bool,
        limits: &Limits,
        cancel: &Cancel,
    ) -> Result<Outcome, Refusal> {
        if self.runs == 0 {
            self.await_readiness(cancel)?;
        }
        self.runs += 1;
        self.workspace.load(io, links_stdin)?;
        // A warm run skips start-up, so it vouches only for runs well inside the limits.
        let patience = PATIENCE.min(limits.time / 2);
        let limits = Limits {
            memory: limits.memory / 4 * 3,
            ..limits.within(patience)
        };
        let started = Instant::now();
        self.pairing.iter_mut().for_each(Pairing::join);
        let reply = self.request(io, &limits, cancel);
        self.pairing.iter_mut().for_each(Pairing::part);
        let mut reply = reply?;
        if started.elapsed() > WORTH_INSPECTING || self.runs % INSPECT_EVERY == 1 {
            let census = self.workspace.host.census();
            if census.processes > self.own_processes {
                return Err(Refusal::Unfit("the program leaves processes behind".into()));
            }
            reply.memory = reply.memory.max(census.memory);
        }
        if reply.memory > limits.memory || self.workspace.output_length()? > limits.output {
            return Err(Refusal::Unsure);
        }
        // The runner counts stdout alone.
        let counted = reply
            .output_length
            .filter(|_| self.workspace.written_file().is_none());
        Ok(Outcome {
            end: match reply.code {
                0 => End::Finished,
                SIGNALLED.. => End::Signal(sys::signal(reply.code - SIGNALLED)),
                status => End::Status(status),
            },
            stdout: self.workspace.output(counted.unwrap_or(u64::MAX))?,
            stderr: self.workspace.stderr_so_far(),
            elapsed: started.elapsed(),
            warm_mode: Some(self.setup.mode),
            ..Outcome::default()
        })
    }

    fn await_readiness(&mut self, cancel: &Cancel) -> Result<(), Refusal> {
        let limits = Limits::new(START_UP_TIME, START_UP_TIME, u64::MAX, MEGABYTE);
        if self.await_reply(&limits, cancel)?.code != READY {
            return Err(Refusal::Unfit("the warm runner did not start".into()));
        }
        if cfg!(windows) {
            self.own_processes = self.workspace.host.census().processes;
        }
        if self.wants_pairing {
            self.pairing = self.workspace.host.pairing();
        }
        Ok(())
    }

    fn request(&mut self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Reply, Refusal> {
        let line = io.arguments.join(" ") + "\n";
        self.workspace.host.send_request(line.as_bytes())?;
        self.await_reply(limits, cancel)
    }

    fn await_reply(&mut self, limits: &Limits, cancel: &Cancel) -> Result<Reply, Refusal> {
        let mut words = [[0; 4]; 3];
        match self.workspace.watch(
            Watch {
                limits,
                cancel,
                on_long_wait: &|| {},
            },
            true,
        )? {
            Event::Replied => self.workspace.host.read_reply(words.as_flattened_mut())?,
            Event::Exited => return Err(Refusal::Unfit("the warm runner ended".into())),
            Event::Overstepped(_) => return Err(Refusal::Unsure),
        }
        let [code, kilobytes, output_length] = words.map(i32::from_ne_bytes);
        if code == UNFIT {
            return Err(Refusal::Unfit(
                text::tail(&self.workspace.all_stderr(), 1).to_owned(),
            ));
        }
        Ok(Reply {
            code,
            memory: kilobytes as u64 * 1024,
            output_length: output_length.try_into().ok(),
        })
    }
}
