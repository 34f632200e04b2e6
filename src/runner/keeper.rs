//! The keeper: a small second process of this binary that starts programs.
//!
//! A child inherits its parent's peak memory figure, so the parent must be
//! small. The keeper also outlives a killed banrye just long enough to end the
//! program and everything that it started.

use super::os;
use crate::model::outcome::MEGABYTE;
use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::process::{self, Pid, PidfdFlags, Resource, Signal, WaitOptions};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

/// The first argument that makes this binary a keeper.
pub const ARGUMENT: &str = "--internal-keeper";
/// Bounds stdout between two looks at it, and any file that a program writes.
const FILE_SIZE_LIMIT: u64 = 80 * MEGABYTE;
const PARENT_CHECK: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 50_000_000,
};

/// How to start a program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    pub words: Vec<OsString>,
    /// Variables to set, or with `None` to remove.
    pub environment: Vec<(String, Option<OsString>)>,
    pub stack: Option<u64>,
    /// Native code that we built, which may need less memory than the keeper does.
    pub is_lean: bool,
    /// Its working folder gets a `dev/stdin`.
    pub links_stdin: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Order {
    Run(Launch),
    Kill,
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    Ended {
        wait_status: i32,
        cpu: Duration,
        memory: u64,
    },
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

/// Obeys orders until banrye goes away, then removes the scratch folder.
pub fn serve(scratch: &Path) -> Result<()> {
    let mut orders = BufReader::new(UnixStream::from(
        os::take_order_channel().context("only banrye starts a keeper")?,
    ));
    process::set_child_subreaper(Some(process::getpid()))?;
    // `pkill banrye` reaches keepers too, and they must live to clean up.
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        signal_hook::flag::register(signal, std::sync::Arc::default())?;
    }
    os::limit(Resource::Core, 0)?;
    os::limit(Resource::Fsize, FILE_SIZE_LIMIT)?;
    while let Some(order) = receive(&mut orders) {
        // A kill that arrives after its program ended needs no answer.
        if let Order::Run(launch) = order {
            let report = run(&launch, scratch, &orders)
                .unwrap_or_else(|error| Report::NotStarted(error.to_string()));
            end_leftovers();
            if send(orders.get_ref(), &report).is_err() {
                break;
            }
        }
    }
    Ok(std::fs::remove_dir_all(scratch)?)
}

fn run(launch: &Launch, scratch: &Path, orders: &BufReader<UnixStream>) -> Result<Report> {
    let (program, arguments) = launch.words.split_first().context("the command is empty")?;
    if let Some(bytes) = launch.stack {
        os::limit(Resource::Stack, bytes)?;
    }
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(scratch)
        .process_group(0);
    for (name, value) in &launch.environment {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    if launch.is_lean {
        os::start_by_fork(&mut command);
    }
    let child = command.spawn()?;
    let pid = Pid::from_child(&child);
    let exit =
        process::pidfd_open(pid, PidfdFlags::empty()).context("banrye needs Linux 5.3 or later")?;
    let mut is_paused = false;
    while orders.buffer().is_empty() {
        let mut waiting = [
            PollFd::new(&exit, PollFlags::IN),
            PollFd::new(orders.get_ref(), PollFlags::IN),
        ];
        if retry_on_intr(|| poll(&mut waiting, Some(&PARENT_CHECK)))? > 0 {
            break;
        }
        // After Ctrl-Z nobody enforces the limits, so the program waits too.
        if os::is_stopped(std::os::unix::process::parent_id()) != is_paused {
            is_paused = !is_paused;
            _ = process::kill_process_group(
                pid,
                if is_paused {
                    Signal::STOP
                } else {
                    Signal::CONT
                },
            );
        }
    }
    // The child is not reaped yet, so its number still names it and its group.
    _ = process::kill_process(pid, Signal::KILL);
    _ = process::kill_process_group(pid, Signal::KILL);
    let (status, cpu, memory) = os::wait_with_usage(child.id())?;
    Ok(Report::Ended {
        wait_status: status.into_raw(),
        cpu,
        memory,
    })
}

/// Ends processes that left the program's group. As a subreaper, the keeper inherits them all.
fn end_leftovers() {
    loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_)) | Err(Errno::INTR) => {}
            Ok(None) => {
                for pid in os::descendants(std::process::id())
                    .into_iter()
                    .flat_map(|pid| Pid::from_raw(pid as i32))
                {
                    _ = process::kill_process(pid, Signal::KILL);
                }
                std::thread::sleep(Duration::from_micros(100));
            }
            Err(_) => return,
        }
    }
}
