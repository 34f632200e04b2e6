//! Runs two programs that talk to each other through pipes.
//!
//! Every byte passes through us. So it can be recorded and counted, and neither
//! side sees the other's end until we have noted who ended first. A side that
//! closes its stdout and lives on has ended, as far as the other can tell.

mod transcript;

pub use transcript::{Speaker, Transcript};

use super::io::Io;
use super::policy::Run;
use super::seat::Seat;
use crate::model::{End, MEGABYTE, Outcome, lock};
use crate::sys::{self, Pipes};
use anyhow::Result;
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

/// What the subject may print without getting a reply: a last answer can be long.
const MAX_UNANSWERED_BYTES: u64 = 16 * MEGABYTE;
/// Long enough for each side's watch to have looked at its program again.
const SETTLING_TIME: Duration = Duration::from_millis(30);
/// What the interactor gets for its last words, once the subject has failed.
const LAST_WORDS_TIME: Duration = Duration::from_millis(500);

pub struct Dialogue {
    pub subject: Outcome,
    pub interactor: Outcome,
    /// Without what the interactor said to a subject that had failed.
    pub transcript: Transcript,
    /// The interactor's end cannot have been caused by the subject's.
    pub interactor_ended_first: bool,
    /// What it said to that subject, once its stdin was closed.
    pub late_reply: String,
}

/// What the two sides and the two relays share.
#[derive(Default)]
struct Exchange {
    transcript: Mutex<Transcript>,
    unanswered_bytes: AtomicU64,
    has_printed_too_much: AtomicBool,
    interactor_has_ended: AtomicBool,
    /// The side whose closed stdout was the first to be passed on while it lived.
    first_to_close: OnceLock<Speaker>,
    stops_subject: AtomicBool,
    stops_interactor: AtomicBool,
}

impl Exchange {
    /// Passes on all that `speaker` prints, and gives back the other side's stdin, still open
    /// unless the speaker has closed its stdout and lives on.
    /// A side that has ended is no reason to stop reading, so no program dies of a closed pipe.
    fn relay(
        &self,
        speaker: Speaker,
        seat: &Seat,
        mut from: PipeReader,
        mut to: PipeWriter,
        spare_output: u64,
    ) -> Option<PipeWriter> {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            seat.note_traffic();
            lock(&self.transcript).add(speaker, &buffer[..length]);
            match speaker {
                Speaker::Subject => self.charge(length as u64, spare_output),
                Speaker::Interactor => self.unanswered_bytes.store(0, Relaxed),
            }
            _ = to.write_all(&sys::plain_traffic(&buffer[..length]));
        }
        // An exit closes stdout too, and must be noted before it shows. Until both wait, the end of
        // the stream holds nobody up.
        if seat.stays_until_standstill(SETTLING_TIME) {
            _ = self.first_to_close.set(speaker);
            return None;
        }
        Some(to)
    }

    /// Asked when the subject has ended.
    fn has_interactor_ended_first(&self, subject: &Result<Outcome>) -> bool {
        let has_crashed = subject.as_ref().is_ok_and(|outcome| outcome.end.is_crash());
        match self.first_to_close.get() {
            Some(Speaker::Subject) => false,
            // The subject may have crashed on the end of its input.
            Some(Speaker::Interactor) if has_crashed => true,
            _ => self.interactor_has_ended.load(Relaxed),
        }
    }

    fn charge(&self, bytes: u64, spare_output: u64) {
        let allowed = if self.interactor_has_ended.load(Relaxed) {
            spare_output
        } else {
            MAX_UNANSWERED_BYTES
        };
        if self.unanswered_bytes.fetch_add(bytes, Relaxed) + bytes > allowed {
            self.has_printed_too_much.store(true, Relaxed);
            self.stops_subject.store(true, Relaxed);
        }
    }
}

/// Runs one side to its end, or until `is_stopped`.
fn take_seat(
    run: Run,
    seat: &Arc<Seat>,
    is_stopped: impl Fn() -> bool + Send + Sync + 'static,
) -> Result<Outcome> {
    let io = Io {
        seat: Some(seat),
        ..run.io
    };
    let cancel = run.cancel.or_when(is_stopped);
    run.executor.run_cold(&io, &run.limits, &cancel)
}

