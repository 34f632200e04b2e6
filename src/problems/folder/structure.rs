//! Guesses which number counts which lines, tokens or characters, and cuts
//! both together. Wrong guesses cost only a run of the validator.

use super::document::{Cut, Document, Edit, Place, integer};
use crate::reduce::halvings;
use std::collections::HashMap;
use std::ops::Range;

const MAX_COUNTERS: usize = 40;
const MAX_SPANS: usize = 8;
/// A line with more tokens is data, though its first token may count the rest.
const MAX_HEADER_TOKENS: usize = 6;
const MAX_CASE_LINES: usize = 120;
const MAX_PAIRED_WORD: usize = 16;
const MAX_PAIRED_WORDS: usize = 3;

/// A sequence of items that a number may count.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Span {
    Lines(Range<usize>),
    /// In each block of this many of these lines, as in the floors of a box.
    Layers(Range<usize>, usize),
    /// In each of these lines, from this token on.
    Tokens(Range<usize>, usize),
    /// In each of these lines, the characters of this token.
    Characters(Range<usize>, usize),
}

/// A span, with its length and how many of its elements make one item.
type Counted = (Span, usize, usize);

fn cut((span, length, stride): &Counted, items: &Range<usize>) -> Cut {
    // A span may be one short of its count, as a tree's edges are.
    let end = (items.end * stride).min(*length);
    let gone = |offset: usize| offset + end.saturating_sub(items.len() * stride)..offset + end;
    match span {
        Span::Lines(lines) => Cut::Lines(gone(lines.start)),
        Span::Layers(lines, height) => {
            Cut::ScatteredLines(lines.clone().step_by(*height).flat_map(gone).collect())
        }
        Span::Tokens(lines, first) => Cut::Tokens(lines.clone(), gone(*first)),
        Span::Characters(lines, token) => Cut::Characters(lines.clone(), *token, gone(0)),
    }
}

/// The runs of neighbouring lines, from `first` on, that have the same `key`.
fn runs<K: PartialEq>(
    document: &Document,
    first: usize,
    key: impl Fn(&[&str]) -> K,
) -> Vec<(Range<usize>, K)> {
    let mut start = first;
    let groups = document.lines[first..].chunk_by(|one, other| key(one) == key(other));
    let place = |group: &[Vec<&str>]| {
        start += group.len();
        (start - group.len()..start, key(&group[0]))
    };
    groups.map(place).collect()
}

/// The first block of lines, if its length is `count` times another number of the header.
fn products(
    document: &Document,
    (line, index): Place,
    count: usize,
    widths: &[(Range<usize>, usize)],
) -> Vec<Counted> {
    let Some((lines, _)) = widths.first().filter(|(lines, _)| lines.len() > count) else {
        return Vec::new();
    };
    let is_factor = |(other, token): (usize, &&str)| {
        other != index
            && integer(token).and_then(|factor| factor.checked_mul(count as i128))
                == Some(lines.len() as i128)
    };
    if !document.lines[line].iter().enumerate().any(is_factor) {
        return Vec::new();
    }
    vec![
        (Span::Lines(lines.clone()), lines.len(), lines.len() / count),
        (Span::Layers(lines.clone(), count), count, 1),
    ]
}

/// What the number `count` at `place` may count: line spans, then spans within lines.
fn spans(document: &Document, (line, index): Place, count: usize) -> [Vec<Counted>; 2] {
    let stride = |length: usize| {
        [(count, 1), (count - 1, 1), (count + 1, 1), (2 * count, 2)]
            .into_iter()
            .find(|fit| fit.0 == length && length > 0)
    };
    let (total, widths) = (
        document.lines.len(),
        runs(document, line + 1, |tokens| tokens.len()),
    );
    let mut blocks: Vec<_> = widths
        .iter()
        .map(|(lines, _)| lines.clone())
        .filter(|lines| stride(lines.len()).is_some())
        .collect();
    // Neighbouring blocks of one width look like one, and lines of one block may differ in width.
    for (start, end) in [(line + 1, total)]
        .into_iter()
        .chain(
            widths
                .iter()
                .take(3)
                .map(|(lines, _)| (lines.start, lines.end)),
        )
        .chain([(line + 2, total)])
    {
        for length in [count, count - 1]
            .into_iter()
            .filter(|&length| length > 0 && start + length <= end)
        {
            blocks.extend([start..start + length, end - length..end]);
        }
    }
    let mut across = products(document, (line, index), count, &widths);
    for lines in blocks {
        let counted =
            stride(lines.len()).map(|(length, stride)| (Span::Lines(lines), length, stride));
        across.extend(counted.filter(|counted| !across.contains(counted)));
    }

    let rest_of_line = (
        Span::Tokens(line..line + 1, index + 1),
        document.lines[line].len() - index - 1,
    );
    let rows = widths
        .into_iter()
        .map(|(lines, width)| (Span::Tokens(lines, 0), width));
    let words = runs(document, line, |tokens| {
        (tokens.len() - 1, tokens[tokens.len() - 1].chars().count())
    });
    let words = words
        .into_iter()
        .filter(|(_, (_, length))| *length > 1)
        .map(|(lines, (token, length))| (Span::Characters(lines, token), length));
    let along = [rest_of_line].into_iter().chain(rows).chain(words);
    let along = along
        .filter(|(_, length)| *length > 1)
        .filter_map(|(span, length)| Some((span, length, stride(length)?.1)));
    across.truncate(MAX_SPANS);
    [across, along.take(MAX_SPANS).collect()]
}

