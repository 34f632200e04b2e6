//! What is reported as not read, and what a statement leaves out.

use super::setting::{ARRAY, GRAPH, KOREAN, KOREAN_ROADS, Setting, TREE, WORD};
use super::{bare, statement};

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
