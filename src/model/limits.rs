//! The limits that a problem states, and those that one run is held to.

use std::time::Duration;

pub const MEGABYTE: u64 = 1 << 20;

/// A problem's limits as its judge states them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JudgeLimits {
    pub time: Duration,
    pub memory_mb: u64,
    /// Whether slower languages get BOJ's extra time and memory.
    pub has_allowances: bool,
}

impl Default for JudgeLimits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory_mb: 256,
            has_allowances: true,
        }
    }
}

/// The limits of one run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time over this is "slow here".
    pub time: Duration,
    /// CPU time over this is a TLE.
    pub cutoff: Duration,
    /// Sleeping or waiting for longer than this is a TLE too.
    pub sleep: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// Bytes on stdout.
    pub output: u64,
}

impl Limits {
    pub fn new(time: Duration, cutoff: Duration, memory: u64, output: u64) -> Self {
        let sleep = cutoff
            .max(time.saturating_mul(2))
            .saturating_add(Duration::from_secs(1));
        Self {
            time,
            cutoff,
            sleep,
            memory,
            output,
        }
    }

    /// These limits, but giving up after `patience` of either computing or waiting.
    pub fn within(self, patience: Duration) -> Self {
        Self {
            time: self.time.min(patience),
            cutoff: self.cutoff.min(patience),
            sleep: self.sleep.min(patience),
            ..self
        }
    }
}
