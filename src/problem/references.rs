//! The solvers that are taken to be right, and how far the first of them reaches.

use super::reach::{Bulk, Reach};
use super::{Case, Provenance};
use crate::exec::policy::Care;
use crate::exec::{Io, Trusted};
use crate::model::{Cancel, End, Outcome, Verdict, lock, text};
use anyhow::{Result, bail};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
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
    /// The input breaks a guarantee, as this says.
    Declined(String),
    /// The reference failed in this way on an input that nobody promised it could answer.
    Failed(String),
}

/// What a reference other than the oracle makes of an input.
pub enum SecondAnswer {
    Given(String),
    /// The input is too much for it, and nobody promised otherwise.
    Unknown,
    Declined(String),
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
    declined: AtomicUsize,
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

    /// How many inputs they have declined so far.
    pub fn declined(&self) -> usize {
        self.declined.load(Relaxed)
    }

    /// Whether the problem is known to have a guarantee that only they can check.
    pub fn have_declined(&self) -> bool {
        self.declined() > 0
    }

    /// Counts an input that a reference has declined, and describes that.
    pub fn count_declined(&self, reference: &Trusted, outcome: &Outcome, input: &str) -> String {
        self.declined.fetch_add(1, Relaxed);
        let assertion = reference.failed_assertion(outcome);
        format!(
            "{} declines this input ({}):\n{}",
            reference.title(),
            assertion.unwrap_or_else(|| format!("it {}", outcome.end)),
            text::excerpt(input)
        )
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
            None => SecondAnswer::Unknown,
            Some(_) if other.declined(&outcome) => {
                SecondAnswer::Declined(self.count_declined(other, &outcome, input))
            }
            Some(_) if self.is_brute_force() => SecondAnswer::Unknown,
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

    /// Whether the oracle takes an input for valid; `None` if it is too much for it. Any other
    /// trouble is left for the search to meet and report.
    pub fn accept(&self, case: &Case, cancel: &Cancel) -> Option<bool> {
        match self.answer(case, cancel) {
            Ok(Answer::Declined(_)) => Some(false),
            Ok(Answer::Unknown) => None,
            _ => Some(true),
        }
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
                let mut reach = lock(&self.reach);
                if reach.spares(bulk) {
                    return Ok(stored());
                }
                let usual = match case.is_heavy {
                    true => BRUTE_PATIENCE_WHEN_HEAVY,
                    false => BRUTE_PATIENCE,
                };
                limits = limits.within(reach.patience(bulk, usual));
            }
        } else if case.provenance.is_ours()
            && let Some(program) = oracle.executor.program()
        {
            limits = limits.within(program.limits_as_subject().cutoff.max(LEAST_PATIENCE));
        }
        let is_overloaded = |outcome: &Outcome| {
            let program = oracle.executor.program();
            outcome.end.verdict().is_some_and(Verdict::depends_on_load)
                || program.is_some_and(|program| program.hit_recursion_limit(outcome))
        };
        // A guess that it crashes on is most likely invalid. But it may well have small arrays.
        let crash_declines =
            case.provenance == Provenance::Guessed && (!case.is_heavy || self.have_declined());
        let is_decline = |outcome: &Outcome| {
            oracle.declined(outcome) || (crash_declines && !is_overloaded(outcome))
        };
        // Most of our own inputs may be declined, and each would cost a fresh process.
        let is_harmless = |it: &Outcome| case.provenance != Provenance::Stored && is_decline(it);
        let io = Io::input(&case.input);
        let outcome = oracle.run_believing(io, limits, Care::Usual, &is_harmless, cancel)?;
        if outcome.end == End::Finished {
            if let Some(bulk) = bulk {
                lock(&self.reach).add_answered(bulk);
            }
            return Ok(Answer::Known(outcome.stdout.into()));
        }
        if is_decline(&outcome) {
            let words = self.count_declined(oracle, &outcome, &case.input);
            return Ok(Answer::Declined(words));
        } else if self.is_brute_force() && (is_overloaded(&outcome) || case.is_heavy) {
            lock(&self.reach).add_given_up(&case.input, case.provenance != Provenance::Guessed);
            return Ok(stored());
        }
        let breakdown = oracle.breakdown(&outcome, "", &case.input);
        match case.provenance {
            Provenance::Generated if self.is_brute_force() => bail!(
                "{}\nIf the statement does not allow that input, have the reference decline it with \
                 an assert, or mend the format or the generator. If this program is a judge that \
                 talks to yours, pass it as --interactor",
                breakdown.trim_end()
            ),
            Provenance::Stored | Provenance::Generated => bail!(breakdown),
            Provenance::Validated | Provenance::Guessed => Ok(Answer::Failed(breakdown)),
        }
    }
}
