//! The ways to describe one line, given a sample of the lines that it must fit.

use super::cost::{self, Cost};
use super::scope::Scope;
use crate::format::infer::corpus::{decimal_places, integer};
use crate::format::infer::cursor::Cursor;
use crate::format::infer::formula::{FieldId, Formula};
use crate::format::infer::layout::{Alternative, Array, Line};
use std::collections::BTreeMap;

/// A line with more tokens is an array.
const MAX_SCALARS: usize = 12;
const MAX_SCALARS_BEFORE_ARRAY: usize = 3;
const MAX_ALTERNATIVES: usize = 10;
/// Literals are evident if there are at most this many...
const MAX_EVIDENT_ALTERNATIVES: usize = 3;
/// ...and each leads this many lines on average.
const EVIDENT_LINES_PER_ALTERNATIVE: usize = 10;
const MAX_ALTERNATIVE_WIDTH: usize = 7;
/// How many tokens of a line tell whether it is text.
const TOKENS_TASTED: usize = 8;

pub struct Reading {
    pub line: Line,
    pub cost: Cost,
    pub scope: Scope,
}

pub fn readings(samples: &[Cursor], scope: &Scope) -> Vec<Reading> {
    let narrowest = samples.iter().map(Cursor::width).min().unwrap_or(0);
    let is_even = samples.iter().all(|sample| sample.width() == narrowest);
    let has_rows = samples.iter().all(|sample| sample.rows_left() > 0);
    let mut found = Vec::new();
    for leading in 0..=narrowest.min(MAX_SCALARS_BEFORE_ARRAY) {
        found.extend(arrays(samples, scope, leading));
    }
    if has_rows && is_even && narrowest <= MAX_SCALARS {
        found.push(scalars(samples, scope, narrowest));
    }
    if has_rows {
        found.push(text(samples, scope));
    }
    found
}

fn scalars(samples: &[Cursor], scope: &Scope, width: usize) -> Reading {
    let mut scope = scope.clone();
    let scalars = scope.new_fields(width);
    let mut samples = samples.to_vec();
    samples.iter_mut().for_each(|sample| sample.bind(&scalars));
    scope.offer(&scalars, &samples);
    let cost = match width {
        0 => cost::BLANK_LINE,
        _ => cost::LINE + cost::SCALAR * width as Cost,
    };
    let line = Line::Values {
        scalars,
        array: None,
    };
    Reading { line, cost, scope }
}

fn arrays(samples: &[Cursor], scope: &Scope, leading: usize) -> Vec<Reading> {
    let mut scope = scope.clone();
    let scalars = scope.new_fields(leading);
    let mut samples = samples.to_vec();
    samples.iter_mut().for_each(|sample| sample.bind(&scalars));
    scope.offer(&scalars, &samples);
    let field = scope.new_field();

    let widest = samples.iter().map(Cursor::width).max().unwrap_or(0);
    if widest == leading {
        return Vec::new();
    }
    let mut lengths = scope.formulas();
    if leading == 0 {
        lengths.extend([Formula::Place, Formula::Constant(widest as i64)]);
    }
    lengths.retain(|&length| is_plausible(length, &scalars));
    lengths.retain(|&length| {
        let fits = |sample: &Cursor| sample.count(length) == Some(sample.width() - leading);
        samples.iter().all(fits)
    });
    let is_short_and_even =
        widest <= leading + 2 && samples.iter().all(|sample| sample.width() == widest);
    let reading = |length: Formula| {
        let mut scope = scope.clone();
        let mut spent = scope.spend(length, &samples);
        if let Some(leader) = scalars.last() {
            spent += match length.fields().contains(leader) {
                false => cost::IDLE_LEADER,
                true if is_short_and_even => cost::SHORT_SELF_COUNTED_LINE,
                true => 0,
            };
        }
        Reading {
            line: Line::Values {
                scalars: scalars.clone(),
                array: Some(Array { field, length }),
            },
            cost: cost::LINE + cost::SCALAR * leading as Cost + cost::ARRAY + spent,
            scope,
        }
    };
    lengths.into_iter().map(reading).collect()
}

/// A count on the array's own line comes right before it, and `x a[n-1]` is `a[n]` in disguise.
fn is_plausible(length: Formula, leading: &[FieldId]) -> bool {
    let Some((last, earlier)) = leading.split_last() else {
        return true;
    };
    let is_disguise = matches!(length, Formula::Shifted(counter, -1) if counter != *last);
    !is_disguise && length.fields().iter().all(|field| !earlier.contains(field))
}

fn text(samples: &[Cursor], scope: &Scope) -> Reading {
    let tokens: Vec<_> = samples
        .iter()
        .flat_map(|sample| sample.corpus.tokens(sample.row).take(TOKENS_TASTED))
        .collect();
    let numbers = tokens.iter().filter_map(|token| decimal_places(token));
    let share = |count: usize| cost::TEXT_OF_NUMBERS * count as Cost / tokens.len().max(1) as Cost;
    // Single words are text only where the sample has missed the lines with more.
    let surcharge = match samples.iter().all(|sample| sample.width() <= 1) {
        true => cost::TEXT_OF_NUMBERS,
        false => share(numbers.count()),
    };
    let mut scope = scope.clone();
    Reading {
        line: Line::Text(scope.new_field()),
        cost: cost::LINE + cost::TEXT + surcharge,
        scope,
    }
}

/// Alternatives, if the first token of each of these lines decides how many follow.
pub fn choice<'a>(lines: impl Iterator<Item = &'a str>, scope: &Scope) -> Option<Reading> {
    let mut widths = BTreeMap::new();
    let mut line_count = 0;
    for line in lines {
        let mut tokens = line.split_ascii_whitespace();
        let literal = tokens.next()?;
        let width = tokens.take(MAX_ALTERNATIVE_WIDTH).count();
        let is_consistent = *widths.entry(literal).or_insert(width) == width;
        if !is_consistent || width == MAX_ALTERNATIVE_WIDTH || widths.len() > MAX_ALTERNATIVES {
            return None;
        }
        line_count += 1;
    }
    let widest = *widths.values().max()?;
    let is_code = |literal: &&str| {
        integer(literal).is_none_or(|code| code.unsigned_abs() <= MAX_ALTERNATIVES as u64)
    };
    if widths.len() < 2 || widest == 0 || !widths.keys().all(is_code) {
        return None;
    }
    let is_even = widths.values().all(|&width| width == widest);
    let is_frequent = line_count >= EVIDENT_LINES_PER_ALTERNATIVE * widths.len();
    let is_named = widths.keys().all(|literal| integer(literal).is_none());
    let is_evident = is_frequent && (is_named || widths.len() <= MAX_EVIDENT_ALTERNATIVES);
    if is_even && !is_evident {
        return None;
    }

    let own_cost = match is_evident {
        true => cost::EVIDENT_CHOICE,
        false if is_named => cost::CHOICE,
        false => cost::CHOICE + cost::SCALAR * widths.values().sum::<usize>() as Cost,
    };
    let mut scope = scope.clone();
    let tag = scope.new_field();
    let alternative = |(literal, width): (&str, usize)| Alternative {
        literal: literal.to_owned(),
        scalars: scope.new_fields(width),
    };
    let alternatives = widths.into_iter().map(alternative).collect();

    Some(Reading {
        line: Line::Choice { tag, alternatives },
        cost: cost::LINE + own_cost,
        scope,
    })
}
