//! The clock that budgets go by.

use std::sync::Arc;
use std::time::{Duration, Instant};

/// Tells the time since some start of its own. A test gives one that it moves itself.
#[derive(Clone)]
pub struct Clock(Arc<dyn Fn() -> Duration + Send + Sync>);

impl Clock {
    pub fn new(now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    pub fn real() -> Self {
        let started = Instant::now();
        Self::new(move || started.elapsed())
    }

    pub fn now(&self) -> Duration {
        self.0()
    }
}
