//! Python, run by CPython or by PyPy.

use super::language::{Allowance, Language, StartCost, install_hint};
use super::python_errors::{
    TRACEBACK, advice, crashed_by_own_bug, failed_assertion, failed_to_start, missing_module,
};
use super::recipe::{Profile, Request, Runnable, WarmRunner};
use super::step::{Builder, Neighbour, Step};
use super::tool::{self, Tool, shebang};
use super::trace::Sites;
use super::{neighbours, scan};
use crate::model::{End, Site, WarmMode, files};
use crate::sys::Backend;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

const COPY: &str = "main.py";
const RUNNER: &str = "serve.py";
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
/// The collector would walk a million frames again and again.
const RECURSE_DEEPLY: &str = "import gc, os, runpy, sys; gc.disable(); sys.setrecursionlimit(1_000_100); \
    sys.setrecursionlimit = lambda limit: None; sys.tracebacklimit = 0; \
    sys.path[0] = os.path.dirname(sys.argv[1]); del sys.argv[0]; \
    runpy.run_path(sys.argv[0], run_name='__main__')";

pub const PYTHON: Language = Language {
    name: "python",
    title: "Python",
    how_to_flush: Some("print(..., flush=True)"),
    extensions: &["py"],
    aliases: &["py", "python3"],
    tools: if cfg!(windows) {
        &["python", "py", "python3"]
    } else {
        &["python3", "python"]
    },
    interpreters: &["python", "py"],
    install: install_hint(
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
        ("PYTHONINTMAXSTRDIGITS", None),
        ("PYTHONSAFEPATH", None),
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
    failed_assertion,
    missing_module,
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
    aliases: &["pypy3"],
    tools: &["pypy3", "pypy"],
    interpreters: &["pypy"],
    install: install_hint(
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

/// Version managers put a stand-in on PATH, which is slow and hides a change of version.
/// Those of macOS and Windows are no scripts, and the Microsoft Store's is no Python at all.
fn interpreter(language: &Language) -> Result<Tool> {
    const SAY_WHERE: &str = "import os, sys; sys.stdout.buffer.write(os.fsencode(sys.executable))";
    let behind = |stand_in: Tool| Tool::at(stand_in.ask(&["-c", SAY_WHERE])?.into());
    let on_path = language.tool()?;
    match Backend::current() {
        Backend::Linux if shebang(&on_path.path).is_none() => Ok(on_path),
        Backend::Linux => behind(on_path),
        Backend::PortableUnix | Backend::Windows => tool::candidates(language.tools)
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

/// The files that the module `name` may mean by its `import` statements. A package counts whole.
fn imports(folder: &Path, name: &Path, source: &str) -> Vec<PathBuf> {
    let code = scan::dissect(source, &PYTHON).code.replace("\\\n", " ");
    let mut modules = Vec::new();
    for statement in code.split(['\n', ';', ':']).map(str::trim) {
        match statement.split_once(char::is_whitespace) {
            Some(("from", rest)) => modules.push(rest),
            Some(("import", rest)) => modules.extend(rest.split(',')),
            _ => {}
        }
    }
    let mut found = Vec::new();
    for module in modules
        .into_iter()
        .filter_map(|path| neighbours::words(path).next())
    {
        found.push(format!("{module}.py").into());
        // A package's own files are all found already.
        if name.components().count() == 1 || !name.starts_with(module) {
            found.extend(modules_in(folder, Path::new(module)));
        }
    }
    found
}

/// The Python files below `package`, a path from `folder`.
fn modules_in(folder: &Path, package: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in files::list(&folder.join(package)).unwrap_or_default() {
        let name = package.join(path.file_name().unwrap_or_default());
        if path.is_dir() && !path.is_symlink() {
            found.extend(modules_in(folder, &name));
        } else if name.extension().is_some_and(|ending| ending == "py") {
            found.push(name);
        }
    }
    found
}

/// The modules beside the source that it imports. One that has the name of a standard module is
/// left out: in a folder of contest programs, `queue.py` is likelier to be a solution.
fn imported_neighbours(
    request: &Request,
    tool: &Tool,
    builder: &dyn Builder,
) -> Result<Vec<Neighbour>> {
    const LISTER: &str = "standard_modules.py";
    const LIST: &str = "import pkgutil, sys\n\
        print(*sys.builtin_module_names, *(module.name for module in pkgutil.iter_modules()))\n";
    let folder = request.folder()?;
    let mut found = neighbours::of(request, |name, source| imports(&folder, name, source))?;
    if !found.is_empty() {
        let launch = PYTHON.launch(&tool.path).args(["-I", "-S", LISTER]);
        let standard = builder.ask(Step::compile(tool, LISTER, LIST, launch))?;
        found.retain(|file| {
            let path = file.name.with_extension("");
            !standard
                .split_whitespace()
                .any(|module| path.starts_with(module))
        });
    }
    for file in &mut found {
        file.text = without_encoding_declaration(&file.text);
    }
    Ok(found)
}

/// The text of a copy of `script` that counts its blocks, and their lines.
fn instrumented(tool: &Tool, builder: &dyn Builder, script: &Path) -> Result<(String, Sites)> {
    const INSTRUMENTER: &str = "instrument.py";
    const SOURCE: &str = include_str!("runners/instrument.py");
    // A warning, of the script or of the user's packages, would be taken for part of the copy.
    let quietly = ["-I", "-S", "-W", "ignore", INSTRUMENTER];
    let launch = PYTHON.launch(&tool.path).args(quietly).arg(script);
    let text = builder.ask(Step::compile(tool, INSTRUMENTER, SOURCE, launch))?;
    let listed = text.lines().next().unwrap_or_default().split(' ');
    let sites = Sites::starting_at((0..).zip(listed.flat_map(str::parse)));
    Ok((text, sites))
}

fn prepare(language: &Language, request: &Request, builder: &dyn Builder) -> Result<Runnable> {
    let tool = interpreter(language)?;
    let mut imported = Vec::new();
    if !request.is_submission {
        imported = imported_neighbours(request, &tool, builder)?;
    }
    let is_copys_name_taken = imported.iter().any(|file| file.name == Path::new(COPY));
    let copy = if is_copys_name_taken {
        "__main__.py"
    } else {
        COPY
    };
    let check = language.launch(&tool.path).args(["-c", CHECK_SYNTAX, copy]);
    let checked = Step {
        text: without_encoding_declaration(request.text),
        neighbours: imported.clone(),
        ..request.step(&tool, copy, check)
    };
    let mut script = builder.build(checked)?.join(copy);
    let mut sites = None;
    if request.profile == Profile::Traced {
        ensure!(
            !request.text.contains("threading"),
            "a trace would end before the program's threads do"
        );
        let (text, lines) = instrumented(&tool, builder, &script)?;
        let traced = Step {
            neighbours: imported.clone(),
            ..Step::store(copy, &text)
        };
        script = builder.build(traced)?.join(copy);
        sites = Some(lines);
    }
    let runner = builder
        .build(Step::store(RUNNER, include_str!("runners/serve.py")))?
        .join(RUNNER);

    let mut python = language.launch(&tool.path);
    // AtCoder lifts the limit on an integer's digits, and no judge runs the problem's own programs.
    if request.site == Some(Site::AtCoder) || !request.is_submission {
        python = python.args(["-X", "int_max_str_digits=0"]);
    }
    let python = python.args(request.flags);
    let texts = imported.iter().map(|file| file.text.as_str());
    let shows_seed = |text: &str| {
        ["set", "{", "hash", ".keys()"]
            .iter()
            .any(|sign| text.contains(sign))
    };
    let kind = (request.profile == Profile::Mutants).then_some("mutants");
    let warm = |mode, word: &str| WarmRunner {
        mode,
        launch: python
            .clone()
            .arg(&runner)
            .args(kind)
            .arg(word)
            .arg(&script),
        is_single_threaded: true,
    };
    let shared = WarmMode::Shared("one interpreter with fresh globals for each run");
    let mut runners = vec![warm(shared, "share")];
    runners.extend(cfg!(unix).then(|| warm(WarmMode::Fork, "fork")));
    Ok(Runnable {
        cold: python.clone().arg(&script),
        warm: runners,
        deep_recursion: Some(python.clone().args(["-c", RECURSE_DEEPLY]).arg(&script)),
        copy_name: Some(copy.into()),
        neighbours: neighbours::paths(request, &imported)?,
        // Dictionaries keep their order, so only sets and `hash` itself can show the seed.
        may_depend_on_hashing: texts.chain([request.text]).any(shows_seed),
        sites,
        ..Runnable::default()
    })
}