/// Sets of spans that may all depend on one number: each alone, a square's two sides, and all.
fn groupings([across, along]: [Vec<Counted>; 2]) -> Vec<Vec<Counted>> {
    let mut groups: Vec<_> = across
        .iter()
        .chain(&along)
        .map(|span| vec![span.clone()])
        .collect();
    if along.len() > 1 {
        groups.push(along.clone());
    }
    groups.extend(
        across
            .iter()
            .take(3)
            .filter(|_| !along.is_empty())
            .map(|lines| [std::slice::from_ref(lines), &along].concat()),
    );
    groups.extend((across.len() > 1).then(|| across[..2].to_vec()));
    groups
}

/// Renumbers the later numbers that could be indexes into `count` items, of which `gone` are cut.
fn renumbered(
    document: &Document,
    counter: Place,
    count: usize,
    gone: &Range<usize>,
) -> HashMap<Place, String> {
    let (start, width) = (gone.start as i128, gone.len() as i128);
    let indexes = document
        .integers()
        .filter(|&(place, value)| place > counter && value > start && value <= count as i128);
    indexes
        .map(|(place, value)| (place, (value - width).max(start).max(1).to_string()))
        .collect()
}

/// Cuts that leave a third, for a count that may have to be a power of three.
fn thirds(count: usize) -> impl Iterator<Item = Range<usize>> {
    [count / 3..count, 0..count / 3 * 2]
        .into_iter()
        .filter(move |_| count > 1 && 3_usize.pow(count.ilog(3)) == count)
}

/// Cuts items out of what each number counts, and lowers the number to match.
pub fn counted_cuts<'a>(document: &'a Document) -> impl Iterator<Item = Edit> + 'a {
    let is_counter = |&((line, index), value): &(Place, i128)| {
        (index == 0 || document.lines[line].len() <= MAX_HEADER_TOKENS)
            && (1..1 << 24).contains(&value)
    };
    let mut plans = Vec::new();
    for (place, count) in document
        .integers()
        .filter(is_counter)
        .take(MAX_COUNTERS)
        .map(|(place, value)| (place, value as usize))
    {
        plans.extend(
            groupings(spans(document, place, count))
                .into_iter()
                .map(|group| {
                    (
                        place,
                        count,
                        group,
                        thirds(count).chain(halvings(count)).peekable(),
                    )
                }),
        );
    }
    // Each guess tries its halves before any tries its quarters, so a wrong one cannot hold up the rest.
    let rounds = std::iter::from_fn(move || {
        plans.retain_mut(|plan| plan.3.peek().is_some());
        let mut round = Vec::new();
        for (place, count, group, items) in &mut plans {
            round.extend(items.take(2).map(|items| {
                (
                    *place,
                    *count,
                    group
                        .iter()
                        .map(|span| cut(span, &items))
                        .collect::<Vec<_>>(),
                    items,
                )
            }));
        }
        (!round.is_empty()).then_some(round)
    });
    rounds
        .flatten()
        .flat_map(move |(place, count, cuts, items)| {
            let lowered = (place, (count - items.len()).to_string());
            let plain = Edit {
                cuts: cuts.clone(),
                replacements: [lowered.clone()].into(),
            };
            let mended = std::iter::once_with(move || {
                let mut replacements = renumbered(document, place, count, &items);
                replacements.extend([lowered]);
                Edit { cuts, replacements }
            });
            [plain]
                .into_iter()
                .chain(mended.filter(|edit| edit.replacements.len() > 1))
        })
}

