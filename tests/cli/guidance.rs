//! The search past what a generator makes: learned bounds, feedback and undefined behaviour.

use crate::support::{Desk, Fixture};

const SUM: &str = "#include <stdio.h>\nint a[1000];\nint main() {\n    int n;\n    long long sum = 0;\n    scanf(\"%d\", &n);\n    for (int i = 0; i < n; i++) scanf(\"%d\", &a[i]);\n    for (int i = 0; i < n; i++) sum += a[i];\n    printf(\"%lld\\n\", sum);\n}\n";
const PARTS: &str = "--reference sum.c --format 'n; a[n]; 1 <= n <= 1000; 0 <= a <= 1e9'";
const SUM_PY: &str = "n = int(input())\na = list(map(int, input().split()))\nprint(sum(a))";
const PRINT: &str = "    printf";

fn desk_with(subject: &str) -> Desk {
    Desk::of(&[("sum.c", SUM), ("mine.c", subject)])
}

#[test]
fn a_validator_tells_the_limit_that_the_generator_never_nears() {
    needs!("python3");
    let desk = Desk::with("mine.py", SUM_PY.replaced("sum(a)", "sum(a) + (n == 100)"));
    desk.write("p/correct.py", SUM_PY);
    desk.write("p/generator.py", "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(2, 9)\nprint(n)\nprint(*(random.randint(0, 99) for _ in range(n)))");
    desk.write("p/validator.py", "n = int(input())\na = list(map(int, input().split()))\nassert 1 <= n <= 100 and len(a) == n and all(0 <= x <= 99 for x in a)");
    let finding = desk
        .run("stress p mine.py --family ladder --seed 1 --json")
        .finding();
    assert_eq!(finding["validity"], "checked");
    assert!(desk.input_of(&finding).starts_with("100\n"));
}

#[test]
fn a_pass_says_how_far_it_got_and_which_lines_never_ran() {
    needs!("gcc", "objdump");
    let desk = desk_with(&SUM.replaced(
        PRINT,
        "    if (sum < 0)\n        puts(\"never\");\n    printf",
    ));
    desk.run(&format!(
        "stress mine.c {PARTS} --family ladder --cases 80 --seed 1 --no-sanitize"
    ))
    .exits(0)
    .says("n = 1,000 of 1,000")
    .says("never ran line 10,");
}

#[test]
fn a_guided_search_finds_the_same_at_any_number_of_jobs() {
    needs!("python3");
    let nested = "if n == 2:\n if a[0] % 8 == 6:\n  if a[1] % 8 == 5:\n   a[0] += 1\nprint";
    let format = "--format 'n; a[n]; 1 <= n <= 3; 0 <= a <= 99'";
    let found = [1, 3].map(|jobs| {
        let desk = Desk::of(&[("sum.py", SUM_PY), ("mine.py", &SUM_PY.replaced("print", nested))]);
        let finding = desk
            .run(&format!(
                "stress mine.py --reference sum.py {format} --family guided --cases 30000 --seed 2 --jobs {jobs} --json"
            ))
            .finding();
        (finding["case"].clone(), desk.input_of(&finding))
    });
    assert_eq!(found[0], found[1]);
}

#[test]
fn undefined_behaviour_is_a_doubt_with_its_line_and_on_request_a_finding() {
    needs!("gcc");
    let desk = desk_with(&SUM.replaced(PRINT, "    volatile int before = a[n - 2];\n    printf"));
    let words = format!("stress mine.c {PARTS} --cases 4 --seed 1");
    desk.run(&words)
        .exits(3)
        .says("question it has undefined behaviour")
        .says("mine.c:9");
    desk.run(&format!("{words} --no-sanitize"))
        .exits(0)
        .omits("undefined");
    let run = desk
        .run(&format!("{words} --sanitize"))
        .exits(1)
        .says("(RE)")
        .says("mine.c:9");
    desk.run(run.reproduction()).exits(1).says("mine.c:9");
}

#[test]
fn a_crash_is_shown_with_its_line() {
    needs!("gcc");
    let desk = desk_with(
        &SUM.replaced(
            PRINT,
            "    sum += a[n > 2 ? 900000000 : 0] * (n > 2);\n    printf",
        )
        .replaced("int a[", "volatile int a["),
    );
    desk.run(&format!("stress mine.c {PARTS} --seed 1"))
        .exits(1)
        .says("(RE)")
        .says("mine.c:9");
}

#[test]
fn a_slow_program_is_shown_with_its_growth() {
    needs!("gcc");
    let quadratic = "    while (clock() < n * n) {}\n    printf";
    let desk = desk_with(&("#include <time.h>\n".to_owned() + &SUM.replaced(PRINT, quadratic)));
    desk.write("long.in", format!("360\n{}\n", ["1"; 360].join(" ")));
    desk.run(&format!(
        "replay mine.c {PARTS} --from long.in --time-limit 50ms --no-sanitize"
    ))
    .exits(1)
    .says("(TLE)")
    .says("2x the input takes");
}

#[test]
fn references_that_differ_on_an_input_of_ours_accuse_nobody_and_stop_nothing() {
    needs!("gcc");
    let desk = desk_with(SUM);
    desk.write(
        "p/correct_a.c",
        SUM.replaced(PRINT, "    sum += n == 1;\n    printf"),
    );
    desk.write("p/correct_b.c", SUM);
    desk.write("p/format.txt", "n; a[n]; 1 <= n <= 9; 0 <= a <= 9");
    desk.write("p/validator.c", "int main() { return 0; }");
    desk.run("stress p mine.c --cases 30 --seed 1 --no-sanitize")
        .exits(0)
        .says("references disagree")
        .says("were left out");
}

