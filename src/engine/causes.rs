//! Causes of failure that lie outside the algorithm.

use super::judge::{Failure, Judge, Trial};
use super::{Engine, Subject};
use crate::outcome::{End, Verdict};
use crate::problem::{Check, Problem};
use crate::runner::Extras;
use crate::text;
use anyhow::{Result, bail};

/// How interpreters and shells say that they found nothing to run.
const LAUNCH_FAILURES: [&str; 8] = [
    "Could not find or load main class",
    "Unable to access jarfile",
    "can't open file",
    ": No module named",
    "Cannot find module",
    "could not find `Cargo.toml`",
    "go.mod file not found",
    "No rule to make target",
];

const JVM_FAILURES: [&str; 2] = ["Could not create the Java Virtual Machine", "during initialization of VM"];

/// A sign on stderr, and what it means.
const ADVICE: [(&str, &str); 4] = [
    ("RecursionError", "Python stops at 1,000 nested calls; raise that with sys.setrecursionlimit, or use a loop."),
    ("ModuleNotFoundError", "As on a judge, the program runs as one file, without the files beside it."),
    ("Cannot find module", "As on a judge, the program runs as one file, without the files beside it."),
    ("EOFError", "The program read past the end of its input."),
];

/// A command that never started the program is no failure of that program.
pub fn refuse_unlaunched(subject: &dyn Subject, failure: &Failure) -> Result<()> {
    let (stdout, stderr) = (&failure.outcome.stdout, &failure.outcome.stderr);
    if failure.verdict != Verdict::WrongAnswer
        && JVM_FAILURES.iter().any(|sign| stdout.contains(sign) || stderr.contains(sign))
    {
        bail!("the JVM did not start:\n{}", text::excerpt(&format!("{stdout}{stderr}")));
    }
    let shell_gave_up = matches!(failure.outcome.end, End::Status(126 | 127))
        && (stderr.contains("not found") || stderr.contains("No such file"));
    let gave_up =
        shell_gave_up || (!stderr.contains("Traceback") && LAUNCH_FAILURES.iter().any(|sign| stderr.contains(sign)));
    if gave_up
        && failure.verdict == Verdict::RuntimeError
        && subject.program().is_some_and(|program| !program.is_from_source())
    {
        bail!(
            "the command did not start your program. It runs in an empty scratch folder, so give it absolute paths:\n{}",
            text::excerpt(stderr)
        );
    }
    Ok(())
}

/// Where a right answer can be cut out of a noisy output.
#[derive(Clone, Copy)]
enum Among {
    AtEnd,
    AtStart,
}

fn is_buried(problem: &dyn Problem, failure: &Failure, among: Among) -> Result<bool> {
    let tokens: Vec<_> = failure.outcome.stdout.split_ascii_whitespace().collect();
    let count = failure.expected.split_ascii_whitespace().count();
    if failure.verdict != Verdict::WrongAnswer || tokens.len() <= count || count == 0 {
        return Ok(false);
    }
    let part = match among {
        Among::AtEnd => &tokens[tokens.len() - count..],
        Among::AtStart => &tokens[..count],
    };
    Ok(problem.check(&failure.input, &failure.expected, &part.join("\n"))? == Check::Right)
}

impl Engine<'_> {
    pub(super) fn causes(&self, subject: &dyn Subject, failure: &Failure, original: &Failure) -> Result<Vec<String>> {
        let mut remarks = Vec::from_iter(self.local_file(subject, failure)?);
        remarks.extend(self.debug_prints(subject, failure, original)?);
        remarks.extend(
            ADVICE
                .iter()
                .filter(|(sign, _)| failure.outcome.stderr.contains(sign))
                .map(|(_, advice)| (*advice).to_owned()),
        );
        if let End::Status(_) = failure.outcome.end
            && self.problem.check(&failure.input, &failure.expected, &failure.outcome.stdout)? == Check::Right
        {
            remarks
                .push("The output is right, but a judge takes any exit status other than 0 as a runtime error.".into());
        }
        Ok(remarks)
    }

    /// Blames a file only if the program complains of it, or behaves differently when it is there.
    fn local_file(&self, subject: &dyn Subject, failure: &Failure) -> Result<Option<String>> {
        let Some(program) = subject.program() else { return Ok(None) };
        let advice = |name: &str| {
            Some(format!(
                "The program uses the local file {name}, which a judge does not have. Use standard input and output."
            ))
        };
        let (outcome, judge) = (&failure.outcome, Judge::new(self.problem, subject, &failure.input, &failure.expected));
        let is_missing =
            |line: &&str| line.contains("No such file") || line.contains("ENOENT") || line.contains("no such file");
        let complaint = outcome.stderr.lines().find(is_missing);
        if let Some(name) =
            program.local_files().iter().find(|name| complaint.is_some() && outcome.stderr.contains(name.as_str()))
        {
            return Ok(advice(name));
        }
        if let Some(line) = complaint {
            return Ok(advice(line.split('\'').nth(1).unwrap_or("named above")));
        }
        for name in program.local_files().iter().take(3) {
            let extras = Extras { arguments: &[], files: &[(name, &failure.input)] };
            let rerun = program.run_cold(&failure.input, &extras, &judge.limits, judge.stop)?;
            let is_changed =
                rerun.end != End::Cancelled && (rerun.end, &rerun.stdout) != (outcome.end, &outcome.stdout);
            // An absolute path cannot be supplied, and output that went to a file leaves nothing to compare.
            let is_untestable = name.starts_with(['/', '.']) || outcome.stdout.is_empty();
            if is_changed || (is_untestable && self.fails_everywhere(subject)?) {
                return Ok(advice(name));
            }
        }
        Ok(None)
    }

    fn fails_everywhere(&self, subject: &dyn Subject) -> Result<bool> {
        let mut failures = 0;
        let probes: Vec<_> = self
            .hints
            .iter()
            .step_by(8)
            .filter(|hint| self.problem.size(&hint.input).fits(self.max_side))
            .take(4)
            .collect();
        for hint in &probes {
            let expected = self.problem.answer(&hint.input)?;
            let trial = Judge::new(self.problem, subject, &hint.input, &expected).quick()?;
            failures += usize::from(matches!(trial, Trial::Fail(_)));
        }
        Ok(2 * failures >= probes.len())
    }

    fn debug_prints(&self, subject: &dyn Subject, failure: &Failure, original: &Failure) -> Result<Option<String>> {
        for (among, place) in [(Among::AtEnd, "ends"), (Among::AtStart, "starts")] {
            if !is_buried(self.problem, failure, among)? {
                continue;
            }
            let mut is_only_fault = is_buried(self.problem, original, among)?;
            let probes = self.hints.iter().filter(|hint| self.problem.size(&hint.input).fits(self.max_side));
            for hint in probes {
                let expected = self.problem.answer(&hint.input)?;
                is_only_fault = is_only_fault
                    && match Judge::new(self.problem, subject, &hint.input, &expected).quick()? {
                        Trial::Fail(other) => is_buried(self.problem, &other, among)?,
                        _ => true,
                    };
            }
            let noun = self.problem.noun();
            return Ok(Some(match is_only_fault {
                true => format!(
                    "Only debug prints are in the way: on every {noun} tried, the output {place} with the right answer. Remove them, or print them to stderr."
                ),
                false => format!(
                    "The output {place} with the right answer but has extra text in it, and on another {noun} the answer itself is wrong."
                ),
            }));
        }
        Ok(None)
    }
}
