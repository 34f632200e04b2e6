//! Graphs whose spare edges have a shape too. Random ones would be shortcuts, which bring every
//! node near to every other and so hide the worst case of a search.

use crate::model::Entropy;

/// An edge, from the earlier node to the later.
type Pair = [usize; 2];

/// How far back an edge of a band may lead. Near this, every common order of Bellman-Ford's queue is
/// slow; at 8 those that put small labels first are not.
const BAND_REACH: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mesh {
    /// A path with edges between nodes that are near on it: long ways, with many to choose from.
    Band,
    /// A square, in which very many ways are equally short.
    Grid,
    /// Each node is joined to those of the layer before, so the ways multiply with each layer.
    Layers,
    /// All pairs of the first nodes. The others are left out, if the rules allow that.
    Dense,
    /// Each node of a path leads to a hub, and the hub to the other half of the nodes.
    Hub,
}

/// A mesh of some size.
pub struct Layout {
    pub mesh: Mesh,
    pub nodes: usize,
    pub edges: usize,
    pub is_connected: bool,
}

impl Layout {
    /// Its edges, a spanning tree first. There may be more or fewer than are wanted.
    pub fn pairs(&self, entropy: &mut Entropy) -> Vec<Pair> {
        let has_tree = self.is_connected || self.mesh != Mesh::Dense;
        let tree = (1..self.nodes).map(|node| [self.parent(node), node]);
        let mut pairs = Vec::from_iter(tree.take(if has_tree { self.edges } else { 0 }));
        // Some will be there already.
        let wanted = 2 * (self.edges - pairs.len());
        if self.mesh == Mesh::Dense {
            let all = (1..self.nodes).flat_map(|node| (0..node).map(move |other| [other, node]));
            let spare = all.filter(|[other, node]| !has_tree || other + 1 != *node);
            pairs.extend(spare.take(wanted));
        } else if wanted > 0 {
            let rounds = 0..2 * self.density();
            let turns = rounds.flat_map(|round| (1..self.nodes).map(move |node| (round, node)));
            let spare = turns.filter_map(|(round, node)| self.spare(round, node, entropy));
            pairs.extend(spare.take(wanted));
        }
        pairs
    }

    /// More than the edges for each node.
    fn density(&self) -> usize {
        self.edges / self.nodes.max(1) + 1
    }

    fn parent(&self, node: usize) -> usize {
        let side = self.nodes.isqrt();
        match self.mesh {
            Mesh::Grid if node.is_multiple_of(side) => node - side,
            Mesh::Layers => node.saturating_sub(self.density()),
            Mesh::Hub => (node - 1).min(self.nodes / 2),
            Mesh::Band | Mesh::Grid | Mesh::Dense => node - 1,
        }
    }

    /// Each round gives each node at most one more edge, so that they are spread evenly.
    fn spare(&self, round: usize, node: usize, entropy: &mut Entropy) -> Option<Pair> {
        let (side, width, hub) = (self.nodes.isqrt(), self.density(), self.nodes / 2);
        let other = match self.mesh {
            Mesh::Band => node.checked_sub(entropy.between(2, BAND_REACH.max(4 * width)))?,
            // The node above, and in later rounds those to its left.
            Mesh::Grid if node % side > round => node.checked_sub(side + round)?,
            Mesh::Layers if node > width && round + 1 < width => {
                let column = (node - 1) % width;
                node - width - column + (column + round + 1) % width
            }
            Mesh::Hub if round == 0 && node < hub => return Some([node - 1, hub]),
            Mesh::Hub if node > hub + round + 1 => node - round - 1,
            _ => return None,
        };
        Some([other, node])
    }
}
