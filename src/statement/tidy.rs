//! Joins a value's separate bounds into one rule, and drops those that add nothing.

use super::formula::{Chain, Term};
use super::rules::{Bounds, Found, Rule};

/// `1 ≤ n` as `(n, 1, false)`, and `n < 9` as `(n, 8, true)`.
fn single_bound(rule: &Rule) -> Option<(&[Term], i128, bool)> {
    let chain = rule.as_chain()?;
    let ([left, right], [relation @ ('≤' | '<')]) = (&chain.sides[..], &chain.relations[..])
    else {
        return None;
    };
    let step = i128::from(*relation == '<');
    match (&left[..], &right[..]) {
        ([least], _) if let Some(least) = least.constant() => {
            Some((right, least.checked_add(step)?, false))
        }
        (_, [most]) => Some((left, most.constant()?.checked_sub(step)?, true)),
        _ => None,
    }
}

pub fn tidy(mut found: Vec<Found>) -> Vec<Found> {
    for at in (0..found.len()).rev() {
        let Some((terms, value, false)) = single_bound(&found[at].rule) else {
            continue;
        };
        let others = found.iter().enumerate().filter(|(other, _)| *other != at);
        let bounds = Bounds::of(&others.map(|(_, other)| &other.rule).collect::<Vec<_>>());
        let is_known = |term: &Term| {
            bounds
                .lower
                .get(&term.to_string())
                .is_some_and(|known| *known >= Some(value))
        };
        let is_upper = |other: &Found| matches!(single_bound(&other.rule), Some((same, _, true)) if same == terms);
        if terms.iter().all(is_known) {
            found.remove(at);
        } else if let Some(upper) = found
            .iter()
            .position(|other| other.clause == found[at].clause && is_upper(other))
            && let (Rule::Chain(low), Rule::Chain(high)) = (&found[at].rule, &found[upper].rule)
        {
            found[upper].rule = Rule::Chain(Chain {
                sides: [&low.sides[..], &high.sides[1..]].concat(),
                relations: [&low.relations[..], &high.relations[..]].concat(),
            });
            found.remove(at);
        }
    }
    found
}
