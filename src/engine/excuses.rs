//! Failures that accuse nobody, because the input is too much for the reference too.

use super::Engine;
use super::examine::Suspect;
use crate::exec::policy::Care;
use crate::exec::{Executor, Io};
use crate::judge::{Attempt, Task};
use crate::model::{Limits, Verdict, text};
use crate::problem::{Backing, Case, halve};
use anyhow::{Result, bail};

/// Why a suspect is let off.
pub(super) enum Excuse {
    TooCostly(String),
    Unanswerable(String),
}

impl Engine<'_> {
    /// `passed` are some of the first tasks that the subject passed.
    pub(super) fn excuse_for(&self, suspect: &Suspect, passed: &[Task]) -> Result<Option<Excuse>> {
        if let Some(excess) = self.excess_of_oracle(suspect)? {
            return Ok(Some(Excuse::TooCostly(excess)));
        }
        Ok(self
            .overrun_of_brute_force(suspect, passed)?
            .map(Excuse::Unanswerable))
    }

    /// Says so if the problem's own solution breaks its limits on an input that banrye made. The
    /// validator then allows more than the judge's tests hold, and slowness there accuses nobody.
    fn excess_of_oracle(&self, suspect: &Suspect) -> Result<Option<String>> {
        let is_in_doubt =
            suspect.case.backing == Backing::Stretched && suspect.failure.verdict.depends_on_load();
        if is_in_doubt {
            self.oracles_excess_on(suspect.failure.input())
        } else {
            Ok(None)
        }
    }

    /// The subject's failure on half of an input that was too costly. The reference may afford that.
    pub(super) fn suspect_at_half(
        &self,
        subject: &dyn Executor,
        suspect: &Suspect,
    ) -> Result<Option<Suspect>> {
        let (problem, cancel) = (self.problem, self.cancel());
        let Some(half) = halve(problem.format.as_ref(), suspect.failure.input(), cancel)? else {
            return Ok(None);
        };
        let Some(task) = problem.task(&half, cancel)? else {
            return Ok(None);
        };
        let mut attempt = Attempt::new(subject, &task, Care::Fresh, cancel);
        attempt.hash_seed = suspect.failure.hash_seed;
        let failure = problem.judge.trial(&attempt)?.failure();
        Ok(failure.map(|failure| Suspect {
            case: Case::new(half, suspect.case.kind.clone(), suspect.case.backing),
            failure,
            is_provisional: false,
            number: suspect.number,
        }))
    }

    /// A warning, if the oracle cannot answer the input within a subject's limits.
    pub fn oracles_excess_on(&self, input: &str) -> Result<Option<String>> {
        let references = &self.problem.references;
        let Some(oracle) = references.oracle().filter(|_| !references.is_brute_force()) else {
            return Ok(None);
        };
        let Some(program) = oracle.executor.program() else {
            return Ok(None);
        };
        let allowed = program.limits_as_subject();
        let limits = Limits {
            output: oracle.executor.limits().output,
            ..allowed.within(allowed.time)
        };
        let end = oracle
            .run_within(Io::input(input), limits, Care::Fresh, self.cancel())?
            .end;
        Ok(end.verdict().filter(|verdict| verdict.depends_on_load()).map(|verdict| {
            format!(
                "the problem is at fault, and not your program: {} itself gets {} on a valid {}, so the largest inputs were left out",
                oracle.title(), verdict.code(), self.describe(input)
            )
        }))
    }

    /// A brute force in C that overruns its arrays, or shifts by `n`, answers nonsense without a sign.
    fn overrun_of_brute_force(&self, suspect: &Suspect, passed: &[Task]) -> Result<Option<String>> {
        let rests_on_it =
            suspect.failure.verdict == Verdict::WrongAnswer && suspect.case.stated_answer.is_none();
        let Some(build) = self
            .sanitized_oracle
            .filter(|build| rests_on_it && build.build().is_ok())
        else {
            return Ok(None);
        };
        let report_on = |input: &str| {
            let outcome = build.run_cold(&Io::input(input), &build.limits(), self.cancel())?;
            let is_undefined = outcome.has_undefined_behaviour();
            anyhow::Ok(outcome.sanitizer_report.filter(|_| is_undefined))
        };
        let input = suspect.failure.input();
        let Some(report) = report_on(input)? else {
            return Ok(None);
        };
        let mut is_ever_sound = suspect.case.backing == Backing::Guessed;
        for task in passed {
            is_ever_sound = is_ever_sound || report_on(&task.input)?.is_none();
        }
        let name = build.name();
        if !is_ever_sound {
            bail!(
                "the reference {name} has undefined behaviour, so its answer cannot be trusted:\n{report}\non this input:\n{}\nMend it, or pass --no-sanitize",
                text::excerpt(input)
            );
        }
        Ok(Some(format!(
            "the reference {name} has undefined behaviour on some inputs, so its answers to those were not used. See {}",
            report.split(": ").next().unwrap_or_default()
        )))
    }
}
