//! Looks for the input that fails a program which is known to be wrong.

use super::Engine;
use super::budget::{Budget, Shard};
use super::finding::Finding;
use super::investigation::Investigation;
use super::search::Search;
use super::shrink::Goal;
use super::verify::Unstarted;
use crate::exec::{Executor, Io};
use crate::judge::Failure;
use crate::model::{Verdict, text};
use crate::problem::Schedule;
use anyhow::{Result, bail};

/// What became of a program that must fail.
pub enum KillResult {
    Killed(Box<Finding>),
    /// It failed, but never with the verdict that was wanted.
    Misjudged(Verdict),
    /// Nothing was proven; with the question of a doubt, if it raised one.
    Survived(Option<String>),
    /// It could not be built or started, which shows nothing about the inputs.
    Unstarted(String),
}

/// A rejected program, and what became of it.
pub struct RejectedRun {
    pub name: String,
    /// The verdict that its name says it must get.
    pub stated: Option<Verdict>,
    pub result: KillResult,
}

impl RejectedRun {
    /// `None` if it failed as it must.
    pub fn complaint(&self) -> Option<String> {
        let name = &self.name;
        Some(match &self.result {
            KillResult::Killed(_) => return None,
            KillResult::Misjudged(verdict) => format!(
                "{name} must get {}, but got only {}",
                self.stated.map_or("", Verdict::code),
                verdict.code()
            ),
            KillResult::Survived(Some(question)) => {
                format!("{name} must fail, but only raised a doubt: {question}")
            }
            KillResult::Survived(None) => format!(
                "{name} must fail, but passed every case: the generators are too weak, or it is right"
            ),
            KillResult::Unstarted(reason) => format!("{name} is not counted as killed: {reason}"),
        })
    }
}

impl<'a> Engine<'a> {
    /// Searches for a failure of the subject with a verdict that `is_wanted`, then shrinks and
    /// saves it. A slow failure is left as it is: the further over the limit, the better a test.
    pub fn kill(
        &self,
        schedule: Schedule<'a>,
        budget: Budget,
        is_wanted: &dyn Fn(Verdict) -> bool,
    ) -> Result<KillResult> {
        let Some(subject) = self.subject else {
            return Ok(KillResult::Survived(None));
        };
        if let Some(Err(error)) = subject.program().map(|program| program.build()) {
            return Ok(KillResult::Unstarted(format!("{error:#}")));
        }
        let search = Search::new(*self, Vec::new(), schedule, Shard::default(), budget);
        match self.hunt(Investigation::new(*self, subject, search), is_wanted) {
            Err(error) if error.is::<Unstarted>() => Ok(KillResult::Unstarted(error.to_string())),
            result => result,
        }
    }

    fn hunt(
        &self,
        mut investigation: Investigation,
        is_wanted: &dyn Fn(Verdict) -> bool,
    ) -> Result<KillResult> {
        let mut other_verdict = None;
        while let Some(mut lead) = investigation.next_proven()? {
            let Investigation {
                search, verifier, ..
            } = &mut investigation;
            self.refuse_crash_at_start(verifier.subject, &lead.first.failure)?;
            let verdict = lead.first.failure.verdict;
            if !is_wanted(verdict) {
                search.ignore(&lead.first.failure);
                // The other of the two limits may be broken only on a still larger input.
                search.options.skips_heavy_cases &=
                    !is_wanted(Verdict::TimeLimit) && !is_wanted(Verdict::MemoryLimit);
                other_verdict = Some(verdict);
                continue;
            } else if !verdict.depends_on_load() {
                verifier.shrink(&mut lead, Goal::SameVerdict)?;
            }
            let mut finding = verifier.finding(lead);
            self.publish(&mut finding);
            return Ok(KillResult::Killed(Box::new(finding)));
        }
        let mut questions = investigation
            .doubts
            .iter()
            .flat_map(|lead| &lead.smallest().question);
        Ok(match other_verdict {
            Some(verdict) => KillResult::Misjudged(verdict),
            None => KillResult::Survived(questions.next().map(|question| question.text.clone())),
        })
    }

    /// A missing module, say, ends a program in the same way with no input at all.
    fn refuse_crash_at_start(&self, subject: &dyn Executor, failure: &Failure) -> Result<()> {
        let outcome = &failure.outcome;
        let is_own_bug = subject
            .program()
            .is_some_and(|program| program.crashed_by_own_bug(outcome));
        if outcome.end.is_crash() && is_own_bug {
            let unfed = subject.run_cold(&Io::default(), &subject.limits(), self.cancel())?;
            let error = text::tail(&outcome.stderr, 1);
            if unfed.end == outcome.end && text::tail(&unfed.stderr, 1) == error {
                bail!(Unstarted(format!(
                    "it crashes before it reads any input: {error}"
                )));
            }
        }
        Ok(())
    }
}
