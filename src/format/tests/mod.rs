//! Tests of formats as a whole, through the interface that the rest of the tool uses.

mod generating;
mod guarantees;
mod history;
mod parsing;
mod polygons;
mod reading;
mod shrinking;
mod words;

use super::Spec;

const MANUAL: &str = include_str!("../../../docs/format.md");

const ARRAY: &str = "n; a[n]; 1 <= n <= 2e5; -1e9 <= a <= 1e9";
const TESTS: &str = "t; t times { n; a[n] }; 1 <= t <= 1e4; 1 <= n; sum(n) <= 2e4; 1 <= a <= 1e9";
const TREE: &str = "n; w[n]; n-1 times: u v; 1 <= n <= 1e4; 1 <= w <= 99; tree(n, u, v)";
const GRID: &str = "n m; n times: row; 1 <= n, m <= 1000; n*m <= 10^4; row in [.#x]{m}";

/// Formats whose rules pull against each other, or that use a corner of the language.
const HARD_FORMATS: [&str; 26] = [
    "n; 1 <= n <= 1e18",
    "a b; -10^30 <= a < b <= 10^30",
    "n m; a[n]; 1 <= n, m <= 500; 1 <= a <= m; distinct(a)",
    "n m; a[n]; 1 <= n, m <= 500; 1 <= a <= m; distinct(a); descending(a)",
    "n s; a[n]; 1 <= n <= 100; 1 <= s <= 1000; 1 <= a <= 10; sum(a) = s",
    "n; a[n]; k; 1 <= n <= 100; 1 <= a <= k <= 50; k <= sum(a)",
    "n k; k times: x y; 1 <= n <= 30; 0 <= k <= 900; 1 <= x, y <= n; distinct(x, y)",
    "n m; m times: u v; 1 <= n <= 40; 0 <= m <= 1000; simple(u, v); acyclic(u, v)",
    "n m; m times: u v; 1 <= n <= 40; 0 <= m <= 99; 0 <= u < v < n; connected(n, u, v)",
    "n m; m times: u v; 1 <= n, m <= 99; 1 <= u, v <= n; u != v",
    "n q; n-1 times: u v; q times: u v; 1 <= n, q <= 99; tree(n, u, v); 1 <= u, v <= n",
    "n; l[n]; r[n]; 1 <= n <= 300; 1 <= l < r <= 9",
    "n; k[n]; n times: a[k[i]]; 1 <= n <= 20; 0 <= k <= 5; 0 <= a <= 9",
    "n; n times: a[i]; 1 <= n <= 99; 0 <= a <= 99",
    "n; 2^n times: s; 0 <= n <= 6; s in [01]{2^n}",
    "m n h; n*h times: a[m]; 1 <= n, m, h <= 9; a in {-1, 0, 1}; count(a, 1) >= 1",
    r#"n m; n times: r; 1 <= n, m <= 40; r in [01]{m}; r[1][1] = "0"; r[n][m] = "0""#,
    r##"n m; n times: r; 3 <= n, m <= 10; r in [.#RBO]{m}; border(r) = "#"
        count(r, "R") = 1; count(r, "B") = 1; count(r, "O") = 1"##,
    r#"until "0" { n; n times: x }; 0 <= n <= 3; x in [가-힣]{1,3}"#,
    "until eof { n; a[n]; \"\" }; 1 <= n <= 9; 0 <= a <= 9; a[i] != a[i+1]",
    "n; n times: a | a b; 1 <= n <= 99; 1 <= a <= 9; a < b <= 20",
    "p q; 1 <= p, q <= 1e12; prime(p); q % 1000 = 7; gcd(p, q) = 1",
    "n; p[n]; 1 <= n <= 99; p = -1 or 1 <= p < i",
    "s; t; s, t in [ab]{1,300}; len(s) = len(t); s != t",
    "x y r; |x|, |y| <= 1000; 1 <= r <= 1000; x^2 + y^2 <= r^2",
    "n; n times: s; 1 <= n <= 500; s in [a-c]{1,500}; sum(len(s)) <= 2000; distinct(s)",
];

fn manual_examples() -> impl Iterator<Item = &'static str> {
    let blocks = MANUAL.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix("format"))
}

fn all_formats() -> impl Iterator<Item = &'static str> {
    manual_examples()
        .chain([ARRAY, TESTS, TREE, GRID])
        .chain(HARD_FORMATS)
}

fn spec(format: &str) -> Spec {
    Spec::parse(format).unwrap_or_else(|error| panic!("{error}"))
}

/// The numbers on each line.
fn numbers(text: &str) -> Vec<Vec<i128>> {
    let line = |line: &str| {
        line.split(' ')
            .filter_map(|token| token.parse().ok())
            .collect()
    };
    text.lines().map(line).collect()
}
