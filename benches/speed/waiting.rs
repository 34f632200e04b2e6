//! What a user waits for: the compiler after an edit, and a problem's own Python programs.

use super::runners::{Bench, compare, output_of, submission};
use super::{in_turns, row};
use anyhow::{Context, Result};
use std::env::var_os;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Instant, SystemTime};

const EDITS: usize = 5;
const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";
const GENERATOR: &str = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(1, 9)\n\
    print(n)\nprint(*(random.randint(0, 99) for _ in range(n)))\n";
const VALIDATOR: &str = "n = int(input())\na = list(map(int, input().split()))\n\
    assert 1 <= n <= 9 and len(a) == n and all(0 <= x <= 99 for x in a)\n";

fn after_an_edit(bench: &Bench) -> Result<()> {
    let source = fs::read_to_string(submission("one_visited.cpp"))?;
    let file = bench.path().join("edited.cpp");
    let mut edits = 0;
    let mut measure = |side| {
        edits += 1;
        fs::write(
            &file,
            format!("#include <bits/stdc++.h>\n{source}int edit = {edits};\n"),
        )?;
        if side == 0 {
            return bench.time_to_finding(&file, edits);
        }
        let started = Instant::now();
        output_of(
            Command::new("g++")
                .args(["-O2", "-std=gnu++17", "-o", "edited", "edited.cpp"])
                .current_dir(bench.path()),
        )?;
        Ok(started.elapsed().as_secs_f64())
    };
    // The header is precompiled in the background, once.
    in_turns(2, &mut measure)?;
    let [ours, compiler] = in_turns(EDITS, measure)?;
    row(
        "an edited C++ source to its diagnosed finding, against `g++`",
        &format!("{ours:.2} s"),
        &format!("{compiler:.2} s"),
        &format!("{:.2}x the time", ours / compiler),
    );
    Ok(())
}

fn with_python_parts(bench: &Bench, python: &str) -> Result<()> {
    fs::create_dir(bench.path().join("sum"))?;
    for (name, text) in [
        ("mine.py", SUM),
        ("idle.py", ""),
        ("format.txt", "n; a[n]; 1 <= n <= 9; 0 <= a <= 99"),
        ("sum/correct.py", SUM),
        ("sum/generator.py", GENERATOR),
        ("sum/validator.py", VALIDATOR),
    ] {
        fs::write(bench.path().join(name), text)?;
    }
    let idle = [
        python.to_owned(),
        bench.path().join("idle.py").display().to_string(),
    ];
    for (name, words) in [
        ("a folder of Python programs", "sum mine.py"),
        (
            "`--format` and a Python reference",
            "mine.py --reference sum/correct.py --format format.txt",
        ),
    ] {
        let words = format!("stress {words} --seed 1 -j 1 --time 5s --json");
        compare(
            &format!("{name} against spawning `python3`"),
            |side| match side {
                0 => Bench::rate(&mut bench.banrye(&words)),
                _ => bench.spawn_rate(&idle),
            },
        )?;
    }
    Ok(())
}

/// Needs a clone of testcase-ac, and another release of banrye to compare with.
fn first_runs(bench: &Bench) -> Result<()> {
    const FOLDERS: [&str; 6] = ["1753", "9251", "1987", "11657", "2161", "16437"];
    let (Some(clone), Some(baseline)) = (var_os("BANRYE_PROBLEMS"), var_os("BANRYE_BASELINE"))
    else {
        eprintln!("set BANRYE_PROBLEMS and BANRYE_BASELINE to time first runs on a folder too");
        return Ok(());
    };
    let binaries = [env!("CARGO_BIN_EXE_banrye").into(), baseline];
    let mut turns = 0;
    let mut measure = |side: usize| {
        let folder = Path::new(&clone)
            .join("testcase/boj")
            .join(FOLDERS[turns / 2]);
        turns += 1;
        let reference = fs::read_dir(&folder)?
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.to_string_lossy().contains("correct"))
            .min()
            .context("the folder has no reference")?;
        let subject = bench.path().join("first.cpp");
        // The subject dates its own first case, so both releases are timed alike.
        let mark = bench.path().join(format!("mark-{turns}"));
        let marker = format!("\n#include <cstdio>\nauto marked = std::fopen({mark:?}, \"a\");\n");
        fs::write(&subject, fs::read_to_string(reference)? + &marker)?;
        let mut command = Command::new(&binaries[side]);
        command
            .arg("stress")
            .args([&folder, &subject])
            .args(["--cases", "1"])
            .current_dir(bench.path())
            .env("BANRYE_CACHE", bench.path().join(format!("cache-{side}")));
        let started = SystemTime::now();
        output_of(&mut command)?;
        let first_case = mark.metadata()?.modified()?;
        Ok(first_case.duration_since(started)?.as_secs_f64())
    };
    // The first folder has the headers precompiled, in the background.
    in_turns(1, &mut measure)?;
    let [ours, theirs] = in_turns(FOLDERS.len() - 1, measure)?;
    row(
        "a first run on a testcase-ac folder, to its first case, against the baseline release",
        &format!("{ours:.1} s"),
        &format!("{theirs:.1} s"),
        &format!("{:.2}x the time", ours / theirs),
    );
    Ok(())
}

pub fn measure() -> Result<()> {
    let bench = Bench::new()?;
    after_an_edit(&bench)?;
    first_runs(&bench)?;
    with_python_parts(&bench, &Bench::python()?)
}
