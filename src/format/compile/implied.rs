//! Adds rules that follow from the stated ones. They let an early choice leave room for later
//! ones, such as a count that distinct values can fill.

use crate::format::expr::{Comparison, Expr, Operator, Relation};
use crate::format::model::{Check, FieldId, Model, Rule, ScopeId, Trend};
use crate::format::syntax::Source;

/// Bounds on each side of a field that its number of values is worked out from.
const USED_BOUNDS: usize = 3;

struct Implied {
    any_of: Vec<Comparison>,
    scope: ScopeId,
    source: Source,
}

impl Implied {
    fn at_most(left: Expr, right: Expr, scope: ScopeId, source: &Source) -> Self {
        let any_of = vec![Comparison::new(left, Relation::AtMost, right)];
        Self {
            any_of,
            scope,
            source: source.clone(),
        }
    }
}

pub fn add_rules(model: &mut Model) {
    let backward = model
        .rules
        .iter()
        .filter_map(|rule| looking_back(model, rule))
        .collect();
    add(model, backward);
    let mut implied = Vec::new();
    for index in 0..model.rules.len() {
        if let Some((field, trend)) = trend(&model.rules[index]) {
            let known = model.fields[field].trend.get_or_insert(trend);
            known.is_strict |= trend.is_strict;
            if trend.is_strict {
                implied.extend(room_to_climb(
                    model,
                    field,
                    trend,
                    &model.rules[index].source,
                ));
            }
        }
    }
    for distinct in model
        .distinct
        .iter()
        .filter(|distinct| distinct.rows == distinct.over)
    {
        implied.extend(room_to_differ(model, &distinct.fields, &distinct.source));
        if let [field] = distinct.fields[..]
            && let Some(trend) = &mut model.fields[field].trend
        {
            trend.is_strict = true;
            let trend = *trend;
            implied.extend(room_to_climb(model, field, trend, &distinct.source));
        }
    }
    implied.extend(room_for_edges(model));
    add(model, implied);
}

fn add(model: &mut Model, implied: Vec<Implied>) {
    for rule in implied {
        model.add_rule(rule.any_of, rule.scope, &rule.source, Check::Never);
    }
}

/// Restates `a[i] < a[i+1]` as `a[i-1] < a[i]`, which bounds a value by those already chosen.
fn looking_back(model: &Model, rule: &Rule) -> Option<Implied> {
    let scope = rule.scope;
    let offset = |part: &Expr| match part {
        Expr::Field(field) if model.fields[*field].scope == scope => Some(0),
        Expr::Element(field, places)
            if model.fields[*field].scope == scope && places.len() == 1 =>
        {
            places[0].offset_from(scope)
        }
        _ => None,
    };
    let offsets: Vec<_> = rule.parts().filter_map(offset).collect();
    let furthest = *offsets.iter().max().filter(|&&furthest| furthest > 0)?;
    // With no such element, the first rows would come under a rule that they were free of.
    offsets.iter().find(|&&offset| offset <= 0)?;
    let shifted = |part: &Expr| match (part.field(), offset(part)) {
        (Some(field), Some(offset)) if offset == furthest => Some(Expr::Field(field)),
        (Some(field), Some(offset)) => {
            let place = Expr::Position(scope).plus(offset.saturating_sub(furthest));
            Some(Expr::Element(field, vec![place]))
        }
        _ => (*part == Expr::Position(scope)).then(|| part.clone().plus(-furthest)),
    };
    let any_of = rule.any_of.iter().map(|one| one.rewritten(&shifted));
    Some(Implied {
        any_of: any_of.collect(),
        scope,
        source: rule.source.clone(),
    })
}

