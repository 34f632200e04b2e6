//! A compiled format.
//!
//! An input is a tree of scopes. Every repetition, array, word and alternative is a scope, which
//! has a run of rows for each row of its parent, and every name is a field with one value in each
//! row of its scope. What the text only implies, such as a word's length or a sum, is a field too.
//! So one mechanism counts, bounds and cuts lines, elements and characters alike.

mod rules;

pub use rules::{Check, Conditions, Distinct, Figure, FigureKind, Graph, Pool, Rule};

use super::expr::Expr;
pub use super::expr::{FieldId, PoolId, ScopeId};
use super::interval::Interval;
pub use super::syntax::Basis;
use super::syntax::Source;
use std::collections::BTreeSet;

pub type RuleId = usize;

/// Nothing larger is generated.
pub const MAX_INPUT_BYTES: usize = 16 << 20;

/// The scope of the whole input, which has one row.
pub const ROOT: ScopeId = 0;

/// How a value is spelled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Integer,
    Decimal {
        places: u32,
        is_padded: bool,
    },
    Character,
    /// An index into [`Model::vocabulary`].
    Listed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Sum,
    /// A hash, by which words are compared.
    Digest,
}

impl Fold {
    pub fn step(self, so_far: i128, term: i128) -> i128 {
        // Large and odd, so that short words never collide. The shift keeps a digest in range.
        const MULTIPLIER: u128 = 0x2d35_8dcc_aa6c_78a5_8bb8_4b93_962e_acc9;
        match self {
            Self::Sum => so_far.saturating_add(term),
            Self::Digest => (((so_far ^ term) as u128).wrapping_mul(MULTIPLIER) >> 16) as i128,
        }
    }
}

/// A value that is gathered from each row of `rows` during one run of `over`.
#[derive(Clone, PartialEq, Eq)]
pub struct Total {
    pub fold: Fold,
    pub term: Expr,
    pub rows: ScopeId,
    pub over: ScopeId,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Role {
    Written(Notation),
    /// The length of a word.
    Length,
    /// How often an `until` repeats.
    Repeats,
    /// Which alternative a line takes.
    Choice,
    Total(Total),
}

#[derive(Clone, Copy)]
pub struct Trend {
    pub is_rising: bool,
    pub is_strict: bool,
}

pub struct Field {
    pub name: String,
    /// Where the format declares it, in characters.
    pub at: usize,
    /// Its line in the layout. A total is on none, and has the number after the last.
    pub line: usize,
    pub scope: ScopeId,
    pub role: Role,
    /// The only values that it may take, in order; empty if there is no such list.
    pub members: Vec<i128>,
    /// The rule that gives its members or its decimals.
    pub domain: Option<Source>,
    /// How a rule orders it along its run.
    pub trend: Option<Trend>,
    /// Holds its every value in every valid input.
    pub range: Interval,
    /// Who says that its range ends where it does.
    pub limit_basis: Basis,
    /// Its place in the order in which values become known.
    pub order: usize,
    /// Bounds that depend on other values.
    pub lower: Vec<Expr>,
    pub upper: Vec<Expr>,
    /// The rules that a choice of its value must be tested against, beyond its range and bounds.
    pub tests: Vec<RuleId>,
    /// The rules that can be checked as soon as it is read.
    pub completes: Vec<RuleId>,
}

impl Field {
    pub fn new(name: &str, at: usize, scope: ScopeId, role: Role) -> Self {
        Self {
            name: name.to_owned(),
            at,
            line: 0,
            scope,
            role,
            members: Vec::new(),
            domain: None,
            trend: None,
            range: Interval::UNBOUNDED,
            limit_basis: Basis::Stated,
            order: 0,
            lower: Vec::new(),
            upper: Vec::new(),
            tests: Vec::new(),
            completes: Vec::new(),
        }
    }

    pub fn total(&self) -> Option<&Total> {
        match &self.role {
            Role::Total(total) => Some(total),
            _ => None,
        }
    }

