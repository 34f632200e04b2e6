//! Looks for undefined behaviour, with a second build that has sanitizers.
//!
//! That build runs the search's telling inputs as a subject of its own, so an
//! error in it is confirmed and shrunk like any failure.

use super::search::Search;
use super::shrink::Goal;
use super::stress::Prosecutor;
use super::{Budget, Engine, Event, Finding, Shard};
use crate::exec::{Executor, Io, Program};
use crate::model::{Cancel, End, Limits, Outcome, Validity, Verdict, WarmMode, text};
use crate::problem::{Case, Schedule};
use crate::store::Record;
use anyhow::Result;
use std::time::Duration;

/// No telling input is started after this long, unless undefined behaviour is a finding.
const WARNING_TIME: Duration = Duration::from_secs(3);
const FINDING_TIME: Duration = Duration::from_secs(30);
/// The most that one run may take; such a build is several times slower than the judge's.
const PATIENCE: Duration = Duration::from_secs(4);
const OTHER_ANSWER: &str = "a build that fills unset variables with a pattern gives a wrong answer; \
    look for a variable that is read before it is set";

#[derive(Clone, Copy)]
pub struct Sanitizing<'a> {
    pub build: &'a Program,
    /// Whether undefined behaviour is a finding, and not a warning.
    pub is_strict: bool,
}

/// The sanitized build, with every ending that says nothing of undefined behaviour taken for a skip.
struct OnlyReports<'a>(&'a Program);

fn only_reports(outcome: Outcome) -> Outcome {
    match outcome.end {
        End::Finished | End::Cancelled => outcome,
        _ if outcome.has_undefined_behaviour() => outcome,
        _ => Outcome::ended(End::Skipped),
    }
}

impl Executor for OnlyReports<'_> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn limits(&self) -> Limits {
        self.0.limits().within(PATIENCE)
    }

    fn run_cold(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Outcome> {
        self.0.run_cold(io, limits, cancel).map(only_reports)
    }

    fn run_warm(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Option<Outcome>> {
        Ok(self.0.run_warm(io, limits, cancel)?.map(only_reports))
    }

    fn abandon(&self, mode: WarmMode, reason: &str) {
        self.0.abandon(mode, reason);
    }
}

impl Engine<'_> {
    /// `telling` are cases that the subject has passed, each with its right answer if that is known.
    pub(super) fn seek_undefined_behaviour(
        &self,
        telling: Vec<Case>,
        shrinks: bool,
    ) -> Result<Option<Finding>> {
        let Some(Sanitizing { build, is_strict }) = self.sanitizing.filter(|_| !telling.is_empty())
        else {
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
        let subject = OnlyReports(build);
        // What this search has to say of flickers and slow runs is not about the user's build.
        let control = self.control.muted();
        let engine = Engine {
            subject: Some(&subject),
            control: &control,
            tracers: None,
            sanitizing: None,
            ..*self
        };
        let budget = Budget {
            cases: None,
            time: Some(if is_strict {
                FINDING_TIME
            } else {
                WARNING_TIME
            }),
        };
        let mut search = Search::new(
            engine,
            Vec::new(),
            Schedule::of(telling),
            Shard::default(),
            budget,
        );
        search.manner.trusts_stated_answers = true;
        search.manner.is_impatient = false;
        let Some(mut proven) =
            Prosecutor::new(&engine, &subject, false).next_proven(&mut search)?
        else {
            return Ok(None);
        };
        if proven.diagnosis.is_erratic {
            return Ok(None);
        } else if shrinks {
            engine.shrink_proven(&subject, &mut proven, Goal::SameVerdict)?;
        }
        let mut finding = engine.finding(&subject, proven);
        finding.failure.verdict = Verdict::RuntimeError;
        finding
            .failure
            .outcome
            .sanitizer_report
            .get_or_insert(OTHER_ANSWER.into());
        if !is_strict {
            self.warn_of(&finding);
            return Ok(None);
        }
        (self.observer)(Event::Found(&finding));
        self.publish(&mut finding);
        Ok(Some(finding))
    }

    fn warn_of(&self, finding: &Finding) {
        let failure = &finding.failure;
        let record = Record {
            seed: self.seed,
            case: finding.case,
            diagnosis: None,
            original: finding.original.input(),
            validity: finding.validity,
        };
        let file = self
            .store
            .and_then(|store| store.save_undefined(failure, record).ok());
        let doubt = match finding.validity {
            Validity::Checked => "",
            Validity::Assumed => ", which is only assumed to be valid",
        };
        self.control.warn(format!(
            "undefined behaviour, which passed here but may not on the judge:\n{}\non this {}{doubt}{}:\n{}\n\
             --sanitize makes it a finding, and --no-sanitize stops looking for it",
            failure.outcome.sanitizer_report.as_deref().unwrap_or_default(),
            self.problem.about.noun,
            file.map(|path| format!(" ({})", path.display())).unwrap_or_default(),
            text::excerpt(failure.input()),
        ));
    }
}
