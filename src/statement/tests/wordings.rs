//! One line for each wording: the sentence, and the rules that it adds.

use super::setting::{ARRAY, GRAPH, GRID, KOREAN, KOREAN_ROADS, Setting, TESTS, TREE, WORD};
use super::{bare, statement};

#[test]
fn a_fraction_bounds_the_same_whole_numbers_as_in_the_statement() {
    ARRAY.assert_adds(&[
        (r"$\frac{n}{2} \le k \le n$.", "(n+1)/2 <= k <= n"),
        (r"$k \ge n/3$.", "k >= (n+2)/3"),
        (r"$k < 3n/2$.", "k < (3*n+1)/2"),
        (r"$k > n/2$.", "k > n/2"),
        ("$k$ is at least $n/2$.", "(n+1)/2 <= k"),
        (r"$\lfloor n/2 \rfloor \le k$.", "n/2 <= k"),
        (
            r"$n/2 \le k \le \lfloor 3n/2 \rfloor$.",
            "(n+1)/2 <= k <= 3*n/2",
        ),
        (r"$k \le \lceil \frac{3n}{4} \rceil$.", "k <= (3*n+3)/4"),
        (r"$k \ge 2 \lceil n/5 \rceil$.", "k >= 2*((n+4)/5)"),
        (r"$n/2 + 1 \le k$.", "(n+1)/2+1 <= k"),
        (r"$k \le 9 - n/3$.", "k <= 9-(n+2)/3"),
        (r"$k \le \min(9, {3n \over 2})$.", "k <= min(9, 3*n/2)"),
        (r"$k = 3n/4$.", "4*k = 3*n"),
        (r"$k = \lfloor 7n/8 \rfloor$.", "k = 7*n/8"),
    ]);
    ARRAY.assert_quotes(&[
        r"It is guaranteed that $n/3 + n/4 \le k$.",
        r"Also $1 \le k = 3n/4$.",
        r"Also $k \le \lfloor n/2 + n/3 \rfloor$.",
    ]);
}

#[test]
fn a_count_that_is_a_fraction_is_whole_unless_it_is_rounded() {
    let with = |count: &str, sample| {
        let input = format!(
            r"The first line contains $n$ ($2 \le n \le 9$). The second line contains ${count}$ integers $a_i$ ($1 \le a_i \le 9$)."
        );
        bare(&statement("", &input, sample))
    };
    assert_eq!(
        with("n/2", "4\n1 2"),
        "n; a[n/2]; 2 <= n <= 9; n%2 = 0; 1 <= a <= 9"
    );
    assert_eq!(
        with(r"\lceil n/2 \rceil", "4\n1 2"),
        "n; a[(n+1)/2]; 2 <= n <= 9; 1 <= a <= 9"
    );
}

