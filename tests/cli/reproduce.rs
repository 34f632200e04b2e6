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
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");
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
