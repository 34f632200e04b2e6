//! Turns a format's syntax into a model, and refuses what makes no sense.

mod calls;
mod claims;
mod domains;
mod figures;
mod graphs;
mod history;
mod implied;
mod layout;
mod link;
mod names;
mod productions;
mod properties;
mod values;

use super::expr::Comparison;
use super::model::{Check, Conditions, Field, FieldId, Model, Rule, ScopeId};
use super::sizes;
use super::syntax::{Assertion, Mistake, Source, Syntax, names_in};
use domains::Domains;
use names::Declaration;
use std::mem::replace;

/// These two keep the analysis of any format quick.
const MAX_FIELDS: usize = 300;
const MAX_RULES: usize = 2000;

struct Compiler<'a> {
    model: Model,
    rules: &'a [Assertion],
    domains: Domains<'a>,
    /// Every name in the layout, whether it is declared yet or not.
    all_names: Vec<&'a str>,
    declarations: Vec<Declaration>,
    /// How many lines of the layout have been compiled.
    lines: usize,
    /// The rule in hand binds nothing, so it may not change what a field is.
    is_watching: bool,
    /// The rule in hand is under `always`, so its sums run only up to each row.
    is_running: bool,
}

pub fn compile(syntax: &Syntax) -> Result<Model, Mistake> {
    let mut model = Model {
        doubts: syntax.doubts.clone(),
        ..Model::default()
    };
    let implicit_classes = productions::implicit_classes(&syntax.rules)?;
    let mut compiler = Compiler {
        rules: &syntax.rules,
        domains: Domains::gather(&syntax.rules, &implicit_classes, &mut model.vocabulary)?,
        model,
        all_names: names_in(&syntax.layout),
        declarations: Vec::new(),
        lines: 0,
        is_watching: false,
        is_running: false,
    };
    compiler.layout(&syntax.layout)?;
    for assertion in &syntax.rules {
        compiler.claim(assertion)?;
    }
    // Graphs follow the bounds that the other rules give, and implied rules follow both.
    link::link(&mut compiler.model)?;
    history::require_known_in_time(&compiler.model)?;
    compiler.graphs(&syntax.rules)?;
    compiler.add_unruled_graphs();
    let model = &mut compiler.model;
    figures::limit_words(model);
    link::cap_repetitions(model);
    link::link(model)?;
    history::inherit_ranges(model);
    link::require_bounds(model)?;
    figures::limit_polygons(model)?;
    link::mark_guessed_limits(model);
    implied::add_rules(model);
    history::add_implied_rules(model);
    link::link(model)?;
    model.drains = history::drains(model);
    model.sizes = sizes::size_fields(model);
    compiler.is_watching = true;
    compiler.model.watched = syntax
        .watched
        .iter()
        .map(|rule| compiler.watched(rule))
        .collect();
    Ok(compiler.model)
}

impl Compiler<'_> {
    /// Compiles a rule apart from those that bind. One that makes no sense gives no conditions.
    fn watched(&mut self, rule: &[Assertion]) -> Conditions {
        let binding = self.swap_conditions(Conditions::default());
        let claims = rule.iter().try_for_each(|assertion| self.claim(assertion));
        let outcome = claims.and_then(|()| self.graphs(rule));
        let conditions = self.swap_conditions(binding);
        outcome.map_or_else(|_| Conditions::default(), |()| conditions)
    }

    fn swap_conditions(&mut self, new: Conditions) -> Conditions {
        Conditions {
            rules: replace(&mut self.model.rules, new.rules),
            distinct: replace(&mut self.model.distinct, new.distinct),
            graphs: replace(&mut self.model.graphs, new.graphs),
        }
    }

    fn add_field(&mut self, field: Field) -> Result<FieldId, Mistake> {
        let id = self.model.fields.len();
        if id == MAX_FIELDS {
            let cause = format!("a format has at most {MAX_FIELDS} names, lengths and sums");
            return Err(Mistake::new(
                field.at,
                cause,
                "a[300], in place of 300 names",
            ));
        }
        self.model.scopes[field.scope].fields.push(id);
        self.model.fields.push(Field {
            line: self.lines,
            ..field
        });
        Ok(id)
    }

    fn add_rule(
        &mut self,
        any_of: Vec<Comparison>,
        scope: ScopeId,
        source: &Source,
    ) -> Result<(), Mistake> {
        self.add_rule_checked(any_of, scope, source, Check::Finally)
    }

    fn add_rule_checked(
        &mut self,
        any_of: Vec<Comparison>,
        scope: ScopeId,
        source: &Source,
        check: Check,
    ) -> Result<(), Mistake> {
        if self.model.rules.len() >= MAX_RULES {
            let cause = format!("a format makes at most {MAX_RULES} comparisons");
            return Err(Mistake::new(source.at, cause, "a[100]; 1 <= a <= 9"));
        }
        self.model.add_rule(any_of, scope, source, check);
        Ok(())
    }
}

impl Model {
    fn add_rule(&mut self, any_of: Vec<Comparison>, scope: ScopeId, source: &Source, check: Check) {
        if !self
            .rules
            .iter()
            .any(|rule| rule.scope == scope && rule.any_of == any_of)
        {
            let source = source.clone();
            self.rules.push(Rule {
                any_of,
                scope,
                source,
                check,
                is_fixed_bound: false,
            });
        }
    }
}

impl Mistake {
    /// `rule` leaves no valid input.
    pub fn unsatisfiable(rule: &Source) -> Self {
        let cause = format!(
            "nothing satisfies `{}` together with the other rules",
            rule.text
        );
        Self::new(
            rule.at,
            cause,
            "1 <= k <= n <= 100, where each bound leaves room for the next",
        )
    }
}
