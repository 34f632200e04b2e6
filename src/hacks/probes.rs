//! Keys against Python's tables. An integer is its own hash, and a key that finds its slot taken
//! tries others in a fixed order. So small keys, each in its own slot, can block that whole way.

use super::{LEAST_WORK, Room};
use crate::model::text::grouped;
use std::collections::{HashMap, HashSet};
use std::mem::replace;
use std::ops::RangeInclusive;

/// The bits of the hash that each jump uses up.
const SHIFT: u32 = 5;
/// CPython's `set` looks at this many more slots before each jump.
const FOLLOWERS: usize = 9;

/// The order in which a table tries its slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Probing {
    Dict,
    Set,
    /// Its `dict` and its `set` are one table.
    PyPy,
}

/// Keys that block a way through the table, and then keys that have to go along it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Blockade {
    probing: Probing,
    slots: usize,
    blockers: usize,
    walkers: usize,
    is_distinct: bool,
}

/// The numbers of keys with which each of the tables has this many slots. A `dict` grows when it
/// is two thirds full, and a `set` at three fifths.
fn keys_at(slots: usize) -> RangeInclusive<usize> {
    slots / 3 + 2..=slots * 3 / 5 - 2
}

impl Probing {
    /// Numbers of slots that the table goes through. CPython's `set` grows fourfold from 8, and
    /// PyPy's table from 16; CPython's `dict` doubles, and so has either.
    fn sizes(self) -> [usize; 4] {
        match self {
            Self::Dict | Self::Set => [1 << 13, 1 << 15, 1 << 17, 1 << 19],
            Self::PyPy => [1 << 12, 1 << 14, 1 << 16, 1 << 18],
        }
    }

    /// The slots that a key tries, without end. Once its hash is used up, all keys jump alike.
    fn way(self, key: i128, slots: usize) -> impl Iterator<Item = usize> {
        let mask = slots as u64 - 1;
        let hash = key as u64;
        let first_rest = if self == Self::PyPy {
            hash
        } else {
            hash >> SHIFT
        };
        let jump = move |&(slot, rest): &(u64, u64)| {
            Some(((5 * slot + 1).wrapping_add(rest) & mask, rest >> SHIFT))
        };
        let jumps = std::iter::successors(Some((hash & mask, first_rest)), jump);
        jumps.flat_map(move |(slot, _)| {
            let slot = slot as usize;
            let has_followers = self == Self::Set && slot + FOLLOWERS < slots;
            slot..=slot + if has_followers { FOLLOWERS } else { 0 }
        })
    }

    pub(super) fn against(self, room: &Room) -> Option<Blockade> {
        // Another key would have to hit a blocked stretch of ten slots on each jump, and none does.
        if self == Self::Set && room.is_distinct {
            return None;
        }
        let plan = |slots: usize| {
            let (least, most) = keys_at(slots).into_inner();
            let (blockers, rows) = if room.is_distinct {
                (slots * 2 / 5, room.count.min(most))
            } else {
                ((room.count / 2).clamp(least, most - 1), room.count)
            };
            Blockade {
                probing: self,
                slots,
                blockers,
                walkers: rows.saturating_sub(blockers),
                is_distinct: room.is_distinct,
            }
        };
        let sizes_needed = if room.is_distinct { 4 } else { 1 };
        let sizes = self.sizes().into_iter();
        let plans = sizes
            .filter(|slots| sizes_needed * slots < room.span())
            .map(plan);
        let work = |plan: &Blockade| plan.blockers as u64 * plan.walkers as u64;
        plans
            .filter(|plan| work(plan) >= LEAST_WORK)
            .max_by_key(work)
    }

    pub(super) fn cause_in(self, keys: &[i128]) -> Option<String> {
        let kinds = HashSet::<_>::from_iter(keys).len();
        let mut sizes = self.sizes().into_iter().filter(|&slots| kinds > slots / 8);
        let tries = sizes.find_map(|slots| self.longest_way(keys, slots))?;
        let table = match self {
            Self::Dict => "`dict`, and so for `Counter` and `defaultdict`",
            Self::Set => "`set`",
            Self::PyPy => "`dict` and `set`",
        };
        Some(format!(
            "This input is a worst case for {table}: its values collide, so that one lookup tries \
             up to {} slots. Store `key ^ R` for a random `R`, or `str(key)`; or sort instead.",
            grouped(tries),
        ))
    }

    /// The most slots that one key tries, if the keys cost enough to matter before the table grows.
    fn longest_way(self, keys: &[i128], slots: usize) -> Option<usize> {
        let mut is_taken = vec![false; slots];
        let mut tries_of = HashMap::new();
        let (mut longest, mut work) = (0, 0);
        for &key in keys {
            let tries = *tries_of.entry(key).or_insert_with(|| {
                let way = self.way(key, slots);
                1 + way
                    .take_while(|&slot| replace(&mut is_taken[slot], true))
                    .count()
            });
            if tries_of.len() > slots * 2 / 3 {
                return None;
            }
            longest = longest.max(tries);
            work += tries as u64 - 1;
            if work >= LEAST_WORK {
                return Some(longest);
            }
        }
        None
    }
}

impl Blockade {
    pub(super) fn keys(self, least: i128, most: i128) -> Vec<i128> {
        /// A key that is blocked for this long has joined the common way.
        const JOINED: usize = 32;
        /// About one key in a hundred does.
        const TRIES_PER_WALKER: usize = 200;
        let Self { probing, slots, .. } = self;
        let first_walker = least + slots as i128;
        let mut is_blocked = vec![false; slots];
        let way = probing.way(first_walker, slots);
        let blocked = way.filter(|&slot| !replace(&mut is_blocked[slot], true));
        let owner = |slot: usize| least + (slot as i128 - least).rem_euclid(slots as i128);
        let mut keys = Vec::from_iter(blocked.take(self.blockers).map(owner));
        if self.is_distinct {
            let joins = |&key: &i128| {
                let mut start = probing.way(key, slots).take(JOINED);
                start.all(|slot| is_blocked[slot])
            };
            let tried = (first_walker..=most).take(TRIES_PER_WALKER * self.walkers);
            keys.extend(tried.filter(joins).take(self.walkers));
        } else {
            keys.extend(std::iter::repeat_n(first_walker, self.walkers));
        }
        keys
    }
}
