//! Compiles comparisons and lists.

use super::Compiler;
use super::domains::{decimals_subject, spelling};
use super::names::{Context, Refusal};
use super::values::{INTEGER, Type, Value};
use crate::format::expr::{Comparison, Expr, Function, Relation};
use crate::format::model::{Field, Notation, ROOT, Role, ScopeId};
use crate::format::syntax::{Assertion, Claim, Compared, Mistake, Source, Term};

/// A comparison, which has one truth value in each row of a scope.
struct Scoped {
    comparison: Comparison,
    scope: ScopeId,
}

impl Compiler<'_> {
    pub(super) fn claim(&mut self, Assertion { claim, source }: &Assertion) -> Result<(), Mistake> {
        self.is_running = matches!(claim, Claim::Always(_));
        match claim {
            Claim::InClass { subjects, .. } => subjects
                .iter()
                .try_for_each(|term| self.require_known(term)),
            Claim::Property {
                function,
                arguments,
            } => self.property(function, arguments, source),
            Claim::InGrammar { subject, start } => self
                .wherever_present(&[subject], |compiler, context| {
                    compiler.in_grammar(subject, start, source, context)
                }),
            Claim::Production { .. } => Ok(()),
            Claim::InList { subject, options } => {
                let terms: Vec<_> = [subject].into_iter().chain(options).collect();
                self.wherever_present(&terms, |compiler, context| {
                    compiler.list(subject, options, source, context)
                })
            }
            Claim::AnyOf(any_of) | Claim::Always(any_of) => {
                if let [compared] = any_of.as_slice()
                    && let Some(term) = decimals_subject(compared)
                {
                    return self.require_known(term);
                }
                // A giver is wherever it is; the rule stands at the name that repeats it.
                let sides = any_of.iter().flat_map(|one| [&one.left, &one.right]);
                let terms = Vec::from_iter(
                    sides.map(|side| side.recall().map_or(side, |(_, names)| &names[0])),
                );
                self.wherever_present(&terms, |compiler, context| match any_of.as_slice() {
                    [compared] if compared.left.call_of("border").is_some() => {
                        compiler.border(compared, source, context)
                    }
                    _ => compiler.any_of(any_of, source, context),
                })
            }
        }
    }

    fn require_known(&self, term: &Term) -> Result<(), Mistake> {
        let unknown = term.names().find(|name| !self.all_names.contains(name));
        unknown.map_or(Ok(()), |name| Err(self.unknown(name, term.at)))
    }

    fn any_of(
        &mut self,
        any_of: &[Compared],
        source: &Source,
        context: &Context,
    ) -> Result<(), Refusal> {
        let mut comparisons = Vec::new();
        for Compared {
            left,
            relation,
            right,
        } in any_of
        {
            if matches!(relation, Relation::Equal | Relation::Unequal)
                && *right == Term::integer(1)
                && let Some(Value { expr, scope, .. }) = self.predicate(left, context)?
            {
                let comparison = Comparison::new(expr, *relation, Expr::Constant(1));
                comparisons.push(Scoped { comparison, scope });
                continue;
            }
            // A literal takes its meaning from the other side.
            comparisons.push(if spelling(left).is_some() || left.is_constant() && !right.is_constant() {
                let subject = self.value(right, context)?;
                if *relation == Relation::AtMost
                    && spelling(left).is_some()
                    && matches!(subject.expr, Expr::Unary(Function::Magnitude, _))
                    && let Some([inner]) = right.call_of("abs")
                    && let Some(name) = inner.bare_name()
                {
                    self.model.doubts.push(format!(
                        "the format takes `{name}` for a number, and `|{name}|` for its absolute value. If it \
                         is text, write `{name} in [a-z]{{1,100}}` with its characters and length"
                    ));
                }
                self.compare(subject, relation.mirrored(), left, context)?
            } else {
                let subject = self.value(left, context)?;
                self.compare(subject, *relation, right, context)?
            });
        }
        self.add_alternatives(comparisons, source)
    }

    /// If a term is a call that is true or false, an expression that is 1 or 0.
    fn predicate(&mut self, term: &Term, context: &Context) -> Result<Option<Value>, Refusal> {
        if let Some((function, names)) = term.recall() {
            return self.recall(function, names, term.at, context).map(Some);
        }
        let Some([number]) = term.call_of("prime") else {
            return Ok(None);
        };
        let number = self.integer(number, context)?;
        let expr = Expr::Unary(Function::IsPrime, Box::new(number.expr));
        Ok(Some(Value { expr, ..number }))
    }

    fn compare(
        &mut self,
        subject: Value,
        relation: Relation,
        other: &Term,
        context: &Context,
    ) -> Result<Scoped, Refusal> {
        if subject.kind == Type::Word && !matches!(relation, Relation::Equal | Relation::Unequal) {
            let cause = "whole words are compared only with `=` and `!=`";
            return Err(Mistake::new(other.at, cause, "s != t   or   1 <= len(s) <= n").into());
        }
        let value = self.value_like(subject.kind, other, context)?;
        self.refuse_real_bound(&subject, &value, other)?;
        let [left, right] = self.comparable(subject, value, other.at)?;
        Ok(Scoped {
            scope: self.common_scope(left.scope, right.scope)?,
            comparison: Comparison::new(left.expr, relation, right.expr),
        })
    }

    /// A name is an integer unless a rule gives its decimals, so a bound that has some is a slip.
    fn refuse_real_bound(
        &self,
        subject: &Value,
        bound: &Value,
        term: &Term,
    ) -> Result<(), Mistake> {
        let (Type::Number(places), Some(digits)) = (bound.kind, bound.expr.constant()) else {
            return Ok(());
        };
        let is_real = term.has_decimals() || digits % 10_i128.pow(places) != 0;
        let mut fields = subject.expr.fields().map(|field| &self.model.fields[field]);
        let is_declared_real =
            |field: &Field| matches!(field.role, Role::Written(Notation::Decimal { .. }));
        match fields.next() {
            Some(field) if is_real && subject.kind == INTEGER && !is_declared_real(field) => {
                let name = &field.name;
                let cause = format!(
                    "this number has decimals, but `{name}` is an integer. A real number needs a \
                     rule on its `decimals`, and thousands are written without a point"
                );
                let example = "0.5 <= x <= 1.5; decimals(x) <= 6   or   n <= 200000";
                Err(Mistake::new(term.at, cause, example))
            }
            _ => Ok(()),
        }
    }

    fn add_alternatives(&mut self, any_of: Vec<Scoped>, source: &Source) -> Result<(), Refusal> {
        let scope = any_of
            .iter()
            .try_fold(ROOT, |scope, one| self.common_scope(scope, one.scope))?;
        let comparisons = Vec::from_iter(any_of.into_iter().map(|one| one.comparison));
        if self.is_running {
            return self.add_running_rule(&comparisons, scope, source);
        }
        Ok(self.add_rule(comparisons, scope, source)?)
    }

    fn list(
        &mut self,
        subject: &Term,
        options: &[Term],
        source: &Source,
        context: &Context,
    ) -> Result<(), Refusal> {
        let subject = self.value(subject, context)?;
        let mut any_of = Vec::new();
        for option in options {
            let is_one_word =
                |text: String| !text.is_empty() && !text.contains(char::is_whitespace);
            if subject.kind == Type::Listed && !spelling(option).is_some_and(is_one_word) {
                let cause =
                    "each word in a list is in quotes, and is neither empty nor holds a space";
                return Err(
                    Mistake::new(option.at, cause, r#"n times: "turn left" | "go" x"#).into(),
                );
            }
            any_of.push(self.compare(subject.clone(), Relation::Equal, option, context)?);
        }
        let constant = |one: &Scoped| {
            one.comparison
                .right
                .constant()
                .filter(|_| one.comparison.left == subject.expr)
        };
        let constants: Option<Vec<_>> = any_of.iter().map(constant).collect();
        match (&subject.expr, constants) {
            (Expr::Field(field), Some(mut members))
                if self.model.fields[*field].total().is_none() && !self.is_watching =>
            {
                let field = &mut self.model.fields[*field];
                members.retain(|&member| field.admits(member));
                members.sort_unstable();
                members.dedup();
                if members.is_empty() {
                    return Err(Mistake::unsatisfiable(source).into());
                }
                field.members = members;
                field.domain = Some(source.clone());
                Ok(())
            }
            _ => self.add_alternatives(any_of, source),
        }
    }

    /// A cell of a grid is not in its first or last row or column, or else it obeys.
    fn border(
        &mut self,
        compared: &Compared,
        source: &Source,
        context: &Context,
    ) -> Result<(), Refusal> {
        let example = r##"n times: row; row in [.#]{m}; border(row) = "#""##;
        let not_a_grid = || Mistake::new(compared.left.at, "only a grid has a border", example);
        let Some([name]) = compared.left.call_of("border") else {
            return Err(not_a_grid().into());
        };
        let field = self.declaration(name, context)?.field;
        let scopes = self.model.indexed_scopes(field, 2);
        if scopes.len() < 2 {
            return Err(not_a_grid().into());
        }
        let obeys = self.compare(
            self.cell(field),
            compared.relation,
            &compared.right,
            context,
        )?;
        for scope in scopes {
            for edge in [Expr::Constant(1), self.model.scopes[scope].count.clone()] {
                let is_elsewhere = Comparison::new(Expr::Position(scope), Relation::Unequal, edge);
                self.add_rule(
                    vec![is_elsewhere, obeys.comparison.clone()],
                    obeys.scope,
                    source,
                )?;
            }
        }
        Ok(())
    }
}
