//! A cheapest-first search for layouts, which walks several examples in step.

use super::cost::{self, Cost};
use super::lines;
use super::scope::Scope;
use crate::format::infer::corpus::integer;
use crate::format::infer::cursor::{Cursor, Deaf};
use crate::format::infer::layout::{End, Layout, Line, Node};
use crate::format::infer::term::Term;
use std::collections::BTreeMap;

/// How many prefixes are extended for a whole input, a block, and a block within one.
const PREFIXES_BY_DEPTH: [usize; 3] = [400, 80, 12];
/// How many ways of reaching the same lines are followed further.
const MAX_ARRIVALS: usize = 8;
/// Layouts that cost this much more than the best are not worth ranking.
const MARGIN: Cost = 12;
/// The work of one search, in lines walked.
const EFFORT: usize = 12_000_000;
/// The work of listing the ways to describe a line.
const EFFORT_OF_READINGS: usize = 2_500;
/// The work of setting out from one cursor.
const EFFORT_OF_A_START: usize = 30;
const MIN_CONSTANT_COUNT: usize = 3;
/// Fewer lines of one number each are different quantities.
const MIN_CONSTANT_COLUMN: usize = 6;
/// This many examples do not end in the same line by chance.
const EXAMPLES_TO_TRUST_A_SENTINEL: usize = 4;

pub struct Found {
    pub layout: Layout,
    pub cost: Cost,
}

/// Some nodes, and where they leave each example.
#[derive(Clone)]
struct Prefix<'a> {
    nodes: Vec<Node>,
    cost: Cost,
    scope: Scope,
    cursors: Vec<Cursor<'a>>,
}

impl<'a> Prefix<'a> {
    fn empty(scope: Scope, cursors: Vec<Cursor<'a>>) -> Self {
        Self {
            nodes: Vec::new(),
            cost: 0,
            scope,
            cursors,
        }
    }

    fn is_complete(&self) -> bool {
        self.cursors.iter().all(|cursor| cursor.rows_left() == 0)
    }
}

/// A way to repeat something, before it is known what.
struct Repetition {
    end: End,
    cost: Cost,
    scope: Scope,
    /// How many lines it takes at each cursor, if it repeats one line.
    lengths: Vec<usize>,
    may_hold_a_block: bool,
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
        let mut search = Search {
            effort_left: EFFORT,
            max_depth,
            best: found.iter().map(|each| each.cost).min(),
        };
        let prefixes = search.prefixes(Prefix::empty(Scope::default(), cursors.to_vec()), 0);
        let complete = prefixes.into_iter().filter(Prefix::is_complete);
        found.extend(complete.map(|prefix| Found {
            cost: prefix.cost,
            layout: Layout {
                nodes: prefix.nodes,
                field_count: prefix.scope.next_field,
            },
        }));
    }
    found
}

impl Search {
    fn spend(&mut self, effort: usize) {
        self.effort_left = self.effort_left.saturating_sub(effort);
    }

