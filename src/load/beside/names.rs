//! Tells which files beside a subject are named as parts of its problem.

use crate::lang::Dialect;
use crate::model::files;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    BruteForce,
    Statement,
    Format,
    Generator,
    Checker,
    Validator,
    Interactor,
}

const WORDS: [(&str, Role); 10] = [
    ("brute", Role::BruteForce),
    ("bruteforce", Role::BruteForce),
    ("statement", Role::Statement),
    ("format", Role::Format),
    ("gen", Role::Generator),
    ("generator", Role::Generator),
    ("check", Role::Checker),
    ("checker", Role::Checker),
    ("validator", Role::Validator),
    ("interactor", Role::Interactor),
];
const PAGE_ENDINGS: [&str; 2] = ["html", "htm"];
const TEXT_ENDINGS: [&str; 4] = ["md", "markdown", "txt", "tex"];

/// How surely a file is this subject's, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// As `a_brute.py` is `a.cpp`'s.
    NamesSubject,
    Plain,
    /// A saved page under the name that the browser gave it.
    AnyPage,
}

/// A stem in lower case, without the marks between its words.
fn folded_stem(path: &Path) -> String {
    let stem = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    stem.chars().filter(|mark| mark.is_alphanumeric()).collect()
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let ending = path.extension().unwrap_or_default();
    endings
        .iter()
        .any(|&known| ending.eq_ignore_ascii_case(known))
}

impl Role {
    /// A script such as `check.sh` is more often the user's own loop, so programs must be sources.
    fn takes(self, path: &Path) -> bool {
        match self {
            Self::Statement => has_ending(path, &PAGE_ENDINGS) || has_ending(path, &TEXT_ENDINGS),
            Self::Format => has_ending(path, &["txt"]),
            _ => Dialect::of_file(path).is_some(),
        }
    }
}

/// The role that a file's name gives it, and the name of the subject that it is for, if any.
fn role_of(path: &Path) -> Option<(Role, String)> {
    let stem = folded_stem(path);
    let mut readings = WORDS
        .iter()
        .filter(|(_, role)| role.takes(path))
        .filter_map(|&(word, role)| {
            let rest = stem.strip_prefix(word).or(stem.strip_suffix(word))?;
            Some((role, rest.to_owned()))
        });
    let first = readings.next()?;
    Some(readings.fold(first, |best, other| {
        if other.1.len() < best.1.len() {
            other
        } else {
            best
        }
    }))
}

/// Whether a page is named as `a.html` or `A - Title.html` is after `a.cpp`.
fn opens_with(page: &Path, subject: &str) -> bool {
    let name = files::name_of(page).to_lowercase();
    folded_stem(page) == subject || name.split([' ', '.']).next() == Some(subject)
}

/// The files in a folder that are named as parts for one subject.
#[derive(Default)]
pub struct Named(Vec<(Claim, Role, PathBuf)>);

impl Named {
    pub fn in_folder(folder: &Path, subject: &Path) -> Self {
        let name = folded_stem(subject);
        let real = |path: &Path| path.canonicalize().ok();
        let mut paths = files::list(folder).unwrap_or_default();
        paths.retain(|path| {
            let is_subject = path.file_name() == subject.file_name() && real(path) == real(subject);
            path.is_file() && !files::name_of(path).starts_with('.') && !is_subject
        });
        let is_solution =
            |path: &PathBuf| Dialect::of_file(path).is_some() && role_of(path).is_none();
        let is_alone = !paths.iter().any(is_solution);
        let claim = |path: PathBuf| {
            let is_page = has_ending(&path, &PAGE_ENDINGS);
            let (claim, role) = match role_of(&path) {
                Some((role, rest)) if rest.is_empty() => (Claim::Plain, role),
                Some((role, rest)) if rest == name => (Claim::NamesSubject, role),
                _ if is_page && opens_with(&path, &name) => (Claim::NamesSubject, Role::Statement),
                _ if is_page && is_alone => (Claim::AnyPage, Role::Statement),
                _ => return None,
            };
            Some((
                claim,
                role,
                path.strip_prefix(".").map_or(path.clone(), Path::to_owned),
            ))
        };
        Self(paths.into_iter().filter_map(claim).collect())
    }

    pub fn beside(subject: &Path) -> Self {
        Self::in_folder(&subject.with_file_name("."), subject)
    }

    /// The files with the best claim to a role.
    pub fn all(&self, role: Role) -> Vec<PathBuf> {
        let claims = || self.0.iter().filter(|(_, other, _)| *other == role);
        let best = claims().map(|&(claim, ..)| claim).min();
        claims()
            .filter(|&&(claim, ..)| Some(claim) == best)
            .map(|(.., path)| path.clone())
            .collect()
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|(.., path)| path.as_path())
    }

    /// Only those that a problem folder has no name of its own for.
    pub fn beyond_a_folders(mut self) -> Self {
        self.0
            .retain(|(_, role, _)| matches!(role, Role::BruteForce | Role::Statement));
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(subject: &str, others: &[&str], role: Role) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for name in others.iter().chain([&subject]) {
            files::create(&folder.path().join(name), b"").unwrap();
        }
        let named = Named::beside(&folder.path().join(subject));
        named
            .all(role)
            .iter()
            .map(|path| files::name_of(path))
            .collect()
    }

    #[test]
    fn a_part_that_names_the_subject_wins_and_another_subjects_is_left() {
        for name in [
            "a_brute.py",
            "A-Brute.py",
            "brute_a.py",
            "a.brute.py",
            "aBrute.java",
        ] {
            assert_eq!(
                found("a.cpp", &[name, "brute.py", "b_brute.py"], Role::BruteForce),
                [name]
            );
        }
        assert_eq!(
            found("a.cpp", &["brute_force.py", "b_brute.py"], Role::BruteForce),
            ["brute_force.py"]
        );
        assert_eq!(
            found("a.cpp", &["generator.py", "general.py"], Role::Generator),
            ["generator.py"]
        );
    }

    #[test]
    fn only_a_source_is_a_program_and_never_the_subject_itself() {
        assert!(found("a.cpp", &["check.sh", "check", "check.exe"], Role::Checker).is_empty());
        assert!(found("brute.py", &[], Role::BruteForce).is_empty());
    }

    #[test]
    fn a_saved_page_is_taken_unless_it_could_be_another_solutions() {
        let pages = ["A - Frog.html", "B - Toad.html", "b.cpp", "brute.py"];
        assert_eq!(found("a.cpp", &pages, Role::Statement), ["A - Frog.html"]);
        assert_eq!(
            found("sol.cpp", &[pages[0], pages[3]], Role::Statement),
            ["A - Frog.html"]
        );
        assert!(found("sol.cpp", &pages[1..], Role::Statement).is_empty());
    }
}
