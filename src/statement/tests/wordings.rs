//! One line for each wording: the sentence, and the rules that it adds.

use super::{Statement, assert_all, bare, statement};

/// The lines of an input with loose bounds, and a sample that most rules fit.
struct Setting(&'static str, &'static str);

const ARRAY: Setting = Setting(
    r"The first line contains integers $n$ and $k$ ($0 \le n, k \le 99$). The second line contains $n$ integers $a_1, \ldots, a_n$ ($0 \le a_i \le 99$).",
    "4 3\n1 2 3 4",
);
const TESTS: Setting = Setting(
    r"The first line contains the number of test cases $t$ ($1 \le t \le 9$). The first line of each test case contains $n$ and $m$ ($1 \le n, m \le 9$). The second line contains $n$ integers $a_i$ ($1 \le a_i \le 9$).",
    "1\n2 3\n1 2",
);
const GRAPH: Setting = Setting(
    r"The first line contains $n$ and $m$ ($1 \le n, m \le 9$). Each of the next $m$ lines contains $u_i$ and $v_i$ ($1 \le u_i, v_i \le n$).",
    "3 2\n1 2\n2 3",
);
const TREE: Setting = Setting(
    r"The first line contains $n$ ($2 \le n \le 9$). Each of the $n-1$ next lines contains $u$ and $v$ ($1 \le u, v \le n$).",
    "3\n1 2\n2 3",
);
const WORD: Setting = Setting(
    r"The only line contains a string $s$ ($1 \le |s| \le 9$).",
    "abba",
);
const GRID: Setting = Setting(
    r"The first line contains $h$ and $w$ ($1 \le h, w \le 9$). Each of the next $h$ lines contains $w$ characters $c_{i,j}$. Each character is `.` or `S`.",
    "2 3\n.S.\n...",
);
const KOREAN: Setting = Setting(
    "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 둘째 줄에 N개의 정수가 주어진다.",
    "3\n1 2 3",
);
const KOREAN_ROADS: Setting = Setting(
    "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에 도로의 번호 A(1 ≤ A ≤ 9)와 도로의 길이 B가 주어진다.",
    "2\n1 5\n2 5",
);

impl Setting {
    fn with(&self, story: &str, sentence: &str) -> Statement {
        statement(story, &format!("{} {sentence}", self.0), self.1)
    }

    fn assert_adds(&self, cases: &[(&str, &str)]) {
        let before = bare(&self.with("", ""));
        assert_all(cases.iter().map(|(sentence, rules)| {
            let read = self.with("", sentence);
            let after = bare(&read);
            let added: Vec<_> = after
                .split("; ")
                .filter(|rule| !before.split("; ").any(|old| old == *rule))
                .collect();
            let is_right = added.join("; ") == *rules && read.is_read_whole();
            (!is_right)
                .then(|| format!("{sentence}\n  adds {added:?}, and leaves {:?}", read.unread))
        }));
    }

    fn assert_quotes(&self, sentences: &[&str]) {
        assert_all(sentences.iter().map(|sentence| {
            let read = self.with("", sentence);
            let words = sentence.split(['$', '`']).next().unwrap();
            let is_quoted = read.unread.iter().any(|unread| unread.contains(words));
            (!is_quoted).then(|| format!("{sentence}\n  was taken for {}", bare(&read)))
        }));
    }
}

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
fn reads_bounds_that_are_given_by_the_kind_of_query() {
    let lines = "```\nQ\nquery_1\n:\nquery_Q\n```\n\nEach query is in one of the following formats:\n\n```\n1 x\n```\n\n```\n2 y\n```";
    for rules in [
        r"- For each query of the 1-st kind, $1 \le x \le 5$.
- For each query in the format `2 y`, $1 \le y \le 7$.",
        r"- For a query of the first kind:
  - $1 \le x \le 5$, and
- $1 \le y \le 7$ in all queries.",
    ] {
        let story = format!("Answer them.\n\n## Constraints\n\n- $1 \\le Q \\le 9$\n{rules}");
        let read = statement(&story, lines, "2\n1 5\n2 7");
        assert!(read.is_read_whole(), "{read:#?}");
        assert!(
            bare(&read).ends_with("1 <= x <= 5; 1 <= y <= 7"),
            "{read:#?}"
        );
    }
}

