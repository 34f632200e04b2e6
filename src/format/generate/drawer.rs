//! Wishes for random values in a style, planned so that the rules seldom have to move them.

use super::Aim;
use super::edges::{self, Edge, Request, Skeleton};
use super::figures::Drawings;
use super::numbers::uniform;
use super::patterns::{Memory, Pattern, Pen, Place};
use super::recalled;
use super::style::{Manner, Style};
use crate::format::build::Wishes;
use crate::format::expr::{Expr, Operator};
use crate::format::interval::Interval;
use crate::format::model::MAX_INPUT_BYTES;
use crate::format::model::{FieldId, Fold, Graph, Model, ScopeId, Total};
use crate::format::sizes;
use crate::format::walk::Walk;
use crate::model::Entropy;

/// No input within the limit has edges on more nodes.
const MAX_NODES: usize = MAX_INPUT_BYTES / 4;

/// What has been decided about one field.
#[derive(Default)]
struct Plan {
    memory: Memory,
    /// Its pattern's own, if the style has a seed.
    entropy: Option<Entropy>,
    /// For the end of an edge, its node in each row of the run.
    nodes: Vec<u32>,
    first_node: i128,
    /// For a count of one value, how many of them are wanted.
    quota: Option<Quota>,
}

#[derive(Clone, Copy)]
struct Quota {
    field: FieldId,
    mark: i128,
    wanted: i128,
    /// Whether more would break a rule.
    is_capped: bool,
}

pub struct Drawer<'a> {
    model: &'a Model,
    style: Style,
    constants: &'a [i128],
    entropy: &'a mut Entropy,
    plans: Vec<Plan>,
    drawings: Drawings,
    tests: Option<ScopeId>,
}

impl Wishes for Drawer<'_> {
    fn begin_run(&mut self, walk: &Walk, scope: ScopeId) {
        let model = self.model;
        for graph in model.graphs.iter().filter(|graph| graph.rows == scope) {
            self.plan_edges(walk, graph);
        }
        self.drawings
            .begin_run(walk, scope, &self.style, self.entropy);
        for (_, total) in model.totals_over(scope) {
            self.plans[total].quota = self.quota(walk, total);
        }
    }

    fn wish(&mut self, walk: &Walk, field: FieldId, allowed: Interval, is_retry: bool) -> i128 {
        let place = self.place(walk, field);
        if let Some(value) = self.drawings.value(field, place.index) {
            return value;
        }
        let plan = &self.plans[field];
        let is_distinct = self
            .model
            .distinct
            .iter()
            .any(|distinct| distinct.fields.contains(&field));
        if let Some(&node) = plan
            .nodes
            .get(place.index)
            .filter(|_| !(is_retry && is_distinct))
        {
            return plan.first_node + i128::from(node);
        }
        let value = match self.style.manners[field] {
            Manner::Exactly(target) if !is_retry => target,
            Manner::Exactly(target) | Manner::UpTo(target) => {
                let highest = allowed.clamp(target.max(allowed.low + i128::from(is_retry)));
                uniform(Interval::new(allowed.low, highest), self.entropy)
            }
            Manner::Parents if is_retry => uniform(allowed, self.entropy),
            Manner::Parents => self.parent(allowed, place),
            Manner::Values { span, .. } if is_retry => {
                let span = span.saturating_add(place.rows as i128);
                self.pen(field).draw(Pattern::Random, span, allowed, place)
            }
            Manner::Values {
                pattern: Pattern::Span,
                ..
            } if let Some(steps) = self.steps_between_ends(field, place) => {
                allowed.clamp(allowed.low.max(1).saturating_mul(2 * steps - 1))
            }
            Manner::Values { pattern, span } => {
                let allowed = self.fair_share(walk, field, pattern, allowed);
                self.pen(field).draw(pattern, span, allowed, place)
            }
        };
        let value = self.meet_quotas(walk, field, value, allowed);
        recalled::wish(walk, field, &self.style, value, allowed, self.entropy)
    }

    fn can_vary(&self) -> bool {
        true
    }
}

