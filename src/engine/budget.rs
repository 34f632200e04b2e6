//! How long a search goes on, and which part of the cases it takes.

use crate::model::Clock;
use std::time::Duration;

/// How long a default run goes on, if its essential cases take less.
const DEFAULT_TIME: Duration = Duration::from_secs(4);
/// Where each case is slow, that is too few for a rare fault, so a run goes on to so many cases or so long.
const ENOUGH_CASES: usize = 2000;
const TIME_FOR_ENOUGH_CASES: Duration = Duration::from_secs(10);
/// A slow size ladder must not leave the small inputs after it with no time at all.
const TIME_PAST_ESSENTIALS: Duration = Duration::from_millis(1500);
/// The essential cases get this, and as many time limits. The rest of the half minute and five
/// limits that a default run may take is for the last case, verifying, and other builds.
const ESSENTIAL_TIME: Duration = Duration::from_secs(16);
const ESSENTIAL_LIMITS: u32 = 2;
/// One batch gets this part of the time that is left before the next has its turn, so that a
/// program which is slow on every input meets each kind of input all the same.
const TURN_SHARE: u32 = 3;
const SHORTEST_TURN: Duration = Duration::from_secs(1);

/// With neither, a run does its essential cases within a bound, and fills [`DEFAULT_TIME`].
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

/// How much a batch matters to a default run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Priority {
    /// Somebody chose its cases, so each is run.
    Given,
    /// It is finished unless the programs are very slow.
    Essential,
    /// It fills the time that is left.
    Spare,
}

/// A budget's time, as it runs out. Moments are as the clock reads them.
pub(super) struct Timer {
    budget: Budget,
    clock: Clock,
    started: Duration,
    essentials_deadline: Duration,
    essentials_ended: Option<Duration>,
}

impl Timer {
    pub fn start(budget: Budget, time_limit: Duration, clock: &Clock) -> Self {
        let started = clock.now();
        let allowance = time_limit.saturating_mul(ESSENTIAL_LIMITS);
        Self {
            budget,
            clock: clock.clone(),
            started,
            essentials_deadline: (started + ESSENTIAL_TIME).saturating_add(allowance),
            essentials_ended: None,
        }
    }

    pub fn is_default(&self) -> bool {
        self.budget.cases.is_none() && self.budget.time.is_none()
    }

    pub fn has_passed(&self, moment: Option<Duration>) -> bool {
        moment.is_some_and(|moment| self.clock.now() >= moment)
    }

    pub fn has_time_for_essentials(&self) -> bool {
        !self.is_default() || !self.has_passed(Some(self.essentials_deadline))
    }

    /// When a batch that starts now must let the next have its turn, if it must.
    pub fn end_of_turn(&self, priority: Priority) -> Option<Duration> {
        let now = self.clock.now();
        let left = self.essentials_deadline.saturating_sub(now);
        let turn = (left / TURN_SHARE).max(SHORTEST_TURN).min(left);
        (self.is_default() && priority == Priority::Essential).then(|| now + turn)
    }

    /// When the search must stop, if it must. With `is_cut_short`, even essential cases do.
    pub fn deadline(
        &mut self,
        priority: Priority,
        is_cut_short: bool,
        cases_run: usize,
    ) -> Option<Duration> {
        let allowed = match self.budget {
            Budget {
                time: Some(time), ..
            } => time,
            Budget { cases: Some(_), .. } => return None,
            _ if priority == Priority::Spare => {
                let elapsed = self.clock.now() - self.started;
                let ended = *self.essentials_ended.get_or_insert(elapsed);
                let least = match cases_run < ENOUGH_CASES && !is_cut_short {
                    true => TIME_FOR_ENOUGH_CASES,
                    false => DEFAULT_TIME,
                };
                least.max(ended + TIME_PAST_ESSENTIALS)
            }
            _ if is_cut_short => DEFAULT_TIME,
            _ => return None,
        };
        self.started.checked_add(allowed)
    }
}
