//! Asks a checker program.

use super::protocol::{FEEDBACK, Protocol};
use super::ruling::{LONGEST_REASON, Ruling};
use super::{Judge, Task};
use crate::exec::policy::Care;
use crate::exec::{GivenFile, Io, Trusted};
use crate::model::{Cancel, Check, Control, Outcome, lock, text};
use crate::sys;
use anyhow::{Result, bail};
use std::borrow::Cow;
use std::sync::{Arc, Mutex};

/// The first three are those of testlib and oj. The last is testlib's optional file for the report.
const ARGUMENTS: [&str; 4] = ["input", "output", "answer", sys::STDOUT_PATH];

/// One way to call a checker.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Call {
    arguments: usize,
    /// The outputs end with their last token, as testcase.ac gives them.
    is_bare: bool,
}

impl Protocol {
    /// The usual one first. A checker shows which it wants by accepting a right output.
    fn calls(self) -> Vec<Call> {
        let counts: &[usize] = match self {
            Self::Testlib => &[3, 4],
            Self::Cph => &[2],
            Self::Icpc => {
                return vec![Call {
                    arguments: 0,
                    is_bare: false,
                }];
            }
        };
        let both = |&arguments| [false, true].map(|is_bare| Call { arguments, is_bare });
        counts.iter().flat_map(both).collect()
    }
}

pub struct Checker {
    program: Arc<Trusted>,
    protocol: Protocol,
    call: Mutex<Call>,
    /// Its answers are meant for it, and need not be outputs that it accepts.
    pub trusts_answers: bool,
    control: Control,
}

/// An output with no space at the end of a line, and one newline after the last token.
fn tidy(output: &str) -> String {
    let lines = output.trim_ascii_end().lines();
    lines
        .flat_map(|line| [line.trim_ascii_end(), "\n"])
        .collect()
}

pub(super) fn message(outcome: &Outcome) -> &str {
    let streams = [outcome.stdout.trim(), outcome.stderr.trim()];
    streams
        .into_iter()
        .find(|words| !words.is_empty())
        .unwrap_or_default()
}

impl Checker {
    pub fn new(program: Arc<Trusted>, protocol: Protocol, control: &Control) -> Self {
        Self {
            program,
            protocol,
            call: Mutex::new(protocol.calls()[0]),
            trusts_answers: false,
            control: control.clone(),
        }
    }

    fn run(&self, call: Call, task: [&str; 3], cancel: &Cancel) -> Result<Outcome> {
        let [input, expected, actual] = task;
        let file = |name, contents| GivenFile { name, contents };
        if self.protocol == Protocol::Icpc {
            let io = Io {
                files: &[file("input", input), file("answer", expected), FEEDBACK],
                output_file: Some(FEEDBACK.name),
                ..Io::input(actual)
            };
            return self.program.run(io, Care::Usual, cancel);
        }
        let (mut answer, mut output) = (tidy(expected), Cow::from(actual));
        if call.is_bare {
            answer.pop();
            output = tidy(actual).trim_end_matches('\n').to_owned().into();
        }
        let io = Io {
            arguments: &ARGUMENTS[..call.arguments],
            files: &[
                file("input", input),
                file("output", &output),
                file("answer", &answer),
            ],
            ..Io::default()
        };
        self.program.run(io, Care::Usual, cancel)
    }

    fn ruling_in(&self, outcome: &Outcome) -> Option<Ruling> {
        Ruling::of(&self.program, self.protocol, outcome, message(outcome))
    }

    fn breakdown(&self, outcome: &Outcome, input: &str) -> String {
        let occasion = match message(outcome) {
            "" => String::new(),
            words => format!(" ({})", text::clip(words, LONGEST_REASON)),
        };
        self.program.breakdown(outcome, &occasion, input)
            + &self.protocol.advice(outcome.end, "--checker-protocol")
    }

    /// An end that is no ruling is an error.
    pub(super) fn ask(
        &self,
        input: &str,
        expected: &str,
        actual: &str,
        cancel: &Cancel,
    ) -> Result<Ruling> {
        let call = *lock(&self.call);
        let outcome = self.run(call, [input, expected, actual], cancel)?;
        match self.ruling_in(&outcome) {
            Some(ruling) => Ok(ruling),
            None => bail!(self.breakdown(&outcome, input)),
        }
    }

