//! Recognises edge lists, and their shapes.

use super::layout::Role;
use super::model::Kind;
use super::rule::{Graph, Shape, are_distinct};
use super::table::Table;
use super::term::{FieldId, Term};
use std::ops::Range;

/// The edges of one graph of the examples, with nodes numbered from 0.
pub struct EdgeList {
    pub nodes: usize,
    pub edges: Vec<[usize; 2]>,
}

/// Each repeated line that starts with two numbers, both within an earlier count of nodes.
pub fn candidates(table: &Table) -> Vec<Graph> {
    let is_integer = |field: FieldId| table.kinds[field] == Kind::Integer;
    let graph = |to: FieldId| {
        let site = &table.sites[to];
        let [from] = site.neighbours[..] else {
            return None;
        };
        let is_plain_line = site.is_listed && site.role == Role::Scalar && !site.is_in_alternative;
        if !is_plain_line || !is_integer(from) || !is_integer(to) {
            return None;
        }
        let has_zero = |field: FieldId| table.columns[field].measures.contains(&0);
        let base = i64::from(!has_zero(from) && !has_zero(to));
        let edge_count = site.group_length()?;
        let mut counters = table.sites[from].visible.clone();
        // Nodes are counted in the same test as the edges, and seldom by the same number.
        counters.retain(|&nodes| {
            is_integer(nodes)
                && table.sites[nodes].repeats.len() + 1 == site.repeats.len()
                && Term::of(nodes) != edge_count
        });
        counters.sort_by_key(|&nodes| Term::Shifted(nodes, -1) != edge_count);
        let mut graphs = counters.into_iter().map(|nodes| Graph {
            nodes,
            from,
            to,
            base,
        });
        graphs.find(|&graph| has_shape(table, graph, Shape::Any))
    };
    (0..table.sites.len()).filter_map(graph).collect()
}

pub fn has_shape(table: &Table, graph: Graph, shape: Shape) -> bool {
    table.columns[graph.from].groups().all(|group| {
        graph.edges(table, group).is_some_and(|list| match shape {
            Shape::Any => true,
            Shape::Connected => list.is_connected(),
            Shape::Simple => list.is_loopless() && are_distinct(list.undirected()),
            Shape::Acyclic => list.is_acyclic(),
        })
    })
}

impl Graph {
    /// `None` if an end is not a node.
    pub fn edges(self, table: &Table, group: Range<usize>) -> Option<EdgeList> {
        let start = table.columns[self.from].offsets[group.start];
        let nodes = usize::try_from(table.value_at(self.nodes, start)?).ok()?;
        let node = |field: FieldId, index: usize| {
            let number = table.columns[field].measures[index].checked_sub(self.base)?;
            usize::try_from(number).ok().filter(|&node| node < nodes)
        };
        let edge = |index| Some([node(self.from, index)?, node(self.to, index)?]);
        let edges = group.map(edge).collect::<Option<_>>()?;
        Some(EdgeList { nodes, edges })
    }

    /// Whether it looks more like a graph than like any small numbers: the nodes are
    /// counted first, the last of them is used, and no edge is a loop.
    pub fn is_evident(self, table: &Table) -> bool {
        let groups = table.columns[self.from].groups();
        let lists: Vec<_> = groups.flat_map(|group| self.edges(table, group)).collect();
        let uses_last_node = |list: &EdgeList| {
            list.edges.len() > 1 && list.edges.as_flattened().contains(&(list.nodes - 1))
        };
        let edge_count = table.sites[self.from].group_length().and_then(Term::plain);
        edge_count.is_none_or(|edges| self.nodes < edges)
            && lists.iter().all(EdgeList::is_loopless)
            && lists.iter().any(uses_last_node)
    }
}

impl EdgeList {
    fn is_loopless(&self) -> bool {
        self.edges.iter().all(|[from, to]| from != to)
    }

    pub fn undirected(&self) -> impl Iterator<Item = [usize; 2]> {
        let ordered = |&[from, to]: &[usize; 2]| [from.min(to), from.max(to)];
        self.edges.iter().map(ordered)
    }

    fn is_connected(&self) -> bool {
        if self.nodes > self.edges.len() + 1 {
            return false;
        }
        let mut parents: Vec<_> = (0..self.nodes).collect();
        let mut parts = self.nodes;
        for edge in &self.edges {
            let [one, other] = edge.map(|node| root(&mut parents, node));
            parents[one] = other;
            parts -= usize::from(one != other);
        }
        parts == 1
    }

    /// Peels off nodes that no edge enters. Nodes are ranked first, as there may be 10^9 of them.
    fn is_acyclic(&self) -> bool {
        let mut used = self.edges.as_flattened().to_vec();
        used.sort_unstable();
        used.dedup();
        let mut successors = vec![Vec::new(); used.len()];
        let mut entering = vec![0_usize; used.len()];
        for edge in &self.edges {
            let [from, to] = edge.map(|node| used.partition_point(|&other| other < node));
            successors[from].push(to);
            entering[to] += 1;
        }
        let mut free: Vec<_> = (0..used.len()).filter(|&at| entering[at] == 0).collect();
        while let Some(node) = free.pop() {
            for &next in &successors[node] {
                entering[next] -= 1;
                if entering[next] == 0 {
                    free.push(next);
                }
            }
        }
        entering.iter().all(|&edges| edges == 0)
    }
}

fn root(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}
