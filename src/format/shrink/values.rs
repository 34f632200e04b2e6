//! The passes that make values simpler, and leave the sizes alone.

use super::edit;
use crate::format::model::{Field, FieldId};
use crate::format::revision::Revision;
use crate::format::spec::Instance;
use crate::format::table::Cell;
use crate::reduce::{Edits, halvings};
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

/// Values of one name that are worked on one by one.
const MAX_CELLS: usize = 400;
const MAX_STRETCHES: usize = 62;
/// Ranking more values than this would hardly shorten them.
const MAX_RANKED: usize = 100_000;
/// An input of this few numbers can afford to try every small value, which halving steps over.
const FEW_NUMBERS: usize = 3;
const SMALL_VALUES: i128 = 100;

/// The fields that are neither sizes nor totals, and that have values here.
fn free_fields(instance: &Instance) -> impl Iterator<Item = FieldId> + Clone {
    let model = instance.model();
    (0..model.fields.len()).filter(move |field| {
        model.fields[*field].total().is_none()
            && !model.sizes.contains(field)
            && rows(instance, *field) > 0
    })
}

fn numbers(instance: &Instance) -> impl Iterator<Item = FieldId> + Clone {
    free_fields(instance).filter(|&field| instance.model().fields[field].is_number())
}

fn rows(instance: &Instance, field: FieldId) -> usize {
    instance.table().columns[field].len()
}

/// A whole one, as a field stores it.
fn unit(field: &Field) -> i128 {
    10_i128.pow(field.places())
}

/// Maps values to their ranks on each side of zero, which keeps signs, order and ties.
#[derive(Clone, Default)]
struct Ranking {
    order: Rc<[i128]>,
}

impl Ranking {
    fn new(values: impl Iterator<Item = i128>) -> Option<Self> {
        let mut known = BTreeSet::from([0]);
        for value in values {
            known.insert(value);
            if known.len() > MAX_RANKED {
                return None;
            }
        }
        Some(Self {
            order: known.into_iter().collect(),
        })
    }

    fn of(&self, value: i128) -> i128 {
        let below = |value: i128| self.order.partition_point(|&other| other < value) as i128;
        below(value) - below(0)
    }
}

/// Ranks the values under one bound, such as the nodes in use, and lowers the bound to match.
pub fn renumber(instance: &Instance) -> Edits<'_, Instance> {
    const MAX_BOUNDS: usize = 8;
    let model = instance.model();
    let bounds = (0..model.fields.len()).filter(|&field| model.fields[field].is_number());
    let cells = bounds.flat_map(|field| {
        (0..rows(instance, field).min(MAX_BOUNDS)).map(move |row| Cell { field, row })
    });
    Box::new(cells.map(move |bound| edit(move || renumbered(instance, bound))))
}

fn renumbered(instance: &Instance, bound: Cell) -> Option<Instance> {
    let model = instance.model();
    let mut revision = Revision::of(instance);
    let references = model.references_to(bound.field).into_iter();
    let stretches: Vec<_> = references
        .map(|field| (field, revision.rows_under(bound, model.fields[field].scope)))
        .collect();
    let values = || {
        stretches
            .iter()
            .flat_map(|(field, rows)| instance.table().columns[*field].values(rows.clone()))
    };
    let highest = values().max()?;
    let rank = Ranking::new(values())?;
    // Values that count from 0 need a bound that is one higher.
    let margin = stretches
        .iter()
        .map(|(field, _)| 1 - model.first_item(*field))
        .max()?;
    revision.set(bound, rank.of(highest) + margin);
    for (field, rows) in stretches {
        let rank = rank.clone();
        revision.change(field, rows, move |_, value| rank.of(value));
    }
    revision.apply()
}

/// One way to simplify many numbers at once.
#[derive(Clone, Copy)]
enum Simplification {
    Rank,
    Divide(i128),
    /// Moves the least to 1.
    Shift,
    DropDecimals,
}

/// Simplifies all numbers alike, and then each name alone.
pub fn whole_fields(instance: &Instance) -> Edits<'_, Instance> {
    use Simplification::*;
    const ALL: [Simplification; 6] = [
        Rank,
        DropDecimals,
        Shift,
        Divide(1000),
        Divide(10),
        Divide(2),
    ];
    let groups = [numbers(instance).collect()]
        .into_iter()
        .chain(numbers(instance).map(|field| vec![field]));
    Box::new(groups.flat_map(move |fields: Vec<_>| {
        ALL.map(|way| {
            let fields = fields.clone();
            edit(move || simplified(instance, &fields, way))
        })
    }))
}

fn simplified(instance: &Instance, fields: &[FieldId], way: Simplification) -> Option<Instance> {
    let values = || {
        fields
            .iter()
            .flat_map(|&field| instance.table().columns[field].values(0..usize::MAX))
    };
    let least = values().min()?;
    let rank = match way {
        Simplification::Rank => Ranking::new(values())?,
        _ => Ranking::default(),
    };
    let mut revision = Revision::of(instance);
    for &field in fields {
        let unit = unit(&instance.model().fields[field]);
        let rank = rank.clone();
        revision.change_all(field, move |value| match way {
            Simplification::Rank => rank.of(value) * unit,
            Simplification::Divide(divisor) => (value + value.signum() * (divisor - 1)) / divisor,
            Simplification::Shift => value - least + unit,
            Simplification::DropDecimals => value - value % unit,
        });
    }
    revision.apply()
}

