//! A reference that was written in a hurry accuses nobody, and hides nothing.

use crate::support::{Desk, Fixture};

const FORMAT: &str = "--format 'n; a[n]; 1 <= n <= 300; 1 <= a <= 100'";
const SUM: &str = "n = int(input())\na = list(map(int, input().split()))\nprint(sum(a))\n";

#[test]
fn undefined_behaviour_in_a_brute_force_accuses_nobody() {
    needs!("gcc", "python3");
    let brute = "#include <stdio.h>\nint main() {\n    int n, a, sum = 0;\n    scanf(\"%d\", &n);\n    volatile int bit = 1 << n;\n    while (scanf(\"%d\", &a) == 1) sum += a;\n    printf(\"%d\\n\", sum + (n > 31));\n}\n";
    let desk = Desk::of(&[("sum.py", SUM), ("brute.c", brute)]);
    let words =
        format!("stress sum.py --reference brute.c {FORMAT} --family ladder --cases 10 --seed 1");
    desk.run(&words)
        .exits(0)
        .says("undefined behaviour on some inputs")
        .says("brute.c:5");
    desk.write("brute.c", brute.replaced("1 << n", "1 << (n + 40)"));
    desk.run(&words)
        .exits(2)
        .says("cannot be trusted")
        .says("brute.c:5");
}

#[test]
fn a_brute_force_that_cannot_afford_large_values_still_judges_long_inputs() {
    needs!("python3");
    let desk = Desk::with(
        "brute.py",
        SUM.replaced("print(", "if max(a) > 10**6: raise MemoryError\nprint("),
    );
    desk.write("wrong.py", SUM.replaced("sum(a)", "sum(a[:11])"));
    desk.run("stress wrong.py --reference brute.py --format 'n; a[n]; 1 <= n <= 100; 1 <= a <= 1e12' --seed 2").exits(1).says("input 12 ");
}

#[test]
fn a_finding_past_the_brute_forces_reach_replays_and_blocks_nothing() {
    needs!("python3");
    let capped = |most: &str| format!("{SUM}assert n <= {most}");
    let desk = Desk::of(&[("brute.py", &capped("120")), ("mine.py", &capped("200"))]);
    let words = format!("stress mine.py --reference brute.py {FORMAT} --family ladder --seed 1");
    let run = desk.run(&words).exits(1).says("(RE)");
    desk.run(run.reproduction()).exits(1).says("(RE)");
    desk.write("mine.py", SUM);
    desk.run(&format!("{words} --cases 4"))
        .exits(0)
        .says("1 saved");
    desk.run(&format!(
        "stress mine.py --reference mine.py --reference brute.py {FORMAT} --family ladder --cases 4 --seed 1"
    ))
    .exits(0);
}

#[test]
fn another_problems_saved_answer_accuses_nobody() {
    needs!("python3");
    let desk = Desk::of(&[
        ("brute.py", &SUM.replaced("sum(a)", "-1")),
        ("sol.py", SUM),
        ("s/1.in", "2\n1 2\n"),
        ("s/1.out", "3\n"),
    ]);
    desk.run(&format!(
        "stress sol.py --reference brute.py {FORMAT} --seed 1"
    ))
    .exits(1);
    desk.run(&format!("stress sol.py --samples s {FORMAT} --cases 9"))
        .exits(0)
        .says("1 saved");
}

#[test]
fn an_input_that_is_found_again_for_another_problem_gets_a_record_of_its_own() {
    needs!("python3");
    let desk = Desk::of(&[
        ("brute.py", SUM),
        ("sol.py", "print(0)"),
        ("s/1.in", "1\n1\n"),
    ]);
    desk.run(&format!(
        "stress sol.py --reference brute.py {FORMAT} --seed 1"
    ))
    .exits(1)
    .says("input 1 1 expected");
    let again = desk
        .run("stress sol.py --reference brute.py --samples s --seed 1 --json")
        .finding();
    assert_eq!(desk.input_of(&again), "1\n1\n");
    let replayed = desk
        .run("replay sol.py --reference brute.py --samples s --json")
        .exits(1)
        .json();
    assert_eq!(replayed["replayed"][0]["name"], again["input"]);
}

#[test]
fn only_a_programs_own_samples_judge_it() {
    needs!("python3");
    let desk = Desk::of(&[
        ("a.py", "print(1)"),
        ("a1.in", "5\n"),
        ("a1.out", "1\n"),
        ("b.py", "print(2)"),
        ("b1.in", "5\n"),
        ("b1.out", "7\n"),
        ("b1.expected", "2\n"),
        ("c.py", "print(3)"),
        ("input.txt", "5\n"),
        ("output.txt", "9\n"),
    ]);
    desk.run("stress a.py").exits(0).says("1 input");
    desk.run("stress b.py").exits(0).says("1 input");
    desk.run("stress c.py")
        .exits(2)
        .says("no sample with an answer");
}

#[test]
fn shrink_never_passes_an_input_that_it_could_not_judge() {
    needs!("python3");
    let desk = Desk::of(&[
        ("sol.py", "print(0)"),
        ("s/1.in", "1\n4\n"),
        ("s/1.out", "4\n"),
        ("bare.in", "1\n5\n"),
    ]);
    desk.run("shrink sol.py --samples s --input s/1.in")
        .exits(1)
        .says("expected 4");
    desk.run("shrink sol.py --samples s --input bare.in")
        .exits(2)
        .says("no answer to compare");
}
