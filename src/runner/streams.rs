//! A program's standard streams, seen from our side.
//!
//! Stdin and stdout are in-memory files, as on a judge: no pipe can fill up or
//! break, and a child that holds them open delays nothing.

use crate::model::text;
use anyhow::Result;
use rustix::fs::{MemfdFlags, OFlags, fcntl_setfl, memfd_create};
use std::fs::File;
use std::io::{PipeReader, Read, Seek};
use std::os::unix::fs::FileExt;
use std::process::Command;

/// Compilers say what matters first, and crashes last.
const KEPT_AT_EACH_END: usize = 6000;

pub struct Streams {
    stdin: File,
    stdout: File,
    pub stderr: PipeReader,
    errors: Vec<u8>,
    errors_were_cut: bool,
}

impl Streams {
    pub fn attach(command: &mut Command) -> Result<Self> {
        let stdin = File::from(memfd_create("stdin", MemfdFlags::CLOEXEC)?);
        let stdout = File::from(memfd_create("stdout", MemfdFlags::CLOEXEC)?);
        let (stderr, stderr_writer) = std::io::pipe()?;
        fcntl_setfl(&stderr, OFlags::NONBLOCK)?;
        command
            .stdin(stdin.try_clone()?)
            .stdout(stdout.try_clone()?)
            .stderr(stderr_writer);
        Ok(Self {
            stdin,
            stdout,
            stderr,
            errors: Vec::new(),
            errors_were_cut: false,
        })
    }

    /// The program shares our file offsets, so rewinding here rewinds it too.
    pub fn reset(&mut self, input: &[u8]) -> Result<()> {
        self.stdin.write_all_at(input, 0)?;
        self.stdin.set_len(input.len() as u64)?;
        self.stdin.rewind()?;
        self.stdout.set_len(0)?;
        self.stdout.rewind()?;
        self.errors.clear();
        self.errors_were_cut = false;
        Ok(())
    }

    /// Reads up to a pipeful of stderr, keeping only the two ends of all that came.
    pub fn drain_stderr(&mut self) {
        _ = (&self.stderr).take(1 << 16).read_to_end(&mut self.errors);
        if self.errors.len() > 2 * KEPT_AT_EACH_END {
            self.errors
                .drain(KEPT_AT_EACH_END..self.errors.len() - KEPT_AT_EACH_END);
            self.errors_were_cut = true;
        }
    }

    pub fn stderr_text(&self) -> String {
        let mut bytes = self.errors.clone();
        if self.errors_were_cut {
            bytes.splice(KEPT_AT_EACH_END..KEPT_AT_EACH_END, *b"\n[...]\n");
        }
        text::from_output(bytes)
    }

    pub fn stdout_length(&self) -> Result<u64> {
        Ok(self.stdout.metadata()?.len())
    }

    pub fn stdout_text(&self, length: u64) -> Result<String> {
        let mut bytes = vec![0; length as usize];
        self.stdout.read_exact_at(&mut bytes, 0)?;
        Ok(text::from_output(bytes))
    }
}
