//! JavaScript, run by Node.js.

use super::tool::Tool;
use super::{
    Alias, Allowance, Builder, Language, ONE_FILE, Request, Runnable, StartCost, Step, WarmRunner,
    native,
};
use crate::model::{MEGABYTE, Outcome, WarmMode};
use crate::sys::Backend;
use anyhow::Result;
use std::path::Path;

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
    aliases: &[
        Alias::plain("js"),
        Alias::plain("javascript"),
        Alias::plain("nodejs"),
    ],
    tools: &["node", "nodejs"],
    interpreters: &["node", "nodejs"],
    install: super::install_hint(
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

fn prepare(request: &Request, builder: &dyn Builder) -> Result<Runnable> {
    let tool = Tool::find(&NODE)?;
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
    let stack = fixed_stack.map_or(JUDGES_STACK, |bytes| bytes.saturating_sub(STACK_MARGIN));
    let mut node = NODE
        .launch(&tool.path)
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
    if copy == SCRIPT {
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
