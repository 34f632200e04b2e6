//! Does a language's build steps, through the cache.

use super::cache::Cache;
use super::detached;
use super::workspace::{Watch, Workspace};
use crate::lang::{Builder, CompileError, Step};
use crate::model::{Control, End, Limits, MEGABYTE, Outcome, files, text};
use crate::sys;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const TOOL_TIME: Duration = Duration::from_secs(300);
const TOOL_MEMORY: u64 = 8192 * MEGABYTE;
const TOOL_OUTPUT: u64 = 16 * MEGABYTE;
const SHOWN_COMPILER_LINES: usize = 40;
/// In an entry: the headers that its compiler read.
const DEPENDENCIES: &str = "dependencies.json";

#[derive(Serialize, Deserialize)]
struct Dependency {
    path: PathBuf,
    /// `None` if it changed during the build, which then never counts as current.
    sha256: Option<String>,
}

fn digest_of(path: &Path) -> Option<String> {
    Some(text::sha256(&std::fs::read(path).ok()?))
}

pub struct CachedBuilder<'a> {
    pub cache: &'a Cache,
    pub control: &'a Control,
    /// Files that the user's flags name.
    pub named_files: &'a [PathBuf],
}

/// Where a step's result is, or belongs.
struct Slot {
    entry: PathBuf,
    is_built: bool,
}

impl Builder for CachedBuilder<'_> {
    fn build_any(&self, steps: &[Step]) -> Result<(usize, PathBuf)> {
        // A step's key covers the steps before it, so finding it built proves that those failed.
        let slots: Vec<_> = (1..=steps.len())
            .map(|count| self.slot(&steps[..count]))
            .collect();
        if let Some(index) = slots.iter().position(|slot| slot.is_built) {
            return Ok((index, slots[index].entry.clone()));
        }
        let mut first_error = None;
        for (index, (step, slot)) in steps.iter().zip(slots).enumerate() {
            match self.perform(step, &slot.entry) {
                Ok(()) => {
                    self.prepare_shortcut(step);
                    return Ok((index, slot.entry));
                }
                Err(error) if error.is::<CompileError>() => _ = first_error.get_or_insert(error),
                Err(error) => return Err(error),
            }
        }
        Err(first_error.context("there is no way to build it")?)
    }
}

impl CachedBuilder<'_> {
    /// The same steps have a numbered slot for each version of the headers that they read.
    fn slot(&self, steps: &[Step]) -> Slot {
        let named: Vec<_> = self
            .named_files
            .iter()
            .filter_map(|path| digest_of(path))
            .collect();
        let mut ingredients: Vec<&[u8]> = named.iter().map(String::as_bytes).collect();
        for step in steps {
            ingredients
                .extend([&step.tool_identity, &step.file_name, &step.text].map(String::as_bytes));
            let words = step.launch.iter().flat_map(|launch| &launch.words);
            ingredients.extend(words.map(|word: &OsString| word.as_encoded_bytes()));
        }
        let mut version = 0_u32;
        loop {
            let entry = self
                .cache
                .entry(&[&ingredients[..], &[&version.to_le_bytes()]].concat());
            if !entry.exists() || has_current_headers(&entry) {
                return Slot {
                    is_built: self.cache.claim(&entry),
                    entry,
                };
            }
            version += 1;
        }
    }

    /// The words of the step's shortcut, if that is ready.
    fn shortcut_words(&self, step: &Step) -> Vec<OsString> {
        let Some(shortcut) = &step.shortcut else {
            return Vec::new();
        };
        let slot = self.slot(std::slice::from_ref(&shortcut.step));
        if slot.is_built {
            (shortcut.words)(&slot.entry)
        } else {
            Vec::new()
        }
    }

    /// Has a shortcut made for next time, now that its step is known to be one that is used.
    fn prepare_shortcut(&self, step: &Step) {
        if let Some(shortcut) = step.shortcut.as_ref().filter(|_| self.cache.is_lasting())
            && self.shortcut_words(step).is_empty()
            && let Err(error) = detached::start(&shortcut.step, self.cache)
        {
            tracing::debug!("no build could be started in the background: {error:#}");
        }
    }

    fn perform(&self, step: &Step, entry: &Path) -> Result<()> {
        self.control.cancel.check()?;
        let started = SystemTime::now();
        let mut workspace = Workspace::new(self.cache.root())?;
        let draft = workspace.scratch().to_owned();
        files::write_with_folders(&draft.join(&step.file_name), &step.text)?;
        if step.links_stdin {
            sys::link_stdin(&draft)?;
        }
        if let Some(launch) = &step.launch {
            tracing::debug!(words = ?launch.words, "building {}", step.shown_name);
            let watch = Watch {
                limits: &Limits::new(TOOL_TIME, TOOL_TIME, TOOL_MEMORY, TOOL_OUTPUT),
                cancel: &self.control.cancel,
                on_long_wait: &|| {
                    self.control
                        .waiting(format!("building {}", step.shown_name))
                },
            };
            // A compiler that is stopped leaves its temporary files, so they go where the draft does.
            let launch = launch.clone().env("TMPDIR", &draft);
            let outcome = workspace.run(launch.args(self.shortcut_words(step)), watch)?;
            self.control.cancel.check()?;
            if outcome.end != End::Finished {
                return Err(compile_error(step, &draft, &outcome).into());
            }
        }
        std::fs::write(
            draft.join(DEPENDENCIES),
            serde_json::to_vec(&dependencies(&draft, started)?)?,
        )?;
        self.cache.store(&draft, entry)
    }
}

