//! Makes a valid neighbour of an input.

use super::cut::{Cut, References};
use super::generate::{Aim, Drawer, notable};
use super::model::{FieldId, ScopeId};
use super::revision::Revision;
use super::spec::{Instance, Spec};
use super::table::Cell;
use crate::model::Entropy;
use std::ops::Range;

const MAX_ATTEMPTS: usize = 40;
/// Large inputs get fewer attempts: as many as rebuild about this much.
const MAX_WORK: usize = 32 << 20;
/// The scale of what is added, such as another test.
const FILLER_SCALE: u64 = 5;

struct Mutator<'a, 'b> {
    revision: Revision<'a>,
    constants: &'b [i128],
    entropy: &'b mut Entropy,
}

impl Spec {
    /// A valid input that differs a little from `parent`, which must be of this format.
    pub fn mutate(
        &self,
        parent: &Instance,
        constants: &[i128],
        entropy: &mut Entropy,
    ) -> Option<Instance> {
        mutate(parent, constants, entropy)
    }
}

fn mutate(parent: &Instance, constants: &[i128], entropy: &mut Entropy) -> Option<Instance> {
    let attempts = (MAX_WORK / parent.bytes().max(1)).clamp(2, MAX_ATTEMPTS);
    let mut rebuilt = 0;
    for _ in 0..MAX_ATTEMPTS {
        let mut mutator = Mutator {
            revision: Revision::of(parent),
            constants,
            entropy,
        };
        let edited = match mutator.entropy.below(10) {
            0..=3 => mutator.change_values(),
            4..=5 => mutator.reorder(),
            6..=7 => mutator.grow(),
            _ => mutator.cut(),
        };
        if edited.is_none() {
            continue;
        }
        let revision = mutator.revision;
        let aim = Aim {
            constants,
            ..Aim::up_to(FILLER_SCALE)
        };
        let child = revision.apply_with(Some(Drawer::aimed(parent.model(), &aim, entropy)));
        let child = child.filter(|child| child.reading.text != parent.reading.text);
        rebuilt += 1;
        if child.is_some() || rebuilt == attempts {
            return child;
        }
    }
    None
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

    /// Ties values, nudges them, or moves them to a bound or another notable value.
    fn change_values(&mut self) -> Option<()> {
        let model = self.revision.model;
        let table = self.revision.table;
        let is_free = |field: &FieldId| {
            model.fields[*field].total().is_none() && !model.sizes.contains(field)
        };
        let fields: Vec<_> = (0..model.fields.len()).filter(is_free).collect();
        let cell = self.any_cell(&fields)?;
        let declared = &model.fields[cell.field];
        let rows = self.stretch(0..table.columns[cell.field].len());
        let value = match self.entropy.below(6) {
            0 => table.get(cell)?,
            1 => table.get(self.any_cell(&fields)?)?,
            _ if !declared.members.is_empty() => *self.entropy.pick(&declared.members)?,
            2 | 3 => {
                let step = if self.entropy.percent(50) { 1 } else { -1 };
                self.revision
                    .change(cell.field, rows, move |_, value| value + step);
                return Some(());
            }
            _ => notable(declared.range, self.constants, self.entropy),
        };
        self.revision.change(cell.field, rows, move |_, _| value);
        Some(())
    }

    fn any_run(&mut self) -> Option<(ScopeId, Range<usize>)> {
        let Revision { model, table, .. } = self.revision;
        let scope = self.entropy.below(model.scopes.len());
        let run = table.run(
            scope,
            self.entropy.below(table.rows(model.scopes[scope].parent)),
        )?;
        (run.len() > 1).then_some((scope, run))
    }

    /// Swaps, repeats, reverses, sorts or shuffles the rows of a run.
    fn reorder(&mut self) -> Option<()> {
        let (scope, run) = self.any_run()?;
        let mut rows: Vec<_> = run.clone().map(|row| row as u32).collect();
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
                rows.sort_by_key(|&row| self.revision.table.columns[field].get(row as usize));
            }
            _ => self.entropy.shuffle(&mut rows),
        }
        self.revision.rearrange(scope, run.start, rows);
        Some(())
    }

    fn grow(&mut self) -> Option<()> {
        let cell = self.any_cell(&self.revision.model.sizes)?;
        let size = self.revision.table.get(cell)?;
        let added = match self.entropy.below(4) {
            0 => size.max(1),
            1 => 2,
            _ => 1,
        };
        self.revision.set(cell, size + added);
        Some(())
    }

    fn cut(&mut self) -> Option<()> {
        let cell = self.any_cell(&self.revision.model.sizes)?;
        let size = usize::try_from(self.revision.table.get(cell)?)
            .ok()
            .filter(|&size| size > 0)?;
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
