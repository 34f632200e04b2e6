//! Puts a program's files together in the cache, where they may be changed and built.

use super::build::{TOOL_MEMORY, TOOL_OUTPUT, TOOL_TIME};
use super::command;
use super::launcher::Launcher;
use super::workspace::{Watch, Workspace};
use crate::model::{End, Limits, files, text};
use crate::sys::Launch;
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

pub struct StagedFile {
    /// Its path in the new folder.
    pub name: PathBuf,
    pub origin: PathBuf,
    /// In place of the origin's contents.
    pub text: Option<String>,
}

impl Launcher {
    /// The folder that holds `staged`. If one of them is the `script`, that has been run there.
    pub fn stage(&self, staged: &[StagedFile], script: Option<&Path>) -> Result<PathBuf> {
        let cache = self.cache()?;
        let mut ingredients = Vec::new();
        for file in staged {
            ingredients.push(file.name.as_os_str().as_encoded_bytes().to_vec());
            ingredients.push(match &file.text {
                Some(text) => text.clone().into_bytes(),
                None => text::read_file(&file.origin, text::MAX_DATA_BYTES)?,
            });
        }
        let entry = cache.entry(&Vec::from_iter(ingredients.iter().map(Vec::as_slice)));
        if cache.claim(&entry) {
            return Ok(entry);
        }
        let mut workspace = Workspace::new(cache.root())?;
        let draft = workspace.scratch().to_owned();
        for (file, pair) in staged.iter().zip(ingredients.chunks(2)) {
            let copy = draft.join(&file.name);
            files::create(&copy, &pair[1])?;
            // A script may start another.
            fs::set_permissions(copy, file.origin.metadata()?.permissions())?;
        }
        if let Some(script) = script {
            let words = command::of_script(&draft.join(script))?;
            let watch = Watch {
                limits: &Limits::new(TOOL_TIME, TOOL_TIME, TOOL_MEMORY, TOOL_OUTPUT),
                cancel: &self.control.cancel,
                on_long_wait: &|| self.control.waiting("running a build script"),
            };
            let outcome = workspace.run(Launch::new(&words[0]).args(&words[1..]), watch)?;
            let said = text::excerpt(&outcome.stderr);
            let (name, end) = (script.display(), outcome.end);
            ensure!(end == End::Finished, "its script {name} {end}:\n{said}");
        }
        cache.store(&draft, &entry)?;
        Ok(entry)
    }
}
