//! Shows the right output and the wrong one, around the place where they first differ.

use super::style::field;
use crate::judge::{Difference, Failure, Place};
use crate::model::Verdict;
use crate::model::text::{self, counted, grouped};

const LINES_BEFORE: usize = 3;
const LINES_AFTER: usize = 2;
/// Of a long line, this many bytes before the difference are shown, and as many after.
const HALF_LINE: usize = 40;
/// An output that is no larger is shown whole.
const SHORT_LINES: usize = 12;

/// The start of a text, small enough to show.
pub fn start_of(text: &str) -> String {
    if text.trim_ascii().is_empty() {
        "(nothing)".into()
    } else {
        text::excerpt(text.trim_ascii_end())
    }
}

fn is_short(output: &str) -> bool {
    output.lines().count() <= SHORT_LINES && output.lines().all(|line| line.len() <= 2 * HALF_LINE)
}

/// The numbered lines around `place`.
fn window(output: &str, place: &Place) -> String {
    let output = output.trim_ascii_end();
    let line_start = output[..place.offset.min(output.len())]
        .rfind('\n')
        .map_or(0, |newline| newline + 1);
    let first = place.line.saturating_sub(LINES_BEFORE).max(1);
    let last = place.line + LINES_AFTER;
    let width = last.to_string().len();
    let mut shown = Vec::new();
    for (number, line) in (1..=last).zip(output.lines()).skip(first - 1) {
        let column = if number == place.line {
            place.offset - line_start
        } else {
            0
        };
        let skipped = line.floor_char_boundary(column.saturating_sub(HALF_LINE));
        let ellipsis = if skipped > 0 { "…" } else { "" };
        let mark = if number == place.line { '>' } else { '|' };
        shown.push(format!(
            "{number:width$} {mark} {ellipsis}{}",
            text::clip(&line[skipped..], 2 * HALF_LINE)
        ));
    }
    let hidden = output.lines().count().saturating_sub(last);
    shown.extend((hidden > 0).then(|| format!("… and {}", counted(hidden, "more line"))));
    if shown.is_empty() {
        start_of(output)
    } else {
        shown.join("\n")
    }
}

fn describe(difference: &Difference) -> String {
    let Difference { expected, actual } = difference;
    let place = format!(
        "line {}, token {}",
        grouped(actual.line),
        grouped(actual.token)
    );
    match (&expected.text, &actual.text) {
        (Some(right), Some(given)) if right == given => {
            format!("{place}: the spacing before {given}")
        }
        (Some(right), Some(given)) => format!("{place}: expected {right}, found {given}"),
        (Some(right), None) => format!("{place}: expected {right}, but the output ends"),
        (None, given) => format!(
            "{place}: expected the end, found {}",
            given.as_deref().unwrap_or_default()
        ),
    }
}

/// The fields `expected`, `actual` and `differs`, as far as they have anything to say, or `dialogue`.
pub fn fields(failure: &Failure, difference: Option<&Difference>) -> Vec<String> {
    if let Some(transcript) = &failure.transcript {
        return vec![field("dialogue", &transcript.to_string())];
    }
    let actual = failure.outcome.stdout.as_str();
    // Long outputs say nothing about time or memory.
    let is_brief = is_short(actual) && is_short(failure.task.expected_text());
    if failure.verdict.depends_on_load() && !is_brief {
        return Vec::new();
    }
    let Some(expected) = failure.task.expected.as_deref() else {
        return vec![field(
            "expected",
            "(unknown: no reference could answer this input)",
        )];
    };
    let mut fields = match difference {
        Some(difference) if !is_short(expected) || !is_short(actual) => vec![
            field("expected", &window(expected, &difference.expected)),
            field("actual", &window(actual, &difference.actual)),
        ],
        _ if failure.verdict != Verdict::WrongAnswer && actual.trim().is_empty() => {
            vec![field("expected", &start_of(expected))]
        }
        _ => vec![
            field("expected", &start_of(expected)),
            field("actual", &start_of(actual)),
        ],
    };
    // Between two single short tokens, the difference is plain to see.
    let is_plain = |output: &str| {
        output.split_ascii_whitespace().nth(1).is_none() && output.len() <= HALF_LINE
    };
    let difference = difference.filter(|_| !is_plain(expected) || !is_plain(actual));
    fields.extend(difference.map(|difference| field("differs", &describe(difference))));
    fields
}
