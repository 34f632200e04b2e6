//! Builds C and C++.

use super::native::{self, EXECUTABLE};
use super::tool::Tool;
use super::{Builder, CompileError, Profile, Request, Runnable, Step};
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
    // Sanitizers cannot be linked statically.
    let is_static = !request.has_flag("-fsanitize") && links_statically(request, &tool, builder);
    let options = options(request)?;
    let step = |standard: &&str| {
        let launch = language
            .launch(&tool.path)
            .arg(&copy)
            .args(&fork_server)
            .args(["-o", EXECUTABLE, "-MMD", standard])
            .args(is_static.then_some("-static"))
            .args(&options)
            .arg("-lm");
        request.step(&tool, &copy, launch)
    };
    let steps: Vec<_> = standards.iter().map(step).collect();
    let (chosen, folder) = builder.build_any(&steps).map_err(name_missing_library)?;
    let mut runnable = native::runnable(language, &folder, fork_server.is_some());
    runnable.copy_name = Some(copy);
    if chosen > 0 {
        runnable
            .notes
            .push(request.standard_note(standards[chosen]));
    }
    Ok(runnable)
}

/// The judge's flags, where to find headers, and then the user's flags, which win.
fn options(request: &Request) -> Result<Vec<OsString>> {
    let mut options = Vec::from(["-Wall", "-DONLINE_JUDGE", "-DBOJ"].map(OsString::from));
    let for_profile: &[&str] = match request.profile {
        Profile::Judge => &["-O2"],
        // testlib.h is several times slower to compile when optimized.
        Profile::Helper => &["-O0"],
        // Otherwise testlib's partial scores would pass for other verdicts.
        Profile::Checker => &["-O2", "-DPC_BASE_EXIT_CODE=50"],
    };
    options.extend(for_profile.iter().map(OsString::from));
    if request.has_flag("-fsanitize") {
        options.push("-g".into());
    }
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

/// Whether the static libraries that the judge links with are installed.
fn links_statically(request: &Request, tool: &Tool, builder: &dyn Builder) -> bool {
    let language = request.dialect.language;
    let probe = format!("probe.{}", language.extensions[0]);
    let launch = language
        .launch(&tool.path)
        .args([&probe, "-static", "-s", "-lm"]);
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
