//! Finds a language's compiler or interpreter.

use crate::sys::Backend;
use anyhow::{Context, Result, ensure};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Tool {
    pub path: PathBuf,
    /// Changes when the tool is replaced.
    pub identity: String,
}

/// Those of the tools that are on PATH, in the same order.
pub fn candidates(names: &[&str]) -> impl Iterator<Item = PathBuf> {
    let names = names.iter().flat_map(|name| spellings(name));
    names.filter_map(|name| which::which(name).ok())
}

/// On macOS `g++` is Apple's Clang, and the GCC that a judge has is Homebrew's `g++-14` or the like.
fn spellings(name: &str) -> Vec<String> {
    const GCC_VERSIONS: std::ops::Range<u32> = 9..25;
    let mut names = Vec::new();
    if Backend::current() == Backend::PortableUnix && ["gcc", "g++"].contains(&name) {
        names.extend(
            GCC_VERSIONS
                .rev()
                .map(|version| format!("{name}-{version}")),
        );
    }
    names.push(name.to_owned());
    names
}

impl Tool {
    pub fn at(path: PathBuf) -> Result<Self> {
        // An app of the Microsoft Store is started by a link that cannot be followed.
        let real = dunce::canonicalize(&path).unwrap_or_else(|_| path.clone());
        let facts = real
            .symlink_metadata()
            .with_context(|| format!("cannot find {}", path.display()))?;
        let identity = format!("{} {} {:?}", real.display(), facts.len(), facts.modified()?);
        Ok(Self { path, identity })
    }

    /// What the tool prints when it is given `arguments`.
    pub fn ask(&self, arguments: &[&str]) -> Result<String> {
        let output = Command::new(&self.path)
            .args(arguments)
            .stdin(Stdio::null())
            .output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{} does not work: {}",
            self.path.display(),
            complaint.trim()
        );
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// The start of a script's first line, after `#!`.
pub fn shebang(path: &Path) -> Option<String> {
    const LONGEST_LINE: u64 = 200;
    let mut start = Vec::new();
    std::fs::File::open(path)
        .ok()?
        .take(LONGEST_LINE)
        .read_to_end(&mut start)
        .ok()?;
    let line = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    Some(line.lines().next()?.to_owned())
}
