//! The passes that take items out of an input.

use super::contraction::Contraction;
use super::edit;
use crate::format::cut::{Cut, References};
use crate::format::expr::{Expr, Operator};
use crate::format::model::FieldId;
use crate::format::revision::Revision;
use crate::format::spec::Instance;
use crate::format::table::Cell;
use crate::reduce::{Edit, Edits, halvings};
use std::ops::Range;
use std::rc::Rc;

/// Rows of one size that are cut. An input with more has its outer counts cut first.
const MAX_CELLS: usize = 40;
/// Up to this many parts, each is cut in turn. Of finer ones, only the first and the last are.
const COARSE_PARTS: usize = 8;
/// A run on an input this short costs about as much as any.
const CHEAP_BYTES: usize = 10_000;
const MAX_SMALL_CUTS: usize = 300;
/// The longest run of which every two items are cut together, as a bracket and its match must be.
const MAX_PAIRED: usize = 16;

/// Something that counts items, and the ways in which they can be taken out.
struct Counter<'a> {
    instance: &'a Instance,
    cell: Cell,
    items: usize,
    ways: Vec<Way>,
}

#[derive(Clone, Copy)]
enum Way {
    Cut(References),
    Interleaved,
    Contract(Contraction),
}

fn counters(instance: &Instance) -> Vec<Rc<Counter<'_>>> {
    let model = instance.model();
    let mut counters = Vec::new();
    for &field in &model.sizes {
        let ways = ways_to_cut(instance, field);
        for (row, size) in instance.table().columns[field]
            .values(0..MAX_CELLS)
            .enumerate()
        {
            let cell = Cell { field, row };
            for contraction in Contraction::all_under(instance, cell) {
                let ways = vec![Way::Contract(contraction)];
                counters.push(Rc::new(Counter {
                    instance,
                    cell,
                    items: contraction.edges(instance).len(),
                    ways,
                }));
            }
            if let Ok(items) = usize::try_from(size)
                && size > model.fields[field].range.low
            {
                counters.push(Rc::new(Counter {
                    instance,
                    cell,
                    items,
                    ways: ways.clone(),
                }));
            }
        }
    }
    counters
}

fn ways_to_cut(instance: &Instance, size: FieldId) -> Vec<Way> {
    let model = instance.model();
    let mut ways = Vec::new();
    if !model.references_to(size).is_empty() {
        // Dropping comes first, since it saves the most and leaves the rest as it was.
        ways.extend([References::Dropped, References::Renumbered].map(Way::Cut));
    } else if !instance.reading.links.is_empty() {
        ways.push(Way::Cut(References::Dropped));
    }
    ways.push(Way::Cut(References::Kept));
    let is_product = |scope: usize| {
        matches!(
            model.scopes[scope].count,
            Expr::Binary(Operator::Multiply, ..)
        )
    };
    if model.counted_by(size).any(is_product) {
        ways.push(Way::Interleaved);
    }
    ways
}

impl<'a> Counter<'a> {
    fn revision(&self, way: Way, items: Range<usize>) -> Option<Revision<'a>> {
        let mut revision = Revision::of(self.instance);
        let cut = Cut::new(self.cell, items);
        match way {
            Way::Cut(references) => revision.cut(&Cut { references, ..cut }),
            Way::Interleaved => revision.cut(&Cut {
                is_interleaved: true,
                ..cut
            }),
            Way::Contract(contraction) => contraction.apply(&mut revision, cut.items)?,
        }
        Some(revision)
    }

    fn edits(self: Rc<Self>, items: Range<usize>) -> impl Iterator<Item = Edit<'a, Instance>> {
        self.ways.clone().into_iter().map(move |way| {
            let counter = Rc::clone(&self);
            let items = items.clone();
            edit(move || counter.revision(way, items)?.apply())
        })
    }
}

/// Gives every counter its turn at one level before any has the next, so that one that cannot be
/// cut does not hold up the rest.
fn by_level<'a>(
    counters: Vec<Rc<Counter<'a>>>,
    parts: fn(usize, u32) -> Vec<Range<usize>>,
) -> impl Iterator<Item = (Rc<Counter<'a>>, Range<usize>)> {
    let turns = (0..usize::BITS).flat_map(move |level| {
        counters
            .clone()
            .into_iter()
            .map(move |counter| (counter, level))
    });
    turns.flat_map(move |(counter, level)| {
        parts(counter.items, level)
            .into_iter()
            .map(move |items| (Rc::clone(&counter), items))
    })
}

