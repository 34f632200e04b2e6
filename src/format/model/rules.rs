//! What the rules of a format are compiled to.

use super::Model;
use crate::format::expr::{Comparison, Expr, FieldId, Recall, ScopeId};
use crate::format::grammar::Grammar;
use crate::format::syntax::Source;

/// Comparisons of which one must hold, in each row of a scope.
pub struct Rule {
    pub any_of: Vec<Comparison>,
    pub scope: ScopeId,
    pub source: Source,
    pub check: Check,
    /// Whether the range of the one field that it names already says it all.
    pub is_fixed_bound: bool,
}

/// When a rule is checked on an input that is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Check {
    /// As soon as its last value is read.
    Promptly,
    /// At the end of each row of this repetition, with its sums as far as they have come.
    AfterEachRow(ScopeId),
    /// Once the whole input is known.
    Finally,
    /// It only steers generation.
    Never,
}

impl Rule {
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        self.any_of.iter().flat_map(Comparison::parts)
    }

    pub fn recalls(&self) -> impl Iterator<Item = Recall> {
        self.any_of.iter().filter_map(Comparison::recall)
    }

    pub fn has_elements(&self) -> bool {
        self.parts().any(|part| matches!(part, Expr::Element(..)))
    }
}

/// Fields that never repeat together during one run of `over`.
pub struct Distinct {
    pub fields: Vec<FieldId>,
    /// The scope of the fields.
    pub rows: ScopeId,
    pub over: ScopeId,
    pub source: Source,
}

/// Two fields whose rows are edges, and the rules that they are under.
pub struct Graph {
    pub ends: [FieldId; 2],
    pub rows: ScopeId,
    /// The number of the first node.
    pub first_node: i128,
    pub nodes: Expr,
    pub connected: Option<Source>,
    pub simple: Option<Source>,
    pub acyclic: Option<Source>,
}

/// A run whose values are valid only as a whole.
pub struct Figure {
    /// A word's characters, or a polygon's coordinates.
    pub fields: Vec<FieldId>,
    pub kind: FigureKind,
    pub source: Source,
}

pub enum FigureKind {
    Word(Grammar),
    Polygon,
}

impl Figure {
    /// That of each field. They differ where two arrays hold a polygon.
    pub fn scopes(&self, model: &Model) -> impl Iterator<Item = ScopeId> {
        self.fields.iter().map(|&field| model.fields[field].scope)
    }
}

/// Values that some lines give, and later ones repeat.
#[derive(PartialEq, Eq)]
pub struct Pool {
    pub givers: Vec<FieldId>,
    /// It starts empty in each row of this scope.
    pub home: ScopeId,
    /// Whether a value can be repeated only once.
    pub is_used_up: bool,
}

/// What one written rule comes to.
#[derive(Default)]
pub struct Conditions {
    pub rules: Vec<Rule>,
    pub distinct: Vec<Distinct>,
    pub graphs: Vec<Graph>,
}

impl Conditions {
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.distinct.is_empty() && self.graphs.is_empty()
    }
}
