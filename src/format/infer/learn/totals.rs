//! Finds limits on two sizes together: a sum over the tests, or a grid's area.

use super::Learner;
use super::frontier::Frontier;
use super::oracle::Answer;
use super::plan::Plan;
use crate::format::infer::formula::FieldId;
use crate::format::infer::habit::Habit;
use crate::format::infer::watcher::Watcher;
use anyhow::Result;

/// Few statements set a larger limit, and a probe of this many values is still quick.
const LARGEST_TOTAL: i64 = 2_500_000;
const USUAL_TOTAL: i64 = 500_000;

/// Two sizes whose product is an amount of text.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Nesting {
    outer: FieldId,
    inner: FieldId,
    /// The inner size is given anew in each repetition.
    is_sum: bool,
}

impl Learner<'_, '_> {
    pub fn totals(&mut self) -> Result<()> {
        for nesting in self.nestings() {
            let Some(limit) = self.total_limit(nesting)? else {
                continue;
            };
            let habit = match nesting.is_sum {
                true => Habit::Sum {
                    field: nesting.inner,
                    limit,
                },
                false => Habit::Area {
                    height: nesting.outer,
                    width: nesting.inner,
                    limit,
                },
            };
            let watcher = Watcher::of(&self.draft, vec![habit]);
            let shared = watcher.and_then(|watcher| watcher.shared(self.survey.corpus.texts()));
            self.draft.habits.extend(shared.unwrap_or_default());
        }
        Ok(())
    }

    fn nestings(&self) -> Vec<Nesting> {
        let draft = &self.draft;
        let depth = |field: FieldId| draft.fields[field].site.repeats.len();
        let mut found = Vec::new();
        for field in draft.ids() {
            let site = &draft.fields[field].site;
            if let Some(outer) = site.group_length().and_then(|count| count.plain())
                && draft.is_size(field)
                && draft.has_range(field)
            {
                found.push(Nesting {
                    outer,
                    inner: field,
                    is_sum: true,
                });
            }
            if let [.., height, width] = draft.dimensions(field)[..]
                && let (Some(outer), Some(inner)) = (height.plain(), width.plain())
                && outer != inner
                && inner != field
                && depth(outer) == depth(inner)
                && draft.fields[outer].site.role == draft.fields[inner].site.role
            {
                let area = Nesting {
                    outer,
                    inner,
                    is_sum: false,
                };
                found.extend((!found.contains(&area)).then_some(area));
            }
        }
        found
    }

    fn total_limit(&mut self, nesting: Nesting) -> Result<Option<i64>> {
        self.oracle.start_question();
        let most_outer = self.draft.fields[nesting.outer].high;
        let most_inner = self.draft.fields[nesting.inner].high.max(1);
        let largest = most_outer.saturating_mul(most_inner).min(LARGEST_TOTAL);
        let least = |field: FieldId| self.draft.fields[field].low.max(1);
        // Each size reached its own bound with the other at its least.
        let reached = most_outer
            .saturating_mul(least(nesting.inner))
            .max(most_inner.saturating_mul(least(nesting.outer)));
        let mut has_limit = false;
        let mut frontier = Frontier::new(reached, largest, |total| {
            let outer = (total - 1) / most_inner + 1;
            let outer = self.align_down(nesting.outer, outer).max(1);
            let inner = self.align_down(nesting.inner, most_inner.min(total / outer));
            let plan = Plan {
                pins: [(nesting.outer, outer), (nesting.inner, inner)].into(),
                pins_everywhere: true,
                ..self.lean.clone()
            };
            let answer = self.ask(&plan)?;
            // Only a refusal is evidence of a limit, and only an acceptance of where it lies.
            has_limit |= answer == Answer::Invalid;
            Ok(answer == Answer::Valid || !has_limit)
        });
        // Most limits equal that of one size, and nearly all the rest are small.
        for likely in [reached, USUAL_TOTAL] {
            frontier.attempt(likely.saturating_add(likely / 10 + 1))?;
        }
        frontier.attempt(largest)?;
        frontier.bisect_round_numbers()?;
        Ok(Some(frontier.accepted).filter(|&limit| limit < largest))
    }
}
