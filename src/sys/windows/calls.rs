//! Safe wrappers for the calls that concern no job object.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::process::Child;
use std::ptr::{null, null_mut};
use std::sync::Once;
use std::time::Duration;
use windows_sys::Win32::Foundation::{
    ERROR_PIPE_CONNECTED, HANDLE_FLAG_INHERIT, INVALID_HANDLE_VALUE, SetHandleInformation,
    WAIT_OBJECT_0, WAIT_TIMEOUT,
};
use windows_sys::Win32::Globalization::{CP_ACP, MB_ERR_INVALID_CHARS, MultiByteToWideChar};
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_DUPLEX};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Pipes::{
    ConnectNamedPipe, CreateNamedPipeW, CreatePipe, PIPE_REJECT_REMOTE_CLIENTS, PeekNamedPipe,
};
use windows_sys::Win32::System::Threading::{
    BELOW_NORMAL_PRIORITY_CLASS, GetCurrentProcess, SetPriorityClass, WaitForSingleObject,
};

/// Most calls return zero for a failure.
pub fn checked(result: i32) -> io::Result<()> {
    match result {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

pub fn handle_console_events(handler: extern "system" fn(u32) -> i32) -> io::Result<()> {
    // SAFETY: the handler is a safe function, and lives as long as the process.
    checked(unsafe { SetConsoleCtrlHandler(Some(handler), true.into()) })
}

/// Programs inherit from us that a crash or a missing library opens no dialog, and not our streams.
pub fn prepare_to_start_programs() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // SAFETY: it takes flags only.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        for stream in [
            io::stdin().as_raw_handle(),
            io::stdout().as_raw_handle(),
            io::stderr().as_raw_handle(),
        ] {
            // SAFETY: it touches no memory, and fails if the stream is not open.
            unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
        }
    });
}

pub fn lower_priority() {
    // SAFETY: the handle of the current process is always valid.
    unsafe { SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS) };
}

/// Whether `child` ends within `time`.
pub fn ends_within(child: &Child, time: Duration) -> io::Result<bool> {
    let milliseconds = time.as_micros().div_ceil(1000) as u32;
    // SAFETY: the borrow keeps the handle open.
    match unsafe { WaitForSingleObject(child.as_raw_handle(), milliseconds) } {
        WAIT_OBJECT_0 => Ok(true),
        WAIT_TIMEOUT => Ok(false),
        _ => Err(io::Error::last_os_error()),
    }
}

/// The reading and the writing end of a pipe that holds about `capacity` bytes.
pub fn roomy_pipe(capacity: u32) -> io::Result<(File, File)> {
    let mut reader = null_mut();
    let mut writer = null_mut();
    // SAFETY: both pointers are to live locals, and the attributes may be null.
    checked(unsafe { CreatePipe(&mut reader, &mut writer, null(), capacity) })?;
    // SAFETY: the handles are new, so nothing else owns them.
    Ok(unsafe { (File::from_raw_handle(reader), File::from_raw_handle(writer)) })
}

/// How much can be read from `pipe` without waiting.
pub fn bytes_waiting(pipe: &File) -> u64 {
    let mut waiting = 0;
    let handle = pipe.as_raw_handle();
    // SAFETY: no buffer is given, and the one pointer is to a live local, which a failure leaves 0.
    unsafe { PeekNamedPipe(handle, null_mut(), 0, null_mut(), &mut waiting, null_mut()) };
    waiting.into()
}

/// A new pipe of bytes that one process of this computer can open as `name`.
pub fn named_pipe(name: &str) -> io::Result<File> {
    const CAPACITY: u32 = 4096;
    let name: Vec<u16> = name.encode_utf16().chain([0]).collect();
    let access = PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE;
    let mode = PIPE_REJECT_REMOTE_CLIENTS;
    // SAFETY: the name ends in a zero, and the attributes may be null.
    let pipe = unsafe {
        CreateNamedPipeW(
            name.as_ptr(),
            access,
            mode,
            1,
            CAPACITY,
            CAPACITY,
            0,
            null(),
        )
    };
    if pipe == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is new, so nothing else owns it.
    Ok(unsafe { File::from_raw_handle(pipe) })
}

/// Waits until some process has opened a [`named_pipe`].
pub fn await_client(pipe: &File) -> io::Result<()> {
    // SAFETY: the borrow keeps the handle open, and it is not an overlapped one.
    match checked(unsafe { ConnectNamedPipe(pipe.as_raw_handle(), null_mut()) }) {
        Err(error) if error.raw_os_error() == Some(ERROR_PIPE_CONNECTED as i32) => Ok(()),
        result => result,
    }
}

/// Text in the system's code page, such as CP949.
pub fn decode_code_page(bytes: &[u8]) -> Option<String> {
    let length = i32::try_from(bytes.len()).ok()?;
    let mut wide = vec![0; bytes.len()];
    let flags = MB_ERR_INVALID_CHARS;
    // SAFETY: each buffer has `length` items.
    let count = unsafe {
        MultiByteToWideChar(
            CP_ACP,
            flags,
            bytes.as_ptr(),
            length,
            wide.as_mut_ptr(),
            length,
        )
    };
    checked(count).ok()?;
    String::from_utf16(&wide[..count as usize]).ok()
}
