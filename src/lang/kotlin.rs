//! Kotlin.

use super::jvm::{self, CLASSES, JVM, QUICK_COMPILER};
use super::tool::Tool;
use super::{Builder, Language, Request, Runnable};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

const COPY: &str = "Main.kt";

pub const KOTLIN: Language = Language {
    name: "kotlin",
    title: "Kotlin",
    extensions: &["kt"],
    tools: &["kotlinc", "kotlinc-jvm"],
    interpreters: &["kotlin"],
    install: super::install_hint(
        "the Kotlin compiler (conda-forge or Debian: kotlin)",
        "the Kotlin compiler (brew install kotlin)",
        "the Kotlin compiler (from kotlinlang.org)",
    ),
    prepare,
    ..JVM
};

fn prepare(request: &Request, builder: &dyn Builder) -> Result<Runnable> {
    let tool = Tool::find(&KOTLIN)?;
    let launch = KOTLIN
        .launch(&tool.path)
        .args([QUICK_COMPILER, "-d", CLASSES])
        .args(request.flags)
        .arg(COPY);
    let classes = builder
        .build(request.step(&tool, COPY, launch))?
        .join(CLASSES);
    let main = jvm::main_class(request, &classes, "MainKt")?;
    jvm::runnable(
        request,
        builder,
        &classes,
        &main,
        Some(&standard_library(&tool.path)?),
    )
}

/// Each way of installing the compiler keeps the library somewhere else near it.
fn standard_library(compiler: &Path) -> Result<PathBuf> {
    const PLACES: [&str; 5] = [
        "lib",
        "libexec/lib",
        "libexec/kotlin/lib",
        "share/kotlin/kotlinc/lib",
        "share/java",
    ];
    let real = dunce::canonicalize(compiler)?;
    let homes = real.ancestors().skip(1).take(3);
    let mut jars =
        homes.flat_map(|home| PLACES.map(|place| home.join(place).join("kotlin-stdlib.jar")));
    jars.find(|jar| jar.is_file())
        .with_context(|| format!("cannot find kotlin-stdlib.jar near {}", real.display()))
}
