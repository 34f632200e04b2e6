//! The main job, from a submission to a saved finding.

use crate::support::{Desk, Fixture, Run, c_program, submission};
use std::collections::BTreeSet;

#[test]
fn a_wrong_submission_yields_a_saved_minimal_diagnosed_board() {
    needs!("python3");
    let desk = Desk::with("main.py", submission("2206/one_visited.py"));
    let finding = desk.run("stress 2206 main.py --seed 7 --json").finding();
    assert_eq!(
        (&finding["verdict"], &finding["diagnosis"]),
        (&"WA".into(), &"one-visited".into())
    );
    assert_eq!(
        (&finding["expected"], &finding["actual"]),
        (&"5".into(), &"-1".into())
    );
    let path = finding["input"].as_str().unwrap();
    assert_eq!(desk.input_of(&finding), "4 2\n00\n10\n11\n00\n");
    assert_eq!(desk.read(&path.replaced(".in", ".out")), "5\n");
    let metadata: serde_json::Value =
        serde_json::from_str(&desk.read(&path.replaced(".in", ".json"))).unwrap();
    assert_eq!(
        (&metadata["format"], &metadata["seed"], &metadata["verdict"]),
        (&1.into(), &7.into(), &"WA".into())
    );
    desk.write("original.in", metadata["original"].as_str().unwrap());
    desk.run("replay 2206 main.py --from original.in").exits(1);

    let again = desk
        .run("stress 2206 main.py --seed 8 -j 1")
        .exits(1)
        .says(&format!("on case 1 ({path})"));
    let command = again
        .stdout
        .lines()
        .find_map(|line| line.strip_prefix("reproduce  banrye "))
        .unwrap();
    desk.run(command).exits(1).says("fails WA");
    desk.write("main.py", submission("2206/right.py"));
    desk.run("replay 2206 main.py --max-side 4")
        .exits(0)
        .says(&format!("passes {path}"))
        .says("0 fail");
}

#[test]
fn printing_eleven_shrinks_to_35_cells_and_is_drawn_frame_by_frame() {
    needs!("g++");
    let desk = Desk::with("main.cpp", submission("13460/prints_eleven.cpp"));
    let run = desk
        .run("stress 13460 main.cpp --seed 2 --no-sanitize")
        .exits(1)
        .says("behaves like limit-eleven:")
        .says("takes 11 tilts");
    assert!(run.mentions("board 5 7") || run.mentions("board 7 5"));
    desk.write("main.cpp", submission("13460/right.cpp"));
    desk.run("stress 13460 main.cpp --cases 200 --no-sanitize")
        .exits(0)
        .says("to 10x10");
}

#[test]
fn a_pass_says_what_ran_up_to_the_limits() {
    needs!("gcc");
    let desk = Desk::with("main.c", c_program(""));
    let run = desk
        .run("stress 2206 main.c --cases 450 --no-sanitize")
        .exits(0)
        .says("Passed: 450 boards")
        .says("1x1 to 1000x1000");
    run.says("ladder")
        .says("worst time")
        .says("of 192 MB, on case")
        .omits("stopped");
    desk.run("stress 2206 main.c --cases 20 --no-sanitize")
        .exits(0)
        .says("the largest inputs may be untested");
}

#[test]
fn no_case_is_never_a_pass() {
    let desk = Desk::new();
    desk.run("stress 2206 --cases 0")
        .exits(2)
        .says("no case was run");
    desk.run("stress 13460 --max-side 3")
        .exits(2)
        .says("no valid 13460 board fits");
    assert!(desk.run("stress 2206 --time 0s --json").exits(2).json()["error"].is_string());
}

#[test]
fn without_a_subject_the_solvers_meet_each_other_and_skips_are_counted() {
    let report = Desk::new()
        .run("stress 2206 --cases 400 --max-side 40 --json")
        .exits(0)
        .json();
    let tally = |index: usize| {
        (
            report["references"][index]["agreed"].as_u64().unwrap(),
            report["references"][index]["skipped"].as_u64().unwrap(),
        )
    };
    assert_eq!(tally(0), (400, 0));
    assert!(tally(2).1 > 0 && tally(2).0 + tally(2).1 == 400);
}

#[test]
fn the_oracles_of_the_siblings_agree_with_their_references_up_the_ladder() {
    for problem in ["14442", "16933"] {
        Desk::new()
            .run(&format!(
                "stress {problem} --family ladder --max-side 200 --cases 99"
            ))
            .exits(0)
            .says("to 200x200");
    }
}

