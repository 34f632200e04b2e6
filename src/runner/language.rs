//! The languages, as data: how the judge builds and runs each, and what extra
//! time and memory it allows.

use crate::model::outcome::{JudgeLimits, Limits, MEGABYTE};
use crate::model::text::suggestion;
use anyhow::{Result, bail};
use std::path::Path;
use std::time::Duration;

const OUTPUT_LIMIT: u64 = 2 * MEGABYTE;

/// Which warm runner and which source handling a language gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    /// Native code that can have the fork server linked in.
    Forkable,
    Native,
    Python,
    Jvm,
    Node,
}

/// `scale` times the problem's limit, plus `extra` seconds or megabytes.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    scale: u32,
    extra: u32,
}

/// In commands, `{tool}`, `{source}`, `{dir}`, `{flags}`, `{shim}`, `{java}`,
/// `{heap}`, `{classpath}` and `{main}` are filled in by the build.
#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    pub title: &'static str,
    pub extensions: &'static [&'static str],
    /// The programs that can build it, in order of preference.
    pub tools: &'static [&'static str],
    pub install: &'static str,
    pub platform: Platform,
    pub compile: &'static [&'static str],
    pub run: &'static [&'static str],
    /// Flags to retry with when the default standard rejects a program.
    pub other_standards: &'static [&'static str],
    time: Allowance,
    memory: Allowance,
}

const AS_STATED: Allowance = Allowance { scale: 1, extra: 0 };
const PYTHON_CHECK: &[&str] = &[
    "{tool}",
    "-c",
    "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')",
    "{source}",
];
/// A small young generation keeps garbage from counting as the program's memory.
#[rustfmt::skip]
const JVM_RUN: &[&str] = &[
    "{java}", "-Xss512m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xms64m", "-Xmn32m", "-Xmx{heap}",
    "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", "-cp", "{classpath}", "{main}",
];

