//! Large inputs under rules that only a validator knows.

use super::{ARRAY, Search, kinds, lines, search};
use std::collections::HashMap;

/// Random large inputs never keep either rule.
#[test]
fn the_ladder_keeps_a_validators_rules_on_parents_and_on_sums() {
    let parents = search("n; p[n-1]; 2 <= n <= 3000; 1 <= p <= n").within(|input| {
        lines(input)[1]
            .iter()
            .zip(2..)
            .all(|(&parent, node)| parent < node)
    });
    assert!(parents.run().has(|input| kinds(&lines(input)[1]) > 2000));
    let sums = search(ARRAY).within(|input| lines(input)[1].iter().sum::<i64>() <= 1_000_000);
    assert!(
        sums.run()
            .has(|input| lines(input)[0] == [3000] && kinds(&lines(input)[1]) > 50)
    );
}

#[test]
fn a_rule_that_only_the_largest_inputs_break_is_kept_too() {
    let sums = search("n; a[n]; 1 <= n <= 3000; 1 <= a <= 1000")
        .within(|input| lines(input)[1].iter().sum::<i64>() <= 600_000);
    assert!(
        sums.run()
            .has(|input| lines(input)[0] == [3000] && kinds(&lines(input)[1]) > 50)
    );
}

/// Random rows break each rule, and rows that are all alike break it too or show nothing.
#[test]
fn a_small_valid_input_is_grown_to_the_limits_where_random_ones_are_refused() {
    let brackets = Search {
        samples: &["6\n(()())\n"],
        ..search("n; s; 2 <= n <= 3000; s in [()]{n}")
    };
    let is_balanced = |input: &str| {
        let step = |depth: usize, mark| match mark {
            '(' => Some(depth + 1),
            ')' => depth.checked_sub(1),
            _ => Some(depth),
        };
        input.chars().try_fold(0, step) == Some(0)
    };
    assert!(
        brackets
            .within(is_balanced)
            .run()
            .has(|input| input.len() > 2900)
    );

    let gaps = Search {
        samples: &["7 5\n2 3 -9\n1 2 5\n3 1 4\n6 2 5\n1 2 5\n"],
        ..search("n m; m times: u v gap; 2 <= n, m <= 3000; 1 <= u, v <= n; u != v; |gap| <= 99")
    };
    let gaps_agree = |input: &str| {
        let mut at = HashMap::new();
        lines(input)[1..].iter().all(|row| {
            let from = at.get(&row[1]).map_or(0, |to| to - row[2]);
            let from = *at.entry(row[0]).or_insert(from);
            row[2] != 0 && *at.entry(row[1]).or_insert(from + row[2]) == from + row[2]
        })
    };
    let is_large_with_a_cycle = |input: &str| {
        let rows = &lines(input)[1..];
        let nodes = kinds(rows.iter().flat_map(|row| &row[..2]));
        rows.len() > 2900 && kinds(rows) >= nodes && nodes > 2
    };
    assert!(gaps.within(gaps_agree).run().has(is_large_with_a_cycle));
}

#[test]
fn a_search_warns_if_the_validator_refused_every_input_at_the_limits() {
    let lenient = search(ARRAY).within(|input| lines(input)[0][0] <= 3000);
    assert!(!lenient.run().warnings.contains("at the limits was refused"));
    let strict = search(ARRAY).within(|input| lines(input)[0][0] <= 600);
    assert!(strict.run().warnings.contains("at the limits was refused"));
}
