//! The time that edits may be tried for, as it runs out.

use crate::model::Cancel;
use std::time::{Duration, Instant};

pub struct Allowance {
    whole: Duration,
    started: Instant,
    /// Spent on work that does not count.
    excused: Duration,
    cancel: Cancel,
}

impl Allowance {
    pub fn start(whole: Duration, cancel: &Cancel) -> Self {
        Self {
            whole,
            started: Instant::now(),
            excused: Duration::ZERO,
            cancel: cancel.clone(),
        }
    }

    /// Does not count the time that has passed since `moment`.
    pub fn excuse_since(&mut self, moment: Instant) {
        self.excused += moment.elapsed();
    }

    /// Cancelled after one part in `parts` of the whole, however much is left.
    pub fn part(&self, parts: u32) -> Cancel {
        self.cancel.or_after(self.whole / parts)
    }

    /// Cancelled when nothing is left.
    pub fn rest(&self) -> Cancel {
        self.cancel.or_after(self.left())
    }

    /// Cancelled when one part in `parts` is left.
    pub fn rest_but(&self, parts: u32) -> Cancel {
        self.cancel
            .or_after(self.left().saturating_sub(self.whole / parts))
    }

    fn left(&self) -> Duration {
        let spent = self.started.elapsed().saturating_sub(self.excused);
        self.whole.saturating_sub(spent)
    }
}
