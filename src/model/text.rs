//! Reading, comparing and safely showing other people's text.

use anyhow::{Context, Result, bail};
use encoding_rs::{EUC_KR, Encoding, UTF_16BE, UTF_16LE};
use sha2::{Digest, Sha256};
use std::borrow::Cow;
use std::fmt::Write;
use std::io::Read;
use std::path::Path;

pub const MAX_INPUT_BYTES: u64 = 16 << 20;

/// Reads at most [`MAX_INPUT_BYTES`], and refuses more.
pub fn read_limited(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
    refuse_oversized(bytes.len() as u64)?;
    Ok(bytes)
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = std::fs::File::open(path)?;
        refuse_oversized(file.metadata()?.len())?;
        read_limited(file)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn refuse_oversized(length: u64) -> Result<()> {
    if length > MAX_INPUT_BYTES {
        bail!("it is over the limit of 16 MB");
    }
    Ok(())
}

fn errors(encoding: &'static Encoding, bytes: &[u8]) -> usize {
    encoding
        .decode_without_bom_handling(bytes)
        .0
        .matches(char::REPLACEMENT_CHARACTER)
        .count()
}

/// Decodes a saved file, and names its encoding unless that is plain UTF-8.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<&'static str>) {
    let (encoding, name) = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) if encoding == encoding_rs::UTF_8 => {
            (encoding, "UTF-8 with a byte order mark")
        }
        (Some((encoding, _)), _) => (encoding, "UTF-16"),
        (None, [1..=255, 0, ..]) => (UTF_16LE, "UTF-16"),
        (None, [0, 1..=255, ..]) => (UTF_16BE, "UTF-16"),
        (None, _) => match std::str::from_utf8(bytes) {
            Ok(text) => return (text.into(), None),
            Err(_) if errors(encoding_rs::UTF_8, bytes) <= errors(EUC_KR, bytes) => {
                (encoding_rs::UTF_8, "UTF-8 with stray bytes")
            }
            Err(_) => (EUC_KR, "CP949"),
        },
    };
    (encoding.decode_with_bom_removal(bytes).0, Some(name))
}

/// A program's output, with each byte that is not UTF-8 spelled as `\xNN`.
pub fn from_output(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let mut text = String::new();
        for chunk in error.as_bytes().utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().escape_ascii().map(char::from));
        }
        text
    })
}

pub fn same_tokens(left: &str, right: &str) -> bool {
    left.split_ascii_whitespace()
        .eq(right.split_ascii_whitespace())
}

/// Spells out every character that could steer a terminal or hide from a reader.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let is_invisible = matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}');
        match character {
            '\n' | '\t' => safe.push(character),
            _ if character.is_ascii_control() => {
                _ = write!(safe, "\\x{:02x}", u32::from(character))
            }
            _ if character.is_control()
                || is_invisible
                || (character.is_whitespace() && character != ' ') =>
            {
                safe.extend(character.escape_unicode())
            }
            _ => safe.push(character),
        }
    }
    safe
}

/// At most `limit` characters, with an ellipsis if more were cut.
pub fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// An output on one short line.
pub fn brief(output: &str) -> String {
    clip(&output.trim_ascii().replace('\n', " "), 80).into_owned()
}

/// The start of a text, small enough to show.
pub fn excerpt(text: &str) -> String {
    const LINES: usize = 24;
    let mut shown: Vec<_> = text
        .lines()
        .take(LINES)
        .map(|line| clip(line, 110))
        .collect();
    let hidden = text.lines().count() - shown.len();
    shown.extend((hidden > 0).then(|| format!("… and {}", counted(hidden, "more line")).into()));
    shown.join("\n")
}

/// The last `count` lines.
pub fn tail(text: &str, count: usize) -> &str {
    let text = text.trim_end();
    text.rmatch_indices('\n')
        .nth(count - 1)
        .map_or(text, |(at, _)| &text[at + 1..])
}

/// "1 board", "1,200 boards".
pub fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

pub fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// " Did you mean X?" for the closest of `known`, or nothing.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let distance = |name: &str| match typed.len() >= 3 && name.contains(typed) {
        true => 1,
        false => strsim::damerau_levenshtein(&typed.to_lowercase(), name),
    };
    let closest = known.into_iter().min_by_key(|name| distance(name));
    let close = closest.filter(|name| distance(name) <= (typed.len() / 3).max(1));
    close
        .map(|name| format!(" Did you mean {name}?"))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_what_editors_save() {
        assert_eq!(decode(b"\xb9\xdd\xb7\xca"), ("반례".into(), Some("CP949")));
        assert_eq!(decode(b"\xff\xfe1\x002\x00").0, "12");
        assert_eq!(decode(b"\x001\x002").0, "12");
        assert_eq!(decode(b"\xef\xbb\xbf12").0, "12");
        assert_eq!(
            decode(&[b"caf\xe9 ", "\"가\"".as_bytes()].concat()).0,
            "caf\u{fffd} \"가\""
        );
        assert_eq!(decode("반례".as_bytes()), ("반례".into(), None));
    }

    #[test]
    fn output_is_made_harmless() {
        assert_eq!(from_output(b"5\xff".to_vec()), "5\\xff");
        assert_eq!(
            escape("\x1b[2J\r\u{9b}\u{202e}가\n"),
            "\\x1b[2J\\x0d\\u{9b}\\u{202e}가\n"
        );
        assert_eq!(escape("1\u{a0} \u{3000}"), "1\\u{a0} \\u{3000}");
    }

    #[test]
    fn tokens_ignore_spacing_only() {
        assert!(same_tokens(" 5\r\nLR \n", "5 LR"));
        assert!(!same_tokens("5 5", "5") && !same_tokens("5\0", "5") && !same_tokens("", "5"));
    }

    #[test]
    fn suggests_near_names_only() {
        assert_eq!(suggestion("2260", ["13460", "2206"]), " Did you mean 2206?");
        assert_eq!(suggestion("1753", ["13460", "2206"]), "");
    }

    #[test]
    fn cuts_at_characters_and_lines() {
        assert_eq!(clip("가나다", 2), "가나…");
        assert_eq!(tail("a\nb\nc\n", 2), "b\nc");
        assert_eq!(counted(1_002_003, "board"), "1,002,003 boards");
    }
}
