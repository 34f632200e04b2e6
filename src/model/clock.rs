//! The clock that budgets go by.

use super::lock;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Tells the time since some start of its own. A test gives one that it moves itself.
#[derive(Clone)]
pub struct Clock {
    source: Arc<dyn Fn() -> Duration + Send + Sync>,
    pauses: Arc<Mutex<Pauses>>,
}

#[derive(Default)]
struct Pauses {
    open: usize,
    /// When the first of the open ones began.
    since: Duration,
    ended: Duration,
}

/// Holds its clock still until it is dropped.
pub struct Pause<'a>(&'a Clock);

impl Clock {
    pub fn new(now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self {
            source: Arc::new(now),
            pauses: Arc::default(),
        }
    }

    pub fn real() -> Self {
        let started = Instant::now();
        Self::new(move || started.elapsed())
    }

    pub fn now(&self) -> Duration {
        let pauses = lock(&self.pauses);
        let now = match pauses.open {
            0 => (self.source)(),
            _ => pauses.since,
        };
        now - pauses.ended
    }

    pub fn pause(&self) -> Pause<'_> {
        let mut pauses = lock(&self.pauses);
        if pauses.open == 0 {
            pauses.since = (self.source)();
        }
        pauses.open += 1;
        Pause(self)
    }
}

impl Drop for Pause<'_> {
    fn drop(&mut self) {
        let mut pauses = lock(&self.0.pauses);
        pauses.open -= 1;
        if pauses.open == 0 {
            let length = (self.0.source)() - pauses.since;
            pauses.ended += length;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    #[test]
    fn overlapping_pauses_count_once() {
        static SECONDS: AtomicU64 = AtomicU64::new(1);
        let clock = Clock::new(|| Duration::from_secs(SECONDS.load(Relaxed)));
        let first = clock.pause();
        SECONDS.store(3, Relaxed);
        let second = clock.pause();
        drop(first);
        SECONDS.store(7, Relaxed);
        assert_eq!(clock.now().as_secs(), 1);
        drop(second);
        SECONDS.store(9, Relaxed);
        assert_eq!(clock.now().as_secs(), 3);
    }
}
