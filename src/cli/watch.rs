//! `--watch`: a job again on each save of its subject.

use super::process::Status;
use crate::exec::Launcher;
use crate::report;
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

const POLL: Duration = Duration::from_millis(50);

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

/// Runs `job` now and after each save, until Ctrl-C. A save also cancels the run that is under way.
pub fn on_each_save(
    file: &Path,
    launcher: &Arc<Launcher>,
    mut job: impl FnMut(&Arc<Launcher>) -> Result<Status>,
) -> Status {
    let control = &launcher.control;
    loop {
        let saved = stamp(file);
        let watched = file.to_owned();
        let outdated = control.cancel.or_when(move || stamp(&watched) != saved);
        let result = job(&launcher.cancelled_by(outdated.clone()));
        if !outdated.is_requested() {
            // A source that does not compile is only waiting for its next save.
            if let Err(error) = &result {
                report::error(error);
            }
            report::note(&format!(
                "waiting for {} to be saved; Ctrl-C stops",
                file.display()
            ));
        }
        while !outdated.is_requested() {
            std::thread::sleep(POLL);
        }
        if control.is_interrupted() {
            return result.unwrap_or(Status::Clean);
        }
        // An editor may write in several steps.
        let mut last = None;
        while !control.is_interrupted() && (last.is_none() || stamp(file) != last) {
            last = stamp(file);
            std::thread::sleep(POLL);
        }
    }
}
