//! What happened when a program ran.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::Duration;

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
    pub const ALL: [Self; 5] = [
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::RuntimeError,
        Self::OutputLimit,
    ];

    pub fn code(self) -> &'static str {
        match self {
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
        }
    }

    /// Whether other work on the machine could have caused it.
    pub fn depends_on_load(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::WrongAnswer => "Wrong answer",
            Self::TimeLimit => "Time limit exceeded",
            Self::MemoryLimit => "Memory limit exceeded",
            Self::RuntimeError => "Runtime error",
            Self::OutputLimit => "Output limit exceeded",
        })
    }
}

/// What the system ended a program with: a signal, or on Windows an exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal {
    pub number: i32,
    pub name: Option<&'static str>,
}

impl Signal {
    /// The name of that exception on Windows; elsewhere it is a `SIGSEGV` like any other.
    pub const STACK_OVERFLOW: &str = "a stack overflow";
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum End {
    #[default]
    Finished,
    Status(i32),
    Signal(Signal),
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

    pub fn is_crash(self) -> bool {
        self.verdict() == Some(Verdict::RuntimeError)
    }
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Finished => write!(formatter, "exited with status 0"),
            Self::Status(status) => write!(formatter, "exited with status {status}"),
            Self::Signal(Signal { number, name }) if cfg!(windows) => {
                let name = name.unwrap_or("an exception");
                write!(formatter, "was killed by {name} ({number:#X})")
            }
            Self::Signal(Signal { number, name }) => match name {
                Some(name) => write!(formatter, "was killed by {name} (signal {number})"),
                None => write!(formatter, "was killed by signal {number}"),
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

/// What a fresh process used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub cpu: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// The most stack seen while it ran.
    pub stack: u64,
}

/// A way of running a program without starting it afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarmMode {
    Fork,
    /// One process serves every run, as this describes.
    Shared(&'static str),
}

impl WarmMode {
    /// Says how a program runs in `mode`, or cold.
    pub fn describe(mode: Option<Self>) -> &'static str {
        match mode {
            Some(Self::Fork) => "a fork for each run",
            Some(Self::Shared(description)) => description,
            None => "a fresh process for each run",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub end: End,
    pub stdout: String,
    pub stderr: String,
    /// A sanitizer's error and its line, taken from stderr.
    pub sanitizer_report: Option<String>,
    /// Known for fresh processes only.
    pub usage: Option<Usage>,
    /// From its start to its end, by the clock.
    pub elapsed: Duration,
    /// Set if this was not a fresh process.
    pub warm_mode: Option<WarmMode>,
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

    /// Whether a sanitizer has found the program itself at fault. A sanitized build needs more
    /// stack and memory than the judge's, and reports a failed `assert` too.
    pub fn has_undefined_behaviour(&self) -> bool {
        const OTHER_ERRORS: [&str; 5] = [
            "stack-overflow",
            "out of memory",
            "allocation size",
            "ABRT",
            "allocation-size",
        ];
        self.sanitizer_report
            .as_ref()
            .is_some_and(|report| !OTHER_ERRORS.iter().any(|kind| report.contains(kind)))
    }

    /// Whether the two runs ended alike and printed the same.
    pub fn matches(&self, other: &Self) -> bool {
        self.end == other.end && self.stdout == other.stdout
    }
}
