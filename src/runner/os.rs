//! The OS calls that have no safe wrapper, and process trees from `/proc`.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

/// Where a keeper finds its orders, and a warm runner its requests and replies.
pub const INHERITED: [RawFd; 3] = [200, 201, 202];

/// Makes `sources` appear in the child as [`INHERITED`]. They must stay open until it is spawned.
pub fn pass_descriptors(command: &mut Command, sources: [RawFd; 3]) {
    let place = move || {
        // SAFETY: `fcntl` and `dup2` touch no memory. Copying first keeps a
        // source from being replaced when its number is also a target.
        let copies = sources
            .map(|source| unsafe { libc::fcntl(source, libc::F_DUPFD_CLOEXEC, INHERITED[2] + 1) });
        for (copy, target) in copies.into_iter().zip(INHERITED) {
            // SAFETY: as above.
            if unsafe { libc::dup2(copy, target) } < 0 {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(())
    };
    // SAFETY: the closure allocates nothing and makes only async-signal-safe calls.
    unsafe { command.pre_exec(place) };
}

/// A forked child starts its peak memory figure from our private pages alone, and a
/// spawned one from all of ours. Not for a user's file: this way gives one that is no program to `sh`.
pub fn start_by_fork(command: &mut Command) {
    // SAFETY: the closure does nothing; having one is what makes `std` fork.
    unsafe { command.pre_exec(|| Ok(())) };
}

/// Takes the keeper's order channel, and hides it from the keeper's children.
pub fn take_order_channel() -> io::Result<OwnedFd> {
    // SAFETY: `fcntl` touches no memory, and fails if the descriptor is not open.
    if unsafe { libc::fcntl(INHERITED[0], libc::F_SETFD, libc::FD_CLOEXEC) } < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: it is open, and nothing else in a keeper uses it.
    Ok(unsafe { OwnedFd::from_raw_fd(INHERITED[0]) })
}

/// Waits for a child, and returns its status, CPU time and peak resident bytes.
pub fn wait_with_usage(pid: u32) -> io::Result<(ExitStatus, Duration, u64)> {
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to live locals. Only `wait4` reports one child's own usage.
    while unsafe { libc::wait4(pid as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok((
        ExitStatus::from_raw(status),
        duration(usage.ru_utime) + duration(usage.ru_stime),
        usage.ru_maxrss as u64 * 1024,
    ))
}

/// Sets a soft limit, as near to `value` as the hard limit allows.
pub fn limit(resource: Resource, value: u64) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    Ok(setrlimit(
        resource,
        Rlimit {
            current: Some(maximum.map_or(value, |maximum| maximum.min(value))),
            maximum,
        },
    )?)
}

fn read_proc(path: String) -> String {
    std::fs::read(path)
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        .unwrap_or_default()
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = u32> + use<> {
    std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

fn threads(pid: u32) -> impl Iterator<Item = u32> {
    numbered_entries(&format!("/proc/{pid}/task"))
}

/// The fields of a `stat` file from the state on; the name before it may hold anything.
fn stat_fields(stat: &str) -> Vec<&str> {
    stat.rsplit_once(')').map_or(Vec::new(), |(_, rest)| {
        rest.split_ascii_whitespace().collect()
    })
}

fn children(pid: u32) -> Vec<u32> {
    static KERNEL_LISTS_THEM: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| std::path::Path::new("/proc/thread-self/children").exists());
    if *KERNEL_LISTS_THEM {
        let lists: String = threads(pid)
            .map(|thread| read_proc(format!("/proc/{pid}/task/{thread}/children")))
            .collect();
        return lists
            .split_ascii_whitespace()
            .flat_map(str::parse)
            .collect();
    }
    let is_child = |other: &u32| {
        stat_fields(&read_proc(format!("/proc/{other}/stat"))).get(1)
            == Some(&pid.to_string().as_str())
    };
    numbered_entries("/proc").filter(is_child).collect()
}

pub fn is_stopped(pid: u32) -> bool {
    stat_fields(&read_proc(format!("/proc/{pid}/stat"))).first() == Some(&"T")
}

pub fn descendants(pid: u32) -> Vec<u32> {
    let mut found = children(pid);
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        found.extend(children(parent));
        next += 1;
    }
    found
}

/// A look at every process below one.
#[derive(Debug, Default)]
pub struct Census {
    pub processes: usize,
    pub cpu: Duration,
    /// The largest peak resident size among them.
    pub memory: u64,
    /// The largest main thread's stack.
    pub stack: u64,
    /// Some thread is running, waiting for a core, or waiting for the disk.
    pub is_busy: bool,
}

pub fn census(ancestor: u32) -> Census {
    let mut census = Census::default();
    for pid in descendants(ancestor) {
        let stat = read_proc(format!("/proc/{pid}/stat"));
        let ticks: u64 = stat_fields(&stat)
            .iter()
            .skip(11)
            .take(4)
            .flat_map(|field| field.parse::<u64>())
            .sum();
        let status = read_proc(format!("/proc/{pid}/status"));
        let bytes = |field: &str| {
            let kilobytes = |line: &str| {
                line.strip_prefix(field)?
                    .split_ascii_whitespace()
                    .next()?
                    .parse::<u64>()
                    .ok()
            };
            status.lines().find_map(kilobytes).unwrap_or(0) * 1024
        };
        let is_busy = |thread| {
            matches!(
                stat_fields(&read_proc(format!("/proc/{pid}/task/{thread}/stat"))).first(),
                Some(&("R" | "D"))
            )
        };
        census.processes += 1;
        census.cpu += Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        census.memory = census.memory.max(bytes("VmHWM:"));
        census.stack = census.stack.max(bytes("VmStk:"));
        census.is_busy = census.is_busy || threads(pid).any(is_busy);
    }
    census
}
