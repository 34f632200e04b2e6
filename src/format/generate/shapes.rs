//! The recipes that every search starts from. A new shape of large input is one entry of [`SHAPES`].

use super::edges::{Direction, Skeleton};
use super::meshes::Mesh;
use super::patterns::{Floor, Pattern};
use super::recipe::{Edges, Fill, Recipe};
use crate::format::model::{Field, FieldId, Model, ROOT, Role, ScopeId, ScopeKind};
use crate::format::sizes::{self, Balance};
use crate::format::spec::Spec;
use crate::model::Entropy;

/// Varies values, sizes and edges at once, so that a few inputs meet most worst cases.
struct Shape {
    /// The names on a line take these in turn.
    patterns: &'static [Pattern],
    balance: Balance,
    edges: Option<Edges>,
}

const fn shape(patterns: &'static [Pattern], balance: Balance, edges: Option<Edges>) -> Shape {
    Shape {
        patterns,
        balance,
        edges,
    }
}

pub const fn tree(skeleton: Skeleton) -> Option<Edges> {
    Some(Edges {
        skeleton,
        direction: None,
    })
}

/// A union-find without ranks is slow on a path or a star in one direction only.
pub const fn pointing(skeleton: Skeleton, direction: Direction) -> Option<Edges> {
    Some(Edges {
        skeleton,
        direction: Some(direction),
    })
}

/// A search starts at the first node, so the edges point away from that.
pub const fn mesh(mesh: Mesh) -> Option<Edges> {
    pointing(Skeleton::Mesh(mesh), Direction::Down)
}

/// The most telling come first, since only so many are run at the limits. Each says what it is for.
/// A pattern that only the climber needs belongs in `neighbours.rs`, and not here.
const SHAPES: &[Shape] = {
    use Balance::*;
    use Direction::{Down, Up};
    use Pattern::*;
    use Skeleton::{Binary, Caterpillar, Path, ShuffledPath, Star};
    &[
        // Most slow programs.
        shape(&[Random], Deep, tree(Skeleton::Random)),
        // Sums that overflow, and deep recursion.
        shape(&[Most], Deep, pointing(Path, Down)),
        // Shortest paths that are corrected again and again.
        shape(&[AnyLength], Deep, mesh(Mesh::Band)),
        // Work that grows with ties, or with one node's degree.
        shape(&[Least], Deep, pointing(Star, Up)),
        // Sums that are all alike, however long the range.
        shape(&[Simplest], Deep, None),
        // A poor pivot, an unbalanced tree, a stack that never empties; a tall grid and a wide one.
        shape(&[Rising], First, tree(Caterpillar)),
        shape(&[Falling], Last, pointing(Path, Up)),
        // Tiny tests, one column, or the fewest edges: the longest shortest path.
        shape(&[Most], FirstOnly, tree(ShuffledPath)),
        // Ranges that cover everything.
        shape(&[Least, Most], Deep, None),
        // A node that is scanned again for each better way to it.
        shape(&[Span], Deep, mesh(Mesh::Hub)),
        // Work for each of very many paths: equally short ones, or those that lead nowhere.
        shape(&[Least], Deep, mesh(Mesh::Layers)),
        shape(&[Random], Deep, mesh(Mesh::Dense)),
        shape(&[Random], Deep, mesh(Mesh::Grid)),
        // Many tests that each have something in them.
        shape(&[Few], Shallow, tree(Binary)),
        // A checkerboard, which has the most regions.
        shape(&[Zigzag], Deep, pointing(Star, Down)),
        // One row, or as few nodes as the edges need.
        shape(&[Random], LastOnly, tree(Skeleton::Random)),
        // The longest route through a grid, and the widest frontier of a search.
        shape(&[Corridor(Floor::Least)], Deep, None),
        shape(&[Corridor(Floor::Most)], Deep, None),
        shape(&[Scattered(Floor::Least)], Deep, None),
        shape(&[Scattered(Floor::Most)], Deep, None),
        // Rules that a learned format often lacks: a permutation, and pairs that nest.
        shape(&[Shuffled], Deep, None),
        shape(&[Mountain], Deep, None),
        shape(&[Valley], Deep, None),
    ]
};

/// In a maze, the shapes with walls tell more than any but so many.
const ALWAYS_FIRST: usize = 3;

