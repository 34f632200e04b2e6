//! A folder is never misread in silence.

use crate::programs::printing;
use crate::support::{Desk, Fixture, Run};

const ANY_ORDER: &str =
    "import sys\nsys.exit(sorted(open(sys.argv[2]).read().split()) != ['0', '7'])";
const SWAPPED: &str = "stress p --cmd 'echo 7 0'";

/// The reference prints `0 7`.
fn desk_with(name: &str, contents: &str) -> Desk {
    Desk::of(&[
        ("p/correct.c", c_main!(r#"printf("0 %c\n", getchar());"#)),
        ("p/1.in", "7\n"),
        (&format!("p/{name}"), contents),
    ])
}

fn listed(name: &str, contents: &str) -> Run {
    desk_with(name, contents).run("list p")
}

#[test]
fn a_checker_is_known_by_its_usual_names_and_a_near_miss_is_refused() {
    needs!("gcc", "python3");
    for name in ["check.py", "Checker.py", "CHECKER.PY"] {
        desk_with(name, ANY_ORDER).run(SWAPPED).exits(0);
    }
    for name in [
        "chekcer.py",
        "my_checker.py",
        "checker.py.txt",
        "checker.rb",
    ] {
        desk_with(name, ANY_ORDER)
            .run(SWAPPED)
            .exits(2)
            .says(name)
            .says("cannot be the checker");
    }
}

#[test]
fn metadata_is_read_however_it_is_spelled() {
    for (name, contents) in [
        ("metadata.yml", "timeLimitMs: 100"),
        ("Metadata.YAML", "timeLimitMS: 100"),
        ("metadata.yaml", "\u{feff}time_limit_ms: \"100\"\r\n"),
    ] {
        listed(name, contents).exits(0).says("0.1 s");
    }
    listed("metadata.yaml", "timeLimitMs: 0")
        .exits(0)
        .says("no stated time limit");
    listed("metadata.yaml", "timeLimit: 1")
        .exits(2)
        .says("Did you mean timeLimitMs?");
    listed("metadata.yaml", "memory: 1")
        .exits(2)
        .says("Did you mean memoryLimitMb?");
    listed("metadata.yaml", "timeLimitMs:100")
        .exits(2)
        .says("a space after the colon");
    listed("metadata.yaml", "difficulty: 3")
        .exits(0)
        .says("ignoring the key difficulty");
    listed("metadata.yaml", "isSpecialJudge: maybe")
        .exits(2)
        .says("true or false");
    listed("metadata.yaml.txt", "timeLimitMs: 100")
        .exits(2)
        .says("named metadata.yaml");
}

#[test]
fn a_special_judge_is_one_however_true_is_spelled() {
    for truth in ["true", "yes", "\"true\"", "True", "1"] {
        let desk = desk_with("metadata.yaml", &format!("isSpecialJudge: {truth}"));
        desk.run(SWAPPED).exits(2).says("has no checker");
    }
}

#[test]
fn metadata_past_its_limits_is_refused_in_little_memory() {
    let level = |depth: usize| {
        format!(
            "k{depth}: &k{depth} [{}]\n",
            format!("*k{},", depth - 1).repeat(3)
        )
    };
    let doubling: String = ["k0: &k0 [a, b, c]\n".to_owned()]
        .into_iter()
        .chain((1..30).map(level))
        .collect();
    let cases = [
        (doubling, "aliases"),
        ("- ".repeat(20_000), "deep"),
        ("[".repeat(20_000), "deep"),
        ("- ".repeat(200_000), "64 KB"),
    ];
    for (contents, limit) in cases {
        desk_with("metadata.yaml", &contents)
            .run_in_shell("ulimit -v 100000", "list p")
            .exits(2)
            .says(limit);
    }
}

#[test]
fn every_stored_input_is_run_or_named() {
    needs!("gcc");
    for (input, answer) in [("BIG.IN", "BIG.OUT"), ("tests/in2.txt", "tests/out2.txt")] {
        let desk = desk_with(input, "8\n");
        desk.write(&format!("p/{answer}"), "0 8\n");
        desk.run("stress p --cmd 'echo 0 7'")
            .exits(1)
            .says(input)
            .says("This is a stored input")
            .omits("smallest generated");
    }
    listed("big.txt", "8\n")
        .exits(0)
        .says("leaving out big.txt");
    listed("2.out", "8\n")
        .exits(0)
        .says("no input goes with it");
    listed("genrator.py", "")
        .exits(0)
        .says("start its name with \"generator\"");
}

fn accepting_only(exact: &str) -> String {
    c_main!("static char text[99]; fread(text, 1, 98, stdin); return !!strcmp(text, EXACT);")
        .replaced("EXACT", &format!("{exact:?}"))
}

#[test]
fn stored_inputs_lose_only_spacing_that_cannot_be_meant() {
    needs!("gcc");
    let lenient = c_main!(r#"int a, b; return scanf("%d %d", &a, &b) != 2;"#);
    let strict = accepting_only("1 2\n");
    let inputs = [
        ("1 2 \n", "1 2 \n"),
        ("1 2\r\n\r\n", "1 2\n\n"),
        ("1\u{a0}2", "1 2\n"),
        ("\u{feff}1 2\t\n \n", "1 2\t\n \n"),
    ];
    for (untidy, as_saved) in inputs {
        for (validator, seen) in [
            (None, as_saved),
            (Some(lenient), as_saved),
            (Some(&strict), "1 2\n"),
        ] {
            let desk = Desk::of(&[
                ("p/correct.c", &printing("1")),
                ("p/a.in", untidy),
                ("seen", seen),
                ("same.sh", "cmp -s - \"$1\" && echo 1"),
            ]);
            validator
                .iter()
                .for_each(|validator| desk.write("p/validator.c", validator));
            desk.run("stress p --cmd 'sh same.sh seen' --family stored")
                .exits(0);
        }
    }
}

#[test]
fn spacing_that_a_strict_validator_wants_is_kept() {
    needs!("gcc");
    for exact in ["a b", "a b \n"] {
        let desk = Desk::of(&[
            ("p/correct.c", &printing(&exact.len().to_string())),
            ("p/validator.c", &accepting_only(exact)),
            ("p/a.in", exact),
        ]);
        desk.run("stress p --cmd 'wc -c' --family stored").exits(0);
    }
}

#[test]
fn a_large_finding_and_a_large_answer_are_read_back() {
    needs!("python3");
    let desk = Desk::of(&[
        ("p/correct.py", "print(len(input()))"),
        ("p/singlegen.py", "print('ab' * 10_000_000)"),
        ("wrong.py", "print(len(input()) % 20_000_000)"),
    ]);
    let run = desk.run("stress p wrong.py --family singlegen.py").exits(1);
    desk.run(run.reproduction()).exits(1);
    desk.run("replay p wrong.py").exits(1).omits("skipping");
    let desk = Desk::of(&[
        ("p/correct.py", "print('a' * 79_000_000)"),
        ("p/a.in", "1\n"),
    ]);
    desk.run("stress p p/correct.py").exits(0);
}

#[test]
fn only_boj_gives_slower_languages_more() {
    needs!("python3");
    for (place, limit) in [
        ("testcase/boj/1", "of 5 s"),
        ("testcase/koi/2020/1", "of 1 s"),
    ] {
        let desk = Desk::new();
        for (name, contents) in [
            ("correct.py", "print(1)"),
            ("a.in", "1\n"),
            ("metadata.yaml", "timeLimitMs: 1000"),
        ] {
            desk.write(&format!("{place}/{name}"), contents);
        }
        desk.run(&format!("stress {place} --solver correct.py"))
            .exits(0)
            .says(limit);
    }
}
