//! What can be said of an input, and of an output.

use std::fmt;

/// An input that breaks the problem's rules.
#[derive(Debug, thiserror::Error)]
pub struct Invalid {
    /// Line and column, from 1.
    pub place: Option<(usize, usize)>,
    pub rule: String,
}

impl fmt::Display for Invalid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(formatter, "line {line}, column {column}: ")?;
        }
        formatter.write_str(&self.rule)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    Right,
    /// With the checker's reason, if there is more to say than "they differ".
    Wrong(Option<String>),
}

impl Check {
    pub fn by_tokens(expected: &str, actual: &str) -> Self {
        if super::text::same_tokens(expected, actual) {
            Self::Right
        } else {
            Self::Wrong(None)
        }
    }
}
