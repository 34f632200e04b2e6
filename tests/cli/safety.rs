//! Signals, full disks and rival runs lose nothing and leave nothing behind.

use crate::support::{BANRYE, Desk, Run, c_program, wait_until};
use rustix::process::{Pid, Signal, kill_process};
use std::io::Write;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Stdio;

#[test]
fn a_signal_ends_the_children_and_prints_a_summary() {
    for signal in [Signal::INT, Signal::TERM] {
        let desk = Desk::new();
        let child = desk
            .command("stress 2206 --cmd 'sleep 999' --time-limit 900s")
            .spawn()
            .unwrap();
        wait_until("a subject runs", || desk.processes() > 0);
        kill_process(Pid::from_child(&child), signal).unwrap();
        Run::from(child.wait_with_output().unwrap())
            .exits(130)
            .says("Interrupted: 0 findings")
            .omits("Passed");
        assert_eq!((desk.processes(), desk.names_in("tmp").len()), (0, 0));
    }
}

#[test]
fn an_interrupted_shrink_saves_the_best_so_far() {
    needs!("gcc");
    let desk = Desk::new();
    let stall = format!(
        "if (rows * cols < 20) {{ fclose(fopen({:?}, \"w\")); pause(); }} return 0;",
        desk.path("stalled")
    );
    desk.write("main.c", c_program(&stall));
    desk.write(
        "big.in",
        format!("20 20\n{}", format!("{}\n", "0".repeat(20)).repeat(20)),
    );
    let child = desk
        .command("shrink 2206 main.c --input big.in --time-limit 900s --json -j 1")
        .spawn()
        .unwrap();
    wait_until("the shrinker meets a small board", || {
        desk.path("stalled").exists()
    });
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let report = Run::from(child.wait_with_output().unwrap())
        .exits(130)
        .json();
    assert_eq!(report["interrupted"], true);
    assert!((20..100).contains(&desk.input_of(&report["findings"][0]).len()));
}

#[test]
fn kill_9_leaves_no_orphan_and_no_scratch_folder() {
    let desk = Desk::new();
    let mut child = desk
        .command("stress 2206 --cmd 'sh -c \"sleep 999 & sleep 999\"' --time-limit 900s")
        .spawn()
        .unwrap();
    wait_until("a subject runs", || desk.processes() > 1);
    child.kill().unwrap();
    child.wait().unwrap();
    wait_until("everything is gone", || {
        desk.processes() == 0 && desk.names_in("tmp").is_empty()
    });
}

#[test]
fn a_finding_that_cannot_be_saved_is_still_printed() {
    let desk = Desk::with("blocked", "a file, not a folder");
    desk.run("stress 2206 --solver square-bounds --out blocked")
        .exits(1)
        .says("board 1 2 00")
        .says("not saved")
        .says("--seed");
    let finding = desk
        .run("stress 2206 --solver square-bounds --out blocked --json")
        .finding();
    assert_eq!(
        (&finding["input"], &finding["input_text"]),
        (&serde_json::Value::Null, &"1 2\n00\n".into())
    );
}

#[test]
fn a_full_disk_damages_nothing() {
    let desk = Desk::with("counterexamples/2206/old.in", "1 1\n0\n");
    let script = "ulimit -f 0; exec \"$0\" stress 2206 --solver square-bounds";
    Run::from(
        desk.command_for("sh")
            .args(["-c", script, BANRYE])
            .output()
            .unwrap(),
    )
    .exits(1)
    .says("not saved");
    assert_eq!(desk.names_in("counterexamples/2206"), ["old.in"]);
}

#[test]
fn rival_runs_share_a_folder_and_a_cache() {
    needs!("gcc");
    let desk = Desk::with("main.c", c_program("if (cols > 1) return 0;"));
    let start = |seed| {
        desk.command(&format!(
            "stress 2206 main.c --json --seed {seed} --family tiny --no-sanitize"
        ))
        .env("BANRYE_CACHE", desk.path("cache"))
        .spawn()
        .unwrap()
    };
    for rival in [1, 2, 3].map(start) {
        assert_eq!(
            desk.input_of(&Run::from(rival.wait_with_output().unwrap()).finding()),
            "1 2\n00\n"
        );
    }
    assert_eq!(desk.names_in("counterexamples/2206").len(), 3);
}

