//! A problem's own programs against their verdicts.

use super::Ending;
use super::style::{ERROR, HEADING, PLAIN, SUCCESS, paint};
use crate::engine::{Finding, KillResult, RejectedRun};
use crate::model::Verdict;
use serde::Serialize;

const ACCEPTED: &str = "AC";

#[derive(Serialize)]
pub struct Row<'a> {
    name: &'a str,
    role: &'static str,
    /// `None` for a rejected program that may fail in any way.
    expected: Option<&'static str>,
    /// `None` if it did not start.
    verdict: Option<&'static str>,
    as_expected: bool,
    case: Option<usize>,
    /// The file of the input that killed it.
    input: Option<String>,
}

fn rejected(program: &RejectedRun) -> Row<'_> {
    let (verdict, finding): (_, Option<&Finding>) = match &program.result {
        KillResult::Killed(finding) => (Some(finding.failure.verdict.code()), Some(finding)),
        KillResult::Misjudged(verdict) => (Some(verdict.code()), None),
        KillResult::Survived(_) => (Some(ACCEPTED), None),
        KillResult::Unstarted(_) => (None, None),
    };
    Row {
        name: &program.name,
        role: "rejected",
        expected: program.stated.map(Verdict::code),
        verdict,
        as_expected: finding.is_some(),
        case: finding.map(|finding| finding.case),
        input: finding.and_then(|finding| Some(finding.file.as_ref().ok()?.display().to_string())),
    }
}

/// A reference that failed or dissented would have ended the run with an error.
pub fn rows<'a>(ending: &Ending<'a>) -> Vec<Row<'a>> {
    let references = ending.references.iter().map(|solver| Row {
        name: solver.name(),
        role: "reference",
        expected: Some(ACCEPTED),
        verdict: Some(ACCEPTED),
        as_expected: true,
        case: None,
        input: None,
    });
    references
        .chain(ending.rejected.iter().map(rejected))
        .collect()
}

/// What is wrong with the rejected programs, if anything is.
pub fn error(ending: &Ending) -> Option<String> {
    let complaints: Vec<_> = ending
        .rejected
        .iter()
        .filter_map(RejectedRun::complaint)
        .collect();
    (!complaints.is_empty()).then(|| complaints.join("\n"))
}

pub fn table(rows: &[Row]) -> String {
    const HEAD: &str = "program";
    let name_width = |name: &str| textwrap::core::display_width(name);
    let width = rows
        .iter()
        .map(|row| name_width(row.name))
        .fold(HEAD.len(), usize::max);
    let mut lines = vec![paint(
        HEADING,
        &format!("{HEAD:width$}  must get   got       killed by"),
    )];
    for row in rows {
        let padding = " ".repeat(width - name_width(row.name));
        let expected = row.expected.unwrap_or("not AC");
        let style = if row.as_expected { SUCCESS } else { ERROR };
        let mut line = paint(PLAIN, &format!("{}{padding}  {expected:11}", row.name));
        let verdict = row.verdict.unwrap_or("no start");
        line += &paint(style, verdict);
        if let Some(case) = row.case {
            let input = row
                .input
                .clone()
                .unwrap_or(format!("case {case}, not saved"));
            line += &paint(PLAIN, &format!("{:1$}{input}", "", 10 - verdict.len()));
        }
        lines.push(line);
    }
    lines.join("\n")
}
