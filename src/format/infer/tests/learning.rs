//! The rules that are learned from a validator.

use super::*;
use std::sync::Mutex;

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
fn learns_from_one_large_example() {
    assert_learns(
        &[&long_weighted_path()],
        "n; n-1 times: u v w; 2 <= n <= 2e4; 1 <= u, v <= n; 1 <= w <= 1000; tree(n, u, v)",
    );
}
