//! A program that is named by its file.

use crate::exec::{Invocation, Launcher, Program, Settings, SourceFile, command};
use crate::judge::Protocol;
use crate::lang::{Dialect, LANGUAGES, Language};
use crate::model::files;
use crate::sys;
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct ProgramFile {
    code: Code,
    /// What messages call it.
    pub name: String,
    pub invocation: Invocation,
    /// For a validator, a checker or an interactor.
    pub protocol: Protocol,
}

#[derive(Clone)]
enum Code {
    Source(SourceFile),
    Executable {
        path: PathBuf,
        words: Vec<OsString>,
        /// The one whose allowances it gets, if one was named.
        language: Option<&'static Language>,
    },
}

impl Code {
    fn path(&self) -> &Path {
        match self {
            Self::Source(file) => &file.path,
            Self::Executable { path, .. } => path,
        }
    }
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
            let path = std::path::absolute(path)?;
            return Ok(Self::of(Code::Executable {
                words: vec![path.clone().into()],
                path,
                language: named.map(|dialect| dialect.language),
            }));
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
            Some([file, arguments @ ..]) if Path::new(file).is_file() => {
                let arguments = arguments.iter().map(|word| command::anchor_argument(word));
                Ok(Self::open(Path::new(file), None)?.with_arguments(arguments))
            }
            _ => Self::open(typed, None),
        }
    }

    pub fn of_source(source: SourceFile) -> Self {
        Self::of(Code::Source(source))
    }

    pub fn of_script(path: &Path) -> Result<Self> {
        Ok(Self::of(Code::Executable {
            path: path.to_owned(),
            words: command::of_script(path)?,
            language: None,
        }))
    }

    fn of(code: Code) -> Self {
        Self {
            name: files::name_of(code.path()),
            code,
            invocation: Invocation::default(),
            protocol: Protocol::default(),
        }
    }

    pub fn with_arguments(mut self, arguments: impl IntoIterator<Item = String>) -> Self {
        self.invocation.arguments.extend(arguments);
        self
    }

    pub fn speaking(mut self, protocol: Protocol) -> Self {
        self.protocol = protocol;
        self.invocation.good_status = protocol.accepting_status();
        self
    }

    /// As a checker or an interactor is called.
    pub fn for_judging(mut self) -> Self {
        let leading = self.protocol.leading_arguments().iter();
        let arguments = &mut self.invocation.arguments;
        arguments.splice(..0, leading.map(|&word| word.to_owned()));
        self
    }

    pub fn source(&self) -> Option<&SourceFile> {
        match &self.code {
            Code::Source(source) => Some(source),
            Code::Executable { .. } => None,
        }
    }

    pub fn path(&self) -> &Path {
        self.code.path()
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
            Code::Executable {
                words, language, ..
            } => Program::from_command(&self.name, words, language, settings, launcher),
        };
        program.named(self.name).invoked(self.invocation)
    }
}
