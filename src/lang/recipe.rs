//! What a language is asked to prepare, the builds that it may ask for, and
//! what it hands back.

use super::tool::Tool;
use super::{Dialect, Sites};
use crate::model::{WarmMode, files};
use crate::sys::Launch;
use anyhow::Result;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// What a build is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// Exactly as the judge builds it.
    #[default]
    Judge,
    /// A generator or a validator, which takes longer to build than to run.
    Helper,
    /// A validator again, for inputs so large that the longer build pays.
    Optimized,
    /// A checker or an interactor, whose exit status is a verdict.
    Checker,
    /// Counts the blocks that it runs.
    Traced,
    /// Stops at undefined behaviour.
    Sanitized,
}

pub struct Request<'a> {
    /// The user's file.
    pub path: &'a Path,
    /// Its text, in UTF-8.
    pub text: &'a str,
    pub dialect: Dialect,
    pub profile: Profile,
    /// The user's own flags, with the files that they name made absolute.
    pub flags: &'a [OsString],
    /// Searched for headers, after the file's own folder.
    pub includes: &'a [PathBuf],
    /// The memory limit, in bytes.
    pub memory: u64,
}

impl Request<'_> {
    pub fn has_flag(&self, prefix: &str) -> bool {
        self.flags
            .iter()
            .any(|flag| flag.to_string_lossy().starts_with(prefix))
    }

    /// A step that runs `launch` beside a copy of the source named `copy`.
    pub(super) fn step(&self, tool: &Tool, copy: &str, launch: Launch) -> Step {
        Step {
            shown_name: self.path.display().to_string(),
            ..Step::compile(tool, copy, self.text, launch)
        }
    }

    /// Says that the judge's default standard would not do.
    pub(super) fn standard_note(&self, flag: &str) -> String {
        let name = files::name_of(self.path);
        format!("{name} compiles only with {flag}; choose that standard on the judge")
    }
}

/// Words that make a step quicker and change nothing else. They can be added once `step` has
/// been built, which is left to the background.
#[derive(Clone)]
pub struct Shortcut {
    pub step: Box<Step>,
    /// Takes the folder that `step` has filled.
    pub words: fn(&Path) -> Vec<OsString>,
}

/// Writes a file in an empty folder, and perhaps runs a tool there.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Step {
    pub file_name: String,
    pub text: String,
    /// What to call the file in a message.
    pub shown_name: String,
    pub launch: Option<Launch>,
    #[serde(skip)]
    pub shortcut: Option<Shortcut>,
    /// Changes when the tool is replaced.
    pub tool_identity: String,
    /// The folder gets a `dev/stdin`.
    pub links_stdin: bool,
}

impl Step {
    pub(super) fn store(file_name: &str, text: &str) -> Self {
        Self {
            file_name: file_name.to_owned(),
            text: text.to_owned(),
            shown_name: file_name.to_owned(),
            launch: None,
            shortcut: None,
            tool_identity: String::new(),
            links_stdin: false,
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
}

/// A process that stays up, and runs the program once for each request.
pub struct WarmRunner {
    pub mode: WarmMode,
    pub launch: Launch,
    /// It has no threads of its own that could use a second core.
    pub is_single_threaded: bool,
}

/// A program that is ready to run.
#[derive(Default)]
pub struct Runnable {
    pub cold: Launch,
    /// The fastest first; each is safer than the one before.
    pub warm: Vec<WarmRunner>,
    /// Runs it with the runtime's limit on nested calls raised to a million.
    pub deep_recursion: Option<Launch>,
    /// The name of our copy of the source, which its error messages mention.
    pub copy_name: Option<String>,
    /// Its output could depend on the order of hashed strings.
    pub may_depend_on_hashing: bool,
    /// For a traced build.
    pub sites: Option<Sites>,
    /// The stack that it was linked with, which it gets whatever a run's limits are.
    pub linked_stack: Option<u64>,
    pub notes: Vec<String>,
    /// How it may behave otherwise here than on a judge, which matters in any role.
    pub warnings: Vec<String>,
}
