//! Runs other builds of the subject on the search's interesting passes: one with sanitizers, one
//! whose `long` has 32 bits, and one that checks what is cut to an `int`.
//!
//! Each is a subject of its own, so a failure of it is verified and shrunk like any other.

use super::Engine;
use super::budget::{Budget, Shard};
use super::investigation::{Investigation, Lead};
use super::search::Search;
use super::shrink::Goal;
use super::stress::Purpose;
use super::verify::{Seen, Verifier};
use crate::exec::policy::Care;
use crate::exec::{Executor, Io, Program};
use crate::model::{Cancel, DoubtKind, End, Limits, Outcome, Question, Verdict, WarmMode};
use crate::problem::{Case, Schedule};
use anyhow::Result;
use std::time::Duration;

/// No input is started after this long, unless what the build shows is a finding.
const DOUBT_TIME: Duration = Duration::from_secs(3);
const FINDING_TIME: Duration = Duration::from_secs(30);
/// The most that one run may take; a sanitized build is several times slower than the judge's.
const PATIENCE: Duration = Duration::from_secs(4);
const OTHER_ANSWER: &str = "a build that fills unset variables with a pattern gives a wrong answer; \
    look for a variable that is read before it is set";
const UNDEFINED: &str = "it has undefined behaviour, which passed here; will it on the judge? \
    --sanitize makes it a failure, and --no-sanitize stops looking for it";
const CUT: &str = "a value loses bits on its way into an int, and there is no answer to compare \
    with; is that meant? A cast says so";

#[derive(Clone, Copy)]
pub struct Sanitizing<'a> {
    pub build: &'a Program,
    /// Whether undefined behaviour is a finding, and not a doubt.
    pub is_strict: bool,
}

/// A build, with every ending that says nothing of what it was made for taken for a skip.
struct Rebuild<'a> {
    program: &'a Program,
    is_telling: fn(&Outcome) -> bool,
}

impl Rebuild<'_> {
    fn filtered(&self, outcome: Outcome) -> Outcome {
        match outcome.end {
            End::Finished | End::Cancelled => outcome,
            _ if (self.is_telling)(&outcome) => outcome,
            _ => Outcome::ended(End::Skipped),
        }
    }
}

