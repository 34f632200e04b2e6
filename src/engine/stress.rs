//! The main job: search, and look into what turns up.

use super::budget::{Budget, Shard};
use super::examine::Bystander;
use super::finding::Finding;
use super::investigation::{Investigation, Lead};
use super::search::Search;
use super::shrink::Goal;
use super::summary::{Doubt, Summary};
use super::{Engine, Event};
use crate::model::DoubtKind;
use crate::problem::{Case, Schedule};
use anyhow::Result;

/// How a search is run.
#[derive(Clone, Default)]
pub struct Stress {
    /// Run before the schedule.
    pub saved: Vec<Case>,
    pub shard: Shard,
    pub budget: Budget,
    /// Go on after a finding.
    pub keeps_going: bool,
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To find new inputs, which are shrunk.
    Stress,
    /// To say how known inputs fare as they are.
    Replay,
}

impl<'a> Engine<'a> {
    pub fn stress(&self, schedule: Schedule<'a>, stress: Stress) -> Result<Summary> {
        let search = Search::new(*self, stress.saved, schedule, stress.shard, stress.budget);
        let Some(subject) = self.subject else {
            return self.check_references(search, Purpose::Stress);
        };
        let mut investigation = Investigation::new(*self, subject, search);
        investigation.shrinks_hangs = true;
        let findings = investigation.collect_findings(stress.keeps_going)?;
        investigation.close(findings, Purpose::Stress)
    }

    /// Makes and answers a search's cases once, for any number of programs that `bystander` runs.
    pub fn search_for(
        &self,
        bystander: Bystander<'a>,
        schedule: Schedule<'a>,
        stress: Stress,
    ) -> Result<Summary> {
        let mut search = Search::new(*self, stress.saved, schedule, stress.shard, stress.budget);
        search.bystander = Some(bystander);
        self.check_references(search, Purpose::Stress)
    }

    /// With no subject, nothing is ever a suspect: what goes wrong is an error.
    pub(super) fn check_references(&self, mut search: Search, purpose: Purpose) -> Result<Summary> {
        search.next_suspect()?;
        let mut summary = search.into_summary();
        self.weigh_coverage(&mut summary, purpose)?;
        Ok(summary)
    }
}

impl Investigation<'_> {
    fn collect_findings(&mut self, keeps_going: bool) -> Result<Vec<Finding>> {
        let engine = self.verifier.engine;
        let goal = if keeps_going {
            Goal::SameSymptom
        } else {
            Goal::SameVerdict
        };
        let mut findings: Vec<Finding> = Vec::new();
        while findings.is_empty() || keeps_going {
            let is_first = findings.is_empty();
            let next = match self.next_proven() {
                next if is_first => next?,
                next => engine.optional("searching on", next),
            };
            let Some(mut lead) = next else {
                break;
            };
            self.search.ignore(&lead.first.failure);
            self.verifier.shrink(&mut lead, goal)?;
            let mut finding = self.verifier.finding(lead);
            // A later one waits for its diagnosis, which may show it to be a repeat.
            if is_first {
                (engine.observer)(Event::Found(&finding));
            }
            self.verifier.diagnose(&mut finding, true);
            if findings.iter().any(|known| is_repeat(known, &finding)) {
                continue;
            } else if !is_first {
                (engine.observer)(Event::Found(&finding));
            }
            engine.publish(&mut finding);
            findings.push(finding);
        }
        Ok(findings)
    }

    /// Ends a search. Doubts are shown only if nothing was proven.
    pub(super) fn close(mut self, mut findings: Vec<Finding>, purpose: Purpose) -> Result<Summary> {
        let engine = self.verifier.engine;
        let mut leads = Vec::new();
        if findings.is_empty() {
            leads = self.last_leads(purpose)?;
        }
        if let Some(proven) = leads.iter().position(|lead| lead.doubt_kind().is_none()) {
            leads = vec![leads.swap_remove(proven)];
        }
        let mut doubts = Vec::new();
        for lead in leads {
            let mut finding = self.verifier.finding(lead);
            (engine.observer)(Event::Found(&finding));
            if finding
                .question
                .as_ref()
                .is_none_or(|question| has_cause(question.kind))
            {
                self.verifier
                    .diagnose(&mut finding, purpose == Purpose::Stress);
            }
            engine.publish(&mut finding);
            match finding.question.clone() {
                Some(question) => doubts.push(Doubt::shown_by(question, finding)),
                None => findings.push(finding),
            }
        }
        let mut summary = Summary {
            findings,
            doubts,
            ..self.search.into_summary()
        };
        engine.weigh_coverage(&mut summary, purpose)?;
        Ok(summary)
    }

    /// The doubts that are held, and what a second look at the passes shows. Either may yet yield proof.
    fn last_leads(&mut self, purpose: Purpose) -> Result<Vec<Lead>> {
        let mut leads = std::mem::take(&mut self.doubts);
        let is_worth_shrinking = |lead: &&mut Lead| {
            let has_neighbours = matches!(
                lead.doubt_kind(),
                Some(
                    DoubtKind::AssumedInput
                        | DoubtKind::LetterCase
                        | DoubtKind::SeveralAnswers
                        | DoubtKind::Score
                )
            );
            has_neighbours && purpose == Purpose::Stress
        };
        for lead in leads.iter_mut().filter(is_worth_shrinking) {
            self.verifier.shrink(lead, Goal::SameVerdict)?;
        }
        // A difference says more than undefined behaviour would, and its diagnosis looks for that anyway.
        if !self.search.known.has_doubt(DoubtKind::AssumedInput) {
            let passes = self.search.take_interesting();
            leads.extend(self.verifier.engine.take_second_looks(&passes, purpose)?);
        }
        leads.sort_by_key(Lead::doubt_kind);
        Ok(leads)
    }
}

/// Whether a doubt is a failure like any other if its question is answered with yes.
fn has_cause(kind: DoubtKind) -> bool {
    kind == DoubtKind::AssumedInput
}

fn is_repeat(known: &Finding, new: &Finding) -> bool {
    let fault = |finding: &Finding| Some(finding.diagnosis.fault.as_ref()?.name.clone());
    known.failure.input() == new.failure.input()
        || (fault(known).is_some() && fault(known) == fault(new))
}
