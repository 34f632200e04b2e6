//! Compares outputs token by token, letting numbers differ a little.

use super::{Difference, Judge};
use crate::model::{Cancel, Check};
use anyhow::Result;

/// The most that two numbers may differ by, absolute or relative.
pub struct Tolerance(pub f64);

/// The lesser of the absolute and the relative error, if both tokens are finite numbers.
pub fn relative_error(expected: &str, actual: &str) -> Option<f64> {
    let number = |token: &str| token.parse::<f64>().ok().filter(|value| value.is_finite());
    let right = number(expected)?;
    Some((number(actual)? - right).abs() / right.abs().max(1.0))
}

impl Tolerance {
    pub fn accepts(&self, expected: &str, actual: &str) -> bool {
        self.locate(expected, actual).is_none()
    }

    fn allows(&self, expected: &str, actual: &str) -> bool {
        // A difference of exactly the tolerance must not be lost to binary rounding.
        let bound = self.0 * (1.0 + 1e-9);
        expected == actual || relative_error(expected, actual).is_some_and(|error| error <= bound)
    }
}

impl Judge for Tolerance {
    fn check(&self, _: &str, expected: &str, actual: &str, _: &Cancel) -> Result<Check> {
        Ok(if self.accepts(expected, actual) {
            Check::Right
        } else {
            Check::Wrong(None)
        })
    }

    fn locate(&self, expected: &str, actual: &str) -> Option<Difference> {
        Difference::between(expected, actual, |right, given| self.allows(right, given))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_may_differ_absolutely_or_relatively_and_words_not_at_all() {
        let allows = |expected, actual| Tolerance(1e-6).allows(expected, actual);
        assert!(
            allows("0", "-0.000001") && allows("2000000", "2000001.5") && allows("0.6", "6e-1")
        );
        assert!(
            !allows("0", "0.000002")
                && !allows("1", "nan")
                && !allows("1", "inf")
                && !allows("a", "A")
        );
    }
}
