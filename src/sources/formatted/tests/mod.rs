//! What the search must discover, with functions in place of the subject and the validator.

mod climbing;
mod fitting;
mod graphs;
mod hacks;
mod shapes;

use super::FromFormat;
use crate::exec::{Executor, Io, Launcher, Trusted};
use crate::format::Spec;
use crate::hacks::Hack;
use crate::judge::Protocol;
use crate::model::{Cancel, Control, End, Limits, Listing, Notice, Outcome, lock};
use crate::problem::{Case, Observation, Plan, Provenance, Source, Stream};
use crate::validity::Part;
use crate::validity::{TextFormat, Validator};
use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

const ARRAY: &str = "n; a[n]; 1 <= n <= 3000; 1 <= a <= 1e9";
const TREE: &str = "n; n-1 times: u v; 2 <= n <= 3000; tree(n, u, v)";
const PAIRS: &str = "n; n times: a b; 1 <= n <= 3000; 1 <= a, b <= 1e6";
const TESTS: &str = "t; t times { n; a[n] }; 1 <= t <= 1000; 1 <= n; sum(n) <= 3000; 1 <= a <= n";

/// A validator.
struct Rule(fn(&str) -> bool);

impl Executor for Rule {
    fn name(&self) -> &str {
        "the rule"
    }

    fn limits(&self) -> Limits {
        Limits::new(Duration::MAX, Duration::MAX, u64::MAX, u64::MAX)
    }

    fn run_cold(&self, io: &Io, _: &Limits, _: &Cancel) -> anyhow::Result<Outcome> {
        let end = if self.0(io.stdin) {
            End::Finished
        } else {
            End::Status(1)
        };
        Ok(Outcome::ended(end))
    }
}

/// A default run, up to the end of its essential cases.
struct Search {
    format: &'static str,
    validator: Option<Rule>,
    samples: &'static [&'static str],
    /// The subject's work on an input, and its answer.
    subject: fn(&str) -> (u64, u128),
    memory: fn(&str) -> u64,
    seed: u64,
    hacks: Vec<Hack>,
}

struct Found {
    cases: Vec<Case>,
    gaps: Vec<String>,
    warnings: String,
}

fn search(format: &'static str) -> Search {
    Search {
        format,
        validator: None,
        samples: &[],
        subject: |_| (0, 0),
        memory: |_| 0,
        seed: 1,
        hacks: Vec::new(),
    }
}

impl Search {
    fn within(self, rule: fn(&str) -> bool) -> Self {
        let validator = Some(Rule(rule));
        Self { validator, ..self }
    }

    fn run(self) -> Found {
        let warnings = Arc::new(Mutex::new(String::new()));
        let heard = Arc::clone(&warnings);
        let control = Control::new(Cancel::never(), move |notice| {
            if let Notice::Warning(text) = notice {
                lock(&heard).push_str(text);
            }
        });
        let validator = self
            .validator
            .map(|rule| Arc::new(Trusted::new("the validator", rule)));
        let format = Arc::new(TextFormat {
            spec: Some(Spec::parse(self.format).unwrap()),
            validator: validator.and_then(|rule| {
                let part = Part::new(rule, Protocol::Testlib, &Launcher::new(control.clone()));
                Validator::of(vec![part], &control)
            }),
            ..TextFormat::default()
        });
        let samples: [Arc<dyn Source>; 1] = [Arc::new(Samples(self.samples))];
        format.infer_from(&samples, None);
        let source = FromFormat::new(format, Provenance::Generated, &control);
        let plan = Plan {
            seed: self.seed,
            hacks: self.hacks,
            ..Plan::default()
        };
        let mut stream = source.open(&plan).unwrap();
        let mut cases = Vec::new();
        while stream.has_essentials() {
            let batch = stream.next_batch().unwrap().unwrap();
            let made =
                Vec::from_iter((0..batch.len).filter_map(|index| batch.case(index).unwrap()));
            let observe = |case: &Case| {
                let (cost, greatest_answer) = (self.subject)(&case.input);
                Observation {
                    tag: case.tag,
                    input: Some(case.input.clone()),
                    is_out_of_reach: false,
                    usage: None,
                    features: Vec::new(),
                    cost,
                    memory: (self.memory)(&case.input),
                    greatest_answer,
                }
            };
            stream.observe(&Vec::from_iter(made.iter().map(observe)));
            cases.extend(made);
        }
        // The ladder is summed up as the search goes on past it.
        stream.next_batch().unwrap();
        let warnings = lock(&warnings).clone();
        Found {
            cases,
            gaps: stream.gaps(),
            warnings,
        }
    }
}

struct Samples(&'static [&'static str]);

impl Source for Samples {
    fn families(&self) -> Vec<Listing> {
        Vec::new()
    }

    fn open<'a>(&'a self, _: &Plan) -> anyhow::Result<Box<dyn Stream<'a> + 'a>> {
        Ok(Box::new(None))
    }

    fn examples(&self) -> Vec<Arc<str>> {
        self.0.iter().map(|&sample| sample.into()).collect()
    }
}

impl Found {
    fn has(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.cases.iter().any(|case| is_wanted(&case.input))
    }

    #[track_caller]
    fn assert_named(&self, wanted: &[&str]) {
        let names = Vec::from_iter(self.cases.iter().filter_map(|case| case.name.as_deref()));
        for name in wanted {
            assert!(names.contains(name), "no {name} in {names:#?}");
        }
    }
}

/// The numbers on each line.
fn lines(input: &str) -> Vec<Vec<i64>> {
    let numbers = |line: &str| {
        line.split(' ')
            .filter_map(|token| token.parse().ok())
            .collect()
    };
    input.lines().map(numbers).collect()
}

fn kinds<T: Eq + std::hash::Hash>(values: impl IntoIterator<Item = T>) -> usize {
    HashSet::<T>::from_iter(values).len()
}
