use super::{ARRAY, GRID, TESTS, TREE, spec};

#[test]
fn spacing_is_tolerated_but_lines_matter() {
    let spec = spec(ARRAY);
    for input in ["2\r\n5  -6 \r\n\r\n", "\u{feff}2\n5\t-6", " 2\n5 -6\n"] {
        assert_eq!(spec.read(input).unwrap().text(), "2\n5 -6\n");
    }
    for input in [
        "2 5 -6\n",
        "2\n5\n-6\n",
        "2\n\n5 -6\n",
        "2\n05 6\n",
        "2\n+5 6\n",
        "2\n5 -0\n",
    ] {
        assert!(spec.read(input).is_err(), "{input:?}");
    }
}

#[test]
fn an_empty_array_may_leave_its_line_out() {
    let spec = spec("n; a[n]; k; 0 <= n, a, k <= 9");
    for input in ["0\n\n5\n", "0\n5\n"] {
        assert_eq!(spec.read(input).unwrap().text(), "0\n\n5\n");
    }
}

#[test]
fn an_invalid_input_gets_its_place_and_the_rule_with_its_values() {
    for (format, input, place, message) in [
        (
            ARRAY,
            "0\n",
            (1, 1),
            "the rule `1 <= n <= 2e5` is broken: n = 0",
        ),
        (
            ARRAY,
            "2\n5\n",
            (2, 2),
            "expected the integer `a`, but the input ends",
        ),
        (
            ARRAY,
            "1\n5\n\n6\n",
            (4, 1),
            "expected the end of the input, but found `6`",
        ),
        (
            TESTS,
            "1\n1\n5 6\n",
            (3, 3),
            "expected the end of the line, but found `6`",
        ),
        (
            GRID,
            "1 3\n.#\n",
            (2, 1),
            "expected 3 characters of `row`, but found `.#`",
        ),
        (
            GRID,
            "1 3\n.#?\n",
            (2, 3),
            "the rule `row in [.#x]{m}` is broken: `row` holds '?'",
        ),
        (
            TREE,
            "3\n1 1 1\n1 2\n2 1\n",
            (3, 1),
            "these edges do not join all the nodes",
        ),
        (
            "a[3]; 1 <= a <= 9; distinct(a)",
            "4 5 4",
            (1, 5),
            "4 appears twice",
        ),
        (
            "a[3]; 1 <= a <= 9; sorted(a)",
            "4 5 4",
            (1, 5),
            "a[2] = 5, a = 4",
        ),
        (
            "a[3]; 1 <= a <= 9; sum(a) < 9",
            "4 5 4",
            (1, 1),
            "sum(a) = 13",
        ),
        (
            r#"until "0": a; 1 <= a <= 9"#,
            "4\n",
            (2, 1),
            "the last line `0`, but the input ends",
        ),
    ] {
        let invalid = spec(format).read(input).unwrap_err();
        assert!(invalid.rule.ends_with(message), "{invalid}");
        assert_eq!(invalid.place, Some(place), "{invalid}");
    }
}

#[test]
fn each_rule_tells_valid_from_invalid() {
    for (format, valid, invalid) in [
        ("a[3]; permutation(a)", "3 1 2", "0 1 2"),
        ("a[3]; 1 <= a <= 9; descending(a)", "3 3 1", "3 1 2"),
        ("a[3]; 1 <= a <= i", "1 2 2", "1 3 2"),
        (
            "a[2]; b[2]; 1 <= a, b <= 9; a[i] < b[i]",
            "1 5\n2 6",
            "1 5\n6 2",
        ),
        (
            "2 times: x y; 1 <= x, y <= 9; distinct(x, y)",
            "1 2\n2 1",
            "1 2\n1 2",
        ),
        (
            "2 times: u v; 1 <= u, v <= 9; simple(u, v)",
            "1 2\n2 3",
            "1 2\n2 1",
        ),
        (
            "3 times: u v; 1 <= u, v <= 9; acyclic(u, v)",
            "1 2\n2 3\n1 3",
            "1 2\n2 3\n3 1",
        ),
        (
            "2 times: u v; 0 <= u, v < 3; tree(3, u, v)",
            "0 1\n2 1",
            "0 1\n1 0",
        ),
        (
            "2 times: a[2]; 0 <= a <= 2; count(a, 2) = 1",
            "0 0\n2 1",
            "2 0\n2 1",
        ),
        (
            "2 times: a[2]; 0 <= a <= 9; a[i][j] = a[j][i]",
            "0 5\n5 1",
            "0 5\n4 1",
        ),
        (
            "2 times { n; a[n] }; 1 <= n, a <= 9; sum(a) <= 9",
            "1\n9\n1\n9",
            "1\n9\n2\n9 1",
        ),
        (
            r#"2 times: s; s in [ab]{2}; count(s, "a") = 1"#,
            "bb\nab",
            "ab\nab",
        ),
        (
            r#"3 times: s; s in [ab]{3}; border(s) = "a""#,
            "aaa\naba\naaa",
            "aaa\naab\naaa",
        ),
        (
            "2 times: s; s in [01]{1,3}; distinct(s)",
            "01\n001",
            "01\n01",
        ),
        ("k s; 1 <= k <= 9; s in [a-z ]{k}", "4 a  b  ", "4 a b"),
        ("x; decimals(x) = 2; 0.5 <= x < 1", "0.50", "0.5"),
        ("x; decimals(x) <= 2; 0.5 <= x < 1", "0.5", "0.49"),
        ("x; x in {1, 2, 5}", "5", "3"),
        ("x; x = -1 or 1 <= x <= 5", "-1", "0"),
        (
            "until eof: a; 1 <= a <= 9; count(a) <= 2",
            "1\n2\n\n",
            "1\n2\n3",
        ),
        (r#""a" x | "b" x y; 1 <= x, y <= 9; x < y"#, "a 9", "b 9 9"),
        ("l r; l r; 1 <= l <= r <= 9", "1 2\n8 9", "1 2\n9 8"),
    ] {
        let spec = spec(format);
        assert!(spec.read(valid).is_ok(), "{format}: {:?}", spec.read(valid));
        assert!(spec.read(invalid).is_err(), "{format}");
    }
}

#[test]
fn a_huge_count_is_refused_before_its_rows_are_read() {
    let spec = spec("n m; n times: a[m]; 0 <= n, m, a <= 1e18");
    assert!(
        spec.read("1000000000000 0\n")
            .unwrap_err()
            .rule
            .contains("too large")
    );
}
