//! An input that is named on the command line.

use crate::model::{Tidied, text};
use crate::problem::Format;
use crate::{puzzles, report};
use anyhow::{Context, Result};
use std::io::IsTerminal;
use std::path::Path;

pub struct Given {
    name: String,
    bytes: Vec<u8>,
}

impl Given {
    /// Reads a file, or stdin for none or `-`. It can be called before `problem` is opened.
    pub fn load(path: Option<&Path>, problem: Option<&Path>) -> Result<Self> {
        let is_board =
            problem.is_some_and(|name| puzzles::by_id(&name.to_string_lossy()).is_some());
        let limit = if is_board {
            text::MAX_FILE_BYTES
        } else {
            text::MAX_DATA_BYTES
        };
        if let Some(path) = path.filter(|path| *path != Path::new("-")) {
            return Ok(Self {
                name: path.display().to_string(),
                bytes: text::read_file(path, limit)?,
            });
        }
        if std::io::stdin().is_terminal() {
            report::note("reading the input from the keyboard; end it with Ctrl-D");
        }
        let bytes = text::read_limited(std::io::stdin(), limit).context("cannot read stdin")?;
        Ok(Self {
            name: "stdin".into(),
            bytes,
        })
    }

    /// Errors start with its name.
    pub fn read_as(self, format: &dyn Format) -> Result<Tidied> {
        format.read(&self.bytes).context(self.name)
    }
}
