//! Compiles the rules on edges, and notices edge lists that have none.

use super::Compiler;
use super::names::{Context, Refusal};
use crate::format::expr::{Comparison, Expr, Relation};
use crate::format::interval::MAX_MAGNITUDE;
use crate::format::model::{FieldId, Graph, Model, Notation, Role, ScopeId, ScopeKind};
use crate::format::syntax::{Assertion, Claim, Mistake, Source, Term};

/// Those that give the number of nodes come first, so that the rest can use it.
pub const GRAPH_RULES: [&str; 4] = ["tree", "connected", "simple", "acyclic"];
const EXAMPLE: &str = "tree(n, u, v), connected(n, u, v), simple(u, v), acyclic(u, v)";

struct GraphRule<'a> {
    function: &'a str,
    nodes: Option<&'a Term>,
    ends: [&'a Term; 2],
    source: &'a Source,
}

impl Compiler<'_> {
    pub(super) fn graphs(&mut self, rules: &[Assertion]) -> Result<(), Mistake> {
        for wanted in GRAPH_RULES {
            for Assertion { claim, source } in rules {
                if let Claim::Property {
                    function,
                    arguments,
                } = claim
                    && function == wanted
                {
                    self.graph_rule(function, arguments, source)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn add_unruled_graphs(&mut self) {
        let unruled =
            (1..self.model.scopes.len()).filter_map(|scope| unruled_graph(&self.model, scope));
        let unruled: Vec<_> = unruled.collect();
        self.model.graphs.extend(unruled);
    }

    fn graph_rule(
        &mut self,
        function: &str,
        arguments: &[Term],
        source: &Source,
    ) -> Result<(), Mistake> {
        let rule = match (function, arguments) {
            (_, [nodes, from, to]) => GraphRule {
                function,
                nodes: Some(nodes),
                ends: [from, to],
                source,
            },
            ("simple" | "acyclic", [from, to]) => GraphRule {
                function,
                nodes: None,
                ends: [from, to],
                source,
            },
            _ => {
                return Err(Mistake::new(
                    source.at,
                    format!("`{function}` takes other arguments"),
                    EXAMPLE,
                ));
            }
        };
        let mut first_count = None;
        self.wherever_present(&rule.ends, |compiler, context| {
            let rows = compiler.run_of(rule.ends[0], context)?;
            // Later lines that reuse the names, and are counted otherwise, are queries.
            let count = &compiler.model.scopes[rows].count;
            if first_count.get_or_insert_with(|| count.clone()) != count {
                return Ok(());
            }
            compiler.apply_graph_rule(&rule, rows, context)
        })
    }

    fn apply_graph_rule(
        &mut self,
        rule: &GraphRule,
        rows: ScopeId,
        context: &Context,
    ) -> Result<(), Refusal> {
        let mut ends = [0; 2];
        for (end, name) in ends.iter_mut().zip(rule.ends) {
            self.integer(name, context)?;
            *end = self.declaration(name, context)?.field;
        }
        if ends[0] == ends[1] || ends.iter().any(|&end| self.model.fields[end].scope != rows) {
            return Err(Refusal::Apart);
        }
        let same_ends = |graph: &Graph| ends.iter().all(|end| graph.ends.contains(end));
        let mut graph = match self.model.graphs.iter().position(same_ends) {
            Some(index) => self.model.graphs.remove(index),
            None => self.new_graph(rule, ends, context)?,
        };
        let source = Some(rule.source.clone());
        match rule.function {
            "simple" => graph.simple = source,
            "acyclic" => {
                graph.ends = ends;
                graph.acyclic = source;
            }
            _ => graph.connected = source,
        }
        if rule.function == "tree" {
            let edges = &self.model.scopes[rows];
            let has_no_spare = Comparison::new(
                edges.count.clone(),
                Relation::Equal,
                graph.nodes.clone().plus(-1),
            );
            self.add_rule(vec![has_no_spare], edges.parent, rule.source)?;
        }
        self.model.graphs.push(graph);
        Ok(())
    }

    fn new_graph(
        &mut self,
        rule: &GraphRule,
        ends: [FieldId; 2],
        context: &Context,
    ) -> Result<Graph, Refusal> {
        let rows = self.model.fields[ends[0]].scope;
        let first_node = first_node(&self.model, ends);
        let nodes = match rule.nodes {
            Some(term) => Some(self.integer(term, context)?.expr),
            None => self.unstated_nodes(ends, context),
        };
        let Some(nodes) = nodes.filter(|nodes| self.model.is_fixed_during(nodes, rows)) else {
            let cause = "the number of nodes is not known before the edges";
            return Err(
                Mistake::new(rule.source.at, cause, "n m; m times: u v; 1 <= u, v <= n").into(),
            );
        };
        for end in ends {
            let last_node = nodes.clone().plus(first_node - 1);
            for (relation, bound) in [
                (Relation::AtLeast, Expr::Constant(first_node)),
                (Relation::AtMost, last_node),
            ] {
                self.add_rule(
                    vec![Comparison::new(Expr::Field(end), relation, bound)],
                    rows,
                    rule.source,
                )?;
            }
        }
        Ok(Graph {
            ends,
            rows,
            first_node,
            nodes,
            connected: None,
            simple: None,
            acyclic: None,
        })
    }

    /// The number of nodes by the bounds on the ends, or else by the name `n`.
    fn unstated_nodes(&self, ends: [FieldId; 2], context: &Context) -> Option<Expr> {
        let model = &self.model;
        let highest = ends
            .map(|end| model.fields[end].range.high)
            .into_iter()
            .max()?;
        let last_node = match ends.map(|end| fixed_upper_bound(model, end)) {
            [Some(one), Some(other)] if one != other => Expr::Constant(highest),
            [Some(bound), _] | [_, Some(bound)] => bound.clone(),
            _ if highest <= MAX_MAGNITUDE => Expr::Constant(highest),
            _ => {
                let named = ["n", "N"]
                    .into_iter()
                    .find_map(|name| self.resolve(name, context))?;
                return Some(Expr::Field(named.field));
            }
        };
        Some(last_node.plus(1 - first_node(model, ends)))
    }
}

fn first_node(model: &Model, ends: [FieldId; 2]) -> i128 {
    let starts_at_zero = ends.iter().any(|&end| model.fields[end].range.low == 0);
    if starts_at_zero { 0 } else { 1 }
}

fn fixed_upper_bound(model: &Model, end: FieldId) -> Option<&Expr> {
    let field = &model.fields[end];
    field
        .upper
        .iter()
        .find(|bound| model.is_fixed_during(bound, field.scope))
}

/// Lines that start with two numbers under one named bound are most often edges, and are worth
/// generating as paths and stars too.
fn unruled_graph(model: &Model, rows: ScopeId) -> Option<Graph> {
    let scope = &model.scopes[rows];
    let ends = *scope.fields.first_chunk::<2>()?;
    let is_node = |end: FieldId| {
        let field = &model.fields[end];
        field.role == Role::Written(Notation::Integer) && (0..=1).contains(&field.range.low)
    };
    let last_node = fixed_upper_bound(model, ends[1])?;
    let is_rising = model.fields[ends[0]].upper == [Expr::Field(ends[1]).plus(-1)];
    let is_alike = is_node(ends[1]) && fixed_upper_bound(model, ends[0]) == Some(last_node);
    let is_edge_list = scope.kind != ScopeKind::Branch
        && is_node(ends[0])
        && (is_alike || is_rising)
        && model.graphs.iter().all(|graph| graph.rows != rows);
    let first_node = first_node(model, ends);
    let nodes = last_node.clone().plus(1 - first_node);
    is_edge_list.then_some(Graph {
        ends,
        rows,
        first_node,
        nodes,
        connected: None,
        simple: None,
        acyclic: None,
    })
}
