//! A finding, for people: first what happened, and then why.

use super::data::FindingReport;
use super::outputs::{self, start_of};
use super::style::{self, ERROR, HEADING, NOTE, PLAIN, WIDTH, field, fit, paint, wrap};
use crate::engine::Finding;
use crate::model::text::{self, counted, megabytes, seconds};
use crate::model::{DoubtKind, End, Validity};

const STDERR_LINES: usize = 12;
/// A finding with no file is printed whole up to this size, or it would be lost.
const MAX_UNSAVED_INPUT: usize = 2 << 20;
/// A larger board is told of by its drawing.
const MAX_SHOWN_BOARD: usize = 2000;
/// Of an input that is too long to read, this many lines are shown.
const LINES_OF_LONG_INPUT: usize = 6;
const MAX_READABLE_LINES: usize = 24;
const ASSUMED: &str = "This input is only assumed to be valid, so check it against the statement. \
    `banrye format` prints the format that it keeps, to correct and pass as --format.";

fn ending(finding: &Finding) -> Option<String> {
    let outcome = &finding.failure.outcome;
    let limits = finding.limits;
    let usage = outcome.usage.unwrap_or_default();
    let time_limit = seconds(limits.time);
    let is_interactive = finding.failure.transcript.is_some();
    Some(match outcome.end {
        End::Finished if finding.failure.verdict.depends_on_load() => {
            format!("it used {} of CPU time", seconds(usage.cpu))
        }
        End::Finished => return None,
        End::OutOfTime => format!(
            "it used {} of CPU time or more; the limit is {time_limit}",
            seconds(usage.cpu)
        ),
        End::Asleep if is_interactive => {
            format!("it and the interactor both waited, past the limit of {time_limit}")
        }
        End::TooMuchOutput if is_interactive => "it went on printing without a reply".into(),
        End::Asleep => format!(
            "it slept or waited for over {}; the limit is {time_limit}",
            seconds(limits.sleep)
        ),
        End::OutOfMemory if usage.memory > limits.memory => {
            format!(
                "it used {} or more; the limit is {}",
                megabytes(usage.memory),
                megabytes(limits.memory)
            )
        }
        End::TooMuchOutput => format!("it printed over {}", megabytes(limits.output)),
        end => format!("it {end}"),
    })
}

fn title(finding: &Finding) -> String {
    let verdict = finding.failure.verdict;
    let mut history = format!(" on case {} ({})", finding.case, finding.source);
    if finding.original.input() != finding.failure.input() {
        history += &format!(
            ", shrunk to {} in {}",
            finding.size,
            counted(finding.shrink_runs, "run")
        );
    }
    let name = format!("{verdict} ({})", verdict.code());
    let opening = match finding.question.as_ref().map(|question| question.kind) {
        None => paint(ERROR, &name),
        Some(DoubtKind::UndefinedBehaviour) => paint(NOTE, "Undefined behaviour"),
        Some(DoubtKind::NarrowLong) => paint(NOTE, &format!("{name} with a 32-bit long")),
        Some(_) => paint(NOTE, &format!("{name}, perhaps,")),
    };
    fit(&(opening + &paint(HEADING, &history)))
}

fn shown_input(finding: &Finding) -> String {
    let input = finding.failure.input();
    match input.lines().next() {
        Some(header) if finding.drawing.is_some() && input.len() > MAX_SHOWN_BOARD => {
            format!("{header}\n… (the file has the rest)")
        }
        _ if input.lines().nth(MAX_READABLE_LINES).is_some() => {
            text::first_lines(input, LINES_OF_LONG_INPUT)
        }
        _ => start_of(input),
    }
}

pub fn facts(report: &FindingReport, noun: &str) -> String {
    let finding = report.whole;
    let failure = &finding.failure;
    let judge = match failure.transcript {
        Some(_) => "interactor",
        None => "checker",
    };
    let mut facts = Vec::from_iter(report.program.as_ref().map(|path| field("of", path)));
    facts.push(field(noun, &shown_input(finding)));
    facts.extend(
        finding
            .description
            .as_ref()
            .map(|words| field("which is", words)),
    );
    facts.extend(outputs::fields(failure, finding.difference.as_ref()));
    facts.extend(report.checker.map(|complaint| field(judge, complaint)));
    let is_sanitizers = failure.outcome.sanitizer_report.is_some();
    let ending = ending(finding).filter(|_| !is_sanitizers);
    facts.extend(ending.map(|ending| field("program", &ending)));
    if is_sanitizers {
        facts.push(field("sanitizer", report.stderr));
    } else if !report.stderr.trim().is_empty() {
        facts.push(field(
            "stderr",
            &text::excerpt(text::tail(report.stderr, STDERR_LINES)),
        ));
    }
    let mut paragraphs = vec![title(finding), facts.join("\n")];
    if report.validity == Validity::Assumed {
        paragraphs.push(paint(NOTE, &wrap(ASSUMED, WIDTH)));
    }
    paragraphs.extend(finding.drawing.as_ref().map(style::drawing));
    format!("\n{}", paragraphs.join("\n\n"))
}

pub fn explanation(report: &FindingReport, noun: &str, command: Option<&str>) -> String {
    let finding = report.whole;
    let mut paragraphs = Vec::new();
    if let Some(fault) = &finding.diagnosis.fault {
        let sentence = format!("Your program behaves like {}: {}.", fault.name, fault.about);
        paragraphs.push(paint(HEADING, &wrap(&sentence, WIDTH)));
    }
    paragraphs.extend(
        report
            .remarks
            .iter()
            .map(|remark| paint(PLAIN, &wrap(remark, WIDTH))),
    );
    if let Some(smaller) = &report.smaller {
        let sentence = "This smaller input fails too. It is only assumed to be valid, since it keeps a \
                        format that banrye inferred:";
        let mut facts = vec![
            paint(NOTE, &wrap(sentence, WIDTH)),
            field(noun, &start_of(smaller.whole.input())),
        ];
        facts.extend(outputs::fields(smaller.whole, None));
        facts.extend(smaller.input.as_ref().map(|path| field("kept", path)));
        paragraphs.push(facts.join("\n"));
    }
    let mut whereabouts = Vec::new();
    match &finding.file {
        Ok(path) => {
            let label = if finding.question.is_some() {
                "kept"
            } else {
                "saved"
            };
            whereabouts.push(field(label, &path.display().to_string()));
        }
        Err(reason) => {
            whereabouts.push(field("not saved", reason));
            let whole = finding.failure.input().trim_end();
            if whole.len() <= MAX_UNSAVED_INPUT && whole != shown_input(finding) {
                whereabouts.push(field("in full", whole));
            }
        }
    }
    whereabouts.extend(command.map(|command| field("reproduce", command)));
    paragraphs.push(whereabouts.join("\n"));
    format!("\n{}", paragraphs.join("\n\n"))
}
