//! `--watch`: a job again each time that its subject, or any part of its problem, is saved.

use super::process::Status;
use crate::exec::Launcher;
use crate::model::lock;
use crate::report;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

const POLL: Duration = Duration::from_millis(50);
/// Looking for new files costs more than looking at known ones.
const POLLS_PER_LISTING: usize = 10;

/// What changes when a file is saved.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    modified: SystemTime,
    bytes: u64,
}

/// `None` while an editor has the file moved aside.
fn stamp(file: &Path) -> Option<Stamp> {
    let metadata = file.metadata().ok()?;
    Some(Stamp {
        modified: metadata.modified().ok()?,
        bytes: metadata.len(),
    })
}

/// Files as they were last seen.
#[derive(Default)]
pub struct Watched(Mutex<BTreeMap<PathBuf, Option<Stamp>>>);

impl Watched {
    /// Says whether any was not watched yet.
    pub fn add(&self, files: impl IntoIterator<Item = PathBuf>) -> bool {
        let mut stamps = lock(&self.0);
        let known = stamps.len();
        for file in files {
            stamps.entry(file).or_insert_with_key(|file| stamp(file));
        }
        stamps.len() > known
    }

    /// Says whether any has changed since the last call.
    fn look(&self) -> bool {
        let mut has_changed = false;
        for (file, seen) in lock(&self.0).iter_mut() {
            let now = stamp(file);
            has_changed |= std::mem::replace(seen, now) != now;
        }
        has_changed
    }
}

pub struct Watch<'a> {
    subject_file: &'a Path,
    /// Lists the files that the problem is, or would be, made of.
    list_parts: &'a (dyn Fn() -> Vec<PathBuf> + Sync),
    /// The subject and what it includes.
    pub subject: Watched,
    pub parts: Watched,
    is_outdated: Arc<AtomicBool>,
    has_new_parts: AtomicBool,
}

impl<'a> Watch<'a> {
    pub fn new(subject_file: &'a Path, list_parts: &'a (dyn Fn() -> Vec<PathBuf> + Sync)) -> Self {
        let watch = Self {
            subject_file,
            list_parts,
            subject: Watched::default(),
            parts: Watched::default(),
            is_outdated: Arc::default(),
            has_new_parts: false.into(),
        };
        watch.subject.add([subject_file.to_owned()]);
        watch.parts.add(list_parts());
        watch
    }

    /// Whether the problem must be opened again, since the last call.
    pub fn take_new_parts(&self) -> bool {
        self.has_new_parts.swap(false, Relaxed)
    }

    /// Says whether anything was saved since the last look.
    fn look(&self, lists: bool) -> bool {
        let has_new_parts = self.parts.look() | (lists && self.parts.add((self.list_parts)()));
        self.has_new_parts.fetch_or(has_new_parts, Relaxed);
        self.subject.look() | has_new_parts
    }

    /// Returns once something has been saved, and has stopped changing.
    fn wait_for_save(&self, launcher: &Launcher) {
        let is_interrupted = || launcher.control.is_interrupted();
        let mut polls = 0_usize;
        while !is_interrupted() && !self.look(polls.is_multiple_of(POLLS_PER_LISTING)) {
            polls += 1;
            std::thread::sleep(POLL);
        }
        self.is_outdated.store(true, Relaxed);
        // An editor may write in several steps.
        loop {
            std::thread::sleep(POLL);
            if is_interrupted() || (!self.look(true) && stamp(self.subject_file).is_some()) {
                return;
            }
        }
    }

    /// Runs `job` now and after each save, until Ctrl-C. A save also cancels the run that is under way.
    pub fn repeat(
        &self,
        launcher: &Arc<Launcher>,
        mut job: impl FnMut(&Arc<Launcher>) -> Result<Status>,
    ) -> Status {
        let control = &launcher.control;
        let is_outdated = Arc::clone(&self.is_outdated);
        let outdated = control.cancel.or_when(move || is_outdated.load(Relaxed));
        loop {
            self.is_outdated.store(false, Relaxed);
            let result = std::thread::scope(|scope| {
                scope.spawn(|| self.wait_for_save(launcher));
                let result = job(&launcher.cancelled_by(outdated.clone()));
                if !outdated.is_requested() {
                    // A source that does not compile is only waiting for its next save.
                    if let Err(error) = &result {
                        report::error(error);
                    }
                    report::note(&format!(
                        "waiting for {} to be saved, or any part of the problem; Ctrl-C stops",
                        self.subject_file.display()
                    ));
                }
                result
            });
            if control.is_interrupted() {
                return result.unwrap_or(Status::Clean);
            }
        }
    }
}
