//! Runs what the JVM's languages compile.

use super::language::{Allowance, Language, StartCost, install_hint};
use super::recipe::{Request, Runnable, WarmRunner};
use super::step::{Builder, Step};
use crate::model::{MEGABYTE, Outcome, Site, WarmMode, files};
use crate::sys::Launch;
use anyhow::{Context, Result};
use cafebabe::MethodAccessFlags;
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

/// The folder that a compiler is told to write classes to.
pub const CLASSES: &str = "classes";
/// The compilers run on the JVM, and end before its optimizing compiler pays off.
pub const QUICK_COMPILER: &str = "-J-XX:TieredStopAtLevel=1";
const RUNNER: &str = "BanryeServer";
const INSTALL: &str = install_hint(
    "a JDK (Debian: apt install default-jdk-headless)",
    "a JDK (brew install --cask temurin)",
    "a JDK (from adoptium.net)",
);

const OPTIONS: [&str; 5] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];
const QUICK_JIT_ONLY: &str = "-XX:TieredStopAtLevel=1";

pub const JVM: Language = Language {
    title: "Java",
    tools: &["javac"],
    install: INSTALL,
    environment: &[
        // Class files with Korean names need a UTF-8 locale.
        ("LC_ALL", Some("C.UTF-8")),
        ("CLASSPATH", None),
        ("JAVA_TOOL_OPTIONS", None),
        ("_JAVA_OPTIONS", None),
        ("JDK_JAVA_OPTIONS", None),
    ],
    search_path_variable: Some("CLASSPATH"),
    time: Allowance { scale: 2, extra: 1 },
    memory: Allowance {
        scale: 2,
        extra: 16,
    },
    least_memory_mb: 96,
    how_to_flush: Some("the writer's flush()"),
    start_cost: StartCost::VirtualMachine,
    out_of_memory_signs: &["OutOfMemoryError"],
    failed_to_start,
    threw: |outcome| outcome.stderr.contains("Exception in thread"),
    failed_assertion,
    ..Language::DEFAULTS
};

fn failed_to_start(outcome: &Outcome) -> bool {
    const SIGNS: [&str; 4] = [
        "Could not create the Java Virtual Machine",
        "during initialization of VM",
        "Could not find or load main class",
        "Unable to access jarfile",
    ];
    SIGNS
        .iter()
        .any(|sign| outcome.stdout.contains(sign) || outcome.stderr.contains(sign))
}

fn failed_assertion(stderr: &str, _source: &str) -> Option<String> {
    let (_, rest) = stderr.split_once("\" java.lang.AssertionError")?;
    let mut lines = rest.lines();
    Some(match lines.next()?.strip_prefix(": ") {
        Some(message) => message.to_owned(),
        None => format!("an assertion {}", lines.next()?.trim()),
    })
}

/// The judge's stack, compiler and properties.
fn judges_options(site: Option<Site>, memory_mb: u64) -> Vec<String> {
    /// The JVM refuses a larger stack.
    const MOST_STACK_MB: u64 = 1024;
    let (stack_mb, others): (u64, &[&str]) = match site {
        Some(Site::AtCoder) => (memory_mb.clamp(1, MOST_STACK_MB), &["-DONLINE_JUDGE=true"]),
        Some(Site::Boj) => (512, &["-DONLINE_JUDGE=1", "-DBOJ=1"]),
        Some(Site::Codeforces) => (64, &["-DONLINE_JUDGE=true", QUICK_JIT_ONLY]),
        Some(Site::Kattis) => (64, &[]),
        None => (512, &["-DONLINE_JUDGE=true"]),
    };
    let others = others.iter().map(|&option| option.to_owned());
    others.chain([format!("-Xss{stack_mb}m")]).collect()
}

/// How the judge's heap starts, which decides how much of a run goes to collecting garbage.
fn judges_heap(site: Option<Site>, memory_mb: u64) -> Vec<String> {
    match site {
        Some(Site::Codeforces) => vec!["-Xms8m".into(), "-XX:NewRatio=5".into()],
        Some(Site::Kattis) => vec![format!("-Xms{}m", memory_mb.clamp(8, 8192))],
        // AtCoder leaves it to the JVM, which goes by a machine that is not this one.
        Some(Site::Boj | Site::AtCoder) | None => vec!["-Xms1024m".into()],
    }
}

/// A small young generation keeps garbage from counting as the program's memory. An old one that
/// starts at under half of the limit is collected before it reaches the limit, and seldom.
fn frugal_heap(memory_mb: u64) -> [String; 2] {
    let start_mb = (memory_mb / 2).clamp(64, 1024);
    [format!("-Xms{start_mb}m"), "-Xmn32m".into()]
}

