//! The end of a run, for people.

use super::style::{ERROR, NOTE, PLAIN, SUCCESS, field, fit, megabytes, paint, seconds, wrap};
use crate::engine::{Peak, Replayed, Standing, Summary};
use crate::interrupt;
use crate::model::text::{counted, grouped};
use crate::problem::Problem;
use crate::runner::Mode;
use std::time::Duration;

const VALUE_WIDTH: usize = 68;
const LISTED_CORPUS_FAILURES: usize = 6;

/// What qualifies the result.
pub fn warnings(summary: &Summary) -> Vec<String> {
    let mut warnings = summary.doubts.clone();
    warnings.extend(summary.slow_here().map(|(peak, limits)| {
        format!(
            "slow here: {} of CPU time on {}, over the limit of {}. The judge's machine may be faster; --time-limit makes a limit exact",
            seconds(peak.usage.cpu),
            peak.label,
            seconds(limits.time)
        )
    }));
    if summary.essential_left > 0 && summary.findings.is_empty() {
        warnings.push("this run stopped sooner than a default run would, so the largest inputs may be untested".into());
    }
    warnings
}

fn coverage(summary: &Summary) -> Vec<String> {
    let mut kinds: Vec<_> = summary.kinds.iter().collect();
    kinds.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    // A no-break space keeps each count beside its name when the line wraps.
    let kinds = kinds
        .into_iter()
        .map(|(kind, &count)| format!("{}\u{a0}{kind}", grouped(count)))
        .collect::<Vec<_>>()
        .join(", ");
    let cap = summary
        .max_side
        .map(|side| format!(", under --max-side {side}"))
        .unwrap_or_default();
    let mut lines = vec![field(
        "kinds",
        &wrap(&kinds, VALUE_WIDTH).replace('\u{a0}', " "),
    )];
    lines.extend(
        summary
            .smallest
            .zip(summary.largest)
            .map(|(least, most)| field("sizes", &format!("{least} to {most}{cap}"))),
    );
    if summary.skipped > 0 {
        lines.push(field(
            "skipped",
            &format!(
                "{} that this solver cannot afford",
                grouped(summary.skipped)
            ),
        ));
    }
    if let Some((mode, limits)) = summary.running {
        let on = |peak: &Peak, figure: String, limit: String| {
            format!(
                "{figure} of {limit}, on case {} ({})",
                peak.case, peak.label
            )
        };
        lines.extend(summary.slowest.as_ref().map(|peak| {
            field(
                "worst time",
                &on(peak, seconds(peak.usage.cpu), seconds(limits.time)),
            )
        }));
        lines.extend(summary.hungriest.as_ref().map(|peak| {
            field(
                "memory",
                &on(peak, megabytes(peak.usage.memory), megabytes(limits.memory)),
            )
        }));
        let fresh = if mode == Mode::Cold {
            String::new()
        } else {
            format!("; {} in fresh processes", grouped(summary.cold_runs))
        };
        lines.push(field(
            "runner",
            &wrap(&format!("{}{fresh}", mode.describe()), VALUE_WIDTH),
        ));
    }
    let tally = |tally: &crate::engine::ReferenceTally| {
        format!(
            "{} confirmed {} of its answers, and skipped {}",
            tally.name,
            grouped(tally.agreed),
            grouped(tally.skipped)
        )
    };
    let references: Vec<_> = summary.references.iter().map(tally).collect();
    lines.extend((!references.is_empty()).then(|| field("oracle", &references.join("\n"))));
    lines
}

fn standings(replayed: &[Replayed]) -> Vec<String> {
    let (files, corpus): (Vec<_>, Vec<_>) = replayed.iter().partition(|entry| entry.has_file);
    let line = |entry: &&Replayed| {
        let (style, word) = match entry.standing {
            Standing::Passes => (SUCCESS, "passes".to_owned()),
            Standing::Fails(verdict) => (ERROR, format!("fails {}", verdict.code())),
            Standing::NotRun => (NOTE, "not run".to_owned()),
        };
        paint(style, &format!("{word:11}"))
            + &paint(
                PLAIN,
                &format!(
                    "{}{}",
                    if entry.has_file {
                        ""
                    } else {
                        "the corpus board "
                    },
                    entry.name
                ),
            )
    };
    let mut lines: Vec<_> = files.iter().map(line).collect();
    if !corpus.is_empty() {
        let failing: Vec<_> = corpus
            .iter()
            .copied()
            .filter(|entry| matches!(entry.standing, Standing::Fails(_)))
            .collect();
        let passing = corpus
            .iter()
            .filter(|entry| entry.standing == Standing::Passes)
            .count();
        lines.extend(failing.iter().take(LISTED_CORPUS_FAILURES).map(line));
        lines.extend((failing.len() > LISTED_CORPUS_FAILURES).then(|| {
            field(
                "",
                &format!("… and {} more", failing.len() - LISTED_CORPUS_FAILURES),
            )
        }));
        lines.push(field(
            "corpus",
            &format!("{passing} of {} pass, {} fail", corpus.len(), failing.len()),
        ));
    }
    lines
}

pub fn render(
    problem: &dyn Problem,
    summary: &Summary,
    elapsed: Duration,
    warnings: &[String],
    replayed: &[Replayed],
) -> String {
    let extent = format!(
        "{} in {}",
        counted(summary.cases, problem.noun()),
        seconds(elapsed)
    );
    let findings = counted(summary.findings.len(), "finding");
    let mut lines = vec![String::new()];
    lines.extend(standings(replayed));
    lines.push(match summary.findings.is_empty() {
        _ if interrupt::requested() => {
            paint(NOTE, "Interrupted: ") + &format!("{findings} after {extent}.")
        }
        true => paint(SUCCESS, "Passed: ") + &format!("{extent}, with no counterexample."),
        false => paint(ERROR, "Failed: ") + &format!("{findings} after {extent}."),
    });
    if summary.findings.is_empty() && summary.cases > 0 {
        lines.extend(coverage(summary));
    }
    lines.extend(warnings.iter().map(|warning| {
        fit(&format!(
            "{} {}",
            paint(NOTE, "warning:"),
            paint(PLAIN, warning)
        ))
    }));
    lines.join("\n")
}
