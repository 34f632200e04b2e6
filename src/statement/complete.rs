//! Writes rules as the lines of a format, and takes from the samples what they leave open.

use super::formula::{Chain, Term};
use super::rules::{Bounds, Field, Found, Rule, contributors, orderings};
use super::tidy::tidy;
use std::collections::BTreeSet;

pub struct Line {
    pub text: String,
    /// The clauses that say it. What rests on the samples has none.
    pub clauses: Vec<usize>,
}

#[derive(Default)]
pub struct Completed {
    pub lines: Vec<Line>,
    /// What the statement was not found to say.
    pub gaps: Vec<String>,
}

pub fn complete(fields: &[Field], found: &[&Found]) -> Completed {
    let mut completed = Completed::default();
    let implied = implied_by_totals(fields, found);
    let tidied = tidy(found.iter().copied().cloned().chain(implied).collect());
    let mut found: Vec<&Found> = tidied.iter().collect();
    found.sort_by_key(|found| found.clause);
    let rules: Vec<&Rule> = found.iter().map(|found| &found.rule).collect();
    let bounds = Bounds::of(&rules);
    let mut words = Vec::new();
    let is_only_word = fields.iter().filter(|field| field.is_word).count() == 1;
    for field in fields.iter().filter(|field| field.is_word) {
        words.extend(completed.word(field, &mut found, &bounds, is_only_word));
    }
    for found in &found {
        let text = found
            .rule
            .text()
            .filter(|text| completed.lines.iter().all(|line| line.text != *text));
        completed.lines.extend(text.map(|text| Line {
            text,
            clauses: vec![found.clause],
        }));
    }
    completed.lines.splice(0..0, words);
    completed
        .lines
        .sort_by_key(|line| line.clauses.first().copied().unwrap_or(usize::MAX));
    for field in fields.iter().filter(|field| !field.is_word) {
        completed.number(field, &rules, &bounds);
    }
    completed
}

/// `sum(n) ≤ 9` and `n × m ≤ 9` also bound `n`, if nothing else does.
fn implied_by_totals(fields: &[Field], found: &[&Found]) -> Vec<Found> {
    let bounds = Bounds::of(&found.iter().map(|found| &found.rule).collect::<Vec<_>>());
    let mut implied = Vec::new();
    for found in found {
        for (total, most, _) in found.rule.as_chain().into_iter().flat_map(orderings) {
            let is_open =
                |part: &&Term| *part != total && !bounds.upper.contains_key(&part.to_string());
            let is_field = |part: &&Term| {
                fields
                    .iter()
                    .any(|field| **part == field.term() || **part == field.len())
            };
            let parts = contributors(total)
                .into_iter()
                .filter(is_open)
                .filter(is_field);
            let bound = |part: &Term| Found {
                rule: Rule::Chain(Chain::pair(part.clone(), '≤', most.clone())),
                ..**found
            };
            implied.extend(parts.map(bound));
        }
    }
    implied
}

impl Completed {
    fn unstated(&mut self, text: String) {
        let clauses = Vec::new();
        self.lines.push(Line { text, clauses });
    }

    fn guess(&mut self, text: String, gap: String) {
        self.unstated(text);
        self.gaps.push(gap);
    }

    fn number(&mut self, field: &Field, rules: &[&Rule], bounds: &Bounds) {
        let name = &field.slot.name;
        let decimals = Term::call("decimals", field.term());
        let has_decimals = rules
            .iter()
            .filter_map(|rule| rule.as_chain())
            .any(|chain| chain.terms().any(|term| *term == decimals));
        if !has_decimals && (field.has_decimals() || rules.contains(&&Rule::Real(name.clone()))) {
            let places = field
                .seen
                .values
                .iter()
                .filter_map(|value| Some(value.split_once('.')?.1.len()))
                .max();
            self.guess(
                format!("{decimals} <= {}", places.unwrap_or(1)),
                format!("how many decimals {name} has"),
            );
        }
        let wholes = field
            .seen
            .values
            .iter()
            .filter_map(|value| value.split('.').next()?.parse::<i128>().ok());
        let margin = i128::from(field.has_decimals());
        let least = wholes.clone().min().unwrap_or(1);
        let most = wholes.max().unwrap_or(1) + margin;
        let least = if field.seen.values.iter().any(|value| value.starts_with('-')) {
            least - margin
        } else {
            least
        };
        match (
            bounds.lower.contains_key(name),
            bounds.upper.contains_key(name),
        ) {
            (true, true) => {}
            (has_least, has_most) if field.counts_tests => {
                if !has_least {
                    self.unstated(format!("1 <= {name}"));
                }
                if !has_most {
                    self.unstated(format!("unbounded({name})"));
                }
            }
            (true, false) => self.guess(
                format!("{name} <= {most}"),
                format!("the upper bound of {name}"),
            ),
            // Statements often leave out how small a value may be. Whatever they would have said,
            // it allows all from the samples' least up to the stated bound.
            (false, true) => self.unstated(format!("{least} <= {name}")),
            (false, false) => self.guess(
                format!("{least} <= {name} <= {most}"),
                format!("the bounds of {name}"),
            ),
        }
    }

