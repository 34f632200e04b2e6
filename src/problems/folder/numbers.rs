//! Makes an input's values smaller, without changing its structure.

use super::document::{Document, Edit, Place};
use crate::reduce::halvings;
use std::collections::BTreeSet;

const MAX_DECIMALS: usize = 60;
const LARGE: i128 = 10_000;
const MAX_RAISED_CUTS: usize = 20;
const FEW_NUMBERS: usize = 3;
const SMALL_VALUES: i128 = 100;

fn replacing(values: impl IntoIterator<Item = (Place, impl ToString)>) -> Edit {
    Edit {
        cuts: Vec::new(),
        replacements: values
            .into_iter()
            .map(|(place, value)| (place, value.to_string()))
            .collect(),
    }
}

/// Replaces values by their ranks, which keeps their order and equalities. A
/// header number that bounds them, such as a count of nodes, is ranked with them.
pub fn rankings<'a>(document: &'a Document) -> impl Iterator<Item = Edit> + 'a {
    let body = move || {
        document
            .integers()
            .filter(|&((line, _), value)| line > 0 && value > 0)
    };
    let ranked = |numbers: Vec<(Place, i128)>| {
        let order = Vec::from_iter(
            numbers
                .iter()
                .map(|number| number.1)
                .collect::<BTreeSet<_>>(),
        );
        numbers
            .into_iter()
            .map(move |(place, value)| (place, order.partition_point(|&other| other < value) + 1))
    };
    let bounded = document
        .integers()
        .take_while(|((line, _), _)| *line == 0)
        .take(3)
        .flat_map(move |(counter, bound)| {
            // An edge list has its nodes in two columns, and often a weight after them.
            [2, usize::MAX].map(|columns| {
                let indexes: Vec<_> = body()
                    .filter(|&((_, index), value)| value <= bound && index < columns)
                    .collect();
                let ranks: Vec<_> = ranked(indexes).collect();
                let highest = ranks.iter().map(|rank| rank.1).max().unwrap_or(1);
                replacing(ranks.into_iter().chain([(counter, highest)]))
            })
        });
    let scaled = [1000, 10, 2].map(|divisor| {
        replacing(body().map(|(place, value)| (place, (value + divisor - 1) / divisor)))
    });
    bounded
        .chain([replacing(ranked(body().collect()))])
        .chain(scaled)
}

/// Sets runs of numbers to 0 or 1, and runs of a word's letters to its least.
pub fn flattenings<'a>(document: &'a Document) -> impl Iterator<Item = Edit> + 'a {
    let numbers: Vec<_> = document
        .integers()
        .filter(|&((line, _), value)| line > 0 && !(0..=1).contains(&value))
        .map(|number| number.0)
        .collect();
    let flat = halvings(numbers.len()).take(200).flat_map(move |run| {
        [0, 1].map(|least| replacing(numbers[run.clone()].iter().map(|&place| (place, least))))
    });
    let words = document
        .tokens()
        .filter(|(_, token)| token.len() > 1 && token.is_ascii())
        .flat_map(|(place, token)| {
            let least = token.chars().min().unwrap_or('0').to_string();
            halvings(token.len()).map(move |run| {
                replacing([(
                    place,
                    [
                        &token[..run.start],
                        &least.repeat(run.len()),
                        &token[run.end..],
                    ]
                    .concat(),
                )])
            })
        });
    flat.chain(words.take(400))
}

/// Adds to a cut the raising of every large value to the largest, or to the round number above
/// that. A sum that overflows then needs fewer terms.
pub fn with_values_raised<'a>(
    document: &'a Document,
    cuts: impl Iterator<Item = Edit> + 'a,
) -> impl Iterator<Item = Edit> + 'a {
    let large: Vec<_> = document
        .integers()
        .filter(|&(_, value)| (LARGE..LARGE.pow(6)).contains(&value))
        .collect();
    let largest = large
        .iter()
        .map(|number| number.1)
        .max()
        .filter(|_| large.len() > 2);
    let targets = largest.map(|largest| [largest, 10_i128.pow((largest - 1).ilog10() + 1)]);
    cuts.take(if targets.is_some() {
        MAX_RAISED_CUTS
    } else {
        0
    })
    .flat_map(move |cut| {
        let raised = |target: i128| {
            let mut edit = replacing(large.iter().map(|&(place, _)| (place, target)));
            edit.replacements.extend(cut.replacements.clone());
            Edit {
                cuts: cut.cuts.clone(),
                ..edit
            }
        };
        targets
            .into_iter()
            .flatten()
            .map(raised)
            .collect::<Vec<_>>()
    })
}

