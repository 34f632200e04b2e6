//! Keeps a worker and its warm runner on one core.
//!
//! The two take strict turns, so the scheduler keeps waking each on whichever
//! other core is idle, which costs about a third of a small run.

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// This often the scheduler chooses again, so that pairs spread over the cores.
const RUNS_PER_STAY: usize = 64;

pub struct Pairing {
    runner: Pid,
    allowed: CpuSet,
    home: Option<CpuSet>,
    runs: usize,
}

impl Pairing {
    pub fn new(runner: u32) -> Option<Self> {
        Some(Self {
            runner: Pid::from_raw(runner as i32)?,
            allowed: sched_getaffinity(None).ok()?,
            home: None,
            runs: 0,
        })
    }

    /// Call before a request. A failure here or below only costs speed.
    pub fn join(&mut self) {
        self.runs += 1;
        self.home = self
            .home
            .filter(|_| !self.runs.is_multiple_of(RUNS_PER_STAY));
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
