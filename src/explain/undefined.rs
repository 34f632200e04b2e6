//! The line behind a crash or a wrong answer, from a build with sanitizers.

use crate::exec::policy::Care;
use crate::judge::Failure;
use crate::model::Verdict;
use crate::problem::{Diagnosis, Inquiry};
use anyhow::Result;

pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    let failure = inquiry.failure;
    // That build may take seconds more, which a fault that has a name is not worth.
    let is_explained = diagnosis.fault.is_some() || diagnosis.uses_local_file;
    let Some(build) = inquiry
        .sanitized
        .filter(|_| !is_explained && failure.verdict != Verdict::TimeLimit)
    else {
        return Ok(());
    };
    if build.build().is_err() {
        return Ok(());
    }
    let attempt = failure.attempt(build, Care::Fresh, inquiry.cancel);
    let Some(Failure { outcome, .. }) = inquiry.problem.judge.trial(&attempt)?.failure() else {
        return Ok(());
    };
    let remark = match &outcome.sanitizer_report {
        Some(report) if outcome.has_undefined_behaviour() => {
            "Undefined behaviour, which a build with sanitizers shows on this input:\n".to_owned()
                + report
        }
        Some(report) if failure.verdict == Verdict::RuntimeError => {
            "A build with sanitizers shows where it ends:\n".to_owned() + report
        }
        _ => return Ok(()),
    };
    diagnosis.remarks.push(remark);
    Ok(())
}
