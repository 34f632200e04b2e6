//! A package's program: one file, or a folder of them that may have its own scripts.

use super::{Reader, entries};
use crate::exec::{SourceFile, StagedFile};
use crate::lang::{Dialect, shebang};
use crate::load::{ProgramFile, ValidatorFile};
use crate::model::{MEGABYTE, files, text};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

/// Of the format's other languages, and of VIVA.
const FOREIGN_ENDINGS: [&str; 41] = [
    "a68", "adb", "ads", "apl", "cl", "cob", "cr", "d", "dart", "erl", "ex", "f90", "fs", "fth",
    "hs", "jl", "lisp", "lua", "m", "ml", "mod", "nim", "odin", "pas", "php", "pl", "pm", "py2",
    "rb", "rkt", "scala", "sim", "sno", "ss", "st", "swift", "ts", "vb", "viva", "zig", "forth",
];
/// Their compilers must be told of every source. The others follow a program's imports.
const LISTED_LANGUAGES: [&str; 4] = ["c", "cpp", "java", "kotlin"];
const MAX_FILES: usize = 1000;
const MAX_GIVEN_FILE: u64 = 16 * MEGABYTE;
/// The format's code for the one language that is run by its first line.
const SCRIPT: &str = "bash";
const SCRIPTS: [&str; 2] = ["build", "run"];

/// The program may well be sound, but cannot be run here.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unsupported(String);

#[derive(Default)]
pub struct Hints {
    pub is_submission: bool,
    /// By the format's code for it, such as `python3`.
    pub language: Option<String>,
    /// The main file, or its class.
    pub entry_point: Option<String>,
}

/// The format's code for a source's language.
fn language_of(path: &Path) -> Option<&str> {
    let Some(ending) = path.extension() else {
        return shebang(path).map(|_| SCRIPT);
    };
    Some(match ending.to_str()? {
        "C" => "cpp",
        "sh" | "bash" => SCRIPT,
        "py" if shebang(path).is_some_and(|line| line.contains("python2")) => "python2",
        "py" | "py3" => "python3",
        "js" => "javascript",
        foreign if FOREIGN_ENDINGS.contains(&foreign) => foreign,
        _ => Dialect::of_file(path)?.language.name,
    })
}

fn dialect_of(code: &str, is_submission: bool) -> Result<Dialect> {
    let pypy = Dialect::named("pypy")?;
    let dialect = match code {
        // ICPC's judges run PyPy.
        "python3" if is_submission && pypy.language.is_installed() => Ok(pypy),
        "python3numpy" => Dialect::named("python"),
        _ => Dialect::named(code),
    };
    match dialect {
        Ok(dialect) if dialect.language.is_installed() => Ok(dialect),
        Ok(dialect) => bail!(Unsupported(format!(
            "it needs {}",
            dialect.language.install
        ))),
        Err(_) => bail!(Unsupported(format!(
            "banrye does not support its language, {code}"
        ))),
    }
}

/// A file, or those below a folder, by their paths from it.
fn files_of(path: &Path) -> Result<Vec<StagedFile>> {
    let root = if path.is_dir() {
        path
    } else {
        &path.with_file_name("")
    };
    let (mut found, mut waiting, mut seen) = (Vec::new(), vec![path.to_owned()], 0);
    while let Some(origin) = waiting.pop() {
        seen += 1;
        ensure!(seen <= MAX_FILES, "it has over {MAX_FILES} files");
        if origin.is_dir() {
            waiting.extend(entries(&origin)?.into_iter().rev());
        } else {
            let name = origin.strip_prefix(root)?.to_owned();
            found.push(StagedFile {
                name,
                origin,
                text: None,
            });
        }
    }
    Ok(found)
}

/// `None` for a file that is not text.
fn contents(file: &StagedFile) -> Option<String> {
    let read = || String::from_utf8(text::read_file(&file.origin, MAX_GIVEN_FILE).ok()?).ok();
    file.text.clone().or_else(read)
}

/// The first `own` of the sources are the submission's; an included one is the main one only by its name.
fn main_among<'a>(sources: &[&'a StagedFile], own: usize, hints: &Hints) -> Result<&'a StagedFile> {
    let named = |name: &str| {
        let is_it = |file: &&StagedFile| {
            file.name == Path::new(name) || file.name.with_extension("") == Path::new(name)
        };
        sources.iter().copied().find(is_it)
    };
    let has_main = |file: &&StagedFile| {
        contents(file).is_some_and(|text| text.contains("main(") || text.contains("main ("))
    };
    let entry_point = hints
        .entry_point
        .as_deref()
        .map(|name| name.trim_end_matches("Kt"));
    let by_name = entry_point
        .into_iter()
        .chain(["__main__", "main", "Main"])
        .find_map(named);
    let by_text = || sources.iter().copied().find(has_main);
    let sole = sources.first().copied().filter(|_| own <= 1);
    by_name
        .or_else(by_text)
        .or(sole)
        .context("which of its files is the main one cannot be told")
}

