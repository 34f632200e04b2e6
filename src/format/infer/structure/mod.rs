//! Finds the layouts that fit every example, the simplest first.

mod cost;
mod lines;
mod prefix;
mod repetitions;
mod scope;
mod search;

use super::corpus::{Corpus, Example, decimal_places};
use super::cursor::{Cursor, Deaf};
use super::draft::Kind;
use super::graph;
use super::layout::Layout;
use super::survey::Survey;
use cost::Cost;
use search::Found;
use std::collections::BTreeSet;

/// The search walks this many examples. The rest only check what it finds.
const SAMPLE_SIZE: usize = 12;
/// In an example with more bytes a count seldom fits by chance, and walking it is slow.
const SMALL_EXAMPLE: usize = 20_000;
/// How often the sample may take in an example that its best layout fails on.
const MAX_ROUNDS: usize = 6;
/// How many layouts have their values looked at, and how many of those are kept.
const MAX_RANKED: usize = 30;
const MAX_LAYOUTS: usize = 8;

pub fn layouts(corpus: &Corpus) -> Vec<Layout> {
    let mut sample = sample(corpus);
    let mut fitting = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let found = ranked(corpus, &sample);
        let unexplained = found.first().and_then(|best| misfit(corpus, best));
        fitting = found;
        fitting.retain(|layout| misfit(corpus, layout).is_none());
        match unexplained {
            Some(example) => sample.push(example),
            None => break,
        }
    }
    fitting
}

/// Small examples of many sizes, or else the smallest.
fn sample(corpus: &Corpus) -> Vec<&Example> {
    let mut examples: Vec<_> = corpus.examples.iter().collect();
    examples.sort_by_key(|example| example.bytes.len());
    let small = examples.partition_point(|example| example.bytes.len() <= SMALL_EXAMPLE);
    examples.truncate(small.max(2));
    let stride = examples.len().div_ceil(SAMPLE_SIZE);
    examples.into_iter().step_by(stride).collect()
}

fn misfit<'a>(corpus: &'a Corpus, layout: &Layout) -> Option<&'a Example> {
    let fits = |example: &Example| Cursor::new(corpus, example).finish(&layout.nodes, &mut Deaf);
    corpus.examples.iter().find(|example| !fits(example))
}

fn ranked(corpus: &Corpus, sample: &[&Example]) -> Vec<Layout> {
    let start = |example: &&Example| Cursor::new(corpus, example);
    let cursors: Vec<_> = sample.iter().map(start).collect();
    let mut found = search::layouts(&cursors);
    let mut seen = BTreeSet::new();
    found.retain(|each| seen.insert(format!("{:?}", each.layout)));
    found.sort_by_key(|each| each.cost);
    found.truncate(MAX_RANKED);

    let small: Vec<_> = sample
        .iter()
        .filter(|example| example.bytes.len() <= SMALL_EXAMPLE)
        .map(|example| &corpus.text[example.bytes.clone()])
        .collect();
    if let Some(small) = Corpus::new(&small) {
        found.sort_by_cached_key(|Found { layout, cost }| cost + cost_of_values(&small, layout));
    }
    found
        .into_iter()
        .take(MAX_LAYOUTS)
        .map(|each| each.layout)
        .collect()
}

/// What the values say for or against a layout that fits.
fn cost_of_values(corpus: &Corpus, layout: &Layout) -> Cost {
    let Some(survey) = Survey::read(corpus, layout) else {
        return 0;
    };
    let is_mixed = |&field: &usize| {
        let is_number = |word: &str| decimal_places(word).is_some();
        let has_letter = |word: &str| word.contains(char::is_alphabetic);
        survey.kinds[field] == Kind::Word
            && survey.words(field).any(is_number)
            && survey.words(field).any(has_letter)
    };
    let mixed = (0..layout.field_count).filter(is_mixed).count();
    let has_edges = graph::candidates(&survey)
        .iter()
        .any(|graph| graph.is_evident(&survey));
    cost::MIXED_FIELD * mixed as Cost + cost::EDGE_LIST * Cost::from(has_edges)
}
