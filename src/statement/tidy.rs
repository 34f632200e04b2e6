//! Joins a value's separate bounds into one rule, and drops those that add nothing.

use super::formula::{Chain, Term};
use super::rules::{Bounds, Found, Rule};

/// What a rule such as `0 < n` bounds, and the least value that it allows.
fn lower_bound(rule: &Rule) -> Option<(&[Term], i128)> {
    let chain = rule.as_chain()?;
    let ([left, right], [relation @ ('≤' | '<')]) = (&chain.sides[..], &chain.relations[..])
    else {
        return None;
    };
    let [least] = &left[..] else { return None };
    Some((
        right,
        least.constant()?.checked_add((*relation == '<').into())?,
    ))
}

pub fn tidy(mut found: Vec<Found>) -> Vec<Found> {
    for at in (0..found.len()).rev() {
        let Some((terms, value)) = lower_bound(&found[at].rule) else {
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
        let is_upper = |other: &Found| {
            other.rule.as_chain().is_some_and(|chain| {
                matches!(chain.relations[..], ['≤' | '<']) && chain.sides[0] == terms
            })
        };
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
