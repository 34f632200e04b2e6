//! An input that counts several test cases of different lengths. The validator
//! tells where each ends, by accepting it as an input of one case.

use super::document::integer;
use crate::problem::Trials;
use crate::reduce::halvings;
use anyhow::Result;
use std::ops::Range;

const MAX_PROBES_PER_CASE: usize = 60;
const MAX_PROBES: usize = 600;

fn joined(cases: &[String], gone: Range<usize>) -> String {
    format!(
        "{}\n{}{}",
        cases.len() - gone.len(),
        cases[..gone.start].concat(),
        cases[gone.end..].concat()
    )
}

/// `None` if the text is not of this kind, or if each case is one line.
fn split(text: &str, is_valid: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    let count = usize::try_from(integer(lines.first()?.trim_end())?).ok()?;
    lines.remove(0);
    if !(2..lines.len()).contains(&count) {
        return None;
    }
    let widths: Vec<_> = lines.iter().map(|line| line.split(' ').count()).collect();
    let (mut cases, mut start, mut probes) = (Vec::new(), 0, 0);
    while cases.len() + 1 < count {
        // A case opens with a line like the first case's.
        let ends = (start + 1..lines.len()).filter(|&end| widths[end] == widths[0]);
        let end = ends
            .take(MAX_PROBES_PER_CASE.min(MAX_PROBES - probes))
            .find(|&end| {
                probes += 1;
                is_valid(&format!("1\n{}", lines[start..end].concat()))
            })?;
        cases.push(lines[start..end].concat());
        start = end;
    }
    cases.push(lines[start..].concat());
    Some(cases)
}

/// Drops whole cases for as long as the rest still fails.
pub fn drop_cases(
    text: String,
    is_valid: impl Fn(&str) -> bool,
    trials: &mut dyn Trials,
) -> Result<String> {
    let Some(mut cases) = split(&text, is_valid) else {
        return Ok(text);
    };
    while cases.len() > 1 {
        let found =
            trials.first_failing(&mut halvings(cases.len()).map(|gone| joined(&cases, gone)))?;
        let is_found = |gone: &Range<usize>| Some(joined(&cases, gone.clone())) == found;
        let Some(gone) = found
            .as_ref()
            .and_then(|_| halvings(cases.len()).find(is_found))
        else {
            break;
        };
        cases.drain(gone);
    }
    Ok(joined(&cases, 0..0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case is a count, and that many lines.
    fn is_valid(text: &str) -> bool {
        let mut numbers = text.lines().map(|line| line.parse::<usize>().unwrap());
        let has_cases = (0..numbers.next().unwrap()).all(|_| {
            numbers
                .next()
                .is_some_and(|count| numbers.by_ref().take(count).count() == count)
        });
        has_cases && numbers.next().is_none()
    }

    struct FailsOnSeven;

    impl Trials for FailsOnSeven {
        fn first_failing(
            &mut self,
            mut candidates: &mut dyn Iterator<Item = String>,
        ) -> Result<Option<String>> {
            Ok((&mut candidates).find(|text| is_valid(text) && text.contains('7')))
        }

        fn spare_runs(&self) -> usize {
            0
        }
    }

    #[test]
    fn a_case_in_the_middle_is_isolated() {
        let text = "4\n2\n1\n1\n3\n9\n7\n9\n1\n5\n0\n";
        assert_eq!(
            drop_cases(text.into(), is_valid, &mut FailsOnSeven).unwrap(),
            "1\n3\n9\n7\n9\n"
        );
    }

    #[test]
    fn other_inputs_are_left_alone() {
        for text in ["", "3\n", "2\n5\n7\n", "2 2\n1\n7\n1\n", "2\n9\n7\n9\n"] {
            assert_eq!(split(text, is_valid), None, "{text:?}");
        }
    }
}
