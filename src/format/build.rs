//! Writes an input from wishes. Each value becomes the one nearest to its wish that the rules
//! still allow, so random wishes generate an input, and an old input's values mend an edit of it.

use super::check;
use super::interval::{End, Interval, first_passing};
use super::model::MAX_INPUT_BYTES;
use super::model::{Distinct, FieldId, Fold, Model, ROOT, Role, ScopeId, ScopeKind, Step};
use super::read::{self, Reading};
use super::scanner::Scanner;
use super::syntax::Source;
use super::table::Cell;
use super::view::Probe;
use super::walk::Walk;
use std::collections::{HashSet, VecDeque};

/// Rows may be thrown away until they come to this many times the bytes that are kept.
const WASTE_PER_BYTE: usize = 4;
/// What a failed row costs beyond its bytes.
const WASTE_PER_RETRY: usize = 8;
const RETRIES_PER_ROW: usize = 6;

/// Says what values an input should have.
pub trait Wishes {
    /// A run has just been opened.
    fn begin_run(&mut self, walk: &Walk, scope: ScopeId);
    fn begin_row(&mut self, _scope: ScopeId) {}
    /// `is_retry` says that the wishes for this row have already led nowhere once.
    fn wish(&mut self, walk: &Walk, field: FieldId, allowed: Interval, is_retry: bool) -> i128;
    /// Whether a row that fails is worth trying again.
    fn can_vary(&self) -> bool;
}

pub enum Obstacle {
    TooLarge,
    /// No value was left for this field.
    NoValue(FieldId),
    /// A count has no value.
    NoCount,
    Rule(Source),
    /// The text would be read as something else.
    Ambiguous,
}

pub struct Failure {
    pub obstacle: Obstacle,
    /// The bytes that were written in vain, and the values that were searched through.
    pub work: usize,
}

struct Builder<'a, W> {
    walk: Walk<'a>,
    wishes: &'a mut W,
    text: String,
    is_mid_line: bool,
    /// For each `distinct` rule, the digests of the rows so far.
    taken: Vec<HashSet<u64>>,
    /// What is left of an earlier word that is being written again, in place of wishes.
    dictated: VecDeque<i128>,
    /// How many of the open rows are being tried again.
    retrying: usize,
    /// The bytes of rows that were thrown away.
    wasted: usize,
    searched: usize,
}

pub fn build(model: &Model, wishes: &mut impl Wishes) -> Result<Reading, Failure> {
    let mut builder = Builder {
        walk: Walk::new(model),
        wishes,
        text: String::new(),
        is_mid_line: false,
        taken: vec![HashSet::new(); model.distinct.len()],
        dictated: VecDeque::new(),
        retrying: 0,
        wasted: 0,
        searched: 0,
    };
    let written = builder.row(ROOT);
    let work = builder.text.len() + builder.wasted + builder.searched;
    written.map_err(|obstacle| Failure { obstacle, work })?;
    let text = std::mem::take(&mut builder.text);
    // Its table is freed before the reader makes another.
    drop(builder);
    read::read(model, &text).map_err(|fault| Failure {
        obstacle: fault.rule.map_or(Obstacle::Ambiguous, Obstacle::Rule),
        work,
    })
}

