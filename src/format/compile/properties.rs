//! Compiles the rules that are a call alone, such as `sorted(a)`.

use super::Compiler;
use super::graphs::GRAPH_RULES;
use super::names::{Context, Refusal};
use crate::format::expr::{Comparison, Expr, Function, Relation};
use crate::format::model::{Basis, Distinct, ROOT, ScopeId, ScopeKind};
use crate::format::syntax::{Mistake, RECALLS, Source, Term};
use crate::model::text;

const PROPERTIES: [&str; 8] = [
    "balanced",
    "convex",
    "distinct",
    "sorted",
    "descending",
    "permutation",
    "prime",
    "unbounded",
];

impl Compiler<'_> {
    pub(super) fn property(
        &mut self,
        function: &str,
        arguments: &[Term],
        source: &Source,
    ) -> Result<(), Mistake> {
        if GRAPH_RULES.contains(&function) {
            return Ok(());
        }
        let terms: Vec<_> = arguments.iter().collect();
        self.wherever_present(&terms, |compiler, context| match (function, arguments) {
            ("distinct", _) => compiler.distinct(arguments, source, context),
            ("sorted", [name]) => compiler.ordered(name, Relation::AtMost, source, context),
            ("descending", [name]) => compiler.ordered(name, Relation::AtLeast, source, context),
            ("permutation", [name]) => compiler.permutation(name, source, context),
            ("prime", [term]) => compiler.prime(term, source, context),
            ("unbounded", [name]) => compiler.unbounded(name, context),
            ("balanced", [name]) => compiler.balanced(name, source, context),
            ("convex", [x, y]) => compiler.convex([x, y], source, context),
            _ => Err(misused(function, source).into()),
        })
    }

    fn distinct(
        &mut self,
        names: &[Term],
        source: &Source,
        context: &Context,
    ) -> Result<(), Refusal> {
        let mut fields = Vec::new();
        let mut rows = ROOT;
        for name in names {
            let declaration = self.declaration(name, context)?;
            // A word that does not repeat has distinct characters.
            let value = match self.model.repetition_around(declaration.scope) {
                Some(_) => self.value(name, context)?,
                None => self.cell(declaration.field),
            };
            let Expr::Field(field) = value.expr else {
                return Err(Refusal::Apart);
            };
            fields.push(field);
            rows = self.common_scope(rows, value.scope)?;
        }
        fields.sort_unstable();
        fields.dedup();
        if fields
            .iter()
            .any(|&field| self.model.fields[field].scope != rows)
        {
            return Err(Refusal::Apart);
        }
        let Some(over) = self.model.repetition_around(rows) else {
            let cause =
                "`distinct` compares the rows of an array or a repetition, and this is in none";
            return Err(Mistake::new(source.at, cause, "a b c; a != b; a != c; b != c").into());
        };
        if !self
            .model
            .distinct
            .iter()
            .any(|known| known.fields == fields)
        {
            self.model.distinct.push(Distinct {
                fields,
                rows,
                over,
                source: source.clone(),
            });
        }
        Ok(())
    }

    /// The scope whose every row has this name.
    pub(super) fn run_of(&self, name: &Term, context: &Context) -> Result<ScopeId, Mistake> {
        let scope = self.model.fields[self.declaration(name, context)?.field].scope;
        if self.model.scopes[scope].kind == ScopeKind::Branch {
            let cause = "this rule needs a name that is on every line, and not in one alternative";
            return Err(Mistake::new(name.at, cause, "n times: x; sorted(x)"));
        }
        self.repetition(scope, name.at)
    }

    fn ordered(
        &mut self,
        name: &Term,
        relation: Relation,
        source: &Source,
        context: &Context,
    ) -> Result<(), Refusal> {
        let scope = self.run_of(name, context)?;
        let declaration = self.declaration(name, context)?;
        if declaration.scope != scope && declaration.scope != ROOT {
            let cause = "words cannot be put in order, but their characters can";
            return Err(Mistake::new(name.at, cause, "s[i] <= s[i+1]").into());
        }
        let previous = Expr::Element(declaration.field, vec![Expr::Position(scope).plus(-1)]);
        let comparison = Comparison::new(previous, relation, Expr::Field(declaration.field));
        Ok(self.add_rule(vec![comparison], scope, source)?)
    }

    fn permutation(
        &mut self,
        name: &Term,
        source: &Source,
        context: &Context,
    ) -> Result<(), Refusal> {
        let value = self.integer(name, context)?;
        let scope = self.run_of(name, context)?;
        let length = self.model.scopes[scope].count.clone();
        for (relation, bound) in [
            (Relation::AtLeast, Expr::Constant(1)),
            (Relation::AtMost, length),
        ] {
            self.add_rule(
                vec![Comparison::new(value.expr.clone(), relation, bound)],
                scope,
                source,
            )?;
        }
        self.distinct(std::slice::from_ref(name), source, context)
    }

    /// Marks a count for `cap_repetitions`.
    fn unbounded(&mut self, name: &Term, context: &Context) -> Result<(), Refusal> {
        self.integer(name, context)?;
        let field = self.declaration(name, context)?.field;
        self.model.fields[field].limit_basis = Basis::Guessed;
        Ok(())
    }

    fn prime(&mut self, term: &Term, source: &Source, context: &Context) -> Result<(), Refusal> {
        let value = self.integer(term, context)?;
        let is_prime = Expr::Unary(Function::IsPrime, Box::new(value.expr.clone()));
        let comparisons = [
            Comparison::new(value.expr, Relation::AtLeast, Expr::Constant(2)),
            Comparison::new(is_prime, Relation::Equal, Expr::Constant(1)),
        ];
        for comparison in comparisons {
            self.add_rule(vec![comparison], value.scope, source)?;
        }
        Ok(())
    }
}

fn misused(function: &str, source: &Source) -> Mistake {
    let cause = if function == "convex" {
        "`convex` takes two names".to_owned()
    } else if PROPERTIES.contains(&function) {
        format!("`{function}` takes one name")
    } else {
        let hint = text::suggestion(
            function,
            PROPERTIES.into_iter().chain(GRAPH_RULES).chain(RECALLS),
        );
        format!("`{function}` is not a rule by itself.{hint}")
    };
    Mistake::new(
        source.at,
        cause,
        "distinct(a), sorted(a), tree(n, u, v)   or   sum(a) <= 100",
    )
}
