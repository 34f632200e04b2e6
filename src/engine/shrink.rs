//! The engine's half of shrinking: it runs the candidates that a problem
//! offers, and confirms the result in a fresh process.

use super::{Engine, Event, Phase};
use crate::exec::Executor;
use crate::exec::policy::{Care, DIFFERENCE};
use crate::judge::{Attempt, Failure, Trial};
use crate::lang::StartCost;
use crate::model::{Validity, Verdict, lock};
use crate::problem::{Backing, Case};
use crate::reduce::{Budget, Budgeted, Trials, Tried};
use anyhow::Result;
use std::sync::Mutex;
use std::time::Duration;

const SPARE_RUNS: usize = 6000;
const SPARE_RUNS_WHEN_COLD: usize = 600;
const SPARE_TIME: Duration = Duration::from_secs(8);
const TIME_FOR_EXAMPLES: Duration = Duration::from_secs(3);
const TOTAL_TIME: Duration = Duration::from_secs(20);
const MAX_TIMEOUTS: usize = 6;
const TIME_FOR_SLOW_FAILURES: Duration = Duration::from_secs(8);
/// What a last fresh run may take after Ctrl-C.
const GRACE: Duration = Duration::from_millis(500);

/// What a smaller input must do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    SameVerdict,
    /// Be wrong in the same direction too.
    SameSymptom,
    /// Keep the program running for `wait`; the search takes about `time` in all.
    Outlast {
        wait: Duration,
        time: Duration,
    },
}

pub struct Shrunk {
    pub failure: Failure,
    /// A still smaller failure, on an input that is only guessed to be valid.
    pub guess: Option<Failure>,
    pub runs: usize,
    pub remarks: Vec<String>,
}

impl Shrunk {
    pub fn unchanged(failure: &Failure) -> Self {
        Self {
            failure: failure.clone(),
            guess: None,
            runs: 0,
            remarks: Vec::new(),
        }
    }
}

/// Where a stage of shrinking gets its candidates.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Inputs that are known to be valid.
    Valid,
    /// Edits under a guessed format.
    Guessed,
}

struct Shrinker<'a> {
    engine: &'a Engine<'a>,
    subject: &'a dyn Executor,
    goal: Goal,
    /// The first error that the problem's own programs gave on a candidate.
    trouble: Mutex<Option<String>>,
    runs: usize,
    remarks: Vec<String>,
}

impl Engine<'_> {
    /// Shrinks a failure on `case`.
    pub(super) fn shrink(
        &self,
        subject: &dyn Executor,
        case: &Case,
        original: &Failure,
        goal: Goal,
    ) -> Result<Shrunk> {
        self.begin(Phase::Shrinking);
        let mut shrinker = Shrinker {
            engine: self,
            subject,
            goal,
            trouble: Mutex::default(),
            runs: 0,
            remarks: Vec::new(),
        };
        let mut failure = original.clone();
        let mut guess = None;
        if self.problem.format.can_validate() {
            failure = shrinker.run(Stage::Valid, &failure)?;
        } else if case.validity() == Validity::Assumed {
            failure = shrinker.run(Stage::Guessed, &failure)?;
        } else {
            failure = shrinker.run(Stage::Valid, &failure)?;
            shrinker.remarks.push(unedited_remark(case, &failure));
            if !matches!(goal, Goal::Outlast { .. }) {
                guess = Some(shrinker.run(Stage::Guessed, &failure)?)
                    .filter(|guess| guess.input() != failure.input());
            }
        }
        if let Some(trouble) = lock(&shrinker.trouble)
            .take()
            .filter(|_| !self.control.is_interrupted())
        {
            self.control.note(format!(
                "a smaller candidate was passed over, because {trouble}"
            ));
        }
        shrinker.remarks.dedup();
        Ok(Shrunk {
            failure,
            guess,
            runs: shrinker.runs,
            remarks: shrinker.remarks,
        })
    }
}

fn unedited_remark(case: &Case, failure: &Failure) -> String {
    let what = if case.backing == Backing::Stored && failure.input() == &*case.input {
        "This is a stored input, as it stands"
    } else {
        "This is the smallest generated input that fails"
    };
    format!(
        "{what}. Editing it could break the problem's rules, and there is no validator or format to tell."
    )
}

