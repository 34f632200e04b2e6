//! Compares outputs token by token, as most judges do.

use super::{BojSpacing, Comparison, Difference, Judge};
use crate::model::{Cancel, Check, text};
use anyhow::Result;

pub const COMPARISON: Comparison = Comparison {
    name: "tokens",
    about: "Only the tokens count",
    judge: || Box::new(Tokens),
};

pub struct Tokens;

impl Judge for Tokens {
    fn check(&self, _: &str, expected: &str, actual: &str, _: &Cancel) -> Result<Check> {
        Ok(if BojSpacing::accepts(expected, actual) {
            Check::Right
        } else if text::same_tokens(expected, actual) {
            Check::Respaced
        } else {
            Check::Wrong(None)
        })
    }

    fn locate(&self, expected: &str, actual: &str) -> Option<Difference> {
        Difference::between(expected, actual, str::eq)
    }
}