fn has_finished(outcome: &Result<Outcome>) -> bool {
    matches!(outcome, Ok(outcome) if outcome.end == End::Finished)
}

fn joined<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Once one side has failed, the other is stopped, and its outcome is [`End::Cancelled`].
pub fn converse(subject: Run, interactor: Run) -> Result<Dialogue> {
    let (subject_stdin, to_subject) = std::io::pipe()?;
    let (from_subject, subject_stdout) = std::io::pipe()?;
    let (interactor_stdin, to_interactor) = std::io::pipe()?;
    let (from_interactor, interactor_stdout) = std::io::pipe()?;
    let [subjects_seat, interactors_seat] = &Seat::pair([
        Pipes {
            stdin: subject_stdin,
            stdout: subject_stdout,
        },
        Pipes {
            stdin: interactor_stdin,
            stdout: interactor_stdout,
        },
    ]);
    let exchange = &Arc::new(Exchange::default());
    let spare_output = subject.limits.output;
    let relay = |speaker, seat, from, to| exchange.relay(speaker, seat, from, to, spare_output);
    thread::scope(|scope| {
        let queries = scope
            .spawn(move || relay(Speaker::Subject, subjects_seat, from_subject, to_interactor));
        let replies = scope.spawn(move || {
            relay(
                Speaker::Interactor,
                interactors_seat,
                from_interactor,
                to_subject,
            )
        });
        let interactors_side = scope.spawn(move || {
            let watched = Arc::clone(exchange);
            let is_stopped = move || watched.stops_interactor.load(Relaxed);
            let outcome = take_seat(interactor, interactors_seat, is_stopped);
            exchange.unanswered_bytes.store(0, Relaxed);
            exchange.interactor_has_ended.store(true, Relaxed);
            interactors_seat.leave();
            // A subject that closed first may be on its way to a crash, which would then count.
            let may_end_by_itself = exchange.first_to_close.get() == Some(&Speaker::Subject);
            if !has_finished(&outcome) && !may_end_by_itself {
                exchange.stops_subject.store(true, Relaxed);
            }
            drop(joined(replies));
            outcome
        });

        let watched = Arc::clone(exchange);
        let is_stopped = move || watched.stops_subject.load(Relaxed);
        let outcome = take_seat(subject, subjects_seat, is_stopped);
        let mut interactor_ended_first = exchange.has_interactor_ended_first(&outcome);
        subjects_seat.leave();
        let interactors_stdin = joined(queries);
        let has_failed = !has_finished(&outcome) && !interactor_ended_first;
        // A subject may crash on the interactor's last word, before that has had the time to exit.
        if has_failed && lock(&exchange.transcript).last_speaker() == Some(Speaker::Interactor) {
            thread::sleep(SETTLING_TIME);
            while interactors_seat.is_busy() {
                thread::sleep(SETTLING_TIME);
            }
            interactor_ended_first = exchange.has_interactor_ended_first(&outcome);
        }
        let take_transcript = || std::mem::take(&mut *lock(&exchange.transcript));
        let up_to_failure = has_failed.then(take_transcript);
        drop(interactors_stdin);
        if has_failed && !interactor_ended_first {
            let patience = subject.cancel.or_after(LAST_WORDS_TIME);
            while !interactors_side.is_finished() && !patience.is_requested() {
                thread::sleep(SETTLING_TIME / 10);
            }
            exchange.stops_interactor.store(true, Relaxed);
        }
        let interactor = joined(interactors_side)?;
        let transcript = up_to_failure.unwrap_or_else(take_transcript);
        let mut subject = outcome?;
        if exchange.has_printed_too_much.load(Relaxed) {
            subject.end = End::TooMuchOutput;
        }
        Ok(Dialogue {
            subject,
            interactor,
            transcript,
            late_reply: take_transcript().words_of(Speaker::Interactor),
            interactor_ended_first,
        })
    })
}