#[test]
fn a_users_files_in_the_findings_folder_are_never_touched() {
    let desk = Desk::with("counterexamples/2206/junk.in", "not a board");
    let path = desk
        .run("stress 2206 --solver square-bounds --json")
        .says("skipping a saved finding")
        .finding()["input"]
        .as_str()
        .unwrap()
        .to_owned();
    desk.write(&path, "1 1\n0\n");
    let second = desk
        .run("stress 2206 --solver square-bounds --json")
        .finding();
    assert_eq!(
        [
            desk.read(&path),
            desk.input_of(&second),
            desk.read("counterexamples/2206/junk.in")
        ],
        ["1 1\n0\n", "1 2\n00\n", "not a board"]
    );
}

#[test]
fn a_closed_stdout_is_no_panic() {
    for (words, code) in [
        ("stress 2206 --solver one-visited", 1),
        ("list 2206", 0),
        ("gen 2206 --seed 1", 0),
        ("completions zsh", 0),
    ] {
        let (desk, (reader, writer)) = (Desk::new(), std::io::pipe().unwrap());
        drop(reader);
        assert_eq!(
            Run::from(desk.command(words).stdout(writer).output().unwrap())
                .exits(code)
                .stderr,
            ""
        );
    }
}

#[test]
fn a_suspended_banrye_suspends_the_program() {
    let desk = Desk::new();
    desk.write(
        "loop.sh",
        format!(
            "echo $$ > '{}'; while :; do :; done",
            desk.path("pid").display()
        ),
    );
    let child = desk
        .command("stress 2206 --cmd 'sh loop.sh' --time-limit 900s -j 1")
        .spawn()
        .unwrap();
    wait_until("the subject runs", || {
        desk.path("pid").exists() && desk.read("pid").ends_with('\n')
    });
    let is_stopped = || {
        std::fs::read_to_string(format!("/proc/{}/stat", desk.read("pid").trim()))
            .unwrap()
            .contains(") T ")
    };
    for (signal, should_stop) in [(Signal::STOP, true), (Signal::CONT, false)] {
        kill_process(Pid::from_child(&child), signal).unwrap();
        wait_until("the subject follows", || is_stopped() == should_stop);
    }
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    Run::from(child.wait_with_output().unwrap()).exits(130);
}

#[test]
fn a_signal_to_every_banrye_process_leaves_nothing_behind() {
    let desk = Desk::new();
    desk.write(
        "nap.sh",
        format!(
            "echo $PPID > '{}'; sleep 999",
            desk.path("keeper").display()
        ),
    );
    let child = desk
        .command("stress 2206 --cmd 'sh nap.sh' --time-limit 900s -j 1")
        .spawn()
        .unwrap();
    wait_until("the subject runs", || {
        desk.path("keeper").exists() && desk.read("keeper").ends_with('\n')
    });
    let keeper = Pid::from_raw(desk.read("keeper").trim().parse().unwrap()).unwrap();
    for process in [keeper, Pid::from_child(&child)] {
        kill_process(process, Signal::TERM).unwrap();
    }
    Run::from(child.wait_with_output().unwrap())
        .exits(130)
        .says("Interrupted: 0 findings");
    assert_eq!((desk.processes(), desk.names_in("tmp").len()), (0, 0));
}

#[test]
fn ctrl_c_ends_a_wait_for_a_board_on_stdin() {
    let desk = Desk::new();
    let mut command = desk.command("shrink 2206 --solver one-visited --input -");
    // A shell's background job ignores SIGINT, and would pass that on; at a terminal it is not ignored.
    let as_at_a_terminal = || {
        // SAFETY: the default action runs no code of ours.
        unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
        Ok(())
    };
    // SAFETY: `signal` is async-signal-safe.
    let mut child = unsafe { command.pre_exec(as_at_a_terminal) }
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    // More than a pipe holds, so banrye is reading by the time that this returns.
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(&[b'\n'; 1 << 18]).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    wait_until("banrye ends", || child.try_wait().unwrap().is_some());
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT));
}
