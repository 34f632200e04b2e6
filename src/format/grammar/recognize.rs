//! Tells whether a word is in a grammar, one character at a time and with no recursion.
//!
//! It follows every reading at once, as a left-corner parser. A name that an alternative waits for
//! is a *call*: the name, and where to go on after it. Left recursion stays inside its call, a call
//! at the end of an alternative returns straight to the caller's callers, and equal calls are one.
//! So the readings of `e "+" e` all meet in one call, and the time is linear though the grammar is
//! ambiguous.

use super::lengths::Tables;
use super::{Grammar, NameId, Productions, START, SlotId};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

/// Readings that a word may cost, so that a grammar whose readings never meet cannot hang a search.
/// Expressions and brackets take about five for each character.
const FREE_WORK: usize = 4_000_000;
const WORK_PER_CHARACTER: usize = 100;

/// Why a word is not taken.
pub enum Refusal {
    /// No word goes on with the character at this index.
    Unexpected(usize),
    Unfinished,
    TooAmbiguous,
}

/// Where a reading can go from a slot without taking a character, within one call.
#[derive(Default)]
struct Onward {
    /// In order. Each has a symbol.
    slots: Vec<SlotId>,
    ends_the_call: bool,
}

/// What is known beforehand of every call of one name.
pub struct Goal {
    /// The classes that its words can start with.
    openers: Vec<SlotId>,
    /// For each slot. Empty for one that such a call cannot reach.
    onward: Vec<Onward>,
    /// Where a word of the name goes on as the start of a longer one.
    own_sequels: Vec<SlotId>,
}

impl Goal {
    pub(super) fn new(productions: &Productions, lengths: &Tables, goal: NameId) -> Self {
        let may_skip = |slot| {
            productions
                .name_at(slot)
                .is_some_and(|name| lengths.of_names[name].has(0))
        };
        let corners = reachable(productions.starts[goal].clone(), |slot| {
            let inner = productions
                .name_at(slot)
                .map(|name| &productions.starts[name]);
            let next = may_skip(slot).then_some(slot + 1);
            inner.into_iter().flatten().copied().chain(next).collect()
        });
        let mut after_name = vec![Vec::new(); productions.starts.len()];
        for &slot in &corners {
            if let Some(name) = productions.name_at(slot) {
                after_name[name].push(slot + 1);
            }
        }
        let onward_from = |first: Vec<SlotId>| {
            let reached = reachable(first, |slot| match productions.slots[slot].symbol {
                None => after_name[productions.slots[slot].owner].clone(),
                Some(_) => Vec::from_iter(may_skip(slot).then_some(slot + 1)),
            });
            let has_symbol = |&slot: &SlotId| productions.slots[slot].symbol.is_some();
            let (slots, ends): (Vec<_>, Vec<_>) = reached.into_iter().partition(has_symbol);
            let ends_the_call = ends.iter().any(|&end| productions.slots[end].owner == goal);
            Onward {
                slots,
                ends_the_call,
            }
        };
        let onward = |slot: SlotId| match productions.slots[slot].owner {
            owner if owner == goal || !after_name[owner].is_empty() => onward_from(vec![slot]),
            _ => Onward::default(),
        };
        let is_class = |slot: &SlotId| !productions.class_at(*slot).is_empty();
        Self {
            openers: corners.iter().copied().filter(is_class).collect(),
            onward: (0..productions.slots.len()).map(onward).collect(),
            own_sequels: onward_from(after_name[goal].clone()).slots,
        }
    }
}

fn reachable(mut pending: Vec<SlotId>, next: impl Fn(SlotId) -> Vec<SlotId>) -> BTreeSet<SlotId> {
    let mut found = BTreeSet::new();
    while let Some(slot) = pending.pop() {
        if found.insert(slot) {
            pending.extend(next(slot));
        }
    }
    found
}

type CallId = usize;

/// One way to read the characters so far: a slot within a call.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Reading {
    slot: u32,
    call: u32,
}

impl Reading {
    /// The characters so far are a whole word. It sorts last.
    const WHOLE: Self = Self {
        slot: u32::MAX,
        call: u32::MAX,
    };

