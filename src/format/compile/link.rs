//! Tells each field which rules bear on it, and what range they leave it.

use crate::format::expr::{Expr, Relation};
use crate::format::interval::{Interval, MAX_MAGNITUDE};
use crate::format::model::{
    Basis, Check, FieldId, Model, ROOT, Role, Rule, RuleId, ScopeId, ScopeKind, Step,
};
use crate::format::narrow::Narrower;
use crate::format::syntax::Mistake;
use crate::format::walk::Walk;
use std::collections::BTreeSet;
use std::mem::replace;

/// How often an `until` is generated to repeat, at most, if no rule says.
const DEFAULT_REPETITIONS: i128 = 1000;

pub fn link(model: &mut Model) -> Result<(), Mistake> {
    for field in &mut model.fields {
        field.lower.clear();
        field.upper.clear();
        field.tests.clear();
        field.completes.clear();
    }
    for scope in &mut model.scopes {
        scope.row_rules.clear();
    }
    for (order, field) in fields_in_order(model, ROOT).into_iter().enumerate() {
        model.fields[field].order = order;
    }
    for rule in 0..model.rules.len() {
        attach(model, rule);
        schedule(model, rule);
    }
    // Ranges give counts, and counts say which rules are sure to apply and so narrow ranges more.
    for _ in 0..2 {
        let narrowed = Narrower::new(model).narrow(model.ranges());
        let ranges = narrowed.map_err(|rule| Mistake::unsatisfiable(&model.rules[rule].source))?;
        for (field, range) in model.fields.iter_mut().zip(ranges) {
            field.range = range;
        }
        let walk = Walk::new(model);
        let counts: Vec<_> = (0..model.scopes.len())
            .map(|scope| walk.view().count(scope))
            .collect();
        for (scope, count) in model.scopes.iter_mut().zip(counts) {
            scope.count_range = count;
        }
    }
    Ok(())
}

/// A scope's fields, and those inside it, in the order in which their values become known.
fn fields_in_order(model: &Model, scope: ScopeId) -> Vec<FieldId> {
    let mut fields = Vec::from_iter(model.scopes[scope].own_count);
    for step in &model.scopes[scope].steps {
        match step {
            Step::Value(field) => fields.push(*field),
            Step::Rows(inner) => fields.extend(fields_in_order(model, *inner)),
            Step::Choice { field, branches } => {
                fields.push(*field);
                fields.extend(
                    branches
                        .iter()
                        .flat_map(|&branch| fields_in_order(model, branch)),
                );
            }
            Step::Literal(_) | Step::EndLine => {}
        }
    }
    fields.extend(model.totals_over(scope).map(|(_, field)| field));
    fields
}

/// The fields whose values are chosen with a rule in mind.
fn steered_fields(model: &Model, rule: &Rule) -> BTreeSet<FieldId> {
    // An alternative is not chosen on a line where the input so far rules it out.
    let is_branch = |&scope: &ScopeId| model.scopes[scope].kind == ScopeKind::Branch;
    let branches = model.ancestry(rule.scope).filter(is_branch);
    let choices = Vec::from_iter(branches.flat_map(|branch| model.scopes[branch].count.fields()));
    if let Some(recall) = rule.recalls().next() {
        let line = model.fields[model.written_as(recall.taker)].line;
        let named = rule.parts().filter_map(Expr::field).chain(choices);
        let on_its_line = named.filter(|&field| model.fields[field].line == line);
        return on_its_line.chain([recall.taker]).collect();
    }
    let mut fields = model.dependencies(rule.parts());
    for part in rule.parts() {
        if let Expr::SoFar { total, .. } = part {
            // The whole sum is known only when its run is over.
            fields.remove(total);
            fields.extend(&choices);
        }
    }
    fields
}

