//! Rebuilds the corpus. Everything is computed before anything is written, and
//! each problem's folder is replaced in one step.

use super::check::witnesses;
use crate::model::Cancel;
use crate::model::files;
use crate::model::text;
use crate::puzzles;
use crate::puzzles::common::BuiltinPuzzle;
use crate::store::manifest::{self, Manifest};
use crate::sys;
use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// File names and contents.
type Contents = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Added,
    Changed,
    Removed,
    /// Somebody else's file.
    Kept,
}

pub struct Regenerated {
    pub problem: &'static str,
    pub boards: usize,
    pub changes: Vec<(Change, PathBuf)>,
}

pub fn regenerate(root: &Path, cancel: &Cancel) -> Result<Vec<Regenerated>> {
    std::fs::create_dir_all(root).with_context(|| format!("cannot write {}", root.display()))?;
    let all: Vec<_> = puzzles::all().collect();
    // An unreadable manifest is refused before the long part.
    all.iter()
        .try_for_each(|problem| owned_files(&root.join(problem.id())).map(drop))?;
    let computed = all
        .par_iter()
        .with_max_len(1)
        .map(|&problem| contents(problem, cancel))
        .collect::<Result<Vec<_>>>()?;
    let mut results = Vec::new();
    for (problem, (boards, contents)) in all.iter().zip(&computed) {
        results.push(Regenerated {
            problem: problem.id(),
            boards: *boards,
            changes: compare(&root.join(problem.id()), contents)?,
        });
    }
    cancel.check()?;
    for (result, (_, contents)) in results.iter().zip(&computed) {
        if result
            .changes
            .iter()
            .any(|(change, _)| *change != Change::Kept)
        {
            let folder = root.join(result.problem);
            replace(&folder, contents, &result.changes)
                .with_context(|| format!("cannot write {}", folder.display()))?;
        }
    }
    Ok(results)
}

fn contents(problem: &dyn BuiltinPuzzle, cancel: &Cancel) -> Result<(usize, Contents)> {
    let mut contents = Contents::new();
    let mut boards = Vec::new();
    for specimen in problem.specimens(cancel)? {
        let answer = problem.answer(&specimen.input)?;
        let agreed_by = witnesses(problem, &specimen.input, &answer)
            .with_context(|| format!("{}/{}", problem.id(), specimen.name))?;
        let sha256 = text::sha256(specimen.input.as_bytes());
        if specimen.recipe.is_none() {
            contents.extend([
                (format!("{}.in", specimen.name), specimen.input),
                (format!("{}.out", specimen.name), answer.clone()),
            ]);
        }
        boards.push(manifest::Board {
            name: specimen.name,
            why: specimen.reasons,
            agreed_by,
            answer,
            sha256,
            recipe: specimen.recipe,
        });
    }
    let count = boards.len();
    contents.insert(
        manifest::FILE_NAME.into(),
        Manifest::new(problem.id(), boards).to_text()?,
    );
    Ok((count, contents))
}

/// The files that the last regeneration wrote.
fn owned_files(folder: &Path) -> Result<Vec<String>> {
    let path = folder.join(manifest::FILE_NAME);
    let unreadable = || {
        format!(
            "cannot tell which files in {} are generated; mend or remove {}",
            folder.display(),
            path.display()
        )
    };
    if path.exists() {
        Ok(Manifest::read(folder).with_context(unreadable)?.files())
    } else {
        Ok(Vec::new())
    }
}

fn compare(folder: &Path, contents: &Contents) -> Result<Vec<(Change, PathBuf)>> {
    let owned = owned_files(folder)?;
    let existing = if folder.exists() {
        files::list(folder)?
    } else {
        Vec::new()
    };
    let mut changes = Vec::new();
    for path in &existing {
        let name = files::name_of(path);
        changes.push(match (contents.get(&name), owned.contains(&name)) {
            (Some(text), _) if std::fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes()) => {
                continue;
            }
            (Some(_), true) => (Change::Changed, path.clone()),
            (Some(_), false) => bail!(
                "{} is not a generated file, but has the name of one; rename it",
                path.display()
            ),
            (None, true) => (Change::Removed, path.clone()),
            (None, false) => (Change::Kept, path.clone()),
        });
    }
    let new = contents
        .keys()
        .map(|name| folder.join(name))
        .filter(|path| !existing.contains(path));
    changes.extend(new.map(|path| (Change::Added, path)));
    Ok(changes)
}

/// Hard links keep a person's files exactly as they are.
fn carry_over(from: &Path, to: &Path) -> Result<()> {
    if from.symlink_metadata()?.is_dir() {
        std::fs::create_dir(to)?;
        return files::list(from)?
            .iter()
            .try_for_each(|inner| carry_over(inner, &to.join(inner.strip_prefix(from)?)));
    }
    Ok(std::fs::hard_link(from, to).or_else(|_| std::fs::copy(from, to).map(drop))?)
}

fn replace(folder: &Path, contents: &Contents, changes: &[(Change, PathBuf)]) -> Result<()> {
    let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let staging = tempfile::Builder::new()
        .prefix(".regen-")
        .tempdir_in(real.parent().context("it has no parent")?)?;
    let draft = staging.path().join("new");
    std::fs::create_dir(&draft)?;
    for (name, text) in contents {
        std::fs::write(draft.join(name), text)?;
    }
    for (_, path) in changes.iter().filter(|(change, _)| *change == Change::Kept) {
        carry_over(path, &draft.join(path.strip_prefix(folder)?))?;
    }
    if sys::exchange_folders(&draft, &real).is_ok() {
        return Ok(());
    }
    // There is no old folder, or this file system cannot exchange two.
    let old = staging.path().join("old");
    if real.exists() {
        std::fs::rename(&real, &old)?;
    }
    Ok(std::fs::rename(&draft, &real).inspect_err(|_| _ = std::fs::rename(&old, &real))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn generated(names: &[&str], text: &str) -> Contents {
        let board = |name: &&str| manifest::Board {
            name: (*name).into(),
            why: Vec::new(),
            agreed_by: Vec::new(),
            answer: String::new(),
            sha256: String::new(),
            recipe: None,
        };
        let manifest = Manifest::new("2206", names.iter().map(board).collect());
        let mut contents: Contents = manifest
            .files()
            .into_iter()
            .map(|name| (name, text.into()))
            .collect();
        contents.insert(manifest::FILE_NAME.into(), manifest.to_text().unwrap());
        contents
    }

    #[test]
    fn replaces_its_own_files_and_keeps_a_persons() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("2206");
        let apply = |contents: &Contents| {
            let changes = compare(&folder, contents).unwrap();
            replace(&folder, contents, &changes).unwrap();
            changes
                .iter()
                .map(|(change, path)| format!("{change:?} {}", files::name_of(path)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        apply(&generated(&["a", "b"], "old"));
        files::create(&folder.join("notes/mine.in"), b"mine").unwrap();
        files::create(&folder.join("d.in"), b"mine").unwrap();
        assert_eq!(
            apply(&generated(&["b", "c"], "new")),
            "Removed a.in, Removed a.out, Changed b.in, Changed b.out, Kept d.in, Changed manifest.json, Kept notes, Added c.in, Added c.out"
        );
        assert_eq!(
            std::fs::read(folder.join("notes/mine.in")).unwrap(),
            b"mine"
        );
        assert!(
            compare(&folder, &generated(&["d"], "new"))
                .unwrap_err()
                .to_string()
                .contains("rename it")
        );
        assert_eq!(files::list(root.path()).unwrap(), [folder]);
    }
}
