//! Problem folders.

use crate::programs::{ARRAY_SUM, ARRAY_VALIDATOR, ECHO, printing};
use crate::support::{Desk, Fixture};

const COUNTER: &str = "print(open(0).read().count('#'))";
const GRID_GENERATOR: &str = "import random, sys\nrandom.seed(sys.argv[1])\n\
    n, m = random.randint(8, 10), random.randint(8, 10)\nprint(n, m)\n\
    for _ in range(n): print(''.join(random.choices('..#', k=m)))";
const GRID_VALIDATOR: &str = "import re, sys\nn, m = map(int, input().split())\n\
    assert n > 0 and m > 0 and re.fullmatch('([.#]{%d}\\n){%d}' % (m, n), sys.stdin.read()), 'not a grid'";

/// A clone's layout, with the problem at `testcase/boj/77` and a subject that miscounts `##`.
fn grid_clone() -> Desk {
    Desk::of(&[
        ("clone/testcase/boj/77/correct.py", COUNTER),
        ("clone/testcase/boj/77/generator.py", GRID_GENERATOR),
        ("clone/testcase/boj/77/validator.py", GRID_VALIDATOR),
        (
            "wrong.py",
            &COUNTER.replaced(".count", ".replace('##', '#').count"),
        ),
    ])
}

/// A folder `p`, whose answer is the sum of an array. Its sample's is 4.
pub fn sum_folder() -> Desk {
    Desk::of(&[
        ("p/correct.c", ARRAY_SUM),
        ("p/validator.c", ARRAY_VALIDATOR),
        ("p/sample_1.in", "3\n1 0 3\n"),
        ("p/sample_1.out", "4\n"),
    ])
}

#[test]
fn a_grid_shrinks_with_its_header_mended() {
    needs!("python3");
    let desk = grid_clone();
    desk.run("stress 77 wrong.py")
        .exits(2)
        .says("BANRYE_PROBLEMS");
    let finding = desk
        .run("stress 77 wrong.py --problems clone --json")
        .finding();
    assert_eq!(desk.input_of(&finding), "1 2\n##\n");
    assert!(
        finding["input"]
            .as_str()
            .unwrap()
            .starts_with("counterexamples/77/")
    );
    desk.run("replay 77 --solver correct.py --problems clone")
        .exits(0)
        .says("passes counterexamples/77/");
    desk.write("bad", "2 2\n..\n");
    desk.run("validate 77 bad --problems clone")
        .exits(1)
        .says("not a grid");
}

#[test]
fn headers_come_from_an_ancestor_or_else_from_include() {
    needs!("gcc", "python3");
    let desk = Desk::of(&[
        (
            "clone/third_party/testlib/rules.h",
            "#define FIRST_BYTE '1'\n",
        ),
        (
            "clone/testcase/boj/77/validator.c",
            "#include <rules.h>\n#include <stdio.h>\nint main() { return getchar() != FIRST_BYTE; }",
        ),
        ("clone/testcase/boj/77/correct.py", COUNTER),
        ("clone/testcase/boj/77/a.in", "1 1\n#\n"),
    ]);
    let words = "stress clone/testcase/boj/77 --family stored";
    desk.run(words).exits(0);
    std::fs::rename(desk.path("clone/third_party/testlib"), desk.path("headers")).unwrap();
    desk.run(words)
        .exits(2)
        .says("cannot build the validator validator.c");
    desk.run(&format!("{words} --include headers")).exits(0);
}

#[test]
fn without_a_validator_only_generated_inputs_are_used() {
    needs!("python3");
    let desk = grid_clone();
    std::fs::remove_file(desk.path("clone/testcase/boj/77/validator.py")).unwrap();
    let run = desk
        .run("stress 77 wrong.py --problems clone --json")
        .says("no validator");
    assert!(desk.input_of(&run.finding()).starts_with("8 8\n"));
}

