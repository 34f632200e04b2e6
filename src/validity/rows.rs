//! Tells tests of one line each from the items of one list. They are laid out alike, so only the
//! answers can show which they are.

use super::TextFormat;
use anyhow::Result;
use std::sync::Arc;

/// Every pair of this many rows is tried.
const ROWS: usize = 4;

/// Gives an input's right output, if a reference knows it.
type Answerer<'a> = &'a dyn Fn(&str) -> Result<Option<Arc<str>>>;

impl TextFormat {
    /// For an input that is a count, and then that many lines.
    pub(super) fn are_rows_tests(&self, input: &str) -> Result<bool> {
        let texts = self.example_texts().into_iter().chain([input]);
        let mut rows = Vec::new();
        for row in texts.flat_map(|text| text.lines().skip(1)) {
            if rows.len() < ROWS && !rows.contains(&row) {
                rows.push(row);
            }
        }
        are_independent(&rows, &|input| self.answer(input))
    }
}

/// Whether each row adds the same to the answer, whichever row stands before it.
fn are_independent(rows: &[&str], answer: Answerer) -> Result<bool> {
    let mut first_additions = None;
    for first in rows {
        let Some(alone) = answer(&format!("1\n{first}\n"))? else {
            return Ok(false);
        };
        let mut additions = Vec::new();
        for second in rows {
            let both = answer(&format!("2\n{first}\n{second}\n"))?.unwrap_or_default();
            match both.strip_prefix(&*alone) {
                Some(added) if !added.trim().is_empty() => additions.push(added.to_owned()),
                _ => return Ok(false),
            }
        }
        if *first_additions.get_or_insert_with(|| additions.clone()) != additions {
            return Ok(false);
        }
    }
    Ok(rows.len() > 1)
}

#[cfg(test)]
mod tests {
    use super::are_independent;

    fn are_tests(solve: fn(Vec<u32>) -> Vec<String>) -> bool {
        let answer = |input: &str| {
            let rows = input.lines().skip(1).map(|row| row.parse().unwrap());
            Ok(Some((solve(rows.collect()).join("\n") + "\n").into()))
        };
        are_independent(&["3", "1", "2"], &answer).unwrap()
    }

    #[test]
    fn rows_are_tests_only_if_each_is_answered_by_itself() {
        assert!(are_tests(|rows| {
            let cases = rows.iter().enumerate();
            Vec::from_iter(cases.map(|(at, row)| format!("Case #{at}: {}", row * row)))
        }));
        assert!(!are_tests(|rows| vec![
            rows.iter().sum::<u32>().to_string()
        ]));
        assert!(!are_tests(|mut rows| {
            rows.sort();
            Vec::from_iter(rows.iter().map(u32::to_string))
        }));
        assert!(!are_tests(|rows| {
            let least = (1..=rows.len()).flat_map(|end| rows[..end].iter().min());
            Vec::from_iter(least.map(u32::to_string))
        }));
    }
}
