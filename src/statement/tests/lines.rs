//! Layouts, from pictures and from prose.

use super::{assert_all, bare, statement};

fn assert_layouts(introduce: impl Fn(&str) -> String, cases: &[(&str, &str, &str)]) {
    assert_all(cases.iter().map(|(input, sample, layout)| {
        let read = statement("", &introduce(input), &sample.replace('/', "\n"));
        let format = bare(&read);
        let lines: Vec<_> = format
            .split("; ")
            .filter(|line| {
                !line.contains(['<', '='])
                    && !line.contains(" in ")
                    && !line.starts_with("unbounded")
            })
            .collect();
        (lines.join("; ") != *layout).then(|| format!("{input}\n  gives {format}"))
    }));
}

#[test]
fn reads_pictures() {
    let picture = |lines: &str| {
        let lines = lines
            .replace('/', "$\n> \n> $")
            .replace(" THEN ", "$\n\nEach is in the following format:\n\n> $");
        format!("Input is given from Standard Input in the following format:\n\n> ${lines}$")
    };
    assert_layouts(
        picture,
        &[
            (r"N/A_0 \ldots A_{N-1}", "2/5 6", "N; A[N]"),
            (r"N/P_2 P_3 \dots P_N", "3/1 1", "N; P[N-1]"),
            (
                r"N/u_1 v_1/\vdots/u_{N-1} v_{N-1}",
                "3/1 2/1 3",
                "N; N-1 times: u v",
            ),
            (
                r"H W/A_{1,1} \ldots A_{1,W}/:/A_{H,1} \ldots A_{H,W}",
                "1 2/5 6",
                "H W; H times: A[W]",
            ),
            (
                r"H W/C_{11} \ldots C_{1W}/:/C_{H1} \ldots C_{HW}",
                "1 2/.#",
                "H W; H times: C",
            ),
            (
                r"N/K_1 A_{1,1} \ldots A_{1,K_1}/\vdots/K_N A_{N,1} \ldots A_{N,K_N}",
                "2/1 5/2 5 6",
                "N; N times: K A[K]",
            ),
            (
                r"N/C_1/a_{1,1} \dots a_{1,C_1}/C_2/a_{2,1} \dots a_{2,C_2}/\vdots/C_N/a_{N,1} \dots a_{N,C_N}",
                "2/1/5/2/5 6",
                "N; N times {; C; a[C]; }",
            ),
            ("x_1 y_1 x_2 y_2", "1 2 3 4", "x1 y1 x2 y2"),
            (
                r"T/case_1/\vdots/case_T THEN N/A_1 \ldots A_N",
                "2/1/5/2/5 6",
                "T; T times {; N; A[N]; }",
            ),
            (
                r"Q/query_1/\vdots/query_Q THEN 1\ x/2\ l\ r",
                "2/1 5/2 5 6",
                r#"Q; Q times: "1" x | "2" l r"#,
            ),
            (r"N/A_1 \ldots A_N", "3/5 6", "none"),
        ],
    );
}

