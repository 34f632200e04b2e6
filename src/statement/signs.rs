//! What a statement says besides its input: the judge, the limits, and how answers are compared.

use super::Statement;
use super::facts::Fact;
use super::formula::Term;
use super::page::{Part, Sections};
use super::writer::quotation;
use crate::model::Site;
use std::time::Duration;

type Signs = [(Fact, String)];

/// Words that only one judge's pages have.
const MARKS: &[(&str, Site)] = &[
    ("time limit per test", Site::Codeforces),
    ("Codeforces", Site::Codeforces),
    ("given from Standard Input", Site::AtCoder),
    ("맞힌 사람", Site::Boj),
    ("Baekjoon", Site::Boj),
    ("Kattis", Site::Kattis),
];

pub fn statement(sections: &Sections, signs: &Signs) -> Statement {
    let first = |verb: &str| signs.iter().find(|(sign, _)| sign.is(verb));
    let argument = |verb: &str| match first(verb)? {
        (Fact::Verb(_, arguments), _) => arguments.first(),
        _ => None,
    };
    let amount = |verb: &str| real(argument(verb)?).filter(|amount| *amount > 0.0 && *amount < 1e6);
    let has_pairs = sections.inputs.len() == sections.answers.len();
    let pairs = sections
        .inputs
        .iter()
        .cloned()
        .zip(sections.answers.iter().cloned());
    Statement {
        title: sections
            .title
            .as_deref()
            .map(|title| quotation(title.trim())),
        site: site(sections),
        time_limit: amount("seconds").map(Duration::from_secs_f64),
        memory_mb: amount("megabytes").map(|megabytes| megabytes.ceil() as u64),
        samples: pairs.filter(|_| has_pairs).collect(),
        tolerance: amount("tolerance").filter(|tolerance| *tolerance < 1.0),
        ignores_case: first("caseless").is_some(),
        several_answers: first("several").map(|(_, words)| quotation(words)),
        is_interactive: first("interactive").is_some()
            || sections
                .passages
                .iter()
                .any(|passage| passage.part == Part::Interaction && passage.text.contains("flush")),
        input_file: file(sections, "input"),
        output_file: file(sections, "output"),
        ..Statement::default()
    }
}

pub fn is_directed(signs: &Signs) -> bool {
    let has = |verb| signs.iter().any(|(sign, _)| sign.is(verb));
    has("directed") && !has("undirected")
}

fn real(term: &Term) -> Option<f64> {
    match term {
        Term::Number(digits) => digits.parse().ok(),
        Term::Binary(operator, left, right) => {
            let (left, right) = (real(left)?, real(right)?);
            match operator {
                '-' => Some(left - right),
                '*' => Some(left * right),
                '/' => Some(left / right),
                // By way of text, so that 10^-6 is the number that `1e-6` is.
                '^' if left == 10.0 => format!("1e{right}").parse().ok(),
                _ => None,
            }
        }
        _ => None,
    }
}

fn site(sections: &Sections) -> Option<Site> {
    let by_address = sections
        .addresses
        .iter()
        .find_map(|address| Site::of_url(address));
    let texts = || {
        sections
            .title
            .iter()
            .chain(sections.passages.iter().map(|passage| &passage.text))
    };
    let by_words = || {
        MARKS
            .iter()
            .find(|(mark, _)| texts().any(|text| text.contains(mark)))
            .map(|(_, site)| *site)
    };
    by_address.or_else(by_words)
}

/// Codeforces' header has `input`, and then `standard input` or the name of a file.
fn file(sections: &Sections, stream: &str) -> Option<String> {
    let texts: Vec<&str> = sections
        .passages
        .iter()
        .filter(|passage| passage.part == Part::Story)
        .map(|passage| passage.text.as_str())
        .collect();
    let name = texts.iter().enumerate().find_map(|(at, text)| {
        match text.strip_prefix(stream)?.trim_start_matches([' ', ':']) {
            "" => texts.get(at + 1).copied(),
            name => Some(name),
        }
    })?;
    let is_plain = name
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    (is_plain
        && name.contains('.')
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && !name.ends_with('.'))
    .then(|| name.to_owned())
}
