//! The main job: search, and investigate what turns up.

use super::confirm::Confirmation;
use super::judge::Failure;
use super::search::{Search, Suspect};
use super::summary::label;
use super::{Budget, Engine, Finding, Shard, Subject, Summary};
use crate::interrupt;
use crate::model::outcome::Verdict;
use crate::problem::{Case, Cases};
use anyhow::Result;

impl Engine<'_> {
    /// Runs `saved`, then the shard's `cases`. With `keep_going`, goes on after a finding.
    pub fn stress(
        &self,
        saved: Vec<Case>,
        cases: &dyn Cases,
        shard: Shard,
        budget: Budget,
        keep_going: bool,
    ) -> Result<Summary> {
        let mut search = Search::new(*self, saved, cases, shard, budget);
        let (mut findings, mut has_flickered) = (Vec::<Finding>::new(), false);
        loop {
            let next = match self.next_finding(&mut search, &mut has_flickered) {
                next if findings.is_empty() => next?,
                next => self.optional("searching on", next),
            };
            let Some((finding, subject)) = next.zip(self.subject) else {
                break;
            };
            search.ignore(&finding.failure);
            let finding = self.investigate(subject, finding, keep_going);
            if !findings.iter().any(|known| is_repeat(known, &finding)) {
                findings.push(self.publish(finding));
            }
            if !keep_going {
                break;
            }
        }
        Ok(Summary {
            findings,
            ..search.into_summary()
        })
    }

    /// The first confirmed failure's case and verdict, without shrinking or saving it.
    pub fn first_failure(
        &self,
        cases: &dyn Cases,
        budget: Budget,
    ) -> Result<Option<(usize, Verdict)>> {
        let mut search = Search::new(*self, Vec::new(), cases, Shard::WHOLE, budget);
        Ok(self
            .next_finding(&mut search, &mut false)?
            .map(|finding| (finding.case, finding.failure.verdict)))
    }

    fn next_finding(
        &self,
        search: &mut Search,
        has_flickered: &mut bool,
    ) -> Result<Option<Finding>> {
        while let Some((suspect, subject)) = search.next_suspect()?.zip(self.subject) {
            if let Some(finding) = self.establish(subject, search, suspect, has_flickered)? {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// Confirms a suspect. A failure that does not repeat is let off once; a second is proof.
    pub(super) fn establish(
        &self,
        subject: &dyn Subject,
        search: &Search,
        suspect: Suspect,
        has_flickered: &mut bool,
    ) -> Result<Option<Finding>> {
        let source = label(&suspect.case, &self.problem.size(&suspect.case.input));
        let finding = |failure: Failure| self.unshrunk(subject, failure, suspect.number, source);
        let confirmation = match self.confirm(subject, &suspect.failure) {
            Err(_) if interrupt::requested() => return Ok(None),
            confirmation => confirmation?,
        };
        match confirmation {
            Confirmation::Confirmed(failure) => return Ok(Some(finding(*failure))),
            Confirmation::Unrepeatable(_) if std::mem::replace(has_flickered, true) => {
                let remark = "The program is not deterministic: it has failed twice in fresh processes, and passed the same inputs when run again.";
                return Ok(Some(Finding {
                    remarks: vec![remark.into()],
                    ..finding(suspect.failure)
                }));
            }
            Confirmation::Load(_) if interrupt::requested() => {}
            Confirmation::Load(doubt) | Confirmation::Unrepeatable(doubt) => search.doubt(doubt),
        }
        Ok(None)
    }
}

fn is_repeat(known: &Finding, new: &Finding) -> bool {
    let fault = |finding: &Finding| finding.diagnosis.as_ref().map(|fault| fault.name.clone());
    known.failure.input == new.failure.input
        || (fault(known).is_some() && fault(known) == fault(new))
}
