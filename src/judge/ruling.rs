//! Reads what a checker or an interactor says by the way that it ends.

use super::protocol::{ICPC_REJECTS, Protocol};
use crate::exec::Trusted;
use crate::model::{Check, DoubtKind, End, Outcome, Question, text};

/// testlib's statuses for a wrong answer, a presentation error, extra output and missing output.
const WRONG: [i32; 4] = [1, 2, 4, 8];
/// testlib's status for `quitp`, whose message is "points" and the score.
const POINTS: i32 = 7;
/// `_pc(n)` exits with this plus n, as we build it.
const PARTIAL_BASE: i32 = 50;
pub const LONGEST_REASON: usize = 300;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    Accepted,
    /// The score as it was printed. Only the problem knows whether more is better.
    Scored(String),
    /// Said outright to be less than full marks.
    Partial {
        score: i32,
        reason: String,
    },
    Rejected(Option<String>),
    /// It died of an error that a bad output could cause.
    Crashed(String),
}

impl Ruling {
    /// `None` if the run is no ruling, but the program's own failure. `words` are its message.
    pub fn of(
        program: &Trusted,
        protocol: Protocol,
        outcome: &Outcome,
        words: &str,
    ) -> Option<Self> {
        match (protocol, outcome.end) {
            (Protocol::Icpc, End::Finished) => Some(Self::Accepted),
            (Protocol::Icpc, ICPC_REJECTS) => {
                let reason = text::clip(words, LONGEST_REASON).into_owned();
                Some(Self::Rejected(Some(reason).filter(|it| !it.is_empty())))
            }
            (Protocol::Icpc, _) => None,
            (Protocol::Cph, End::Status(_)) if !program.threw(outcome) => {
                Self::of_testlib(program, outcome, words).or(Some(Self::Rejected(None)))
            }
            _ => Self::of_testlib(program, outcome, words),
        }
    }

    fn of_testlib(program: &Trusted, outcome: &Outcome, words: &str) -> Option<Self> {
        let last_line = |words| text::clip(text::tail(words, 1), LONGEST_REASON).into_owned();
        if let Some(assertion) = program.failed_assertion(outcome) {
            return Some(Self::Rejected(Some(assertion)));
        }
        match outcome.end {
            End::Finished => Some(Self::Accepted),
            _ if program.crashed_by_own_bug(outcome) => None,
            End::Status(status) if WRONG.contains(&status) => Some(if program.threw(outcome) {
                Self::Crashed(last_line(&outcome.stderr))
            } else {
                Self::Rejected(Some(last_line(words)).filter(|reason| !reason.is_empty()))
            }),
            End::Status(POINTS) if words.contains("points") => {
                let message = last_line(words);
                let score = message.split_whitespace().find(|&word| word != "points");
                Some(Self::Scored(score?.to_owned()))
            }
            End::Status(status @ PARTIAL_BASE..) if words.contains("partially correct") => {
                Some(Self::Partial {
                    score: status - PARTIAL_BASE,
                    reason: last_line(words),
                })
            }
            _ => None,
        }
    }

    pub fn is_rejection(&self) -> bool {
        matches!(self, Self::Rejected(_) | Self::Crashed(_))
    }

    /// What the ruling means for an output, if a right one gets `full_marks`.
    pub fn against(self, full_marks: &Self) -> Check {
        let in_points = |ruling: &Self| match ruling {
            Self::Scored(score) => score.clone(),
            Self::Partial { score, .. } => score.to_string(),
            _ => "a plain pass".to_owned(),
        };
        match (self, full_marks) {
            (Self::Accepted, _) => Check::Right,
            (Self::Rejected(reason), _) => Check::Wrong(reason),
            (Self::Crashed(error), _) => Check::Wrong(Some(format!(
                "it crashed on this output, which counts as wrong: {error}"
            ))),
            (Self::Partial { reason, .. }, Self::Accepted) => Check::Wrong(Some(reason)),
            (scored, full) if in_points(&scored) == in_points(full) => Check::Right,
            (scored, full) => Check::Unsure(Question::new(
                DoubtKind::Score,
                format!(
                    "this output scores {}, where a right one gets {}; is that as good?",
                    in_points(&scored),
                    in_points(full)
                ),
            )),
        }
    }
}
