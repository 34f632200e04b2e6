//! What languages that build an executable share.

use super::tool::Tool;
use super::{Builder, Language, Runnable, Step, WarmRunner, c};
use crate::model::WarmMode;
use crate::sys::Launch;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub const EXECUTABLE: &str = "program";
/// With this variable set, a program that has the fork server linked in says
/// this word on stderr when its stack overflows.
pub const STACK_WATCH: &str = "BANRYE_STACK_OVERFLOW";

/// Compiles one of our own C files, to be linked into a program.
fn object_file(builder: &dyn Builder, name: &str, text: &str) -> Result<PathBuf> {
    const OBJECT: &str = "linked.o";
    let tool = Tool::find(&c::C)?;
    let launch = c::C
        .launch(&tool.path)
        .args(["-O2", "-fPIC", "-w", "-c", name, "-o", OBJECT]);
    Ok(builder
        .build(Step::compile(&tool, name, text, launch))?
        .join(OBJECT))
}

/// The object file that lets a program run warm, if a C compiler can make it.
pub fn fork_server(builder: &dyn Builder) -> Option<PathBuf> {
    object_file(
        builder,
        "fork_server.c",
        include_str!("runners/fork_server.c"),
    )
    .ok()
}

pub fn trace_counter(builder: &dyn Builder) -> Result<PathBuf> {
    object_file(builder, "trace.c", include_str!("runners/trace.c"))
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
