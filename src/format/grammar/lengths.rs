//! The lengths that words of a grammar can have. From some point on they always repeat, so they
//! are worked out up to a horizon, and their period is read off there.

use super::{Productions, SlotId, Symbol};

/// The horizon lies this far beyond twice the grammar's size, so that it sees a period twice.
const MARGIN: usize = 128;
/// The work grows with its square.
const MAX_HORIZON: usize = 1024;

/// A set of lengths.
#[derive(Clone)]
pub struct Lengths {
    /// Whether it has each length below the horizon.
    known: Vec<bool>,
    pub period: usize,
    /// Above `most` if the set is empty.
    pub least: usize,
    /// `usize::MAX` if there is none.
    pub most: usize,
}

pub struct Tables {
    pub of_names: Vec<Lengths>,
    /// For each slot, the lengths of the rest of its alternative.
    pub of_rests: Vec<Lengths>,
}

impl Lengths {
    fn new(known: Vec<bool>, period: usize) -> Self {
        let last = known.iter().rposition(|&has| has).unwrap_or(0);
        let goes_on = last + period >= known.len();
        Self {
            least: known.iter().position(|&has| has).unwrap_or(usize::MAX),
            most: if goes_on { usize::MAX } else { last },
            known,
            period,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.least > self.most
    }

    pub fn horizon(&self) -> usize {
        self.known.len()
    }

    pub fn has(&self, length: usize) -> bool {
        let last_round = self.horizon() - self.period;
        match length.checked_sub(last_round) {
            Some(beyond) => self.known[last_round + beyond % self.period],
            None => self.known[length],
        }
    }
}

/// For each name and each slot, whether it has each length so far.
struct Survey<'a> {
    productions: &'a Productions,
    names: Vec<Vec<bool>>,
    rests: Vec<Vec<bool>>,
}

impl Tables {
    pub(super) fn of(productions: &Productions) -> Option<Self> {
        let horizon = MAX_HORIZON.min(2 * productions.slots.len() + MARGIN);
        let mut survey = Survey {
            productions,
            names: vec![vec![false; horizon]; productions.starts.len()],
            rests: vec![vec![false; horizon]; productions.slots.len()],
        };
        (0..horizon).for_each(|length| survey.settle(length));
        let repeats = |&period: &usize| {
            let mut sets = survey.names.iter().chain(&survey.rests);
            sets.all(|set| set[horizon / 2 + period..] == set[horizon / 2..horizon - period])
        };
        let period = (1..=horizon / 4).find(repeats)?;
        let [of_names, of_rests] = [survey.names, survey.rests].map(|sets| {
            let lengths = sets.into_iter().map(|known| Lengths::new(known, period));
            lengths.collect()
        });
        Some(Self { of_names, of_rests })
    }
}

impl Survey<'_> {
    /// Works out one length, given all shorter ones.
    fn settle(&mut self, length: usize) {
        let slots = 0..self.rests.len();
        for slot in slots.clone() {
            self.rests[slot][length] = self.is_made_of_shorter_parts(slot, length);
        }
        // Where one part takes the whole length, the answers depend on each other.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (name, starts) in self.productions.starts.iter().enumerate() {
                self.names[name][length] = starts.iter().any(|&slot| self.rests[slot][length]);
            }
            for slot in slots.clone().rev() {
                if !self.rests[slot][length] && self.can_split(slot, length, [0, length]) {
                    self.rests[slot][length] = true;
                    has_grown = true;
                }
            }
        }
    }

    fn is_made_of_shorter_parts(&self, slot: SlotId, length: usize) -> bool {
        match &self.productions.slots[slot].symbol {
            None => length == 0,
            Some(Symbol::Class(class)) => {
                !class.is_empty() && length > 0 && self.rests[slot + 1][length - 1]
            }
            // The last name of an alternative has no shorter share, and most slots are such.
            Some(Symbol::Name(_)) if self.productions.slots[slot + 1].symbol.is_none() => false,
            Some(Symbol::Name(_)) => self.can_split(slot, length, 1..length),
        }
    }

    /// Whether the name at a slot can take one of these shares, and what follows it the rest.
    fn can_split(
        &self,
        slot: SlotId,
        length: usize,
        shares: impl IntoIterator<Item = usize>,
    ) -> bool {
        self.productions.name_at(slot).is_some_and(|name| {
            let fits =
                |share: usize| self.names[name][share] && self.rests[slot + 1][length - share];
            shares.into_iter().any(fits)
        })
    }
}
