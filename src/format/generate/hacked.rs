//! The recipes whose values are built against one of the subject's tables, sorts or hashes.

use super::Aim;
use super::edges::Skeleton;
use super::patterns::Pattern;
use super::recipe::{Fill, Recipe};
use super::shapes::tree;
use crate::format::model::{FieldId, Model, Notation, Role};
use crate::format::sizes::{self, Balance};
use crate::format::spec::Spec;
use crate::hacks::{Hack, Room, Sequence, thue_morse};
use crate::model::Entropy;

/// Where names cannot take the same values, so many are tried, each alone.
const MOST_NAMES_ALONE: usize = 2;

/// A name that may be a key, and the sequences that fit it.
struct Key {
    field: FieldId,
    sequences: Vec<Sequence>,
}

impl Recipe {
    /// None if the format leaves the hack no room at this size.
    pub fn against(hack: &Hack, spec: &Spec, aim: &Aim, entropy: &mut Entropy) -> Vec<Self> {
        let edges = tree(Skeleton::Random);
        let random = |_| Fill::Drawn(Pattern::Random);
        let plain = Self::new(spec, Balance::Deep, edges, entropy.word(), random);
        match hack {
            Hack::WrappingHash => Vec::from_iter(plain.with_colliding_words(aim)),
            _ => plain.with_colliding_keys(hack, aim),
        }
    }

    /// Each word is the opposite of the one before.
    fn with_colliding_words(&self, aim: &Aim) -> Option<Self> {
        let model = &*self.spec.model;
        let planned = sizes::plan(model, self.design.goal(model, aim));
        let is_long_word = |&field: &FieldId| {
            let letters = &model.fields[field];
            letters.role == Role::Written(Notation::Character)
                && sizes::run_length(model, &planned, letters.scope) >= thue_morse::BLOCK
        };
        let words = Vec::from_iter((0..model.fields.len()).filter(is_long_word));
        let recipe = self.with(|design| {
            for (index, &word) in words.iter().enumerate() {
                let is_opposite = index % 2 == 1;
                design.fills[word] = Fill::Drawn(Pattern::ThueMorse { is_opposite });
            }
        });
        (!words.is_empty()).then_some(recipe)
    }

    /// Nothing says which names are keys, and several may go into one table. So all of them get the
    /// same values, unless a rule holds them apart.
    fn with_colliding_keys(&self, hack: &Hack, aim: &Aim) -> Vec<Self> {
        let model = &*self.spec.model;
        let keys = self.keys(hack, aim);
        let is_tied = |key: &Key| keys.iter().any(|other| model.ties(key.field, other.field));
        let groups: Vec<&[Key]> = if keys.iter().any(is_tied) {
            keys.chunks(1).take(MOST_NAMES_ALONE).collect()
        } else {
            vec![&keys]
        };
        let mut recipes = Vec::new();
        for group in groups {
            let variants = group.iter().map(|key| key.sequences.len()).max();
            recipes.extend((0..variants.unwrap_or(0)).map(|variant| {
                self.with(|design| {
                    for Key { field, sequences } in group {
                        let sequence = sequences[variant % sequences.len()];
                        design.fills[*field] = Fill::Drawn(Pattern::Built(sequence));
                    }
                })
            }));
        }
        recipes
    }

    fn keys(&self, hack: &Hack, aim: &Aim) -> Vec<Key> {
        let model = &*self.spec.model;
        let planned = sizes::plan(model, self.design.goal(model, aim));
        let may_be_key = |&field: &FieldId| {
            let declared = &model.fields[field];
            model.is_free_number(field)
                && declared.places() == 0
                && declared.trend.is_none_or(|trend| trend.is_rising)
        };
        let key = |field: FieldId| {
            let declared = &model.fields[field];
            let room = Room {
                count: sizes::rows_in_a_test(model, &planned, declared.scope),
                values: planned[field].low..=planned[field].high,
                // A key that comes again at once is found at once.
                is_distinct: declared.trend.is_some()
                    || model.distinct.iter().any(|rule| rule.fields == [field]),
            };
            let sequences = hack.sequences(&room);
            (!sequences.is_empty()).then_some(Key { field, sequences })
        };
        let fields = (0..model.fields.len()).filter(may_be_key);
        fields.filter_map(key).collect()
    }
}

impl Model {
    /// Whether some rule is on both of two different fields.
    fn ties(&self, one: FieldId, other: FieldId) -> bool {
        let mut rules = self
            .rules
            .iter()
            .map(|rule| self.dependencies(rule.parts()));
        let mut together = self.distinct.iter().map(|rule| &rule.fields);
        one != other
            && (rules.any(|fields| fields.contains(&one) && fields.contains(&other))
                || together.any(|fields| fields.contains(&one) && fields.contains(&other)))
    }
}
