//! The main job: search, and look into what turns up.

use super::confirm::Confirmation;
use super::examine::Suspect;
use super::excuses::Excuse;
use super::finding::Proven;
use super::hang::Hang;
use super::search::Search;
use super::shrink::Goal;
use super::{Budget, Engine, Event, Finding, Shard, Summary};
use crate::exec::Executor;
use crate::problem::{Case, Diagnosis, Schedule};
use anyhow::Result;

/// How a search is run.
#[derive(Default)]
pub struct Stress {
    /// Run before the schedule.
    pub saved: Vec<Case>,
    pub shard: Shard,
    pub budget: Budget,
    /// Go on after a finding.
    pub keeps_going: bool,
}

/// Takes suspects to confirmed failures. One that does not repeat is let off once; a second is proof.
pub(super) struct Prosecutor<'a> {
    engine: &'a Engine<'a>,
    subject: &'a dyn Executor,
    shrinks_hangs: bool,
    has_flickered: bool,
}

impl<'a> Prosecutor<'a> {
    pub fn new(engine: &'a Engine<'a>, subject: &'a dyn Executor, shrinks_hangs: bool) -> Self {
        Self {
            engine,
            subject,
            shrinks_hangs,
            has_flickered: false,
        }
    }

    pub fn next_proven(&mut self, search: &mut Search) -> Result<Option<Proven>> {
        while let Some(suspect) = search.next_suspect()? {
            if let Some(proven) = self.prove(search, suspect)? {
                return Ok(Some(proven));
            }
        }
        Ok(None)
    }

    pub fn prove(&mut self, search: &mut Search, suspect: Suspect) -> Result<Option<Proven>> {
        let engine = self.engine;
        match engine.excuse_for(&suspect, search.sampled_tasks()) {
            Err(_) if engine.control.is_interrupted() => return Ok(None),
            Err(error) => return Err(error),
            Ok(Some(Excuse::TooCostly(reason))) => {
                if let Some(smaller) = engine.suspect_at_half(self.subject, &suspect)?
                    && let Some(proven) = self.prove(search, smaller)?
                {
                    return Ok(Some(proven));
                }
                engine.control.warn(reason);
                search.manner.skips_heavy_cases = true;
                return Ok(None);
            }
            Ok(Some(Excuse::Unanswerable(reason))) => {
                engine.control.warn(reason);
                return Ok(None);
            }
            Ok(None) => {}
        }
        let mut proven = Proven {
            case: suspect.case.clone(),
            number: suspect.number,
            failure: suspect.failure.clone(),
            shrunk: None,
            diagnosis: Diagnosis::default(),
        };
        let is_proven = if suspect.is_provisional {
            self.prove_hang(&mut proven).inspect(|&is_hang| {
                if !is_hang {
                    search.retry_patiently(&suspect);
                }
            })
        } else {
            self.prove_failure(&mut proven)
        };
        let is_proven = search
            .cross_check
            .excuse(engine.control, &suspect.case, is_proven)
            .map(|is_proven| is_proven == Some(true));
        match is_proven {
            Err(_) if engine.control.is_interrupted() => Ok(None),
            is_proven => Ok(is_proven?.then_some(proven)),
        }
    }

    fn prove_hang(&self, proven: &mut Proven) -> Result<bool> {
        match self.engine.pursue_hang(
            self.subject,
            &proven.case,
            &proven.failure,
            self.shrinks_hangs,
        )? {
            Hang::Shrunk(shrunk) => proven.shrunk = Some(*shrunk),
            Hang::Whole(failure) => proven.failure = *failure,
            Hang::Refuted => return Ok(false),
        }
        Ok(true)
    }

    fn prove_failure(&mut self, proven: &mut Proven) -> Result<bool> {
        let control = self.engine.control;
        match self.engine.confirm(self.subject, &proven.failure)? {
            Confirmation::Confirmed(failure) => proven.failure = *failure,
            Confirmation::Unrepeatable(_) if self.has_flickered => {
                proven.diagnosis.is_erratic = true;
                proven.diagnosis.remarks.push(
                    "The program is not deterministic: it has failed twice in fresh processes, and \
                     passed the same inputs when run again."
                        .into(),
                );
            }
            Confirmation::Unrepeatable(doubt) => {
                self.has_flickered = true;
                control.warn(doubt);
                return Ok(false);
            }
            Confirmation::Refuted => return Ok(false),
            Confirmation::Load(doubt) => {
                if !control.is_interrupted() {
                    control.warn(doubt);
                }
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl<'a> Engine<'a> {
    pub fn stress(&self, schedule: Schedule<'a>, stress: Stress) -> Result<Summary> {
        let mut search = Search::new(*self, stress.saved, schedule, stress.shard, stress.budget);
        let mut findings = match self.subject {
            Some(subject) => self.collect_findings(subject, &mut search, stress.keeps_going)?,
            // With no subject, nothing is ever a suspect.
            None => search.next_suspect().map(|_| Vec::new())?,
        };
        if findings.is_empty() {
            findings.extend(self.seek_undefined_behaviour(search.take_telling(), true)?);
        }
        let summary = Summary {
            findings,
            ..search.into_summary()
        };
        self.warn_of_doubts(&summary)?;
        Ok(summary)
    }

    fn collect_findings(
        &self,
        subject: &dyn Executor,
        search: &mut Search,
        keeps_going: bool,
    ) -> Result<Vec<Finding>> {
        let mut prosecutor = Prosecutor::new(self, subject, true);
        let goal = if keeps_going {
            Goal::SameSymptom
        } else {
            Goal::SameVerdict
        };
        let mut findings: Vec<Finding> = Vec::new();
        while findings.is_empty() || keeps_going {
            let is_first = findings.is_empty();
            let next = prosecutor.next_proven(search);
            let Some(mut proven) = (if is_first {
                next
            } else {
                self.optional("searching on", next)
            })?
            else {
                break;
            };
            search.ignore(&proven.failure);
            let shrunk = self.shrink_proven(subject, &mut proven, goal);
            search
                .cross_check
                .excuse(self.control, &proven.case, shrunk)?;
            let mut finding = self.finding(subject, proven);
            // A later one waits for its diagnosis, which may show it to be a repeat.
            if is_first {
                (self.observer)(Event::Found(&finding));
            }
            self.diagnose(subject, &mut finding, true)?;
            if findings.iter().any(|known| is_repeat(known, &finding)) {
                continue;
            } else if !is_first {
                (self.observer)(Event::Found(&finding));
            }
            self.publish(&mut finding);
            findings.push(finding);
        }
        Ok(findings)
    }
}

fn is_repeat(known: &Finding, new: &Finding) -> bool {
    let fault = |finding: &Finding| Some(finding.diagnosis.fault.as_ref()?.name.clone());
    known.failure.input() == new.failure.input()
        || (fault(known).is_some() && fault(known) == fault(new))
}