/// The counters that are not one of many, and so may count much of the input.
fn main_counters(instance: &Instance) -> Vec<Rc<Counter<'_>>> {
    let mut counters = counters(instance);
    counters.retain(|counter| instance.table().columns[counter.cell.field].len() <= COARSE_PARTS);
    counters
}

/// Withholds a candidate that is both costly to run and longer than this.
fn at_most(bytes: usize, build: Edit<'_, Instance>) -> Edit<'_, Instance> {
    edit(move || build().filter(|candidate| candidate.bytes() <= bytes.max(CHEAP_BYTES)))
}

/// Keeps the first or last 1, 2, 4 and so on, where that shortens the whole input about in step.
pub fn keep_few(instance: &Instance) -> Edits<'_, Instance> {
    const SLACK: usize = 4;
    let cuts = by_level(main_counters(instance), |items, level| match 1 << level {
        kept if kept < items / 2 => vec![kept..items, 0..items - kept],
        _ => Vec::new(),
    });
    Box::new(cuts.flat_map(move |(counter, items)| {
        let share = instance.bytes() / (counter.items / (counter.items - items.len()));
        counter
            .edits(items)
            .map(move |build| at_most(SLACK * share, build))
    }))
}

/// The large cuts that save enough to pay for their runs.
pub fn gainful_parts(instance: &Instance) -> Edits<'_, Instance> {
    let most_bytes = instance.bytes() - instance.bytes() / (2 * COARSE_PARTS);
    let cuts = by_level(main_counters(instance), |items, level| match 1 << level {
        ..COARSE_PARTS => large_ranges(items, level),
        _ => Vec::new(),
    });
    let edits = cuts.flat_map(|(counter, items)| counter.edits(items));
    Box::new(edits.map(move |build| at_most(most_bytes, build)))
}

/// Shortens all the words or tests that one name counts, at once.
pub fn every_run(instance: &Instance) -> Edits<'_, Instance> {
    const DIVISORS: [i128; 2] = [i128::MAX, 2];
    let sizes = instance
        .model()
        .sizes
        .iter()
        .filter(|&&size| instance.table().columns[size].len() > 1);
    Box::new(sizes.flat_map(move |&size| {
        DIVISORS.map(|divisor| {
            edit(move || {
                let mut revision = Revision::of(instance);
                revision.change_all(size, move |value| value / divisor);
                revision.apply()
            })
        })
    }))
}

/// The halves of `items` at level 0, the quarters at level 1, and so on.
fn large_ranges(items: usize, level: u32) -> Vec<Range<usize>> {
    let Some(parts) = 2_usize
        .checked_pow(level + 1)
        .filter(|&parts| level == 0 || parts / 2 < items)
    else {
        return Vec::new();
    };
    let width = items.div_ceil(parts).max(1);
    if parts > COARSE_PARTS {
        return vec![items - width..items, 0..width];
    }
    let ends = (1..=items).rev().step_by(width);
    let mut ranges: Vec<_> = ends.map(|end| end.saturating_sub(width)..end).collect();
    // A size may have to be a power of three.
    if level == 0 && items > 1 && 3_usize.pow(items.ilog(3)) == items {
        ranges.extend([items / 3..items, 0..items / 3 * 2]);
    }
    ranges
}

pub fn large_parts(instance: &Instance) -> Edits<'_, Instance> {
    let cuts = by_level(counters(instance), large_ranges);
    Box::new(cuts.flat_map(|(counter, items)| counter.edits(items)))
}

pub fn small_parts(instance: &Instance) -> Edits<'_, Instance> {
    Box::new(counters(instance).into_iter().flat_map(|counter| {
        let ranges = halvings(counter.items).take(MAX_SMALL_CUTS);
        ranges.flat_map(move |items| Rc::clone(&counter).edits(items))
    }))
}

/// Applies several cuts at once.
fn together(instance: &Instance, cuts: Vec<Cut>) -> Edit<'_, Instance> {
    edit(move || {
        let mut revision = Revision::of(instance);
        cuts.iter().for_each(|cut| revision.cut(cut));
        revision.apply()
    })
}

