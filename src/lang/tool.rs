//! Finds a language's compiler or interpreter.

use super::Language;
use anyhow::{Context, Result, ensure};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Tool {
    pub path: PathBuf,
    /// Changes when the tool is replaced.
    pub identity: String,
}

impl Tool {
    pub fn find(language: &Language) -> Result<Self> {
        let path = language
            .tools
            .iter()
            .find_map(|name| which::which(name).ok());
        Self::at(path.with_context(|| {
            let Language { title, install, .. } = language;
            format!(
                "{title} needs {}, which is not on PATH; install {install}",
                language.tools[0]
            )
        })?)
    }

    pub fn at(path: PathBuf) -> Result<Self> {
        let real = path
            .canonicalize()
            .with_context(|| format!("cannot find {}", path.display()))?;
        let facts = real.metadata()?;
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
