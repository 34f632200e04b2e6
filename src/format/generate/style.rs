//! The decisions that hold for one whole input: its sizes, and how each name's values run.

use super::edges::{Direction, Skeleton};
use super::shapes::{Pattern, SHAPES, Shape};
use super::{Aim, Scale};
use crate::format::interval::{Interval, MAX_MAGNITUDE};
use crate::format::model::{FieldId, Model, ROOT, Role};
use crate::format::sizes::{self, Balance, Goal, Spelling};
use crate::model::Entropy;

/// Of inputs in mixed styles, the share with only small numbers, as a brute force needs.
const TAME_PERCENT: usize = 65;
/// Of the sizes in an input that is not all at its scale, the share that still is.
const FULL_SIZE_PERCENT: usize = 25;
/// Inputs with fewer rows than this need no plan: each size just takes what is left for it.
const UNPLANNED_ROWS: i128 = 10_000;
/// Lists and classes up to this long are used in full even in a tame input.
const SHORT_LIST: usize = 6;

/// Repeats make a pattern more likely.
const MIXED_PATTERNS: [Pattern; 20] = {
    use Pattern::*;
    [
        Random, Random, Random, Random, Random, Random, Random, Random, Few, Few, Few, Sparse,
        Sparse, Rising, Falling, Equal, Extremes, Zigzag, Least, Most,
    ]
};
/// For half of the numbers in an input that is not tame.
const WILD_PATTERNS: [Pattern; 6] = {
    use Pattern::*;
    [Notable, Notable, Notable, AnyLength, Most, Extremes]
};

/// How one field is drawn.
#[derive(Clone, Copy)]
pub enum Manner {
    /// Aims at this value.
    Exactly(i128),
    /// A size that varies from row to row.
    UpTo(i128),
    /// Each row is a node of the skeleton, and names its parent.
    Parents,
    /// Stays within `span` of its value nearest to zero, or of its first member.
    Values { pattern: Pattern, span: i128 },
}

pub struct Style {
    /// For each field.
    pub manners: Vec<Manner>,
    /// With none, each graph takes one at random.
    pub skeleton: Option<Skeleton>,
    pub direction: Option<Direction>,
}

impl Style {
    pub fn new(model: &Model, aim: &Aim, entropy: &mut Entropy) -> Self {
        let shape = aim.shape.map(Shape::numbered);
        let shape = shape.as_ref();
        let mut style = Self {
            manners: value_manners(model, aim, shape, entropy),
            skeleton: shape.map(|shape| shape.skeleton),
            direction: shape.and_then(|shape| shape.direction),
        };
        let targets = size_targets(model, aim, shape, entropy);
        let is_exact = matches!(aim.size, Scale::Exactly(_));
        let is_full = is_exact || entropy.percent(50);
        for (&field, target) in model.sizes.iter().zip(targets) {
            style.manners[field] = match aim.size {
                Scale::UpTo(0 | 1) => Manner::Exactly(0),
                _ if is_full || entropy.percent(FULL_SIZE_PERCENT) => Manner::Exactly(target),
                _ => Manner::UpTo(target),
            };
        }
        if is_exact {
            style.scale_lone_numbers(model, aim, entropy);
        }
        style
    }

    /// On a ladder, a number grows with the rung if it bounds the values of a repetition, as a
    /// size would. With no sizes at all, the others grow too, but a mixed shape leaves them to its patterns.
    fn scale_lone_numbers(&mut self, model: &Model, aim: &Aim, entropy: &mut Entropy) {
        // Shapes past the first two take neighbours, since they would otherwise all be alike.
        const NEIGHBOURS: usize = 30;
        let bounds_rows = |field: FieldId| {
            let around = model.repetition_around(model.fields[field].scope);
            let others = model.fields.iter();
            let inner = others.filter(|other| model.repetition_around(other.scope) != around);
            inner
                .flat_map(|other| &other.upper)
                .any(|bound| bound.reads(field))
        };
        for (field, declared) in model.fields.iter().enumerate() {
            if !declared.is_number() || model.sizes.contains(&field) {
                continue;
            }
            let is_alone = model.sizes.is_empty() && declared.scope == ROOT;
            let shortfall = match aim.shape.unwrap_or(0) {
                _ if bounds_rows(field) => 0,
                0 | 1 if is_alone => 0,
                shape if is_alone && shape < SHAPES.len() => entropy.below(NEIGHBOURS),
                _ => continue,
            };
            let target = scale_of(aim).saturating_mul(10_i128.pow(declared.places()));
            self.manners[field] = Manner::Exactly(declared.range.clamp(target) - shortfall as i128);
        }
    }
}

