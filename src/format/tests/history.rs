//! `always`, `earlier` and `takes`.

use super::guarantees::{Guarantee, assert_refused, counted_lines, objection};
use super::{numbers, spec};

const MULTISET: &str =
    r#"q; q times: "+" x | "-" y | "?" z; 1 <= q <= 2e5; 1 <= x, z <= 1e9; takes(y, x)"#;
const BALLS: &str = r#"q; q times: "1" x c | "2" d; 1 <= q <= 2e5; 0 <= x <= 1e9
    1 <= c, d <= 1e9; always sum(d) <= sum(c)"#;

/// For each delete, where its value was among those held and how many those were. `None` if one
/// is not held. A line that starts with a digit starts a test.
fn deletes(text: &str) -> Option<Vec<(usize, usize)>> {
    let mut held = Vec::new();
    let mut deletes = Vec::new();
    for line in text.lines() {
        match line.split_once(' ') {
            Some(("+", value)) => held.push(value),
            Some(("-", value)) => {
                let place = held.iter().position(|&other| other == value)?;
                deletes.push((place, held.len()));
                held.remove(place);
            }
            Some(_) => {}
            None => held.clear(),
        }
    }
    Some(deletes)
}

fn deletes_are_held(text: &str) -> bool {
    deletes(text).is_some()
}

/// The balls that are left after each line.
fn balls(text: &str) -> Vec<i128> {
    let change = |line: &Vec<i128>| match line[..] {
        [1, _, added] => added,
        [2, taken] => -taken,
        _ => 0,
    };
    prefix_sums(numbers(text).iter().map(change))
}

fn prefix_sums(terms: impl IntoIterator<Item = i128>) -> Vec<i128> {
    let add = |sum: &mut i128, term| {
        *sum += term;
        Some(*sum)
    };
    terms.into_iter().scan(0, add).collect()
}

#[test]
fn a_delete_takes_the_oldest_the_newest_or_any_value() {
    let multiset = Guarantee::new(MULTISET, deletes_are_held);
    multiset.assert_reads_alike(&["+ 1", "+ 2", "- 1", "- 2", "? 1"], counted_lines);
    for text in multiset.exercise(1500) {
        assert!(text.starts_with("1500\n") && deletes(&text).unwrap().len() > 300);
    }
    let shapes = multiset.large(300, 5);
    let is_filled = |text: &String| deletes(text).unwrap().iter().any(|&(_, held)| held > 50);
    assert!(shapes.iter().all(is_filled));
    let has = |is_wanted: fn(&(usize, usize)) -> bool| {
        let mut lists = shapes.iter().filter_map(|text| deletes(text));
        lists.any(|list| list.iter().filter(|it| it.1 > 2 && is_wanted(it)).count() > 20)
    };
    assert!(has(|&(place, _)| place == 0));
    assert!(has(|&(place, held)| place == held - 1));
    assert!(has(|&(place, held)| 0 < place && place < held - 1));
}

#[test]
fn one_of_two_equal_values_is_deleted_even_among_large_ones() {
    let leaves_a_twin = |text: &&String| {
        text.match_indices("\n- ").any(|(at, _)| {
            let value = text[at + 3..].lines().next().unwrap();
            let count = |sign: &str| text[..=at].matches(&format!("{sign} {value}\n")).count();
            count("+") > count("-") + 1
        })
    };
    let multiset = Guarantee::new(MULTISET, deletes_are_held);
    let twins = multiset.small().iter().filter(leaves_a_twin).count();
    assert!(twins >= 12, "{twins}");
    assert!(leaves_a_twin(&&multiset.large(100, 1)[0]));
}

#[test]
fn an_insert_goes_with_its_delete() {
    let multiset = Guarantee::new(MULTISET, deletes_are_held);
    let input = &multiset.large(400, 1)[0];
    let last = input.lines().rfind(|line| line.starts_with('-')).unwrap();
    let shrunk = multiset.shrunk(input, |text| text.contains(last));
    assert_eq!(shrunk, format!("2\n{}\n{last}\n", last.replace('-', "+")));
}

#[test]
fn each_test_has_values_of_its_own_and_words_can_be_taken() {
    let format = r#"t; t times { q; q times: "+" x | "-" y }; 1 <= t <= 50; 1 <= q; sum(q) <= 300
        x, y in [a-z]{1,6}; takes(y, x)"#;
    let names = Guarantee::new(format, deletes_are_held);
    assert!(deletes(&names.exercise(300)[0]).unwrap().len() > 100);
    assert_eq!(objection(format, "2\n1\n+ ab\n1\n- ab\n").0, 5);
    let input = "1\n4\n+ xyz\n+ pq\n- xyz\n- pq\n";
    let shrunk = names.shrunk(input, |text| text.contains('-'));
    assert_eq!(shrunk, "1\n2\n+ a\n- a\n");
}

