//! The small working folders that `banrye init` writes.

use crate::model::files;
use anyhow::{Result, bail};
use std::path::Path;

pub struct Template {
    pub name: &'static str,
    pub about: &'static str,
    /// Names and contents.
    files: &'static [(&'static str, &'static str)],
}

/// The first is the default.
pub const TEMPLATES: &[Template] = &[
    Template {
        name: "generator",
        about: "a generator and a validator make and check the inputs",
        files: &[
            ("metadata.yaml", include_str!("generator/metadata.yaml")),
            ("correct.py", include_str!("generator/correct.py")),
            ("generator.py", include_str!("generator/generator.py")),
            ("validator.py", include_str!("generator/validator.py")),
            ("rejected.py", include_str!("generator/rejected.py")),
            ("sample_1.in", "5\n2 -4 3 -1 2\n"),
            ("sample_1.out", "4\n"),
        ],
    },
    Template {
        name: "format",
        about: "a few lines of format.txt do that instead",
        files: &[
            ("metadata.yaml", include_str!("generator/metadata.yaml")),
            ("correct.py", include_str!("generator/correct.py")),
            ("format.txt", include_str!("format/format.txt")),
            ("rejected.py", include_str!("generator/rejected.py")),
            ("sample_1.in", "5\n2 -4 3 -1 2\n"),
            ("sample_1.out", "4\n"),
        ],
    },
    Template {
        name: "checker",
        about: "several outputs are right, and a checker tells which",
        files: &[
            ("metadata.yaml", include_str!("checker/metadata.yaml")),
            ("correct.py", include_str!("checker/correct.py")),
            ("format.txt", include_str!("checker/format.txt")),
            ("checker.py", include_str!("checker/checker.py")),
            ("rejected.py", include_str!("checker/rejected.py")),
            ("sample_1.in", "4\n3 9 1 9\n"),
            ("sample_1.out", "2 3\n"),
        ],
    },
    Template {
        name: "check",
        about: "only check.py, a checker to fill in, for the folder of your solution",
        files: &[("check.py", include_str!("check/check.py"))],
    },
    Template {
        name: "interactive",
        about: "the program talks to an interactor",
        files: &[
            ("metadata.yaml", include_str!("interactive/metadata.yaml")),
            ("correct.py", include_str!("interactive/correct.py")),
            ("format.txt", include_str!("interactive/format.txt")),
            ("interactor.py", include_str!("interactive/interactor.py")),
            ("rejected.py", include_str!("interactive/rejected.py")),
            ("sample_1.in", "8 3\n"),
        ],
    },
];

impl Template {
    /// Writes every file, or none if any is in the way. Returns their names.
    pub fn write(&self, folder: &Path) -> Result<Vec<&'static str>> {
        let names: Vec<_> = self.files.iter().map(|&(name, _)| name).collect();
        let mut paths = names.iter().map(|name| folder.join(name));
        if let Some(path) = paths.find(|path| path.symlink_metadata().is_ok()) {
            bail!("{} already exists, so nothing was written", path.display());
        }
        for (name, text) in self.files {
            files::create_or_refuse(&folder.join(name), text.as_bytes())?;
        }
        Ok(names)
    }
}
