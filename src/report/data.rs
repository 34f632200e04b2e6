//! A run's result as plain data, which the terminal and the JSON both show. Its serialized fields
//! may be added to, and never changed or removed.

use super::Ending;
use super::programs::{self, Row};
use super::repair::RepairReport;
use crate::engine::{Doubt, Finding, Peak, Reason, ReferenceTally, Replayed, RunOutcome, Standing};
use crate::judge::{Difference, Failure};
use crate::model::{
    DoubtKind, End, Extent, Limits, MEGABYTE, Size, Validity, Verdict, WarmMode, text,
};
use crate::package::UnreachedBound;
use crate::problem::About;
use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

const MAX_TEXT: usize = 1 << 16;
const STDERR_LINES: usize = 20;

#[derive(Serialize)]
pub struct Report<'a> {
    pub problem: &'a str,
    /// `None` if the run was interrupted before any proof, or the problem itself is unsound.
    pub outcome: Option<RunOutcome>,
    pub seed: Option<u64>,
    pub cases: usize,
    #[serde(serialize_with = "in_seconds")]
    pub seconds: Duration,
    pub findings: Vec<FindingReport<'a>>,
    pub doubts: Vec<DoubtReport<'a>>,
    pub interrupted: bool,
    pub warnings: &'a [String],
    pub skipped: usize,
    pub compared: usize,
    pub not_judged: &'a BTreeMap<Reason, usize>,
    pub reached: &'a [Extent],
    pub compared_up_to: &'a [Extent],
    pub unreached_lines: &'a [usize],
    pub kinds: BTreeMap<&'a str, usize>,
    /// `None` for a function in this process.
    pub runner: Option<Runner>,
    pub worst_time: Option<PeakReport<'a>>,
    pub worst_memory: Option<PeakReport<'a>>,
    pub references: &'a [ReferenceTally],
    pub replayed: Vec<ReplayedReport<'a>>,
    pub programs: Vec<Row<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub package: Option<PackageReport<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// What one input is called.
    #[serde(skip)]
    pub noun: &'a str,
    /// The least and the greatest.
    #[serde(skip)]
    pub sizes: Option<(Size, Size)>,
    #[serde(skip)]
    pub largest_compared: Option<Size>,
    #[serde(skip)]
    pub max_side: Option<usize>,
}

#[derive(Serialize)]
pub struct PackageReport<'a> {
    #[serde(serialize_with = "in_seconds")]
    pub time_limit: Duration,
    pub time_limit_is_derived: bool,
    pub unreached_bounds: &'a [UnreachedBound],
}

#[derive(Clone, Copy)]
pub struct Runner {
    pub warm_mode: Option<WarmMode>,
    pub cold_runs: usize,
    pub limits: Limits,
}

impl Serialize for Runner {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self.warm_mode {
            Some(WarmMode::Fork) => "fork",
            Some(WarmMode::Shared(_)) => "shared",
            None => "cold",
        })
    }
}

#[derive(Serialize)]
pub struct DoubtReport<'a> {
    pub kind: DoubtKind,
    pub text: &'a str,
    pub input: Option<Cow<'a, str>>,
}

#[derive(Serialize)]
pub struct PeakReport<'a> {
    pub case: usize,
    pub name: &'a str,
    #[serde(serialize_with = "in_seconds")]
    pub seconds: Duration,
    pub megabytes: u64,
}

#[derive(Serialize)]
pub struct ReplayedReport<'a> {
    pub name: &'a str,
    #[serde(serialize_with = "in_a_word")]
    pub result: Standing,
    #[serde(skip)]
    pub has_file: bool,
}

#[derive(Serialize)]
pub struct FindingReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<Cow<'a, str>>,
    pub verdict: Verdict,
    pub case: usize,
    pub input: Option<Cow<'a, str>>,
    pub input_text: Option<&'a str>,
    pub validity: Validity,
    pub expected: Option<String>,
    pub actual: String,
    pub dialogue: Option<String>,
    pub difference: Option<DifferenceReport<'a>>,
    pub diagnosis: Option<&'a str>,
    pub checker: Option<&'a str>,
    pub ending: Option<String>,
    pub stderr: &'a str,
    pub hash_seed: Option<u32>,
    pub remarks: Vec<&'a str>,
    pub bytes: usize,
    pub original_bytes: usize,
    pub smaller: Option<SmallerReport<'a>>,
    #[serde(flatten)]
    pub repair: RepairReport<'a>,
    /// For the whole input and outputs, which the JSON leaves to the files.
    #[serde(skip)]
    pub whole: &'a Finding,
}

#[derive(Serialize)]
pub struct DifferenceReport<'a> {
    line: usize,
    token: usize,
    expected: Option<&'a str>,
    actual: Option<&'a str>,
}

#[derive(Serialize)]
pub struct SmallerReport<'a> {
    pub input: Option<Cow<'a, str>>,
    validity: Validity,
    expected: Option<String>,
    actual: String,
    bytes: usize,
    #[serde(skip)]
    pub whole: &'a Failure,
}

fn in_seconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_millis() as f64 / 1000.0)
}

fn in_a_word<S: Serializer>(standing: &Standing, serializer: S) -> Result<S::Ok, S::Error> {
    match standing {
        Standing::Passes => serializer.serialize_str("pass"),
        Standing::Fails(verdict) => verdict.serialize(serializer),
        Standing::Unsure => serializer.serialize_str("unsure"),
        Standing::NotRun => serializer.serialize_none(),
    }
}

