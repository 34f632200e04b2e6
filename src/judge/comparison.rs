//! Compares an output with the right one, by as much of the judge's rule as is known.

use super::{Difference, Judge, Spacing, Tolerance, could_both_be_right, spacing};
use crate::model::{Cancel, Check, DoubtKind, Question, Site};
use anyhow::{Context, Result, bail};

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
    /// With one, spacing counts only if it must be exact.
    pub tolerance: Option<Tolerance>,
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

    /// That of an ICPC package's default output validator, given these flags.
    pub fn of_icpc_flags(flags: &[String]) -> Result<Self> {
        let mut comparison = Self::of_site(Site::Kattis);
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let mut error = || {
                let error = flags.next().and_then(|word| word.parse().ok());
                let is_usable = |error: &f64| error.is_finite() && *error >= 0.0;
                error
                    .filter(is_usable)
                    .with_context(|| format!("{flag} needs a number after it"))
            };
            let tolerance = &mut comparison.tolerance;
            match flag.as_str() {
                "case_sensitive" => comparison.letter_case = Some(LetterCase::Counts),
                "space_change_sensitive" => comparison.spacing = Some(Spacing::Exact),
                "float_tolerance" => *tolerance = Some(Tolerance::either(error()?)),
                "float_absolute_tolerance" => tolerance.get_or_insert_default().absolute = error()?,
                "float_relative_tolerance" => tolerance.get_or_insert_default().relative = error()?,
                _ => bail!("the default output validator has no flag {flag}"),
            }
        }
        Ok(comparison)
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
                    .is_some_and(|error| error.allows(right, given))
        })
    }

    /// For outputs whose tokens agree.
    fn check_spacing(&self, expected: &str, actual: &str) -> Check {
        let is_alike = || {
            spacing::is_same_on_boj(&expected.to_ascii_lowercase(), &actual.to_ascii_lowercase())
        };
        match self.spacing {
            Some(Spacing::Exact) if spacing::exact_difference(expected, actual).is_some() => {
                Check::Wrong(None)
            }
            Some(Spacing::Exact) => Check::Right,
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
                Check::Wrong(_) if self.spacing == Some(Spacing::Exact) => {
                    spacing::exact_difference(expected, actual)
                }
                Check::Wrong(_) => spacing::difference_on_boj(expected, actual),
                _ => None,
            })
    }

    fn tolerance(&self) -> Option<f64> {
        self.tolerance.map(|it| it.absolute.max(it.relative))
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
    fn each_icpc_flag_changes_only_its_own_rule() {
        let outputs = [
            "OK 100 0\n",
            "ok  100 0\n",
            "ok 100 0",
            "ok 101 0\n",
            "ok 100 0.01\n",
        ];
        let accepted = |flags: &str| {
            let flags = Vec::from_iter(flags.split_whitespace().map(String::from));
            let comparison = Comparison::of_icpc_flags(&flags)?;
            anyhow::Ok(outputs.map(|it| u8::from(check(&comparison, "ok 100 0\n", it) != "wrong")))
        };
        for (flags, expected) in [
            ("", [1, 1, 1, 0, 0]),
            ("case_sensitive", [0, 1, 1, 0, 0]),
            ("space_change_sensitive", [1, 0, 0, 0, 0]),
            ("float_relative_tolerance 0.02", [1, 1, 1, 1, 0]),
            ("float_absolute_tolerance 0.02", [1, 1, 1, 0, 1]),
            (
                "float_tolerance 2E-2 space_change_sensitive",
                [1, 0, 0, 1, 1],
            ),
        ] {
            assert_eq!(accepted(flags).unwrap(), expected, "{flags}");
        }
        assert!(accepted("float_tolerance").is_err() && accepted("sensitive").is_err());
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
