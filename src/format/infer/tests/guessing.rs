//! The rules that are guessed from examples alone.

use super::*;

#[test]
fn a_loose_format_keeps_graphs() {
    assert_loose(
        "4\n1 2\n2 4\n4 3\n",
        "n; n-1 times: u v; 0 <= n <= 1e6; 1 <= u, v <= n; tree(n, u, v)",
    );
    assert_loose(
        "4\n2 0\n3 2\n1 2\n",
        "n; n-1 times: u v; 0 <= n <= 1e6; 0 <= u, v < n; tree(n, u, v)",
    );
    assert_loose(
        "3 3\n1 2 50\n2 3 60\n1 3 70\n",
        "n m; m times: u v w; 0 <= n, m <= 1e6; 1 <= u, v <= n; 0 <= w <= 1e9",
    );
    assert_layout(
        &["3\n70 80 90\n1 2\n2 3\n1\n3 1\n"],
        "n; a[n]; n-1 times: u v; k; x y",
    );
}

#[test]
fn a_loose_format_keeps_permutations() {
    assert_loose(
        "4\n2 4 1 3\n50 60 70 80\n",
        "n; p[n]; a[n]; 0 <= n <= 1e6; 1 <= p <= n; 0 <= a <= 1e9; permutation(p)",
    );
    assert_loose(
        "4\n1 3 0 2\n",
        "n; p[n]; 0 <= n <= 1e6; 0 <= p < n; distinct(p)",
    );
    let two = "0 <= n <= 1e6; 1 <= p, q <= n; permutation(p); permutation(q)";
    assert_loose("4\n2 4 1 3\n1 4 3 2\n", &format!("n; p[n]; q[n]; {two}"));
    assert_loose("3\n2 3\n1 1\n3 2\n", &format!("n; n times: p q; {two}"));
    let columns = format!("n; n times: p; n times: q; {two}");
    assert_loose("3\n2\n3\n1\n1\n3\n2\n", &columns);
    assert_loose(
        "4 1\n4 2 4 1 3\n",
        "n k; m p[m]; 0 <= n <= 1e6; 0 <= k <= 1e9; m = n; 1 <= p <= m; permutation(p)",
    );
}

#[test]
fn a_careful_format_keeps_what_the_examples_share() {
    assert_careful(
        &["5 2\n10 20 35 70 700\n", "3 3\n1 5 9\n"],
        "n k; a[n]; 1 <= n <= 100; 1 <= k <= n; 1 <= a <= 1000; distinct(a); sorted(a)",
    );
    assert_careful(
        &["5 3\n9 -4 9 2 1\n1 3\n2 2\n1 3\n"],
        "n m; a[n]; m times: l r; 1 <= n, m <= 100; -100 <= a <= 100; \
         1 <= l, r <= n; l <= r",
    );
    assert_careful(
        &["4 5\n#####\n#S..#\n#.#E#\n#####\n"],
        "n m; n times: row; 1 <= n, m <= 100; row in [#.ES]{m}; border(row) = \"#\"; \
         count(row, \"E\") = 1; count(row, \"S\") = 1",
    );
    assert_careful(
        &["7\n1 1 2 2 1 5\n"],
        "n; a[n-1]; 1 <= n <= 100; 1 <= a <= i",
    );
    let evens = ["4\n", "18\n", "6\n", "40\n", "2\n", "12\n"];
    assert_careful(&evens, "n; 2 <= n <= 1000; n % 2 = 0");
}

#[test]
fn a_careful_format_goes_below_one_only_after_an_example() {
    assert_careful(&["5 9\n", "7 3\n"], "a b; 1 <= a, b <= 1000");
    assert_careful(&["5 9\n", "7 0\n"], "a b; 0 <= a, b <= 1000");
    assert_careful(&["2\n", "3\n"], "n; 2 <= n <= 1000");
}

#[test]
fn a_habit_that_no_input_can_be_built_with_is_left_out_and_named() {
    let corpus = Corpus::new(&["2\n5 7\n", "3\n9 6 8\n"]).unwrap();
    let layout = &structure::layouts(&corpus)[0];
    let mut draft = candidates::tightest(layout, &Survey::read(&corpus, layout).unwrap()).unwrap();
    draft
        .habits
        .insert(0, habit::Habit::Sum { field: 1, limit: 1 });
    let inferred = finished(&draft, &[]).unwrap();
    let remarks = Vec::from_iter(inferred.remarks());
    assert_eq!(remarks.len(), 1, "{remarks:?}");
    assert!(remarks[0].contains("`sum(a) <= 1`"), "{remarks:?}");
    assert!(inferred.text.contains("\ndistinct(a)\n"));
}

#[test]
fn small_values_are_not_taken_for_indexes() {
    assert_loose(
        &long_weighted_path(),
        "n; n-1 times: u v w; 0 <= n <= 1e6; 1 <= u, v <= n; 0 <= w <= 1e9; tree(n, u, v)",
    );
}