    /// What it gives the reference's own output, under the first call that makes it accept that.
    /// If none does, what is wrong.
    fn full_marks(
        &self,
        input: &str,
        expected: &str,
        cancel: &Cancel,
    ) -> Result<Result<Ruling, String>> {
        let usual = *lock(&self.call);
        let mut others = self.protocol.calls();
        others.retain(|&call| call != usual);
        let mut first_refusal = None;
        for call in [usual].into_iter().chain(others) {
            let outcome = self.run(call, [input, expected, expected], cancel)?;
            if let Some(ruling) = self
                .ruling_in(&outcome)
                .filter(|ruling| !ruling.is_rejection())
            {
                *lock(&self.call) = call;
                return Ok(Ok(ruling));
            }
            let is_stuck = !outcome.end.is_crash();
            first_refusal.get_or_insert(outcome);
            if is_stuck {
                break;
            }
        }
        let outcome = first_refusal.unwrap_or_default();
        Ok(Err(match self.ruling_in(&outcome) {
            None => self.breakdown(&outcome, input),
            Some(_) => format!(
                "{} is broken, or the reference is: it rejects the reference's own output ({}) \
                 on this input:\n{}",
                self.program.title(),
                match text::tail(message(&outcome), 1) {
                    "" => Cow::from("no reason given"),
                    reason => text::clip(reason, LONGEST_REASON),
                },
                text::excerpt(input)
            ),
        }))
    }

    /// A rejection by a checker that crashed for want of a file to give its reason in.
    fn ruling_with_report(
        &self,
        input: &str,
        expected: &str,
        actual: &str,
        cancel: &Cancel,
    ) -> Result<Option<Ruling>> {
        let usual = *lock(&self.call);
        let call = Call {
            arguments: ARGUMENTS.len(),
            ..usual
        };
        if call == usual || !self.protocol.calls().contains(&call) {
            return Ok(None);
        }
        let outcome = self.run(call, [input, expected, actual], cancel)?;
        Ok(self
            .ruling_in(&outcome)
            .filter(|ruling| matches!(ruling, Ruling::Rejected(_))))
    }

    /// Whether stray white space is all that it rejects an output for.
    fn accepts_tidied(
        &self,
        input: &str,
        expected: &str,
        actual: &str,
        cancel: &Cancel,
    ) -> Result<bool> {
        let tidied = tidy(actual);
        // An ICPC judge hands an output over as it is.
        let is_accepted = tidied != actual
            && self.protocol != Protocol::Icpc
            && !lock(&self.call).is_bare
            && self.ask(input, expected, &tidied, cancel)? == Ruling::Accepted;
        if is_accepted {
            self.control.warn(format!(
                "{} accepts some outputs only once their trailing spaces are removed and their \
                 last line is ended. That passes here, but a judge may be as strict",
                self.program.title()
            ));
        }
        Ok(is_accepted)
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
        let call = *lock(&self.call);
        let mut ruling = self.ask(input, expected, actual, cancel);
        if let Ok(Ruling::Accepted) = ruling {
            return Ok(Check::Right);
        } else if self.trusts_answers {
            return Ok(ruling?.against(&Ruling::Accepted));
        }
        let full_marks = match self.full_marks(input, expected, cancel)? {
            Ok(full_marks) => full_marks,
            Err(refusal) => return Ok(Check::RefusesReference(refusal)),
        };
        if *lock(&self.call) != call {
            ruling = self.ask(input, expected, actual, cancel);
        }
        let ruling = match ruling {
            Ok(Ruling::Crashed(_)) | Err(_) => self
                .ruling_with_report(input, expected, actual, cancel)?
                .map_or(ruling, Ok)?,
            Ok(ruling) => ruling,
        };
        if ruling.is_rejection() && self.accepts_tidied(input, expected, actual, cancel)? {
            return Ok(Check::Right);
        }
        Ok(ruling.against(&full_marks))
    }

    fn leniency(&self, tasks: &[Task], cancel: &Cancel) -> Result<Option<String>> {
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
                 nothing. It must reject a wrong output, by its exit status",
                self.program.title(),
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
