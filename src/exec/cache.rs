//! Build results, kept by a hash of all that went into them, up to a size limit.

use crate::model::{MEGABYTE, files, lock, text};
use crate::sys;
use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;
use tempfile::TempDir;

/// Lists an entry's files and sizes, so that a damaged entry is noticed. Its
/// time is the entry's last use, and a lock on it marks an entry in use.
const INVENTORY: &str = "inventory";
const KEY_LENGTH: usize = 32;
const LIMIT_VARIABLE: &str = "BANRYE_CACHE_MB";
const DEFAULT_LIMIT_MB: u64 = 2048;

pub struct Cache {
    root: PathBuf,
    limit: u64,
    in_use: Mutex<HashMap<PathBuf, File>>,
    /// The root, if no lasting folder could be written.
    temporary: Option<TempDir>,
}

impl Cache {
    pub const ROOT_VARIABLE: &str = "BANRYE_CACHE";

    pub fn open() -> Result<Self> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
        let limit_mb = match variable(LIMIT_VARIABLE) {
            Some(value) => (value.to_string_lossy().parse::<u64>())
                .with_context(|| format!("{LIMIT_VARIABLE} must be a number of megabytes"))?,
            None => DEFAULT_LIMIT_MB,
        };
        let usual = etcetera::choose_base_strategy().map(|base| base.cache_dir().join("banrye"));
        let is_usable = |folder: &PathBuf| {
            fs::create_dir_all(folder)
                .and_then(|()| tempfile::tempfile_in(folder))
                .is_ok()
        };
        let mut temporary = None;
        let root = match variable(Self::ROOT_VARIABLE)
            .map(PathBuf::from)
            .into_iter()
            .chain(usual)
            .find(is_usable)
        {
            Some(folder) => folder,
            // A fixed name under /tmp could be prepared by another user, so this one is not reused.
            None => {
                let folder = TempDir::with_prefix("banrye-cache-")
                    .context("no folder for built programs can be written; set BANRYE_CACHE")?;
                temporary.insert(folder).path().to_owned()
            }
        };
        Ok(Self {
            root: std::path::absolute(root)?,
            limit: limit_mb.saturating_mul(MEGABYTE),
            in_use: Mutex::default(),
            temporary,
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether what is stored now will be there for the next run.
    pub fn is_lasting(&self) -> bool {
        self.temporary.is_none()
    }

    /// The folder for what is made of `ingredients`, whether or not it is there.
    pub fn entry(&self, ingredients: &[&[u8]]) -> PathBuf {
        let digests: String = ingredients.iter().map(|part| text::sha256(part)).collect();
        self.root
            .join(&text::sha256(digests.as_bytes())[..KEY_LENGTH])
    }

    /// Whether the entry is whole. If so, it stays for as long as this run does.
    pub fn claim(&self, entry: &Path) -> bool {
        // Windows dates only a file that is open for writing.
        let mut options = File::options();
        let Ok(marker) = options
            .read(true)
            .write(cfg!(windows))
            .open(entry.join(INVENTORY))
        else {
            return false;
        };
        // Where files cannot be locked or dated, entries are merely evicted less wisely.
        _ = marker.lock_shared();
        _ = marker.set_modified(SystemTime::now());
        let listed = fs::read_to_string(entry.join(INVENTORY));
        let is_whole =
            listed.is_ok_and(|listed| inventory(entry).is_ok_and(|found| found == listed));
        if is_whole {
            lock(&self.in_use).insert(entry.to_owned(), marker);
        }
        is_whole
    }

    /// Makes `draft` the entry in one step. If another run has just built it, that one stays.
    pub fn store(&self, draft: &Path, entry: &Path) -> Result<()> {
        let place = || -> Result<()> {
            fs::write(draft.join(INVENTORY), inventory(draft)?)?;
            if sys::rename_folder(draft, entry).is_err() && !self.claim(entry) {
                fs::remove_dir_all(entry)?;
                sys::rename_folder(draft, entry)?;
            }
            Ok(())
        };
        place().with_context(|| format!("cannot store the build in {}", entry.display()))?;
        self.claim(entry);
        self.evict();
        Ok(())
    }

    /// Removes the entries that have gone longest unused, until the rest fit the limit.
    fn evict(&self) {
        let paths = files::list(&self.root).unwrap_or_default();
        let mut entries: Vec<_> = paths.into_iter().filter_map(Stored::at).collect();
        entries.sort_by_key(|entry| entry.last_use);
        let mut total: u64 = entries.iter().map(|entry| entry.bytes).sum();
        for entry in entries {
            if total <= self.limit {
                break;
            }
            let marker = File::open(entry.folder.join(INVENTORY));
            let is_idle = marker
                .as_ref()
                .is_ok_and(|marker| marker.try_lock().is_ok());
            if is_idle && fs::remove_dir_all(&entry.folder).is_ok() {
                tracing::debug!(entry = %entry.folder.display(), "evicted a build");
                total -= entry.bytes;
            }
        }
    }
}

/// Whether `name` could be an entry's.
pub fn is_key(name: &str) -> bool {
    name.len() == KEY_LENGTH && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// An entry on disk.
struct Stored {
    folder: PathBuf,
    bytes: u64,
    last_use: SystemTime,
}

impl Stored {
    /// `None` for anything that banrye did not put there.
    fn at(folder: PathBuf) -> Option<Self> {
        /// What a file takes on disk at the least.
        const BLOCK: u64 = 4096;
        if !is_key(&files::name_of(&folder)) {
            return None;
        }
        let marker = folder.join(INVENTORY);
        let listed = fs::read_to_string(&marker).ok()?;
        let sizes = listed
            .lines()
            .filter_map(|line| line.rsplit_once(' ')?.1.parse::<u64>().ok());
        Some(Self {
            bytes: sizes.map(|size| size.next_multiple_of(BLOCK)).sum::<u64>() + BLOCK,
            last_use: marker.metadata().ok()?.modified().ok()?,
            folder,
        })
    }
}

fn inventory(folder: &Path) -> Result<String> {
    let describe = |path: PathBuf| match files::name_of(&path) {
        name if name == INVENTORY || name == "__pycache__" => Ok(String::new()),
        name if path.is_symlink() => Ok(format!("{name}\n")),
        name if path.is_dir() => Ok(format!("{name}/\n{}", inventory(&path)?)),
        name => Ok(format!("{name} {}\n", path.metadata()?.len())),
    };
    files::list(folder)?.into_iter().map(describe).collect()
}