    /// Its characters and its length in one rule, which replaces those that it takes in.
    fn word(
        &mut self,
        field: &Field,
        found: &mut Vec<&Found>,
        bounds: &Bounds,
        is_only_word: bool,
    ) -> Option<Line> {
        let name = &field.slot.name;
        let is_listed =
            |chain: &Chain| chain.relations == ['∈'] && chain.sides[0] == [field.term()];
        if found
            .iter()
            .filter_map(|found| found.rule.as_chain())
            .any(is_listed)
        {
            let is_about = |chain: &Chain| chain.sides.iter().any(|side| *side == [field.len()]);
            found.retain(|found| !found.rule.as_chain().is_some_and(is_about));
            return None;
        }
        let mut clauses = Vec::new();
        let classes = found.iter().filter_map(|found| match &found.rule {
            Rule::Characters(own, class) if own == name => {
                clauses.push(found.clause);
                Some(class.clone())
            }
            _ => None,
        });
        let stated = classes.reduce(|one, other| &one & &other);
        let class = stated.unwrap_or_else(|| {
            let (class, clause) = quoted_class(field, found, is_only_word);
            clauses.extend(clause);
            self.gaps.extend(
                clause
                    .is_none()
                    .then(|| format!("the characters of {name}")),
            );
            class
        });
        let key = field.len().to_string();
        let stated = found
            .iter()
            .enumerate()
            .find_map(|(at, found)| Some((at, length(found.rule.as_chain()?, field)?)));
        let width = field
            .seen
            .lengths
            .iter()
            .max_by_key(|width| field.count != Some(Term::name(width)));
        let is_exact = stated
            .as_ref()
            .is_some_and(|(_, length)| !length.contains(','));
        let is_long = field
            .seen
            .values
            .iter()
            .any(|value| value.chars().count() > 1);
        let length = match (&field.length, stated, bounds.upper.get(&key)) {
            (Some(length), ..) if field.is_joined => length.to_string(),
            // A statement often says only in passing that a number is a word's length.
            _ if let Some(width) =
                width.filter(|_| !is_exact && is_long && field.seen.values.len() > 1) =>
            {
                width.clone()
            }
            (_, Some((at, length)), _) => {
                clauses.push(found.remove(at).clause);
                length
            }
            (_, _, Some(Some(most))) => {
                let is_limit = |chain: &Chain| {
                    chain.relations == ['≤']
                        && chain
                            .terms()
                            .all(|term| *term == field.len() || term.constant().is_some())
                };
                clauses.extend(
                    found
                        .extract_if(.., |found| found.rule.as_chain().is_some_and(is_limit))
                        .map(|found| found.clause),
                );
                format!(
                    "{}, {most}",
                    bounds
                        .lower
                        .get(&key)
                        .copied()
                        .flatten()
                        .unwrap_or(1)
                        .max(1)
                )
            }
            // Nothing bounds the length of a letter, or of a row of a chessboard.
            _ if let [first, rest @ ..] = &field.seen.values[..]
                && rest.len() >= 2
                && rest.iter().all(|other| other.len() == first.len())
                && (first.len() == 1 || field.count == Some(Term::number(first.len() as i128))) =>
            {
                first.len().to_string()
            }
            _ => {
                self.gaps.push(format!("the length of {name}"));
                let lengths = field.seen.values.iter().map(|value| value.chars().count());
                format!(
                    "{},{}",
                    lengths.clone().min().unwrap_or(1),
                    lengths.max().unwrap_or(1)
                )
            }
        };
        let length = if length == "1" {
            String::new()
        } else {
            format!("{{{length}}}")
        };
        clauses.sort_unstable();
        clauses.dedup();
        Some(Line {
            text: format!("{name} in [{}]{length}", spelled(&class)),
            clauses,
        })
    }
}

/// The characters in the samples, and a clause that quotes one if the statement quotes them all.
/// Those that it quotes among the lines are the only word's too.
fn quoted_class(
    field: &Field,
    found: &[&Found],
    is_only_word: bool,
) -> (BTreeSet<char>, Option<usize>) {
    let mut class: BTreeSet<char> = field.seen.values.concat().chars().collect();
    let quotes = found.iter().filter_map(|found| match found.rule {
        Rule::Quotes(character, is_among_lines) => Some((character, is_among_lines, found.clause)),
        _ => None,
    });
    let clause_of = |character: &char| Some(quotes.clone().find(|quote| quote.0 == *character)?.2);
    let Some(clauses) = class.iter().map(clause_of).collect::<Option<Vec<_>>>() else {
        return (class, None);
    };
    class.extend(
        quotes
            .filter(|quote| quote.1 && is_only_word)
            .map(|quote| quote.0),
    );
    (class, clauses.first().copied())
}

/// What goes between the braces, if the chain is about this word's length alone.
fn length(chain: &Chain, field: &Field) -> Option<String> {
    let is_free = |term: &Term| {
        !term
            .parts()
            .iter()
            .any(|part| matches!(part, Term::Call(..)))
    };
    let sides: Vec<&Term> = chain.terms().collect();
    match (&sides[..], &chain.relations[..]) {
        ([own, length] | [length, own], ['=']) if **own == field.len() && is_free(length) => {
            Some(length.to_string())
        }
        ([least, own, most], ['≤', '≤'])
            if **own == field.len() && is_free(least) && is_free(most) =>
        {
            // A line cannot hold an empty word.
            let least = if least.constant() == Some(0) {
                &Term::number(1)
            } else {
                least
            };
            Some(format!("{least}, {most}"))
        }
        _ => None,
    }
}

/// Runs of letters and of digits as ranges.
fn spelled(class: &BTreeSet<char>) -> String {
    let characters: Vec<char> = class.iter().copied().collect();
    let runs = characters.chunk_by(|&a, &b| {
        a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && u32::from(b) == u32::from(a) + 1
    });
    let escaped = |character: &char| match "\\[]-^,|\"'".contains(*character) {
        true => format!("\\{character}"),
        false => character.to_string(),
    };
    runs.map(|run| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().map(escaped).collect(),
    })
    .collect()
}
