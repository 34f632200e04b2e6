//! Reads a folder in testcase.ac's layout. No file that could change a verdict
//! is passed over in silence.

mod metadata;
mod roles;

use super::{FormatText, Parts, ProgramFile};
use crate::exec::SourceFile;
use crate::lang::Dialect;
use crate::model::{Control, Site, files};
use crate::problem::{About, NoAnswer};
use crate::store::manifest;
use crate::store::samples::{self, Stored};
use anyhow::{Context, Result, bail};
use metadata::Metadata;
use roles::{Claim, Role, claim_of};
use std::path::{Path, PathBuf};

/// Endings of files that play no part, and that nobody would expect to.
const IDLE_ENDINGS: [&str; 13] = [
    "md", "h", "hpp", "pdf", "png", "jpg", "html", "tex", "zip", "bak", "o", "class", "pyc",
];

/// The folder inside a problem's that holds its regression corpus.
pub const CORPUS: &str = "corpus";

pub struct Folder {
    pub about: About,
    pub parts: Parts,
}

/// Whether a folder has a reference, and so is more than a place where solutions are kept.
pub fn has_reference(folder: &Path) -> bool {
    let paths = files::list(folder).unwrap_or_default();
    paths
        .iter()
        .any(|path| claim_of(path) == Claim::Exact(Role::Reference))
}

/// The folder's name; inside a clone's `testcase/`, enough of its path to be unique.
fn id_of(path: &Path) -> String {
    let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
    match names
        .iter()
        .rposition(|name| name == "testcase")
        .map(|at| &names[at + 1..])
    {
        Some(below @ [judge, _, ..]) if judge != "boj" => below.join("-"),
        _ => files::name_of(path),
    }
}

/// The files at its top that could play a part.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = files::list(folder)?;
    paths.retain(|path| {
        let name = files::name_of(path).to_lowercase();
        let is_idle = name
            .rsplit_once('.')
            .is_some_and(|(_, ending)| IDLE_ENDINGS.contains(&ending));
        path.is_file() && !is_idle && !name.starts_with('.') && !name.ends_with('~')
    });
    Ok(paths)
}

/// `elsewhere` are files that the command line has given a role already.
pub fn read(folder: &Path, elsewhere: &[&Path], control: &Control) -> Result<Folder> {
    let real = dunce::canonicalize(folder)?;
    let found = samples::search(folder)?;
    let mut paths = files_in(folder)?;
    let mut reader = Reader {
        metadata: read_metadata(&mut paths, control)?,
        parts: Parts::default(),
        control,
    };

    // The metadata can make a program of a file with any ending.
    let is_program = |file: &Stored| {
        file.path()
            .is_some_and(|path| reader.metadata.codes.contains_key(&files::name_of(path)))
    };
    let samples: Vec<_> = found
        .samples
        .into_iter()
        .filter(|sample| !is_program(&sample.input))
        .collect();
    let data = samples
        .iter()
        .flat_map(|sample| sample.answer.iter().chain([&sample.input]));
    let mut taken: Vec<_> = data
        .filter_map(Stored::path)
        .chain(found.spare_answers.iter().map(PathBuf::as_path))
        .collect();
    taken.sort();
    paths.retain(|path| taken.binary_search(&path.as_path()).is_err());
    reader.place_all(&paths, elsewhere)?;
    reader.parts.samples = samples;
    reader.note_spare_answers(&found.spare_answers);

    let Reader {
        metadata,
        mut parts,
        ..
    } = reader;
    let corpus = folder.join(CORPUS);
    if corpus.join(manifest::FILE_NAME).is_file() {
        parts.corpus = samples::search(&corpus)?.samples;
    }
    let is_boj = real
        .parent()
        .is_some_and(|above| files::name_of(above).eq_ignore_ascii_case("boj"));
    parts.has_no_input = metadata.is_output_only;
    parts.needs_checker = metadata.is_special_judge;
    let shared_headers = real
        .ancestors()
        .map(|above| above.join("third_party/testlib"))
        .find(|place| place.is_dir());
    parts.includes = [real.clone()].into_iter().chain(shared_headers).collect();
    keep_runnable_references(&mut parts, control);
    let about = About {
        id: id_of(&real),
        title: metadata.title.clone().unwrap_or("a problem folder".into()),
        noun: "input",
        origin: Some(real.display().to_string()),
        limits: metadata.limits(is_boj.then_some(Site::Boj)),
        no_answer: NoAnswer::default(),
        unread: Vec::new(),
    };
    Ok(Folder { about, parts })
}

/// Takes the metadata's file out of `paths`.
fn read_metadata(paths: &mut Vec<PathBuf>, control: &Control) -> Result<Metadata> {
    let is_yaml = |path: &Path| {
        path.extension().is_some_and(|ending| {
            ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml")
        })
    };
    let found: Vec<_> = paths
        .extract_if(.., |path| {
            claim_of(path) == Claim::Exact(Role::Metadata) && is_yaml(path)
        })
        .collect();
    match &found[..] {
        [] => Ok(Metadata::default()),
        [path] => Metadata::read(path, control),
        [one, other, ..] => bail!(
            "{} and {} cannot both be the metadata",
            one.display(),
            other.display()
        ),
    }
}

/// Leaves out references whose toolchains are missing, unless that leaves none to say what to install.
fn keep_runnable_references(parts: &mut Parts, control: &Control) {
    let lacks = |file: &ProgramFile| {
        Some(file.source()?.dialect.language).filter(|language| !language.is_installed())
    };
    if parts.references.iter().all(|file| lacks(file).is_some()) {
        parts.references.truncate(1);
        return;
    }
    parts.references.retain(|file| {
        let name = files::name_of(file.path());
        lacks(file)
            .inspect(|language| {
                control.note(format!("leaving out {name}: it needs {}", language.install))
            })
            .is_none()
    });
}

