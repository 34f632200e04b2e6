//! The inputs that turn up whatever the subject does.

use super::{ARRAY, TESTS, TREE, kinds, lines, search};
use std::collections::{HashMap, VecDeque};

#[test]
fn a_path_a_star_and_an_all_equal_array_each_turn_up_in_the_first_128_inputs() {
    let degrees = |input: &str| {
        let ends = lines(input)[1..].concat();
        let degree = |node| ends.iter().filter(|&end| end == node).count();
        (ends.len() / 2, ends.iter().map(degree).max())
    };
    let mut trees = search(TREE).run();
    trees.cases.truncate(128);
    assert!(trees.has(|input| matches!(degrees(input), (4.., Some(2)))));
    assert!(
        trees.has(|input| matches!(degrees(input), (edges @ 4.., Some(most)) if most == edges))
    );
    let mut arrays = search(ARRAY).run();
    arrays.cases.truncate(128);
    assert!(arrays.has(|input| lines(input)[1].len() >= 4 && kinds(&lines(input)[1]) == 1));
}

#[test]
fn the_usual_worst_cases_are_run_at_the_limits_and_named_for_what_they_are() {
    search(ARRAY).run().assert_named(&[
        "n = 3,000",
        "n = 3,000, a all 1",
        "n = 3,000, a all 1,000,000,000",
        "n = 3,000, a rising",
        "n = 3,000, a falling",
    ]);
    search(TREE)
        .run()
        .assert_named(&["n = 3,000, a path", "n = 3,000, a star"]);
    search(TESTS)
        .run()
        .assert_named(&["1,000 tests of n = 1", "1 test of n = 3,000, a rising"]);
    search("n q; q times: l r; 1 <= n, q <= 3000; 1 <= l <= r <= n")
        .run()
        .assert_named(&["n = 3,000, q = 3,000, l all 1, r all 3,000"]);
}

#[test]
fn a_maze_with_a_long_route_is_among_the_first_shapes_at_the_limits() {
    let route = |input: &str| {
        let rows = Vec::from_iter(input.lines().skip(1).map(str::as_bytes));
        let mut steps = HashMap::from([((0_usize, 0_usize), 0)]);
        let mut queue = VecDeque::from([(0_usize, 0_usize)]);
        while let Some((r, c)) = queue.pop_front() {
            for next in [
                (r + 1, c),
                (r, c + 1),
                (r.wrapping_sub(1), c),
                (r, c.wrapping_sub(1)),
            ] {
                let is_open = rows.get(next.0).and_then(|row| row.get(next.1)) == Some(&b'0');
                if is_open && !steps.contains_key(&next) {
                    steps.insert(next, steps[&(r, c)] + 1);
                    queue.push_back(next);
                }
            }
        }
        steps.into_values().max().unwrap_or(0)
    };
    let grid = "n m; n times: row; 1 <= n, m <= 60; row in [01]{m}; row[1][1] = \"0\"";
    let found = search(grid).run();
    let at_limits = found
        .cases
        .iter()
        .filter(|case| case.is_boundary && case.is_heavy);
    assert!(
        at_limits
            .take(6)
            .any(|case| route(&case.input) > 60 * 60 / 2 - 60)
    );
}

#[test]
fn large_inputs_have_one_test_but_for_the_costliest_and_those_about_many_tests() {
    let format = "t; t times { n; a[n] }; 1 <= t <= 50; 1 <= n <= 6000; 1 <= a <= 9e5";
    let found = search(format).run();
    let at_limits = found
        .cases
        .iter()
        .filter(|case| case.is_boundary && case.is_heavy);
    let sizes =
        Vec::from_iter(at_limits.map(|case| (case.extents[0].value, case.extents[1].value)));
    assert_eq!(sizes[0], (1, 6000));
    assert!(sizes.contains(&(50, 1)));
    assert!(sizes.iter().filter(|&&each| each == (1, 6000)).count() > sizes.len() / 2);
    assert_eq!(sizes[sizes.len() - 3], (50, 6000));
}

#[test]
fn a_number_that_bounds_the_rows_grows_with_them() {
    let found = search("n m; a[m]; 1 <= n, m <= 5000; 1 <= a <= n").run();
    let probes = Vec::from_iter(found.cases.iter().filter(|case| case.tag.is_some()));
    assert!(probes.len() > 50);
    assert!(probes.iter().all(|probe| probe.input.starts_with("503 ")));
}

#[test]
fn both_kinds_of_query_are_made_under_a_rule_on_their_sums() {
    let format = r#"q; q times: "1" x c | "2" d
        1 <= q <= 2000; 0 <= x <= 1e9; 1 <= c, d <= 1e9; sum(d) <= sum(c)"#;
    let mut found = search(format).run();
    assert_eq!(found.gaps, [""; 0]);
    let of_kind = |input: &str, kind| {
        lines(input)[1..]
            .iter()
            .filter(|row| row[0] == kind)
            .count()
    };
    assert!(found.has(|input| of_kind(input, 1) > 500 && of_kind(input, 2) > 500));
    found.cases.truncate(24);
    assert!(found.has(|input| of_kind(input, 2) > 0));
}

#[test]
fn a_part_of_the_format_that_is_never_made_is_told() {
    let format =
        r#"q k; q times: "add" x | "drop" l r; b[k]; 1 <= q, x, l, r <= 9; 0 <= k, b <= 9"#;
    assert_eq!(search(format).run().gaps, [""; 0]);
    let found = search(format).within(|input| !input.contains("drop") && lines(input)[0][1] == 0);
    assert_eq!(
        found.run().gaps,
        [
            r#"no input was made with the alternative `"drop" l r`"#,
            "no input was made with any `b`",
        ]
    );
}

#[test]
fn large_values_and_one_input_at_the_limits_are_among_the_first_thirty() {
    let mut found = search(ARRAY).run();
    found.cases.truncate(30);
    found.assert_named(&["n = 23, a all 1,000,000,000", "n = 3,000"]);
}

#[test]
fn the_two_ends_of_a_range_turn_up_alone() {
    let found = search("n; a[n]; 2 <= n <= 3000; -1e9 <= a <= 1e9").run();
    assert!(found.has(|input| input == "2\n-1000000000 1000000000\n"));
}
