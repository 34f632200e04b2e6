//! Decides which accepted submission is at fault, when they do not all cope with an input alike.

use super::{Killer, Review, Standing, TestSet};
use crate::engine::{Doubt, Engine, Event, Finding, Stress};
use crate::exec::policy::Care;
use crate::exec::{Executor, Program};
use crate::judge::{Attempt, Task, Trial};
use crate::load::package::{Flags, Kind};
use crate::model::{Check, DoubtKind, Outcome, Question, Verdict, text};
use crate::problem::{Case, Problem, Schedule};
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::sync::Arc;

/// What one submission made of the input, alone on the machine.
struct Ballot {
    place: usize,
    /// `None` if it broke a limit, crashed or lost a dialogue.
    output: Option<String>,
    crashed: bool,
    /// It ended by an assertion, which is often a guarantee of the statement's.
    asserted: bool,
}

/// What the trusted submissions made of one input.
struct Poll {
    ballots: Vec<Ballot>,
    /// The places of the most that agree.
    camp: Vec<usize>,
    /// They are enough to outvote the others.
    is_decisive: bool,
}

impl Review<'_> {
    fn ballot(&self, problem: &Problem, place: usize, input: &Arc<str>) -> Result<Ballot> {
        let subject = self.subject(place)?;
        let task = Task {
            input: input.clone(),
            expected: None,
        };
        let trial = problem.judge.trial(&Attempt::new(
            &subject,
            &task,
            Care::Fresh,
            &self.engine.control.cancel,
        ));
        self.engine.control.cancel.check()?;
        let outcome = trial.as_ref().ok().and_then(Trial::outcome);
        let is_in_time = |it: &&Outcome| it.usage.unwrap_or_default().cpu <= subject.limits().time;
        let passed = outcome
            .filter(is_in_time)
            .filter(|_| matches!(trial, Ok(Trial::Pass { .. })));
        Ok(Ballot {
            place,
            output: passed.map(|it| it.stdout.clone()),
            crashed: outcome.is_some_and(|it| it.end.is_crash()),
            asserted: outcome.is_some_and(|it| subject.failed_assertion(it).is_some()),
        })
    }

    /// Whether each output passes with the other as the answer. A checker may take one that is better.
    fn agree(&self, problem: &Problem, input: &str, one: &Ballot, other: &Ballot) -> bool {
        let passes = |answer, output| {
            let check = problem
                .judge
                .check(input, answer, output, &self.engine.control.cancel);
            matches!(check, Ok(Check::Right | Check::Respaced))
        };
        let outputs = one.output.as_deref().zip(other.output.as_deref());
        outputs.is_some_and(|(one, other)| {
            problem.judge.is_interactive() || (passes(one, other) && passes(other, one))
        })
    }

    fn poll(&self, problem: &Problem, input: &Arc<str>) -> Result<Poll> {
        let ballot = |&place: &usize| self.ballot(problem, place, input);
        let ballots: Vec<_> = self.trusted.iter().map(ballot).collect::<Result<_>>()?;
        let has_model =
            |camp: &[usize]| camp.iter().any(|&it| self.package.submissions[it].is_model);
        let camp_of = |leader: &Ballot| {
            let mut members = Vec::from_iter(
                ballots
                    .iter()
                    .filter(|it| self.agree(problem, input, leader, it))
                    .map(|it| it.place),
            );
            members.sort_by_key(|&place| place != leader.place);
            members
        };
        // Of two that are alike, the oracle's.
        let camps = ballots.iter().rev().map(camp_of);
        let camp = camps
            .max_by_key(|camp| (camp.len(), has_model(camp)))
            .unwrap_or_default();
        let majority = if has_model(&camp) { 1 } else { 2 };
        Ok(Poll {
            is_decisive: camp.len() >= majority * (ballots.len() - camp.len()),
            ballots,
            camp,
        })
    }

    /// For a test that has none, where no submission is singled out as the right one.
    pub(super) fn answer_by_vote(&self, problem: &Problem, input: &Arc<str>) -> Result<Arc<str>> {
        let poll = self.poll(problem, input)?;
        let leader = poll.camp.first().filter(|_| poll.is_decisive);
        let ballot = poll.ballots.iter().find(|it| Some(&it.place) == leader);
        let output = ballot.and_then(|it| it.output.as_deref());
        Ok(output
            .context("the accepted submissions do not agree on one")?
            .into())
    }

    /// Polls the trusted submissions on a case. Those outside the largest camp lose that trust.
    /// Gives whether there were any.
    pub(super) fn arbitrate(
        &mut self,
        problem: &Problem,
        case: &Case,
        number: usize,
    ) -> Result<bool> {
        let Poll {
            ballots,
            camp,
            is_decisive,
        } = self.poll(problem, &case.input)?;
        let mut losers = Vec::from_iter(ballots.iter().filter(|it| !camp.contains(&it.place)));
        if losers.is_empty() {
            return Ok(false);
        }
        let is_sole = self.package.accepted().len() == 1;
        let names = |places: &[usize]| {
            Vec::from_iter(places.iter().map(|&it| self.standings[it].name.as_str())).join(", ")
        };
        let others = names(&camp);
        let question = |loser: &Ballot| {
            let name = &self.standings[loser.place].name;
            let text = if ballots.iter().any(|it| it.asserted) {
                format!(
                    "{name} fails on a valid input, on which an assertion ends an accepted submission; should the validator refuse that input?"
                )
            } else if is_decisive || (loser.crashed && (is_sole || camp.len() >= losers.len())) {
                return None;
            } else if camp.is_empty() {
                "no accepted submission copes with this valid input; should the validator refuse it?".to_owned()
            } else {
                format!("{name} differs from {others} on a valid input; which is right?")
            };
            Some(Question::new(DoubtKind::SubmissionsDiffer, text))
        };
        let mut charges = Vec::from_iter(losers.iter().map(|it| (it.place, question(it))));
        if camp.is_empty() {
            // One example is enough, and the search has nobody better to trust.
            charges.truncate(1);
            losers.clear();
        }
        self.trusted
            .retain(|place| losers.iter().all(|loser| loser.place != *place));
        let problem = self.problem(&self.package.widest_flags, &camp)?;
        for (place, question) in charges {
            let is_slow_by_our_limit = |it: &Finding| {
                it.failure.verdict == Verdict::TimeLimit && self.is_time_limit_derived()
            };
            let Some(mut finding) = self.establish(&problem, place, case)? else {
                self.show_unsettled(place, case, &others);
                continue;
            };
            let slow = is_slow_by_our_limit(&finding).then(|| {
                let (name, limit) = (&self.standings[place].name, text::seconds(finding.limits.time));
                Question::new(DoubtKind::Slow, format!("{name} takes over {limit}, the limit that the tests give, on a valid input; do the tests lack its worst case?"))
            });
            finding.case = number;
            finding.question = slow.or(finding.question).or(question);
            let verdict = finding.failure.verdict;
            let is_tie = verdict == Verdict::WrongAnswer && finding.question.is_some();
            let file = self.show(place, finding);
            for &party in [place].iter().chain(camp.iter().filter(|_| is_tie)) {
                let standing = &mut self.standings[party];
                standing.failure = Some((verdict, Killer::Search(number, file.clone())));
                standing.is_in_doubt |= is_tie;
                standing.surprise = Some(format!("it gets {}", verdict.code()));
            }
        }
        Ok(true)
    }

    /// The search gave up on this submission at a case that it has since passed.
    pub(super) fn show_unrepeated(&mut self, place: usize, case: &Case) {
        self.standings[place].is_in_doubt = true;
        let (name, input) = (&self.standings[place].name, self.keep(case));
        let text = format!(
            "{name} did not pass this valid input in the search, but did when it ran alone; does it depend on chance, or on the machine's load?\n{input}"
        );
        self.doubt(DoubtKind::Unrepeatable, text);
    }

    /// Its file, or its text if it cannot be saved.
    fn keep(&self, case: &Case) -> String {
        let store = self.engine.store;
        let saved = store.and_then(|store| store.save_disagreement(&case.input).ok());
        saved.map_or(text::excerpt(&case.input), |path| {
            path.display().to_string()
        })
    }

    /// An accepted submission has failed one of the package's own tests.
    pub(super) fn show_failure_on_test(
        &mut self,
        place: usize,
        case: Case,
        tests: &TestSet,
        flags: &Flags,
    ) -> Result<()> {
        // Other inputs can be tried in its place only if they can be judged.
        let problem = match self.obstacle(tests, flags)? {
            None => self.problem(flags, &self.trusted)?,
            Some(_) => self.problem_of_stored_answers(flags)?,
        };
        match self.establish(&problem, place, &case)? {
            Some(finding) => _ = self.show(place, finding),
            None => {
                self.standings[place].is_in_doubt = true;
                let Standing { name, failure, .. } = &self.standings[place];
                let test = case.name.unwrap_or_default();
                let (kind, text) = match failure {
                    // The engine has an output limit of its own.
                    Some((Verdict::OutputLimit, _)) => (
                        DoubtKind::UnexpectedVerdict,
                        format!(
                            "{name} prints more on {test} than the package allows; is that limit too low?"
                        ),
                    ),
                    _ => (
                        DoubtKind::Unrepeatable,
                        format!(
                            "{name} failed {test}, but not when it ran alone; does it depend on chance, or on the machine's load?"
                        ),
                    ),
                };
                self.doubt(kind, text);
            }
        }
        Ok(())
    }

    /// A submission's failure on a case, verified and shrunk, if the engine stands by it.
    fn establish(&self, problem: &Problem, place: usize, case: &Case) -> Result<Option<Finding>> {
        let subject = self.subject(place)?;
        let engine = Engine {
            problem,
            subject: Some(&subject),
            control: &self.engine.control.muted(),
            observer: &self.progress(),
            store: None,
            ..self.engine
        };
        let summary = engine.stress(Schedule::of(vec![case.clone()]), Stress::default());
        self.engine.control.cancel.check()?;
        let summary = summary
            .inspect_err(|error| tracing::debug!("{error:#}"))
            .unwrap_or_default();
        let doubted = summary.doubts.into_iter().filter_map(|doubt| doubt.example);
        let mut finding = summary.findings.into_iter().chain(doubted).next();
        if let Some(finding) = &mut finding {
            match &mut finding.question {
                Some(question) => question.text = format!("{}: {}", subject.name(), question.text),
                None => finding.question = self.question_of_interpreter(&subject, finding),
            }
        }
        Ok(finding)
    }

    fn question_of_interpreter(&self, subject: &Program, finding: &Finding) -> Option<Question> {
        let is_cpython = subject.language().is_some_and(|it| it.name == "python");
        let is_slow = finding.failure.verdict == Verdict::TimeLimit;
        (is_slow && is_cpython && self.package.kind != Kind::Polygon).then(|| {
            let text = format!(
                "{} is too slow as CPython; is it in time as PyPy, which ICPC's judges run?",
                subject.name()
            );
            Question::new(DoubtKind::Slow, text)
        })
    }

    /// Prints and saves a finding, as proof or as a doubt. Gives its file.
    fn show(&mut self, place: usize, mut finding: Finding) -> Option<PathBuf> {
        finding.program = Some(self.package.submissions[place].path.clone());
        (self.engine.observer)(Event::Found(&finding));
        self.engine.publish(&mut finding);
        let file = finding.file.clone().ok();
        self.standings[place].is_in_doubt = finding.question.is_some();
        match finding.question.clone() {
            Some(question) => self.doubts.push(Doubt::shown_by(question, finding)),
            None => self.findings.push(finding),
        }
        file
    }

    /// The checker takes neither output for wrong, or breaks down, so there is nothing to shrink.
    fn show_unsettled(&mut self, place: usize, case: &Case, others: &str) {
        self.standings[place].is_in_doubt = true;
        let input = self.keep(case);
        let company = if others.is_empty() {
            String::new()
        } else {
            format!(", unlike {others}")
        };
        let name = &self.standings[place].name;
        let text = format!(
            "{name} could not be passed on this valid input{company}; is it or the checker wrong?\n{input}"
        );
        self.doubt(DoubtKind::SubmissionsDiffer, text);
    }
}
