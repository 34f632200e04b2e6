//! What a problem's inputs look like.

use crate::model::drawing::Drawing;
use crate::model::{Reply, Size, Span, Stray, Tidied, text};
use crate::reduce::Trials;
use anyhow::Result;
use std::sync::Arc;

pub struct Shrunk {
    pub input: String,
    /// On how far shrinking could go.
    pub remark: Option<String>,
}

impl Shrunk {
    pub fn to(input: impl Into<String>) -> Self {
        Self {
            input: input.into(),
            remark: None,
        }
    }
}

pub trait Format: Send + Sync {
    /// Turns a file as a person saved it into canonical text. An input that
    /// breaks the rules is an [`Invalid`](crate::model::Invalid) error.
    fn read(&self, bytes: &[u8]) -> Result<Tidied>;

    /// The same for a program's own output, in which any odd space is meant.
    fn accept(&self, printed: &str) -> Result<Tidied> {
        self.read(printed.as_bytes())
    }

    /// The input without its trailing spaces and its blank lines at the end, if it has any and
    /// nothing says whether they are meant. The changes name what it had.
    fn without_stray_spaces(&self, _input: &str) -> Result<Option<Tidied>> {
        Ok(None)
    }

    /// The largest file that is worth reading.
    fn max_bytes(&self) -> u64 {
        text::MAX_DATA_BYTES
    }

    /// Whether an input that breaks the rules can be told from one that keeps them.
    fn can_validate(&self) -> bool {
        true
    }

    /// What the validator says of an edited input, where there is one to ask.
    fn reply_to(&self, _candidate: &str) -> Result<Reply> {
        Ok(Reply::Valid)
    }

    fn admits(&self, candidate: &str) -> Result<bool> {
        Ok(self.reply_to(candidate)? == Reply::Valid)
    }

    fn size(&self, input: &str) -> Size {
        Size::of_text(input)
    }

    /// Offers `trials` ever smaller valid inputs, starting from one that fails.
    /// `examples` are other valid inputs.
    fn shrink(&self, input: &str, examples: &[Arc<str>], trials: &mut dyn Trials)
    -> Result<Shrunk>;

    /// For a format that cannot validate: the same, with inputs that are only guessed to be valid.
    fn shrink_by_guessing(&self, input: &str, _trials: &mut dyn Trials) -> Result<Shrunk> {
        Ok(Shrunk::to(input))
    }

    /// For an input that rests on a guess: how far it goes beyond what the examples show. `None` if
    /// nothing about this problem's inputs is guessed.
    fn stray(&self, _input: &str) -> Option<Stray> {
        None
    }

    /// Whether the input has more tests or repetitions than any example, where nobody stated how
    /// many there may be. Time and memory then prove nothing.
    fn guessed_count(&self, _input: &str) -> Option<Stray> {
        None
    }

    /// Each test of an input that has a few, as a valid input of its own. Otherwise none.
    fn single_tests(&self, _input: &str) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// How near its values come to their bounds; `None` if those are not known.
    fn spans(&self, _input: &str) -> Option<Vec<Span>> {
        None
    }

    /// What a long input is, in a few words, such as "10,000 tests of n = 1".
    fn describe(&self, _input: &str) -> Option<String> {
        None
    }

    /// The right solution, or the input itself, drawn.
    fn draw(&self, _input: &str) -> Option<Drawing> {
        None
    }
}
