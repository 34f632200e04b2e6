//! The solvers that are taken to be right, and how far the first of them reaches.

use super::{Backing, Case};
use crate::exec::policy::Care;
use crate::exec::{Io, Trusted};
use crate::model::{Cancel, End, Verdict, lock};
use anyhow::{Result, bail};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// A brute force gets this long on an ordinary input, and on one that is meant to be large.
const BRUTE_PATIENCE: Duration = Duration::from_millis(700);
const BRUTE_PATIENCE_WHEN_HEAVY: Duration = Duration::from_millis(1200);
/// On an input of banrye's making, any other oracle gets as long as a subject does, and at least this.
const LEAST_PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Solver {
    pub about: String,
    pub program: Arc<Trusted>,
}

impl Solver {
    pub fn name(&self) -> &str {
        self.program.name()
    }

    /// Whether a failure with this verdict kills it, as a rejected program.
    pub fn is_killed_by(&self, verdict: Verdict) -> bool {
        self.stated_verdict().is_none_or(|stated| stated == verdict)
    }

    /// The verdict that a word of its name gives it, as in `rejected_tle_naive.cpp`.
    pub fn stated_verdict(&self) -> Option<Verdict> {
        let mut words = self.name().split(|mark: char| !mark.is_alphabetic());
        words.find_map(|word| {
            Verdict::ALL
                .into_iter()
                .find(|verdict| verdict.code().eq_ignore_ascii_case(word))
        })
    }
}

pub enum Answer {
    Known(Arc<str>),
    /// There is no reference, or the input is too much for it.
    Unknown,
    /// The reference failed in this way on an input that nobody promised it could answer.
    Refused(String),
}

/// A reference other than the oracle has crashed or got stuck.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Breakdown {
    message: String,
    /// It ran out of time or memory, which casts no doubt on the input or the answer.
    pub is_overload: bool,
}

/// How large an input is. Any of the figures may be what makes a brute force slow.
#[derive(Clone, Copy)]
struct Bulk {
    tokens: usize,
    bytes: usize,
    /// Stands for the largest value.
    longest_token: usize,
}

impl Bulk {
    fn of(input: &str) -> Self {
        Self {
            tokens: input.split_ascii_whitespace().count(),
            bytes: input.len(),
            longest_token: input
                .split_ascii_whitespace()
                .map(str::len)
                .max()
                .unwrap_or(0),
        }
    }

    fn dwarfs(self, other: Self) -> bool {
        const TIMES: usize = 4;
        self.covers(other) && self.tokens >= TIMES * other.tokens
    }

    fn covers(self, other: Self) -> bool {
        self.tokens >= other.tokens
            && self.bytes >= other.bytes
            && self.longest_token >= other.longest_token
    }
}

/// What has been learned of the sizes that a brute force can afford.
#[derive(Default)]
struct Reach {
    largest_answered: Vec<Bulk>,
    too_slow: Vec<Bulk>,
}

impl Reach {
    /// It has given up on two inputs that are no larger or on one that is far smaller, and has answered none that is as large.
    fn excludes(&self, bulk: Bulk) -> bool {
        let failures = self
            .too_slow
            .iter()
            .filter(|&&slow| bulk.covers(slow))
            .count();
        (failures >= 2 || self.too_slow.iter().any(|&slow| bulk.dwarfs(slow)))
            && !self
                .largest_answered
                .iter()
                .any(|answered| answered.covers(bulk))
    }

    fn add_answered(&mut self, bulk: Bulk) {
        if !self
            .largest_answered
            .iter()
            .any(|answered| answered.covers(bulk))
        {
            self.largest_answered
                .retain(|&answered| !bulk.covers(answered));
            self.largest_answered.push(bulk);
        }
    }
}

#[derive(Default)]
pub struct References {
    /// The first is the oracle, and the others check it.
    solvers: Vec<Solver>,
    /// Whose fault it is if two of them differ.
    pub blame: &'static str,
    /// Set if the oracle is a brute force, which may be too slow without being broken.
    reach: Option<Mutex<Reach>>,
    /// They play against an interactor, and give no answers. So none is the oracle, and all check it.
    are_players: bool,
}

impl References {
    pub fn new(solvers: Vec<Solver>, blame: &'static str) -> Self {
        Self {
            solvers,
            blame,
            ..Self::default()
        }
    }

