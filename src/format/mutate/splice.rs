//! Puts new, copied or borrowed items among those that a size counts.

use crate::format::revision::{Origin, Revision};
use crate::format::spec::Instance;
use crate::format::table::Cell;
use std::ops::Range;

/// What a splice puts in.
pub enum Insert<'a> {
    New(usize),
    /// The items that `size` counts in this input or another, from 0.
    Copied {
        input: &'a Instance,
        size: Cell,
        items: Range<usize>,
    },
}

impl<'a> Revision<'a> {
    /// Replaces some of the items that `size` counts, in every run that is as long as it says. So
    /// two arrays of one length stay in step, and a grid gains a whole column.
    pub fn splice(
        &mut self,
        size: Cell,
        replaced: Range<usize>,
        insert: &Insert<'a>,
    ) -> Option<()> {
        let (model, table) = (self.model, self.table);
        let length = usize::try_from(table.get(size)?).ok()?;
        let added = match insert {
            Insert::New(count) => *count,
            Insert::Copied { items, .. } => items.len(),
        };
        self.set(size, (length - replaced.len() + added) as i128);
        for scope in model.counted_by(size.field) {
            let parent = model.scopes[scope].parent;
            for (nth, parent_row) in self.rows_under(size, parent).enumerate() {
                let Some(run) = table
                    .run(scope, parent_row)
                    .filter(|run| run.len() == length)
                else {
                    continue;
                };
                let mut inserted = vec![Origin::New; added];
                if let Insert::Copied { input, size, items } = insert {
                    let (donor, table) = (Revision::of(input), input.table());
                    let run = donor.runs_under(*size, scope).take(nth + 1).last();
                    let rows = run.unwrap_or_default().skip(items.start);
                    for (place, row) in inserted.iter_mut().zip(rows) {
                        *place = Origin::Borrowed(table, row);
                    }
                }
                let mut rows = Vec::from_iter(run.map(Origin::Own));
                rows.splice(replaced.clone(), inserted);
                self.rearrange(scope, parent_row, rows);
            }
        }
        Some(())
    }
}