/// The `java` that belongs to `javac`, so that it can run what that compiles.
pub(super) fn java() -> Result<PathBuf> {
    let javac = which::which("javac")
        .ok()
        .and_then(|javac| dunce::canonicalize(javac).ok());
    let beside_javac = javac
        .map(|javac| javac.with_file_name("java").with_extension(EXE_EXTENSION))
        .filter(|java| java.is_file());
    let java = beside_javac.or_else(|| which::which("java").ok());
    java.with_context(|| format!("java is not on PATH; install {INSTALL}"))
}

/// Runs the class `main` of `classes`, with a language's own `library` if it has one.
pub fn runnable(
    request: &Request,
    builder: &dyn Builder,
    classes: &Path,
    main: &str,
    library: Option<&Path>,
) -> Result<Runnable> {
    let memory_mb = request.memory / MEGABYTE;
    let mut java = JVM.launch(java()?).args(OPTIONS);
    java = java.args(judges_options(request.site, memory_mb));
    // The heap is roomy so that the limit on resident memory decides, not the collector's layout.
    java = java.arg(format!("-Xmx{}m", (2 * memory_mb).clamp(1920, 65_536)));
    // A judge runs a solution without its assertions, but the problem's own programs mean them.
    if !request.is_submission {
        java = java.arg("-ea");
    }
    let frugal = java.clone().args(frugal_heap(memory_mb));
    let java = java.args(judges_heap(request.site, memory_mb));
    let with_classpath = |launch: Launch, folder: &Path| -> Result<Launch> {
        Ok(launch
            .arg("-cp")
            .arg(std::env::join_paths([folder].into_iter().chain(library))?))
    };
    let mut runnable = Runnable {
        cold: with_classpath(java, classes)?.arg(main),
        frugal: Some(with_classpath(frugal.clone(), classes)?.arg(main)),
        ..Runnable::default()
    };
    if let Ok(runner) = build_runner(builder) {
        // The optimizing compiler would spend more on classes that are thrown away than it saves.
        let launch = with_classpath(frugal.arg(QUICK_JIT_ONLY), &runner)?;
        runnable.warm.push(WarmRunner {
            mode: WarmMode::Shared("one JVM with a fresh class loader for each run"),
            launch: launch.arg(RUNNER).arg(classes).arg(main),
            is_single_threaded: false,
        });
    }
    Ok(runnable)
}

fn build_runner(builder: &dyn Builder) -> Result<PathBuf> {
    let tool = JVM.tool()?;
    let file = format!("{RUNNER}.java");
    let launch =
        JVM.launch(&tool.path)
            .args([QUICK_COMPILER, "-XDstringConcat=inline", "-d", ".", &file]);
    builder.build(Step::compile(
        &tool,
        &file,
        include_str!("runners/BanryeServer.java"),
        launch,
    ))
}

/// A class with a `main`. The fields are in order of weight, and the least such class is run.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entrance {
    lacks_classic_main: bool,
    is_not_named_main: bool,
    is_not_preferred: bool,
    name: String,
}

/// The dotted name of the class to run. If several could, `Main` wins, then `preferred`. The
/// `imported` ones are another file's.
pub fn main_class(
    request: &Request,
    classes: &Path,
    preferred: &str,
    imported: &[String],
) -> Result<String> {
    let mut entrances = Vec::new();
    let mut folders = vec![classes.to_owned()];
    while let Some(folder) = folders.pop() {
        for path in files::list(&folder).unwrap_or_default() {
            if path.is_dir() {
                folders.push(path);
            } else {
                entrances.extend(entrance(&std::fs::read(&path)?, preferred));
            }
        }
    }
    entrances.retain(|entrance| !imported.contains(&entrance.name));
    let best = entrances.into_iter().min().map(|entrance| entrance.name);
    best.with_context(|| {
        format!(
            "cannot run {}: the program has no main method",
            request.path.display()
        )
    })
}

fn entrance(class_file: &[u8], preferred: &str) -> Option<Entrance> {
    let mut options = cafebabe::ParseOptions::default();
    let class =
        cafebabe::parse_class_with_options(class_file, options.parse_bytecode(false)).ok()?;
    let mains = class.methods.iter().filter(|method| method.name == "main");
    let is_classic = |method: &cafebabe::MethodInfo| match method.descriptor.to_string().as_str() {
        "([Ljava/lang/String;)V" => Some(method.access_flags.contains(MethodAccessFlags::STATIC)),
        "()V" => Some(false),
        _ => None,
    };
    let has_classic_main = mains.filter_map(is_classic).max()?;
    let name = class.this_class.replace('/', ".");
    let simple_name = name.rsplit('.').next()?;
    Some(Entrance {
        lacks_classic_main: !has_classic_main,
        is_not_named_main: simple_name != "Main",
        is_not_preferred: simple_name != preferred,
        name,
    })
}
