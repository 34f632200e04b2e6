//! The decisions that hold for one whole input: its sizes, and how each name's values run.

use super::edges::Skeleton;
use super::shapes::{self, Pattern, Shape};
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
}

impl Style {
    /// `room` is the most bytes that the input should take.
    pub fn new(model: &Model, aim: &Aim, room: usize, entropy: &mut Entropy) -> Self {
        let shape = aim
            .shape
            .map(|index| &shapes::ALL[index % shapes::ALL.len()]);
        let mut style = Self {
            manners: value_manners(model, aim, shape, entropy),
            skeleton: shape.map(|shape| shape.skeleton),
        };
        let targets = size_targets(model, aim, shape, room, entropy);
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

    /// On a ladder, a number outside any repetition grows with the rung if it bounds other
    /// values, or if nothing else does.
    fn scale_lone_numbers(&mut self, model: &Model, aim: &Aim, entropy: &mut Entropy) {
        // Shapes past the first two take neighbours, since they would otherwise all be alike.
        const NEIGHBOURS: usize = 30;
        let bounds_others = |field: FieldId| {
            let inner = model.fields.iter().filter(|other| other.scope != ROOT);
            inner
                .flat_map(|other| &other.upper)
                .any(|bound| bound.reads(field))
        };
        for field in model
            .top_level_numbers()
            .filter(|field| !model.sizes.contains(field))
        {
            let declared = &model.fields[field];
            let target = declared
                .range
                .clamp(scale_of(aim).saturating_mul(10_i128.pow(declared.places())));
            if bounds_others(field)
                || (model.sizes.is_empty() && aim.shape.is_none_or(|shape| shape < 2))
            {
                self.manners[field] = Manner::Exactly(target);
            } else if model.sizes.is_empty() {
                self.manners[field] = Manner::Exactly(target - entropy.below(NEIGHBOURS) as i128);
            }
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
            Some(shape) => shape.pattern,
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
    room: usize,
    entropy: &mut Entropy,
) -> Vec<i128> {
    const BALANCES: [Balance; 5] = [
        Balance::Deep,
        Balance::Shallow,
        Balance::Even,
        Balance::First,
        Balance::Last,
    ];
    let scale = scale_of(aim);
    let most_rows = model
        .sizes
        .iter()
        .map(|&size| model.fields[size].range.clamp(scale).max(1));
    let is_small = most_rows.fold(1, i128::saturating_mul) <= UNPLANNED_ROWS;
    if is_small && shape.is_none() {
        return vec![scale; model.sizes.len()];
    }
    let is_short = shape.is_some_and(|shape| shape.pattern == Pattern::Least)
        && model.distinct.is_empty()
        && model.graphs.is_empty()
        && model
            .fields
            .iter()
            .all(|field| !field.is_number() || field.range.low >= 0);
    let goal = Goal {
        scale,
        balance: shape.map_or_else(
            || BALANCES[entropy.below(BALANCES.len())],
            |shape| shape.balance,
        ),
        bytes: room as i128,
        spelling: if is_short {
            Spelling::Shortest
        } else {
            Spelling::Longest
        },
    };
    let ranges = sizes::plan(model, goal);
    model.sizes.iter().map(|&size| ranges[size].low).collect()
}
