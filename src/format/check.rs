//! Checks the rules that need a whole input, and puts a broken rule into words.

use super::components::Components;
use super::expr::Expr;
use super::grammar::Refusal;
use super::model::{
    Check, Distinct, FieldId, Figure, FigureKind, Fold, Graph, Model, Notation, ROOT, Role, Rule,
    ScopeId,
};
use super::notation::{character, write_decimal};
use super::polygon::{self, Point};
use super::syntax::Source;
use super::table::{Cell, Table};
use super::walk::{Frame, Walk};
use crate::model::text;
use std::ops::Range;

/// A rule that an input breaks.
pub struct Breach {
    pub rule: Source,
    /// What about the input breaks it.
    pub evidence: String,
    pub cell: Option<Cell>,
    /// What the cell holds, where one value alone is to blame.
    pub value: Option<String>,
}

impl Breach {
    /// Describes a rule that fails where the walk stands.
    pub fn of(rule: &Rule, walk: &Walk) -> Self {
        let model = walk.model;
        let view = walk.view();
        let mut values = Vec::new();
        let mut cells = Vec::new();
        for part in rule.parts() {
            let Some(field) = part.field() else { continue };
            if let (Expr::SoFar { .. }, Some(sum)) = (part, view.value(part)) {
                let total = &model.fields[field];
                values.push(format!(
                    "{} = {} so far",
                    total.name,
                    shown_sum(model, field, sum)
                ));
                continue;
            }
            let places = match part {
                Expr::Element(_, places) => places.as_slice(),
                _ => &[],
            };
            let Some(cell) = view.locate(field, places) else {
                continue;
            };
            if let Some(value) = shown(model, &walk.table, cell)
                && !cells.contains(&cell)
            {
                let places = places.iter().filter_map(|place| view.value(place));
                let brackets: String = places.map(|place| format!("[{place}]")).collect();
                values.push(format!("{}{brackets} = {value}", model.fields[field].name));
                cells.push(cell);
            }
        }
        let cell = cells
            .into_iter()
            .max_by_key(|cell| (model.fields[cell.field].order, cell.row));
        Self {
            rule: rule.source.clone(),
            evidence: values.join(", "),
            value: cell.and_then(|cell| shown(model, &walk.table, cell)),
            cell,
        }
    }

    fn at(rule: &Source, evidence: String, field: FieldId, row: usize) -> Self {
        Self {
            rule: rule.clone(),
            evidence,
            cell: Some(Cell { field, row }),
            value: None,
        }
    }

    pub fn message(&self) -> String {
        let separator = if self.evidence.is_empty() { "" } else { ": " };
        format!(
            "the rule `{}` is broken{separator}{}",
            self.rule.text, self.evidence
        )
    }
}

/// A value as a message shows it.
fn shown(model: &Model, table: &Table, cell: Cell) -> Option<String> {
    const MAX_WORD: usize = 40;
    let field = &model.fields[cell.field];
    let value = table.get(cell)?;
    let mut spelled = String::new();
    match &field.role {
        Role::Written(notation) => notation.write(value, model, &mut spelled),
        Role::Total(total) if total.fold == Fold::Digest => {
            let characters =
                table.columns[total.term.field()?].values(table.run(total.rows, cell.row)?);
            for character in characters.take(MAX_WORD + 1) {
                Notation::Character.write(character, model, &mut spelled);
            }
        }
        Role::Total(_) => return Some(shown_sum(model, cell.field, value)),
        _ => return Some(value.to_string()),
    }
    if !field.is_number() {
        spelled = format!("\"{}\"", text::clip(&spelled, MAX_WORD));
    }
    Some(spelled)
}

fn shown_sum(model: &Model, field: FieldId, sum: i128) -> String {
    let term = model.fields[field].total().and_then(|it| it.term.field());
    let mut spelled = String::new();
    write_decimal(
        sum,
        term.map_or(0, |term| model.fields[term].places()),
        false,
        &mut spelled,
    );
    spelled
}

/// The first `always` rule that is broken at the end of the current row of a scope.
pub fn breach_after_row(walk: &mut Walk, scope: ScopeId) -> Option<Breach> {
    let model = walk.model;
    let mut rules = model.scopes[scope].row_rules.iter();
    rules.find_map(|&rule| broken_rule(walk, &model.rules[rule]))
}

