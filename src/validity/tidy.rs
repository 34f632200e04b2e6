//! Mends the spacing that editors, web pages and careless programs leave in an input.

use crate::model::Tidied;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tidying {
    LineEnds,
    OddSpaces,
    LastNewline,
    TrailingSpaces,
    BlankLinesAtEnd,
    /// Indentation, repeated spaces, tabs and blank lines, any of which an input could mean.
    InnerSpacing,
}

/// A text with nothing odd at the ends of its lines.
pub fn plain(text: &str) -> String {
    let tidyings = [
        Tidying::LineEnds,
        Tidying::OddSpaces,
        Tidying::TrailingSpaces,
    ];
    tidyings
        .iter()
        .fold(text.to_owned(), |text, tidying| tidying.mend(&text))
}

/// `None` if the input has none. The changes name what it had.
pub fn without_stray_spaces(input: &str) -> Option<Tidied> {
    let mut changes = Vec::new();
    let is_padded = |line: &str| line.trim_ascii_end() != line;
    if let Some(index) = input.lines().position(is_padded) {
        changes.push(format!("a trailing space on line {}", index + 1));
    }
    let trimmed = Tidying::TrailingSpaces.mend(input);
    let text = Tidying::BlankLinesAtEnd.mend(&trimmed);
    if text != trimmed {
        changes.push("a blank line at the end".into());
    }
    (!changes.is_empty()).then_some(Tidied { text, changes })
}

impl Tidying {
    /// Says whether anything changed.
    pub fn apply(self, tidied: &mut Tidied) -> bool {
        let mended = self.mend(&tidied.text);
        let has_changed = mended != tidied.text;
        if has_changed {
            tidied.text = mended;
            tidied.changes.push(self.describe().into());
        }
        has_changed
    }

    fn mend(self, text: &str) -> String {
        match self {
            Self::LineEnds => text.replace("\r\n", "\n").replace('\r', "\n"),
            Self::OddSpaces => {
                let is_odd_space = |mark: char| mark.is_whitespace() && !mark.is_ascii();
                text.replace(['\u{200b}', '\u{feff}', '\u{1a}'], "")
                    .replace(is_odd_space, " ")
            }
            Self::LastNewline => text.lines().flat_map(|line| [line, "\n"]).collect(),
            Self::TrailingSpaces => text
                .lines()
                .flat_map(|line| [line.trim_ascii_end(), "\n"])
                .collect(),
            Self::BlankLinesAtEnd if text.trim_ascii().is_empty() => text.to_owned(),
            Self::BlankLinesAtEnd => format!("{}\n", text.trim_ascii_end()),
            Self::InnerSpacing => {
                let squeezed =
                    |line: &str| line.split_ascii_whitespace().collect::<Vec<_>>().join(" ") + "\n";
                text.lines()
                    .filter(|line| !line.trim_ascii().is_empty())
                    .map(squeezed)
                    .collect()
            }
        }
    }

    fn describe(self) -> &'static str {
        match self {
            Self::LineEnds => "ended every line with LF",
            Self::OddSpaces => "replaced no-break and invisible spaces",
            Self::LastNewline => "added the final newline",
            Self::TrailingSpaces => "removed trailing spaces",
            Self::BlankLinesAtEnd => "removed blank lines at the end",
            Self::InnerSpacing => "removed indentation, repeated spaces and blank lines",
        }
    }
}
