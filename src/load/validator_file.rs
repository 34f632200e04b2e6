//! A validator that is named by its file: a program, or a Checktestdata script.

use super::ProgramFile;
use super::parts::Maker;
use crate::exec::Trusted;
use crate::judge::Protocol;
use crate::lang::Profile;
use crate::model::{files, text};
use crate::validity::{Checktestdata, Part};
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;

const ROLE: &str = "the validator";

#[derive(Clone)]
pub enum ValidatorFile {
    Program(Box<ProgramFile>),
    Checktestdata { name: String, text: String },
}

impl From<ProgramFile> for ValidatorFile {
    fn from(file: ProgramFile) -> Self {
        Self::Program(Box::new(file))
    }
}

impl ValidatorFile {
    pub fn is_checktestdata(path: &Path) -> bool {
        path.extension().is_some_and(|ending| ending == "ctd")
    }

    pub fn open(path: &Path, protocol: Protocol) -> Result<Self> {
        if !Self::is_checktestdata(path) {
            return Ok(ProgramFile::open(path, None)?.speaking(protocol).into());
        }
        Ok(Self::Checktestdata {
            name: files::name_of(path),
            text: text::read_text(path, text::MAX_FILE_BYTES)?,
        })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Program(file) => &file.name,
            Self::Checktestdata { name, .. } => name,
        }
    }

    pub(super) fn into_part(self, maker: &mut Maker) -> Result<Part> {
        let (protocol, program) = match self {
            Self::Program(file) => (file.protocol, maker.first(ROLE, Profile::Helper, *file)),
            Self::Checktestdata { name, text } => {
                let script = Checktestdata::parse(&name, &text)?;
                (Protocol::default(), Arc::new(Trusted::new(ROLE, script)))
            }
        };
        Ok(Part::new(program, protocol, maker.launcher))
    }
}
