//! What Linux offers beyond other Unix systems.

use super::unix::Sighting;
use procfs::process::{Process, Stat};
use rustix::fs::{CWD, MemfdFlags, RenameFlags, memfd_create, renameat_with};
use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

/// The unit of `ru_maxrss`.
pub const PEAK_MEMORY_UNIT: u64 = 1024;

/// This very binary, even if its file has been replaced since it started.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// A file with no name, which never touches a disk.
pub fn anonymous_file() -> io::Result<File> {
    Ok(memfd_create("stream", MemfdFlags::CLOEXEC)?.into())
}

/// Makes this process the parent of every descendant whose own parent ends.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(rustix::process::set_child_subreaper(Some(
        rustix::process::getpid(),
    ))?)
}

/// Swaps two folders in one step.
pub fn exchange_folders(one: &Path, other: &Path) -> io::Result<()> {
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

/// Whether a process has been suspended, as by Ctrl-Z.
pub fn is_suspended(pid: u32) -> bool {
    let stat = Process::new(pid as i32).and_then(|process| process.stat());
    stat.is_ok_and(|stat| stat.state == 'T')
}

pub fn children(parent: u32) -> Vec<u32> {
    static KERNEL_LISTS_THEM: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if *KERNEL_LISTS_THEM {
        let threads = Process::new(parent as i32).and_then(|process| process.tasks());
        let lists = threads
            .into_iter()
            .flatten()
            .flatten()
            .flat_map(|thread| thread.children());
        return lists.flatten().collect();
    }
    processes_where(|stat| stat.ppid as u32 == parent)
}

pub fn members(group: u32) -> Vec<u32> {
    processes_where(|stat| stat.pgrp as u32 == group)
}

fn processes_where(is_wanted: impl Fn(&Stat) -> bool) -> Vec<u32> {
    let processes = procfs::process::all_processes()
        .into_iter()
        .flatten()
        .flatten();
    let stats = processes.flat_map(|process| process.stat());
    stats
        .filter(is_wanted)
        .map(|stat| stat.pid as u32)
        .collect()
}

/// `None` for a process that has ended.
pub fn sight(pid: u32) -> Option<Sighting> {
    let process = Process::new(pid as i32).ok()?;
    let stat = process.stat().ok()?;
    let status = process.status().ok()?;
    let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
    let threads = process.tasks().into_iter().flatten().flatten();
    let mut states = threads
        .flat_map(|thread| thread.stat())
        .map(|stat| stat.state);
    Some(Sighting {
        cpu: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()),
        memory: status.vmhwm.unwrap_or(0) * 1024,
        stack: status.vmstk.unwrap_or(0) * 1024,
        is_busy: states.any(|state| matches!(state, 'R' | 'D')),
    })
}

/// Keeps a worker and its warm runner on one core.
///
/// The two take strict turns, so the scheduler keeps waking each on whichever
/// other core is idle, which costs about a third of a small run.
pub struct Pairing {
    runner: Pid,
    allowed: CpuSet,
    home: Option<CpuSet>,
    runs: usize,
}

impl Pairing {
    /// This often the scheduler chooses again, so that pairs spread over the cores.
    const RUNS_PER_STAY: usize = 64;

    /// Pairs this thread with the first process below `ancestor`.
    pub fn below(ancestor: u32) -> Option<Self> {
        Some(Self {
            runner: Pid::from_raw(*children(ancestor).first()? as i32)?,
            allowed: sched_getaffinity(None).ok()?,
            home: None,
            runs: 0,
        })
    }

    /// Call before a request. A failure here or below only costs speed.
    pub fn join(&mut self) {
        self.runs += 1;
        if self.runs.is_multiple_of(Self::RUNS_PER_STAY) {
            self.home = None;
        }
        if let Some(home) = &self.home {
            _ = sched_setaffinity(None, home);
        }
    }

    /// Call after the reply, so that processes which this thread starts may use every core.
    pub fn part(&mut self) {
        if self.home.is_some() {
            _ = sched_setaffinity(None, &self.allowed);
        } else if let core @ ..CpuSet::MAX_CPU = sched_getcpu() {
            let home = self.home.insert(CpuSet::new());
            home.set(core);
            _ = sched_setaffinity(Some(self.runner), home);
        }
    }
}
