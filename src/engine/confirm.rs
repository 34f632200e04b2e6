//! Makes sure of a failure before it accuses anyone: the problem's own
//! programs must stand by the answer, and the subject must fail again in a
//! fresh process while nothing else of ours runs.

use super::witness::{self, Disagreement, Opinion};
use super::{Engine, Phase};
use crate::exec::policy::Care;
use crate::exec::{Executor, GivenFile, Io, Trusted};
use crate::judge::{Failure, Trial};
use crate::model::{End, Verdict, text};
use crate::problem::{Answer, Breakdown, Plan, Schedule};
use anyhow::{Result, bail};
use std::time::{Duration, Instant};

const RERUNS: usize = 10;
/// Reruns stop early once they have taken this long.
const RERUN_TIME: Duration = Duration::from_secs(3);
/// A reference that prints nothing on this many inputs prints nothing at all.
const SILENT_CASES: usize = 30;
const LOCAL_FILES_TRIED: usize = 3;

pub enum Confirmation {
    Confirmed(Box<Failure>),
    /// It was the reference that had gone wrong, in a warm run.
    Refuted,
    /// It was the load on the machine.
    Load(String),
    /// It really happened, once.
    Unrepeatable(String),
}

impl Engine<'_> {
    pub(super) fn confirm(
        &self,
        subject: &dyn Executor,
        suspect: &Failure,
    ) -> Result<Confirmation> {
        self.begin(Phase::Confirming);
        refuse_unstarted(subject, suspect)?;
        let corrected = self.with_fresh_answer(suspect)?;
        let suspect = corrected.as_ref().unwrap_or(suspect);
        self.insist_on_answer(suspect)?;
        let attempt = suspect.attempt(subject, Care::Fresh, self.cancel());
        let described = self.describe(suspect.input());
        let code = suspect.verdict.code();
        let started = Instant::now();
        let mut passes = 0;
        while passes < RERUNS && (passes == 0 || started.elapsed() < RERUN_TIME) {
            match self.problem.judge.trial(&attempt)? {
                Trial::Fail(failure) => return Ok(Confirmation::Confirmed(failure)),
                _ if corrected.is_some() => return Ok(Confirmation::Refuted),
                _ if suspect.verdict.depends_on_load() => {
                    let doubt =
                        format!("a {code} on a {described} did not happen again when it ran alone");
                    return Ok(Confirmation::Load(doubt));
                }
                // Interrupted: one failure in a fresh process is the best that is known.
                Trial::Cancelled => return Ok(Confirmation::Confirmed(Box::new(suspect.clone()))),
                Trial::Pass { .. } | Trial::Skipped => passes += 1,
            }
        }
        Ok(Confirmation::Unrepeatable(format!(
            "the program is not deterministic: it got {code} once on a {described}, then passed \
             it {passes} times"
        )))
    }

    /// The suspect under the answer of a fresh oracle, if a warm one had given another.
    fn with_fresh_answer(&self, suspect: &Failure) -> Result<Option<Failure>> {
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

    /// Has every reference that can afford the input answer it in a fresh process.
    pub(super) fn insist_on_answer(&self, failure: &Failure) -> Result<()> {
        let problem = self.problem;
        let task = &failure.task;
        if !problem.can_judge(task) {
            return Ok(());
        }
        let is_wrong_answer = failure.verdict == Verdict::WrongAnswer;
        let oracle = problem.references.oracle();
        if let Some(oracle) =
            oracle.filter(|oracle| is_wrong_answer && oracle.executor.program().is_some())
        {
            self.insist_on_oracle(oracle, failure)?;
        }
        let is_overload = |breakdown: &Breakdown| breakdown.is_overload;
        for other in problem.references.others() {
            let opinion =
                match witness::consult(problem, &other.program, task, Care::Fresh, self.cancel()) {
                    Err(error) if error.downcast_ref().is_some_and(is_overload) => continue,
                    opinion => opinion?,
                };
            if let Opinion::Agrees(Some(output)) = opinion
                && is_wrong_answer
                && output == failure.outcome.stdout
            {
                bail!(Disagreement::new(problem, task, other.name(), &output));
            }
        }
        Ok(())
    }

    fn insist_on_oracle(&self, oracle: &Trusted, failure: &Failure) -> Result<()> {
        let task = &failure.task;
        let agrees = |output: &str| witness::agrees(self.problem, task, output, self.cancel());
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

/// A run that never got as far as the program is no failure of that program.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Unstarted(pub String);

fn refuse_unstarted(subject: &dyn Executor, failure: &Failure) -> Result<()> {
    let outcome = &failure.outcome;
    let Some(program) = subject
        .program()
        .filter(|program| program.failed_to_start(outcome))
    else {
        return Ok(());
    };
    let words = text::excerpt(&format!("{}{}", outcome.stdout, outcome.stderr));
    match program.source() {
        Some(_) => bail!(Unstarted(format!(
            "{} did not start:\n{words}",
            subject.name()
        ))),
        None => bail!(Unstarted(format!(
            "the command did not get your program running (it starts in an empty folder, so it \
             may need absolute paths):\n{words}"
        ))),
    }
}
