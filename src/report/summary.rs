//! The end of a run, for people.

use super::style::{ERROR, NOTE, PLAIN, SUCCESS, field, fit, paint, wrap};
use super::{Ending, programs};
use crate::engine::{Peak, Replayed, Standing, Summary};
use crate::model::WarmMode;
use crate::model::text::{self, counted, grouped, megabytes, seconds};
use crate::problem::About;
use std::time::Duration;

const VALUE_WIDTH: usize = 68;
const LISTED_CORPUS_FAILURES: usize = 6;

fn kinds(summary: &Summary) -> String {
    let mut kinds: Vec<_> = summary.kinds.iter().collect();
    kinds.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    // A no-break space keeps each count beside its name when the line wraps.
    let counts: Vec<_> = kinds
        .into_iter()
        .map(|(kind, &count)| format!("{}\u{a0}{kind}", grouped(count)))
        .collect();
    field(
        "kinds",
        &wrap(&counts.join(", "), VALUE_WIDTH).replace('\u{a0}', " "),
    )
}

fn listed(items: &[impl ToString]) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    items.join(", ")
}

fn inputs(summary: &Summary) -> Vec<String> {
    let mut lines = vec![kinds(summary)];
    if let Some((least, most)) = summary.smallest.zip(summary.largest) {
        let cap = summary
            .max_side
            .map(|side| format!(", under --max-side {side}"))
            .unwrap_or_default();
        lines.push(field("sizes", &format!("{least} to {most}{cap}")));
    }
    if !summary.extents.is_empty() {
        let mut reached = listed(&summary.extents);
        if summary.extents.iter().any(|extent| extent.is_inferred) {
            reached += "; inferred limits, so check them against the statement";
        }
        lines.push(field("reached", &wrap(&reached, VALUE_WIDTH)));
    }
    if let Some(largest) = summary
        .largest_compared
        .filter(|_| summary.compared < summary.cases)
    {
        let size = match &summary.compared_extents[..] {
            [] => largest.to_string(),
            extents => listed(extents),
        };
        let sentence = format!(
            "answers to {}, up to {size}; the others were judged on time, memory and crashes alone",
            counted(summary.compared, "input")
        );
        lines.push(field("compared", &wrap(&sentence, VALUE_WIDTH)));
    }
    if !summary.unreached_lines.is_empty() {
        let noun = if summary.unreached_lines.len() == 1 {
            "line"
        } else {
            "lines"
        };
        let numbers = text::brief(&listed(&summary.unreached_lines));
        lines.push(field(
            "never ran",
            &format!("{noun} {numbers}, on the small inputs that were traced"),
        ));
    }
    if summary.skipped > 0 {
        lines.push(field(
            "skipped",
            &format!(
                "{} that this solver cannot afford",
                grouped(summary.skipped)
            ),
        ));
    }
    lines
}

fn usage(summary: &Summary) -> Vec<String> {
    let Some(limits) = summary.limits else {
        return Vec::new();
    };
    let mut lines = Vec::new();
    let on = |peak: &Peak| format!("on case {} ({})", peak.case, peak.label);
    if let Some(peak) = &summary.slowest {
        lines.push(field(
            "worst time",
            &format!(
                "{} of {}, {}",
                seconds(peak.usage.cpu),
                seconds(limits.time),
                on(peak)
            ),
        ));
    }
    if let Some(peak) = &summary.hungriest {
        lines.push(field(
            "memory",
            &format!(
                "{} of {}, {}",
                megabytes(peak.usage.memory),
                megabytes(limits.memory),
                on(peak)
            ),
        ));
    }
    let mut runner = WarmMode::describe(summary.warm_mode).to_owned();
    if summary.warm_mode.is_some() {
        runner += &format!("; {} in fresh processes", grouped(summary.cold_runs));
    }
    lines.push(field("runner", &wrap(&runner, VALUE_WIDTH)));
    lines
}

fn references(summary: &Summary) -> Option<String> {
    let tallies = summary.references.iter().map(|tally| {
        format!(
            "{} confirmed {} of its answers, and skipped {}",
            tally.name,
            grouped(tally.agreed),
            grouped(tally.skipped)
        )
    });
    let lines: Vec<_> = tallies.collect();
    (!lines.is_empty()).then(|| field("oracle", &lines.join("\n")))
}

fn standing(entry: &Replayed, noun: &str) -> String {
    let word = match entry.standing {
        Standing::Passes => paint(SUCCESS, "passes     "),
        Standing::Fails(verdict) => paint(ERROR, &format!("fails {:5}", verdict.code())),
        Standing::NotRun => paint(NOTE, "not run    "),
    };
    let origin = if entry.has_file {
        String::new()
    } else {
        format!("the corpus {noun} ")
    };
    word + &paint(PLAIN, &format!("{origin}{}", entry.name))
}

fn standings(replayed: &[Replayed], noun: &str) -> Vec<String> {
    let (files, corpus): (Vec<_>, Vec<_>) = replayed.iter().partition(|entry| entry.has_file);
    let mut lines: Vec<_> = files.iter().map(|entry| standing(entry, noun)).collect();
    if corpus.is_empty() {
        return lines;
    }
    let failing: Vec<_> = corpus
        .iter()
        .filter(|entry| matches!(entry.standing, Standing::Fails(_)))
        .collect();
    let passing = corpus
        .iter()
        .filter(|entry| entry.standing == Standing::Passes)
        .count();
    lines.extend(
        failing
            .iter()
            .take(LISTED_CORPUS_FAILURES)
            .map(|entry| standing(entry, noun)),
    );
    if failing.len() > LISTED_CORPUS_FAILURES {
        lines.push(field(
            "",
            &format!("… and {} more", failing.len() - LISTED_CORPUS_FAILURES),
        ));
    }
    lines.push(field(
        "corpus",
        &format!("{passing} of {} pass, {} fail", corpus.len(), failing.len()),
    ));
    lines
}

pub fn render(about: &About, ending: &Ending, elapsed: Duration) -> String {
    let summary = ending.summary;
    let extent = format!(
        "{} in {}",
        counted(summary.cases, about.noun),
        seconds(elapsed)
    );
    let findings = counted(summary.findings.len(), "finding");
    let mut lines = vec![String::new()];
    lines.extend(standings(ending.replayed, about.noun));
    if !ending.references.is_empty() || !ending.rejected.is_empty() {
        lines.extend([programs::table(&programs::rows(ending)), String::new()]);
    }
    lines.push(if ending.is_interrupted {
        paint(NOTE, "Interrupted: ") + &format!("{findings} after {extent}.")
    } else if programs::error(ending).is_some() {
        paint(ERROR, "Failed: ")
            + &format!("a rejected program was not killed. The references passed {extent}.")
    } else if summary.findings.is_empty() {
        paint(SUCCESS, "Passed: ") + &format!("{extent}, with no counterexample.")
    } else {
        paint(ERROR, "Failed: ") + &format!("{findings} after {extent}.")
    });
    if summary.findings.is_empty() && summary.cases > 0 {
        lines.extend(inputs(summary));
        lines.extend(usage(summary));
        lines.extend(references(summary));
    }
    for warning in ending.warnings {
        lines.push(fit(&format!(
            "{} {}",
            paint(NOTE, "warning:"),
            paint(PLAIN, warning)
        )));
    }
    lines.join("\n")
}
