//! Builds that go on after the command has ended, for the next one to use.

use super::cache::Cache;
use crate::lang::Step;
use crate::sys;
use anyhow::Result;

/// The first argument that makes this binary do one build step.
const ARGUMENT: &str = "--internal-build";

pub(super) fn start(step: &Step, cache: &Cache) -> Result<()> {
    tracing::debug!("building {} in the background", step.shown_name);
    let mut command = sys::background_copy_of_self()?;
    command.arg(ARGUMENT).arg(serde_json::to_string(step)?);
    // It keeps nothing of this run's: not its folder, and not a relative name for the cache.
    command
        .current_dir(cache.root())
        .env(Cache::ROOT_VARIABLE, cache.root());
    let mut child = command.spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

/// The step that this process was started to do, if it was.
pub(super) fn own_step() -> Option<Step> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != ARGUMENT {
        return None;
    }
    serde_json::from_slice(arguments.next()?.as_encoded_bytes()).ok()
}
