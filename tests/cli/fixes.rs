//! The line at fault and its fix, with real compilers and interpreters.

use crate::support::{Desk, Fixture, Run};
use serde_json::{Value, json};

const FORMAT: &str = "n; a[n]; 1 <= n <= 6; 0 <= a <= 9";
const SUM: &str = "n = int(input())\na = list(map(int, input().split()))\ntotal = 0\n\
    for i in range(n):\n    total += a[i]\nprint(total)\n";

fn desk(name: &str, source: &str, format: &str) -> Desk {
    Desk::of(&[(name, source), ("right.py", SUM), ("rules.txt", format)])
}

/// The budget is never reached, so that a slow machine changes nothing.
fn stress(desk: &Desk, words: &str) -> Run {
    let words = format!("stress {words} --format rules.txt --seed 1 --fix-time 100s");
    desk.command(&words)
        .env_remove("BANRYE_NO_FIX")
        .output()
        .unwrap()
        .into()
}

fn finding(desk: &Desk, name: &str) -> Value {
    stress(
        desk,
        &format!("{name} --reference right.py --no-sanitize --json"),
    )
    .finding()
}

fn change(fix: &Value) -> (u64, &str) {
    (
        fix["line"].as_u64().unwrap(),
        fix["after"].as_str().unwrap().trim(),
    )
}

/// Few enough inputs that a search runs out of new ones.
const TINY: &str = "n; a[n]; 1 <= n <= 3; 0 <= a <= 3";

#[test]
fn a_fix_is_shown_after_the_finding_and_its_patch_mends_the_file() {
    needs!("python3", "patch");
    let wrong = SUM
        .replaced("range(n)", "range(1, n)")
        .replace('\n', "\r\n");
    let desk = desk("my sol.py", &wrong, TINY);
    let run = stress(&desk, "'my sol.py' --reference right.py").exits(1);
    let run = run.says("fix my sol.py:4 -for i in range(1, n): +for i in range(n): with this change it passes this input and");
    assert!(run.stdout.find("reproduce") < run.stdout.find("\nfix"));
    assert_eq!(desk.read("my sol.py"), wrong);
    let patch = run
        .stdout
        .lines()
        .find_map(|line| line.strip_prefix("patch "))
        .unwrap()
        .trim();
    assert!(
        desk.command_for("patch")
            .args(["-p0", "-i", patch])
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(desk.read("my sol.py"), SUM.replace('\n', "\r\n"));
}

#[test]
fn a_second_edit_is_tried_where_one_mends_only_some_failures() {
    needs!("python3");
    let wrong = "n = int(input())\na = list(map(int, input().split()))\nif n == 1:\n    print(a[0] + 1)\nelse:\n    print(sum(a) - 1)\n";
    let fix = &finding(&desk("sol.py", wrong, TINY), "sol.py")["fix"];
    let mut changes = [change(fix), change(&fix["other_changes"][0])];
    changes.sort();
    assert_eq!(changes, [(4, "print(a[0])"), (6, "print(sum(a))")]);
    // There are only 84 different inputs.
    assert!(
        (20..=84).contains(&fix["inputs"].as_u64().unwrap()),
        "{fix}"
    );
}

#[test]
fn an_edit_that_fails_only_at_the_limits_is_no_fix_but_its_line_is_a_suspect() {
    needs!("python3");
    let wrong = "n = int(input())\nprint(1 + sum(map(int, input().split())) if len(str(n)) in (1, 2, 3) else 'many')\n";
    let desk = desk("sol.py", wrong, "n; a[n]; 1 <= n <= 3000; 0 <= a <= 9");
    let finding = finding(&desk, "sol.py");
    assert_eq!(
        (&finding["fix"], &finding["suspects"][0]["line"]),
        (&Value::Null, &json!(2))
    );
}

#[test]
fn nothing_is_offered_without_answers_or_when_it_is_not_wanted() {
    needs!("python3");
    let desk = desk("sol.py", &SUM.replaced("a[i]", "a[i + 1]"), FORMAT);
    stress(&desk, "sol.py")
        .exits(1)
        .says("suspect sol.py:5:")
        .omits("with this change");
    let finding = stress(&desk, "sol.py --no-fix --json").finding();
    assert_eq!(
        (&finding["fix"], &finding["suspects"]),
        (&Value::Null, &json!([]))
    );
}

#[test]
fn one_build_holds_the_mutants_of_cpp_with_macros_and_one_that_loops_is_stopped() {
    needs!("python3", "g++");
    let wrong = "#include <cstdio>\n#define rep(i, n) for (int i = 0; i < (n); i++)\nstruct Sum { int value; };\n\
        int main() {\n  int n, a[9] = {};\n  Sum sum = {0};\n  scanf(\"%d\", &n);\n  rep(i, n) scanf(\"%d\", &a[i]);\n  \
        int k = 0;\n  while (k != n) sum.value -= a[k], k++;\n  printf(\"%d\\n\", sum.value);\n}\n";
    let desk = desk("sol.cpp", wrong, TINY);
    let run = stress(
        &desk,
        "sol.cpp --reference right.py --no-sanitize --json -v",
    );
    let builds = run
        .stderr
        .lines()
        .filter(|line| line.contains("building sol.cpp") && line.contains("\"-w\""));
    assert!(builds.count() <= 2, "{}", run.stderr);
    assert_eq!(
        change(&run.finding()["fix"]),
        (10, "while (k != n) sum.value += a[k], k++;")
    );
}

#[test]
fn an_overflow_in_java_is_placed_and_its_type_widened() {
    needs!("python3", "javac");
    let wrong = "public class Main {\n  public static void main(String[] words) {\n    \
        java.util.Scanner in = new java.util.Scanner(System.in);\n    int n = in.nextInt();\n    int total = 0;\n    \
        while (n-- > 0)\n      total += in.nextInt();\n    System.out.println(total);\n  }\n}\n";
    let desk = desk(
        "Main.java",
        wrong,
        "n; a[n]; 1 <= n <= 3; 999999999 <= a <= 1e9",
    );
    let finding = finding(&desk, "Main.java");
    assert_eq!(change(&finding["fix"]), (5, "long total = 0;"));
    let suspect = &finding["suspects"][1];
    assert_eq!(
        (&suspect["line"], &suspect["evidence"]),
        (&json!(7), &json!("a number overflows here on this input"))
    );
}

#[test]
fn the_line_that_a_timeout_spends_its_time_on_is_named() {
    needs!("python3");
    let wrong =
        "n = int(input())\na = list(range(50000))\nwhile n:\n    n += 1\n    found = -n in a\n";
    let desk = desk("sol.py", wrong, TINY);
    let words = "stress sol.py --format rules.txt --time-limit 200ms --fix-time 1ms --cases 1";
    let run: Run = desk
        .command(words)
        .env_remove("BANRYE_NO_FIX")
        .output()
        .unwrap()
        .into();
    run.exits(1)
        .says("suspect sol.py:5:5: about")
        .says("of the time goes here");
}
