//! Python, run by CPython or by PyPy.

use super::tool::{self, Tool, shebang};
use super::{
    Alias, Allowance, Builder, Language, ONE_FILE, Profile, Request, Runnable, Sites, StartCost,
    Step, WarmRunner,
};
use crate::model::{End, Outcome, WarmMode};
use crate::sys::Backend;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

const COPY: &str = "main.py";
const RUNNER: &str = "serve.py";
const TRACEBACK: &str = "Traceback (most recent call last)";
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
/// The collector would walk a million frames again and again.
const RECURSE_DEEPLY: &str = "import gc, runpy, sys; gc.disable(); sys.setrecursionlimit(1_000_100); \
    sys.setrecursionlimit = lambda limit: None; sys.tracebacklimit = 0; \
    runpy.run_path(sys.argv[1], run_name='__main__')";

/// Bad text may well cause a `ValueError` or an `IndexError` in its reader, but not these.
const OWN_BUGS: [&str; 6] = [
    "NameError",
    "UnboundLocalError",
    "AttributeError",
    "ImportError",
    "ModuleNotFoundError",
    "FileNotFoundError",
];

pub const PYTHON: Language = Language {
    name: "python",
    title: "Python",
    how_to_flush: Some("print(..., flush=True)"),
    extensions: &["py"],
    aliases: &[Alias::plain("py"), Alias::plain("python3")],
    tools: if cfg!(windows) {
        &["python", "py", "python3"]
    } else {
        &["python3", "python"]
    },
    interpreters: &["python", "py"],
    install: super::install_hint(
        "Python 3 (Debian: apt install python3)",
        "Python 3 (brew install python)",
        "Python 3 (from python.org)",
    ),
    prepare,
    extra_profiles: &[Profile::Traced],
    environment: &[
        ("PYTHONUNBUFFERED", None),
        ("PYTHONINSPECT", None),
        ("PYTHONOPTIMIZE", None),
        ("PYTHONWARNINGS", None),
        ("PYTHONIOENCODING", Some("utf-8")),
        // On Windows `open(0)` would read in the system's code page.
        ("PYTHONUTF8", if cfg!(windows) { Some("1") } else { None }),
        // A traceback in colour would hide its error's name from us.
        ("PYTHON_COLORS", Some("0")),
        // PyPy sizes its nursery by the CPU's cache, which can be a large part of the memory limit.
        ("PYPY_GC_NURSERY", Some("4MB")),
    ],
    hash_seed_variable: Some("PYTHONHASHSEED"),
    line_comment: "#",
    time: Allowance { scale: 3, extra: 2 },
    memory: Allowance {
        scale: 2,
        extra: 32,
    },
    least_memory_mb: 24,
    start_cost: StartCost::Interpreter,
    out_of_memory_signs: &["MemoryError"],
    failed_to_start,
    crashed_by_own_bug,
    threw: |outcome| outcome.stderr.contains(TRACEBACK),
    hit_recursion_limit: |outcome| outcome.stderr.contains("RecursionError"),
    how_to_recurse_deeper: "raise it with sys.setrecursionlimit, or use a loop",
    advice: |outcome| match outcome.end {
        End::OutOfTime => Some(
            "This ran as CPython. If you submit it as PyPy, which is often faster, \
             add --lang pypy.",
        ),
        _ => advice(outcome),
    },
    ..Language::DEFAULTS
};

pub const PYPY: Language = Language {
    name: "pypy",
    title: "PyPy",
    aliases: &[Alias::plain("pypy3")],
    tools: &["pypy3", "pypy"],
    interpreters: &["pypy"],
    install: super::install_hint(
        "PyPy 3 (Debian: apt install pypy3)",
        "PyPy 3 (brew install pypy3)",
        "PyPy 3 (from pypy.org)",
    ),
    memory: Allowance {
        scale: 2,
        extra: 128,
    },
    least_memory_mb: 96,
    advice,
    ..PYTHON
};

fn failed_to_start(outcome: &Outcome) -> bool {
    let stderr = &outcome.stderr;
    let is_syntax_error = stderr.contains("  File \"")
        && ["\nSyntaxError", "\nIndentationError"]
            .iter()
            .any(|sign| stderr.contains(sign));
    let is_missing = stderr.contains("can't open file") || stderr.contains(": No module named");
    (is_syntax_error || is_missing) && !stderr.contains(TRACEBACK)
}

