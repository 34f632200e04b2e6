//! Small changes to an example, each of which is meant to break one rule.

use crate::format::infer::corpus::Corpus;
use crate::format::infer::draft::Kind;
use crate::format::infer::formula::FieldId;
use crate::format::infer::habit::{Comparison, Graph, Habit, Shape, Spot};
use crate::format::infer::survey::Survey;
use std::collections::BTreeSet;
use std::ops::Range;

/// A change may be refused for a second reason, so it is tried in a few places.
const PLACES_TRIED: usize = 2;

/// Replaces slices of the corpus, which all lie in one example.
struct Edit<'a> {
    changes: Vec<Change<'a>>,
}

struct Change<'a> {
    old: &'a str,
    new: String,
}

impl<'a> Edit<'a> {
    fn of<S: ToString>(changes: impl IntoIterator<Item = (&'a str, S)>) -> Self {
        let change = |(old, new): (&'a str, S)| Change {
            old,
            new: new.to_string(),
        };
        Self {
            changes: changes.into_iter().map(change).collect(),
        }
    }

    fn apply(mut self, corpus: &Corpus) -> Option<String> {
        self.changes.sort_by_key(|change| corpus.offset(change.old));
        let example = corpus.example_at(corpus.offset(self.changes.first()?.old));
        let mut text = String::new();
        let mut copied = example.bytes.start;
        for Change { old, new } in &self.changes {
            let start = corpus.offset(old) as usize;
            text.push_str(corpus.text.get(copied..start)?);
            text.push_str(new);
            copied = start + old.len();
        }
        text.push_str(corpus.text.get(copied..example.bytes.end)?);
        Some(text)
    }
}

pub fn breaking(survey: &Survey, habit: &Habit) -> Vec<String> {
    let field = habit.subject();
    let word = |index| survey.word(field, index);
    let groups = || {
        survey.columns[field]
            .groups()
            .filter(|group| group.len() > 1)
    };
    let edits: Vec<Edit> = match habit {
        Habit::Distinct(_) => groups()
            .map(|group| Edit::of([(word(group.start + 1), word(group.start))]))
            .take(PLACES_TRIED)
            .collect(),
        Habit::Sorted(_) | Habit::Descending(_) => groups()
            .filter(|group| word(group.start) != word(group.end - 1))
            .map(|group| swap(word(group.start), word(group.end - 1)))
            .take(PLACES_TRIED)
            .collect(),
        Habit::DistinctPairs(_, second) => groups()
            .map(|group| copy_pair(survey, &group, [field, *second], [field, *second]))
            .take(PLACES_TRIED)
            .collect(),
        Habit::Graph(graph, shape) => groups()
            .filter_map(|group| misshape(survey, *graph, *shape, group))
            .take(2 * PLACES_TRIED)
            .collect(),
        Habit::Compare(comparison) => Vec::from_iter(swap_neighbours(survey, *comparison)),
        Habit::Among { .. } if survey.kinds[field] == Kind::Word => misspellings(survey, field),
        Habit::NoLeadingZero(_) => {
            let long = survey.words(field).find(|word| word.len() > 1);
            Vec::from_iter(long.map(|word| Edit::of([(&word[..1], "0")])))
        }
        Habit::Cells { spot, mark, .. } => {
            let grids = survey.grids(field).into_iter();
            let edits = grids.filter_map(|rows| smudge(survey, field, &rows, *spot, mark));
            edits.take(PLACES_TRIED).collect()
        }
        _ => Vec::new(),
    };
    let texts = edits.into_iter().map(|edit| edit.apply(survey.corpus));
    texts.flatten().collect()
}

/// An example in which a word has this character, in place of one that no rule singles out.
pub fn with_character(
    survey: &Survey,
    field: FieldId,
    new: char,
    spared: &[&str],
) -> Option<String> {
    let cells = survey
        .words(field)
        .flat_map(|word| word.split_inclusive(|_| true).skip(1));
    let initials = survey
        .words(field)
        .flat_map(|word| word.split_inclusive(|_| true).take(1));
    let old = cells
        .chain(initials)
        .find(|cell| *cell != " " && !spared.contains(cell))?;
    Edit::of([(old, new)]).apply(survey.corpus)
}

fn swap<'a>(one: &'a str, other: &'a str) -> Edit<'a> {
    Edit::of([(one, other), (other, one)])
}

/// Turns `u < v` round without changing what the line joins.
fn swap_neighbours<'a>(survey: &Survey<'a>, comparison: Comparison) -> Option<Edit<'a>> {
    let site = &survey.sites[comparison.field];
    let other = comparison.formula.plain()?;
    if site.is_array() || !site.is_listed || !site.neighbours.contains(&other) {
        return None;
    }
    let mut pairs = survey.words(other).zip(survey.words(comparison.field));
    let (one, other) = pairs.find(|(one, other)| one != other)?;
    Some(swap(one, other))
}