    fn new(slot: SlotId, call: CallId) -> Self {
        Self {
            slot: slot as u32,
            call: call as u32,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Call {
    name: NameId,
    /// In order.
    returns: Rc<[Reading]>,
}

struct Recognizer<'a> {
    grammar: &'a Grammar,
    calls: Vec<Call>,
    call_ids: HashMap<Call, CallId>,
    /// In order.
    readings: Vec<Reading>,
    /// The names that the next character may start, each with one of its returns.
    awaited: Vec<(NameId, Reading)>,
    work_left: usize,
}

impl<'a> Recognizer<'a> {
    fn new(grammar: &'a Grammar, name: NameId) -> Self {
        let is_whole = grammar.lengths(name).has(0);
        Self {
            grammar,
            calls: Vec::new(),
            call_ids: HashMap::new(),
            readings: Vec::from_iter(is_whole.then_some(Reading::WHOLE)),
            awaited: vec![(name, Reading::WHOLE)],
            work_left: FREE_WORK,
        }
    }

    fn is_whole(&self) -> bool {
        self.readings.last() == Some(&Reading::WHOLE)
    }

    fn take(&mut self, index: usize, character: char) -> Result<(), Refusal> {
        let Grammar {
            productions, goals, ..
        } = self.grammar;
        let fits = |slot: &SlotId| {
            productions
                .class_at(*slot)
                .binary_search(&character)
                .is_ok()
        };
        let mut next = Vec::new();
        for reading in self.readings.iter().filter(|&&it| it != Reading::WHOLE) {
            let (slot, call) = (reading.slot as SlotId, reading.call as CallId);
            match productions.name_at(slot) {
                Some(name) if goals[name].openers.iter().any(fits) => {
                    let returns = past(self.grammar, &self.calls, slot, call);
                    self.awaited.extend(returns.map(|reading| (name, reading)));
                }
                None if fits(&slot) => next.extend(past(self.grammar, &self.calls, slot, call)),
                _ => {}
            }
        }
        let mut awaited = std::mem::take(&mut self.awaited);
        let mut work = awaited.len();
        awaited.sort_unstable();
        awaited.dedup();
        for group in awaited.chunk_by(|one, other| one.0 == other.0) {
            let name = group[0].0;
            let returns = group.iter().map(|&(_, reading)| reading).collect();
            let call = self.call(Call { name, returns });
            for slot in goals[name].openers.iter().copied().filter(fits) {
                next.extend(past(self.grammar, &self.calls, slot, call));
            }
        }
        work += next.len();
        next.sort_unstable();
        next.dedup();
        self.readings = next;
        let work_left = (self.work_left + WORK_PER_CHARACTER).checked_sub(work);
        self.work_left = work_left.ok_or(Refusal::TooAmbiguous)?;
        match self.readings.is_empty() {
            true => Err(Refusal::Unexpected(index)),
            false => Ok(()),
        }
    }

    fn call(&mut self, call: Call) -> CallId {
        *self.call_ids.entry(call).or_insert_with_key(|call| {
            self.calls.push(call.clone());
            self.calls.len() - 1
        })
    }
}

/// The readings that follow the symbol at a slot.
fn past(
    grammar: &Grammar,
    calls: &[Call],
    slot: SlotId,
    id: CallId,
) -> impl Iterator<Item = Reading> {
    let call = &calls[id];
    let goal = &grammar.goals[call.name];
    let onward = &goal.onward[slot + 1];
    // A name that ends a word of itself is called anew, and the new call has these sequels too.
    let calls_itself = onward.ends_the_call && grammar.productions.name_at(slot) == Some(call.name);
    let is_new =
        move |slot: &&SlotId| !calls_itself || goal.own_sequels.binary_search(slot).is_err();
    let within = onward.slots.iter().filter(is_new);
    let returns = call.returns.iter().take_while(|_| onward.ends_the_call);
    within
        .map(move |&slot| Reading::new(slot, id))
        .chain(returns.copied())
}

impl Grammar {
    pub fn check(&self, word: impl IntoIterator<Item = char>) -> Result<(), Refusal> {
        let mut recognizer = Recognizer::new(self, START);
        for (index, character) in word.into_iter().enumerate() {
            recognizer.take(index, character)?;
        }
        recognizer
            .is_whole()
            .then_some(())
            .ok_or(Refusal::Unfinished)
    }

    /// Where the words of a name end that start at `start` and are not empty, from the nearest.
    pub fn phrase_ends(&self, name: NameId, word: &[char], start: usize) -> Vec<usize> {
        let mut recognizer = Recognizer::new(self, name);
        let mut ends = Vec::new();
        for (index, &character) in word.iter().enumerate().skip(start) {
            if recognizer.take(index, character).is_err() {
                break;
            }
            ends.extend(recognizer.is_whole().then_some(index + 1));
        }
        ends
    }
}
