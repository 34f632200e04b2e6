//! Builds that go on after the command has ended, for the next one to use.

use super::build::CachedBuilder;
use super::cache::Cache;
use crate::lang::{Builder, Step};
use crate::model::Control;
use crate::sys;
use anyhow::Result;
use std::process::ExitCode;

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

/// If this process was started to do a build step, does it and gives its exit status.
pub fn serve_as_builder() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != ARGUMENT {
        return None;
    }
    let step = serde_json::from_slice(arguments.next()?.as_encoded_bytes()).ok()?;
    let build = || {
        sys::lower_priority();
        let cache = Cache::open()?;
        // One at a time, so that two runs never make the same thing, nor take every core.
        let turn = sys::folder_lock(cache.root())?;
        turn.lock()?;
        CachedBuilder {
            cache: &cache,
            control: &Control::unattended(),
            named_files: &[],
        }
        .build(step)
    };
    Some(if build().is_ok() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
