//! Turns a page, Markdown or a paste into the sections of a statement.

mod flat;
mod html;
mod markdown;
mod paste;
mod sections;
mod tex;

pub use sections::{Part, Passage, Sections};

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;

/// Of a statement's own words, without its markup and its samples.
const MAX_PROSE_BYTES: usize = 100_000;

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

impl Page {
    fn limit_prose(&self) -> Result<()> {
        let (mut is_in_examples, mut is_sample_next) = (false, false);
        let mut bytes = 0;
        for block in &self.blocks {
            bytes += match block {
                Block::Lines(_) if is_sample_next => 0,
                Block::Heading(text) | Block::Paragraph(text) | Block::Lines(text) => {
                    text.trim().len() + 1
                }
            };
            let part = match block {
                Block::Heading(heading) if bytes <= MAX_PROSE_BYTES => {
                    Part::of_heading(heading.trim())
                }
                _ => None,
            };
            is_in_examples |= part == Some(Part::Examples);
            let part = part.map(|part| {
                if is_in_examples {
                    part.among_examples()
                } else {
                    part
                }
            });
            is_sample_next = matches!(part, Some(Part::SampleInput | Part::SampleOutput));
        }
        ensure!(
            bytes <= MAX_PROSE_BYTES,
            "its text is over the limit of {} KB",
            MAX_PROSE_BYTES / 1000
        );
        Ok(())
    }
}

pub fn sections(text: &str) -> Result<Sections> {
    // macOS may store each Korean syllable as its separate letters.
    let text: String = text.nfc().collect();
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_start_matches('\u{feff}').replace("$$$", "$");
    let page = if html::is_page(&text) {
        html::read(&text)?
    } else if markdown::is_markdown(&text) {
        html::read(&markdown::to_html(&text))?
    } else {
        paste::read(&text)?
    };
    Ok(sections::sort(page))
}
