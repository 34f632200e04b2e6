//! Recognises edge lists.

use super::draft::Kind;
use super::formula::{FieldId, Formula};
use super::habit::Graph;
use super::layout::Role;
use super::survey::Survey;
use std::ops::Range;

/// The edges of one graph of the examples, with nodes numbered from 0.
pub struct EdgeList {
    pub nodes: usize,
    pub edges: Vec<[usize; 2]>,
}

/// Each repeated line that starts with two numbers, both within an earlier count of nodes.
pub fn candidates(survey: &Survey) -> Vec<Graph> {
    let is_integer = |field: FieldId| survey.kinds[field] == Kind::Integer;
    let graph = |to: FieldId| {
        let site = &survey.sites[to];
        let [from] = site.neighbours[..] else {
            return None;
        };
        let is_plain_line = site.is_listed && site.role == Role::Scalar && !site.is_in_alternative;
        if !is_plain_line || !is_integer(from) || !is_integer(to) {
            return None;
        }
        let has_zero = |field: FieldId| survey.columns[field].measures.contains(&0);
        let base = i64::from(!has_zero(from) && !has_zero(to));
        let edge_count = site.group_length()?;
        let mut counters = survey.sites[from].visible.clone();
        // Nodes are counted in the same test as the edges, and seldom by the same number.
        counters.retain(|&nodes| {
            is_integer(nodes)
                && survey.sites[nodes].repeats.len() + 1 == site.repeats.len()
                && Formula::of(nodes) != edge_count
        });
        counters.sort_by_key(|&nodes| Formula::Shifted(nodes, -1) != edge_count);
        let mut graphs = counters.into_iter().map(|nodes| Graph {
            nodes,
            from,
            to,
            base,
        });
        let groups = || survey.columns[from].groups();
        graphs.find(|graph| groups().all(|group| graph.edges(survey, group).is_some()))
    };
    (0..survey.sites.len()).filter_map(graph).collect()
}

impl Graph {
    /// `None` if an end is not a node.
    pub fn edges(self, survey: &Survey, group: Range<usize>) -> Option<EdgeList> {
        let start = survey.columns[self.from].offsets[group.start];
        let nodes = usize::try_from(survey.value_at(self.nodes, start)?).ok()?;
        let node = |field: FieldId, index: usize| {
            let number = survey.columns[field].measures[index].checked_sub(self.base)?;
            usize::try_from(number).ok().filter(|&node| node < nodes)
        };
        let edge = |index| Some([node(self.from, index)?, node(self.to, index)?]);
        let edges = group.map(edge).collect::<Option<_>>()?;
        Some(EdgeList { nodes, edges })
    }

    /// Whether it looks more like a graph than like any small numbers: the nodes are
    /// counted first, the last of them is used, and no edge is a loop.
    pub fn is_evident(self, survey: &Survey) -> bool {
        let groups = survey.columns[self.from].groups();
        let lists: Vec<_> = groups.flat_map(|group| self.edges(survey, group)).collect();
        let uses_last_node = |list: &EdgeList| {
            list.edges.len() > 1 && list.edges.as_flattened().contains(&(list.nodes - 1))
        };
        let edge_count = survey.sites[self.from]
            .group_length()
            .and_then(Formula::plain);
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
}
