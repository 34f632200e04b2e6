//! Every printed command repeats its finding, and what was stored stays readable.

use crate::support::{Desk, c_program, submission};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

#[test]
fn an_unsaved_findings_command_keeps_every_option() {
    let desk = Desk::with("blocked", "a file, not a folder");
    let run = desk
        .run("stress 2206 --solver one-visited --family random --shard 2/3 --out blocked")
        .exits(1);
    let headline = |stdout: &str| stdout.lines().nth(2).unwrap().to_owned();
    assert_eq!(
        headline(&desk.run(run.reproduction()).exits(1).stdout),
        headline(&run.stdout)
    );
}

#[test]
fn a_saved_findings_command_keeps_how_it_was_run_and_judged() {
    needs!("gcc");
    let desk = Desk::with("a.c", c_program("putchar(' ');"));
    let run = desk
        .run("stress 2206 a.c --cold --compare boj --time-limit 1s")
        .exits(1);
    assert!(
        ["--cold", "--compare boj", "--time-limit 1s"]
            .iter()
            .all(|option| run.reproduction().contains(option))
    );
    desk.run(run.reproduction()).exits(1);
}

#[test]
fn a_file_whose_name_is_not_utf8_can_be_named() {
    needs!("python3", "bash");
    let desk = Desk::new();
    let name = OsStr::from_bytes(b"\xc7\xae\xc0\xcc 'x'\n.py");
    std::fs::write(desk.path(".").join(name), submission("2206/one_visited.py")).unwrap();
    let run =
        crate::support::Run::from(desk.command("stress 2206").arg(name).output().unwrap()).exits(1);
    desk.run_in_shell("true", run.reproduction())
        .exits(1)
        .says("fails WA");
}

#[test]
fn a_finding_and_a_corpus_of_format_1_still_open() {
    let fixtures = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/format-1/cc50a51"
    );
    let desk = Desk::new();
    let run = desk.run(&format!(
        "replay 2206 --solver one-visited --out '{fixtures}/findings' --max-side 4"
    ));
    run.exits(1)
        .says("fails WA")
        .says("c4297c24.in")
        .omits("skipping");
    desk.run(&format!("corpus check --dir '{fixtures}/corpus'"))
        .exits(0)
        .says("2 boards, all in order");
}

#[test]
fn a_text_problems_findings_and_corpus_of_format_1_still_open() {
    needs!("python3");
    let fixtures = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/format-1/79330e5"
    );
    let desk = Desk::of(&[
        ("t/1.in", "3\n5 9 7\n"),
        ("brute.py", "input()\nprint(sum(map(int, input().split())))"),
        (
            "sol.py",
            "input()\nprint(sum(list(map(int, input().split()))[:3]))",
        ),
        ("p/correct.py", "print(input())"),
        ("p/a.in", "1\n"),
    ]);
    desk.run(&format!(
        "replay sol.py --format 'n; a[n]; 1 <= n, a <= 9' --out '{fixtures}/checked'"
    ))
    .exits(1)
    .says("fails WA")
    .says("499dda56.in");
    // It was saved among the findings, but it is still only a guess.
    for name in ["bad535dc.in", "bad535dc.out", "bad535dc.json"] {
        let saved = std::fs::read(format!("{fixtures}/assumed/sol/{name}")).unwrap();
        desk.write(&format!("counterexamples/sol/{name}"), saved);
    }
    desk.run("replay sol.py --samples t")
        .exits(3)
        .says("unsure counterexamples/sol/bad535dc.in");
    desk.run(&format!("corpus check p --dir '{fixtures}/corpus'"))
        .exits(0)
        .says("1 input, all in order");
}
