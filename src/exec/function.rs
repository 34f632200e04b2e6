//! A function in this process, such as a built-in solver.

use super::executor::Executor;
use super::io::Io;
use crate::model::{Cancel, End, Limits, MEGABYTE, Outcome};
use anyhow::Result;
use std::time::Duration;

pub struct Function<F> {
    name: String,
    solve: F,
}

impl<F: Fn(&str) -> Result<Option<String>>> Function<F> {
    /// `solve` gives `None` for an input that it cannot afford.
    pub fn new(name: &str, solve: F) -> Self {
        Self {
            name: name.to_owned(),
            solve,
        }
    }
}

impl<F: Fn(&str) -> Result<Option<String>> + Send + Sync> Executor for Function<F> {
    fn name(&self) -> &str {
        &self.name
    }

    /// Nothing holds a function to these; they only have to be out of reach.
    fn limits(&self) -> Limits {
        let time = Duration::from_secs(u32::MAX.into());
        Limits::new(time, time, u64::from(u32::MAX) * MEGABYTE, MEGABYTE)
    }

    fn run_cold(&self, io: &Io, _: &Limits, _: &Cancel) -> Result<Outcome> {
        Ok((self.solve)(io.stdin)?.map_or(Outcome::ended(End::Skipped), Outcome::printed))
    }
}
