//! The keeper: a small second process of this binary that starts programs.
//!
//! A child inherits its parent's peak memory figure, so the parent must be
//! small. The keeper also outlives a killed banrye just long enough to end the
//! program and everything that it started.

use super::calls::{self, Reaped};
use super::flavour;
use crate::model::text::MAX_DATA_BYTES;
use crate::sys::Launch;
use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{self, Pid, Resource, Signal, WaitId, WaitIdOptions, WaitOptions};
use serde::{Deserialize, Serialize};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, parent_id};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

/// The first argument that makes this binary a keeper.
pub const ARGUMENT: &str = "--internal-keeper";
/// Bounds stdout between two looks at it, and any file that a program writes.
const FILE_SIZE_LIMIT: u64 = 3 * MAX_DATA_BYTES;
const PARENT_CHECK: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 50_000_000,
};

#[derive(Serialize, Deserialize)]
pub enum Order {
    Run {
        launch: Launch,
        /// The keeper lets go of its own stdout, so that the program alone can close it.
        gives_up_stdout: bool,
    },
    Kill,
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    Ended(Reaped),
    NotStarted(String),
}

pub fn send(mut channel: &UnixStream, message: &impl Serialize) -> Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    Ok(channel.write_all(&line)?)
}

/// `None` once the other side is gone.
pub fn receive<T: serde::de::DeserializeOwned>(channel: &mut BufReader<UnixStream>) -> Option<T> {
    let mut line = String::new();
    channel.read_line(&mut line).ok()?;
    serde_json::from_str(&line).ok()
}

/// If this process was started as a keeper, does that job and gives its exit status.
pub fn serve_as_keeper() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != ARGUMENT {
        return None;
    }
    let served = Keeper::new(Path::new(&arguments.next()?)).and_then(Keeper::serve);
    Some(if served.is_ok() {
        ExitCode::SUCCESS
    } else {
        ExitCode::from(2)
    })
}

struct Keeper {
    orders: BufReader<UnixStream>,
    /// Gets a byte whenever a child changes state.
    child_signals: UnixStream,
    scratch: PathBuf,
}

impl Keeper {
    fn new(scratch: &Path) -> Result<Self> {
        let orders = calls::take_order_channel().context("only banrye starts a keeper")?;
        if flavour::is_portable() {
            calls::close_strays();
        }
        flavour::adopt_orphans()?;
        // `pkill banrye` reaches keepers too, and they must live to clean up.
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            signal_hook::flag::register(signal, std::sync::Arc::default())?;
        }
        let (child_signals, signal_writer) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(SIGCHLD, signal_writer)?;
        calls::limit(Resource::Core, 0)?;
        calls::limit(Resource::Fsize, FILE_SIZE_LIMIT)?;
        Ok(Self {
            orders: BufReader::new(orders.into()),
            child_signals,
            scratch: scratch.to_owned(),
        })
    }

    /// Obeys orders until banrye goes away, then removes the scratch folder.
    fn serve(mut self) -> Result<()> {
        while let Some(order) = receive(&mut self.orders) {
            // A kill that arrives after its program ended needs no answer.
            let Order::Run {
                launch,
                gives_up_stdout,
            } = order
            else {
                continue;
            };
            let report = match self.run(&launch, gives_up_stdout) {
                Ok(reaped) => Report::Ended(reaped),
                Err(error) => Report::NotStarted(error.to_string()),
            };
            end_leftovers();
            if send(self.orders.get_ref(), &report).is_err() {
                break;
            }
        }
        Ok(std::fs::remove_dir_all(&self.scratch)?)
    }

    fn run(&mut self, launch: &Launch, gives_up_stdout: bool) -> Result<Reaped> {
        let mut command = launch.command(&self.scratch)?;
        command.process_group(0);
        if gives_up_stdout {
            command.stdout(std::io::stdout().as_fd().try_clone_to_owned()?);
            rustix::stdio::dup2_stdout(File::options().write(true).open("/dev/null")?)?;
        }
        if let Some(bytes) = launch.stack {
            calls::limit(Resource::Stack, bytes)?;
        }
        if launch.is_lean {
            calls::start_by_fork(&mut command);
        }
        let child = command.spawn()?;
        drop(command);
        let pid = Pid::from_child(&child);
        let waited = self.await_exit_or_order(pid);
        // Nobody will adopt what left the group, so it must be found while its parent lives.
        if flavour::is_portable() && !has_exited(pid).unwrap_or(true) {
            kill_descendants();
        }
        // The child is not reaped yet, so its number still names it and its group.
        _ = process::kill_process(pid, Signal::KILL);
        _ = process::kill_process_group(pid, Signal::KILL);
        let reaped = calls::reap(child.id())?;
        waited.map(|()| reaped)
    }

    fn await_exit_or_order(&mut self, child: Pid) -> Result<()> {
        let mut is_paused = false;
        while self.orders.buffer().is_empty() && !has_exited(child)? {
            let mut waiting = [
                PollFd::new(self.orders.get_ref(), PollFlags::IN),
                PollFd::new(&self.child_signals, PollFlags::IN),
            ];
            retry_on_intr(|| poll(&mut waiting, Some(&PARENT_CHECK)))?;
            let [has_order, has_signal] = waiting.map(|entry| !entry.revents().is_empty());
            if has_order {
                break;
            } else if has_signal {
                _ = self.child_signals.read(&mut [0; 64]);
            } else if flavour::is_suspended(parent_id()) != is_paused {
                // After Ctrl-Z nobody enforces the limits, so the program waits too.
                is_paused = !is_paused;
                let signal = if is_paused {
                    Signal::STOP
                } else {
                    Signal::CONT
                };
                _ = process::kill_process_group(child, signal);
            }
        }
        Ok(())
    }
}

/// Asks without reaping the child.
fn has_exited(child: Pid) -> Result<bool> {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    // macOS also reports a child that is only stopped, as ours is after Ctrl-Z.
    let status = process::waitid(WaitId::Pid(child), peek)?;
    Ok(status.is_some_and(|status| status.exited() || status.killed() || status.dumped()))
}

fn kill_descendants() {
    let descendants = flavour::descendants(std::process::id()).into_iter();
    for pid in descendants.flat_map(|pid| Pid::from_raw(pid as i32)) {
        _ = process::kill_process(pid, Signal::KILL);
    }
}

/// Ends processes that left the program's group, which the keeper has adopted.
fn end_leftovers() {
    loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_)) | Err(Errno::INTR) => {}
            Ok(None) => {
                kill_descendants();
                std::thread::sleep(Duration::from_micros(100));
            }
            Err(_) => return,
        }
    }
}
