//! The first place at which two outputs differ.

use crate::model::text;

/// A place in one output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// From 1.
    pub line: usize,
    /// The token's place in its line, from 1.
    pub token: usize,
    /// The offset of the first byte that differs.
    pub offset: usize,
    /// The token there; `None` at the end of the output.
    pub text: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub expected: Place,
    pub actual: Place,
}

/// Characters that are shown before and after the first that differs in a long token.
const TOKEN_CONTEXT: usize = 20;

impl Place {
    /// The place of the token at `start`, whose first `same` bytes are as they should be.
    fn at(output: &str, start: usize, same: usize) -> Self {
        let before = &output[..start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let token = output[start..].split_ascii_whitespace().next();
        let shown = |token: &str| {
            let skipped = token.floor_char_boundary(same.saturating_sub(TOKEN_CONTEXT));
            let ellipsis = if skipped > 0 { "…" } else { "" };
            format!(
                "{ellipsis}{}",
                text::clip(&token[skipped..], 2 * TOKEN_CONTEXT)
            )
        };
        Self {
            line: before.matches('\n').count() + 1,
            token: before[line_start..].split_ascii_whitespace().count() + 1,
            offset: start + same,
            text: token.map(shown),
        }
    }
}

/// Each token with its offset.
fn tokens(output: &str) -> impl Iterator<Item = (usize, &str)> {
    let offset_of = |token: &str| token.as_ptr() as usize - output.as_ptr() as usize;
    output
        .split_ascii_whitespace()
        .map(move |token| (offset_of(token), token))
}

fn common_prefix(one: &str, other: &str) -> usize {
    let pairs = one.chars().zip(other.chars());
    pairs
        .take_while(|(left, right)| left == right)
        .map(|(mark, _)| mark.len_utf8())
        .sum()
}

impl Difference {
    /// The first pair of tokens that `is_same` refuses, or the first token that has no partner.
    pub fn between(
        expected: &str,
        actual: &str,
        is_same: impl Fn(&str, &str) -> bool,
    ) -> Option<Self> {
        let mut right_tokens = tokens(expected);
        let mut given_tokens = tokens(actual);
        loop {
            let right = right_tokens.next();
            let given = given_tokens.next();
            let same = match (right, given) {
                (None, None) => return None,
                (Some((_, right)), Some((_, given))) if is_same(right, given) => continue,
                (Some((_, right)), Some((_, given))) => common_prefix(right, given),
                _ => 0,
            };
            let place = |output: &str, token: Option<(usize, &str)>| {
                let start = token.map_or(output.trim_ascii_end().len(), |(start, _)| start);
                Place::at(output, start, same)
            };
            return Some(Self {
                expected: place(expected, right),
                actual: place(actual, given),
            });
        }
    }

    /// The white space after the last tokens, if that differs.
    pub fn in_ending(expected: &str, actual: &str) -> Option<Self> {
        let [right, given] = [expected, actual].map(|output| output.trim_ascii_end().len());
        (expected[right..] != actual[given..]).then(|| Self {
            expected: Place::at(expected, right, 0),
            actual: Place::at(actual, given, 0),
        })
    }

    /// For outputs with as many tokens: the first token whose gap before it `is_same` refuses.
    pub fn in_spacing(
        expected: &str,
        actual: &str,
        is_same: impl Fn(&str, &str) -> bool,
    ) -> Option<Self> {
        let mut right_end = 0;
        let mut given_end = 0;
        for ((right, token), (given, its_twin)) in tokens(expected).zip(tokens(actual)) {
            if !is_same(&expected[right_end..right], &actual[given_end..given]) {
                return Some(Self {
                    expected: Place::at(expected, right, 0),
                    actual: Place::at(actual, given, 0),
                });
            }
            right_end = right + token.len();
            given_end = given + its_twin.len();
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(expected: &str, actual: &str) -> (usize, usize, Option<String>) {
        let Place {
            line, token, text, ..
        } = Difference::between(expected, actual, str::eq)
            .unwrap()
            .actual;
        (line, token, text)
    }

    #[test]
    fn gives_the_line_and_the_token_in_the_programs_own_output() {
        assert_eq!(place("1 2 3 4\n", "1\n2 3 5\n"), (2, 3, Some("5".into())));
        assert_eq!(place("1 2\n", "1\n"), (1, 2, None));
        assert_eq!(place("1\n", "1\n\n가\n"), (3, 1, Some("가".into())));
        assert_eq!(Difference::between("1 2", "1\n2\n", str::eq), None);
    }

    #[test]
    fn shows_the_part_of_a_long_token_that_differs() {
        let long = |mark| format!("{}{mark}{}", "a".repeat(500), "b".repeat(500));
        let shown = format!("…{}y{}…", "a".repeat(20), "b".repeat(19));
        assert_eq!(place(&long('x'), &long('y')), (1, 1, Some(shown)));
    }
}
