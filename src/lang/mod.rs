//! The languages, with a file for each: how its programs are built, run and
//! kept warm, what a judge allows them, and how to read their errors.

mod c;
mod c_family;
mod c_platform;
mod cpp;
mod csharp;
mod go;
mod java;
mod jvm;
mod kotlin;
mod native;
mod node;
mod precompiled;
mod python;
mod recipe;
mod rust;
pub mod sanitizer;
pub mod scan;
mod tool;
mod trace;
mod unix_only;

pub use native::STACK_WATCH;
pub use recipe::{Builder, CompileError, Profile, Request, Runnable, Step, WarmRunner};
pub use tool::shebang;
pub use trace::{Sites, Trace};
pub use unix_only::unix_only_warning;

use crate::model::text::suggestion;
use crate::model::{MEGABYTE, Outcome};
use crate::sys::Launch;
use anyhow::{Result, bail};
use std::ffi::OsString;
use std::path::Path;

/// Of two that share an extension, the first is its default.
pub const LANGUAGES: &[&Language] = &[
    &c::C,
    &cpp::CPP,
    &python::PYTHON,
    &python::PYPY,
    &java::JAVA,
    &kotlin::KOTLIN,
    &node::NODE,
    &rust::RUST,
    &go::GO,
    &csharp::CSHARP,
];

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

/// Another name for a language, which may choose a standard by a compiler flag.
#[derive(Debug)]
pub struct Alias {
    name: &'static str,
    standard: Option<&'static str>,
}

impl Alias {
    const fn plain(name: &'static str) -> Self {
        Self {
            name,
            standard: None,
        }
    }

    const fn standard(name: &'static str, flag: &'static str) -> Self {
        Self {
            name,
            standard: Some(flag),
        }
    }
}

#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    pub title: &'static str,
    pub extensions: &'static [&'static str],
    aliases: &'static [Alias],
    /// The programs that can build it, in order of preference.
    tools: &'static [&'static str],
    /// Commands that run its programs, by which `--cmd` is given its allowances.
    interpreters: &'static [&'static str],
    pub install: &'static str,
    pub prepare: fn(&Request, &dyn Builder) -> Result<Runnable>,
    /// The builds that it can make beside those that run a program as it is.
    pub extra_profiles: &'static [Profile],

    /// Variables of this shell that a judge would not have, or would set otherwise.
    environment: &'static [(&'static str, Option<&'static str>)],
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
    /// Whether the runtime's own limit on nested calls ended a run.
    pub hit_recursion_limit: fn(&Outcome) -> bool,
    pub how_to_recurse_deeper: &'static str,
    pub how_to_flush: Option<&'static str>,
    /// What a failed run's ending means in this language.
    pub advice: fn(&Outcome) -> Option<&'static str>,
}

impl Language {
    /// What a language has unless its file says otherwise.
    const DEFAULTS: Self = Self {
        name: "",
        title: "",
        extensions: &[],
        aliases: &[],
        tools: &[],
        interpreters: &[],
        install: "",
        prepare: |request, _| bail!("{} cannot be built", request.path.display()),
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
        hit_recursion_limit: |_| false,
        how_to_recurse_deeper: "",
        how_to_flush: None,
        advice: |_| None,
    };

    pub fn is_installed(&self) -> bool {
        tool::candidates(self).next().is_some()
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

    /// The language whose interpreter a command such as `/usr/bin/python3.11` starts.
    pub fn of_interpreter(command: &Path) -> Option<&'static Self> {
        let is_version = |mark: char| mark.is_ascii_digit() || mark == '.';
        let name = command.file_name()?.to_str()?;
        // Windows ignores the case of a name, and PATHEXT spells endings in capitals.
        let name = if cfg!(windows) {
            name.to_lowercase()
        } else {
            name.to_owned()
        };
        let name = name.trim_end_matches(".exe").trim_end_matches(is_version);
        LANGUAGES
            .iter()
            .copied()
            .find(|language| language.interpreters.contains(&name))
    }
}

/// What to install, said for this system.
const fn install_hint(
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
const ONE_FILE: &str = "A judge runs the program as one file: it cannot import the files beside it, \
    or count on an installed package.";

/// A language, and the standard if one was named.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub language: &'static Language,
    pub standard: Option<&'static str>,
}

impl Dialect {
    pub fn named(name: &str) -> Result<Self> {
        let wanted = name.to_lowercase();
        for &language in LANGUAGES {
            let alias = language.aliases.iter().find(|alias| alias.name == wanted);
            if language.name == wanted || alias.is_some() {
                let standard = alias.and_then(|alias| alias.standard);
                return Ok(Self { language, standard });
            }
        }
        let names: Vec<_> = LANGUAGES.iter().map(|language| language.name).collect();
        let aliases = LANGUAGES
            .iter()
            .flat_map(|language| language.aliases)
            .map(|alias| alias.name);
        let hint = suggestion(name, names.iter().copied().chain(aliases));
        bail!(
            "unknown language \"{name}\".{hint} The languages are {}",
            names.join(", ")
        )
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        let language = LANGUAGES
            .iter()
            .find(|language| language.extensions.contains(&extension.as_str()))?;
        Some(Self {
            language,
            standard: None,
        })
    }
}
