//! Widens what a few samples say least about, for when the careful format has found nothing.

use crate::format::infer::model::{Kind, Model};
use crate::format::infer::table::Table;

/// A number that was seen no more often than this has not shown its least value.
const FEW_SIGHTINGS: usize = 5;

pub fn bold(tightest: Model, table: &Table) -> Model {
    let mut model = super::careful(tightest, table);
    for field in model.ids() {
        let is_barely_seen = table.columns[field].measures.len() <= FEW_SIGHTINGS;
        let is_free = !model.is_listed_out(field) && !model.is_size(field);
        let field = &mut model.fields[field];
        if field.kind == Kind::Integer && is_barely_seen && is_free {
            field.low = field.low.min(1);
        }
        // Letters of both cases among punctuation are free text.
        let signs = [
            char::is_ascii_lowercase,
            char::is_ascii_uppercase,
            char::is_ascii_punctuation,
        ];
        if signs.iter().all(|sign| field.alphabet.iter().any(sign)) && is_barely_seen {
            field.alphabet.extend('!'..='~');
        }
    }
    model
}
