//! Problem folders.

use crate::support::{Desk, Fixture};

/// Counts the `#` of a grid. In C, so that thousands of runs stay quick.
const COUNTER: &str = "#include <stdio.h>\nint main() { int n = 0, c, last = 0; while ((c = getchar()) != EOF) { n += c == '#'; last = c; } printf(\"%d\\n\", n + 0 * last); }";
const GRID_GENERATOR: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { srand(atoi(v[1])); int n = 8 + rand() % 3, m = 8 + rand() % 3; printf(\"%d %d\\n\", n, m); while (n--) { for (int i = 0; i < m; i++) putchar(rand() % 3 ? '.' : '#'); puts(\"\"); } }";
const GRID_VALIDATOR: &str = "#include <rules.h>\nint main() { int n, m; char row[99]; if (scanf(\"%d %d\", &n, &m) != 2 || n < 1 || m < 1 || getchar() != 10) FAIL; while (n--) if (!fgets(row, 99, stdin) || strspn(row, \".#\") != m || row[m] != 10) FAIL; if (getchar() != EOF) FAIL; }";
const RULES: &str = "#include <stdio.h>\n#include <string.h>\n#define FAIL return fputs(\"not a grid\", stderr), 3\n";

/// A clone's layout, with the problem at `testcase/boj/77` and a subject that miscounts `##`.
fn grid_clone() -> Desk {
    let desk = Desk::with("clone/third_party/testlib/rules.h", RULES);
    for (name, text) in [
        ("correct.c", COUNTER),
        ("generator.c", GRID_GENERATOR),
        ("validator.c", GRID_VALIDATOR),
    ] {
        desk.write(&format!("clone/testcase/boj/77/{name}"), text);
    }
    desk.write(
        "wrong.c",
        COUNTER.replaced("c == '#'", "c == '#' && last != '#'"),
    );
    desk
}

fn sample() -> Desk {
    let desk = Desk::new();
    desk.run("init p").exits(0);
    desk
}

#[test]
fn a_grid_shrinks_with_its_header_mended() {
    needs!("gcc");
    let desk = grid_clone();
    desk.run("stress 77 wrong.c")
        .exits(2)
        .says("BANRYE_PROBLEMS");
    let finding = desk
        .run("stress 77 wrong.c --problems clone --json")
        .finding();
    assert_eq!(desk.input_of(&finding), "1 2\n##\n");
    assert!(
        finding["input"]
            .as_str()
            .unwrap()
            .starts_with("counterexamples/77/")
    );
    desk.run("replay 77 --solver correct.c --problems clone")
        .exits(0)
        .says("passes counterexamples/77/");
    desk.write("bad", "2 2\n..\n");
    desk.run("validate 77 bad --problems clone")
        .exits(1)
        .says("not a grid");
}

#[test]
fn headers_come_from_include_when_no_ancestor_has_them() {
    needs!("gcc");
    let desk = grid_clone();
    std::fs::rename(desk.path("clone/third_party/testlib"), desk.path("headers")).unwrap();
    desk.run("stress clone/testcase/boj/77 --cases 3")
        .exits(2)
        .says("cannot build the validator validator.c");
    desk.run("stress clone/testcase/boj/77 --cases 3 --include headers")
        .exits(0);
}

#[test]
fn without_a_validator_only_generated_inputs_are_used() {
    needs!("gcc");
    let desk = grid_clone();
    std::fs::remove_file(desk.path("clone/testcase/boj/77/validator.c")).unwrap();
    let run = desk
        .run("stress 77 wrong.c --problems clone --json")
        .says("no validator");
    assert!(desk.input_of(&run.finding()).starts_with("8 8\n"));
}

#[test]
fn init_writes_a_folder_that_works() {
    needs!("python3");
    let desk = sample();
    desk.run("stress p --cases 30 --seed 1")
        .exits(0)
        .says("rejected.py not AC WA counterexamples");
    let finding = desk.run("stress p p/rejected.py --seed 1 --json").finding();
    assert_eq!(desk.input_of(&finding), "1\n-1\n");
    assert_eq!(desk.run("solve p p/sample_1.in").stdout, "4\n");
    desk.run("list p")
        .exits(0)
        .says("generator.py")
        .says("1 s, 128 MB");
    desk.write("p/correct.py", "mine");
    desk.run("init p").exits(2).says("nothing was written");
    assert_eq!(desk.read("p/correct.py"), "mine");
}

#[test]
fn a_broken_folder_is_named_and_never_blamed_on_the_subject() {
    needs!("python3");
    let cases = [
        ("correct.py", "1 / 0", "the reference correct.py is broken"),
        ("correct_2.py", "print(-9999)", "references disagree"),
        (
            "generator.py",
            "import sys\nprint(sys.argv[1])",
            "made an invalid input",
        ),
        ("generator.py", "print('1\\n5')", "ignores its seed"),
        (
            "generator.py",
            "raise SystemExit(4)",
            "the generator generator.py is broken",
        ),
        ("sample_1.out", "5\n", "one of them is wrong"),
        ("testcase_1.txt", "0\n", "testcase_1.txt is invalid"),
        (
            "checker.py",
            "raise SystemExit(3)",
            "the checker checker.py is broken",
        ),
        ("checker.py", "1 / 0", "rejects the reference's own output"),
        ("checker_float.py", "", "cannot be the checker"),
        ("checker", "#!/bin/sh", "cannot be the checker"),
        ("metadata.yaml", "timeLimitMs: soon", "timeLimitMs must be"),
    ];
    for (name, text, message) in cases {
        let desk = sample();
        desk.write("mine.py", desk.read("p/correct.py"));
        desk.write(&format!("p/{name}"), text);
        desk.run("stress p mine.py --cases 5")
            .exits(2)
            .says(message);
    }
}

#[test]
fn a_generator_that_fails_on_rare_seeds_is_named_and_one_that_often_does_is_broken() {
    needs!("gcc");
    for failure in ["return 3", r#"puts("0 0")"#] {
        let desk = grid_clone();
        let run = |odds: usize| {
            let generator = GRID_GENERATOR.replaced(
                "int n =",
                &format!("if (rand() % {odds} == 0) {failure}; int n ="),
            );
            desk.write("clone/testcase/boj/77/generator.c", generator);
            desk.run(
                "stress 77 --solver correct.c --problems clone --cases 400 --family generator.c --no-sanitize --seed 1",
            )
        };
        run(80)
            .exits(0)
            .says("the generator generator.c")
            .says("only a few seeds")
            .says("Passed: 400 inputs");
        run(8)
            .exits(2)
            .says("the generator generator.c")
            .omits("a few seeds");
    }
}

#[test]
fn a_validator_that_rarely_crashes_is_not_taken_for_a_flaky_generator() {
    needs!("python3");
    let desk = Desk::with("p/correct.py", "print(input())");
    desk.write("p/generator.py", "import sys\nprint(sys.argv[1])");
    desk.write("p/validator.py", "int(input()) % 40 or oops");
    desk.run("stress p --cmd cat --cases 400 --seed 1")
        .exits(2)
        .says("validator.py is broken")
        .omits("a few seeds");
}

#[test]
fn a_cause_is_named_in_a_folder_with_no_inputs_of_its_own() {
    needs!("python3");
    let desk = Desk::with("p/correct.py", "print(5000000000)");
    desk.write("a.in", "1\n");
    desk.run("shrink p --cmd 'echo 705032704' --input a.in")
        .exits(1)
        .says("32-bit")
        .omits("cause failed");
}

#[test]
fn a_checker_gets_outputs_without_trailing_spaces() {
    needs!("python3");
    let desk = Desk::with("p/correct.py", "print('1 2 \\n3')");
    desk.write("p/a.in", "1\n");
    desk.write(
        "p/checker.py",
        "import sys\nsys.exit(any(open(name).read() != '1 2\\n3' for name in sys.argv[2:4]))",
    );
    desk.run(r#"stress p --cmd 'printf "1 2  \r\n3 \n\n"'"#)
        .exits(0);
    desk.run("stress p --cmd 'echo 1 2 3'").exits(1);
}

#[test]
fn a_checker_decides_and_a_special_judge_needs_one() {
    needs!("python3");
    let desk = Desk::with("p/correct.py", "print(1, int(input()) - 1)");
    desk.write(
        "p/metadata.yaml",
        "isSpecialJudge: true\ncodes:\n  singlegen_big.txt: python3\n",
    );
    desk.write("p/singlegen_big.txt", "print(10)");
    desk.write("p/singlegen_big.txt.out", "5 5\n");
    desk.write("other.py", "print(0, input())");
    desk.write("wrong.py", "print(0, 0)");
    desk.run("stress p other.py").exits(2).says("no checker");
    desk.write(
        "p/checker.py",
        "import sys\ntotal, parts = (sum(map(int, open(name).read().split())) for name in sys.argv[1:3])\nif total != parts:\n    open(sys.argv[4], 'w').write(f'the sum is {parts}')\n    sys.exit(1)",
    );
    desk.run("stress p other.py")
        .exits(0)
        .says("Passed: 1 input");
    desk.run("stress p wrong.py")
        .exits(1)
        .says("checker the sum is 0");
}

#[test]
fn a_reference_that_prints_as_the_interpreter_ends_is_heard() {
    needs!("python3");
    let desk = Desk::with(
        "p/correct.py",
        "class Out:\n    file = open(1, 'w', closefd=False)\nOut.file.write(input())",
    );
    desk.write("p/generator.py", "import sys\nprint(sys.argv[1])");
    desk.write("silent.py", "pass");
    desk.run("stress p --cmd cat --cases 12").exits(0);
    desk.run("stress p silent.py --cases 12 --keep-going")
        .exits(1)
        .omits("expected (nothing)");
}

#[test]
fn extra_output_is_not_called_a_debug_print_on_the_strength_of_one_input() {
    needs!("python3");
    sample()
        .run("stress p --cmd 'echo 9 4' --cases 1")
        .exits(1)
        .omits("Only debug prints");
}

#[test]
fn a_checkers_own_bug_is_no_wrong_answer() {
    needs!("python3");
    let desk = sample();
    desk.write(
        "p/checker.py",
        "import sys\nif open(sys.argv[2]).read() != open(sys.argv[3]).read():\n    flaot(1)",
    );
    desk.run("stress p --cmd 'echo 4.0'")
        .exits(2)
        .says("checker.py is broken")
        .says("flaot");
}

#[test]
fn findings_of_a_namesake_folder_are_not_run_without_a_validator() {
    needs!("python3");
    let desk = sample();
    desk.write("other/p/correct.py", "print(int(input()) + 0)");
    desk.write("other/p/a.in", "7\n");
    desk.run("stress p --cmd false --cases 1").exits(1);
    desk.run("stress other/p --cmd cat")
        .exits(0)
        .says("belongs to another folder");
}

#[test]
fn a_finding_shrinks_around_inputs_that_a_reference_crashes_on() {
    needs!("python3");
    let desk = sample();
    desk.write(
        "p/correct_2.py",
        desk.read("p/correct.py") + "assert count > 1",
    );
    let run = desk
        .run("stress p --cmd false --cases 1 --json")
        .says("correct_2.py is broken");
    assert_eq!(desk.input_of(&run.finding()), "2\n0 0\n");
}

#[test]
fn a_generator_whose_spacing_needs_mending_is_named() {
    needs!("python3");
    let desk = sample();
    desk.write(
        "p/generator.py",
        "import sys\nprint(1)\nprint(int(sys.argv[1]) % 99, '')",
    );
    desk.run("stress p p/correct.py --cases 4")
        .exits(0)
        .says("generator.py prints spacing");
}

#[test]
fn an_answer_file_of_any_usual_name_is_never_an_input() {
    needs!("python3");
    let desk = Desk::with("p/correct.py", "input()\nprint(input())");
    desk.write("p/testcase1.in", "1\n7\n");
    desk.write("p/testcase1.ans", "7\n");
    assert_eq!(
        desk.run("stress p p/correct.py --json").exits(0).json()["cases"],
        1
    );
    desk.write("p/testcase1.ans", "8\n");
    desk.run("stress p p/correct.py")
        .exits(2)
        .says("the answer stored with testcase1.in");
}

#[test]
fn a_reference_that_uses_a_local_file_accuses_nobody() {
    needs!("gcc");
    let desk = grid_clone();
    desk.write("right.c", COUNTER);
    let with = |line: &str| {
        desk.write(
            "clone/testcase/boj/77/correct.c",
            COUNTER.replaced("int n = 0", &format!("{line}; int n = 0")),
        );
    };
    for line in [
        r#"freopen("in.txt", "r", stdin)"#,
        r#"freopen("out.txt", "w", stdout)"#,
    ] {
        with(line);
        desk.run("stress 77 right.c --problems clone")
            .exits(2)
            .says("correct.c is broken: it uses the local file");
    }
    with(
        r#"if (fopen("in.txt", "r")) freopen("in.txt", "r", stdin), freopen("out.txt", "w", stdout)"#,
    );
    desk.run("stress 77 wrong.c --problems clone").exits(1);
}

#[test]
fn a_crash_of_the_validator_or_the_checker_is_called_one() {
    needs!("python3");
    let desk = sample();
    desk.write(
        "p/checker.py",
        "import sys\nassert int(open(sys.argv[2]).read()) == int(open(sys.argv[3]).read())",
    );
    std::fs::remove_file(desk.path("p/generator.py")).unwrap();
    std::fs::remove_file(desk.path("p/validator.py")).unwrap();
    desk.run("stress p --cmd 'echo four'")
        .exits(1)
        .says("it crashed on this output, which counts as wrong: ValueError");
    desk.write("p/validator.py", "import sys\nsys.exti(0)");
    desk.run("stress p --cmd 'echo 4' --out other")
        .exits(2)
        .says("the validator validator.py is broken")
        .says("exti");
}

#[test]
fn a_tree_shrinks_to_its_fewest_nodes_in_few_runs() {
    needs!("python3");
    let degrees = "ends = open(0).read().split()[1:]\nmost = max(map(ends.count, ends))\n";
    let desk = Desk::with("p/correct.py", format!("{degrees}print(most)"));
    desk.write("wrong.py", format!("{degrees}print(min(2, most))"));
    let validator = "count = int(input())\nassert 1 < count <= 1000\npart = list(range(count + 1))\nfor _ in range(count - 1):\n    one, other = (part[int(end)] for end in input().split())\n    assert 0 != one != other != 0\n    part = [one if name == other else name for name in part]\nassert not __import__('sys').stdin.read()";
    desk.write("p/validator.py", validator);
    // A ternary tree with its labels scrambled.
    let label = |node: usize| node * 11 % 30 + 1;
    let edges: String = (1..30)
        .map(|node| format!("{} {}\n", label(node), label((node - 1) / 3)))
        .collect();
    desk.write("p/big.in", format!("30\n{edges}"));
    let run = desk
        .run("stress p wrong.py")
        .exits(1)
        .says("input 4 ")
        .omits("budget");
    let runs: usize = run
        .stdout
        .split(" runs")
        .next()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert!(runs < 400, "{runs}");
}

#[test]
fn a_validators_cap_proves_a_timeout_on_a_list_but_not_on_tests_of_one_line() {
    needs!("python3");
    let rows = "rows = [int(input()) for _ in range(int(input()))]\n";
    for (answer, code, words) in [
        ("*(row * row for row in rows)", 3, "the number of tests"),
        ("*sorted(rows)", 1, "TLE"),
    ] {
        let print = format!("print({answer}, sep='\\n')");
        let desk = Desk::with("p/correct.py", format!("{rows}{print}"));
        desk.write("slow.py", format!("{rows}while rows[3:]: pass\n{print}"));
        desk.write(
            "p/validator.py",
            format!(
                "import sys\n{rows}assert 0 < len(rows) < 10 and not sys.stdin.read()\n\
                 assert all(0 < row < 100 for row in rows)"
            ),
        );
        desk.write("p/a.in", "3\n50\n20\n70\n");
        desk.write("p/b.in", "2\n90\n40\n");
        desk.run("stress p slow.py --seed 1 --cases 40 --time-limit 200ms")
            .exits(code)
            .says(words);
    }
}