/// Keeps or drops the first or last of several test cases, whether a count leads them or a marker ends them.
pub fn case_cuts(document: &Document) -> impl Iterator<Item = Edit> + use<> {
    let total = document.lines.len();
    let cases = document
        .lines
        .first()
        .filter(|tokens| tokens.len() == 1)
        .and_then(|tokens| integer(tokens[0]))
        .filter(|&cases| cases > 1);
    let edit = |lines: Range<usize>, count: Option<i128>| Edit {
        cuts: vec![Cut::Lines(lines)],
        replacements: count
            .map(|count| ((0, 0), count.to_string()))
            .into_iter()
            .collect(),
    };
    (1..total.saturating_sub(1).min(MAX_CASE_LINES)).flat_map(move |length| {
        let counted = cases.into_iter().flat_map(move |cases| {
            let kept = [
                edit(1 + length..total, Some(1)),
                edit(1..total - length, Some(1)),
            ];
            kept.into_iter().chain([
                edit(1..1 + length, Some(cases - 1)),
                edit(total - length..total, Some(cases - 1)),
            ])
        });
        let marked = [
            length..total - 1,
            0..total - 1 - length,
            0..length,
            total - 1 - length..total - 1,
        ];
        counted.chain(marked.map(|lines| edit(lines, None)))
    })
}

/// Cuts lines, tokens and characters that nothing counts.
pub fn free_cuts<'a>(document: &'a Document) -> impl Iterator<Item = Edit> + 'a {
    let lines = halvings(document.lines.len()).map(Cut::Lines);
    let rows = document
        .lines
        .iter()
        .enumerate()
        .filter(|(_, tokens)| tokens.len() > 1);
    let tokens = rows.flat_map(|(line, tokens)| {
        halvings(tokens.len()).map(move |gone| Cut::Tokens(line..line + 1, gone))
    });
    let words = document.tokens().filter(|(_, token)| token.len() > 1);
    let characters = words.flat_map(|((line, index), token)| {
        let length = token.chars().count();
        // Pairs keep brackets balanced.
        let pairs = (2..length)
            .map(|end| end - 2..end)
            .filter(move |_| length < 200);
        halvings(length)
            .chain(pairs)
            .map(move |gone| Cut::Characters(line..line + 1, index, gone))
    });
    const MOST: usize = 600;
    lines
        .take(MOST)
        .chain(tokens.take(MOST))
        .chain(characters.take(MOST))
        .map(|cut| Edit {
            cuts: vec![cut],
            ..Edit::default()
        })
}

/// Cuts two characters that lie apart in a short word, as a bracket and its match do.
pub fn pair_cuts<'a>(document: &'a Document) -> impl Iterator<Item = Edit> + 'a {
    let is_short_word =
        |(_, token): &(Place, &str)| token.len() <= MAX_PAIRED_WORD && integer(token).is_none();
    document
        .tokens()
        .filter(is_short_word)
        .take(MAX_PAIRED_WORDS)
        .flat_map(|(place, token)| {
            let length = token.chars().count();
            let pairs = (0..length)
                .flat_map(move |first| (first + 2..length).map(move |second| [first, second]));
            pairs.map(move |gone| {
                let kept = token
                    .chars()
                    .enumerate()
                    .filter(|(at, _)| !gone.contains(at))
                    .map(|(_, mark)| mark);
                Edit {
                    replacements: [(place, kept.collect())].into(),
                    ..Edit::default()
                }
            })
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offers(text: &str, wanted: &str) {
        let document = Document::new(text);
        let mut edits = counted_cuts(&document)
            .chain(case_cuts(&document))
            .chain(free_cuts(&document))
            .chain(pair_cuts(&document));
        assert!(
            edits.any(|edit| document.render(&edit) == wanted),
            "{wanted:?} from {text:?}"
        );
    }

    #[test]
    fn mends_the_counts_of_what_it_cuts() {
        offers("2 3\nabc\ndef\n", "1 3\ndef\n");
        offers("2 3\nabc\ndef\n", "2 2\nac\ndf\n");
        offers("3 3\nabc\ndef\nghi\n", "3 2\nab\nde\ngh\n");
        offers("2\n7 8\n9 6\n", "1\n7\n");
        offers("3\n7 8 9\n4 5 6\n", "2\n7 9\n4 6\n");
        offers("3 7 8 9\n", "2 7 9\n");
        offers("9\nabcdefghi\n", "3\nabc\n");
    }

    #[test]
    fn cuts_a_bracket_with_its_match() {
        offers("[[(])]\n", "[(])\n");
    }

    #[test]
    fn cuts_a_boxs_floors_or_the_same_rows_of_each() {
        offers("1 3 2\na\nb\nc\nd\ne\nf\n", "1 3 1\nd\ne\nf\n");
        offers("1 3 2\na\nb\nc\nd\ne\nf\n", "1 2 2\na\nc\nd\nf\n");
    }

    #[test]
    fn renumbers_a_graph_and_isolates_a_test_case() {
        offers("4\n1 2\n2 4\n4 3\n", "3\n1 2\n2 3\n");
        offers("2\n1\n5\n2\n6 7\n", "1\n2\n6 7\n");
        offers("5 6\n7 8\n0 0\n", "7 8\n0 0\n");
    }
}
