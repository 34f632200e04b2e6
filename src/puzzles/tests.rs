//! Properties that every built-in problem must have.

use super::all as builtins;
use super::common::{Boards, BuiltinPuzzle, Guide, Role};
use crate::model::text::sha256;
use crate::model::{Check, Invalid};
use crate::problem::Plan;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn problem(id: &str) -> &'static dyn BuiltinPuzzle {
    super::by_id(id).unwrap()
}

/// Guided by the faults alone, so that nothing here depends on the corpus.
fn schedule(problem: &'static dyn BuiltinPuzzle, plan: &Plan) -> Box<dyn Boards> {
    let faults = problem
        .solvers()
        .iter()
        .filter(|solver| solver.role == Role::Faulty);
    problem
        .boards(
            plan,
            &Guide {
                corpus: [].into(),
                faults: faults.collect(),
            },
        )
        .unwrap()
}

fn boards(problem: &'static dyn BuiltinPuzzle, plan: &Plan, count: usize) -> Vec<String> {
    let boards = schedule(problem, plan);
    (0..count)
        .map_while(|index| boards.get(index))
        .map(|case| case.input.to_string())
        .collect()
}

#[test]
fn known_boards_get_known_answers() {
    let eleven = "7 5\n#####\n##..#\n#...#\n###.#\n##R.#\n#OB##\n#####\n";
    let cases = [
        ("2206", "1 1\n0\n", "1"),
        ("2206", "4 2\n00\n10\n11\n00\n", "5"),
        ("2206", "2 6\n011000\n001010\n", "9"),
        ("2206", "1 4\n0110\n", "-1"),
        ("14442", "1 4 2\n0110\n", "4"),
        ("16933", "1 4 1\n0010\n", "5"),
        ("16933", "1 4 2\n0110\n", "5"),
        ("13460", "6 4\n####\n#B.#\n#.##\n#.R#\n#O##\n####\n", "4"),
        ("13460", "5 3\n###\n#B#\n#R#\n#O#\n###\n", "-1"),
        ("13460", eleven, "-1"),
        ("13459", eleven, "0"),
        ("15653", eleven, "11"),
        ("15644", "5 3\n###\n#B#\n#O#\n#R#\n###\n", "1\nU"),
    ];
    for (id, board, answer) in cases {
        for solver in problem(id)
            .solvers()
            .iter()
            .filter(|solver| solver.role != Role::Faulty)
        {
            assert_eq!(
                (solver.solve)(board, 0).unwrap().unwrap().trim(),
                answer,
                "{} on {id}:\n{board}",
                solver.name
            );
        }
    }
}

#[test]
fn faults_seen_in_submissions_fail_on_their_known_boards() {
    let column = |cells: [char; 3]| {
        format!(
            "5 3\n###\n{}###\n",
            cells.map(|cell| format!("#{cell}#\n")).concat()
        )
    };
    let cases = [
        ("2206", "one-visited", "4 2\n00\n10\n11\n00\n".to_owned()),
        (
            "2206",
            "marks-unbreakable-walls",
            "3 2\n00\n11\n10\n".into(),
        ),
        (
            "2206",
            "one-visited-both-ends",
            "2 6\n011000\n001010\n".into(),
        ),
        ("2206", "always-removes-a-wall", "1 1\n0\n".into()),
        ("2206", "goal-on-neighbours", "1 1\n0\n".into()),
        (
            "13460",
            "limit-after-expanding",
            "7 5\n#####\n##..#\n#...#\n###.#\n##R.#\n#OB##\n#####\n".into(),
        ),
        (
            "13460",
            "separate-visited",
            "6 4\n####\n#B.#\n#.##\n#.R#\n#O##\n####\n".into(),
        ),
        ("13460", "rear-rolls-first", column(['B', 'R', 'O'])),
        ("13460", "letters-are-walls", column(['O', 'R', 'B'])),
        ("13460", "blue-ends-search", column(['B', 'O', 'R'])),
        ("13460", "red-wins-early", column(['O', 'R', 'B'])),
        ("13460", "silent-when-stuck", column(['R', 'B', 'O'])),
    ];
    for (id, name, board) in cases {
        let fault = problem(id)
            .solvers()
            .iter()
            .find(|solver| solver.name == name)
            .unwrap();
        let answer = problem(id).answer(&board).unwrap();
        assert!(
            (0..fault.variants)
                .any(|variant| (fault.solve)(&board, variant).unwrap().unwrap() != answer),
            "{name}"
        );
    }
}

