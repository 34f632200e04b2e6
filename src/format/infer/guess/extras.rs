//! Habits that are rare in statements, and so are worth looking for only where no validator would
//! refuse an input that breaks them.

use super::bounds::SHORT_WORD;
use crate::format::infer::draft::{CLASSES, Draft, Field, Kind};
use crate::format::infer::formula::FieldId;
use crate::format::infer::habit::{Habit, Relation, Spot};
use crate::format::infer::layout::Role;
use crate::format::infer::survey::Survey;
use std::collections::BTreeSet;

/// A longer word of a fixed length is data, not a date or a square of a board.
const MAX_PATTERN: i64 = 12;

pub fn candidates(draft: &Draft, survey: &Survey) -> Vec<Habit> {
    let of_field = |field: FieldId| match draft.fields[field].kind {
        _ if matches!(draft.fields[field].site.role, Role::Tag | Role::Counter) => Vec::new(),
        Kind::Integer => of_integer(draft, survey, field),
        Kind::Word => [lengths(draft, field), pattern(draft, survey, field)].concat(),
        Kind::Decimal { .. } => Vec::new(),
    };
    draft.ids().flat_map(of_field).collect()
}

fn of_integer(draft: &Draft, survey: &Survey, field: FieldId) -> Vec<Habit> {
    let Field {
        site, low, high, ..
    } = &draft.fields[field];
    let mut habits = Vec::new();
    if *low < 0 && *high > 0 {
        habits.push(Habit::NonZero(field));
    }
    if *low > 1 && !draft.is_size(field) {
        habits.push(Habit::Prime(field));
    }
    if site.is_element() && !site.is_in_alternative && low < high && !draft.is_grid(field) {
        habits.push(Habit::WholeMean(field));
        habits.extend((*low > 0).then_some(Habit::Multiples(field)));
        let mut known = draft.habits_of(field);
        let has_first = known.any(|it| {
            matches!(
                it,
                Habit::Cells {
                    spot: Spot::First,
                    ..
                }
            )
        });
        let first = survey.columns[field]
            .measures
            .first()
            .filter(|_| !has_first);
        habits.extend(first.map(|&first| Habit::Starts(field, first)));
    }
    habits
}

fn lengths(draft: &Draft, field: FieldId) -> Vec<Habit> {
    let is_free = |&word: &FieldId| {
        let own = &draft.fields[word];
        own.kind == Kind::Word && own.low < own.high && draft.fixed_to(word).is_none()
    };
    let earlier = draft.fields[field]
        .site
        .visible
        .iter()
        .copied()
        .rfind(is_free);
    let relations = [Relation::Equal, Relation::AtMost, Relation::AtLeast];
    let habits = |other| relations.map(|relation| Habit::Lengths(field, relation, other));
    earlier
        .filter(|_| is_free(&field))
        .into_iter()
        .flat_map(habits)
        .collect()
}

/// The characters at each place of words such as `23:59` and `e4`.
fn pattern(draft: &Draft, survey: &Survey, field: FieldId) -> Vec<Habit> {
    let Field { low, high, .. } = draft.fields[field];
    let is_lone = survey.columns[field].measures.len() == 1;
    let longest = if is_lone { SHORT_WORD } else { MAX_PATTERN };
    if low < high || high > longest || draft.is_grid(field) {
        return Vec::new();
    }
    let class_of = |character: char| {
        let class = CLASSES.into_iter().find(|class| class.contains(&character));
        class.unwrap_or(character..=character)
    };
    let mut classes = Vec::new();
    let mut habits = Vec::new();
    for place in 1..=high {
        let at_place = |word: &str| word.chars().nth(place as usize - 1);
        let seen = BTreeSet::from_iter(survey.words(field).filter_map(at_place));
        let Some((&least, &most)) = seen.first().zip(seen.last()) else {
            return Vec::new();
        };
        let class = class_of(least);
        if !class.contains(&most) {
            return Vec::new();
        }
        // The tens of an hour stop short of 9, and a board's files short of z.
        let first = if *class.start() == '0' {
            least.min('1')
        } else {
            *class.start()
        };
        habits.push(Habit::CharacterAt(field, place, (first..=most).collect()));
        classes.push(class);
    }
    classes.dedup();
    if classes.len() > 1 {
        habits
    } else {
        Vec::new()
    }
}
