//! The one JSON object of `--json`. Fields may be added, never changed or removed.

use super::{Ending, programs};
use crate::engine::{Finding, Peak, ReferenceTally, Replayed, Standing};
use crate::judge::{Difference, Failure};
use crate::model::{End, Extent, MEGABYTE, Validity, WarmMode, text};
use crate::problem::About;
use serde_json::{Value, json};
use std::time::Duration;

const MAX_TEXT: usize = 1 << 16;
const STDERR_LINES: usize = 20;

/// JSON lets DEL and the C1 controls through raw, and a terminal may obey them.
fn line(value: &Value) -> String {
    let spell = |mark: char| {
        if mark.is_control() {
            format!("\\u{:04x}", u32::from(mark))
        } else {
            mark.into()
        }
    };
    value.to_string().chars().map(spell).collect::<String>() + "\n"
}

fn rounded(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

fn output(text: &str) -> String {
    text::clip(text.trim_ascii(), MAX_TEXT).into_owned()
}

fn expected(failure: &Failure) -> Option<String> {
    failure.task.expected.as_deref().map(output)
}

fn difference(difference: &Difference) -> Value {
    json!({
        "line": difference.actual.line,
        "token": difference.actual.token,
        "expected": difference.expected.text,
        "actual": difference.actual.text,
    })
}

fn finding(finding: &Finding) -> Value {
    let failure = &finding.failure;
    let outcome = &failure.outcome;
    let smaller = finding.guess.as_ref().map(|guess| {
        json!({
            "input": guess.file.as_ref().map(|path| path.to_string_lossy()),
            "validity": Validity::Assumed,
            "expected": expected(&guess.failure),
            "actual": output(&guess.failure.printed()),
            "bytes": guess.failure.input().len(),
        })
    });
    let stderr = outcome
        .sanitizer_report
        .as_deref()
        .unwrap_or(text::tail(&outcome.stderr, STDERR_LINES));
    json!({
        "verdict": failure.verdict,
        "case": finding.case,
        "input": finding.file.as_ref().ok().map(|path| path.to_string_lossy()),
        "input_text": finding.file.is_err().then_some(failure.input()),
        "validity": finding.validity,
        "expected": expected(failure),
        "actual": output(&failure.printed()),
        "dialogue": failure.transcript.as_ref().map(ToString::to_string),
        "difference": finding.difference.as_ref().map(difference),
        "diagnosis": finding.diagnosis.fault.as_ref().map(|fault| &fault.name),
        "checker": failure.complaint,
        "ending": (outcome.end != End::Finished).then(|| outcome.end.to_string()),
        "stderr": stderr,
        "hash_seed": finding.diagnosis.needs_hash_seed.then_some(failure.hash_seed),
        "remarks": finding.remarks().collect::<Vec<_>>(),
        "bytes": failure.input().len(),
        "original_bytes": finding.original.input().len(),
        "smaller": smaller,
    })
}

fn peak(peak: &Peak) -> Value {
    json!({
        "case": peak.case,
        "name": peak.label,
        "seconds": rounded(peak.usage.cpu),
        "megabytes": peak.usage.memory.div_ceil(MEGABYTE),
    })
}

fn extent(extent: &Extent) -> Value {
    let number = |size: i128| u64::try_from(size).unwrap_or(u64::MAX);
    json!({"name": extent.name, "value": number(extent.value), "limit": number(extent.limit)})
}

fn reference(tally: &ReferenceTally) -> Value {
    json!({"name": tally.name, "agreed": tally.agreed, "skipped": tally.skipped})
}

fn standing(entry: &Replayed) -> Value {
    let result = match entry.standing {
        Standing::Passes => Some("pass"),
        Standing::Fails(verdict) => Some(verdict.code()),
        Standing::NotRun => None,
    };
    json!({"name": entry.name, "result": result})
}

pub fn render(about: &About, ending: &Ending, elapsed: Duration) -> String {
    let summary = ending.summary;
    let runner = summary.limits.map(|_| match summary.warm_mode {
        Some(WarmMode::Fork) => "fork",
        Some(WarmMode::Shared(_)) => "shared",
        None => "cold",
    });
    let mut object = json!({
        "problem": about.id,
        "seed": ending.seed,
        "cases": summary.cases,
        "seconds": rounded(elapsed),
        "findings": summary.findings.iter().map(finding).collect::<Value>(),
        "interrupted": ending.is_interrupted,
        "warnings": ending.warnings,
        "skipped": summary.skipped,
        "compared": summary.compared,
        "reached": summary.extents.iter().map(extent).collect::<Value>(),
        "compared_up_to": summary.compared_extents.iter().map(extent).collect::<Value>(),
        "unreached_lines": summary.unreached_lines,
        "kinds": summary.kinds.iter().map(|(kind, count)| (kind.to_string(), *count)).collect::<Value>(),
        "runner": runner,
        "worst_time": summary.slowest.as_ref().map(peak),
        "worst_memory": summary.hungriest.as_ref().map(peak),
        "references": summary.references.iter().map(reference).collect::<Value>(),
        "replayed": ending.replayed.iter().map(standing).collect::<Value>(),
        "programs": programs::rows(ending),
    });
    if let Some(error) = programs::error(ending) {
        object["error"] = error.into();
    }
    line(&object)
}

/// The object for a job that could not be done.
pub fn failure(error: &anyhow::Error, is_interrupted: bool) -> String {
    line(&json!({"error": format!("{error:#}"), "interrupted": is_interrupted, "findings": []}))
}
