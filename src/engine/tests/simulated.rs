//! Problems of text, and programs that only say how long they took, on a clock that they move.

use super::*;
use crate::exec::{Launcher, LimitPolicy, Trusted};
use crate::load::{self, FormatText, Parts};
use crate::model::{Clock, JudgeLimits, Usage};
use crate::problem::{About, Authorship, NoAnswer, References};
use crate::store::samples::{Sample, Stored};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

pub const ARRAY: &str = "n; a[n]; 1 <= n <= 100; 1 <= a <= 100";

pub fn numbers(input: &str) -> Vec<i64> {
    input
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

pub fn says(answer: impl std::fmt::Display) -> Outcome {
    Outcome::printed(format!("{answer}\n"))
}

/// The right answer for [`ARRAY`].
pub fn sum(input: &str) -> Outcome {
    says(numbers(input)[1..].iter().sum::<i64>())
}

pub fn taking(seconds: u64, outcome: Outcome) -> Outcome {
    let usage = Usage {
        cpu: Duration::from_secs(seconds),
        ..Usage::default()
    };
    Outcome {
        usage: Some(usage),
        ..outcome
    }
}

pub fn crash() -> Outcome {
    Outcome::ended(End::Status(1))
}

pub fn formatted(text: &str) -> Parts {
    let format = FormatText {
        origin: "the test".into(),
        text: text.into(),
    };
    Parts {
        format: Some(format),
        ..Parts::default()
    }
}

pub fn sampled(pairs: &[(&str, &str)]) -> Parts {
    let sample = |&(input, answer): &(&str, &str)| Sample {
        name: "a sample".into(),
        input: Stored::Text(input.into()),
        answer: Some(Stored::Text(answer.into())),
    };
    Parts {
        samples: pairs.iter().map(sample).collect(),
        ..Parts::default()
    }
}

pub type Behaviour = fn(&str) -> Outcome;

struct Simulated<F> {
    behaviour: F,
    limits: Limits,
    milliseconds: Arc<AtomicU64>,
}

impl<F> Simulated<F> {
    fn new(behaviour: F, policy: LimitPolicy, milliseconds: &Arc<AtomicU64>) -> Self {
        Self {
            behaviour,
            limits: policy.resolve(None),
            milliseconds: Arc::clone(milliseconds),
        }
    }
}

impl<F: Fn(&str) -> Outcome + Send + Sync> Executor for Simulated<F> {
    fn name(&self) -> &str {
        "simulated"
    }

    fn limits(&self) -> Limits {
        self.limits
    }

    fn run_cold(&self, io: &Io, limits: &Limits, _: &Cancel) -> Result<Outcome> {
        let mut outcome = (self.behaviour)(io.stdin);
        let usage = outcome.usage.get_or_insert_default();
        if usage.cpu > limits.cutoff {
            usage.cpu = limits.cutoff;
            outcome.end = End::OutOfTime;
        }
        self.milliseconds
            .fetch_add(1 + usage.cpu.as_millis() as u64, Relaxed);
        Ok(outcome)
    }
}

pub struct Simulation {
    pub problem: Problem,
    pub control: Control,
    pub budget: Budget,
    pub seed: u64,
    /// With one, the clock reads the same at the same step of every run.
    pub workers: usize,
    pub observer: Box<dyn Fn(Event) + Sync>,
    milliseconds: Arc<AtomicU64>,
}

impl Simulation {
    pub fn new(parts: Parts, brute_forces: &[Behaviour]) -> Self {
        let authorship = match brute_forces {
            [] => Authorship::Setter,
            _ => Authorship::BruteForce,
        };
        Self::by(authorship, parts, brute_forces)
    }

    pub fn by(authorship: Authorship, mut parts: Parts, references: &[Behaviour]) -> Self {
        let milliseconds = Arc::new(AtomicU64::new(0));
        let mut control = Control::unattended();
        let now = Arc::clone(&milliseconds);
        control.clock = Clock::new(move || Duration::from_millis(now.load(Relaxed)));
        let about = About {
            id: "test".into(),
            title: "a test".into(),
            noun: "input",
            origin: None,
            limits: JudgeLimits::default(),
            no_answer: NoAnswer::default(),
            unread: Vec::new(),
        };
        parts.is_brute_force = authorship == Authorship::BruteForce;
        let policy = LimitPolicy::Trusted {
            judge: parts.limits,
        };
        let solver = |&behaviour: &Behaviour| crate::problem::Solver {
            about: String::new(),
            program: Arc::new(Trusted::new(
                "the reference",
                Simulated::new(behaviour, policy, &milliseconds),
            )),
        };
        let mut blank = load::blank(about);
        let solvers = references.iter().map(solver).collect();
        blank.references = Arc::new(References::new(solvers, authorship));
        let problem = parts.fit_into(blank, &Launcher::new(control.clone()));
        Self {
            problem: problem.unwrap(),
            control,
            budget: Budget {
                cases: Some(600),
                time: None,
            },
            seed: 1,
            workers: 1,
            observer: Box::new(|_| {}),
            milliseconds,
        }
    }

    pub fn try_schedule(
        &self,
        schedule: impl Fn(&Problem) -> Schedule<'_> + Sync,
        subject: impl Fn(&str) -> Outcome + Send + Sync,
    ) -> Result<Summary> {
        let judge = self.problem.about.limits;
        let policy = LimitPolicy::Trusted { judge }.as_subject();
        let subject = Simulated::new(subject, policy, &self.milliseconds);
        let stress = Stress {
            budget: self.budget,
            ..Stress::default()
        };
        let workers = rayon::ThreadPoolBuilder::new()
            .num_threads(self.workers)
            .build()?;
        let engine = Engine {
            observer: &self.observer,
            ..Engine::new(&self.problem, &subject, &self.control)
        };
        workers.install(|| engine.stress(schedule(&self.problem), stress))
    }

    pub fn try_stress(&self, subject: impl Fn(&str) -> Outcome + Send + Sync) -> Result<Summary> {
        self.try_schedule(
            |problem| Schedule::open(problem, &problem.plan(self.seed, None)).unwrap(),
            subject,
        )
    }

    pub fn elapsed(&self) -> Duration {
        self.control.clock.now()
    }

    pub fn stress(&self, subject: impl Fn(&str) -> Outcome + Send + Sync) -> Summary {
        self.try_stress(subject).unwrap()
    }
}
