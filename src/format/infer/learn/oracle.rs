//! The validator, with a memory and a budget.

use crate::model::Reply;
use anyhow::Result;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

const MAX_CALLS: usize = 600;
const MAX_TOTAL_BYTES: usize = 60 << 20;
const MAX_PROBE_BYTES: usize = 16 << 20;
/// One question may not starve the rest.
const MAX_BYTES_PER_QUESTION: usize = 24 << 20;

pub type Validator<'a> = &'a (dyn Fn(&str) -> Result<Reply> + Sync);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Valid,
    Invalid,
    /// The probe could not be built or afforded.
    Unknown,
}

pub struct Oracle<'a> {
    validator: Validator<'a>,
    replies: BTreeMap<[u8; 32], Reply>,
    bytes_left: usize,
    question_bytes_left: usize,
}

impl<'a> Oracle<'a> {
    pub fn new(validator: Validator<'a>) -> Self {
        Self {
            validator,
            replies: BTreeMap::new(),
            bytes_left: MAX_TOTAL_BYTES,
            question_bytes_left: MAX_BYTES_PER_QUESTION,
        }
    }

    pub fn start_question(&mut self) {
        self.question_bytes_left = MAX_BYTES_PER_QUESTION;
    }

    /// The size of the largest probe that can still be afforded.
    pub fn room(&self) -> usize {
        match self.replies.len() < MAX_CALLS {
            true => MAX_PROBE_BYTES
                .min(self.bytes_left)
                .min(self.question_bytes_left),
            false => 0,
        }
    }

    pub fn ask(&mut self, probe: &str) -> Result<Answer> {
        Ok(match self.reply(probe)? {
            Reply::Valid => Answer::Valid,
            Reply::Complaint(_) => Answer::Invalid,
            Reply::Unknown => Answer::Unknown,
        })
    }

    pub fn reply(&mut self, probe: &str) -> Result<Reply> {
        let key = Sha256::digest(probe).into();
        if let Some(reply) = self.replies.get(&key) {
            return Ok(reply.clone());
        }
        if probe.len() >= self.room() {
            return Ok(Reply::Unknown);
        }
        self.bytes_left -= probe.len();
        self.question_bytes_left -= probe.len();
        let reply = (self.validator)(probe)?;
        self.replies.insert(key, reply.clone());
        Ok(reply)
    }
}
