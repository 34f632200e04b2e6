//! Runs one batch on every worker, and hands out the results in order.
//!
//! Workers take the next case as they become free, so a slow one holds up
//! nobody. A failure cancels only later cases, which is why the number of
//! workers never changes what is found.

use super::budget::Priority;
use super::examine::{Examiner, Step};
use crate::model::lock;
use crate::problem::Batch;
use anyhow::Result;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// One case of a round.
struct Slot {
    /// Its place in the batch.
    index: usize,
    /// `None` until it has been run to its end.
    result: Mutex<Option<Result<Step>>>,
}

pub struct Round<'a> {
    batch: Batch<'a>,
    slots: Vec<Slot>,
    /// The search's position at the first slot.
    first_position: usize,
    /// Results before this slot have been handed out.
    cursor: usize,
    pub priority: Priority,
    /// When it must let the next round have its turn.
    pub end_of_turn: Option<Duration>,
    /// Some of its cases were never run.
    pub has_gaps: bool,
}

impl<'a> Round<'a> {
    pub fn new(
        batch: Batch<'a>,
        indexes: Vec<usize>,
        first_position: usize,
        is_essential: bool,
    ) -> Self {
        let slots = indexes.into_iter().map(|index| Slot {
            index,
            result: Mutex::default(),
        });
        Self {
            priority: match batch.noun {
                _ if !is_essential => Priority::Spare,
                Some(_) => Priority::Essential,
                None => Priority::Given,
            },
            end_of_turn: None,
            batch,
            slots: slots.collect(),
            first_position,
            cursor: 0,
            has_gaps: false,
        }
    }

    pub fn is_done(&self) -> bool {
        self.cursor == self.slots.len()
    }

    /// What its cases are called, and how many have yet to be run.
    pub fn untried(&self) -> (&'static str, usize) {
        (
            self.batch.noun.unwrap_or("input"),
            self.slots.len() - self.cursor,
        )
    }

    /// The next result, if it is ready. With `skips_gaps`, cases that have not been run are passed over.
    pub fn next_result(&mut self, skips_gaps: bool) -> Option<Result<Step>> {
        while let Some(slot) = self.slots.get(self.cursor) {
            let result = lock(&slot.result).take();
            if result.is_none() && !skips_gaps {
                break;
            }
            self.cursor += 1;
            if result.is_some() {
                return result;
            }
            self.has_gaps = true;
        }
        None
    }

    /// Has the case whose result was handed out last run again.
    pub fn take_back(&mut self) {
        self.cursor -= 1;
    }

    /// Runs cases until one `stops_search`, or the deadline passes. Nothing of ours is running when it returns.
    pub fn work(
        &self,
        examiner: &Examiner,
        deadline: Option<Duration>,
        stops_search: &(dyn Fn(&Step) -> bool + Sync),
    ) {
        let next = AtomicUsize::new(self.cursor);
        // Slots past this one are not worth finishing.
        let horizon = Arc::new(AtomicUsize::new(self.slots.len() - 1));
        rayon::broadcast(|_| {
            loop {
                let place = next.fetch_add(1, Relaxed);
                let watched = Arc::clone(&horizon);
                let cancel = examiner
                    .engine
                    .cancel()
                    .or_when(move || place > watched.load(Relaxed));
                if cancel.is_requested()
                    || deadline
                        .is_some_and(|deadline| examiner.engine.control.clock.now() >= deadline)
                {
                    break;
                }
                let slot = &self.slots[place];
                let mut result = lock(&slot.result);
                if result.is_none() {
                    let examined = self.batch.case(slot.index).and_then(|case| match case {
                        Some(case) => examiner.examine(case, self.first_position + place, &cancel),
                        None => Ok(Some(Step::Absent)),
                    });
                    // An error of a case that was cancelled may be no more than the cancelling.
                    *result = examined
                        .transpose()
                        .filter(|result| result.is_ok() || !cancel.is_requested());
                }
                if result
                    .as_ref()
                    .is_some_and(|result| result.as_ref().map_or(true, stops_search))
                {
                    horizon.fetch_min(place, Relaxed);
                }
            }
        });
    }
}
