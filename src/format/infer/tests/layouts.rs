//! The lines, arrays and loops that examples are found to have.

use super::*;

#[test]
fn finds_arrays() {
    assert_layout(&["3\n7 8 9\n4 5 6\n"], "n; a[n]; b[n]");
    assert_layout(&["3 7 8 9\n"], "n a[n]");
    assert_layout(&["2 4\n7 8\n5 5 6 5\n"], "n m; a[n]; b[m]");
    assert_layout(&["3\n7 8 9 7\n"], "n; a[n+1]");
    assert_layout(&["3\n7 8 9 7 9 9\n"], "n; a[2*n]");
    assert_layout(&["3\n1 5 2 9 4 4 1 7\n"], "n; a[2^n]");
    assert_layout(&["3\n2 1 2\n1 5\n3 4 5 4\n"], "n; n times: k a[k]");
    assert_layout(&["3\n7\n3 8\n8 1 7\n"], "n; n times: a[i]");
    assert_layout(&["2\n5 5\n", "0\n"], "n; a[n]");
}

#[test]
fn finds_queries_of_several_lines_that_were_counted_long_before() {
    let examples = [
        "4 2\n9 8 7 6\n1 3\n2\n1 3 4\n2 1\n1 4\n3\n",
        "5 3\n7 7 6 9 8\n3 1\n2 5 4\n1\n1 1\n4\n2\n1 2\n3\n1 5\n",
    ];
    assert_layout(&examples, "n m; a[n]; m times { k q; b[k]; c[q] }");
}

#[test]
fn finds_a_block_that_comes_after_many_false_starts() {
    let example = |nodes: usize| {
        let edges = (1..nodes).map(|node| format!("0 {node} 1\n"));
        let query = |turn: usize| {
            let (left, right) = (1 + turn % 2, 1 + (nodes + turn) % 4);
            let list = |value, length| vec![value; length].join(" ");
            format!(
                "{left} {right}\n{}\n{}\n",
                list("0", left),
                list("1", right)
            )
        };
        let queries = 2 + nodes % 5;
        let rest: String = edges.chain((0..queries).map(query)).collect();
        format!("{nodes} {queries}\n{rest}")
    };
    let examples = Vec::from_iter((2..14).map(example));
    assert_layout(
        &Vec::from_iter(examples.iter().map(String::as_str)),
        "n m; n-1 times: u v w; m times { k q; a[k]; b[q] }",
    );
}

#[test]
fn finds_grids() {
    assert_layout(&["2\n7 8\n9 6\n"], "n; n times: a[n]");
    assert_layout(&["2 3\n7 8 9\n9 6 7\n"], "n m; n times: a[m]");
    assert_layout(&["1 3 2\na\nb\nc\nd\ne\nf\n"], "n m k; m*k times: row");
    assert_layout(&["0 0 0\n0 1 0\n0 0 0\n"], "3 times: a[3]");
    let square = "n m; n times: row; 0 <= n, m <= 1e6; row in [a-i]{m}";
    assert_loose("3 3\nabc\ndef\nghi\n", square);
    let digits = "n m; n times: row; 0 <= n, m <= 1e6; row in [01]{m}";
    assert_loose("2 3\n101\n111\n", digits);
    assert_loose("9\nabcdefghi\n", "n; s; 0 <= n <= 1e6; s in [a-i]{n}");
}

#[test]
fn finds_tests_however_they_end() {
    assert_layout(&["2\n1\n5\n2\n6 7\n"], "t; t times { n; a[n] }");
    let lists = "4\n2\n1\n1\n3\n9\n7\n9\n1\n5\n0\n";
    assert_layout(&[lists], "t; t times { n; n times: x }");
    let spaced = "2\n\n2\n5 5\n\n3\n1 7 1\n";
    assert_layout(&[spaced], r#"t; t times { ""; n; a[n] }"#);
    assert_layout(&["5 6\n7 8\n0 0\n"], r#"until "0 0": x y"#);
    assert_layout(&["2\n5 5\n3\n7 1 7\n0\n"], r#"until "0" { n; a[n] }"#);
    assert_layout(
        &["1 2\n3 4\n", "5 9\n", "7 7\n1 2\n8 3\n"],
        "until eof: x y",
    );
}

#[test]
fn finds_alternatives_text_and_fixed_lines() {
    let stack = "4\npush 7\npush 9\npop\ntop\n";
    assert_layout(&[stack], r#"n; n times: "pop" | "push" x | "top""#);
    assert_layout(&["50 60\n70\n80 90 95\n"], "a b; c; d x y");
    let sentence = Guess::of(&["How are you today?\n"]).unwrap();
    let near = on_one_line(&sentence.format(Width::Near).text);
    assert_eq!(near, "s; s in [ ?A-Za-z]{2,100}");
    assert_careful(&["[[(])]\n"], r"s; s in [()\[\]]{1,100}");
}

#[test]
fn finds_decimals_and_big_integers() {
    assert_careful(&["-1.50\n", "2.25\n"], "n; -10 <= n <= 10; decimals(n) = 2");
    assert_careful(
        &["123456789012345678901234567890\n", "7\n"],
        r#"s; s in [0-9]{1,100}; s[1] != "0""#,
    );
}

#[test]
fn large_examples_get_the_same_layouts() {
    let tests = "2\n7 9\n1\n8\n3\n9 9 7\n".repeat(40_000);
    assert_layout(&[&format!("120000\n{tests}")], "t; t times { n; a[n] }");
    let edges = "17 8000\n".repeat(9_000);
    assert_layout(&[&format!("9000 9000\n{edges}")], "n m; m times: u v");
    assert_layout(&[&edges], "until eof: x y");
    let rows = "9 8 9 7 8 9 7 8 9 7 8 9 7 8\n".repeat(20);
    assert_layout(&[&rows], "until eof: a[14]");
}
