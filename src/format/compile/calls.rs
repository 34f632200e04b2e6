//! Compiles the functions that give a number, such as `sum(a)` and `len(s)`.

use super::Compiler;
use super::names::{Context, Refusal};
use super::values::Value;
use crate::format::expr::{Expr, Function, Operator};
use crate::format::interval::Interval;
use crate::format::model::{Field, FieldId, Fold, ROOT, Role, ScopeId, ScopeKind, Step, Total};
use crate::format::syntax::{Mistake, Term, TermKind};

impl Compiler<'_> {
    pub(super) fn call(
        &mut self,
        function: &str,
        arguments: &[Term],
        at: usize,
        context: &Context,
    ) -> Result<Value, Refusal> {
        let operator = match (function, arguments) {
            ("min", [_, _, ..]) => Operator::Min,
            ("max", [_, _, ..]) => Operator::Max,
            ("gcd", [_, _, ..]) => Operator::Gcd,
            ("abs", [argument]) => return self.magnitude(argument, context),
            ("len", [name]) => return self.length(name, context),
            (
                "count",
                [
                    Term {
                        kind: TermKind::Quoted(words),
                        at,
                    },
                ],
            ) => return Ok(self.lines_with(words, *at)?),
            ("count", [name]) => return self.repetitions(name, context),
            ("count", [name, wanted]) => return self.occurrences(name, wanted, context),
            ("sum", [term]) => return self.sum(term, context),
            _ => {
                let cause = format!("`{function}` with these arguments is not a number");
                let known = "sum(a), count(a, 0), len(s), abs(x), min(x, y), max(x, y), gcd(x, y)";
                return Err(Mistake::new(at, cause, known).into());
            }
        };
        let mut result = self.value(&arguments[0], context)?;
        for argument in &arguments[1..] {
            let next = self.value(argument, context)?;
            result = self.combine(operator, result, next, at)?;
        }
        Ok(result)
    }

    /// Of a word, `|s|` is its length.
    fn magnitude(&mut self, term: &Term, context: &Context) -> Result<Value, Refusal> {
        let declaration = term
            .bare_name()
            .and_then(|name| self.resolve(name, context));
        if declaration.is_some_and(|word| self.model.fields[word.field].scope != word.scope) {
            return self.length(term, context);
        }
        let value = self.value(term, context)?;
        value.places(term.at)?;
        Ok(Value {
            expr: Expr::Unary(Function::Magnitude, Box::new(value.expr)),
            ..value
        })
    }

    fn count_of(&self, scope: ScopeId) -> Value {
        let scope = &self.model.scopes[scope];
        Value::integer(scope.count.clone(), scope.parent)
    }

    pub(super) fn repetition(&self, scope: ScopeId, at: usize) -> Result<ScopeId, Mistake> {
        let cause = "this needs a name that is in an array or a repetition";
        let repetition = self.model.repetition_around(scope);
        repetition.ok_or_else(|| Mistake::new(at, cause, "n; a[n]; sum(a) <= 100; distinct(a)"))
    }

    fn length(&self, name: &Term, context: &Context) -> Result<Value, Refusal> {
        let scope = self.model.fields[self.declaration(name, context)?.field].scope;
        match self.model.scopes[scope].kind {
            ScopeKind::Word { .. } | ScopeKind::Array => Ok(self.count_of(scope)),
            _ => {
                let cause = "only a word from a character class, or an array, has a length";
                Err(Mistake::new(name.at, cause, "s in [a-z]{1,50}; len(s) <= n").into())
            }
        }
    }

    /// How often a name appears in its innermost array or repetition.
    fn repetitions(&mut self, name: &Term, context: &Context) -> Result<Value, Refusal> {
        let rows = self.declaration(name, context)?.scope;
        let over = self.repetition(rows, name.at)?;
        if over == rows && !self.is_running {
            return Ok(self.count_of(rows));
        }
        let total = Total {
            fold: Fold::Sum,
            term: Expr::Constant(1),
            rows,
            over,
        };
        Ok(self.total(&label("count", name), name.at, total)?)
    }

    /// How often the alternative is taken that starts with these words.
    fn lines_with(&mut self, words: &str, at: usize) -> Result<Value, Mistake> {
        let starts_so = |&scope: &ScopeId| {
            let scope = &self.model.scopes[scope];
            let mut steps = scope.steps.iter();
            let mut is_next =
                |word| matches!(steps.next(), Some(Step::Literal(own)) if own == word);
            scope.kind == ScopeKind::Branch && words.split_whitespace().all(&mut is_next)
        };
        let branches = Vec::from_iter((0..self.model.scopes.len()).filter(starts_so));
        let [rows] = branches[..] else {
            let cause = format!("exactly one alternative must start with \"{words}\"");
            let example = r#"q times: "push" x | "pop"; always count("pop") <= count(x)"#;
            return Err(Mistake::new(at, cause, example));
        };
        let total = Total {
            fold: Fold::Sum,
            term: Expr::Constant(1),
            rows,
            over: self.repetition(rows, at)?,
        };
        self.total(&format!("count(\"{words}\")"), at, total)
    }

    fn occurrences(
        &mut self,
        name: &Term,
        wanted: &Term,
        context: &Context,
    ) -> Result<Value, Refusal> {
        let declaration = self.declaration(name, context)?;
        let cell = self.cell(declaration.field);
        let over = match self.model.repetition_around(declaration.scope) {
            Some(array) if self.is_grid_row(array) => self.model.scopes[array].parent,
            Some(repetition) => repetition,
            None => self.repetition(cell.scope, name.at)?,
        };
        let value = self.value_like(cell.kind, wanted, context)?;
        let [cell, value] = self.comparable(cell, value, wanted.at)?;
        let rows = self.common_scope(cell.scope, value.scope)?;
        let term = cell.expr.join(Operator::Matches, value.expr);
        let total = Total {
            fold: Fold::Sum,
            term,
            rows,
            over,
        };
        Ok(self.total(&label("count", name), name.at, total)?)
    }

    /// Whether a scope is an array that is all there is to each row of a repetition.
    fn is_grid_row(&self, scope: ScopeId) -> bool {
        const ARRAY_AND_LINE_END: usize = 2;
        let array = &self.model.scopes[scope];
        array.kind == ScopeKind::Array
            && array.parent != ROOT
            && self.model.scopes[array.parent].steps.len() == ARRAY_AND_LINE_END
    }

    fn sum(&mut self, term: &Term, context: &Context) -> Result<Value, Refusal> {
        let value = self.value(term, context)?;
        value.places(term.at)?;
        // Of two lists that are paired up, only the later can see the other's values.
        let is_later = |field: FieldId| {
            let scope = self.model.fields[field].scope;
            scope > value.scope && self.model.are_paired(scope, value.scope)
        };
        if value.expr.fields().any(is_later) {
            return Err(Refusal::Apart);
        }
        let over = self.repetition(value.scope, term.at)?;
        let total = Total {
            fold: Fold::Sum,
            term: value.expr,
            rows: value.scope,
            over,
        };
        Ok(Value {
            kind: value.kind,
            ..self.total(&label("sum", term), term.at, total)?
        })
    }

    pub(super) fn total(&mut self, name: &str, at: usize, total: Total) -> Result<Value, Mistake> {
        let scope = self.model.scopes[total.over].parent;
        let role = Role::Total(total);
        let field = match self
            .model
            .fields
            .iter()
            .position(|field| field.role == role)
        {
            Some(field) => field,
            None => {
                let field = Field {
                    range: Interval::ALL,
                    ..Field::new(name, at, scope, role)
                };
                let field = self.add_field(field)?;
                self.model.totals.push(field);
                field
            }
        };
        Ok(Value::integer(Expr::Field(field), scope))
    }
}

/// What messages call a total.
fn label(function: &str, term: &Term) -> String {
    format!("{function}({})", term.bare_name().unwrap_or("…"))
}