impl Executor for Rebuild<'_> {
    fn name(&self) -> &str {
        self.program.name()
    }

    fn limits(&self) -> Limits {
        let limits = self.program.limits().within(PATIENCE);
        // Its time is not the judge's build's, so it is never too slow.
        Limits {
            time: limits.cutoff,
            ..limits
        }
    }

    fn run_cold(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Outcome> {
        Ok(self.filtered(self.program.run_cold(io, limits, cancel)?))
    }

    fn run_warm(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Option<Outcome>> {
        let outcome = self.program.run_warm(io, limits, cancel)?;
        Ok(outcome.map(|outcome| self.filtered(outcome)))
    }

    fn abandon(&self, mode: WarmMode, reason: &str) {
        self.program.abandon(mode, reason);
    }
}

impl Engine<'_> {
    /// `passes` are cases that the subject has passed, each with its right answer if that is known.
    pub(super) fn take_second_looks(&self, passes: &[Case], purpose: Purpose) -> Result<Vec<Lead>> {
        if passes.is_empty() {
            return Ok(Vec::new());
        }
        let undefined = self.undefined_behaviour(passes, purpose)?;
        let narrowed = self.dependence_on_long(passes, purpose)?;
        let cut = self.narrowing(passes, purpose)?;
        let dependent = self.dependence_between_tests(passes, purpose)?;
        Ok(Vec::from_iter(
            [undefined, narrowed, cut, dependent].into_iter().flatten(),
        ))
    }

    /// A value that is cut does no harm where the answer is right, so only other inputs are tried.
    fn narrowing(&self, passes: &[Case], purpose: Purpose) -> Result<Option<Lead>> {
        let unanswered = passes.iter().filter(|case| case.stated_answer.is_none());
        let unanswered = Vec::from_iter(unanswered.cloned());
        let is_useful = |program: &&Program| !unanswered.is_empty() && program.build().is_ok();
        let Some((program, subject)) = self.narrowing.filter(is_useful).zip(self.subject) else {
            return Ok(None);
        };
        let rebuild = Rebuild {
            program,
            is_telling: Outcome::has_undefined_behaviour,
        };
        let Some(mut lead) = self.first_failure_of(&rebuild, &unanswered, DOUBT_TIME, purpose)?
        else {
            return Ok(None);
        };
        let evidence = lead.smallest_mut();
        if evidence.failure.task.expected.is_none() {
            evidence.question = Some(Question::new(DoubtKind::Narrowing, CUT));
            return Ok(Some(lead));
        }
        // It has shrunk to where the reference can settle the matter.
        let attempt = evidence
            .failure
            .attempt(subject, Care::Fresh, self.cancel());
        let Some(failure) = self.problem.judge.trial(&attempt)?.failure() else {
            return Ok(None);
        };
        let verified =
            Verifier::new(*self, subject).verify(&evidence.case, &failure, Seen::InPassing)?;
        let Some(mut wrong) = verified.into_evidence() else {
            return Ok(None);
        };
        wrong
            .diagnosis
            .remarks
            .extend(evidence.failure.outcome.sanitizer_report.take());
        *evidence = wrong;
        Ok(Some(lead))
    }

    fn undefined_behaviour(&self, passes: &[Case], purpose: Purpose) -> Result<Option<Lead>> {
        let Some(Sanitizing { build, is_strict }) = self.sanitizing else {
            return Ok(None);
        };
        if let Err(error) = build.build() {
            if !self.control.is_interrupted() {
                tracing::debug!("{error:#}");
                self.control.note(
                    "undefined behaviour was not looked for: this compiler cannot build with \
                     -fsanitize=address,undefined, perhaps for want of libasan and libubsan",
                );
            }
            return Ok(None);
        }
        let rebuild = Rebuild {
            program: build,
            is_telling: Outcome::has_undefined_behaviour,
        };
        let time = if is_strict { FINDING_TIME } else { DOUBT_TIME };
        let Some(mut lead) = self.first_failure_of(&rebuild, passes, time, purpose)? else {
            return Ok(None);
        };
        let evidence = lead.smallest_mut();
        evidence.failure.verdict = Verdict::RuntimeError;
        let report = &mut evidence.failure.outcome.sanitizer_report;
        report.get_or_insert(OTHER_ANSWER.into());
        if !is_strict {
            evidence.question = Some(Question::new(DoubtKind::UndefinedBehaviour, UNDEFINED));
        }
        Ok(Some(lead))
    }

    fn dependence_on_long(&self, passes: &[Case], purpose: Purpose) -> Result<Option<Lead>> {
        let Some(program) = self.narrow_long.filter(|program| program.build().is_ok()) else {
            return Ok(None);
        };
        let rebuild = Rebuild {
            program,
            is_telling: |outcome| outcome.end.is_crash(),
        };
        let mut lead = self.first_failure_of(&rebuild, passes, DOUBT_TIME, purpose)?;
        if let Some(lead) = &mut lead {
            lead.smallest_mut().question = self.question_of_long();
        }
        Ok(lead)
    }

    pub(super) fn question_of_long(&self) -> Option<Question> {
        let program = self.narrow_long?;
        let text = format!(
            "{}:{} uses `long`, which has 32 bits where the judge runs Windows, as Codeforces is \
             reported to; does it need 64? `long long` has them everywhere",
            program.name(),
            program.source()?.narrow_long_line()?
        );
        Some(Question::new(DoubtKind::NarrowLong, text))
    }

    /// A proven failure of a program that stands in for the subject, or else one on a guessed input.
    pub(super) fn first_failure_of(
        &self,
        rebuild: &dyn Executor,
        passes: &[Case],
        time: Duration,
        purpose: Purpose,
    ) -> Result<Option<Lead>> {
        // What this search has to say of flickers and slow runs is not about the user's build.
        let control = self.control.muted();
        let engine = Engine {
            subject: Some(rebuild),
            control: &control,
            tracers: None,
            sanitizing: None,
            narrow_long: None,
            narrowing: None,
            ..*self
        };
        let budget = Budget {
            cases: None,
            time: Some(time),
        };
        let schedule = Schedule::of(passes.to_vec());
        let mut search = Search::new(engine, Vec::new(), schedule, Shard::default(), budget);
        search.options.trusts_stated_answers = !self.compares_tests;
        search.options.is_impatient = false;
        let mut investigation = Investigation::new(engine, rebuild, search);
        let is_on_guess = |lead: &Lead| lead.doubt_kind() == Some(DoubtKind::AssumedInput);
        let found = investigation.next_proven()?.or_else(|| {
            std::mem::take(&mut investigation.doubts)
                .into_iter()
                .find(is_on_guess)
        });
        let Some(mut lead) = found.filter(|lead| !lead.first.diagnosis.is_erratic) else {
            return Ok(None);
        };
        if purpose == Purpose::Stress {
            investigation
                .verifier
                .shrink(&mut lead, Goal::SameVerdict)?;
        }
        Ok(Some(lead))
    }
}
