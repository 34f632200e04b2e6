//! The solvers that are taken to be right, and how far the first of them reaches.

use super::reach::{Bulk, Reach};
use super::{Case, Provenance};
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

/// What a reference other than the oracle makes of an input.
pub enum SecondAnswer {
    Given(String),
    /// The input is too much for it, and nobody promised otherwise.
    Declined,
    /// It ran out of time or memory, as this says, which casts no doubt on the input or the answer.
    Overloaded(String),
    Crashed(String),
}

/// Who wrote the references, which decides what may be expected of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Authorship {
    #[default]
    Builtin,
    /// A folder's, which must answer any valid input in time.
    Setter,
    /// Written for the occasion, and perhaps too slow without being broken.
    BruteForce,
}

#[derive(Default)]
pub struct References {
    /// The first is the oracle, and the others check it.
    solvers: Vec<Solver>,
    pub authorship: Authorship,
    /// How far the oracle reaches, if it is a brute force.
    reach: Mutex<Reach>,
    /// They play against an interactor, and give no answers. So none is the oracle, and all check it.
    are_players: bool,
}

impl References {
    pub fn new(solvers: Vec<Solver>, authorship: Authorship) -> Self {
        Self {
            solvers,
            authorship,
            ..Self::default()
        }
    }

    pub fn players(solvers: Vec<Solver>) -> Self {
        Self {
            are_players: true,
            ..Self::new(solvers, Authorship::BruteForce)
        }
    }

    pub fn is_brute_force(&self) -> bool {
        self.authorship == Authorship::BruteForce
    }

    /// Whose fault it is if two of them differ.
    pub fn blame(&self) -> &'static str {
        match self.authorship {
            _ if self.are_players => "the interactor is broken, or the reference is",
            Authorship::Builtin => "this is a bug in banrye",
            Authorship::Setter => "the folder's references disagree",
            Authorship::BruteForce => "the references disagree",
        }
    }

    /// A tiny input that the brute force gives no answer to, although it answers larger ones.
    pub fn blind_spot(&self) -> Option<Arc<str>> {
        lock(&self.reach).blind_spot()
    }

    /// What one of the [`others`](Self::others) answers.
    pub fn second_answer(
        &self,
        other: &Trusted,
        input: &str,
        care: Care,
        cancel: &Cancel,
    ) -> Result<SecondAnswer> {
        let mut limits = other.executor.limits();
        if self.is_brute_force() {
            limits = limits.within(BRUTE_PATIENCE);
        }
        let outcome = other.run_within(Io::input(input), limits, care, cancel)?;
        let breakdown = || other.breakdown(&outcome, "", input);
        Ok(match outcome.end.verdict() {
            None if outcome.end == End::Finished => SecondAnswer::Given(outcome.stdout),
            None => SecondAnswer::Declined,
            Some(_) if self.is_brute_force() => SecondAnswer::Declined,
            Some(verdict) if verdict.depends_on_load() => SecondAnswer::Overloaded(breakdown()),
            Some(_) => SecondAnswer::Crashed(breakdown()),
        })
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
        let stored = || {
            case.stated_answer
                .clone()
                .map_or(Answer::Unknown, Answer::Known)
        };
        let Some(oracle) = self.oracle() else {
            return Ok(stored());
        };
        let mut limits = oracle.executor.limits();
        let bulk = self.is_brute_force().then(|| Bulk::of(&case.input));
        if let Some(bulk) = bulk {
            // A small stored input is worth the whole wait: nothing else may check the brute force.
            let is_small_and_stored = case.provenance == Provenance::Stored && !case.is_heavy;
            if !is_small_and_stored && !case.awaits_reference {
                if lock(&self.reach).spares(bulk) {
                    return Ok(stored());
                }
                limits = limits.within(if case.is_heavy {
                    BRUTE_PATIENCE_WHEN_HEAVY
                } else {
                    BRUTE_PATIENCE
                });
            }
        } else if case.provenance.is_ours()
            && let Some(program) = oracle.executor.program()
        {
            limits = limits.within(program.limits_as_subject().cutoff.max(LEAST_PATIENCE));
        }
        let outcome = oracle.run_within(Io::input(&case.input), limits, Care::Usual, cancel)?;
        if outcome.end == End::Finished {
            if let Some(bulk) = bulk {
                lock(&self.reach).add_answered(bulk);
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
        if self.is_brute_force() && is_too_much {
            lock(&self.reach).add_given_up(&case.input, case.provenance != Provenance::Guessed);
            return Ok(stored());
        }
        let breakdown = oracle.breakdown(&outcome, "", &case.input);
        match case.provenance {
            Provenance::Generated if self.is_brute_force() => bail!(
                "{}\nIf the statement does not allow that input, mend the format or the generator \
                 instead. If this program is a judge that talks to yours, pass it as --interactor",
                breakdown.trim_end()
            ),
            Provenance::Stored | Provenance::Generated => bail!(breakdown),
            Provenance::Validated | Provenance::Guessed => Ok(Answer::Refused(breakdown)),
        }
    }
}