impl<W: Wishes> Builder<'_, W> {
    fn row(&mut self, scope: ScopeId) -> Result<(), Obstacle> {
        let model = self.walk.model;
        let is_word = matches!(model.scopes[scope].kind, ScopeKind::Word { .. });
        for step in &model.scopes[scope].steps {
            match step {
                Step::Value(field) => {
                    let value = self.choose(*field)?;
                    if !is_word {
                        self.separate();
                    }
                    if let Role::Written(notation) = model.fields[*field].role {
                        notation.write(value, model, &mut self.text);
                    }
                }
                Step::Literal(word) => {
                    self.separate();
                    self.text.push_str(word);
                }
                Step::Rows(inner) => self.run(*inner)?,
                Step::Choice { field, branches } => {
                    self.choose(*field)?;
                    branches.iter().try_for_each(|&branch| self.run(branch))?;
                }
                Step::EndLine => {
                    self.text.push('\n');
                    self.is_mid_line = false;
                    self.walk.end_line();
                }
            }
        }
        if self.text.len() > MAX_INPUT_BYTES {
            return Err(Obstacle::TooLarge);
        }
        Ok(())
    }

    fn separate(&mut self) {
        if self.is_mid_line {
            self.text.push(' ');
        }
        self.is_mid_line = true;
    }

    fn run(&mut self, scope: ScopeId) -> Result<(), Obstacle> {
        let model = self.walk.model;
        let declared = &model.scopes[scope];
        self.dictated = self.recalled_word(scope).unwrap_or_default();
        if let Some(field) = declared.own_count {
            self.choose(field)?;
        }
        let count = self.walk.count(scope).ok_or_else(|| {
            let count = self.walk.view().value(&declared.count);
            count.map_or(Obstacle::NoCount, |_| Obstacle::TooLarge)
        })?;
        self.walk.open(scope, count);
        for (taken, distinct) in self.taken.iter_mut().zip(&model.distinct) {
            if distinct.over == scope {
                *taken = HashSet::new();
            }
        }
        self.wishes.begin_run(&self.walk, scope);
        if count > 0 && matches!(declared.kind, ScopeKind::Word { .. }) {
            self.separate();
        }
        // A row of one value has been searched through already, so it would only fail again.
        let can_retry = self.wishes.can_vary() && declared.steps.len() > 1;
        for position in 0..count {
            self.wishes.begin_row(scope);
            if can_retry {
                self.retried_row(scope, position)?;
            } else {
                self.whole_row(scope)?;
            }
            self.finish_row(scope);
        }
        if let ScopeKind::Until {
            sentinel: Some(last),
        } = &declared.kind
        {
            self.text.extend([last, "\n"]);
        }
        self.walk.close(scope);
        self.dictated.clear();
        // Other rules may have bent a figure. It is better found now, while its row can be retried.
        let is_tested = |field: &FieldId| !model.fields[*field].tests.is_empty();
        let tested = model
            .figures
            .iter()
            .filter(|it| it.fields.iter().any(is_tested));
        if let Some(breach) = check::broken_figure(&self.walk, scope, tested) {
            return Err(Obstacle::Rule(breach.rule));
        }
        // A rule may compare two totals, so all are known before any is tested.
        for (index, field) in model.totals_over(scope) {
            self.walk.table.columns[field].push(self.walk.running[index]);
        }
        for (index, field) in model.totals_over(scope) {
            if !self.accepts(field, Interval::point(self.walk.running[index])) {
                return Err(Obstacle::NoValue(field));
            }
            self.walk.settle(field, self.walk.running[index]);
        }
        Ok(())
    }

    /// If the word that comes next is to repeat an earlier one: its length, unless the format
    /// gives that, and its characters. The wish is for the digest of the whole word.
    fn recalled_word(&mut self, scope: ScopeId) -> Option<VecDeque<i128>> {
        let model = self.walk.model;
        let recall = model.totals_over(scope).find_map(|(_, digest)| {
            let rules = model.fields[digest].completes.iter();
            rules
                .flat_map(|&rule| model.rules[rule].recalls())
                .find(|it| it.is_wanted)
        })?;
        let digest = recall.taker;
        let wish = self
            .wishes
            .wish(&self.walk, digest, Interval::UNBOUNDED, self.retrying > 0);
        let is_accepted = self.accepts(digest, Interval::point(wish));
        let stock = &self.walk.stocks[recall.pool];
        let gift = match is_accepted {
            true => stock.among(Interval::point(wish)).next()?,
            false => stock.since(0).next_back()?,
        };
        let cells = model.written_as(gift.cell.field);
        let rows = self
            .walk
            .table
            .run(model.fields[cells].scope, gift.cell.row)?;
        let length = model.scopes[scope].own_count.map(|_| rows.len() as i128);
        let characters = self.walk.table.columns[cells].values(rows);
        Some(length.into_iter().chain(characters).collect())
    }

    /// Writes a row that keeps the rules on each row, and does not look like the end of its run.
    fn whole_row(&mut self, scope: ScopeId) -> Result<(), Obstacle> {
        let start = self.text.len();
        self.row(scope)?;
        if let Some(breach) = check::breach_after_row(&mut self.walk, scope) {
            return Err(Obstacle::Rule(breach.rule));
        }
        let ScopeKind::Until { sentinel } = &self.walk.model.scopes[scope].kind else {
            return Ok(());
        };
        let row = Scanner::new(&self.text[start..]);
        if sentinel
            .as_ref()
            .map_or(row.is_finished(), |last| row.is_at(last))
        {
            return Err(Obstacle::Ambiguous);
        }
        Ok(())
    }

    fn retried_row(&mut self, scope: ScopeId, position: usize) -> Result<(), Obstacle> {
        // Small inputs get this much, so that they too can try several times.
        const FREE_WASTE: usize = 300;
        let start = self.text.len();
        let was_mid_line = self.is_mid_line;
        let mark = self.walk.mark();
        let mut outcome = self.whole_row(scope);
        let mut retries = 0;
        // The last free pair in a square of distinct pairs takes about its side in tries.
        while outcome
            .as_ref()
            .is_err_and(|obstacle| !matches!(obstacle, Obstacle::TooLarge))
            && retries < RETRIES_PER_ROW * (1 + position.isqrt())
            && self.wasted < FREE_WASTE + WASTE_PER_BYTE * start
        {
            retries += 1;
            self.wasted += WASTE_PER_RETRY + self.text.len() - start;
            self.text.truncate(start);
            self.is_mid_line = was_mid_line;
            self.dictated.clear();
            self.walk.rewind(scope, &mark);
            let row = self.walk.row(scope);
            self.walk.table.forget_rows(self.walk.model, scope, row);
            self.retrying += 1;
            outcome = self.whole_row(scope);
            self.retrying -= 1;
        }
        outcome
    }

    fn finish_row(&mut self, scope: ScopeId) {
        for (index, distinct) in self.walk.model.distinct.iter().enumerate() {
            if distinct.rows == scope
                && let Some(digest) = self.digest(distinct, None)
            {
                self.taken[index].insert(digest);
            }
        }
        self.walk.finish_row(scope);
    }

    /// A hash of the current row's distinct fields, once the probe completes them.
    fn digest(&self, distinct: &Distinct, probe: Option<Probe>) -> Option<u64> {
        let row = self.walk.row(distinct.rows);
        let mut digest = 1;
        for &field in &distinct.fields {
            let value = match probe {
                Some(probe) if probe.field == field => probe.values.single()?,
                _ => self.walk.table.get(Cell { field, row })?,
            };
            digest = Fold::Digest.step(digest, value);
        }
        Some((digest ^ digest >> u64::BITS) as u64)
    }

    /// Whether one of these values may do for a field.
    fn accepts(&mut self, field: FieldId, values: Interval) -> bool {
        let model = self.walk.model;
        let declared = &model.fields[field];
        let probe = Some(Probe { field, values });
        let is_taken = |(distinct, taken): (&Distinct, &HashSet<u64>)| {
            distinct.fields.contains(&field)
                && self
                    .digest(distinct, probe)
                    .is_some_and(|digest| taken.contains(&digest))
        };
        declared.has_member_in(values)
            && !model.distinct.iter().zip(&self.taken).any(is_taken)
            && declared.tests.iter().all(|&rule| {
                self.walk
                    .may_hold_throughout(&model.rules[rule], probe, &mut |_| ())
            })
    }

    fn choose(&mut self, field: FieldId) -> Result<i128, Obstacle> {
        let allowed = self.walk.view().bounds(field);
        if allowed.is_empty() {
            return Err(Obstacle::NoValue(field));
        }
        let wish = match self.dictated.pop_front() {
            Some(dictated) => dictated,
            None => self
                .wishes
                .wish(&self.walk, field, allowed, self.retrying > 0),
        };
        let value = self
            .nearest(field, allowed.clamp(wish), allowed)
            .ok_or(Obstacle::NoValue(field))?;
        self.walk.table.columns[field].push(value);
        self.walk.settle(field, value);
        Ok(value)
    }

    fn nearest(&mut self, field: FieldId, wish: i128, allowed: Interval) -> Option<i128> {
        let mut close = [wish, wish - 1, wish + 1]
            .into_iter()
            .filter(|&value| allowed.contains(value));
        if let Some(value) = close.find(|&value| self.accepts(field, Interval::point(value))) {
            return Some(value);
        }
        let mut search = |range, from| {
            let found = first_passing(range, from, |values| {
                self.searched += 1;
                self.accepts(field, values)
            })?;
            self.accepts(field, Interval::point(found)).then_some(found)
        };
        let below = search(Interval::new(allowed.low, wish), End::High);
        let reach = below.map_or(allowed.high, |below| {
            allowed.high.min(wish + (wish - below))
        });
        search(Interval::new(wish, reach), End::Low).or(below)
    }
}
