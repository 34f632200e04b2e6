//! The only calls to the operating system that `std` does not make for us.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod shell;
#[cfg(unix)]
mod unix;
#[cfg(not(target_os = "linux"))]
mod unpaired;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub use linux::Pairing;
#[cfg(unix)]
use unix as os;
#[cfg(not(target_os = "linux"))]
pub use unpaired::Pairing;
#[cfg(windows)]
use windows as os;

pub use os::{
    Host, STDOUT_PATH, background_copy_of_self, catch_interrupts, exchange_folders, folder_lock,
    is_executable, link_stdin, lower_priority, max_hosts, plain_text, rename_folder,
    serve_as_keeper, signal, stack_ceiling,
};
pub use shell::{quote_for_shell, split_words};

use crate::model::End;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

/// The way in which programs are started and watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Linux,
    /// For macOS, and for Linux under `BANRYE_BACKEND=portable`, which is how it is tested.
    PortableUnix,
    Windows,
}

impl Backend {
    pub fn current() -> Self {
        static IS_PORTABLE_ASKED_FOR: LazyLock<bool> = LazyLock::new(|| {
            std::env::var_os("BANRYE_BACKEND").is_some_and(|name| name == "portable")
        });
        if cfg!(windows) {
            Self::Windows
        } else if cfg!(target_os = "linux") && !*IS_PORTABLE_ASKED_FOR {
            Self::Linux
        } else {
            Self::PortableUnix
        }
    }
}

/// The exit status of a process that was stopped by Ctrl-C.
pub const INTERRUPTED_STATUS: u8 = 130;

/// How to start a program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Launch {
    pub words: Vec<OsString>,
    /// Variables to set, or with `None` to remove.
    pub environment: Vec<(String, Option<OsString>)>,
    /// Where it works, if not in its host's scratch folder.
    pub folder: Option<PathBuf>,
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

    fn command(&self, scratch: &Path) -> Result<Command> {
        let (program, arguments) = self.words.split_first().context("the command is empty")?;
        let mut command = Command::new(program);
        command.args(arguments);
        command.current_dir(self.folder.as_deref().unwrap_or(scratch));
        for (name, value) in &self.environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        Ok(command)
    }
}

/// Take the place of a host's stdin and stdout files, for a program that talks to another.
/// They serve one program, and once that has closed its stdout, nothing else holds it open.
pub struct Pipes {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
}

/// What came out of such a pipe, as it would on a judge. On Windows every `\r` goes, since a
/// read may end between it and its `\n`.
pub fn plain_traffic(bytes: &[u8]) -> Cow<'_, [u8]> {
    if cfg!(windows) {
        bytes
            .iter()
            .copied()
            .filter(|&byte| byte != b'\r')
            .collect()
    } else {
        bytes.into()
    }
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
    /// The largest main thread's stack, which only Linux tells.
    pub stack: u64,
    /// Some thread is running, waiting for a core, or waiting for the disk.
    pub is_busy: bool,
}
