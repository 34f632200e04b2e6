//! What languages that build an executable share.

use super::language::Language;
use super::recipe::{Runnable, WarmRunner};
use super::step::{Builder, Step};
use super::tool::{self, Tool};
use crate::model::{MEGABYTE, WarmMode};
use crate::sys::{Backend, Launch};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub const C_COMPILERS: &[&str] = &["gcc", "cc", "clang"];
pub const EXECUTABLE: &str = if cfg!(windows) {
    "program.exe"
} else {
    "program"
};
/// With this variable set, a program that has the fork server linked in says
/// this word on stderr when its stack overflows.
pub const STACK_WATCH: &str = "BANRYE_STACK_OVERFLOW";

/// Compiles one of our own C files, to be linked into a program.
fn object_file(builder: &dyn Builder, name: &str, text: &str) -> Result<PathBuf> {
    const OBJECT: &str = "linked.o";
    let path = tool::candidates(C_COMPILERS).next();
    let tool = Tool::at(path.context("no C compiler is on PATH")?)?;
    let launch = Launch::new(&tool.path).args(["-O2", "-fPIC", "-w", "-c", name, "-o", OBJECT]);
    Ok(builder
        .build(Step::compile(&tool, name, text, launch))?
        .join(OBJECT))
}

/// The object file that lets a program run warm, on Linux, if a C compiler can make it.
pub fn fork_server(builder: &dyn Builder) -> Option<PathBuf> {
    if Backend::current() != Backend::Linux {
        return None;
    }
    object_file(
        builder,
        "fork_server.c",
        include_str!("runners/fork_server.c"),
    )
    .ok()
}

pub fn trace_counter(builder: &dyn Builder) -> Result<PathBuf> {
    ensure!(
        Backend::current() == Backend::Linux,
        "native programs are traced on Linux only"
    );
    object_file(builder, "trace.c", include_str!("runners/trace.c"))
}

pub fn mutant_switch(builder: &dyn Builder) -> Result<PathBuf> {
    object_file(builder, "mutants.c", include_str!("runners/mutants.c"))
}

/// A stack that is set when a program is linked: Windows has no other way, and macOS none past 64 MB.
#[derive(Clone, Copy)]
pub struct LinkedStack {
    pub bytes: u64,
}

impl LinkedStack {
    /// One that can fill the memory limit; `None` on Linux, which sets the stack for each run.
    pub fn filling(memory: u64) -> Option<Self> {
        /// Apple's linker allows no more on ARM.
        const MOST: u64 = 512 * MEGABYTE;
        let bytes = memory.clamp(8 * MEGABYTE, MOST);
        cfg!(not(target_os = "linux")).then_some(Self { bytes })
    }

    /// For a compiler that passes it on to Apple's or MinGW's linker.
    pub fn option(self) -> String {
        let name = if cfg!(windows) {
            "--stack"
        } else {
            "-stack_size"
        };
        format!("-Wl,{name},{:#x}", self.bytes)
    }

    pub fn microsoft_option(self) -> String {
        format!("/STACK:{}", self.bytes)
    }
}

/// The stack that a Windows executable was linked with.
pub fn stack_in_header(executable: &Path) -> Option<u64> {
    const HEADERS_BYTES: usize = 4096;
    /// Where the file says that its PE header is, and how far into that `SizeOfStackReserve` lies.
    const PE_POINTER: usize = 0x3C;
    const STACK_FIELD: usize = 96;
    let mut headers = [0; HEADERS_BYTES];
    File::open(executable).ok()?.read_exact(&mut headers).ok()?;
    let word = |at: usize| Some(u32::from_le_bytes(*headers.get(at..)?.first_chunk()?));
    word(word(PE_POINTER)? as usize + STACK_FIELD).map(u64::from)
}

/// Runs the executable that was built in `folder`.
pub fn runnable(language: &Language, folder: &Path, has_fork_server: bool) -> Runnable {
    let cold = Launch {
        is_lean: true,
        ..language.launch(folder.join(EXECUTABLE))
    };
    let warm = has_fork_server.then(|| WarmRunner {
        mode: WarmMode::Fork,
        launch: cold.clone().env("BANRYE_SERVE", "1"),
        is_single_threaded: true,
    });
    Runnable {
        cold,
        warm: warm.into_iter().collect(),
        ..Runnable::default()
    }
}
