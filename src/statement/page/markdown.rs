//! Turns Markdown with TeX into HTML.

use super::sections::Part;
use std::fmt::Write;

pub fn has_headings(text: &str) -> bool {
    text.lines().any(|line| {
        let is_marked = line.starts_with('#') || line.starts_with("**");
        is_marked && Part::of_heading(line.trim_matches(['#', '*', ' '])).is_some()
    })
}

pub fn is_markdown(text: &str) -> bool {
    has_headings(text) || text.lines().any(|line| line.starts_with("```"))
}

pub fn to_html(markdown: &str) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(&shielded(markdown)));
    html
}

/// Spells each formula's punctuation as entities, so that none is taken for emphasis or an escape.
/// The library's own formulas allow no space beside a `$`, and statements often have one.
fn shielded(markdown: &str) -> String {
    let mut shielded = String::new();
    let mut is_fenced = false;
    for line in markdown.split_inclusive('\n') {
        is_fenced ^= line.trim_start().starts_with("```");
        let has_formulas = !is_fenced && line.matches('$').count() >= 2;
        let mut is_in_formula = false;
        let mut is_in_code = false;
        for (at, character) in line.char_indices() {
            is_in_code ^= character == '`';
            is_in_formula ^= character == '$' && has_formulas && !is_in_code;
            let opens_tag = ["<sub", "</", "<sup", "<i>"]
                .iter()
                .any(|tag| line[at..].starts_with(tag));
            if is_in_formula && "\\_*[]<".contains(character) && !opens_tag {
                _ = write!(shielded, "&#{};", u32::from(character));
            } else {
                shielded.push(character);
            }
        }
    }
    shielded
}