fn scale_of(aim: &Aim) -> i128 {
    match aim.size.count() {
        u64::MAX => MAX_MAGNITUDE,
        count => count.into(),
    }
}

fn value_manners(
    model: &Model,
    aim: &Aim,
    shape: Option<&Shape>,
    entropy: &mut Entropy,
) -> Vec<Manner> {
    let scale = scale_of(aim);
    let is_mixed_small = shape.is_none() && matches!(aim.size, Scale::UpTo(_));
    let is_tame = aim.tame || (is_mixed_small && entropy.percent(TAME_PERCENT));
    let mut manners = Vec::with_capacity(model.fields.len());
    for (id, field) in model.fields.iter().enumerate() {
        let is_wild = !is_tame && field.is_number();
        let pattern = match shape {
            _ if matches!(aim.size, Scale::UpTo(0 | 1)) => Pattern::Simplest,
            // One kind of query alone seldom prints anything.
            Some(_) if field.role == Role::Choice => Pattern::Random,
            Some(shape) => shape.pattern(id),
            None if is_wild && entropy.percent(50) => {
                WILD_PATTERNS[entropy.below(WILD_PATTERNS.len())]
            }
            None => MIXED_PATTERNS[entropy.below(MIXED_PATTERNS.len())],
        };
        let span = if !is_tame || field.role == Role::Choice {
            Interval::UNBOUNDED.high
        } else if field.members.is_empty() {
            let units = [scale.min(3), scale, scale, 3 * scale][entropy.below(4)];
            units
                .saturating_mul(10_i128.pow(field.places()))
                .min(MAX_MAGNITUDE)
        } else if field.members.len() > SHORT_LIST && entropy.percent(50) {
            entropy.between(1, 3) as i128
        } else {
            field.members.len() as i128
        };
        let conceded = aim
            .concession
            .and_then(|concession| concession.manner(model, id, pattern));
        manners.push(conceded.unwrap_or(Manner::Values { pattern, span }));
    }
    manners
}

/// What each of the model's sizes aims at.
fn size_targets(
    model: &Model,
    aim: &Aim,
    shape: Option<&Shape>,
    entropy: &mut Entropy,
) -> Vec<i128> {
    let scale = scale_of(aim);
    let most_rows = model
        .sizes
        .iter()
        .map(|&size| model.fields[size].range.clamp(scale).max(1));
    let is_small = most_rows.fold(1, i128::saturating_mul) <= UNPLANNED_ROWS;
    if is_small && shape.is_none() {
        return vec![scale; model.sizes.len()];
    }
    let balance = shape.map_or_else(|| Balance::any(entropy), |shape| shape.balance);
    let ranges = sizes::plan(model, goal(model, aim, balance));
    model.sizes.iter().map(|&size| ranges[size].low).collect()
}

pub fn goal(model: &Model, aim: &Aim, balance: Balance) -> Goal {
    let is_least =
        |shape: Shape| (0..model.fields.len()).all(|field| shape.pattern(field) == Pattern::Least);
    let is_short = aim.shape.map(Shape::numbered).is_some_and(is_least)
        && model.distinct.is_empty()
        && model.graphs.is_empty()
        && model
            .fields
            .iter()
            .all(|field| !field.is_number() || field.range.low >= 0);
    Goal {
        scale: scale_of(aim),
        balance,
        bytes: aim.room as i128,
        most_tests: aim.most_tests.into(),
        spelling: if is_short {
            Spelling::Shortest
        } else {
            Spelling::Longest
        },
    }
}
