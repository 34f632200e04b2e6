//! Compiles terms into expressions, keeping track of their types and scopes.

use super::Compiler;
use super::domains::spelling;
use super::names::{Context, Declaration, Refusal};
use crate::format::expr::{Expr, Operator};
use crate::format::interval::MAX_MAGNITUDE;
use crate::format::model::{FieldId, Fold, Notation, ROOT, Role, ScopeId, ScopeKind, Total};
use crate::format::notation::code;
use crate::format::syntax::{Mistake, Term, TermKind};

/// A length stands for its whole expression, so nested lengths could otherwise double it each time.
const MAX_PARTS: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    /// Scaled by this many decimal places.
    Number(u32),
    Character,
    Listed,
    /// A whole word, by its digest.
    Word,
}

pub const INTEGER: Type = Type::Number(0);

#[derive(Clone)]
pub struct Value {
    pub expr: Expr,
    /// It has one value in each row of this scope.
    pub scope: ScopeId,
    pub kind: Type,
}

impl Value {
    pub fn integer(expr: Expr, scope: ScopeId) -> Self {
        Self {
            expr,
            scope,
            kind: INTEGER,
        }
    }

    pub fn places(&self, at: usize) -> Result<u32, Mistake> {
        match self.kind {
            Type::Number(places) => Ok(places),
            _ => Err(Mistake::new(
                at,
                "this is text, where a number is needed",
                "len(s) <= 100",
            )),
        }
    }

    /// The same number, with more decimal places.
    pub fn scaled_to(self, places: u32) -> Self {
        let Type::Number(own) = self.kind else {
            return self;
        };
        let factor = Expr::Constant(10_i128.saturating_pow(places.saturating_sub(own)));
        let expr = self.expr.join(Operator::Multiply, factor);
        Self {
            expr,
            scope: self.scope,
            kind: Type::Number(places.max(own)),
        }
    }
}

