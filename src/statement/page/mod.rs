//! Turns a page, Markdown or a paste into the sections of a statement.

mod html;
mod markdown;
mod paste;
mod sections;
mod tex;

pub use sections::{Part, Passage, Sections};

use anyhow::Result;

/// What all three kinds of text have in common. Formulas stand between `$`, and code between
/// backticks.
#[derive(Debug)]
enum Block {
    Heading(String),
    Paragraph(String),
    /// Text whose lines matter: a sample, or a picture of the input.
    Lines(String),
}

#[derive(Default)]
struct Page {
    title: Option<String>,
    /// Addresses that the page gives as its own.
    addresses: Vec<String>,
    blocks: Vec<Block>,
    /// Whether exponents may have dropped to the line, so that 10^5 reads `105`.
    is_flattened: bool,
}

pub fn sections(text: &str) -> Result<Sections> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_start_matches('\u{feff}').replace("$$$", "$");
    let page = if html::is_page(&text) {
        html::read(&text)?
    } else if markdown::is_markdown(&text) {
        html::read(&markdown::to_html(&text))?
    } else {
        paste::read(&text)
    };
    Ok(sections::sort(page))
}