/// The first of these figures that a run completes and breaks. The walk has just left the run.
pub fn broken_figure<'a>(
    walk: &Walk,
    scope: ScopeId,
    figures: impl Iterator<Item = &'a Figure>,
) -> Option<Breach> {
    let model = walk.model;
    let parent_row = walk.row(model.scopes[scope].parent);
    let mut completed = figures.filter(|figure| figure.scopes(model).max() == Some(scope));
    completed.find_map(|figure| {
        let field = figure.fields[0];
        let column = |index: usize| walk.table.run_values(model, figure.fields[index], parent_row);
        let run = walk.table.run(model.fields[field].scope, parent_row)?;
        let (index, evidence) = match &figure.kind {
            FigureKind::Word(grammar) => {
                let name = &model.fields[field].name;
                let last = run.len().saturating_sub(1);
                match grammar.check(column(0).map(character)).err()? {
                    Refusal::Unexpected(index) => {
                        let found = character(column(0).nth(index)?);
                        (index, format!("`{name}` cannot go on with {found:?}"))
                    }
                    Refusal::Unfinished => (last, format!("`{name}` ends too early")),
                    Refusal::TooAmbiguous => {
                        let cause = "has too many readings to be checked; write the grammar less ambiguously";
                        (0, format!("`{name}` {cause}"))
                    }
                }
            }
            FigureKind::Polygon => {
                let vertices = Vec::from_iter(column(0).zip(column(1)).map(Point::from));
                let (index, cause) = polygon::flaw(&vertices)?;
                (index, cause.to_owned())
            }
        };
        let breach = Breach::at(&figure.source, evidence, field, run.start + index);
        // An empty run has no value to point at.
        let cell = breach.cell.filter(|_| !run.is_empty());
        Some(Breach { cell, ..breach })
    })
}

fn broken_rule(walk: &mut Walk, rule: &Rule) -> Option<Breach> {
    let mut breach = None;
    let note = &mut |walk: &Walk| breach = Some(Breach::of(rule, walk));
    walk.may_hold_throughout(rule, None, note);
    breach
}

/// The first of these that a finished walk's table breaks.
pub fn first_breach(
    walk: &mut Walk,
    rules: &[Rule],
    distinct: &[Distinct],
    graphs: &[Graph],
) -> Option<Breach> {
    let model = walk.model;
    // An earlier check may have left the walk at some row.
    walk.leave_children(ROOT);
    let mut last = rules.iter().filter(|rule| rule.check == Check::Finally);
    if let Some(breach) = last.find_map(|rule| broken_rule(walk, rule)) {
        return Some(breach);
    }
    let repeat = distinct
        .iter()
        .find_map(|distinct| repeated_row(model, &walk.table, distinct));
    repeat.or_else(|| graphs.iter().find_map(|graph| broken_graph(walk, graph)))
}

/// A row whose key an earlier row has too.
fn duplicate<Key: Iterator<Item = i128>>(
    rows: Range<usize>,
    key: impl Fn(usize) -> Key,
) -> Option<usize> {
    let mut order: Vec<_> = rows.map(|row| row as u32).collect();
    let key = |row: &u32| key(*row as usize);
    order.sort_unstable_by(|one, other| key(one).cmp(key(other)).then(one.cmp(other)));
    let repeats = order
        .windows(2)
        .filter(|pair| key(&pair[0]).eq(key(&pair[1])));
    repeats.map(|pair| pair[1] as usize).min()
}

fn repeated_row(model: &Model, table: &Table, distinct: &Distinct) -> Option<Breach> {
    let cells = |row| {
        distinct
            .fields
            .iter()
            .map(move |&field| Cell { field, row })
    };
    let row = table.runs(distinct.over).find_map(|run| {
        let rows = table.rows_within(model, distinct.rows, distinct.over, run);
        duplicate(rows, |row| cells(row).filter_map(|cell| table.get(cell)))
    })?;
    let values: Vec<_> = cells(row)
        .filter_map(|cell| shown(model, table, cell))
        .collect();
    let evidence = format!("{} appears twice", values.join(" "));
    Some(Breach::at(
        &distinct.source,
        evidence,
        distinct.fields[0],
        row,
    ))
}

