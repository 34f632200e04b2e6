//! The public API: a board from a fuzzer's bytes, and a check against the oracle.

use crate::engine::{Engine, Stress};
use crate::exec::Function;
use crate::judge::{Comparison, Spacing};
use crate::load::builtin;
use crate::model::{Control, Site};
use crate::problem::{Case, Provenance, Schedule};
use crate::puzzles::{self, common::BuiltinPuzzle};
use crate::report::{Reporter, Terminal};
use crate::store::{DEFAULT_FOLDER, Findings};
use anyhow::Result;
use arbitrary::{Arbitrary, Unstructured};
use std::fmt::{self, Display};
use std::path::PathBuf;

/// No problem's board is read from more bytes than this.
const MAX_BYTES: usize = 75;

/// A valid input of the built-in problem with the number `PROBLEM`, such as
/// `Board<2206>` or `Board<13460>`.
///
/// Any bytes make a board, and a small change in them makes a small change in
/// it. `banrye decode` gives the same board for the same bytes.
///
/// # Panics
///
/// On first use, if `PROBLEM` is not a built-in problem.
#[derive(Clone, PartialEq, Eq)]
pub struct Board<const PROBLEM: u32> {
    text: String,
    pub(crate) bytes: Vec<u8>,
}

impl<const PROBLEM: u32> Board<PROBLEM> {
    fn problem() -> &'static dyn BuiltinPuzzle {
        puzzles::by_id(&PROBLEM.to_string())
            .unwrap_or_else(|| panic!("{PROBLEM} is not a built-in problem; see `banrye list`"))
    }

    /// The text that a submission would read on stdin.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// What the judge expects on stdout.
    pub fn answer(&self) -> String {
        Self::problem()
            .answer(&self.text)
            .expect("a decoded board is valid")
    }

    /// Checks a function from a board's text to its answer.
    ///
    /// # Panics
    ///
    /// If the function is wrong on this board. First the board is shrunk,
    /// printed, and saved under `counterexamples/`, or under `$BANRYE_OUT`.
    pub fn assert_solved_by<T: Display>(&self, solve: impl Fn(&str) -> T + Sync) {
        assert_agrees(Self::problem(), &self.text, |input| {
            Ok(Some(solve(input).to_string()))
        });
    }
}

/// Panics with the shrunk board if `solve` and the oracle differ on `input`.
pub(crate) fn assert_agrees(
    puzzle: &'static dyn BuiltinPuzzle,
    input: &str,
    solve: impl Fn(&str) -> Result<Option<String>> + Sync,
) {
    let counterexample = || -> Result<Option<String>> {
        let Some(actual) = solve(input)? else {
            return Ok(None);
        };
        if puzzle
            .check(input, &puzzle.answer(input)?, &actual)?
            .is_right()
        {
            return Ok(None);
        }
        shrink_and_report(puzzle, input, &solve).map(Some)
    };
    match counterexample() {
        Ok(None) => {}
        Ok(Some(board)) => panic!("wrong answer to {} on the board\n{board}", puzzle.id()),
        Err(error) => panic!("{error:#}"),
    }
}

/// Returns the shrunk board.
fn shrink_and_report(
    puzzle: &'static dyn BuiltinPuzzle,
    input: &str,
    solve: &(impl Fn(&str) -> Result<Option<String>> + Sync),
) -> Result<String> {
    let mut problem = builtin::problem(puzzle);
    if !puzzle.has_many_answers() {
        // A function's value is no program's output, so its spacing does not count.
        problem.judge = Box::new(Comparison {
            spacing: Some(Spacing::Tokens),
            ..Comparison::of_site(Site::Boj)
        });
    }
    let out = std::env::var_os("BANRYE_OUT").map_or(DEFAULT_FOLDER.into(), PathBuf::from);
    let subject = Function::new("the function", solve);
    let control = Control::unattended();
    let terminal = Terminal::new(false);
    let reporter = Reporter::new(&problem.about, &terminal, &|_| None);
    let engine = Engine {
        observer: &|event| reporter.observe(event),
        store: Some(&Findings::new(&out, &problem)),
        ..Engine::new(&problem, &subject, &control)
    };
    let case = Case::new(input, "fuzzer", Provenance::Generated);
    let summary = engine.stress(Schedule::of(vec![case]), Stress::default());
    terminal.finish();
    Ok(summary?
        .findings
        .first()
        .map_or(input, |finding| finding.failure.input())
        .to_owned())
}

impl<'a, const PROBLEM: u32> Arbitrary<'a> for Board<PROBLEM> {
    fn arbitrary(source: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let bytes = source.bytes(source.len().min(MAX_BYTES))?;
        Ok(Self {
            text: Self::problem().decode(bytes),
            bytes: bytes.to_vec(),
        })
    }

    fn size_hint(_depth: usize) -> (usize, Option<usize>) {
        (0, Some(MAX_BYTES))
    }
}

impl<const PROBLEM: u32> Display for Board<PROBLEM> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// `cargo fuzz` shows a failing input with this, so it is the board itself.
impl<const PROBLEM: u32> fmt::Debug for Board<PROBLEM> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}
