//! A finding, for people: first what happened, and then why.

use super::outputs::{self, start_of};
use super::style::{self, ERROR, HEADING, NOTE, PLAIN, WIDTH, field, fit, paint, wrap};
use crate::engine::Finding;
use crate::model::text::{self, counted, megabytes, seconds};
use crate::model::{End, Validity, Verdict};

const STDERR_LINES: usize = 12;
/// A finding with no file is printed whole up to this size, or it would be lost.
const MAX_UNSAVED_INPUT: usize = 2 << 20;
/// A larger board is told of by its drawing.
const MAX_SHOWN_BOARD: usize = 2000;
const ASSUMED: &str = "This input is only assumed to be valid: it keeps a format that banrye \
    inferred, so check it against the statement. `banrye format` prints that format, to correct \
    and pass as --format.";

fn ending(finding: &Finding) -> Option<String> {
    let outcome = &finding.failure.outcome;
    let limits = finding.limits;
    let usage = outcome.usage.unwrap_or_default();
    let time_limit = seconds(limits.time);
    let is_interactive = finding.failure.transcript.is_some();
    Some(match outcome.end {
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
    fit(&(paint(ERROR, &format!("{verdict} ({})", verdict.code())) + &paint(HEADING, &history)))
}

fn shown_input(finding: &Finding) -> String {
    let input = finding.failure.input();
    match input.lines().next() {
        Some(header) if finding.drawing.is_some() && input.len() > MAX_SHOWN_BOARD => {
            format!("{header}\n… (the file has the rest)")
        }
        _ => start_of(input),
    }
}

pub fn facts(finding: &Finding, noun: &str) -> String {
    let failure = &finding.failure;
    let outcome = &failure.outcome;
    let judge = match failure.transcript {
        Some(_) => "interactor",
        None => "checker",
    };
    let mut facts = vec![field(noun, &shown_input(finding))];
    facts.extend(outputs::fields(failure, finding.difference.as_ref()));
    facts.extend(
        failure
            .complaint
            .as_ref()
            .map(|complaint| field(judge, complaint)),
    );
    facts.extend(ending(finding).map(|ending| field("program", &ending)));
    let has_crashed = matches!(
        failure.verdict,
        Verdict::RuntimeError | Verdict::MemoryLimit
    );
    if let Some(report) = &outcome.sanitizer_report {
        facts.push(field("sanitizer", report));
    } else if has_crashed && !outcome.stderr.trim().is_empty() {
        facts.push(field(
            "stderr",
            &text::excerpt(text::tail(&outcome.stderr, STDERR_LINES)),
        ));
    }
    let mut paragraphs = vec![title(finding), facts.join("\n")];
    if finding.validity == Validity::Assumed {
        paragraphs.push(paint(NOTE, &wrap(ASSUMED, WIDTH)));
    }
    paragraphs.extend(finding.drawing.as_ref().map(style::drawing));
    format!("\n{}", paragraphs.join("\n\n"))
}

pub fn explanation(finding: &Finding, noun: &str, command: Option<&str>) -> String {
    let mut paragraphs = Vec::new();
    if let Some(fault) = &finding.diagnosis.fault {
        let sentence = format!("Your program behaves like {}: {}.", fault.name, fault.about);
        paragraphs.push(paint(HEADING, &wrap(&sentence, WIDTH)));
    }
    paragraphs.extend(
        finding
            .remarks()
            .map(|remark| paint(PLAIN, &wrap(remark, WIDTH))),
    );
    if let Some(guess) = &finding.guess {
        let sentence = "This smaller input fails too. It is only assumed to be valid, since it keeps a \
                        format that banrye inferred:";
        let mut facts = vec![
            paint(NOTE, &wrap(sentence, WIDTH)),
            field(noun, &start_of(guess.failure.input())),
        ];
        facts.extend(outputs::fields(&guess.failure, None));
        facts.extend(
            guess
                .file
                .as_ref()
                .map(|path| field("kept", &path.display().to_string())),
        );
        paragraphs.push(facts.join("\n"));
    }
    let mut whereabouts = Vec::new();
    match &finding.file {
        Ok(path) => whereabouts.push(field("saved", &path.display().to_string())),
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
