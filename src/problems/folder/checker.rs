//! Judges an output, with a folder's checker or without one.

use super::part::{Part, died_of_own_bug};
use crate::model::outcome::End;
use crate::model::text;
use crate::problem::Check;
use crate::runner::Extras;
use anyhow::{Result, bail};

pub fn compare(input: &str, expected: &str, actual: &str, is_special_judge: bool) -> Result<Check> {
    let verdict = Check::by_tokens(expected, actual);
    if verdict != Check::Right && is_special_judge {
        bail!(
            "cannot judge an output that differs from the reference's: metadata.yaml says isSpecialJudge, so several may be right, and the folder has no checker. The input was:\n{}",
            text::excerpt(input)
        );
    }
    Ok(verdict)
}

pub fn check(checker: &Part, input: &str, expected: &str, actual: &str) -> Result<Check> {
    let verdict = ask(checker, input, expected, actual)?;
    // A checker that rejects everything must not accuse anyone.
    if verdict != Check::Right
        && let Check::Wrong(reason) = ask(checker, input, expected, expected)?
    {
        let reason = reason.unwrap_or("no reason given".into());
        bail!(
            "the checker {} is broken, or the reference is: it rejects the reference's own output ({reason}) on this input:\n{}",
            checker.name,
            text::excerpt(input)
        );
    }
    Ok(verdict)
}

/// Checkers in this layout count on getting no space at the end of a line, and nothing after the last token.
fn trimmed(output: &str) -> String {
    output
        .trim_ascii_end()
        .lines()
        .map(str::trim_ascii_end)
        .collect::<Vec<_>>()
        .join("\n")
}

fn ask(checker: &Part, input: &str, expected: &str, actual: &str) -> Result<Check> {
    let files = [
        ("input", input),
        ("output", &*trimmed(actual)),
        ("answer", &*trimmed(expected)),
    ];
    let outcome = checker.run(
        "",
        &Extras {
            arguments: &["input", "output", "answer", "/dev/stdout"],
            files: &files,
        },
    )?;
    let reason = [&outcome.stdout, &outcome.stderr]
        .map(|words| words.trim())
        .into_iter()
        .find(|words| !words.is_empty());
    match outcome.end {
        End::Finished => Ok(Check::Right),
        End::Status(1 | 2) if !died_of_own_bug(&outcome) => {
            let last_words = |words| text::clip(text::tail(words, 1), 300).into_owned();
            Ok(Check::Wrong(
                match outcome.stderr.contains("Traceback (most recent call last)") {
                    true => Some(format!(
                        "it crashed on this output, which counts as wrong: {}",
                        last_words(&outcome.stderr)
                    )),
                    false => reason.map(last_words),
                },
            ))
        }
        _ => bail!(checker.breakdown(
            &outcome,
            reason.map(|words| format!("({})", text::clip(words, 200))),
            input
        )),
    }
}
