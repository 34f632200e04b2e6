//! Builds C and C++.

use super::native::{self, EXECUTABLE, LinkedStack};
use super::tool::Tool;
use super::{
    Builder, CompileError, Profile, Request, Runnable, Step, c_platform, precompiled, trace,
};
use anyhow::{Result, anyhow};
use std::ffi::OsString;

/// Headers that judges have and most computers lack, with how to get each.
const JUDGE_HEADERS: [(&str, &str); 4] = [
    (
        "testlib.h",
        "testlib.h: put it in the problem's folder, or pass --include DIR",
    ),
    (
        "boost/",
        "Boost: install it (Debian: apt install libboost-dev), or pass --include DIR",
    ),
    (
        "atcoder/",
        "the AtCoder Library: download it, and pass --include DIR",
    ),
    ("gmp", "GMP: install it (Debian: apt install libgmp-dev)"),
];

pub const EXTRA_PROFILES: &[Profile] = &[Profile::Optimized, Profile::Traced, Profile::Sanitized];
const JUDGES_OPTIONS: [&str; 3] = ["-Wall", "-DONLINE_JUDGE", "-DBOJ"];
/// Only compilers since GCC 12 and Clang 8 have it.
const FILL_LOCALS: &str = "-ftrivial-auto-var-init=pattern";
/// With these GCC drops the unused part of testlib.h, most of it, before it generates any code.
/// Clang only warns that it ignores the second.
const ONLY_WHAT_IS_USED: [&str; 2] = ["-Og", "-fwhole-program"];

/// `standards` holds the default flag, then those to retry with.
pub fn prepare(request: &Request, builder: &dyn Builder, standards: &[&str]) -> Result<Runnable> {
    let language = request.dialect.language;
    let tool = Tool::find(language)?;
    let copy = format!("main.{}", language.extensions[0]);
    let fork_server = native::fork_server(builder);
    let standards = match request.dialect.standard {
        Some(named) => vec![named],
        None if request.has_flag("-std") => vec![standards[0]],
        None => standards.to_vec(),
    };
    let supports_all = |options: &[&str]| supports(request, &tool, builder, options);
    let supports = |option: &str| supports_all(&[option]);
    let mut options = [
        &JUDGES_OPTIONS,
        c_platform::OPTIONS,
        profile_options(request.profile),
    ]
    .concat();
    if request.profile == Profile::Helper && supports_all(&[ONLY_WHAT_IS_USED[1], "-Werror"]) {
        options.extend(ONLY_WHAT_IS_USED);
    }
    let mut linking: Vec<OsString> = fork_server.iter().map(OsString::from).collect();
    match request.profile {
        Profile::Traced => {
            linking.extend([native::trace_counter(builder)?.into(), "-no-pie".into()])
        }
        Profile::Sanitized => options.extend(supports(FILL_LOCALS).then_some(FILL_LOCALS)),
        // Sanitizers cannot be linked statically.
        _ if request.has_flag("-fsanitize") => options.push("-g"),
        _ => linking.extend(supports("-static").then(|| "-static".into())),
    }
    let stack = LinkedStack::filling(request.memory).filter(|stack| supports(&stack.option()));
    linking.extend(stack.map(|stack| stack.option().into()));
    let missing_headers = c_platform::missing_headers(request, builder)?;
    let later_options = folders_and_flags(request)?;
    let step = |standard: &&str| {
        let options = [standard].into_iter().chain(&options).map(OsString::from);
        let options: Vec<_> = options.chain(missing_headers.clone()).collect();
        let launch = language
            .launch(&tool.path)
            .args([&copy, "-o", EXECUTABLE, "-MMD"]);
        let launch = launch
            .args(&linking)
            .args(&options)
            .args(&later_options)
            .arg("-lm");
        Step {
            shortcut: precompiled::shortcut(request, &tool, &options),
            ..request.step(&tool, &copy, launch)
        }
    };
    let steps: Vec<_> = standards.iter().map(step).collect();
    let (chosen, folder) = builder.build_any(&steps).map_err(name_missing_library)?;
    let mut runnable = native::runnable(language, &folder, fork_server.is_some());
    if request.profile == Profile::Traced {
        runnable.sites = Some(trace::native_sites(&folder.join(EXECUTABLE), &copy)?);
    }
    runnable.copy_name = Some(copy);
    runnable.linked_stack = stack.map(|stack| stack.bytes);
    runnable
        .warnings
        .extend(c_platform::narrow_type_warning(request));
    if chosen > 0 {
        runnable
            .notes
            .push(request.standard_note(standards[chosen]));
    }
    Ok(runnable)
}

fn profile_options(profile: Profile) -> &'static [&'static str] {
    match profile {
        Profile::Judge => &["-O2"],
        // testlib.h is several times slower to compile when optimized.
        Profile::Helper => &["-O0"],
        Profile::Optimized => &["-O1"],
        // Otherwise testlib's partial scores would pass for other verdicts.
        Profile::Checker => &["-O2", "-DPC_BASE_EXIT_CODE=50"],
        // Unoptimized, so that every branch of the source is a block, on its own line.
        Profile::Traced => &["-O0", "-g1", "-fsanitize-coverage=trace-pc"],
        Profile::Sanitized => &[
            "-Og",
            "-g1",
            "-fsanitize=address,undefined",
            "-D_GLIBCXX_ASSERTIONS",
        ],
    }
}

/// Where to find headers, and then the user's flags, which win.
fn folders_and_flags(request: &Request) -> Result<Vec<OsString>> {
    let mut options = Vec::new();
    // Left out where it cannot matter, so that a file which has moved is not built again.
    let has_quoted_include = |line: &str| line.contains("include") && !line.contains('<');
    if request.text.lines().any(has_quoted_include) {
        let file = std::path::absolute(request.path)?;
        options.extend(["-iquote".into(), file.with_file_name("").into()]);
    }
    for folder in request.includes {
        options.extend(["-I".into(), std::path::absolute(folder)?.into()]);
    }
    options.extend_from_slice(request.flags);
    Ok(options)
}

/// Whether the compiler, and the libraries that are installed, can build with `options`.
fn supports(request: &Request, tool: &Tool, builder: &dyn Builder, options: &[&str]) -> bool {
    let language = request.dialect.language;
    let probe = format!("probe.{}", language.extensions[0]);
    let launch = language
        .launch(&tool.path)
        .arg(&probe)
        .args(options)
        .args(["-s", "-lm"]);
    builder
        .build(Step::compile(
            tool,
            &probe,
            "int main(void) { return 0; }\n",
            launch,
        ))
        .is_ok()
}

fn name_missing_library(error: anyhow::Error) -> anyhow::Error {
    let Some(CompileError { file, words }) = error.downcast_ref() else {
        return error;
    };
    // The first is how GCC says it, and the second how Clang does.
    let is_missing = |line: &&str| line.contains("No such file") || line.contains("file not found");
    let complaint = words
        .lines()
        .find(is_missing)
        .and_then(|line| line.split_once("error:"));
    let Some((_, complaint)) = complaint else {
        return error;
    };
    match JUDGE_HEADERS
        .iter()
        .find(|(header, _)| complaint.contains(header))
    {
        Some((_, remedy)) => anyhow!("{file} needs {remedy}"),
        None => error,
    }
}
