//! Kotlin.

use super::jvm::{self, CLASSES, JVM, QUICK_COMPILER};
use super::language::{Language, install_hint};
use super::recipe::{Request, Runnable};
use super::step::{Builder, Step};
use super::tool::Tool;
use anyhow::Result;
use std::path::{Path, PathBuf};

const COPY: &str = "Main.kt";

pub const KOTLIN: Language = Language {
    name: "kotlin",
    title: "Kotlin",
    extensions: &["kt"],
    tools: &["kotlinc", "kotlinc-jvm"],
    interpreters: &["kotlin"],
    install: install_hint(
        "the Kotlin compiler (conda-forge or Debian: kotlin)",
        "the Kotlin compiler (brew install kotlin)",
        "the Kotlin compiler (from kotlinlang.org)",
    ),
    prepare,
    ..JVM
};

fn prepare(language: &Language, request: &Request, builder: &dyn Builder) -> Result<Runnable> {
    let tool = language.tool()?;
    let launch = KOTLIN
        .launch(&tool.path)
        .args([QUICK_COMPILER, "-d", CLASSES])
        .args(request.flags)
        .arg(COPY);
    let classes = builder
        .build(request.step(&tool, COPY, launch))?
        .join(CLASSES);
    let main = jvm::main_class(request, &classes, "MainKt", &[])?;
    let library = match library_near(&tool.path) {
        Some(library) => library,
        None => bundled_library(&tool, builder)?,
    };
    jvm::runnable(request, builder, &classes, &main, Some(&library))
}

/// A launcher, as of snap or a version manager, hides where the compiler is. Only the compiler
/// can then give its library, in the jar of a program that has next to nothing else.
fn bundled_library(tool: &Tool, builder: &dyn Builder) -> Result<PathBuf> {
    const SOURCE: &str = "Library.kt";
    const JAR: &str = "library.jar";
    let words = [QUICK_COMPILER, SOURCE, "-include-runtime", "-d", JAR];
    let launch = KOTLIN.launch(&tool.path).args(words);
    let step = Step::compile(tool, SOURCE, "class BanryeLibrary\n", launch);
    Ok(builder.build(step)?.join(JAR))
}

/// Each way of installing the compiler keeps the library somewhere else near it.
fn library_near(compiler: &Path) -> Option<PathBuf> {
    const PLACES: [&str; 5] = [
        "lib",
        "libexec/lib",
        "libexec/kotlin/lib",
        "share/kotlin/kotlinc/lib",
        "share/java",
    ];
    let real = dunce::canonicalize(compiler).ok()?;
    let homes = real.ancestors().skip(1).take(3);
    let mut jars =
        homes.flat_map(|home| PLACES.map(|place| home.join(place).join("kotlin-stdlib.jar")));
    jars.find(|jar| jar.is_file())
}
