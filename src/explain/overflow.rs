//! A wrong number that is the right one wrapped round.

use crate::model::Verdict;
use crate::problem::{Diagnosis, Inquiry};
use anyhow::Result;

/// Eight bits are left out: one wrong answer in 256 would fit by chance.
const WIDTHS: [u32; 3] = [64, 32, 16];

pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    let failure = inquiry.failure;
    let given = failure.outcome.stdout.split_ascii_whitespace();
    let mut pairs = failure
        .task
        .expected_text()
        .split_ascii_whitespace()
        .zip(given);
    if failure.verdict == Verdict::WrongAnswer
        && let Some((right, wrong)) = pairs.find(|(right, wrong)| right != wrong)
        && let Some(bits) = wrapping_width(right, wrong, inquiry.problem.about.no_answer.text)
    {
        diagnosis.remarks.push(format!(
            "{wrong} is what {right} becomes in a {bits}-bit integer, so look for an overflow."
        ));
    }
    Ok(())
}

fn wrapping_width(right: &str, wrong: &str, no_answer: &str) -> Option<u32> {
    if wrong == no_answer {
        return None;
    }
    let right: i128 = right.parse().ok()?;
    let wrong: i128 = wrong.parse().ok()?;
    WIDTHS.into_iter().find(|&bits| {
        let signed_range = -(1 << (bits - 1))..1 << (bits - 1);
        let as_unsigned = right.rem_euclid(1 << bits);
        let is_wrapped = wrong == as_unsigned
            || (signed_range.contains(&wrong) && wrong == as_unsigned - (1 << bits));
        is_wrapped && right != wrong && !signed_range.contains(&right)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_wrapped_number_is_called_an_overflow() {
        let cases = [
            ("65582", "46", Some(16)),
            ("32859", "-32677", Some(16)),
            ("5000000000", "705032704", Some(32)),
            ("-2147483649", "2147483647", Some(32)),
            ("9223372036854775808", "-9223372036854775808", Some(64)),
            ("65535", "-1", None),
            ("46", "65582", None),
            ("40000", "040000", None),
            ("65582", "47", None),
            ("YES", "NO", None),
        ];
        for (right, wrong, bits) in cases {
            assert_eq!(wrapping_width(right, wrong, "-1"), bits, "{wrong}");
        }
    }
}
