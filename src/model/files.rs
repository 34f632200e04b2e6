//! Writing files so that a crash damages nothing and nothing is overwritten.

use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

/// Creates `path` whole or not at all. Returns false, and leaves it alone, if
/// it already holds something else.
pub fn create(path: &Path, contents: &[u8]) -> Result<bool> {
    let write = || {
        if path.symlink_metadata().is_err() {
            let folder = path.parent().unwrap_or(Path::new("."));
            fs::create_dir_all(folder)?;
            // Made by `File`, so that it gets a plain file's permissions and not a private one's.
            let mut draft =
                tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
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

/// For a folder that is ours alone, where nothing can be overwritten.
pub fn write_with_folders(path: &Path, contents: &str) -> Result<()> {
    let write = || {
        fs::write(path, contents).or_else(|_| {
            fs::create_dir_all(path.with_file_name(""))?;
            fs::write(path, contents)
        })
    };
    write().with_context(|| format!("cannot write {}", path.display()))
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

/// Whether a file starts as an executable does.
pub fn is_binary_program(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = File::open(path)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok();
    // Linux's, macOS's and Windows's.
    is_read
        && matches!(
            &start,
            b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe" | b"MZ\x90\0"
        )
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
