//! The user's and the system's files that a build rests on, by which it is known to be current.

use crate::lang::{HeaderSearch, files_in_rules, header_names};
use crate::model::{files, text};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Their file in an entry of the cache.
const RECORD: &str = "dependencies.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Dependencies {
    own: Vec<OwnFile>,
    stock: Vec<StockFile>,
    /// Where a header was looked for, or may have been, and was not. A new one would be used.
    absent: BTreeSet<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct OwnFile {
    path: PathBuf,
    /// `None` if it changed during the build, which then never counts as current.
    sha256: Option<String>,
}

/// A program reads hundreds of these, and nobody edits them, so their contents are not compared.
#[derive(Serialize, Deserialize)]
struct StockFile {
    path: PathBuf,
    modified: Option<SystemTime>,
}

pub fn digest_of(path: &Path) -> Option<String> {
    Some(text::sha256(&fs::read(path).ok()?))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

impl Dependencies {
    /// What the compiler's lists in `draft` say that it read outside the cache, which `draft` is
    /// in, for a build of `source` that began at `started`.
    pub fn of_build(
        draft: &Path,
        source: &str,
        search: Option<&HeaderSearch>,
        started: SystemTime,
    ) -> Result<Self> {
        let mut paths = BTreeSet::new();
        for list in files::list(draft)? {
            if list.extension().is_some_and(|ending| ending == "d") {
                paths.extend(files_in_rules(&list)?);
            }
        }
        let is_ours = |path: &Path| draft.parent().is_some_and(|cache| is_in_entry(path, cache));
        paths.retain(|path| path.is_absolute() && !is_ours(path));
        let mut found = Self::default();
        for path in paths {
            let modified = modified(&path);
            if search.is_some_and(|search| is_stock(&path, search)) {
                found.stock.push(StockFile { path, modified });
            } else {
                let was_stable = modified.is_some_and(|time| time <= started);
                let sha256 = digest_of(&path).filter(|_| was_stable);
                found.own.push(OwnFile { path, sha256 });
            }
        }
        if let Some(search) = search {
            found.absent = found.places_to_look(source, search);
            found
                .absent
                .retain(|path| !path.is_file() && path.to_str().is_some());
        }
        Ok(found)
    }

    /// Every place where a file would be taken for a header that the build asks for, and more.
    fn places_to_look(&self, source: &str, search: &HeaderSearch) -> BTreeSet<PathBuf> {
        let folders = || search.own.iter().chain(&search.stock);
        let mut places = BTreeSet::new();
        let mut add_names_in = |text: &str, file: Option<&Path>| {
            for (name, _) in header_names(text) {
                places.extend(folders().map(|folder| folder.join(name)));
                places.extend(file.map(|file| file.with_file_name("").join(name)));
            }
        };
        add_names_in(source, None);
        for OwnFile { path, .. } in &self.own {
            let bytes = fs::read(path).unwrap_or_default();
            add_names_in(&String::from_utf8_lossy(&bytes), Some(path));
        }
        // One of the user's folders can also shadow what a stock header or a macro has named.
        let stock = self.stock.iter().map(|file| &file.path);
        for path in self.own.iter().map(|file| &file.path).chain(stock) {
            for name in folders().flat_map(|folder| path.strip_prefix(folder)) {
                places.extend(search.own.iter().map(|folder| folder.join(name)));
            }
        }
        places
    }

    /// A damaged record counts as empty, so that the entry is checked and rebuilt in place.
    pub fn of_entry(entry: &Path) -> Self {
        let record = fs::read(entry.join(RECORD)).unwrap_or_default();
        serde_json::from_slice(&record).unwrap_or_default()
    }

    pub fn save(&self, draft: &Path) -> Result<()> {
        Ok(fs::write(draft.join(RECORD), serde_json::to_vec(self)?)?)
    }

    pub fn extend(&mut self, other: Self) {
        self.own.extend(other.own);
        self.stock.extend(other.stock);
        self.absent.extend(other.absent);
    }

    pub fn are_current(&self) -> bool {
        let is_same =
            |file: &OwnFile| file.sha256.is_some() && file.sha256 == digest_of(&file.path);
        self.own.iter().all(is_same)
            && !self.absent.iter().any(|path| path.is_file())
            && self
                .stock
                .iter()
                .all(|file| file.modified == modified(&file.path))
    }

    pub fn own_files(self) -> impl Iterator<Item = PathBuf> {
        self.own.into_iter().map(|file| file.path)
    }
}

fn is_stock(path: &Path, search: &HeaderSearch) -> bool {
    let is_in = |folders: &[PathBuf]| folders.iter().any(|folder| path.starts_with(folder));
    is_in(&search.stock) && !is_in(&search.own)
}

/// The cache may be a folder that also holds the user's files.
fn is_in_entry(path: &Path, cache: &Path) -> bool {
    let first = path
        .strip_prefix(cache)
        .ok()
        .and_then(|rest| rest.iter().next());
    first.is_some_and(|name| super::cache::is_key(&name.to_string_lossy()))
}