impl<'a> Drawer<'a> {
    pub(super) fn new(
        model: &'a Model,
        style: Style,
        constants: &'a [i128],
        entropy: &'a mut Entropy,
    ) -> Self {
        let plan = |field| Plan {
            entropy: style.seed.map(|seed| Entropy::new(seed, "field", field)),
            ..Plan::default()
        };
        let plans = (0..model.fields.len() as u64).map(plan).collect();
        Self {
            model,
            style,
            constants,
            entropy,
            plans,
            drawings: Drawings::default(),
            tests: sizes::tests_scope(model),
        }
    }

    pub fn aimed(model: &'a Model, aim: &Aim<'a>, entropy: &'a mut Entropy) -> Self {
        let style = Style::any(model, aim, entropy);
        Self::new(model, style, aim.constants, entropy)
    }

    fn pen(&mut self, field: FieldId) -> Pen<'_> {
        let plan = &mut self.plans[field];
        Pen {
            model: self.model,
            field,
            memory: &mut plan.memory,
            constants: self.constants,
            entropy: plan.entropy.as_mut().unwrap_or(self.entropy),
        }
    }

    fn place(&self, walk: &Walk, field: FieldId) -> Place {
        let model = self.model;
        let inner = model.repetition_around(model.fields[field].scope);
        let outer = inner.and_then(|inner| model.repetition_around(model.ancestry(inner).nth(1)?));
        let row_of = |scope: Option<ScopeId>| {
            let frame = walk.frames[scope?].as_ref()?;
            Some((frame.row - frame.run.start, frame.run.len()))
        };
        let (index, rows) = row_of(inner).unwrap_or((0, 1));
        let line = row_of(outer).map_or(0, |(line, _)| line);
        let test = row_of(self.tests).map_or(0, |(test, _)| test);
        Place {
            index,
            rows,
            line,
            test,
        }
    }

    /// The rows are the last of the nodes that are `allowed`: the root may have none.
    fn parent(&mut self, allowed: Interval, place: Place) -> i128 {
        let nodes =
            usize::try_from(allowed.width()).map_or(MAX_NODES, |last| last.saturating_add(1));
        let node = place.index + usize::from(nodes > place.rows);
        if node == 0 {
            return allowed.low;
        }
        let skeleton = *self
            .style
            .skeleton
            .get_or_insert_with(|| Skeleton::any(self.entropy));
        allowed.clamp(allowed.low + skeleton.parent(node, nodes, self.entropy) as i128)
    }

    /// How far apart the nodes are, if a field is on the line of a planned edge.
    fn steps_between_ends(&self, field: FieldId, place: Place) -> Option<i128> {
        let scope = self.model.fields[field].scope;
        let graph = self.model.graphs.iter().find(|graph| graph.rows == scope)?;
        let [from, to] = graph.ends.map(|end| self.plans[end].nodes.get(place.index));
        Some(from?.abs_diff(*to?).into())
    }

    fn plan_edges(&mut self, walk: &Walk, graph: &Graph) {
        let nodes = walk
            .view()
            .value(&graph.nodes)
            .and_then(|nodes| usize::try_from(nodes).ok());
        let is_planned = graph.has_rules()
            || (nodes.is_some_and(|nodes| nodes <= MAX_NODES)
                && graph.follows(self.model, self.style.skeleton)
                && self.entropy.percent(self.style.edges_percent));
        let mut planned: Vec<Edge> = Vec::new();
        if is_planned {
            let edges = self.place(walk, graph.ends[0]).rows;
            let request = Request {
                graph,
                nodes: nodes.unwrap_or(MAX_NODES).min(MAX_NODES),
                edges: edges.min(MAX_NODES),
                skeleton: self
                    .style
                    .skeleton
                    .unwrap_or_else(|| Skeleton::any(self.entropy)),
                direction: self.style.direction,
            };
            planned = edges::edges(self.model, &request, self.entropy);
        }
        for (side, end) in graph.ends.into_iter().enumerate() {
            self.plans[end].nodes = planned.iter().map(|edge| edge[side]).collect();
            self.plans[end].first_node = graph.first_node;
        }
    }

    /// Decides how often a counted value is to appear in the run that begins.
    fn quota(&mut self, walk: &Walk, total: FieldId) -> Option<Quota> {
        let gathered = self.model.fields[total].total()?;
        let Expr::Binary(Operator::Matches, cell, mark) = &gathered.term else {
            return None;
        };
        let view = walk.view();
        let cells = view.rows_to_come(gathered).high.saturating_add(1);
        let bounds = view.bounds(total).intersect(Interval::NATURAL);
        let is_capped = bounds.high < cells;
        Some(Quota {
            field: cell.field()?,
            mark: view.value(mark)?,
            wanted: if is_capped {
                uniform(bounds, self.entropy)
            } else {
                bounds.low
            },
            is_capped,
        })
    }

    /// Scatters counted values evenly over their run, and keeps them out of its other cells.
    fn meet_quotas(&mut self, walk: &Walk, field: FieldId, value: i128, allowed: Interval) -> i128 {
        let model = self.model;
        let quotas = model.totals.iter().filter_map(|&total| {
            let quota = self.plans[total]
                .quota
                .filter(|quota| quota.field == field)?;
            Some((total, quota))
        });
        let mut lot = None;
        for (total, quota) in quotas.clone() {
            let missing = quota.wanted - walk.view().running(total);
            if let Some(gathered) = model.fields[total].total().filter(|_| missing > 0) {
                let later_cells = Interval::new(0, walk.view().rows_to_come(gathered).low);
                let lot = lot.get_or_insert_with(|| uniform(later_cells, self.entropy));
                if *lot < missing {
                    return quota.mark;
                }
                *lot -= missing;
            }
        }
        let is_free = |other: &i128| {
            !quotas
                .clone()
                .any(|(_, quota)| quota.is_capped && quota.mark == *other)
        };
        if is_free(&value) {
            return value;
        }
        let members = model.fields[field].members_in(allowed);
        let free = match members {
            [] => (allowed.low..=allowed.high).find(is_free),
            _ => members.iter().rev().copied().find(is_free),
        };
        free.unwrap_or(value)
    }

    /// Leaves later rows their part of a bounded sum.
    fn fair_share(
        &self,
        walk: &Walk,
        field: FieldId,
        pattern: Pattern,
        mut allowed: Interval,
    ) -> Interval {
        // These patterns spend the sum early, which gives its most uneven inputs.
        if matches!(
            pattern,
            Pattern::Falling | Pattern::Extremes | Pattern::Notable
        ) {
            return allowed;
        }
        let adds_field =
            |total: &&Total| total.fold == Fold::Sum && total.term == Expr::Field(field);
        for &sum in &self.model.totals {
            if let Some(total) = self.model.fields[sum].total().filter(adds_field) {
                let view = walk.view();
                let left = view.bounds(sum).high.saturating_sub(view.running(sum));
                let share = allowed.clamp(left / view.rows_to_come(total).low.saturating_add(1));
                let spread = if pattern == Pattern::Most {
                    0
                } else if self.model.fields[field].range.low < 0 {
                    // Later rows can pay it back, even where `always` keeps this one from falling.
                    share - self.model.fields[field].range.low
                } else {
                    share - allowed.low
                };
                allowed.high = allowed.clamp(share + spread);
            }
        }
        allowed
    }
}

impl Graph {
    /// With none, its pairs only look like edges.
    pub fn has_rules(&self) -> bool {
        self.connected.is_some() || self.simple.is_some() || self.acyclic.is_some()
    }
}
