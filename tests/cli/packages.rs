//! ICPC and Polygon packages, and the protocols of their programs.

use crate::support::{Desk, Fixture};
use serde_json::Value;

/// The largest of some numbers.
const RIGHT: &str = "#include <stdio.h>\nint main() { int n, x, best = -9; scanf(\"%d\", &n);\n\
    while (n--) { scanf(\"%d\", &x);\n if (x > best) best = x; }\n printf(\"%d\\n\", best); }";
const SCRIPT: &str = "INT(1, 4, n) NEWLINE REP(n, SPACE) INT(-9, 9) END NEWLINE";
const ICPC_CHECKER: &str = "#include <stdio.h>\n#include <stdlib.h>\n\
    int main(int argc, char **argv) { int right, given; char path[99];\n\
    fscanf(fopen(argv[2], \"r\"), \"%d\", &right);\n\
    if (scanf(\"%d\", &given) == 1 && abs(given - right) <= (argc > 4 ? atoi(argv[4]) : 0)) return 42;\n\
    sprintf(path, \"%sjudgemessage.txt\", argv[3]); fputs(\"too far off\", fopen(path, \"w\")); return 43; }";
const ICPC_VALIDATOR: &str = "#include <stdio.h>\n#include <stdlib.h>\n\
    int main(int argc, char **argv) { int n, x; char gap;\n\
    if (scanf(\"%d%c\", &n, &gap) != 2 || n < 1 || n > (argc > 1 ? atoi(argv[1]) : 4)) return 43;\n\
    while (n--) if (scanf(\"%d%c\", &x, &gap) != 2 || abs(x) > 9) return 43;\n\
    return getchar() == EOF ? 42 : 43; }";

/// Wrong if every number is negative.
fn from_zero() -> String {
    RIGHT.replaced("best = -9", "best = 0")
}

fn least() -> String {
    RIGHT.replaced("x > best", "x < best")
}

fn package() -> Desk {
    Desk::of(&[
        ("p/problem.yaml", "name: Largest\n"),
        ("p/input_validators/rules.ctd", SCRIPT),
        ("p/data/sample/1.in", "3\n1 5 2\n"),
        ("p/data/sample/1.ans", "5\n"),
        ("p/data/secret/two.in", "2\r\n-9 9\r\n"),
        ("p/data/secret/two.ans", "9\r\n"),
        ("p/data/secret/up.in", "4\n1 2 3 4\n"),
        ("p/data/secret/up.ans", "4\n"),
        ("p/submissions/accepted/right.c", RIGHT),
    ])
}

fn report(desk: &Desk, code: i32) -> Value {
    desk.run("stress p --seed 1 --cases 60 --json")
        .exits(code)
        .json()
}

/// Its verdict, and what has killed it.
fn row(report: &Value, name: &str) -> String {
    let rows = report["programs"].as_array().unwrap();
    let row = rows.iter().find(|row| row["name"] == name).unwrap();
    let words = ["verdict", "killed_by", "test"].map(|key| row[key].as_str());
    Vec::from_iter(words.into_iter().flatten()).join(" ")
}

