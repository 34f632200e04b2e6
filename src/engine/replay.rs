//! Runs known inputs in fresh processes, and says which of them pass now.

use super::budget::{Budget, Shard};
use super::finding::Finding;
use super::investigation::{Followed, Investigation};
use super::search::Search;
use super::stress::Purpose;
use super::summary::Summary;
use super::{Engine, Event};
use crate::model::Verdict;
use crate::problem::{Case, Schedule};
use anyhow::Result;
use std::path::PathBuf;

const WORTH_SHRINKING_BYTES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Passes,
    Fails(Verdict),
    Unsure,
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
        search.options.runs_all_fresh = true;
        let Some(subject) = self.subject else {
            let summary = self.check_references(search, Purpose::Replay)?;
            replayed
                .iter_mut()
                .for_each(|entry| entry.standing = Standing::Passes);
            return Ok((summary, replayed));
        };
        search.passed_names = Some(Vec::new());
        let mut investigation = Investigation::new(*self, subject, search);
        // Each input gets its own word, so a doubt about one must not stand for the next.
        investigation.repeats_doubts = true;
        let findings = investigation.replay_failures(&mut replayed)?;
        let passed = investigation.search.passed_names.take().unwrap_or_default();
        let summary = investigation.close(findings, Purpose::Replay)?;
        for entry in &mut replayed {
            let is_its = |finding: &&Finding| finding.source == entry.name;
            let mut doubted = summary.doubts.iter().flat_map(|doubt| &doubt.example);
            if let Some(finding) = summary.findings.iter().find(is_its) {
                entry.standing = Standing::Fails(finding.failure.verdict);
            } else if doubted.any(|example| is_its(&example)) {
                entry.standing = Standing::Unsure;
            } else if entry.standing == Standing::NotRun && passed.contains(&entry.name) {
                entry.standing = Standing::Passes;
            }
        }
        Ok((summary, replayed))
    }
}

impl Investigation<'_> {
    fn replay_failures(&mut self, replayed: &mut [Replayed]) -> Result<Vec<Finding>> {
        let mut findings: Vec<Finding> = Vec::new();
        let mut corpus_has_failed = false;
        while let Some(suspect) = self.search.next_suspect()? {
            let is_its_entry =
                |entry: &&mut Replayed| Some(&entry.name) == suspect.case.name.as_ref();
            let Some(entry) = replayed.iter_mut().find(is_its_entry) else {
                continue;
            };
            // Once the subject is known to be wrong, a list of other inputs accuses nobody.
            let is_plain = suspect.question.is_none() && !suspect.failure.verdict.depends_on_load();
            if !entry.has_file && corpus_has_failed && is_plain {
                entry.standing = Standing::Fails(suspect.failure.verdict);
                continue;
            }
            let lead = match self.follow_up(suspect)? {
                Followed::Proven(lead) => *lead,
                Followed::Doubted => {
                    entry.standing = Standing::Unsure;
                    continue;
                }
                Followed::Passed | Followed::LeftOut => continue,
            };
            let mut finding = self.verifier.finding(lead);
            let verdict = finding.failure.verdict;
            entry.standing = Standing::Fails(verdict);
            let is_new = findings
                .iter()
                .all(|known| known.failure.input() != finding.failure.input());
            if entry.has_file {
                finding.file = Ok(PathBuf::from(&entry.name));
            }
            if entry.has_file || (is_new && !corpus_has_failed) {
                self.announce(&mut finding, findings.is_empty());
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

    fn announce(&self, finding: &mut Finding, is_first: bool) {
        let engine = &self.verifier.engine;
        (engine.observer)(Event::Found(finding));
        if is_first {
            self.verifier.diagnose(finding, false);
        }
        if finding.failure.input().len() > WORTH_SHRINKING_BYTES
            && finding.failure.verdict != Verdict::TimeLimit
        {
            let advice =
                "To make it smaller, run the command below with `shrink` in place of `replay`.";
            finding.caveats.push(advice.into());
        }
        engine.publish(finding);
    }
}
