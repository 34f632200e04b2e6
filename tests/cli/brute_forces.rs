//! A reference that was written in a hurry accuses nobody, and hides nothing.

use crate::programs::{ARRAY_SUM, printing};
use crate::support::{Desk, Fixture};

const FORMAT: &str = "--format 'n; a[n]; 1 <= n <= 40; 1 <= a <= 100'";

#[test]
fn undefined_behaviour_in_a_brute_force_accuses_nobody() {
    needs!("gcc");
    let brute = "#include <stdio.h>\nint main() {\n    int n, a, sum = 0;\n    scanf(\"%d\", &n);\n    volatile int bit = 1 << n;\n    while (scanf(\"%d\", &a) == 1) sum += a;\n    printf(\"%d\\n\", sum + (n > 31));\n}\n";
    let desk = Desk::of(&[
        ("sum.c", ARRAY_SUM),
        ("brute.c", brute),
        ("s/1.in", "1\n5\n"),
    ]);
    let words =
        format!("stress sum.c --reference brute.c {FORMAT} --family ladder --cases 10 --seed 1");
    desk.run(&words)
        .exits(0)
        .says("undefined behaviour on some inputs")
        .says("brute.c:5");
    desk.write(
        "brute.c",
        brute
            .replaced("1 << n", "1 << (n + 40)")
            .replaced("31", "0"),
    );
    desk.run("stress sum.c --reference brute.c --samples s")
        .exits(2)
        .says("cannot be trusted")
        .says("brute.c:5");
}

#[test]
fn a_finding_past_the_brute_forces_reach_replays_and_blocks_nothing() {
    needs!("gcc");
    let capped =
        |most: u32| ARRAY_SUM.replaced("for (", &format!("if (n > {most}) abort();\nfor ("));
    let desk = Desk::of(&[("brute.c", &capped(40)), ("mine.c", &capped(50))]);
    // With one value, there is only a length to shrink.
    let ones = "--format 'n; a[n]; 1 <= n <= 70; 1 <= a <= 1'";
    let options = format!("--reference brute.c {ones} --family ladder --seed 1 --no-sanitize");
    let run = desk
        .run(&format!("stress mine.c {options}"))
        .exits(1)
        .says("(RE)");
    desk.run(run.reproduction()).exits(1).says("(RE)");
    desk.write("mine.c", ARRAY_SUM);
    desk.run(&format!("stress mine.c {options} --cases 4"))
        .exits(0)
        .says("1 saved");
    desk.run(&format!(
        "stress mine.c --reference mine.c {options} --cases 4"
    ))
    .exits(0);
    let report = desk
        .run(&format!("stress mine.c {options} --cases 30 --json"))
        .exits(0)
        .json();
    assert_eq!(report["reached"][0]["value"], 70);
    let compared = report["compared_up_to"][0]["value"].as_u64().unwrap();
    assert!((20..=40).contains(&compared), "{report}");
}

#[test]
fn another_problems_saved_answer_accuses_nobody() {
    needs!("gcc");
    let desk = Desk::of(&[
        ("brute.c", &printing("-1")),
        ("sol.c", ARRAY_SUM),
        ("s/1.in", "2\n1 2\n"),
        ("s/1.out", "3\n"),
    ]);
    desk.run(&format!(
        "stress sol.c --reference brute.c {FORMAT} --seed 1 --no-sanitize"
    ))
    .exits(1);
    desk.run(&format!(
        "stress sol.c --samples s {FORMAT} --cases 9 --no-sanitize"
    ))
    .exits(0)
    .says("1 saved");
}

#[test]
fn an_input_that_is_found_again_for_another_problem_gets_a_record_of_its_own() {
    needs!("gcc");
    let desk = Desk::of(&[
        ("brute.c", ARRAY_SUM),
        ("sol.c", &printing("0")),
        ("s/1.in", "1\n1\n"),
    ]);
    desk.run(&format!(
        "stress sol.c --reference brute.c --no-sanitize {FORMAT} --seed 1"
    ))
    .exits(1)
    .says("input 1 1 expected");
    let again = desk
        .run("stress sol.c --reference brute.c --no-sanitize --samples s --seed 1 --json")
        .finding();
    assert_eq!(desk.input_of(&again), "1\n1\n");
    let replayed = desk
        .run("replay sol.c --reference brute.c --no-sanitize --samples s --json")
        .exits(1)
        .json();
    assert_eq!(replayed["replayed"][0]["name"], again["input"]);
}

#[test]
fn only_a_programs_own_samples_judge_it() {
    needs!("gcc");
    let desk = Desk::of(&[
        ("a.c", &printing("1")),
        ("a1.in", "5\n"),
        ("a1.out", "1\n"),
        ("b.c", &printing("2")),
        ("b1.in", "5\n"),
        ("b1.out", "7\n"),
        ("b1.expected", "2\n"),
        ("c.c", &printing("3")),
        ("input.txt", "5\n"),
        ("output.txt", "9\n"),
    ]);
    desk.run("stress a.c --no-sanitize")
        .exits(0)
        .says("1 input");
    desk.run("stress b.c --no-sanitize")
        .exits(0)
        .says("1 input");
    desk.run("stress c.c --no-sanitize")
        .exits(0)
        .says("answers were not compared");
}

#[test]
fn shrink_never_passes_an_input_that_it_could_not_judge() {
    needs!("gcc");
    let desk = Desk::of(&[
        ("sol.c", &printing("0")),
        ("s/1.in", "1\n4\n"),
        ("s/1.out", "4\n"),
        ("bare.in", "1\n5\n"),
    ]);
    desk.run("shrink sol.c --samples s --input s/1.in")
        .exits(1)
        .says("expected 4");
    desk.run("shrink sol.c --samples s --input bare.in")
        .exits(2)
        .says("no answer to compare");
}
