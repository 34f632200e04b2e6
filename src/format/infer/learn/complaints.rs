//! Finds the limits of sizes that no valid probe reached, from what the validator complains of.
//!
//! An example in which one size alone is changed is seldom valid. But the complaint about it stays
//! the same as that size grows, until the size itself is out of range.

use super::Learner;
use super::bounds::{MAX_WORD_LENGTH, is_convincing};
use super::frontier::Frontier;
use crate::format::infer::layout::Role;
use crate::format::infer::model::{Field, Kind};
use crate::format::infer::term::FieldId;
use crate::model::Reply;
use anyhow::Result;

/// Few limits are above a million, and a validator that has none may allocate this many.
const GREATEST_COUNT: i64 = 1 << 20;
/// A shorter word that cannot grow has a syntax of its own, as a date has.
const LEAST_FREE_WORD: i64 = 16;

/// A complaint without the number or the run of one letter that it may quote. Silence has none.
fn gist(reply: Reply) -> Option<Vec<char>> {
    let Reply::Complaint(words) = reply else {
        return None;
    };
    let mut letters = Vec::from_iter(words.chars().filter(|each| each.is_alphabetic()));
    letters.dedup();
    (!letters.is_empty()).then_some(letters)
}

impl Learner<'_, '_> {
    pub fn unreached_bounds(&mut self) {
        for size in self.model.ids() {
            if !self.is_in_doubt(size) {
                continue;
            }
            match self.limit_by_complaints(size) {
                Ok(Some(limit)) => self.raise(size, limit),
                Ok(None) => {}
                // No validator was written for a count of millions with nothing after it.
                Err(error) => tracing::debug!("no limit was told by complaints: {error:#}"),
            }
        }
    }

    /// Whether it is a size whose bound may be only where the probes stopped being valid.
    fn is_in_doubt(&self, field: FieldId) -> bool {
        let model = &self.model;
        let Field { kind, high, .. } = model.fields[field];
        let is_as_in_examples = self.table.columns[field].measures.contains(&high);
        model.is_size(field)
            && self.is_searchable(field)
            && model.fields[field].site.role != Role::Counter
            && (kind != Kind::Word || high >= LEAST_FREE_WORD)
            && (is_as_in_examples || !is_convincing(high))
            && model.ceiling(field).is_none_or(|most| most > high)
    }

    fn limit_by_complaints(&mut self, size: FieldId) -> Result<Option<i64>> {
        self.oracle.start_question();
        let reached = self.model.fields[size].high;
        let greatest = match self.model.fields[size].kind {
            Kind::Word => MAX_WORD_LENGTH,
            _ => GREATEST_COUNT,
        };
        if reached >= greatest {
            return Ok(None);
        }
        // The template may be as large as any valid probe was, and then draws no complaint unchanged.
        let start = match self.reply_to(size, reached)? {
            Reply::Valid => reached * 2,
            _ => reached,
        };
        let Some(usual) = gist(self.reply_to(size, start)?) else {
            return Ok(None);
        };
        // One probe shows that there is no limit to find, where a climb would take a dozen slow ones.
        if gist(self.reply_to(size, greatest)?).is_none_or(|complaint| complaint == usual) {
            return Ok(None);
        }
        let mut frontier = Frontier::new(start, greatest, |measure| {
            Ok(gist(self.reply_to(size, measure)?).as_ref() == Some(&usual))
        });
        frontier.attempt(start + 1)?;
        frontier.climb()?;
        Ok(Some(frontier.finish()?).filter(|&limit| limit > start))
    }

    /// The reply to the best template, with nothing changed but the first value of a size.
    fn reply_to(&mut self, size: FieldId, measure: i64) -> Result<Reply> {
        let corpus = self.table.corpus;
        let bytes = &corpus.examples[self.templates[0]].bytes;
        let column = &self.table.columns[size];
        let Some(first) = column.within(bytes).next() else {
            return Ok(Reply::Unknown);
        };
        let start = column.offsets[first] as usize;
        let old = self.table.word(size, first);
        let new = match self.model.fields[size].kind {
            Kind::Word => String::from_iter(old.chars().take(1)).repeat(measure as usize),
            // Breaking a rule on its remainder would change the complaint too.
            _ => self.align_down(size, measure).to_string(),
        };
        let before = &corpus.text[bytes.start..start];
        let after = &corpus.text[start + old.len()..bytes.end];
        self.oracle.reply(&format!("{before}{new}{after}"))
    }

    /// What reached as far as the size let it, as an index does, goes up with the size.
    fn raise(&mut self, size: FieldId, limit: i64) {
        let model = &self.model;
        let is_at_ceiling = |&field: &FieldId| {
            let ceiling = model.ceiling(field);
            field != size && ceiling.is_some_and(|most| most <= model.fields[field].high + 1)
        };
        let followers = Vec::from_iter(model.ids().filter(is_at_ceiling));
        self.model.fields[size].high = self.align_down(size, limit);
        for field in followers {
            let high = self.model.fields[field].high;
            let ceiling = self.model.ceiling(field);
            self.model.fields[field].high = ceiling.map_or(high, |most| most.max(high));
        }
    }
}
