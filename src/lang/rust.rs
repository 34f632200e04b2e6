//! Rust.

use super::native::{self, EXECUTABLE, LinkedStack};
use super::tool::Tool;
use super::{Alias, Allowance, Builder, Language, Request, Runnable};
use anyhow::Result;
use std::ffi::OsString;
use std::path::Path;

const COPY: &str = "main.rs";
/// The judge's default, then those to retry with when it rejects a program.
const EDITIONS: [&str; 3] = ["--edition=2021", "--edition=2018", "--edition=2024"];

pub const RUST: Language = Language {
    name: "rust",
    title: "Rust",
    how_to_flush: Some("the writer's flush()"),
    extensions: &["rs"],
    aliases: &[
        Alias::standard("rust2018", "--edition=2018"),
        Alias::standard("rust2021", "--edition=2021"),
        Alias::standard("rust2024", "--edition=2024"),
    ],
    tools: &["rustc"],
    install: "rustc (https://rustup.rs)",
    prepare,
    memory: Allowance {
        scale: 1,
        extra: 16,
    },
    out_of_memory_signs: &["memory allocation of "],
    threw: |outcome| outcome.stderr.contains("panicked at"),
    ..Language::DEFAULTS
};

/// rustup puts a stand-in on PATH, which is slow and hides a change of version.
fn compiler() -> Result<Tool> {
    let on_path = Tool::find(&RUST)?;
    let real = Path::new(&on_path.ask(&["--print", "sysroot"])?).join("bin/rustc");
    Tool::at(real.with_extension(std::env::consts::EXE_EXTENSION)).or(Ok(on_path))
}

fn stack_argument(compiler: &Tool, stack: LinkedStack) -> Result<String> {
    let is_microsofts = cfg!(windows) && compiler.ask(&["-vV"])?.contains("-msvc");
    let option = if is_microsofts {
        stack.microsoft_option()
    } else {
        stack.option()
    };
    Ok(format!("-Clink-arg={option}"))
}

fn prepare(request: &Request, builder: &dyn Builder) -> Result<Runnable> {
    let tool = compiler()?;
    let fork_server = native::fork_server(builder);
    let link_argument = fork_server.as_ref().map(|object| {
        let mut argument = OsString::from("-Clink-arg=");
        argument.push(object);
        argument
    });
    let stack = LinkedStack::filling(request.memory);
    let stack_argument = stack
        .map(|stack| stack_argument(&tool, stack))
        .transpose()?;
    let editions = match request.dialect.standard {
        // rustc refuses two editions.
        _ if request.has_flag("--edition") => vec![None],
        Some(named) => vec![Some(named)],
        None => EDITIONS.map(Some).to_vec(),
    };
    let step = |edition: &Option<&str>| {
        let launch = RUST.launch(&tool.path).args([COPY, "-o", EXECUTABLE, "-O"]);
        request.step(
            &tool,
            COPY,
            launch
                .args(*edition)
                .args(&link_argument)
                .args(&stack_argument)
                .args(request.flags),
        )
    };
    let steps: Vec<_> = editions.iter().map(step).collect();
    let (chosen, folder) = builder.build_any(&steps)?;
    let mut runnable = native::runnable(&RUST, &folder, fork_server.is_some());
    runnable.linked_stack = stack.map(|stack| stack.bytes);
    runnable.copy_name = Some(COPY.into());
    if chosen > 0 {
        runnable.notes.push(request.standard_note(EDITIONS[chosen]));
    }
    Ok(runnable)
}