/// What the compiler's `-MMD` files say that it read, outside the build's own folder.
fn dependencies(draft: &Path, started: SystemTime) -> Result<Vec<Dependency>> {
    let mut found = Vec::new();
    for list in files::list(draft)? {
        if list.extension().is_none_or(|ending| ending != "d") {
            continue;
        }
        let rules = read_rules(&list)?;
        let rules = depfile::parse(&rules)
            .ok()
            .context("cannot read the compiler's list of headers")?;
        for name in rules.iter().flat_map(|(_, names)| names) {
            let path = PathBuf::from(name.as_ref());
            let was_stable = path
                .metadata()
                .and_then(|facts| facts.modified())
                .is_ok_and(|time| time <= started);
            if path.is_absolute() {
                found.push(Dependency {
                    sha256: digest_of(&path).filter(|_| was_stable),
                    path,
                });
            }
        }
    }
    Ok(found)
}

/// A `-MMD` file, in which a backslash is left only where it escapes a space or a line's end.
fn read_rules(list: &Path) -> Result<String> {
    let bytes = sys::plain_text(std::fs::read(list)?);
    let rules = String::from_utf8_lossy(&bytes).replace("\\#", "#");
    if cfg!(unix) {
        return Ok(rules);
    }
    let is_escape = |at: usize| rules[at + 1..].starts_with([' ', '\n']);
    let mended = |(at, mark)| {
        if mark == '\\' && !is_escape(at) {
            '/'
        } else {
            mark
        }
    };
    Ok(rules.char_indices().map(mended).collect())
}

/// A damaged list counts as current, so that the entry is checked and rebuilt in place.
fn has_current_headers(entry: &Path) -> bool {
    let list = std::fs::read(entry.join(DEPENDENCIES)).unwrap_or_default();
    let headers: Vec<Dependency> = serde_json::from_slice(&list).unwrap_or_default();
    headers
        .iter()
        .all(|header| header.sha256.is_some() && header.sha256 == digest_of(&header.path))
}

fn compile_error(step: &Step, draft: &Path, outcome: &Outcome) -> CompileError {
    let words = format!("{}{}", outcome.stdout, outcome.stderr);
    let words = words
        .replace(&draft.join("").display().to_string(), "")
        .replace(&step.file_name, &step.shown_name);
    let mut lines: Vec<_> = words.lines().map(|line| text::clip(line, 300)).collect();
    // Warnings must not push the error out of sight.
    let first_error = lines
        .iter()
        .position(|line| line.contains("error"))
        .unwrap_or(0);
    if first_error > SHOWN_COMPILER_LINES / 2 {
        lines.drain(..first_error);
    }
    lines.truncate(SHOWN_COMPILER_LINES);
    let words = if lines.is_empty() {
        format!("the compiler {}", outcome.end)
    } else {
        lines.join("\n")
    };
    CompileError {
        file: step.shown_name.clone(),
        words,
    }
}
