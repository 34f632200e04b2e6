//! The inputs that turn up because of what the subject does.

use super::{PAIRS, Search, lines, search};

/// The sum of the lengths of the runs in which `a` rises and `b` falls. No shape has a long one.
fn opposed_runs(input: &str) -> u64 {
    let rows = lines(input);
    let runs = rows[1..].windows(2).scan(0, |run, pair| {
        let is_opposed = pair[0][0] < pair[1][0] && pair[0][1] > pair[1][1];
        *run = if is_opposed { *run + 1 } else { 0 };
        Some(*run)
    });
    runs.sum()
}

#[test]
fn the_recipe_that_costs_most_or_answers_most_when_small_is_run_at_the_limits() {
    let by_work: fn(&str) -> _ = |input| (opposed_runs(input), 0);
    let by_answer: fn(&str) -> _ = |input| (1000, opposed_runs(input).into());
    for subject in [by_work, by_answer] {
        for seed in 1..=3 {
            let found = Search {
                subject,
                seed,
                ..search(PAIRS)
            }
            .run();
            found.assert_named(&["n = 3,000, a rising, b falling"]);
        }
    }
}

/// Several names have to agree, which no shape and few fresh starts bring about.
#[test]
fn the_climber_finds_the_widest_and_the_heaviest_blocks_of_a_matrix() {
    let format = "n m q; n times: a[m]; q times: r1 c1 r2 c2
        1 <= n, m <= 60; 1 <= q <= 3000; 0 <= a <= 1e4; 1 <= r1 <= r2 <= n; 1 <= c1 <= c2 <= m";
    /// The cells in all the blocks, and about the greatest sum of one.
    fn blocks(input: &str) -> (u64, u128) {
        let rows = lines(input);
        let (matrix, blocks) = rows[1..].split_at(rows[0][0] as usize);
        let mean = matrix.concat().iter().sum::<i64>() / (rows[0][0] * rows[0][1]);
        let areas = blocks
            .iter()
            .map(|at| (at[2] - at[0] + 1) * (at[3] - at[1] + 1));
        (
            areas.clone().sum::<i64>() as u64,
            (mean * areas.max().unwrap()) as u128,
        )
    }
    for seed in 1..=3 {
        let found = Search {
            subject: blocks,
            seed,
            ..search(format)
        }
        .run();
        let (work, answer): (Vec<_>, Vec<_>) =
            found.cases.iter().map(|case| blocks(&case.input)).unzip();
        let best = (
            work.into_iter().max().unwrap(),
            answer.into_iter().max().unwrap(),
        );
        // Random corners cover a sixteenth of the matrix, and any two right ones a quarter.
        assert!(best.0 >= 3000 * 60 * 60 / 3, "seed {seed}: {best:?}");
        assert!(best.1 >= 60 * 60 * 9000, "seed {seed}: {best:?}");
    }
}

#[test]
fn a_seed_gives_the_same_search_every_time() {
    let inputs = |seed| {
        let subject = |input: &str| (opposed_runs(input), 0);
        let found = Search {
            subject,
            seed,
            ..search(PAIRS)
        }
        .run();
        Vec::from_iter(found.cases.into_iter().map(|case| case.input))
    };
    assert!(inputs(1) == inputs(1));
    assert!(inputs(1) != inputs(2));
}

#[test]
fn memory_is_climbed_on_where_it_does_not_go_with_work() {
    // Any long rising run of `a` takes some, and one against a falling `b` the most.
    let memory = |input: &str| {
        let rises = lines(input)[1..].is_sorted_by(|one, next| one[0] < next[0]);
        8 * opposed_runs(input) + u64::from(rises) * 100 * input.len() as u64
    };
    let found = Search {
        subject: |input| (input.len() as u64, 0),
        memory,
        ..search(PAIRS)
    }
    .run();
    found.assert_named(&["n = 3,000, a rising, b falling"]);
}
