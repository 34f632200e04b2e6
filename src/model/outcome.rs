//! What happened when a program ran, and the limits that it ran under.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::Duration;

pub const MEGABYTE: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "OLE")]
    OutputLimit,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        ["WA", "TLE", "MLE", "RE", "OLE"][self as usize]
    }

    /// Whether other work on the machine could have caused it.
    pub fn depends_on_load(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names = [
            "Wrong answer",
            "Time limit exceeded",
            "Memory limit exceeded",
            "Runtime error",
            "Output limit exceeded",
        ];
        formatter.write_str(names[*self as usize])
    }
}

/// A problem's limits as its judge states them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JudgeLimits {
    pub time: Duration,
    pub memory_mb: u64,
}

/// The limits of one run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time over this is "slow here".
    pub time: Duration,
    /// CPU time over this is a TLE.
    pub cutoff: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// Bytes on stdout.
    pub output: u64,
}

impl Limits {
    /// How long a program may take, sleep included.
    pub fn backstop(&self) -> Duration {
        self.cutoff
            .max(self.time.saturating_mul(2))
            .saturating_add(Duration::from_secs(1))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum End {
    #[default]
    Finished,
    Status(i32),
    Signal(i32),
    OutOfTime,
    Asleep,
    OutOfMemory,
    TooMuchOutput,
    /// Stopped by us before it had shown anything.
    Cancelled,
    /// A built-in solver that cannot afford this size.
    Skipped,
}

impl End {
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Finished | Self::Cancelled | Self::Skipped => None,
            Self::Status(_) | Self::Signal(_) => Some(Verdict::RuntimeError),
            Self::OutOfTime | Self::Asleep => Some(Verdict::TimeLimit),
            Self::OutOfMemory => Some(Verdict::MemoryLimit),
            Self::TooMuchOutput => Some(Verdict::OutputLimit),
        }
    }
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Finished => write!(formatter, "exited with status 0"),
            Self::Status(status) => write!(formatter, "exited with status {status}"),
            Self::Signal(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(formatter, "was killed by {name} (signal {signal})"),
                None => write!(formatter, "was killed by signal {signal}"),
            },
            Self::OutOfTime => write!(formatter, "ran out of CPU time"),
            Self::Asleep => write!(
                formatter,
                "was still sleeping or waiting at the wall-clock backstop"
            ),
            Self::OutOfMemory => write!(formatter, "ran out of memory"),
            Self::TooMuchOutput => write!(formatter, "printed too much"),
            Self::Cancelled => write!(formatter, "was interrupted"),
            Self::Skipped => write!(formatter, "was skipped"),
        }
    }
}

/// CPU time and peak resident bytes of a fresh process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    /// The most stack seen while it ran.
    pub stack: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub end: End,
    pub stdout: String,
    pub stderr: String,
    /// Known for fresh processes only.
    pub usage: Option<Usage>,
}

impl Outcome {
    pub fn printed(stdout: String) -> Self {
        Self {
            stdout,
            ..Self::default()
        }
    }

    pub fn ended(end: End) -> Self {
        Self {
            end,
            ..Self::default()
        }
    }
}
