//! Each way of saving a statement gives the same reading.

use super::{Statement, bare, read, statement};
use crate::model::Site;
use std::time::Duration;
use unicode_normalization::UnicodeNormalization;

pub const ATCODER: [&str; 3] = [
    include_str!("pages/atcoder.html"),
    include_str!("pages/atcoder.md"),
    include_str!("pages/atcoder.txt"),
];
pub const CODEFORCES: [&str; 2] = [
    include_str!("pages/codeforces.html"),
    include_str!("pages/codeforces.txt"),
];
pub const BOJ: [&str; 2] = [
    include_str!("pages/boj.html"),
    include_str!("pages/boj.txt"),
];

fn each_reading(pages: &[&str]) -> Vec<Statement> {
    let as_saved = |page: &&str| {
        [
            page.to_string(),
            page.nfd().collect(),
            format!("\u{feff}{}", page.replace('\n', "\r\n")),
        ]
    };
    let readings: Vec<_> = pages
        .iter()
        .flat_map(as_saved)
        .map(|page| read(&page, &[]).unwrap())
        .collect();
    for reading in &readings {
        assert!(reading.is_read_whole(), "{reading:#?}");
    }
    readings
}

fn limits(statement: &Statement) -> (Option<Site>, Option<Duration>, Option<u64>) {
    (statement.site, statement.time_limit, statement.memory_mb)
}

#[test]
fn reads_atcoder_in_english_only() {
    for read in each_reading(&ATCODER) {
        assert_eq!(
            bare(&read),
            "N K; A[N]; 1 <= K <= N <= 2*10^5; 1 <= A <= 10^9"
        );
        assert_eq!(
            read.samples,
            [("3 2\n5 1000000000 5\n".into(), "1000000005\n".into())]
        );
        assert_eq!(
            limits(&read),
            (
                Some(Site::AtCoder),
                Some(Duration::from_secs(2)),
                Some(1024)
            )
        );
    }
}

#[test]
fn reads_codeforces() {
    for read in each_reading(&CODEFORCES) {
        assert_eq!(
            bare(&read),
            "t; t times {; n; w[n]; }; 1 <= t <= 50; 1 <= n <= 2*10^5; 1 <= w <= 10^9; sum(n) <= 2*10^5"
        );
        assert_eq!(
            read.samples,
            [("2\n2\n700 700\n3\n1 2 4\n".into(), "YES\nNO\n".into())]
        );
        assert_eq!(
            limits(&read),
            (
                Some(Site::Codeforces),
                Some(Duration::from_millis(1500)),
                Some(256)
            )
        );
        assert!(read.ignores_case && read.several_answers.is_none() && read.input_file.is_none());
    }
}

#[test]
fn reads_boj() {
    for read in each_reading(&BOJ) {
        assert_eq!(bare(&read), "N; a1[N]; 1 <= N <= 10^5; 1 <= a1 <= 1000");
        assert_eq!(
            limits(&read),
            (Some(Site::Boj), Some(Duration::from_secs(2)), Some(512))
        );
        assert_eq!(
            read.several_answers.as_deref(),
            Some("여럿이면 아무거나 출력한다.")
        );
    }
}

#[test]
fn each_rule_stands_beside_its_words() {
    let format = read(ATCODER[1], &[]).unwrap().format.unwrap();
    assert!(
        format.contains("\n1 <= A <= 10^9         # 1 ≤ A_i ≤ 10^9\n"),
        "{format}"
    );
}

#[test]
fn a_flattened_power_is_read_only_where_a_sample_settles_it() {
    let paste = CODEFORCES[1].replace("700 700", "70 70");
    let unsure = read(&paste, &[]).unwrap();
    assert!(
        matches!(&unsure.unread[..], [only] if only.contains("1≤wi≤109")),
        "{unsure:#?}"
    );
    assert!(read(&paste, &["1\n1\n110\n"]).unwrap().is_read_whole());
    // Markup keeps its exponents, so there 109 is 109.
    let literal = statement(
        "",
        r"The only line contains an integer $n$ ($1 \le n \le 109$).",
        "5",
    );
    assert_eq!(
        (bare(&literal).as_str(), literal.is_read_whole()),
        ("n; 1 <= n <= 109", true)
    );
}

