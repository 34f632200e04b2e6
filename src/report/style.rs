//! Colours. All text is escaped on its way in, so the only escapes out are ours.

use crate::drawing::{Drawing, Tone};
use crate::text::escape;
use anstyle::{AnsiColor, Style};

pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const SUCCESS: Style = AnsiColor::Green.on_default().bold();
pub const NOTE: Style = AnsiColor::Yellow.on_default().bold();
pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const PLAIN: Style = Style::new();

pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", escape(text))
}

pub fn drawing(drawing: &Drawing) -> String {
    let style = |tone| match tone {
        Tone::Plain => PLAIN,
        Tone::Faint => FAINT,
        Tone::Path => SUCCESS,
        Tone::Broken | Tone::Red => ERROR,
        Tone::Blue => AnsiColor::Blue.on_default().bold(),
        Tone::Hole => NOTE,
    };
    let line =
        |spans: &Vec<(Tone, String)>| spans.iter().map(|(tone, text)| paint(style(*tone), text)).collect::<String>();
    drawing.lines.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A label, and a value whose lines all start in one column.
pub fn field(label: &str, value: &str) -> String {
    const WIDTH: usize = 11;
    let value = escape(value).replace('\n', &format!("\n{:WIDTH$}", ""));
    format!("{}{:pad$}{value}", paint(HEADING, label), "", pad = WIDTH.saturating_sub(label.len()).max(1))
}

/// Breaks a paragraph at spaces, for an 80-column terminal.
pub fn wrap(text: &str, width: usize) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.is_empty() => line.push_str(word),
            Some(line) if line.chars().count() + 1 + word.chars().count() <= width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}

pub fn seconds(time: std::time::Duration) -> String {
    match time.as_secs_f64() {
        short if short < 0.9995 => format!("{:.0} ms", short * 1000.0),
        long if time.subsec_nanos() == 0 => format!("{long} s"),
        long => format!("{long:.2} s"),
    }
}

pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(crate::outcome::MEGABYTE))
}
