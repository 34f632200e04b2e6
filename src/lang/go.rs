//! Go.

use super::language::{Allowance, Language, install_hint};
use super::native::{self, EXECUTABLE};
use super::recipe::{Request, Runnable};
use super::step::{Builder, CompileError};
use anyhow::Result;

const COPY: &str = "main.go";

pub const GO: Language = Language {
    name: "go",
    title: "Go",
    how_to_flush: Some("the writer's Flush()"),
    extensions: &["go"],
    aliases: &["golang"],
    tools: &["go"],
    install: install_hint(
        "Go (Debian: apt install golang-go)",
        "Go (brew install go)",
        "Go (from go.dev)",
    ),
    prepare,
    time: Allowance { scale: 1, extra: 2 },
    memory: Allowance {
        scale: 1,
        extra: 512,
    },
    least_memory_mb: 16,
    out_of_memory_signs: &["runtime: out of memory"],
    failed_to_start: |outcome| outcome.stderr.contains("go.mod file not found"),
    threw: |outcome| outcome.stderr.contains("panic: "),
    ..Language::DEFAULTS
};

fn prepare(language: &Language, request: &Request, builder: &dyn Builder) -> Result<Runnable> {
    let tool = language.tool()?;
    let launch = GO
        .launch(&tool.path)
        .args(["build", "-o", EXECUTABLE])
        .args(request.flags)
        .arg(COPY);
    let lacks_cache = |error: &anyhow::Error| {
        let words = error
            .downcast_ref::<CompileError>()
            .map(|error| &error.words);
        words.is_some_and(|words| words.contains("build cache") || words.contains("go-build"))
    };
    let folder = match builder.build(request.step(&tool, COPY, launch.clone())) {
        // Go will not build without a cache of its own, which it keeps under HOME.
        Err(error) if lacks_cache(&error) => {
            let cache = tempfile::tempdir()?;
            builder.build(request.step(&tool, COPY, launch.env("GOCACHE", cache.path())))?
        }
        built => built?,
    };
    Ok(Runnable {
        copy_name: Some(COPY.into()),
        ..native::runnable(&GO, &folder, false)
    })
}
