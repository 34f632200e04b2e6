//! Runs known inputs in fresh processes, and says which of them pass now.

use super::search::Search;
use super::stress::Prosecutor;
use super::{Budget, Engine, Event, Finding, Shard, Summary};
use crate::exec::Executor;
use crate::model::Verdict;
use crate::problem::{Case, Schedule};
use anyhow::Result;
use std::path::PathBuf;

const WORTH_SHRINKING_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Passes,
    Fails(Verdict),
    NotRun,
}

pub struct Replayed {
    pub name: String,
    pub has_file: bool,
    pub standing: Standing,
}

impl Engine<'_> {
    /// Runs `files`, whose names are paths, then `corpus`. Each failing file is
    /// a finding; of the corpus, only the first failing input is.
    pub fn replay(&self, files: Vec<Case>, corpus: Vec<Case>) -> Result<(Summary, Vec<Replayed>)> {
        let entry = |case: &Case, has_file| Replayed {
            name: case.name.clone().unwrap_or_default(),
            has_file,
            standing: Standing::NotRun,
        };
        let mut replayed: Vec<_> = files.iter().map(|case| entry(case, true)).collect();
        replayed.extend(corpus.iter().map(|case| entry(case, false)));
        let budget = Budget {
            cases: Some(replayed.len()),
            time: None,
        };
        let mut search = Search::new(*self, files, Schedule::of(corpus), Shard::default(), budget);
        search.manner.runs_all_fresh = true;
        search.passed_names = Some(Vec::new());
        let mut findings = match self.subject {
            Some(subject) => self.replay_failures(subject, &mut search, &mut replayed)?,
            None => search.next_suspect().map(|_| Vec::new())?,
        };
        let passed = search.passed_names.take().unwrap_or_default();
        for entry in replayed
            .iter_mut()
            .filter(|entry| passed.contains(&entry.name))
        {
            entry.standing = Standing::Passes;
        }
        if findings.is_empty()
            && let Some(finding) = self.seek_undefined_behaviour(search.take_telling(), false)?
        {
            for entry in replayed
                .iter_mut()
                .filter(|entry| entry.name == finding.source)
            {
                entry.standing = Standing::Fails(finding.failure.verdict);
            }
            findings.push(finding);
        }
        let summary = Summary {
            findings,
            has_essentials_left: false,
            ..search.into_summary()
        };
        self.warn_of_doubts(&summary)?;
        Ok((summary, replayed))
    }

    fn replay_failures(
        &self,
        subject: &dyn Executor,
        search: &mut Search,
        replayed: &mut [Replayed],
    ) -> Result<Vec<Finding>> {
        let mut prosecutor = Prosecutor::new(self, subject, false);
        let mut findings: Vec<Finding> = Vec::new();
        let mut corpus_has_failed = false;
        while let Some(suspect) = search.next_suspect()? {
            let is_its_entry =
                |entry: &&mut Replayed| Some(&entry.name) == suspect.case.name.as_ref();
            let Some(entry) = replayed.iter_mut().find(is_its_entry) else {
                continue;
            };
            // Once the subject is known to be wrong, a list of other inputs accuses nobody.
            if !entry.has_file && corpus_has_failed && !suspect.failure.verdict.depends_on_load() {
                entry.standing = Standing::Fails(suspect.failure.verdict);
                continue;
            }
            let Some(proven) = prosecutor.prove(search, suspect)? else {
                if !self.control.is_interrupted() {
                    entry.standing = Standing::Passes;
                }
                continue;
            };
            let mut finding = self.finding(subject, proven);
            let verdict = finding.failure.verdict;
            entry.standing = Standing::Fails(verdict);
            let is_new = findings
                .iter()
                .all(|known| known.failure.input() != finding.failure.input());
            if entry.has_file {
                finding.file = Ok(PathBuf::from(&entry.name));
            }
            if entry.has_file || (is_new && !corpus_has_failed) {
                self.announce(subject, &mut finding, findings.is_empty())?;
                findings.push(finding);
            }
            corpus_has_failed |= !entry.has_file;
            // Every further timeout would cost as much again.
            if verdict == Verdict::TimeLimit {
                break;
            }
        }
        Ok(findings)
    }

    fn announce(
        &self,
        subject: &dyn Executor,
        finding: &mut Finding,
        is_first: bool,
    ) -> Result<()> {
        (self.observer)(Event::Found(finding));
        if is_first {
            self.diagnose(subject, finding, false)?;
        }
        if finding.failure.input().len() > WORTH_SHRINKING_BYTES
            && finding.failure.verdict != Verdict::TimeLimit
        {
            let advice =
                "To make it smaller, run the command below with `shrink` in place of `replay`.";
            finding.caveats.push(advice.into());
        }
        self.publish(finding);
        Ok(())
    }
}
