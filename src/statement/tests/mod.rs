//! Every statement here was written for these tests, in the style of a judge.

mod hostile;
mod lines;
mod pages;
mod queries;
mod setting;
mod unread;
mod wordings;

use super::{Statement, read};

/// A statement in Markdown, with one sample.
fn statement(story: &str, input: &str, sample: &str) -> Statement {
    let text = format!(
        "## Statement\n\n{story}\n\n## Input\n\n{input}\n\n## Output\n\nPrint it.\n\n```input1\n{sample}\n```\n\n```output1\n0\n```\n"
    );
    read(&text, &[]).unwrap()
}

/// Its format on one line, without the comments.
fn bare(statement: &Statement) -> String {
    let format = statement.format.as_deref().unwrap_or("none");
    let lines = format
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let lines: Vec<_> = lines
        .map(|line| line.split("  # ").next().unwrap().trim())
        .collect();
    lines.join("; ")
}

/// Reports every case that is wrong, and not only the first.
fn assert_all(wrong: impl Iterator<Item = Option<String>>) {
    let wrong: Vec<_> = wrong.flatten().collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
