//! How long a search goes on, and which part of the cases it takes.

use crate::model::Clock;
use std::time::Duration;

/// How long a default run goes on, if its essential cases take less.
pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A slow size ladder must not leave the small inputs after it with no time at all.
const TIME_PAST_ESSENTIALS: Duration = Duration::from_millis(1500);

/// With neither, a run finishes its essential cases and fills [`DEFAULT_TIME`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    pub cases: Option<usize>,
    pub time: Option<Duration>,
}

/// Part `index` of `count`, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

/// A budget's time, as it runs out.
pub(super) struct Timer {
    budget: Budget,
    clock: Clock,
    started: Duration,
    essentials_ended: Option<Duration>,
    time_past_essentials: Duration,
}

impl Timer {
    pub fn start(budget: Budget, time_past_essentials: Duration, clock: &Clock) -> Self {
        Self {
            budget,
            clock: clock.clone(),
            started: clock.now(),
            essentials_ended: None,
            time_past_essentials: time_past_essentials.max(TIME_PAST_ESSENTIALS),
        }
    }

    /// When by the clock the next batch must stop, if it must. With `is_cut_short`, even an essential one does.
    pub fn deadline(&mut self, is_essential: bool, is_cut_short: bool) -> Option<Duration> {
        let allowed = match self.budget {
            Budget {
                time: Some(time), ..
            } => time,
            Budget { cases: Some(_), .. } => return None,
            _ if is_essential && is_cut_short => DEFAULT_TIME,
            _ if is_essential => return None,
            _ => {
                let elapsed = self.clock.now() - self.started;
                let ended = *self.essentials_ended.get_or_insert(elapsed);
                DEFAULT_TIME.max(ended + self.time_past_essentials)
            }
        };
        self.started.checked_add(allowed)
    }
}
