//! Shrinks a folder's failing input: first by generating a smaller failure,
//! then, if a validator can approve them, by edits.

use super::document::{Document, Edit};
use super::{Folder, batch, cases, graph, numbers, permutations, structure};
use crate::interrupt;
use crate::problem::{Problem, Trials};
use anyhow::Result;
use rayon::prelude::*;
use std::time::{Duration, Instant};

const REGENERATED: u64 = 200;
/// Bounds on regenerating, for generators that are slow or print a lot.
const REGENERATION_TIME: Duration = Duration::from_secs(4);
const REGENERATION_BYTES: usize = 16 << 20;

type Pass = for<'a> fn(&'a Document<'a>) -> Box<dyn Iterator<Item = Edit> + 'a>;

const PASSES: [Pass; 10] = [
    |document| Box::new(graph::contractions(document)),
    |document| Box::new(permutations::cuts(document)),
    |document| Box::new(structure::counted_cuts(document)),
    |document| Box::new(structure::case_cuts(document)),
    |document| Box::new(numbers::rankings(document)),
    |document| {
        Box::new(numbers::with_values_raised(
            document,
            structure::counted_cuts(document),
        ))
    },
    |document| Box::new(structure::free_cuts(document)),
    |document| Box::new(structure::pair_cuts(document)),
    |document| Box::new(numbers::flattenings(document)),
    |document| Box::new(numbers::roundings(document)),
];

pub fn shrink(folder: &Folder, input: &str, trials: &mut dyn Trials) -> Result<Option<String>> {
    let mut best = trials
        .first_failing(&mut smaller_generated(folder, input).into_iter())?
        .unwrap_or_else(|| input.to_owned());
    if folder.validator.is_none() {
        let remark = "This is the smallest generated input that fails. Editing it could break the problem's rules, and the folder has no validator to tell.";
        return Ok(Some(remark.into()));
    }
    let is_valid = |text: &str| !interrupt::requested() && folder.admits(text).unwrap_or(false);
    best = batch::drop_cases(best, is_valid, trials)?;
    loop {
        let start = best.clone();
        for pass in PASSES {
            while let Some(smaller) = attempt(folder, &best, trials, pass)? {
                best = smaller;
            }
        }
        let mut nth = 0;
        while let Some(edits) =
            numbers::descents(&Document::new(&best), nth).filter(|_| trials.spare_runs() > 0)
        {
            match attempt(folder, &best, trials, |_| Box::new(edits.into_iter()))? {
                Some(smaller) => best = smaller,
                None => nth += 1,
            }
        }
        if best == start {
            return Ok(None);
        }
    }
}

fn attempt(
    folder: &Folder,
    text: &str,
    trials: &mut dyn Trials,
    edits: impl for<'a> FnOnce(&'a Document<'a>) -> Box<dyn Iterator<Item = Edit> + 'a>,
) -> Result<Option<String>> {
    let (document, size) = (Document::new(text), folder.size(text));
    let mut candidates = edits(&document)
        .map(|edit| document.render(&edit))
        .filter(|next| !next.is_empty() && folder.size(next) < size);
    trials.first_failing(&mut candidates)
}

/// Generated inputs that are shorter than `input`, shortest first.
fn smaller_generated(folder: &Folder, input: &str) -> Vec<String> {
    const BATCH: u64 = 8;
    let (started, mut found) = (Instant::now(), Vec::<String>::new());
    for first in (0..REGENERATED)
        .step_by(BATCH as usize)
        .take_while(|_| !folder.generators.is_empty())
    {
        let bytes: usize = found.iter().map(String::len).sum();
        if started.elapsed() > REGENERATION_TIME
            || bytes > REGENERATION_BYTES
            || interrupt::requested()
        {
            break;
        }
        // A generator that fails is the search's to report; here it only means one candidate fewer.
        let candidate = |index: u64| {
            let text = cases::generate(
                &folder.generators[index as usize % folder.generators.len()],
                0,
                index,
            )
            .ok()?;
            (text.len() < input.len())
                .then(|| folder.tidied(text).ok())?
                .map(|tidied| tidied.text)
        };
        found.par_extend((first..first + BATCH).into_par_iter().filter_map(candidate));
    }
    found.sort_by_key(|text| folder.size(text));
    found
}
