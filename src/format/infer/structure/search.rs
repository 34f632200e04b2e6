//! A cheapest-first search for layouts, which walks several examples in step.

use super::cost::{self, Cost};
use super::lines;
use super::prefix::Prefix;
use super::repetitions::{Repetition, repetitions};
use super::scope::Scope;
use crate::format::infer::cursor::{Cursor, Deaf};
use crate::format::infer::layout::{Layout, Node};
use std::collections::BTreeMap;

/// How many prefixes are extended for a whole input, a block, and a block within one.
const PREFIXES_BY_DEPTH: [usize; 3] = [400, 80, 12];
/// How many ways of reaching the same lines are followed further.
const MAX_ARRIVALS: usize = 8;
/// Layouts that cost this much more than the best are not worth ranking.
const MARGIN: Cost = 12;
/// Room for about eight lines, but not for numbers read as text.
const MAX_BLOCK_COST: Cost = 80;
/// Every alternative of a line is expected to turn up within this many.
const MAX_LINES_SCANNED: usize = 50_000;
/// The work of one search, in lines walked.
const EFFORT: usize = 12_000_000;
/// The work of one more, when the others have found nothing better than numbers taken for text.
const LAST_EFFORT: usize = 10 * EFFORT;
/// The search for one block gets one share in this many of the effort that is left.
const BLOCK_SEARCH_SHARES: usize = 4;
/// The work of listing the ways to describe a line.
const EFFORT_OF_READINGS: usize = 2_500;
/// The work of setting out from one cursor.
const EFFORT_OF_A_START: usize = 30;

pub struct Found {
    pub layout: Layout,
    pub cost: Cost,
}

/// A node that may come next. Walking it is slow, so that waits until it is the cheapest.
struct Step {
    node: Node,
    cost: Cost,
    scope: Scope,
}

/// Steps, each with the index of the prefix that it follows.
#[derive(Default)]
struct Queue {
    /// The serial number breaks ties in favour of what was thought of first.
    waiting: BTreeMap<(Cost, usize), (usize, Step)>,
    serial: usize,
}

impl Queue {
    fn add(&mut self, parent: usize, prefix: &Prefix, steps: Vec<Step>) {
        for step in steps {
            self.serial += 1;
            self.waiting
                .insert((prefix.cost + step.cost, self.serial), (parent, step));
        }
    }

    fn cheapest(&mut self) -> Option<(usize, Step)> {
        self.waiting.pop_first().map(|(_, entry)| entry)
    }
}

struct Search {
    effort_left: usize,
    max_depth: usize,
    best: Option<Cost>,
}

/// Layouts that fit the examples at all these cursors, in no order and with repeats.
pub fn layouts(cursors: &[Cursor]) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    // Flat layouts go first, so that a vain hunt for blocks cannot starve them.
    for max_depth in 0..PREFIXES_BY_DEPTH.len() {
        found.extend(better_layouts(cursors, &found, max_depth, EFFORT));
    }
    if found.iter().all(|each| each.cost >= cost::TEXT_OF_NUMBERS) {
        found.extend(better_layouts(cursors, &found, 1, LAST_EFFORT));
    }
    found
}

/// One search, for layouts that cost little more than the best of those known.
fn better_layouts(
    cursors: &[Cursor],
    known: &[Found],
    max_depth: usize,
    effort: usize,
) -> Vec<Found> {
    let mut search = Search {
        effort_left: effort,
        max_depth,
        best: known.iter().map(|each| each.cost).min(),
    };
    let prefixes = search.prefixes(Prefix::empty(Scope::default(), cursors.to_vec()), 0);
    let complete = prefixes.into_iter().filter(Prefix::is_complete);
    let found = |prefix: Prefix| Found {
        cost: prefix.cost,
        layout: Layout {
            nodes: prefix.nodes,
            field_count: prefix.scope.next_field,
        },
    };
    complete.map(found).collect()
}

impl Search {
    fn spend(&mut self, effort: usize) {
        self.effort_left = self.effort_left.saturating_sub(effort);
    }

