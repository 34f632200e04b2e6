//! Widens ranges and alphabets only as far as statements nearly always allow.

use super::evidence::{TELLING_RUN, is_believable, is_covered};
use super::round_up;
use crate::format::infer::model::{CLASSES, Field, Kind, Model};
use crate::format::infer::rule::{Rule, Shape};
use crate::format::infer::table::Table;
use crate::format::infer::term::FieldId;
use std::collections::BTreeSet;

/// So many different characters of a class stand for all of it.
const MEMBERS_OF_A_WHOLE_CLASS: usize = 6;
/// Two words are seldom as long as each other by chance.
const TELLING_LENGTHS: usize = 2;

pub fn careful(mut model: Model, table: &Table) -> Model {
    let is_kept = |rule: &&Rule| is_believable(&model, table, rule);
    model.rules = model.rules.iter().filter(is_kept).cloned().collect();
    for field in model.ids() {
        let sightings = table.columns[field].measures.len();
        if !model.is_listed_out(field) && !is_range_complete(&model, field, sightings) {
            model.fields[field].low = careful_low(&model, field, sightings);
            model.fields[field].high = careful_high(&model, field);
        }
        complete_classes(&mut model.fields[field].alphabet);
    }
    model
}

fn is_range_complete(model: &Model, field: FieldId, sightings: usize) -> bool {
    let Field {
        kind, low, high, ..
    } = model.fields[field];
    if low == high {
        // Nothing but different lengths can show that an input runs to the end of the file.
        if model.runs_to_end_of_file(field) {
            return true;
        }
        return sightings
            >= if kind == Kind::Word {
                TELLING_LENGTHS
            } else {
                TELLING_RUN
            };
    }
    let is_flag = low == 0 && high == 1 && model.fields[field].site.is_element();
    (is_flag || is_covered(low, high, sightings)) && !model.is_size(field) && !model.is_index(field)
}

/// Shrinking drives values down to this, so it passes 1 only where an example does.
fn careful_low(model: &Model, field: FieldId, sightings: usize) -> i64 {
    let Field {
        kind, low, high, ..
    } = model.fields[field];
    // Samples tend to show the least value of the main number: where that is 2, half forbid 1.
    let is_main = field == 0 && !model.is_size(field);
    let counts_nodes = [Shape::Connected, Shape::Simple]
        .into_iter()
        .flat_map(|shape| model.graphs(shape))
        .any(|graph| graph.nodes == field);
    let is_only_clue = model.fields.len() == 1 && sightings == 1;
    match kind {
        _ if low < 0 => low.min(-round_up(low.saturating_neg().max(high))),
        Kind::Decimal { .. } => low,
        Kind::Integer if is_only_clue || (is_main && low == 2) => low,
        Kind::Integer if counts_nodes => low.min(2),
        _ => low.min(1),
    }
}

fn careful_high(model: &Model, field: FieldId) -> i64 {
    let Field { low, high, .. } = model.fields[field];
    match model.ceiling(field) {
        Some(ceiling) if model.is_index(field) && !model.is_size(field) => ceiling.max(high),
        _ if high < 0 => high,
        _ => round_up(high.max(low.saturating_neg())),
    }
}

/// Where one class is used freely, so is any other that appears.
fn complete_classes(alphabet: &mut BTreeSet<char>) {
    let members = CLASSES.map(|class| alphabet.range(class).count());
    if members
        .iter()
        .any(|&count| count >= MEMBERS_OF_A_WHOLE_CLASS)
    {
        let present = CLASSES
            .into_iter()
            .zip(members)
            .filter(|&(_, count)| count > 0);
        alphabet.extend(present.flat_map(|(class, _)| class));
    }
}