#[rustfmt::skip]
pub const LANGUAGES: &[Language] = &[
    Language {
        name: "c", title: "C", extensions: &["c"], tools: &["gcc", "cc", "clang"],
        install: "gcc (Debian: apt install gcc)", platform: Platform::Forkable,
        compile: &["{tool}", "{source}", "{shim}", "-o", "program", "-O2", "-Wall", "-static", "-std=gnu11", "-DONLINE_JUDGE", "-DBOJ", "{flags}", "-lm"],
        run: &["{dir}/program"], other_standards: &[], time: AS_STATED, memory: AS_STATED,
    },
    Language {
        name: "cpp", title: "C++", extensions: &["cpp", "cc", "cxx", "c++"], tools: &["g++", "c++", "clang++"],
        install: "g++ (Debian: apt install g++)", platform: Platform::Forkable,
        compile: &["{tool}", "{source}", "{shim}", "-o", "program", "-O2", "-Wall", "-static", "-std=gnu++17", "-DONLINE_JUDGE", "-DBOJ", "{flags}", "-lm"],
        run: &["{dir}/program"], other_standards: &["-std=gnu++2b", "-std=gnu++14"], time: AS_STATED, memory: AS_STATED,
    },
    Language {
        name: "python", title: "Python", extensions: &["py"], tools: &["python3", "python"],
        install: "Python 3 (Debian: apt install python3)", platform: Platform::Python,
        compile: PYTHON_CHECK, run: &["{tool}", "{flags}", "{dir}/{source}"], other_standards: &[],
        time: Allowance { scale: 3, extra: 2 }, memory: Allowance { scale: 2, extra: 32 },
    },
    Language {
        name: "pypy", title: "PyPy", extensions: &["py"], tools: &["pypy3", "pypy"],
        install: "PyPy 3 (Debian: apt install pypy3)", platform: Platform::Python,
        compile: PYTHON_CHECK, run: &["{tool}", "{flags}", "{dir}/{source}"], other_standards: &[],
        time: Allowance { scale: 3, extra: 2 }, memory: Allowance { scale: 2, extra: 128 },
    },
    Language {
        name: "java", title: "Java", extensions: &["java"], tools: &["javac"],
        install: "a JDK (Debian: apt install default-jdk-headless)", platform: Platform::Jvm,
        compile: &["{tool}", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-XDstringConcat=inline", "-d", "classes", "{flags}", "{source}"],
        run: JVM_RUN, other_standards: &[],
        time: Allowance { scale: 2, extra: 1 }, memory: Allowance { scale: 2, extra: 16 },
    },
    Language {
        name: "kotlin", title: "Kotlin", extensions: &["kt"], tools: &["kotlinc", "kotlinc-jvm"],
        install: "the Kotlin compiler (conda-forge or Debian: kotlin)", platform: Platform::Jvm,
        compile: &["{tool}", "-J-XX:TieredStopAtLevel=1", "-d", "classes", "{flags}", "{source}"],
        run: JVM_RUN, other_standards: &[],
        time: Allowance { scale: 2, extra: 1 }, memory: Allowance { scale: 2, extra: 16 },
    },
    Language {
        name: "node", title: "JavaScript", extensions: &["js", "cjs"], tools: &["node", "nodejs"],
        install: "Node.js (Debian: apt install nodejs)", platform: Platform::Node,
        compile: &["{tool}", "--check", "{source}"],
        run: &["{tool}", "--stack-size=65536", "{flags}", "{dir}/{source}"], other_standards: &[],
        time: Allowance { scale: 3, extra: 2 }, memory: Allowance { scale: 2, extra: 0 },
    },
    Language {
        name: "rust", title: "Rust", extensions: &["rs"], tools: &["rustc"],
        install: "rustc (https://rustup.rs)", platform: Platform::Forkable,
        compile: &["{tool}", "{source}", "-o", "program", "-O", "--edition=2021", "-Clink-arg={shim}", "{flags}"],
        run: &["{dir}/program"], other_standards: &["--edition=2018", "--edition=2024"],
        time: AS_STATED, memory: Allowance { scale: 1, extra: 16 },
    },
    Language {
        name: "go", title: "Go", extensions: &["go"], tools: &["go"],
        install: "Go (Debian: apt install golang-go)", platform: Platform::Native,
        compile: &["{tool}", "build", "-o", "program", "{flags}", "{source}"],
        run: &["{dir}/program"], other_standards: &[],
        time: Allowance { scale: 1, extra: 2 }, memory: Allowance { scale: 1, extra: 512 },
    },
];

impl Language {
    pub fn is_installed(&self) -> bool {
        self.tools.iter().any(|tool| which::which(tool).is_ok())
    }
}

/// Other names that `--lang` and problem folders use: the language, and a flag for it.
const ALIASES: &[(&str, &str, Option<&str>)] = &[
    ("c99", "c", Some("-std=gnu99")),
    ("c11", "c", Some("-std=gnu11")),
    ("c++", "cpp", None),
    ("cpp11", "cpp", Some("-std=gnu++11")),
    ("cpp14", "cpp", Some("-std=gnu++14")),
    ("cpp17", "cpp", Some("-std=gnu++17")),
    ("cpp20", "cpp", Some("-std=gnu++20")),
    ("cpp23", "cpp", Some("-std=gnu++2b")),
    ("py", "python", None),
    ("python3", "python", None),
    ("pypy3", "pypy", None),
    ("js", "node", None),
    ("javascript", "node", None),
    ("nodejs", "node", None),
    ("rust2018", "rust", Some("--edition=2018")),
    ("rust2021", "rust", Some("--edition=2021")),
    ("rust2024", "rust", Some("--edition=2024")),
    ("golang", "go", None),
];

/// A language, and the standard if one was named.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub language: &'static Language,
    pub standard: Option<&'static str>,
}

