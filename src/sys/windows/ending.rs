//! Reads an exit code, which on Windows also tells of a crash or a failure to start.

use crate::model::{End, Signal};
use anyhow::{Result, bail};
use windows_sys::Win32::Foundation as codes;

/// How cmd says that it knows no such command, and the Store's stand-in that it is no Python.
const NO_SUCH_COMMAND: i32 = 9009;
/// Anything larger is an exception's code, and no program's own choice.
const LARGEST_STATUS: u32 = 0xFFFF;

pub fn signal(number: i32) -> Signal {
    let name = match number {
        codes::STATUS_ACCESS_VIOLATION => Some("an access violation"),
        codes::STATUS_STACK_OVERFLOW => Some(Signal::STACK_OVERFLOW),
        codes::STATUS_INTEGER_DIVIDE_BY_ZERO => Some("a division by zero"),
        codes::STATUS_INTEGER_OVERFLOW => Some("an overflow in a division"),
        codes::STATUS_ILLEGAL_INSTRUCTION => Some("an illegal instruction"),
        codes::STATUS_HEAP_CORRUPTION => Some("a damaged heap"),
        codes::STATUS_STACK_BUFFER_OVERRUN => Some("an abort or a damaged stack"),
        _ => None,
    };
    Signal { number, name }
}

/// An error if the code says nothing about the program.
pub fn of_exit_code(code: i32) -> Result<End> {
    match code {
        codes::STATUS_DLL_NOT_FOUND
        | codes::STATUS_DLL_INIT_FAILED
        | codes::STATUS_ENTRYPOINT_NOT_FOUND
        | codes::STATUS_INVALID_IMAGE_FORMAT => {
            bail!(
                "a DLL that it needs is missing or does not fit ({code:#X}); link it with -static"
            )
        }
        codes::STATUS_CONTROL_C_EXIT => bail!("it was stopped from the console"),
        NO_SUCH_COMMAND => bail!("it found no program to run (status {code})"),
        _ if code.unsigned_abs() > LARGEST_STATUS => Ok(End::Signal(signal(code))),
        // A judge sees the last byte only.
        _ if code & 0xFF == 0 => Ok(End::Finished),
        _ => Ok(End::Status(code & 0xFF)),
    }
}
