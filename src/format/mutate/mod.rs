//! Makes a valid neighbour of an input.

mod echo;
mod splice;

use super::cut::{Cut, References};
use super::generate::{Aim, Drawer, notable};
use super::model::{FieldId, ScopeId};
use super::revision::{Origin, Revision};
use super::spec::Instance;
use super::table::Cell;
use crate::model::Entropy;
use echo::{Echoing, echo, kin};
use splice::Insert;
use std::ops::Range;

const MAX_ATTEMPTS: usize = 40;
/// Large inputs get fewer attempts: as many as rebuild about this much.
const MAX_WORK: usize = 32 << 20;
/// The scale of what is added, such as another test.
const FILLER_SCALE: u64 = 5;

/// What an input is edited with.
#[derive(Clone, Copy, Default)]
pub struct Material<'a> {
    /// Literals from the programs' sources.
    pub constants: &'a [i128],
    /// Another input of the same `Spec`, to copy from.
    pub donor: Option<&'a Instance>,
}

struct Mutator<'a, 'b> {
    parent: &'a Instance,
    revision: Revision<'a>,
    material: Material<'a>,
    entropy: &'b mut Entropy,
}

type Edit = for<'a, 'b> fn(&mut Mutator<'a, 'b>) -> Option<()>;

/// Each edit, with its weight in a mutation and in a step of growth.
const EDITS: [(Edit, usize, usize); 7] = [
    (|it| it.change_values(), 7, 2),
    (|it| it.rescale(), 1, 1),
    (|it| it.reorder(), 3, 1),
    (|it| it.insert(), 3, 10),
    (|it| it.copy(), 3, 4),
    (|it| it.cut(), 3, 1),
    // The others seldom leave a word in its grammar, or a polygon convex.
    (|it| it.revision.vary_a_figure(it.entropy), 6, 6),
];

impl Instance {
    /// A valid input that differs a little from this one.
    pub fn mutate(&self, material: Material, entropy: &mut Entropy) -> Option<Self> {
        let edits = EDITS.map(|(edit, weight, _)| vec![edit; weight]);
        self.edited(&edits.concat(), material, entropy)
    }

    /// The same, but most often a longer one.
    pub fn grow(&self, material: Material, entropy: &mut Entropy) -> Option<Self> {
        let edits = EDITS.map(|(edit, _, weight)| vec![edit; weight]);
        self.edited(&edits.concat(), material, entropy)
    }

    fn edited(&self, edits: &[Edit], material: Material, entropy: &mut Entropy) -> Option<Self> {
        let attempts = (MAX_WORK / self.bytes().max(1)).clamp(2, MAX_ATTEMPTS);
        let mut rebuilt = 0;
        for _ in 0..MAX_ATTEMPTS {
            let edit = entropy.pick(edits)?;
            let mut mutator = Mutator {
                parent: self,
                revision: Revision::of(self),
                material,
                entropy,
            };
            if edit(&mut mutator).is_none() {
                continue;
            }
            let revision = mutator.revision;
            let aim = Aim {
                constants: material.constants,
                ..Aim::up_to(FILLER_SCALE)
            };
            let child = revision.apply_with(Some(&mut Echoing {
                input: self,
                entropy: Entropy::new(entropy.word(), "echo", 0),
                drawer: Drawer::aimed(self.model(), &aim, entropy),
            }));
            let child = child.filter(|child| child.reading.text != self.reading.text);
            rebuilt += 1;
            if child.is_some() || rebuilt == attempts {
                return child;
            }
        }
        None
    }
}

/// Each edit gives `None` if the input has nothing for it to work on.
impl Mutator<'_, '_> {
    fn any_cell(&mut self, fields: &[FieldId]) -> Option<Cell> {
        let field = *self.entropy.pick(fields)?;
        let rows = self.revision.table.columns[field].len();
        (rows > 0).then(|| Cell {
            field,
            row: self.entropy.below(rows),
        })
    }

    /// Part of a range: one member half of the time, and sometimes all.
    fn stretch(&mut self, range: Range<usize>) -> Range<usize> {
        let length = match self.entropy.below(6) {
            0 => range.len(),
            1 | 2 => self.entropy.between(1, range.len()),
            _ => 1,
        };
        let start = self.entropy.between(range.start, range.end - length);
        start..start + length
    }

    fn free_fields(&self) -> Vec<FieldId> {
        let model = self.revision.model;
        let is_free = |field: &FieldId| {
            model.fields[*field].total().is_none() && !model.sizes.contains(field)
        };
        (0..model.fields.len()).filter(is_free).collect()
    }

