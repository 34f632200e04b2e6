//! Our side of a keeper, with the standard streams of the programs that it starts.
//!
//! Stdin and stdout are files, as on a judge: no pipe can fill up or break,
//! and a child that holds them open delays nothing.

use super::keeper::{self, Order, Report};
use super::{calls, flavour};
use crate::model::End;
use crate::sys::{Census, Exit, Launch, Pairing, Pipes, Wake};
use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use std::fs::File;
use std::io::{BufReader, PipeReader, PipeWriter, Read, Seek, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

const KEEPER_DIED: &str = "a helper process has died";

/// Runs one program at a time, and ends all that it started when it ends.
pub struct Host {
    keeper: Child,
    orders: BufReader<UnixStream>,
    stdin: File,
    stdout: File,
    stderr: PipeReader,
    requests: PipeWriter,
    replies: PipeReader,
    has_exited: bool,
    is_piped: bool,
}

impl Host {
    /// Programs will work in `scratch`, which is removed when the host goes.
    pub fn new(scratch: &Path, pipes: Option<Pipes>) -> Result<Self> {
        let (orders, keeper_orders) = UnixStream::pair()?;
        let (runner_requests, requests) = std::io::pipe()?;
        let (replies, runner_replies) = std::io::pipe()?;
        let (stderr, stderr_writer) = std::io::pipe()?;
        fcntl_setfl(&stderr, OFlags::NONBLOCK)?;
        let stdin = flavour::anonymous_file()?;
        let stdout = flavour::anonymous_file()?;
        let mut command = Command::new(flavour::own_executable()?);
        command.arg0("banrye").arg(keeper::ARGUMENT).arg(scratch);
        // Its own group keeps a terminal's Ctrl-C from ending it before it has cleaned up.
        command.process_group(0);
        let is_piped = pipes.is_some();
        match pipes {
            Some(pipes) => command.stdin(pipes.stdin).stdout(pipes.stdout),
            None => command
                .stdin(stdin.try_clone()?)
                .stdout(stdout.try_clone()?),
        };
        command.stderr(stderr_writer);
        let inherited = [
            keeper_orders.as_raw_fd(),
            runner_requests.as_raw_fd(),
            runner_replies.as_raw_fd(),
        ];
        calls::pass_descriptors(&mut command, inherited);
        Ok(Self {
            keeper: command.spawn()?,
            orders: BufReader::new(orders),
            stdin,
            stdout,
            stderr,
            requests,
            replies,
            has_exited: false,
            is_piped,
        })
    }

    /// Refills stdin and empties stdout. The program shares our file offsets,
    /// so rewinding here rewinds it too.
    pub fn load(&mut self, input: &[u8]) -> std::io::Result<()> {
        self.stdin.write_all_at(input, 0)?;
        self.stdin.set_len(input.len() as u64)?;
        self.stdin.rewind()?;
        self.stdout.set_len(0)?;
        self.stdout.rewind()
    }

    pub fn start(&mut self, launch: Launch) -> Result<()> {
        self.has_exited = false;
        let order = Order::Run {
            launch,
            gives_up_stdout: self.is_piped,
        };
        keeper::send(self.orders.get_ref(), &order).context(KEEPER_DIED)
    }

    /// Waits for up to `time`, adding what the program says on stderr to `stderr`.
    pub fn wait(
        &mut self,
        time: Duration,
        awaits_reply: bool,
        stderr: &mut Vec<u8>,
    ) -> Result<Wake> {
        let reply_flags = if awaits_reply {
            PollFlags::IN
        } else {
            PollFlags::empty()
        };
        let mut waiting = [
            PollFd::new(self.orders.get_ref(), PollFlags::IN),
            PollFd::new(&self.replies, reply_flags),
            PollFd::new(&self.stderr, PollFlags::IN),
        ];
        match poll(&mut waiting, Some(&Timespec::try_from(time)?)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let [has_exited, has_replied, has_stderr] =
            waiting.map(|entry| !entry.revents().is_empty());
        if has_stderr {
            self.read_stderr(stderr);
        }
        self.has_exited = has_exited;
        Ok(if has_exited {
            Wake::Exited
        } else if has_replied {
            Wake::Replied
        } else {
            Wake::Idle
        })
    }

    /// Adds up to a pipeful of stderr, without waiting for more.
    pub fn read_stderr(&mut self, stderr: &mut Vec<u8>) {
        const PIPEFUL: u64 = 1 << 16;
        _ = (&self.stderr).take(PIPEFUL).read_to_end(stderr);
    }

    /// Ends the program if it is still running, and says how it ended.
    pub fn stop(&mut self) -> Result<Exit> {
        if !self.has_exited {
            keeper::send(self.orders.get_ref(), &Order::Kill).context(KEEPER_DIED)?;
        }
        let reaped = match keeper::receive(&mut self.orders).context(KEEPER_DIED)? {
            Report::Ended(reaped) => reaped,
            Report::NotStarted(reason) => bail!(reason),
        };
        let status = ExitStatus::from_raw(reaped.wait_status);
        let end = match status.code() {
            Some(0) => End::Finished,
            Some(code) => End::Status(code),
            None => End::Signal(super::signal(status.signal().unwrap_or(0))),
        };
        Ok(Exit {
            end,
            cpu: reaped.cpu,
            memory: reaped.memory,
        })
    }

    pub fn census(&self) -> Census {
        flavour::census(self.keeper.id())
    }

    /// Pairs this thread with the running program, where the system allows it.
    pub fn pairing(&self) -> Option<Pairing> {
        flavour::pairing(self.keeper.id())
    }

    pub fn send_request(&mut self, request: &[u8]) -> std::io::Result<()> {
        self.requests.write_all(request)
    }

    pub fn read_reply(&mut self, reply: &mut [u8]) -> std::io::Result<()> {
        self.replies.read_exact(reply)
    }

    pub fn stdout_length(&self) -> std::io::Result<u64> {
        Ok(self.stdout.metadata()?.len())
    }

    pub fn read_stdout(&self, length: u64) -> std::io::Result<Vec<u8>> {
        let mut bytes = vec![0; length as usize];
        self.stdout.read_exact_at(&mut bytes, 0)?;
        Ok(bytes)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // The keeper takes the closed channel as its order to clean up.
        _ = self.orders.get_ref().shutdown(std::net::Shutdown::Both);
        _ = self.keeper.wait();
    }
}
