//! Ready-made programs: an executable, or the words of `--cmd`.

use crate::lang::{Dialect, Language, Runnable, shebang};
use crate::model::{End, Outcome, files};
use crate::sys::{self, Launch};
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf, is_separator};

const SHELL_OPERATORS: [&str; 7] = ["<", ">", "|", "&&", ";", "2>", "||"];
const CLASSPATH_OPTIONS: [&str; 3] = ["-cp", "-classpath", "--class-path"];
/// How shells and build tools say that they found nothing to run.
const LAUNCH_FAILURES: [&str; 3] = [
    "can't cd to",
    "could not find `Cargo.toml`",
    "No rule to make target",
];

/// Splits as a shell would. Programs run in a scratch folder, so words that
/// name files here become absolute.
pub fn split(command: &str) -> Result<Vec<OsString>> {
    // A word that starts with `#` is a file name here, not a comment.
    let words = sys::split_words(&command.replace('#', "\0"));
    let words = words.context("--cmd has an unclosed quote or a trailing backslash")?;
    let words: Vec<_> = words.iter().map(|word| word.replace('\0', "#")).collect();
    let (program, arguments) = words.split_first().context("--cmd is empty")?;
    if let Some(operator) = arguments
        .iter()
        .find(|word| SHELL_OPERATORS.contains(&word.as_str()))
    {
        bail!(
            "--cmd runs without a shell, so \"{operator}\" means nothing; \
             the input arrives on stdin, and sh -c '...' gives you a shell"
        );
    }
    let mut anchored = vec![find_program(program)?.into_os_string()];
    for (previous, word) in words.iter().zip(arguments) {
        anchored.push(anchor(previous, word)?);
    }
    Ok(anchored)
}

/// The words that run a script, though it may have lost its run bit or never had a `#!` line.
pub fn of_script(path: &Path) -> Result<Vec<OsString>> {
    let mut words = Vec::new();
    if !files::is_binary_program(path) {
        let line = shebang(path).unwrap_or("bash".into());
        let mut named = line.split_whitespace();
        words.push(find_program(named.next().unwrap_or("sh"))?.into());
        words.extend(named.map(OsString::from));
    }
    words.push(std::path::absolute(path)?.into());
    Ok(words)
}

fn find_program(name: &str) -> Result<PathBuf> {
    match which::which(name) {
        Ok(path) => Ok(std::path::absolute(path)?),
        Err(_) if !Path::new(name).is_file() => bail!("cannot find the program {name}"),
        Err(_) if name.contains(is_separator) => bail!("{name} is not executable"),
        Err(_) => bail!("{name} is not on PATH; write ./{name}"),
    }
}

fn anchor(previous: &str, word: &str) -> Result<OsString> {
    let path = Path::new(word);
    if CLASSPATH_OPTIONS.contains(&previous) {
        return Ok(std::env::join_paths(
            std::env::split_paths(word).flat_map(std::path::absolute),
        )?);
    }
    if path.is_file() || (path.is_dir() && (word.contains(is_separator) || word.starts_with('.'))) {
        return Ok(std::path::absolute(path)?.into());
    }
    let names_source = Dialect::of_file(path).is_some()
        && !word.contains(char::is_whitespace)
        && !word.starts_with('-');
    match word.split_once('=') {
        Some((option, value)) if Path::new(value).is_file() => {
            Ok(format!("{option}={}", std::path::absolute(value)?.display()).into())
        }
        None if names_source => bail!("--cmd names {word}, which does not exist"),
        _ => Ok(word.into()),
    }
}

/// Programs run in a scratch folder, so an argument that names a file here becomes absolute.
pub fn anchor_argument(word: &str) -> String {
    let file = Some(Path::new(word)).filter(|path| path.is_file());
    let anchored = file.and_then(|file| std::path::absolute(file).ok());
    anchored.map_or_else(|| word.to_owned(), |file| file.display().to_string())
}

/// Whether the system could start this file. Some drives mark every file executable.
pub fn is_runnable(path: &Path) -> bool {
    // Windows goes by the file's ending alone.
    let looks_right = || cfg!(windows) || files::is_binary_program(path) || shebang(path).is_some();
    sys::is_executable(path) && looks_right()
}

/// The language whose allowance a command deserves, going by its interpreter.
pub(super) fn language_of(program: &Path) -> Option<&'static Language> {
    Language::of_interpreter(program).or_else(|| {
        let line = shebang(program)?;
        line.split_whitespace()
            .find_map(|word| Language::of_interpreter(Path::new(word)))
    })
}

pub(super) fn is_script(words: &[OsString]) -> bool {
    words
        .first()
        .is_some_and(|program| shebang(Path::new(program)).is_some())
}

pub(super) fn runnable(words: &[OsString], language: Option<&Language>) -> Result<Runnable> {
    let (program, arguments) = words.split_first().context("the command is empty")?;
    let mut cold = language
        .map_or_else(|| Launch::new(program), |language| language.launch(program))
        .args(arguments);
    // `java Main` looks in the folder that the user is in.
    if let Some(variable) = language.and_then(|language| language.search_path_variable) {
        cold = cold.env(
            variable,
            std::env::var_os(variable).unwrap_or(std::env::current_dir()?.into()),
        );
    }
    let may_depend_on_hashing =
        language.is_some_and(|language| language.hash_seed_variable.is_some());
    Ok(Runnable {
        cold,
        may_depend_on_hashing,
        ..Runnable::default()
    })
}

/// Whether a command failed for want of a file that it was told to run.
pub(super) fn gave_up(words: &[OsString], outcome: &Outcome) -> bool {
    /// A shell's statuses for "cannot execute" and "not found".
    const SHELL_GAVE_UP: [End; 2] = [End::Status(126), End::Status(127)];
    let names_an_argument = |line: &str| {
        let mut arguments = words.iter().skip(1).map(|word| word.to_string_lossy());
        arguments.any(|word| word.len() > 2 && line.contains(word.as_ref()))
    };
    let is_missing = |line: &&str| line.contains("not found") || line.contains("No such file");
    let mut complaints = outcome.stderr.lines().filter(is_missing);
    complaints.any(|line| SHELL_GAVE_UP.contains(&outcome.end) || names_an_argument(line))
        || LAUNCH_FAILURES
            .iter()
            .any(|sign| outcome.stderr.contains(sign))
}
