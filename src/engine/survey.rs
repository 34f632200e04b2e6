//! Sees what a problem's inputs make its reference do, with no subject and no clock.

use super::conclusion::{Reason, Unjudged};
use super::oracle::Opinion;
use super::{Engine, Event, Phase, feedback};
use crate::exec::Io;
use crate::exec::policy::Care;
use crate::judge::Task;
use crate::model::text::brief;
use crate::problem::{Batch, Case, Observation, Schedule};
use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

/// Large inputs are made this many at a time, so that a ladder is never held in memory whole.
const AT_ONCE: usize = 16;
/// Sources that come to nothing this many times in a row have run dry.
const MAX_EMPTY_BATCHES: usize = 8;
/// The other references answer this many of the first small inputs. They are asked again about any that is kept.
const CROSS_CHECKED: usize = 200;
/// Past the essential cases, a survey ends once this many were too much work to trace to their end.
const MAX_LABORIOUS: usize = 50;

/// An input that the oracle has answered.
#[derive(Clone)]
pub struct Sighting {
    pub case: Case,
    pub task: Task,
    /// The traced program's blocks that ran.
    pub sites: Vec<u32>,
    /// Finer than the sites: loop counts, and kinds of answer.
    pub features: Vec<u64>,
    work: u64,
}

impl Engine<'_> {
    /// Shows `see` the essential cases, and others until there have been `least` in all, or fewer if they
    /// are laborious.
    pub fn survey(
        &self,
        mut schedule: Schedule,
        least: usize,
        mut see: impl FnMut(Sighting),
    ) -> Result<()> {
        self.begin(Phase::Searching);
        let mut seen = 0;
        let mut laborious = 0;
        let mut empty_batches = 0;
        while ((seen < least && laborious < MAX_LABORIOUS) || schedule.has_essentials())
            && empty_batches < MAX_EMPTY_BATCHES
            && let Some(batch) = schedule.next_batch()?
        {
            let seen_before = seen;
            let mut observations = Vec::new();
            for indexes in Vec::from_iter(0..batch.len).chunks(AT_ONCE) {
                let sight = |&index: &usize| self.sight(&batch, index, seen < CROSS_CHECKED);
                let results: Vec<_> = indexes.par_iter().map(sight).collect();
                for sighting in results.into_iter().filter_map(Result::transpose) {
                    let sighting = sighting?;
                    observations.extend(observation(&sighting));
                    seen += 1;
                    laborious += usize::from(sighting.work == u64::MAX);
                    see(sighting);
                }
            }
            schedule.observe(&observations);
            empty_batches = if seen == seen_before {
                empty_batches + 1
            } else {
                0
            };
        }
        Ok(())
    }

    fn sight(
        &self,
        batch: &Batch,
        index: usize,
        is_cross_checked: bool,
    ) -> Result<Option<Sighting>> {
        self.cancel().check()?;
        let Some(mut case) = batch.case(index)? else {
            return Ok(None);
        };
        let task = match self.answer(&mut case, self.cancel())? {
            Ok(task) => task,
            Err(unjudged) => return self.pass_over(&case, &unjudged),
        };
        let others = self.problem.references.others().iter();
        for other in others.filter(|_| is_cross_checked && !case.is_heavy) {
            let (Opinion::Objects(unjudged) | Opinion::Overloaded(unjudged)) =
                self.consult(&other.program, &task, Care::Usual, self.cancel())?
            else {
                continue;
            };
            return self.pass_over(&case, &unjudged);
        }
        let tracers = self.tracers.filter(|_| !case.is_heavy);
        let mut traced = tracers
            .map(|tracers| tracers.trace(&task.input, false, self.cancel()))
            .unwrap_or_default();
        traced
            .features
            .extend(feedback::answer_features(task.expected_text()));
        (self.observer)(Event::Ran);
        Ok(self.problem.can_judge(&task).then_some(Sighting {
            case,
            task,
            sites: traced.sites,
            features: traced.features,
            work: traced.work,
        }))
    }

    fn pass_over(&self, case: &Case, unjudged: &Unjudged) -> Result<Option<Sighting>> {
        match unjudged.reason {
            Reason::ReferenceDeclined => self.leave_out(case, unjudged)?,
            Reason::ReferenceFailed if case.provenance.is_ours() => self.control.warn(
                "a reference fails on some valid inputs, so those were left out; `banrye stress` on \
                 the folder shows one",
            ),
            _ => bail!("{}", unjudged.details),
        }
        Ok(None)
    }

    /// Has every reference answer in a fresh process, and gives the first objection to `answer`.
    pub fn objection_to(&self, input: &str, answer: &str) -> Result<Option<Unjudged>> {
        let problem = self.problem;
        let mut task = Task {
            input: input.into(),
            expected: None,
        };
        if let Some(oracle) = problem.references.oracle() {
            let right = oracle.output(Io::input(input), Care::Fresh, self.cancel())?;
            task.expected = Some(right.into());
            ensure!(
                self.agrees(&task, answer, self.cancel())?,
                "it says \"{}\", but {} gives \"{}\"",
                brief(answer),
                oracle.name(),
                brief(task.expected_text())
            );
        }
        for other in problem.references.others() {
            match self.consult(&other.program, &task, Care::Fresh, self.cancel())? {
                Opinion::Agrees(_) => {}
                Opinion::Abstains => bail!("{} gave no answer", other.name()),
                Opinion::Objects(unjudged) | Opinion::Overloaded(unjudged) => {
                    return Ok(Some(unjudged));
                }
            }
        }
        Ok(None)
    }
}

fn observation(sighting: &Sighting) -> Option<Observation> {
    let case = &sighting.case;
    (!case.is_heavy).then(|| Observation {
        tag: case.tag,
        input: Some(case.input.clone()),
        is_out_of_reach: false,
        usage: None,
        features: sighting.features.clone(),
        cost: sighting.work,
        memory: 0,
        greatest_answer: feedback::greatest_magnitude(sighting.task.expected_text()),
    })
}
