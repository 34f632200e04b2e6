//! One verdict for each way of failing, however unruly the program.

use crate::support::{Desk, Fixture, Run, c_program, python_program, submission};

fn finding_for(code: &str, options: &str) -> (serde_json::Value, String) {
    let desk = Desk::with("main.c", c_program(code));
    let finding = desk
        .run(&format!(
            "stress 2206 main.c --seed 1 --json --no-sanitize {options}"
        ))
        .finding();
    assert_eq!((desk.processes(), desk.names_in("tmp").len()), (0, 0));
    let input = desk.input_of(&finding);
    (finding, input)
}

#[test]
fn loops_and_sleepers_time_out() {
    needs!("gcc");
    let (finding, input) = finding_for(
        "for (volatile int x;; x++) {}",
        "--time-limit 50ms --family random --max-side 3",
    );
    assert_eq!(
        (&finding["verdict"], input.as_str()),
        (&"TLE".into(), "1 1\n0\n")
    );
    let (finding, _) = finding_for(
        "sleep(1000);",
        "--time-limit 50ms --max-side 1 --family tiny",
    );
    assert!(
        finding["verdict"] == "TLE" && finding["ending"].as_str().unwrap().contains("sleeping")
    );
}

#[test]
fn a_short_sleep_is_not_cpu_time() {
    needs!("gcc");
    Desk::with("main.c", c_program("usleep(400000);"))
        .stress_briefly("main.c --time-limit 200ms --cases 1")
        .exits(0);
}

#[test]
fn a_blow_up_is_reported_where_it_starts() {
    needs!("gcc");
    let (finding, input) = finding_for(
        "for (volatile int x; rows * cols > 6; x++) {}",
        "--time-limit 30ms --family random --max-side 12",
    );
    assert!(finding["verdict"] == "TLE" && input.len() < 20, "{input}");
}

#[test]
fn a_stated_limit_is_a_doubt_up_to_twice_and_an_explicit_one_is_exact() {
    needs!("gcc", "python3");
    let desk = Desk::with(
        "main.c",
        "#include <time.h>\nint main() { while (clock() < 0.145 * CLOCKS_PER_SEC) {} }",
    );
    for (name, text) in [
        ("correct.py", ""),
        ("a.in", "1\n"),
        ("metadata.yaml", "timeLimitMs: 100"),
    ] {
        desk.write(&format!("p/{name}"), text);
    }
    desk.run("stress p main.c --no-sanitize")
        .exits(3)
        .says("over the limit of 100 ms");
    assert_eq!(
        desk.run("stress p main.c --time-limit 100ms --no-sanitize --json")
            .finding()["verdict"],
        "TLE"
    );
}

#[test]
fn memory_is_the_programs_own_peak_and_a_runaway_is_stopped() {
    needs!("gcc");
    let hog = |megabytes: &str| {
        format!(
            "for (int i = 0; i < {megabytes}; i++) {{ volatile char *p = malloc(1 << 20); for (int j = 0; j < 1 << 20; j += 4096) p[j] = 1; }}"
        )
    };
    let desk = Desk::with("main.c", c_program(&hog("40")));
    let peak = desk
        .stress_briefly("main.c --cases 2 --json")
        .exits(0)
        .json()["worst_memory"]["megabytes"]
        .as_u64()
        .unwrap();
    assert!((40..48).contains(&peak), "{peak}");
    assert_eq!(
        finding_for(
            &hog("1 << 30"),
            "--memory-limit 16 --max-side 2 --family tiny"
        )
        .0["verdict"],
        "MLE"
    );
    // This one is met first by a warm runner.
    assert_eq!(
        finding_for(
            &hog("(rows * cols == 1) * 40"),
            "--memory-limit 30 --max-side 2"
        )
        .0["verdict"],
        "MLE"
    );
}

#[test]
fn a_tiny_memory_limit_is_not_spent_on_banrye_or_a_runtime() {
    needs!("gcc", "javac", "node");
    let touch = |megabytes| {
        format!(
            "volatile char cells[{megabytes} << 20];\nint main() {{ for (int i = 0; i < sizeof cells; i++) cells[i] = 1; }}"
        )
    };
    let desk = Desk::with("p/correct.c", "int main() {}");
    desk.write("p/a.in", "1\n");
    desk.write("p/metadata.yaml", "memoryLimitMb: 4");
    desk.write("small.c", touch(2));
    desk.write("large.c", touch(4));
    desk.write(
        "Main.java",
        "class Main { public static void main(String[] words) {} }",
    );
    desk.write("main.js", "");
    for subject in ["small.c", "Main.java", "main.js", "--cmd true"] {
        desk.run(&format!("stress p {subject} --no-sanitize"))
            .exits(0)
            .omits("warning");
    }
    assert_eq!(
        desk.run("stress p large.c --json").finding()["verdict"],
        "MLE"
    );
}

#[test]
fn endless_recursion_is_shrunk_and_named() {
    needs!("gcc");
    let descent = "int down(int depth) { volatile int kept = depth; return down(depth + 1) + kept; } return down(0);";
    let (finding, input) = finding_for(descent, "--memory-limit 48 --family random --max-side 3");
    assert_eq!(
        (&finding["verdict"], input.as_str()),
        (&"MLE".into(), "1 1\n0\n")
    );
    assert!(
        finding["remarks"][0]
            .as_str()
            .unwrap()
            .contains("recursion"),
        "{finding}"
    );
}