#[test]
fn reads_prose() {
    assert_layouts(
        str::to_owned,
        &[
            (
                "The first line contains two integers $n$ and $m$. Each of the next $m$ lines contains two integers $u_i$, $v_i$.",
                "3 1/1 2",
                "n m; m times: u v",
            ),
            (
                "The first line has an integer $n$. Then $n$ lines follow. The $i$-th of them contains a string $s_i$.",
                "2/ab/c",
                "n; n times: s",
            ),
            (
                "The first line contains $n$ and $m$. The next $n$ lines contain $m$ characters each.",
                "1 2/.#",
                "n m; n times: a1",
            ),
            (
                "The first line contains $n$. Each of the next $n$ lines contains an integer $k$, followed by $k$ integers $b_1, \\dots, b_k$.",
                "1/2 5 6",
                "n; n times: k b[k]",
            ),
            // One test in the sample fits a flat layout too.
            (
                "The first line contains the number of test cases $t$. Each test case consists of one integer $x$.",
                "1/5",
                "t; t times: x",
            ),
            (
                "The first line contains $t$ — the number of tests. Before each test case there is an empty line. The first line of each test case contains $x$.",
                "2//5//6",
                r#"t; t times {; ""; x; }"#,
            ),
            (
                "The first line contains $q$. The next $q$ lines describe the queries.\n\n- `1 x` — add $x$;\n- `2 l r` — print a sum.",
                "2/1 5/2 1 1",
                r#"q; q times: "1" x | "2" l r"#,
            ),
            (
                "The first line contains $q$. Then $q$ lines follow, each starts with an integer $t$. If $t = 1$, it is followed by an integer $x$. If $t = 2$, two integers $l$ and $r$ follow.",
                "2/1 5/2 1 1",
                r#"q; q times: "1" x | "2" l r"#,
            ),
            (
                "The first line contains $n$. The $i$-th of the next $n$ lines starts with an integer $k$. Then $k$ integers $b_1, \\dots, b_k$ follow.",
                "1/2 5 6",
                "n; n times: k b[k]",
            ),
            (
                "On the first line we have put $n$. Mira wrote $n$ integers $a_i$ on the second line.",
                "2/5 6",
                "n; a[n]",
            ),
            (
                "Each test case consists of two integers $a$ and $b$. The input ends with a line containing two zeros.",
                "1 2/3 4/0 0",
                r#"until "0 0": a b"#,
            ),
            (
                "입력은 여러 개의 테스트 케이스로 이루어져 있다. 각 테스트 케이스의 첫째 줄에 N이 주어진다. 둘째 줄에 N개의 정수가 주어진다.",
                "1/5/2/5 6",
                "until eof {; N; a1[N]; }",
            ),
            (
                "각 테스트 케이스는 정수 N으로 이루어져 있다. 입력의 마지막 줄에는 -1이 주어진다.",
                "4/5/-1",
                r#"until "-1": N"#,
            ),
            (
                "첫째 줄부터 세 번째 줄까지 한 줄에 하나씩 수가 주어진다.",
                "4/5/6",
                "3 times: a1",
            ),
            (
                "첫째 줄에 N, M이 주어진다. 둘째 줄부터 M개의 줄에 걸쳐 두 정수 a, b가 공백으로 구분되어 주어진다.",
                "3 1/1 2",
                "N M; M times: a b",
            ),
            (
                "첫째 줄에 N이 주어진다. 둘째 줄부터 N+1번째 줄까지 상자의 무게가 주어진다.",
                "2/5/6",
                "N; N times: a1",
            ),
            (
                "첫째 줄에 테스트 케이스의 개수 T가 주어진다. 각 테스트 케이스의 첫째 줄에는 N이 주어지고, 둘째 줄에는 N개의 정수가 주어진다.",
                "1/2/5 6",
                "T; T times {; N; a1[N]; }",
            ),
        ],
    );
}

#[test]
fn a_line_that_fits_in_two_ways_is_not_read() {
    let input =
        "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 둘째 줄에 점수가 주어진다. 점수는 9 이하의 자연수이다.";
    assert_eq!(
        statement("", input, "2\n5 6").unread,
        ["둘째 줄에 점수가 주어진다."]
    );
    assert!(statement("", input, "6\n1 2 3 4 5 6").is_read_whole());
}

#[test]
fn a_first_value_that_is_always_one_may_count_tests() {
    let input = r"The first line contains $q$ ($1 \le q \le 9$). The next line contains $n$ ($1 \le n \le 9$). The next line contains $n$ integers $a_i$ ($1 \le a_i \le 9$).";
    let once = statement("", input, "1\n2\n5 6");
    assert!(!once.is_read_whole(), "{once:#?}");
    let repeated = statement("", input, "2\n1\n5\n2\n5 6");
    assert!(repeated.is_read_whole() && bare(&repeated).starts_with("q; q times {"));
    let alone = statement("", input, "3\n2\n5 6");
    assert!(alone.is_read_whole() && bare(&alone).starts_with("q; n; a[n]"));
}

#[test]
fn words_that_explain_a_value_declare_no_other() {
    let input = r"The first line contains a single integer $t$ ($1 \le t \le 9$), the number of test cases. The first line of each test case contains a single integer $n$ ($1 \le n \le 9$), the length of the permutation $p$. The second line contains $n$ integers $p_1, \ldots, p_n$ ($0 \le p_i < n$).";
    let read = statement("", input, "2\n1\n0\n2\n1 0");
    assert!(
        bare(&read).starts_with("t; t times {; n; p[n]; }"),
        "{read:#?}"
    );
}
