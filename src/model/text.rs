//! Reading, comparing and safely showing other people's text.

use anyhow::{Context, Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use sha2::{Digest, Sha256};
use std::borrow::Cow;
use std::fmt::Write;
use std::io::Read;
use std::path::Path;

/// The most that a source file or a board may hold.
pub const MAX_FILE_BYTES: u64 = 16 << 20;
/// The most that a generator or a reference may print, and so the most that
/// an input or an answer may hold.
pub const MAX_DATA_BYTES: u64 = 128 << 20;

/// Reads at most `limit` bytes, and refuses more.
pub fn read_limited(source: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    refuse_oversized(bytes.len() as u64, limit)?;
    Ok(bytes)
}

pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || {
        let file = std::fs::File::open(path)?;
        refuse_oversized(file.metadata()?.len(), limit)?;
        read_limited(file, limit)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A file's text, whatever it was saved in.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    Ok(decode(&read_file(path, limit)?).0.into_owned())
}

fn refuse_oversized(length: u64, limit: u64) -> Result<()> {
    let stated = match limit >> 20 {
        0 => format!("{} KB", limit >> 10),
        megabytes => format!("{megabytes} MB"),
    };
    ensure!(length <= limit, "it is over the limit of {stated}");
    Ok(())
}

/// What a file was saved in, unless a byte order mark says otherwise.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        // The detector leaves out UTF-16, whose first character tells its byte order.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(Some(b"kr"), Utf8Detection::Allow)
        }
    }
}

/// Decodes a saved file, and names its encoding unless that is plain UTF-8.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<&'static str>) {
    let (text, used, _) = encoding_of(bytes).decode(bytes);
    let name = if used == UTF_8 {
        Encoding::for_bom(bytes).map(|_| "UTF-8 with a byte order mark")
    } else if used == EUC_KR {
        Some("CP949")
    } else {
        Some(used.name())
    };
    (text, name)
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
    first_lines(text, 24)
}

/// At most `count` lines, each cut short, and how many more there are.
pub fn first_lines(text: &str, count: usize) -> String {
    let mut shown: Vec<_> = text
        .lines()
        .take(count)
        .map(|line| clip(line, 110))
        .collect();
    let hidden = text.lines().count() - shown.len();
    shown.extend((hidden > 0).then(|| format!("… and {}", counted(hidden, "more line")).into()));
    shown.join("\n")
}

/// A time as people say it: "250 ms", "2 s", "1.25 s".
pub fn seconds(time: std::time::Duration) -> String {
    match time.as_secs_f64() {
        short if short < 0.9995 => format!("{:.0} ms", short * 1000.0),
        long if time.subsec_nanos() == 0 => format!("{long} s"),
        long => format!("{long:.2} s"),
    }
}

pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(super::MEGABYTE))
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
    hex(&Sha256::digest(bytes))
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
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
        assert!(decode(b"1 2 // caf\xe9\n").0.starts_with("1 2 // caf"));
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