#[test]
fn jobs_and_warmth_change_nothing() {
    needs!("gcc");
    let desk = Desk::with(
        "main.c",
        c_program("if (rows == 2 && cols > 2) return puts(\"0\") < 0;"),
    );
    let found = |options: &str| {
        let finding = desk
            .run(&format!(
                "stress 2206 main.c --seed 4 --max-side 5 --no-sanitize --json {options} --out 'out{options}'"
            ))
            .finding();
        (finding["case"].clone(), desk.input_of(&finding))
    };
    let first = found("-j1");
    assert_eq!(first.1, "2 3\n000\n000\n");
    assert_eq!([found("-j4"), found("--cold")], [first.clone(), first]);
}

#[test]
fn shards_split_the_seeds_cases_without_overlap() {
    let desk = Desk::with(
        "log.sh",
        format!(
            "#!/bin/sh\ntee -a \"$1\" | {} solve 2206\n",
            crate::support::BANRYE
        ),
    );
    let boards = |name: &str, options: &str| {
        desk.write(name, "");
        desk.run(&format!(
            "stress 2206 --cmd 'sh log.sh {name}' --seed 3 -j 1 {options}"
        ))
        .exits(0);
        let text = desk.read(name);
        let lines: Vec<_> = text.lines().collect();
        lines
            .chunk_by(|_, next| !next.contains(' '))
            .map(|board| board.join("\n"))
            .collect::<BTreeSet<_>>()
    };
    let (first, second) = (
        boards("first", "--cases 10 --shard 1/2"),
        boards("second", "--cases 10 --shard 2/2"),
    );
    assert!(first.is_disjoint(&second));
    assert_eq!(&first | &second, boards("whole", "--cases 20"));
}

#[test]
fn shrink_takes_a_large_board_down_to_the_minimum() {
    let desk = Desk::new();
    // One corridor, which winds over the whole board.
    let row = |number: usize| match number % 4 {
        1 => "1".repeat(39) + "0\n",
        3 => "0".to_owned() + &"1".repeat(39) + "\n",
        _ => "0".repeat(40) + "\n",
    };
    desk.write(
        "snake.in",
        "41 40\n".to_owned() + &String::from_iter((0..41).map(row)),
    );
    desk.write("line.in", format!("1 1000\n{}\n", "0".repeat(1000)));
    let finding = desk
        .run("shrink 2206 --solver byte-distance --input snake.in --json")
        .finding();
    assert_eq!(desk.input_of(&finding).matches('0').count(), 256);
    desk.run("shrink 2206 --solver optimized --input line.in")
        .exits(0)
        .says("nothing to shrink");
    desk.run("shrink 2206 --input line.in")
        .exits(2)
        .says("needs a subject");
}

#[test]
fn the_sequence_checker_names_the_failing_tilt() {
    let desk = Desk::new();
    desk.run("stress 15644 --solver deepcopy --cases 300")
        .exits(0);
    desk.run("stress 15644 --solver up-down-swapped --seed 1")
        .exits(1)
        .says("checker")
        .says("tilt 1 (");
}

#[test]
fn colour_and_progress_appear_on_a_terminal_only() {
    needs!("script");
    let desk = Desk::new();
    let words = format!(
        "'{}' stress 2206 --solver optimized --max-side 9",
        crate::support::BANRYE
    );
    let on_terminal = |no_color: &str, budget: &str| -> Run {
        desk.command_for("script")
            .args(["-qec", &format!("{words} {budget}"), "/dev/null"])
            .env("TERM", "xterm")
            .env("NO_COLOR", no_color)
            .output()
            .unwrap()
            .into()
    };
    on_terminal("", "--time 1s")
        .says("searching")
        .says("\x1b[32mPassed");
    on_terminal("1", "--cases 1")
        .says("Passed")
        .omits("\x1b[32m");
    desk.run("stress 2206 --solver one-visited")
        .exits(1)
        .omits("\x1b")
        .omits("searching");
}

#[test]
fn shrinking_keeps_to_the_longest_side() {
    let desk = Desk::new();
    let finding = desk
        .run("stress 2206 --solver one-visited --max-side 3 --seed 1 --json")
        .finding();
    assert!(desk.input_of(&finding).starts_with("3 3\n"));
}

#[test]
fn a_usage_error_is_json_too() {
    let report = Desk::new()
        .run("stress 2206 --shard 3/2 --json")
        .exits(2)
        .json();
    assert!(
        report["error"].as_str().unwrap().contains("expected K/N"),
        "{report}"
    );
}
