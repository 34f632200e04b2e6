//! Keeps what took many runs of a program to find out, beside its build.

use super::Program;
use crate::exec::cache::Cache;
use crate::exec::dependencies::digest_of;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

const MEMO: &str = "memo.txt";

fn keep(cache: &Cache, entry: &Path, text: &str) -> Result<()> {
    let draft = tempfile::tempdir_in(cache.root())?;
    fs::write(draft.path().join(MEMO), text)?;
    cache.store(draft.path(), entry)
}

impl Program {
    /// What `work_out` gave the last time that this build of banrye asked this program about `given`.
    pub fn remembered(
        &self,
        given: &[&str],
        work_out: impl FnOnce() -> Result<Option<String>>,
    ) -> Result<Option<String>> {
        // Only a source file's build is named after all that went into it.
        if self.source().is_none() {
            return work_out();
        }
        let cache = self.launcher.cache()?;
        let entry = self.memo_entry(cache, given)?;
        if cache.claim(&entry) {
            return Ok(Some(fs::read_to_string(entry.join(MEMO))?));
        }
        let text = work_out()?;
        if let Some(Err(error)) = text.as_ref().map(|text| keep(cache, &entry, text)) {
            tracing::debug!("what was learned could not be kept: {error:#}");
        }
        Ok(text)
    }

    fn memo_entry(&self, cache: &Cache, given: &[&str]) -> Result<PathBuf> {
        let own_file = std::env::current_exe().and_then(fs::metadata);
        let own_age = format!("{:?}", own_file.and_then(|facts| facts.modified()));
        let built = self.built()?;
        let words = &built.runnable.cold.words;
        // A script that runs where it is has no name that tells of its text.
        let neighbours = built.runnable.neighbours.iter();
        let digests: Vec<_> = neighbours.filter_map(|path| digest_of(path)).collect();
        let own = digests
            .iter()
            .chain([&built.text])
            .chain(&self.invocation.arguments);
        let mut ingredients = vec![MEMO.as_bytes(), own_age.as_bytes()];
        ingredients.extend(words.iter().map(|word| word.as_encoded_bytes()));
        ingredients.extend(own.map(String::as_bytes));
        ingredients.extend(given.iter().map(|text| text.as_bytes()));
        Ok(cache.entry(&ingredients))
    }
}
