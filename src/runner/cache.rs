//! Build results, kept by a hash of all that went into them.

use super::keeper::Launch;
use super::seat::Seat;
use crate::model::files;
use crate::model::outcome::{End, Limits, MEGABYTE, Outcome};
use crate::model::text;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

const TOOL_TIME: Duration = Duration::from_secs(300);
const TOOL_LIMITS: Limits = Limits {
    time: TOOL_TIME,
    cutoff: TOOL_TIME,
    memory: 8192 * MEGABYTE,
    output: 16 * MEGABYTE,
};
/// Lists an entry's files and sizes, so that a damaged entry is noticed.
const INVENTORY: &str = "inventory";

fn root() -> Result<&'static Path> {
    static ROOT: OnceLock<Option<PathBuf>> = OnceLock::new();
    let choose = || {
        let variable = |name| {
            std::env::var_os(name)
                .filter(|value| !value.is_empty())
                .map(PathBuf::from)
        };
        let choices = [
            variable("BANRYE_CACHE"),
            variable("XDG_CACHE_HOME").map(|folder| folder.join("banrye")),
            variable("HOME").map(|folder| folder.join(".cache/banrye")),
        ];
        let is_usable = |folder: &PathBuf| {
            std::fs::create_dir_all(folder)
                .and_then(|()| tempfile::tempfile_in(folder))
                .is_ok()
        };
        // A fixed name under /tmp could be prepared by another user, so the last resort is not reused.
        let private = || {
            tempfile::Builder::new()
                .prefix("banrye-cache-")
                .tempdir()
                .ok()
                .map(tempfile::TempDir::keep)
        };
        choices
            .into_iter()
            .flatten()
            .find(is_usable)
            .or_else(private)?
            .canonicalize()
            .ok()
    };
    ROOT.get_or_init(choose)
        .as_deref()
        .context("no folder for built programs can be written; set BANRYE_CACHE")
}

/// Runs a toolchain program in a seat's scratch folder.
pub fn run_tool(seat: &mut Seat, launch: &Launch) -> Result<Outcome> {
    let outcome = seat.run(launch, &TOOL_LIMITS, &|| false)?;
    if outcome.end == End::Cancelled {
        bail!("interrupted");
    }
    Ok(outcome)
}

pub struct Entry {
    folder: PathBuf,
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

impl Entry {
    pub fn new(ingredients: &[&[u8]]) -> Result<Self> {
        let digests: String = ingredients.iter().map(|part| text::sha256(part)).collect();
        Ok(Self {
            folder: root()?.join(&text::sha256(digests.as_bytes())[..32]),
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn is_built(&self) -> bool {
        let listed = std::fs::read_to_string(self.folder.join(INVENTORY));
        listed.is_ok_and(|listed| inventory(&self.folder).is_ok_and(|found| found == listed))
    }

    /// Unless the entry is built, lets `make` fill a scratch folder, which then
    /// becomes the entry in one step.
    pub fn build(&self, make: impl FnOnce(&mut Seat) -> Result<()>) -> Result<()> {
        if self.is_built() {
            return Ok(());
        }
        let mut seat = Seat::new(root()?)?;
        make(&mut seat)?;
        let place = || -> Result<()> {
            std::fs::write(seat.scratch().join(INVENTORY), inventory(seat.scratch())?)?;
            // Another run may have built the same entry meanwhile; then it stays.
            if std::fs::rename(seat.scratch(), &self.folder).is_err() && !self.is_built() {
                std::fs::remove_dir_all(&self.folder)?;
                std::fs::rename(seat.scratch(), &self.folder)?;
            }
            Ok(())
        };
        place().with_context(|| format!("cannot store the build in {}", self.folder.display()))
    }
}
