//! The smaller commands, and help for a newcomer.

use crate::support::{Desk, Run, submission};

#[test]
fn solve_reads_stdin_and_can_explain() {
    let desk = Desk::with("board", "2 4\n0110\n0010\n");
    let solve = |options: &str| {
        let board = std::fs::File::open(desk.path("board")).unwrap();
        Run::from(
            desk.command(&format!("solve 2206 {options}"))
                .stdin(board)
                .output()
                .unwrap(),
        )
        .exits(0)
    };
    assert_eq!(
        [solve("").stdout, solve("--solver never-breaks").stdout],
        ["5\n", "-1\n"]
    );
    solve("--explain")
        .says("5 A shortest path has 5 cells")
        .says("> > X G");
}

#[test]
fn gen_repeats_itself_and_never_overwrites() {
    let desk = Desk::new();
    let first = desk.run("gen 13460 --seed 5").exits(0).stdout;
    desk.run("gen 13460 --seed 5 --count 12 --out boards --answers")
        .exits(0)
        .says("wrote 12 boards");
    assert_eq!(
        (
            desk.names_in("boards").len(),
            desk.read("boards/5-000001.in")
        ),
        (24, first)
    );
    desk.run("replay 13460 --solver state-search --from boards")
        .exits(0);
    desk.write("boards/5-000002.in", "mine");
    desk.run("gen 13460 --seed 5 --count 12 --out boards")
        .exits(2)
        .says("does not overwrite");
    assert_eq!(desk.read("boards/5-000002.in"), "mine");
    desk.run("gen 13460 --count 2").exits(2).says("--out");
    desk.run("gen 13460 --family deep --max-side 4")
        .exits(2)
        .says("has no 13460 board");
}

#[test]
fn a_wrong_answer_file_is_not_held_against_the_subject() {
    let desk = Desk::with("pairs/a.in", "1 1\n0\n");
    desk.write("pairs/a.out", "2\n");
    desk.run("replay 2206 --solver textbook-bfs --from pairs")
        .exits(2)
        .says("pairs/a.in")
        .says("one of them is wrong");
}

#[test]
fn fuzz_seeds_decode_to_their_boards() {
    let desk = Desk::new();
    desk.run("gen 14442 --family corpus --out seeds --fuzz-seeds")
        .exits(0);
    desk.run("gen 14442 --family corpus --out text --max-side 24")
        .exits(0);
    assert_eq!(
        desk.run("decode 14442 seeds/fault-one-visited.14442")
            .exits(0)
            .stdout,
        desk.read("text/fault-one-visited.in")
    );
}

#[test]
fn list_shows_problems_solvers_and_families() {
    let desk = Desk::new();
    desk.run("list").exits(0).says("15653").says("kotlin");
    let run = desk.run("list 2206").exits(0).says("spiral");
    let (sound, wrong) = run.stdout.split_once("known to be wrong").unwrap();
    assert!(
        sound.contains("flagged-visited")
            && wrong.contains("backtracking-dfs")
            && !sound.contains("one-visited")
    );
}

#[test]
fn typos_get_suggestions() {
    let desk = Desk::new();
    desk.run("stress 2260").exits(2).says("Did you mean 2206?");
    desk.run("stress 2206 --solver one-visted")
        .exits(2)
        .says("Did you mean one-visited?");
    desk.run("gen 2206 --family spirl")
        .exits(2)
        .says("Did you mean spiral?");
    desk.run("stress 2206 --shard 3/2")
        .exits(2)
        .says("K from 1 to N");
}

#[test]
fn the_problem_is_taken_from_the_path_when_exactly_one_fits() {
    needs!("python3");
    let desk = Desk::new();
    for name in [
        "boj_2206.py",
        "2206/main.py",
        "2206/src/main.py",
        "13460/2206.py",
        "x/y/main.py",
    ] {
        desk.write(name, submission("2206/right.py"));
    }
    for name in ["boj_2206.py", "2206/main.py", "2206/src/main.py"] {
        desk.run(&format!("stress {name} --cases 2"))
            .exits(0)
            .says("taking problem 2206");
    }
    desk.run("stress 13460/2206.py")
        .exits(2)
        .says("13460 or 2206");
    desk.run("stress x/y/main.py")
        .exits(2)
        .says("give it first");
    // A folder of solutions named 2206 does not hide the built-in problem.
    desk.run("stress 2206 --cases 2").exits(0);
}

#[test]
fn completions_know_the_options() {
    Desk::new()
        .run("completions bash")
        .exits(0)
        .says("--keep-going");
}
