//! Says in words what an input has, and what it lacks. Both are read off the input itself.

use crate::format::model::{FieldId, Graph, Model, ROOT, Role, ScopeId, ScopeKind, Step};
use crate::format::sizes::counts_tests;
use crate::format::spec::Instance;
use crate::model::text::{brief, counted, grouped};
use std::collections::HashMap;

/// More would not fit on a line.
const MOST_PARTS: usize = 5;
/// Fewer rows have an order or a shape by chance.
const LEAST_ROWS: usize = 4;
/// A graph is narrow if it takes more edges than this to get from its first node to its last.
const NARROW: usize = 20;

impl Instance {
    /// Such as "10,000 tests of n = 1", or "n = 200,000, a rising".
    pub fn describe(&self) -> String {
        let model = self.model();
        let mut tests = String::new();
        let mut parts = Vec::new();
        let mut others = Vec::from_iter(self.graph_shapes());
        for (id, field) in model.fields.iter().enumerate() {
            let is_size = model.sizes.contains(&id);
            if is_size && counts_tests(model, id) {
                let count = self.table().rows(model.scopes[ROOT].children[0]);
                tests = format!("{} of ", counted(count, "test"));
            } else if is_size || (field.scope == ROOT && field.is_number()) {
                parts.extend(self.magnitude(id));
            } else if matches!(field.role, Role::Written(_)) {
                others.extend(self.order(id));
            }
        }
        parts.append(&mut others);
        parts.truncate(MOST_PARTS);
        if parts.is_empty() {
            return counted(self.bytes(), "byte");
        }
        tests + &parts.join(", ")
    }

    /// A sentence for each alternative or repetition of the format of which it has no row.
    pub fn gaps(&self) -> Vec<String> {
        let model = self.model();
        let is_absent = |&scope: &ScopeId| {
            scope != ROOT
                && model.scopes[scope].count_range.high > 0
                && self.table().rows(scope) == 0
        };
        let sentence = |scope: ScopeId| {
            let what = match model.scopes[scope].kind {
                ScopeKind::Branch => "the alternative",
                _ => "any",
            };
            format!("no input was made with {what} `{}`", layout(model, scope))
        };
        (0..model.scopes.len())
            .filter(is_absent)
            .map(sentence)
            .collect()
    }

    fn values(&self, field: FieldId) -> impl Iterator<Item = i128> {
        self.table().columns[field].values(0..usize::MAX)
    }

    fn spelled(&self, field: FieldId, value: i128) -> String {
        let declared = &self.model().fields[field];
        match (declared.role.clone(), usize::try_from(value)) {
            (Role::Written(_), Ok(count)) if declared.is_number() && declared.places() == 0 => {
                grouped(count)
            }
            (Role::Written(_), _) => brief(&declared.spelled(value, self.model())),
            (_, count) => grouped(count.unwrap_or(0)),
        }
    }

    fn magnitude(&self, field: FieldId) -> Option<String> {
        let most = self.values(field).max()?;
        let is_fixed = self.values(field).all(|value| value == most);
        let relation = if is_fixed { "=" } else { "up to" };
        let name = &self.model().fields[field].name;
        Some(format!("{name} {relation} {}", self.spelled(field, most)))
    }

    /// How a field's values run, if all its runs agree.
    fn order(&self, field: FieldId) -> Option<String> {
        let (model, table) = (self.model(), self.table());
        let declared = &model.fields[field];
        let around = model.repetition_around(declared.scope)?;
        let runs = || {
            let runs = table.runs(around);
            runs.map(|run| table.rows_within(model, declared.scope, around, run))
        };
        let mut graphs = model.graphs.iter().filter(|graph| graph.has_rules());
        if runs().all(|run| run.len() < LEAST_ROWS)
            || graphs.any(|graph| graph.ends.contains(&field))
        {
            return None;
        }
        let first = self.values(field).next()?;
        let column = &table.columns[field];
        let order = if self.values(field).all(|value| value == first) {
            format!("all {}", self.spelled(field, first))
        } else if runs().all(|run| column.values(run).is_sorted()) {
            "rising".to_owned()
        } else if runs().all(|run| column.values(run).is_sorted_by(|one, next| one >= next)) {
            "falling".to_owned()
        } else {
            return None;
        };
        Some(format!("{} {order}", declared.name))
    }

    /// Only a rule says that pairs are edges.
    fn graph_shapes(&self) -> impl Iterator<Item = String> {
        let shape = |graph: &Graph| {
            let edges = self.table().rows(graph.rows);
            let mut degrees = HashMap::new();
            for node in graph.ends.into_iter().flat_map(|end| self.values(end)) {
                *degrees.entry(node).or_insert(0) += 1;
            }
            if edges < LEAST_ROWS {
                return None;
            } else if degrees.len() != edges + 1 {
                let [from, to] = graph.ends.map(|end| self.values(end));
                let longest = from.zip(to).map(|(from, to)| from.abs_diff(to)).max()?;
                let is_narrow = longest < (degrees.len() / NARROW) as u128;
                return is_narrow.then(|| "edges only between near nodes".to_owned());
            }
            match degrees.into_values().max()? {
                2 if graph.connected.is_some() => Some("a path".to_owned()),
                degree if degree == edges => Some("a star".to_owned()),
                _ => None,
            }
        };
        let graphs = self.model().graphs.iter();
        graphs.filter(|graph| graph.has_rules()).filter_map(shape)
    }
}

/// A row's names and literal words, much as the format has them.
fn layout(model: &Model, scope: ScopeId) -> String {
    let word = |step: &Step| match step {
        Step::Value(field) => Some(model.fields[*field].name.clone()),
        Step::Literal(word) => Some(format!("\"{word}\"")),
        Step::Rows(inner) => Some(layout(model, *inner)),
        Step::Choice { branches, .. } => {
            let layouts = branches.iter().map(|&branch| layout(model, branch));
            Some(Vec::from_iter(layouts).join(" | "))
        }
        Step::EndLine => None,
    };
    Vec::from_iter(model.scopes[scope].steps.iter().filter_map(word)).join(" ")
}