#[test]
fn every_family_makes_canonical_boards_within_the_side_limit() {
    for problem in builtins() {
        for family in problem
            .families()
            .into_iter()
            .filter(|family| !["corpus", "faults"].contains(&family.name.as_str()))
        {
            let plan = Plan {
                seed: 3,
                max_side: Some(9),
                family: Some(family.name.clone()),
                ..Plan::default()
            };
            let boards = boards(problem, &plan, 40);
            assert!(boards.len() >= 5, "{} {}", problem.id(), family.name);
            for board in boards {
                assert_eq!(problem.read(board.as_bytes()).unwrap().changes, [""; 0]);
                assert!(
                    problem.size(&board).fits(Some(9)),
                    "{}:\n{board}",
                    family.name
                );
            }
        }
    }
}

#[test]
fn named_families_have_what_they_promise() {
    let of = |id, family: &str| {
        boards(
            problem(id),
            &Plan {
                family: Some(family.into()),
                ..Plan::default()
            },
            60,
        )
    };
    let number = |text: String| text.trim().parse::<i64>().unwrap();
    let unbroken = problem("2206")
        .solvers()
        .iter()
        .find(|solver| solver.name == "never-breaks")
        .unwrap();
    for board in of("2206", "shortcut") {
        assert!(
            number((unbroken.solve)(&board, 0).unwrap().unwrap())
                > number(problem("2206").answer(&board).unwrap())
        );
    }
    for board in of("2206", "detour") {
        let sides: i64 = board
            .split_whitespace()
            .take(2)
            .map(|side| number(side.into()))
            .sum();
        assert!(number(problem("2206").answer(&board).unwrap()) > sides - 1);
    }
    assert!(
        of("13460", "deep")
            .iter()
            .all(|board| number(problem("15653").answer(board).unwrap()) >= 9)
    );
}

#[test]
fn the_ladder_reaches_the_limits_and_the_longest_answers() {
    let wall = problem("2206");
    let ladder = boards(
        wall,
        &Plan {
            family: Some("ladder".into()),
            ..Plan::default()
        },
        usize::MAX,
    );
    for header in ["1000 1000\n", "1 1000\n", "1000 1\n"] {
        assert!(
            ladder.iter().any(|board| board.starts_with(header)),
            "{header}"
        );
    }
    let answers: Vec<i64> = ladder
        .iter()
        .rev()
        .take(7)
        .map(|board| wall.answer(board).unwrap().trim().parse().unwrap())
        .collect();
    let above = |least| answers.iter().filter(|&&answer| answer > least).count();
    assert!(
        answers.contains(&-1) && above(200_000) >= 3 && above(660_000) == 1,
        "{answers:?}"
    );
}

#[test]
fn early_boards_use_all_ten_breaks_beside_an_unbroken_path() {
    for id in ["14442", "16933"] {
        let unbroken = problem(id)
            .solvers()
            .iter()
            .find(|solver| solver.name == "never-breaks")
            .unwrap();
        let needs_ten = |board: &&String| {
            problem(id).answer(board).unwrap()
                != problem(id)
                    .answer(&board.replacen(" 10\n", " 9\n", 1))
                    .unwrap()
                && (unbroken.solve)(board, 0).unwrap().unwrap() != "-1\n"
        };
        assert!(
            boards(
                problem(id),
                &Plan {
                    max_side: Some(50),
                    ..Plan::default()
                },
                150
            )
            .iter()
            .filter(needs_ten)
            .count()
                >= 2
        );
    }
}

#[test]
fn seeded_output_is_pinned() {
    let digest = |id| {
        sha256(
            boards(
                problem(id),
                &Plan {
                    seed: 7,
                    max_side: Some(30),
                    ..Plan::default()
                },
                600,
            )
            .concat()
            .as_bytes(),
        )[..16]
            .to_owned()
    };
    assert_eq!(
        [digest("2206"), digest("16933"), digest("13460")],
        ["0a2186ad8892f178", "f4ff8346714a53d7", "da8d99a3cb05e38a"]
    );
}

#[test]
fn a_board_depends_on_its_seed_and_index_alone() {
    let plan = |seed| Plan {
        seed,
        max_side: Some(12),
        ..Plan::default()
    };
    let (forwards, backwards) = (
        boards(problem("2206"), &plan(5), 400),
        schedule(problem("2206"), &plan(5)),
    );
    assert!(
        (0..400)
            .rev()
            .all(|index| *backwards.get(index).unwrap().input == forwards[index])
    );
    assert_ne!(forwards, boards(problem("2206"), &plan(6), 400));
}

