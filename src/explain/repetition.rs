//! Repeats a failure, to see whether it depends on chance or on the hash seed.

use crate::exec::policy::Care;
use crate::judge::{Attempt, Trial};
use crate::model::End;
use crate::problem::{Diagnosis, Inquiry};
use anyhow::Result;
use rayon::prelude::*;
use std::time::{Duration, Instant};

/// Warm repeats are cheap enough to decide whether cold ones are worth making.
const WARM_REPEATS: usize = 6;
const LEAST_WARM_REPEATS: usize = 2;
const WARM_TIME: Duration = Duration::from_millis(120);
const COLD_REPEATS: usize = 10;
const COLD_TIME: Duration = Duration::from_secs(3);
const OTHER_HASH_SEEDS: u32 = 8;

pub fn explain(inquiry: &Inquiry, diagnosis: &mut Diagnosis) -> Result<()> {
    let end = inquiry.failure.outcome.end;
    if diagnosis.is_erratic || !(end == End::Finished || end.is_crash()) {
        return Ok(());
    }
    let remark = match on_chance(inquiry)? {
        Some(remark) => Some(remark),
        None => on_hash_seed(inquiry)?.inspect(|_| diagnosis.needs_hash_seed = true),
    };
    diagnosis.is_erratic = remark.is_some();
    diagnosis.remarks.extend(remark);
    Ok(())
}

fn differs(inquiry: &Inquiry, care: Care, hash_seed: u32) -> Result<bool> {
    let failure = inquiry.failure;
    let attempt = Attempt {
        hash_seed,
        ..failure.attempt(inquiry.subject, care, inquiry.cancel)
    };
    Ok(match inquiry.problem.judge.trial(&attempt)? {
        Trial::Fail(other) => {
            other.verdict != failure.verdict || other.outcome.stdout != failure.outcome.stdout
        }
        Trial::Pass { .. } => true,
        Trial::NoRuling(_) | Trial::Skipped | Trial::Cancelled => false,
    })
}

fn on_chance(inquiry: &Inquiry) -> Result<Option<String>> {
    let hash_seed = inquiry.failure.hash_seed;
    let started = Instant::now();
    let mut is_suspicious = false;
    for repeat in 0..WARM_REPEATS {
        if is_suspicious || (repeat >= LEAST_WARM_REPEATS && started.elapsed() > WARM_TIME) {
            break;
        }
        is_suspicious = differs(inquiry, Care::Quick, hash_seed)?;
    }
    let mut runs = 0;
    let mut different = 0;
    while is_suspicious && runs < COLD_REPEATS && started.elapsed() < COLD_TIME {
        runs += 1;
        different += usize::from(differs(inquiry, Care::Fresh, hash_seed)?);
    }
    Ok((different > 0).then(|| {
        format!(
            "The program is not deterministic: {different} of {runs} more runs on this {} gave \
             another result. Look for uninitialized memory, randomness, clocks or threads.",
            inquiry.problem.about.noun
        )
    }))
}

fn on_hash_seed(inquiry: &Inquiry) -> Result<Option<String>> {
    let program = inquiry
        .subject
        .program()
        .filter(|program| program.may_depend_on_hashing());
    let Some(variable) = program.and_then(|program| program.language()?.hash_seed_variable) else {
        return Ok(None);
    };
    let own = inquiry.failure.hash_seed;
    let others = (1..=OTHER_HASH_SEEDS)
        .into_par_iter()
        .map(|step| own.wrapping_add(step));
    let different = others
        .map(|seed| differs(inquiry, Care::Fresh, seed).map(u32::from))
        .sum::<Result<u32>>()?;
    Ok((different > 0).then(|| {
        format!(
            "The result depends on the hash seed: this is with {variable}={own}, and {different} of \
             {OTHER_HASH_SEEDS} other seeds gave another. A judge picks the seed at random, so do \
             not count on the order of a set of strings."
        )
    }))
}
