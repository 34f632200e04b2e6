//! The back end for Unix systems.

mod calls;
mod host;
mod keeper;

use super::linux as flavour;
pub use flavour::{Pairing, exchange_folders};
pub use host::Host;
pub use keeper::serve_as_keeper;

use crate::model::{Cancel, Signal};
use rustix::process::{Resource, getrlimit};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use std::ffi::OsStr;
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// From now on Ctrl-C and its kin cancel the token, and a second Ctrl-C exits at once.
pub fn catch_interrupts() -> io::Result<Cancel> {
    // `timeout` sends one signal twice, to the process and to its group, so an
    // instant repeat is not a second press.
    const SECOND_PRESS_DELAY: Duration = Duration::from_millis(200);
    let is_requested = Arc::<AtomicBool>::default();
    let next_press_exits = Arc::<AtomicBool>::default();
    let status = super::INTERRUPTED_STATUS.into();
    signal_hook::flag::register_conditional_shutdown(SIGINT, status, next_press_exits.clone())?;
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, is_requested.clone())?;
    }
    // A file size quota should fail the write, not end the process.
    signal_hook::flag::register(SIGXFSZ, Arc::default())?;
    let cancel = Cancel::when(move || is_requested.load(Relaxed));
    let watched = cancel.clone();
    std::thread::spawn(move || {
        while !watched.is_requested() {
            std::thread::sleep(SECOND_PRESS_DELAY);
        }
        std::thread::sleep(SECOND_PRESS_DELAY);
        next_press_exits.store(true, Relaxed);
    });
    Ok(cancel)
}

/// This binary, to be started so that it outlives this process and holds none of its streams.
pub fn background_copy_of_self() -> io::Result<Command> {
    let mut command = Command::new(flavour::own_executable()?);
    command.arg0("banrye").process_group(0);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    Ok(command)
}

/// Lets every other process go first, for this one and those that it starts.
pub fn lower_priority() {
    const NICENESS: i32 = 10;
    _ = rustix::process::nice(NICENESS);
}

pub fn signal(number: i32) -> Signal {
    Signal {
        number,
        name: signal_hook::low_level::signal_name(number),
    }
}

/// The most stack that a program can be given here, if `ulimit -s` has capped it.
pub fn stack_ceiling() -> Option<u64> {
    getrlimit(Resource::Stack).maximum
}

/// Raises the limit on open files, and says how many [`Host`]s then fit in it.
pub fn max_hosts() -> usize {
    const WANTED_FILES: u64 = 16_384;
    const FILES_PER_HOST: u64 = 6;
    /// For builds in use, for files being read, and for starting a host.
    const OTHER_FILES: u64 = 40;
    _ = calls::limit(Resource::Nofile, WANTED_FILES);
    let files = getrlimit(Resource::Nofile).current.unwrap_or(WANTED_FILES);
    (files.saturating_sub(OTHER_FILES) / FILES_PER_HOST) as usize
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|facts| facts.permissions().mode() & 0o111 != 0)
}

/// Makes `dev/stdin` inside `folder` read a process's standard input.
pub fn link_stdin(folder: &Path) -> io::Result<()> {
    std::fs::create_dir(folder.join("dev"))?;
    symlink("/dev/stdin", folder.join("dev/stdin"))
}

/// A word as it must be typed. Bytes that cannot be shown are spelled in the
/// `$'...'` form of bash, zsh and POSIX.
pub fn quote_for_shell(word: &OsStr) -> String {
    let showable = word
        .to_str()
        .filter(|text| crate::model::text::escape(text) == *text && !text.contains(['\n', '\t']));
    match showable.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into_owned(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
