//! What can be said of an input, and of an output.

use super::{Question, text};
use serde::{Deserialize, Serialize, Serializer};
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

/// How sure it is that an input keeps the problem's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Validity {
    /// It was stored or generated, or it passed a validator or the user's format.
    #[default]
    Checked,
    /// It rests on a format that was inferred.
    Assumed,
}

/// How an input that rests on a guess goes beyond what is known to be valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stray {
    /// The greater it is, the likelier the statement forbids the input.
    pub distance: u32,
    /// The one question that decides it, such as "no sample has n below 3; may n be 1?".
    pub question: String,
}

/// A valid input in its canonical form.
#[derive(Debug)]
pub struct Tidied {
    pub text: String,
    /// What had to change to make it canonical.
    pub changes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    Right,
    /// Right token by token, but spaced in a way that a stricter judge would refuse.
    Respaced,
    /// With the checker's reason, if there is more to say than "they differ".
    Wrong(Option<String>),
    /// It differs in a way that the judge may or may not allow.
    Unsure(Question),
    /// The checker will not have the right output either, as this says, so it can judge no other.
    RefusesReference(String),
}

impl Check {
    pub fn by_tokens(expected: &str, actual: &str) -> Self {
        if text::same_tokens(expected, actual) {
            Self::Right
        } else {
            Self::Wrong(None)
        }
    }

    pub fn is_right(&self) -> bool {
        matches!(self, Self::Right | Self::Respaced)
    }
}

/// Orders inputs: smaller is simpler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    /// Cells of a board, or bytes of a text.
    pub bulk: usize,
    pub tie_breaks: [usize; 2],
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Board { rows: usize, cols: usize },
    Text,
}

impl Size {
    pub fn of_text(input: &str) -> Self {
        let weight = input.bytes().map(usize::from).sum();
        Self {
            bulk: input.len(),
            tie_breaks: [weight, 0],
            shape: Shape::Text,
        }
    }

    pub fn fits(&self, max_side: Option<usize>) -> bool {
        match (self.shape, max_side) {
            (Shape::Board { rows, cols }, Some(side)) => rows.max(cols) <= side,
            _ => true,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.shape {
            Shape::Board { rows, cols } => write!(formatter, "{rows}x{cols}"),
            Shape::Text => formatter.write_str(&text::counted(self.bulk, "byte")),
        }
    }
}

/// What a validator makes of an input that banrye has made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Valid,
    /// The end of what it printed.
    Complaint(String),
    /// It could not afford the input.
    Unknown,
}

/// How near one of an input's sizes comes to its limit.
#[derive(Clone, Debug, Serialize)]
pub struct Extent {
    pub name: String,
    #[serde(serialize_with = "saturated")]
    pub value: i128,
    #[serde(serialize_with = "saturated")]
    pub limit: i128,
    /// Nobody stated the limit, so the statement's may be higher.
    pub is_inferred: bool,
}

/// JSON readers hold no more than 64 bits.
fn saturated<S: Serializer>(size: &i128, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u64(u64::try_from(*size).unwrap_or(u64::MAX))
}

impl Extent {
    pub fn is_near_limit(&self) -> bool {
        self.value >= self.limit - self.limit / 10
    }
}

impl std::fmt::Display for Extent {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let grouped = |size: i128| super::text::grouped(size.try_into().unwrap_or(usize::MAX));
        write!(
            out,
            "{} = {} of {}",
            self.name,
            grouped(self.value),
            grouped(self.limit)
        )
    }
}

/// The least and the greatest value that one name has in some inputs, and that it may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub name: String,
    pub seen: [i128; 2],
    pub bounds: [i128; 2],
}

/// A name that the user can type or is shown, with what it stands for.
#[derive(Clone, Debug)]
pub struct Listing {
    pub name: String,
    pub about: String,
}

impl Listing {
    pub fn new(name: impl Into<String>, about: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            about: about.into(),
        }
    }
}
