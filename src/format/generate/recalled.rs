//! Wishes for a name under `earlier` or `takes`: which of the given values it repeats.

use super::numbers::uniform;
use super::patterns::Pattern;
use super::style::{Manner, Style};
use crate::format::interval::Interval;
use crate::format::model::FieldId;
use crate::format::stock::{Gift, Stock};
use crate::format::walk::Walk;
use crate::model::Entropy;

/// Where the rule leaves a way out, as in `p = 0 or earlier(p, id)`, how often it is not taken.
const RECALLED_PERCENT: usize = 75;
/// Random values that are tried in place of one that must not be given already.
const FRESH_TRIES: usize = 4;

impl Style {
    /// The pattern of a field's values, which a rule that builds them reads in its own way.
    pub(super) fn pattern(&self, field: FieldId) -> Pattern {
        match self.manners[field] {
            Manner::Values { pattern, .. } => pattern,
            _ => Pattern::Random,
        }
    }
}

/// `drawn` is what the field would be with no such rule.
pub fn wish(
    walk: &Walk,
    field: FieldId,
    style: &Style,
    drawn: i128,
    allowed: Interval,
    entropy: &mut Entropy,
) -> i128 {
    let model = walk.model;
    let mut value = drawn;
    if model.pools.is_empty() {
        return value;
    }
    let pattern = style.pattern(model.written_as(field));
    for &rule in &model.fields[field].completes {
        let rule = &model.rules[rule];
        for recall in rule.recalls() {
            let stock = &walk.stocks[recall.pool];
            if !recall.is_wanted {
                value = fresh(stock, value, allowed, entropy);
            } else if rule.any_of.len() == 1 || entropy.percent(RECALLED_PERCENT) {
                value = pick(stock, pattern, allowed, entropy).map_or(value, |gift| gift.value);
            }
        }
    }
    value
}

/// A search from a value in the midst of given ones would have to step over each of them.
fn fresh(stock: &Stock, wish: i128, allowed: Interval, entropy: &mut Entropy) -> i128 {
    let is_fresh = |&value: &i128| stock.among(Interval::point(value)).next().is_none();
    let near = stock.given() as i128 * 2;
    let near = allowed.intersect(Interval::new(wish - near, wish + near));
    let others = (0..FRESH_TRIES).map(|_| uniform(near, entropy));
    let beyond = stock.among(allowed).next_back().map(|most| most.value + 1);
    let mut candidates = [wish].into_iter().chain(others).chain(beyond);
    candidates.find(is_fresh).unwrap_or(wish)
}

fn pick(stock: &Stock, pattern: Pattern, allowed: Interval, entropy: &mut Entropy) -> Option<Gift> {
    let oldest = || stock.since(0).next();
    let newest = || stock.since(0).next_back();
    let any = |entropy: &mut Entropy| {
        let later = stock.since(entropy.below(stock.given())).next();
        later.or_else(newest)
    };
    match pattern {
        Pattern::Least | Pattern::Simplest => stock.among(allowed).next(),
        Pattern::Most => stock.among(allowed).next_back(),
        // As from a queue, a stack, and both ends of a deque.
        Pattern::Rising => oldest(),
        Pattern::Falling => newest(),
        Pattern::Extremes | Pattern::Zigzag if entropy.percent(50) => oldest(),
        Pattern::Extremes | Pattern::Zigzag => newest(),
        // Every copy of one value, and then of another.
        Pattern::Equal | Pattern::Sparse => {
            let last = stock.last_spent().or_else(oldest)?;
            let copy = stock.among(Interval::point(last.value)).next();
            copy.or_else(|| any(entropy))
        }
        _ => any(entropy),
    }
}
