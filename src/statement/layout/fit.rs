//! Chooses, among the layouts that a statement allows, the one that its samples have.

use super::draft;
use super::shapes::Choice;
use super::{Cell, Row};
use crate::statement::clauses::{Clause, Place};
use crate::statement::facts::Fact;
use crate::statement::formula::Term;
use std::collections::BTreeMap;

/// Bounds the search: the lines of samples that it may read.
const MAX_WORK: usize = 300_000;
const MAX_FACTS: usize = 500;

type Lines<'a> = Vec<Vec<&'a str>>;

/// What the samples have for one name.
#[derive(Clone, Default)]
pub struct Seen {
    pub values: Vec<String>,
    /// The names that always hold its length.
    pub lengths: Vec<String>,
}

pub struct Fitted {
    pub rows: Vec<Row>,
    /// Whether all but a first line is a repetition of tests.
    pub has_tests: bool,
    pub seen: BTreeMap<String, Seen>,
    /// The meaning that was taken for each clause.
    pub facts: Vec<Vec<Fact>>,
    /// Lines that the samples fit in more than one way.
    pub unsettled: Vec<Place>,
}

/// Takes each clause's first meaning, or another for one or two clauses: of the ways that fit the
/// samples, the first that leaves the fewest bounded names off the lines.
pub fn fit(clauses: &[Clause], samples: &[&str]) -> Option<Fitted> {
    let facts = clauses.iter().map(|clause| meaning_of(clause, 0).len());
    (facts.sum::<usize>() <= MAX_FACTS).then_some(())?;
    let words = |line| str::split_whitespace(line).collect();
    let samples: Vec<Lines> = samples
        .iter()
        .map(|sample| sample.trim_end().lines().map(words).collect())
        .collect();
    let changes = clauses.iter().enumerate().flat_map(|(at, clause)| {
        let describes = clause.meanings.iter().flatten().any(Fact::is_layout);
        (1..clause.meanings.len())
            .filter(move |_| describes)
            .map(move |meaning| (at, meaning))
    });
    let mut work = MAX_WORK;
    let changes: Vec<_> = [(0, 0)].into_iter().chain(changes.take(20)).collect();
    let pairs = changes
        .iter()
        .enumerate()
        .flat_map(|(at, &one)| changes[at..].iter().map(move |&other| [one, other]));
    let mut best: Option<(usize, Fitted)> = None;
    for changed in pairs.filter(|[one, other]| one.0 != other.0 || one.1 == 0) {
        let meaning = |(at, clause)| {
            let change = changed.iter().rfind(|(own, _)| *own == at);
            (
                clause,
                meaning_of(clause, change.map_or(0, |change| change.1)),
            )
        };
        let meant: Vec<_> = clauses.iter().enumerate().map(meaning).collect();
        let Some(left) = work.checked_sub(10 * clauses.len()) else {
            break;
        };
        work = left;
        let undeclared = draft::undeclared_names(&meant);
        if best.as_ref().is_none_or(|(fewest, _)| undeclared < *fewest)
            && let Some(fitted) = fit_meanings(&meant, &samples, &mut work)
        {
            best = Some((undeclared, fitted));
            if undeclared == 0 {
                break;
            }
        }
    }
    Some(best?.1)
}

fn fit_meanings(
    meant: &[(&Clause, &[Fact])],
    samples: &[Lines],
    work: &mut usize,
) -> Option<Fitted> {
    let draft = draft::of(meant)?;
    let counts_tests = draft.has_tests;
    let choices = draft.choices(&samples[0].last()?.join(" "));
    let mut search = Search {
        choices: &choices,
        samples,
        work,
        fits: Vec::new(),
    };
    search.extend(&mut Vec::new());
    let fits = search.fits;
    let (taken, rows) = fits.first()?;
    let is_guess = |at: usize, shape: usize| choices[at].shapes[shape].is_guess;
    let is_unsettled = |&at: &usize| {
        let has_rival = fits
            .iter()
            .any(|(other, _)| other[at] != taken[at] && choices[at].shapes[other[at]].is_rival());
        is_guess(at, taken[at]) && (has_rival || *work == 0)
    };
    let repeats_rest = |at: usize| matches!(rows.get(at), Some(Row::Block { rows: body, .. }) if at + 1 + body == rows.len());
    Some(Fitted {
        seen: observe(rows, samples),
        unsettled: (0..choices.len())
            .filter(is_unsettled)
            .map(|at| choices[at].place)
            .collect(),
        has_tests: counts_tests || repeats_rest(0) || repeats_rest(1),
        rows: simplified(rows),
        facts: meant.iter().map(|(_, facts)| facts.to_vec()).collect(),
    })
}

