//! Rust.

use super::cargo::{self, CargoProgram};
use super::language::{Allowance, Language};
use super::native::{self, EXECUTABLE, LinkedStack};
use super::recipe::{Request, Runnable};
use super::step::{Builder, CompileError};
use super::tool::Tool;
use super::{neighbours, scan};
use crate::model::{Site, files};
use anyhow::Result;
use std::ffi::OsString;
use std::path::Path;

const COPY: &str = "main.rs";
const EDITIONS: [u32; 4] = [2015, 2018, 2021, 2024];

pub const RUST: Language = Language {
    name: "rust",
    title: "Rust",
    how_to_flush: Some("the writer's flush()"),
    extensions: &["rs"],
    standard: |year| {
        EDITIONS
            .contains(&year)
            .then(|| format!("--edition={year}"))
    },
    tools: &["rustc"],
    install: "rustc (https://rustup.rs)",
    prepare,
    memory: Allowance {
        scale: 1,
        extra: 16,
    },
    out_of_memory_signs: &["memory allocation of "],
    threw: |outcome| outcome.stderr.contains("panicked at"),
    failed_assertion,
    ..Language::DEFAULTS
};

/// rustup puts a stand-in on PATH, which is slow and hides a change of version.
fn compiler() -> Result<Tool> {
    let on_path = RUST.tool()?;
    let real = Path::new(&on_path.ask(&["--print", "sysroot"])?).join("bin/rustc");
    Tool::at(real.with_extension(std::env::consts::EXE_EXTENSION)).or(Ok(on_path))
}

fn stack_argument(compiler: &Tool, stack: LinkedStack) -> Result<String> {
    let is_microsofts = cfg!(windows) && compiler.ask(&["-vV"])?.contains("-msvc");
    let option = if is_microsofts {
        stack.microsoft_option()
    } else {
        stack.option()
    };
    Ok(format!("-Clink-arg={option}"))
}

/// A failed `assert!` that has a message of its own looks like any panic, but for its line.
fn failed_assertion(stderr: &str, source: &str) -> Option<String> {
    let (_, panic) = stderr.split_once("panicked at ")?;
    let mut lines = panic.lines();
    let (place, message) = lines.next().zip(lines.next())?;
    let number: usize = place
        .trim_end_matches(':')
        .rsplit(':')
        .nth(1)?
        .parse()
        .ok()?;
    let line = source
        .lines()
        .nth(number.checked_sub(1)?)
        .unwrap_or_default();
    let is_assertion = message.starts_with("assertion ") || line.trim().starts_with("assert!");
    is_assertion.then(|| message.to_owned())
}

/// The judge's default, then those to retry with when it rejects a program.
fn judges_editions(site: Option<Site>) -> [&'static str; 3] {
    match site {
        Some(Site::AtCoder) => ["--edition=2024", "--edition=2021", "--edition=2018"],
        _ => ["--edition=2021", "--edition=2018", "--edition=2024"],
    }
}

fn judges_option(site: Option<Site>) -> Option<&'static str> {
    match site {
        Some(Site::AtCoder) => Some("--cfg=atcoder"),
        Some(Site::Codeforces) | None => Some("--cfg=ONLINE_JUDGE"),
        Some(Site::Boj | Site::Kattis) => None,
    }
}

