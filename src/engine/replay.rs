//! Runs known inputs, and says which of them pass now.

use super::search::Search;
use super::{Budget, Engine, Finding, Listed, Shard, Summary};
use crate::model::outcome::Verdict;
use crate::problem::Case;
use anyhow::Result;
use std::path::PathBuf;

const WORTH_SHRINKING: usize = 200;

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
    /// a finding; of the corpus, only the first failing board is.
    pub fn replay(&self, files: Vec<Case>, corpus: Vec<Case>) -> Result<(Summary, Vec<Replayed>)> {
        let entry = |(position, case): (usize, &Case)| Replayed {
            name: case.name.clone().unwrap_or_default(),
            has_file: position < files.len(),
            standing: Standing::NotRun,
        };
        let mut replayed: Vec<_> = files.iter().chain(&corpus).enumerate().map(entry).collect();
        let (corpus, budget) = (
            Listed(corpus),
            Budget {
                cases: Some(replayed.len()),
                time: None,
            },
        );
        let mut search = Search::new(*self, files, &corpus, Shard::WHOLE, budget);
        let (mut findings, mut has_flickered, mut corpus_has_failed) = (Vec::new(), false, false);
        while let Some((suspect, subject)) = search.next_suspect()?.zip(self.subject) {
            let entry = &mut replayed[suspect.position];
            entry.standing = Standing::Fails(suspect.failure.verdict);
            // Once the subject is known to be wrong, a list of other boards accuses nobody.
            if !entry.has_file && corpus_has_failed && !suspect.failure.verdict.depends_on_load() {
                continue;
            }
            let Some(mut finding) =
                self.establish(subject, &search, suspect, &mut has_flickered)?
            else {
                entry.standing = if crate::interrupt::requested() {
                    Standing::NotRun
                } else {
                    Standing::Passes
                };
                continue;
            };
            let verdict = finding.failure.verdict;
            entry.standing = Standing::Fails(verdict);
            if entry.has_file {
                finding.file = Ok(PathBuf::from(&entry.name));
            }
            let is_new = findings
                .iter()
                .all(|known: &Finding| known.failure.input != finding.failure.input);
            if entry.has_file || (!std::mem::replace(&mut corpus_has_failed, true) && is_new) {
                if findings.is_empty() {
                    let causes = self.causes(subject, &finding.failure, &finding.failure);
                    finding
                        .remarks
                        .extend(self.optional("looking for its cause", causes));
                }
                if finding.failure.input.len() > WORTH_SHRINKING && verdict != Verdict::TimeLimit {
                    finding
                        .remarks
                        .push("To make it smaller, run the command below with `shrink` in place of `replay`.".into());
                }
                findings.push(self.publish(finding));
            }
            // Every further timeout would cost as much again.
            if verdict == Verdict::TimeLimit {
                break;
            }
        }
        for (position, entry) in replayed.iter_mut().enumerate() {
            if entry.standing == Standing::NotRun
                && search.has_run(position)
                && !crate::interrupt::requested()
            {
                entry.standing = Standing::Passes;
            }
        }
        Ok((
            Summary {
                findings,
                ..search.into_summary()
            },
            replayed,
        ))
    }
}