impl Shape {
    /// One that is made for weights, signs, spare edges or a grid would only repeat another without them.
    fn suits(&self, model: &Model) -> bool {
        let fields = || 0..model.fields.len();
        let is_weight = |field: FieldId| {
            let scope = model.fields[field].scope;
            model.is_free_number(field) && model.graphs.iter().any(|graph| graph.rows == scope)
        };
        let is_signed = |field: FieldId| {
            let Field { range, scope, .. } = model.fields[field];
            model.is_free_number(field) && scope != ROOT && range.low < 0 && range.high > 0
        };
        let has_values = match self.patterns {
            [Pattern::AnyLength | Pattern::Span] => fields().any(is_weight),
            [Pattern::Simplest] => fields().any(is_signed),
            [Pattern::Corridor(_)] => fields().any(|field| is_cell(model, field)),
            _ => true,
        };
        has_values && self.mesh().is_none_or(|edges| edges.suit(model))
    }

    fn has_walls(&self) -> bool {
        matches!(
            self.patterns,
            [Pattern::Corridor(_) | Pattern::Scattered(_)]
        )
    }

    fn mesh(&self) -> Option<Edges> {
        self.edges.filter(|edges| edges.is_mesh())
    }

    fn fill(&self, model: &Model, field: FieldId) -> Fill {
        let declared = &model.fields[field];
        let neighbours = &model.scopes[declared.scope].fields;
        let column = neighbours.iter().take_while(|&&other| other != field);
        let pattern = self.patterns[column.count() % self.patterns.len()];
        // Where an input is a few numbers and no rows, those are its size.
        let is_alone = model.sizes.is_empty() && declared.scope == ROOT && declared.is_number();
        if let Some(end) = self.mesh().and_then(|_| end_of_route(model, field)) {
            return Fill::Drawn(end);
        }
        match pattern {
            Pattern::Most if is_alone => Fill::Full,
            _ if is_alone => Fill::NearlyFull,
            // One kind of query alone seldom prints anything.
            _ if declared.role == Role::Choice => Fill::Drawn(Pattern::Random),
            _ => Fill::Drawn(pattern),
        }
    }
}

/// Whether a field has rows and columns within one test.
fn is_cell(model: &Model, field: FieldId) -> bool {
    let tests = sizes::tests_scope(model);
    let around = model.ancestry(model.fields[field].scope);
    let repeats =
        |&scope: &ScopeId| Some(scope) != tests && model.scopes[scope].kind != ScopeKind::Branch;
    around.filter(repeats).count() > 1
}

/// Whether the cells of some grid have so few values that one of them is likely a wall.
fn has_maze(model: &Model) -> bool {
    const MOST_MARKS: i128 = 6;
    let has_few_values = |field: &Field| match field.members.len() {
        0 => field.range.width() < MOST_MARKS,
        members => members as i128 <= MOST_MARKS,
    };
    let mut fields = model.fields.iter().enumerate();
    fields.any(|(id, field)| is_cell(model, id) && has_few_values(field))
}

/// Of the nodes that are named apart from the edges, the first is taken for a start and the second
/// for a goal. They lie at the two ends of a mesh.
fn end_of_route(model: &Model, field: FieldId) -> Option<Pattern> {
    let scope = model.fields[field].scope;
    let mut graphs = model.graphs.iter();
    let graph = graphs.find(|graph| model.scopes[graph.rows].parent == scope)?;
    let is_node = |other: &&FieldId| {
        let size = model.indexed_size(**other);
        size.is_some_and(|size| graph.nodes.reads(size)) && !model.sizes.contains(other)
    };
    let mut nodes = model.scopes[scope].fields.iter().filter(is_node);
    let place = nodes.position(|&node| node == field)?;
    [Pattern::Least, Pattern::Most].get(place).copied()
}

impl Recipe {
    /// One for each shape that suits the format, in their order.
    pub fn shapes(spec: &Spec, entropy: &mut Entropy) -> Vec<Self> {
        let recipe = |shape: &Shape| {
            let fill = |field| shape.fill(&spec.model, field);
            Self::new(spec, shape.balance, shape.edges, entropy.word(), fill)
        };
        let mut shapes = Vec::from_iter(SHAPES.iter().filter(|shape| shape.suits(&spec.model)));
        if has_maze(&spec.model) {
            shapes[ALWAYS_FIRST..].sort_by_key(|shape| !shape.has_walls());
        }
        shapes.into_iter().map(recipe).collect()
    }
}
