//! Inference, from examples to the text of a format.

mod guessing;
mod layouts;
mod learning;

use super::*;
use crate::format::Spec;

/// A format on one line, as it would be typed.
fn on_one_line(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    lines.join("; ").replace("{;", "{").replace("; }", " }")
}

fn outlined(examples: &[&str]) -> String {
    on_one_line(&outline(examples).unwrap().text)
}

#[track_caller]
fn assert_layout(examples: &[&str], layout: &str) {
    let text = outlined(examples);
    let rules = text
        .strip_prefix(layout)
        .and_then(|rest| rest.split("; ").nth(1));
    let is_whole = rules.is_some_and(|rule| rule.contains("<=") || rule.contains(" in "));
    assert!(is_whole, "{text}");
}

#[track_caller]
fn assert_careful(examples: &[&str], format: &str) {
    let guess = Guess::of(examples).unwrap();
    assert_eq!(on_one_line(&guess.format(Width::Wide).text), format);
}

#[track_caller]
fn assert_loose(example: &str, format: &str) {
    assert_eq!(outlined(&[example]), format);
}

fn silent_reply(is_valid: bool) -> Reply {
    match is_valid {
        true => Reply::Valid,
        false => Reply::Complaint(String::new()),
    }
}

/// A path of many nodes, whose weights are small.
fn long_weighted_path() -> String {
    let edges = (1..10_000).map(|node| format!("{} {node} {}\n", node + 1, node % 9 + 1));
    format!("10000\n{}", edges.collect::<String>())
}

#[test]
fn odd_examples_are_read_or_refused() {
    const TOKENS: [&str; 20] = [
        "0",
        "1",
        "2",
        "3",
        "-1",
        "007",
        "1.5",
        "-0.25",
        "a",
        "가나",
        "\"\\",
        "]",
        "\n",
        "\n",
        "\n",
        "\n",
        "\t",
        "9223372036854775807",
        "-9223372036854775808",
        "0.0000000000000000000001",
    ];
    assert!(Guess::of(&[]).is_none());
    assert!(Guess::of(&[""]).is_none());
    for index in 0..60 {
        let mut entropy = crate::model::Entropy::new(1, "odd examples", index);
        let count = entropy.between(1, 2);
        let mut example = || {
            let length = entropy.below(9);
            let tokens: Vec<_> = (0..length)
                .map(|_| TOKENS[entropy.below(TOKENS.len())])
                .collect();
            tokens.join(" ").replace(" \n", "\n").replace("\n ", "\n") + "\n"
        };
        let texts: Vec<_> = (0..count).map(|_| example()).collect();
        let examples: Vec<_> = texts.iter().map(String::as_str).collect();
        let is_valid = |text: &str| {
            Ok(silent_reply(
                text.len() < 100 && text.len() as u64 % 5 != index % 7,
            ))
        };
        let formats = [
            Guess::of(&examples).map(Guess::into_wide),
            outline(&examples),
            with_validator(&examples, &is_valid).unwrap(),
        ];
        for Inferred { spec, text } in formats.into_iter().flatten() {
            for spec in [spec, Spec::parse(&text).unwrap()] {
                assert!(examples.iter().all(|example| spec.read(example).is_ok()));
            }
        }
    }
}