#[test]
fn a_set_is_never_given_what_it_holds() {
    let is_set = |text: &str| {
        let mut held = std::collections::HashSet::new();
        text.lines().all(|line| match line.split_once(' ') {
            Some(("+", value)) => held.insert(value),
            Some(("-", value)) => held.remove(value),
            _ => true,
        })
    };
    let format = format!("{MULTISET}; not takes(x, x)");
    let large = Guarantee::new(&format, is_set).exercise(500);
    assert!(large.iter().all(|text| text.starts_with("500\n")));
    assert!(spec(&format).read("3\n+ 1\n- 1\n+ 1\n").is_ok());
}

#[test]
fn a_list_gives_values_to_a_later_one() {
    let format = "n q; a[n]; b[q]; 1 <= n, q <= 200; 1 <= a <= 1e9; takes(b, a)";
    let is_part = |text: &str| {
        let [_, given, taken] = &numbers(text)[..] else {
            return false;
        };
        let count = |list: &[i128], value| list.iter().filter(|&other| other == value).count();
        taken.iter().all(|it| count(taken, it) <= count(given, it))
    };
    assert!(Guarantee::new(format, is_part).exercise(200)[0].starts_with("200 200\n"));
}

#[test]
fn earlier_may_have_a_way_out_and_never_means_the_same_line() {
    let format = "n; n times: id p; 1 <= n <= 200; 1 <= id <= 1e9; 0 <= p <= 1e9
        p = 0 or earlier(p, id)";
    let parents_are_known = |text: &str| {
        let lines = &numbers(text)[1..];
        let is_known = |at: usize| lines[..at].iter().any(|line| line[0] == lines[at][1]);
        (0..lines.len()).all(|at| lines[at][1] == 0 || is_known(at))
    };
    let large = Guarantee::new(format, parents_are_known).exercise(200);
    assert!((10..100).contains(&large[0].matches(" 0\n").count()));
    assert!(spec(format).read("3\n5 0\n6 5\n7 5\n").is_ok());
    assert_eq!(objection(format, "2\n5 0\n6 6\n").0, 3);
}

#[test]
fn a_line_that_is_taken_back_gives_and_takes_nothing() {
    let format = r#"q; q times: y "!" | x "?" | y; 1 <= q, x <= 9; takes(y, x)"#;
    assert!(spec(format).read("2\n5 ?\n5\n").is_ok());
    assert!(spec(format).read("3\n5 ?\n5\n5\n").is_err());
}

#[test]
fn running_sums_keep_their_bound_and_touch_it() {
    let never_short = |text: &str| balls(text).iter().all(|&left| left >= 0);
    let guarantee = Guarantee::new(BALLS, never_short);
    guarantee.assert_reads_alike(&["1 0 1", "1 9 3", "2 1", "2 2"], counted_lines);
    let large = guarantee.exercise(1000);
    let is_full = |text: &String| text.starts_with("1000\n") && text.matches("\n2 ").count() > 300;
    assert!(large.iter().all(is_full));
    let is_emptied = |text: &&String| balls(text)[1..].contains(&0);
    assert!(guarantee.small().iter().filter(is_emptied).count() > 20);
    let shrunk = guarantee.shrunk(&large[0], |text| text.matches("\n2 ").count() > 1);
    assert!(
        shrunk.len() <= "4\n1 0 1\n1 0 1\n2 1\n2 1\n".len(),
        "{shrunk}"
    );
}

#[test]
fn prefix_sums_stay_between_two_bounds() {
    let format = "n m; a[n]; 1 <= n <= 500; 1 <= m <= 20; |a| <= 5; always 0 <= sum(a) <= m";
    fn sums(text: &str) -> Vec<i128> {
        prefix_sums(numbers(text).remove(1))
    }
    let are_within = |text: &str| {
        sums(text)
            .iter()
            .all(|sum| (0..=numbers(text)[0][1]).contains(sum))
    };
    let random = &Guarantee::new(format, are_within).exercise(500)[0];
    assert!(sums(random).contains(&0) && sums(random).contains(&numbers(random)[0][1]));
}

#[test]
fn a_walk_that_must_come_back_still_leaves() {
    let format = "n; a[n]; 1 <= n <= 99; |a| <= 9; always sum(a) >= 0; sum(a) = 0";
    fn heights(text: &str) -> Vec<i128> {
        prefix_sums(numbers(text).remove(1))
    }
    let comes_back =
        |text: &str| heights(text).iter().all(|&it| it >= 0) && heights(text).pop() == Some(0);
    let random = &Guarantee::new(format, comes_back).large(99, 1)[0];
    assert!(heights(random).iter().any(|&height| height > 9));
}

#[test]
fn two_arrays_are_summed_side_by_side() {
    let format = "n; a[n]; b[n]; 1 <= n <= 99; 1 <= a, b <= 9; always sum(a - b) >= 1";
    let is_ahead = |text: &str| {
        let lines = numbers(text);
        let leads = prefix_sums(lines[1].iter().zip(&lines[2]).map(|(a, b)| a - b));
        leads.iter().all(|&lead| lead >= 1)
    };
    Guarantee::new(format, is_ahead).small();
    assert!(spec(format).read("2\n9 1\n1 8\n").is_ok());
    assert_eq!(objection(format, "2\n9 1\n1 9\n").0, 3);
}

