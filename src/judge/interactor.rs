//! Has an interactor play against the subject, called as testlib's are.

use super::checker::Ruling;
use super::{Attempt, Failure, Judge, Task, Trial};
use crate::exec::dialogue::{Dialogue, Speaker, converse};
use crate::exec::policy::{Care, Run};
use crate::exec::{GivenFile, Io, Trusted};
use crate::model::{Cancel, Check, End, Outcome, Verdict, text};
use anyhow::{Result, bail};
use std::sync::Arc;
use std::time::Duration;

const ARGUMENTS: [&str; 2] = ["input", "output"];
/// By custom, what an interactor says to a query that it cannot read, or to none.
const REFUSAL: &str = "-1";
/// However short the time limit is, both sides may be idle for this long.
const LEAST_IDLE_TIME: Duration = Duration::from_secs(1);

pub struct Interactor(pub Arc<Trusted>);

fn input_file(input: &str) -> [GivenFile<'_>; 1] {
    [GivenFile {
        name: ARGUMENTS[0],
        contents: input,
    }]
}

fn io_with<'a>(files: &'a [GivenFile<'a>]) -> Io<'a> {
    Io {
        arguments: &ARGUMENTS,
        files,
        ..Io::default()
    }
}

impl Interactor {
    fn play(&self, attempt: &Attempt) -> Result<Dialogue> {
        self.0.build()?;
        let mut subject = attempt.run();
        // The input is the interactor's secret.
        subject.io.stdin = "";
        let limits = &mut subject.limits;
        limits.output = attempt.subject.limits().output;
        // No faster machine would make up for waiting, so that gets no benefit of the doubt.
        limits.sleep = limits.sleep.min(limits.time.max(LEAST_IDLE_TIME));
        let files = input_file(&attempt.task.input);
        let mut interactor = Run {
            executor: self.0.executor.as_ref(),
            io: io_with(&files),
            limits: self.0.executor.limits(),
            cancel: attempt.cancel,
        };
        // When both wait, the subject's limit must be the one to run out.
        interactor.limits.sleep = interactor.limits.sleep.saturating_add(limits.sleep);
        converse(subject, interactor)
    }

    /// How it ends against a program that says nothing.
    fn play_alone(&self, input: &str, cancel: &Cancel) -> Result<Outcome> {
        let limits = self.0.executor.limits().within(LEAST_IDLE_TIME);
        self.0
            .run_within(io_with(&input_file(input)), limits, Care::Fresh, cancel)
    }

    /// Whether its objection cannot be to anything that the subject said.
    fn objects_blindly(&self, dialogue: &Dialogue, attempt: &Attempt) -> Result<bool> {
        let outcome = &dialogue.interactor;
        if !dialogue.interactor_ended_first {
            return Ok(false);
        } else if dialogue.transcript.words_of(Speaker::Subject).is_empty() {
            return Ok(dialogue.subject.end == End::Cancelled || self.0.threw(outcome));
        } else if !self.0.threw(outcome) {
            return Ok(false);
        }
        let alone = self.play_alone(&attempt.task.input, attempt.cancel)?;
        Ok(alone.stderr == outcome.stderr)
    }

    /// Its complaint, or `None` if it accepts. Anything but a ruling is an error.
    fn objection(&self, dialogue: &Dialogue, attempt: &Attempt) -> Result<Option<String>> {
        let outcome = &dialogue.interactor;
        let words = Some(outcome.stderr.trim()).filter(|words| !words.is_empty());
        let occasion = match Ruling::of(&self.0, outcome, words) {
            Some(Ruling::Accepted) => return Ok(None),
            Some(_) if self.objects_blindly(dialogue, attempt)? => ", whatever the program says,",
            Some(ruling) => {
                return Ok(Some(
                    ruling.complaint().unwrap_or(format!("it {}", outcome.end)),
                ));
            }
            None => "",
        };
        bail!(
            "{}\nThe dialogue was:\n{}",
            self.0
                .breakdown(outcome, occasion, &attempt.task.input)
                .trim_end(),
            dialogue.transcript
        )
    }

    /// A standstill accuses nobody if it was the interactor that kept its words in a buffer.
    fn refuse_held_reply(&self, dialogue: &Dialogue, input: &str) -> Result<()> {
        if dialogue.subject.end == End::Asleep
            && dialogue.transcript.is_interactors_turn()
            && !["", REFUSAL].contains(&dialogue.late_reply.trim())
        {
            bail!(
                "{} seems not to flush its output: both sides waited, and it spoke only when its \
                 stdin was closed. If it does flush, then your program does not. The input \
                 was:\n{}\nThe dialogue was:\n{}",
                self.0.title(),
                text::excerpt(input).trim_end(),
                dialogue.transcript
            );
        }
        Ok(())
    }
}

impl Judge for Interactor {
    fn is_interactive(&self) -> bool {
        true
    }

    fn check(&self, _: &str, _: &str, _: &str, _: &Cancel) -> Result<Check> {
        bail!("an interactive problem has no answers to compare")
    }

    fn self_doubt(&self, tasks: &[Task], cancel: &Cancel) -> Result<Option<String>> {
        for task in tasks {
            if self.play_alone(&task.input, cancel)?.end != End::Finished {
                return Ok(None);
            }
        }
        Ok((!tasks.is_empty()).then(|| {
            format!(
                "{} accepts a program that says nothing, so a pass may mean nothing. It must exit \
                 with 1 on a wrong dialogue",
                self.0.title()
            )
        }))
    }

    /// Whoever ends first decides, but for an interactor that accepts.
    fn trial(&self, attempt: &Attempt) -> Result<Trial> {
        let mut dialogue = self.play(attempt)?;
        if attempt.cancel.is_requested() {
            return Ok(Trial::Cancelled);
        }
        let end = dialogue.subject.end;
        let complaint = if dialogue.interactor_ended_first || end == End::Finished {
            self.objection(&dialogue, attempt)?
        } else {
            self.refuse_held_reply(&dialogue, &attempt.task.input)?;
            None
        };
        let verdict = match end.verdict() {
            _ if complaint.is_some() => {
                // How it ended after that is of no account.
                dialogue.subject.end = End::Finished;
                Verdict::WrongAnswer
            }
            Some(verdict) => verdict,
            None if end != End::Finished => return Ok(Trial::without_verdict(end)),
            None => {
                return Ok(Trial::Pass {
                    outcome: dialogue.subject,
                    is_respaced: false,
                });
            }
        };
        Ok(Trial::Fail(Box::new(Failure {
            transcript: Some(dialogue.transcript),
            ..attempt.failure(verdict, dialogue.subject, complaint)
        })))
    }
}