    /// The expressions that an equation makes it equal to.
    pub fn ties(&self) -> impl Iterator<Item = &Expr> {
        self.upper.iter().filter(|bound| self.lower.contains(bound))
    }

    pub fn is_number(&self) -> bool {
        matches!(
            self.role,
            Role::Written(Notation::Integer | Notation::Decimal { .. })
        )
    }

    /// The decimal places by which its values are scaled.
    pub fn places(&self) -> u32 {
        match self.role {
            Role::Written(Notation::Decimal { places, .. }) => places,
            _ => 0,
        }
    }

    /// Its members that lie in `range`.
    pub fn members_in(&self, range: Interval) -> &[i128] {
        let start = self.members.partition_point(|&member| member < range.low);
        let end = self.members.partition_point(|&member| member <= range.high);
        &self.members[start..end.max(start)]
    }

    /// True too if it has no list of members.
    pub fn has_member_in(&self, range: Interval) -> bool {
        self.members.is_empty() || !self.members_in(range).is_empty()
    }

    pub fn admits(&self, value: i128) -> bool {
        self.members.is_empty() || self.members.binary_search(&value).is_ok()
    }
}

#[derive(Clone, PartialEq, Eq)]
pub enum ScopeKind {
    Lines,
    /// Lines up to a sentinel, or else to the end of the input.
    Until {
        sentinel: Option<String>,
    },
    Array,
    Word {
        has_spaces: bool,
    },
    /// One alternative of a line, with one row if it is taken and none if not.
    Branch,
}

pub enum Step {
    Value(FieldId),
    Literal(String),
    Rows(ScopeId),
    Choice {
        field: FieldId,
        branches: Vec<ScopeId>,
    },
    EndLine,
}

pub struct Scope {
    /// The root is its own parent.
    pub parent: ScopeId,
    pub kind: ScopeKind,
    /// The length of a run.
    pub count: Expr,
    /// Holds the length of every run.
    pub count_range: Interval,
    /// The field that `count` is, if no written value gives it.
    pub own_count: Option<FieldId>,
    /// What one row consists of.
    pub steps: Vec<Step>,
    pub fields: Vec<FieldId>,
    pub children: Vec<ScopeId>,
    /// The rules that are checked at the end of each row.
    pub row_rules: Vec<RuleId>,
}

#[derive(Default)]
pub struct Model {
    pub scopes: Vec<Scope>,
    pub fields: Vec<Field>,
    pub rules: Vec<Rule>,
    pub distinct: Vec<Distinct>,
    pub graphs: Vec<Graph>,
    pub pools: Vec<Pool>,
    /// The alternatives that need what earlier lines have built up, as a delete or a pop does.
    pub drains: Vec<ScopeId>,
    pub figures: Vec<Figure>,
    /// Rules that a valid input may break.
    pub watched: Vec<Conditions>,
    /// Where the format may not say what its writer meant.
    pub doubts: Vec<String>,
    /// The fields that are totals.
    pub totals: Vec<FieldId>,
    /// The fields that set the size of an input, in its order.
    pub sizes: Vec<FieldId>,
    /// The words of every list.
    pub vocabulary: Vec<String>,
}

impl Model {
    /// A scope and those around it, from the inside out, without the root.
    pub fn ancestry(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| Some(self.scopes[inner].parent))
            .take_while(|&inner| inner != ROOT)
    }

    /// The count of a scope, and what an equation makes it equal to if the input does not give it.
    pub fn counts(&self, scope: ScopeId) -> impl Iterator<Item = &Expr> {
        let Scope {
            count, own_count, ..
        } = &self.scopes[scope];
        let ties = own_count
            .iter()
            .flat_map(|&field| self.fields[field].ties());
        [count].into_iter().chain(ties)
    }

