//! Ready-made subjects: an executable, or the words of `--cmd`.

use super::language::{self, Language};
use super::toolchain;
use anyhow::{Context, Result, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Splits as a shell would. Programs run in a scratch folder, so words that
/// name files here become absolute.
pub fn split(command: &str) -> Result<Vec<OsString>> {
    // A word that starts with `#` is a file name here, not a comment.
    let words = shlex::split(&command.replace('#', "\0"))
        .context("--cmd has an unclosed quote or a trailing backslash")?;
    let words: Vec<_> = words.iter().map(|word| word.replace('\0', "#")).collect();
    let (program, arguments) = words.split_first().context("--cmd is empty")?;
    if let Some(operator) = arguments
        .iter()
        .find(|word| ["<", ">", "|", "&&", ";", "2>", "||"].contains(&word.as_str()))
    {
        bail!(
            "--cmd runs without a shell, so \"{operator}\" means nothing; the input arrives on stdin, and sh -c '...' gives you a shell"
        );
    }
    let program = match which::which(program) {
        Ok(path) => std::path::absolute(path)?,
        Err(_) if Path::new(program).is_file() && !program.contains('/') => {
            bail!("{program} is not on PATH; write ./{program}")
        }
        Err(_) if Path::new(program).is_file() => bail!("{program} is not executable"),
        Err(_) => bail!("cannot find the program {program}"),
    };
    let mut anchored = vec![program.into_os_string()];
    for (previous, word) in words.iter().zip(arguments) {
        let path = Path::new(word);
        let is_place =
            path.is_file() || (path.is_dir() && (word.contains('/') || word.starts_with('.')));
        anchored.push(match word.split_once('=') {
            _ if ["-cp", "-classpath", "--class-path"].contains(&previous.as_str()) => {
                std::env::join_paths(word.split(':').flat_map(std::path::absolute))?
            }
            _ if is_place => std::path::absolute(path)?.into(),
            Some((option, value)) if Path::new(value).is_file() => {
                format!("{option}={}", std::path::absolute(value)?.display()).into()
            }
            None if language::Dialect::of_file(path).is_some()
                && !word.contains(char::is_whitespace)
                && !word.starts_with('-') =>
            {
                bail!("--cmd names {word}, which does not exist")
            }
            _ => word.into(),
        });
    }
    Ok(anchored)
}

/// The language whose allowance a command deserves, going by its interpreter.
pub fn language_of(program: &Path) -> Option<&'static Language> {
    language::of_interpreter(program).or_else(|| {
        toolchain::shebang(program)?
            .split_whitespace()
            .find_map(|word| language::of_interpreter(&PathBuf::from(word)))
    })
}

/// Whether the kernel could start this file. Some drives mark every file executable.
pub fn is_runnable(path: &Path) -> bool {
    let mut magic = [0; 4];
    let is_binary = std::fs::File::open(path)
        .and_then(|mut file| std::io::Read::read_exact(&mut file, &mut magic))
        .is_ok()
        && magic == *b"\x7fELF";
    is_binary || toolchain::shebang(path).is_some()
}
