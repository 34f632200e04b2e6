//! A context-free grammar: which words it has, of what lengths, and how to make one.

mod derive;
mod lengths;
mod recognize;

pub use derive::{Preference, Split, Taste};
pub use lengths::Lengths;
pub use recognize::Refusal;

use recognize::Goal;

pub type NameId = usize;
type SlotId = usize;

/// The name whose words are the grammar's.
pub const START: NameId = 0;

#[derive(Clone)]
pub enum Symbol {
    /// One of these characters, which are in order.
    Class(Vec<char>),
    Name(NameId),
}

/// The alternatives of one name.
pub type Alternatives = Vec<Vec<Symbol>>;

/// A place in an alternative. The next place has the next number.
struct Slot {
    owner: NameId,
    /// What stands here; nothing at the end.
    symbol: Option<Symbol>,
}

/// The alternatives of all names, laid end to end.
struct Productions {
    slots: Vec<Slot>,
    /// For each name, the first slot of each of its alternatives.
    starts: Vec<Vec<SlotId>>,
}

pub struct Grammar {
    productions: Productions,
    lengths: lengths::Tables,
    /// For each name.
    goals: Vec<Goal>,
}

impl Productions {
    fn new(names: Vec<Alternatives>) -> Self {
        let mut slots = Vec::new();
        let mut starts = vec![Vec::new(); names.len()];
        for (owner, alternatives) in names.into_iter().enumerate() {
            for symbols in alternatives {
                starts[owner].push(slots.len());
                let symbols = symbols.into_iter().map(Some).chain([None]);
                slots.extend(symbols.map(|symbol| Slot { owner, symbol }));
            }
        }
        Self { slots, starts }
    }

    fn name_at(&self, slot: SlotId) -> Option<NameId> {
        match self.slots[slot].symbol {
            Some(Symbol::Name(name)) => Some(name),
            _ => None,
        }
    }

    /// Empty unless a class stands there.
    fn class_at(&self, slot: SlotId) -> &[char] {
        match &self.slots[slot].symbol {
            Some(Symbol::Class(class)) => class,
            _ => &[],
        }
    }
}

impl Grammar {
    /// `None` if the lengths of its words follow no short pattern.
    pub fn new(names: Vec<Alternatives>) -> Option<Self> {
        let productions = Productions::new(names);
        let lengths = lengths::Tables::of(&productions)?;
        let goal = |name| Goal::new(&productions, &lengths, name);
        Some(Self {
            goals: (0..productions.starts.len()).map(goal).collect(),
            productions,
            lengths,
        })
    }

    pub fn names(&self) -> std::ops::Range<NameId> {
        0..self.goals.len()
    }

    pub fn lengths(&self, name: NameId) -> &Lengths {
        &self.lengths.of_names[name]
    }

    pub fn classes(&self) -> impl Iterator<Item = &[char]> {
        let slots = 0..self.productions.slots.len();
        slots.map(|slot| self.productions.class_at(slot))
    }
}
