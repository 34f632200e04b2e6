//! A fault in one of a folder's own programs is named, and accuses nobody.

use crate::folders::sum_folder;
use crate::programs::{ARRAY_SUM, ECHO, SHORT_ARRAYS, SMALL_SEEDS, printing};
use crate::support::{Desk, Fixture};

#[test]
fn a_broken_folder_is_named_and_never_blamed_on_the_subject() {
    needs!("gcc");
    let cases = [
        (
            "correct.c",
            c_main!("abort();"),
            "the reference correct.c is broken",
        ),
        ("correct_2.c", &printing("-1"), "references disagree"),
        ("generator.c", SMALL_SEEDS, "made an invalid input"),
        ("generator.c", &printing("1\n5"), "ignores its seed"),
        (
            "generator.c",
            c_main!("return 4;"),
            "the generator generator.c is broken",
        ),
        ("sample_1.out", "5\n", "one of them is wrong"),
        ("testcase_1.txt", "0\n", "testcase_1.txt is invalid"),
        (
            "checker.c",
            c_main!("return 3;"),
            "the checker checker.c is broken",
        ),
        (
            "checker.c",
            c_main!("return 1;"),
            "rejects the reference's own output",
        ),
        ("checker_float.py", "", "cannot be the checker"),
        ("checker", "#!/bin/sh", "cannot be the checker"),
        ("metadata.yaml", "timeLimitMs: soon", "timeLimitMs must be"),
    ];
    for (name, text, message) in cases {
        let desk = sum_folder();
        desk.write("mine.c", ARRAY_SUM);
        desk.write("p/generator.c", SHORT_ARRAYS);
        desk.write(&format!("p/{name}"), text);
        desk.run("stress p mine.c --cases 30 --no-sanitize")
            .exits(2)
            .says(message);
    }
}

#[test]
fn a_generator_that_fails_on_rare_seeds_is_named_and_one_that_often_does_is_broken() {
    needs!("gcc");
    for failure in ["return 3", r#"puts("0")"#] {
        let desk = sum_folder();
        let by_chance = format!(r#"if (rand() % atoi(getenv("VARIANT")) == 0) {failure}; int n ="#);
        desk.write(
            "p/generator.c",
            SHORT_ARRAYS.replaced("int n =", &by_chance),
        );
        let words =
            "stress p --solver correct.c --cases 100 --family generator.c --no-sanitize --seed 1";
        desk.run_variant("50", words)
            .exits(0)
            .says("the generator generator.c")
            .says("only a few seeds")
            .says("Passed: 100 inputs");
        desk.run_variant("8", words)
            .exits(2)
            .says("the generator generator.c")
            .omits("a few seeds");
    }
}

#[test]
fn a_validator_that_rarely_crashes_is_not_taken_for_a_flaky_generator() {
    needs!("gcc", "python3");
    let desk = Desk::with("p/correct.c", ECHO);
    desk.write("p/generator.c", SMALL_SEEDS);
    desk.write("p/validator.py", "int(input()) % 40 or oops");
    desk.run("stress p --cmd cat --cases 400 --seed 1")
        .exits(2)
        .says("validator.py is broken")
        .omits("a few seeds");
}

#[test]
fn a_checkers_own_bug_is_no_wrong_answer() {
    needs!("gcc", "python3");
    let desk = sum_folder();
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
fn a_finding_shrinks_around_inputs_that_a_reference_crashes_on() {
    needs!("gcc");
    let desk = sum_folder();
    desk.write(
        "p/correct_2.c",
        ARRAY_SUM.replaced("for (", "if (n == 1) abort();\nfor ("),
    );
    let run = desk
        .run("stress p --cmd false --cases 1 --json")
        .says("correct_2.c is broken");
    assert_eq!(desk.input_of(&run.finding()), "2\n0 0\n");
}

#[test]
fn a_generator_whose_spacing_needs_mending_is_named() {
    needs!("gcc");
    let desk = sum_folder();
    desk.write(
        "p/generator.c",
        c_main!(r#"printf("1\n%d \n", atoi(words[1]) % 99);"#),
    );
    desk.run("stress p p/correct.c --cases 4 --no-sanitize")
        .exits(0)
        .says("generator.c prints spacing");
}

#[test]
fn a_crash_of_the_validator_or_the_checker_is_called_one() {
    needs!("gcc", "python3");
    let desk = sum_folder();
    desk.write(
        "p/checker.py",
        "import sys\nassert int(open(sys.argv[2]).read()) == int(open(sys.argv[3]).read())",
    );
    std::fs::remove_file(desk.path("p/validator.c")).unwrap();
    desk.run("replay p --cmd 'echo four'")
        .exits(1)
        .says("it crashed on this output, which counts as wrong: ValueError");
    desk.write("p/validator.py", "import sys\nsys.exti(0)");
    desk.run("stress p --cmd 'echo 4' --out other")
        .exits(2)
        .says("the validator validator.py is broken")
        .says("exti");
}
