//! Makes a word of a grammar with an exact length. Every choice is one that can be finished.

use super::{Grammar, NameId, SlotId, Symbol};
use crate::model::Entropy;

/// How much more likely an alternative is for each degree to which it is preferred.
const PREFERRED: usize = 1 << 10;
/// An alternative's weight at random is one of these, so that some words are mostly of one kind.
const WEIGHTS: [usize; 6] = [1, 16, 16, 64, 64, 256];
/// Names that stand for each other may go round for long. This many rounds of them are given up.
const MAX_ROUNDS: usize = 1000;

/// Which alternatives a word is mostly made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Preference {
    /// The first that fits.
    First,
    /// Brackets around a name, and the way to them.
    Nested,
    /// Those that put names side by side.
    Flat,
    Any,
}

/// How the names of an alternative share its length.
#[derive(Clone, Copy)]
pub enum Split {
    /// The first takes all but about this many.
    First(usize),
    /// The last takes all but about this many.
    Last(usize),
    Even,
    Any,
}

#[derive(Clone, Copy)]
pub struct Taste {
    pub preference: Preference,
    pub split: Split,
    /// How many members of each class are used.
    pub letters: usize,
}

impl Taste {
    pub const SIMPLEST: Self = Self {
        preference: Preference::First,
        split: Split::Last(0),
        letters: 1,
    };
}

/// The rest of an alternative, still to be written.
#[derive(Clone, Copy)]
struct Task {
    slot: SlotId,
    length: usize,
    /// How many names in a row have been given this very length, while none of it is written.
    stalls: Option<usize>,
}

struct Deriver<'a> {
    grammar: &'a Grammar,
    taste: Taste,
    /// For the first slot of each alternative.
    weights: Vec<usize>,
    entropy: &'a mut Entropy,
}

impl Grammar {
    /// `None` if the name has no word of that length.
    pub fn derive(
        &self,
        name: NameId,
        length: usize,
        taste: Taste,
        entropy: &mut Entropy,
    ) -> Option<Vec<char>> {
        let nests = match taste.preference {
            Preference::Nested => self.nesting_names(),
            _ => Vec::new(),
        };
        let mut weights = vec![0; self.productions.slots.len()];
        for &slot in self.productions.starts.iter().flatten() {
            weights[slot] = self.weight(slot, taste.preference, &nests, entropy);
        }
        Deriver {
            grammar: self,
            taste,
            weights,
            entropy,
        }
        .word(name, length)
    }

    pub fn simplest(&self, name: NameId, length: usize) -> Option<Vec<char>> {
        self.derive(
            name,
            length,
            Taste::SIMPLEST,
            &mut Entropy::new(0, "simplest word", 0),
        )
    }

    fn weight(
        &self,
        first: SlotId,
        preference: Preference,
        nests: &[bool],
        entropy: &mut Entropy,
    ) -> usize {
        let open_names = Vec::from_iter(self.open_names(first).map(|(_, name)| name));
        match (preference, &open_names[..]) {
            (Preference::Nested, _) if self.wraps(first) => PREFERRED.pow(3),
            (Preference::Nested, &[only]) if nests[only] => PREFERRED.pow(2),
            (Preference::Nested, [_]) => PREFERRED,
            (Preference::Flat, [_, _, ..]) => PREFERRED.pow(2),
            (Preference::Any, _) => WEIGHTS[entropy.below(WEIGHTS.len())],
            _ => 1,
        }
    }

    /// The names in an alternative whose words may be of any length, each after its slot.
    fn open_names(&self, first: SlotId) -> impl Iterator<Item = (SlotId, NameId)> {
        let slots = (first..).take_while(|&slot| self.productions.slots[slot].symbol.is_some());
        let names = slots.filter_map(|slot| Some((slot, self.productions.name_at(slot)?)));
        names.filter(|&(_, name)| self.lengths(name).most == usize::MAX)
    }

    /// Whether an alternative has such a name with something on both sides, as brackets do.
    fn wraps(&self, first: SlotId) -> bool {
        let is_inside =
            |slot: SlotId| slot > first && self.productions.slots[slot + 1].symbol.is_some();
        self.open_names(first).any(|(slot, _)| is_inside(slot))
    }

