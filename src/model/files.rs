//! Writing files so that a crash damages nothing and nothing is overwritten.

use anyhow::{Context, Result, bail};
use std::fs::{self, Permissions};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// Creates `path` whole or not at all. Returns false, and leaves it alone, if
/// it already holds something else.
pub fn create(path: &Path, contents: &[u8]) -> Result<bool> {
    let write = || {
        if path.symlink_metadata().is_err() {
            let folder = path.parent().unwrap_or(Path::new("."));
            fs::create_dir_all(folder)?;
            let mut draft = tempfile::Builder::new()
                .permissions(Permissions::from_mode(0o666))
                .tempfile_in(folder)?;
            draft.as_file_mut().write_all(contents)?;
            match draft.persist_noclobber(path) {
                Ok(_) => return Ok(true),
                Err(lost_race) if lost_race.error.kind() == ErrorKind::AlreadyExists => {}
                Err(failure) => return Err(failure.error),
            }
        }
        Ok(path.is_file() && fs::read(path)? == contents)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Like [`create`], but other contents are an error.
pub fn create_or_refuse(path: &Path, contents: &[u8]) -> Result<()> {
    if !create(path, contents)? {
        bail!(
            "{} already exists with other contents, and banrye does not overwrite files",
            path.display()
        );
    }
    Ok(())
}

/// A folder's entries in name order.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let read = || {
        fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect::<std::io::Result<Vec<_>>>()
    };
    let mut paths = read().with_context(|| format!("cannot list {}", folder.display()))?;
    paths.sort();
    Ok(paths)
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn never_overwrites_and_leaves_no_drafts() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/a.in");
        assert!(create(&path, b"one").unwrap());
        assert!(create(&path, b"one").unwrap());
        assert!(!create(&path, b"two").unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"one");
        assert_eq!(list(path.parent().unwrap()).unwrap(), [path]);
    }
}
