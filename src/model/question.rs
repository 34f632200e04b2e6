//! What keeps something that was seen from being proof.

use super::Stray;
use serde::Serialize;

/// The names are those of `doubts[].kind` in the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DoubtKind {
    /// The input keeps only a guessed format.
    AssumedInput,
    /// A limit was broken on more tests than anybody stated.
    AssumedCount,
    /// Nothing stands by the stored answer.
    AssumedAnswer,
    /// The input fails only with the stray spaces that a generator printed.
    InputSpacing,
    LetterCase,
    SeveralAnswers,
    /// The points are not those that are known to be full marks.
    Score,
    /// Over the time limit, but not by enough to be sure on another machine.
    Slow,
    /// It failed once, and passed when it was run again.
    Unrepeatable,
    UndefinedBehaviour,
    /// It fails where a `long` has 32 bits.
    NarrowLong,
    /// A value is cut to an `int`, on an input that no reference could answer.
    Narrowing,
    /// With no reference, a test gets another answer alone than after the others.
    DependentTests,
    /// The reference answered too little for a pass to mean much.
    Unanswered,
    /// The checker or the interactor accepts nonsense.
    LenientJudge,
    /// Some part of the format was in no input.
    Untried,
    /// A package's accepted submissions differ, and too few agree to tell which is right.
    SubmissionsDiffer,
    /// A submission is wrong, and the package's tests do not show it.
    WeakTests,
    /// A submission does not get the verdict that its package expects, or gets none.
    UnexpectedVerdict,
}

/// The one question that would decide a doubt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub kind: DoubtKind,
    /// Of two questions of a kind, the one with the lesser distance is likelier to mean a fault.
    pub distance: u32,
    pub text: String,
}

impl Question {
    pub fn new(kind: DoubtKind, text: impl Into<String>) -> Self {
        Self {
            kind,
            distance: 0,
            text: text.into(),
        }
    }

    pub fn of_stray(kind: DoubtKind, stray: Stray) -> Self {
        Self {
            kind,
            distance: stray.distance,
            text: stray.question,
        }
    }
}
