//! Starts programs in job objects, and holds their standard streams.
//!
//! Stdin and stdout are temporary files, as on a judge, which Windows keeps in memory while it can.

use super::channel::{Channel, Heard};
use super::job::Job;
use super::{STDOUT_PATH, calls, ending, plain_text};
use crate::model::MEGABYTE;
use crate::sys::{Census, Exit, Launch, Pairing, Pipes, Wake};
use anyhow::{Context, Result};
use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Stderr is emptied only between waits, so it must hold what a talkative program says in one.
const STDERR_CAPACITY: u32 = 1 << 20;
/// Windows does not cheaply say whether a thread waits for a core or the disk, so a
/// program counts as busy for this long after its CPU time or its memory has grown.
const BUSY_AFTER_PROGRESS: Duration = Duration::from_millis(250);

/// The last growth that was seen in what a program uses.
#[derive(Clone, Copy)]
struct Progress {
    cpu: Duration,
    memory: u64,
    at: Instant,
}

/// Runs one program at a time, and ends all that it started when it ends.
pub struct Host {
    scratch: PathBuf,
    stdin: File,
    stdout: File,
    pipes: Option<Pipes>,
    stderr: File,
    stderr_writer: File,
    channel: Channel,
    /// The program, or why it did not start, which is told when it is stopped.
    job: Result<Job>,
    progress: Cell<Option<Progress>>,
}

fn no_job() -> Result<Job> {
    anyhow::bail!("no program was started")
}

impl Host {
    /// Programs will work in `scratch`.
    pub fn new(scratch: &Path, pipes: Option<Pipes>) -> Result<Self> {
        calls::prepare_to_start_programs();
        let (stderr, stderr_writer) = calls::roomy_pipe(STDERR_CAPACITY)?;
        Ok(Self {
            scratch: scratch.to_owned(),
            stdin: tempfile::tempfile()?,
            stdout: tempfile::tempfile()?,
            pipes,
            stderr,
            stderr_writer,
            channel: Channel::new()?,
            job: no_job(),
            progress: Cell::default(),
        })
    }

    /// Refills stdin and empties stdout. The program shares our file offsets,
    /// so rewinding here rewinds it too.
    pub fn load(&mut self, input: &[u8]) -> io::Result<()> {
        self.stdin.rewind()?;
        self.stdin.write_all(input)?;
        self.stdin.set_len(input.len() as u64)?;
        self.stdin.rewind()?;
        self.stdout.set_len(0)?;
        self.stdout.rewind()
    }

    pub fn start(&mut self, launch: Launch) -> Result<()> {
        let mut command = launch.command(&self.scratch)?;
        match self.pipes.take() {
            Some(pipes) => command.stdin(pipes.stdin).stdout(pipes.stdout),
            None => command
                .stdin(self.stdin.try_clone()?)
                .stdout(self.stdout.try_clone()?),
        };
        command.stderr(self.stderr_writer.try_clone()?);
        self.channel.offer_to(&mut command);
        self.progress.set(None);
        self.job = Job::start(&mut command).map_err(Into::into);
        Ok(())
    }

    /// Waits for up to `time`, adding what the program says on stderr to `stderr`.
    pub fn wait(
        &mut self,
        time: Duration,
        awaits_reply: bool,
        stderr: &mut Vec<u8>,
    ) -> Result<Wake> {
        let Ok(job) = &self.job else {
            return Ok(Wake::Exited);
        };
        let heard = awaits_reply.then(|| self.channel.await_reply(time));
        let wake = match heard.transpose()? {
            Some(Heard::Reply) => Wake::Replied,
            Some(Heard::Nothing) => exit_within(job, Duration::ZERO)?,
            Some(Heard::Closed) | None => exit_within(job, time)?,
        };
        self.read_stderr(stderr);
        Ok(wake)
    }

    /// Adds up to a pipeful of stderr, without waiting for more.
    pub fn read_stderr(&mut self, stderr: &mut Vec<u8>) {
        let waiting = calls::bytes_waiting(&self.stderr);
        _ = (&self.stderr).take(waiting).read_to_end(stderr);
    }

    /// Ends the program if it is still running, and says how it ended.
    pub fn stop(&mut self) -> Result<Exit> {
        let mut job = std::mem::replace(&mut self.job, no_job())?;
        let memory = job.peak_memory();
        job.end();
        let code = job.first_process.wait()?.code();
        Ok(Exit {
            end: ending::of_exit_code(code.context("it left no exit code")?)?,
            cpu: job.cpu(),
            memory,
        })
    }

    pub fn census(&self) -> Census {
        let Ok(job) = &self.job else {
            return Census::default();
        };
        let cpu = job.cpu();
        let memory = job.peak_memory();
        let last = self.progress.get();
        let unchanged = last.filter(|last| last.cpu == cpu && last.memory == memory);
        let progress = unchanged.unwrap_or(Progress {
            cpu,
            memory,
            at: Instant::now(),
        });
        self.progress.set(Some(progress));
        Census {
            processes: job.process_count(),
            cpu,
            memory,
            stack: 0,
            is_busy: progress.at.elapsed() < BUSY_AFTER_PROGRESS,
        }
    }

    pub fn pairing(&self) -> Option<Pairing> {
        None
    }

    pub fn send_request(&mut self, request: &[u8]) -> io::Result<()> {
        self.channel.send(request)
    }

    pub fn read_reply(&mut self, reply: &mut [u8]) -> io::Result<()> {
        self.channel.read(reply)
    }

    pub fn stdout_length(&self) -> io::Result<u64> {
        Ok(self.stdout.metadata()?.len())
    }

    /// The first `length` bytes, as the program would print them on a judge.
    pub fn read_stdout(&self, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length as usize];
        (&self.stdout).rewind()?;
        (&self.stdout).read_exact(&mut bytes)?;
        if let Ok(file) = File::open(self.scratch.join(STDOUT_PATH)) {
            file.take(MEGABYTE).read_to_end(&mut bytes)?;
        }
        Ok(plain_text(bytes))
    }
}

fn exit_within(job: &Job, time: Duration) -> io::Result<Wake> {
    Ok(match calls::ends_within(&job.first_process, time)? {
        true => Wake::Exited,
        false => Wake::Idle,
    })
}

impl Drop for Host {
    fn drop(&mut self) {
        // Closing the job would end it too, but not wait until the scratch folder is free.
        if let Ok(job) = &self.job {
            job.end();
        }
    }
}