/// Zeroes parts of each decimal. It keeps its places, which validators often count.
pub fn roundings<'a>(document: &'a Document) -> impl Iterator<Item = Edit> + 'a {
    let decimals = document
        .tokens()
        .filter(|(_, token)| token.parse::<f64>().is_ok());
    let decimals = decimals.filter_map(|(place, token)| Some((place, token.split_once('.')?)));
    decimals
        .take(MAX_DECIMALS)
        .flat_map(|(place, (whole, fraction))| {
            let (zeros, sign) = (
                "0".repeat(fraction.len()),
                if whole.starts_with('-') { "-" } else { "" },
            );
            let wholes = [
                "0".to_owned(),
                "1".to_owned(),
                format!("{sign}1"),
                format!("{sign}2"),
                whole.to_owned(),
            ];
            wholes.map(|whole| replacing([(place, format!("{whole}.{zeros}"))]))
        })
}

/// Smaller values for the `nth` number, alone and then with its equals; `None` past the last.
pub fn descents(document: &Document, nth: usize) -> Option<Vec<Edit>> {
    let (place, value) = document.integers().nth(nth)?;
    let nearer = std::iter::successors(Some(value / 2), |step| (*step != 0).then_some(step / 2))
        .map(|step| value - step);
    // Halving steps over most small values, and an input of a few numbers can afford to try each.
    let small = 0..if document.integers().nth(FEW_NUMBERS).is_none() {
        SMALL_VALUES
    } else {
        3
    };
    let mut targets: Vec<_> = small
        .chain([value.saturating_abs(), value / 10])
        .chain(nearer)
        .collect();
    targets.retain(|target| {
        target.unsigned_abs() < value.unsigned_abs()
            || (value < 0 && *target == value.saturating_abs())
    });
    targets.dedup();
    let equals: Vec<_> = document
        .integers()
        .filter(|other| other.1 == value)
        .map(|other| other.0)
        .collect();
    let alone = targets.iter().map(|target| replacing([(place, target)]));
    let together = targets
        .iter()
        .filter(|_| equals.len() > 1)
        .map(|target| replacing(equals.iter().map(|&place| (place, target))));
    Some(alone.chain(together).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_number_is_offered_every_small_value_in_order() {
        let document = Document::new("5000\n");
        let offered: Vec<_> = descents(&document, 0)
            .unwrap()
            .iter()
            .map(|edit| document.render(edit))
            .collect();
        assert_eq!(
            offered[..100],
            Vec::from_iter((0..100).map(|value| format!("{value}\n")))
        );
    }

    #[test]
    fn a_cut_can_raise_the_values_that_it_leaves() {
        let document = Document::new("3\n40000 70000 50000\n");
        let cuts = with_values_raised(&document, super::super::structure::counted_cuts(&document));
        let offered: Vec<_> = cuts.map(|edit| document.render(&edit)).collect();
        assert!(
            offered.contains(&"2\n70000 70000\n".into())
                && offered.contains(&"2\n100000 100000\n".into())
        );
    }

    #[test]
    fn a_decimal_keeps_its_places() {
        let document = Document::new("a.b 7 -34.567\n");
        let offered: Vec<_> = roundings(&document)
            .map(|edit| document.render(&edit))
            .collect();
        assert_eq!(
            offered,
            ["0", "1", "-1", "-2", "-34"].map(|whole| format!("a.b 7 {whole}.000\n"))
        );
    }
}
