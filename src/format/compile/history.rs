//! Compiles the rules that look back over the input so far: `always`, `earlier` and `takes`.

use super::Compiler;
use super::names::{Context, Declaration, Refusal};
use super::values::Value;
use crate::format::expr::{Comparison, Expr, Function, Operator, Relation};
use crate::format::interval::Interval;
use crate::format::model::{
    Check, FieldId, Fold, Model, Pool, PoolId, ROOT, Role, Rule, ScopeId, Step, Total,
};
use crate::format::syntax::{Mistake, Source, Term};
use crate::format::view::Probe;
use crate::format::walk::Walk;

const ALWAYS_EXAMPLE: &str = r#"q times: "1" c | "2" d; always sum(d) <= sum(c)"#;
const TAKES_EXAMPLE: &str = r#"q times: "+" x | "-" y; takes(y, x)"#;

impl Compiler<'_> {
    /// Adds comparisons that hold after each row of the last repetition that they sum over.
    pub(super) fn add_running_rule(
        &mut self,
        any_of: &[Comparison],
        scope: ScopeId,
        source: &Source,
    ) -> Result<(), Refusal> {
        let model = &self.model;
        let summed = |part: &Expr| {
            let total = model.fields[part.field()?].total()?;
            (total.fold == Fold::Sum && matches!(part, Expr::Field(_))).then_some(total.over)
        };
        let parts = any_of.iter().flat_map(Comparison::parts);
        let Some(over) = parts.filter_map(summed).max() else {
            // With nothing that builds up, it is a rule like any other.
            return Ok(self.add_rule(any_of.to_vec(), scope, source)?);
        };
        let mut runs = any_of.iter().flat_map(Comparison::parts).filter_map(summed);
        if runs.any(|other| model.are_paired(other, over)) {
            let cause = "it is not clear whether the sum of the earlier list is whole, or runs along; \
                         sum the two together";
            return Err(
                Mistake::new(source.at, cause, "a[n]; b[n]; always sum(a - b) >= 0").into(),
            );
        }
        let so_far = |part: &Expr| {
            let total = part.field().filter(|_| summed(part) == Some(over))?;
            let has_own_term = true;
            Some(Expr::SoFar {
                total,
                has_own_term,
            })
        };
        let any_of = any_of.iter().map(|one| one.rewritten(&so_far)).collect();
        let scope = self.common_scope(scope, over)?;
        Ok(self.add_rule_checked(any_of, scope, source, Check::AfterEachRow(over))?)
    }

    /// An expression that is 1 if `earlier(taker, giver)` or `takes(taker, giver)` can be had.
    pub(super) fn recall(
        &mut self,
        function: &str,
        arguments: &[Term],
        at: usize,
        context: &Context,
    ) -> Result<Value, Refusal> {
        let mistake = |at, cause: String| Err(Mistake::new(at, cause, TAKES_EXAMPLE).into());
        let [taker, giver] = arguments else {
            return mistake(at, format!("`{function}` takes two names"));
        };
        let taking = self.declaration(taker, context)?.clone();
        let name = self.declaration(giver, context)?.name.clone();
        let taken = self.declared_value(&taking, taker.at)?;
        let mut givers = Vec::new();
        let mut home = None;
        for giving in self.declarations.clone() {
            let Some(own_home) = self.home(&giving, &taking).filter(|_| giving.name == name) else {
                continue;
            };
            let given = self.declared_value(&giving, giver.at)?;
            if given.kind != taken.kind {
                let cause = format!(
                    "`{}` and `{name}` are different kinds of value; give both the same class, list or decimals",
                    taking.name
                );
                return mistake(taker.at, cause);
            }
            givers.extend(given.expr.field());
            // Scopes are numbered from the outside in.
            home = Some(own_home.min(home.unwrap_or(own_home)));
        }
        let Some(home) = home else {
            let cause = format!("no `{name}` is on a line before `{}`", taking.name);
            return mistake(giver.at, cause);
        };
        let pool = self.pool(Pool {
            givers,
            home,
            is_used_up: function == "takes",
        });
        let is_held = Expr::Unary(Function::IsHeld(pool), Box::new(taken.expr));
        Ok(Value::integer(is_held, taken.scope))
    }

    /// The scope in each row of which a giver's values are kept for a taker, if any can reach it.
    fn home(&self, giving: &Declaration, taking: &Declaration) -> Option<ScopeId> {
        let model = &self.model;
        let around = |declaration: &Declaration| model.repetition_around(declaration.scope);
        let mut outward = model.ancestry(giving.scope);
        let shared = outward.find(|&scope| model.is_within(taking.scope, scope));
        let comes_first = giving.line < taking.line;
        let Some(shared) = shared.and_then(|scope| model.repetition_around(scope)) else {
            return comes_first.then_some(ROOT);
        };
        // A block with a list of its own is a test, and starts afresh.
        let is_test = comes_first && [around(giving), around(taking)] != [Some(shared); 2];
        Some(match is_test {
            true => shared,
            false => model.scopes[shared].parent,
        })
    }

    /// Rules that name the same givers draw on one pool.
    fn pool(&mut self, pool: Pool) -> PoolId {
        let pools = &mut self.model.pools;
        let known = pools.iter().position(|known| *known == pool);
        known.unwrap_or_else(|| {
            pools.push(pool);
            pools.len() - 1
        })
    }
}