fn plain_counters(instance: &Instance) -> impl Iterator<Item = Rc<Counter<'_>>> {
    counters(instance)
        .into_iter()
        .filter(|counter| matches!(counter.ways[0], Way::Cut(_)))
}

/// Keeps a square a square, and words of one length alike.
pub fn equal_sizes(instance: &Instance) -> Edits<'_, Instance> {
    let mut counters: Vec<_> = plain_counters(instance).collect();
    counters.sort_by_key(|counter| std::cmp::Reverse(counter.items));
    let mut edits = Vec::new();
    for equals in counters
        .chunk_by(|one, other| one.items == other.items)
        .filter(|equals| equals.len() > 1)
    {
        for items in (0..usize::BITS).flat_map(|level| large_ranges(equals[0].items, level)) {
            let cuts = equals
                .iter()
                .map(|counter| Cut::new(counter.cell, items.clone()));
            edits.push(together(instance, cuts.collect()));
        }
    }
    Box::new(edits.into_iter())
}

/// Keeps brackets balanced, and a count's parity.
pub fn pairs(instance: &Instance) -> Edits<'_, Instance> {
    Box::new(plain_counters(instance).flat_map(move |counter| {
        let Counter { cell, items, .. } = *counter;
        let reach = if items <= MAX_PAIRED { items } else { 1 };
        let pairs =
            (1..=reach).flat_map(move |gap| (gap..items).map(move |second| [second, second - gap]));
        let cuts = move |pair: [usize; 2]| pair.map(|item| Cut::new(cell, item..item + 1)).to_vec();
        pairs
            .take(MAX_SMALL_CUTS)
            .map(move |pair| together(instance, cuts(pair)))
    }))
}

/// Cuts an item and adds its value to the one before, which keeps a sum.
pub fn merges(instance: &Instance) -> Edits<'_, Instance> {
    let model = instance.model();
    let short = plain_counters(instance).filter(|counter| counter.items <= MAX_PAIRED);
    Box::new(short.flat_map(move |counter| {
        let Counter { cell, items, .. } = *counter;
        let fields = model
            .counted_by(cell.field)
            .flat_map(|scope| &model.scopes[scope].fields);
        let numbers = fields
            .filter(|&field| model.fields[*field].is_number() && !model.sizes.contains(field));
        numbers.flat_map(move |&field| {
            (1..items).map(move |item| edit(move || merged(instance, cell, field, item)))
        })
    }))
}

fn merged(instance: &Instance, size: Cell, field: FieldId, item: usize) -> Option<Instance> {
    let mut revision = Revision::of(instance);
    let row = revision
        .rows_under(size, instance.model().fields[field].scope)
        .nth(item)?;
    let moved = instance.table().get(Cell { field, row })?;
    revision.cut(&Cut::new(size, item..item + 1));
    revision.change(field, row - 1..row, move |_, value| value + moved);
    revision.apply()
}

/// Cuts, and moves every large value to its bound. A sum that overflows then needs fewer terms.
pub fn with_values_raised(instance: &Instance) -> Edits<'_, Instance> {
    const LARGE: i128 = 10_000;
    const LEVELS: u32 = 3;
    let model = instance.model();
    let is_large = |&field: &FieldId| {
        let column = &instance.table().columns[field];
        let has_large = || {
            column
                .values(0..column.len())
                .any(|value| value.abs() >= LARGE)
        };
        model.fields[field].is_number() && !model.sizes.contains(&field) && has_large()
    };
    let large: Rc<[FieldId]> = (0..model.fields.len()).filter(is_large).collect();
    if large.is_empty() {
        return Box::new(std::iter::empty());
    }
    let cuts = plain_counters(instance).flat_map(|counter| {
        let tails =
            (0..LEVELS).filter_map(|level| large_ranges(counter.items, level).into_iter().next());
        let last = counter.items.saturating_sub(1)..counter.items;
        Vec::from_iter(
            tails
                .chain([last])
                .map(|items| Cut::new(counter.cell, items)),
        )
    });
    Box::new(cuts.map(move |cut| {
        let large = Rc::clone(&large);
        edit(move || {
            let mut revision = Revision::of(instance);
            revision.cut(&cut);
            for &field in large.iter() {
                let range = model.fields[field].range;
                revision.change_all(field, move |value| match value {
                    LARGE.. => range.high,
                    _ if value <= -LARGE => range.low,
                    _ => value,
                });
            }
            revision.apply()
        })
    }))
}