#[test]
fn an_input_of_ours_that_is_too_slow_for_the_folders_own_solution_accuses_nobody() {
    needs!("gcc");
    let slow = "    while (n > 900 && clock() < CLOCKS_PER_SEC / 5) {}\n    printf";
    let slow = SUM
        .replaced(PRINT, slow)
        .replaced("int a[", "#include <time.h>\nint a[");
    let desk = desk_with(&slow);
    desk.write("p/format.txt", "n; a[n]; 1 <= n <= 1000; 0 <= a <= 9");
    desk.write("p/metadata.yaml", "timeLimitMs: 60");
    let words = "stress p mine.c --family ladder --seed 1 --no-sanitize";
    desk.write("p/correct.c", &slow);
    desk.run(words)
        .exits(0)
        .says("the problem is at fault")
        .says("itself gets TLE")
        .omits("without --time");
    // It is slow on half of such an input too, and the folder's solution is not.
    desk.write("slower.c", slow.replaced("n > 900", "n > 320 && n != 503"));
    desk.run(&words.replace("mine.c", "slower.c"))
        .exits(1)
        .says("(TLE)");
    desk.write("p/correct.c", SUM);
    desk.run(words).exits(1).says("(TLE)");
}

/// Slow only where `a` rises and `b` falls, which no shape and no random input has.
/// Only a process has a trace to count its work by.
#[test]
fn the_shape_that_costs_most_when_small_is_run_at_the_limits() {
    needs!("gcc", "objdump");
    let reading = "#include <stdio.h>\nint a[3000], b[3000], steps;\nint main() {\n    int n;\n    scanf(\"%d\", &n);\n    for (int i = 0; i < n; i++) scanf(\"%d %d\", a + i, b + i);\n";
    let scan = "    for (int i = 0; i < n; i++)\n        for (int j = i; j > 0 && a[j - 1] < a[j] && b[j - 1] > b[j]; j--) steps++;\n    if (steps > 3e6) for (;;) {}\n";
    let desk = Desk::of(&[
        ("right.c", &format!("{reading}    puts(\"0\");\n}}")),
        ("mine.c", &format!("{reading}{scan}    puts(\"0\");\n}}")),
        (
            "format.txt",
            "n; n times: a b; 1 <= n <= 3000; 1 <= a, b <= 1e6",
        ),
    ]);
    desk.run("stress mine.c --reference right.c --format format.txt --family ladder --time-limit 50ms --seed 1 --no-sanitize")
        .exits(1)
        .says("(TLE)")
        .says("a rising, b falling");
}

#[test]
fn a_second_reference_that_cannot_afford_an_input_does_not_excuse_the_subject() {
    needs!("gcc", "g++");
    let desk = desk_with(&SUM.replaced(PRINT, "    sum += n > 25;\n    printf"));
    let greedy = "    char *volatile heap = new char[n > 25 ? 1L << 60 : 1];\n    printf";
    desk.write("p/correct_a.c", SUM);
    desk.write("p/correct_b.cpp", SUM.replaced(PRINT, greedy));
    desk.write("p/format.txt", "n; a[n]; 1 <= n <= 31; 1 <= a <= 1");
    desk.run("stress p mine.c --family ladder --seed 1 --no-sanitize")
        .exits(1)
        .says("(WA)");
}

#[test]
fn a_validator_that_cannot_afford_our_largest_inputs_is_not_broken() {
    needs!("gcc", "g++");
    let long_sum = "#include <stdio.h>\nint main() {\n    long n = 0, a, sum = 0;\n    scanf(\"%ld\", &n);\n    while (scanf(\"%ld\", &a) == 1) sum += a;\n    printf(\"%ld\\n\", sum);\n}\n";
    let greedy = "    char *volatile heap = new char[n > 1.5e5 ? 1L << 60 : 1];\n    return n < 1;\n    printf";
    let desk = Desk::of(&[
        ("mine.c", long_sum),
        ("p/correct.c", long_sum),
        ("p/validator.cpp", &long_sum.replaced("    printf", greedy)),
        ("p/format.txt", "n; a[n]; 1 <= n <= 2e5; 0 <= a <= 9"),
    ]);
    desk.run("stress p mine.c --family ladder --seed 1 --no-sanitize")
        .exits(0)
        .says("validator.cpp runs out of time or memory on large inputs")
        .says("the limits were not reached");
}

#[test]
fn a_learned_format_is_kept_until_the_validator_changes() {
    needs!("gcc");
    let desk = desk_with(SUM);
    desk.write("p/correct.c", SUM);
    desk.write("p/sample_1.in", "3\n5 1 7\n");
    desk.write("p/sample_2.in", "2\n4 4\n");
    let log = desk.path("asked.txt");
    let write_validator = |limit: usize| {
        let rules = format!(
            "    fputc('.', fopen({log:?}, \"a\"));\n    return n < 1 || n > {limit};\n    printf"
        );
        desk.write("p/validator.c", SUM.replaced(PRINT, &rules));
    };
    let questions_to_reach = |reached: &str| {
        desk.write("asked.txt", "");
        desk.run("stress p mine.c --family ladder --cases 8 --seed 1 --no-sanitize")
            .exits(0)
            .says(reached);
        desk.read("asked.txt").len()
    };
    write_validator(70);
    let at_first = questions_to_reach("n = 70 of 70");
    assert!(questions_to_reach("n = 70 of 70") + 20 < at_first);
    write_validator(90);
    questions_to_reach("n = 90 of 90");
}
