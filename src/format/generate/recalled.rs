//! Wishes under the rules that look back: which kind of line comes, and which given value it repeats.

use super::numbers::uniform;
use super::patterns::Pattern;
use super::style::{Manner, Style};
use crate::format::interval::Interval;
use crate::format::model::{FieldId, Role, ScopeId, Step};
use crate::format::stock::{Gift, Stock};
use crate::format::view::{Probe, View};
use crate::format::walk::Walk;
use crate::model::Entropy;

/// How often a value is its least in place of a given one, for a rule such as `p = 0 or earlier(p, id)`.
const WAY_OUT_PERCENT: usize = 20;
/// Of the first inserts, the share that repeats a value. Later ones keep their pattern.
const TWIN_PERCENT: usize = 40;
/// A run starts with at least this many lines of any kind.
const HOVERING_ROWS: usize = 24;
/// How many lines go with the tide. The ebb is weaker, so that plain queries still come between.
const FLOOD_PERCENT: usize = 90;
const EBB_PERCENT: usize = 60;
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

/// `drawn` is what the field would be with no rule that looks back.
pub fn wish(
    walk: &Walk,
    field: FieldId,
    style: &Style,
    drawn: i128,
    allowed: Interval,
    entropy: &mut Entropy,
) -> i128 {
    let model = walk.model;
    if model.pools.is_empty() && model.drains.is_empty() {
        return drawn;
    }
    let pattern = style.pattern(model.written_as(field));
    if model.fields[field].role == Role::Choice {
        return match pattern {
            Pattern::Random => with_the_tide(walk, field, entropy).unwrap_or(drawn),
            // These leave kinds out, and a fault takes an insert, a delete and a query to show.
            Pattern::Few | Pattern::Sparse | Pattern::Equal => uniform(allowed, entropy),
            _ => drawn,
        };
    }
    let mut value = twin(walk, field, entropy).unwrap_or(drawn);
    for rule in model.fields[field]
        .completes
        .iter()
        .map(|&rule| &model.rules[rule])
    {
        for recall in rule.recalls() {
            let stock = &walk.stocks[recall.pool];
            let probe = Probe {
                field,
                values: Interval::point(value),
            };
            value = match rule.any_of.len() {
                _ if !recall.is_wanted => fresh(stock, value, allowed, entropy),
                2.. if View::new(walk, Some(probe)).may_hold(rule) => value,
                2.. if entropy.percent(WAY_OUT_PERCENT) => allowed.low,
                _ => pick(stock, pattern, allowed, entropy).map_or(value, |gift| gift.value),
            };
        }
    }
    value
}

/// Now and then, an insert of a value that is held already. Deleting one of two is a common fault.
fn twin(walk: &Walk, field: FieldId, entropy: &mut Entropy) -> Option<i128> {
    let mut pools = walk.model.pools.iter().zip(&walk.stocks);
    let (_, stock) = pools.find(|(pool, _)| pool.is_used_up && pool.givers.contains(&field))?;
    let held = stock.since(entropy.below(stock.given())).next()?;
    (stock.given() < HOVERING_ROWS && entropy.percent(TWIN_PERCENT)).then_some(held.value)
}

/// Kinds of line at random would keep a container nearly empty. So a long run hovers there only at
/// its start; then it fills the container, and then drains it.
fn with_the_tide(walk: &Walk, choice: FieldId, entropy: &mut Entropy) -> Option<i128> {
    let model = walk.model;
    let scope = model.fields[choice].scope;
    let frame = walk.frames[scope].as_ref()?;
    let row = frame.row - frame.run.start;
    let hovering = HOVERING_ROWS.max(frame.run.len() / 16);
    if row < hovering {
        return None;
    }
    let is_ebbing = row - hovering > frame.run.len() - row;
    let branches = model.scopes[scope]
        .steps
        .iter()
        .find_map(|step| match step {
            Step::Choice { field, branches } if *field == choice => Some(branches),
            _ => None,
        })?;
    let is_drain = |branch: &ScopeId| model.drains.contains(branch);
    let favoured = (0..)
        .zip(branches)
        .filter(|(_, branch)| is_drain(branch) == is_ebbing);
    let (index, _) = *entropy.pick(&Vec::from_iter(favoured))?;
    let percent = if is_ebbing {
        EBB_PERCENT
    } else {
        FLOOD_PERCENT
    };
    entropy.percent(percent).then_some(index)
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
