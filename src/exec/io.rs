//! What one run is given, and where its output is looked for.

use super::seat::Seat;
use anyhow::{Result, ensure};
use std::path::{Component, Path};
use std::sync::Arc;

/// A file that is put in a run's working folder.
#[derive(Clone, Copy)]
pub struct GivenFile<'a> {
    pub name: &'a str,
    pub contents: &'a str,
}

/// What one run is given.
#[derive(Clone, Copy, Default)]
pub struct Io<'a> {
    pub stdin: &'a str,
    pub arguments: &'a [&'a str],
    pub files: &'a [GivenFile<'a>],
    /// If the run writes this file of its working folder, that is taken for its stdout.
    pub output_file: Option<&'a str>,
    /// For a language whose string hashes differ between runs.
    pub hash_seed: u32,
    /// For a cold run that talks to another program, in place of reading `stdin`.
    pub seat: Option<&'a Arc<Seat>>,
}

impl<'a> Io<'a> {
    pub fn input(stdin: &'a str) -> Self {
        Self {
            stdin,
            ..Self::default()
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.stdin.len()
            + self
                .files
                .iter()
                .map(|file| file.contents.len())
                .sum::<usize>()
    }
}

/// The files that a judge uses in place of a program's standard streams.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedFiles {
    pub(super) input: Option<String>,
    pub(super) output: Option<String>,
}

impl NamedFiles {
    pub fn new(input: Option<&str>, output: Option<&str>) -> Result<Self> {
        for name in input.iter().chain(&output) {
            ensure!(
                is_inside_folder(name),
                "{name:?} is no name of a file in a program's working folder, such as input.txt"
            );
        }
        Ok(Self {
            input: input.map(str::to_owned),
            output: output.map(str::to_owned),
        })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        let mut own = self.input.iter().chain(&self.output);
        own.any(|own| own.trim_start_matches("./") == name.trim_start_matches("./"))
    }
}

pub(super) fn is_inside_folder(name: &str) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let path = Path::new(name);
    path.components().all(is_plain) && path.file_name().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_file_stays_in_the_working_folder() {
        assert!(NamedFiles::new(Some("./a.in"), Some("out/a.txt")).is_ok());
        for name in ["../a.out", "/tmp/a.out", "", "."] {
            assert!(NamedFiles::new(None, Some(name)).is_err(), "{name}");
        }
    }
}
