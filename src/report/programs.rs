//! A problem's own programs against their verdicts.

use super::Ending;
use super::style::{ERROR, HEADING, PLAIN, SUCCESS, paint};
use crate::engine::{Finding, KillResult, RejectedRun};
use crate::load::package::Grades;
use crate::package::{Killer, Standing};
use serde::Serialize;

const ACCEPTED: &str = "AC";

#[derive(Serialize)]
pub struct Row<'a> {
    name: &'a str,
    role: &'static str,
    /// `None` for a rejected program that may fail in any way.
    expected: Option<String>,
    /// `None` if it did not start.
    verdict: Option<&'static str>,
    as_expected: bool,
    case: Option<usize>,
    /// The file of the input that killed it.
    input: Option<String>,
    #[serde(flatten)]
    in_package: Option<InPackage<'a>>,
}

#[derive(Serialize)]
struct InPackage<'a> {
    /// `None` if nothing has killed it.
    killed_by: Option<&'static str>,
    test: Option<&'a str>,
    /// Its slowest run on the package's tests.
    seconds: Option<f64>,
    not_run: Option<&'a str>,
}

fn submission(standing: &Standing) -> Row<'_> {
    let (expectation, wanted) = (&standing.expectation, standing.expectation.wanted());
    let (verdict, killer) = standing
        .failure
        .as_ref()
        .map(|(it, killer)| (it.code(), killer))
        .unzip();
    let (killed_by, test, case, file) = match killer {
        None => (None, None, None, None),
        Some(Killer::Test(name)) => (Some("tests"), Some(name.as_str()), None, None),
        Some(Killer::Search(case, file)) => (Some("search"), None, Some(*case), file.as_ref()),
    };
    Row {
        name: &standing.name,
        role: if expectation.must_pass() {
            "reference"
        } else {
            "rejected"
        },
        expected: (wanted != Grades::FAILURES).then(|| wanted.to_string()),
        verdict: match standing.not_run {
            Some(_) => None,
            None if standing.is_in_doubt => Some("unsure"),
            None => verdict.or(Some(ACCEPTED)),
        },
        as_expected: standing.is_as_expected(),
        case,
        input: file.map(|file| file.display().to_string()),
        in_package: Some(InPackage {
            killed_by,
            test,
            seconds: standing
                .slowest
                .map(|time| time.as_millis() as f64 / 1000.0),
            not_run: standing.not_run.as_deref(),
        }),
    }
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
        expected: program.stated.map(|it| it.code().into()),
        in_package: None,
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
        expected: Some(ACCEPTED.into()),
        in_package: None,
        verdict: Some(ACCEPTED),
        as_expected: true,
        case: None,
        input: None,
    });
    let submissions = ending.package.iter().flat_map(|it| &it.standings);
    references
        .chain(ending.rejected.iter().map(rejected))
        .chain(submissions.map(submission))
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

impl Row<'_> {
    fn killer(&self) -> String {
        let made = self.case.map(|case| {
            self.input
                .clone()
                .unwrap_or(format!("case {case}, not saved"))
        });
        let Some(own) = &self.in_package else {
            return made.unwrap_or_default();
        };
        let stored = own.test.or(own.not_run).map(str::to_owned);
        stored
            .or(made.map(|input| format!("no test, but {input}")))
            .unwrap_or_default()
    }
}

pub fn table(rows: &[Row]) -> String {
    const HEAD: &str = "program";
    let name_width = |name: &str| textwrap::core::display_width(name);
    let width = rows
        .iter()
        .map(|row| name_width(row.name))
        .fold(HEAD.len(), usize::max);
    let is_timed = rows.iter().any(|row| row.in_package.is_some());
    let time_column = |text: &str| {
        if is_timed {
            format!("{text:9}")
        } else {
            String::new()
        }
    };
    let head = format!(
        "{HEAD:width$}  must get   got       {}killed by",
        time_column("slowest")
    );
    let mut lines = vec![paint(HEADING, &head)];
    for row in rows {
        let padding = " ".repeat(width - name_width(row.name));
        let expected = row.expected.as_deref().unwrap_or("not AC");
        let style = if row.as_expected { SUCCESS } else { ERROR };
        let verdict = row.verdict.unwrap_or("no start");
        let seconds = row.in_package.as_ref().and_then(|own| own.seconds);
        let time = time_column(&seconds.map(|it| format!("{it:.2} s")).unwrap_or_default());
        let rest = format!("{:1$}{time}{2}", "", 10 - verdict.len(), row.killer());
        let start = paint(PLAIN, &format!("{}{padding}  {expected:11}", row.name));
        lines.push(start + &paint(style, verdict) + &paint(PLAIN, rest.trim_end()));
    }
    lines.join("\n")
}
