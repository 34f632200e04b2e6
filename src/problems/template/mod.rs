//! The small working folder that `banrye init` writes.

use crate::model::files;
use anyhow::{Result, bail};
use std::path::Path;

const FILES: [(&str, &str); 7] = [
    ("metadata.yaml", include_str!("metadata.yaml")),
    ("correct.py", include_str!("correct.py")),
    ("generator.py", include_str!("generator.py")),
    ("validator.py", include_str!("validator.py")),
    ("rejected.py", include_str!("rejected.py")),
    ("sample_1.in", "5\n2 -4 3 -1 2\n"),
    ("sample_1.out", "4\n"),
];

/// Writes every file, or none if any is in the way. Returns their names.
pub fn write(folder: &Path) -> Result<Vec<&'static str>> {
    if let Some((name, _)) = FILES
        .iter()
        .find(|(name, _)| folder.join(name).symlink_metadata().is_ok())
    {
        bail!(
            "{} already exists, so nothing was written",
            folder.join(name).display()
        );
    }
    FILES
        .iter()
        .map(|(name, text)| {
            files::create_or_refuse(&folder.join(name), text.as_bytes()).map(|()| *name)
        })
        .collect()
}
