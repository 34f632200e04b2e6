//! Has an interactor play against the subject.

use super::checker::message;
use super::protocol::{FEEDBACK, Protocol};
use super::ruling::Ruling;
use super::{Attempt, Checker, Judge, Task, Trial};
use crate::exec::dialogue::{Dialogue, Speaker, converse};
use crate::exec::policy::{Care, Run};
use crate::exec::{GivenFile, Io, Trusted};
use crate::model::{Cancel, Check, DoubtKind, End, Outcome, Question, text};
use anyhow::{Result, bail};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const ARGUMENTS: [&str; 3] = ["input", "output", "answer"];
/// By custom, what an interactor says to a query that it cannot read, or to none.
const REFUSAL: &str = "-1";
/// However short the time limit is, both sides may be idle for this long.
const LEAST_IDLE_TIME: Duration = Duration::from_secs(1);

pub struct Interactor {
    program: Arc<Trusted>,
    protocol: Protocol,
    /// Judges what the interactor has written, as on Polygon.
    checker: Option<Checker>,
    /// A reference, whose dialogue shows what full marks and the right answer are.
    player: Option<Arc<Trusted>>,
    /// Stands for full marks where there is no reference.
    first_score: OnceLock<Ruling>,
}

/// What the interactor wrote in its second argument.
fn written(dialogue: &Dialogue) -> &str {
    &dialogue.interactor.stdout
}

impl Interactor {
    pub fn new(
        program: Arc<Trusted>,
        protocol: Protocol,
        checker: Option<Checker>,
        player: Option<Arc<Trusted>>,
    ) -> Self {
        Self {
            program,
            protocol,
            checker,
            player,
            first_score: OnceLock::new(),
        }
    }

