//! Whether the white space between an output's tokens counts.

use super::Difference;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Spacing {
    /// Only the tokens count
    Tokens,
    /// Leading spaces, repeated spaces and blank lines count too
    Boj,
    /// All white space counts
    Exact,
}

/// The output's bytes with each line trimmed at its end, and a space for each newline.
fn flattened(output: &str) -> impl Iterator<Item = u8> {
    let lines = output.trim_ascii_end().lines().map(str::trim_ascii_end);
    lines.flat_map(|line| line.bytes().chain([b' ']))
}

/// How many spaces the white space between two tokens is worth.
fn width(gap: &str) -> usize {
    let indentation = gap.rsplit('\n').next().unwrap_or_default();
    gap.matches('\n').count() + indentation.len()
}

/// On BOJ a space for a newline, line ends and trailing spaces do not count.
pub(super) fn is_same_on_boj(expected: &str, actual: &str) -> bool {
    expected == actual || flattened(expected).eq(flattened(actual))
}

/// For outputs that have the same tokens.
pub(super) fn difference_on_boj(expected: &str, actual: &str) -> Option<Difference> {
    Difference::in_spacing(expected, actual, |right, given| {
        width(right) == width(given)
    })
}

/// For outputs that have as many tokens.
pub(super) fn exact_difference(expected: &str, actual: &str) -> Option<Difference> {
    Difference::in_spacing(expected, actual, str::eq).or(Difference::in_ending(expected, actual))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_line_ends_and_trailing_space_are_forgiven() {
        for actual in ["1 2\n3", "1 2 \t\r\n3\r\n\n ", "1\n2 3\n", "1 \n2 \n3 \n"] {
            assert!(is_same_on_boj("1 2\n3\n", actual), "{actual:?}");
        }
        for actual in [
            " 1 2\n3", "\n1 2\n3", "1  2\n3", "1 2\n\n3", "1 2\n 3", "1\t2\n3", "12\n3", "",
        ] {
            assert!(!is_same_on_boj("1 2\n3\n", actual), "{actual:?}");
        }
    }

    #[test]
    fn a_difference_in_spacing_has_a_place() {
        let difference = difference_on_boj("a b \n c\n", "a\nb\nc\n").unwrap();
        assert_eq!((difference.expected.line, difference.actual.line), (2, 3));
    }
}
