//! What a language is asked to prepare, and what it hands back.

use super::step::Step;
use super::tool::Tool;
use super::trace::Sites;
use crate::model::{Site, WarmMode, files};
use crate::sys::Launch;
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
    /// Has the 32-bit `long` of a judge that runs Windows.
    NarrowLong,
    /// Stops where a wider value is cut to an `int`.
    Narrowing,
    /// Holds many mutants, of which each run picks one.
    Mutants,
}

pub struct Request<'a> {
    /// The user's file.
    pub path: &'a Path,
    /// Its text, in UTF-8.
    pub text: &'a str,
    /// The compiler flag for the standard, if one was named.
    pub standard: Option<&'a str>,
    /// The judge whose flags it gets.
    pub site: Option<Site>,
    /// It goes to a judge, which takes one file.
    pub is_submission: bool,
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

    /// The names that the judge defines for a preprocessor.
    pub(super) fn defines(&self) -> &'static [&'static str] {
        match self.site {
            Some(Site::AtCoder) => &["ONLINE_JUDGE", "ATCODER"],
            Some(Site::Boj) => &["ONLINE_JUDGE", "BOJ"],
            Some(Site::Codeforces) | None => &["ONLINE_JUDGE"],
            Some(Site::Kattis) => &[],
        }
    }

    /// The source's folder, as an absolute path.
    pub(super) fn folder(&self) -> std::io::Result<PathBuf> {
        Ok(std::path::absolute(self.path)?.with_file_name(""))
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
    /// Runs it with less room for garbage, which is slower: for when `cold` runs out of memory.
    pub frugal: Option<Launch>,
    /// Words that the judge puts on its command line.
    pub arguments: &'static [&'static str],
    /// The user's files that it uses and no compiler has listed, beside the source.
    pub neighbours: Vec<PathBuf>,
    /// The name of our copy of the source, which its error messages mention.
    pub copy_name: Option<String>,
    /// Its output could depend on the order of hashed strings.
    pub may_depend_on_hashing: bool,
    /// The compiler flag for the standard that it was built with, if several could have been.
    pub standard: Option<String>,
    /// For a traced build.
    pub sites: Option<Sites>,
    /// The stack that it was linked with, which it gets whatever a run's limits are.
    pub linked_stack: Option<u64>,
    pub notes: Vec<String>,
    /// How it may behave otherwise here than on a judge, which matters in any role.
    pub warnings: Vec<String>,
}