/// Refuses a rule that needs a value which the input gives only after the rule's moment.
pub fn require_known_in_time(model: &Model) -> Result<(), Mistake> {
    for rule in &model.rules {
        let at = rule.source.at;
        if let Check::AfterEachRow(over) = rule.check {
            let is_late = |part: &&Expr| is_read_after_row(model, part, over);
            if let Some(late) = rule.parts().find(is_late).and_then(Expr::field) {
                let name = &model.fields[late].name;
                let cause = format!("`always` looks back, but `{name}` is known only later");
                return Err(Mistake::new(at, cause, ALWAYS_EXAMPLE));
            }
        }
        for recall in rule.recalls() {
            let taker = &model.fields[recall.taker];
            let name = &taker.name;
            let pool = &model.pools[recall.pool];
            let mut fields = rule.parts().filter_map(Expr::field);
            let cause = if rule.check != Check::Promptly
                || fields.any(|field| model.fields[field].order > taker.order)
            {
                format!("this is decided at `{name}`, so it can use only plain names before that")
            } else if recall.is_wanted && pool.is_used_up && pool.givers.contains(&recall.taker) {
                format!("`{name}` would give back what it takes; use a name for each kind of line")
            } else {
                continue;
            };
            return Err(Mistake::new(at, cause, TAKES_EXAMPLE));
        }
    }
    Ok(())
}

fn is_read_after_row(model: &Model, part: &Expr, over: ScopeId) -> bool {
    let (Expr::Field(id) | Expr::Element(id, _)) = part else {
        return false;
    };
    let field = &model.fields[*id];
    if model.is_within(field.scope, over) {
        let Expr::Element(_, places) = part else {
            return false;
        };
        let scopes = model.indexed_scopes(*id, places.len());
        let is_behind = places[0].offset_from(over).is_some_and(|ahead| ahead <= 0);
        return scopes[0] <= over && !(scopes[0] == over && is_behind);
    }
    let mut inside = model
        .fields
        .iter()
        .filter(|it| model.is_within(it.scope, over));
    let mut around = model.ancestry(over);
    let is_open_count =
        field.role == Role::Repeats && around.any(|it| model.scopes[it].own_count == Some(*id));
    is_open_count || inside.all(|inner| inner.order < field.order)
}

/// A name that always repeats a given value has its givers' range, and needs no bounds of its own.
pub fn inherit_ranges(model: &mut Model) {
    let plain = model.rules.iter().filter(|rule| rule.any_of.len() == 1);
    for recall in plain.flat_map(Rule::recalls).filter(|it| it.is_wanted) {
        let givers = model.pools[recall.pool].givers.iter();
        let ranges = givers.map(|&giver| model.fields[giver].range);
        let span = |all: Interval, one: Interval| {
            Interval::new(all.low.min(one.low), all.high.max(one.high))
        };
        if let Some(given) = ranges.reduce(span) {
            let range = &mut model.fields[recall.taker].range;
            *range = range.intersect(given);
        }
    }
}