    /// Ties values, nudges them, or moves them to a bound or another notable value.
    fn change_values(&mut self) -> Option<()> {
        let Revision { model, table, .. } = self.revision;
        let fields = self.free_fields();
        let cell = self.any_cell(&fields)?;
        let declared = &model.fields[cell.field];
        let rows = self.stretch(0..table.columns[cell.field].len());
        let value = match self.entropy.below(7) {
            0 => table.get(cell)?,
            1 => table.get(self.any_cell(&fields)?)?,
            _ if !declared.members.is_empty() => *self.entropy.pick(&declared.members)?,
            2 | 3 => {
                let step = if self.entropy.percent(50) { 1 } else { -1 };
                self.revision
                    .change(cell.field, rows, move |_, value| value + step);
                return Some(());
            }
            4 => echo(self.parent, cell.field, self.entropy)?,
            _ => notable(declared.range, self.material.constants, self.entropy),
        };
        self.revision.change(cell.field, rows, move |_, _| value);
        Some(())
    }

    /// Multiplies or moves all the numbers of one kind, so that the greatest is notable. They keep
    /// their ratios or their differences, and with those most guarantees.
    fn rescale(&mut self) -> Option<()> {
        let Revision { model, table, .. } = self.revision;
        let field = self.any_cell(&self.free_fields())?.field;
        let kin = kin(model, field);
        let values = kin
            .iter()
            .flat_map(|&it| table.columns[it].values(0..usize::MAX));
        let greatest = values.max_by_key(|value| value.abs())?;
        let range = model.fields[field].range;
        let target = notable(range, self.material.constants, self.entropy);
        let (factor, shift) = match self.entropy.percent(50) {
            true => (target.checked_div(greatest).filter(|&it| it > 1)?, 0),
            false => (1, target - greatest),
        };
        for field in kin {
            self.revision
                .change_all(field, move |value| value * factor + shift);
        }
        Some(())
    }

    /// A scope, a row of its parent, and the run of several rows that it has there.
    fn any_run(&mut self) -> Option<(ScopeId, usize, Range<usize>)> {
        let Revision { model, table, .. } = self.revision;
        let scope = self.entropy.below(model.scopes.len());
        let parent_row = self.entropy.below(table.rows(model.scopes[scope].parent));
        let run = table.run(scope, parent_row)?;
        (run.len() > 1).then_some((scope, parent_row, run))
    }

    /// Swaps, repeats, reverses, sorts or shuffles the rows of a run.
    fn reorder(&mut self) -> Option<()> {
        let (scope, parent_row, run) = self.any_run()?;
        let mut rows = Vec::from_iter(run.clone());
        let one = self.entropy.below(rows.len());
        let other = self.entropy.below(rows.len());
        match self.entropy.below(6) {
            0 | 1 => rows.swap(one, other),
            2 => {
                let repeated = rows[one];
                rows[self.stretch(0..run.len())].fill(repeated);
            }
            3 => rows.reverse(),
            4 => {
                let field = *self
                    .entropy
                    .pick(&self.revision.model.scopes[scope].fields)?;
                rows.sort_by_key(|&row| self.revision.table.columns[field].get(row));
            }
            _ => self.entropy.shuffle(&mut rows),
        }
        let rows = rows.into_iter().map(Origin::Own).collect();
        self.revision.rearrange(scope, parent_row, rows);
        Some(())
    }

    /// A size, and how many items it counts.
    fn any_size(&mut self) -> Option<(Cell, usize)> {
        let cell = self.any_cell(&self.revision.model.sizes)?;
        Some((cell, usize::try_from(self.revision.table.get(cell)?).ok()?))
    }

    /// A place among so many items; often the end, where an item disturbs no other.
    fn any_gap(&mut self, length: usize) -> Range<usize> {
        let place = match self.entropy.percent(50) {
            true => length,
            false => self.entropy.between(0, length),
        };
        place..place
    }

    fn insert(&mut self) -> Option<()> {
        let (size, length) = self.any_size()?;
        let added = [length.max(1), 2, 1, 1][self.entropy.below(4)];
        let gap = self.any_gap(length);
        self.revision.splice(size, gap, &Insert::New(added))
    }

    /// Copies items of this input or the donor. In place of others, the whole nests in its own part.
    fn copy(&mut self) -> Option<()> {
        let (size, length) = self.any_size()?;
        let donor = self.material.donor.filter(|_| self.entropy.percent(50));
        let input = donor.unwrap_or(self.parent);
        let column = &input.table().columns[size.field];
        let row = self.entropy.below(column.len().max(1));
        let available = usize::try_from(column.get(row)?)
            .ok()
            .filter(|&it| it > 0)?;
        let insert = Insert::Copied {
            input,
            size: Cell { row, ..size },
            items: self.stretch(0..available),
        };
        let replaced = match length > 0 && self.entropy.percent(30) {
            true => self.stretch(0..length),
            false => self.any_gap(length),
        };
        self.revision.splice(size, replaced, &insert)
    }

    fn cut(&mut self) -> Option<()> {
        let (cell, size) = self.any_size().filter(|&(_, length)| length > 0)?;
        let references = *self.entropy.pick(&[
            References::Kept,
            References::Renumbered,
            References::Dropped,
        ])?;
        let cut = Cut {
            references,
            ..Cut::new(cell, self.stretch(0..size))
        };
        self.revision.cut(&cut);
        Some(())
    }
}