/// A block of one line is that line, repeated.
fn simplified(rows: &[Row]) -> Vec<Row> {
    match rows {
        [] => Vec::new(),
        [
            Row::Block {
                count,
                rows: length,
            },
            rest @ ..,
        ] => {
            let (body, rest) = rest.split_at(*length);
            let block = match &simplified(body)[..] {
                [Row::Line { count: None, forms }] => vec![Row::Line {
                    count: Some(count.clone()),
                    forms: forms.clone(),
                }],
                body => [
                    &[Row::Block {
                        count: count.clone(),
                        rows: body.len(),
                    }],
                    body,
                ]
                .concat(),
            };
            [block, simplified(rest)].concat()
        }
        [row, rest @ ..] => [vec![row.clone()], simplified(rest)].concat(),
    }
}

fn meaning_of(clause: &Clause, number: usize) -> &[Fact] {
    clause.meanings.get(number).map_or(&[], Vec::as_slice)
}

struct Search<'a> {
    choices: &'a [Choice],
    samples: &'a [Lines<'a>],
    work: &'a mut usize,
    /// The shape of each choice, and the rows that they make.
    fits: Vec<(Vec<usize>, Vec<Row>)>,
}

impl Search<'_> {
    fn extend(&mut self, taken: &mut Vec<usize>) {
        let shapes = taken
            .iter()
            .zip(self.choices)
            .map(|(&shape, choice)| &choice.shapes[shape]);
        let mut rows: Vec<Row> = shapes.flat_map(|shape| shape.rows.clone()).collect();
        if !self.reads(&rows, false) {
            return;
        }
        let Some(choice) = self.choices.get(taken.len()) else {
            let end = rows.len();
            if self.close_blocks(&mut rows, 0, end) {
                self.fits.push((taken.clone(), rows));
            }
            return;
        };
        for shape in 0..choice.shapes.len() {
            taken.push(shape);
            self.extend(taken);
            taken.pop();
        }
    }

    /// Gives each block from `start` on the longest body with which the samples read.
    fn close_blocks(&mut self, rows: &mut [Row], start: usize, end: usize) -> bool {
        let Some(at) = (start..rows.len()).find(|&at| matches!(rows[at], Row::Block { .. })) else {
            return self.reads(rows, true);
        };
        let end = if at < end { end } else { rows.len() };
        let least = 1 + usize::from(rows.get(at + 1) == Some(&Row::Blank));
        (least..end - at).rev().any(|length| {
            if let Row::Block { rows, .. } = &mut rows[at] {
                *rows = length;
            }
            *self.work > 0 && self.close_blocks(rows, at + 1, at + 1 + length)
        })
    }

    /// Until blocks are closed they are empty, so the start of a sample is read with one turn of each.
    fn reads(&mut self, rows: &[Row], to_the_end: bool) -> bool {
        self.samples.iter().all(|lines| {
            let mut reader = Reader::new(lines, None);
            let is_read = *self.work > 0 && reader.rows(rows).is_some();
            *self.work = self.work.saturating_sub(reader.steps + 10);
            is_read && (!to_the_end || reader.at == lines.len())
        })
    }
}

fn observe(rows: &[Row], samples: &[Lines]) -> BTreeMap<String, Seen> {
    let mut seen = BTreeMap::new();
    for lines in samples {
        Reader::new(lines, Some(&mut seen)).rows(rows);
    }
    seen
}

struct Reader<'a> {
    lines: &'a [Vec<&'a str>],
    at: usize,
    steps: usize,
    /// Among the repetitions of its line.
    place: usize,
    /// The last value of each name.
    numbers: BTreeMap<&'a str, i128>,
    seen: Option<&'a mut BTreeMap<String, Seen>>,
}

