//! The validator, with a memory and a budget.

use anyhow::Result;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

const MAX_CALLS: usize = 600;
const MAX_TOTAL_BYTES: usize = 60 << 20;
const MAX_PROBE_BYTES: usize = 16 << 20;
/// One question may not starve the rest.
const MAX_BYTES_PER_QUESTION: usize = 24 << 20;

pub type Validator<'a> = &'a (dyn Fn(&str) -> Result<bool> + Sync);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Valid,
    Invalid,
    /// The probe could not be built or afforded.
    Unknown,
}

pub struct Oracle<'a> {
    is_valid: Validator<'a>,
    answers: BTreeMap<[u8; 32], Answer>,
    bytes_left: usize,
    question_bytes_left: usize,
}

impl<'a> Oracle<'a> {
    pub fn new(is_valid: Validator<'a>) -> Self {
        Self {
            is_valid,
            answers: BTreeMap::new(),
            bytes_left: MAX_TOTAL_BYTES,
            question_bytes_left: MAX_BYTES_PER_QUESTION,
        }
    }

    pub fn start_question(&mut self) {
        self.question_bytes_left = MAX_BYTES_PER_QUESTION;
    }

    /// The size of the largest probe that can still be afforded.
    pub fn room(&self) -> usize {
        match self.answers.len() < MAX_CALLS {
            true => MAX_PROBE_BYTES
                .min(self.bytes_left)
                .min(self.question_bytes_left),
            false => 0,
        }
    }

    pub fn ask(&mut self, probe: &str) -> Result<Answer> {
        let key = Sha256::digest(probe).into();
        if let Some(&answer) = self.answers.get(&key) {
            return Ok(answer);
        }
        if probe.len() >= self.room() {
            return Ok(Answer::Unknown);
        }
        self.bytes_left -= probe.len();
        self.question_bytes_left -= probe.len();
        let answer = match (self.is_valid)(probe)? {
            true => Answer::Valid,
            false => Answer::Invalid,
        };
        self.answers.insert(key, answer);
        Ok(answer)
    }
}
