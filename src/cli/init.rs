//! `banrye init`.

use super::Status;
use crate::problems::folder::template;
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
        let is_ambiguous = crate::problems::builtin(&self.dir.to_string_lossy()).is_some();
        let folder = if is_ambiguous {
            PathBuf::from(".").join(&self.dir)
        } else {
            self.dir
        };
        let words =
            [folder.clone(), folder.join("rejected.py")].map(|path| super::job::path_word(&path));
        report::line(&format!(
            "wrote {} in {}",
            names.join(", "),
            folder.display()
        ));
        report::line(&format!(
            "try: banrye stress {}",
            shlex::try_join(words.iter().map(String::as_str))?
        ));
        Ok(Status::Clean)
    }
}