impl Dialect {
    pub fn named(name: &str) -> Result<Self> {
        let lower = name.to_lowercase();
        let alias = ALIASES.iter().find(|alias| alias.0 == lower);
        let (wanted, standard) = alias.map_or((lower.as_str(), None), |alias| (alias.1, alias.2));
        let Some(language) = LANGUAGES.iter().find(|language| language.name == wanted) else {
            let names = || LANGUAGES.iter().map(|language| language.name);
            let hint = suggestion(name, names().chain(ALIASES.iter().map(|alias| alias.0)));
            bail!(
                "unknown language \"{name}\".{hint} The languages are {}",
                names().collect::<Vec<_>>().join(", ")
            );
        };
        Ok(Self { language, standard })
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

/// The language whose interpreter a command such as `/usr/bin/python3.11` starts.
pub fn of_interpreter(command: &Path) -> Option<&'static Language> {
    let name = command
        .file_name()?
        .to_str()?
        .trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == '.');
    let language = Dialect::named(name).ok()?.language;
    matches!(
        language.platform,
        Platform::Python | Platform::Jvm | Platform::Node
    )
    .then_some(language)
}

/// Under this, a runtime would pass the limit here before the program had stored anything.
fn least_megabytes(language: Option<&Language>) -> u64 {
    match language.map(|language| language.platform) {
        Some(Platform::Jvm) => 96,
        Some(Platform::Node) => 80,
        Some(_) => 0,
        // A command's figure is never below that of the keeper that starts it.
        None => 8,
    }
}

/// A problem's limits, and the user's exact replacements for them.
#[derive(Clone, Copy, Debug)]
pub struct LimitPolicy {
    pub judge: JudgeLimits,
    pub time: Option<Duration>,
    pub memory_mb: Option<u64>,
}

impl LimitPolicy {
    pub fn resolve(&self, language: Option<&Language>) -> Limits {
        let (time, memory) = language.map_or((AS_STATED, AS_STATED), |language| {
            (language.time, language.memory)
        });
        let allowed = self
            .judge
            .time
            .saturating_mul(time.scale)
            .saturating_add(Duration::from_secs(time.extra.into()));
        let megabytes = self
            .judge
            .memory_mb
            .saturating_mul(memory.scale.into())
            .saturating_add(memory.extra.into());
        let megabytes = megabytes.max(least_megabytes(language));
        Limits {
            time: self.time.unwrap_or(allowed),
            // This machine is not the judge's, so its own limit gets the benefit of the doubt.
            cutoff: self.time.unwrap_or(allowed.saturating_mul(2)),
            memory: self.memory_mb.unwrap_or(megabytes).saturating_mul(MEGABYTE),
            output: OUTPUT_LIMIT,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn allowances_follow_the_judge() {
        let judge = JudgeLimits {
            time: Duration::from_secs(2),
            memory_mb: 192,
        };
        let policy = LimitPolicy {
            judge,
            time: None,
            memory_mb: None,
        };
        let expected = [
            ("c", 2, 192),
            ("cpp20", 2, 192),
            ("rust", 2, 208),
            ("java", 5, 400),
            ("kotlin", 5, 400),
            ("python", 8, 416),
            ("pypy3", 8, 512),
            ("node", 8, 384),
            ("go", 4, 704),
        ];
        for (name, seconds, megabytes) in expected {
            let limits = policy.resolve(Some(Dialect::named(name).unwrap().language));
            let found = (
                limits.time.as_secs(),
                limits.cutoff.as_secs(),
                limits.memory / MEGABYTE,
            );
            assert_eq!(found, (seconds, 2 * seconds, megabytes), "{name}");
        }
        let exact = LimitPolicy {
            time: Some(Duration::from_secs(1)),
            memory_mb: Some(9),
            ..policy
        };
        let limits = exact.resolve(of_interpreter(Path::new("/usr/bin/python3.11")));
        assert_eq!((limits.cutoff.as_secs(), limits.memory), (1, 9 * MEGABYTE));
    }
}
