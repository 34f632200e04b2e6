//! Whether `--hacks` breaks the real libraries on this machine: `cargo bench --bench hacks [-- WORDS]`.
//!
//! Each program in `programs/` has a line that ends in `CURE`, after which stands the line that mends
//! it. As it is, it must time out with the right cause; mended, it must pass. Words pick programs.

use anyhow::{Context, Result};
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::Command;

const ARRAY: &str = "n; a[n]; 1 <= n <= 2e5; 1 <= a <= 1e9";
const DISTINCT: &str = "n; a[n]; 1 <= n <= 2e5; 1 <= a <= 1e9; distinct(a)";
const SMALL: &str = "n; a[n]; 1 <= n <= 2e5; 1 <= a <= 2e5";

/// A file, its language, its input, and what the cause must name.
const TRIALS: [[&str; 4]; 10] = [
    ["counts.cpp", "cpp", ARRAY, "`unordered_map`"],
    ["counts.cpp", "cpp", DISTINCT, "`unordered_map`"],
    ["reserved.cpp", "cpp", ARRAY, "`unordered_map`"],
    ["sums.cpp", "cpp", SMALL, "`unordered_set`"],
    ["counts.py", "python", ARRAY, "`dict`"],
    ["counts.py", "python", DISTINCT, "`dict`"],
    ["kinds.py", "python", SMALL, "`set`"],
    ["counts.py", "pypy", ARRAY, "`dict`"],
    ["kinds.py", "pypy", ARRAY, "`set`"],
    // Only up to Java 13 is it expected to fail.
    ["Main.java", "java", ARRAY, "`Arrays.sort`"],
];

fn mended(source: &str) -> String {
    let line = |line: &str| match line.split_once("CURE ") {
        Some((_, cure)) => format!("{cure}\n"),
        None => format!("{line}\n"),
    };
    source.lines().map(line).collect()
}

/// What the ladder comes to, and whether the cause names the container.
fn outcome([file, language, format, container]: [&str; 4], source: &str) -> Result<String> {
    let home = tempfile::tempdir()?;
    fs::write(home.path().join(file), source)?;
    let output = Command::new(env!("CARGO_BIN_EXE_banrye"))
        .current_dir(&home)
        .args(["stress", file, "--lang", language, "--format", format])
        .args(["--hacks", "--family", "ladder", "--time-limit", "1s"])
        .args(["--seed", "1", "--json", "--no-sanitize"])
        .output()?;
    let report: Value = serde_json::from_slice(&output.stdout)
        .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    let finding = &report["findings"][0];
    Ok(match finding["verdict"].as_str() {
        Some(verdict) if finding.to_string().contains(container) => format!("{verdict}, explained"),
        Some(verdict) => format!("{verdict}, not explained"),
        None => {
            let ending = report["error"].as_str().or(report["outcome"].as_str());
            ending.context("no outcome")?.replace('\n', " ")
        }
    })
}

fn main() -> Result<()> {
    let words = std::env::args().skip(1);
    let words = Vec::from_iter(words.filter(|word| !word.starts_with('-')));
    let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/hacks/programs");
    println!("| program | language | input | as it is | mended |\n|---|---|---|---|---|");
    for trial @ [file, language, format, _] in TRIALS {
        if words.iter().all(|word| word == file || word == language) {
            let source = fs::read_to_string(programs.join(file))?;
            let before = outcome(trial, &source)?;
            let after = outcome(trial, &mended(&source))?;
            println!("| {file} | {language} | `{format}` | {before} | {after} |");
        }
    }
    Ok(())
}