/// The two simplest values of a field.
fn simplest(field: &Field) -> [i128; 2] {
    match field.members[..] {
        [first, second, ..] if !field.is_number() => [first, second],
        _ => [0, unit(field)].map(|value| field.range.clamp(value)),
    }
}

fn replaced(
    instance: &Instance,
    field: FieldId,
    rows: Range<usize>,
    value: i128,
) -> Option<Instance> {
    if instance.table().columns[field]
        .values(rows.clone())
        .all(|old| old == value)
    {
        return None;
    }
    let mut revision = Revision::of(instance);
    revision.change(field, rows, move |_, _| value);
    revision.apply()
}

/// Sets all of a name's values to a simple one, then each half of them, and so on.
pub fn flatten(instance: &Instance) -> Edits<'_, Instance> {
    Box::new(free_fields(instance).flat_map(move |field| {
        let rows = rows(instance, field);
        let stretches = std::iter::once(0..rows).chain(halvings(rows).take(MAX_STRETCHES));
        stretches.flat_map(move |stretch| {
            simplest(&instance.model().fields[field]).map(|value| {
                let stretch = stretch.clone();
                edit(move || replaced(instance, field, stretch, value))
            })
        })
    }))
}

/// Offers each value its targets, alone and then together with its equals.
fn retarget<'a>(
    instance: &'a Instance,
    fields: impl Iterator<Item = FieldId> + 'a,
    targets: impl Fn(&Field, i128) -> Vec<i128> + Copy + 'a,
) -> Edits<'a, Instance> {
    Box::new(fields.flat_map(move |field| {
        let declared = &instance.model().fields[field];
        let cells = instance.table().columns[field]
            .values(0..MAX_CELLS)
            .enumerate();
        cells.flat_map(move |(row, value)| {
            let is_simpler = move |&target: &i128| {
                declared.range.contains(target)
                    && (target.abs() < value.abs() || (value < 0 && target == -value))
            };
            targets(declared, value)
                .into_iter()
                .filter(is_simpler)
                .flat_map(move |target| {
                    [
                        edit(move || replaced(instance, field, row..row + 1, target)),
                        edit(move || replaced_with_equals(instance, Cell { field, row }, target)),
                    ]
                })
        })
    }))
}

/// Only the first of several equal values does this, since the rest would repeat it.
fn replaced_with_equals(instance: &Instance, cell: Cell, target: i128) -> Option<Instance> {
    let model = instance.model();
    let value = instance.table().get(cell)?;
    let alike = free_fields(instance)
        .filter(|&field| model.fields[field].role == model.fields[cell.field].role);
    let mut equals = alike.clone().flat_map(|field| {
        let cells = instance.table().columns[field]
            .values(0..MAX_CELLS)
            .enumerate();
        cells
            .filter(move |&(_, other)| other == value)
            .map(move |(row, _)| Cell { field, row })
    });
    if equals.next() != Some(cell) || equals.next().is_none() {
        return None;
    }
    let mut revision = Revision::of(instance);
    for field in alike {
        revision.change_all(field, move |old| if old == value { target } else { old });
    }
    revision.apply()
}

/// Tries values with fewer digits.
pub fn shorten(instance: &Instance) -> Edits<'_, Instance> {
    let count: usize = numbers(instance).map(|field| rows(instance, field)).sum();
    let small_values = if count <= FEW_NUMBERS {
        SMALL_VALUES
    } else {
        3
    };
    retarget(instance, numbers(instance), move |field, value| {
        let unit = unit(field);
        if (0..10 * unit).contains(&value) && value % unit == 0 && count > FEW_NUMBERS {
            return Vec::new();
        }
        let small = (0..small_values).map(|small| field.range.clamp(small * unit));
        let rounded = (1..=field.places())
            .rev()
            .map(|places| value - value % 10_i128.pow(places));
        let all_nines = 10_i128.pow(value.unsigned_abs().max(1).ilog10()) - 1;
        let shorter = [-unit, value.abs(), value / 10, all_nines * value.signum()];
        small.chain(rounded).chain(shorter).collect()
    })
}

/// Closes in on the lowest value of each that still fails.
pub fn lower(instance: &Instance) -> Edits<'_, Instance> {
    const FIRST_MEMBERS: usize = 3;
    retarget(instance, free_fields(instance), |field, value| {
        if !field.members.is_empty() {
            return field.members.iter().copied().take(FIRST_MEMBERS).collect();
        }
        let floor = field.range.clamp(0);
        let round = 10_i128.pow(value.unsigned_abs().max(1).ilog10()) * value.signum();
        let steps = std::iter::successors(Some(value - floor), |step| Some(step / 2))
            .take_while(|&step| step != 0);
        [floor, round]
            .into_iter()
            .chain(steps.skip(1).map(|step| value - step))
            .chain([value - 2 * value.signum()])
            .collect()
    })
}
