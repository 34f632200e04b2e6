//! How one submission has fared.

use super::Review;
use crate::engine::Doubt;
use crate::exec::Program;
use crate::load::package::{Expectation, Grades, Submission};
use crate::model::{DoubtKind, Verdict};
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

pub enum Killer {
    /// One of the package's own, by its name.
    Test(String),
    /// An input of banrye's making: its place in the search, and its file.
    Search(usize, Option<PathBuf>),
}

pub struct Standing {
    pub name: String,
    pub expectation: Expectation,
    /// Why it has no verdict, if it has none.
    pub not_run: Option<String>,
    /// `None` if it has passed everything.
    pub failure: Option<(Verdict, Killer)>,
    /// That failure of an accepted submission is not proven, or may be the other side's.
    pub is_in_doubt: bool,
    /// How that differs from what is expected of it, if it does.
    pub surprise: Option<String>,
    /// A test has given it a verdict that it must not get, which no other input could mend.
    pub(super) has_forbidden_verdict: bool,
    /// On the package's tests.
    pub slowest: Option<Duration>,
    /// The doubt that its killer is an example of.
    pub(super) hole: Option<Doubt>,
}

impl Standing {
    pub(super) fn of(submission: &Submission) -> Self {
        Self {
            name: submission.name.clone(),
            expectation: submission.expectation.clone(),
            not_run: submission.program.as_ref().err().cloned(),
            failure: None,
            is_in_doubt: false,
            surprise: None,
            has_forbidden_verdict: false,
            slowest: None,
            hole: None,
        }
    }

    pub fn is_as_expected(&self) -> bool {
        self.not_run.is_none() && self.surprise.is_none() && !self.is_in_doubt
    }

    /// Whether it must fail in a way that nothing has made it fail in yet.
    pub fn is_to_be_killed(&self) -> bool {
        let wanted = self.expectation.wanted();
        let is_killed = self
            .failure
            .as_ref()
            .is_some_and(|(it, _)| wanted.has(Some(*it)));
        self.not_run.is_none()
            && self.expectation.must_fail()
            && !is_killed
            && !self.has_forbidden_verdict
    }
}

impl Review<'_> {
    /// The wrong submissions that nothing has killed yet, with the verdicts that would.
    pub fn to_be_killed(&self) -> Result<Vec<(Program, Grades)>> {
        let alive = self
            .standings
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_to_be_killed());
        alive
            .map(|(place, it)| Ok((self.subject(place)?, it.expectation.wanted())))
            .collect()
    }

    /// A line for each submission that has not had its verdict, and each test of the validators that they fail.
    pub fn mismatches(&self) -> Vec<String> {
        let line = |it: &Standing| Some(format!("{}: {}", it.name, it.surprise.as_ref()?));
        let is_untold = |it: &&Doubt| {
            matches!(
                it.kind,
                DoubtKind::UnexpectedVerdict | DoubtKind::LenientJudge
            )
        };
        let doubts = self.doubts.iter().filter(is_untold);
        let surprises = self.standings.iter().filter_map(line);
        surprises.chain(doubts.map(|it| it.text.clone())).collect()
    }

    /// Whether a wrong submission is wrong in the way that its package says is never proven: it may
    /// depend on the machine, or on an input that nobody has found.
    pub(super) fn question_wrong_submissions(&mut self) {
        for standing in &mut self.standings {
            self.doubts.extend(standing.hole.take());
            let is_told = standing.expectation.must_pass() && standing.failure.is_some();
            if let Some(surprise) = standing.surprise.as_ref().filter(|_| !is_told) {
                let text = format!(
                    "{}: {surprise}; is the right verdict expected of it?",
                    standing.name
                );
                self.doubts
                    .push(Doubt::new(DoubtKind::UnexpectedVerdict, text));
            }
        }
    }
}