#[test]
fn a_sound_package_passes_and_is_told_its_unreached_bounds() {
    needs!("gcc");
    let desk = package();
    desk.write("p/submissions/wrong_answer/least.c", least());
    desk.write("p/submissions/accepted/Other.hs", "main = undefined");
    desk.write("p/submissions/accepted/notes.txt", "");
    let report = report(&desk, 0);
    assert_eq!(row(&report, "wrong_answer/least.c"), "WA tests sample/1");
    assert_eq!(row(&report, "accepted/Other.hs"), "");
    assert_eq!(report["package"]["time_limit"], 1.0);
    let bounds = report["package"]["unreached_bounds"].to_string();
    assert_eq!(bounds, r#"[{"name":"n","bound":"1","nearest":"2"}]"#);
    assert_eq!(
        desk.names_in("p"),
        ["data", "input_validators", "problem.yaml", "submissions"]
    );

    desk.write("mine.c", from_zero());
    let finding = desk.run("stress p mine.c --no-sanitize --json").finding();
    assert_eq!(desk.input_of(&finding), "1\n-1\n");
}

#[test]
fn the_statement_names_the_input_unless_it_lacks_a_bound() {
    needs!("gcc");
    let desk = package();
    let statement = "\\problemname{Largest}\n% \\section*{Old}\nFind the largest.\n\\section*{Input}\n\
        The first line contains an integer \\(k\\) (\\(1 \\le k \\le 4\\)).\n\
        The second line contains $k$ integers $v_1, \\ldots, v_k$ ($-9 \\le v_i \\le 9$).\n\
        \\section*{Output}\nOutput it.\n";
    desk.write("p/problem_statement/problem.en.tex", statement);
    assert_eq!(
        report(&desk, 0)["package"]["unreached_bounds"][0]["name"],
        "k"
    );
    desk.run("format p").exits(0).says("v[k]");
    desk.write(
        "p/problem_statement/problem.en.tex",
        statement.replaced(" ($-9 \\le v_i \\le 9$)", ""),
    );
    desk.run("format p").exits(0).omits("v[k]").says("-9");
}

#[test]
fn a_hole_in_the_tests_is_a_doubt_until_regen_fills_it() {
    needs!("gcc");
    let desk = package();
    desk.write("p/submissions/wrong_answer/zero.c", from_zero());
    let holed = report(&desk, 3);
    assert_eq!(row(&holed, "wrong_answer/zero.c"), "WA search");
    assert_eq!(holed["doubts"][0]["kind"], "weak-tests");
    assert_eq!(desk.input_of(&holed["doubts"][0]), "1\n-1\n");

    desk.run("corpus check p")
        .exits(1)
        .says("survives accepted/right.c:2:")
        .says("zero.c: no test gives it WA");
    desk.run("corpus regen p").exits(2).says("--dir");
    desk.run("corpus regen p --dir p/data/secret")
        .exits(0)
        .says(".ans");
    assert!(row(&report(&desk, 0), "wrong_answer/zero.c").starts_with("WA tests secret/banrye-"));
    desk.run("corpus check p")
        .exits(0)
        .says("(100%)")
        .omits("survives");
}

#[test]
fn an_accepted_submission_is_failed_only_if_it_is_outvoted() {
    needs!("gcc");
    let desk = package();
    // It comes first, and so starts as the oracle.
    desk.write("p/submissions/accepted/a_zero.c", from_zero());
    let tied = report(&desk, 3);
    assert_eq!(tied["doubts"][0]["kind"], "submissions-differ");
    for name in ["accepted/a_zero.c", "accepted/right.c"] {
        assert_eq!(row(&tied, name), "unsure search");
    }
    assert_eq!(desk.input_of(&tied["doubts"][0]), "1\n-1\n");

    desk.write(
        "p/submissions/accepted/split/main.c",
        "int solve(void); int main() { return solve(); }",
    );
    desk.write(
        "p/submissions/accepted/split/solve.c",
        RIGHT
            .replaced("main", "solve")
            .replaced("best); }", "best); return 0; }"),
    );
    let run = desk
        .run("stress p --seed 1 --cases 60")
        .exits(1)
        .says("accepted/a_zero.c AC WA")
        .says("accepted/right.c AC AC")
        .says("accepted/split AC AC");
    desk.run(run.reproduction()).exits(1).says("actual 0");
}

#[test]
fn a_wrong_submission_with_another_verdict_or_none_is_a_doubt() {
    needs!("gcc");
    let desk = package();
    desk.write(
        "p/submissions/wrong_answer/crash.c",
        "int main() { return 1; }",
    );
    desk.write("p/submissions/wrong_answer/right.c", RIGHT);
    desk.write("p/submissions/accepted/typo.c", "int main() { return }");
    desk.run("stress p --cases 30")
        .exits(3)
        .says("crash.c: it gets RE on sample/1")
        .says("right.c: no test gives it WA, and no input that banrye made does")
        .says("accepted/typo.c got no verdict");
}

#[test]
fn an_accepted_submission_that_fails_only_at_first_is_a_doubt() {
    needs!("gcc");
    let desk = package();
    // No test has one number. It fails the first such input warm, and then once cold.
    let tally = desk.path("tally").display().to_string();
    let once = format!(
        "FILE *f = fopen({tally:?}, \"a\");\nif (n == 1 && fputc(0, f) == 0 && ftell(f) <= 2) return 1;\nwhile"
    );
    desk.write("p/submissions/accepted/z.c", RIGHT.replaced("while", &once));
    desk.run("stress p --seed 1 --cases 60 -j 1")
        .exits(3)
        .says("accepted/z.c did not pass this valid input in the search");
}

#[test]
fn a_package_whose_accepted_submissions_cannot_run_does_not_pass() {
    needs!("gcc");
    let desk = package();
    desk.write("p/submissions/wrong_answer/least.c", least());
    desk.write("p/submissions/accepted/typo.c", "int main() { return }");
    desk.run("corpus check p --no-mutants")
        .exits(1)
        .says("accepted/typo.c got no verdict");
    desk.write("p/submissions/accepted/right.c", least());
    desk.run("corpus check p")
        .exits(1)
        .says("right.c: it gets WA");
    desk.write("p/submissions/accepted/right.c", "?");
    desk.run("stress p")
        .exits(2)
        .says("no accepted submission that can be run");
}

#[test]
fn a_missing_answer_is_voted_on() {
    needs!("gcc");
    let desk = package();
    desk.write("p/data/secret/low.in", "1\n-4\n");
    desk.write("p/submissions/accepted/a_zero.c", from_zero());
    desk.run("stress p")
        .exits(2)
        .says("secret/low has no answer: the accepted submissions do not agree");
    desk.write("p/submissions/accepted/same.c", RIGHT);
    let report = report(&desk, 1);
    assert_eq!(row(&report, "accepted/a_zero.c"), "WA tests secret/low");
    assert_eq!(row(&report, "accepted/right.c"), "AC");
}

#[test]
fn validators_get_the_tests_as_they_are_spaced_and_scripts_count() {
    needs!("gcc", "sh");
    let desk = package();
    desk.write("p/data/invalid_input/crlf.in", "1\r\n1\r\n");
    report(&desk, 0);
    desk.write("p/data/secret/up.in", "4\n1 2 3 4 \n");
    desk.run("stress p").exits(2).says("secret/up is invalid");
    desk.write("p/input_validators/strict", "#!/bin/sh\nexit 43\n");
    desk.run("stress p").exits(2).says("strict rejects it");
}

#[test]
fn one_test_s_own_flags_do_not_judge_new_inputs() {
    needs!("gcc");
    let desk = package();
    desk.write("p/problem.yaml", "problem_format_version: 2025-09");
    let lenient = "output_validator_args: [float_absolute_tolerance, '9']";
    desk.write("p/data/secret/test_group.yaml", lenient);
    let strict = "output_validator_args: [float_absolute_tolerance, '0']";
    desk.write("p/data/secret/up.yaml", strict);
    for name in ["a", "b"] {
        desk.write(&format!("p/data/secret/{name}.in"), "1\n1\n");
        desk.write(&format!("p/data/secret/{name}.ans"), "1\n");
    }
    desk.write("p/submissions/accepted/zero.c", from_zero());
    report(&desk, 0);
}

#[test]
fn groups_give_their_flags_to_a_validator_and_a_checker_with_scripts() {
    needs!("gcc", "sh");
    let desk = package();
    desk.write(
        "p/problem.yaml",
        "problem_format_version: 2025-09\nconstants: {slack: 1}\nlimits: {time_limit: 2.5}",
    );
    desk.write("p/input_validators/size/check.c", ICPC_VALIDATOR);
    desk.write("p/output_validator/judge.c", ICPC_CHECKER);
    desk.write(
        "p/output_validator/build",
        "#!/bin/sh\ngcc -w judge.c -o run\n",
    );
    desk.write(
        "p/data/secret/test_group.yaml",
        "output_validator_args: ['{{slack}}']",
    );
    desk.write(
        "p/submissions/near/above.c",
        RIGHT.replaced("best);", "best + {{slack}});"),
    );
    desk.write(
        "p/submissions/submissions.yaml",
        "near/{above,below}.c:\n  required: [WA]\n  message: too far\n  secret: {permitted: [AC]}",
    );
    let report = report(&desk, 0);
    assert_eq!(row(&report, "near/above.c"), "WA tests sample/1");
    assert_eq!(report["package"]["time_limit"], 2.5);

    desk.write("p/data/invalid_input/fine.in", "1\n1\n");
    desk.run("stress p --cases 9")
        .exits(3)
        .says("input validation accepts invalid_input/fine");
    desk.write(
        "p/data/secret/up.yaml",
        "input_validator_args: {size: ['3']}",
    );
    desk.run("stress p")
        .exits(2)
        .says("the test secret/up is invalid: size rejects it");
}

#[test]
fn an_icpc_interactor_judges_each_submission() {
    needs!("gcc");
    let doubler =
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * 2); }";
    let interactor = "#include <stdio.h>\nint main(int argc, char **argv) { int n, reply;\n\
        fscanf(fopen(argv[1], \"r\"), \"%d\", &n); printf(\"%d\\n\", n); fflush(stdout);\n\
        return scanf(\"%d\", &reply) == 1 && reply == 2 * n ? 42 : 43; }";
    let desk = Desk::of(&[
        ("p/problem.yaml", "validation: custom interactive"),
        ("p/input_validators/n.ctd", "INT(1, 3) NEWLINE"),
        ("p/output_validators/talk/talk.c", interactor),
        ("p/data/secret/1.in", "2\n"),
        ("p/data/secret/1.ans", ""),
        ("p/submissions/accepted/twice.c", doubler),
        (
            "p/submissions/wrong_answer/square.c",
            &doubler.replaced("n * 2", "n * n"),
        ),
    ]);
    let report = desk.run("stress p --cases 12 --json").exits(3).json();
    assert_eq!(row(&report, "accepted/twice.c"), "AC");
    assert_eq!(row(&report, "wrong_answer/square.c"), "WA search");
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (file, contents, name) in [
        (
            "p/problem.yaml",
            "problem_format_version: 2025-09\ntype: [interactive, multi-pass]",
            "multi-pass",
        ),
        (
            "p/problem.yaml",
            "problem_format_version: 2031-01",
            "version 2031-01",
        ),
        (
            "p/problem.yaml",
            "limits: {time_limit: 2s}",
            "time_limit in problem.yaml must be a positive number",
        ),
        (
            "p/problem.yaml",
            "validation: custom",
            "no output validator",
        ),
        (
            "p/problem.yaml",
            "validator_flags: float_tolerence 1e-6",
            "no flag float_tolerence",
        ),
        (
            "p/data/secret/testdata.yaml",
            "grading: custom",
            "custom graders",
        ),
        (
            "p/data/secret/up.yaml",
            "args: [--fast]",
            "give a submission arguments",
        ),
        (
            "p/input_validators/rules.ctd",
            "\nINT(1",
            "rules.ctd: line 2",
        ),
    ] {
        let desk = package();
        desk.write(file, contents);
        desk.run("stress p").exits(2).says(name);
    }
}

