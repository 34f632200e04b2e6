//! Tells recursion that is merely deep from recursion that never ends.

use crate::exec::Program;
use crate::exec::policy::Care;
use crate::model::{End, Limits, MEGABYTE, Verdict};
use crate::problem::{Diagnosis, Inquiry};
use anyhow::Result;
use std::time::Duration;

/// Enough for a million nested calls.
const DEEP_MEMORY: u64 = 2048 * MEGABYTE;
const DEEP_TIME: Duration = Duration::from_secs(4);

pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    let outcome = &inquiry.failure.outcome;
    let is_mostly_stack = outcome
        .usage
        .is_some_and(|usage| usage.stack > usage.memory / 4);
    if inquiry.failure.verdict == Verdict::MemoryLimit && is_mostly_stack {
        let remark = "The stack grew large, so look for recursion that goes too deep, or a large local array.";
        diagnosis.remarks.push(remark.into());
    }
    if let Some(program) = inquiry.subject.program()
        && program.hit_recursion_limit(outcome)
    {
        diagnosis
            .remarks
            .push(with_a_higher_limit(program, inquiry)?);
    }
    Ok(())
}

fn with_a_higher_limit(program: &Program, inquiry: &Inquiry) -> Result<String> {
    const HIT: &str = "The program hit its runtime's limit on nested calls.";
    let failure = inquiry.failure;
    let run = failure.attempt(program, Care::Fresh, inquiry.cancel).run();
    let limits = Limits {
        memory: DEEP_MEMORY,
        ..run.limits.within(DEEP_TIME)
    };
    let Some(deep) = program.run_recursing_deeply(&run.io, &limits, inquiry.cancel)? else {
        return Ok(HIT.into());
    };
    let raise = program
        .language()
        .map_or("", |language| language.how_to_recurse_deeper);
    Ok(match deep.end {
        End::Cancelled => HIT.into(),
        End::Finished => {
            let judge = &inquiry.problem.judge;
            let check = judge.check(
                failure.input(),
                failure.task.expected_text(),
                &deep.stdout,
                inquiry.cancel,
            )?;
            let result = match failure.task.expected {
                Some(_) if check.is_right() => " with the right answer",
                Some(_) => ", though with a wrong answer",
                None => "",
            };
            format!("{HIT} With a higher one it ends{result}; {raise}.")
        }
        end if end.is_crash()
            && !program.hit_recursion_limit(&deep)
            && !matches!(end, End::Signal(_)) =>
        {
            format!("{HIT} With a higher one it crashes in another way.")
        }
        _ => format!(
            "The recursion never ends, as far as can be seen: allowed a million nested calls, it \
             still did not finish on this {}. Look for a missing base case or visited mark.",
            inquiry.problem.about.noun
        ),
    })
}
