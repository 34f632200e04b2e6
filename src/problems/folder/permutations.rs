//! Cuts elements out of permutations. A plain cut leaves gaps among the values,
//! so what is left is renumbered.

use super::document::{Cut, Document, Edit, Place, integer};
use crate::reduce::halvings;
use std::collections::HashSet;
use std::ops::Range;

const MAX_COUNTERS: usize = 4;
const MAX_CUTS: usize = 300;
/// A line with more tokens is a list, not a record or a header.
const MAX_FIELDS: usize = 6;

/// The numbers from `base` up, in some order.
struct Permutation {
    elements: Vec<(Place, usize)>,
    base: usize,
    /// It runs down the lines, so cutting an element takes its line.
    is_column: bool,
}

impl Permutation {
    fn at(
        document: &Document,
        places: impl Iterator<Item = Place>,
        count: usize,
        is_column: bool,
    ) -> Option<Self> {
        let mut seen = HashSet::new();
        let element = |(line, index): Place| {
            let value = usize::try_from(integer(document.lines.get(line)?.get(index)?)?).ok()?;
            (value <= count && seen.insert(value)).then_some(((line, index), value))
        };
        let elements = places.map(element).collect::<Option<Vec<_>>>()?;
        let base = usize::from(!seen.contains(&0));
        (elements.len() == count && seen.contains(&count) == (base == 1)).then_some(Self {
            elements,
            base,
            is_column,
        })
    }
}

/// The permutations of `count` numbers that start on or after the line `first`.
fn find(document: &Document, first: usize, count: usize) -> Vec<Permutation> {
    let (mut found, mut column_starts) = (Vec::new(), vec![first + 1, first + 2]);
    for (line, tokens) in document.lines.iter().enumerate().skip(first) {
        // A line may open with its own count.
        if (count..=count + 1).contains(&tokens.len()) {
            let places = (tokens.len() - count..tokens.len()).map(|index| (line, index));
            found.extend(Permutation::at(document, places, count, false));
        }
        if tokens.len() < count.min(MAX_FIELDS) && column_starts.contains(&line) {
            let column = |index| {
                Permutation::at(
                    document,
                    (line..line + count).map(|line| (line, index)),
                    count,
                    true,
                )
            };
            let before = found.len();
            found.extend((0..tokens.len()).filter_map(column));
            if found.len() > before {
                column_starts = vec![line + count];
            }
        }
    }
    found
}

/// Cuts these positions of the first permutation. The others lose the same values, or the same positions.
fn without(
    document: &Document,
    permutations: &[Permutation],
    positions: Range<usize>,
    by_value: bool,
) -> Edit {
    let count = permutations[0].elements.len();
    let values: HashSet<_> = permutations[0].elements[positions.clone()]
        .iter()
        .map(|element| element.1)
        .collect();
    let (mut lines, mut tokens, mut edit) = (HashSet::new(), HashSet::new(), Edit::default());
    for permutation in permutations {
        let mut kept = Vec::new();
        for (position, &(place, value)) in permutation.elements.iter().enumerate() {
            let is_cut = if by_value {
                values.contains(&value)
            } else {
                positions.contains(&position)
            };
            match (is_cut, permutation.is_column) {
                (true, true) => _ = lines.insert(place.0),
                (true, false) => _ = tokens.insert(place),
                (false, _) => kept.push((value, place)),
            }
        }
        kept.sort_unstable();
        edit.replacements.extend(
            (permutation.base..)
                .zip(kept)
                .map(|(rank, (_, place))| (place, rank.to_string())),
        );
    }
    let is_element =
        |place: &Place| edit.replacements.contains_key(place) || tokens.contains(place);
    let is_counter = |&(place, value): &(Place, i128)| {
        value == count as i128
            && (place.1 == 0 || document.lines[place.0].len() <= MAX_FIELDS)
            && !is_element(&place)
    };
    let counters: Vec<_> = document
        .integers()
        .filter(is_counter)
        .map(|(place, _)| place)
        .collect();
    // Another line with as many tokens holds a value for each position.
    let is_companion =
        |&line: &usize| line > 0 && document.lines[line].len() == count && !is_element(&(line, 0));
    let companions: Vec<_> = (0..document.lines.len()).filter(is_companion).collect();
    tokens.extend(
        companions
            .into_iter()
            .flat_map(|line| positions.clone().map(move |index| (line, index))),
    );
    edit.cuts = vec![Cut::ScatteredLines(lines), Cut::ScatteredTokens(tokens)];
    edit.replacements.extend(
        counters
            .into_iter()
            .map(|place| (place, (count - positions.len()).to_string())),
    );
    edit
}

pub fn cuts<'a>(document: &'a Document) -> impl Iterator<Item = Edit> + 'a {
    let most = document.tokens().count() as i128;
    let counters = document
        .integers()
        .take(MAX_COUNTERS)
        .filter(move |(_, count)| (2..most).contains(count));
    counters.flat_map(move |((line, _), count)| {
        let permutations = find(document, line, count as usize);
        let ways = [true, false].into_iter().take(permutations.len());
        let plans = halvings(count as usize).take(MAX_CUTS);
        let plans = plans.flat_map(move |positions| {
            ways.clone()
                .map(move |by_value| (positions.clone(), by_value))
        });
        plans
            .map(move |(positions, by_value)| without(document, &permutations, positions, by_value))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(text: &str) -> Vec<String> {
        let document = Document::new(text);
        cuts(&document).map(|edit| document.render(&edit)).collect()
    }

    #[test]
    fn what_is_left_is_a_permutation() {
        let offers = |text, wanted: &str| {
            assert!(
                offered(text).contains(&wanted.into()),
                "{:?}",
                offered(text)
            )
        };
        offers("4\n2 4 1 3\n", "3\n3 1 2\n");
        offers("4\n1 3 0 2\n", "3\n2 0 1\n");
        offers("4\n2\n4\n1\n3\n", "3\n3\n1\n2\n");
        offers("4 1\n4 2 4 1 3\n", "3 1\n3 3 1 2\n");
        offers("4\n2 4 1 3\n50 60 70 80\n", "3\n3 1 2\n60 70 80\n");
        offers("3\n2 3\n1 1\n3 2\n", "2\n1 1\n2 2\n");
    }

    #[test]
    fn two_permutations_lose_the_same_values_or_the_same_positions() {
        for wanted in ["3\n3 1 2\n1 3 2\n", "3\n3 1 2\n3 2 1\n"] {
            assert!(offered("4\n2 4 1 3\n1 4 3 2\n").contains(&wanted.into()));
        }
        assert!(offered("3\n2\n3\n1\n1\n3\n2\n").contains(&"2\n2\n1\n1\n2\n".into()));
    }

    #[test]
    fn many_lines_make_no_more_cuts_to_look_through() {
        let text = format!("2 999\n1 2\n{}", "7 9\n".repeat(999));
        assert_eq!(
            cuts(&Document::new(&text))
                .map(|edit| edit.cuts.len())
                .max(),
            Some(2)
        );
    }

    #[test]
    fn other_lists_get_no_cuts() {
        for text in [
            "",
            "3\n",
            "3\n1 2 2\n",
            "3\n0 1 3\n",
            "3\n7 8 9\n",
            "3\n1\n2\n",
            "2 2\nab\ncd\n",
        ] {
            assert_eq!(offered(text), [""; 0]);
        }
    }
}
