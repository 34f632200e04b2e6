//! A wrong answer that differs only in spacing, in order, or in the last digits of its numbers.

use crate::judge::relative_error;
use crate::model::{Verdict, text};
use crate::problem::{Diagnosis, Inquiry};
use anyhow::Result;

/// The loosest tolerance that statements commonly give.
const VERY_NEAR: f64 = 1e-2;

pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    let failure = inquiry.failure;
    let expected = failure.task.expected_text();
    let actual = &failure.outcome.stdout;
    if failure.verdict != Verdict::WrongAnswer
        || inquiry.problem.judge.locate(expected, actual).is_none()
    {
        return Ok(());
    }
    if text::same_tokens(expected, actual) {
        diagnosis.remarks.push(
            "Only the spacing differs. This judge counts leading spaces, repeated spaces and blank \
             lines; for one that does not, pass --compare tokens."
                .into(),
        );
        return Ok(());
    }
    if sorted_tokens(expected) == sorted_tokens(actual) {
        diagnosis.remarks.push(
            "Only the order differs. If the statement allows several answers, pass a --checker \
             that accepts them all."
                .into(),
        );
        return Ok(());
    }
    let allowed = inquiry.problem.judge.tolerance();
    diagnosis.remarks.extend(match largest_error(expected, actual) {
        Some(_) if allowed.is_some() && is_rounded(expected, actual) => Some(
            "The numbers are right as far as they go, but the program prints too few digits. Print \
             more, as with printf(\"%.12f\") or cout << fixed << setprecision(12)."
                .into(),
        ),
        Some(error) if error <= VERY_NEAR && allowed.is_some() => Some(format!(
            "The numbers are very near: they differ by at most {error:.1e}, absolute or relative, \
             where {:e} is allowed. Look for a float, or for too few steps of a search.",
            allowed.unwrap_or_default()
        )),
        Some(0.0) => Some(
            "The outputs are equal as numbers, and only written differently. If the statement \
             allows an error, pass it, as in --tolerance 1e-6; if not, print them as it shows."
                .into(),
        ),
        Some(error) if error <= VERY_NEAR => Some(format!(
            "The numbers are very near: they differ by at most {error:.1e}, absolute or relative. \
             If the statement allows that much, pass what it allows, as in --tolerance 1e{}.",
            error.log10().ceil().max(-9.0)
        )),
        _ => None,
    });
    Ok(())
}

fn sorted_tokens(output: &str) -> Vec<&str> {
    let mut tokens = Vec::from_iter(output.split_ascii_whitespace());
    tokens.sort_unstable();
    tokens
}

/// Whether each number that differs is the right one, rounded to the digits that were printed.
fn is_rounded(expected: &str, actual: &str) -> bool {
    let is_rounding_of = |right: &str, given: &str| {
        let (digits, exponent) = given.split_once(['e', 'E']).unwrap_or((given, "0"));
        let decimals = digits
            .split_once('.')
            .map_or(0, |(_, decimals)| decimals.len());
        let last_place = 10_f64.powi(
            exponent
                .parse::<i32>()
                .ok()?
                .saturating_sub(decimals as i32),
        );
        let error = (right.parse::<f64>().ok()? - given.parse::<f64>().ok()?).abs();
        Some(error <= last_place * 0.501)
    };
    let mut pairs = expected
        .split_ascii_whitespace()
        .zip(actual.split_ascii_whitespace());
    pairs.all(|(right, given)| right == given || is_rounding_of(right, given) == Some(true))
}

/// `None` unless the outputs differ in numbers alone. Two different integers are never near.
fn largest_error(expected: &str, actual: &str) -> Option<f64> {
    let mut given_tokens = actual.split_ascii_whitespace();
    let mut largest: f64 = 0.0;
    for right in expected.split_ascii_whitespace() {
        let given = given_tokens.next()?;
        let is_real = |token: &str| token.contains(['.', 'e', 'E']);
        let is_same_integer = right
            .parse::<i128>()
            .is_ok_and(|right| given.parse() == Ok(right));
        if right != given && !is_same_integer {
            largest = largest
                .max(relative_error(right, given).filter(|_| is_real(right) || is_real(given))?);
        }
    }
    given_tokens.next().is_none().then_some(largest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_few_digits_are_told_from_a_wrong_number() {
        assert!(is_rounded("1.41421356 2828427124.7", "1.41421 2.82843e+09"));
        assert!(!is_rounded("1.41421356", "1.41423") && !is_rounded("1.41421356", "1.41421000"));
    }

    #[test]
    fn only_real_numbers_can_be_near() {
        assert_eq!(largest_error("x 0.6 7", "x 0.6000 07"), Some(0.0));
        assert_eq!(largest_error("0.5", "0.75"), Some(0.25));
        for actual in ["1000000001", "x", "", "1000000000 1"] {
            assert_eq!(largest_error("1000000000", actual), None);
        }
    }
}
