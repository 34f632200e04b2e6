//! A place for one program at a time: a keeper, standard streams and a scratch
//! folder, with the watch that enforces limits.

use super::keeper::{self, Launch, Order, Report};
use super::os::{self, Census};
use super::streams::Streams;
use crate::interrupt;
use crate::model::outcome::{End, Limits, Outcome, Usage};
use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Resource;
use std::io::{BufReader, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(10);
/// Enough of a runaway's output to show what it was printing.
const OUTPUT_SAMPLE: u64 = 4096;
/// How runtimes say that an allocation failed, which the judge counts as MLE.
const OUT_OF_MEMORY: [&str; 5] = [
    "MemoryError",
    "std::bad_alloc",
    "heap out of memory",
    "memory allocation of ",
    "runtime: out of memory",
];

/// Polled during a run; true cancels it.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

pub enum Event {
    /// The program exited, and the keeper's report is waiting.
    Exited,
    /// A warm runner's reply is waiting.
    Replied,
    /// The program is still running, and should be stopped for this reason.
    Overstepped(End),
}

pub struct Seat {
    keeper: Child,
    orders: BufReader<UnixStream>,
    pub streams: Streams,
    pub requests: PipeWriter,
    pub replies: PipeReader,
    scratch: PathBuf,
    links_stdin: bool,
}

impl Seat {
    /// Makes its scratch folder inside `parent`.
    pub fn new(parent: &Path) -> Result<Self> {
        // Many workers times many programs can pass the usual 1,024.
        os::limit(Resource::Nofile, 16_384)?;
        let scratch = tempfile::Builder::new()
            .prefix("banrye-")
            .tempdir_in(parent);
        let scratch = scratch
            .with_context(|| format!("cannot make a scratch folder in {}", parent.display()))?;
        let (orders, keeper_orders) = UnixStream::pair()?;
        let ((server_requests, requests), (replies, server_replies)) =
            (std::io::pipe()?, std::io::pipe()?);
        let mut command = Command::new("/proc/self/exe");
        // Its own group keeps a terminal's Ctrl-C from ending it before it has cleaned up.
        command
            .arg0("banrye")
            .arg(keeper::ARGUMENT)
            .arg(std::path::absolute(scratch.path())?)
            .process_group(0);
        let streams = Streams::attach(&mut command)?;
        os::pass_descriptors(
            &mut command,
            [
                keeper_orders.as_raw_fd(),
                server_requests.as_raw_fd(),
                server_replies.as_raw_fd(),
            ],
        );
        let keeper = command.spawn().context("cannot start a helper process")?;
        Ok(Self {
            keeper,
            orders: BufReader::new(orders),
            streams,
            requests,
            replies,
            scratch: scratch.keep(),
            links_stdin: false,
        })
    }

    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// Prepares stdin, and removes whatever the last run left in the scratch folder.
    pub fn load(&mut self, input: &[u8]) -> Result<()> {
        match std::fs::read_dir(&self.scratch) {
            Ok(entries) => {
                for path in entries.flatten().map(|entry| entry.path()) {
                    _ = std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path));
                }
            }
            Err(_) => {
                std::fs::create_dir(&self.scratch).context("cannot restore the scratch folder")?
            }
        }
        self.link_stdin()?;
        self.streams.reset(input).context("cannot pass the input")
    }

    fn link_stdin(&self) -> Result<()> {
        let folder = self.scratch.join("dev");
        if self.links_stdin && !folder.exists() {
            let link = std::fs::create_dir(&folder)
                .and_then(|()| symlink("/dev/stdin", folder.join("stdin")));
            link.context("cannot prepare the scratch folder")?;
        }
        Ok(())
    }

    pub fn start(&mut self, launch: &Launch) -> Result<()> {
        self.links_stdin = launch.links_stdin;
        self.link_stdin()?;
        keeper::send(self.orders.get_ref(), &Order::Run(launch.clone()))
            .context("a helper process has died")
    }

    /// The process that was started, while it runs.
    pub fn occupant(&self) -> Option<u32> {
        os::descendants(self.keeper.id()).first().copied()
    }

    pub fn census(&self) -> Census {
        os::census(self.keeper.id())
    }

    /// Waits for something to happen. With `is_fresh` false, CPU time used before now is not counted.
    pub fn watch(&mut self, limits: &Limits, is_fresh: bool, stop: Stop) -> Result<(Event, Usage)> {
        let (mut last_look, mut asleep) = (Instant::now(), Duration::ZERO);
        let (mut usage, mut earlier_cpu) = (Usage::default(), is_fresh.then_some(Duration::ZERO));
        loop {
            let mut waiting = [
                PollFd::new(self.orders.get_ref(), PollFlags::IN),
                PollFd::new(
                    &self.replies,
                    if is_fresh {
                        PollFlags::empty()
                    } else {
                        PollFlags::IN
                    },
                ),
                PollFd::new(&self.streams.stderr, PollFlags::IN),
            ];
            match poll(
                &mut waiting,
                Some(&Timespec::try_from(
                    TICK.saturating_sub(last_look.elapsed()),
                )?),
            ) {
                Ok(_) | Err(rustix::io::Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
            let [exited, replied, has_errors] = waiting.map(|entry| !entry.revents().is_empty());
            if has_errors {
                self.streams.drain_stderr();
            }
            if exited || replied {
                return Ok((
                    if exited {
                        Event::Exited
                    } else {
                        Event::Replied
                    },
                    usage,
                ));
            }
            if last_look.elapsed() < TICK {
                continue;
            }
            let census = self.census();
            // Waiting for a core is not sleep, and neither is a stretch in which we did not run ourselves.
            if !census.is_busy {
                asleep += last_look.elapsed().min(5 * TICK);
            }
            last_look = Instant::now();
            usage.cpu = usage.cpu.max(
                census
                    .cpu
                    .saturating_sub(*earlier_cpu.get_or_insert(census.cpu)),
            );
            usage.memory = usage.memory.max(census.memory);
            usage.stack = usage.stack.max(census.stack);
            let end = match self.excess(&usage, limits)? {
                Some(end) => end,
                None if interrupt::requested() || stop() => End::Cancelled,
                None if asleep > limits.backstop() => End::Asleep,
                None => continue,
            };
            return Ok((Event::Overstepped(end), usage));
        }
    }

    fn excess(&self, usage: &Usage, limits: &Limits) -> Result<Option<End>> {
        let excesses = [
            (usage.memory > limits.memory, End::OutOfMemory),
            (
                self.streams.stdout_length()? > limits.output,
                End::TooMuchOutput,
            ),
            (usage.cpu > limits.cutoff, End::OutOfTime),
        ];
        Ok(excesses
            .into_iter()
            .find_map(|(is_over, end)| is_over.then_some(end)))
    }

    /// Runs a fresh process on what was [loaded](Self::load).
    pub fn run(&mut self, launch: &Launch, limits: &Limits, stop: Stop) -> Result<Outcome> {
        self.start(launch)?;
        let (event, seen) = self.watch(limits, true, stop)?;
        if let Event::Overstepped(_) = event {
            keeper::send(self.orders.get_ref(), &Order::Kill)?;
        }
        let (status, usage) =
            match keeper::receive(&mut self.orders).context("a helper process has died")? {
                Report::Ended {
                    wait_status,
                    cpu,
                    memory,
                } => (
                    ExitStatus::from_raw(wait_status),
                    Usage {
                        cpu: cpu.max(seen.cpu),
                        memory: memory.max(seen.memory),
                        ..seen
                    },
                ),
                Report::NotStarted(reason) => {
                    bail!("cannot run {}: {reason}", launch.words[0].display())
                }
            };
        self.streams.drain_stderr();
        let stderr = self.streams.stderr_text();
        let end = match (event, self.excess(&usage, limits)?) {
            (Event::Overstepped(end), _) | (_, Some(end)) => end,
            _ if status.success() => End::Finished,
            _ if OUT_OF_MEMORY.iter().any(|sign| stderr.contains(sign)) => End::OutOfMemory,
            _ => status
                .code()
                .map_or(End::Signal(status.signal().unwrap_or(0)), End::Status),
        };
        let length = self.streams.stdout_length()?;
        let stdout = self.streams.stdout_text(if length > limits.output {
            OUTPUT_SAMPLE.min(length)
        } else {
            length
        })?;
        Ok(Outcome {
            end,
            stdout,
            stderr,
            usage: Some(usage),
        })
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        // The keeper takes the closed channel as its order to clean up.
        _ = self.orders.get_ref().shutdown(std::net::Shutdown::Both);
        _ = self.keeper.wait();
        _ = std::fs::remove_dir_all(&self.scratch);
    }
}
