//! A number that is 1 in every example may count the lines after it. No layout can tell, so an
//! input is made in which it is 2.

use anyhow::Result;

/// Counts stand near the top, and so does the start of what they count.
const LINES_TRIED: usize = 4;
const PLACES_TRIED: usize = 4;

/// The shortest example, with one such number made 2.
pub struct Doubling<'a> {
    pub original: &'a str,
    /// Nothing else has changed.
    pub miscounted: &'a str,
    /// Its last lines come twice.
    pub doubled: &'a str,
}

/// A new example, from the first doubling that `is_right`.
pub fn doubled_example(
    examples: &[&str],
    is_right: impl Fn(&Doubling) -> Result<bool>,
) -> Result<Option<String>> {
    let Some(&original) = examples.iter().min_by_key(|example| example.len()) else {
        return Ok(None);
    };
    let lines = Vec::from_iter(original.lines());
    let is_always_one = |line: usize, place: usize| {
        let is_one = |example: &&str| {
            let tokens = example.lines().nth(line).unwrap_or_default();
            tokens.split(' ').nth(place) == Some("1")
        };
        examples.iter().all(is_one)
    };
    let text_of = |lines: &[&str]| String::from_iter(lines.iter().flat_map(|line| [line, "\n"]));
    for line in 0..LINES_TRIED {
        for place in (0..PLACES_TRIED).filter(|&place| is_always_one(line, place)) {
            let mut tokens = Vec::from_iter(lines[line].split(' '));
            tokens[place] = "2";
            let changed = tokens.join(" ");
            let mut miscounted = lines.clone();
            miscounted[line] = &changed;
            let miscounted = &text_of(&miscounted);
            for start in (line + 1..lines.len()).take(LINES_TRIED) {
                let doubled = miscounted.clone() + &text_of(&lines[start..]);
                let doubling = Doubling {
                    original,
                    miscounted,
                    doubled: &doubled,
                };
                if is_right(&doubling)? {
                    return Ok(Some(doubled));
                }
            }
        }
    }
    Ok(None)
}
