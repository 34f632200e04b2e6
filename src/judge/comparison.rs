//! Compares an output with the right one, by as much of the judge's rule as is known.

use super::{Difference, Judge, Spacing, could_both_be_right, spacing, tolerance};
use crate::model::{Cancel, Check, DoubtKind, Question, Site};
use anyhow::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetterCase {
    Counts,
    Ignored,
}

/// Each rule is `None` if nobody stated it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub spacing: Option<Spacing>,
    pub letter_case: Option<LetterCase>,
    /// The most that two numbers may differ by, absolute or relative. Spacing then never counts.
    pub tolerance: Option<f64>,
    /// What shows that several answers are right.
    pub several_answers: Option<String>,
}

impl Comparison {
    /// What a judge does for every problem that has no checker of its own.
    pub fn of_site(site: Site) -> Self {
        let (spacing, letter_case) = match site {
            Site::Boj => (Spacing::Boj, Some(LetterCase::Counts)),
            Site::AtCoder => (Spacing::Tokens, Some(LetterCase::Counts)),
            Site::Kattis => (Spacing::Tokens, Some(LetterCase::Ignored)),
            // Its usual checker for YES and NO takes any case, and the one for words does not.
            Site::Codeforces => (Spacing::Tokens, None),
        };
        Self {
            spacing: Some(spacing),
            letter_case,
            ..Self::default()
        }
    }

    /// These rules, with each gap filled from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            spacing: self.spacing.or(other.spacing),
            letter_case: self.letter_case.or(other.letter_case),
            tolerance: self.tolerance.or(other.tolerance),
            several_answers: self.several_answers.or(other.several_answers),
        }
    }

    fn token_difference(
        &self,
        expected: &str,
        actual: &str,
        case: LetterCase,
    ) -> Option<Difference> {
        Difference::between(expected, actual, |right, given| {
            right == given
                || (case == LetterCase::Ignored && right.eq_ignore_ascii_case(given))
                || self
                    .tolerance
                    .is_some_and(|error| tolerance::is_within(error, right, given))
        })
    }

    /// For outputs whose tokens agree.
    fn check_spacing(&self, expected: &str, actual: &str) -> Check {
        let is_alike = || {
            spacing::is_same_on_boj(&expected.to_ascii_lowercase(), &actual.to_ascii_lowercase())
        };
        match self.spacing {
            _ if self.tolerance.is_some() => Check::Right,
            _ if is_alike() => Check::Right,
            Some(Spacing::Boj) => Check::Wrong(None),
            Some(Spacing::Tokens) | None => Check::Respaced,
        }
    }

    /// For outputs whose tokens differ by more than letter case.
    fn check_other_answer(&self, expected: &str, actual: &str) -> Check {
        let Some(evidence) = &self.several_answers else {
            return Check::Wrong(None);
        };
        if !could_both_be_right(expected, actual) {
            return Check::Wrong(None);
        }
        // The first word is most often a count or a best value, which only one number can be.
        let starts_alike =
            expected.split_ascii_whitespace().next() == actual.split_ascii_whitespace().next();
        Check::Unsure(Question {
            kind: DoubtKind::SeveralAnswers,
            distance: starts_alike.into(),
            text: format!(
                "several answers may be right ({evidence}); is this output one of them? Pass \
                 --checker PROGRAM to decide; `banrye init . --template check` writes one to fill in"
            ),
        })
    }
}

impl Judge for Comparison {
    fn check(&self, _: &str, expected: &str, actual: &str, _: &Cancel) -> Result<Check> {
        if expected == actual {
            return Ok(Check::Right);
        }
        let agree_under = |case| self.token_difference(expected, actual, case).is_none();
        Ok(match self.letter_case {
            case if agree_under(case.unwrap_or(LetterCase::Counts)) => {
                self.check_spacing(expected, actual)
            }
            _ if !agree_under(LetterCase::Ignored) => self.check_other_answer(expected, actual),
            Some(_) => Check::Wrong(None),
            None => Check::Unsure(Question::new(
                DoubtKind::LetterCase,
                "the outputs differ in letter case alone; does the judge take any case? If so, \
                 pass --ignore-case; if not, --compare tokens",
            )),
        })
    }

    fn locate(&self, expected: &str, actual: &str) -> Option<Difference> {
        // Where letter case may not count, any other difference says more.
        let case = self.letter_case.unwrap_or(LetterCase::Ignored);
        self.token_difference(expected, actual, case)
            .or_else(|| match self.letter_case {
                None => self.token_difference(expected, actual, LetterCase::Counts),
                Some(_) => None,
            })
            .or_else(|| match self.check_spacing(expected, actual) {
                Check::Wrong(_) => spacing::difference_on_boj(expected, actual),
                _ => None,
            })
    }

    fn tolerance(&self) -> Option<f64> {
        self.tolerance
    }

    fn allows_any_length(&self) -> bool {
        self.tolerance.is_some() || self.several_answers.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(comparison: &Comparison, expected: &str, actual: &str) -> &'static str {
        match comparison
            .check("", expected, actual, &Cancel::never())
            .unwrap()
        {
            Check::Right => "right",
            Check::Respaced => "respaced",
            Check::Wrong(_) => "wrong",
            Check::Unsure(_) | Check::RefusesReference(_) => "unsure",
        }
    }

    #[test]
    fn letter_case_and_spacing_follow_the_judge() {
        let expected = [
            (None, ["unsure", "respaced", "wrong"]),
            (Some(Site::AtCoder), ["wrong", "respaced", "wrong"]),
            (Some(Site::Boj), ["wrong", "wrong", "wrong"]),
            (Some(Site::Codeforces), ["unsure", "respaced", "wrong"]),
            (Some(Site::Kattis), ["right", "respaced", "wrong"]),
        ];
        for (site, results) in expected {
            let comparison = site.map(Comparison::of_site).unwrap_or_default();
            let outputs = ["No 1\n", " NO  1\n", "No 2\n"];
            let found = outputs.map(|actual| check(&comparison, "NO 1\n", actual));
            assert_eq!(found, results, "{site:?}");
        }
    }

    #[test]
    fn a_difference_of_case_hides_no_other() {
        let difference = Comparison::default().locate("NO YES", "No No").unwrap();
        assert_eq!(difference.actual.token, 2);
    }

    #[test]
    fn of_several_answers_only_the_verdict_can_be_wrong() {
        let comparison = Comparison {
            several_answers: Some("it says so".into()),
            ..Comparison::default()
        };
        let outputs = ["YES\n1 2\n", "YES\n2 1\n", "NO\n"];
        let found = outputs.map(|actual| check(&comparison, "YES\n1 2\n", actual));
        assert_eq!(found, ["right", "unsure", "wrong"]);
    }
}
