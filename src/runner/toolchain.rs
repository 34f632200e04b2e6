//! Finds compilers and interpreters, and the environment that they run in.

use super::keeper::Launch;
use super::language::{Language, Platform};
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Tool {
    pub path: PathBuf,
    /// Changes when the tool is replaced.
    pub identity: String,
}

/// The start of a script's first line, after `#!`.
pub fn shebang(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    std::fs::File::open(path)
        .ok()?
        .take(200)
        .read_to_end(&mut start)
        .ok()?;
    Some(
        String::from_utf8_lossy(start.strip_prefix(b"#!")?)
            .split('\n')
            .next()?
            .to_owned(),
    )
}

fn ask(tool: &Path, arguments: &[&str]) -> Result<PathBuf> {
    let output = Command::new(tool)
        .args(arguments)
        .stdin(Stdio::null())
        .output()?;
    if !output.status.success() {
        bail!(
            "{} does not work: {}",
            tool.display(),
            String::from_utf8_lossy(&output.stderr).trim()
        );
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

pub fn find(language: &Language) -> Result<Tool> {
    let missing = || {
        format!(
            "{} needs {}, which is not on PATH; install {}",
            language.title, language.tools[0], language.install
        )
    };
    let mut path = language
        .tools
        .iter()
        .find_map(|name| which::which(name).ok())
        .with_context(missing)?;
    // Version managers put a stand-in on PATH, which is slow and hides a change of version.
    if language.platform == Platform::Python && shebang(&path).is_some() {
        path = ask(&path, &["-c", "import sys; print(sys.executable)"])?;
    } else if language.name == "rust" {
        path = Some(ask(&path, &["--print", "sysroot"])?.join("bin/rustc"))
            .filter(|real| real.is_file())
            .unwrap_or(path);
    }
    let real = path.canonicalize().with_context(missing)?;
    let facts = real.metadata()?;
    Ok(Tool {
        identity: format!(
            "{} {} {}.{}",
            real.display(),
            facts.len(),
            facts.mtime(),
            facts.mtime_nsec()
        ),
        path,
    })
}

/// The `java` that belongs to `javac`, so that it can run what that compiles.
pub fn java() -> Result<PathBuf> {
    let beside_javac = which::which("javac")
        .ok()
        .and_then(|javac| Some(javac.canonicalize().ok()?.with_file_name("java")));
    let java = beside_javac
        .filter(|java| java.is_file())
        .or_else(|| which::which("java").ok());
    java.context("java is not on PATH; install a JDK (Debian: apt install default-jdk-headless)")
}

pub fn kotlin_library(compiler: &Path) -> Result<PathBuf> {
    let real = compiler.canonicalize()?;
    let places = [
        "lib",
        "libexec/lib",
        "libexec/kotlin/lib",
        "share/kotlin/kotlinc/lib",
        "share/java",
    ];
    let mut jars = real
        .ancestors()
        .skip(1)
        .take(3)
        .flat_map(|home| places.map(|place| home.join(place).join("kotlin-stdlib.jar")));
    jars.find(|jar| jar.is_file())
        .with_context(|| format!("cannot find kotlin-stdlib.jar near {}", real.display()))
}

/// A launch without the settings of this shell that a judge would not have.
pub fn launch(words: Vec<OsString>, language: &Language) -> Launch {
    let settings: &[(&str, Option<&str>)] = match language.platform {
        Platform::Python => &[
            ("PYTHONUNBUFFERED", None),
            ("PYTHONINSPECT", None),
            ("PYTHONOPTIMIZE", None),
            ("PYTHONIOENCODING", Some("utf-8")),
            ("PYTHONHASHSEED", Some("0")),
            // PyPy sizes its nursery by the CPU's cache, which can be a large part of the memory limit.
            ("PYPY_GC_NURSERY", Some("4MB")),
        ],
        // Class files with Korean names need a UTF-8 locale.
        Platform::Jvm => &[
            ("LC_ALL", Some("C.UTF-8")),
            ("CLASSPATH", None),
            ("JAVA_TOOL_OPTIONS", None),
            ("_JAVA_OPTIONS", None),
            ("JDK_JAVA_OPTIONS", None),
        ],
        // Node colours numbers under FORCE_COLOR, and reads extra certificates at every start.
        Platform::Node => &[
            ("FORCE_COLOR", None),
            ("NODE_OPTIONS", None),
            ("NODE_EXTRA_CA_CERTS", None),
        ],
        Platform::Forkable | Platform::Native => &[],
    };
    let environment = settings
        .iter()
        .map(|&(name, value)| (name.to_owned(), value.map(OsString::from)))
        .collect();
    // Many node programs read `./dev/stdin`, or that beside their own file: a build's folder gets it too.
    Launch {
        words,
        environment,
        links_stdin: language.platform == Platform::Node,
        ..Launch::default()
    }
}
