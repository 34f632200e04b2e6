//! Picks the few inputs that are worth keeping from the thousands of a survey.

use crate::engine::Sighting;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

/// The inputs at the limits are many megabytes each, so only so many are held.
const LARGEST_HELD: usize = 24;
const LARGEST_BYTES_HELD: usize = 96 << 20;
/// Past the reference's branches, a cover takes loop counts and kinds of answer until it is this large.
const FINE_COVER: usize = 20;

/// The input that is furthest in some direction; of two that are as far, the shorter.
struct Extreme {
    score: (i128, Reverse<usize>),
    holder: Sighting,
}

#[derive(Default)]
pub struct Selection {
    pub offered: usize,
    /// By what each is the extreme of.
    extremes: BTreeMap<String, Extreme>,
    /// The longest first.
    largest: Vec<Sighting>,
    small: Vec<Sighting>,
}

fn numbers(text: &str) -> impl Iterator<Item = i128> + Clone {
    let tokens = text.split_ascii_whitespace();
    tokens.filter_map(|token| token.parse::<i64>().ok().map(i128::from))
}

impl Selection {
    pub fn offer(&mut self, sighting: Sighting) {
        self.offered += 1;
        let case = &sighting.case;
        self.score("the shortest input", Some(0), &sighting);
        for extent in &case.extents {
            let name = &extent.name;
            self.score(&format!("the least {name}"), Some(-extent.value), &sighting);
            self.score(
                &format!("the greatest {name}"),
                Some(extent.value),
                &sighting,
            );
        }
        self.offer_large(&sighting);
        if case.is_heavy {
            return;
        }
        for (part, text) in [
            ("input", &*case.input),
            ("answer", sighting.task.expected_text()),
        ] {
            let lowest = numbers(text).min().map(|number| -number);
            self.score(
                &format!("the lowest number in a small {part}"),
                lowest,
                &sighting,
            );
            let highest = numbers(text).max();
            self.score(
                &format!("the highest number in a small {part}"),
                highest,
                &sighting,
            );
        }
        self.small.push(sighting);
    }

    fn score(&mut self, why: &str, score: Option<i128>, sighting: &Sighting) {
        let Some(score) = score.map(|score| (score, Reverse(sighting.task.input.len()))) else {
            return;
        };
        if self
            .extremes
            .get(why)
            .is_none_or(|known| score > known.score)
        {
            let holder = sighting.clone();
            self.extremes.insert(why.into(), Extreme { score, holder });
        }
    }

    fn offer_large(&mut self, sighting: &Sighting) {
        let input = &sighting.task.input;
        if self.largest.iter().any(|known| known.task.input == *input) {
            return;
        }
        let place = self
            .largest
            .partition_point(|known| known.task.input.len() >= input.len());
        self.largest.insert(place, sighting.clone());
        let bytes = |held: &Sighting| held.task.input.len() + held.task.expected_text().len();
        while self.largest.len() > LARGEST_HELD
            || self.largest[1..].iter().map(bytes).sum::<usize>() > LARGEST_BYTES_HELD
        {
            self.largest.pop();
        }
    }

    pub fn boundaries(&self) -> impl Iterator<Item = (&str, &Sighting)> {
        let extremes = self.extremes.iter();
        extremes.map(|(why, extreme)| (why.as_str(), &extreme.holder))
    }

    pub fn small(&self) -> &[Sighting] {
        &self.small
    }

    pub fn largest(&self) -> &[Sighting] {
        &self.largest
    }

    /// Small inputs, each adding the most to those before it, and each with its reason.
    pub fn cover(&self) -> Vec<(&'static str, &Sighting)> {
        let mut sites = HashSet::<u32>::new();
        let mut features = HashSet::<u64>::new();
        let mut cover = Vec::new();
        loop {
            let gain = |sighting: &Sighting| {
                (
                    count_new(&sighting.sites, &sites),
                    count_new(&sighting.features, &features),
                    Reverse(sighting.task.input.len()),
                )
            };
            let Some(best) = self.small.iter().max_by_key(|sighting| gain(sighting)) else {
                return cover;
            };
            let why = match gain(best) {
                (1.., ..) => "takes branches of the reference that the cover so far does not",
                (0, 1.., _) if cover.len() < FINE_COVER => {
                    "gives a new kind of answer, or a new count of the reference's loops"
                }
                _ => return cover,
            };
            sites.extend(&best.sites);
            features.extend(&best.features);
            cover.push((why, best));
        }
    }
}

fn count_new<T: Eq + std::hash::Hash>(items: &[T], known: &HashSet<T>) -> usize {
    items.iter().filter(|item| !known.contains(item)).count()
}
