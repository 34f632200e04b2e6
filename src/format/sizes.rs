//! Which values set the size of an input, and how large they can be together.

use super::expr::Expr;
use super::interval::Interval;
use super::model::{Field, FieldId, Model, Notation, ROOT, Role, ScopeId, ScopeKind, Step};
use super::narrow::Narrower;
use super::walk::Walk;
use crate::model::Entropy;

/// The fields that counts, lengths and numbers of nodes depend on, in the order of the input.
pub fn size_fields(model: &Model) -> Vec<FieldId> {
    let counts = (0..model.scopes.len()).flat_map(|scope| model.counts(scope));
    let exprs = counts.chain(model.graphs.iter().map(|graph| &graph.nodes));
    let mut fields = Vec::from_iter(model.dependencies(exprs.flat_map(Expr::parts)));
    fields.retain(|&field| {
        let field = &model.fields[field];
        field.is_number() || matches!(field.role, Role::Length | Role::Repeats)
    });
    fields.sort_by_key(|&field| model.fields[field].order);
    fields
}

/// Which sizes win when the rules or the room do not let all be large.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Balance {
    /// Large tests before many tests, and square grids.
    Deep,
    /// Many tests before large ones.
    Shallow,
    /// All together.
    Even,
    /// In the order of the input, as in a tall grid.
    First,
    /// In the opposite order, as in a wide grid.
    Last,
    /// The first alone: tiny tests, one column, or as few edges as can be.
    FirstOnly,
    /// The last alone: one test, one row, or as few nodes as the edges need.
    LastOnly,
    /// As `Deep`, with at least two edges for each node, and as many as at the limits.
    Meshed,
}

impl Balance {
    /// One under which every size gets its turn.
    pub fn any(entropy: &mut Entropy) -> Self {
        const FAIR: [Balance; 5] = [
            Balance::Deep,
            Balance::Shallow,
            Balance::Even,
            Balance::First,
            Balance::Last,
        ];
        FAIR[entropy.below(FAIR.len())]
    }

    /// Groups of sizes, each of which is raised together before the next.
    fn groups(self, model: &Model) -> Vec<Vec<FieldId>> {
        let depth = |field: &FieldId| model.ancestry(model.fields[*field].scope).count();
        let mut sizes = model.sizes.clone();
        let mut groups: Vec<_> = match self {
            Self::Even => vec![sizes],
            Self::Deep | Self::Meshed | Self::Shallow => {
                sizes.sort_by_key(depth);
                sizes
                    .chunk_by(|one, other| depth(one) == depth(other))
                    .map(<[_]>::to_vec)
                    .collect()
            }
            _ => sizes.into_iter().map(|field| vec![field]).collect(),
        };
        if matches!(
            self,
            Self::Deep | Self::Meshed | Self::Last | Self::LastOnly
        ) {
            groups.reverse();
        }
        if matches!(self, Self::FirstOnly | Self::LastOnly) {
            groups.truncate(1);
        }
        groups
    }
}

/// How long to take each value to be, when bytes are estimated.
#[derive(Clone, Copy)]
pub enum Spelling {
    Shortest,
    Longest,
}

/// What sizes are planned for.
#[derive(Clone, Copy)]
pub struct Goal {
    pub scale: i128,
    pub balance: Balance,
    pub bytes: i128,
    /// Ignored by the balances that are about many tests.
    pub most_tests: i128,
    pub spelling: Spelling,
}

struct Planner<'a> {
    narrower: Narrower<'a>,
    goal: Goal,
    /// The low end of each size is what it has been raised to.
    ranges: Vec<Interval>,
}

/// Ranges in which each size starts as near to the goal's scale as the rules and the bytes allow.
pub fn plan(model: &Model, goal: Goal) -> Vec<Interval> {
    let mut planner = Planner {
        narrower: Narrower::new(model),
        goal,
        ranges: model.ranges(),
    };
    for group in goal.balance.groups(model) {
        planner.raise(&group);
        if group.len() > 1 {
            group.chunks(1).for_each(|alone| planner.raise(alone));
        }
    }
    planner.ranges
}

/// Whether a size counts tests: it is all that stands outside a repetition, bounds nothing in it,
/// and that repetition has rows or elements by a size of its own.
pub fn counts_tests(model: &Model, size: FieldId) -> bool {
    let has_own_size = |&inner: &FieldId| {
        let inner = &model.fields[inner];
        inner.role != Role::Length && inner.scope != ROOT
    };
    let mut bounds = model.fields.iter().flat_map(|field| &field.upper);
    model
        .lone_repetition()
        .is_some_and(|(_, count)| count == size)
        && model.sizes.iter().any(has_own_size)
        && !bounds.any(|bound| bound.reads(size))
}

/// The repetition whose rows are tests, if there is one.
pub fn tests_scope(model: &Model) -> Option<ScopeId> {
    let has_tests = model.sizes.iter().any(|&size| counts_tests(model, size));
    has_tests.then(|| model.scopes[ROOT].children[0])
}

