//! Tells that the failing input is a worst case for a table, a sort or a hash that the subject uses.

use crate::problem::{Diagnosis, Inquiry};
use anyhow::Result;

/// No hack shows in less, and the toolchain need not be asked.
const LEAST_BYTES: usize = 256;

pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    let (input, verdict) = (inquiry.failure.input(), inquiry.failure.verdict);
    let program = inquiry.subject.program();
    let Some(program) = program.filter(|_| input.len() >= LEAST_BYTES) else {
        return Ok(());
    };
    let hacks = program.hacks()?;
    let mut suspects = hacks.iter().filter(|hack| hack.may_cause(verdict));
    diagnosis
        .remarks
        .extend(suspects.find_map(|hack| hack.cause_in(input)));
    Ok(())
}
