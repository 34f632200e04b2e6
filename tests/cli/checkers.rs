//! Checkers and interactors, as testlib and oj call them, and what else must not decide a verdict.

use crate::programs::{ECHO, printing};
use crate::support::{Desk, Fixture};

const CHECKED: &str =
    "--reference echo.c --samples t --checker judge.c --cases 5 --seed 1 --no-sanitize";

fn desk_with(checker: &str) -> Desk {
    Desk::of(&[
        ("echo.c", ECHO),
        ("judge.c", checker),
        ("t/1.in", "1\n"),
        ("t/1.out", "1\n"),
    ])
}

#[test]
fn an_unknown_status_is_a_broken_checker_even_on_a_guessed_input() {
    needs!("gcc");
    let words = format!(
        "stress --cmd 'sed s/^[2-9]$/0/' {}",
        CHECKED.replaced("5", "99")
    );
    for status in ["3", "7", "63", "127", "255"] {
        let desk = desk_with(c_checker!(r#"return same ? 0 : atoi(getenv("VARIANT"));"#));
        desk.write("t/2.in", "90\n");
        desk.run_variant(status, &words).exits(2).says(&format!(
            "judge.c is broken: it exited with status {status}"
        ));
    }
}

#[test]
fn a_checker_gets_three_arguments_and_the_last_newline_unless_it_wants_otherwise() {
    needs!("gcc");
    let checkers = [
        c_checker!(r"return count != 4 || !strchr(output, '\n') || !same;"),
        c_checker!(r"return strchr(output, '\n') || !same;"),
        c_checker!(
            r#"if (count < 5) return 1; fputs("seen", fopen(words[4], "w")); return !same;"#
        ),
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
    let checker = "import sys\noutput, answer = (open(name).read() for name in sys.argv[2:4])\n\
        assert output == answer, 'not the same'";
    Desk::of(&[("judge.py", checker), ("t/1.in", "1\n"), ("t/1.out", "1\n")])
        .run("replay --cmd 'echo 2' --samples t --checker judge.py")
        .exits(1)
        .says("not the same")
        .omits("crashed");
}

#[test]
fn the_references_score_passes_and_any_other_is_unsure() {
    needs!("gcc");
    for score in [
        r#""%d", abs(atoi(output) - atoi(answer))"#,
        r#""%d", atoi(output)"#,
        r#""points_info=%s", same ? "True" : "False""#,
    ] {
        let checker = c_checker!(r#"fprintf(stderr, "points " SCORE); return 7;"#);
        let desk = desk_with(&checker.replaced("SCORE", score));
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
    needs!("gcc");
    desk_with(c_checker!(r#"return strncmp(output, "1\n", 2) != 0;"#))
        .run("stress --cmd 'seq 500000' --samples t --checker judge.c")
        .exits(0);
}

/// An interactor that says its input, gets a `reply`, and ends with `ruling`.
fn asking(ruling: &str) -> String {
    let asks = c_main!(
        "int question, reply = 0, answer;",
        r#"fscanf(fopen(words[1], "r"), "%d", &question);"#,
        r#"printf("%d\n", question); fflush(stdout);"#,
        r#"if (scanf("%d", &reply) != 1) return 1;"#,
        "RULING"
    );
    asks.replaced("RULING", ruling)
}

const REPEAT: &str = c_main!(r"putchar(getchar()); putchar('\n');");
const SAYS_TWO: &str = "--cmd 'sh -c \"read question; echo 2\"'";

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    needs!("gcc");
    let desk = desk_with(c_checker!("return atoi(output) != atoi(answer);"));
    desk.write(
        "ask.c",
        asking(r#"fprintf(fopen(words[2], "w"), "%d", reply);"#),
    );
    desk.write("repeat.c", REPEAT);
    for answers in [
        "--samples t",
        "--format 'n; 1 <= n <= 1' --reference repeat.c --cases 2",
    ] {
        let parts = format!("--interactor ask.c --checker judge.c {answers} --no-sanitize");
        desk.run(&format!("stress repeat.c {parts}")).exits(0);
        desk.run(&format!("stress {SAYS_TWO} {parts} --out other"))
            .exits(1);
    }
}

#[test]
fn an_interactor_gets_the_answer_third_and_may_give_points() {
    needs!("gcc");
    let desk = Desk::of(&[("repeat.c", REPEAT), ("t/1.in", "1\n"), ("t/1.out", "1\n")]);
    let stress = |words: &str| desk.run(&format!("stress {words} --interactor ask.c --samples t"));
    let compares = r#"fscanf(fopen(words[3], "r"), "%d", &answer); return reply != answer;"#;
    desk.write("ask.c", asking(compares));
    stress("repeat.c --no-sanitize").exits(0);
    stress(&format!("{SAYS_TWO} --out other")).exits(1);
    desk.write(
        "ask.c",
        asking(r#"fprintf(stderr, "points %d\n", 100 / reply); return 7;"#),
    );
    stress("repeat.c --no-sanitize").exits(0);
    stress(&format!("{SAYS_TWO} --reference repeat.c --cases 1"))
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
    desk.run("stress p --cmd cat --out anew")
        .exits(1)
        .says("(secret/group/1)");
}

#[test]
fn shrinking_stops_short_of_an_input_that_the_brute_force_overruns_on() {
    needs!("gcc");
    let brute = "#include <stdio.h>\nint a[9], n;\nint main() {\n    scanf(\"%d\", &n);\n    for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n    printf(\"%d\\n\", n > 1 ? a[n - 2] : a[n - 2] | 77);\n}\n";
    let wrong = brute.replaced(
        "n > 1 ? a[n - 2] : a[n - 2] | 77",
        "n == 1 ? -1 : n < 4 ? a[n - 2] : 0",
    );
    let desk = Desk::of(&[
        ("brute.c", brute),
        ("wrong.c", &wrong),
        ("big.in", "6\n1 1 1 1 1 1\n"),
    ]);
    let words = "shrink wrong.c --reference brute.c --format 'n; a[n]; 1 <= n <= 9; 1 <= a <= 1' --input big.in --json";
    assert_eq!(desk.input_of(&desk.run(words).finding()), "4\n1 1 1 1\n");
}

#[test]
fn a_generator_gets_the_numbers_of_the_first_tests_and_a_constant_one_gets_a_cure() {
    needs!("gcc");
    let first_differs = c_main!(r#"puts(strcmp(words[1], "1") ? "1" : "7");"#);
    let desk = Desk::of(&[("echo.c", ECHO), ("make.c", first_differs)]);
    let words = "stress --cmd 'echo 1' --reference echo.c --generator make.c --no-sanitize";
    desk.run(words).exits(1).says("with the seed 1)");
    desk.write("make.c", printing("1"));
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
