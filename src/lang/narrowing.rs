//! Makes a C or C++ program stop where a 64-bit value loses bits on its way into an `int`.
//!
//! GCC has no sanitizer for that, but it can list the places. Each is wrapped in a check.

use super::step::{Builder, Step};
use anyhow::Result;
use serde::Deserialize;
use std::ops::Range;

/// With these GCC prints its warnings as one line of JSON, and builds nothing.
const LISTING_OPTIONS: [&str; 3] = ["-fsyntax-only", "-Wconversion", "-fdiagnostics-format=json"];
/// Unsigned types are left out: hashes and `size() - 1` are meant to wrap.
const WIDE_TYPES: [&str; 2] = ["long int", "long long int"];
/// It words its report as UBSan does, so that one reader serves both.
const CHECK: &str = r#"#include <stdio.h>
static long long banrye_fit(const char *file, int line, long long value) {
    if (value != (int)value) {
        fprintf(stderr, "%s:%d: runtime error: %lld does not fit in an int\n", file, line, value);
        __builtin_trap();
    }
    return value;
}
#line 1
"#;
const CALL: &str = "banrye_fit(__FILE__, __LINE__, ";

#[derive(Deserialize)]
struct Warning {
    message: String,
    locations: Vec<Location>,
}

/// An expression. Its ends are left out where they are at its caret.
#[derive(Deserialize)]
struct Location {
    caret: Position,
    start: Option<Position>,
    finish: Option<Position>,
}

#[derive(Deserialize)]
struct Position {
    file: String,
    line: usize,
    #[serde(rename = "byte-column")]
    column: usize,
}

impl Warning {
    /// It reads "conversion from 'll' {aka 'long long int'} to 'int' may change value".
    fn is_narrowing(&self) -> bool {
        let real_type = |words: &str| words.rsplit(['\'', '‘', '’']).nth(1).map(str::to_owned);
        let Some((from, to)) = self.message.split_once(" to ") else {
            return false;
        };
        self.message.ends_with("may change value")
            && real_type(from).is_some_and(|name| WIDE_TYPES.contains(&name.as_str()))
            && real_type(to).as_deref() == Some("int")
    }
}

impl Position {
    fn offset_in(&self, source: &str) -> usize {
        let earlier = source
            .split_inclusive('\n')
            .take(self.line.saturating_sub(1));
        earlier.map(str::len).sum::<usize>() + self.column.saturating_sub(1)
    }
}

/// New text for a range of the source.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Edit {
    start: usize,
    end: usize,
    text: String,
}

/// The edits that open and close the check of one expression, whose operator is at `caret`.
fn edits_for(source: &str, range: Range<usize>, caret: usize) -> Option<[Edit; 2]> {
    let edit = |start, end, text: &str| Edit {
        start,
        end,
        text: text.to_owned(),
    };
    let Range { start, end } = range;
    // The place of a macro's value is just its name.
    if source.get(end..)?.trim_start().starts_with('(') {
        return None;
    }
    let (target, rest) = (source.get(start..caret)?, source.get(caret..end)?);
    if !["+=", "-=", "*="].iter().any(|it| rest.starts_with(it)) {
        return Some([edit(start, start, CALL), edit(end, end, ")")]);
    }
    // `a += b` becomes `a = fit(a + (b))`, which works out `a` twice.
    let is_repeatable = !["++", "--", "(", "\n"].iter().any(|it| target.contains(it));
    let opening = format!("= {CALL}{target} {} (", &rest[..1]);
    is_repeatable.then(|| [edit(caret, caret + 2, &opening), edit(end, end, "))")])
}

/// The step that builds a program, with checks in its source. `None` if there is nothing to check.
pub(super) fn checked_step(step: Step, builder: &dyn Builder) -> Result<Option<Step>> {
    let launch = step.launch.clone().map(|it| it.args(LISTING_OPTIONS));
    let listing = builder.ask(Step {
        launch,
        ..step.clone()
    })?;
    let text = checked(&step.text, &step.file_name, &listing);
    Ok(text.map(|text| Step { text, ..step }))
}

/// `source` with a check at each place that GCC's `listing` has for the file `name`.
fn checked(source: &str, name: &str, listing: &str) -> Option<String> {
    let mut lines = listing.lines();
    let warnings: Vec<Warning> = lines.find_map(|line| serde_json::from_str(line).ok())?;
    let narrowings = warnings.iter().filter(|warning| warning.is_narrowing());
    let locations = narrowings.filter_map(|warning| warning.locations.first());
    let mut edits = Vec::new();
    for Location {
        caret,
        start,
        finish,
    } in locations.filter(|it| it.caret.file == name)
    {
        let [start, last] = [start, finish].map(|end| end.as_ref().unwrap_or(caret));
        let range = start.offset_in(source)..last.offset_in(source) + 1;
        edits.extend(edits_for(source, range, caret.offset_in(source)));
    }
    // A template is warned of once for each use.
    edits.sort();
    edits.dedup();
    let mut text = source.to_owned();
    let mut edits = edits.concat();
    edits.sort_by_key(|edit| std::cmp::Reverse((edit.start, edit.end)));
    for Edit {
        start,
        end,
        text: new,
    } in &edits
    {
        text.replace_range(start..end, new);
    }
    (!edits.is_empty()).then(|| CHECK.to_owned() + &text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn warning(from: &str, start: usize, caret: usize, finish: usize) -> serde_json::Value {
        let at = |column| serde_json::json!({"file": "m.c", "line": 2, "byte-column": column});
        serde_json::json!({
            "message": format!("conversion from {from} to 'int' may change value"),
            "locations": [{"start": at(start), "caret": at(caret), "finish": at(finish)}],
        })
    }

    fn body(source: &str, warnings: &[serde_json::Value]) -> Option<String> {
        let text = checked(source, "m.c", &serde_json::to_string(warnings).unwrap())?;
        Some(text.strip_prefix(CHECK)?.replace(CALL, "fit("))
    }

    #[test]
    fn each_narrowing_is_wrapped_once() {
        let wide = "'ll' {aka 'long long int'}";
        let twice = [warning(wide, 5, 6, 7), warning(wide, 5, 6, 7)];
        assert_eq!(body("\na = b*c;", &twice).unwrap(), "\na = fit(b*c);");
        assert_eq!(
            body("\na[i] *= b+c;", &[warning(wide, 1, 6, 11)]).unwrap(),
            "\na[i] = fit(a[i]  * ( b+c));"
        );
        assert_eq!(body("\na[i++] += b;", &[warning(wide, 1, 8, 11)]), None);
        assert_eq!(body("\na = M(b);", &[warning(wide, 5, 5, 5)]), None);
        let size = warning("'long unsigned int'", 5, 5, 5);
        assert_eq!(body("\na = b;", &[size]), None);
    }
}
