//! The bounds that a valid input reaches, and no test does.

use super::TestSet;
use crate::model::Span;
use crate::problem::Format;
use anyhow::Result;
use serde::Serialize;

/// Where a validator sets no bound, the one that is learned is beyond this.
const NO_LIMIT: i128 = 9 * 10_i128.pow(18);

/// What each name has come to, over many inputs.
#[derive(Default)]
pub struct Spans(Vec<Span>);

#[derive(Debug, Serialize)]
pub struct UnreachedBound {
    /// As `banrye format` has it.
    pub name: String,
    /// As text, since JSON readers hold too few digits.
    pub bound: String,
    /// The nearest that a test comes, if any has the name at all.
    pub nearest: Option<String>,
}

impl Spans {
    pub fn add(&mut self, spans: Vec<Span>) {
        for span in spans {
            match self.0.iter_mut().find(|known| known.name == span.name) {
                Some(known) => {
                    known.seen = [
                        known.seen[0].min(span.seen[0]),
                        known.seen[1].max(span.seen[1]),
                    ]
                }
                None => self.0.push(span),
            }
        }
    }

    /// The bounds that these have reached and `others` have not.
    fn beyond(&self, others: &Self) -> Vec<UnreachedBound> {
        let ends = self.0.iter().flat_map(|span| [(span, 0), (span, 1)]);
        let unreached = |(span, end): (&Span, usize)| {
            let theirs = others.0.iter().find(|other| other.name == span.name);
            let (bound, nearest) = (span.bounds[end], theirs.map(|other| other.seen[end]));
            (span.seen[end] == bound && bound.abs() < NO_LIMIT && nearest != Some(bound)).then(
                || UnreachedBound {
                    name: span.name.clone(),
                    bound: bound.to_string(),
                    nearest: nearest.map(|value| value.to_string()),
                },
            )
        };
        ends.filter_map(unreached).collect()
    }

    /// Only a bound that the validator has admitted a value at is reported, so none is a guess.
    /// `None` if some test does not keep the format that was learned, and so might reach any.
    pub fn unreached_by(
        &self,
        tests: &TestSet,
        format: &dyn Format,
    ) -> Result<Option<Vec<UnreachedBound>>> {
        let mut reached = Self::default();
        for index in tests.by_size() {
            if self.beyond(&reached).is_empty() {
                break;
            }
            let Some(spans) = format.spans(&tests.task(index)?.input) else {
                return Ok(None);
            };
            reached.add(spans);
        }
        Ok(Some(self.beyond(&reached)))
    }
}
