//! `banrye init`.

use super::options::Words;
use super::process::Status;
use crate::problems::template;
use crate::report;
use anyhow::Result;
use std::path::PathBuf;

/// Write a small working problem folder to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  banrye init my-problem")]
pub struct Args {
    /// The folder to write; no file in it is overwritten
    dir: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let names = template::write(&self.dir)?;
        // A bare number would name a built-in problem.
        let is_ambiguous = crate::puzzles::by_id(&self.dir.to_string_lossy()).is_some();
        let folder = if is_ambiguous {
            PathBuf::from(".").join(&self.dir)
        } else {
            self.dir
        };
        let mut command = Words::banrye("stress");
        command.path(&folder);
        command.path(&folder.join("rejected.py"));
        report::line(&format!(
            "wrote {} in {}",
            names.join(", "),
            folder.display()
        ));
        report::line(&format!("try: {command}"));
        Ok(Status::Clean)
    }
}