impl<'a> Reader<'a> {
    fn new(lines: &'a [Vec<&'a str>], seen: Option<&'a mut BTreeMap<String, Seen>>) -> Self {
        Self {
            lines,
            at: 0,
            steps: 0,
            place: 0,
            numbers: BTreeMap::new(),
            seen,
        }
    }

    fn count(&self, count: &Term) -> Option<usize> {
        let value = count.value(&|name| {
            let name = name.as_name()?.0;
            let place = (name == "i").then_some(self.place as i128);
            self.numbers.get(name).copied().or(place)
        })?;
        value.try_into().ok()
    }

    fn rows(&mut self, mut rows: &'a [Row]) -> Option<()> {
        while let Some((row, rest)) = rows.split_first() {
            rows = rest;
            match row {
                Row::Blank => {
                    self.at += usize::from(self.lines.get(self.at).is_some_and(Vec::is_empty))
                }
                Row::Block { rows: 0, .. } => {}
                Row::Block {
                    count,
                    rows: length,
                } => {
                    let (body, rest) = rows.split_at_checked(*length)?;
                    self.repeat(count, body)?;
                    rows = rest;
                }
                Row::Line { count, forms } => {
                    let count = count.as_ref().map_or(Some(1), |count| self.count(count))?;
                    for place in 1..=count {
                        self.place = place;
                        self.line(forms)?;
                    }
                }
            }
        }
        Some(())
    }

    fn repeat(&mut self, count: &Term, body: &'a [Row]) -> Option<()> {
        let Some(end) = super::end_of(count) else {
            return (0..self.count(count)?)
                .try_for_each(|_| self.step().and_then(|()| self.rows(body)));
        };
        let has_sentinel = matches!(end, Term::Quoted(_));
        while self.at + usize::from(has_sentinel) < self.lines.len() {
            self.step()?;
            self.rows(body)?;
        }
        self.at += usize::from(has_sentinel);
        Some(())
    }

    fn step(&mut self) -> Option<()> {
        self.steps += 1;
        (self.steps <= 4 * self.lines.len() + 100).then_some(())
    }

    fn line(&mut self, forms: &'a [Vec<Cell>]) -> Option<()> {
        self.step()?;
        let words = self.lines.get(self.at).map_or(&[][..], Vec::as_slice);
        // An empty array may have no line.
        if matches!(&forms[0][..], [Cell::Array(_, length)] if self.count(length) == Some(0)) {
            self.at += usize::from(self.at < self.lines.len() && words.is_empty());
            return Some(());
        }
        self.at += 1;
        let starts_line = |form: &&Vec<Cell>| matches!(form.first(), Some(Cell::Literal(word)) if Some(&word.as_str()) == words.first());
        let mut words = words;
        for cell in forms.iter().find(starts_line).unwrap_or(&forms[0]) {
            let length = match cell {
                Cell::Array(_, length) => self.count(length)?,
                _ => 1,
            };
            let (own, rest) = words.split_at_checked(length)?;
            words = rest;
            match cell {
                Cell::Literal(word) if word != own[0] => return None,
                Cell::Joined(_, length) if self.count(length)? != own[0].chars().count() => {
                    return None;
                }
                _ => {}
            }
            if let Some(slot) = cell.slot() {
                self.note(&slot.name, own);
            }
            if let (Cell::Value(slot), Ok(number)) = (cell, own.first().unwrap_or(&"").parse()) {
                self.numbers.insert(&slot.name, number);
            }
        }
        words.is_empty().then_some(())
    }

    fn note(&mut self, name: &str, words: &[&str]) {
        let Some(seen) = &mut self.seen else { return };
        let seen = seen.entry(name.to_owned()).or_default();
        for word in words {
            if seen.values.is_empty() {
                seen.lengths = self.numbers.keys().map(|name| (*name).to_owned()).collect();
            }
            seen.lengths.retain(|name| {
                self.numbers.get(name.as_str()) == Some(&(word.chars().count() as i128))
            });
            seen.values.push((*word).to_owned());
        }
    }
}