    /// For each name, whether it leads to an alternative that wraps.
    fn nesting_names(&self) -> Vec<bool> {
        let mut nests = vec![false; self.names().len()];
        let leads_on = |nests: &[bool], name: NameId| {
            let mut starts = self.productions.starts[name].iter();
            starts.any(|&first| {
                self.wraps(first) || self.open_names(first).any(|(_, inner)| nests[inner])
            })
        };
        while let Some(name) = self
            .names()
            .find(|&name| !nests[name] && leads_on(&nests, name))
        {
            nests[name] = true;
        }
        nests
    }
}

impl Deriver<'_> {
    fn word(&mut self, name: NameId, length: usize) -> Option<Vec<char>> {
        let mut word = Vec::with_capacity(length);
        let mut tasks = vec![self.alternative(name, length, 0)?];
        while let Some(task) = tasks.pop() {
            let rest = |taken: usize| Task {
                slot: task.slot + 1,
                length: task.length - taken,
                stalls: task.stalls.filter(|_| taken == 0),
            };
            match &self.grammar.productions.slots[task.slot].symbol {
                Some(Symbol::Class(class)) => {
                    word.push(class[self.entropy.below(class.len().min(self.taste.letters))]);
                    tasks.push(rest(1));
                }
                Some(Symbol::Name(inner)) if task.length > 0 => {
                    let share = self.share(*inner, task)?;
                    let stalls = task.stalls.filter(|_| share == task.length);
                    tasks.push(rest(share));
                    if share > 0 {
                        tasks.push(self.alternative(
                            *inner,
                            share,
                            stalls.map_or(0, |it| it + 1),
                        )?);
                    }
                }
                _ => {}
            }
        }
        Some(word)
    }

    /// After more stalls than there are names, the taste leads in a circle and is set aside.
    fn is_circling(&self, stalls: usize) -> bool {
        stalls >= self.grammar.names().len()
    }

    fn alternative(&mut self, name: NameId, length: usize, stalls: usize) -> Option<Task> {
        let Grammar {
            productions,
            lengths,
            ..
        } = self.grammar;
        let starts = productions.starts[name].iter().copied();
        let mut fitting = starts.filter(|&slot| lengths.of_rests[slot].has(length));
        let is_circling = self.is_circling(stalls);
        let weight = |slot: SlotId| if is_circling { 1 } else { self.weights[slot] };
        let mut lot = match self.taste.preference {
            Preference::First if !is_circling => 0,
            _ => self.entropy.below(fitting.clone().map(weight).sum()),
        };
        let slot = fitting.find(|&slot| {
            let is_drawn = lot < weight(slot);
            lot = lot.saturating_sub(weight(slot));
            is_drawn
        })?;
        let stalls = Some(stalls);
        (!self.is_circling(stalls? / MAX_ROUNDS)).then_some(Task {
            slot,
            length,
            stalls,
        })
    }

    /// How much of a task's length its first name takes.
    fn share(&mut self, name: NameId, task: Task) -> Option<usize> {
        let length = task.length;
        let own = self.grammar.lengths(name);
        let rest = &self.grammar.lengths.of_rests[task.slot + 1];
        let least = own.least.max(length.saturating_sub(rest.most));
        let most = own.most.min(length.checked_sub(rest.least)?);
        let is_circling = task.stalls.is_some_and(|stalls| self.is_circling(stalls));
        let wish = match self.taste.split {
            Split::First(slack) if !is_circling => {
                most.saturating_sub(self.entropy.between(0, slack))
            }
            Split::Last(slack) if !is_circling => least + self.entropy.between(0, slack),
            Split::Even if !is_circling => length / 2,
            _ => self.entropy.between(least, most),
        };
        let nearest = |least: usize, most: usize| {
            let wish = wish.min(most).max(least);
            // Both sets repeat beyond the horizon, so what is not found near by is at an end.
            let steps = 0..=own.horizon().min(most.checked_sub(least)?);
            let around = steps
                .clone()
                .flat_map(|step| [wish.wrapping_sub(step), wish + step]);
            let ends = steps.flat_map(|step| [least + step, most - step]);
            let mut shares = around
                .chain(ends)
                .filter(|share| (least..=most).contains(share));
            shares.find(|&share| own.has(share) && rest.has(length - share))
        };
        // Passing the whole length on to one part would get no nearer to a word.
        let proper = task
            .stalls
            .and_then(|_| nearest(least.max(1), most.min(length - 1)));
        proper.or_else(|| nearest(least, most))
    }
}
