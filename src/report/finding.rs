//! A finding, for people.

use super::style::{self, ERROR, HEADING, PLAIN, field, fit, megabytes, paint, seconds, wrap};
use crate::engine::Finding;
use crate::model::outcome::{End, Verdict};
use crate::model::text::{self, counted};

const STDERR_LINES: usize = 12;
/// A finding with no file is printed whole up to this size, or it would be lost.
const MAX_UNSAVED_INPUT: usize = 2 << 20;

fn output(text: &str) -> String {
    if text.trim_ascii().is_empty() {
        "(nothing)".into()
    } else {
        text::excerpt(text.trim_ascii_end().trim_start_matches('\n'))
    }
}

fn ending(finding: &Finding) -> Option<String> {
    let (outcome, limits) = (&finding.failure.outcome, finding.limits);
    let usage = outcome.usage.unwrap_or_default();
    Some(match outcome.end {
        End::Finished => return None,
        End::OutOfTime => {
            format!(
                "it used {} of CPU time or more; the limit is {}",
                seconds(usage.cpu),
                seconds(limits.time)
            )
        }
        End::Asleep => {
            format!(
                "it slept or waited for over {}; the limit is {}",
                seconds(limits.backstop()),
                seconds(limits.time)
            )
        }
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

pub fn render(finding: &Finding, noun: &str, command: Option<&str>) -> String {
    let failure = &finding.failure;
    let history = match finding.original == failure.input {
        true => format!(" on case {} ({})", finding.case, finding.source),
        false => format!(
            " on case {} ({}), shrunk to {} in {}",
            finding.case,
            finding.source,
            finding.size,
            counted(finding.shrink_runs, "run")
        ),
    };
    let title = paint(
        ERROR,
        &format!("{} ({})", failure.verdict, failure.verdict.code()),
    ) + &paint(HEADING, &history);

    let is_whole = finding.file.is_err() && failure.input.len() <= MAX_UNSAVED_INPUT;
    let input = match failure.input.lines().next() {
        _ if is_whole => failure.input.trim_end().to_owned(),
        Some(header) if finding.drawing.is_some() && failure.input.len() > 2000 => {
            format!("{header}\n… (the file has the rest)")
        }
        _ => output(&failure.input),
    };
    let mut facts = vec![
        field(noun, &input),
        field("expected", &output(&failure.expected)),
    ];
    if failure.verdict == Verdict::WrongAnswer || !failure.outcome.stdout.trim().is_empty() {
        facts.push(field("actual", &output(&failure.outcome.stdout)));
    }
    facts.extend(
        failure
            .complaint
            .as_ref()
            .map(|complaint| field("checker", complaint)),
    );
    facts.extend(ending(finding).map(|ending| field("program", &ending)));
    if matches!(
        failure.verdict,
        Verdict::RuntimeError | Verdict::MemoryLimit
    ) && !failure.outcome.stderr.trim().is_empty()
    {
        facts.push(field(
            "stderr",
            &text::excerpt(text::tail(&failure.outcome.stderr, STDERR_LINES)),
        ));
    }

    let mut paragraphs = vec![fit(&title), facts.join("\n")];
    paragraphs.extend(finding.drawing.as_ref().map(style::drawing));
    let diagnosis = finding
        .diagnosis
        .as_ref()
        .map(|fault| format!("Your program behaves like {}: {}.", fault.name, fault.about));
    paragraphs.extend(diagnosis.map(|sentence| paint(HEADING, &wrap(&sentence, 79))));
    paragraphs.extend(
        finding
            .remarks
            .iter()
            .map(|remark| paint(PLAIN, &wrap(remark, 79))),
    );
    let mut whereabouts = vec![match &finding.file {
        Ok(path) => field("saved", &path.display().to_string()),
        Err(reason) => field("not saved", reason),
    }];
    whereabouts.extend(command.map(|command| field("reproduce", command)));
    paragraphs.push(whereabouts.join("\n"));
    format!("\n{}", paragraphs.join("\n\n"))
}