fn crashed_by_own_bug(outcome: &Outcome) -> bool {
    // A pattern that does not match gives `None`, which is the text's doing.
    let mut lines = outcome
        .stderr
        .lines()
        .filter(|line| !line.contains("'NoneType' object"));
    lines.any(|line| OWN_BUGS.iter().any(|sign| line.starts_with(sign)))
}

fn advice(outcome: &Outcome) -> Option<&'static str> {
    if outcome.stderr.contains("ModuleNotFoundError") {
        Some(ONE_FILE)
    } else if outcome.stderr.contains("EOFError") {
        Some("The program read past the end of its input.")
    } else {
        None
    }
}

/// Version managers put a stand-in on PATH, which is slow and hides a change of version.
/// Those of macOS and Windows are no scripts, and the Microsoft Store's is no Python at all.
fn interpreter(language: &Language) -> Result<Tool> {
    const SAY_WHERE: &str = "import os, sys; sys.stdout.buffer.write(os.fsencode(sys.executable))";
    let behind = |stand_in: Tool| Tool::at(stand_in.ask(&["-c", SAY_WHERE])?.into());
    let on_path = Tool::find(language)?;
    match Backend::current() {
        Backend::Linux if shebang(&on_path.path).is_none() => Ok(on_path),
        Backend::Linux => behind(on_path),
        Backend::PortableUnix | Backend::Windows => tool::candidates(language)
            .find_map(|path| Tool::at(path).and_then(behind).ok())
            .with_context(|| {
                let path = on_path.path.display();
                format!(
                    "{path} is no working Python 3; install {}",
                    language.install
                )
            }),
    }
}

/// Our copy is UTF-8, so a declaration of another encoding would be untrue.
fn without_encoding_declaration(text: &str) -> String {
    let disarm = |(number, line): (usize, &str)| {
        if number < 2 && line.trim_start().starts_with('#') {
            line.replace("coding", "CODING")
        } else {
            line.to_owned()
        }
    };
    text.split_inclusive('\n').enumerate().map(disarm).collect()
}

/// A copy of `script` that counts its blocks, which are added to `sites`.
fn instrumented(
    tool: &Tool,
    builder: &dyn Builder,
    script: &Path,
    sites: &mut Sites,
) -> Result<PathBuf> {
    const INSTRUMENTER: &str = "instrument.py";
    let folder = builder.build(Step::store(
        INSTRUMENTER,
        include_str!("runners/instrument.py"),
    ))?;
    let text = tool.ask(&[
        &folder.join(INSTRUMENTER).to_string_lossy(),
        &script.to_string_lossy(),
    ])?;
    let lines = text
        .lines()
        .next()
        .unwrap_or_default()
        .split(' ')
        .flat_map(str::parse::<usize>);
    sites.extend((0..).zip(lines));
    Ok(builder.build(Step::store(COPY, &text))?.join(COPY))
}

fn prepare(request: &Request, builder: &dyn Builder) -> Result<Runnable> {
    let language = request.dialect.language;
    let tool = interpreter(language)?;
    let check = language.launch(&tool.path).args(["-c", CHECK_SYNTAX, COPY]);
    let text = without_encoding_declaration(request.text);
    let mut script = builder
        .build(Step {
            text,
            ..request.step(&tool, COPY, check)
        })?
        .join(COPY);
    let mut sites = None;
    if request.profile == Profile::Traced {
        ensure!(
            !request.text.contains("threading"),
            "a trace would end before the program's threads do"
        );
        script = instrumented(&tool, builder, &script, sites.insert(Sites::new()))?;
    }
    let runner = builder
        .build(Step::store(RUNNER, include_str!("runners/serve.py")))?
        .join(RUNNER);

    let python = language.launch(&tool.path).args(request.flags);
    let warm = |mode, word: &str| WarmRunner {
        mode,
        launch: python.clone().arg(&runner).arg(word).arg(&script),
        is_single_threaded: true,
    };
    let shared = WarmMode::Shared("one interpreter with fresh globals for each run");
    let mut runners = vec![warm(shared, "share")];
    runners.extend(cfg!(unix).then(|| warm(WarmMode::Fork, "fork")));
    Ok(Runnable {
        cold: python.clone().arg(&script),
        warm: runners,
        deep_recursion: Some(python.clone().args(["-c", RECURSE_DEEPLY]).arg(&script)),
        copy_name: Some(COPY.into()),
        // Dictionaries keep their order, so only sets and `hash` itself can show the seed.
        may_depend_on_hashing: ["set", "{", "hash", ".keys()"]
            .iter()
            .any(|sign| request.text.contains(sign)),
        sites,
        ..Runnable::default()
    })
}