#[test]
fn a_condition_may_ask_for_a_prime_or_forbid_one() {
    let format = "t n; t in {1, 2}; 2 <= n <= 999; if t = 1 then prime(n); t = 1 or not (prime(n))";
    let is_told = |text: &str| {
        let [t, n] = numbers(text)[0][..] else {
            return false;
        };
        (t == 1) == (2..n).all(|factor| n % factor != 0)
    };
    let small = Guarantee::new(format, is_told).small();
    assert!(small.iter().any(|text| text.starts_with('2')));
}

#[test]
fn a_sum_that_only_grows_leaves_room_for_its_later_rows() {
    let format = "n; a[n]; 1 <= n <= 1e5; 1 <= a <= 1e9; always sum(a) <= 300";
    let fits = |text: &str| numbers(text)[1].iter().sum::<i128>() <= 300;
    let large = Guarantee::new(format, fits).exercise(200);
    assert!(large.iter().all(|text| text.starts_with("200\n")));
}

#[test]
fn a_query_may_be_bounded_by_the_size_at_its_line() {
    let format = r#"q; q times: "push" x | "pop" | "get" k; 1 <= q <= 500; 1 <= x <= 9; 1 <= k <= q
        always count("pop") <= count(x); always k <= count(x) - count("pop")"#;
    let is_possible = |text: &str| {
        let mut size = 0;
        text.lines().skip(1).all(|line| {
            size += i32::from(line.starts_with("push")) - i32::from(line == "pop");
            line.strip_prefix("get ").map_or(0, |k| k.parse().unwrap()) <= size
        })
    };
    let stack = Guarantee::new(format, is_possible);
    stack.assert_reads_alike(
        &["push 1", "push 2", "pop", "get 1", "get 2"],
        counted_lines,
    );
    for text in stack.exercise(500) {
        assert!(text.matches("pop").count() > 80 && text.matches("get").count() > 80);
    }
    assert_eq!(objection(format, "3\npush 1\nget 2\npush 1\n").0, 3);
}

#[test]
fn a_broken_guarantee_is_shown_with_its_place_and_its_values() {
    let short =
        "the rule `always sum(d) <= sum(c)` is broken: sum(d) = 4 so far, sum(c) = 3 so far";
    assert_eq!(
        objection(BALLS, "3\n1 0 3\n2 4\n1 0 9\n"),
        (3, 1, short.into())
    );
    let gone = "the rule `takes(y, x)` is broken: y = 7";
    assert_eq!(
        objection(MULTISET, "3\n+ 7\n- 7\n- 7\n"),
        (4, 3, gone.into())
    );
}

#[test]
fn a_value_may_still_be_named_always() {
    assert!(spec("always; always <= 5; 1 <= always").read("5\n").is_ok());
}

#[test]
fn an_unbounded_count_is_read_at_any_size_and_its_limit_is_a_guess() {
    let spec = spec("t; t times: n; 1 <= t; unbounded(t); 1 <= n <= 9");
    let many = spec.read(&format!("1001\n{}", "5\n".repeat(1001))).unwrap();
    assert!(spec.reach(&many)[0].is_guessed);
}

#[test]
fn a_misuse_is_refused_at_its_place() {
    assert_refused(&[
        (
            "a[3]; b[3]; 1 <= a, b <= 9; always sum(b) <= sum(a)",
            "always",
            "sum the two together",
        ),
        ("x; y; 1 <= x, y <= 9; takes(y)", "takes", "two names"),
        (
            "x y; 1 <= x, y <= 9; earlier(y, x)",
            "x)",
            "no `x` is on a line before",
        ),
        (
            "x; y; 1 <= x <= 9; takes(y, w)",
            "w",
            "no line of the input",
        ),
        (
            "x; y; 1 <= x <= 9; y in [a]{2}; takes(y, x)",
            "y",
            "different kinds",
        ),
        ("3 times: x; 1 <= x <= 9; takes(x, x)", "takes", "give back"),
        (
            "x; y z; 1 <= x, y, z <= 9; z = 1 or earlier(y, x)",
            "z =",
            "decided at `y`",
        ),
        (
            "a[3]; k; 1 <= a, k <= 9; always sum(a) <= k",
            "always",
            "`k` is known only later",
        ),
        (
            "a[3]; 1 <= a <= 9; always sorted(a)",
            "always",
            "take only comparisons",
        ),
        (
            "a[3]; 1 <= a <= 9; not always sum(a) < 5",
            "always",
            "comes first",
        ),
        (
            r#"3 times: "a" | "b" x; 1 <= x <= 9; count("c") = 1"#,
            r#""c"#,
            "must start with",
        ),
    ]);
}