/// Gives the fields `into` of a group's last line what the fields `from` have on its first.
fn copy_pair<'a>(
    survey: &Survey<'a>,
    group: &Range<usize>,
    from: [FieldId; 2],
    into: [FieldId; 2],
) -> Edit<'a> {
    let old = into.map(|field| survey.word(field, group.end - 1));
    let new = from.map(|field| survey.word(field, group.start));
    Edit::of(old.into_iter().zip(new))
}

fn misshape<'a>(
    survey: &Survey<'a>,
    graph: Graph,
    shape: Shape,
    group: Range<usize>,
) -> Option<Edit<'a>> {
    let ends = [graph.from, graph.to];
    match shape {
        Shape::Any => None,
        Shape::Simple | Shape::Acyclic => {
            Some(copy_pair(survey, &group, ends, [graph.to, graph.from]))
        }
        Shape::Connected => isolate_last_node(survey, graph, group),
    }
}

/// Moves the last node's edges to pairs of other nodes that have none.
fn isolate_last_node<'a>(
    survey: &Survey<'a>,
    graph: Graph,
    group: Range<usize>,
) -> Option<Edit<'a>> {
    let list = graph.edges(survey, group.clone())?;
    let last = list.nodes - 1;
    let taken: BTreeSet<_> = list.undirected().collect();
    let pairs = (0..last).flat_map(|from| (from + 1..last).map(move |to| [from, to]));
    let mut free = pairs.filter(|pair| !taken.contains(pair));
    let mut changes = Vec::new();
    for (index, edge) in group.zip(&list.edges) {
        if edge.contains(&last) {
            let old = [graph.from, graph.to].map(|field| survey.word(field, index));
            let new = free.next()?.map(|node| node as i64 + graph.base);
            changes.extend(old.into_iter().zip(new));
        }
    }
    Some(Edit::of(changes))
}

/// The longest word with its characters rotated, and without its first.
fn misspellings<'a>(survey: &Survey<'a>, field: FieldId) -> Vec<Edit<'a>> {
    let Some(word) = survey.words(field).max_by_key(|word| word.len()) else {
        return Vec::new();
    };
    let (initial, rest) = word.split_at(word.ceil_char_boundary(1));
    let rest = rest.trim_start();
    let spellings = [format!("{rest}{initial}"), rest.to_owned()];
    spellings.map(|new| Edit::of([(word, new)])).into()
}

/// Paints over a marked cell, or marks a second.
fn smudge<'a>(
    survey: &Survey<'a>,
    field: FieldId,
    rows: &[&'a str],
    spot: Spot,
    mark: &str,
) -> Option<Edit<'a>> {
    let cells: Vec<_> = rows
        .iter()
        .flat_map(|row| survey.cells(field, row))
        .collect();
    // A cell that recurs is not one that must be there exactly once.
    let mut seen = BTreeSet::new();
    let mut others = cells.iter().copied().filter(|&cell| cell != mark);
    let plain = others.clone().filter(|&cell| !seen.insert(cell));
    let plain: Vec<_> = plain.collect();
    let plain = plain.get(plain.len() / 2).copied().or(others.next())?;
    Some(match spot {
        Spot::First | Spot::Border => Edit::of([(*cells.first()?, plain)]),
        Spot::Last => Edit::of([(*cells.last()?, plain)]),
        Spot::Once => Edit::of([(plain, mark)]),
    })
}
