//! Sees what a problem's inputs make its reference do, with no subject and no clock.

use super::witness::{Opinion, agrees, check_stated_answer, consult};
use super::{Engine, Event, Phase, feedback};
use crate::exec::Io;
use crate::exec::policy::Care;
use crate::judge::Task;
use crate::model::text::brief;
use crate::problem::{Answer, Batch, Breakdown, Case, Observation, Schedule};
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
        let Some(case) = batch.case(index)? else {
            return Ok(None);
        };
        let expected = match self.problem.references.answer(&case, self.cancel())? {
            Answer::Known(expected) => Some(expected),
            Answer::Unknown => None,
            Answer::Refused(_) => {
                self.warn_of_failing_reference();
                return Ok(None);
            }
        };
        let task = Task {
            input: case.input.clone(),
            expected,
        };
        check_stated_answer(self.problem, &case, &task, self.cancel())?;
        for other in self
            .problem
            .references
            .others()
            .iter()
            .filter(|_| is_cross_checked && !case.is_heavy)
        {
            match consult(
                self.problem,
                &other.program,
                &task,
                Care::Usual,
                self.cancel(),
            ) {
                Err(error) if error.is::<Breakdown>() && case.backing.is_ours() => {
                    self.warn_of_failing_reference();
                    return Ok(None);
                }
                opinion => _ = opinion?,
            }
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

    fn warn_of_failing_reference(&self) {
        self.control.warn(
            "a reference fails on some valid inputs, so those were left out; `banrye stress` on the \
             folder shows one",
        );
    }

    /// The references that stand by `answer` in fresh processes, which must be all of them.
    pub fn witnesses(&self, input: &str, answer: &str) -> Result<Vec<String>> {
        let problem = self.problem;
        let mut task = Task {
            input: input.into(),
            expected: None,
        };
        if let Some(oracle) = problem.references.oracle() {
            let right = oracle.output(Io::input(input), Care::Fresh, self.cancel())?;
            task.expected = Some(right.into());
            ensure!(
                agrees(problem, &task, answer, self.cancel())?,
                "it says \"{}\", but {} gives \"{}\"",
                brief(answer),
                oracle.name(),
                brief(task.expected_text())
            );
        }
        for other in problem.references.others() {
            if let Opinion::Abstains =
                consult(problem, &other.program, &task, Care::Fresh, self.cancel())?
            {
                bail!("{} gave no answer", other.name());
            }
        }
        let all = problem.references.all();
        Ok(all.iter().map(|solver| solver.name().to_owned()).collect())
    }
}

fn observation(sighting: &Sighting) -> Option<Observation> {
    let case = &sighting.case;
    (!case.is_heavy).then(|| Observation {
        tag: case.tag,
        input: Some(case.input.clone()),
        is_compared: true,
        usage: None,
        features: sighting.features.clone(),
        cost: sighting.work,
        greatest_answer: feedback::greatest_magnitude(sighting.task.expected_text()),
    })
}