#[test]
fn errors_give_the_place_and_the_rule() {
    let cases = [
        ("2206", "", (1, 1), "empty"),
        ("2206", "2 2\n00\n0x\n", (3, 2), "0 or 1"),
        ("2206", "2 2\n10\n00\n", (2, 1), "first cell"),
        ("2206", "2 2\n00\n 0 1\n", (3, 4), "last cell"),
        ("2206", "2 3\n000\n00\n", (3, 3), "M = 3"),
        ("2206", "2 3\n000\n0000\n", (3, 4), "M = 3"),
        ("2206", "3 3\n000\n000\n", (4, 1), "N = 3"),
        ("2206", "2 3\n00\n00\n00\n", (1, 1), "swapped"),
        ("2206", "1 1\n0\n\n1 2\n00\n", (4, 1), "second board"),
        ("2206", "1 1\n0\n1\n", (3, 1), "more follows"),
        ("2206", "00\n00\n", (1, 1), "expected the header"),
        (
            "2206",
            "1 99999999999999999999999\n",
            (1, 3),
            "from 1 to 1000",
        ),
        ("2206", "-1 1\n0\n", (1, 1), "from 1 to 1000"),
        ("2206", "1 1 1\n0\n", (1, 5), "2 numbers"),
        ("14442", "1 1\n0\n", (1, 1), "3 numbers"),
        ("14442", "1 1 11\n0\n", (1, 5), "K must be"),
        ("13460", "3 5\n#####\n#R0B#\n#####\n", (3, 3), "letter O"),
        ("13460", "3 5\n#####\n#ROB.\n#####\n", (3, 5), "border"),
        ("13460", "3 6\n######\n#ROBB#\n######\n", (3, 5), "second B"),
        ("13460", "3 5\n#####\n#R.B#\n#####\n", (2, 1), "no O"),
        ("13460", "11 5\n", (1, 1), "from 3 to 10"),
    ];
    for (id, text, place, rule) in cases {
        let invalid = problem(id)
            .read(text.as_bytes())
            .unwrap_err()
            .downcast::<Invalid>()
            .unwrap();
        assert!(
            invalid.place == Some(place) && invalid.rule.contains(rule),
            "{text:?}: {invalid}"
        );
    }
}

#[test]
fn explanations_draw_the_solution() {
    let drawn = |id, board| problem(id).draw(board).unwrap().plain();
    assert!(
        drawn("2206", "4 2\n00\n10\n11\n00\n")
            .contains("row 3, column 2.\n  > v\n  # v\n  # X\n  . G\n")
    );
    assert!(drawn("16933", "1 4 1\n0010\n").contains("wait for daylight at row 1, column 2"));
    assert!(
        drawn("13460", "3 5\n#####\n#ROB#\n#####\n")
            .contains("start     1 right\n  #####     #####\n  #ROB#     #.OB#\n")
    );
    assert!(
        drawn("13460", "3 5\n#####\n#ORB#\n#####\n")
            .starts_with("Red can fall only in a tilt that drops blue too")
    );
    let large = format!("50 50\n{}", format!("{}\n", "0".repeat(50)).repeat(50));
    assert_eq!(
        drawn("2206", &large),
        "A 50x50 board with 0 walls, too large to draw.\nA shortest path has 99 cells, and breaks no wall.\n"
    );
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn fuzzed_bytes_round_trip(bytes in prop::collection::vec(any::<u8>(), 0..80)) {
        for problem in builtins() {
            let board = problem.decode(&bytes);
            prop_assert_eq!(problem.decode(&problem.encode(&board).unwrap()), board);
        }
    }

    #[test]
    fn one_wall_bit_changes_at_most_one_cell(mut bytes in prop::collection::vec(any::<u8>(), 75), at in 8..75_usize, bit in 0..8_u8) {
        let before = [problem("2206").decode(&bytes), problem("13460").decode(&bytes)];
        bytes[at] ^= 1_u8 << bit;
        for (before, after) in before.iter().zip([problem("2206").decode(&bytes), problem("13460").decode(&bytes)]) {
            prop_assert!(before.len() == after.len() && before.bytes().zip(after.bytes()).filter(|(old, new)| old != new).count() <= 1);
        }
    }

    #[test]
    fn every_references_sequence_satisfies_the_checker(bytes in prop::collection::vec(any::<u8>(), 16)) {
        let (problem, board) = (problem("15644"), problem("15644").decode(&bytes));
        let output = (problem.solvers()[1].solve)(&board, 0).unwrap().unwrap();
        prop_assert_eq!(problem.check(&board, &problem.answer(&board).unwrap(), &output).unwrap(), Check::Right);
    }
}
