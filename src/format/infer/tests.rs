use super::*;
use crate::format::Spec;
use std::sync::Mutex;

/// A format on one line, as it would be typed.
fn on_one_line(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    lines.join("; ").replace("{;", "{").replace("; }", " }")
}

fn outlined(examples: &[&str]) -> String {
    on_one_line(&outline(examples).unwrap().text)
}

#[track_caller]
fn assert_layout(examples: &[&str], layout: &str) {
    let text = outlined(examples);
    let rules = text
        .strip_prefix(layout)
        .and_then(|rest| rest.split("; ").nth(1));
    let is_whole = rules.is_some_and(|rule| rule.contains("<=") || rule.contains(" in "));
    assert!(is_whole, "{text}");
}

#[track_caller]
fn assert_careful(examples: &[&str], format: &str) {
    let guess = Guess::of(examples).unwrap();
    assert_eq!(on_one_line(&guess.format(Width::Wide).text), format);
}

#[track_caller]
fn assert_loose(example: &str, format: &str) {
    assert_eq!(outlined(&[example]), format);
}

fn silent_reply(is_valid: bool) -> Reply {
    match is_valid {
        true => Reply::Valid,
        false => Reply::Complaint(String::new()),
    }
}

fn learned(examples: &[&str], is_valid: impl Fn(&str) -> bool + Sync) -> String {
    let inferred = with_validator(examples, &|text| Ok(silent_reply(is_valid(text))));
    on_one_line(&inferred.unwrap().unwrap().text)
}

/// With a format as the validator, that very format must be learned.
#[track_caller]
fn assert_learns(examples: &[&str], format: &str) {
    let truth = Spec::parse(format).unwrap();
    assert_eq!(learned(examples, |text| truth.read(text).is_ok()), format);
}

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
fn learns_bounds_and_drops_accidents() {
    let ordered = ["4\n1 2 3 4\n", "2\n1 2\n"];
    assert_learns(&ordered, "n; a[n]; 1 <= n <= 2e4; -1e9 <= a <= 1e9");
    assert_learns(
        &ordered,
        "n; p[n]; 2 <= n <= 3000; 1 <= p <= n; permutation(p)",
    );
    assert_learns(
        &ordered,
        "n; a[n]; 1 <= n <= 5000; 0 <= a <= 2147483647; distinct(a); sorted(a)",
    );
    assert_learns(
        &["2\n3 1 4 2\n", "3\n6 2 1 5 3 4\n"],
        "n; p[2*n]; 1 <= n <= 1000; 1 <= p <= 2*n; permutation(p)",
    );
    assert_learns(&["4\n", "10\n"], "n; 2 <= n <= 1234; n % 2 = 0");
    assert_learns(&["3 8\n"], "a b; 0 <= a, b <= 1e18; a <= b");
    assert_learns(&["0.50\n"], "n; -2.5 <= n <= 1000; decimals(n) = 2");
}

#[test]
fn learns_graphs() {
    let graphs = ["5 5\n1 2 7\n2 3 9\n3 4 9\n4 5 8\n1 3 8\n"];
    let layout = "n m; m times: u v w";
    assert_learns(
        &graphs,
        &format!("{layout}; 1 <= n <= 2e4; 1 <= m <= 3000; 1 <= u, v <= n; 1 <= w <= 10"),
    );
    assert_learns(
        &graphs,
        &format!(
            "{layout}; 2 <= n <= 1000; 1 <= m <= 5000; 1 <= u, v <= n; 0 <= w <= 1e6; \
             connected(n, u, v); simple(u, v); m <= n*(n-1)/2; n-1 <= m"
        ),
    );
    assert_learns(
        &["4\n1 2\n2 4\n3 4\n"],
        "n; n-1 times: u v; 2 <= n <= 1e4; 1 <= u, v <= n; tree(n, u, v)",
    );
}

#[test]
fn learns_words_and_grids() {
    assert_learns(&["abc\n"], "s; s in [0-9a-z]{2,5000}");
    assert_learns(
        &["3 4\n.S.#\n..#.\n#...\n"],
        r#"n m; n times: row; 1 <= n, m <= 200; row in [#.S]{m}; count(row, "S") = 1"#,
    );
    assert_learns(
        &["2 3\n7 8 9\n9 6 7\n"],
        "n m; n times: a[m]; 1 <= n, m <= 1000; 0 <= a <= 9; n*m <= 5000",
    );
}

