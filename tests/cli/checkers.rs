//! Checkers and interactors, as testlib and oj call them, and what else must not decide a verdict.

use crate::support::{Desk, Fixture};

const ECHO: &str = "print(input())";
const READS: &str = "import sys\noutput, answer = (open(name).read() for name in sys.argv[2:4])\n";
const CHECKED: &str = "--reference echo.py --samples t --checker judge.py --cases 5 --seed 1";

fn desk_with(checker: &str) -> Desk {
    Desk::of(&[
        ("echo.py", ECHO),
        ("judge.py", &format!("{READS}{checker}")),
        ("t/1.in", "1\n"),
        ("t/1.out", "1\n"),
    ])
}

#[test]
fn an_unknown_status_is_a_broken_checker_even_on_a_guessed_input() {
    needs!("python3");
    for status in [3, 7, 63, 127, 255] {
        let desk = desk_with(&format!("sys.exit(0 if output == answer else {status})"));
        desk.write("t/2.in", "90\n");
        desk.run(&format!(
            "stress --cmd 'sed s/^[2-9]$/0/' {}",
            CHECKED.replaced("5", "99")
        ))
        .exits(2)
        .says(&format!(
            "judge.py is broken: it exited with status {status}"
        ));
    }
}

#[test]
fn a_checker_gets_three_arguments_and_the_last_newline_unless_it_wants_otherwise() {
    needs!("python3");
    let checkers = [
        "sys.exit(len(sys.argv) != 4 or not output.endswith('\\n') or output != answer)",
        "sys.exit(output.endswith('\\n') or output != answer)",
        "open(sys.argv[4], 'w').write('seen')\nsys.exit(output != answer)",
    ];
    for checker in checkers {
        let desk = desk_with(checker);
        desk.run(&format!("stress --cmd cat {CHECKED}")).exits(0);
        desk.run(&format!("stress --cmd 'echo 2' {CHECKED}"))
            .exits(1);
    }
    desk_with(checkers[0])
        .run(&format!("stress --cmd 'tr \"\\n\" \" \"' {CHECKED}"))
        .exits(0)
        .says("only once their trailing spaces are removed");
}

#[test]
fn a_failed_assertion_rejects_and_is_no_crash() {
    needs!("python3");
    desk_with("assert output == answer, 'not the same'")
        .run(&format!("stress --cmd 'echo 2' {CHECKED}"))
        .exits(1)
        .says("not the same")
        .omits("crashed");
}

#[test]
fn the_references_score_passes_and_any_other_is_unsure() {
    needs!("python3");
    for score in [
        "abs(int(output) - int(answer))",
        "int(output)",
        "'points_info=' + str(output == answer)",
    ] {
        let desk = desk_with(&format!(
            "print('points', {score}, file=sys.stderr)\nsys.exit(7)"
        ));
        desk.run(&format!("stress --cmd cat {CHECKED}")).exits(0);
        desk.run(&format!(
            "stress --cmd 'echo 999' {CHECKED} --family stored"
        ))
        .exits(3)
        .says("is that as good?");
    }
}

#[test]
fn a_checked_output_may_be_far_longer_than_the_references() {
    needs!("python3");
    desk_with("sys.exit(not output.startswith('1\\n'))")
        .run("stress --cmd 'seq 500000' --samples t --checker judge.py")
        .exits(0);
}

const ASKS: &str =
    "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nreply = input()\n";

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    needs!("python3");
    let desk = desk_with("sys.exit(output.split() != answer.split())");
    desk.write(
        "ask.py",
        format!("{ASKS}open(sys.argv[2], 'w').write(reply)"),
    );
    desk.write("two.py", "input()\nprint(2)");
    for answers in [
        "--samples t",
        "--format 'n; 1 <= n <= 1' --reference echo.py --cases 2",
    ] {
        let parts = format!("--interactor ask.py --checker judge.py {answers}");
        desk.run(&format!("stress echo.py {parts}")).exits(0);
        desk.run(&format!("stress two.py {parts} --out other"))
            .exits(1);
    }
}

