//! JavaScript, run by Node.js.

use super::language::{Allowance, Language, ONE_FILE, StartCost, install_hint};
use super::recipe::{Request, Runnable, WarmRunner};
use super::step::{Builder, Step};
use super::tool::Tool;
use super::{native, neighbours};
use crate::model::{MEGABYTE, Outcome, Site, WarmMode};
use crate::sys::{Backend, Launch};
use anyhow::Result;
use std::env;
use std::path::{Path, PathBuf};

/// These endings fix a file's kind, whatever a package.json above the cache declares.
const SCRIPT: &str = "main.cjs";
const MODULE: &str = "main.mjs";
const RUNNER: &str = "serve.cjs";
const PRELUDE: &str = "as_on_linux.cjs";
const JUDGES_STACK: u64 = 64 * MEGABYTE;
/// What node needs of a stack beside the part that it lets a program use.
const STACK_MARGIN: u64 = 256 << 10;

pub const NODE: Language = Language {
    name: "node",
    title: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    aliases: &["js", "javascript", "nodejs"],
    tools: &["node", "nodejs"],
    interpreters: &["node", "nodejs"],
    install: install_hint(
        "Node.js (Debian: apt install nodejs)",
        "Node.js (brew install node)",
        "Node.js (from nodejs.org)",
    ),
    prepare,
    // Node colours numbers under FORCE_COLOR, and reads extra certificates at every start.
    environment: &[
        ("FORCE_COLOR", None),
        ("NODE_OPTIONS", None),
        ("NODE_EXTRA_CA_CERTS", None),
    ],
    reads_relative_stdin: true,
    time: Allowance { scale: 3, extra: 2 },
    memory: Allowance { scale: 2, extra: 0 },
    least_memory_mb: 80,
    // Room for what `--stack-size` promises.
    least_stack: 80 * MEGABYTE,
    start_cost: StartCost::Interpreter,
    out_of_memory_signs: &["heap out of memory"],
    stack_overflow_signs: &["Maximum call stack size exceeded"],
    failed_to_start,
    crashed_by_own_bug: |outcome| {
        outcome
            .stderr
            .lines()
            .any(|line| line.starts_with("ReferenceError"))
    },
    threw: |outcome| outcome.stderr.contains("\n    at "),
    failed_assertion: |stderr, _| {
        let line = stderr
            .lines()
            .find(|line| line.starts_with("AssertionError"))?;
        Some(line.split_once(": ")?.1.to_owned())
    },
    missing_module,
    advice: |outcome| {
        outcome
            .stderr
            .contains("Cannot find module")
            .then_some(ONE_FILE)
    },
    ..Language::DEFAULTS
};

/// A running program can throw a `SyntaxError` too, so the place that threw it decides.
fn failed_to_start(outcome: &Outcome) -> bool {
    const COMPILERS: [&str; 4] = [
        "wrapSafe",
        "compileFunction",
        "compileSourceTextModule",
        "moduleStrategy",
    ];
    let first_frame = outcome
        .stderr
        .lines()
        .find(|line| line.starts_with("    at "));
    let is_syntax_error = first_frame.is_some_and(|frame| {
        COMPILERS.iter().any(|name| frame.contains(name))
            || frame.contains("internalCompileFunction")
    });
    is_syntax_error || outcome.stderr.contains("requireStack: []")
}

/// A path names a file of the user's, and no package.
fn missing_module(outcome: &Outcome) -> Option<String> {
    let signs = ["Cannot find module '", "Cannot find package '"];
    let mut complaints = signs
        .iter()
        .flat_map(|sign| outcome.stderr.split_once(sign));
    let (name, _) = complaints.next()?.1.split_once('\'')?;
    let is_path = name.starts_with('.') || Path::new(name).is_absolute();
    (!is_path).then(|| name.to_owned())
}

/// The files that the script `name` may mean by `require("./a")` or `from "./a.js"`.
fn relative_imports(name: &Path, source: &str) -> Vec<PathBuf> {
    const ENDINGS: [&str; 4] = ["", ".js", ".json", "/index.js"];
    let pieces: Vec<_> = source.split(['"', '\'', '`']).collect();
    let is_import = |pair: &&[&str]| {
        let before = pair[0].trim_end_matches([' ', '(']);
        let is_relative = pair[1].starts_with("./") || pair[1].starts_with("../");
        is_relative
            && ["require", "from", "import"]
                .iter()
                .any(|word| before.ends_with(word))
    };
    let paths = pieces.windows(2).filter(is_import).map(|pair| pair[1]);
    let files = paths.flat_map(|path| ENDINGS.map(|ending| format!("{path}{ending}")));
    files.map(|file| name.with_file_name(file)).collect()
}

