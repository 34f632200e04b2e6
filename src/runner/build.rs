//! Turns a source file into commands that run it, cold and warm.

use super::cache::{Entry, run_tool};
use super::keeper::Launch;
use super::language::{Dialect, Language, Platform};
use super::toolchain::{self, Tool};
use super::warm::Mode;
use super::{classfile, shims, source};
use crate::interrupt;
use crate::model::files;
use crate::model::outcome::{End, Limits, MEGABYTE};
use crate::model::text;
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const SHOWN_COMPILER_LINES: usize = 40;

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub dialect: Dialect,
    pub flags: Vec<String>,
    /// Searched for C and C++ headers, after the file's own folder.
    pub includes: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Built {
    pub cold: Launch,
    /// The fastest first; each is safer than the one before.
    pub warm: Vec<(Mode, Launch)>,
    pub notes: Vec<String>,
    pub local_files: Vec<String>,
    /// The path of our copy of the source and of the user's file, for mending tracebacks.
    pub copy_and_original: Option<(String, String)>,
}

#[derive(Debug, thiserror::Error)]
#[error("{file} does not compile:\n{words}")]
struct CompileError {
    file: String,
    words: String,
}

struct Build<'a> {
    file: &'a SourceFile,
    language: &'static Language,
    tool: Tool,
    text: String,
    /// The name of our copy.
    source: String,
    header_folders: Vec<PathBuf>,
    /// The fork server's object file.
    shim: Option<PathBuf>,
}

/// Fills a command's `{names}`. `{flags}` becomes any number of words, and a
/// word with an unknown name is dropped.
fn fill(template: &[&str], values: &[(&str, OsString)], flags: &[OsString]) -> Vec<OsString> {
    let fill_word = |word: &str| {
        let mut parts = word.split('{');
        let mut filled = OsString::from(parts.next()?);
        for part in parts {
            let (name, rest) = part.split_once('}')?;
            filled.push(&values.iter().find(|value| value.0 == name)?.1);
            filled.push(rest);
        }
        Some(filled)
    };
    template
        .iter()
        .flat_map(|&word| {
            if word == "{flags}" {
                flags.to_vec()
            } else {
                Vec::from_iter(fill_word(word))
            }
        })
        .collect()
}

fn mentions(flags: &[OsString], prefix: &str) -> bool {
    flags
        .iter()
        .any(|flag| flag.to_string_lossy().starts_with(prefix))
}

/// Makes files and `-I` folders absolute, since builds run elsewhere.
fn anchored(flags: &[String]) -> Result<(Vec<OsString>, Vec<PathBuf>)> {
    let (mut words, mut folders, mut flags) = (Vec::new(), Vec::new(), flags.iter());
    while let Some(flag) = flags.next() {
        match flag.strip_prefix("-I") {
            Some("") => folders.push(std::path::absolute(
                flags.next().context("-I needs a folder")?,
            )?),
            Some(folder) => folders.push(std::path::absolute(folder)?),
            None if Path::new(flag).is_file() => words.push(std::path::absolute(flag)?.into()),
            None => words.push(flag.into()),
        }
    }
    Ok((words, folders))
}

pub fn build(file: &SourceFile, limits: &Limits) -> Result<Built> {
    let language = file.dialect.language;
    let text = source::read(&file.path, language)?;
    let tool = toolchain::find(language)?;
    let source = match language.name {
        "java" => format!(
            "{}.java",
            source::public_java_type(&text).as_deref().unwrap_or("Main")
        ),
        "kotlin" => "Main.kt".to_owned(),
        // A package.json above the cache could declare plain .js files to be modules.
        "node" => "main.cjs".to_owned(),
        _ => format!("main.{}", language.extensions[0]),
    };
    let shim = (language.platform == Platform::Forkable)
        .then(shims::fork_server)
        .flatten();
    let (flags, mut header_folders) = anchored(&file.flags)?;
    header_folders.extend(file.includes.iter().flat_map(std::path::absolute));
    let build = Build {
        file,
        language,
        tool,
        text,
        source,
        header_folders,
        shim,
    };
    let mut notes = Vec::new();
    let folder = build.compile_somehow(&flags, &mut notes)?;
    build.launches(&folder, &flags, limits, notes)
}

