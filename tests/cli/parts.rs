//! A problem from parts: a reference, with a format, samples or a generator.

use crate::programs::ECHO;
use crate::support::{Desk, Fixture, wait_until};

const FORMAT: &str = "--format 'n; a[n]; 1 <= n <= 3000; -1e9 <= a <= 1e9'";
const KADANE: &str = c_main!(
    "long long n, a, here = 0, best = -1e18;",
    r#"scanf("%lld", &n);"#,
    r#"while (n-- && scanf("%lld", &a)) {"#,
    "here = (here > 0 ? here : 0) + a;",
    "if (here > best) best = here;",
    "}",
    r#"printf("%lld\n", best);"#
);

/// The largest sum of a subarray. `wrong.c` allows an empty one.
fn subarray() -> Desk {
    Desk::of(&[
        ("right.c", KADANE),
        ("wrong.c", &KADANE.replaced("-1e18", "0")),
    ])
}

#[test]
fn a_reference_and_a_format_give_a_minimal_finding_that_replays() {
    needs!("gcc");
    let desk = subarray();
    let words = format!("stress wrong.c --reference right.c {FORMAT} --seed 1");
    let finding = desk.run(&format!("{words} --json")).finding();
    assert_eq!(desk.input_of(&finding), "1\n-1\n");
    assert_eq!(finding["validity"], "checked");
    let run = desk.run(&words).exits(1).omits("assumed");
    desk.run(run.reproduction()).exits(1).says("(WA)");
}

#[test]
fn two_programs_are_told_what_to_type() {
    subarray()
        .run("stress wrong.c right.c")
        .exits(2)
        .says("banrye stress wrong.c --reference right.c --format");
}

#[test]
fn samples_with_answers_run_without_a_reference_however_they_are_kept() {
    needs!("gcc");
    for (input, answer) in [
        ("1.in", "1.out"),
        ("in1.txt", "out1.txt"),
        ("test/sample-1.in", "test/sample-1.out"),
    ] {
        let desk = subarray();
        desk.write(input, "2\n-4 -3\n");
        desk.write(answer, "-3\n");
        desk.run("stress wrong.c").exits(1).says("expected -3");
    }
    let desk = subarray();
    desk.write(
        ".cph/.wrong.c_0123.prob",
        r#"{"tests": [{"input": "2\n-4 -3\n", "output": "-3\n"}]}"#,
    );
    desk.run("stress wrong.c").exits(1).says("expected -3");
}

#[test]
fn a_reference_that_contradicts_a_sample_is_named() {
    needs!("gcc");
    let desk = subarray();
    desk.write("samples/1.in", "2\n-4 -3\n");
    desk.write("samples/1.out", "-3\n");
    desk.run("stress right.c --reference wrong.c --samples samples")
        .exits(2)
        .says("wrong.c")
        .says("1.in");
}

#[test]
fn a_finding_from_samples_alone_is_assumed_and_stays_so() {
    needs!("gcc");
    let desk = subarray();
    desk.write("samples/1.in", "3\n7 7 3\n");
    desk.write("samples/2.in", "5\n1 -2 9 4 -1\n");
    desk.run("format --samples samples").exits(0).says("a[n]");
    let run = desk
        .run("stress wrong.c --reference right.c --samples samples --seed 1 --cases 150")
        .exits(3)
        .says("only assumed to be valid");
    let replayed = desk
        .run(&format!("{} --json", run.reproduction()))
        .exits(3)
        .json();
    assert_eq!(replayed["findings"][0]["validity"], "assumed");
}

#[test]
fn with_a_generator_alone_its_own_input_accuses_and_a_smaller_guess_is_kept() {
    needs!("gcc");
    let desk = subarray();
    let negatives = c_main!(
        "srand(atoi(words[1]));",
        "int n = 20 + rand() % 11;",
        r#"printf("%d\n", n);"#,
        r#"while (n--) printf("%d%c", -1 - rand() % 99, n ? ' ' : '\n');"#
    );
    desk.write("gen.c", negatives);
    let finding = desk
        .run("stress wrong.c --reference right.c --generator gen.c --seed 1 --json")
        .finding();
    assert_ne!(finding["validity"], "assumed");
    assert!(desk.input_of(&finding).split_whitespace().count() > 20);
    assert_eq!(finding["smaller"]["validity"], "assumed");
    assert!(desk.input_of(&finding["smaller"]).len() < desk.input_of(&finding).len());
}