    fn files_of<'a>(&self, task: &'a Task) -> Vec<GivenFile<'a>> {
        let [input, _, answer] = ARGUMENTS;
        let files = [(input, &*task.input), (answer, task.expected_text())]
            .map(|(name, contents)| GivenFile { name, contents });
        let feedback = (self.protocol == Protocol::Icpc).then_some(FEEDBACK);
        files.into_iter().chain(feedback).collect()
    }

    fn io_with<'a>(&self, files: &'a [GivenFile<'a>]) -> Io<'a> {
        let (arguments, written): (&[&str], _) = match self.protocol {
            Protocol::Icpc => (&[], FEEDBACK.name),
            _ => (&ARGUMENTS, ARGUMENTS[1]),
        };
        Io {
            arguments,
            files,
            output_file: Some(written),
            ..Io::default()
        }
    }

    fn play(&self, attempt: &Attempt) -> Result<Dialogue> {
        self.program.build()?;
        let mut subject = attempt.run();
        // The input is the interactor's secret.
        subject.io.stdin = "";
        let limits = &mut subject.limits;
        limits.output = attempt.subject.limits().output;
        // No faster machine would make up for waiting, so that gets no benefit of the doubt.
        limits.sleep = limits.sleep.min(limits.time.max(LEAST_IDLE_TIME));
        let files = self.files_of(attempt.task);
        let mut interactor = Run {
            executor: self.program.executor.as_ref(),
            io: self.io_with(&files),
            limits: self.program.executor.limits(),
            cancel: attempt.cancel,
        };
        // When both wait, the subject's limit must be the one to run out.
        interactor.limits.sleep = interactor.limits.sleep.saturating_add(limits.sleep);
        converse(subject, interactor)
    }

    /// How it ends against a program that says nothing.
    fn play_alone(&self, task: &Task, cancel: &Cancel) -> Result<Outcome> {
        let limits = self.program.executor.limits().within(LEAST_IDLE_TIME);
        self.program.run_within(
            self.io_with(&self.files_of(task)),
            limits,
            Care::Fresh,
            cancel,
        )
    }

    /// Whether its objection cannot be to anything that the subject said.
    fn objects_blindly(&self, dialogue: &Dialogue, attempt: &Attempt) -> Result<bool> {
        let outcome = &dialogue.interactor;
        if !dialogue.interactor_ended_first {
            return Ok(false);
        } else if dialogue.transcript.words_of(Speaker::Subject).is_empty() {
            return Ok(dialogue.subject.end != End::Finished || self.program.threw(outcome));
        } else if !self.program.threw(outcome) {
            return Ok(false);
        }
        let alone = self.play_alone(attempt.task, attempt.cancel)?;
        Ok(alone.stderr == outcome.stderr)
    }

    /// Anything but a ruling is an error.
    fn ruling(&self, dialogue: &Dialogue, attempt: &Attempt) -> Result<Ruling> {
        let outcome = &dialogue.interactor;
        let words = match self.protocol {
            Protocol::Icpc => message(outcome),
            _ => outcome.stderr.trim(),
        };
        let occasion = match Ruling::of(&self.program, self.protocol, outcome, words) {
            Some(ruling) if ruling.is_rejection() && self.objects_blindly(dialogue, attempt)? => {
                ", whatever the program says,"
            }
            Some(Ruling::Rejected(None)) => {
                return Ok(Ruling::Rejected(Some(format!("it {}", outcome.end))));
            }
            Some(ruling) => return Ok(ruling),
            None => "",
        };
        bail!(
            "{}{}\nThe dialogue was:\n{}",
            self.program
                .breakdown(outcome, occasion, &attempt.task.input)
                .trim_end(),
            self.protocol.advice(outcome.end, "--checker-protocol"),
            dialogue.transcript
        )
    }

    /// The reference's dialogue on the same input, if there is a reference.
    fn model_dialogue(&self, attempt: &Attempt) -> Result<Option<Dialogue>> {
        let play = |player: &Arc<Trusted>| {
            self.play(&Attempt::new(
                player.executor.as_ref(),
                attempt.task,
                Care::Fresh,
                attempt.cancel,
            ))
        };
        self.player.as_ref().map(play).transpose()
    }

    /// What the interactor's ruling, and then the checker's, means for the subject.
    fn check_dialogue(&self, dialogue: &Dialogue, attempt: &Attempt) -> Result<Check> {
        let task = attempt.task;
        let ruling = self.ruling(dialogue, attempt)?;
        if ruling.is_rejection() {
            return Ok(ruling.against(&Ruling::Accepted));
        } else if ruling == Ruling::Accepted && self.checker.is_none() {
            return Ok(Check::Right);
        }
        let model = self.model_dialogue(attempt)?;
        // The caller sees this too, and ends the trial as cancelled.
        if attempt.cancel.is_requested() {
            return Ok(Check::Right);
        }
        let Some(checker) = &self.checker else {
            return Ok(match model {
                Some(model) => ruling.against(&self.ruling(&model, attempt)?),
                None => self.against_first_score(ruling),
            });
        };
        let (output, cancel) = (written(dialogue), attempt.cancel);
        if let Some(model) = &model {
            return checker.check(&task.input, written(model), output, cancel);
        }
        // With no right output to try the checker on, a crash may well be its own fault.
        match checker.ask(&task.input, task.expected_text(), output, cancel)? {
            Ruling::Crashed(error) => bail!(
                "the checker crashed on what {} wrote: {error}. If it needs an answer, give a --reference",
                self.program.title()
            ),
            ruling => Ok(self.against_first_score(ruling)),
        }
    }

    /// With no reference, points pass for as long as they are the same on every input, and not none.
    fn against_first_score(&self, ruling: Ruling) -> Check {
        match &ruling {
            Ruling::Scored(score) if score.parse() == Ok(0.0) => Check::Unsure(Question::new(
                DoubtKind::Score,
                "this dialogue scores 0; is that full marks? A --reference would show what they are",
            )),
            Ruling::Scored(_) => ruling
                .clone()
                .against(self.first_score.get_or_init(|| ruling)),
            _ => ruling.against(&Ruling::Accepted),
        }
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
                self.program.title(),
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

    fn leniency(&self, tasks: &[Task], cancel: &Cancel) -> Result<Option<String>> {
        // An interactor may leave all judging to the checker.
        if self.checker.is_some() {
            return Ok(None);
        }
        for task in tasks {
            if self.play_alone(task, cancel)?.end != End::Finished {
                return Ok(None);
            }
        }
        Ok((!tasks.is_empty()).then(|| {
            format!(
                "{} accepts a program that says nothing, so a pass may mean nothing. It must exit \
                 with 1 on a wrong dialogue",
                self.program.title()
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
        let check = if dialogue.interactor_ended_first || end == End::Finished {
            self.check_dialogue(&dialogue, attempt)?
        } else {
            self.refuse_held_reply(&dialogue, &attempt.task.input)?;
            Check::Right
        };
        if attempt.cancel.is_requested() {
            return Ok(Trial::Cancelled);
        } else if let Check::Wrong(_) = check {
            // How it ended after that is of no account.
            dialogue.subject.end = End::Finished;
        }
        let mut trial = match dialogue.subject.end.verdict() {
            Some(verdict) => attempt.failed(verdict, dialogue.subject),
            None if !attempt.has_run(&dialogue.subject) => Trial::without_verdict(end),
            None => attempt.checked(dialogue.subject, check),
        };
        if let Trial::Fail(failure) = &mut trial {
            failure.transcript = Some(dialogue.transcript);
        }
        Ok(trial)
    }
}
