//! What the way that a run ended says.

use crate::model::{End, text};
use crate::problem::{Diagnosis, Inquiry};
use anyhow::Result;

pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    let failure = inquiry.failure;
    let outcome = &failure.outcome;
    let language = inquiry
        .subject
        .program()
        .and_then(|program| program.language())
        // What a program does once an interactor has rejected it is not the cause.
        .filter(|_| outcome.end != End::Finished);
    diagnosis.remarks.extend(
        language
            .and_then(|language| (language.advice)(outcome))
            .map(str::to_owned),
    );
    let is_output_right = failure
        .task
        .expected
        .as_ref()
        .is_some_and(|right| text::same_tokens(right, &outcome.stdout));
    if matches!(outcome.end, End::Status(_))
        && is_output_right
        && outcome.sanitizer_report.is_none()
    {
        let remark = "The output is right, but a judge takes any exit status other than 0 as a runtime error.";
        diagnosis.remarks.push(remark.into());
    }
    Ok(())
}
