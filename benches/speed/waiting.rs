//! What a user waits for: the compiler after an edit, and a problem's own Python programs.

use super::runners::{Bench, compare, output_of, submission};
use super::{in_turns, row};
use anyhow::Result;
use std::fs;
use std::process::Command;
use std::time::Instant;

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
        "0.6x",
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
    for (name, words, target) in [
        ("a folder of Python programs", "sum mine.py", "10x"),
        (
            "`--format` and a Python reference",
            "mine.py --reference sum/correct.py --format format.txt",
            "25x",
        ),
    ] {
        let words = format!("stress {words} --seed 1 -j 1 --time 5s --json");
        compare(
            &format!("{name} against spawning `python3`"),
            target,
            |side| match side {
                0 => Bench::rate(&mut bench.banrye(&words)),
                _ => bench.spawn_rate(&idle),
            },
        )?;
    }
    Ok(())
}

pub fn measure() -> Result<()> {
    let bench = Bench::new()?;
    after_an_edit(&bench)?;
    with_python_parts(&bench, &Bench::python()?)
}
