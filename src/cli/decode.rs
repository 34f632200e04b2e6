//! `banrye decode`.

use super::Status;
use super::target::Sources;
use crate::model::text;
use crate::report;
use anyhow::{Context, Result};
use std::path::PathBuf;

/// Turn a fuzzer's artifact back into a board
#[derive(clap::Args)]
#[command(after_help = "Example:\n  banrye decode 2206 fuzz/artifacts/wall_solvers/crash-0a1b2c")]
pub struct Args {
    /// A built-in problem's number
    problem: PathBuf,
    /// A file that libFuzzer saved
    artifact: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let target = Sources {
            problems: None,
            include: Vec::new(),
        }
        .open(&self.problem)?;
        let builtin = target
            .builtin()
            .context("only built-in problems have fuzz targets")?;
        report::data(&builtin.decode(&text::read_file(&self.artifact)?))?;
        Ok(Status::Clean)
    }
}