#[test]
fn learns_a_limit_over_all_tests() {
    assert_learns(
        &["2\n3\n7 5 7\n2\n6 9\n"],
        "t; t times { n; a[n] }; 1 <= t <= 100; 1 <= n <= 2000; 1 <= a <= 1e9; sum(n) <= 5000",
    );
    assert_learns(
        &["5 6\n8 7\n0 0\n"],
        r#"until "0 0": x y; 1 <= count(x) <= 50; 1 <= x, y <= 99"#,
    );
}

#[test]
fn learns_sizes_that_are_least_only_together() {
    let examples = [
        "5 4\n1 2\n2 3\n3 4\n4 5\n4 5\n1 2\n2 3\n3 1\n3 4\n4 1\n0 0\n",
        "3 2\n1 2\n3 2\n0 0\n",
        "2 3\n1 2\n2 1\n1 2\n6 5\n1 2\n1 3\n1 4\n5 4\n6 5\n2 1\n2 1\n0 0\n",
    ];
    let truth = r#"until "0 0" { n m; m times: u v }; 1 <= count(n) <= 9; 1 <= n <= 50; 0 <= m <= 90;
        1 <= u, v <= n; connected(n, u, v); u != v"#;
    let truth = Spec::parse(truth).unwrap();
    let format = learned(&examples, |text| truth.read(text).is_ok());
    assert!(
        Spec::parse(&format).unwrap().read("1 0\n0 0\n").is_ok(),
        "{format}"
    );
}

#[test]
fn the_validator_chooses_between_layouts() {
    assert_learns(
        &["2\n7 8\n9 6\n"],
        "n; n times: x y; 1 <= n <= 500; 1 <= x, y <= 99",
    );
}

#[test]
fn probes_are_few_small_and_always_the_same() {
    let probes_of_a_run = || {
        let probes = Mutex::new(Vec::new());
        learned(&["3 4\n1 2 3\n9 8 7 6 5\nword\n"], |text| {
            probes.lock().unwrap().push(text.len());
            text.len() < 50_000
        });
        probes.into_inner().unwrap()
    };
    let probes = probes_of_a_run();
    assert!(probes.len() <= 600 && probes.iter().sum::<usize>() < 5 << 20);
    assert_eq!(probes, probes_of_a_run());
}

/// No probe that is made by repeating an example is valid, as its numbers must add up to 100.
fn complain_of_shares(text: &str, most_shares: Option<usize>) -> Reply {
    let numbers = Vec::from_iter(text.split_whitespace().map(|word| word.parse::<usize>()));
    let Ok(numbers) = numbers.into_iter().collect::<Result<Vec<_>, _>>() else {
        return Reply::Complaint("not a number".into());
    };
    let (&count, shares) = numbers.split_first().unwrap();
    if count == 0 || most_shares.is_some_and(|most| count > most) {
        Reply::Complaint(format!("n = {count} is out of range"))
    } else if shares.len() != count {
        Reply::Complaint(format!("expected {count} numbers"))
    } else if shares.iter().map(|&share| share as u128).sum::<u128>() != 100 {
        Reply::Complaint("the shares do not add up".into())
    } else {
        Reply::Valid
    }
}

#[test]
fn a_size_that_no_valid_probe_reaches_is_told_by_the_complaints() {
    let examples = ["3\n20 30 50\n", "4\n70 10 15 5\n"];
    let learned = |most_shares| {
        let validator = |text: &str| Ok(complain_of_shares(text, most_shares));
        on_one_line(&with_validator(&examples, &validator).unwrap().unwrap().text)
    };
    assert!(learned(Some(1250)).contains("n <= 1250;"));
    assert!(learned(None).contains("n <= 4;"));
}

#[test]
fn a_limit_that_nothing_tells_is_said_to_be_unknown() {
    let examples = ["3\n20 30 50\n", "4\n70 10 15 5\n"];
    let remarks = |most_shares| {
        let validator = |text: &str| Ok(complain_of_shares(text, most_shares));
        let inferred = with_validator(&examples, &validator).unwrap().unwrap();
        String::from_iter(inferred.remarks())
    };
    assert!(remarks(None).starts_with("the limit of n is unknown"));
    assert_eq!(remarks(Some(1250)), "");
}

