//! A program that is named by its file.

use crate::exec::{Launcher, Program, Settings, SourceFile, command};
use crate::lang::{Dialect, LANGUAGES, Language};
use crate::model::files;
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub enum ProgramFile {
    Source(SourceFile),
    /// With the language whose allowances it gets, if one was named.
    Executable(PathBuf, Option<&'static Language>),
}

impl ProgramFile {
    /// `named` is a language that the user gave, which wins over the file's ending.
    pub fn open(path: &Path, named: Option<Dialect>) -> Result<Self> {
        let facts = path
            .metadata()
            .with_context(|| format!("cannot read {}", path.display()))?;
        if facts.is_dir() {
            bail!(
                "{} is a folder; a program is a source file or an executable",
                path.display()
            );
        }
        let by_ending = Dialect::of_file(path);
        if by_ending.is_none() && command::is_runnable(path) {
            return Ok(Self::Executable(
                std::path::absolute(path)?,
                named.map(|dialect| dialect.language),
            ));
        }
        let Some(dialect) = named.or(by_ending) else {
            let endings: BTreeSet<_> = LANGUAGES
                .iter()
                .map(|language| format!(".{}", language.extensions[0]))
                .collect();
            bail!(
                "{} is not executable, and its name does not end in {}; for the subject, name its \
                 language with --lang, or run it with --cmd",
                path.display(),
                Vec::from_iter(endings).join(" ")
            );
        };
        Ok(Self::Source(SourceFile::new(path, dialect)))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Source(file) => &file.path,
            Self::Executable(path, _) => path,
        }
    }

    /// Changes how it is built, if it is built at all.
    pub fn with_build(mut self, change: impl FnOnce(&mut SourceFile)) -> Self {
        if let Self::Source(file) = &mut self {
            change(file);
        }
        self
    }

    pub fn into_program(self, settings: Settings, launcher: &Arc<Launcher>) -> Program {
        match self {
            Self::Source(file) => Program::from_source(file, settings, launcher),
            Self::Executable(path, language) => {
                let name = files::name_of(&path);
                Program::from_command(&name, vec![path.into()], language, settings, launcher)
            }
        }
    }
}
