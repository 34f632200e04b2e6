//! The limits that a problem states, and those that one run is held to.

use super::Site;
use std::time::Duration;

pub const MEGABYTE: u64 = 1 << 20;

/// What is stated of a problem's limits, and of the judge that holds programs to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JudgeLimits {
    pub time: Option<Duration>,
    pub memory_mb: Option<u64>,
    pub site: Option<Site>,
}

impl JudgeLimits {
    /// Limits as a file gives them, where 0 stands for none.
    pub fn stated(milliseconds: Option<f64>, megabytes: Option<f64>, site: Option<Site>) -> Self {
        let whole =
            |number: Option<f64>| Some(u64::from(number? as u32)).filter(|&number| number > 0);
        Self {
            time: whole(milliseconds).map(Duration::from_millis),
            memory_mb: whole(megabytes),
            site,
        }
    }

    /// These, with each gap filled from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            time: self.time.or(other.time),
            memory_mb: self.memory_mb.or(other.memory_mb),
            site: self.site.or(other.site),
        }
    }
}

/// The limits of one run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time over this is a doubt.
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
