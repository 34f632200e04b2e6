//! How outputs are compared, and how a difference is shown.

use crate::support::{Desk, python_program};

const SMALL_SEEDS: &str = "import sys\nprint(int(sys.argv[1]) % 60 + 1)";

/// A folder at `place` whose answer is a staircase that leans right.
fn staircase(place: &str) -> Desk {
    Desk::of(&[
        (
            &format!("{place}/correct.py"),
            "n = int(input())\nfor i in range(n): print(' ' * (n - i - 1) + '#' * (i + 1))",
        ),
        (&format!("{place}/generator.py"), SMALL_SEEDS),
        (
            "left.py",
            "for i in range(int(input())): print('#' * (i + 1))",
        ),
    ])
}

#[test]
fn spacing_counts_on_boj_and_is_a_warning_elsewhere() {
    needs!("python3");
    let desk = staircase("boj/7");
    desk.run("stress boj/7 left.py --cases 9")
        .exits(1)
        .says("Only the spacing differs")
        .says("line 1, token 1");
    desk.run("stress boj/7 left.py --cases 9 --compare tokens")
        .exits(0)
        .says("warning: only the spacing differs");
    let desk = staircase("own");
    desk.run("stress own left.py --cases 9")
        .exits(0)
        .says("warning: only the spacing differs");
    desk.run("stress own own/correct.py --cases 9")
        .exits(0)
        .omits("spacing");
    desk.run("stress own left.py --cases 9 --compare boj")
        .exits(1)
        .says("(WA)");
}

#[test]
fn a_built_in_problem_counts_leading_space_but_not_trailing_space() {
    needs!("python3");
    let printing = |shape: &str| {
        python_program(&format!(
            "print({shape:?} % shortest(sys.stdin.read().split()[2:]))"
        ))
    };
    for shape in [" %d", "\n%d"] {
        Desk::with("a.py", printing(shape))
            .run("stress 2206 a.py")
            .exits(1)
            .says("Only the spacing differs");
    }
    Desk::with("a.py", printing("%d \t\r\n\n"))
        .run("stress 2206 a.py --cases 9")
        .exits(0)
        .omits("spacing");
}

#[test]
fn near_numbers_are_pointed_out_and_a_tolerance_accepts_them() {
    needs!("python3");
    let desk = Desk::of(&[
        ("p/correct.py", "print(int(input()) / 8)"),
        ("p/generator.py", SMALL_SEEDS),
        ("long.py", "print('%.9f' % (int(input()) / 8))"),
        ("near.py", "print(int(input()) / 8 + 3e-7)"),
        ("far.py", "print(int(input()) / 7)"),
    ]);
    desk.run("stress p long.py --out a")
        .exits(1)
        .says("equal as numbers")
        .says("--tolerance 1e-6");
    desk.run("stress p near.py --out b")
        .exits(1)
        .says("very near")
        .says("--tolerance 1e-6");
    desk.run("stress p near.py --cases 30 --tolerance 1e-6")
        .exits(0);
    desk.run("stress p near.py --cases 30 --tolerance 1e-9")
        .exits(1)
        .says("--tolerance 1e-9");
    desk.run("stress p far.py --tolerance 1e-6")
        .exits(1)
        .omits("very near");
}

#[test]
fn the_first_difference_is_shown_however_late_it_comes() {
    needs!("python3");
    let desk = Desk::of(&[
        (
            "p/correct.py",
            "for i in range(1, 5001): print(i, *range(300 if i == 4000 else 2))",
        ),
        ("p/a.in", "1\n"),
        (
            "wrong.py",
            "for i in range(1, 5001): print(i, *[-j if (i, j) == (4000, 250) else j for j in range(300 if i == 4000 else 2)])",
        ),
    ]);
    let run = desk
        .run("stress p wrong.py")
        .exits(1)
        .says("line 4,000, token 252: expected 250, found -250");
    run.says("249 250 251")
        .says("249 -250 251")
        .says("3999 | 3999 0 1");
    let difference = &desk.run("stress p wrong.py --json").finding()["difference"];
    assert_eq!(
        (&difference["line"], &difference["actual"]),
        (&4000.into(), &"-250".into())
    );
}

