//! The ways in which what follows a prefix may be repeated.

use super::cost::{self, Cost};
use super::prefix::Prefix;
use super::scope::Scope;
use crate::format::infer::corpus::integer;
use crate::format::infer::cursor::Cursor;
use crate::format::infer::formula::Formula;
use crate::format::infer::layout::{End, Line, Node};

/// One example that ends in more like lines than this runs to the end of the file, unless they are a square.
const MAX_LONE_CONSTANT_COUNT: usize = 12;
const MIN_CONSTANT_COUNT: usize = 3;
/// Fewer lines of one number each are different quantities.
const MIN_CONSTANT_COLUMN: usize = 6;
/// This many examples do not end in the same line by chance.
const EXAMPLES_TO_TRUST_A_SENTINEL: usize = 4;

/// A way to repeat something, before it is known what.
pub struct Repetition {
    pub end: End,
    pub cost: Cost,
    pub scope: Scope,
    /// How many lines it takes at each cursor, if it repeats one line.
    pub lengths: Vec<usize>,
    pub may_hold_a_block: bool,
}

pub fn repetitions(prefix: &Prefix, depth: usize) -> Vec<Repetition> {
    let mut formulas = prefix.scope.formulas();
    formulas.extend(constant_counts(&prefix.cursors, depth));
    let counted = formulas
        .into_iter()
        .filter_map(|formula| counted(prefix, formula, depth));
    let mut found: Vec<_> = counted.collect();
    if depth == 0 {
        found.extend(sentinel(&prefix.cursors).map(|line| until(prefix, Some(line))));
        found.push(until(prefix, None));
    }
    found.retain(|repetition| repetition.lengths.iter().any(|&length| length > 0));
    found
}

fn counted(prefix: &Prefix, formula: Formula, depth: usize) -> Option<Repetition> {
    let length = |cursor: &Cursor| cursor.count(formula).filter(|&n| n <= cursor.rows_left());
    let lengths = prefix.cursors.iter().map(length).collect::<Option<_>>()?;
    let is_just_read = |field| match prefix.nodes.last() {
        Some(Node::Line(Line::Values { scalars, .. })) => scalars.contains(&field),
        _ => false,
    };
    // The number of queries may stand in the first line, long before them.
    let is_fresh =
        |field| (depth == 0 || is_just_read(field)) && prefix.scope.is_unused_counter(field);
    let mut scope = prefix.scope.clone();
    Some(Repetition {
        end: End::Count(formula),
        cost: cost::REPEAT + scope.spend(formula, &prefix.cursors),
        scope,
        lengths,
        may_hold_a_block: formula.plain().is_some_and(is_fresh),
    })
}

/// The lines that are left, and those as wide as the next, where the examples agree on their number.
fn constant_counts(cursors: &[Cursor], depth: usize) -> Vec<Formula> {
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
    let is_open_ended = |count: usize| match cursors {
        [lone] => count > MAX_LONE_CONSTANT_COUNT && count == lone.rows_left() && !is_square(lone),
        _ => false,
    };
    let shared = |count: &dyn Fn(&Cursor) -> usize| {
        let first = count(cursors.first()?);
        let is_shared = cursors[1..].iter().all(|cursor| count(cursor) == first);
        (first >= least && is_shared && !is_open_ended(first))
            .then_some(Formula::Constant(first as i64))
    };
    let mut counts = Vec::from_iter(shared(&like_lines));
    counts.extend(shared(&|cursor| cursor.rows_left()).filter(|_| depth == 0));
    counts.dedup();
    counts
}

/// Whether the next line has as many tokens or characters as there are lines left.
fn is_square(cursor: &Cursor) -> bool {
    [cursor.width(), cursor.corpus.line(cursor.row).len()].contains(&cursor.rows_left())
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