impl Compiler<'_> {
    pub(super) fn value(&mut self, term: &Term, context: &Context) -> Result<Value, Refusal> {
        let value = match &term.kind {
            TermKind::Number(number) => Value {
                expr: Expr::Constant(number.digits),
                scope: ROOT,
                kind: Type::Number(number.places),
            },
            TermKind::Quoted(_) => {
                let cause = "text in quotes can only be compared with a word or a character";
                return Err(Mistake::new(term.at, cause, r#"s in [a-z]{n}; s[1] != "a""#).into());
            }
            TermKind::Name(name, places) => self.name(name, places, term.at, context)?,
            TermKind::Call(function, arguments) => {
                self.call(function, arguments, term.at, context)?
            }
            TermKind::Binary(operator, left, right) => {
                let left = self.value(left, context)?;
                let right = self.value(right, context)?;
                self.combine(*operator, left, right, term.at)?
            }
        };
        let is_too_large = |constant: i128| constant.saturating_abs() > MAX_MAGNITUDE;
        let is_too_fine =
            matches!(value.kind, Type::Number(places) if places > MAX_MAGNITUDE.ilog10());
        if is_too_fine || value.expr.constant().is_some_and(is_too_large) {
            return Err(Mistake::too_large(term.at).into());
        }
        if value.expr.parts().len() > MAX_PARTS {
            let cause = format!("an expression has at most {MAX_PARTS} parts");
            return Err(Mistake::new(term.at, cause, "n*m <= 10^6").into());
        }
        Ok(value)
    }

    pub(super) fn integer(&mut self, term: &Term, context: &Context) -> Result<Value, Refusal> {
        let value = self.value(term, context)?;
        if value.kind != INTEGER {
            return Err(Mistake::new(term.at, "this must be a whole number", "n; a[n]").into());
        }
        Ok(value)
    }

    /// Compiles a term that is compared with a value of this type, which says what a literal means.
    pub(super) fn value_like(
        &mut self,
        kind: Type,
        term: &Term,
        context: &Context,
    ) -> Result<Value, Refusal> {
        let constant = match (kind, spelling(term)) {
            (Type::Number(_), _) | (_, None) => return self.value(term, context),
            (Type::Word, Some(text)) => Some(
                text.chars()
                    .fold(0, |digest, next| Fold::Digest.step(digest, code(next))),
            ),
            (Type::Character, Some(text)) => Notation::Character.read(&text, &self.model),
            (Type::Listed, Some(text)) => Notation::Listed.read(&text, &self.model),
        };
        let Some(constant) = constant else {
            let cause = match kind {
                Type::Listed => "this word is in no list",
                _ => "this must be one character",
            };
            return Err(Mistake::new(term.at, cause, r#"count(s, "a") >= 1"#).into());
        };
        Ok(Value {
            expr: Expr::Constant(constant),
            scope: ROOT,
            kind,
        })
    }

    /// The inner of two scopes.
    pub(super) fn common_scope(&self, one: ScopeId, other: ScopeId) -> Result<ScopeId, Refusal> {
        if self.model.is_within(one, other) {
            Ok(one)
        } else if self.model.is_within(other, one) {
            Ok(other)
        } else {
            Err(Refusal::Apart)
        }
    }

    /// A field's value in its current row.
    pub(super) fn cell(&self, field: FieldId) -> Value {
        let declared = &self.model.fields[field];
        let kind = match declared.role {
            Role::Written(Notation::Character) => Type::Character,
            Role::Written(Notation::Listed) => Type::Listed,
            _ => Type::Number(declared.places()),
        };
        Value {
            expr: Expr::Field(field),
            scope: declared.scope,
            kind,
        }
    }

    pub(super) fn combine(
        &self,
        operator: Operator,
        left: Value,
        right: Value,
        at: usize,
    ) -> Result<Value, Refusal> {
        let scope = self.common_scope(left.scope, right.scope)?;
        let left_places = left.places(at)?;
        let right_places = right.places(at)?;
        let shared = left_places.max(right_places);
        let exponent = right
            .expr
            .constant()
            .and_then(|exponent| u32::try_from(exponent).ok());
        let places = match (operator, exponent) {
            (Operator::Add | Operator::Subtract | Operator::Min | Operator::Max, _) => {
                let expr = left
                    .scaled_to(shared)
                    .expr
                    .join(operator, right.scaled_to(shared).expr);
                return Ok(Value {
                    expr,
                    scope,
                    kind: Type::Number(shared),
                });
            }
            (Operator::Multiply, _) => left_places + right_places,
            (Operator::Power, Some(exponent)) if right_places == 0 => {
                left_places.saturating_mul(exponent)
            }
            (Operator::Power, None) if right.expr.constant().is_some() => {
                return Err(Mistake::new(at, "an exponent cannot be negative", "1e-6 <= x").into());
            }
            _ if shared == 0 => 0,
            _ => {
                return Err(
                    Mistake::new(at, "this operation needs whole numbers", "2*x <= y").into(),
                );
            }
        };
        Ok(Value {
            expr: left.expr.join(operator, right.expr),
            scope,
            kind: Type::Number(places),
        })
    }

    fn name(
        &mut self,
        name: &str,
        places: &[Term],
        at: usize,
        context: &Context,
    ) -> Result<Value, Refusal> {
        let Some(declaration) = self.resolve(name, context) else {
            return match context.place(name) {
                Some(scope) if places.is_empty() && !self.all_names.contains(&name) => {
                    Ok(Value::integer(Expr::Position(scope), scope))
                }
                _ => Err(self.unknown(name, at).into()),
            };
        };
        let home = declaration.scope;
        let field = declaration.field;
        if !places.is_empty() {
            return self.element(field, places, at, context);
        }
        let cell = self.declared_value(&declaration.clone(), at)?;
        if cell.kind != Type::Word && context.pairs_up && self.model.are_paired(home, context.scope)
        {
            let expr = Expr::Element(field, vec![Expr::Position(context.scope)]);
            return Ok(Value {
                expr,
                scope: context.scope,
                kind: cell.kind,
            });
        }
        Ok(cell)
    }

    /// A name's value in its current row, which for a word is its digest.
    pub(super) fn declared_value(
        &mut self,
        declaration: &Declaration,
        at: usize,
    ) -> Result<Value, Mistake> {
        let cell = self.cell(declaration.field);
        if cell.scope == declaration.scope {
            return Ok(cell);
        }
        let total = Total {
            fold: Fold::Digest,
            term: cell.expr,
            rows: cell.scope,
            over: cell.scope,
        };
        Ok(Value {
            kind: Type::Word,
            ..self.total(&declaration.name, at, total)?
        })
    }

    fn element(
        &mut self,
        field: FieldId,
        places: &[Term],
        at: usize,
        context: &Context,
    ) -> Result<Value, Refusal> {
        let scopes = self.model.indexed_scopes(field, places.len());
        let is_branch = |&scope: &ScopeId| self.model.scopes[scope].kind == ScopeKind::Branch;
        if scopes.len() < places.len() || scopes.iter().any(is_branch) {
            let name = &self.model.fields[field].name;
            let cause = format!(
                "`{name}` has more brackets here than arrays, words and repetitions around it"
            );
            return Err(Mistake::new(at, cause, "n times: a[m]; a[1][m] = 0").into());
        }
        let mut scope = self.model.scopes[scopes[0]].parent;
        let mut exprs = Vec::new();
        for place in places {
            let place = self.integer(place, context)?;
            if place.expr.constant().is_some_and(|constant| constant < 1) {
                return Err(Mistake::new(at, "places count from 1", "a[1] = 0").into());
            }
            scope = self.common_scope(scope, place.scope)?;
            exprs.push(place.expr);
        }
        let cell = self.cell(field);
        if scopes
            .into_iter()
            .map(Expr::Position)
            .eq(exprs.iter().cloned())
        {
            return Ok(cell);
        }
        Ok(Value {
            expr: Expr::Element(field, exprs),
            scope,
            kind: cell.kind,
        })
    }

    /// Brings two values to one type.
    pub(super) fn comparable(
        &self,
        left: Value,
        right: Value,
        at: usize,
    ) -> Result<[Value; 2], Mistake> {
        match (left.kind, right.kind) {
            (Type::Number(one), Type::Number(other)) => {
                Ok([left.scaled_to(other), right.scaled_to(one)])
            }
            (one, other) if one == other => Ok([left, right]),
            _ => {
                let cause = "the two sides are different kinds of value";
                Err(Mistake::new(at, cause, r#"len(s) <= n   or   s[1] = "a""#))
            }
        }
    }
}