struct Reader<'a> {
    metadata: Metadata,
    parts: Parts,
    control: &'a Control,
}

impl Reader<'_> {
    fn place_all(&mut self, paths: &[PathBuf], elsewhere: &[&Path]) -> Result<()> {
        let elsewhere: Vec<_> = elsewhere
            .iter()
            .flat_map(|path| path.canonicalize())
            .collect();
        let mut unplaced = Vec::new();
        for path in paths {
            let is_placed = match claim_of(path) {
                Claim::Exact(role) => self.place(path, role)?,
                _ => false,
            };
            if !is_placed
                && !path
                    .canonicalize()
                    .is_ok_and(|real| elsewhere.contains(&real))
            {
                unplaced.push(path);
            }
        }
        for name in self
            .metadata
            .codes
            .keys()
            .filter(|name| paths.iter().all(|path| files::name_of(path) != **name))
        {
            self.control.note(format!(
                "the metadata gives a language for {name}, but there is no such file"
            ));
        }
        unplaced
            .into_iter()
            .try_for_each(|path| self.account_for(path))
    }

    /// False if the file is not of the kind that its role takes.
    fn place(&mut self, path: &Path, role: Role) -> Result<bool> {
        if role == Role::Format
            && path
                .extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("txt"))
        {
            self.parts.format = Some(FormatText::load(path)?);
            return Ok(true);
        }
        let Some(dialect) = self.dialect_of(path)? else {
            return Ok(false);
        };
        let file = ProgramFile::of_source(SourceFile::new(path, dialect));
        let name_of = |file: ProgramFile| file.name;
        let first = match role {
            Role::Validator => {
                let first = self.parts.validators.pop();
                self.parts.validators.push(file.into());
                first.map(|first| first.name().to_owned())
            }
            Role::Checker => self.parts.checker.replace(file).map(name_of),
            Role::Interactor => self.parts.interactor.replace(file).map(name_of),
            Role::Metadata | Role::Format => return Ok(false),
            Role::Reference | Role::Rejected | Role::Generator | Role::SingleGenerator => {
                self.many(role).push(file);
                None
            }
        };
        match first {
            Some(first) => bail!(
                "{} and {} cannot both be the {}",
                path.with_file_name(first).display(),
                path.display(),
                role.name()
            ),
            None => Ok(true),
        }
    }

    fn many(&mut self, role: Role) -> &mut Vec<ProgramFile> {
        match role {
            Role::Reference => &mut self.parts.references,
            Role::Rejected => &mut self.parts.rejected,
            Role::SingleGenerator => &mut self.parts.single_generators,
            _ => &mut self.parts.generators,
        }
    }

    /// The language that `codes` gives the file, or else its ending does.
    fn dialect_of(&self, path: &Path) -> Result<Option<Dialect>> {
        let name = files::name_of(path);
        if let Some(tag) = self.metadata.codes.get(&name) {
            return Dialect::named(tag)
                .map(Some)
                .with_context(|| format!("the metadata's language for {name}"));
        }
        Ok(match Dialect::of_file(path) {
            // The layout's default is newer than the judge's.
            Some(dialect) if dialect.language.name == "cpp" => Dialect::named("cpp23").ok(),
            dialect => dialect,
        })
    }

    fn is_filled(&self, role: Role) -> bool {
        match role {
            Role::Validator => !self.parts.validators.is_empty(),
            Role::Checker => self.parts.checker.is_some(),
            Role::Interactor => self.parts.interactor.is_some(),
            Role::Format => self.parts.format.is_some(),
            _ => false,
        }
    }

    /// Says why a file has no role. Judging without a checker that was meant would accuse right programs.
    fn account_for(&self, path: &Path) -> Result<()> {
        let name = files::name_of(path);
        let note = match claim_of(path) {
            Claim::Exact(role) | Claim::Near(role) if self.is_filled(role) => return Ok(()),
            Claim::Exact(role @ (Role::Metadata | Role::Format))
            | Claim::Near(role @ (Role::Metadata | Role::Format)) => {
                let proper = if role == Role::Format {
                    "format.txt"
                } else {
                    "metadata.yaml"
                };
                bail!(
                    "{} cannot be the {}: that is named {proper}",
                    path.display(),
                    role.name()
                )
            }
            Claim::Exact(role) | Claim::Near(role) if role.is_sole() => bail!(
                "{} cannot be the {role}: that is a source file in a supported language, named like {role}.cpp",
                path.display(),
                role = role.name()
            ),
            // What a person has compiled there.
            _ if files::is_binary_program(path) => return Ok(()),
            Claim::Exact(_) => format!("leaving out {name}: banrye does not support its language"),
            Claim::Near(role) => format!(
                "leaving out {name}; to use it, start its name with \"{}\"",
                role.name()
            ),
            Claim::None => format!("leaving out {name}: its name gives it no role in the folder"),
        };
        self.control.note(note);
        Ok(())
    }

    fn note_spare_answers(&self, answers: &[PathBuf]) {
        let singles = &self.parts.single_generators;
        let used: Vec<_> = singles
            .iter()
            .filter_map(|file| samples::answer_file(file.path()))
            .collect();
        for answer in answers.iter().filter(|answer| !used.contains(answer)) {
            let name = files::name_of(answer);
            self.control.note(format!(
                "leaving out {name}: it is named as an answer, but no input goes with it"
            ));
        }
    }
}
