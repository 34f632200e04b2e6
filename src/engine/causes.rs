//! Causes of failure that lie outside the algorithm.

use super::judge::{Failure, Judge};
use super::{Engine, Subject};
use crate::model::outcome::{End, Verdict};
use crate::model::text;
use crate::problem::Plan;
use crate::runner::Extras;
use anyhow::{Result, bail};
use rayon::prelude::*;

/// For a problem with no corpus.
const SURVEYED_CASES: usize = 30;
const INPUTS_TO_CALL_CONSTANT: usize = 10;

/// How interpreters and shells say that they found nothing to run.
const LAUNCH_FAILURES: [&str; 11] = [
    "can't cd to",
    "\nSyntaxError",
    "\nIndentationError",
    "Could not find or load main class",
    "Unable to access jarfile",
    "can't open file",
    ": No module named",
    "Cannot find module",
    "could not find `Cargo.toml`",
    "go.mod file not found",
    "No rule to make target",
];

const JVM_FAILURES: [&str; 2] = [
    "Could not create the Java Virtual Machine",
    "during initialization of VM",
];

const ONE_FILE: &str = "A judge runs the program as one file: it cannot import the files beside it, or count on an installed package.";

/// A sign on stderr, and what it means.
const ADVICE: [(&str, &str); 4] = [
    (
        "RecursionError",
        "Python stops at 1,000 nested calls; raise that with sys.setrecursionlimit, or use a loop.",
    ),
    ("ModuleNotFoundError", ONE_FILE),
    ("Cannot find module", ONE_FILE),
    ("EOFError", "The program read past the end of its input."),
];

/// A command that never started the program is no failure of that program.
pub fn refuse_unlaunched(subject: &dyn Subject, failure: &Failure) -> Result<()> {
    let (stdout, stderr) = (&failure.outcome.stdout, &failure.outcome.stderr);
    if failure.verdict != Verdict::WrongAnswer
        && JVM_FAILURES
            .iter()
            .any(|sign| stdout.contains(sign) || stderr.contains(sign))
    {
        bail!(
            "the JVM did not start:\n{}",
            text::excerpt(&format!("{stdout}{stderr}"))
        );
    }
    let Some(program) = subject
        .program()
        .filter(|program| !program.is_from_source())
    else {
        return Ok(());
    };
    let is_missing = |line: &&str| line.contains("not found") || line.contains("No such file");
    let names_our_word = |line: &str| {
        program
            .arguments()
            .any(|word| word.len() > 2 && line.contains(word.as_ref()))
    };
    let shell_gave_up = matches!(failure.outcome.end, End::Status(126 | 127));
    let gave_up = stderr
        .lines()
        .filter(is_missing)
        .any(|line| shell_gave_up || names_our_word(line))
        || LAUNCH_FAILURES.iter().any(|sign| stderr.contains(sign));
    if gave_up && failure.verdict == Verdict::RuntimeError && !stderr.contains("Traceback") {
        bail!(
            "the command did not get your program running (it starts in an empty folder, so it may need absolute paths):\n{}",
            text::excerpt(stderr)
        );
    }
    Ok(())
}

/// Eight bits are left out: one wrong answer in 256 would fit by chance.
fn overflow(failure: &Failure) -> Option<String> {
    let mut pairs = failure
        .expected
        .split_ascii_whitespace()
        .zip(failure.outcome.stdout.split_ascii_whitespace());
    let (right, wrong) =
        pairs.find(|(right, wrong)| right != wrong && failure.verdict == Verdict::WrongAnswer)?;
    let (right, wrong) = (right.parse::<i128>().ok()?, wrong.parse::<i128>().ok()?);
    let wraps = |bits: &u32| {
        let fits = |number: i128| (-(1 << (bits - 1))..1 << (bits - 1)).contains(&number);
        let low = right & ((1 << bits) - 1);
        !fits(right)
            && right != wrong
            && (wrong == low || (fits(wrong) && wrong == low - (1 << bits)))
    };
    // -1 is a common way to say "no answer".
    let bits = [64, 32, 16]
        .into_iter()
        .find(wraps)
        .filter(|_| wrong != -1)?;
    Some(format!(
        "{wrong} is what {right} becomes in a {bits}-bit integer, so look for an overflow."
    ))
}