fn output(text: &str) -> String {
    text::clip(text.trim_ascii(), MAX_TEXT).into_owned()
}

fn file_of(finding: &Finding) -> Option<Cow<'_, str>> {
    finding.file.as_deref().ok().map(Path::to_string_lossy)
}

impl<'a> FindingReport<'a> {
    pub fn new(finding: &'a Finding) -> Self {
        let failure = &finding.failure;
        let outcome = &failure.outcome;
        let difference = |Difference { expected, actual }: &'a Difference| DifferenceReport {
            line: actual.line,
            token: actual.token,
            expected: expected.text.as_deref(),
            actual: actual.text.as_deref(),
        };
        let smaller = finding.guess.as_ref().map(|guess| SmallerReport {
            input: guess.file.as_deref().map(Path::to_string_lossy),
            validity: Validity::Assumed,
            expected: guess.failure.task.expected.as_deref().map(output),
            actual: output(&guess.failure.printed()),
            bytes: guess.failure.input().len(),
            whole: &guess.failure,
        });
        let stderr = text::tail(&outcome.stderr, STDERR_LINES);
        Self {
            program: finding.program.as_deref().map(Path::to_string_lossy),
            verdict: failure.verdict,
            case: finding.case,
            input: file_of(finding),
            input_text: finding.file.is_err().then_some(failure.input()),
            validity: finding.validity,
            expected: failure.task.expected.as_deref().map(output),
            actual: output(&failure.printed()),
            dialogue: failure.transcript.as_ref().map(ToString::to_string),
            difference: finding.difference.as_ref().map(difference),
            diagnosis: finding
                .diagnosis
                .fault
                .as_ref()
                .map(|fault| fault.name.as_str()),
            checker: failure.complaint.as_deref(),
            ending: (outcome.end != End::Finished).then(|| outcome.end.to_string()),
            stderr: outcome.sanitizer_report.as_deref().unwrap_or(stderr),
            hash_seed: finding
                .diagnosis
                .needs_hash_seed
                .then_some(failure.hash_seed),
            remarks: finding.remarks().map(String::as_str).collect(),
            bytes: failure.input().len(),
            original_bytes: finding.original.input().len(),
            smaller,
            repair: RepairReport::default(),
            whole: finding,
        }
    }
}

impl<'a> Report<'a> {
    pub fn new(about: &'a About, ending: &Ending<'a>, elapsed: Duration) -> Self {
        let summary = ending.summary;
        let peak = |peak: &'a Peak| PeakReport {
            case: peak.case,
            name: &peak.label,
            seconds: peak.usage.cpu,
            megabytes: peak.usage.memory.div_ceil(MEGABYTE),
        };
        let doubt = |doubt: &'a Doubt| DoubtReport {
            kind: doubt.kind,
            text: &doubt.text,
            input: doubt.example.as_ref().and_then(file_of),
        };
        let replayed = |entry: &'a Replayed| ReplayedReport {
            name: &entry.name,
            result: entry.standing,
            has_file: entry.has_file,
        };
        let on_guessed_input = summary
            .doubts
            .iter()
            .filter(|doubt| doubt.kind == DoubtKind::AssumedInput);
        let findings = summary
            .findings
            .iter()
            .chain(on_guessed_input.flat_map(|doubt| &doubt.example));
        let mut findings: Vec<_> = findings.map(FindingReport::new).collect();
        if let Some((first, repair)) = findings.first_mut().zip(ending.repair) {
            first.repair = RepairReport::new(repair);
        }
        let error = programs::error(ending);
        let is_whole = !ending.is_interrupted && error.is_none();
        Self {
            problem: &about.id,
            outcome: Some(summary.outcome())
                .filter(|&outcome| is_whole || outcome == RunOutcome::Failed),
            seed: ending.seed,
            cases: summary.cases,
            seconds: elapsed,
            findings,
            doubts: summary.doubts.iter().map(doubt).collect(),
            interrupted: ending.is_interrupted,
            warnings: ending.warnings,
            skipped: summary.skipped,
            compared: summary.compared,
            not_judged: &summary.not_judged,
            reached: &summary.extents,
            compared_up_to: &summary.compared_extents,
            unreached_lines: &summary.unreached_lines,
            kinds: summary
                .kinds
                .iter()
                .map(|(kind, &count)| (&**kind, count))
                .collect(),
            runner: summary.limits.map(|limits| Runner {
                warm_mode: summary.warm_mode,
                cold_runs: summary.cold_runs,
                limits,
            }),
            worst_time: summary.slowest.as_ref().map(peak),
            worst_memory: summary.hungriest.as_ref().map(peak),
            references: &summary.references,
            replayed: ending.replayed.iter().map(replayed).collect(),
            programs: programs::rows(ending),
            package: ending.package.map(|verdicts| PackageReport {
                time_limit: verdicts.time_limit.unwrap_or_default(),
                time_limit_is_derived: verdicts.is_time_limit_derived,
                unreached_bounds: &verdicts.unreached_bounds,
            }),
            error,
            noun: about.noun,
            sizes: summary.smallest.zip(summary.largest),
            largest_compared: summary.largest_compared,
            max_side: summary.max_side,
        }
    }
}
