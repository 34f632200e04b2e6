//! Leaves out rules that the others imply, so that the format reads well.

use super::model::Model;
use super::rule::{Comparison, Relation, Rule, Shape, Spot};
use super::term::{FieldId, Term};

pub fn essential_rules(model: &Model) -> Vec<Rule> {
    let mut rest = model.clone();
    // One at a time, so that two rules never vanish on each other's word.
    for rule in &model.rules {
        rest.rules.retain(|other| other != rule);
        if !is_implied(&rest, rule) {
            rest.rules.push(rule.clone());
        }
    }
    rest.rules
}

fn is_implied(rest: &Model, rule: &Rule) -> bool {
    let field = rule.subject();
    let has = |rule: Rule| rest.rules.contains(&rule);
    match rule {
        Rule::Compare(comparison) => is_comparison_implied(rest, *comparison),
        Rule::Remainder { modulus, .. } => {
            let is_finer = |other: &Rule| matches!(other, Rule::Remainder { modulus: finer, .. } if finer % modulus == 0);
            rest.fields[field].low == rest.fields[field].high
                || rest.is_listed_out(field)
                || rest.rules_of(field).any(is_finer)
        }
        Rule::NoLeadingZero(_) => {
            rest.is_listed_out(field) || !rest.fields[field].alphabet.contains(&'0')
        }
        Rule::DistinctPairs(first, second) => {
            has(Rule::Distinct(*first)) || has(Rule::Distinct(*second)) || is_simple(rest, field)
        }
        Rule::Graph(graph, Shape::Simple) => rest.is_tree(*graph),
        Rule::Graph(graph, Shape::Acyclic) => {
            let is_ordered = |each: Comparison| {
                each.term == Term::of(graph.from)
                    && matches!(each.relation, Relation::Above | Relation::Below)
            };
            rest.is_tree(*graph) || rest.comparisons(graph.to).any(is_ordered)
        }
        Rule::Cells { spot, .. } => {
            let is_border = |other: &Rule| {
                matches!(
                    other,
                    Rule::Cells {
                        spot: Spot::Border,
                        ..
                    }
                )
            };
            matches!(spot, Spot::First | Spot::Last) && rest.rules_of(field).any(is_border)
        }
        _ => false,
    }
}

fn is_simple(model: &Model, field: FieldId) -> bool {
    let graph = model.graph_of(field, Shape::Any);
    graph.is_some_and(|graph| model.is_tree(graph))
        || model.graph_of(field, Shape::Simple).is_some()
}

fn is_comparison_implied(rest: &Model, comparison: Comparison) -> bool {
    let Comparison {
        field,
        relation,
        term,
    } = comparison;
    let own = &rest.fields[field];
    let span = rest.span(field, term);
    let is_apart = own.high < *span.start() || own.low > *span.end();
    let follows_from_ranges = match relation {
        Relation::Equal => return false,
        Relation::Differs => is_apart,
        Relation::AtMost | Relation::Below => relation.holds(own.high, *span.start()),
        Relation::AtLeast | Relation::Above => relation.holds(own.low, *span.end()),
    };
    let graph = rest.graph_of(field, Shape::Any);
    let forbids_loops = relation == Relation::Differs
        && graph.is_some_and(|graph| term == Term::of(graph.from))
        && is_simple(rest, field);
    // A node's bound is spelled out, though `u < v <= n` implies it.
    let bounds_a_node = graph.is_some_and(|graph| {
        term == Term::of(graph.nodes) && relation.upper_gap() == Some(1 - graph.base)
    });
    let follows_from_another = rest
        .comparisons(field)
        .any(|other| implies(rest, other, comparison));
    let follows_from_next = relation == Relation::Below && is_below_bounded_node(rest, field, term);
    !bounds_a_node
        && (follows_from_ranges || forbids_loops || follows_from_another || follows_from_next)
}

/// Whether `u < v <= term`, where the field is `u`.
fn is_below_bounded_node(model: &Model, field: FieldId, term: Term) -> bool {
    model.graph_of(field, Shape::Any).is_some_and(|graph| {
        let is_above =
            |each: Comparison| each.relation == Relation::Above && each.term == Term::of(field);
        term == Term::of(graph.nodes) && model.comparisons(graph.to).any(is_above)
    })
}

/// Whether one comparison of a field implies another, given how their terms compare.
fn implies(model: &Model, strong: Comparison, weak: Comparison) -> bool {
    let slack =
        |gap: fn(Relation) -> Option<i64>| Some(gap(strong.relation)? - gap(weak.relation)?);
    if weak.relation == Relation::Differs {
        return strong.term == weak.term && strong.relation.is_strict();
    }
    let strong_most = match model.fields[strong.field].site.group_length() {
        Some(length) if strong.term == Term::Place && weak.term != Term::Place => length,
        _ => strong.term,
    };
    let from_above = slack(Relation::upper_gap)
        .is_some_and(|slack| is_at_most(model, strong_most, weak.term, slack));
    let from_below = slack(Relation::lower_gap)
        .is_some_and(|slack| is_at_most(model, weak.term, strong.term, slack));
    from_above || from_below
}

/// Whether `lesser <= greater + slack` always.
fn is_at_most(model: &Model, lesser: Term, greater: Term, slack: i64) -> bool {
    let is_stated = |field, term, gap: fn(Relation) -> Option<i64>| {
        model
            .comparisons(field)
            .any(|each| each.term == term && gap(each.relation).is_some_and(|gap| gap + slack >= 0))
    };
    let is_stated = lesser
        .plain()
        .is_some_and(|field| is_stated(field, greater, Relation::upper_gap))
        || greater
            .plain()
            .is_some_and(|field| is_stated(field, lesser, Relation::lower_gap));
    let is_positive = |field: FieldId| model.fields[field].low >= 1;
    let is_evident = match (lesser, greater) {
        (Term::Shifted(one, less), Term::Shifted(other, more)) => one == other && less <= more,
        (Term::Pairs(one), Term::OrderedPairs(other)) => one == other,
        (Term::Shifted(field, 0), Term::Product(one, other)) => {
            [one, other].contains(&field) && is_positive(one) && is_positive(other)
        }
        _ => lesser == greater,
    };
    is_stated || (is_evident && slack >= 0)
}
