//! Leaves out rules that the others imply, so that the format reads well.

use super::draft::Draft;
use super::formula::{FieldId, Formula};
use super::habit::{Comparison, Habit, Relation, Shape, Spot};
use crate::format::interval::Interval;

pub fn essential_habits(draft: &Draft) -> Vec<Habit> {
    let mut rest = draft.clone();
    // One at a time, so that two rules never vanish on each other's word.
    for habit in &draft.habits {
        rest.habits.retain(|other| other != habit);
        if !is_implied(&rest, habit) {
            rest.habits.push(habit.clone());
        }
    }
    rest.habits
}

fn is_implied(rest: &Draft, habit: &Habit) -> bool {
    let field = habit.subject();
    let has = |habit: Habit| rest.habits.contains(&habit);
    match habit {
        Habit::Compare(comparison) => is_comparison_implied(rest, *comparison),
        Habit::Remainder { modulus, .. } => {
            let is_finer = |other: &Habit| matches!(other, Habit::Remainder { modulus: finer, .. } if finer % modulus == 0);
            rest.fields[field].low == rest.fields[field].high
                || rest.is_listed_out(field)
                || rest.habits_of(field).any(is_finer)
        }
        Habit::NoLeadingZero(_) => {
            rest.is_listed_out(field) || !rest.fields[field].alphabet.contains(&'0')
        }
        Habit::DistinctPairs(first, second) => {
            has(Habit::Distinct(*first)) || has(Habit::Distinct(*second)) || is_simple(rest, field)
        }
        Habit::Graph(graph, Shape::Simple) => rest.is_tree(*graph),
        Habit::Graph(graph, Shape::Acyclic) => {
            let is_ordered = |each: Comparison| {
                each.formula == Formula::of(graph.from)
                    && matches!(each.relation, Relation::Above | Relation::Below)
            };
            rest.is_tree(*graph) || rest.comparisons(graph.to).any(is_ordered)
        }
        Habit::Cells { spot, .. } => {
            let is_border = |other: &Habit| {
                matches!(
                    other,
                    Habit::Cells {
                        spot: Spot::Border,
                        ..
                    }
                )
            };
            matches!(spot, Spot::First | Spot::Last) && rest.habits_of(field).any(is_border)
        }
        Habit::Lengths(_, Relation::AtMost | Relation::AtLeast, other) => {
            has(Habit::Lengths(field, Relation::Equal, *other))
        }
        _ => false,
    }
}

fn is_simple(draft: &Draft, field: FieldId) -> bool {
    let graph = draft.graph_of(field, Shape::Any);
    graph.is_some_and(|graph| draft.is_tree(graph))
        || draft.graph_of(field, Shape::Simple).is_some()
}

fn is_comparison_implied(rest: &Draft, comparison: Comparison) -> bool {
    let Comparison {
        field,
        relation,
        formula,
    } = comparison;
    let own = &rest.fields[field];
    let span = rest.span(field, formula);
    let is_apart = own.high < *span.start() || own.low > *span.end();
    let holds = |left: i64, right: i64| {
        relation.may_hold(Interval::point(left.into()), Interval::point(right.into()))
    };
    let follows_from_ranges = match relation {
        Relation::Equal => return false,
        Relation::Unequal => is_apart,
        Relation::AtMost | Relation::Below => holds(own.high, *span.start()),
        Relation::AtLeast | Relation::Above => holds(own.low, *span.end()),
    };
    let graph = rest.graph_of(field, Shape::Any);
    let forbids_loops = relation == Relation::Unequal
        && graph.is_some_and(|graph| formula == Formula::of(graph.from))
        && is_simple(rest, field);
    // A node's bound is spelled out, though `u < v <= n` implies it.
    let bounds_a_node = graph.is_some_and(|graph| {
        formula == Formula::of(graph.nodes) && relation.upper_gap() == Some(1 - graph.base)
    });
    let follows_from_another = rest
        .comparisons(field)
        .any(|other| implies(rest, other, comparison));
    let follows_from_next =
        relation == Relation::Below && is_below_bounded_node(rest, field, formula);
    !bounds_a_node
        && (follows_from_ranges || forbids_loops || follows_from_another || follows_from_next)
}

/// Whether `u < v <= formula`, where the field is `u`.
fn is_below_bounded_node(draft: &Draft, field: FieldId, formula: Formula) -> bool {
    draft.graph_of(field, Shape::Any).is_some_and(|graph| {
        let is_above = |each: Comparison| {
            each.relation == Relation::Above && each.formula == Formula::of(field)
        };
        formula == Formula::of(graph.nodes) && draft.comparisons(graph.to).any(is_above)
    })
}

/// Whether one comparison of a field implies another, given how their formulas compare.
fn implies(draft: &Draft, strong: Comparison, weak: Comparison) -> bool {
    let slack =
        |gap: fn(Relation) -> Option<i64>| Some(gap(strong.relation)? - gap(weak.relation)?);
    if weak.relation == Relation::Unequal {
        return strong.formula == weak.formula && strong.relation.is_strict();
    }
    let strong_most = match draft.fields[strong.field].site.group_length() {
        Some(length) if strong.formula == Formula::Place && weak.formula != Formula::Place => {
            length
        }
        _ => strong.formula,
    };
    let from_above = slack(Relation::upper_gap)
        .is_some_and(|slack| is_at_most(draft, strong_most, weak.formula, slack));
    let from_below = slack(Relation::lower_gap)
        .is_some_and(|slack| is_at_most(draft, weak.formula, strong.formula, slack));
    from_above || from_below
}

/// Whether `lesser <= greater + slack` always.
fn is_at_most(draft: &Draft, lesser: Formula, greater: Formula, slack: i64) -> bool {
    let is_stated = |field, formula, gap: fn(Relation) -> Option<i64>| {
        draft.comparisons(field).any(|each| {
            each.formula == formula && gap(each.relation).is_some_and(|gap| gap + slack >= 0)
        })
    };
    let is_stated = lesser
        .plain()
        .is_some_and(|field| is_stated(field, greater, Relation::upper_gap))
        || greater
            .plain()
            .is_some_and(|field| is_stated(field, lesser, Relation::lower_gap));
    let is_positive = |field: FieldId| draft.fields[field].low >= 1;
    let is_evident = match (lesser, greater) {
        (Formula::Shifted(one, less), Formula::Shifted(other, more)) => {
            one == other && less <= more
        }
        (Formula::Pairs(one), Formula::OrderedPairs(other)) => one == other,
        (Formula::Shifted(field, 0), Formula::Product(one, other)) => {
            [one, other].contains(&field) && is_positive(one) && is_positive(other)
        }
        _ => lesser == greater,
    };
    is_stated || (is_evident && slack >= 0)
}
