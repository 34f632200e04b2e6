//! What a failure shows of its cause, which decides the edits that are tried first.

use crate::engine::Finding;
use crate::judge::Task;
use crate::model::{Outcome, Verdict};
use std::collections::BTreeSet;

/// The moduli that statements ask for.
pub const MODULI: [i128; 2] = [998_244_353, 1_000_000_007];
/// More different words than this are data, and not a problem's vocabulary.
const MAX_WORDS: usize = 60;

#[derive(Clone, Default)]
pub struct Clues {
    /// The first word of the output that is wrong, and the right one.
    pub words: Option<(String, String)>,
    /// The words and the letters of the inputs and of the right outputs.
    pub vocabulary: BTreeSet<String>,
    pub has_extra_output: bool,
    /// The wrong number is the right one under this modulus.
    pub modulus: Option<i128>,
    /// The wrong number is the right one, cut to 32 bits.
    pub has_wrapped: bool,
    /// Some number is beyond 32 bits, or has wrapped round.
    pub suggests_overflow: bool,
    /// Some number is beyond what a careless infinity or size would hold.
    pub has_large_numbers: bool,
    /// It crashed, or went outside an array.
    pub suggests_size: bool,
    /// The lines that a traceback, a sanitizer or a checked run names, the innermost first.
    pub lines: Vec<usize>,
}

impl Clues {
    /// `file` is the subject's name, and `tasks` are other inputs of the problem.
    pub fn of(finding: &Finding, file: &str, tasks: &[Task]) -> Self {
        let failure = &finding.failure;
        let mut clues = Self::of_run(&failure.task, &failure.outcome, tasks);
        let mut said = finding.diagnosis.remarks.join("\n");
        said.extend(failure.outcome.sanitizer_report.as_deref());
        clues.suggests_overflow |= ["integer overflow", "look for an overflow", "shift exponent"]
            .iter()
            .any(|sign| said.contains(sign));
        clues.suggests_size |= ["out of bounds", "buffer-overflow"]
            .iter()
            .any(|sign| said.contains(sign));
        clues.lines = lines_named(&said, file);
        if failure.verdict == Verdict::RuntimeError {
            clues
                .lines
                .extend(lines_named(&failure.outcome.stderr, file));
        }
        clues
    }

    pub fn of_run(task: &Task, outcome: &Outcome, tasks: &[Task]) -> Self {
        let (expected, actual) = (task.expected_text(), &outcome.stdout);
        let pairs = actual
            .split_ascii_whitespace()
            .zip(expected.split_ascii_whitespace());
        let words = pairs.into_iter().find(|(wrong, right)| wrong != right);
        let numbers = words
            .and_then(|(wrong, right)| wrong.parse::<i128>().ok().zip(right.parse::<i128>().ok()));
        let divides = |modulus: &i128| {
            numbers.is_some_and(|(wrong, right)| wrong.wrapping_sub(right) % modulus == 0)
        };
        let count = |text: &str| text.split_ascii_whitespace().count();
        let greatest_answer = greatest_number(expected).max(greatest_number(actual));
        Self {
            words: words.map(|(wrong, right)| (wrong.to_owned(), right.to_owned())),
            vocabulary: vocabulary([task].into_iter().chain(tasks)),
            has_extra_output: task.expected.is_some() && count(actual) > count(expected),
            modulus: MODULI.into_iter().find(divides),
            has_wrapped: divides(&(1 << 32)),
            suggests_overflow: greatest_answer.max(greatest_number(&task.input)) > i32::MAX as u128,
            has_large_numbers: greatest_answer.max(greatest_number(&task.input)) >= 1000,
            suggests_size: outcome.end.is_crash(),
            lines: Vec::new(),
        }
    }

    /// How much the wrong number is above the right one.
    pub fn excess(&self) -> Option<i128> {
        let (wrong, right) = self.words.as_ref()?;
        wrong.parse::<i128>().ok()?.checked_sub(right.parse().ok()?)
    }
}

fn greatest_number(text: &str) -> u128 {
    let numbers = text.split_ascii_whitespace().flat_map(str::parse::<i128>);
    numbers.map(i128::unsigned_abs).max().unwrap_or(0)
}

fn vocabulary<'a>(tasks: impl Iterator<Item = &'a Task>) -> BTreeSet<String> {
    let (mut words, mut letters) = (BTreeSet::new(), BTreeSet::new());
    for task in tasks {
        let all = [task.expected_text(), &task.input].map(str::split_ascii_whitespace);
        let is_word =
            |word: &&str| word.parse::<f64>().is_err() || word.starts_with(char::is_alphabetic);
        for word in all.into_iter().flatten().filter(is_word) {
            if words.len() < MAX_WORDS {
                words.insert(word.to_owned());
            }
            letters.extend(word.chars().map(String::from));
        }
    }
    words.extend(letters.into_iter().take(MAX_WORDS));
    words
}

/// The lines of `file` that a report names, the innermost first. Java's name the class's file.
fn lines_named(report: &str, file: &str) -> Vec<usize> {
    let number_after = |line: &str, sign: &str| {
        let (_, rest) = line.split_once(sign)?;
        rest.split(|mark: char| !mark.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    };
    let (as_python, as_compiler) = (format!("{file}\", line "), format!("{file}:"));
    let python = report
        .lines()
        .rev()
        .filter_map(|line| number_after(line, &as_python));
    // The frames of Java's own classes start with their module, as in `java.base/`.
    let others = report.lines().filter_map(|line| {
        number_after(line, &as_compiler)
            .or(number_after(line, ".java:").filter(|_| !line.contains('/')))
    });
    python.chain(others).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_innermost_line_of_a_report_comes_first() {
        let python = "Traceback:\n  File \"a/sol.py\", line 9, in <module>\n  File \"a/sol.py\", line 4, in f\n  \
                      File \"/usr/lib/heapq.py\", line 70, in g\nIndexError";
        assert_eq!(lines_named(python, "sol.py"), [4, 9]);
        let java = "Exception\n\tat java.base/java.util.ArrayList.get(ArrayList.java:427)\n\t\
                    at Main.f(Main.java:7)\n\tat Main.main(Main.java:20)";
        assert_eq!(lines_named(java, "sol.java"), [7, 20]);
        assert_eq!(
            lines_named("sol.cpp:12: runtime error: index 5", "sol.cpp"),
            [12]
        );
    }
}
