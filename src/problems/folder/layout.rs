//! Tells each file's role in a problem folder from its name.

use crate::model::files;
use crate::model::outcome::JudgeLimits;
use crate::model::text;
use crate::runner::SourceFile;
use crate::runner::language::Dialect;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::time::Duration;
use yaml_rust2::{Yaml, YamlLoader};

const METADATA: &str = "metadata.yaml";
/// The layout has only the first, but an answer must never be run as an input.
const ANSWER_ENDINGS: [&str; 5] = ["out", "ans", "answer", "output", "expected"];
const ROLES: [&str; 6] = [
    "correct",
    "generator",
    "singlegen",
    "validator",
    "checker",
    "rejected",
];

pub struct Metadata {
    pub title: Option<String>,
    pub limits: JudgeLimits,
    pub is_special_judge: bool,
    pub is_output_only: bool,
    codes: Yaml,
}

impl Metadata {
    fn read(path: &Path) -> Result<Self> {
        let bytes = if path.exists() {
            text::read_file(path)?
        } else {
            Vec::new()
        };
        let yaml = YamlLoader::load_from_str(&text::decode(&bytes).0)?
            .into_iter()
            .next()
            .unwrap_or(Yaml::Null);
        if !matches!(yaml, Yaml::Hash(_) | Yaml::Null | Yaml::BadValue) {
            bail!("expected lines such as \"timeLimitMs: 2000\"");
        }
        let number = |key: &str, default: u64| match &yaml[key] {
            Yaml::BadValue | Yaml::Null => Ok(default),
            Yaml::Integer(value @ 1..=1_000_000_000) => Ok(*value as u64),
            _ => bail!("{key} must be a whole number from 1 to 1000000000"),
        };
        Ok(Self {
            title: yaml["title"].as_str().map(str::to_owned),
            limits: JudgeLimits {
                time: Duration::from_millis(number("timeLimitMs", 2000)?),
                memory_mb: number("memoryLimitMb", 256)?,
            },
            is_special_judge: yaml["isSpecialJudge"].as_bool().unwrap_or(false),
            is_output_only: yaml["outputOnly"].as_bool().unwrap_or(false),
            codes: yaml["codes"].clone(),
        })
    }

    /// The language that `codes` gives the file, or else its extension does.
    pub fn dialect_of(&self, path: &Path) -> Option<Dialect> {
        match (
            self.codes[files::name_of(path).as_str()].as_str(),
            Dialect::of_file(path),
        ) {
            (Some(tag), _) => Dialect::named(tag).ok(),
            // The layout's default is newer than the judge's.
            (None, Some(dialect)) if dialect.language.name == "cpp" => Dialect::named("cpp23").ok(),
            (None, dialect) => dialect,
        }
    }
}

/// A stored input, and its answer's file if it has one.
pub struct Fixed {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub struct Layout {
    pub metadata: Metadata,
    /// Where C and C++ files find testlib.h.
    pub includes: Vec<PathBuf>,
    programs: Vec<SourceFile>,
    /// Files named like a validator or a checker that are not source files.
    unusable: Vec<PathBuf>,
    pub fixed: Vec<Fixed>,
    pub notes: Vec<String>,
}

/// The answer beside a stored input or a single generator.
pub fn answer_file(path: &Path) -> Option<PathBuf> {
    let name = files::name_of(path);
    let choices = |ending| {
        let names = [
            name.replacen(".in", &format!(".{ending}"), 1),
            format!("{name}.{ending}"),
        ];
        names
            .map(|name| path.with_file_name(name))
            .into_iter()
            .chain([path.with_extension(ending)])
    };
    ANSWER_ENDINGS
        .into_iter()
        .flat_map(choices)
        .find(|choice| choice != path && choice.is_file())
}

impl Layout {
    pub fn scan(folder: &Path, includes: &[PathBuf]) -> Result<Self> {
        let metadata = Metadata::read(&folder.join(METADATA))
            .with_context(|| format!("cannot use {}", folder.join(METADATA).display()))?;
        if let Some(missing) = includes.iter().find(|include| !include.exists()) {
            bail!("--include {} does not exist", missing.display());
        }
        let as_folder = |include: &PathBuf| {
            if include.is_file() {
                include.with_file_name("")
            } else {
                include.clone()
            }
            .join(".")
        };
        let shared = folder
            .canonicalize()?
            .ancestors()
            .map(|above| above.join("third_party/testlib"))
            .find(|place| place.is_dir());
        let includes = [folder.to_owned()]
            .into_iter()
            .chain(includes.iter().map(as_folder))
            .chain(shared)
            .collect();
        let mut layout = Self {
            metadata,
            includes,
            programs: Vec::new(),
            unusable: Vec::new(),
            fixed: Vec::new(),
            notes: Vec::new(),
        };
        for path in files::list(folder)?
            .into_iter()
            .filter(|path| path.is_file())
        {
            layout.place(path)?;
        }
        Ok(layout)
    }

