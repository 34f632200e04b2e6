//! A package's tests, once they have been made, validated and answered.

use super::Review;
use crate::exec::Io;
use crate::exec::policy::Care;
use crate::judge::Task;
use crate::load::package::{Flags, GroupedTest, SelfTest};
use crate::model::{Check, DoubtKind, Invalid};
use crate::problem::Problem;
use crate::sources::read_data;
use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use std::sync::Arc;

pub struct TestSet<'a> {
    pub tests: &'a [GroupedTest],
    /// For each test. A dialogue may have none.
    answers: Vec<Option<Arc<str>>>,
    /// One for each set of flags that occurs.
    problems: Vec<(&'a Flags, Problem)>,
}

impl TestSet<'_> {
    pub fn len(&self) -> usize {
        self.tests.len()
    }

    /// What validates and judges a test.
    pub(super) fn problem(&self, test: &GroupedTest) -> &Problem {
        let place = self
            .problems
            .iter()
            .position(|(flags, _)| **flags == test.flags);
        &self.problems[place.unwrap_or_default()].1
    }

    /// Inputs are read each time, since all of them together may not fit in memory.
    pub fn task(&self, index: usize) -> Result<Task> {
        Ok(Task {
            input: self.tests[index].test.input()?,
            expected: self.answers[index].clone(),
        })
    }

    /// Those whose outputs are judged as under these flags, the smallest first.
    pub fn tasks_judged_by(&self, flags: &Flags) -> impl Iterator<Item = Result<Task>> {
        let places = self.by_size().into_iter();
        let alike = places.filter(|&place| self.tests[place].flags.judges_like(flags));
        alike.map(|place| self.task(place))
    }

    /// The tests' places, the smallest first.
    pub fn by_size(&self) -> Vec<usize> {
        let mut places = Vec::from_iter(0..self.len());
        places.sort_by_cached_key(|&place| self.tests[place].test.bytes());
        places
    }
}

impl<'a> Review<'a> {
    /// The set with no answers yet, and with none of its programs built.
    pub(super) fn unchecked_tests(&self) -> Result<TestSet<'a>> {
        let package = self.package;
        let own = package.self_tests.iter().map(|it| &it.grouped);
        let mut problems: Vec<(&Flags, Problem)> = Vec::new();
        for GroupedTest { test, flags } in package.tests.iter().chain(own) {
            if problems.iter().any(|(known, _)| *known == flags) {
                continue;
            }
            let problem = self.problem_of_stored_answers(flags);
            problems.push((
                flags,
                problem.with_context(|| format!("cannot judge {}", test.name))?,
            ));
        }
        Ok(TestSet {
            tests: &package.tests,
            answers: Vec::new(),
            problems,
        })
    }

    /// An invalid test is an error, as no verdict on it would mean anything.
    pub(super) fn check_tests(&mut self, set: &mut TestSet) -> Result<()> {
        let widest = &self.package.widest_flags;
        let oracle = self.trusted.first().map(|&it| self.problem(widest, &[it]));
        let oracle = oracle.transpose()?;
        let submissions = &self.package.submissions;
        let needs_vote = self.trusted.len() > 1 && !submissions[self.trusted[0]].is_model;
        let answer = |grouped: &GroupedTest| {
            let (test, problem) = (&grouped.test, set.problem(grouped));
            let input = test.input()?;
            validate(problem, &test.name, &input)?;
            let oracle = oracle.as_ref().and_then(|it| it.references.oracle());
            match (&test.answer, oracle) {
                (Some(file), _) => read_data(file).map(Some),
                (None, Some(_)) if needs_vote && !problem.judge.is_interactive() => self
                    .answer_by_vote(problem, &input)
                    .with_context(|| format!("{} has no answer", test.name))
                    .map(Some),
                (None, Some(oracle)) => {
                    let output =
                        oracle.output(Io::input(&input), Care::Fresh, &self.engine.control.cancel);
                    Ok(Some(
                        output
                            .with_context(|| format!("cannot answer {}", test.name))?
                            .into(),
                    ))
                }
                (None, None) if problem.judge.is_interactive() => Ok(None),
                (None, None) => bail!(
                    "{} has no answer, and no accepted submission can give one",
                    test.name
                ),
            }
        };
        let answers: Vec<_> = set.tests.par_iter().with_max_len(1).map(answer).collect();
        set.answers = answers.into_iter().collect::<Result<_>>()?;
        for self_test in &self.package.self_tests {
            if let Some(text) = self.misjudgement(self_test, set.problem(&self_test.grouped))? {
                self.doubt(DoubtKind::LenientJudge, text);
            }
        }
        Ok(())
    }

    /// A question, if a validator does not do with this what the package says that it must.
    fn misjudgement(&self, self_test: &SelfTest, problem: &Problem) -> Result<Option<String>> {
        let test = &self_test.grouped.test;
        let (judge, passes) = match &self_test.output {
            None if !self.package.has_validator() => return Ok(None),
            None => ("input", problem.format.admits(&test.input_as_saved()?)?),
            Some(output) => {
                let case = test.case()?;
                let answer = case.stated_answer.as_deref().unwrap_or_default();
                let check = problem.judge.check(
                    &case.input,
                    answer,
                    &read_data(output)?,
                    &self.engine.control.cancel,
                )?;
                ("output", !matches!(check, Check::Wrong(_)))
            }
        };
        let deed = if passes { "accepts" } else { "refuses" };
        Ok((passes != self_test.must_pass).then(|| {
            format!(
                "{judge} validation {deed} {}; which of the two is wrong?",
                test.name
            )
        }))
    }
}

fn validate(problem: &Problem, name: &str, input: &str) -> Result<()> {
    if problem.format.admits(input)? {
        return Ok(());
    }
    let invalid = format!("the test {name} is invalid");
    match problem.format.read(input.as_bytes()) {
        Ok(tidied) => bail!(
            "{invalid} until it is tidied: {}",
            tidied.changes.join(", ")
        ),
        Err(error) if error.is::<Invalid>() => Err(error.context(invalid)),
        Err(error) => Err(error),
    }
}
