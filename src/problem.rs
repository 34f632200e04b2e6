//! What the engine needs from a problem. Inputs and outputs cross this
//! boundary as text, so built-in problems and folders share one engine.

use crate::model::Entropy;
use crate::model::drawing::Drawing;
use crate::model::outcome::JudgeLimits;
pub use crate::model::{Check, Invalid};
use anyhow::Result;
use std::fmt;
use std::sync::Arc;

pub trait Problem: Sync {
    /// Names the problem in JSON and on disk.
    fn id(&self) -> &str;
    fn title(&self) -> &str;
    /// Whether its solvers are banrye's own.
    fn is_builtin(&self) -> bool;
    fn noun(&self) -> &'static str {
        if self.is_builtin() { "board" } else { "input" }
    }
    fn limits(&self) -> JudgeLimits;
    fn families(&self) -> Vec<Listing>;
    /// The oracle first, then the other sound solvers, then the faulty ones.
    fn solvers(&self) -> &[Solver];

    /// Turns a file as a person saved it into canonical text. An input that
    /// breaks the rules is an [`Invalid`] error.
    fn read(&self, bytes: &[u8]) -> Result<Tidied>;
    fn cases(&self, plan: &Plan) -> Result<Box<dyn Cases + '_>>;
    /// The right output for a canonical input.
    fn answer(&self, input: &str) -> Result<String>;
    /// Makes sure of an answer before it accuses anyone, where getting it took a shortcut.
    fn confirm_answer(&self, _input: &str, _expected: &str) -> Result<()> {
        Ok(())
    }
    fn check(&self, input: &str, expected: &str, actual: &str) -> Result<Check>;

    fn size(&self, input: &str) -> Size;
    /// Offers `trials` ever smaller valid inputs, starting from one that fails.
    /// May return a remark on how far it could go.
    fn shrink(
        &self,
        input: &str,
        hints: &[Hint],
        trials: &mut dyn Trials,
    ) -> Result<Option<String>>;

    /// Whether a candidate from [`shrink`](Self::shrink) is valid, where that takes a test.
    fn admits(&self, _candidate: &str) -> Result<bool> {
        Ok(true)
    }

    /// Things to tell the user, each once.
    fn take_notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// The right solution, drawn.
    fn explain(&self, _input: &str) -> Option<Drawing> {
        None
    }

    /// A random valid input much like this one.
    fn vary(&self, _input: &str, _entropy: &mut Entropy) -> Option<String> {
        None
    }

    /// Whether [`read`](Self::read) can tell that an input breaks the rules.
    fn can_validate(&self) -> bool {
        true
    }

    /// Tells apart problems that share an [`id`](Self::id).
    fn origin(&self) -> Option<String> {
        None
    }
}

#[derive(Debug)]
pub struct Listing {
    pub name: String,
    pub about: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Oracle,
    Reference,
    Faulty,
}

/// Takes an input and a variant; `None` means that it cannot afford the input.
pub type Solve = Box<dyn Fn(&str, usize) -> Result<Option<String>> + Send + Sync>;

pub struct Solver {
    pub name: String,
    pub about: String,
    pub role: Role,
    /// Ways of writing it that give different answers, such as direction orders.
    pub variants: usize,
    pub solve: Solve,
}

#[derive(Debug)]
pub struct Tidied {
    pub text: String,
    /// What had to change to make it canonical.
    pub changes: Vec<String>,
}

/// Orders inputs for shrinking: smaller is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    /// Cells of a board, or tokens of a text.
    pub bulk: usize,
    pub tie_breaks: [usize; 2],
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Board { rows: usize, cols: usize },
    Text { bytes: usize },
}

impl Default for Shape {
    fn default() -> Self {
        Self::Text { bytes: 0 }
    }
}

impl Size {
    pub fn fits(&self, max_side: Option<usize>) -> bool {
        match (self.shape, max_side) {
            (Shape::Board { rows, cols }, Some(side)) => rows.max(cols) <= side,
            _ => true,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.shape {
            Shape::Board { rows, cols } => write!(formatter, "{rows}x{cols}"),
            Shape::Text { bytes } => {
                formatter.write_str(&crate::model::text::counted(bytes, "byte"))
            }
        }
    }
}

/// A board from the corpus, which generation, shrinking and diagnosis start from.
#[derive(Clone, Debug)]
pub struct Hint {
    pub name: String,
    pub input: String,
}

/// Which cases to generate.
#[derive(Clone, Default)]
pub struct Plan {
    pub seed: u64,
    pub max_side: Option<usize>,
    pub family: Option<String>,
    pub hints: Vec<Hint>,
    /// A fault to keep out of the guidance, for measuring how unknown faults fare.
    pub blind_to: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub input: String,
    /// The family or file that it came from.
    pub kind: Arc<str>,
    /// Its own name, if it has one.
    pub name: Option<String>,
    /// An answer that came with it, which the oracle must agree with.
    pub stated_answer: Option<String>,
    /// It probes time and memory, so it always gets a fresh process.
    pub is_heavy: bool,
}

impl Case {
    pub fn new(input: String, kind: &Arc<str>) -> Self {
        Self {
            input,
            kind: Arc::clone(kind),
            name: None,
            stated_answer: None,
            is_heavy: false,
        }
    }
}

/// A seed's cases. Each depends on the plan and its index alone.
pub trait Cases: Send + Sync {
    /// `None` past the end of a finite supply.
    fn get(&self, index: usize) -> Result<Option<Case>>;
    /// How many cases a default run must finish, however long that takes.
    fn essential(&self) -> usize;
}

/// Runs the subject for a shrinker, and remembers the smallest failure.
pub trait Trials {
    /// The first candidate on which the subject fails the same way. `None` also
    /// when the budget is spent.
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = String>,
    ) -> Result<Option<String>>;
    /// Runs left for searches that may well find nothing.
    fn spare_runs(&self) -> usize;
    /// Whether a failure takes far longer than a pass, as a timeout does.
    fn failures_are_slow(&self) -> bool {
        false
    }
}
