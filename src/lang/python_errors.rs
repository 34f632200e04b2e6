//! Reads what Python says when a program fails.

use super::language::ONE_FILE;
use crate::model::Outcome;

pub const TRACEBACK: &str = "Traceback (most recent call last)";

/// Bad text may well cause a `ValueError` or an `IndexError` in its reader, but not these.
const OWN_BUGS: [&str; 6] = [
    "NameError",
    "UnboundLocalError",
    "AttributeError",
    "ImportError",
    "ModuleNotFoundError",
    "FileNotFoundError",
];

pub fn failed_to_start(outcome: &Outcome) -> bool {
    let stderr = &outcome.stderr;
    let is_syntax_error = stderr.contains("  File \"")
        && ["\nSyntaxError", "\nIndentationError"]
            .iter()
            .any(|sign| stderr.contains(sign));
    let is_missing = stderr.contains("can't open file") || stderr.contains(": No module named");
    (is_syntax_error || is_missing) && !stderr.contains(TRACEBACK)
}

pub fn crashed_by_own_bug(outcome: &Outcome) -> bool {
    // A pattern that does not match gives `None`, which is the text's doing.
    let mut lines = outcome
        .stderr
        .lines()
        .filter(|line| !line.contains("'NoneType' object"));
    lines.any(|line| OWN_BUGS.iter().any(|sign| line.starts_with(sign)))
}

pub fn advice(outcome: &Outcome) -> Option<&'static str> {
    if outcome.stderr.contains("ModuleNotFoundError") {
        Some(ONE_FILE)
    } else if outcome.stderr.contains("EOFError") {
        Some("The program read past the end of its input.")
    } else {
        None
    }
}

/// The lines of the last traceback: its frames, which are indented, and then the error.
fn last_traceback(stderr: &str) -> Option<(Vec<&str>, &str)> {
    let (_, traceback) = stderr.rsplit_once(TRACEBACK)?;
    let lines: Vec<_> = traceback.lines().skip(1).collect();
    let error = lines.iter().position(|line| !line.starts_with(' '))?;
    Some((lines[..error].to_vec(), lines[error]))
}

pub fn failed_assertion(stderr: &str, _source: &str) -> Option<String> {
    let (frames, error) = last_traceback(stderr)?;
    if let Some(message) = error.strip_prefix("AssertionError")?.strip_prefix(": ") {
        return Some(message.to_owned());
    }
    let place = frames
        .iter()
        .rposition(|line| line.starts_with("  File "))?;
    let statement = frames.get(place + 1).unwrap_or(&frames[place]);
    Some(statement.trim().to_owned())
}

/// A name that a module lacks counts too, since a judge's Python may be newer than this one.
pub fn missing_module(outcome: &Outcome) -> Option<String> {
    let (_, error) = last_traceback(&outcome.stderr)?;
    let mut quoted = error.split('\'').skip(1).step_by(2);
    if error.starts_with("ModuleNotFoundError") {
        quoted.next().map(str::to_owned)
    } else if error.starts_with("ImportError: cannot import name") {
        let (name, module) = quoted.next().zip(quoted.next())?;
        Some(format!("{module}.{name}"))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn traceback(statement: &str, error: &str) -> String {
        format!("{TRACEBACK}:\n  File \"a.py\", line 2\n    {statement}\n    ^^^\n{error}\n")
    }

    #[test]
    fn an_assertion_gives_its_message_or_else_its_line() {
        let said = |error| failed_assertion(&traceback("assert a < b", error), "");
        assert_eq!(said("AssertionError: too big").as_deref(), Some("too big"));
        assert_eq!(said("AssertionError").as_deref(), Some("assert a < b"));
        assert_eq!(said("IndexError: AssertionError"), None);
    }

    #[test]
    fn only_an_import_that_ended_the_run_is_missing() {
        let missing = |stderr| {
            missing_module(&Outcome {
                stderr,
                ..Outcome::default()
            })
        };
        let absent = traceback("import a", "ModuleNotFoundError: No module named 'a'");
        let newer = traceback(
            "",
            "ImportError: cannot import name 'batched' from 'itertools'",
        );
        assert_eq!(missing(absent.clone()).as_deref(), Some("a"));
        assert_eq!(missing(newer).as_deref(), Some("itertools.batched"));
        assert_eq!(
            missing(absent + &traceback("1 / 0", "ZeroDivisionError")),
            None
        );
    }
}