#[test]
fn a_pasted_inequality_may_have_lost_its_stroke() {
    let paste = ATCODER[2].replace("All input", "K\n\n=N\nAll input");
    assert!(bare(&read(&paste, &[]).unwrap()).ends_with("; K != N"));
}

#[test]
fn a_paste_without_its_formulas_has_only_samples() {
    let paste = "Input\nThe input has an integer , with .\nOutput\nPrint it.\nSample Input 1\n4\nSample Output 1\n8\n";
    let read = read(paste, &[]).unwrap();
    assert!(!read.is_read_whole());
    assert_eq!(read.samples, [("4\n".into(), "8\n".into())]);
}

#[test]
fn takes_what_is_said_of_the_answers() {
    let with = |words: &str| read(&ATCODER[1].replace("Print the answer.", words), &[]).unwrap();
    assert_eq!(
        with("Your absolute or relative error may be at most $10^{-6}$.").tolerance,
        Some(1e-6)
    );
    assert_eq!(
        with("절대/상대 오차는 10<sup>-2</sup>까지 허용한다.").tolerance,
        Some(0.01)
    );
    for sentence in [
        "If there are several answers, print any of them.",
        "Print the lanterns in any order.",
        "Should several exist, printing any of them is fine.",
        "Print the lanterns of one such row.",
        "If some count works, print such a count.",
        "Of several rows, any of them is considered right.",
        "If a row exists, find one.",
        "Print a good row of lanterns.",
        "Construct a row that meets the conditions.",
    ] {
        assert!(with(sentence).several_answers.is_some(), "{sentence}");
    }
    let plain = with("Print the answer modulo $10^9+7$, in any case of doubt.");
    assert!(plain.tolerance.is_none() && plain.several_answers.is_none() && !plain.ignores_case);
    let interactive = with("This is an interactive problem.");
    assert!(interactive.is_interactive && interactive.format.is_none());
}

#[test]
fn takes_the_names_of_files() {
    for page in CODEFORCES {
        let page = page
            .replace("standard input", "input.txt")
            .replace("standard output", "output.txt");
        let read = read(&page, &[]).unwrap();
        assert_eq!(
            (read.input_file.as_deref(), read.output_file.as_deref()),
            (Some("input.txt"), Some("output.txt"))
        );
        assert_eq!(
            super::read(&page.replace("input.txt", "../input.txt"), &[])
                .unwrap()
                .input_file,
            None
        );
    }
}

#[test]
fn markup_that_was_left_in_a_labelled_sample_is_no_part_of_it() {
    let read = statement(
        "",
        "The only line contains a string $s$.",
        "&lt;&gt;\n<br>\n&amp;",
    );
    assert_eq!(read.samples[0].0, "<>\n\n&\n");
}

#[test]
fn a_paste_gets_back_its_subscripts_and_fractions() {
    let twice = |formula: &str| formula.repeat(2);
    let paste = format!(
        "Input\nThe first line contains nn and mm ({}, {}).\nThe next line contains {} integers {} ({}).\n\
         Each of the next nn lines contains mm integers {} ({}).\nOutput\nPrint it.\n\
         Example\nInputCopy\n2 1\n7\n1\n2\nOutputCopy\n0\n",
        twice("2≤n≤9"),
        twice("1≤m≤n(n−1)2"),
        twice("n−1"),
        twice("b1,b2,…,bn−1"),
        twice("1≤bi≤9"),
        twice("ai,1,ai,2,…,ai,m"),
        twice("0≤ai,j≤9"),
    );
    assert_eq!(
        bare(&read(&paste, &[]).unwrap()),
        "n m; b[n-1]; n times: a[m]; 2 <= n <= 9; 1 <= m <= n*(n-1)/2; 1 <= b <= 9; 0 <= a <= 9"
    );
    let katex = ATCODER[2].replace(
        "All input",
        "K≤ \n2\nN(N+1)\n\u{200b}\n \nK≤N \n2\n \nAll input",
    );
    assert!(bare(&read(&katex, &[]).unwrap()).ends_with("; K <= N*(N+1)/2; K <= N^2"));
}
