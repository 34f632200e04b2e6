//! The only calls to the operating system that `std` does not make for us.

mod linux;
mod unix;

pub use unix::{
    Host, Pairing, background_copy_of_self, catch_interrupts, exchange_folders, is_executable,
    link_stdin, lower_priority, max_hosts, quote_for_shell, serve_as_keeper, signal, stack_ceiling,
};

use crate::model::End;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::{PipeReader, PipeWriter};
use std::time::Duration;

/// The exit status of a process that was stopped by Ctrl-C.
pub const INTERRUPTED_STATUS: u8 = 130;

/// How to start a program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    pub words: Vec<OsString>,
    /// Variables to set, or with `None` to remove.
    pub environment: Vec<(String, Option<OsString>)>,
    /// The most stack that it may use, in bytes.
    pub stack: Option<u64>,
    /// It may need less memory than its parent does: native code that we built, or any under a tiny limit.
    pub is_lean: bool,
}

impl Launch {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self {
            words: vec![program.into()],
            ..Self::default()
        }
    }

    pub fn arg(mut self, word: impl Into<OsString>) -> Self {
        self.words.push(word.into());
        self
    }

    pub fn args(mut self, words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.words.extend(words.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.push((name.to_owned(), Some(value.into())));
        self
    }
}

/// Take the place of a host's stdin and stdout files, for a program that talks to another.
/// The host holds them open until it is dropped.
pub struct Pipes {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
}

/// Why a wait on a running program came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wake {
    Exited,
    /// A warm runner's reply is waiting.
    Replied,
    /// Nothing has happened yet.
    Idle,
}

/// How a program ended, and what it used.
pub struct Exit {
    pub end: End,
    pub cpu: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

/// A look at a running program and every process that it started.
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
