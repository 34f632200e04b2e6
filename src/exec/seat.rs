//! One side's place in a dialogue.

use crate::model::lock;
use crate::sys::Pipes;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

/// A brisk dialogue is often seen between two turns, with neither side at work. That counts this
/// many times less than silence does: enough to end an endless dialogue that mostly sleeps.
const TALKING_DISCOUNT: u32 = 10;

/// What one side's watch knows of its program.
struct Activity {
    is_busy: AtomicBool,
    /// Bytes have passed, either way, since that watch last looked.
    has_traffic: AtomicBool,
}

pub struct Seat {
    pipes: Mutex<Option<Pipes>>,
    own: Arc<Activity>,
    partner: Arc<Activity>,
    has_left: Mutex<bool>,
    leaving: Condvar,
}

impl Seat {
    pub(super) fn pair([first, second]: [Pipes; 2]) -> [Arc<Self>; 2] {
        // A program that has yet to start is not waiting for anyone.
        let [one, other] = [(); 2].map(|()| {
            Arc::new(Activity {
                is_busy: true.into(),
                has_traffic: false.into(),
            })
        });
        let seat = |pipes, own: &Arc<Activity>, partner: &Arc<Activity>| {
            Arc::new(Self {
                pipes: Mutex::new(Some(pipes)),
                own: Arc::clone(own),
                partner: Arc::clone(partner),
                has_left: Mutex::default(),
                leaving: Condvar::new(),
            })
        };
        [seat(first, &one, &other), seat(second, &other, &one)]
    }

    pub(super) fn take_pipes(&self) -> Option<Pipes> {
        lock(&self.pipes).take()
    }

    /// Takes one look at this side's program, and tells how much of the `time` since the last was
    /// sleep. Waiting for a partner that is at work is not.
    pub(super) fn sleep_in(&self, time: Duration, is_busy: bool) -> Duration {
        self.own.is_busy.store(is_busy, Relaxed);
        let has_traffic = self.own.has_traffic.swap(false, Relaxed);
        if is_busy || self.partner.is_busy.load(Relaxed) {
            Duration::ZERO
        } else if has_traffic {
            time / TALKING_DISCOUNT
        } else {
            time
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.own.is_busy.load(Relaxed)
    }

    /// Waits until this side has left, which gives false, or until neither side is at work. It
    /// looks every `interval`.
    pub(super) fn stays_until_standstill(&self, interval: Duration) -> bool {
        let mut has_left = lock(&self.has_left);
        loop {
            let waited = self
                .leaving
                .wait_timeout_while(has_left, interval, |has_left| !*has_left);
            (has_left, _) = waited.unwrap_or_else(std::sync::PoisonError::into_inner);
            if *has_left || !(self.is_busy() || self.partner.is_busy.load(Relaxed)) {
                return !*has_left;
            }
        }
    }

    pub(super) fn note_traffic(&self) {
        self.own.has_traffic.store(true, Relaxed);
        self.partner.has_traffic.store(true, Relaxed);
    }

    /// Closes the pipes too, if the program never started.
    pub(super) fn leave(&self) {
        self.take_pipes();
        self.own.is_busy.store(false, Relaxed);
        *lock(&self.has_left) = true;
        self.leaving.notify_all();
    }
}