    fn prefixes<'a>(&mut self, start: Prefix<'a>, depth: usize) -> Vec<Prefix<'a>> {
        // Half of the effort is kept for walking the steps that are waiting.
        let reserve = self.effort_left / 2;
        let mut queue = Queue::default();
        queue.add(0, &start, self.steps(&start, depth));
        let mut reached = vec![start];
        let mut arrivals: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
        while let Some((parent, step)) = queue.cheapest() {
            let cost = reached[parent].cost + step.cost;
            let is_too_dear = self.best.is_some_and(|best| cost > best + MARGIN)
                || (depth > 0 && cost > MAX_BLOCK_COST);
            if is_too_dear || self.effort_left == 0 {
                break;
            }
            let Some(prefix) = self.take(&reached[parent], step) else {
                continue;
            };
            let rows = prefix.cursors.iter().map(|cursor| cursor.row).collect();
            let earlier = arrivals.entry(rows).or_default();
            *earlier += 1;
            if *earlier > MAX_ARRIVALS {
                continue;
            }
            if prefix.is_complete() && depth == 0 {
                self.best = Some(self.best.map_or(cost, |best| best.min(cost)));
            }

            let may_extend = reached.len() < PREFIXES_BY_DEPTH[depth] && self.effort_left > reserve;
            if may_extend && !prefix.is_complete() {
                queue.add(reached.len(), &prefix, self.steps(&prefix, depth));
            }
            reached.push(prefix);
        }
        reached
    }

    fn steps(&mut self, prefix: &Prefix, depth: usize) -> Vec<Step> {
        self.spend(EFFORT_OF_READINGS);
        let readings = lines::readings(&prefix.cursors, &prefix.scope);
        let line = |reading: lines::Reading| Step {
            node: Node::Line(reading.line),
            cost: reading.cost,
            scope: reading.scope,
        };
        let mut steps: Vec<_> = readings.into_iter().map(line).collect();
        for repetition in repetitions(prefix, depth) {
            let mut bodies = self.line_bodies(prefix, &repetition);
            if repetition.may_hold_a_block && depth < self.max_depth {
                bodies.extend(self.block_bodies(prefix, &repetition, depth));
            }
            steps.extend(bodies.into_iter().map(|body| Step {
                cost: repetition.cost + body.cost,
                scope: prefix.scope.after(&body.scope),
                node: Node::Repeat {
                    end: repetition.end.clone(),
                    body: body.nodes,
                },
            }));
        }
        steps
    }

    /// The prefix with one node more, if every example fits that.
    fn take<'a>(&mut self, prefix: &Prefix<'a>, step: Step) -> Option<Prefix<'a>> {
        let mut cursors = Vec::new();
        for before in &prefix.cursors {
            let mut cursor = before.clone();
            let fits = cursor.pass(&step.node, &mut Deaf);
            self.spend(EFFORT_OF_A_START + cursor.row - before.row);
            if !fits {
                return None;
            }
            cursors.push(cursor);
        }
        let mut nodes = prefix.nodes.clone();
        nodes.push(step.node);
        Some(Prefix {
            nodes,
            cost: prefix.cost + step.cost,
            scope: step.scope,
            cursors,
        })
    }

    fn line_bodies<'a>(&mut self, prefix: &Prefix<'a>, repetition: &Repetition) -> Vec<Prefix<'a>> {
        let spans = || prefix.cursors.iter().zip(&repetition.lengths);
        let mut samples = Vec::new();
        for (cursor, &length) in spans().filter(|(_, length)| **length > 0) {
            let mut steps = vec![0, length / 2, length - 1];
            steps.dedup();
            samples.extend(steps.into_iter().map(|step| advanced(cursor, step)));
        }
        self.spend(EFFORT_OF_READINGS);
        let mut readings = lines::readings(&samples, &repetition.scope);
        let texts = spans().flat_map(|(cursor, &length)| {
            (cursor.row..cursor.row + length.min(MAX_LINES_SCANNED))
                .map(|row| cursor.corpus.line(row))
        });
        let texts = texts.inspect(|_| self.spend(1));
        readings.extend(lines::choice(texts, &repetition.scope));
        let body = |reading: lines::Reading| Prefix {
            cost: reading.cost + cost::of_shape(&repetition.end, &reading.line, &prefix.scope),
            nodes: vec![Node::Line(reading.line)],
            scope: reading.scope,
            cursors: Vec::new(),
        };
        readings.into_iter().map(body).collect()
    }

    /// Whatever the first repetition may start with. Most will not fit the later ones.
    fn block_bodies<'a>(
        &mut self,
        prefix: &Prefix<'a>,
        repetition: &Repetition,
        depth: usize,
    ) -> Vec<Prefix<'a>> {
        let spans = prefix.cursors.iter().zip(&repetition.lengths);
        let entered = spans.filter(|(_, length)| **length > 0);
        let cursors = entered.map(|(cursor, _)| advanced(cursor, 0)).collect();
        let mut start = Prefix::empty(repetition.scope.clone(), cursors);
        start.scope.is_in_block = true;
        let allowance = self.effort_left / BLOCK_SEARCH_SHARES;
        let mut inner = Self {
            effort_left: allowance,
            ..*self
        };
        let mut bodies = inner.prefixes(start, depth + 1);
        self.spend(allowance - inner.effort_left);
        bodies.retain(|body| body.nodes.len() > 1);
        bodies.iter_mut().for_each(|body| body.cost += cost::BLOCK);
        bodies
    }
}

/// The cursor inside a repetition of single lines, after `step` of them.
fn advanced<'a>(cursor: &Cursor<'a>, step: usize) -> Cursor<'a> {
    let mut inside = cursor.clone();
    inside.row += step;
    inside.place = step as i64 + 1;
    inside
}
