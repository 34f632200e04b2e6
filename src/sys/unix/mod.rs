//! The back end for Unix systems.

mod calls;
mod flavour;
mod host;
mod keeper;

pub use flavour::{Sighting, exchange_folders};
pub use host::Host;
pub use keeper::serve_as_keeper;

use crate::model::{Cancel, Signal};
use rustix::process::{Resource, getrlimit};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use std::fs::File;
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// A name by which a program can open its own stdout.
pub const STDOUT_PATH: &str = "/dev/stdout";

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

/// The most stack that a program can be given here, if `ulimit -s` or macOS has capped it.
pub fn stack_ceiling() -> Option<u64> {
    getrlimit(Resource::Stack).maximum
}

/// Raises the limit on open files, and says how many [`Host`]s then fit in it.
pub fn max_hosts() -> usize {
    /// macOS refuses more than its `OPEN_MAX`.
    const WANTED_FILES: u64 = if cfg!(target_os = "macos") {
        10_240
    } else {
        16_384
    };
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

pub fn rename_folder(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::rename(from, to)
}

/// What to lock for the whole of `folder`.
pub fn folder_lock(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// What a program wrote, in UTF-8 and with plain line ends, as it already is here.
pub fn plain_text(bytes: Vec<u8>) -> Vec<u8> {
    bytes
}