#[test]
fn an_interactor_gets_the_answer_third_and_may_give_points() {
    needs!("python3");
    let desk = desk_with("");
    desk.write("two.py", "input()\nprint(2)");
    desk.write(
        "ask.py",
        format!("{ASKS}sys.exit(reply != open(sys.argv[3]).read().strip())"),
    );
    desk.run("stress echo.py --interactor ask.py --samples t")
        .exits(0);
    desk.run("stress two.py --interactor ask.py --samples t --out other")
        .exits(1);
    desk.write(
        "ask.py",
        format!("{ASKS}print('points', 100 // int(reply), file=sys.stderr)\nsys.exit(7)"),
    );
    desk.run("stress echo.py --interactor ask.py --samples t")
        .exits(0);
    desk.run("stress two.py --interactor ask.py --samples t --reference echo.py --cases 1")
        .exits(3)
        .says("scores 50");
}

#[test]
fn a_saved_answer_gives_way_to_the_mended_sample() {
    let desk = Desk::of(&[("t/1.in", "4\n"), ("t/1.out", "5\n")]);
    let run = desk.run("stress --cmd cat --samples t").exits(1);
    desk.write("t/1.out", "4\n");
    desk.run("stress --cmd cat --samples t")
        .exits(0)
        .says("1 saved");
    desk.run(run.reproduction()).exits(0);
    desk.write("t/1.in", "6\n");
    desk.run(run.reproduction())
        .exits(3)
        .says("was saved by an earlier run");
}

#[test]
fn an_empty_answer_is_named_and_accuses_nobody() {
    let desk = Desk::of(&[("t/1.in", "4\n"), ("t/1.out", "")]);
    desk.run("stress --cmd cat --samples t")
        .exits(3)
        .says("t/1.out is empty");
    desk.run("stress --cmd true --samples t").exits(0);
}

#[test]
fn nothing_passes_when_no_program_ran() {
    let desk = Desk::of(&[
        ("p/data/secret/group/1.in", "4\n"),
        ("p/data/secret/group/1.ans", "5\n"),
    ]);
    desk.run("stress p")
        .exits(2)
        .says("there is no program to run");
    desk.run("stress p --cmd cat")
        .exits(1)
        .says("data/secret/group/1.in");
    desk.write("p/problem.yaml", "name: A\n");
    desk.run("stress p --cmd cat")
        .exits(2)
        .says("an ICPC package");
}

#[test]
fn shrinking_stops_short_of_an_input_that_the_brute_force_overruns_on() {
    needs!("gcc", "python3");
    let brute = "#include <stdio.h>\nint a[9], n;\nint main() {\n    scanf(\"%d\", &n);\n    for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n    printf(\"%d\\n\", n > 1 ? a[n - 2] : a[n - 2] | 77);\n}\n";
    let wrong =
        "n, *a = map(int, open(0).read().split())\nprint(-1 if n == 1 else a[-2] if n < 4 else 0)";
    let desk = Desk::of(&[
        ("brute.c", brute),
        ("wrong.py", wrong),
        ("big.in", "6\n1 2 3 4 5 6\n"),
    ]);
    let words = "shrink wrong.py --reference brute.c --format 'n; a[n]; 1 <= n, a <= 9' --input big.in --json";
    assert_eq!(desk.input_of(&desk.run(words).finding()), "4\n1 1 1 1\n");
}

#[test]
fn a_generator_gets_the_numbers_of_the_first_tests_and_a_constant_one_gets_a_cure() {
    needs!("python3");
    let desk = Desk::of(&[
        ("echo.py", ECHO),
        (
            "make.py",
            "import sys\nprint(7 if sys.argv[1] == '1' else 1)",
        ),
    ]);
    let words = "stress --cmd 'echo 1' --reference echo.py --generator make.py";
    desk.run(words).exits(1).says("with the seed 1)");
    desk.write("make.py", "print(1)");
    desk.run(&format!("{words} --out other"))
        .exits(2)
        .says("in place of the clock");
}

#[test]
fn a_wrong_answer_shows_stderr_and_too_few_digits() {
    needs!("python3");
    let short =
        "import sys\nprint('thread died', file=sys.stderr)\nprint('%.2f' % (int(input()) / 3))";
    Desk::of(&[
        ("a.py", short),
        ("t/1.in", "1\n"),
        ("t/1.out", "0.333333333\n"),
    ])
    .run("stress a.py --samples t --tolerance 1e-6")
    .exits(1)
    .says("stderr thread died")
    .says("too few digits")
    .omits("pass what it allows");
}
