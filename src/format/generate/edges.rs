//! Builds the edges of a graph that obeys its rules.

use super::meshes::{Layout, Mesh};
use crate::format::model::{FieldId, Graph, Model};
use crate::model::Entropy;
use std::collections::HashSet;

/// Nodes are counted from 0.
pub type Edge = [u32; 2];

/// The tree that a graph's first edges form. The others are random, but for a mesh's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Skeleton {
    Random,
    Path,
    ShuffledPath,
    Star,
    /// A path with a leaf on each node.
    Caterpillar,
    Binary,
    /// A path that ends in a star.
    Broom,
    /// Each node hangs from one of the last few.
    Deep,
    Mesh(Mesh),
}

impl Skeleton {
    pub fn any(entropy: &mut Entropy) -> Self {
        use Skeleton::*;
        const MIXED: [Skeleton; 12] = [
            Random,
            Random,
            Random,
            Random,
            Random,
            Path,
            ShuffledPath,
            Star,
            Caterpillar,
            Binary,
            Broom,
            Deep,
        ];
        MIXED[entropy.below(MIXED.len())]
    }

    pub fn parent(self, node: usize, nodes: usize, entropy: &mut Entropy) -> usize {
        const DEEP_REACH: usize = 3;
        match self {
            Self::Random => entropy.below(node),
            Self::Path | Self::ShuffledPath | Self::Mesh(_) => node - 1,
            Self::Star => 0,
            Self::Caterpillar => (node - 1) / 2 * 2,
            Self::Binary => (node - 1) / 2,
            Self::Broom => (node - 1).min(nodes / 2),
            Self::Deep => entropy.between(node.saturating_sub(DEEP_REACH), node - 1),
        }
    }

    fn is_shuffled(self) -> bool {
        matches!(self, Self::Random | Self::ShuffledPath | Self::Deep)
    }
}

/// Which way an edge points.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Away from the skeleton's root.
    Down,
    Up,
    Either,
}

/// Which edges may not appear twice.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Uniqueness {
    None,
    Ordered,
    Unordered,
}

pub struct Request<'a> {
    pub graph: &'a Graph,
    pub nodes: usize,
    pub edges: usize,
    pub skeleton: Skeleton,
    /// Of the skeleton's edges; with none, it is chosen at random.
    pub direction: Option<Direction>,
}

struct EdgeList {
    edges: Vec<Edge>,
    wanted: usize,
    direction: Direction,
    uniqueness: Uniqueness,
    seen: HashSet<Edge>,
}

/// It may fall short if the nodes do not have that many distinct edges.
pub fn edges(model: &Model, request: &Request, entropy: &mut Entropy) -> Vec<Edge> {
    // Of graphs that need not be connected, the share whose random edges have no tree under them.
    const LOOSE_PERCENT: usize = 70;
    let Request {
        graph,
        nodes,
        edges,
        skeleton,
        direction,
    } = *request;
    let [from, to] = graph.ends;
    let is_ordered = graph.is_ordered(model);
    let is_distinct = model
        .distinct
        .iter()
        .any(|rule| rule.fields.iter().all(|field| graph.ends.contains(field)));
    let is_one_way = is_ordered || graph.acyclic.is_some();
    let mut list = EdgeList {
        edges: Vec::with_capacity(edges),
        wanted: edges,
        direction: direction.unwrap_or_else(|| match entropy.below(4) {
            0 => Direction::Up,
            _ if is_one_way || !skeleton.is_shuffled() => Direction::Down,
            1 => Direction::Down,
            _ => Direction::Either,
        }),
        uniqueness: match is_distinct {
            _ if graph.simple.is_some() => Uniqueness::Unordered,
            true if is_one_way => Uniqueness::Unordered,
            true => Uniqueness::Ordered,
            false => Uniqueness::None,
        },
        seen: HashSet::new(),
    };
    let is_connected = graph.connected.is_some();
    if let Skeleton::Mesh(mesh) = skeleton {
        let layout = Layout {
            mesh,
            nodes,
            edges,
            is_connected,
        };
        for pair in layout.pairs(entropy) {
            if !list.is_full() {
                list.add(pair, entropy);
            }
        }
        // In their own order, one sweep over the edges would settle every distance.
        entropy.shuffle(&mut list.edges);
    } else if is_connected || skeleton != Skeleton::Random || !entropy.percent(LOOSE_PERCENT) {
        for node in (1..nodes).take(edges) {
            list.add([skeleton.parent(node, nodes, entropy), node], entropy);
        }
    }
    if !is_one_way {
        list.direction = Direction::Either;
    }
    list.fill(nodes, graph.simple.is_none() && !is_one_way, entropy);
    let mut edges = list.edges;
    if skeleton.is_shuffled() {
        shuffle(&mut edges, nodes, entropy);
    }
    for edge in edges.iter_mut().filter(|_| is_ordered) {
        edge.sort_unstable();
        if is_at_least(model, from, to) {
            edge.reverse();
        }
    }
    edges
}