#[test]
fn a_number_that_only_bounds_others_is_told_by_the_complaints_too() {
    let layout = "n g; g times: k a[k]; 2 <= n <= 1000; 1 <= g <= 50; 2 <= k <= n; 1 <= a <= n";
    let layout = Spec::parse(layout).unwrap();
    let validator = |text: &str| {
        if let Err(invalid) = layout.read(text) {
            return Ok(Reply::Complaint(invalid.rule));
        }
        let rows = text.lines().skip(1);
        let named =
            std::collections::BTreeSet::from_iter(rows.flat_map(|row| row.split(' ').skip(1)));
        Ok(match text.starts_with(&format!("{} ", named.len())) {
            true => Reply::Valid,
            false => Reply::Complaint("somebody is in no group".into()),
        })
    };
    let examples = ["6 2\n4 3 1 6 2\n3 5 4 1\n", "4 1\n4 2 4 3 1\n"];
    let text = with_validator(&examples, &validator).unwrap().unwrap().text;
    assert!(text.contains("<= 1000\n"), "{text}");
}

#[test]
fn a_range_that_the_validator_names_is_read() {
    let largest = Mutex::new(0);
    let validator = |text: &str| {
        let numbers = Vec::from_iter(text.split_whitespace().flat_map(str::parse::<i64>));
        let range = |index| {
            if index == 0 {
                1..=30_000
            } else {
                1..=7_000_000
            }
        };
        let mut places = numbers.iter().enumerate();
        largest
            .lock()
            .map(|mut most| *most = numbers.len().max(*most))
            .unwrap();
        Ok(
            match places.find(|(index, value)| !range(*index).contains(*value)) {
                Some((index, value)) => Reply::Complaint(format!(
                    "FAIL Integer {value} violates the range [1, {}] (stdin, line 1)",
                    range(index).end()
                )),
                None => silent_reply(numbers[0] + 1 == numbers.len() as i64),
            },
        )
    };
    let inferred = with_validator(&["3\n9 7 9\n"], &validator)
        .unwrap()
        .unwrap();
    assert_eq!(
        on_one_line(&inferred.text),
        "n; a[n]; 1 <= n <= 3e4; 1 <= a <= 7e6"
    );
    assert_eq!(largest.into_inner().unwrap(), 1 + 30_000);
}

#[test]
fn a_validators_error_ends_the_learning() {
    let outcome = with_validator(&["2\n5 6\n"], &|_| anyhow::bail!("interrupted"));
    assert_eq!(outcome.err().unwrap().to_string(), "interrupted");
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
fn odd_examples_are_read_or_refused() {
    const TOKENS: [&str; 20] = [
        "0",
        "1",
        "2",
        "3",
        "-1",
        "007",
        "1.5",
        "-0.25",
        "a",
        "가나",
        "\"\\",
        "]",
        "\n",
        "\n",
        "\n",
        "\n",
        "\t",
        "9223372036854775807",
        "-9223372036854775808",
        "0.0000000000000000000001",
    ];
    assert!(Guess::of(&[]).is_none());
    assert!(Guess::of(&[""]).is_none());
    for index in 0..60 {
        let mut entropy = crate::model::Entropy::new(1, "odd examples", index);
        let count = entropy.between(1, 2);
        let mut example = || {
            let length = entropy.below(9);
            let tokens: Vec<_> = (0..length)
                .map(|_| TOKENS[entropy.below(TOKENS.len())])
                .collect();
            tokens.join(" ").replace(" \n", "\n").replace("\n ", "\n") + "\n"
        };
        let texts: Vec<_> = (0..count).map(|_| example()).collect();
        let examples: Vec<_> = texts.iter().map(String::as_str).collect();
        let is_valid = |text: &str| {
            Ok(silent_reply(
                text.len() < 100 && text.len() as u64 % 5 != index % 7,
            ))
        };
        let formats = [
            Guess::of(&examples).map(Guess::into_wide),
            outline(&examples),
            with_validator(&examples, &is_valid).unwrap(),
        ];
        for Inferred { spec, text } in formats.into_iter().flatten() {
            for spec in [spec, Spec::parse(&text).unwrap()] {
                assert!(examples.iter().all(|example| spec.read(example).is_ok()));
            }
        }
    }
}

/// A path of many nodes, whose weights are small.
fn long_weighted_path() -> String {
    let edges = (1..10_000).map(|node| format!("{} {node} {}\n", node + 1, node % 9 + 1));
    format!("10000\n{}", edges.collect::<String>())
}

#[test]
fn small_values_are_not_taken_for_indexes() {
    assert_loose(
        &long_weighted_path(),
        "n; n-1 times: u v w; 0 <= n <= 1e6; 1 <= u, v <= n; 0 <= w <= 1e9; tree(n, u, v)",
    );
}

#[test]
fn learns_from_one_large_example() {
    assert_learns(
        &[&long_weighted_path()],
        "n; n-1 times: u v w; 2 <= n <= 2e4; 1 <= u, v <= n; 1 <= w <= 1000; tree(n, u, v)",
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