impl Reader<'_> {
    /// A folder's entries that are programs. People keep notes and backups there too.
    pub(super) fn programs_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut paths = entries(folder)?;
        paths.retain(|path| match path.is_dir() {
            true => path.extension().is_none_or(|ending| ending != "disabled"),
            false => language_of(path).is_some() || ValidatorFile::is_checktestdata(path),
        });
        Ok(paths)
    }

    pub(super) fn program(&self, path: &Path, hints: &Hints) -> Result<ProgramFile> {
        let mut own = files_of(path)?;
        let has =
            |own: &[StagedFile], name: &str| own.iter().any(|file| file.name == Path::new(name));
        let mut file = if !hints.is_submission && SCRIPTS.iter().any(|script| has(&own, script)) {
            self.fill_in_constants(&mut own);
            let [build, run] = SCRIPTS;
            let folder = self
                .launcher
                .stage(&own, has(&own, build).then_some(Path::new(build)))?;
            ensure!(folder.join(run).is_file(), "it has no file named {run}");
            ProgramFile::of_script(&folder.join(run))?
        } else {
            self.of_sources(path, own, hints)?
        };
        file.name = files::name_of(path);
        Ok(file)
    }

    fn fill_in_constants(&self, own: &mut [StagedFile]) {
        for file in own {
            let Some(text) = contents(file) else { continue };
            file.text = Some(self.constants.fill(&text)).filter(|filled| *filled != text);
        }
    }

    /// The files that the package adds to each submission in a language.
    fn included(&self, language: &str) -> Result<Vec<StagedFile>> {
        let folders = [language, "default"].map(|name| self.folder.join("include").join(name));
        folders
            .iter()
            .find(|folder| folder.is_dir())
            .map_or(Ok(Vec::new()), |it| files_of(it))
    }

    fn of_sources(
        &self,
        path: &Path,
        mut own: Vec<StagedFile>,
        hints: &Hints,
    ) -> Result<ProgramFile> {
        let mut languages = Vec::from_iter(own.iter().filter_map(|file| language_of(&file.origin)));
        languages.sort_unstable();
        languages.dedup();
        // A helper script does not make a program's language unclear.
        if languages.len() > 1 {
            languages.retain(|&language| language != SCRIPT);
        }
        let [language] = languages[..] else {
            bail!(Unsupported(
                "its language cannot be told from its files".into()
            ));
        };
        let language = language.to_owned();
        let code = hints.language.as_ref().unwrap_or(&language);
        let dialect = (code != SCRIPT)
            .then(|| dialect_of(code, hints.is_submission))
            .transpose()?;
        let included = if hints.is_submission {
            self.included(code)?
        } else {
            Vec::new()
        };
        let is_changed = !included.is_empty();
        own.retain(|file| included.iter().all(|other| other.name != file.name));
        let is_source = |file: &&StagedFile| language_of(&file.origin) == Some(&language);
        let own_sources = own.iter().filter(is_source).count();
        own.extend(included);
        self.fill_in_constants(&mut own);
        let folder = match is_changed || own.iter().any(|file| file.text.is_some()) {
            true => self.launcher.stage(&own, None)?,
            false if path.is_dir() => path.to_owned(),
            false => path.with_file_name(""),
        };

        let (mut sources, others): (Vec<_>, Vec<_>) = own.iter().partition(is_source);
        let main = main_among(&sources, own_sources, hints)?;
        sources.retain(|file| file.name != main.name);
        let mut file = if let Some(dialect) = dialect {
            let mut source = SourceFile::new(&folder.join(&main.name), dialect);
            source.is_folder = !sources.is_empty();
            if LISTED_LANGUAGES.contains(&source.dialect.language.name) {
                source.flags = sources
                    .iter()
                    .map(|file| folder.join(&file.name).display().to_string())
                    .collect();
            }
            ProgramFile::of_source(source)
        } else {
            ProgramFile::of_script(&folder.join(&main.name))?
        };
        // A run finds the program's other files in its working folder.
        let is_header = |file: &&StagedFile| {
            file.name
                .extension()
                .is_some_and(|it| it == "h" || it == "hpp")
        };
        let given = |file: &StagedFile| Some((file.name.to_str()?.to_owned(), contents(file)?));
        file.invocation.files = others
            .into_iter()
            .filter(|file| !is_header(file))
            .filter_map(given)
            .collect();
        Ok(file)
    }
}