impl Engine<'_> {
    pub(super) fn causes(
        &self,
        subject: &dyn Subject,
        failure: &Failure,
        original: &Failure,
    ) -> Result<Vec<String>> {
        let mut remarks = Vec::from_iter(self.local_file(subject, failure)?);
        if remarks.is_empty() && failure.outcome.stdout == original.outcome.stdout {
            remarks.extend(self.constant_output(subject, failure));
        }
        remarks.extend(self.debug_prints(subject, failure, original)?);
        remarks.extend(overflow(failure));
        remarks.extend(
            ADVICE
                .iter()
                .filter(|(sign, _)| failure.outcome.stderr.contains(sign))
                .map(|(_, advice)| (*advice).to_owned()),
        );
        if failure.verdict == Verdict::MemoryLimit
            && failure
                .outcome
                .usage
                .is_some_and(|usage| usage.stack > usage.memory / 4)
        {
            remarks
                .push("The stack grew large, so look for recursion that goes too deep, or a large local array.".into());
        }
        let language = subject.program().and_then(|program| program.language);
        if failure.outcome.end == End::OutOfTime
            && language.is_some_and(|language| language.name == "python")
        {
            remarks
                .push("This ran as CPython. If you submit it as PyPy, which is often faster, add --lang pypy.".into());
        }
        if let End::Status(_) = failure.outcome.end
            && text::same_tokens(&failure.expected, &failure.outcome.stdout)
        {
            remarks
                .push("The output is right, but a judge takes any exit status other than 0 as a runtime error.".into());
        }
        Ok(remarks)
    }

    /// Blames a file only if the program complains of it, or behaves differently when it is there.
    fn local_file(&self, subject: &dyn Subject, failure: &Failure) -> Result<Option<String>> {
        let Some(program) = subject.program() else {
            return Ok(None);
        };
        let advice = |name: &str| {
            Some(format!(
                "The program uses the local file {name}, which a judge does not have. Use standard input and output."
            ))
        };
        let (outcome, judge) = (
            &failure.outcome,
            Judge::new(self.problem, subject, &failure.input, &failure.expected),
        );
        let is_missing = |line: &&str| {
            line.contains("No such file")
                || line.contains("ENOENT")
                || line.contains("no such file")
        };
        let complaint = outcome.stderr.lines().find(is_missing);
        if let Some(name) = program
            .local_files()
            .iter()
            .find(|name| complaint.is_some() && outcome.stderr.contains(name.as_str()))
        {
            return Ok(advice(name));
        }
        let quoted = complaint.and_then(|line| line.split('\'').nth(1));
        if let Some(name) = quoted.or(complaint
            .and(program.local_files().first())
            .map(String::as_str))
        {
            return Ok(advice(name));
        }
        for name in program.local_files().iter().take(3) {
            let extras = Extras {
                arguments: &[],
                files: &[(name, &failure.input)],
            };
            let rerun = program.run_cold(&failure.input, &extras, &judge.limits, judge.stop)?;
            let is_changed = rerun.end != End::Cancelled
                && (rerun.end, &rerun.stdout) != (outcome.end, &outcome.stdout);
            // A path elsewhere cannot be supplied, and output that went to a file leaves nothing to compare.
            let is_untestable =
                name.starts_with('/') || name.starts_with("..") || outcome.stdout.is_empty();
            if is_changed || (is_untestable && self.ignores_input(subject, failure)) {
                return Ok(advice(name));
            }
        }
        Ok(None)
    }

    /// A sample left in the source, or a `main` that nothing calls, prints the same whatever the input.
    fn constant_output(&self, subject: &dyn Subject, failure: &Failure) -> Option<String> {
        if failure.verdict != Verdict::WrongAnswer || !self.ignores_input(subject, failure) {
            return None;
        }
        let (what, hint) = match failure.outcome.stdout.trim().is_empty() {
            true => (
                "nothing",
                "calls its main function, and prints and flushes its answer",
            ),
            false => (
                "the same",
                "reads standard input, and not a sample kept in its source",
            ),
        };
        Some(format!(
            "The program printed {what} on every {} tried. Check that it {hint}.",
            self.problem.noun()
        ))
    }

    /// Whether a program ends in just this way on every input. If they cannot be had, that is not shown.
    fn ignores_input(&self, subject: &dyn Subject, failure: &Failure) -> bool {
        let (outcome, mut failures) = (&failure.outcome, 0);
        let mut is_alike = |input: String| -> Result<bool> {
            let expected = self.problem.answer(&input)?;
            let other = Judge::new(self.problem, subject, &input, &expected)
                .quick()?
                .failure();
            failures += usize::from(other.is_some());
            Ok(match other {
                Some(other) => {
                    (other.outcome.end, &other.outcome.stdout) == (outcome.end, &outcome.stdout)
                }
                None => {
                    outcome.end == End::Finished && text::same_tokens(&expected, &outcome.stdout)
                }
            })
        };
        // Each further run of a program that times out would cost as much again.
        let is_constant = subject.program().is_some()
            && !failure.verdict.depends_on_load()
            && self.small_inputs().is_ok_and(|mut inputs| {
                inputs.all(|input| input.and_then(&mut is_alike).unwrap_or(false))
            });
        is_constant && failures >= INPUTS_TO_CALL_CONSTANT
    }

    /// Lazy, since a folder's generators take time.
    fn small_inputs(&self) -> Result<impl Iterator<Item = Result<String>>> {
        let plan = Plan {
            max_side: self.max_side,
            ..Plan::default()
        };
        let cases = self
            .hints
            .is_empty()
            .then(|| self.problem.cases(&plan))
            .transpose()?;
        let generated = (0..SURVEYED_CASES).filter_map(move |index| {
            let case = cases.as_ref()?.get(index);
            case.map(|case| case.filter(|case| !case.is_heavy).map(|case| case.input))
                .transpose()
        });
        let hinted = self
            .hints
            .iter()
            .filter(|hint| self.problem.size(&hint.input).fits(self.max_side));
        Ok(hinted.map(|hint| Ok(hint.input.clone())).chain(generated))
    }

    /// The subject's failures on a spread of small inputs, with `None` for each pass.
    pub(super) fn survey(&self, subject: &dyn Subject) -> Result<Vec<Option<Failure>>> {
        let attempt = |input: &String| {
            Ok(
                Judge::new(self.problem, subject, input, &self.problem.answer(input)?)
                    .quick()?
                    .failure(),
            )
        };
        self.small_inputs()?
            .collect::<Result<Vec<_>>>()?
            .par_iter()
            .map(attempt)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::outcome::Outcome;

    #[test]
    fn only_a_wrapped_number_is_called_an_overflow() {
        let cases = [
            ("65582", "46", Some(16)),
            ("32859", "-32677", Some(16)),
            ("7 5000000000", "7 705032704", Some(32)),
            ("-2147483649", "2147483647", Some(32)),
            ("9223372036854775808", "-9223372036854775808", Some(64)),
            ("65535", "-1", None),
            ("46", "65582", None),
            ("40000", "040000", None),
            ("65582", "47", None),
            ("YES", "NO", None),
        ];
        for (expected, actual, bits) in cases {
            let (outcome, verdict) = (Outcome::printed(actual.into()), Verdict::WrongAnswer);
            let (input, expected) = (String::new(), expected.to_owned());
            let remark = overflow(&Failure {
                input,
                expected,
                verdict,
                outcome,
                complaint: None,
                warm_mode: None,
            });
            let named = remark.map(|text| {
                text.split_once("in a ").unwrap().1[..2]
                    .parse::<u32>()
                    .unwrap()
            });
            assert_eq!(named, bits, "{actual}");
        }
    }
}