/// The field that a rule compares with its own previous value.
fn trend(rule: &Rule) -> Option<(FieldId, Trend)> {
    let [comparison] = rule.any_of.as_slice() else {
        return None;
    };
    let field = rule.parts().find_map(Expr::field)?;
    let solved = comparison.solved_for(field)?;
    let Expr::Element(previous, places) = &solved.right else {
        return None;
    };
    let is_previous =
        *previous == field && places.len() == 1 && places[0].offset_from(rule.scope) == Some(-1);
    let trend = match solved.relation {
        Relation::Equal | Relation::Unequal => return None,
        relation => Trend {
            is_rising: matches!(relation, Relation::AtLeast | Relation::Above),
            is_strict: matches!(relation, Relation::Below | Relation::Above),
        },
    };
    is_previous.then_some((field, trend))
}

/// The least and greatest value that a field may take throughout its run.
fn extent(model: &Model, field: FieldId) -> [Expr; 2] {
    let field = &model.fields[field];
    let tightest = |bounds: &[Expr], operator, constant| {
        let fixed = bounds
            .iter()
            .filter(|bound| model.is_fixed_during(bound, field.scope));
        let join = |tightest: Expr, bound: &Expr| tightest.join(operator, bound.clone());
        fixed.take(USED_BOUNDS).fold(Expr::Constant(constant), join)
    };
    [
        tightest(&field.lower, Operator::Max, field.range.low),
        tightest(&field.upper, Operator::Min, field.range.high),
    ]
}

fn room_to_differ(model: &Model, fields: &[FieldId], source: &Source) -> Option<Implied> {
    let mut combinations = Expr::Constant(1);
    for &field in fields {
        let declared = &model.fields[field];
        let [least, most] = extent(model, field);
        let values = match declared.members_in(declared.range).len() {
            _ if declared.total().is_some() => return None,
            0 => most
                .join(Operator::Subtract, least)
                .plus(1)
                .join(Operator::Max, Expr::Constant(0)),
            members => Expr::Constant(members as i128),
        };
        combinations = values.join(Operator::Multiply, combinations);
    }
    let rows = &model.scopes[model.fields[*fields.first()?].scope];
    Some(Implied::at_most(
        rows.count.clone(),
        combinations,
        rows.parent,
        source,
    ))
}

/// Values that rise strictly must each leave one value for every row after them.
fn room_to_climb(model: &Model, field: FieldId, trend: Trend, source: &Source) -> Vec<Implied> {
    let scope = model.fields[field].scope;
    let [least, most] = extent(model, field);
    let rows_left = model.scopes[scope]
        .count
        .clone()
        .join(Operator::Subtract, Expr::Position(scope));
    let leaves_room = if trend.is_rising {
        Implied::at_most(
            Expr::Field(field),
            most.join(Operator::Subtract, rows_left),
            scope,
            source,
        )
    } else {
        Implied::at_most(
            least.join(Operator::Add, rows_left),
            Expr::Field(field),
            scope,
            source,
        )
    };
    [leaves_room]
        .into_iter()
        .chain(room_to_differ(model, &[field], source))
        .collect()
}

fn room_for_edges(model: &Model) -> Vec<Implied> {
    let mut implied = Vec::new();
    for graph in &model.graphs {
        let edges = &model.scopes[graph.rows];
        let others = graph.nodes.clone().plus(-1);
        let ordered_pairs = graph.nodes.clone().join(Operator::Multiply, others.clone());
        if let Some(source) = &graph.connected {
            implied.push(Implied::at_most(
                others,
                edges.count.clone(),
                edges.parent,
                source,
            ));
        }
        if let Some(source) = &graph.simple {
            let pairs = ordered_pairs
                .clone()
                .join(Operator::Divide, Expr::Constant(2));
            implied.push(Implied::at_most(
                edges.count.clone(),
                pairs,
                edges.parent,
                source,
            ));
        }
        if let Some(source) = graph.simple.as_ref().or(graph.acyclic.as_ref()) {
            let any_edge = edges.count.clone().join(Operator::Min, Expr::Constant(1));
            implied.push(Implied::at_most(
                any_edge,
                ordered_pairs,
                edges.parent,
                source,
            ));
        }
    }
    implied
}