    /// The size that a field stays within, as an index does.
    pub fn indexed_size(&self, field: FieldId) -> Option<FieldId> {
        let bounds = &self.fields[field].upper;
        let mut sizes = self.sizes.iter().copied();
        sizes.find(|&size| bounds.iter().any(|bound| bound.reads(size)))
    }

    pub fn is_in_figure(&self, field: FieldId) -> bool {
        self.figures
            .iter()
            .any(|figure| figure.fields.contains(&field))
    }

    /// The characters of a word's digest, or else the field itself.
    pub fn written_as(&self, field: FieldId) -> FieldId {
        let cells = self.fields[field].total().and_then(|it| it.term.field());
        cells.unwrap_or(field)
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn is_within(&self, inner: ScopeId, outer: ScopeId) -> bool {
        outer == ROOT || self.ancestry(inner).any(|scope| scope == outer)
    }

    /// Whether two scopes run side by side with the same length.
    pub fn are_paired(&self, one: ScopeId, other: ScopeId) -> bool {
        one != other
            && ![one, other].contains(&ROOT)
            && self.scopes[one].parent == self.scopes[other].parent
            && self.scopes[one].count == self.scopes[other].count
    }

    /// The innermost array, word or repetition at or around a scope.
    pub fn repetition_around(&self, scope: ScopeId) -> Option<ScopeId> {
        self.ancestry(scope)
            .find(|&outer| self.scopes[outer].kind != ScopeKind::Branch)
    }

    /// Whether `scope` has a row whenever `given` has one.
    pub fn is_sure_to_appear(&self, scope: ScopeId, given: ScopeId) -> bool {
        self.ancestry(scope)
            .take_while(|&outer| !self.is_within(given, outer))
            .all(|outer| self.scopes[outer].count_range.low >= 1)
    }

    /// The scopes that the places of an element of `field` count in, outermost first.
    pub fn indexed_scopes(&self, field: FieldId, places: usize) -> Vec<ScopeId> {
        let mut scopes: Vec<_> = self
            .ancestry(self.fields[field].scope)
            .take(places)
            .collect();
        scopes.reverse();
        scopes
    }

    /// The fields that these parts read, and those that their totals depend on.
    pub fn dependencies<'a>(&self, parts: impl IntoIterator<Item = &'a Expr>) -> BTreeSet<FieldId> {
        let mut pending: Vec<_> = parts.into_iter().filter_map(Expr::field).collect();
        let mut found = BTreeSet::new();
        while let Some(field) = pending.pop() {
            if found.insert(field)
                && let Some(total) = self.fields[field].total()
            {
                let gathered = self
                    .ancestry(total.rows)
                    .filter(|&scope| self.is_within(scope, total.over));
                pending.extend(gathered.flat_map(|scope| self.scopes[scope].count.fields()));
                pending.extend(total.term.fields());
            }
        }
        found
    }

    /// Whether an expression keeps one value throughout each run of a scope.
    pub fn is_fixed_during(&self, expr: &Expr, scope: ScopeId) -> bool {
        let parent = self.scopes[scope].parent;
        expr.parts().into_iter().all(|part| match part {
            Expr::Field(field) => self.is_within(parent, self.fields[*field].scope),
            Expr::Position(_) | Expr::Element(..) | Expr::SoFar { .. } => false,
            _ => true,
        })
    }

    /// The totals that a run of a scope completes, each after its index among all totals.
    pub fn totals_over(&self, scope: ScopeId) -> impl Iterator<Item = (usize, FieldId)> {
        let totals = self.totals.iter().copied().enumerate();
        totals.filter(move |&(_, field)| {
            self.fields[field]
                .total()
                .is_some_and(|total| total.over == scope)
        })
    }

    pub fn top_level_numbers(&self) -> impl Iterator<Item = FieldId> {
        self.scopes[ROOT]
            .fields
            .iter()
            .copied()
            .filter(|&field| self.fields[field].is_number())
    }

    pub fn ranges(&self) -> Vec<Interval> {
        self.fields.iter().map(|field| field.range).collect()
    }
}
