//! `banrye decode`.

use super::options::{Located, Places};
use super::process::Status;
use crate::model::text;
use crate::report;
use anyhow::{Result, bail};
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
        let Located::Builtin(puzzle) = Places::default().locate(&self.problem)? else {
            bail!("only built-in problems have fuzz targets");
        };
        report::data(&puzzle.decode(&text::read_file(&self.artifact, text::MAX_FILE_BYTES)?))?;
        Ok(Status::Clean)
    }
}
