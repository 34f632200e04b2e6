//! Ways to keep the rules that validators often have, and that no format states.

use super::shapes::Pattern;
use super::style::Manner;
use crate::format::model::{FieldId, Model, ROOT};

const SMALL_SPAN: i128 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concession {
    /// Each row's index names an earlier row, as a tree's array of parents does.
    Parents,
    /// Other numbers are small, as a limit on their sum or on the answer demands.
    SmallValues,
    /// Other numbers are all alike, so that no row can contradict another.
    PlainValues,
}

impl Concession {
    fn changes(self, model: &Model, field: FieldId) -> bool {
        let declared = &model.fields[field];
        let is_planned = model.sizes.contains(&field)
            || model.graphs.iter().any(|graph| graph.ends.contains(&field));
        declared.is_number()
            && declared.members.is_empty()
            && declared.scope != ROOT
            && !is_planned
            && model.indexed_size(field).is_some() == (self == Self::Parents)
    }

    pub(super) fn changes_anything(self, model: &Model) -> bool {
        (0..model.fields.len()).any(|field| self.changes(model, field))
    }

    /// How a field is drawn under it, which would otherwise be drawn by `pattern`.
    pub(super) fn manner(self, model: &Model, field: FieldId, pattern: Pattern) -> Option<Manner> {
        self.changes(model, field).then_some(match self {
            Self::Parents => Manner::Parents,
            Self::SmallValues => Manner::Values {
                pattern,
                span: SMALL_SPAN,
            },
            Self::PlainValues => Manner::Values { pattern, span: 0 },
        })
    }
}
