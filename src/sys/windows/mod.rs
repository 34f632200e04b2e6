//! The back end for Windows.

mod calls;
mod channel;
mod ending;
mod host;
mod job;

pub use ending::signal;
pub use host::Host;

use crate::model::{Cancel, MEGABYTE};
use std::fs::File;
use std::io;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW};

/// No device has this job here, so a host adds this file of the working folder to stdout.
pub const STDOUT_PATH: &str = "banrye-stdout";

/// From now on Ctrl-C and Ctrl-Break cancel the token, and a second press exits at once.
pub fn catch_interrupts() -> io::Result<Cancel> {
    static IS_REQUESTED: AtomicBool = AtomicBool::new(false);
    // Windows calls this on a thread of its own, so it may do what any thread may.
    extern "system" fn on_press(_event: u32) -> i32 {
        if IS_REQUESTED.swap(true, Relaxed) {
            std::process::exit(super::INTERRUPTED_STATUS.into());
        }
        true.into()
    }
    calls::handle_console_events(on_press)?;
    Ok(Cancel::when(|| IS_REQUESTED.load(Relaxed)))
}

/// Job objects do a keeper's work here, so no process is ever one.
pub fn serve_as_keeper() -> Option<ExitCode> {
    None
}

/// This binary, to be started so that it outlives this process and holds none of its streams.
pub fn background_copy_of_self() -> io::Result<Command> {
    calls::prepare_to_start_programs();
    let mut command = Command::new(std::env::current_exe()?);
    command
        .creation_flags(CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    Ok(command)
}

/// Lets every other process go first, for this one and those that it starts.
pub fn lower_priority() {
    calls::lower_priority();
}

/// A program's stack is fixed when it is linked, and this is the least that is usual.
pub fn stack_ceiling() -> Option<u64> {
    Some(MEGABYTE)
}

/// Handles are not scarce, so this only keeps sums from overflowing.
pub fn max_hosts() -> usize {
    4096
}

pub fn is_executable(path: &Path) -> bool {
    let is_known = |ending: &std::ffi::OsStr| {
        let known = ["exe", "com", "bat", "cmd"];
        known.iter().any(|known| ending.eq_ignore_ascii_case(known))
    };
    path.is_file() && path.extension().is_some_and(is_known)
}

/// No file can stand for stdin here; node's programs get that name from a preloaded script.
pub fn link_stdin(_folder: &Path) -> io::Result<()> {
    Ok(())
}

pub fn exchange_folders(_one: &Path, _other: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A virus scanner opens each new executable, and its folder cannot be renamed meanwhile.
pub fn rename_folder(from: &Path, to: &Path) -> io::Result<()> {
    const PAUSES: usize = 60;
    const PAUSE: Duration = Duration::from_millis(50);
    for _ in 0..PAUSES {
        match std::fs::rename(from, to) {
            Err(_) if from.exists() && !to.exists() => std::thread::sleep(PAUSE),
            result => return result,
        }
    }
    std::fs::rename(from, to)
}

/// What to lock for the whole of `folder`, which itself cannot be locked here.
pub fn folder_lock(folder: &Path) -> io::Result<File> {
    File::create(folder.join("lock"))
}

/// What a program wrote, in UTF-8 and with plain line ends. Some write in the system's code page.
pub fn plain_text(bytes: Vec<u8>) -> Vec<u8> {
    let decoded = |line: &[u8]| match str::from_utf8(line) {
        Ok(_) => line.to_owned(),
        Err(_) => calls::decode_code_page(line).map_or_else(|| line.to_owned(), String::into_bytes),
    };
    let plain = without_carriage_returns(bytes);
    if str::from_utf8(&plain).is_ok() {
        return plain;
    }
    let lines = plain.split_inclusive(|&byte| byte == b'\n');
    lines.flat_map(decoded).collect()
}

/// Undoes what a runtime does to each `\n`, which leaves a `\r` that the program printed itself.
fn without_carriage_returns(mut bytes: Vec<u8>) -> Vec<u8> {
    let mut kept = 0;
    for index in 0..bytes.len() {
        if !bytes[index..].starts_with(b"\r\n") {
            bytes[kept] = bytes[index];
            kept += 1;
        }
    }
    bytes.truncate(kept);
    bytes
}