/// Makes a rule a bound of each field that it can be solved for, and a test of the others.
fn attach(model: &mut Model, id: RuleId) {
    for field in steered_fields(model, &model.rules[id]) {
        let rule = &model.rules[id];
        let solved = match rule.any_of.as_slice() {
            [only] if rule.scope == model.fields[field].scope => only.solved_for(field),
            _ => None,
        };
        let Some(solved) = solved.filter(|solved| solved.relation != Relation::Unequal) else {
            model.fields[field].tests.push(id);
            continue;
        };
        let is_total = model.fields[field].total().is_some();
        if solved.right.constant().is_some() && !is_total {
            model.rules[id].is_fixed_bound = true;
            continue;
        }
        let through_totals = solved
            .right
            .parts()
            .into_iter()
            .filter(|part| matches!(part, Expr::Field(_)));
        let is_circular = model.dependencies(through_totals).contains(&field);
        let field = &mut model.fields[field];
        if is_total || is_circular {
            field.tests.push(id);
        }
        match solved.relation {
            Relation::Below => field.upper.push(solved.right.plus(-1)),
            Relation::Above => field.lower.push(solved.right.plus(1)),
            Relation::AtMost => field.upper.push(solved.right),
            Relation::AtLeast => field.lower.push(solved.right),
            Relation::Equal | Relation::Unequal => {
                field.lower.push(solved.right.clone());
                field.upper.push(solved.right);
            }
        }
    }
}

/// Has a rule checked on reading its last value, if that is in the rule's own scope.
fn schedule(model: &mut Model, id: RuleId) {
    let rule = &model.rules[id];
    if let Check::AfterEachRow(over) = rule.check {
        return model.scopes[over].row_rules.push(id);
    }
    let fields: Vec<_> = rule.parts().filter_map(Expr::field).collect();
    let Some(&last) = fields
        .iter()
        .max_by_key(|&&field| model.fields[field].order)
    else {
        return;
    };
    // A reader learns how often an `until` repeats only at its end.
    let is_learned_late =
        |&field: &FieldId| field != last && model.fields[field].role == Role::Repeats;
    let is_prompt = rule.check != Check::Never
        && model.fields[last].scope == rule.scope
        && !rule.has_elements()
        && !fields.iter().any(is_learned_late);
    if is_prompt {
        model.rules[id].check = Check::Promptly;
        model.fields[last].completes.push(id);
    }
}

/// Gives each `until` and each `unbounded` count the bounds that no rule has given it. Reading is not held to them.
pub fn cap_repetitions(model: &mut Model) {
    for id in 0..model.fields.len() {
        let field = &mut model.fields[id];
        let is_unbounded = replace(&mut field.limit_basis, Basis::Stated) == Basis::Guessed;
        if field.role != Role::Repeats && !is_unbounded {
            continue;
        }
        let comparisons = model.rules.iter().flat_map(|rule| &rule.any_of);
        let mut solved = comparisons.filter_map(|comparison| comparison.solved_for(id));
        let has_least =
            solved.any(|solved| !matches!(solved.relation, Relation::AtMost | Relation::Below));
        let range = &mut model.fields[id].range;
        if !has_least {
            range.low = range.clamp(1);
        }
        if range.high > MAX_MAGNITUDE {
            range.high = range.low.max(DEFAULT_REPETITIONS);
            model.fields[id].limit_basis = Basis::Guessed;
        }
    }
}

/// A limit that rests on a guessed rule is a guess.
pub fn mark_guessed_limits(model: &mut Model) {
    let guessed = model
        .rules
        .iter()
        .filter(|rule| rule.source.basis == Basis::Guessed);
    for field in model.dependencies(guessed.flat_map(Rule::parts)) {
        model.fields[field].limit_basis = Basis::Guessed;
    }
}

pub fn require_bounds(model: &Model) -> Result<(), Mistake> {
    for field in model.fields.iter().filter(|field| field.total().is_none()) {
        let Interval { low, high } = field.range;
        let missing = match (low < -MAX_MAGNITUDE, high > MAX_MAGNITUDE) {
            (false, false) => continue,
            (true, false) => "no lower bound",
            (false, true) => "no upper bound",
            (true, true) => "no bounds",
        };
        let name = &field.name;
        let cause =
            format!("`{name}` has {missing}; add a rule that gives its range, or its characters");
        let example = format!("1 <= {name} <= 100   or   {name} in [a-z]{{1,50}}");
        return Err(Mistake::new(field.at, cause, example));
    }
    Ok(())
}