#[test]
fn init_writes_a_folder_that_works() {
    needs!("python3");
    let desk = Desk::new();
    desk.run("init p").exits(0);
    desk.run("stress p --cases 12 --seed 1")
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
fn a_cause_is_named_in_a_folder_with_no_inputs_of_its_own() {
    needs!("gcc");
    let desk = Desk::with("p/correct.c", printing("5000000000"));
    desk.write("a.in", "1\n");
    desk.run("shrink p --cmd 'echo 705032704' --input a.in")
        .exits(1)
        .says("32-bit")
        .omits("cause failed");
}

#[test]
fn a_checker_gets_outputs_without_trailing_spaces() {
    needs!("gcc");
    let desk = Desk::with("p/correct.c", printing("1 2 \n3"));
    desk.write("p/a.in", "1\n");
    desk.write(
        "p/checker.c",
        c_checker!(r#"return !same || strcmp(output, "1 2\n3");"#),
    );
    desk.run(r#"stress p --cmd 'printf "1 2  \r\n3 \n\n"'"#)
        .exits(0);
    desk.run("stress p --cmd 'echo 1 2 3'").exits(1);
}

#[test]
fn a_checker_decides_and_a_special_judge_needs_one() {
    needs!("gcc", "python3");
    let desk = Desk::with("p/correct.c", printing("1 9"));
    desk.write(
        "p/metadata.yaml",
        "isSpecialJudge: true\ncodes:\n  singlegen_big.txt: python3\n",
    );
    desk.write("p/singlegen_big.txt", "print(10)");
    desk.write("ten.in", "10\n");
    desk.write("p/singlegen_big.txt.out", "5 5\n");
    desk.run("stress p --cmd 'echo 0 10'")
        .exits(2)
        .says("no checker");
    desk.write(
        "p/checker.py",
        "import sys\ntotal, parts = (sum(map(int, open(name).read().split())) for name in sys.argv[1:3])\nif total != parts:\n    open(sys.argv[4], 'w').write(f'the sum is {parts}')\n    sys.exit(1)",
    );
    desk.run("stress p --cmd 'echo 0 10'")
        .exits(0)
        .says("Passed: 1 input");
    desk.run("replay p --cmd 'echo 0 0' --from ten.in")
        .exits(1)
        .says("checker the sum is 0");
}

#[test]
fn a_reference_that_prints_as_the_interpreter_ends_is_heard() {
    needs!("gcc", "python3");
    let desk = Desk::with(
        "p/correct.py",
        "class Out:\n    file = open(1, 'w', closefd=False)\nOut.file.write(input())",
    );
    desk.write(
        "p/generator.c",
        c_main!(r#"printf("%d\n", atoi(words[1]) % 3);"#),
    );
    desk.run("stress p --cmd cat --cases 4").exits(0);
    desk.run("stress p --cmd true --cases 4 --keep-going")
        .exits(1)
        .omits("expected (nothing)");
}

#[test]
fn extra_output_is_not_called_a_debug_print_on_the_strength_of_one_input() {
    needs!("gcc");
    sum_folder()
        .run("stress p --cmd 'echo 9 4' --cases 1")
        .exits(1)
        .omits("Only debug prints");
}

#[test]
fn findings_of_a_namesake_folder_are_not_run_without_a_validator() {
    needs!("gcc");
    let desk = sum_folder();
    desk.write("other/p/correct.c", ECHO);
    desk.write("other/p/a.in", "7\n");
    desk.run("stress p --cmd false --cases 1").exits(1);
    desk.run("stress other/p --cmd cat")
        .exits(0)
        .says("belongs to another folder");
}

#[test]
fn an_answer_file_of_any_usual_name_is_never_an_input() {
    needs!("gcc");
    let desk = Desk::with("p/correct.c", ARRAY_SUM);
    desk.write("p/testcase1.in", "1\n7\n");
    desk.write("p/testcase1.ans", "7\n");
    assert_eq!(
        desk.run("stress p p/correct.c --no-sanitize --json")
            .exits(0)
            .json()["cases"],
        1
    );
    desk.write("p/testcase1.ans", "8\n");
    desk.run("stress p p/correct.c")
        .exits(2)
        .says("the answer stored with testcase1.in");
}

#[test]
fn a_reference_that_uses_a_local_file_accuses_nobody() {
    needs!("gcc");
    let desk = Desk::with("p/a.in", "2\n1 3\n");
    let with = |line: &str| {
        let source = ARRAY_SUM.replaced("long long n", &format!("{line}; long long n"));
        desk.write("p/correct.c", source);
    };
    for line in [
        r#"freopen("in.txt", "r", stdin)"#,
        r#"freopen("out.txt", "w", stdout)"#,
    ] {
        with(line);
        desk.run("stress p --cmd 'echo 4'")
            .exits(2)
            .says("correct.c is broken: it uses the local file");
    }
    with(
        r#"if (fopen("in.txt", "r")) freopen("in.txt", "r", stdin), freopen("out.txt", "w", stdout)"#,
    );
    desk.run("stress p --cmd 'echo 5'").exits(1);
}

#[test]
fn a_tree_shrinks_to_its_fewest_nodes_in_few_runs() {
    needs!("gcc");
    let greatest_degree = c_main!(
        "static int degree[1001], end, most;",
        r#"scanf("%*d");"#,
        r#"while (scanf("%d", &end) == 1) if (++degree[end] > most) most++;"#,
        r#"printf("%d\n", most);"#
    );
    let validator = c_main!(
        "static int parent[1001], n, u, v;",
        r#"if (scanf("%d", &n) != 1 || n < 2 || n > 1000) return 1;"#,
        "for (int edge = 1; edge < n; edge++) {",
        r#"if (scanf("%d %d", &u, &v) != 2 || u < 1 || u > n || v < 1 || v > n) return 1;"#,
        "while (parent[u]) u = parent[u];",
        "while (parent[v]) v = parent[v];",
        "if (u == v) return 1;",
        "parent[u] = v;",
        "}",
        r"return getchar() != '\n' || getchar() != EOF;"
    );
    let desk = Desk::of(&[
        ("p/correct.c", greatest_degree),
        ("p/validator.c", validator),
        (
            "wrong.c",
            &greatest_degree.replaced(", most)", ", most < 2 ? most : 2)"),
        ),
    ]);
    // A ternary tree with its labels scrambled.
    let label = |node: usize| node * 11 % 30 + 1;
    let edges: String = (1..30)
        .map(|node| format!("{} {}\n", label(node), label((node - 1) / 3)))
        .collect();
    desk.write("p/big.in", format!("30\n{edges}"));
    let run = desk
        .run("stress p wrong.c")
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
    needs!("gcc");
    let squares = c_main!(
        "int n, rows[9];",
        r#"scanf("%d", &n);"#,
        r#"for (int i = 0; i < n; i++) scanf("%d", rows + i);"#,
        r#"for (int i = 0; i < n; i++) printf("%d\n", rows[i] * rows[i]);"#
    );
    let reversed = squares.replaced("rows[i] * rows[i]", "rows[n - 1 - i]");
    let validator = c_main!(
        "long long n, row;",
        r#"if (scanf("%lld", &n) != 1 || n < 1 || n > 9) return 1;"#,
        r#"while (n--) if (scanf("%lld", &row) != 1 || row < 1 || row > 99) return 1;"#,
        r"return getchar() != '\n' || getchar() != EOF;"
    );
    for (right, code, words) in [(squares, 3, "the number of tests"), (&reversed, 1, "TLE")] {
        let desk = Desk::of(&[
            ("p/correct.c", right),
            ("p/validator.c", validator),
            ("p/a.in", "3\n50\n20\n70\n"),
            ("p/b.in", "2\n90\n40\n"),
            (
                "slow.c",
                &right.replaced("&n);", "&n); if (n > 3) for (;;) {}"),
            ),
        ]);
        desk.run("stress p slow.c --seed 1 --cases 20 --time-limit 30ms --no-sanitize")
            .exits(code)
            .says(words);
    }
}
