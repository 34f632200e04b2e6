//! Decides which declaration a name in a rule means, when a format has several.

use super::Compiler;
use crate::format::model::{FieldId, ScopeId};
use crate::format::syntax::{Mistake, Term, TermKind};
use crate::model::text;

/// The names for a place in an array or a repetition, unless the format declares them.
const PLACE_NAMES: [&str; 2] = ["i", "j"];

#[derive(Clone)]
pub struct Declaration {
    pub name: String,
    /// Its line in the layout.
    pub line: usize,
    /// The scope that has one of it in each row.
    pub scope: ScopeId,
    /// Its value, or its characters if it is a word.
    pub field: FieldId,
}

pub enum Refusal {
    /// The names never have a value at the same time.
    Apart,
    Mistake(Mistake),
}

impl From<Mistake> for Refusal {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}

/// The point in the layout from which names are looked up.
pub struct Context {
    pub scope: ScopeId,
    line: usize,
    /// The declarations before this one come before the point.
    declaration: usize,
    /// Whether names in other runs of the same length are paired up by their places.
    pub pairs_up: bool,
    /// The scopes that [`PLACE_NAMES`] count in.
    places: [Option<ScopeId>; 2],
}

impl Context {
    pub(super) fn of_count(compiler: &Compiler, scope: ScopeId) -> Self {
        Self {
            scope,
            line: compiler.lines,
            declaration: compiler.declarations.len(),
            pairs_up: false,
            places: [compiler.model.repetition_around(scope), None],
        }
    }

    /// The scope that a name such as `i` counts in.
    pub fn place(&self, name: &str) -> Option<ScopeId> {
        self.places[PLACE_NAMES.iter().position(|&place| place == name)?]
    }
}

impl Compiler<'_> {
    /// The declaration of a name that is nearest to the context.
    pub(super) fn resolve(&self, name: &str, context: &Context) -> Option<&Declaration> {
        let closeness = |&(index, declaration): &(usize, &Declaration)| {
            let around = self.model.ancestry(declaration.scope);
            let shared = around
                .filter(|&scope| self.model.is_within(context.scope, scope))
                .count();
            let is_visible = self.model.is_within(context.scope, declaration.scope);
            let is_earlier = index < context.declaration;
            let distance = std::cmp::Reverse((index + 1).abs_diff(context.declaration));
            (
                shared,
                is_visible,
                declaration.line == context.line,
                is_earlier,
                distance,
            )
        };
        let candidates = self.declarations.iter().enumerate();
        let candidates = candidates.filter(|(_, declaration)| declaration.name == name);
        candidates
            .max_by_key(closeness)
            .map(|(_, declaration)| declaration)
    }

    pub(super) fn declaration(
        &self,
        term: &Term,
        context: &Context,
    ) -> Result<&Declaration, Mistake> {
        let Some(name) = term.bare_name() else {
            return Err(Mistake::new(
                term.at,
                "expected just a name here",
                "distinct(a)",
            ));
        };
        self.resolve(name, context)
            .ok_or_else(|| self.unknown(name, term.at))
    }

    pub(super) fn unknown(&self, name: &str, at: usize) -> Mistake {
        let cause = if self.all_names.contains(&name) {
            format!("`{name}` is needed here, but the input gives it only later")
        } else if PLACE_NAMES.contains(&name) {
            format!("`{name}` is a place in an array or a repetition, but this is in none")
        } else {
            let mut known = self.all_names.iter().copied();
            let hint = match known.find(|known| known.eq_ignore_ascii_case(name)) {
                Some(known) => format!(" Did you mean {known}?"),
                None if name.chars().count() == 1 => String::new(),
                None => text::suggestion(name, self.all_names.iter().copied()),
            };
            format!("no line of the input has a value named `{name}`.{hint}")
        };
        Mistake::new(at, cause, "n; a[n]; 1 <= n <= 100; 1 <= a <= n")
    }

    /// Applies a rule wherever its names appear together, by trying it from each of their
    /// declarations. If they never do, it pairs up runs of the same length.
    pub(super) fn wherever_present(
        &mut self,
        terms: &[&Term],
        mut apply: impl FnMut(&mut Self, &Context) -> Result<(), Refusal>,
    ) -> Result<(), Mistake> {
        let names: Vec<_> = terms.iter().flat_map(|term| term.names()).collect();
        let is_named = |&index: &usize| names.contains(&self.declarations[index].name.as_str());
        let mut pivots: Vec<_> = (0..self.declarations.len()).filter(is_named).collect();
        if pivots.is_empty() && !self.declarations.is_empty() {
            pivots.push(0);
        }
        for pairs_up in [false, true] {
            let mut is_applied = false;
            for &pivot in &pivots {
                let context = self.context_at(pivot, terms, pairs_up);
                match apply(self, &context) {
                    Ok(()) => is_applied = true,
                    Err(Refusal::Apart) => {}
                    Err(Refusal::Mistake(mistake)) => return Err(mistake),
                }
            }
            if is_applied {
                return Ok(());
            }
        }
        Err(Mistake::new(
            terms.first().map_or(0, |term| term.at),
            "the names in this rule never appear together: they are in different repetitions",
            "m times: u v; u != v",
        ))
    }

    fn context_at(&self, pivot: usize, terms: &[&Term], pairs_up: bool) -> Context {
        let declaration = &self.declarations[pivot];
        let mut context = Context {
            scope: declaration.scope,
            line: declaration.line,
            declaration: pivot + 1,
            pairs_up,
            places: [None; 2],
        };
        let names = terms.iter().flat_map(|term| term.names());
        let scopes = names.filter_map(|name| Some(self.resolve(name, &context)?.scope));
        let deepest = scopes.max_by_key(|&scope| self.model.ancestry(scope).count());
        let own = self
            .model
            .repetition_around(declaration.scope)
            .filter(|_| pairs_up);
        let [i, j] = PLACE_NAMES.map(|place| self.scope_indexed_by(place, terms, &context));
        let innermost = deepest.and_then(|scope| self.model.repetition_around(scope));
        context.places = [own.or(i).or(innermost), j];
        context
    }

    /// The scope that a place name counts in, going by the first brackets that hold it.
    fn scope_indexed_by(&self, place: &str, terms: &[&Term], context: &Context) -> Option<ScopeId> {
        let parts = terms.iter().flat_map(|term| term.parts());
        let scopes: Vec<_> = parts
            .filter_map(|part| {
                let TermKind::Name(name, places) = &part.kind else {
                    return None;
                };
                let slot = places
                    .iter()
                    .rposition(|term| term.names().any(|name| name == place))?;
                let field = self.resolve(name, context)?.field;
                self.model
                    .indexed_scopes(field, places.len())
                    .get(slot)
                    .copied()
            })
            .collect();
        // With `a[i] <= b[i]`, each array has its turn.
        let first = *scopes.first()?;
        let is_own = scopes.contains(&context.scope) && self.model.are_paired(first, context.scope);
        Some(if is_own { context.scope } else { first })
    }
}
