//! A statement is untrusted text.

use super::pages::{ATCODER, BOJ, CODEFORCES};
use super::{read, statement};
use crate::statement::{MAX_BYTES, fuzz, grammar, matcher};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn refusal(text: &str) -> String {
    read(text, &[]).unwrap_err().to_string()
}

#[test]
fn refuses_what_is_past_a_limit() {
    assert_eq!(
        refusal(&"a".repeat(MAX_BYTES as usize + 1)),
        "it is over the limit of 4 MB"
    );
    assert_eq!(
        refusal(&"<div>".repeat(500_000)),
        "it nests more than 200 elements deep"
    );
    assert_eq!(
        refusal(&format!("## Input\n{}a", "> ".repeat(5000))),
        "it nests more than 200 elements deep"
    );
    assert_eq!(
        refusal(&"<br>".repeat(300_000)),
        "it has over 200000 elements"
    );
    assert_eq!(
        refusal(&format!("Input\n{}", "word ".repeat(30_000))),
        "its text is over the limit of 100 KB"
    );
    assert!(refusal("Dear diary,").contains("does not look like a statement"));
}

#[test]
fn a_deep_or_endless_formula_is_not_read() {
    let first = r"The only line contains $n$ ($1 \le n \le 9$).";
    for formula in [
        "(".repeat(140) + "n+1" + &")".repeat(140),
        "n+".repeat(20_000) + "n",
        "n_{".repeat(3000),
    ] {
        let read = statement("", &format!("{first} ${formula} < 9$."), "5");
        assert!(read.format.is_some() && !read.is_read_whole());
    }
}

#[test]
fn many_sentences_still_give_a_format() {
    let promises: String = (0..300)
        .map(|n| {
            format!(
                "It is guaranteed that wish {n} {}is met. ",
                "really ".repeat(30)
            )
        })
        .collect();
    let read = statement(
        &promises,
        r"The only line contains $n$ ($1 \le n \le 9$).",
        "5",
    );
    let wishes = read.unread.iter().filter(|it| it.contains("wish"));
    assert_eq!(wishes.count(), 300);
    assert!(read.format.unwrap().ends_with(" more\n"));
}

#[test]
fn control_characters_are_escaped() {
    let read = statement(
        "It is guaranteed that \u{1b}c\u{202e} holds.",
        r"The only line contains $n$ ($1 \le n \le 9$).",
        "5",
    );
    assert_eq!(read.unread, [r"It is guaranteed that \x1bc\u{202e} holds."]);
}

#[test]
fn every_phrase_has_a_wording() {
    grammar::GRAMMAR.with(|grammar| {
        for phrase in &grammar.phrases {
            assert_eq!(
                phrase.wordings.is_empty(),
                matcher::BUILT_IN.contains(&phrase.name),
                "{}",
                phrase.name
            );
        }
    });
}

const SCRAPS: &[&str] = &[
    "$",
    "(",
    ")",
    "{",
    "}",
    "_",
    "^",
    "`",
    "\"",
    "\\",
    "\n",
    "…",
    "≤",
    "-",
    "0",
    "/0",
    "99999999999999999999999999999999999999",
    "\u{1b}",
    "가",
    "<p>",
    "\\frac{",
    " and ",
    ", ",
    "|",
    "\u{200b}",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_page_gives_a_sound_format_or_none(
        page in prop::sample::select([&ATCODER[..], &CODEFORCES, &BOJ].concat()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, prop::sample::select(SCRAPS)), 1..8),
    ) {
        let mut characters: Vec<char> = page.chars().collect();
        for (place, length, scrap) in edits {
            let start = place.index(characters.len());
            characters.splice(start..characters.len().min(start + length), scrap.chars());
        }
        fuzz::check_any_text(String::from_iter(characters).as_bytes());
    }
}
