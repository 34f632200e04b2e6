//! What all of a job's programs share.

use super::cache::Cache;
use super::seat::Seat;
use super::workspace::Workspace;
use crate::model::{Cancel, Control, lock};
use crate::sys;
use anyhow::{Result, anyhow};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

pub struct Launcher {
    pub control: Control,
    shared: Arc<Shared>,
}

struct Shared {
    /// Opened when a program is first built.
    cache: OnceLock<Result<Cache, String>>,
    /// Any program's fresh process can use any of these.
    idle: Mutex<Vec<Workspace>>,
    /// How many more warm runners the limit on open files has room for.
    warm_room: AtomicUsize,
}

impl Launcher {
    /// Each worker may need a place to run a program, and one to build another.
    const HOSTS_PER_WORKER: usize = 2;

    /// The most workers that the limit on open files has room for, with a warm runner each.
    pub fn max_workers() -> usize {
        (sys::max_hosts() / (Self::HOSTS_PER_WORKER + 1)).max(1)
    }

    pub fn new(control: Control) -> Arc<Self> {
        let reserved = Self::HOSTS_PER_WORKER * rayon::current_num_threads();
        let shared = Shared {
            cache: OnceLock::new(),
            idle: Mutex::default(),
            warm_room: sys::max_hosts().saturating_sub(reserved).into(),
        };
        Arc::new(Self {
            control,
            shared: Arc::new(shared),
        })
    }

    /// A launcher for work that is given up sooner than the job is.
    pub fn cancelled_by(&self, cancel: Cancel) -> Arc<Self> {
        Arc::new(Self {
            control: self.control.cancelled_by(cancel),
            shared: Arc::clone(&self.shared),
        })
    }

    /// A launcher for programs that the user need hear nothing of.
    pub fn muted(&self) -> Arc<Self> {
        Arc::new(Self {
            control: self.control.muted(),
            shared: Arc::clone(&self.shared),
        })
    }

    pub(super) fn cache(&self) -> Result<&Cache> {
        let opened = self
            .shared
            .cache
            .get_or_init(|| Cache::open().map_err(|error| format!("{error:#}")));
        opened.as_ref().map_err(|error| anyhow!("{error}"))
    }

    /// Lends a workspace to `work`. One that gave an error is not used again.
    pub(super) fn with_workspace<T>(
        &self,
        seat: Option<&Arc<Seat>>,
        work: impl FnOnce(&mut Workspace) -> Result<T>,
    ) -> Result<T> {
        if seat.is_some() {
            return work(&mut Workspace::seated(&std::env::temp_dir(), seat)?);
        }
        let idle = lock(&self.shared.idle).pop();
        let mut workspace = idle.map_or_else(|| Workspace::new(&std::env::temp_dir()), Ok)?;
        let result = work(&mut workspace)?;
        lock(&self.shared.idle).push(workspace);
        Ok(result)
    }

    /// Takes the room for one warm runner, if there is any left.
    pub(super) fn warm_permit(self: &Arc<Self>) -> Option<WarmPermit> {
        let taken = self
            .shared
            .warm_room
            .fetch_update(Relaxed, Relaxed, |room| room.checked_sub(1));
        taken.ok().map(|_| WarmPermit(Arc::clone(self)))
    }
}

/// Gives its room back when it is dropped.
pub(super) struct WarmPermit(Arc<Launcher>);

impl Drop for WarmPermit {
    fn drop(&mut self) {
        self.0.shared.warm_room.fetch_add(1, Relaxed);
    }
}
