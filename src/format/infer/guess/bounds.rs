//! The steps by which a field's range and alphabet may widen, each with the weight of going past it.

use super::evidence::{SURE, TELLING_RUN, Weight, is_code, is_covered};
use crate::format::infer::draft::{CLASSES, Draft, Field, Kind, round_up};
use crate::format::infer::formula::FieldId;
use crate::format::infer::habit::{Habit, Shape};
use crate::format::infer::layout::Role;
use crate::format::infer::survey::Survey;
use std::collections::BTreeSet;

/// So many different characters of a class stand for all of it.
const MEMBERS_OF_A_WHOLE_CLASS: usize = 6;
/// So few may be the directions of a move, or the like.
const MEMBERS_OF_A_CODE: usize = 4;
/// One word that is this short has a syntax of its own, as a square of a chessboard has.
pub const SHORT_WORD: i64 = 3;

/// A bound, and the weight of passing it.
type Step = (i64, Weight);

pub fn steps(draft: &Draft, survey: &Survey, field: FieldId) -> Vec<(Habit, Weight)> {
    let own = &draft.fields[field];
    if own.site.role == Role::Tag || draft.is_listed_out(field) {
        return Vec::new();
    }
    let measures = &survey.columns[field].measures;
    let (mut lows, mut highs) = (lows(draft, field, measures.len()), highs(draft, field));
    if let Some(weight) = weight_of_whole_range(draft, field, measures.len()) {
        lows.push((own.low, weight));
        highs.push((own.high, weight));
    }
    if let Some((least, weight)) = shared_digits(own, measures) {
        lows.push((least, weight));
        highs.push((least.saturating_mul(10) - 1, weight));
    }
    let mut steps = Vec::new();
    if draft.fixed_to(field).is_none() {
        lows.retain(|&(least, _)| least <= own.low);
        highs.retain(|&(most, _)| most >= own.high);
        steps.extend(heaviest(lows).map(|(least, weight)| (Habit::Least(field, least), weight)));
        steps.extend(heaviest(highs).map(|(most, weight)| (Habit::Most(field, most), weight)));
    }
    if own.kind == Kind::Word {
        let habit = |(alphabet, weight)| (Habit::Alphabet(field, alphabet), weight);
        let mut seen = own.alphabet.clone();
        for habit in draft.habits_of(field) {
            if let Habit::CharacterAt(_, _, set) = habit {
                seen.extend(set);
            }
        }
        let has_pattern = seen != own.alphabet;
        let sets = if has_pattern {
            vec![(seen, SURE)]
        } else {
            alphabets(draft, &seen)
        };
        steps.extend(sets.into_iter().map(habit));
    }
    steps
}

/// One step for each bound.
fn heaviest(mut steps: Vec<Step>) -> impl Iterator<Item = Step> {
    steps.sort_by(|one, other| other.cmp(one));
    steps.dedup_by_key(|step| step.0);
    steps.into_iter()
}

/// Samples often show a number's least value, and where that is 2 or 3 they mean it.
fn lows(draft: &Draft, field: FieldId, sightings: usize) -> Vec<Step> {
    let Field {
        site,
        kind,
        low,
        high,
        ..
    } = &draft.fields[field];
    let low = *low;
    let if_shown = |bound: i64, shown, unshown| (bound, if low == bound { shown } else { unshown });
    let counts_nodes = draft.graphs(Shape::Any).any(|graph| graph.nodes == field);
    let is_count = |other: &FieldId| {
        let own = &draft.fields[*other];
        draft.is_size(*other) && !draft.counts_tests(*other) && own.site.role == Role::Scalar
    };
    let is_main_size = *kind == Kind::Integer && draft.ids().find(is_count) == Some(field);
    let mut steps = match kind {
        _ if low < 0 => return vec![(low, 2), (-round_up(low.saturating_neg().max(*high)), SURE)],
        Kind::Decimal { .. } => return vec![(low, SURE)],
        _ if site.role == Role::Counter || draft.counts_tests(field) => Vec::new(),
        Kind::Word => vec![(low, 4), if_shown(2, 35, 15)],
        _ if site.is_element() => vec![(low, 1)],
        _ if counts_nodes || is_main_size => {
            vec![(low, 4), if_shown(3, 25, 12), if_shown(2, 55, 28)]
        }
        _ if draft.fields.len() == 1 && sightings == 1 => vec![(low, 20), if_shown(2, 45, 25)],
        _ if field == 0 => vec![(low, 5), if_shown(2, 45, 20)],
        _ => vec![(low, 3), (2, 10)],
    };
    let is_beside_a_zero = draft.ids().any(|other| {
        let other_site = &draft.fields[other].site;
        draft.fields[other].low == 0
            && draft.fields[other].kind == Kind::Integer
            && other_site.repeats == site.repeats
            && other_site.is_array() == site.is_array()
            && !draft.is_size(other)
    });
    let one = match kind {
        Kind::Word => SURE,
        _ if draft.is_size(field) || draft.is_index(field) || site.role == Role::Counter => SURE,
        _ if is_beside_a_zero => 25,
        _ => 70,
    };
    steps.extend([(1, one), (0, SURE)]);
    steps
}

