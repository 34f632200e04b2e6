//! The one JSON object of `--json`. Fields may be added, never changed or removed.

use crate::engine::{Finding, Peak, Replayed, Standing, Summary};
use crate::interrupt;
use crate::model::outcome::{End, MEGABYTE};
use crate::model::text;
use crate::problem::Problem;
use serde_json::{Value, json};
use std::time::Duration;

const MAX_TEXT: usize = 1 << 16;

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

fn finding(finding: &Finding) -> Value {
    let (failure, outcome) = (&finding.failure, &finding.failure.outcome);
    let output = |text: &str| text::clip(text.trim_ascii(), MAX_TEXT).into_owned();
    json!({
        "verdict": failure.verdict,
        "case": finding.case,
        "input": finding.file.as_ref().ok().map(|path| path.to_string_lossy()),
        "input_text": finding.file.is_err().then_some(&failure.input),
        "expected": output(&failure.expected),
        "actual": output(&outcome.stdout),
        "diagnosis": finding.diagnosis.as_ref().map(|fault| &fault.name),
        "checker": failure.complaint,
        "ending": (outcome.end != End::Finished).then(|| outcome.end.to_string()),
        "stderr": text::tail(&outcome.stderr, 20),
        "remarks": finding.remarks,
        "bytes": failure.input.len(),
        "original_bytes": finding.original.len(),
    })
}

pub fn render(
    problem: &dyn Problem,
    summary: &Summary,
    seed: Option<u64>,
    elapsed: Duration,
    warnings: &[String],
    replayed: &[Replayed],
) -> String {
    let peak = |peak: &Peak| json!({"case": peak.case, "name": peak.label, "seconds": rounded(peak.usage.cpu), "megabytes": peak.usage.memory.div_ceil(MEGABYTE)});
    let references = summary
        .references
        .iter()
        .map(|tally| json!({"name": tally.name, "agreed": tally.agreed, "skipped": tally.skipped}));
    let standing = |entry: &Replayed| match entry.standing {
        Standing::Passes => json!({"name": entry.name, "result": "pass"}),
        Standing::Fails(verdict) => json!({"name": entry.name, "result": verdict}),
        Standing::NotRun => json!({"name": entry.name, "result": null}),
    };
    line(&json!({
        "problem": problem.id(),
        "seed": seed,
        "cases": summary.cases,
        "seconds": rounded(elapsed),
        "findings": summary.findings.iter().map(finding).collect::<Value>(),
        "interrupted": interrupt::requested(),
        "warnings": warnings,
        "skipped": summary.skipped,
        "kinds": summary.kinds.iter().map(|(kind, count)| (kind.to_string(), *count)).collect::<Value>(),
        "runner": summary.running.map(|(mode, _)| mode.name()),
        "worst_time": summary.slowest.as_ref().map(peak),
        "worst_memory": summary.hungriest.as_ref().map(peak),
        "references": references.collect::<Value>(),
        "replayed": replayed.iter().map(standing).collect::<Value>(),
    }))
}

/// The object for a job that could not be done.
pub fn failure(error: &anyhow::Error) -> String {
    line(
        &json!({"error": format!("{error:#}"), "interrupted": interrupt::requested(), "findings": []}),
    )
}
