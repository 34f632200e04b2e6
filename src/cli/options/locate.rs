//! Finds the problem that an argument names.

use super::Words;
use crate::load::folder;
use crate::load::package::Package;
use crate::model::{files, text};
use crate::puzzles::{self, common::BuiltinPuzzle};
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Problem folders")]
pub struct Places {
    /// A clone of github.com/testcase-ac/testcase-ac, for numbers that are not built in
    #[arg(long, value_name = "DIR", env = "BANRYE_PROBLEMS")]
    problems: Option<PathBuf>,
    /// A folder with testlib.h or other C and C++ headers
    #[arg(long, value_name = "DIR")]
    include: Vec<PathBuf>,
}

pub enum Located {
    Builtin(&'static dyn BuiltinPuzzle),
    Folder(PathBuf),
    Package(PathBuf),
}

fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}

impl Places {
    /// The folders to search for headers; a header's own name stands for its folder.
    pub fn includes(&self) -> Result<Vec<PathBuf>> {
        let folder = |include: &PathBuf| match include {
            _ if include.is_file() => Ok(include.with_file_name(".")),
            _ if include.is_dir() => Ok(include.clone()),
            _ => bail!("--include {} does not exist", include.display()),
        };
        self.include.iter().map(folder).collect()
    }

    pub fn add_to(&self, words: &mut Words, problem: Option<&Path>) {
        let needs_clone =
            problem.is_some_and(|name| puzzles::by_id(&name.to_string_lossy()).is_none());
        words.path_option("--problems", self.problems.iter().filter(|_| needs_clone));
        words.path_option("--include", &self.include);
    }

    fn folder_in_clone(&self, name: &str) -> Option<PathBuf> {
        let root = self.problems.as_ref()?;
        let places =
            ["testcase/boj", "boj", "testcase", ""].map(|inner| root.join(inner).join(name));
        places.into_iter().find(|folder| folder.is_dir())
    }

    /// A built-in number wins over a folder of that name, which `./2206` reaches.
    pub fn locate(&self, problem: &Path) -> Result<Located> {
        let name = problem.to_string_lossy();
        if let Some(puzzle) = puzzles::by_id(&name) {
            return Ok(Located::Builtin(puzzle));
        }
        if Package::is_at(problem) {
            return Ok(Located::Package(problem.to_owned()));
        }
        // People keep their solutions in folders named by number, too.
        if problem.is_dir() && (!is_number(&name) || folder::has_reference(problem)) {
            return Ok(Located::Folder(problem.to_owned()));
        }
        if let Some(folder) = self.folder_in_clone(&name) {
            return Ok(Located::Folder(folder));
        }
        let advice = match &self.problems {
            _ if problem.is_file() => {
                "That is a file; a problem is a number or a folder, and comes first.".to_owned()
            }
            _ if !is_number(&name) => "There is no folder or file of that name either.".to_owned(),
            Some(root) if root.is_dir() => format!("{} has no boj/{name} either.", root.display()),
            Some(root) => format!(
                "The folder of problems, {}, does not exist.",
                root.display()
            ),
            None => {
                "For other numbers, clone https://github.com/testcase-ac/testcase-ac and pass\n\
                     --problems DIR, or set BANRYE_PROBLEMS to that folder. Or leave the number\n\
                     out, and pass --reference with --format or --samples."
                    .to_owned()
            }
        };
        let ids: Vec<_> = puzzles::all().map(|puzzle| puzzle.id()).collect();
        let hint = text::suggestion(&name, ids.iter().copied());
        bail!(
            "unknown problem \"{name}\".{hint}\nBuilt in: {}.\n{advice}",
            ids.join(", ")
        )
    }

    /// The one problem number in a source file's name or folder, if there is any.
    pub fn number_in_path(&self, file: &Path) -> Result<Option<String>> {
        let path = std::path::absolute(file)?;
        let is_known = |number: &&str| {
            is_number(number)
                && (puzzles::by_id(number).is_some() || self.folder_in_clone(number).is_some())
        };
        let mut fits = BTreeSet::new();
        // The folder above that is asked only if they say nothing, as in `2206/src/Main.java`.
        for (depth, place) in path.ancestors().take(3).enumerate() {
            let name = files::name_of(place);
            let numbers = name
                .split(|mark: char| !mark.is_ascii_digit())
                .map(|digits| digits.trim_start_matches('0'));
            if depth < 2 || fits.is_empty() {
                fits.extend(numbers.filter(is_known).map(str::to_owned));
            }
        }
        if fits.len() > 1 {
            bail!(
                "{} could be for problem {}; give the number first",
                file.display(),
                Vec::from_iter(fits).join(" or ")
            );
        }
        Ok(fits.pop_first())
    }
}
