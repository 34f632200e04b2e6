//! Looks for the input that fails a program which is known to be wrong.

use super::confirm::Unstarted;
use super::search::Search;
use super::shrink::Goal;
use super::stress::Prosecutor;
use super::{Budget, Engine, Finding, Shard};
use crate::exec::{Executor, Io};
use crate::judge::Failure;
use crate::model::{Verdict, text};
use crate::problem::Schedule;
use anyhow::{Result, bail};

/// What became of a program that must fail.
pub enum Fate {
    Killed(Box<Finding>),
    /// It failed, but never with the verdict that was wanted.
    Misjudged(Verdict),
    Survived,
    /// It could not be built or started, which shows nothing about the inputs.
    Unstarted(String),
}

/// A rejected program, and what became of it.
pub struct Sentenced {
    pub name: String,
    /// The verdict that its name says it must get.
    pub stated: Option<Verdict>,
    pub fate: Fate,
}

impl Sentenced {
    /// `None` if it failed as it must.
    pub fn complaint(&self) -> Option<String> {
        let name = &self.name;
        Some(match &self.fate {
            Fate::Killed(_) => return None,
            Fate::Misjudged(verdict) => format!(
                "{name} must get {}, as its name says, but got only {}",
                self.stated.map_or("", Verdict::code),
                verdict.code()
            ),
            Fate::Survived => format!(
                "{name} must fail, but passed every case: the folder's generators are too weak, or it is right"
            ),
            Fate::Unstarted(reason) => format!("{name} is not counted as killed: {reason}"),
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
    ) -> Result<Fate> {
        let Some(subject) = self.subject else {
            return Ok(Fate::Survived);
        };
        if let Some(Err(error)) = subject.program().map(|program| program.build()) {
            return Ok(Fate::Unstarted(format!("{error:#}")));
        }
        let search = Search::new(*self, Vec::new(), schedule, Shard::default(), budget);
        match self.hunt(subject, search, is_wanted) {
            Err(error) if error.is::<Unstarted>() => Ok(Fate::Unstarted(error.to_string())),
            fate => fate,
        }
    }

    fn hunt(
        &self,
        subject: &dyn Executor,
        mut search: Search,
        is_wanted: &dyn Fn(Verdict) -> bool,
    ) -> Result<Fate> {
        let mut prosecutor = Prosecutor::new(self, subject, false);
        let mut fate = Fate::Survived;
        while let Some(mut proven) = prosecutor.next_proven(&mut search)? {
            self.refuse_crash_at_start(subject, &proven.failure)?;
            let verdict = proven.failure.verdict;
            if !is_wanted(verdict) {
                search.ignore(&proven.failure);
                // The other of the two limits may be broken only on a still larger input.
                search.manner.skips_heavy_cases &=
                    !is_wanted(Verdict::TimeLimit) && !is_wanted(Verdict::MemoryLimit);
                fate = Fate::Misjudged(verdict);
                continue;
            } else if !verdict.depends_on_load() {
                let shrunk = self.shrink_proven(subject, &mut proven, Goal::SameVerdict);
                search
                    .cross_check
                    .excuse(self.control, &proven.case, shrunk)?;
            }
            let mut finding = self.finding(subject, proven);
            self.publish(&mut finding);
            return Ok(Fate::Killed(Box::new(finding)));
        }
        Ok(fate)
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
