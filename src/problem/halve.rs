//! Cuts an input to about half its size, and keeps it valid.

use super::Format;
use crate::model::Cancel;
use crate::reduce::Trials;
use anyhow::Result;

const OFFERS: usize = 40;

/// Takes the first valid candidate of a shrink that has about half the bytes.
struct Halver<'a> {
    format: &'a dyn Format,
    cancel: &'a Cancel,
    bytes: usize,
    half: Option<String>,
    offers_left: usize,
}

impl Trials for Halver<'_> {
    fn first_failing(&mut self, candidates: &[String]) -> Result<Option<usize>> {
        for (index, candidate) in candidates.iter().enumerate() {
            self.offers_left = self.offers_left.saturating_sub(1);
            let is_about_half = (self.bytes / 3..=self.bytes * 2 / 3).contains(&candidate.len());
            if is_about_half && self.format.admits(candidate)? {
                self.half = Some(candidate.clone());
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn spare_runs(&self) -> usize {
        0
    }

    fn is_spent(&self) -> bool {
        self.half.is_some() || self.offers_left == 0 || self.cancel.is_requested()
    }
}

/// `None` if the first cuts that a shrink would try give no such input.
pub fn halve(format: &dyn Format, input: &str, cancel: &Cancel) -> Result<Option<String>> {
    let mut halver = Halver {
        format,
        cancel,
        bytes: input.len(),
        half: None,
        offers_left: OFFERS,
    };
    format.shrink(input, &[], &mut halver)?;
    Ok(halver.half)
}