#[test]
fn a_polygon_package_makes_its_tests_and_numbers_new_ones() {
    needs!("gcc");
    let source = |path: &str| format!("<source path=\"{path}\" type=\"c.gcc\"/>");
    let solution = |tag, path| format!("<solution tag=\"{tag}\">{}</solution>", source(path));
    let xml = format!(
        "<problem><judging input-file=\"\" output-file=\"\"><testset name=\"tests\">\
         <time-limit>2000</time-limit><memory-limit>268435456</memory-limit>\
         <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>\
         <tests><test method=\"manual\"/><test method=\"generated\" cmd=\"pair 3 -7\"/></tests></testset></judging>\
         <files><executables><executable>{}</executable></executables></files>\
         <assets><checker>{}</checker><validators><validator>{}</validator></validators>\
         <solutions>{}{}{}</solutions></assets></problem>",
        source("files/pair.c"),
        source("files/check.c"),
        source("files/val.c"),
        solution("main", "solutions/right.c"),
        solution("wrong-answer", "solutions/last.c"),
        solution("rejected", "solutions/zero.c"),
    );
    let checker = "#include <stdio.h>\nint main(int argc, char **argv) { int given = 99, right;\n\
        fscanf(fopen(argv[2], \"r\"), \"%d\", &given); fscanf(fopen(argv[3], \"r\"), \"%d\", &right); return given != right; }";
    let validator = ICPC_VALIDATOR
        .replaced("argc > 1 ? atoi(argv[1]) : 4", "4")
        .replaced("? 42", "? 0");
    let desk = Desk::of(&[
        ("p/problem.xml", &xml),
        ("p/tests/01", "3\r\n1 2 5\r\n"),
        (
            "p/files/pair.c",
            "#include <stdio.h>\nint main(int argc, char **argv) { printf(\"2\\n%s %s\\n\", argv[1], argv[2]); }",
        ),
        ("p/files/check.c", checker),
        ("p/files/val.c", &validator),
        ("p/solutions/right.c", RIGHT),
        ("p/solutions/last.c", &RIGHT.replaced("x > best", "1")),
        ("p/solutions/zero.c", &from_zero()),
    ]);
    let report = report(&desk, 3);
    assert_eq!(row(&report, "last.c"), "WA tests tests/02");
    assert_eq!(row(&report, "zero.c"), "WA search");
    desk.run("corpus regen p --dir new --no-mutants").exits(0);
    assert_eq!(desk.names_in("new"), ["03", "03.a"]);
    assert_eq!(desk.read("new/03.a"), "-1\n");
}

#[test]
fn a_validator_and_a_checker_can_be_told_their_protocol() {
    needs!("gcc");
    let desk = package();
    desk.write("val.c", ICPC_VALIDATOR);
    desk.write("judge.c", ICPC_CHECKER);
    desk.write("mine.c", from_zero());
    let parts = "stress mine.c --no-sanitize --reference p/submissions/accepted/right.c --samples p/data/sample --validator val.c --checker judge.c";
    desk.run(parts).exits(2).says("--validator-protocol icpc");
    let parts = format!("{parts} --validator-protocol icpc");
    desk.run(&parts).exits(2).says("--checker-protocol icpc");
    let run = desk
        .run(&format!("{parts} --checker-protocol kattis"))
        .exits(1)
        .says("checker too far off");
    desk.run(run.reproduction()).exits(1);
}
