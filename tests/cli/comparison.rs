//! How outputs are compared, and how a difference is shown.

use crate::programs::{ECHO, SMALL_SEEDS, printing};
use crate::support::{Desk, Fixture, briefly, c_program};

const STAIRCASE: &str = c_main!(
    r#"int n; scanf("%d", &n);"#,
    r"for (int row = 1; row <= n; row++, putchar('\n'))",
    "for (int column = 0; column < n; column++) putchar(column < n - row ? ' ' : '#');"
);

/// A folder at `place` whose answer is a staircase that leans right.
fn staircase(place: &str) -> Desk {
    Desk::of(&[
        (&format!("{place}/correct.c"), STAIRCASE),
        (&format!("{place}/a.in"), "3\n"),
        (
            "left.c",
            &STAIRCASE.replaced("column = 0", "column = n - row"),
        ),
    ])
}

#[test]
fn spacing_counts_on_boj_and_is_a_warning_elsewhere() {
    needs!("gcc");
    let desk = staircase("boj/7");
    desk.run("stress boj/7 left.c --no-sanitize")
        .exits(1)
        .says("Only the spacing differs")
        .says("line 1, token 1");
    desk.run("stress boj/7 left.c --no-sanitize --compare tokens")
        .exits(0)
        .says("warning: only the spacing differs");
    let desk = staircase("own");
    desk.run("stress own left.c --no-sanitize")
        .exits(0)
        .says("warning: only the spacing differs");
    desk.run("stress own own/correct.c --no-sanitize")
        .exits(0)
        .omits("spacing");
    desk.run("stress own left.c --no-sanitize --compare boj")
        .exits(1)
        .says("(WA)");
}

