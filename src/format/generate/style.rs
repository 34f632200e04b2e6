//! The decisions that hold for one whole input: its sizes, and how each name's values run.

use super::edges::{Direction, Skeleton};
use super::patterns::Pattern;
use super::recipe::{Design, Fill};
use super::{Aim, Scale};
use crate::format::interval::{Interval, MAX_MAGNITUDE};
use crate::format::model::{Field, Model, Role};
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
/// Of pairs that no rule calls edges, the share that is drawn as edges: they may be something else.
const EDGES_PERCENT: usize = 60;
/// Of the names that index rows, the share that is drawn as a tree's parents, as a validator may demand.
const PARENTS_PERCENT: usize = 20;
/// Keeps the sum of a million values within an `int`.
const SMALL_SPAN: i128 = 100;
/// How far below the scale a number may be that is nearly full. A prime is likely to be this near.
const NEAR: usize = 30;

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
    /// How often pairs that no rule calls edges are drawn as edges.
    pub edges_percent: usize,
    /// Gives each name random numbers of its own, so that a change of one pattern leaves the
    /// other names as they were, and a climber sees the worth of the change and not of luck.
    pub seed: Option<u64>,
}

impl Style {
    /// Each name gets a pattern at random.
    pub fn any(model: &Model, aim: &Aim, entropy: &mut Entropy) -> Self {
        let is_exact = matches!(aim.size, Scale::Exactly(_));
        let is_least = matches!(aim.size, Scale::UpTo(0 | 1));
        let is_tame = aim.tame || (!is_exact && entropy.percent(TAME_PERCENT));
        let manner = |(id, field): (_, &Field)| {
            let pattern = if is_least {
                Pattern::Simplest
            } else if model.may_be_parents(id) && entropy.percent(PARENTS_PERCENT) {
                return Manner::Parents;
            } else if !is_tame && field.is_number() && entropy.percent(50) {
                WILD_PATTERNS[entropy.below(WILD_PATTERNS.len())]
            } else {
                MIXED_PATTERNS[entropy.below(MIXED_PATTERNS.len())]
            };
            let span = span(field, aim, is_tame, entropy);
            Manner::Values { pattern, span }
        };
        let mut manners: Vec<_> = model.fields.iter().enumerate().map(manner).collect();
        let targets = any_sizes(model, aim, entropy);
        let is_full = is_exact || entropy.percent(50);
        for (&field, target) in model.sizes.iter().zip(targets) {
            manners[field] = if is_least {
                Manner::Exactly(0)
            } else if is_full || entropy.percent(FULL_SIZE_PERCENT) {
                Manner::Exactly(target)
            } else {
                Manner::UpTo(target)
            };
        }
        Self {
            manners,
            skeleton: None,
            direction: None,
            edges_percent: EDGES_PERCENT,
            seed: None,
        }
    }

    /// What a recipe comes to at one size.
    pub(super) fn of(design: &Design, model: &Model, aim: &Aim, entropy: &mut Entropy) -> Self {
        let seed = Some(entropy.word());
        let planned = sizes::plan(model, design.goal(model, aim));
        let manner = |(id, field): (_, &Field)| {
            let is_size = model.sizes.contains(&id);
            let full = if is_size {
                planned[id].low
            } else {
                let unit = 10_i128.pow(field.places());
                field.range.clamp(aim.scale().saturating_mul(unit))
            };
            let values = |pattern, span| Manner::Values { pattern, span };
            match design.fills[id] {
                Fill::Drawn(pattern) => values(pattern, span(field, aim, aim.tame, entropy)),
                Fill::Small(pattern) => values(pattern, SMALL_SPAN),
                Fill::Full => Manner::Exactly(full),
                Fill::NearlyFull => Manner::Exactly(full - entropy.below(NEAR) as i128),
                Fill::Half => Manner::Exactly(full / 2),
                Fill::Parents => Manner::Parents,
                // These two are for rows that the example lacks.
                Fill::Copied if is_size => Manner::Exactly(0),
                Fill::Copied => values(Pattern::Simplest, Interval::UNBOUNDED.high),
            }
        };
        Self {
            manners: model.fields.iter().enumerate().map(manner).collect(),
            skeleton: design.edges.map(|edges| edges.skeleton),
            direction: design.edges.and_then(|edges| edges.direction),
            edges_percent: if design.edges.is_some() { 100 } else { 0 },
            seed,
        }
    }
}

impl Aim<'_> {
    fn scale(&self) -> i128 {
        match self.size.count() {
            u64::MAX => MAX_MAGNITUDE,
            count => count.into(),
        }
    }

    pub(super) fn goal(&self, balance: Balance) -> Goal {
        Goal {
            scale: self.scale(),
            balance,
            bytes: self.room as i128,
            most_tests: self.most_tests.into(),
            spelling: Spelling::Longest,
        }
    }
}

/// How far a field's values may lie from the one nearest to zero, or from its first member.
fn span(field: &Field, aim: &Aim, is_tame: bool, entropy: &mut Entropy) -> i128 {
    if !is_tame || field.role == Role::Choice {
        Interval::UNBOUNDED.high
    } else if field.members.is_empty() {
        let scale = aim.scale();
        let units = [scale.min(3), scale, scale, 3 * scale][entropy.below(4)];
        units
            .saturating_mul(10_i128.pow(field.places()))
            .min(MAX_MAGNITUDE)
    } else if field.members.len() > SHORT_LIST && entropy.percent(50) {
        entropy.between(1, 3) as i128
    } else {
        field.members.len() as i128
    }
}

/// What each of the model's sizes aims at, under a balance at random.
fn any_sizes(model: &Model, aim: &Aim, entropy: &mut Entropy) -> Vec<i128> {
    let scale = aim.scale();
    let most_rows = model
        .sizes
        .iter()
        .map(|&size| model.fields[size].range.clamp(scale).max(1));
    if most_rows.fold(1, i128::saturating_mul) <= UNPLANNED_ROWS {
        return vec![scale; model.sizes.len()];
    }
    let ranges = sizes::plan(model, aim.goal(Balance::any(entropy)));
    model.sizes.iter().map(|&size| ranges[size].low).collect()
}
