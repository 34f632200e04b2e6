//! `banrye sol.py`, with its problem's parts found beside it.

use crate::programs::ARRAY_SUM;
use crate::support::{Desk, Fixture, wait_until};
use std::io::Write;
use std::process::Stdio;

const STATEMENT: &str = "# A - Pebbles\n\nTime Limit: 3 sec / Memory Limit: 512 MB\n\n\
    ### Problem Statement\n\nThere are $N$ heaps. Find the number of pebbles in all.\n\n\
    ### Constraints\n\n- $2 \\leq N \\leq 50$\n- $1 \\leq A_i \\leq 100$\n- All values in input are integers.\n\n\
    ### Input\n\nInput is given from Standard Input in the following format:\n\n\
    ```\n$N$\n$A_1$ $A_2$ $\\ldots$ $A_N$\n```\n\n### Output\n\nPrint the answer.\n\n\
    ### Sample Input 1\n\n```\n3\n5 9 7\n```\n\n### Sample Output 1\n\n```\n21\n```\n";
const UNREAD: &str = "- The heaps can be shared out fairly among some children.\n- All values";
const SUM: &str = "n = int(input())\nprint(sum(map(int, input().split())))\n";
const WRONG: &str = "n = int(input())\nprint(sum(set(map(int, input().split()))))\n";
const FORMAT: &str = "n; a[n]; 1 <= n <= 9; 1 <= a <= 9";

/// Like [`WRONG`], it counts equal neighbours once.
fn wrong_sum() -> String {
    ARRAY_SUM
        .replaced("sum = 0", "sum = 0, last = 0")
        .replaced("sum += a", "sum += a * (a != last), last = a")
}

fn with_samples(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::of(files);
    desk.write("1.in", "3\n5 9 7\n");
    desk.write("1.out", "21\n");
    desk
}

#[test]
fn a_statement_and_a_brute_force_are_all_that_it_takes() {
    needs!("python3");
    let desk = Desk::of(&[
        ("sol.py", WRONG),
        ("brute.py", SUM),
        ("statement.md", STATEMENT),
    ]);
    let run = desk
        .run("sol.py --seed 1")
        .exits(1)
        .says("input 2 1 1 expected 2");
    let run = run.says("taking statement.md as the statement; brute.py as the reference");
    desk.run(run.reproduction()).exits(1);
    desk.run("stress . sol.py --seed 1 --out other")
        .exits(1)
        .omits("leaving out");
    desk.write("sol.py", SUM);
    desk.run("sol.py --cases 9")
        .exits(0)
        .says("of 3 s")
        .says("of 512 MB");
}

#[test]
fn a_sentence_that_was_not_read_is_quoted_and_accuses_nobody() {
    needs!("gcc");
    let statement = STATEMENT.replaced("- All values", UNREAD);
    let desk = Desk::of(&[
        ("sol.c", &wrong_sum()),
        ("sol_brute.c", ARRAY_SUM),
        ("page.txt", &statement),
    ]);
    let report = desk
        .run("sol.c --statement page.txt --seed 1 --cases 30 --no-sanitize --json")
        .exits(3)
        .json();
    assert_eq!(
        (&report["outcome"], &report["findings"][0]["validity"]),
        (&"unsure".into(), &"assumed".into())
    );
    let doubt = &report["doubts"][0];
    assert!(
        doubt["text"]
            .as_str()
            .unwrap()
            .contains("shared out fairly")
    );
    assert!(
        doubt["input"]
            .as_str()
            .unwrap()
            .starts_with("counterexamples/sol/assumed/")
    );
    assert_eq!(desk.names_in("counterexamples/sol"), ["assumed"]);

    let format = desk
        .run("format --statement page.txt")
        .exits(3)
        .says("# not read: The heaps")
        .stdout;
    desk.write("format.txt", &format);
    desk.run("sol.c --seed 1 --cases 30 --no-sanitize")
        .exits(3)
        .says("shared out fairly");
    desk.write("format.txt", format.replaced("not read:", "of no account:"));
    desk.run("sol.c --seed 1 --cases 30 --no-sanitize").exits(1);
}

#[test]
fn no_constraint_is_taken_for_an_explanation() {
    for rule in [
        "$N$ is the product of two primes.",
        "If $N = 3$, the heaps differ.",
        "The $i$-th heap is larger.",
    ] {
        let statement = STATEMENT.replaced("- All values", &format!("- {rule}\n- All values"));
        Desk::with("page.md", statement)
            .run("format --statement page.md")
            .exits(3)
            .says("# not read:");
    }
}

#[test]
fn a_pasted_statement_prints_a_format_that_can_be_kept() {
    let desk = Desk::new();
    let mut child = desk
        .command("format --statement -")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(STATEMENT.as_bytes())
        .unwrap();
    let run = crate::support::Run::from(child.wait_with_output().unwrap()).exits(0);
    desk.write("format.txt", run.stdout);
    for (input, status) in [("2\n1 100\n", 0), ("1\n1\n", 1)] {
        desk.write("a.in", input);
        desk.run("validate --format format.txt a.in").exits(status);
    }
}