    pub fn players(solvers: Vec<Solver>) -> Self {
        Self {
            are_players: true,
            ..Self::new(solvers, "the interactor is broken, or the reference is")
        }
    }

    pub fn brute_force(solvers: Vec<Solver>) -> Self {
        Self {
            reach: Some(Mutex::default()),
            ..Self::new(solvers, "the references disagree")
        }
    }

    pub fn is_brute_force(&self) -> bool {
        self.reach.is_some()
    }

    /// What one of the [`others`](Self::others) answers; `None` if it cannot afford the input.
    pub fn second_opinion(
        &self,
        other: &Trusted,
        input: &str,
        care: Care,
        cancel: &Cancel,
    ) -> Result<Option<String>> {
        let mut limits = other.executor.limits();
        if self.is_brute_force() {
            limits = limits.within(BRUTE_PATIENCE);
        }
        let outcome = other.run_within(Io::input(input), limits, care, cancel)?;
        match outcome.end {
            End::Finished => Ok(Some(outcome.stdout)),
            End::Skipped => Ok(None),
            _ if self.is_brute_force() => Ok(None),
            _ => bail!(Breakdown {
                message: other.breakdown(&outcome, "", input),
                is_overload: outcome.end.verdict().is_some_and(Verdict::depends_on_load),
            }),
        }
    }

    pub fn all(&self) -> &[Solver] {
        &self.solvers
    }

    pub fn oracle(&self) -> Option<&Trusted> {
        let first = self.solvers.first().filter(|_| !self.are_players);
        Some(&first?.program)
    }

    pub fn others(&self) -> &[Solver] {
        let oracles = usize::from(self.oracle().is_some());
        &self.solvers[oracles..]
    }

    /// An oracle that fails on an input which it must answer is an error.
    pub fn answer(&self, case: &Case, cancel: &Cancel) -> Result<Answer> {
        if self.are_players {
            return Ok(Answer::Unknown);
        }
        let Some(oracle) = self.oracle() else {
            return Ok(case
                .stated_answer
                .clone()
                .map_or(Answer::Unknown, Answer::Known));
        };
        let mut limits = oracle.executor.limits();
        let reach = self
            .reach
            .as_ref()
            .map(|reach| (reach, Bulk::of(&case.input)));
        if let Some((reach, bulk)) = reach {
            // A small stored input is worth the whole wait: nothing else may check the brute force.
            let is_small_and_stored = case.backing == Backing::Stored && !case.is_heavy;
            if !is_small_and_stored && !case.awaits_reference {
                if lock(reach).excludes(bulk) {
                    return Ok(case
                        .stated_answer
                        .clone()
                        .map_or(Answer::Unknown, Answer::Known));
                }
                limits = limits.within(if case.is_heavy {
                    BRUTE_PATIENCE_WHEN_HEAVY
                } else {
                    BRUTE_PATIENCE
                });
            }
        } else if case.backing.is_ours()
            && let Some(program) = oracle.executor.program()
        {
            limits = limits.within(program.limits_as_subject().cutoff.max(LEAST_PATIENCE));
        }
        let outcome = oracle.run_within(Io::input(&case.input), limits, Care::Usual, cancel)?;
        if outcome.end == End::Finished {
            if let Some((reach, bulk)) = reach {
                lock(reach).add_answered(bulk);
            }
            return Ok(Answer::Known(outcome.stdout.into()));
        }
        // A brute force may well have small arrays, or recurse once for each item.
        let is_too_much = outcome.end.verdict().is_some_and(Verdict::depends_on_load)
            || case.is_heavy
            || oracle
                .executor
                .program()
                .is_some_and(|program| program.hit_recursion_limit(&outcome));
        if let Some((reach, bulk)) = reach.filter(|_| is_too_much) {
            lock(reach).too_slow.push(bulk);
            return Ok(case
                .stated_answer
                .clone()
                .map_or(Answer::Unknown, Answer::Known));
        }
        let breakdown = oracle.breakdown(&outcome, "", &case.input);
        match case.backing {
            Backing::Generated if self.is_brute_force() => bail!(
                "{}\nIf the statement does not allow that input, mend the format or the generator \
                 instead. If this program is a judge that talks to yours, pass it as --interactor",
                breakdown.trim_end()
            ),
            Backing::Stored | Backing::Generated => bail!(breakdown),
            Backing::Stretched | Backing::Guessed => Ok(Answer::Refused(breakdown)),
        }
    }
}