#[test]
fn kinds_of_query_that_share_a_letter_keep_their_own_bounds() {
    let lines = "```\nQ\nquery_1\n:\nquery_Q\n```\n\nEach query is in one of the following formats:\n\n```\n1 x y\n```\n\n```\n2 x y\n```";
    let apart = "1 <= x <= y <= 5; 6 <= x2, y2 <= 9";
    for (rules, expected) in [
        (
            r"- In the first type of query, $1 \le x \le y \le 5$.
- If the query is of type $2$, then $6 \le x, y \le 9$.",
            apart,
        ),
        (
            r"- For each query of the first kind:
  - $1 \le x \le y \le 5$
- For each query of the second kind:
  - $6 \le x, y \le 9$",
            apart,
        ),
        (
            r"- In queries of types $1$ and $2$, $1 \le x \le y \le 9$.",
            "1 <= x <= y <= 9; 1 <= x2 <= y2 <= 9",
        ),
        (
            r"- $1 \le x \le y \le 9$
- For the query `2 x y`, $x \ne y$.",
            "1 <= x <= y <= 9; 1 <= x2 <= y2 <= 9; x2 != y2",
        ),
    ] {
        let story = format!("Answer them.\n\n## Constraints\n\n- $1 \\le Q \\le 9$\n{rules}");
        let read = statement(&story, lines, "2\n1 2 5\n2 7 8");
        assert!(read.is_read_whole(), "{read:#?}");
        assert!(bare(&read).ends_with(expected), "{read:#?}");
    }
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
fn a_definition_is_no_explanation() {
    ARRAY.assert_quotes(&[
        "Here $k$ is the number of inversions in $a$.",
        "The value $k$ is the sum of the elements of $a$.",
        "Here $k$ denotes the maximum of $a$.",
        "The number $n$ is the square of an integer.",
        "Here $a_1$ is the smallest element.",
        "Also $k$ equals the median of the array $a$.",
    ]);
    ARRAY.assert_adds(&[
        ("Here $k$ is the maximum weight of a bag.", ""),
        ("Here $n$ is the number of elements in $a$.", ""),
    ]);
    KOREAN_ROADS.assert_quotes(&["B는 N과 A의 합이다."]);
}

#[test]
fn either_half_of_a_restatement_may_be_read() {
    ARRAY.assert_adds(&[
        (
            "All $a_i$ are distinct, that is, Mira never owns two of a kind.",
            "distinct(a)",
        ),
        (
            "All $a_i$ are distinct. In other words, Mira never owns two of a kind.",
            "distinct(a)",
        ),
        (
            r"Mira never runs out of coins. That is, $\sum a_i \ge k$.",
            "sum(a) >= k",
        ),
    ]);
    ARRAY.assert_quotes(&[
        "It is guaranteed that $a$ is made by this process; that is, some $x$ exists.",
    ]);
}

#[test]
fn a_restatement_may_cover_only_one_of_two_claims() {
    let read = ARRAY.with(
        "",
        r"Mira never runs out and no coin is fake. That is, $\sum a_i \ge k$.",
    );
    assert_eq!(read.unread, ["Mira never runs out and no coin is fake."]);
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
fn reads_rules_on_queries() {
    let before =
        r"The first line contains $q$ ($1 \le q \le 9$). The next $q$ lines describe the queries.";
    let with = |adding: &str, removing: &str| {
        let forms = format!(
            "- `+ x` ($1 \\le x \\le 9$) — add $x$ to the set. {adding}\n- `- x` ($1 \\le x \\le 9$) — remove $x$. {removing}"
        );
        let read = statement("", &format!("{before}\n\n{forms}"), "2\n+ 5\n- 5");
        assert!(read.is_read_whole(), "{read:#?}");
        bare(&read)
    };
    let set = with(
        "It is guaranteed that $x$ is not in the set.",
        "It is guaranteed that $x$ is present in the set.",
    );
    assert!(
        set.contains("not takes(x, x)") && set.contains("takes(x2, x)"),
        "{set}"
    );
    assert!(with("", "The element to delete is present.").ends_with("takes(x2, x)"));
    assert!(
        with("", "It is guaranteed that the set is not empty.")
            .ends_with(r#"always count("-") <= count("+")"#)
    );
    assert!(with("", "There is at least one `-` query.").ends_with(r#"count("-") >= 1"#));
    Setting(
        r"The first line contains $q$ ($1 \le q \le 9$). Each of the next $q$ lines contains $t$, $x$ and $y$ ($1 \le t \le 2$, $1 \le x, y \le 9$).",
        "2\n1 5 5\n2 1 2",
    )
    .assert_adds(&[
        ("In each query of type $2$, $x < y$.", "if t = 2 then x < y"),
        ("There is at least one query of the second type.", "count(t, 2) >= 1"),
        ("2번 쿼리의 경우 x < y이다.", "if t = 2 then x < y"),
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

#[test]
fn quotes_what_it_cannot_read() {
    ARRAY.assert_quotes(&[
        "It is guaranteed that an answer exists.",
        "No three of them sum to zero.",
        "Here $n$ can be expressed as a sum of two squares.",
        "Exactly one of them is the largest.",
        "The coins can be shared out fairly.",
        "It is guaranteed that $n$ is the square of an integer.",
        "It is guaranteed that $a_1$ is the smallest element.",
        "In each test, $n$ and $k$ are chosen in such a way that the answer exists.",
        "In each test the answer exists.",
        "Each row contains a star.",
        "The coins can be split into pairs of the same value.",
        "It is guaranteed that $Q$ is not divisible by $7$.",
        r"It is guaranteed that $p \le 5$.",
        "Note that there can't be more than one coin in the same bag.",
        // Read in part.
        "All $a_i$ are distinct and their product is a square.",
        "Here $k < n$ (and their difference is never a square).",
        // The sample refutes it.
        "Also $n < k$.",
        // The language cannot say it.
        r"Also $a_i \ne 2 a_j$.",
        r"Mira has $k$ bags ($k \nmid n$).",
        r"Mira has $k$ bags ($k \notin a$).",
        r"Also $k \ne n \pmod 2$.",
    ]);
    Setting(WORD.0, "0101")
        .assert_quotes(&["It is guaranteed that at least one digit is not zero."]);
    GRAPH.assert_quotes(&[
        "The graph is connected and is a cactus.",
        "The graph is a forest.",
        r"Also $u_i \ne v_j$.",
        "These lines describe the edges of a cactus.",
    ]);
    TREE.assert_quotes(&["The edges form a directed tree rooted at $1$."]);
    KOREAN_ROADS.assert_quotes(&[
        "답이 존재하는 경우만 입력으로 주어진다.",
        "입력은 해가 있다.",
        "도로는 서로 교차하지 않는다.",
    ]);
}

#[test]
fn a_story_can_constrain_the_input() {
    let promise = "It is guaranteed that Mira can finish.";
    assert_eq!(ARRAY.with(promise, "").unread, [promise]);
    assert!(
        !ARRAY
            .with("Mira has $n$ distinct coins.", "")
            .is_read_whole()
    );
    assert!(
        ARRAY
            .with("Mira has $n$ distinct coins.", "All $a_i$ are distinct.")
            .is_read_whole()
    );
    assert!(bare(&ARRAY.with("Mira has a permutation.", "")).contains("permutation(a)"));
    assert!(bare(&TREE.with("Mira climbs a tree.", "")).contains("tree(n, u, v)"));
    assert!(bare(&TREE.with("Mira builds $n - 1$ roads.", "")).contains("tree(n, u, v)"));
    let bounded = "각 정수는 9 이하의 자연수이다.";
    assert!(bare(&KOREAN.with("보석마다 고유한 번호가 있다.", bounded)).contains("distinct(a1)"));
    assert!(
        !KOREAN
            .with("정렬되어 있는 배열이 있다.", bounded)
            .is_read_whole()
    );
    assert!(KOREAN.with("배열이 있다.", bounded).is_read_whole());
    // The sample shows that this permutation is not the input.
    let other = statement("Find a permutation.", ARRAY.0, "2 1\n7 7");
    assert!(other.is_read_whole() && !bare(&other).contains("permutation"));
}

#[test]
fn a_missing_upper_bound_comes_from_the_samples_and_is_not_read() {
    let read = statement(
        "",
        r"The only line contains an integer $n$ ($n \ge 2$).",
        "7",
    );
    assert_eq!(bare(&read), "n; n >= 2; n <= 7");
    assert!(
        read.format
            .unwrap()
            .ends_with("\n# not read: the upper bound of n, here taken from the samples\n")
    );
}

#[test]
fn a_missing_lower_bound_goes_no_further_than_the_samples() {
    let read = statement(
        "",
        r"The only line contains an integer $n$ ($n \le 50$).",
        "7",
    );
    assert_eq!(
        (bare(&read).as_str(), read.is_read_whole()),
        ("n; n <= 50; 7 <= n", true)
    );
}

#[test]
fn a_number_of_tests_that_nobody_bounds_stays_a_guess() {
    let input = "첫째 줄에 테스트 케이스의 개수 T가 주어진다. 각 테스트 케이스는 정수 K(1 ≤ K ≤ 9)로 이루어져 있다.";
    let read = statement("", input, "2\n5\n6");
    assert_eq!(
        bare(&read),
        "T; T times: K; 1 <= K <= 9; 1 <= T; unbounded(T)"
    );
    assert!(read.is_read_whole());
}

#[test]
fn a_story_fixes_no_value_by_its_example() {
    assert_eq!(
        bare(&KOREAN.with("N = 3이다.", "")),
        bare(&KOREAN.with("", ""))
    );
}
