//! What banrye must know of a language.

use super::recipe::{Profile, Request, Runnable};
use super::step::Builder;
use super::tool::{self, Tool};
use crate::model::{MEGABYTE, Outcome};
use crate::sys::Launch;
use anyhow::{Context, Result, bail};
use std::ffi::OsString;

/// `scale` times the problem's limit, plus `extra` seconds or megabytes.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub scale: u32,
    pub extra: u32,
}

impl Allowance {
    pub const AS_STATED: Self = Self { scale: 1, extra: 0 };
}

/// What starting a fresh process costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartCost {
    /// About a millisecond.
    Native,
    /// Tens of milliseconds.
    Interpreter,
    /// About a tenth of a second.
    VirtualMachine,
}

#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    pub title: &'static str,
    pub extensions: &'static [&'static str],
    pub(super) aliases: &'static [&'static str],
    /// The compiler flag for the standard with this number, as in `cpp20`.
    pub(super) standard: fn(u32) -> Option<String>,
    /// The programs that can build it, in order of preference.
    pub(super) tools: &'static [&'static str],
    /// Commands that run its programs, by which `--cmd` is given its allowances.
    pub(super) interpreters: &'static [&'static str],
    pub install: &'static str,
    pub prepare: fn(&Language, &Request, &dyn Builder) -> Result<Runnable>,
    /// The builds that it can make beside those that run a program as it is.
    pub extra_profiles: &'static [Profile],

    /// Variables of this shell that a judge would not have, or would set otherwise.
    pub(super) environment: &'static [(&'static str, Option<&'static str>)],
    /// The variable that seeds its string hashes, if they differ between runs.
    pub hash_seed_variable: Option<&'static str>,
    /// The variable that tells a command of its where the user's classes are.
    pub search_path_variable: Option<&'static str>,
    /// Its programs may read stdin as `./dev/stdin`.
    pub reads_relative_stdin: bool,
    pub line_comment: &'static str,

    pub time: Allowance,
    pub memory: Allowance,
    /// Under this, its runtime would pass the limit before the program had stored anything.
    pub least_memory_mb: u64,
    pub least_stack: u64,
    pub start_cost: StartCost,

    /// What its runtime says on stderr when an allocation fails.
    pub out_of_memory_signs: &'static [&'static str],
    /// What its runtime says on stderr when it has used the stack that it was linked with.
    pub stack_overflow_signs: &'static [&'static str],
    /// Whether a run's output shows that the runtime never got as far as the program.
    pub failed_to_start: fn(&Outcome) -> bool,
    /// Whether a crash is of a kind that no input could cause, such as a misspelt name.
    pub crashed_by_own_bug: fn(&Outcome) -> bool,
    /// Whether a crash was an uncaught exception, and not an exit on purpose.
    pub threw: fn(&Outcome) -> bool,
    /// The message of the assertion whose failure ended a run, given its stderr and the source.
    pub failed_assertion: fn(&str, &str) -> Option<String>,
    /// The name of the module whose absence ended a run.
    pub missing_module: fn(&Outcome) -> Option<String>,
    /// Whether the runtime's own limit on nested calls ended a run.
    pub hit_recursion_limit: fn(&Outcome) -> bool,
    pub how_to_recurse_deeper: &'static str,
    pub how_to_flush: Option<&'static str>,
    /// What a failed run's ending means in this language.
    pub advice: fn(&Outcome) -> Option<&'static str>,
}

impl Language {
    /// What a language has unless its file says otherwise.
    pub(super) const DEFAULTS: Self = Self {
        name: "",
        title: "",
        extensions: &[],
        aliases: &[],
        standard: |_| None,
        tools: &[],
        interpreters: &[],
        install: "",
        prepare: |_, request, _| bail!("{} cannot be built", request.path.display()),
        extra_profiles: &[],
        environment: &[],
        hash_seed_variable: None,
        search_path_variable: None,
        reads_relative_stdin: false,
        line_comment: "//",
        time: Allowance::AS_STATED,
        memory: Allowance::AS_STATED,
        least_memory_mb: 0,
        least_stack: 8 * MEGABYTE,
        start_cost: StartCost::Native,
        out_of_memory_signs: &[],
        stack_overflow_signs: &[],
        failed_to_start: |_| false,
        crashed_by_own_bug: |_| false,
        threw: |_| false,
        failed_assertion: |_, _| None,
        missing_module: |_| None,
        hit_recursion_limit: |_| false,
        how_to_recurse_deeper: "",
        how_to_flush: None,
        advice: |_| None,
    };

    pub fn is_installed(&self) -> bool {
        tool::candidates(self.tools).next().is_some()
    }

    /// The best of its tools that is installed.
    pub(super) fn tool(&self) -> Result<Tool> {
        let path = tool::candidates(self.tools).next().with_context(|| {
            let Self { title, install, .. } = self;
            let name = self.tools[0];
            format!("{title} needs {name}, which is not on PATH; install {install}")
        });
        Tool::at(path?)
    }

    /// Starts `program` in the environment that a judge gives this language.
    pub fn launch(&self, program: impl Into<OsString>) -> Launch {
        let setting =
            |&(name, value): &(&str, Option<&str>)| (name.to_owned(), value.map(OsString::from));
        Launch {
            environment: self.environment.iter().map(setting).collect(),
            ..Launch::new(program)
        }
    }
}

/// What to install, said for this system.
pub const fn install_hint(
    linux: &'static str,
    macos: &'static str,
    windows: &'static str,
) -> &'static str {
    if cfg!(windows) {
        windows
    } else if cfg!(target_os = "macos") {
        macos
    } else {
        linux
    }
}

/// Advice that several languages give.
pub const ONE_FILE: &str =
    "A judge runs the program as one file: it cannot import the files beside it.";