#[test]
fn a_failed_allocation_is_a_memory_verdict() {
    needs!("javac");
    let source = submission("2206/right.java").replaced(
        "seen[0][0][0] = true;",
        "seen[0][0][0] = new long[1 << 30].length > 0;",
    );
    assert_eq!(
        Desk::with("Main.java", source)
            .run("stress 2206 Main.java --json --max-side 1 --family tiny")
            .finding()["verdict"],
        "MLE"
    );
}

#[test]
fn a_crash_shows_its_signal_or_traceback() {
    needs!("gcc", "python3");
    assert!(
        finding_for("raise(SIGSEGV);", "--family tiny").0["ending"]
            .as_str()
            .unwrap()
            .contains("SIGSEGV")
    );
    let desk = Desk::with("풀이.py", python_program("[][0]"));
    desk.stress_briefly("풀이.py")
        .exits(1)
        .says("(RE)")
        .says("status 1")
        .says("File \"풀이.py\", line")
        .says("IndexError");
}

#[test]
fn a_right_answer_with_a_bad_exit_status_is_a_runtime_error() {
    needs!("gcc");
    let desk = Desk::with("main.c", c_program("").replaced("return 0;", "return 7;"));
    desk.stress_briefly("main.c")
        .exits(1)
        .says("(RE)")
        .says("status 7")
        .says("The output is right");
}

#[test]
fn endless_output_is_cut_off_and_costs_no_memory() {
    needs!("gcc");
    for (stream, verdict) in [(1, "OLE"), (2, "TLE")] {
        let desk = Desk::with(
            "main.c",
            c_program(&format!(
                "static char junk[65536]; while (write({stream}, junk, sizeof junk)) {{}}"
            )),
        );
        let (mut child, mut peak) = (
            desk.command("stress 2206 main.c --json --time-limit 200ms --max-side 1 --family tiny --no-sanitize")
                .spawn()
                .unwrap(),
            0,
        );
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            peak = status
                .lines()
                .find_map(|line| {
                    line.strip_prefix("VmHWM:")?
                        .split_whitespace()
                        .next()?
                        .parse()
                        .ok()
                })
                .unwrap_or(peak);
            std::thread::sleep(std::time::Duration::from_millis(5));
            // A long report would fill the pipe that nobody reads yet.
            if desk.path("counterexamples").exists() {
                break;
            }
        }
        assert_eq!(
            Run::from(child.wait_with_output().unwrap()).finding()["verdict"],
            verdict
        );
        assert!((1..100_000).contains(&peak), "{peak} kB");
    }
}

#[test]
fn a_program_may_ignore_a_large_input() {
    let desk = Desk::with(
        "big.in",
        format!(
            "1000 1000\n{}",
            format!("{}\n", "0".repeat(1000)).repeat(1000)
        ),
    );
    desk.run("replay 2206 --cmd 'echo 1999' --from big.in")
        .exits(0);
}

#[test]
fn children_that_hold_stdout_or_leave_the_group_are_ended() {
    needs!("gcc");
    let desk = Desk::with(
        "main.c",
        c_program("if (!fork()) { if (rows % 2) setsid(); for (;;) pause(); }"),
    );
    desk.stress_briefly("main.c --cases 20")
        .exits(0)
        .says("leaves processes behind");
    assert_eq!(desk.processes(), 0);
}

#[test]
fn bad_bytes_and_escapes_are_spelled_out() {
    needs!("gcc");
    let desk = Desk::with(
        "main.c",
        c_program(
            "printf(\"\\033[2J\\xff\\xc2\\x9b\\a\"); fputs(\"\\033[1m\", stderr); return rows == 0;",
        ),
    );
    desk.stress_briefly("main.c")
        .exits(1)
        .says("\\x1b[2J\\xff\\u{9b}\\x07")
        .omits("\x1b");
    desk.stress_briefly("main.c --json")
        .exits(1)
        .omits("\x1b")
        .omits("\u{9b}");
}

#[test]
fn each_run_has_an_empty_working_folder() {
    needs!("gcc");
    let desk = Desk::with(
        "main.c",
        c_program("if (!access(\"mark\", F_OK)) return 1; fclose(fopen(\"mark\", \"w\"));"),
    );
    desk.stress_briefly("main.c --cases 30")
        .exits(0)
        .omits("falling back");
    assert_eq!(desk.names_in("."), ["main.c", "tmp"]);
}

#[test]
fn randomness_is_called_out() {
    needs!("gcc");
    let coin =
        "unsigned char coin; if (getentropy(&coin, 1) || coin < 128) return puts(\"0\") < 0;";
    let desk = Desk::with("main.c", c_program(coin));
    desk.stress_briefly("main.c")
        .exits(1)
        .says("not deterministic")
        .omits("behaves like");
}

#[test]
fn one_failure_that_never_repeats_is_a_doubt() {
    let desk = Desk::new();
    desk.write(
        "once.sh",
        format!(
            "mkdir '{}' && exit 1\nexec '{}' solve 2206\n",
            desk.path("seen").display(),
            crate::support::BANRYE
        ),
    );
    desk.run("stress 2206 --cmd 'sh once.sh' --cases 4 --family tiny")
        .exits(3)
        .says("question the program is not deterministic");
}