#[test]
fn a_check_that_cannot_fail_is_named() {
    needs!("python3");
    let desk = Desk::of(&[
        ("p/correct.py", "def main(): print(1)"),
        ("p/generator.py", SMALL_SEEDS),
        ("mute.py", ""),
    ]);
    desk.run("stress p mute.py --cases 9")
        .exits(3)
        .says("question the reference correct.py printed nothing");
    desk.run("stress p --cmd cat")
        .exits(2)
        .says("prints nothing on any input");
    desk.write("p/correct.py", "print('NO')");
    desk.run("stress p --cmd 'echo NO' --cases 40")
        .exits(0)
        .says("printed \"NO\" on all 40 inputs");
    desk.write("p/correct.py", "print(input())");
    for checker in ["pass", "import sys\nint(open(sys.argv[2]).read())"] {
        desk.write("p/checker.py", checker);
        desk.run("stress p --cmd 'echo 7' --cases 9")
            .exits(3)
            .says("question the checker checker.py accepts");
    }
    desk.write(
        "p/checker.py",
        "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
    );
    desk.run("stress p --cmd cat --cases 9")
        .exits(0)
        .omits("accepts");
    desk.write("p/validator.py", "pass");
    desk.run("stress p --cmd cat --cases 9")
        .exits(0)
        .says("the validator validator.py accepts nonsense");
}

#[test]
fn partial_credit_is_a_wrong_answer_and_full_marks_are_a_pass() {
    needs!("python3", "gcc");
    let desk = Desk::of(&[("p/correct.py", "print(input())"), ("p/a.in", "1\n")]);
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
    std::fs::remove_file(desk.path("p/checker.c")).unwrap();
    desk.write(
        "p/checker.py",
        "import sys\nprint(100 if open(sys.argv[2]).read() == '1\\n' else 40, 'points')\nsys.exit(7)",
    );
    desk.run("stress p --cmd 'echo 2'")
        .exits(3)
        .says("scores 40, where a right one gets 100");
    desk.run("stress p --cmd 'echo 1'").exits(0);
}

#[test]
fn a_checkers_own_bug_is_seen_through_colours() {
    needs!("python3");
    // Stands in for Python 3.13, which colours a traceback under FORCE_COLOR unless PYTHON_COLORS is 0.
    let checker = "import os, sys\nif open(sys.argv[2]).read() != '1':\n    \
                   sys.exit(('' if os.environ.get('PYTHON_COLORS') == '0' else '\\x1b[1;35m') + 'NameError: oops')";
    let desk = Desk::of(&[
        ("p/correct.py", "print(1)"),
        ("p/a.in", "1\n"),
        ("p/checker.py", checker),
    ]);
    desk.run_in_shell("export FORCE_COLOR=1", "stress p --cmd 'echo 2'")
        .exits(2)
        .says("checker.py is broken");
}

#[test]
fn a_checker_is_optimized() {
    needs!("python3", "g++");
    let checker = "#include <cstdio>\nint main(int, char **v) {\n#ifdef __OPTIMIZE__\nreturn fgetc(fopen(v[2], \"r\")) != '1';\n#endif\nreturn 3; }";
    Desk::of(&[
        ("p/correct.py", "print(1)"),
        ("p/a.in", "1\n"),
        ("p/checker.cpp", checker),
    ])
    .run("stress p --cmd cat")
    .exits(0);
}

#[test]
fn a_shrunk_input_that_the_references_differ_on_is_saved_and_passed_over() {
    needs!("python3");
    let desk = Desk::of(&[
        (
            "p/correct_1.py",
            "n = int(input())\nprint(n if n > 1 else -5)",
        ),
        ("p/correct_2.py", "print(input())"),
        ("p/a.in", "70\n"),
        ("p/validator.py", "assert 1 <= int(input()) <= 99"),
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
