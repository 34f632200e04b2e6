//! The format that a package's English statement gives. Its validators still rule on every input.

use super::Package;
use crate::load::FormatText;
use crate::model::text;
use crate::statement;
use std::path::Path;

/// The files of a statement, each with the heading that it goes under.
const PLACES: [&[(&str, &str)]; 5] = [
    &[("", "statement/problem.en.md")],
    &[("", "statement/problem.en.tex")],
    &[("", "problem_statement/problem.en.tex")],
    &[("", "problem_statement/problem.tex")],
    &[
        ("", "statement-sections/english/legend.tex"),
        ("\n## Input\n", "statement-sections/english/input.tex"),
    ],
];
/// The statement must admit so many of the first tests that are no longer than this.
const EXAMPLES: usize = 20;
const EXAMPLE_BYTES: u64 = 4096;

/// TeX's sections, lists and comments as Markdown has them. Formulas are alike in both.
fn as_markdown(tex: &str) -> String {
    let line_of = |line: &str| {
        let line = line.trim();
        let argument = line.split(['{', '}']).nth(1).unwrap_or_default();
        let is_section = line.starts_with("\\section")
            || (line.starts_with("\\begin") && argument.starts_with(char::is_uppercase));
        if is_section {
            format!("\n## {argument}\n\n")
        } else if ["%", "\\begin", "\\end"]
            .iter()
            .any(|start| line.starts_with(start))
        {
            "\n".to_owned()
        } else {
            line.replace("\\item", "-")
                .replace("\\(", "$")
                .replace("\\)", "$")
                + "\n"
        }
    };
    tex.lines().map(line_of).collect()
}

impl Package {
    /// `None` unless it has the layout and the bounds, which could otherwise be learned better.
    pub(super) fn stated_format(&self, folder: &Path) -> Option<FormatText> {
        let read = |&(heading, name): &(&str, &str)| {
            let text = text::read_text(&folder.join(name), statement::MAX_BYTES).ok()?;
            Some(heading.to_owned() + &as_markdown(&text))
        };
        let whole = |files: &&[(&str, &str)]| {
            Some((
                files.last()?.1.to_owned(),
                files.iter().map(read).collect::<Option<String>>()?,
            ))
        };
        let (name, text) = PLACES.iter().find_map(whole)?;
        let stored = self
            .tests
            .iter()
            .map(|it| &it.test)
            .filter(|it| it.is_stored());
        let small = stored.filter(|test| test.bytes().is_some_and(|bytes| bytes <= EXAMPLE_BYTES));
        let inputs = Vec::from_iter(small.take(EXAMPLES).flat_map(|test| test.input()));
        let statement =
            statement::read(&text, &Vec::from_iter(inputs.iter().map(AsRef::as_ref))).ok()?;
        let has_bounds = statement.has_every_bound();
        let text = statement.format.filter(|_| has_bounds)?;
        Some(FormatText { origin: name, text })
    }
}