#[test]
fn reads_divisors_counts_and_single_characters() {
    ARRAY.assert_adds(&[
        ("It is guaranteed that $k$ divides $3n$.", "3*n%k = 0"),
        (
            "$k$ is neither a multiple of $2$ nor a multiple of $5$.",
            "k%2 != 0; k%5 != 0",
        ),
        (
            r"The total weight of the items, $\sum a_i$, does not exceed $50$.",
            "sum(a) <= 50",
        ),
    ]);
    Setting(
        r"The only line contains a string $s$ ($1 \le |s| \le 9$) of lowercase English letters.",
        "abba",
    )
    .assert_adds(&[
        ("The second character of $s$ is `b`.", r#"s[2] = "b""#),
        ("$s$ contains at most two `a`s.", r#"count(s, "a") <= 2"#),
    ]);
    GRAPH.assert_adds(&[(
        "For any two vertices $s$ and $t$, there is a path from $s$ to $t$.",
        "connected(n, u, v)",
    )]);
}

#[test]
fn reads_that_some_value_has_a_property() {
    ARRAY.assert_adds(&[
        ("At least one element is non-zero.", "sum(max(a, -a)) >= 1"),
        ("Not all $a_i$ are $0$.", "sum(max(a, -a)) >= 1"),
        ("At least one $a_i$ is odd.", "sum(a%2) >= 1"),
        (
            "$a$ contains at least one even number.",
            "sum((a+1)%2) >= 1",
        ),
        (
            "There is an index $i$ such that $a_i > 2$.",
            "sum(max(0, a-2)) >= 1",
        ),
        ("$k$ appears in $a$.", "count(a, k) >= 1"),
        (
            "At least one of $n$ and $k$ is positive.",
            "max(0, n)+max(0, k) >= 1",
        ),
    ]);
    GRID.assert_adds(&[
        (
            "There is exactly one cell with `S`.",
            r#"count(c, "S") = 1"#,
        ),
        (
            "Each of `S` and `.` appears at least once.",
            r#"count(c, "S"), count(c, ".") >= 1"#,
        ),
    ]);
}

#[test]
fn reads_plain_words_for_what_formulas_say() {
    ARRAY.assert_adds(&[
        ("$a$ has no duplicates.", "distinct(a)"),
        ("No value appears twice in $a$.", "distinct(a)"),
        (
            "Each integer from $1$ to $n$ appears exactly once in $a$.",
            "permutation(a)",
        ),
        ("$a$ is a strictly increasing sequence.", "a[i] < a[i+1]"),
        ("$n$ differs from $k$.", "n != k"),
        ("Exactly one of $n$ and $k$ is even.", "(n+k)%2 = 1"),
        (r"$k \equiv 1 \pmod 2$.", "k%2 = 1"),
        (r"It is guaranteed that $k \mid 3n$.", "3*n%k = 0"),
        ("$k$ is an integer from $1$ through $9$.", "1 <= k <= 9"),
        (r"$k \le 1.5 \cdot 10^2$.", "k <= 150"),
        (r"$2 \le n, k, \le 9$.", "2 <= n, k <= 9"),
    ]);
    TESTS.assert_adds(&[(
        "The sums of $n$ and $m$ over all test cases do not exceed $20$ and $30$, respectively.",
        "sum(n) <= 20; sum(m) <= 30",
    )]);
    Setting(
        r"The only line contains a string $s$ ($1 \le |s| \le 9$) of lowercase English letters.",
        "abba",
    )
    .assert_adds(&[
        (
            "$s$ starts with `a` and does not end with `b`.",
            r#"s[1] = "a"; s[len(s)] != "b""#,
        ),
        ("It does not start with `b`.", r#"s[1] != "b""#),
    ]);
    Setting(
        r"The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_i$ ($1 \le a_i \le 99$). The third line contains $n$ integers $b_i$ ($1 \le b_i \le 99$).",
        "2\n1 2\n3 4",
    )
    .assert_adds(&[
        ("$a$ and $b$ have no common elements.", "not earlier(b, a)"),
        (
            r"$a_1, \ldots, a_n, b_1, \ldots, b_n$ are distinct.",
            "distinct(a); distinct(b); not earlier(b, a)",
        ),
    ]);
    KOREAN.assert_adds(&[
        ("1부터 N까지의 수가 한 번씩 등장한다.", "permutation(a1)"),
        ("각 정수는 [1, 100] 범위이다.", "1 <= a1 <= 100"),
    ]);
    GRAPH.assert_adds(&[
        ("u와 v는 서로 다르다.", "u != v"),
        (
            "임의의 두 도시 사이에는 경로가 항상 존재한다.",
            "connected(n, u, v)",
        ),
    ]);
}

#[test]
fn forgives_a_slip_or_a_spare_word() {
    ARRAY.assert_adds(&[
        ("All $a_i$ are pairwise distinc.", "distinct(a)"),
        (
            "The sum of $a_i$ does not also exceeds $50$.",
            "sum(a) <= 50",
        ),
    ]);
}

#[test]
fn reads_rules_on_points_and_brackets() {
    let points = r"The first line contains $n$ ($3 \le n \le 9$). Each of the next $n$ lines contains $x_i$, $y_i$ and $w_i$ ($0 \le x_i, y_i, w_i \le 9$).";
    let (left, right) = (
        Setting(points, "3\n0 0 1\n4 0 1\n0 4 1"),
        Setting(points, "3\n0 0 1\n0 4 1\n4 0 1"),
    );
    left.assert_adds(&[
        (
            "The points form a convex polygon in counter-clockwise order.",
            "convex(x, y)",
        ),
        (
            "The polygon is convex. No three points are collinear.",
            "convex(x, y)",
        ),
        ("All the points are distinct.", "distinct(x, y)"),
        ("No two trees stand at the same position.", "distinct(x, y)"),
    ]);
    right.assert_adds(&[(
        "The polygon is convex. The vertices are given in clockwise order.",
        "convex(y, x)",
    )]);
    left.assert_quotes(&[
        "The vertices are given in counter-clockwise order.",
        "These are the vertices of a polygon.",
        "No three points are collinear.",
    ]);
    Setting(WORD.0, "(())").assert_adds(&[("$s$ is a regular bracket sequence.", "balanced(s)")]);
}

#[test]
fn reads_rules_on_numbers() {
    ARRAY.assert_adds(&[
        (r"$1 \le k < n$.", "1 <= k < n"),
        (r"$k \le \frac{n(n-1)}{2}$.", "k <= n*(n-1)/2"),
        (
            r"$2 \le n \le 9, 3 \le k \le 1\,000$.",
            "2 <= n <= 9; 3 <= k <= 1000",
        ),
        (r"$|a_i| \le 50$.", "abs(a) <= 50"),
        (r"$a_i \le i$ for all $1 \le i \le n$.", "a <= i"),
        ("$a_1 = 1$.", "a[1] = 1"),
        (r"$k \le 8$ $000$.", "k <= 8000"),
        (
            "No two adjacent elements of $a$ are equal.",
            "a[i] != a[i+1]",
        ),
        (r"$a_i \ne a_{i+1}$.", "a[i] != a[i+1]"),
        (r"$a_i \ne a_j$ if $i \ne j$.", "distinct(a)"),
        (
            r"$1 \le a_1 < a_2 < \dots < a_n \le 9$.",
            "a[i] < a[i+1]; 1 <= a <= 9",
        ),
        (r"$a_1 + \dots + a_n \le 50$.", "sum(a) <= 50"),
        (r"$\sum_{i=1}^n a_i \ge k$.", "sum(a) >= k"),
        (r"$k \in \{1, 3\}$.", "k in {1, 3}"),
        ("$k$ is either $1$ or $3$.", "k in {1, 3}"),
        (
            "$k$ is an integer between $2$ and $5$ (inclusive).",
            "2 <= k <= 5",
        ),
        (
            "It is guaranteed that $n$ is even and $k$ is prime.",
            "n%2 = 0; prime(k)",
        ),
        ("$n$ is a multiple of $4$.", "n%4 = 0"),
        ("If $k = 1$, then $n = 1$.", "if k = 1 then n = 1"),
        ("$n = 1$ or $k > 1$.", "n = 1 or k > 1"),
        ("$n$ and $k$ are different.", "n != k"),
        ("All $a_i$ are pairwise distinct.", "distinct(a)"),
        (
            "$a$ is a permutation of $(1, 2, \\ldots, n)$.",
            "permutation(a)",
        ),
        ("The array is sorted in non-decreasing order.", "sorted(a)"),
        ("$n$ is a power of two.", "n in {1, 2, 4, 8, 16, 32, 64}"),
        ("$n + k$ is odd.", "(n+k)%2 = 1"),
        (
            r"$1 \le a_i \le 9, a_{i-1} < a_i$.",
            "1 <= a <= 9; a[i-1] < a[i]",
        ),
        (r"$a_1 < a_2 \ldots < a_n$.", "a[i] < a[i+1]"),
        ("No two coins have the same value.", "distinct(a)"),
        ("A coin can be used more than once.", ""),
        ("If $a_i = 0$, it means that the lamp does not work.", ""),
        ("Some of them may be equal.", ""),
        ("All values in the input are integers.", ""),
    ]);
}

#[test]
fn reads_sums_over_tests() {
    TESTS.assert_adds(&[
        (
            "The sum of $n$ over all test cases does not exceed $20$.",
            "sum(n) <= 20",
        ),
        (
            "The sum of $n$ and the sum of $m$ over all tests don't exceed $20$.",
            "sum(n) <= 20; sum(m) <= 20",
        ),
        (
            r"The sum of $n \cdot m$ across all test cases is at most $50$.",
            "sum(n*m) <= 50",
        ),
        (
            "The sum of $a_i$ over all test cases is at most $50$.",
            "sum(sum(a)) <= 50",
        ),
        ("The sum of $a_i$ is at most $50$.", "sum(a) <= 50"),
        (
            "The total number of coins in all test cases does not exceed $20$.",
            "sum(n) <= 20",
        ),
    ]);
}

#[test]
fn reads_rules_on_graphs() {
    GRAPH.assert_adds(&[
        (
            "The given graph is simple and connected.",
            "simple(u, v); connected(n, u, v)",
        ),
        (
            "There are no self-loops or multiple edges.",
            "u != v; simple(u, v)",
        ),
        (
            r"$(u_i, v_i) \ne (u_j, v_j)$ if $i \ne j$.",
            "distinct(u, v)",
        ),
        (
            "It is possible to get from any town to any other town.",
            "connected(n, u, v)",
        ),
        ("The graph is directed and acyclic.", "acyclic(u, v)"),
        (r"$\{u_i, v_i\} \ne \{u_j, v_j\}$.", "simple(u, v)"),
        ("All the roads are distinct.", "simple(u, v)"),
        (
            "Any two towns are connected by at most one road.",
            "simple(u, v)",
        ),
        (
            "From any town you can reach any other town by the roads.",
            "connected(n, u, v)",
        ),
        (
            "같은 쌍의 도시를 연결하는 두 도로는 주어지지 않는다.",
            "simple(u, v)",
        ),
    ]);
    TREE.assert_adds(&[(
        "It is guaranteed that these edges form a tree.",
        "tree(n, u, v)",
    )]);
}

#[test]
fn reads_rules_on_words() {
    WORD.assert_adds(&[
        (
            "$s$ consists of lowercase English letters.",
            "s in [a-z]{1, 9}",
        ),
        (
            "The string contains only lowercase and uppercase Latin letters and digits.",
            "s in [0-9A-Za-z]{1, 9}",
        ),
        (
            "Each character of $s$ is `a`, `b` or `-`.",
            r"s in [\-ab]{1, 9}",
        ),
        (
            "$s$ is a string of length $4$ consisting of letters from `a` to `e`.",
            "s in [a-e]{1, 9}; len(s) = 4",
        ),
        (
            "$s$ consists of `a` and `b`, and is a palindrome.",
            "s[i] = s[len(s)+1-i]",
        ),
        (
            "문자열은 알파벳 소문자로만 이루어져 있다.",
            "s in [a-z]{1, 9}",
        ),
    ]);
    GRID.assert_adds(&[
        (
            "There is exactly one `S` in the grid.",
            r#"count(c, "S") = 1"#,
        ),
        ("$c_{1,1}$ is `.`.", r#"c[1][1] = ".""#),
    ]);
    let long = statement(
        "",
        r"The only line contains an integer $n$ ($1 \le n < 10^{100}$).",
        "12",
    );
    assert_eq!(bare(&long), r#"n; n in [0-9]{1, 100}; n[1] != "0""#);
}

#[test]
fn reads_korean_rules() {
    KOREAN.assert_adds(&[
        (
            "각 정수는 1보다 크거나 같고, 10만보다 작거나 같다.",
            "1 <= a1 <= 10*10000",
        ),
        (
            "이 수는 0 이상 N 이하이며 모두 다르다.",
            "0 <= a1 <= N; distinct(a1)",
        ),
        (
            "주어지는 수의 절댓값은 100을 넘지 않는다.",
            "abs(a1) <= 100",
        ),
        (
            "높이는 50 미만의 자연수이다. N은 홀수이다.",
            "1 <= a1 < 50; N%2 = 1",
        ),
    ]);
    KOREAN_ROADS.assert_adds(&[(
        "길이는 7 이하의 자연수이다. 번호는 모두 다르다.",
        "1 <= B <= 7; distinct(A)",
    )]);
}
