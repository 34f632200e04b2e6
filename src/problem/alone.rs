//! Runs each test of an input alone, to see whether the tests change each other's answers.

use super::Format;
use crate::exec::policy::{Care, Run};
use crate::exec::{Executor, Io};
use crate::model::{Cancel, End};
use anyhow::Result;

/// What the subject prints on each test of an input, as an input of its own.
pub struct Alone {
    pub inputs: Vec<String>,
    outputs: Vec<String>,
}

/// `None` unless the subject runs to its end.
pub fn printed(subject: &dyn Executor, input: &str, cancel: &Cancel) -> Result<Option<String>> {
    let run = Run {
        executor: subject,
        io: Io::input(input),
        limits: subject.limits().within(subject.limits().time),
        cancel,
    };
    let outcome = run.assessed(Care::Usual, Ok)?;
    Ok((outcome.end == End::Finished).then_some(outcome.stdout))
}

impl Alone {
    /// `None` unless the input has several tests, and the subject answers each.
    pub fn run(
        format: &dyn Format,
        subject: &dyn Executor,
        input: &str,
        cancel: &Cancel,
    ) -> Result<Option<Self>> {
        let inputs = format.single_tests(input)?;
        let mut outputs = Vec::new();
        for input in &inputs {
            match printed(subject, input, cancel)? {
                Some(output) if !output.trim().is_empty() => outputs.push(output),
                _ => return Ok(None),
            }
        }
        Ok((inputs.len() > 1).then_some(Self { inputs, outputs }))
    }

    /// Each test's output, under the number that `whole` gives it, as in `Case #2:`.
    fn numbered(&self, whole: &str) -> Vec<String> {
        let number = |(index, output): (usize, &String)| {
            let (label, answer) = output.split_once('1')?;
            let heading = format!("{label}{}", index + 1);
            let is_label = label.contains(|it: char| it.is_alphabetic() || it == '#')
                && !label.contains(|it: char| it.is_ascii_digit() || it == '\n');
            (is_label && whole.lines().any(|line| line.starts_with(&heading)))
                .then(|| heading + answer)
        };
        let outputs = self.outputs.iter().enumerate();
        Vec::from_iter(outputs.map(|each| number(each).unwrap_or_else(|| each.1.clone())))
    }

    /// The first test, from 0, to which `whole` gives another answer.
    pub fn first_changed(&self, whole: &str) -> Option<usize> {
        let mut tokens = whole.split_ascii_whitespace();
        self.numbered(whole).iter().position(|output| {
            let mut own = output.split_ascii_whitespace();
            own.any(|token| tokens.next() != Some(token))
        })
    }

    /// What `whole` would be if no test changed another. `None` if it does not begin as the first
    /// test's answer and go on, since then the rows are no tests at all.
    pub fn joined(&self, whole: &str) -> Option<String> {
        let goes_on = whole.lines().count() >= self.outputs.len();
        let lines = |output: String| output.trim_end().to_owned() + "\n";
        (goes_on && self.first_changed(whole) != Some(0))
            .then(|| self.numbered(whole).into_iter().map(lines).collect())
    }
}