impl Build<'_> {
    fn is_c_family(&self) -> bool {
        matches!(self.language.name, "c" | "cpp")
    }

    fn own_folder(&self) -> Result<PathBuf> {
        Ok(std::path::absolute(&self.file.path)?
            .parent()
            .unwrap_or(Path::new("/"))
            .to_owned())
    }

    fn command(
        &self,
        standard: Option<&str>,
        flags: &[OsString],
        is_static: bool,
    ) -> Result<Vec<OsString>> {
        let mut flags = [Vec::from_iter(standard.map(OsString::from)), flags.to_vec()].concat();
        let mut template = self.language.compile.to_vec();
        // Sanitizers cannot be linked statically, and rustc refuses two editions.
        template
            .retain(|&word| word != "-static" || (is_static && !mentions(&flags, "-fsanitize")));
        template.retain(|word| !word.starts_with("--edition") || !mentions(&flags, "--edition"));
        if self.is_c_family() && !self.headers()?.is_empty() {
            flags.extend(["-iquote".into(), self.own_folder()?.into()]);
            flags.extend(
                self.header_folders
                    .iter()
                    .flat_map(|folder| ["-I".into(), folder.into()]),
            );
        }
        let mut values = vec![
            ("tool", self.tool.path.clone().into()),
            ("source", self.source.clone().into()),
        ];
        values.extend(self.shim.clone().map(|object| ("shim", object.into())));
        Ok(fill(&template, &values, &flags))
    }

    /// The contents of the other files that the compiler will read.
    fn headers(&self) -> Result<Vec<Vec<u8>>> {
        let folders = [vec![self.own_folder()?], self.header_folders.clone()].concat();
        let named = self
            .file
            .flags
            .iter()
            .flat_map(|flag| [std::path::absolute(flag).unwrap_or_default(), flag.into()]);
        let mut includes: String = named
            .map(|path| format!("#include \"{}\"\n", path.display()))
            .collect();
        includes += if self.is_c_family() { &self.text } else { "" };
        Ok(source::local_headers(&includes, &folders)
            .into_values()
            .collect())
    }

    fn entry(&self, command: &[OsString]) -> Result<Entry> {
        let headers = self.headers()?;
        let mut ingredients = vec![self.tool.identity.as_bytes(), self.text.as_bytes()];
        ingredients.extend(
            command
                .iter()
                .map(|word| word.as_encoded_bytes())
                .chain(headers.iter().map(Vec::as_slice)),
        );
        Entry::new(&ingredients)
    }

    /// Compiles as the judge does, or failing that with another standard or without static libraries.
    fn compile_somehow(&self, flags: &[OsString], notes: &mut Vec<String>) -> Result<PathBuf> {
        let named = self.file.dialect.standard;
        let names_standard =
            named.is_some() || mentions(flags, "-std") || mentions(flags, "--edition");
        let others = self
            .language
            .other_standards
            .iter()
            .copied()
            .filter(|_| !names_standard);
        let mut attempts = Vec::new();
        for standard in [named].into_iter().chain(others.map(Some)) {
            for is_static in [true, false] {
                let command = self.command(standard, flags, is_static)?;
                attempts.push((self.entry(&command)?, command, standard, is_static));
            }
        }
        // Earlier attempts failed last time if a later one is cached.
        let cached = attempts.iter().position(|attempt| attempt.0.is_built());
        let (mut first_error, mut lacks_static_libraries) = (None, cached.is_some());
        for (entry, command, standard, is_static) in attempts.drain(cached.unwrap_or(0)..) {
            if (!is_static && !lacks_static_libraries) || interrupt::requested() {
                continue;
            }
            let Err(error) = self.compile(&entry, command) else {
                if let Some(flag) = standard.filter(|_| standard != named) {
                    notes.push(format!(
                        "{} compiles only with {flag}; choose that standard on the judge",
                        files::name_of(&self.file.path)
                    ));
                }
                return Ok(entry.folder().to_owned());
            };
            let error = error.downcast::<CompileError>()?;
            lacks_static_libraries = is_static && error.words.contains("cannot find -l");
            first_error.get_or_insert(error);
        }
        Err(first_error.context("interrupted")?.into())
    }

    fn compile(&self, entry: &Entry, command: Vec<OsString>) -> Result<()> {
        entry.build(|seat| {
            std::fs::write(seat.scratch().join(&self.source), &self.text)
                .context("cannot copy the source to the build cache")?;
            let outcome = run_tool(seat, &toolchain::launch(command, self.language))?;
            if outcome.end == End::Finished {
                return Ok(());
            }
            let file = self.file.path.display().to_string();
            let words = format!("{}{}", outcome.stdout, outcome.stderr);
            let words = words
                .replace(&format!("{}/", seat.scratch().display()), "")
                .replace(&self.source, &file);
            let mut lines: Vec<_> = words.lines().map(|line| text::clip(line, 300)).collect();
            // Warnings must not push the error out of sight.
            let first_error = lines
                .iter()
                .position(|line| line.contains("error"))
                .unwrap_or(0);
            lines.drain(
                ..if first_error > SHOWN_COMPILER_LINES / 2 {
                    first_error
                } else {
                    0
                },
            );
            lines.truncate(SHOWN_COMPILER_LINES);
            let words = if lines.is_empty() {
                format!("the compiler {}", outcome.end)
            } else {
                lines.join("\n")
            };
            bail!(CompileError { file, words })
        })
    }

    fn launches(
        &self,
        folder: &Path,
        flags: &[OsString],
        limits: &Limits,
        mut notes: Vec<String>,
    ) -> Result<Built> {
        let mut values = vec![
            ("tool", self.tool.path.clone().into()),
            ("dir", folder.into()),
            ("source", self.source.clone().into()),
        ];
        let classes = folder.join("classes");
        let library = (self.language.name == "kotlin")
            .then(|| toolchain::kotlin_library(&self.tool.path))
            .transpose()?;
        if self.language.platform == Platform::Jvm {
            let stem = self.source.split('.').next().unwrap_or_default();
            let main = classfile::main_class(&classes, stem)
                .with_context(|| format!("cannot run {}", self.file.path.display()))?;
            if library.is_none() && main != "Main" {
                notes.push(format!(
                    "running the class {main}; a judge wants it named Main, with no package line"
                ));
            }
            // The heap is roomy so that the limit on resident memory decides, not the collector's layout.
            let heap = format!(
                "{}m",
                (limits.memory / MEGABYTE)
                    .saturating_mul(2)
                    .clamp(128, 65_536)
            );
            let classpath = std::env::join_paths([&classes].into_iter().chain(&library))?;
            values.extend([
                ("java", toolchain::java()?.into()),
                ("heap", heap.into()),
                ("classpath", classpath),
                ("main", main.into()),
            ]);
        }
        let mut cold = toolchain::launch(fill(self.language.run, &values, flags), self.language);
        cold.stack = Some(stack_for(limits, Some(self.language)));
        cold.is_lean = self.language.platform == Platform::Forkable;
        Ok(Built {
            warm: shims::warm_launches(
                self.language.platform,
                &cold,
                self.shim.is_some(),
                library.as_deref(),
            ),
            cold,
            notes,
            local_files: source::local_files(&self.text, self.language),
            copy_and_original: Some((
                folder.join(&self.source).display().to_string(),
                self.file.path.display().to_string(),
            )),
        })
    }
}

/// The stack may fill the memory limit; node needs room for what `--stack-size` promises.
pub fn stack_for(limits: &Limits, language: Option<&Language>) -> u64 {
    let is_node = language.is_some_and(|language| language.platform == Platform::Node);
    limits.memory.clamp(
        if is_node { 80 * MEGABYTE } else { 8 * MEGABYTE },
        4096 * MEGABYTE,
    )
}
