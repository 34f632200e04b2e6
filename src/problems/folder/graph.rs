//! Contracts the edges of what looks like a graph. Cutting a tree's lines
//! mostly breaks it in two, but a contraction leaves a tree.

use super::document::{Cut, Document, Edit, Place, integer};
use crate::reduce::halvings;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

const MAX_NODES: i128 = 1 << 20;
const MAX_CONTRACTIONS: usize = 300;

struct Graph {
    nodes: usize,
    /// The first node's number: 0 or 1.
    base: usize,
    lines: Range<usize>,
    /// A tree does not state how many edges it has.
    edge_counter: Option<Place>,
}

/// The first two numbers of a line, if both could be nodes.
fn ends(tokens: &[&str], nodes: usize) -> Option<[usize; 2]> {
    let node = |index: usize| {
        usize::try_from(integer(tokens.get(index)?)?)
            .ok()
            .filter(|&node| node <= nodes)
    };
    node(0).zip(node(1)).map(Into::into)
}

/// The graphs that the text may hold, with the first number as their count of nodes.
fn guesses(document: &Document) -> Vec<Graph> {
    let count_at = |(line, index): Place| {
        integer(document.lines.get(line)?.get(index)?)
            .filter(|count| (1..MAX_NODES).contains(count))
            .map(|count| count as usize)
    };
    let Some(nodes) = count_at((0, 0)).filter(|&nodes| nodes > 2) else {
        return Vec::new();
    };
    let counters = [(0, 1), (1, 0)]
        .into_iter()
        .filter_map(|place| Some((Some(place), count_at(place)?)));
    let graph = |(edge_counter, edges): (Option<Place>, usize)| {
        let first = edge_counter.map_or(1, |(line, _)| line + 1);
        // A line or two, such as the nodes' weights, may come before the edges.
        (first..first + 3).find_map(|start| {
            let block = document
                .lines
                .get(start..start + edges)
                .filter(|block| block.iter().all(|line| line.len() == block[0].len()))?;
            let pairs = block
                .iter()
                .map(|line| ends(line, nodes).filter(|_| line.len() <= 4))
                .collect::<Option<Vec<_>>>()?;
            let base = usize::from(!pairs.as_flattened().contains(&0));
            let is_in_range = pairs.as_flattened().iter().all(|&node| node < base + nodes);
            is_in_range.then_some(Graph {
                nodes,
                base,
                lines: start..start + edges,
                edge_counter,
            })
        })
    };
    counters
        .chain([(None, nodes - 1)])
        .filter_map(graph)
        .collect()
}

fn root(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}

impl Graph {
    /// Merges the ends of these edges, drops the loops that this makes, and renumbers what is left.
    fn contracted(&self, document: &Document, edges: Range<usize>) -> Edit {
        let pair = |line: usize| ends(&document.lines[line], self.nodes);
        let mut parents: Vec<_> = (0..=self.nodes).collect();
        for merged in edges.filter_map(|edge| pair(self.lines.start + edge)) {
            let [one, other] = merged.map(|node| root(&mut parents, node));
            parents[one.max(other)] = one.min(other);
        }
        let (kept, gone): (Vec<_>, Vec<_>) =
            (self.base..self.base + self.nodes).partition(|&node| parents[node] == node);
        let (mut replacements, mut loops) = (HashMap::new(), HashSet::new());
        // Pairs after the edges are usually queries about nodes.
        for (line, old) in
            (self.lines.start..document.lines.len()).filter_map(|line| Some((line, pair(line)?)))
        {
            let roots = old.map(|node| root(&mut parents, node));
            let new = roots.map(|root| self.base + kept.partition_point(|&other| other < root));
            if self.lines.contains(&line) && new[0] == new[1] && old[0] != old[1] {
                loops.insert(line);
            }
            replacements.extend([0, 1].map(|index| ((line, index), new[index].to_string())));
        }
        // A line with a token for each node holds their weights.
        let weighted =
            (1..self.lines.start).filter(|&line| document.lines[line].len() == self.nodes);
        let weights = weighted
            .flat_map(|line| gone.iter().map(move |node| (line, node - self.base)))
            .collect();
        replacements.insert((0, 0), kept.len().to_string());
        replacements.extend(
            self.edge_counter
                .map(|place| (place, (self.lines.len() - loops.len()).to_string())),
        );
        Edit {
            cuts: vec![Cut::ScatteredLines(loops), Cut::ScatteredTokens(weights)],
            replacements,
        }
    }
}

pub fn contractions<'a>(document: &'a Document) -> impl Iterator<Item = Edit> + 'a {
    guesses(document).into_iter().flat_map(move |graph| {
        halvings(graph.lines.len())
            .take(MAX_CONTRACTIONS)
            .map(move |edges| graph.contracted(document, edges))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(text: &str) -> Vec<String> {
        let document = Document::new(text);
        contractions(&document)
            .map(|edit| document.render(&edit))
            .collect()
    }

    #[test]
    fn a_contraction_mends_counts_weights_and_queries() {
        let offers = |text, wanted: &str| {
            assert!(
                offered(text).contains(&wanted.into()),
                "{:?}",
                offered(text)
            )
        };
        offers("4\n3 1\n4 3\n2 3\n", "3\n3 1\n2 3\n");
        offers("4\n2 0\n3 2\n1 2\n", "3\n2 0\n1 2\n");
        offers("3\n70 80 90\n1 2\n2 3\n1\n3 1\n", "2\n70 90\n1 2\n1\n2 1\n");
        offers("3 3\n1 2 50\n2 3 60\n1 3 70\n", "2 2\n1 2 60\n1 2 70\n");
    }

    #[test]
    fn other_shapes_get_no_contractions() {
        for text in [
            "",
            "3\n7 8 9\n",
            "3 3\nabc\ndef\nghi\n",
            "3\n10 20\n30 40\n50 60\n",
            "9\n1 2\n",
        ] {
            assert_eq!(offered(text), [""; 0]);
        }
    }
}