impl Planner<'_> {
    fn ceiling(&self, size: FieldId) -> i128 {
        let model = self.narrower.walk.model;
        let is_about_tests = matches!(self.goal.balance, Balance::Shallow | Balance::FirstOnly);
        if counts_tests(model, size) && !is_about_tests {
            self.goal.most_tests
        } else if self.goal.balance == Balance::Meshed {
            self.most_nodes(size).unwrap_or(i128::MAX)
        } else {
            i128::MAX
        }
    }

    /// `None` unless the size is a number of nodes.
    fn most_nodes(&self, size: FieldId) -> Option<i128> {
        let model = self.narrower.walk.model;
        let mut graphs = model.graphs.iter();
        let graph = graphs.find(|graph| graph.nodes.reads(size) && graph.has_spare_edges(model))?;
        let limit = model.scopes[graph.rows].count_range.high;
        let edges = limit.min(self.goal.scale).min(self.goal.bytes);
        let density = (limit / model.fields[size].range.high.max(1)).max(2);
        let fewest_with_room = (2 * edges).isqrt() + 2;
        Some(fewest_with_room.max(edges / density))
    }

    fn raise(&mut self, group: &[FieldId]) {
        let highest = group.iter().map(|&field| self.ranges[field].high).max();
        let mut untried = Interval::new(1, highest.unwrap_or(0).min(self.goal.scale));
        let mut level = untried.high;
        let start = self.ranges.clone();
        while !untried.is_empty() {
            match self.raised(&start, group, level) {
                Some(ranges) => {
                    self.ranges = ranges;
                    untried.low = level + 1;
                }
                None => untried.high = level - 1,
            }
            level = untried.low + untried.width() / 2;
        }
    }

    fn raised(
        &mut self,
        start: &[Interval],
        group: &[FieldId],
        level: i128,
    ) -> Option<Vec<Interval>> {
        let mut ranges = start.to_vec();
        for &field in group {
            ranges[field].low = ranges[field].clamp(level.min(self.ceiling(field)));
        }
        let ranges = self.narrower.narrow(ranges).ok()?;
        let bytes = bytes(self.narrower.walk.model, &ranges, self.goal.spelling);
        (bytes <= self.goal.bytes).then_some(ranges)
    }
}

/// Stands for an input whose sizes are at the low ends of these ranges.
fn planned_walk<'a>(model: &'a Model, ranges: &[Interval]) -> Walk<'a> {
    let mut walk = Walk::new(model);
    walk.ranges.copy_from_slice(ranges);
    for &size in &model.sizes {
        walk.ranges[size].high = ranges[size].low;
    }
    walk
}

/// The least length of a scope's run, in an input of the `planned` sizes.
pub fn run_length(model: &Model, planned: &[Interval], scope: ScopeId) -> usize {
    let count = planned_walk(model, planned).view().shallow().count(scope);
    usize::try_from(count.low).unwrap_or(usize::MAX)
}

/// About how many rows a scope has in one test, if each alternative is as likely as the next.
pub fn rows_in_a_test(model: &Model, planned: &[Interval], scope: ScopeId) -> usize {
    let tests = tests_scope(model);
    let is_branch = |scope: ScopeId| model.scopes[scope].kind == ScopeKind::Branch;
    let (mut rows, mut shares) = (1_usize, 1);
    for outer in model.ancestry(scope).filter(|&outer| Some(outer) != tests) {
        if is_branch(outer) {
            let siblings = &model.scopes[model.scopes[outer].parent].children;
            shares *= siblings.iter().filter(|&&other| is_branch(other)).count();
        } else {
            rows = rows.saturating_mul(run_length(model, planned, outer));
        }
    }
    rows / shares
}

/// About how long an input of the `planned` sizes is.
pub fn bytes(model: &Model, planned: &[Interval], spelling: Spelling) -> i128 {
    row_bytes(&planned_walk(model, planned), ROOT, spelling)
}

/// Counts the space or newline after each token.
fn row_bytes(walk: &Walk, scope: ScopeId, spelling: Spelling) -> i128 {
    let scopes = &walk.model.scopes;
    let is_word = |scope: ScopeId| matches!(scopes[scope].kind, ScopeKind::Word { .. });
    let step_bytes = |step: &Step| match step {
        Step::Value(field) => value_bytes(walk, *field, spelling) + i128::from(!is_word(scope)),
        Step::Literal(word) => word.len() as i128 + 1,
        Step::EndLine => 0,
        Step::Choice { branches, .. } => spelling.among(
            branches
                .iter()
                .map(|&branch| row_bytes(walk, branch, spelling)),
        ),
        Step::Rows(inner) => {
            // A count that varies from row to row, as in a triangle, is taken at its middle.
            let count = walk.view().shallow().count(*inner);
            let rows = match spelling {
                Spelling::Shortest => count.low,
                Spelling::Longest => count.low.saturating_add(count.width().max(0) / 2),
            };
            let ending = match &scopes[*inner].kind {
                ScopeKind::Until {
                    sentinel: Some(last),
                } => last.len() as i128 + 1,
                _ => is_word(*inner).into(),
            };
            rows.saturating_mul(row_bytes(walk, *inner, spelling))
                .saturating_add(ending)
        }
    };
    scopes[scope]
        .steps
        .iter()
        .map(step_bytes)
        .fold(0, i128::saturating_add)
        .max(1)
}

fn value_bytes(walk: &Walk, field: FieldId, spelling: Spelling) -> i128 {
    let declared = &walk.model.fields[field];
    let range = walk.ranges[field];
    let spelled = |value: i128| declared.spelled(value, walk.model).len() as i128;
    match declared.role {
        Role::Written(Notation::Listed) => {
            spelling.among(declared.members.iter().copied().map(spelled))
        }
        // One below a round bound may have more decimals.
        _ => spelling.among(
            [
                range.low,
                range.clamp(0),
                range.clamp(range.high - 1),
                range.high,
            ]
            .map(spelled),
        ),
    }
}

impl Spelling {
    fn among(self, lengths: impl IntoIterator<Item = i128>) -> i128 {
        let lengths = lengths.into_iter();
        match self {
            Self::Shortest => lengths.min().unwrap_or(0),
            Self::Longest => lengths.max().unwrap_or(0),
        }
    }
}

impl Field {
    pub fn spelled(&self, value: i128, model: &Model) -> String {
        let mut text = String::new();
        if let Role::Written(notation) = self.role {
            notation.write(value, model, &mut text);
        }
        text
    }
}
