//! A source file, and how it is to be built.

use super::Launcher;
use super::build::CachedBuilder;
use crate::lang::{Dialect, Profile, Request, Runnable, scan, unix_only_warning};
use crate::model::{Site, files, text};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub dialect: Dialect,
    pub profile: Profile,
    /// The user's own compiler flags.
    pub flags: Vec<String>,
    /// Searched for C and C++ headers, after the file's own folder.
    pub includes: Vec<PathBuf>,
    /// The judge whose flags it is built with, if that is known.
    pub site: Option<Site>,
    /// It goes to a judge, which takes one file, so it cannot import its neighbours.
    pub is_submission: bool,
}

/// A program that can be run, with what its source tells of it.
#[derive(Default)]
pub(super) struct Built {
    pub runnable: Runnable,
    pub local_files: Vec<String>,
}

impl SourceFile {
    pub fn new(path: &Path, dialect: Dialect) -> Self {
        Self {
            path: path.to_owned(),
            dialect,
            profile: Profile::Judge,
            flags: Vec::new(),
            includes: Vec::new(),
            site: None,
            is_submission: false,
        }
    }

    pub fn name(&self) -> String {
        files::name_of(&self.path)
    }

    pub fn text(&self) -> Result<String> {
        text::read_text(&self.path, text::MAX_FILE_BYTES)
    }

    /// The numbers that its code spells out.
    pub fn constants(&self) -> Vec<i128> {
        let text = self.text().unwrap_or_default();
        scan::dissect(&text, self.dialect.language).constants()
    }

    pub(super) fn is_sanitized(&self) -> bool {
        self.profile == Profile::Sanitized
            || self
                .flags
                .iter()
                .any(|flag| flag.starts_with("-fsanitize="))
    }

    pub(super) fn build(&self, memory: u64, launcher: &Launcher) -> Result<Built> {
        let text = self.text()?;
        let flags = self.anchored_flags()?;
        let named_files: Vec<_> = flags
            .iter()
            .map(PathBuf::from)
            .filter(|path| path.is_file())
            .collect();
        let request = Request {
            path: &self.path,
            text: &text,
            dialect: self.dialect,
            profile: self.profile,
            flags: &flags,
            includes: &self.includes,
            memory,
        };
        let builder = CachedBuilder {
            cache: launcher.cache()?,
            control: &launcher.control,
            named_files: &named_files,
        };
        let mut runnable = (self.dialect.language.prepare)(&request, &builder)?;
        runnable.warnings.extend(unix_only_warning(&request));
        Ok(Built {
            runnable,
            local_files: scan::dissect(&text, self.dialect.language).local_files(),
        })
    }

    /// Makes files and `-I` folders absolute, since builds run elsewhere.
    fn anchored_flags(&self) -> Result<Vec<OsString>> {
        let mut anchored = Vec::new();
        let mut flags = self.flags.iter();
        while let Some(flag) = flags.next() {
            let folder = match flag.strip_prefix("-I") {
                Some("") => Some(flags.next().context("-I needs a folder")?.as_str()),
                attached => attached,
            };
            match folder {
                Some(folder) => anchored.extend(["-I".into(), std::path::absolute(folder)?.into()]),
                None if Path::new(flag).is_file() => {
                    anchored.push(std::path::absolute(flag)?.into())
                }
                None => anchored.push(flag.into()),
            }
        }
        Ok(anchored)
    }
}
