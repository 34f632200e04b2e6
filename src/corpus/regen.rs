//! Writes a corpus. Everything is computed before anything is written, and the
//! folder is replaced in one step.

use super::{Authority, Entry, listed_answer};
use crate::model::{files, text};
use crate::store::manifest::{self, Manifest};
use crate::sys;
use anyhow::{Context, Result, bail};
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
    pub problem: String,
    pub noun: &'static str,
    pub inputs: usize,
    pub changes: Vec<(Change, PathBuf)>,
}

/// A corpus that is ready to be written, and that no file of a person's is in the way of.
pub(super) struct Draft {
    folder: PathBuf,
    contents: Contents,
    result: Regenerated,
}

impl Draft {
    pub fn new(problem: &dyn Authority, folder: &Path, entries: Vec<Entry>) -> Result<Self> {
        let inputs = entries.len();
        let contents = contents(problem.id(), entries)?;
        Ok(Self {
            result: Regenerated {
                problem: problem.id().to_owned(),
                noun: problem.noun(),
                inputs,
                changes: compare(folder, &contents)?,
            },
            folder: folder.to_owned(),
            contents,
        })
    }

    pub fn write(self) -> Result<Regenerated> {
        let changes = &self.result.changes;
        if changes.iter().any(|(change, _)| *change != Change::Kept) {
            replace(&self.folder, &self.contents, changes)
                .with_context(|| format!("cannot write {}", self.folder.display()))?;
        }
        Ok(self.result)
    }
}

fn contents(id: &str, entries: Vec<Entry>) -> Result<Contents> {
    let mut contents = Contents::new();
    let mut boards = Vec::new();
    for entry in entries {
        let board = manifest::Board {
            name: entry.name,
            why: entry.why,
            agreed_by: entry.agreed_by,
            answer: listed_answer(&entry.answer),
            answer_sha256: (listed_answer(&entry.answer) != entry.answer)
                .then(|| text::sha256(entry.answer.as_bytes())),
            sha256: text::sha256(entry.input.as_bytes()),
            recipe: entry.recipe,
        };
        if board.recipe.is_none() {
            contents.insert(format!("{}.in", board.name), entry.input);
            contents.insert(format!("{}.out", board.name), entry.answer);
        }
        boards.push(board);
    }
    let manifest = Manifest::new(id, boards).to_text()?;
    contents.insert(manifest::FILE_NAME.into(), manifest);
    Ok(contents)
}

/// What the last regeneration wrote, if there was one.
pub(super) fn manifest_in(folder: &Path) -> Result<Option<Manifest>> {
    let path = folder.join(manifest::FILE_NAME);
    let unreadable = || {
        format!(
            "cannot tell which files in {} are generated; mend or remove {}",
            folder.display(),
            path.display()
        )
    };
    let manifest = path.exists().then(|| Manifest::read(folder));
    manifest.transpose().with_context(unreadable)
}

/// Whether a generated file no longer holds what its manifest says, so that somebody's work is in it.
fn is_edited(path: &Path, manifest: &Manifest) -> Result<bool> {
    let is_its_entry =
        |board: &&manifest::Board| path.file_stem().is_some_and(|stem| *stem == *board.name);
    let Some(board) = manifest.boards.iter().find(is_its_entry) else {
        return Ok(false);
    };
    // A checkout on Windows may have changed the line ends.
    let text = text::read_text(path, text::MAX_DATA_BYTES)?.replace("\r\n", "\n");
    let digest = text::sha256(text.as_bytes());
    Ok(match &board.answer_sha256 {
        _ if path.extension().is_some_and(|ending| ending == "in") => digest != board.sha256,
        Some(answer_sha256) => digest != *answer_sha256,
        None => listed_answer(&text) != board.answer,
    })
}

fn compare(folder: &Path, contents: &Contents) -> Result<Vec<(Change, PathBuf)>> {
    let manifest = manifest_in(folder)?;
    let owned = manifest.as_ref().map_or(Vec::new(), Manifest::files);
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
            (_, true) if manifest.as_ref().map_or(Ok(false), |manifest| is_edited(path, manifest))? => bail!(
                "{} has been edited since it was generated, so nothing was written. Rename it to \
                 keep it, or delete it",
                path.display()
            ),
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
    let real = folder
        .canonicalize()
        .or_else(|_| std::path::absolute(folder))?;
    let parent = real.parent().context("it has no parent")?;
    std::fs::create_dir_all(parent)?;
    let staging = tempfile::Builder::new()
        .prefix(".regen-")
        .tempdir_in(parent)?;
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
            answer: text.into(),
            answer_sha256: None,
            sha256: text::sha256(text.as_bytes()),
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
        assert_eq!(files::list(root.path()).unwrap(), [folder.as_path()]);
        for (name, kept) in [("b.in", "b"), ("b.out", "b"), ("c.in", "b")] {
            std::fs::write(folder.join(name), "edited").unwrap();
            let error = compare(&folder, &generated(&[kept], "newer")).unwrap_err();
            assert!(
                error
                    .to_string()
                    .contains(&format!("{name} has been edited")),
                "{error}"
            );
            std::fs::write(folder.join(name), "new").unwrap();
        }
    }
}