    fn place(&mut self, path: PathBuf) -> Result<()> {
        let name = files::name_of(&path);
        let is_answer = name
            .split('.')
            .skip(1)
            .any(|part| ANSWER_ENDINGS.contains(&part));
        if name.starts_with('.') || name.ends_with('~') || is_answer {
            return Ok(());
        }
        let has_role = ROLES.iter().any(|role| name.starts_with(role));
        match self.metadata.dialect_of(&path) {
            Some(dialect) if has_role => self.programs.push(SourceFile {
                path,
                dialect,
                flags: Vec::new(),
                includes: self.includes.clone(),
            }),
            Some(_) => {}
            None if name.starts_with("testcase")
                || name.split('.').skip(1).any(|part| part == "in") =>
            {
                self.fixed.push(Fixed {
                    answer: answer_file(&path),
                    input: path,
                });
            }
            None if name.starts_with("validator") || name.starts_with("checker") => {
                self.unusable.push(path)
            }
            None if has_role && path.extension().is_some() => self.notes.push(format!(
                "leaving out {name}: banrye does not support its language"
            )),
            None => {}
        }
        Ok(())
    }

    pub fn programs(&self, role: &str) -> Vec<SourceFile> {
        self.programs
            .iter()
            .filter(|file| files::name_of(&file.path).starts_with(role))
            .cloned()
            .collect()
    }

    /// The validator or the checker. Judging without one that was meant would accuse right programs.
    pub fn sole(&self, role: &str) -> Result<Option<SourceFile>> {
        let (exact, near): (Vec<_>, Vec<_>) = self
            .programs(role)
            .into_iter()
            .partition(|file| file.path.file_stem().is_some_and(|stem| stem == role));
        let mut meant = near
            .iter()
            .map(|file| &file.path)
            .chain(&self.unusable)
            .filter(|path| files::name_of(path).starts_with(role));
        match (&exact[..], meant.next()) {
            ([one, other, ..], _) => {
                bail!(
                    "{} and {} cannot both be the {role}",
                    one.path.display(),
                    other.path.display()
                )
            }
            ([], Some(path)) => bail!(
                "{} cannot be the {role}: that is a source file in a supported language, named like {role}.cpp",
                path.display()
            ),
            _ => Ok(exact.into_iter().next()),
        }
    }

    /// The references whose toolchains are here; if none is, the first, so that its error says what to install.
    pub fn references(&mut self) -> Vec<SourceFile> {
        let (usable, mut lacking): (Vec<_>, Vec<_>) = self
            .programs("correct")
            .into_iter()
            .partition(|file| file.dialect.language.is_installed());
        if usable.is_empty() {
            lacking.truncate(1);
            return lacking;
        }
        let note = |file: SourceFile| {
            format!(
                "leaving out {}: it needs {}",
                files::name_of(&file.path),
                file.dialect.language.install
            )
        };
        self.notes.extend(lacking.into_iter().map(note));
        usable
    }
}
