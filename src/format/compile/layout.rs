//! Compiles lines and repetitions into scopes, fields and steps.

use super::Compiler;
use super::domains::Kind;
use super::names::{Context, Declaration, Refusal};
use crate::format::expr::{Comparison, Expr, Operator, Relation};
use crate::format::interval::Interval;
use crate::format::model::{
    Check, Field, FieldId, Notation, ROOT, Role, Scope, ScopeId, ScopeKind, Step,
};
use crate::format::notation::code;
use crate::format::syntax::{
    Basis, Class, Item, Length, Mistake, Source, Statement, Term, names_in,
};

impl Compiler<'_> {
    pub(super) fn layout(&mut self, statements: &[Statement]) -> Result<(), Mistake> {
        self.add_scope(ROOT, ScopeKind::Lines, Expr::Constant(1));
        self.block(statements, ROOT)
    }

    fn add_scope(&mut self, parent: ScopeId, kind: ScopeKind, count: Expr) -> ScopeId {
        let id = self.model.scopes.len();
        if let Some(parent) = self.model.scopes.get_mut(parent) {
            parent.children.push(id);
            if kind != ScopeKind::Branch {
                parent.steps.push(Step::Rows(id));
            }
        }
        self.model.scopes.push(Scope {
            parent,
            kind,
            count,
            count_range: Interval::NATURAL,
            own_count: None,
            steps: Vec::new(),
            fields: Vec::new(),
            children: Vec::new(),
            row_rules: Vec::new(),
        });
        id
    }

    /// Adds a scope whose count is not written in the input.
    fn add_free_scope(&mut self, kind: ScopeKind, mut count: Field) -> Result<ScopeId, Mistake> {
        let parent = count.scope;
        count.range.low = 0;
        let count = self.add_field(count)?;
        let scope = self.add_scope(parent, kind, Expr::Field(count));
        self.model.scopes[scope].own_count = Some(count);
        Ok(scope)
    }

    fn add_counted_scope(
        &mut self,
        parent: ScopeId,
        kind: ScopeKind,
        count: &Term,
    ) -> Result<ScopeId, Mistake> {
        let length = self.count(count, parent)?;
        let source = Source {
            at: count.at,
            text: "a count is never negative".into(),
            basis: Basis::Stated,
        };
        let is_natural = Comparison::new(length.clone(), Relation::AtLeast, Expr::Constant(0));
        self.model
            .add_rule(vec![is_natural], parent, &source, Check::Never);
        Ok(self.add_scope(parent, kind, length))
    }

    /// Compiles a count from what has been read before it.
    fn count(&mut self, term: &Term, scope: ScopeId) -> Result<Expr, Mistake> {
        if term.has_decimals() {
            let cause = "a count is a whole number; write thousands without a point";
            return Err(Mistake::new(term.at, cause, "s in [a-z]{1,200000}"));
        }
        let context = Context::of_count(self, scope);
        match self.integer(term, &context) {
            Ok(value) if self.model.is_within(scope, value.scope) => Ok(value.expr),
            Err(Refusal::Mistake(mistake)) => Err(mistake),
            Ok(_) | Err(Refusal::Apart) => Err(Mistake::new(
                term.at,
                "a count needs one value, but this names many",
                "k[n]; n times: a[k[i]]   or   sum(k) times: x",
            )),
        }
    }

    fn block(&mut self, statements: &[Statement], scope: ScopeId) -> Result<(), Mistake> {
        for (index, statement) in statements.iter().enumerate() {
            match statement {
                Statement::Line { at, alternatives } => self.line(*at, alternatives, scope)?,
                Statement::Times { count, body } => {
                    let inner = self.add_counted_scope(scope, ScopeKind::Lines, count)?;
                    self.block(body, inner)?;
                }
                Statement::Until { at, sentinel, body } => {
                    if sentinel.is_none() && (scope != ROOT || index + 1 < statements.len()) {
                        let cause =
                            "`until eof` reads all that is left, so it comes last and only once";
                        return Err(Mistake::new(*at, cause, "n; until eof: a b"));
                    }
                    let name = format!("count({})", names_in(body).first().unwrap_or(&"lines"));
                    let kind = ScopeKind::Until {
                        sentinel: sentinel.clone(),
                    };
                    let inner =
                        self.add_free_scope(kind, Field::new(&name, *at, scope, Role::Repeats))?;
                    self.block(body, inner)?;
                }
            }
        }
        Ok(())
    }

    fn line(
        &mut self,
        at: usize,
        alternatives: &[Vec<Item>],
        scope: ScopeId,
    ) -> Result<(), Mistake> {
        if let [items] = alternatives {
            self.items(items, scope)?;
        } else {
            let mut choice = Field::new("the alternative", at, scope, Role::Choice);
            choice.range = Interval::new(0, alternatives.len() as i128 - 1);
            let field = self.add_field(choice)?;
            let mut branches = Vec::new();
            for (index, items) in (0..).zip(alternatives) {
                let is_taken = Expr::Field(field).join(Operator::Matches, Expr::Constant(index));
                let branch = self.add_scope(scope, ScopeKind::Branch, is_taken);
                self.items(items, branch)?;
                branches.push(branch);
            }
            self.model.scopes[scope]
                .steps
                .push(Step::Choice { field, branches });
        }
        self.model.scopes[scope].steps.push(Step::EndLine);
        self.lines += 1;
        Ok(())
    }

    fn items(&mut self, items: &[Item], scope: ScopeId) -> Result<(), Mistake> {
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::Literal(word) => self.model.scopes[scope]
                    .steps
                    .push(Step::Literal(word.clone())),
                Item::Name { name, at, length } => {
                    let home = match length {
                        Some(length) => self.add_counted_scope(scope, ScopeKind::Array, length)?,
                        None => scope,
                    };
                    let field = self.declare(name, *at, home)?;
                    let has_spaces = self.model.fields[field].members.contains(&code(' '));
                    let is_word = self.model.fields[field].scope != home;
                    if has_spaces && !(is_word && length.is_none() && index + 1 == items.len()) {
                        let cause = format!(
                            "`{name}` may hold spaces, so it needs a length and must end its line"
                        );
                        return Err(Mistake::new(
                            *at,
                            cause,
                            "n times: id name; name in [a-z ]{1,20}",
                        ));
                    }
                }
            }
        }
        Ok(())
    }

    fn declare(&mut self, name: &str, at: usize, scope: ScopeId) -> Result<FieldId, Mistake> {
        let domain = self.domains.by_name.get(name).copied();
        let mut field = Field::new(name, at, scope, Role::Written(Notation::Integer));
        if let Some(domain) = domain {
            field.domain = Some(domain.source.clone());
            field.role = Role::Written(match domain.kind {
                Kind::Listed => Notation::Listed,
                Kind::Decimal { places, is_padded } => Notation::Decimal { places, is_padded },
                Kind::Word(class) => {
                    field.members = class.characters.iter().copied().map(code).collect();
                    field.scope = self.word(&field, class, domain.source)?;
                    Notation::Character
                }
            });
        }
        let cells = field.scope;
        let field = self.add_field(field)?;
        self.model.scopes[cells].steps.push(Step::Value(field));
        self.declarations.push(Declaration {
            name: name.to_owned(),
            line: self.lines,
            scope,
            field,
        });
        Ok(field)
    }

    /// The scope of a word's characters.
    fn word(&mut self, word: &Field, class: &Class, source: &Source) -> Result<ScopeId, Mistake> {
        let kind = ScopeKind::Word {
            has_spaces: class.characters.contains(&' '),
        };
        let name = format!("len({})", word.name);
        let length = Field::new(&name, word.at, word.scope, Role::Length);
        match &class.length {
            None => Ok(word.scope),
            Some(Length::Exactly(length)) => self.add_counted_scope(word.scope, kind, length),
            Some(Length::Any) => self.add_free_scope(kind, length),
            Some(Length::Between(least, most)) => {
                let scope = self.add_free_scope(kind, length)?;
                for (relation, bound) in [(Relation::AtLeast, least), (Relation::AtMost, most)] {
                    let length = self.model.scopes[scope].count.clone();
                    let comparison =
                        Comparison::new(length, relation, self.count(bound, word.scope)?);
                    self.add_rule(vec![comparison], word.scope, source)?;
                }
                Ok(scope)
            }
        }
    }
}
