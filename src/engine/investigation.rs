//! Follows up a search's suspects: proven ones are handed on, and the best doubt of each kind is kept.

use super::conclusion::{Conclusion, Evidence, Reason};
use super::examine::{Pass, Suspect};
use super::search::Search;
use super::shrink::Shrunk;
use super::verify::{Seen, Verifier};
use super::{Engine, grounds};
use crate::exec::Executor;
use crate::exec::policy::Care;
use crate::judge::Attempt;
use crate::model::{DoubtKind, Outcome, Verdict};
use crate::problem::{Case, halve};
use anyhow::Result;

/// A verified failure, proven or not, that is yet to be shown.
pub struct Lead {
    /// The case's place in the search, from 1.
    pub number: usize,
    pub first: Evidence,
    pub shrunk: Option<Shrunk>,
}

impl Lead {
    pub fn smallest(&self) -> &Evidence {
        self.shrunk
            .as_ref()
            .map_or(&self.first, |shrunk| &shrunk.evidence)
    }

    pub fn smallest_mut(&mut self) -> &mut Evidence {
        match &mut self.shrunk {
            Some(shrunk) => &mut shrunk.evidence,
            None => &mut self.first,
        }
    }

    pub fn doubt_kind(&self) -> Option<DoubtKind> {
        Some(self.smallest().question.as_ref()?.kind)
    }
}

/// What became of a suspect.
pub enum Followed {
    Proven(Box<Lead>),
    Doubted,
    Passed,
    LeftOut,
}

pub struct Investigation<'a> {
    pub search: Search<'a>,
    pub verifier: Verifier<'a>,
    pub shrinks_hangs: bool,
    /// The search stops at every doubt, and not only at a better one.
    pub repeats_doubts: bool,
    pub doubts: Vec<Lead>,
}

impl<'a> Investigation<'a> {
    pub fn new(engine: Engine<'a>, subject: &'a dyn Executor, search: Search<'a>) -> Self {
        Self {
            search,
            verifier: Verifier::new(engine, subject),
            shrinks_hangs: false,
            repeats_doubts: false,
            doubts: Vec::new(),
        }
    }

    pub fn next_proven(&mut self) -> Result<Option<Lead>> {
        while let Some(suspect) = self.search.next_suspect()? {
            if let Followed::Proven(lead) = self.follow_up(suspect)? {
                return Ok(Some(*lead));
            }
        }
        Ok(None)
    }

    pub fn follow_up(&mut self, suspect: Suspect) -> Result<Followed> {
        match self.conclude(suspect) {
            Err(_) if self.verifier.engine.control.is_interrupted() => Ok(Followed::LeftOut),
            followed => followed,
        }
    }

    fn conclude(&mut self, suspect: Suspect) -> Result<Followed> {
        let Suspect {
            case,
            failure,
            number,
            ..
        } = &suspect;
        let lead = |first, shrunk| Lead {
            number: *number,
            first,
            shrunk,
        };
        if suspect.is_provisional
            && let Some(shrunk) = self.verifier.shrink_hang(&suspect, self.shrinks_hangs)?
        {
            let first = Evidence {
                case: case.clone(),
                failure: failure.clone(),
                ..shrunk.evidence.clone()
            };
            return Ok(self.file(lead(first, Some(shrunk))));
        }
        match self.verifier.verify(case, failure, Seen::InPassing)? {
            Conclusion::Failed(evidence) => Ok(self.file(lead(*evidence, None))),
            Conclusion::Unsure(evidence) => {
                // A slow run did end, with an output that passed.
                let slow = &evidence.failure;
                if slow.verdict == Verdict::TimeLimit && slow.question.is_some() {
                    self.count_as_pass(&suspect, slow.outcome.clone());
                }
                Ok(self.file(lead(*evidence, None)))
            }
            Conclusion::Passed(outcome) => {
                if failure.verdict.depends_on_load()
                    && !suspect.is_provisional
                    && !suspect.has_passed
                {
                    let engine = &self.verifier.engine;
                    engine.control.warn(format!(
                        "a {} on a {} did not happen again when it ran alone",
                        failure.verdict.code(),
                        engine.describe(&case.input)
                    ));
                }
                self.count_as_pass(&suspect, *outcome);
                Ok(Followed::Passed)
            }
            Conclusion::NotJudged(unjudged) => {
                if unjudged.reason == Reason::ReferenceOverLimit {
                    if let Some(half) = self.suspect_at_half(&suspect)?
                        && let proven @ Followed::Proven(_) = self.conclude(half)?
                    {
                        return Ok(proven);
                    }
                    self.search.options.skips_heavy_cases = true;
                }
                self.search.leave_out(case, &unjudged)?;
                Ok(Followed::LeftOut)
            }
        }
    }

    /// Hands a proven lead on, and keeps any other in place of a worse one of its kind.
    fn file(&mut self, lead: Lead) -> Followed {
        let Some(question) = lead.smallest().question.as_ref() else {
            return Followed::Proven(Box::new(lead));
        };
        if !self.repeats_doubts {
            self.search.known.add_question(question);
        }
        let is_as_good =
            |held: &Lead| grounds::is_as_good(held.smallest().question.as_ref(), Some(question));
        if !self.doubts.iter().any(is_as_good) {
            self.doubts
                .retain(|held| held.doubt_kind() != Some(question.kind));
            self.doubts.push(lead);
        }
        Followed::Doubted
    }

    fn count_as_pass(&mut self, suspect: &Suspect, outcome: Outcome) {
        // It was no hang, only slow, and the next may be too.
        self.search.options.is_impatient &= !suspect.is_provisional;
        if !suspect.has_passed {
            let (case, task) = (suspect.case.clone(), suspect.failure.task.clone());
            let pass = Pass::new(self.verifier.engine.problem, case, task, outcome);
            self.search.keep(pass, suspect.number);
        }
    }

    /// The subject's failure on half of an input that was too much for the reference, which may afford that.
    fn suspect_at_half(&self, suspect: &Suspect) -> Result<Option<Suspect>> {
        let Verifier {
            engine, subject, ..
        } = self.verifier;
        let (problem, cancel) = (engine.problem, engine.cancel());
        let Some(half) = halve(problem.format.as_ref(), &suspect.case.input, cancel)? else {
            return Ok(None);
        };
        let case = Case::new(half, suspect.case.kind.clone(), suspect.case.provenance);
        let Some(task) = problem.task_for(&case, cancel)? else {
            return Ok(None);
        };
        let mut attempt = Attempt::new(subject, &task, Care::Fresh, cancel);
        attempt.hash_seed = suspect.failure.hash_seed;
        let failure = problem.judge.trial(&attempt)?.failure();
        Ok(failure.map(|failure| Suspect::new(problem, case, failure, suspect.number)))
    }
}
