//! A source file, and how it is to be built.

use super::build::CachedBuilder;
use super::launcher::Launcher;
use crate::lang::{
    Dialect, FOLDER_OPTIONS, Profile, Request, Runnable, first_narrow_line, scan, unix_only_warning,
};
use crate::model::{Site, files, text};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const LIBRARY_FOLDER: &str = "-L";

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub dialect: Dialect,
    pub profile: Profile,
    /// The user's own compiler flags.
    pub flags: Vec<String>,
    /// Searched for C and C++ headers, after the file's own folder.
    pub includes: Vec<PathBuf>,
    /// The judge whose flags it is built with, if that is known.
    pub site: Option<Site>,
    /// It goes to a judge, which takes one file, so it cannot import its neighbours.
    pub is_submission: bool,
    /// It goes there with its whole folder, and so can after all.
    pub is_folder: bool,
    pub(super) rewrite: Option<Rewrite>,
}

/// Another text for a file that has been built, which is built in the same way.
#[derive(Clone, Debug)]
pub(super) struct Rewrite {
    pub text: Arc<str>,
    /// The one that the file's own text was built with. No other is tried.
    pub standard: Option<String>,
}

/// A program that can be run, with what its source tells of it.
#[derive(Default)]
pub(super) struct Built {
    pub runnable: Runnable,
    pub local_files: Vec<String>,
    /// The user's other files that went into it.
    pub dependencies: Vec<PathBuf>,
    /// The source as it was built.
    pub text: String,
}

impl SourceFile {
    pub fn new(path: &Path, dialect: Dialect) -> Self {
        Self {
            path: path.to_owned(),
            dialect,
            profile: Profile::Judge,
            flags: Vec::new(),
            includes: Vec::new(),
            site: None,
            is_submission: false,
            is_folder: false,
            rewrite: None,
        }
    }

    pub fn name(&self) -> String {
        files::name_of(&self.path)
    }

    pub fn text(&self) -> Result<String> {
        match &self.rewrite {
            Some(rewrite) => Ok(rewrite.text.to_string()),
            None => text::read_text(&self.path, text::MAX_FILE_BYTES),
        }
    }

    /// The numbers that its code spells out.
    pub fn constants(&self) -> Vec<i128> {
        let text = self.text().unwrap_or_default();
        scan::dissect(&text, self.dialect.language).constants()
    }

    pub(super) fn is_sanitized(&self) -> bool {
        self.profile == Profile::Sanitized
            || self
                .flags
                .iter()
                .any(|flag| flag.starts_with("-fsanitize="))
    }

    /// The first line that counts on a 64-bit `long`, if its judge has a narrower one than this system.
    pub fn narrow_long_line(&self) -> Option<usize> {
        let has_long = self
            .dialect
            .language
            .extra_profiles
            .contains(&Profile::NarrowLong);
        let differs = self.site == Some(Site::Codeforces) && !cfg!(windows);
        first_narrow_line(&self.text().ok().filter(|_| has_long && differs)?)
    }

    /// Whether the program would find the module `name` in its own folder.
    pub(super) fn has_neighbour(&self, name: &str) -> bool {
        let module = self
            .path
            .with_file_name(name.split('.').next().unwrap_or(name));
        let mut endings = self.dialect.language.extensions.iter();
        module.is_dir() || endings.any(|ending| module.with_extension(ending).is_file())
    }

    pub(super) fn build(&self, memory: u64, launcher: &Launcher) -> Result<Built> {
        let language = self.dialect.language;
        let text = self.text()?;
        let flags = self.anchored_flags()?;
        let named_files = files_named_in(&flags);
        let settled = self
            .rewrite
            .as_ref()
            .and_then(|rewrite| rewrite.standard.clone());
        let standard = settled.or(self.dialect.standard());
        let request = Request {
            path: &self.path,
            text: &text,
            standard: standard.as_deref(),
            site: self.site,
            is_submission: self.is_submission && !self.is_folder,
            profile: self.profile,
            flags: &flags,
            includes: &self.includes,
            memory,
        };
        let builder = CachedBuilder::new(launcher.cache()?, &launcher.control, &named_files);
        let mut runnable = (language.prepare)(language, &request, &builder)?;
        runnable
            .warnings
            .extend(unix_only_warning(language, &request));
        let own_path = std::path::absolute(&self.path)?;
        let mut dependencies = [
            &builder.files_read()[..],
            &runnable.neighbours,
            &named_files,
        ]
        .concat();
        dependencies.retain(|path| *path != own_path);
        dependencies.sort();
        dependencies.dedup();
        Ok(Built {
            runnable,
            local_files: scan::dissect(&text, language).local_files(),
            dependencies,
            text,
        })
    }

    /// Makes files and folders absolute, since builds run elsewhere. Each folder is a word apart.
    fn anchored_flags(&self) -> Result<Vec<OsString>> {
        let mut anchored = Vec::new();
        let mut flags = self.flags.iter();
        while let Some(flag) = flags.next() {
            let mut options = FOLDER_OPTIONS.into_iter().chain([LIBRARY_FOLDER]);
            // rustc's `-L` may start with a kind, as in `dependency=deps`.
            let option = options.find(|option| flag.starts_with(option) && !flag.contains('='));
            let Some(option) = option else {
                let is_file = Path::new(flag).is_file();
                anchored.push(if is_file {
                    std::path::absolute(flag)?.into()
                } else {
                    flag.into()
                });
                continue;
            };
            let folder = match &flag[option.len()..] {
                "" => flags
                    .next()
                    .with_context(|| format!("{option} needs a folder"))?,
                attached => attached,
            };
            let is_kept = option == LIBRARY_FOLDER && folder.contains('=');
            let folder = if is_kept {
                folder.into()
            } else {
                std::path::absolute(folder)?
            };
            anchored.extend([option.into(), folder.into()]);
        }
        Ok(anchored)
    }
}

/// The files that anchored flags name, outright or as libraries.
fn files_named_in(flags: &[OsString]) -> Vec<PathBuf> {
    let mut paths: Vec<_> = flags.iter().map(PathBuf::from).collect();
    let libraries = flags
        .iter()
        .filter_map(|flag| flag.to_str()?.strip_prefix("-l"));
    for library in libraries {
        let folders = flags.windows(2).filter(|pair| pair[0] == LIBRARY_FOLDER);
        paths.extend(folders.map(|pair| Path::new(&pair[1]).join(format!("lib{library}.a"))));
    }
    paths.retain(|path| path.is_file());
    paths
}
