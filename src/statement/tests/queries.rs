//! Rules on queries and their kinds.

use super::setting::Setting;
use super::{bare, statement};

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
            r"- For each query of the first kind:
  - $1 \le x \le y \le 5$
- For each query of the second kind:
  - $6 \le x, y \le 9$
- $x \ne y$",
            "x2 != y2; x != y",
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