fn is_at_least(model: &Model, one: FieldId, other: FieldId) -> bool {
    let mut bounds = model.fields[one].lower.iter();
    bounds.any(|bound| bound.reads(other))
}

impl Graph {
    /// Whether a rule says which end is the greater.
    fn is_ordered(&self, model: &Model) -> bool {
        let [from, to] = self.ends;
        is_at_least(model, to, from) || is_at_least(model, from, to)
    }

    /// Whether its pairs are to lie as a skeleton says; with none, as one at random does. Any number
    /// of ordered pairs are more often ranges than edges, so only a mesh takes those over.
    pub(super) fn follows(&self, model: &Model, skeleton: Option<Skeleton>) -> bool {
        let has_spare_edges = self.has_spare_edges(model);
        match skeleton {
            Some(Skeleton::Mesh(_)) => has_spare_edges,
            _ => self.has_rules() || !(has_spare_edges && self.is_ordered(model)),
        }
    }

    /// Whether its edges are counted apart from its nodes, as a tree's are not.
    pub fn has_spare_edges(&self, model: &Model) -> bool {
        let count = &model.scopes[self.rows].count;
        !self.nodes.fields().any(|size| count.reads(size))
    }
}

fn shuffle(edges: &mut [Edge], nodes: usize, entropy: &mut Entropy) {
    entropy.shuffle(edges);
    // With most nodes on no edge, a rotation mixes well enough, and costs nothing for those.
    if nodes > 2 * edges.len() {
        let turn = entropy.below(nodes);
        for node in edges.as_flattened_mut() {
            *node = ((*node as usize + turn) % nodes) as u32;
        }
        return;
    }
    let mut labels: Vec<_> = (0..nodes as u32).collect();
    entropy.shuffle(&mut labels);
    for node in edges.as_flattened_mut() {
        *node = labels[*node as usize];
    }
}

impl EdgeList {
    fn is_full(&self) -> bool {
        self.edges.len() >= self.wanted
    }

    /// An edge that may point either way is turned round if it is there already.
    fn add(&mut self, [one, other]: [usize; 2], entropy: &mut Entropy) {
        let down = [one.min(other) as u32, one.max(other) as u32];
        let up = [down[1], down[0]];
        let choices: &[Edge] = match self.direction {
            Direction::Down => &[down],
            Direction::Up => &[up],
            Direction::Either if entropy.percent(50) => &[down, up],
            Direction::Either => &[up, down],
        };
        let edge = choices.iter().find(|&&edge| match self.uniqueness {
            Uniqueness::None => true,
            Uniqueness::Ordered => self.seen.insert(edge),
            Uniqueness::Unordered => self.seen.insert(down),
        });
        self.edges.extend(edge);
    }

    fn fill(&mut self, nodes: usize, has_loops: bool, entropy: &mut Entropy) {
        // A graph with over one in this many of all ordered pairs is picked from a list of them.
        const DENSE_SHARE: usize = 3;
        // Where loops are allowed, the share of graphs that have any.
        const LOOPS_PERCENT: usize = 50;
        let pairs = nodes.saturating_mul(nodes.saturating_sub(1));
        if self.uniqueness != Uniqueness::None && pairs / DENSE_SHARE <= self.wanted {
            let all =
                (0..nodes as u32).flat_map(|one| (0..nodes as u32).map(move |other| [one, other]));
            let mut all: Vec<_> = all.filter(|[one, other]| one != other).collect();
            entropy.shuffle(&mut all);
            for pair in all {
                if !self.is_full() {
                    self.add(pair.map(|node| node as usize), entropy);
                }
            }
            return;
        }
        let has_loops =
            has_loops && self.uniqueness == Uniqueness::None && entropy.percent(LOOPS_PERCENT);
        while pairs > 0 && !self.is_full() {
            let pair = [entropy.below(nodes), entropy.below(nodes)];
            if has_loops || pair[0] != pair[1] {
                self.add(pair, entropy);
            }
        }
    }
}
