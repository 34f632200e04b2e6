//! Keys against a table that keeps an integer in the list of bucket `key % buckets`, as C++'s
//! `unordered_map` does. The multiples of its number of buckets all share one list.

use super::{LEAST_WORK, Room};
use crate::model::text::grouped;
use std::collections::HashSet;
use std::ops::Range;

/// The numbers of buckets that a table goes through, as its own library has told them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Growth {
    pub stages: Vec<Stage>,
    /// Room is reserved for all the rows, so their number picks the stage, and not that of the keys.
    pub is_reserved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub buckets: usize,
    /// The numbers of keys with which the table has that many.
    pub keys: Range<usize>,
}

/// Harmless keys that bring the table to its stage, and then the multiples, round and round.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Multiples {
    step: usize,
    fillers: usize,
    kinds: usize,
    count: usize,
}

impl Multiples {
    pub(super) fn keys(self, least: i128) -> Vec<i128> {
        let step = self.step as i128;
        let first = (least + step - 1) / step;
        let fillers = (least..).filter(|key| key % step != 0).take(self.fillers);
        let multiples = (0..self.kinds as i128).map(|index| (first + index) * step);
        fillers.chain(multiples.cycle()).take(self.count).collect()
    }
}

impl Growth {
    /// The stages that a table can be in, given this many rows.
    fn stages_for(&self, rows: usize) -> Vec<Stage> {
        let mut stages = self.stages.clone();
        if self.is_reserved {
            stages.retain(|stage| stage.keys.contains(&rows));
            stages.iter_mut().for_each(|stage| stage.keys.start = 0);
        }
        stages
    }

    /// For a program whose keys are the input's values.
    pub(super) fn against_values(&self, room: &Room) -> Option<Multiples> {
        let plan = |stage: Stage| {
            let multiples = room.span() / stage.buckets;
            if room.is_distinct {
                stage.each_once(multiples, room.count)
            } else {
                stage.repeated(multiples, room.count)
            }
        };
        let mut plans = Vec::from_iter(self.stages_for(room.count).into_iter().map(plan));
        plans.retain(|(_, plan)| plan.fillers + plan.kinds <= room.span() / 2);
        costliest(plans)
    }

    /// For a program whose keys are sums of the first values, which may far exceed any one of them.
    pub(super) fn against_sums(&self, room: &Room) -> Option<Multiples> {
        let plan = |stage: Stage| {
            let (work, _) = stage.each_once(usize::MAX, room.count);
            let all_alike = Multiples {
                step: stage.buckets,
                fillers: 0,
                kinds: 1,
                count: room.count,
            };
            (work, all_alike)
        };
        let mut stages = self.stages_for(room.count);
        stages.retain(|stage| stage.buckets <= room.span() && !room.is_distinct);
        costliest(stages.into_iter().map(plan).collect())
    }

    pub(super) fn cause_in(&self, values: &[i128]) -> Option<String> {
        let sums = values.iter().scan(0_i128, |sum, value| {
            *sum = sum.wrapping_add(*value);
            Some(*sum)
        });
        let among = |keys: &[i128], what: &str| {
            let mut stages = self.stages.iter().rev();
            let (kinds, buckets) =
                stages.find_map(|stage| Some((stage.collisions(keys)?, stage.buckets)))?;
            Some(format!(
                "This input is a worst case for `unordered_map` and `unordered_set`: {} {what} \
                 are multiples of {}, one of their numbers of buckets, and so share one list. Use \
                 `map` or `set`, or pass a hash that mixes each key with a random seed.",
                grouped(kinds),
                grouped(buckets),
            ))
        };
        among(values, "of its values").or_else(|| among(&Vec::from_iter(sums), "prefix sums"))
    }
}

fn costliest(plans: Vec<(u64, Multiples)>) -> Option<Multiples> {
    let (work, plan) = plans.into_iter().max_by_key(|(work, _)| *work)?;
    (work >= LEAST_WORK).then_some(plan)
}

/// These two give a plan, and about how many links of the list it makes the table follow.
impl Stage {
    /// The multiples are the last keys that the stage holds, and each walks past all before it.
    fn each_once(&self, multiples: usize, rows: usize) -> (u64, Multiples) {
        let count = rows.min(self.keys.end - 1);
        let kinds = multiples.min(count);
        let fillers = count - kinds;
        let too_early = self.keys.start.saturating_sub(fillers).min(kinds);
        let plan = Multiples {
            step: self.buckets,
            fillers,
            kinds,
            count,
        };
        (
            ((kinds as u64).pow(2) - (too_early as u64).pow(2)) / 2,
            plan,
        )
    }

    /// The table stays at this stage, and each later row walks half of the list.
    fn repeated(&self, multiples: usize, rows: usize) -> (u64, Multiples) {
        let kinds = multiples.min(self.keys.end - 1).min(rows / 2);
        let fillers = self.keys.start.saturating_sub(kinds);
        let plan = Multiples {
            step: self.buckets,
            fillers,
            kinds,
            count: rows,
        };
        let lookups = rows.saturating_sub(fillers + kinds);
        (kinds as u64 / 2 * lookups as u64, plan)
    }
}

impl Stage {
    /// How many different keys share the list of 0, if that is no chance and costs enough to matter.
    fn collisions(&self, keys: &[i128]) -> Option<usize> {
        /// So many times the share of one bucket.
        const BEYOND_CHANCE: usize = 20;
        let is_multiple = |key: &&i128| *key % self.buckets as i128 == 0;
        let multiples = Vec::from_iter(keys.iter().filter(is_multiple));
        let kinds = HashSet::<_>::from_iter(&multiples).len();
        let is_costly = kinds as u64 * multiples.len() as u64 >= LEAST_WORK;
        (is_costly && multiples.len() > BEYOND_CHANCE * keys.len() / self.buckets).then_some(kinds)
    }
}