/// The alternatives that these rules forbid while nothing has been given or summed.
pub fn drains(model: &Model) -> Vec<ScopeId> {
    let looks_back = |rule: &&Rule| {
        matches!(rule.check, Check::AfterEachRow(_)) || rule.recalls().next().is_some()
    };
    let mut drains = Vec::new();
    for (scope, declared) in model.scopes.iter().enumerate() {
        for step in &declared.steps {
            let Step::Choice { field, branches } = step else {
                continue;
            };
            let mut walk = Walk::new(model);
            model.ancestry(scope).for_each(|outer| walk.open(outer, 1));
            let rules = model.fields[*field]
                .tests
                .iter()
                .map(|&rule| &model.rules[rule]);
            for (index, &branch) in (0..).zip(branches) {
                let probe = Some(Probe {
                    field: *field,
                    values: Interval::point(index),
                });
                let mut rules = rules.clone().filter(looks_back);
                if !rules.all(|rule| walk.may_hold_throughout(rule, probe, &mut |_| ())) {
                    drains.push(branch);
                }
            }
        }
    }
    drains
}

/// Adds what follows from these rules, so that values and counts are chosen to fit them.
pub fn add_implied_rules(model: &mut Model) {
    for id in 0..model.rules.len() {
        let rule = &model.rules[id];
        let mut implied = on_each_term(model, rule);
        implied.extend(on_the_whole_run(model, rule));
        implied.extend(enough_to_take(model, rule));
        let source = rule.source.clone();
        for (any_of, scope) in implied {
            model.add_rule(any_of, scope, &source, Check::Never);
        }
    }
}

/// Comparisons of which one holds, in each row of a scope.
type Implied = (Vec<Comparison>, ScopeId);

/// The sum that a part of an `always` rule is, with its field.
fn running_total<'a>(model: &'a Model, part: &Expr) -> Option<(FieldId, &'a Total)> {
    match *part {
        Expr::SoFar { total, .. } => Some((total, model.fields[total].total()?)),
        _ => None,
    }
}

/// Splits the newest term off a sum, which turns a rule on the sum into a bound on that term.
fn on_each_term(model: &Model, rule: &Rule) -> Vec<Implied> {
    let [comparison] = rule.any_of.as_slice() else {
        return Vec::new();
    };
    let totals = rule.parts().filter_map(|part| running_total(model, part));
    let scopes = totals.map(|(_, total)| total.rows);
    let with_term_of = |rows: ScopeId| {
        let split = |part: &Expr| {
            let (field, total) = running_total(model, part).filter(|it| it.1.rows == rows)?;
            let others = Expr::SoFar {
                total: field,
                has_own_term: false,
            };
            Some(total.term.clone().join(Operator::Add, others))
        };
        (vec![comparison.rewritten(&split)], rows)
    };
    let inside = scopes.filter(|&rows| model.is_within(rows, rule.scope));
    inside.map(with_term_of).collect()
}

/// A lone sum that moves only one way must leave room for all its rows, as a whole sum does.
fn on_the_whole_run(model: &Model, rule: &Rule) -> Option<Implied> {
    let totals = Vec::from_iter(rule.parts().filter_map(|part| running_total(model, part)));
    let [(field, total)] = totals[..] else {
        return None;
    };
    let terms = Walk::new(model).view().shallow().evaluate(&total.term)?;
    let whole = |part: &Expr| matches!(part, Expr::SoFar { .. }).then_some(Expr::Field(field));
    let mut any_of = Vec::from_iter(rule.any_of.iter().map(|one| one.rewritten(&whole)));
    let is_fixed = |side| model.is_fixed_during(side, total.over);
    let is_about_the_run = any_of
        .iter()
        .all(|one| is_fixed(&one.left) && is_fixed(&one.right));
    if (terms.low < 0 && terms.high > 0) || !is_about_the_run {
        return None;
    }
    let run = &model.scopes[total.over];
    if run.count_range.low < 1 {
        let nothing = Expr::Constant(0);
        any_of.push(Comparison::new(run.count.clone(), Relation::Equal, nothing));
    }
    Some((any_of, run.parent))
}

/// A list whose every row takes from another list is no longer than that one.
fn enough_to_take(model: &Model, rule: &Rule) -> Option<Implied> {
    let recall = rule.recalls().find(|it| it.is_wanted)?;
    let pool = &model.pools[recall.pool];
    let ([giver], [_], true) = (&pool.givers[..], &rule.any_of[..], pool.is_used_up) else {
        return None;
    };
    let [taken, given] = [recall.taker, *giver].map(|field| {
        let scope = model.fields[field].scope;
        let is_list = scope != ROOT && model.scopes[scope].parent == pool.home;
        is_list.then(|| model.scopes[scope].count.clone())
    });
    let fits = Comparison::new(taken?, Relation::AtMost, given?);
    Some((vec![fits], pool.home))
}