impl Shrinker<'_> {
    /// Repeats the stage with a safer runner, for as long as its result does not hold in a fresh process.
    fn run(&mut self, stage: Stage, start: &Failure) -> Result<Failure> {
        let engine = self.engine;
        loop {
            self.abandon_runners_that_pass(start)?;
            let best = self.reduce(stage, start)?;
            let Some(mode) = best
                .outcome
                .warm_mode
                .filter(|_| !matches!(self.goal, Goal::Outlast { .. }))
            else {
                return Ok(best);
            };
            let grace = engine.cancel().with_grace(GRACE);
            match engine
                .problem
                .judge
                .trial(&best.attempt(self.subject, Care::Fresh, &grace))
            {
                Ok(Trial::Fail(failure)) if failure.verdict == best.verdict => return Ok(*failure),
                _ if engine.control.is_interrupted() => return Ok(start.clone()),
                trial => _ = trial?,
            }
            self.subject.abandon(mode, DIFFERENCE);
        }
    }

    /// A warm runner that cannot reproduce the failure is of no use for shrinking it.
    fn abandon_runners_that_pass(&self, failure: &Failure) -> Result<()> {
        let attempt = failure.attempt(self.subject, Care::Quick, self.engine.cancel());
        let has_runner = || {
            self.subject
                .program()
                .is_none_or(|program| program.warm_mode().is_some())
        };
        while matches!(
            failure.verdict,
            Verdict::WrongAnswer | Verdict::RuntimeError
        ) && has_runner()
            && let Trial::Pass { outcome, .. } = self.engine.problem.judge.trial(&attempt)?
            && let Some(mode) = outcome.warm_mode
        {
            self.subject.abandon(mode, DIFFERENCE);
        }
        Ok(())
    }

    fn reduce(&mut self, stage: Stage, start: &Failure) -> Result<Failure> {
        let engine = self.engine;
        let format = &engine.problem.format;
        // An input that was given may be over the limit, and must pass through sizes that are too.
        let max_side = engine
            .max_side
            .filter(|_| format.size(start.input()).fits(engine.max_side));
        let fits = |input: &str| max_side.is_none() || format.size(input).fits(max_side);
        let attempt = |input: &str| self.try_candidate(input, start);
        let mut examples = engine.problem.examples();
        examples.retain(|example| {
            engine.max_side.is_none() || format.size(example).fits(engine.max_side)
        });
        let mut trials = Budgeted::new(
            start.input(),
            &attempt,
            &fits,
            self.budget(start),
            engine.cancel(),
        );
        let shrunk = match stage {
            Stage::Valid => format.shrink(start.input(), &examples, &mut trials)?,
            Stage::Guessed => format.shrink_by_guessing(start.input(), &examples, &mut trials)?,
        };
        let best = shrunk.input;
        let mut remark = shrunk.remark;
        let noun = engine.problem.about.noun;
        if engine.control.is_interrupted() {
            remark = Some(format!(
                "Shrinking was interrupted, so a smaller {noun} may fail too."
            ));
        } else if trials.is_spent() && remark.is_none() {
            remark = Some(format!(
                "Shrinking reached its budget, so a smaller {noun} may fail too."
            ));
        }
        let runs = trials.runs;
        let failure = match trials.last_failure.filter(|last| last.input() == best) {
            Some(failure) => failure,
            None if best == start.input() => start.clone(),
            None => attempt(&best).failure.unwrap_or_else(|| start.clone()),
        };
        self.runs += runs;
        self.remarks.extend(remark);
        Ok(failure)
    }

    fn budget(&self, start: &Failure) -> Budget {
        if self.engine.control.is_repeatable {
            return Budget {
                spare_runs: SPARE_RUNS_WHEN_COLD,
                spare_time: Duration::MAX,
                time_for_examples: Duration::MAX,
                time: Duration::MAX,
                timeouts: MAX_TIMEOUTS,
                failures_are_slow: false,
            };
        }
        let is_cheap = self.subject.run_cost() == StartCost::Native;
        Budget {
            spare_runs: if is_cheap {
                SPARE_RUNS
            } else {
                SPARE_RUNS_WHEN_COLD
            },
            spare_time: SPARE_TIME,
            time_for_examples: TIME_FOR_EXAMPLES,
            time: match (self.goal, start.verdict) {
                (Goal::Outlast { time, .. }, _) => time,
                (_, Verdict::TimeLimit) => {
                    TIME_FOR_SLOW_FAILURES.max(self.subject.limits().cutoff.saturating_mul(2))
                }
                (_, Verdict::MemoryLimit) => TIME_FOR_SLOW_FAILURES,
                _ => TOTAL_TIME,
            },
            timeouts: MAX_TIMEOUTS,
            failures_are_slow: start.verdict.depends_on_load(),
        }
    }

    fn try_candidate(&self, input: &str, start: &Failure) -> Tried<Failure> {
        let failure = self.failure_on(input, start).unwrap_or_else(|error| {
            lock(&self.trouble).get_or_insert_with(|| format!("{error:#}"));
            None
        });
        let no_answer = self.engine.problem.about.no_answer.text;
        let is_alike = |failure: &Failure| {
            failure.verdict == start.verdict
                && (self.goal != Goal::SameSymptom
                    || failure.symptom(no_answer) == start.symptom(no_answer))
        };
        Tried {
            timed_out: failure
                .as_ref()
                .is_some_and(|failure| failure.verdict == Verdict::TimeLimit),
            failure: failure.filter(is_alike),
        }
    }

    /// The subject's failure on a candidate, of whatever kind.
    fn failure_on(&self, input: &str, start: &Failure) -> Result<Option<Failure>> {
        let problem = self.engine.problem;
        let cancel = self.engine.cancel();
        if !problem.format.admits(input)? {
            return Ok(None);
        }
        let Some(task) = problem.task(input, cancel)? else {
            return Ok(None);
        };
        let mut attempt = Attempt::new(self.subject, &task, Care::Quick, cancel);
        attempt.hash_seed = start.hash_seed;
        let limits = &mut attempt.limits;
        if let Goal::Outlast { wait, .. } = self.goal {
            *limits = limits.within(wait);
        } else if start.verdict.depends_on_load() {
            // Without a margin, shrinking would end on an input that fails only sometimes.
            limits.cutoff = limits.cutoff.saturating_add(limits.cutoff / 4);
            limits.memory = limits.memory.saturating_add(limits.memory / 16);
        } else {
            // A candidate that hangs is not what is being looked for, and is not worth the full wait.
            let taken = start.outcome.usage.unwrap_or_default().cpu;
            *limits = limits.within(Duration::from_secs(2) + 4 * taken);
        }
        (self.engine.observer)(Event::Ran);
        Ok(problem.judge.trial(&attempt)?.failure())
    }
}
