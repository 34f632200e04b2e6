//! How far two numbers are apart.

/// What testlib adds to a tolerance, so that binary rounding cannot fail an error of exactly that.
const ROUNDING: f64 = 2e-15;

/// The lesser of the absolute and the relative error, if both tokens are finite numbers.
pub fn relative_error(expected: &str, actual: &str) -> Option<f64> {
    let number = |token: &str| token.parse::<f64>().ok().filter(|value| value.is_finite());
    let right = number(expected)?;
    Some((number(actual)? - right).abs() / right.abs().max(1.0))
}

pub(super) fn is_within(tolerance: f64, expected: &str, actual: &str) -> bool {
    relative_error(expected, actual).is_some_and(|error| error <= tolerance + ROUNDING)
}

#[cfg(test)]
mod tests {
    use super::*;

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