    fn prefixes<'a>(&mut self, start: Prefix<'a>, depth: usize) -> Vec<Prefix<'a>> {
        // The serial number breaks ties in favour of what was thought of first.
        let mut serial = 0;
        let mut queue = BTreeMap::from([((0, serial), start)]);
        let mut arrivals: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
        let mut reached = Vec::new();
        let mut extended = 0;
        while let Some((_, prefix)) = queue.pop_first() {
            if self.best.is_some_and(|best| prefix.cost > best + MARGIN) {
                break;
            }
            let rows = prefix.cursors.iter().map(|cursor| cursor.row).collect();
            let earlier = arrivals.entry(rows).or_default();
            *earlier += 1;
            if *earlier > MAX_ARRIVALS {
                continue;
            }
            let may_extend = extended < PREFIXES_BY_DEPTH[depth] && self.effort_left > 0;
            if prefix.is_complete() {
                if depth == 0 {
                    self.best = Some(self.best.map_or(prefix.cost, |best| best.min(prefix.cost)));
                }
            } else if may_extend {
                extended += 1;
                for longer in self.extensions(&prefix, depth) {
                    serial += 1;
                    queue.insert((longer.cost, serial), longer);
                }
            }
            reached.push(prefix);
        }
        reached
    }

    fn extensions<'a>(&mut self, prefix: &Prefix<'a>, depth: usize) -> Vec<Prefix<'a>> {
        let mut longer = Vec::new();
        self.spend(EFFORT_OF_READINGS);
        for reading in lines::readings(&prefix.cursors, &prefix.scope) {
            let node = Node::Line(reading.line);
            longer.extend(self.extend(prefix, node, reading.cost, reading.scope));
        }
        for repetition in repetitions(prefix, depth) {
            let mut bodies = self.line_bodies(prefix, &repetition);
            if repetition.may_hold_a_block && depth < self.max_depth {
                bodies.extend(self.block_bodies(prefix, &repetition, depth));
            }
            for body in bodies {
                let scope = prefix.scope.after(&body.scope);
                let node = Node::Repeat {
                    end: repetition.end.clone(),
                    body: body.nodes,
                };
                longer.extend(self.extend(prefix, node, repetition.cost + body.cost, scope));
            }
        }
        longer
    }

    fn extend<'a>(
        &mut self,
        prefix: &Prefix<'a>,
        node: Node,
        cost: Cost,
        scope: Scope,
    ) -> Option<Prefix<'a>> {
        let mut cursors = Vec::new();
        for before in &prefix.cursors {
            let mut cursor = before.clone();
            let fits = self.effort_left > 0 && cursor.pass(&node, &mut Deaf);
            self.spend(EFFORT_OF_A_START + cursor.row - before.row);
            if !fits {
                return None;
            }
            cursors.push(cursor);
        }
        let mut nodes = prefix.nodes.clone();
        nodes.push(node);
        Some(Prefix {
            nodes,
            cost: prefix.cost + cost,
            scope,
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
            (cursor.row..cursor.row + length).map(|row| cursor.corpus.line(row))
        });
        let texts = texts.inspect(|_| self.spend(1));
        readings.extend(lines::choice(texts, &repetition.scope));
        let body = |reading: lines::Reading| Prefix {
            cost: reading.cost + cost::of_shape(&repetition.end, &reading.line),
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
        let mut bodies = self.prefixes(start, depth + 1);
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

fn repetitions(prefix: &Prefix, depth: usize) -> Vec<Repetition> {
    let mut terms = prefix.scope.terms();
    terms.extend(constant_counts(&prefix.cursors));
    let counted = terms.into_iter().filter_map(|term| counted(prefix, term));
    let mut found: Vec<_> = counted.collect();
    if depth == 0 {
        found.extend(sentinel(&prefix.cursors).map(|line| until(prefix, Some(line))));
        found.push(until(prefix, None));
    }
    found.retain(|repetition| repetition.lengths.iter().any(|&length| length > 0));
    found
}

fn counted(prefix: &Prefix, term: Term) -> Option<Repetition> {
    let length = |cursor: &Cursor| cursor.count(term).filter(|&n| n <= cursor.rows_left());
    let lengths = prefix.cursors.iter().map(length).collect::<Option<_>>()?;
    let is_just_read = |field| match prefix.nodes.last() {
        Some(Node::Line(Line::Values { scalars, .. })) => scalars.contains(&field),
        _ => false,
    };
    let is_fresh = |field| is_just_read(field) && prefix.scope.is_unused_counter(field);
    let mut scope = prefix.scope.clone();
    Some(Repetition {
        end: End::Count(term),
        cost: cost::REPEAT + scope.spend(term, &prefix.cursors),
        scope,
        lengths,
        may_hold_a_block: term.plain().is_some_and(is_fresh),
    })
}

/// The lines that are left, and those as wide as the next, as the first example has them.
fn constant_counts(cursors: &[Cursor]) -> Vec<Term> {
    let like_lines = |cursor: &Cursor| {
        let is_like = |&row: &usize| cursor.corpus.width(row) == cursor.width();
        (cursor.row..cursor.end).take_while(is_like).count()
    };
    let is_one_number = |cursor: &Cursor| {
        cursor.rows_left() > 0 && integer(cursor.corpus.line(cursor.row)).is_some()
    };
    let least = match cursors.iter().all(is_one_number) {
        true => MIN_CONSTANT_COLUMN,
        false => MIN_CONSTANT_COUNT,
    };
    let shared = |count: &dyn Fn(&Cursor) -> usize| {
        let first = count(cursors.first()?);
        let is_shared = cursors[1..].iter().all(|cursor| count(cursor) == first);
        (first >= least && is_shared).then_some(Term::Constant(first as i64))
    };
    let counts = [shared(&like_lines), shared(&|cursor| cursor.rows_left())];
    let mut counts: Vec<_> = counts.into_iter().flatten().collect();
    counts.dedup();
    counts
}

fn until(prefix: &Prefix, sentinel: Option<String>) -> Repetition {
    let sentinel_rows = usize::from(sentinel.is_some());
    let length = |cursor: &Cursor| cursor.rows_left() - sentinel_rows;
    let mut scope = prefix.scope.clone();
    Repetition {
        cost: match sentinel {
            Some(_) => cost::SENTINEL,
            None => cost::UNTIL_EOF,
        },
        end: End::Until {
            counter: scope.new_field(),
            sentinel,
        },
        scope,
        lengths: prefix.cursors.iter().map(length).collect(),
        may_hold_a_block: prefix.nodes.is_empty(),
    }
}

/// The line that every example ends with, if it looks meant to end them.
fn sentinel(cursors: &[Cursor]) -> Option<String> {
    fn last_line<'a>(cursor: &Cursor<'a>) -> Option<&'a str> {
        (cursor.rows_left() > 0).then(|| cursor.corpus.line(cursor.end - 1))
    }
    let line = last_line(cursors.first()?)?;
    let is_usual = |token: &str| match integer(token) {
        Some(value) => matches!(value, 0 | -1),
        None => ["#", "*", ".", "end", "0.0"].contains(&token.to_lowercase().as_str()),
    };
    let is_likely = cursors.len() >= EXAMPLES_TO_TRUST_A_SENTINEL || line.split(' ').all(is_usual);
    let is_shared = cursors.iter().all(|cursor| last_line(cursor) == Some(line));
    (is_likely && is_shared).then(|| line.to_owned())
}