fn prepare(language: &Language, request: &Request, builder: &dyn Builder) -> Result<Runnable> {
    let tool = compiler()?;
    let fork_server = native::fork_server(builder);
    let stack = LinkedStack::filling(request.memory);
    let mut options = Vec::from_iter(judges_option(request.site).map(OsString::from));
    let link = |object: &Path| OsString::from_iter(["-Clink-arg=".as_ref(), object.as_os_str()]);
    options.extend(fork_server.as_deref().map(link));
    if let Some(stack) = stack {
        options.push(stack_argument(&tool, stack)?.into());
    }
    options.extend_from_slice(request.flags);
    let runnable = |folder: &Path| Runnable {
        linked_stack: stack.map(|stack| stack.bytes),
        ..native::runnable(language, folder, fork_server.is_some())
    };

    let manifest = cargo::manifest_above(request);
    let program = manifest
        .as_ref()
        .map(|manifest| CargoProgram::find(manifest, request));
    let why_alone = match program {
        Some(Ok(Some(program))) => {
            let build = program.build(request, builder, &options)?;
            return Ok(Runnable {
                neighbours: build.sources,
                ..runnable(&build.folder)
            });
        }
        Some(Ok(None)) => "the Cargo.toml above it does not list it as a program".to_owned(),
        Some(Err(error)) => format!("cargo cannot read the Cargo.toml above it: {error:#}"),
        None => "there is no Cargo.toml in its folder or above".to_owned(),
    };

    let editions = match request.standard {
        // rustc refuses two editions.
        _ if request.has_flag("--edition") => vec![None],
        Some(named) => vec![Some(named)],
        None => judges_editions(request.site).map(Some).to_vec(),
    };
    // Modules are found beside the original, and the compiler lists them for the cache.
    let has_modules = uses_other_files(request.text);
    let source = if has_modules {
        std::path::absolute(request.path)?
    } else {
        COPY.into()
    };
    let outputs = format!("--emit=link={EXECUTABLE},dep-info=program.d");
    let step = |edition: &Option<&str>| {
        let launch = language.launch(&tool.path).arg(&source);
        let launch = launch.args(["--crate-name=main", "-O", &outputs]);
        request.step(&tool, COPY, launch.args(*edition).args(&options))
    };
    let built = builder.build_any(&editions.iter().map(step).collect::<Vec<_>>());
    let (chosen, folder) = built.map_err(|error| name_missing_crate(error, &why_alone))?;
    let mut runnable = runnable(&folder);
    runnable.copy_name = Some(COPY.into());
    let other_edition = editions[chosen].filter(|_| chosen > 0);
    runnable
        .notes
        .extend(other_edition.map(|flag| request.standard_note(flag)));
    if has_modules {
        let name = files::name_of(request.path);
        let note = format!("{name} uses the files beside it; a judge wants them in one");
        runnable.notes.push(note);
    }
    Ok(runnable)
}

/// Whether the source has a `mod name;` or an `include!`.
fn uses_other_files(source: &str) -> bool {
    // The quote of a lifetime would be taken for the start of a literal.
    let source = source.replace('\'', " ");
    let code = scan::dissect(&source, &RUST).code;
    let is_module = |statement: &str| {
        let last = statement.rsplit(['{', '}']).next().unwrap_or_default();
        matches!(
            neighbours::words(last).collect::<Vec<_>>()[..],
            [.., "mod", _]
        )
    };
    let includes = ["include!", "include_str!", "include_bytes!"];
    code.split(';').any(is_module) || includes.iter().any(|name| code.contains(name))
}

/// Says why a crate that rustc could not find was not looked for.
fn name_missing_crate(mut error: anyhow::Error, why_alone: &str) -> anyhow::Error {
    /// How old and new compilers suggest that a name may be a crate's.
    const SIGNS: [&str; 4] = [
        "unlinked crate",
        "undeclared crate",
        "missing crate",
        "can't find crate",
    ];
    if let Some(CompileError { words, .. }) = error.downcast_mut()
        && SIGNS.iter().any(|sign| words.contains(sign))
    {
        *words += &format!(
            "\nIt was built by rustc alone, with no crates, because {why_alone}. To use a crate, \
             make it a program of a Cargo package that depends on that crate."
        );
    }
    error
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_module_without_a_body_is_another_file() {
        assert!(uses_other_files("fn f<'a>() {} pub mod util;"));
        assert!(!uses_other_files(
            "mod util { use a; } // mod old;\nfn main() {}"
        ));
    }

    #[test]
    fn an_assertion_is_told_from_another_panic() {
        let source = "fn main() {\n    assert!(a, \"too big\");\n    b.unwrap();\n}";
        let said = |line, message| {
            let stderr = format!("thread 'main' panicked at a.rs:{line}:5:\n{message}\n");
            failed_assertion(&stderr, source)
        };
        assert_eq!(said(2, "too big").as_deref(), Some("too big"));
        assert_eq!(
            said(9, "assertion failed: c").as_deref(),
            Some("assertion failed: c")
        );
        assert_eq!(said(3, "called `Option::unwrap()` on a `None` value"), None);
    }
}