impl Graph {
    /// The ends of the edge in a row, counted from 0.
    pub fn edge(&self, table: &Table, row: usize) -> [i128; 2] {
        self.ends.map(|field| {
            table
                .get(Cell { field, row })
                .map_or(0, |node| node - self.first_node)
        })
    }
}

fn broken_graph(walk: &mut Walk, graph: &Graph) -> Option<Breach> {
    let parent = walk.model.scopes[graph.rows].parent;
    (0..walk.table.rows(parent)).find_map(|parent_row| {
        stand_at(walk, parent, parent_row);
        let table = &walk.table;
        let edges = table.run(graph.rows, parent_row)?;
        let breach = |rule: &Source, evidence: &str, row| {
            Breach::at(rule, evidence.into(), graph.ends[0], row)
        };
        if let Some(rule) = &graph.simple
            && let Some(row) = loop_or_parallel_edge(graph, table, edges.clone())
        {
            return Some(breach(
                rule,
                "this edge is a loop, or joins the same nodes as an earlier one",
                row,
            ));
        }
        if let Some(rule) = &graph.connected
            && !is_connected(
                graph,
                table,
                edges.clone(),
                walk.view().value(&graph.nodes)?,
            )
        {
            return Some(breach(
                rule,
                "these edges do not join all the nodes",
                edges.start,
            ));
        }
        let rule = graph.acyclic.as_ref()?;
        has_cycle(graph, table, edges.clone())
            .then(|| breach(rule, "these edges form a cycle", edges.start))
    })
}

/// Moves a finished walk to one row of a scope.
fn stand_at(walk: &mut Walk, scope: ScopeId, mut row: usize) {
    for scope in walk.model.ancestry(scope) {
        let parent_row = walk.table.parent_row(scope, row);
        walk.frames[scope] = walk.table.run(scope, parent_row).map(|run| Frame {
            run,
            row,
            is_revisited: true,
        });
        row = parent_row;
    }
}

fn loop_or_parallel_edge(graph: &Graph, table: &Table, edges: Range<usize>) -> Option<usize> {
    let ends = |row| {
        let [one, other] = graph.edge(table, row);
        [one.min(other), one.max(other)]
    };
    let is_loop = |&row: &usize| ends(row)[0] == ends(row)[1];
    edges
        .clone()
        .find(is_loop)
        .or_else(|| duplicate(edges, |row| ends(row).into_iter()))
}

fn is_connected(graph: &Graph, table: &Table, edges: Range<usize>, nodes: i128) -> bool {
    if nodes > edges.len() as i128 + 1 {
        return false;
    }
    let nodes = nodes.max(0) as usize;
    let mut components = Components::new(nodes);
    let joins =
        edges.filter(|&row| components.join(graph.edge(table, row).map(|node| node as usize)));
    joins.count() + 1 >= nodes
}

/// Takes away nodes that no edge enters, for as long as there are any.
fn has_cycle(graph: &Graph, table: &Table, edges: Range<usize>) -> bool {
    let edge = |row: u32| graph.edge(table, row as usize);
    let mut by_start: Vec<_> = edges.map(|row| row as u32).collect();
    by_start.sort_unstable_by_key(|&row| edge(row)[0]);
    // A node is known by the index of its first edge. One with no edge out is on no cycle.
    let first_edge = |node: i128| {
        let index = by_start.partition_point(|&row| edge(row)[0] < node);
        by_start
            .get(index)
            .is_some_and(|&row| edge(row)[0] == node)
            .then_some(index)
    };
    let mut entering = vec![0_u32; by_start.len()];
    for target in by_start.iter().filter_map(|&row| first_edge(edge(row)[1])) {
        entering[target] += 1;
    }
    let is_first =
        |index: usize| index == 0 || edge(by_start[index - 1])[0] != edge(by_start[index])[0];
    let mut free: Vec<_> = (0..by_start.len())
        .filter(|&index| is_first(index) && entering[index] == 0)
        .collect();
    while let Some(first) = free.pop() {
        let leaving =
            (first..by_start.len()).take_while(|&index| index == first || !is_first(index));
        for target in leaving.filter_map(|index| first_edge(edge(by_start[index])[1])) {
            entering[target] -= 1;
            if entering[target] == 0 {
                free.push(target);
            }
        }
    }
    entering.iter().any(|&edges| edges > 0)
}
