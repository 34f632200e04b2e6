//! Runs a validator that is written in Checktestdata, the little language of ICPC packages.

mod lexer;
mod machine;
mod numbers;
mod parser;
mod pattern;
#[cfg(test)]
mod tests;
mod value;

use crate::exec::{Executor, Io};
use crate::model::{Cancel, End, Limits, MEGABYTE, Outcome};
use anyhow::{Context, Result};
use machine::{Machine, Stop};
use parser::Script;
use pattern::Patterns;
use std::time::Duration;

const TIME: Duration = Duration::from_secs(60);

pub struct Checktestdata {
    name: String,
    script: Script,
    patterns: Patterns,
}

impl Checktestdata {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            script: parser::parse(text).with_context(|| format!("cannot use {name}"))?,
            patterns: Patterns::default(),
        })
    }
}

impl Executor for Checktestdata {
    fn name(&self) -> &str {
        &self.name
    }

    fn limits(&self) -> Limits {
        Limits::new(TIME, TIME, u64::MAX, MEGABYTE)
    }

    fn run_cold(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Outcome> {
        let in_time = cancel.or_after(limits.cutoff);
        let machine = Machine::new(&self.script, &self.patterns, io.stdin, &in_time);
        Ok(match machine.run() {
            Ok(()) => Outcome::ended(End::Finished),
            Err(Stop::Cancelled) if cancel.is_requested() => Outcome::ended(End::Cancelled),
            Err(Stop::Cancelled) => Outcome::ended(End::OutOfTime),
            Err(Stop::Refused(complaint)) => Outcome {
                stderr: complaint,
                ..Outcome::ended(End::Status(1))
            },
        })
    }
}
