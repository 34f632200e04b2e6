//! Why both sides of a dialogue wait.

use crate::model::End;
use crate::problem::{Diagnosis, Inquiry};
use anyhow::Result;

pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    if inquiry.failure.outcome.end != End::Asleep {
        return Ok(());
    }
    let program = inquiry.subject.program();
    let how = program
        .and_then(|program| program.language()?.how_to_flush)
        .map(|how| format!(", with {how}"));
    diagnosis.remarks.push(format!(
        "End each query with a newline and flush it{}. If the program does, then it waits for \
         something that the interactor never sends, such as the end of the input.",
        how.unwrap_or_default()
    ));
    Ok(())
}
