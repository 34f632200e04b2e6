//! The builds that a language may ask for.

use super::tool::Tool;
use crate::sys::{self, Launch};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// In the folder of a step that [keeps them](Step::keeps_words): what its tool printed.
pub const TOOL_WORDS: &str = "tool-words.txt";

/// Words that make a step quicker and change nothing else. They can be added once `step` has
/// been built, which is left to the background.
#[derive(Clone)]
pub struct Shortcut {
    pub step: Box<Step>,
    /// Takes the folder that `step` has filled.
    pub words: fn(&Path) -> Vec<OsString>,
}

/// The folders in which a C or C++ compiler looks for headers.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HeaderSearch {
    /// Those that the user has chosen, in order.
    pub own: Vec<PathBuf>,
    /// Those that come with the compiler and the system.
    pub stock: Vec<PathBuf>,
}

/// A copy of a file that the source imports.
#[derive(Clone, Serialize, Deserialize)]
pub struct Neighbour {
    /// Its path from the source's folder.
    pub name: PathBuf,
    pub text: String,
}

/// Writes a file in an empty folder, and perhaps runs a tool there.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub file_name: String,
    pub text: String,
    /// Written beside the file.
    pub neighbours: Vec<Neighbour>,
    /// What to call the file in a message.
    pub shown_name: String,
    pub launch: Option<Launch>,
    #[serde(skip)]
    pub shortcut: Option<Shortcut>,
    /// Changes when the tool is replaced.
    pub tool_identity: String,
    /// The folder gets a `dev/stdin`.
    pub links_stdin: bool,
    pub header_search: Option<HeaderSearch>,
    /// The folder gets [`TOOL_WORDS`].
    pub keeps_words: bool,
}

impl Step {
    pub(super) fn store(file_name: &str, text: &str) -> Self {
        Self {
            file_name: file_name.to_owned(),
            text: text.to_owned(),
            neighbours: Vec::new(),
            shown_name: file_name.to_owned(),
            launch: None,
            shortcut: None,
            tool_identity: String::new(),
            links_stdin: false,
            header_search: None,
            keeps_words: false,
        }
    }

    pub(super) fn compile(tool: &Tool, file_name: &str, text: &str, launch: Launch) -> Self {
        Self {
            launch: Some(launch),
            tool_identity: tool.identity.clone(),
            ..Self::store(file_name, text)
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{file} does not compile:\n{words}")]
pub struct CompileError {
    pub file: String,
    pub words: String,
    /// The lines of the source that the compiler names, however many there are.
    pub lines: Vec<usize>,
}

/// Does steps, or finds their results from an earlier run.
pub trait Builder {
    /// The index of the first step that succeeds, and the folder that it
    /// filled. If none does, the error is the first one's [`CompileError`].
    fn build_any(&self, steps: &[Step]) -> Result<(usize, PathBuf)>;

    fn build(&self, step: Step) -> Result<PathBuf> {
        let (_, folder) = self.build_any(&[step])?;
        Ok(folder)
    }

    /// What the step's tool prints, on both streams. It is asked only once.
    fn ask(&self, step: Step) -> Result<String> {
        let step = Step {
            keeps_words: true,
            ..step
        };
        Ok(std::fs::read_to_string(self.build(step)?.join(TOOL_WORDS))?)
    }

    /// Does the step whatever the cache holds, for a tool that has its own, and gives its stdout.
    fn run(&self, step: Step) -> Result<String>;

    /// A folder with a copy of `file` as it is now, called `name`.
    fn keep(&self, file: &Path, name: &str) -> Result<PathBuf>;
}

/// The files that a compiler's list of Make rules says that it read.
pub fn files_in_rules(list: &Path) -> Result<Vec<PathBuf>> {
    let text = read_rules(list)?;
    let rules = depfile::parse(&text)
        .ok()
        .context("cannot read the compiler's list of the files that it read")?;
    let names = rules.iter().flat_map(|(_, names)| names);
    Ok(names.map(|name| PathBuf::from(name.as_ref())).collect())
}

/// The rules without comments, in which a backslash is left only where it escapes a space or a line's end.
fn read_rules(list: &Path) -> Result<String> {
    let bytes = sys::plain_text(std::fs::read(list)?);
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.split_inclusive('\n');
    let rules: String = lines.filter(|line| !line.starts_with("# ")).collect();
    let rules = rules.replace("\\#", "#");
    if cfg!(unix) {
        return Ok(rules);
    }
    let is_escape = |at: usize| rules[at + 1..].starts_with([' ', '\n']);
    let mended = |(at, mark)| {
        if mark == '\\' && !is_escape(at) {
            '/'
        } else {
            mark
        }
    };
    Ok(rules.char_indices().map(mended).collect())
}