#[test]
fn a_built_in_problem_counts_leading_space_but_not_trailing_space() {
    needs!("gcc");
    let source = c_program("").replaced(r#""%d\n""#, r#"getenv("VARIANT")"#);
    let printed_as =
        |shape| Desk::with("a.c", &source).run_variant(shape, &briefly("a.c --cases 9"));
    for shape in [" %d\n", "\n%d\n"] {
        printed_as(shape).exits(1).says("Only the spacing differs");
    }
    printed_as("%d \t\r\n\n\n").exits(0).omits("spacing");
}

#[test]
fn near_numbers_are_pointed_out_and_a_tolerance_accepts_them() {
    needs!("gcc");
    let eighth = c_main!(r#"double n; scanf("%lf", &n); printf("%.12g\n", n / 8);"#);
    let desk = Desk::of(&[
        ("p/correct.c", eighth),
        ("p/a.in", "3\n"),
        ("long.c", &eighth.replaced("%.12g", "%.9f")),
        ("near.c", &eighth.replaced("n / 8", "n / 8 + 3e-7")),
        ("far.c", &eighth.replaced("n / 8", "n / 7")),
    ]);
    desk.run("stress p long.c --out a")
        .exits(1)
        .says("equal as numbers")
        .says("--tolerance 1e-6");
    desk.run("stress p near.c --out b")
        .exits(1)
        .says("very near")
        .says("--tolerance 1e-6");
    desk.run("stress p near.c --tolerance 1e-6 --no-sanitize")
        .exits(0);
    desk.run("stress p near.c --tolerance 1e-9")
        .exits(1)
        .says("--tolerance 1e-9");
    desk.run("stress p far.c --tolerance 1e-6")
        .exits(1)
        .omits("very near");
}

#[test]
fn the_first_difference_is_shown_however_late_it_comes() {
    needs!("gcc");
    let rows = c_main!(
        r"for (int i = 1; i <= 5000; i++, putchar('\n')) {",
        r#"printf("%d", i);"#,
        r#"for (int j = 0; j < (i == 4000 ? 300 : 2); j++) printf(" %d", j);"#,
        "}"
    );
    let desk = Desk::of(&[
        ("p/correct.c", rows),
        ("p/a.in", "1\n"),
        ("wrong.c", &rows.replaced(", j)", ", j == 250 ? -j : j)")),
    ]);
    let run = desk
        .run("stress p wrong.c")
        .exits(1)
        .says("line 4,000, token 252: expected 250, found -250");
    run.says("249 250 251")
        .says("249 -250 251")
        .says("3999 | 3999 0 1");
    let difference = &desk.run("stress p wrong.c --json").finding()["difference"];
    assert_eq!(
        (&difference["line"], &difference["actual"]),
        (&4000.into(), &"-250".into())
    );
}

#[test]
fn a_check_that_cannot_fail_is_named() {
    needs!("gcc");
    let idle = "int main() {}";
    let desk = Desk::of(&[("p/correct.c", idle), ("p/generator.c", SMALL_SEEDS)]);
    desk.run("stress p --cmd true --cases 9")
        .exits(3)
        .says("question the reference correct.c printed nothing");
    desk.run("stress p --cmd cat")
        .exits(2)
        .says("prints nothing on any input");
    desk.write("p/correct.c", printing("NO"));
    desk.run("stress p --cmd 'echo NO' --cases 40")
        .exits(0)
        .says("printed \"NO\" on all 40 inputs");
    desk.write("p/correct.c", ECHO);
    let takes_any_number = c_checker!(r#"int n; return sscanf(output, "%d", &n) != 1;"#);
    for checker in [idle, takes_any_number] {
        desk.write("p/checker.c", checker);
        desk.run("stress p --cmd 'echo 7' --cases 9")
            .exits(3)
            .says("question the checker checker.c accepts");
    }
    desk.write("p/checker.c", c_checker!("return !same;"));
    desk.run("stress p --cmd cat --cases 9")
        .exits(0)
        .omits("accepts");
    desk.write("p/validator.c", idle);
    desk.run("stress p --cmd cat --cases 9")
        .exits(0)
        .says("the validator validator.c accepts nonsense");
}

#[test]
fn partial_credit_is_a_wrong_answer_and_full_marks_are_a_pass() {
    needs!("gcc");
    let desk = Desk::of(&[("p/correct.c", ECHO), ("p/a.in", "1\n")]);
    // testlib's exits for missing output, for extra output, and for `_pc(13)`.
    for status in [
        "8",
        "4",
        "(puts(\"partially correct (13)\"), PC_BASE_EXIT_CODE + 13)",
    ] {
        let checker = format!(
            "#include <stdio.h>\nint main(int c, char **v) {{ return fgetc(fopen(v[2], \"r\")) == '1' ? 0 : {status}; }}"
        );
        desk.write("p/checker.c", checker);
        desk.run("stress p --cmd 'echo 2'").exits(1).says("(WA)");
    }
    desk.write(
        "p/checker.c",
        c_checker!(r#"printf("%d points\n", strcmp(output, "1\n") ? 40 : 100); return 7;"#),
    );
    desk.run("stress p --cmd 'echo 2'")
        .exits(3)
        .says("scores 40, where a right one gets 100");
    desk.run("stress p --cmd 'echo 1'").exits(0);
}

#[test]
fn a_checkers_own_bug_is_seen_through_colours() {
    needs!("gcc", "python3");
    // Stands in for Python 3.13, which colours a traceback under FORCE_COLOR unless PYTHON_COLORS is 0.
    let checker = "import os, sys\nif open(sys.argv[2]).read() != '1':\n    \
                   sys.exit(('' if os.environ.get('PYTHON_COLORS') == '0' else '\\x1b[1;35m') + 'NameError: oops')";
    let desk = Desk::of(&[
        ("p/correct.c", ECHO),
        ("p/a.in", "1\n"),
        ("p/checker.py", checker),
    ]);
    desk.run_in_shell("export FORCE_COLOR=1", "stress p --cmd 'echo 2'")
        .exits(2)
        .says("checker.py is broken");
}

#[test]
fn a_checker_is_optimized() {
    needs!("gcc", "g++");
    let checker = "#include <cstdio>\nint main(int, char **v) {\n#ifdef __OPTIMIZE__\nreturn fgetc(fopen(v[2], \"r\")) != '1';\n#endif\nreturn 3; }";
    Desk::of(&[
        ("p/correct.c", ECHO),
        ("p/a.in", "1\n"),
        ("p/checker.cpp", checker),
    ])
    .run("stress p --cmd cat")
    .exits(0);
}

#[test]
fn a_shrunk_input_that_the_references_differ_on_is_saved_and_passed_over() {
    needs!("gcc");
    let desk = Desk::of(&[
        (
            "p/correct_1.c",
            c_main!(r#"int n; scanf("%d", &n); printf("%d\n", n > 1 ? n : -5);"#),
        ),
        ("p/correct_2.c", ECHO),
        ("p/a.in", "70\n"),
        (
            "p/validator.c",
            c_main!(r#"int n; return scanf("%d", &n) != 1 || n < 1 || n > 99;"#),
        ),
    ]);
    desk.run("stress p --cmd 'cat -n'")
        .exits(1)
        .says("input 2 expected 2")
        .says("references disagree")
        .says("p-disagreements/");
    let name = &desk.names_in("counterexamples/p-disagreements")[0];
    assert_eq!(
        desk.read(&format!("counterexamples/p-disagreements/{name}")),
        "1\n"
    );
}
