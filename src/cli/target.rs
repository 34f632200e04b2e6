//! Finds the problem that an argument names.

use crate::corpus::embedded;
use crate::model::files;
use crate::model::text;
use crate::problem::{Hint, Problem, Solver, Tidied};
use crate::problems;
use crate::problems::folder::Folder;
use crate::puzzles::common::BuiltinProblem;
use crate::report;
use anyhow::{Context, Result, bail};
use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

/// Where problem folders and their headers are.
#[derive(clap::Args)]
#[command(next_help_heading = "Problem folders")]
pub struct Sources {
    /// A clone of github.com/testcase-ac/testcase-ac, for numbers that are not built in
    #[arg(long, value_name = "DIR", env = "BANRYE_PROBLEMS")]
    pub problems: Option<PathBuf>,
    /// A folder with testlib.h or other C and C++ headers
    #[arg(long, value_name = "DIR")]
    pub include: Vec<PathBuf>,
}

pub enum Target {
    Builtin(&'static dyn BuiltinProblem),
    Folder(Box<Folder>),
}

fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}

impl Sources {
    fn folder_for(&self, name: &str) -> Option<PathBuf> {
        let root = self.problems.as_ref()?;
        ["testcase/boj", "boj", "testcase", ""]
            .map(|inner| root.join(inner).join(name))
            .into_iter()
            .find(|folder| folder.is_dir())
    }

    /// A built-in number wins over a folder of that name, which `./2206` reaches.
    pub fn open(&self, problem: &Path) -> Result<Target> {
        let name = problem.to_string_lossy();
        if let Some(builtin) = problems::builtin(&name) {
            return Ok(Target::Builtin(builtin));
        }
        // People keep their solutions in folders named by number, too.
        let has_reference = || {
            files::list(problem).is_ok_and(|paths| {
                paths
                    .iter()
                    .any(|path| files::name_of(path).starts_with("correct"))
            })
        };
        let is_local = problem.is_dir() && (!is_number(&name) || has_reference());
        if let Some(folder) = is_local
            .then(|| problem.to_owned())
            .or_else(|| self.folder_for(&name))
        {
            return Ok(Target::Folder(Box::new(Folder::open(
                &folder,
                &self.include,
            )?)));
        }
        let ids = || problems::builtins().map(|problem| problem.id());
        let advice = match &self.problems {
            _ if problem.is_file() => "That is a file; a problem is a number or a folder, and comes first.".to_owned(),
            _ if !is_number(&name) => "There is no folder of that name either.".to_owned(),
            Some(root) if root.is_dir() => format!("{} has no boj/{name} either.", root.display()),
            Some(root) => format!("The folder of problems, {}, does not exist.", root.display()),
            None => "For other numbers, clone https://github.com/testcase-ac/testcase-ac and pass\n--problems DIR, or set BANRYE_PROBLEMS to that folder.".to_owned(),
        };
        bail!(
            "unknown problem \"{name}\".{}\nBuilt in: {}.\n{advice}",
            text::suggestion(&name, ids()),
            ids().collect::<Vec<_>>().join(", ")
        )
    }

    /// The one problem number in a source file's name or folder.
    pub fn guess(&self, file: &Path) -> Result<String> {
        let path = std::path::absolute(file)?;
        let mut fits = BTreeSet::new();
        // The folder above that is asked only if they say nothing, as in `2206/src/Main.java`.
        for (depth, place) in path.ancestors().take(3).enumerate() {
            let name = files::name_of(place);
            let numbers = name
                .split(|mark: char| !mark.is_ascii_digit())
                .map(|digits| digits.trim_start_matches('0'));
            let known = numbers.filter(|number| {
                is_number(number)
                    && (problems::builtin(number).is_some() || self.folder_for(number).is_some())
            });
            if depth < 2 || fits.is_empty() {
                fits.extend(known.map(str::to_owned));
            }
        }
        let (shown, fits) = (file.display(), Vec::from_iter(fits));
        match &fits[..] {
            [number] => Ok(number.clone()),
            [] => bail!(
                "no known problem's number is in the name or folder of {shown}; give it first, as in `banrye stress 2206 {shown}`"
            ),
            _ => bail!(
                "{shown} could be for problem {}; give the number first",
                fits.join(" or ")
            ),
        }
    }
}

impl Target {
    pub fn problem(&self) -> &dyn Problem {
        match self {
            Self::Builtin(problem) => *problem,
            Self::Folder(folder) => folder.as_ref(),
        }
    }

    pub fn folder(&self) -> Option<&Folder> {
        if let Self::Folder(folder) = self {
            Some(folder)
        } else {
            None
        }
    }

    pub fn builtin(&self) -> Option<&'static dyn BuiltinProblem> {
        if let Self::Builtin(problem) = self {
            Some(*problem)
        } else {
            None
        }
    }

    pub fn hints(&self) -> Vec<Hint> {
        self.builtin().map(embedded::hints).unwrap_or_default()
    }

    pub fn solver(&self, name: &str) -> Result<&Solver> {
        let problem = self.problem();
        problem
            .solvers()
            .iter()
            .find(|solver| solver.name == name)
            .with_context(|| {
                let hint = text::suggestion(
                    name,
                    problem.solvers().iter().map(|solver| solver.name.as_str()),
                );
                format!(
                    "{0} has no solver \"{name}\".{hint} `banrye list {0}` shows them all",
                    problem.id()
                )
            })
    }
}

/// An input's bytes, and what to call it.
pub struct Given {
    name: String,
    bytes: Vec<u8>,
}

impl Given {
    /// Reads a file, or stdin for none or `-`.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        if let Some(path) = path.filter(|path| *path != Path::new("-")) {
            return Ok(Self {
                name: path.display().to_string(),
                bytes: text::read_file(path)?,
            });
        }
        if std::io::stdin().is_terminal() {
            report::note("reading the input from the keyboard; end it with Ctrl-D");
        }
        Ok(Self {
            name: "stdin".into(),
            bytes: text::read_limited(std::io::stdin()).context("cannot read stdin")?,
        })
    }

    /// Errors start with its name.
    pub fn read_as(self, problem: &dyn Problem) -> Result<Tidied> {
        problem.read(&self.bytes).context(self.name)
    }
}
