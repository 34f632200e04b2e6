//! The line at fault and its fix, for people and as data.

use super::style::{ERROR, FAINT, SUCCESS, WIDTH, field, paint, wrap};
use crate::model::text::{clip, counted, grouped};
use crate::repair::{Change, Fix, Repair, Suspect, Tested};
use serde::Serialize;
use std::borrow::Cow;
use std::path::Path;

const SHOWN_SUSPECTS: usize = 3;
const INDENT: &str = "           ";
const LONGEST_LINE: usize = 200;

#[derive(Default, Serialize)]
pub struct RepairReport<'a> {
    suspects: Vec<SuspectReport<'a>>,
    fix: Option<FixReport<'a>>,
}

#[derive(Serialize)]
struct SuspectReport<'a> {
    line: usize,
    column: usize,
    evidence: &'a str,
}

#[derive(Serialize)]
struct ChangeReport<'a> {
    line: usize,
    before: &'a str,
    after: &'a str,
}

#[derive(Serialize)]
struct FixReport<'a> {
    #[serde(flatten)]
    first: ChangeReport<'a>,
    other_changes: Vec<ChangeReport<'a>>,
    patch: Option<Cow<'a, str>>,
    inputs: usize,
    caveats: Vec<String>,
}

impl<'a> RepairReport<'a> {
    pub fn new(repair: &'a Repair) -> Self {
        let change = |change: &'a Change| ChangeReport {
            line: change.line,
            before: &change.before,
            after: &change.after,
        };
        let fix = |fix: &'a Fix| {
            let (first, others) = fix.changes.split_first()?;
            Some(FixReport {
                first: change(first),
                other_changes: others.iter().map(change).collect(),
                patch: fix.patch.as_deref().ok().map(Path::to_string_lossy),
                inputs: fix.tested.inputs,
                caveats: caveats(&fix.tested),
            })
        };
        let suspects = repair.suspects.iter().map(|suspect| SuspectReport {
            line: suspect.line,
            column: suspect.column,
            evidence: &suspect.evidence,
        });
        Self {
            suspects: suspects.collect(),
            fix: repair.fix.as_ref().and_then(fix),
        }
    }
}

fn caveats(tested: &Tested) -> Vec<String> {
    let uncompared = format!(
        "{} had no known answer, and tested only its time, memory and crashes",
        grouped(tested.uncompared)
    );
    let guessed = "they are only assumed to be valid, and the judge's may go further".to_owned();
    let own = [
        (tested.uncompared > 0, uncompared),
        (tested.has_guessed, guessed),
    ];
    let own = own
        .into_iter()
        .filter_map(|(holds, text)| holds.then_some(text));
    own.chain(tested.caveats.iter().cloned()).collect()
}

fn fix_lines(fix: &Fix, file: &str, noun: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for change in &fix.changes {
        let label = if lines.is_empty() { "fix" } else { "and" };
        lines.push(field(label, &format!("{file}:{}", change.line)));
        for (sign, style, text) in [('-', ERROR, &change.before), ('+', SUCCESS, &change.after)] {
            let signed = |line| {
                format!(
                    "{INDENT}{}",
                    paint(style, &format!("{sign}{}", clip(line, LONGEST_LINE)))
                )
            };
            lines.extend(text.lines().map(signed));
        }
    }
    let tested = &fix.tested;
    let mut sentence = format!(
        "with {} it passes this {noun}{} and {}",
        if fix.changes.len() == 1 {
            "this change"
        } else {
            "these changes"
        },
        if tested.samples > 0 {
            ", the samples"
        } else {
            ""
        },
        counted(tested.inputs.saturating_sub(1 + tested.samples), "other"),
    );
    sentence.extend(caveats(tested).iter().map(|caveat| format!("; {caveat}")));
    let wrapped = wrap(&sentence, WIDTH - INDENT.len());
    lines.extend(
        wrapped
            .lines()
            .map(|line| format!("{INDENT}{}", paint(FAINT, line))),
    );
    lines.push(match &fix.patch {
        Ok(path) => field("patch", &path.display().to_string()),
        Err(reason) => field("no patch", reason),
    });
    lines
}

fn suspect_lines(repair: &Repair, file: &str) -> Vec<String> {
    let telling = repair.suspects.iter().filter(|suspect| suspect.is_telling);
    let line =
        |Suspect {
             line,
             column,
             evidence,
             ..
         }: &Suspect| field("suspect", &format!("{file}:{line}:{column}: {evidence}"));
    let mut lines: Vec<_> = telling.take(SHOWN_SUSPECTS).map(line).collect();
    let tried = format!("among {}", counted(repair.tried, "small edit"));
    lines.extend((repair.tried > 0).then(|| field("no fix", &tried)));
    lines
}

/// `None` if there is nothing to say.
pub fn paragraph(repair: &Repair, noun: &str) -> Option<String> {
    let file = repair.file.display().to_string();
    let lines = match &repair.fix {
        Some(fix) => fix_lines(fix, &file, noun),
        None => suspect_lines(repair, &file),
    };
    (!lines.is_empty()).then(|| format!("\n{}", lines.join("\n")))
}
