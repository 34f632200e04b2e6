//! How far two numbers are apart.

/// What testlib adds to a tolerance, so that binary rounding cannot fail an error of exactly that.
const ROUNDING: f64 = 2e-15;

/// How far a number may be from the right one. Keeping either error is enough.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    pub fn either(error: f64) -> Self {
        Self {
            absolute: error,
            relative: error,
        }
    }

    pub(super) fn allows(self, expected: &str, actual: &str) -> bool {
        let (absolute, relative) = (self.absolute + ROUNDING, self.relative + ROUNDING);
        number(expected)
            .zip(number(actual))
            .is_some_and(|(right, given)| {
                (given - right).abs() <= absolute.max(relative * right.abs())
            })
    }
}

fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|value: &f64| value.is_finite())
}

/// The lesser of the absolute and the relative error, if both tokens are finite numbers.
pub fn relative_error(expected: &str, actual: &str) -> Option<f64> {
    let right = number(expected)?;
    Some((number(actual)? - right).abs() / right.abs().max(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_within(error: f64, expected: &str, actual: &str) -> bool {
        Tolerance::either(error).allows(expected, actual)
    }

    #[test]
    fn numbers_may_differ_absolutely_or_relatively_and_words_not_at_all() {
        for (expected, actual) in [
            ("0", "-0.000001"),
            ("2000000", "2000001.5"),
            ("0.6", "6e-1"),
        ] {
            assert!(is_within(1e-6, expected, actual), "{actual}");
        }
        for (expected, actual) in [("0", "0.000002"), ("1", "nan"), ("1", "inf"), ("a", "A")] {
            assert!(!is_within(1e-6, expected, actual), "{actual}");
        }
    }

    #[test]
    fn an_error_of_exactly_the_tolerance_is_allowed() {
        assert!(is_within(1e-9, "0.700000000", "0.700000001"));
        assert!(is_within(1e-12, "0.3", "0.300000000001"));
        assert!(!is_within(1e-9, "0.7", "0.7000000011"));
    }
}
