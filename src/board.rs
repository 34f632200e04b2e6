//! The public API: a board from a fuzzer's bytes, and a check against the oracle.

use crate::corpus::embedded;
use crate::corpus::findings::{DEFAULT_FOLDER, Store};
use crate::engine::{Budget, Engine, Event, InProcess, Listed, Shard};
use crate::problem::{Case, Check};
use crate::problems;
use crate::puzzles::common::BuiltinProblem;
use crate::report::Reporter;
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
    fn problem() -> &'static dyn BuiltinProblem {
        problems::builtin(&PROBLEM.to_string())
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
    problem: &dyn BuiltinProblem,
    input: &str,
    solve: impl Fn(&str) -> Result<Option<String>> + Sync,
) {
    let counterexample = || -> Result<Option<String>> {
        let Some(actual) = solve(input)? else {
            return Ok(None);
        };
        if problem.check(input, &problem.answer(input)?, &actual)? == Check::Right {
            return Ok(None);
        }
        let out = std::env::var_os("BANRYE_OUT").map_or(DEFAULT_FOLDER.into(), PathBuf::from);
        let (subject, hints, store) = (
            InProcess(&solve),
            embedded::hints(problem),
            Store::new(&out, problem),
        );
        let reporter = Reporter::new(problem, false, &|_| None);
        let observer = |event: Event| reporter.observe(event);
        let engine = Engine {
            problem,
            subject: Some(&subject),
            hints: &hints,
            max_side: None,
            store: Some(&store),
            seed: None,
            observer: &observer,
        };
        let summary = engine.stress(
            Vec::new(),
            &Listed(vec![Case::new(input.into(), &"fuzzer".into())]),
            Shard::WHOLE,
            Budget::default(),
            false,
        )?;
        Ok(Some(
            summary
                .findings
                .first()
                .map_or(input, |finding| &finding.failure.input)
                .to_owned(),
        ))
    };
    match counterexample() {
        Ok(None) => {}
        Ok(Some(board)) => panic!("wrong answer to {} on the board\n{board}", problem.id()),
        Err(error) => panic!("{error:#}"),
    }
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