fn highs(draft: &Draft, field: FieldId) -> Vec<Step> {
    let Field { low, high, .. } = draft.fields[field];
    if high < 0 {
        return vec![(high, SURE)];
    }
    if follows_a_size(draft, field) {
        return Vec::new();
    }
    let usual = round_up(high.max(low.saturating_neg()));
    // A sample with just 100 or 999 in it is the statement's limit, more often than not.
    let is_limit = [usual, usual - 1].contains(&high) || (high == 10 && has_only_digits(draft));
    // A larger size or element makes a longer run, and seldom a new case.
    let Field { site, kind, .. } = &draft.fields[field];
    let is_lone_value = *kind == Kind::Integer && !draft.is_size(field) && !site.is_element();
    let mut steps = vec![(high, if is_limit { 50 } else { 2 }), (10, 4)];
    steps.extend(match is_lone_value {
        true => vec![(usual, 20), (usual.saturating_mul(10), SURE)],
        false => vec![(usual, SURE)],
    });
    steps
}

/// Whether the input is a few numbers, none of which was seen above 10.
fn has_only_digits(draft: &Draft) -> bool {
    let is_small = |field: &Field| field.high <= 10 && !field.site.is_element();
    draft.fields.len() > 1 && draft.fields.iter().all(is_small)
}

/// Whether a field goes as high as some size lets it.
fn follows_a_size(draft: &Draft, field: FieldId) -> bool {
    draft.is_index(field) && !draft.is_size(field)
}

/// If the samples may have shown all the values that there are.
fn weight_of_whole_range(draft: &Draft, field: FieldId, sightings: usize) -> Option<Weight> {
    let Field {
        kind, low, high, ..
    } = &draft.fields[field];
    if low < high {
        let is_free = !draft.is_size(field) && !draft.is_index(field);
        let is_whole = is_code(draft, field, sightings) || is_covered(*low, *high, sightings);
        return (is_whole && is_free).then_some(SURE);
    }
    match (kind, sightings) {
        // Nothing but different lengths can show that an input runs to the end of the file.
        _ if draft.runs_to_end_of_file(field) => Some(SURE),
        // Two words are seldom as long as each other by chance.
        (Kind::Word, 2..) | (_, TELLING_RUN..) => Some(SURE),
        (Kind::Word, _) if *high <= SHORT_WORD => Some(50),
        (_, 3..) => Some(15),
        _ => None,
    }
}

/// The least number with as many digits as every value has, as years do, and the weight of that.
fn shared_digits(field: &Field, measures: &[i64]) -> Option<Step> {
    let least = 10_i64.pow(field.low.checked_ilog10()?);
    let is_shared = field.kind == Kind::Integer && field.high / 10 < least && least >= 100;
    let weight = match BTreeSet::from_iter(measures).len() {
        0 | 1 => 5,
        2 => 20,
        _ => 50,
    };
    is_shared.then_some((least, weight))
}

fn alphabets(draft: &Draft, seen: &BTreeSet<char>) -> Vec<(BTreeSet<char>, Weight)> {
    let members = CLASSES.map(|class| seen.range(class).count());
    // The words of one input are mostly of one kind, so the others may make up for a few letters.
    let all = BTreeSet::from_iter(
        draft
            .fields
            .iter()
            .flat_map(|field| &field.alphabet)
            .copied(),
    );
    let is_whole = |(class, own): (_, usize)| {
        own > MEMBERS_OF_A_CODE && all.range(class).count() >= MEMBERS_OF_A_WHOLE_CLASS
    };
    if !CLASSES.into_iter().zip(members).any(is_whole) {
        return vec![(seen.clone(), SURE)];
    }
    // Where one class is used freely, so is any other that appears.
    let present = CLASSES
        .into_iter()
        .zip(members)
        .filter(|&(_, count)| count > 0);
    let mut classes = seen.clone();
    classes.extend(present.flat_map(|(class, _)| class));
    // Letters of both cases among punctuation are free text.
    let signs = [
        char::is_ascii_lowercase,
        char::is_ascii_uppercase,
        char::is_ascii_punctuation,
    ];
    let is_free_text = signs.iter().all(|sign| seen.iter().any(sign));
    vec![
        (seen.clone(), 2),
        (classes, if is_free_text { 20 } else { SURE }),
    ]
}

/// Makes the nearest steps among a draft's habits the bounds and the alphabets of its fields.
pub fn absorb(draft: &mut Draft) {
    for field in draft.ids() {
        let (mut low, mut high, mut alphabet) = (None, None, None);
        draft.habits.retain(|habit| {
            match habit {
                _ if habit.subject() != field => return true,
                Habit::Least(_, least) => low = low.max(Some(*least)),
                Habit::Most(_, most) => high = Some(high.unwrap_or(i64::MAX).min(*most)),
                // They come the narrowest first.
                Habit::Alphabet(_, set) => _ = alphabet.get_or_insert_with(|| set.clone()),
                _ => return true,
            }
            false
        });
        if draft.is_listed_out(field) {
            continue;
        }
        let own = &draft.fields[field];
        let high = high.unwrap_or_else(|| {
            draft
                .ceiling(field)
                .unwrap_or(round_up(own.high))
                .max(own.high)
        });
        let own = &mut draft.fields[field];
        own.low = low.unwrap_or(own.low.min(1));
        own.high = high;
        own.alphabet
            .extend(alphabet.unwrap_or_else(|| ('!'..='~').collect()));
    }
}
