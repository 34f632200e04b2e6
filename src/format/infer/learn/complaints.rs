//! Finds limits from what the validator complains of.
//!
//! Some validators name the range that a value is out of. With the others there is another way for
//! sizes that no valid probe reached. An example in which one size alone is changed is seldom valid. But the complaint about it stays
//! the same as that size grows, until the size itself is out of range.

use super::Learner;
use super::bounds::{MAX_WORD_LENGTH, is_convincing};
use super::frontier::Frontier;
use crate::format::infer::draft::{Field, Kind};
use crate::format::infer::formula::FieldId;
use crate::format::infer::layout::Role;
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

/// The top of the range in testlib's `violates the range [1, 1000]`, or of the lengths in its
/// `doesn't correspond to pattern "[a-z]{1,1000}"`.
fn named_limit(complaint: &str) -> Option<i64> {
    let range = || complaint.rsplit_once("range [")?.1.split_once(']');
    let lengths = || {
        let pattern = complaint.rsplit_once("pattern \"[")?.1;
        let (class, lengths) = pattern.split_once("]{")?;
        lengths.split_once("}\"").filter(|_| !class.contains(']'))
    };
    let (_, high) = range().or_else(lengths)?.0.split_once(',')?;
    // It writes a round number as `10^9` or `2*10^9`.
    let Some((factor, exponent)) = high.trim().split_once("10^") else {
        return high.trim().parse().ok();
    };
    let factor = factor.strip_suffix('*').unwrap_or("1").parse().ok()?;
    10_i64
        .checked_pow(exponent.parse().ok()?)?
        .checked_mul(factor)
}

impl Learner<'_, '_> {
    /// The limit that the validator names when a field is far out of range.
    pub fn told_limit(&mut self, field: FieldId) -> Option<i64> {
        let misfit = match self.draft.fields[field].kind {
            _ if self.draft.fields[field].site.role == Role::Counter => return None,
            // It fits an `int`, and no validator allocates or loops that much.
            Kind::Integer => "-1999999999",
            Kind::Word => "`",
            Kind::Decimal { .. } => return None,
        };
        match self.reply_with(field, |_| misfit.to_owned()) {
            Ok(Reply::Complaint(complaint)) => named_limit(&complaint),
            // No validator is bound to survive that.
            _ => None,
        }
    }

    pub fn unreached_bounds(&mut self) {
        for size in self.draft.ids() {
            if !self.is_in_doubt(size) {
                continue;
            }
            match self.limit_by_complaints(size) {
                Ok(Some(limit)) => self.raise(size, limit),
                Ok(None) => self.note_if_unknown(size),
                // No validator was written for a count of millions with nothing after it.
                Err(error) => tracing::debug!("no limit was told by complaints: {error:#}"),
            }
        }
    }

    /// A bound that is just the examples' own may be no limit at all, unless the validator names it.
    fn note_if_unknown(&mut self, size: FieldId) {
        let high = self.draft.fields[size].high;
        if !self.survey.columns[size].measures.contains(&high) || is_convincing(high) {
            return;
        }
        let is_named = match self.reply_to(size, high + 1) {
            Ok(Reply::Complaint(words)) => {
                let mut numbers = words.split(|each: char| !each.is_ascii_digit());
                numbers.any(|number| number.parse() == Ok(high))
            }
            _ => false,
        };
        self.draft
            .unknown_limits
            .extend((!is_named).then_some(size));
    }

    /// Whether it is a size whose bound may be only where the probes stopped being valid.
    fn is_in_doubt(&self, field: FieldId) -> bool {
        let draft = &self.draft;
        let Field { kind, high, .. } = draft.fields[field];
        let is_as_in_examples = self.survey.columns[field].measures.contains(&high);
        // It may count nothing, and only say how many things there are to name.
        let is_named = |other: FieldId| {
            draft.fields[other].site.is_element() && draft.limits(other).any(|limit| limit == field)
        };
        let is_stock = !draft.fields[field].site.is_element() && draft.ids().any(is_named);
        (draft.is_size(field) || is_stock)
            && self.is_searchable(field)
            && draft.fields[field].site.role != Role::Counter
            && (kind != Kind::Word || high >= LEAST_FREE_WORD)
            && (is_as_in_examples || !is_convincing(high))
            && draft.ceiling(field).is_none_or(|most| most > high)
    }

    fn limit_by_complaints(&mut self, size: FieldId) -> Result<Option<i64>> {
        self.oracle.start_question();
        let reached = self.draft.fields[size].high;
        let greatest = match self.draft.fields[size].kind {
            Kind::Word => MAX_WORD_LENGTH,
            _ => GREATEST_COUNT,
        };
        if let Some(told) = self.told_limit(size) {
            return Ok(Some(told.max(reached)));
        }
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
        // Breaking a rule on its remainder would change the complaint too.
        let number = self.align_down(size, measure);
        let is_word = self.draft.fields[size].kind == Kind::Word;
        self.reply_with(size, |old| match is_word {
            true => String::from_iter(old.chars().take(1)).repeat(measure as usize),
            false => number.to_string(),
        })
    }

    fn reply_with(&mut self, size: FieldId, new: impl Fn(&str) -> String) -> Result<Reply> {
        let corpus = self.survey.corpus;
        let bytes = &corpus.examples[self.templates[0]].bytes;
        let column = &self.survey.columns[size];
        let Some(first) = column.within(bytes).next() else {
            return Ok(Reply::Unknown);
        };
        let start = column.offsets[first] as usize;
        let old = self.survey.word(size, first);
        let new = new(old);
        let before = &corpus.text[bytes.start..start];
        let after = &corpus.text[start + old.len()..bytes.end];
        self.oracle.reply(&format!("{before}{new}{after}"))
    }

    /// What reached as far as the size let it, as an index does, goes up with the size.
    fn raise(&mut self, size: FieldId, limit: i64) {
        let draft = &self.draft;
        let is_at_ceiling = |&field: &FieldId| {
            let ceiling = draft.ceiling(field);
            field != size && ceiling.is_some_and(|most| most <= draft.fields[field].high + 1)
        };
        let followers = Vec::from_iter(draft.ids().filter(is_at_ceiling));
        self.draft.fields[size].high = self.align_down(size, limit);
        for field in followers {
            let high = self.draft.fields[field].high;
            let ceiling = self.draft.ceiling(field);
            self.draft.fields[field].high = ceiling.map_or(high, |most| most.max(high));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::named_limit;

    #[test]
    fn a_limit_is_read_in_each_way_that_testlib_writes_one() {
        for (words, limit) in [
            (
                "equals to 0, violates the range [1, 200000] (stdin)",
                Some(200_000),
            ),
            ("violates the range [-10^9, 10^9]", Some(1_000_000_000)),
            ("violates the range [0, 2*10^9]", Some(2_000_000_000)),
            (
                r#"doesn't correspond to pattern "[a-z]{1,50}" (stdin)"#,
                Some(50),
            ),
            (r#"doesn't correspond to pattern "[1-9][0-9]{0,50}""#, None),
            ("index out of range", None),
        ] {
            assert_eq!(named_limit(words), limit, "{words}");
        }
    }
}