#[test]
fn a_mistake_in_a_format_or_a_sample_that_breaks_it_gets_its_place() {
    needs!("gcc");
    let desk = subarray();
    let stress = "stress wrong.c --reference right.c";
    desk.run(&format!("{stress} --format 'n; a[m]; 1 <= n <= 5'"))
        .exits(2)
        .says("line 1")
        .says("a[m]");
    desk.run(&format!("{stress} --format 'n; 5 <= n <= 1'"))
        .exits(2)
        .says("line 1");
    desk.write("samples/1.in", "3\n1 2\n");
    desk.run(&format!("{stress} {FORMAT} --samples samples"))
        .exits(2)
        .says("1.in")
        .says("line 2");
}

#[test]
fn a_part_fills_a_folders_gap() {
    needs!("gcc");
    let desk = subarray();
    desk.write("p/format.txt", "n\na[n]\n1 <= n <= 9\n-9 <= a <= 9\n");
    desk.run("stress p wrong.c --reference right.c --seed 1")
        .exits(1)
        .says("expected -1");
}

#[test]
fn what_gen_makes_from_a_format_validates() {
    let desk = Desk::with("bad.in", "2\n1\n");
    desk.run(&format!("gen {FORMAT} --count 30 --out made --seed 1"))
        .exits(0);
    let files: Vec<_> = desk
        .names_in("made")
        .iter()
        .map(|name| format!("made/{name}"))
        .collect();
    assert_eq!(files.len(), 30);
    for file in files {
        desk.run(&format!("validate {FORMAT} {file}")).exits(0);
    }
    desk.run(&format!("validate {FORMAT} bad.in"))
        .exits(1)
        .says("line 2");
}

#[test]
fn watch_runs_again_on_each_save() {
    needs!("gcc");
    let desk = subarray();
    let log = std::fs::File::create(desk.path("log")).unwrap();
    let mut command = desk.command(&format!(
        "stress wrong.c --reference right.c {FORMAT} --cases 30 --no-sanitize --seed 1 --watch"
    ));
    let mut child = command
        .stderr(log.try_clone().unwrap())
        .stdout(log)
        .spawn()
        .unwrap();
    let after_runs = |runs| {
        wait_until("it waits", || {
            desk.read("log").matches("to be saved").count() == runs
        });
        desk.read("log")
    };
    let first = after_runs(1);
    desk.write("wrong.c", "int broken(");
    let second = after_runs(2);
    desk.write("wrong.c", desk.read("right.c"));
    let third = after_runs(3);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(
        first.contains("(WA)") && !first.contains("does not compile"),
        "{first}"
    );
    assert!(
        second.contains("does not compile") && !second.contains("Passed"),
        "{second}"
    );
    assert!(
        third.contains("Passed") && third.contains("1 saved"),
        "{third}"
    );
}

#[test]
fn a_pass_from_samples_alone_says_that_it_kept_near_them() {
    needs!("gcc");
    let desk = Desk::of(&[("echo.c", ECHO), ("s/1.in", "3\n")]);
    desk.run("stress --cmd cat --reference echo.c --samples s --cases 9 --seed 1")
        .exits(0)
        .says("kept near the samples");
}

#[test]
fn a_newcomers_slips_are_answered_with_what_to_type() {
    needs!("python3");
    let desk = Desk::of(&[("sol.py", "print(0)"), ("brute.py", "print(0)")]);
    for (words, advice) in [
        ("sol.py 2206", "banrye stress 2206 sol.py"),
        (
            "sol.py brute.py --format 'x; 1 <= x <= 7'",
            "--reference brute.py --format 'x; 1 <= x <= 7'",
        ),
        (
            "sol.py --reference brute.py 'x; 1 <= x <= 7'",
            "put --format before it",
        ),
        (
            "sol.pyy --reference brute.py --format 'x; 1 <= x <= 7'",
            "cannot read sol.pyy",
        ),
        (
            "sol.py --reference brute.py --format 'n; (s e)[n]'",
            "n-1 times: u v w",
        ),
    ] {
        desk.run(&format!("stress {words}")).exits(2).says(advice);
    }
    let stress = "stress sol.py --reference brute.py --cases 3 --format";
    desk.run(&format!("{stress} 's; 1 <= |s| <= 9'"))
        .exits(0)
        .says("takes `s` for a number");
    desk.run(&format!("{stress} 's; 1 <= |s| <= 9; s in [a-z]{{1,9}}'"))
        .exits(0)
        .omits("for a number");
}
