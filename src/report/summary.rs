//! The end of a run, for people.

use super::data::{PackageReport, PeakReport, ReplayedReport, Report};
use super::programs;
use super::style::{ERROR, NOTE, PLAIN, SUCCESS, field, fit, paint, wrap};
use crate::engine::{RunOutcome, Standing};
use crate::model::WarmMode;
use crate::model::text::{self, counted, grouped, megabytes, seconds};
use crate::package::UnreachedBound;

const VALUE_WIDTH: usize = 68;
const LISTED_CORPUS_FAILURES: usize = 6;

fn kinds(report: &Report) -> String {
    let mut kinds: Vec<_> = report.kinds.iter().collect();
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

fn inputs(report: &Report) -> Vec<String> {
    let mut lines = vec![kinds(report)];
    if let Some((least, most)) = report.sizes {
        let cap = report
            .max_side
            .map(|side| format!(", under --max-side {side}"))
            .unwrap_or_default();
        lines.push(field("sizes", &format!("{least} to {most}{cap}")));
    }
    if !report.reached.is_empty() {
        let mut reached = listed(report.reached);
        if report.reached.iter().any(|extent| extent.is_inferred) {
            reached += "; inferred limits, so check them against the statement";
        }
        lines.push(field("reached", &wrap(&reached, VALUE_WIDTH)));
    }
    if let Some(largest) = report
        .largest_compared
        .filter(|_| report.compared < report.cases)
    {
        let size = match report.compared_up_to {
            [] => largest.to_string(),
            extents => listed(extents),
        };
        let sentence = format!(
            "answers to {}, up to {size}; the others were judged on time, memory and crashes alone",
            counted(report.compared, "input")
        );
        lines.push(field("compared", &wrap(&sentence, VALUE_WIDTH)));
    }
    let left_out = report
        .not_judged
        .iter()
        .map(|(reason, &count)| format!("{} {}", counted(count, report.noun), reason.describe()));
    let left_out = Vec::from_iter(left_out).join("\n");
    lines.extend((!left_out.is_empty()).then(|| field("left out", &left_out)));
    if !report.unreached_lines.is_empty() {
        let noun = if report.unreached_lines.len() == 1 {
            "line"
        } else {
            "lines"
        };
        let numbers = text::brief(&listed(report.unreached_lines));
        lines.push(field(
            "never ran",
            &format!("{noun} {numbers}, on the small inputs that were traced"),
        ));
    }
    if report.skipped > 0 {
        lines.push(field(
            "skipped",
            &format!("{} that this solver cannot afford", grouped(report.skipped)),
        ));
    }
    lines
}

fn usage(report: &Report) -> Vec<String> {
    let Some(runner) = report.runner else {
        return Vec::new();
    };
    let limits = runner.limits;
    let mut lines = Vec::new();
    let on = |peak: &PeakReport| format!("on case {} ({})", peak.case, peak.name);
    if let Some(peak) = &report.worst_time {
        lines.push(field(
            "worst time",
            &format!(
                "{} of {}, {}",
                seconds(peak.seconds),
                seconds(limits.time),
                on(peak)
            ),
        ));
    }
    if let Some(peak) = &report.worst_memory {
        lines.push(field(
            "memory",
            &format!(
                "{} MB of {}, {}",
                peak.megabytes,
                megabytes(limits.memory),
                on(peak)
            ),
        ));
    }
    let mut way = WarmMode::describe(runner.warm_mode).to_owned();
    if runner.warm_mode.is_some() {
        way += &format!("; {} in fresh processes", grouped(runner.cold_runs));
    }
    lines.push(field("runner", &wrap(&way, VALUE_WIDTH)));
    lines
}

fn package(report: &PackageReport) -> Vec<String> {
    let origin = if report.time_limit_is_derived {
        ", from the slowest accepted run"
    } else {
        ""
    };
    let mut lines = vec![field("time limit", &(seconds(report.time_limit) + origin))];
    let bound = |UnreachedBound {
                     name,
                     bound,
                     nearest,
                 }: &UnreachedBound| match nearest {
        Some(nearest) => format!("{name} = {bound} (the nearest is {nearest})"),
        None => format!("{name} = {bound}"),
    };
    let bounds = Vec::from_iter(report.unreached_bounds.iter().map(bound));
    if !bounds.is_empty() {
        let sentence = format!(
            "{}\nin the names that `banrye format` gives the input",
            bounds.join("\n")
        );
        lines.push(field("in no test", &sentence));
    }
    lines
}

fn references(report: &Report) -> Option<String> {
    let tallies = report.references.iter().map(|tally| {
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

fn standing(entry: &ReplayedReport, noun: &str) -> String {
    let word = match entry.result {
        Standing::Passes => paint(SUCCESS, "passes     "),
        Standing::Fails(verdict) => paint(ERROR, &format!("fails {:5}", verdict.code())),
        Standing::Unsure => paint(NOTE, "unsure     "),
        Standing::NotRun => paint(NOTE, "not run    "),
    };
    let origin = if entry.has_file {
        String::new()
    } else {
        format!("the corpus {noun} ")
    };
    word + &paint(PLAIN, &format!("{origin}{}", entry.name))
}

fn standings(replayed: &[ReplayedReport], noun: &str) -> Vec<String> {
    let (files, corpus): (Vec<_>, Vec<_>) = replayed.iter().partition(|entry| entry.has_file);
    let mut lines: Vec<_> = files.iter().map(|entry| standing(entry, noun)).collect();
    if corpus.is_empty() {
        return lines;
    }
    let failing: Vec<_> = corpus
        .iter()
        .filter(|entry| matches!(entry.result, Standing::Fails(_)))
        .collect();
    let passing = corpus
        .iter()
        .filter(|entry| entry.result == Standing::Passes)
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

fn headline(report: &Report) -> String {
    let extent = format!(
        "{} in {}",
        counted(report.cases, report.noun),
        seconds(report.seconds)
    );
    let findings = counted(report.findings.len(), "finding");
    match report.outcome {
        _ if report.interrupted => {
            paint(NOTE, "Interrupted: ") + &format!("{findings} after {extent}.")
        }
        None => {
            paint(ERROR, "Failed: ")
                + &format!("a rejected program was not killed. The references passed {extent}.")
        }
        Some(RunOutcome::Passed) if report.compared == 0 => {
            paint(SUCCESS, "Passed: ") + &format!("{extent}, but answers were not compared.")
        }
        Some(RunOutcome::Passed) => {
            paint(SUCCESS, "Passed: ") + &format!("{extent}, with no counterexample.")
        }
        Some(RunOutcome::Failed) => {
            paint(ERROR, "Failed: ") + &format!("{findings} after {extent}.")
        }
        Some(RunOutcome::Unsure) => {
            let doubts = counted(report.doubts.len(), "doubt");
            paint(NOTE, "Unsure: ") + &format!("{doubts} and no proof after {extent}.")
        }
    }
}

pub fn render(report: &Report) -> String {
    let mut lines = vec![String::new()];
    lines.extend(standings(&report.replayed, report.noun));
    if !report.programs.is_empty() {
        lines.extend([programs::table(&report.programs), String::new()]);
    }
    lines.push(headline(report));
    let questions = report
        .doubts
        .iter()
        .map(|doubt| wrap(doubt.text, VALUE_WIDTH));
    lines.extend(questions.map(|question| field("question", &question)));
    lines.extend(report.package.iter().flat_map(package));
    if report.findings.is_empty() && report.cases > 0 {
        lines.extend(inputs(report));
        lines.extend(usage(report));
        lines.extend(references(report));
    }
    for warning in report.warnings {
        lines.push(fit(&format!(
            "{} {}",
            paint(NOTE, "warning:"),
            paint(PLAIN, warning)
        )));
    }
    lines.join("\n")
}
