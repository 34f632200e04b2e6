//! Asks a checker program, called as testlib's are.

use super::{Judge, Task};
use crate::exec::policy::Care;
use crate::exec::{GivenFile, Io, Trusted};
use crate::model::{Cancel, Check, End, Outcome, text};
use crate::sys;
use anyhow::{Result, bail};
use std::sync::Arc;

/// testlib's statuses for a wrong answer, a presentation error, extra output and missing output.
const WRONG: [i32; 4] = [1, 2, 4, 8];
/// testlib's status for `quitp`, whose message starts with the score.
const POINTS: i32 = 7;
/// `_pc(n)` exits with this plus n, as we build it.
const PARTIAL_BASE: i32 = 50;
const LONGEST_REASON: usize = 300;

/// What a checker says of one output.
pub enum Ruling {
    Accepted,
    Scored { points: f64, reason: Option<String> },
    Rejected(Option<String>),
}

impl Ruling {
    /// `None` if the run is no ruling, but the program's own failure.
    pub fn of(program: &Trusted, outcome: &Outcome, words: Option<&str>) -> Option<Self> {
        let last_line = |words| text::clip(text::tail(words, 1), LONGEST_REASON).into_owned();
        let reason = words.map(last_line);
        match outcome.end {
            End::Finished => Some(Self::Accepted),
            _ if program.crashed_by_own_bug(outcome) => None,
            End::Status(status) if WRONG.contains(&status) && program.threw(outcome) => {
                let error = last_line(&outcome.stderr);
                Some(Self::Rejected(Some(format!(
                    "it crashed on this output, which counts as wrong: {error}"
                ))))
            }
            End::Status(status) if WRONG.contains(&status) => Some(Self::Rejected(reason)),
            End::Status(POINTS) => {
                let mut words = words.unwrap_or_default().split_whitespace();
                let points = words.find_map(|word| word.parse().ok()).unwrap_or(0.0);
                Some(Self::Scored { points, reason })
            }
            End::Status(status @ PARTIAL_BASE..) if !program.threw(outcome) => Some(Self::Scored {
                points: f64::from(status - PARTIAL_BASE),
                reason,
            }),
            _ => None,
        }
    }

    /// Why the output is not simply right.
    pub fn complaint(self) -> Option<String> {
        match self {
            Self::Accepted => None,
            Self::Rejected(reason) => reason,
            Self::Scored { points, reason } => {
                let reason = reason
                    .map(|reason| format!(": {reason}"))
                    .unwrap_or_default();
                Some(format!("only partial credit ({points}){reason}"))
            }
        }
    }
}

pub struct Checker(pub Arc<Trusted>);

/// Checkers count on getting no space at the end of a line, and nothing after the last token.
fn trimmed(output: &str) -> String {
    let lines: Vec<_> = output
        .trim_ascii_end()
        .lines()
        .map(str::trim_ascii_end)
        .collect();
    lines.join("\n")
}

impl Checker {
    fn ask(&self, input: &str, expected: &str, actual: &str, cancel: &Cancel) -> Result<Ruling> {
        let files = [
            GivenFile {
                name: "input",
                contents: input,
            },
            GivenFile {
                name: "output",
                contents: &trimmed(actual),
            },
            GivenFile {
                name: "answer",
                contents: &trimmed(expected),
            },
        ];
        let io = Io {
            arguments: &["input", "output", "answer", sys::STDOUT_PATH],
            files: &files,
            ..Io::default()
        };
        let outcome = self.0.run(io, Care::Usual, cancel)?;
        let words = [outcome.stdout.trim(), outcome.stderr.trim()]
            .into_iter()
            .find(|words| !words.is_empty());
        match Ruling::of(&self.0, &outcome, words) {
            Some(ruling) => Ok(ruling),
            None => {
                let occasion =
                    words.map(|words| format!(" ({})", text::clip(words, LONGEST_REASON)));
                bail!(
                    self.0
                        .breakdown(&outcome, &occasion.unwrap_or_default(), input)
                )
            }
        }
    }

    fn accepts_everywhere(
        &self,
        tasks: &[Task],
        spoil: fn(&str) -> String,
        cancel: &Cancel,
    ) -> bool {
        tasks.iter().all(|task| {
            let expected = task.expected_text();
            // A checker that breaks on nonsense at least does not accept it.
            matches!(
                self.ask(&task.input, expected, &spoil(expected), cancel),
                Ok(Ruling::Accepted)
            )
        })
    }
}

impl Judge for Checker {
    fn check(&self, input: &str, expected: &str, actual: &str, cancel: &Cancel) -> Result<Check> {
        let ruling = self.ask(input, expected, actual, cancel)?;
        if let Ruling::Accepted = ruling {
            return Ok(Check::Right);
        }
        // A checker that rejects everything must not accuse anyone, and one
        // that gives points sets full marks by what the reference gets.
        match (self.ask(input, expected, expected, cancel)?, &ruling) {
            (Ruling::Rejected(reason), _) => bail!(
                "{} is broken, or the reference is: it rejects the reference's own output ({}) \
                 on this input:\n{}",
                self.0.title(),
                reason.unwrap_or("no reason given".into()),
                text::excerpt(input)
            ),
            (Ruling::Scored { points: full, .. }, Ruling::Scored { points, .. })
                if full > 0.0 && *points >= full =>
            {
                Ok(Check::Right)
            }
            _ => Ok(Check::Wrong(ruling.complaint())),
        }
    }

    fn self_doubt(&self, tasks: &[Task], cancel: &Cancel) -> Result<Option<String>> {
        let as_word: fn(&str) -> String = |_| "nonsense".to_owned();
        let as_same_number: fn(&str) -> String = |expected| {
            let spoil = |line: &str| {
                "-987654321 ".repeat(line.split_ascii_whitespace().count().max(1)) + "\n"
            };
            expected
                .lines()
                .chain(expected.is_empty().then_some(""))
                .map(spoil)
                .collect()
        };
        let spoilers = [
            (as_word, "the word \"nonsense\""),
            (as_same_number, "-987654321 in place of every token"),
        ];
        let accepted = spoilers
            .into_iter()
            .find(|&(spoil, _)| self.accepts_everywhere(tasks, spoil, cancel));
        Ok(accepted.filter(|_| !tasks.is_empty()).map(|(_, nonsense)| {
            format!(
                "{} accepts {nonsense} as the output, on each of {} tried, so a pass may mean \
                 nothing. It must exit with 1 on a wrong output",
                self.0.title(),
                text::counted(tasks.len(), "input")
            )
        }))
    }
}

/// Stands in where several outputs may be right, and nothing can tell which.
pub struct MissingChecker;

impl Judge for MissingChecker {
    fn check(&self, input: &str, expected: &str, actual: &str, _: &Cancel) -> Result<Check> {
        if !text::same_tokens(expected, actual) {
            bail!(
                "cannot judge an output that differs from the reference's: the metadata says \
                 isSpecialJudge, so several may be right, and the folder has no checker. Pass \
                 --checker PROGRAM, or --tolerance 1e-6 for real numbers. The input was:\n{}",
                text::excerpt(input)
            );
        }
        Ok(Check::Right)
    }
}