/// Lets our copy of the source require the packages that are installed around the original.
fn with_packages(node: Launch, request: &Request) -> Result<Launch> {
    const VARIABLE: &str = "NODE_PATH";
    let folder = request.folder()?;
    let around = folder.ancestors().map(|above| above.join("node_modules"));
    let named = env::var_os(VARIABLE).unwrap_or_default();
    let folders = around.chain(env::split_paths(&named).flat_map(std::path::absolute));
    let list = env::join_paths(folders.filter(|folder| folder.is_dir()));
    Ok(node.env(VARIABLE, list.unwrap_or(named)))
}

/// AtCoder lets the stack fill the memory limit.
fn judges_stack(request: &Request) -> u64 {
    match request.site {
        Some(Site::AtCoder) => {
            let room = request.memory.saturating_sub(STACK_MARGIN);
            room.clamp(JUDGES_STACK, 1024 * MEGABYTE)
        }
        _ => JUDGES_STACK,
    }
}

/// The stack that node has on a system which cannot give it a judge's. Promising more would break it.
fn fixed_stack(node: &Tool) -> Result<Option<u64>> {
    Ok(if cfg!(windows) {
        let real = node.ask(&["--print", "process.execPath"])?;
        let linked = native::stack_in_header(Path::new(&real)).unwrap_or(MEGABYTE);
        Some(linked).filter(|&bytes| bytes < JUDGES_STACK + STACK_MARGIN)
    } else {
        cfg!(target_os = "macos").then_some(JUDGES_STACK)
    })
}

fn prepare(language: &Language, request: &Request, builder: &dyn Builder) -> Result<Runnable> {
    let tool = language.tool()?;
    let is_module = request
        .path
        .extension()
        .is_some_and(|ending| ending == "mjs");
    // As node itself does, take a script that is no CommonJS for a module.
    let copies: &[&str] = if is_module {
        &[MODULE]
    } else {
        &[SCRIPT, MODULE]
    };
    let check = |copy: &&str| Step {
        links_stdin: true,
        ..request.step(&tool, copy, NODE.launch(&tool.path).args(["--check", copy]))
    };
    let (chosen, folder) = builder.build_any(&copies.iter().map(check).collect::<Vec<_>>())?;
    let copy = copies[chosen];
    let fixed_stack = fixed_stack(&tool)?;
    let stack = match fixed_stack {
        Some(bytes) => bytes.saturating_sub(STACK_MARGIN),
        None if cfg!(windows) => JUDGES_STACK,
        None => judges_stack(request),
    };
    let mut node = with_packages(language.launch(&tool.path), request)?
        .arg(format!("--stack-size={}", stack >> 10))
        .args(request.flags);
    if Backend::current() != Backend::Linux {
        let prelude = Step::store(PRELUDE, include_str!("runners/as_on_linux.js"));
        node = node
            .arg("--require")
            .arg(builder.build(prelude)?.join(PRELUDE));
    }
    let mut runnable = Runnable {
        cold: node.clone().arg(folder.join(copy)),
        copy_name: Some(copy.into()),
        linked_stack: fixed_stack.filter(|_| cfg!(windows)),
        ..Runnable::default()
    };
    let mut imported = Vec::new();
    if !request.is_submission {
        imported = neighbours::of(request, relative_imports)?;
    } else if request.site == Some(Site::AtCoder) {
        runnable.arguments = request.defines();
    }
    if !imported.is_empty() {
        // Its imports may lie in folders above, so it runs where it is; no warm runner could load them.
        runnable.cold = node.arg(std::path::absolute(request.path)?);
        runnable.neighbours = neighbours::paths(request, &imported)?;
    } else if copy == SCRIPT {
        let runner = builder.build(Step::store(RUNNER, include_str!("runners/serve.js")))?;
        runnable.warm.push(WarmRunner {
            mode: WarmMode::Shared("one node process with a fresh context for each run"),
            launch: node.arg(runner.join(RUNNER)).arg(folder.join(copy)),
            is_single_threaded: false,
        });
    } else if !is_module {
        runnable.notes.push(
            "running the program as an ES module; a judge with an older node wants require".into(),
        );
    }
    Ok(runnable)
}
