//! The calls that have no safe wrapper.

use super::flavour::PEAK_MEMORY_UNIT;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

/// Where a keeper finds its orders, and a warm runner its requests and replies.
/// They are above what a shell script redirects, and below any `ulimit -n`.
pub const INHERITED: [RawFd; 3] = [ORDERS, 11, 12];
const ORDERS: RawFd = 10;
const FIRST_FREE: RawFd = 13;

/// Makes `sources` appear in the child as [`INHERITED`]. They must stay open until it is spawned.
pub fn pass_descriptors(command: &mut Command, sources: [RawFd; 3]) {
    let place = move || {
        // SAFETY: `fcntl` and `dup2` touch no memory. Copying first keeps a
        // source from being replaced when its number is also a target.
        let copies =
            sources.map(|source| unsafe { libc::fcntl(source, libc::F_DUPFD_CLOEXEC, FIRST_FREE) });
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

/// A forked child starts its peak memory figure from our private pages alone,
/// and a spawned one from all of ours. Not for a user's file: this way gives
/// one that is no program to `sh`.
pub fn start_by_fork(command: &mut Command) {
    // SAFETY: the closure does nothing; having one is what makes `std` fork.
    unsafe { command.pre_exec(|| Ok(())) };
}

/// Takes the keeper's order channel, and hides it from the keeper's children.
pub fn take_order_channel() -> io::Result<OwnedFd> {
    // SAFETY: `fcntl` touches no memory, and fails if the descriptor is not open.
    if unsafe { libc::fcntl(ORDERS, libc::F_SETFD, libc::FD_CLOEXEC) } < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: it is open, and nothing else in a keeper uses it.
    Ok(unsafe { OwnedFd::from_raw_fd(ORDERS) })
}

/// Closes what a keeper inherited by chance. macOS cannot make a pipe close-on-exec in one
/// step, so another thread's pipe may leak into a keeper, and would then never reach its end.
pub fn close_strays() {
    let listed = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<RawFd> = listed
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in open {
        if descriptor > libc::STDERR_FILENO && !INHERITED.contains(&descriptor) {
            // SAFETY: a keeper calls this before it opens anything or starts a thread.
            unsafe { libc::close(descriptor) };
        }
    }
}

/// A child's end, as `wait4` tells it.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Reaped {
    pub wait_status: i32,
    pub cpu: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

pub fn reap(pid: u32) -> io::Result<Reaped> {
    let mut wait_status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage = unsafe { std::mem::zeroed::<libc::rusage>() };
    // SAFETY: both pointers are to live locals. Only `wait4` reports one child's own usage.
    while unsafe { libc::wait4(pid as libc::pid_t, &mut wait_status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    Ok(Reaped {
        wait_status,
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        memory: usage.ru_maxrss as u64 * PEAK_MEMORY_UNIT,
    })
}

/// Sets a soft limit, as near to `value` as the hard limit allows.
pub fn limit(resource: Resource, value: u64) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    let current = Some(maximum.map_or(value, |maximum| maximum.min(value)));
    Ok(setrlimit(resource, Rlimit { current, maximum })?)
}