#[test]
fn another_problems_parts_are_left_out() {
    needs!("python3");
    let desk = with_samples(&[
        ("a.py", SUM),
        ("brute.py", "print(input())"),
        ("format.txt", "a b; 1 <= a, b <= 9"),
        ("gen.py", "import sys\nprint('word', sys.argv[1])"),
        (
            "check.py",
            "import sys\nsys.exit(open(sys.argv[2]).read().strip() != 'YES')",
        ),
        (
            "statement.md",
            &STATEMENT
                .replaced("3\n5 9 7", "2\n1 1")
                .replaced("\\leq 100", "\\leq 4"),
        ),
    ]);
    let mut run = desk.run("a.py").exits(0).says("1 input");
    for name in [
        "brute.py",
        "format.txt",
        "gen.py",
        "check.py",
        "statement.md",
    ] {
        run = run.says(&format!("leaving out {name}: it does not fit"));
    }
}

#[test]
fn a_sample_that_has_another_answer_shows_that_several_are_right() {
    needs!("gcc", "python3");
    let splits = |first: &str| {
        let source = c_main!(
            r#"int n; scanf("%d", &n); int first = FIRST;"#,
            r#"if (n < 2) puts("NO"); else printf("YES\n%d %d\n", first, n - first);"#
        );
        source.replaced("FIRST", first)
    };
    let desk = Desk::of(&[
        ("sol.c", &splits("1")),
        ("brute.c", &splits("n - 1")),
        ("1.in", "6\n"),
        ("1.out", "YES\n3 3\n"),
    ]);
    let typed = "stress sol.c --reference brute.c --format 'n; 1 <= n <= 9' --cases 30 --seed 1 --no-sanitize";
    desk.run(typed)
        .exits(3)
        .says("several answers may be right")
        .says("--checker");
    desk.run("sol.c --cases 30 --seed 1 --no-sanitize").exits(3);
    desk.write("wrong.c", splits("1").replaced("n < 2", "n < 3"));
    desk.run(&typed.replaced("sol.c", "wrong.c"))
        .exits(1)
        .says("input 2 ");

    desk.run("init . --template check")
        .exits(0)
        .says("fill it in");
    desk.run(typed).exits(2).says("yet to be filled in");
    let filled = "if output[0] == answer[0] and sum(map(int, output[1:])) == int(given[0]):";
    desk.write(
        "check.py",
        desk.read("check.py").replaced(
            "if output == answer:",
            &format!("if output == answer:\n        return RIGHT\n    {filled}"),
        ),
    );
    desk.run(typed).exits(0).says("check.py as the checker");
}

#[test]
fn an_editors_limits_checker_and_kind_of_problem_count() {
    needs!("python3");
    let problem =
        r#"{"memoryLimit": 64, "timeLimit": 9000, "tests": [{"input": "3\n", "output": "6\n"}]}"#;
    let file = ".cph/.a.py_0123.prob";
    let desk = Desk::of(&[
        ("a.py", "block = b'x' * (90 << 20)\nprint(6)"),
        (file, problem),
    ]);
    desk.run("a.py")
        .exits(1)
        .says("(MLE)")
        .says("the limit is 64 MB");
    desk.write("a.py", "print(12)");
    desk.write(
        "even.py",
        "import sys\n_, given, output = sys.argv\nsys.exit(int(open(output).read()) % 2 * 5)",
    );
    desk.write(
        file,
        problem.replaced("\"tests\"", r#""customCheckerPath": "even.py", "tests""#),
    );
    desk.run("a.py").exits(0);
    desk.write("a.py", "print(13)");
    desk.run("a.py").exits(1).says("(WA)");
    desk.write(
        file,
        problem.replaced("\"tests\"", r#""interactive": true, "tests""#),
    );
    desk.run("a.py").exits(2).says("pass --interactor");
}

#[test]
fn watch_follows_every_part() {
    needs!("gcc");
    let desk = Desk::of(&[
        ("sol.c", &wrong_sum()),
        ("brute.c", &wrong_sum()),
        ("format.txt", FORMAT),
    ]);
    let log = std::fs::File::create(desk.path(".log")).unwrap();
    let mut command = desk.command("sol.c --watch --cases 30 --seed 1 --no-sanitize");
    let mut child = command
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn()
        .unwrap();
    let mut runs = 0;
    let mut last_run = |expected: &str| {
        runs += 1;
        wait_until("a run has ended", || {
            desk.read(".log").matches("waiting for").count() >= runs
        });
        let log = desk.read(".log");
        assert!(
            log.rsplit("waiting for").nth(1).unwrap().contains(expected),
            "{log}"
        );
    };
    last_run("Passed");
    desk.write("brute.c", ARRAY_SUM);
    last_run("Failed");
    desk.write("format.txt", format!("{FORMAT}; distinct(a)"));
    last_run("Passed");
    desk.write("sol_format.txt", FORMAT);
    last_run("Failed");
    child.kill().unwrap();
    child.wait().unwrap();
}
