//! Before an answer or a limit accuses anyone, the problem's own programs must stand by it.

use super::Engine;
use super::conclusion::{Reason, Unjudged};
use super::oracle::Opinion;
use crate::exec::policy::Care;
use crate::exec::{Executor, GivenFile, Io, Trusted};
use crate::judge::Failure;
use crate::model::{End, Limits, Verdict, text};
use crate::problem::{Answer, Case, Plan, Provenance, Schedule};
use anyhow::{Result, bail};

/// A reference that prints nothing on this many inputs prints nothing at all.
const SILENT_CASES: usize = 30;
const LOCAL_FILES_TRIED: usize = 3;
/// A brute force with undefined behaviour on this many examples, and sound on none, is of no use.
const EXAMPLES_TO_BE_SOUND: usize = 20;

impl Engine<'_> {
    /// The suspect under the answer of a fresh oracle, if a warm one had given another.
    pub(super) fn with_fresh_answer(&self, suspect: &Failure) -> Result<Option<Failure>> {
        let oracle = self.problem.references.oracle();
        let Some(oracle) = oracle
            .filter(|oracle| suspect.verdict == Verdict::WrongAnswer && oracle.has_run_warm())
        else {
            return Ok(None);
        };
        let fresh = oracle.run(Io::input(suspect.input()), Care::Fresh, self.cancel())?;
        if fresh.end != End::Finished || fresh.stdout == suspect.task.expected_text() {
            return Ok(None);
        }
        oracle.stop_running_warm();
        let mut corrected = suspect.clone();
        corrected.task.expected = Some(fresh.stdout.into());
        Ok(Some(corrected))
    }

    /// Why the failure shows nothing about the subject, if it does not.
    pub(super) fn objection_of_references(
        &self,
        case: &Case,
        failure: &Failure,
    ) -> Result<Option<Unjudged>> {
        let is_wrong_answer = failure.verdict == Verdict::WrongAnswer;
        // A validator may allow more than the judge's tests hold.
        if case.provenance == Provenance::Validated
            && failure.verdict.depends_on_load()
            && let Some(excess) = self.oracles_excess_on(failure.input())?
        {
            return Ok(Some(Unjudged::new(Reason::ReferenceOverLimit, excess)));
        }
        if is_wrong_answer
            && (case.stated_answer.is_none() || case.answer_question.is_some())
            && let Some(overrun) = self.overrun_of_brute_force(case)?
        {
            return Ok(Some(overrun));
        }
        if !self.problem.can_judge(&failure.task) {
            return Ok(None);
        }
        let references = &self.problem.references;
        let is_program = |oracle: &&Trusted| oracle.executor.program().is_some();
        if let Some(oracle) = references
            .oracle()
            .filter(is_program)
            .filter(|_| is_wrong_answer)
        {
            self.refuse_broken_oracle(oracle, failure)?;
        }
        for other in references.others() {
            match self.consult(&other.program, &failure.task, Care::Fresh, self.cancel())? {
                Opinion::Objects(unjudged) => return Ok(Some(unjudged)),
                // It prints the very output that was refused, say with another spacing.
                Opinion::Agrees(Some(output))
                    if is_wrong_answer
                        && failure.question.is_none()
                        && output == failure.outcome.stdout =>
                {
                    return Ok(Some(self.disagreement(
                        &failure.task,
                        &other.program,
                        &output,
                    )));
                }
                Opinion::Agrees(_) | Opinion::Abstains | Opinion::Overloaded(_) => {}
            }
        }
        Ok(None)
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
            // On a busy machine it may wait for longer than it works.
            cutoff: allowed.time,
            ..allowed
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
    fn overrun_of_brute_force(&self, case: &Case) -> Result<Option<Unjudged>> {
        let Some(build) = self.sanitized_oracle.filter(|build| build.build().is_ok()) else {
            return Ok(None);
        };
        let report_on = |input: &str| {
            let outcome = build.run_cold(&Io::input(input), &build.limits(), self.cancel())?;
            let is_undefined = outcome.has_undefined_behaviour();
            anyhow::Ok(outcome.sanitizer_report.filter(|_| is_undefined))
        };
        let Some(report) = report_on(&case.input)? else {
            return Ok(None);
        };
        let examples = self.problem.examples();
        let mut is_ever_sound = case.provenance == Provenance::Guessed || examples.is_empty();
        for example in examples.iter().take(EXAMPLES_TO_BE_SOUND) {
            is_ever_sound = is_ever_sound || report_on(example)?.is_none();
        }
        let name = build.name();
        if !is_ever_sound {
            bail!(
                "the reference {name} has undefined behaviour, so its answer cannot be \
                 trusted:\n{report}\non this input:\n{}\nMend it, or pass --no-sanitize",
                text::excerpt(&case.input)
            );
        }
        let details = format!(
            "the reference {name} has undefined behaviour on some inputs, so its answers to those \
             were not used. See {}",
            report.split(": ").next().unwrap_or_default()
        );
        Ok(Some(Unjudged::new(Reason::ReferenceUndefined, details)))
    }

    fn refuse_broken_oracle(&self, oracle: &Trusted, failure: &Failure) -> Result<()> {
        let task = &failure.task;
        let agrees = |output: &str| self.agrees(task, output, self.cancel());
        let broken = format!("{} is broken", oracle.title());
        // Another hash seed shows an oracle that depends on it.
        let io = Io {
            hash_seed: 1,
            ..Io::input(&task.input)
        };
        let again = oracle.run(io, Care::Fresh, self.cancel())?;
        if again.end == End::Finished && !agrees(&again.stdout)? {
            bail!(
                "{broken}: it gave two answers to this input:\n{}",
                text::excerpt(&task.input)
            );
        }
        let local_files = oracle
            .executor
            .program()
            .map_or(&[][..], |program| program.local_files());
        let uses_file = |name: &str| {
            format!("{broken}: it uses the local file {name} in place of standard input or output")
        };
        for name in local_files.iter().take(LOCAL_FILES_TRIED) {
            let files = [GivenFile {
                name,
                contents: &task.input,
            }];
            let outcome = oracle.run(
                Io {
                    files: &files,
                    ..io
                },
                Care::Fresh,
                self.cancel(),
            )?;
            // Many programs switch to files on both sides when one is there, and then print nothing.
            if outcome.end == End::Finished
                && !outcome.stdout.trim().is_empty()
                && !agrees(&outcome.stdout)?
            {
                bail!(uses_file(name));
            }
        }
        if task.expected_text().trim().is_empty() && self.oracle_never_prints() {
            if !local_files.is_empty() {
                bail!(uses_file(&local_files.join(" or ")));
            }
            bail!(
                "{broken}: it prints nothing on any input tried. Check that it calls its main function"
            );
        }
        Ok(())
    }

    fn oracle_never_prints(&self) -> bool {
        let cases = Schedule::open(self.problem, &Plan::default())
            .into_iter()
            .flat_map(Schedule::into_cases);
        cases.take(SILENT_CASES).flatten().all(|case| {
            let answer = self.problem.references.answer(&case, self.cancel());
            !matches!(answer, Ok(Answer::Known(text)) if !text.trim().is_empty())
        })
    }
}
