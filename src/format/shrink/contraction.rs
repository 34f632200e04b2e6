//! Contracts edges. Cutting a tree's lines mostly breaks it, but a contraction leaves a tree.

use crate::format::components::Components;
use crate::format::expr::Expr;
use crate::format::model::Graph;
use crate::format::model::MAX_INPUT_BYTES;
use crate::format::revision::Revision;
use crate::format::spec::Instance;
use crate::format::table::Cell;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

/// A graph with more nodes has most of them on no edge, and is renumbered first.
const MAX_NODES: usize = MAX_INPUT_BYTES / 4;

/// One graph of an input, and the size that gives its number of nodes.
#[derive(Clone, Copy)]
pub struct Contraction {
    graph: usize,
    size: Cell,
}

impl Contraction {
    pub fn all_under(instance: &Instance, size: Cell) -> impl Iterator<Item = Self> {
        let model = instance.model();
        let is_counted = move |graph: &Graph| {
            graph.nodes.reads(size.field)
                && model.scopes[graph.rows].parent == model.fields[size.field].scope
        };
        let graphs = (0..model.graphs.len()).filter(move |&graph| is_counted(&model.graphs[graph]));
        graphs
            .map(move |graph| Self { graph, size })
            .filter(|found| !found.edges(instance).is_empty())
    }

    pub fn edges(self, instance: &Instance) -> Range<usize> {
        let rows = instance.model().graphs[self.graph].rows;
        instance
            .table()
            .run(rows, self.size.row)
            .unwrap_or_default()
    }

    /// Merges the ends of these edges, drops the loops that this makes, and renumbers the nodes.
    pub fn apply(self, revision: &mut Revision, edges: Range<usize>) -> Option<()> {
        let Revision { model, table, .. } = *revision;
        let graph = &model.graphs[self.graph];
        let size = table.get(self.size)?;
        let known =
            |part: &Expr| (*part == Expr::Field(self.size.field)).then_some(Expr::Constant(size));
        let nodes = usize::try_from(graph.nodes.rewritten(&known).constant()?)
            .ok()
            .filter(|&nodes| nodes <= MAX_NODES)?;
        let run = table.run(graph.rows, self.size.row)?;
        let merged = run.start + edges.start..run.start + edges.end;
        let mut components = Components::new(nodes);
        for row in merged.clone() {
            components.join(graph.edge(table, row).map(|node| node as usize));
        }
        let mut numbers: Vec<u32> = Vec::with_capacity(nodes);
        let mut gone = Vec::new();
        for node in 0..nodes {
            let leader = components.leader(node);
            numbers.push(if leader == node {
                (node - gone.len()) as u32
            } else {
                numbers[leader]
            });
            gone.extend((leader != node).then_some(node as u32));
        }
        revision.drop_rows(graph.rows, merged);
        self.drop_spoiled_edges(revision, run, &numbers);
        revision.recount(graph.rows);
        revision.set(self.size, size - gone.len() as i128);
        for scope in model
            .counted_by(self.size.field)
            .filter(|&scope| scope != graph.rows)
        {
            for run in revision
                .runs_under(self.size, scope)
                .filter(|run| run.len() == nodes)
            {
                revision.drop_rows(scope, gone.iter().map(|&node| run.start + node as usize));
            }
        }
        let numbers = Rc::new(numbers);
        let first_node = graph.first_node;
        for field in model.references_to(self.size.field) {
            let numbers = Rc::clone(&numbers);
            revision.change(
                field,
                revision.rows_under(self.size, model.fields[field].scope),
                move |_, node| {
                    let number = usize::try_from(node - first_node)
                        .ok()
                        .and_then(|node| numbers.get(node));
                    number.map_or(node, |&number| first_node + i128::from(number))
                },
            );
        }
        Some(())
    }

    /// Drops the edges that have become loops, or repeats where a rule forbids those.
    fn drop_spoiled_edges(self, revision: &mut Revision, run: Range<usize>, numbers: &[u32]) {
        let Revision { model, table, .. } = *revision;
        let graph = &model.graphs[self.graph];
        let is_distinct = model
            .distinct
            .iter()
            .any(|distinct| distinct.rows == graph.rows);
        let mut seen = HashSet::new();
        let spoiled = run.filter(|&row| {
            let old = graph.edge(table, row);
            let mut new = old.map(|node| numbers.get(node as usize).copied().unwrap_or(u32::MAX));
            if new[0] == new[1] && old[0] != old[1] {
                return true;
            }
            if graph.simple.is_some() {
                new.sort_unstable();
            }
            (graph.simple.is_some() || is_distinct) && !seen.insert(new)
        });
        revision.drop_rows(graph.rows, spoiled);
    }
}
