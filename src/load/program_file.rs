//! A program that is named by its file.

use crate::exec::{Launcher, Program, Settings, SourceFile, command};
use crate::lang::{Dialect, LANGUAGES, Language};
use crate::model::files;
use crate::sys;
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct ProgramFile {
    code: Code,
    /// They come before any that its role gives it.
    pub arguments: Vec<String>,
}

#[derive(Clone)]
enum Code {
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
            let language = named.map(|dialect| dialect.language);
            return Ok(Self {
                code: Code::Executable(std::path::absolute(path)?, language),
                arguments: Vec::new(),
            });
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
        Ok(Self::of_source(SourceFile::new(path, dialect)))
    }

    /// A file, or a file and its arguments as a shell would split them.
    pub fn open_with_arguments(typed: &Path) -> Result<Self> {
        let words = typed
            .to_str()
            .filter(|_| !typed.exists())
            .and_then(sys::split_words);
        match words.as_deref() {
            Some([file, arguments @ ..]) if Path::new(file).is_file() => Ok(Self {
                arguments: arguments
                    .iter()
                    .map(|word| command::anchor_argument(word))
                    .collect(),
                ..Self::open(Path::new(file), None)?
            }),
            _ => Self::open(typed, None),
        }
    }

    pub fn of_source(source: SourceFile) -> Self {
        Self {
            code: Code::Source(source),
            arguments: Vec::new(),
        }
    }

    pub fn source(&self) -> Option<&SourceFile> {
        match &self.code {
            Code::Source(source) => Some(source),
            Code::Executable(..) => None,
        }
    }

    pub fn path(&self) -> &Path {
        match &self.code {
            Code::Source(file) => &file.path,
            Code::Executable(path, _) => path,
        }
    }

    /// Changes how it is built, if it is built at all.
    pub fn with_build(mut self, change: impl FnOnce(&mut SourceFile)) -> Self {
        if let Code::Source(file) = &mut self.code {
            change(file);
        }
        self
    }

    pub fn into_program(self, settings: Settings, launcher: &Arc<Launcher>) -> Program {
        let program = match self.code {
            Code::Source(file) => Program::from_source(file, settings, launcher),
            Code::Executable(path, language) => {
                let name = files::name_of(&path);
                Program::from_command(&name, vec![path.into()], language, settings, launcher)
            }
        };
        program.with_arguments(self.arguments)
    }
}
