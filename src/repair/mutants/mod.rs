//! Runs the mutants of a source, all from one build. It knows nothing of fixes.
//!
//! A run is given the file [`CHOICE`], which holds four numbers: the mutant, from 1 and with 0 for
//! the source as it is; the place that it is in; the steps that it may take; and a [`Mode`]. A run
//! that is asked to writes the records of a [`Profile`] in the file [`PROFILE`].

mod checked;
mod weave;

pub use checked::with_checked_arithmetic;

use super::edits::Mutant;
use super::profile::Profile;
use super::syntax::{Form, Grammar, Names, Place, Syntax, places};
use crate::exec::{Executor, GivenFile, Io, Launcher, Program};
use crate::lang;
use crate::model::{Cancel, End, Limits, Outcome};
use anyhow::{Result, bail};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;
use weave::{Owner, Switch, Woven};

const CHOICE: &str = "banrye-choice";
const PROFILE: &str = "banrye-profile";
/// The exit status of a run that has used up its steps.
const OUT_OF_STEPS: i32 = 113;
/// The signal that ends such a run of Python.
const SIGPROF: i32 = 27;
/// More steps than any limit has time for.
pub const UNLIMITED_STEPS: u64 = 1 << 40;
/// A compiler names nearly every bad mutant at once, but Java's has two rounds of checks.
const MAX_BUILDS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Run = 0,
    /// Tells which lines run.
    Cover = 1,
    /// Tells where the time goes.
    Time = 2,
}

/// What one run of a mutant may take.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Statements and conditions.
    pub steps: u64,
    /// For work that takes no steps, such as a library's.
    pub time: Duration,
}

pub struct MutantBuild {
    program: Program,
    /// The place of each mutant that is in the build, by its index.
    places: HashMap<usize, usize>,
}

impl MutantBuild {
    /// Builds `subject` with the text of `syntax`, and with each of `mutants` that compiles and needs no build of its own.
    pub fn new(
        subject: &Program,
        syntax: &Syntax,
        mutants: &[Mutant],
        launcher: &Arc<Launcher>,
    ) -> Result<Self> {
        let rewritten = |text: &str| subject.rewritten(text, lang::Profile::Mutants, launcher);
        if syntax.grammar == Grammar::Python {
            let program = rewritten(&Woven::for_python(&syntax.text, mutants))?;
            program.build()?;
            let places = (0..mutants.len()).map(|index| (index, 0)).collect();
            return Ok(Self { program, places });
        }
        let names = Names::of(syntax, &HashMap::new());
        let mut switches = switches(&places(syntax, &names), mutants);
        for _ in 0..MAX_BUILDS {
            let woven = Woven::new(syntax, &switches);
            let program = rewritten(&woven.text)?;
            let Err(error) = program.build() else {
                let held = switches.iter().flat_map(|switch| {
                    switch
                        .mutants
                        .iter()
                        .map(|&(number, _)| (number - 1, switch.number))
                });
                let places = held.collect();
                return Ok(Self { program, places });
            };
            tracing::debug!("some mutants do not compile: {error:#}");
            let blamed = program
                .refused_lines()
                .map(|lines| lines.iter().map(|&line| woven.owner(line)));
            if !blamed.is_some_and(|blamed| leave_out(&mut switches, &blamed.collect::<Vec<_>>())) {
                return Err(error);
            }
        }
        bail!("its mutants do not compile")
    }

    /// Whether the mutant with this index, among those that it was given, is in the build.
    pub fn holds(&self, index: usize) -> bool {
        self.places.contains_key(&index)
    }

    /// One that it [holds](Self::holds).
    pub fn mutant(&self, index: usize, effort: Effort) -> Chosen<'_> {
        self.choose(index + 1, self.places[&index], effort, Mode::Run)
    }

    /// The source as it is.
    pub fn unchanged(&self, effort: Effort) -> Chosen<'_> {
        self.choose(0, 0, effort, Mode::Run)
    }

    /// What the source as it is does on an input, within `time`.
    pub fn profile(&self, io: Io, mode: Mode, time: Duration, cancel: &Cancel) -> Result<Profile> {
        let steps = UNLIMITED_STEPS;
        let run = self.choose(0, 0, Effort { steps, time }, mode);
        let io = Io {
            output_file: Some(PROFILE),
            ..io
        };
        let limits = Limits {
            output: u64::MAX,
            ..run.limits()
        };
        let outcome = run.run_cold(&io, &limits, cancel)?;
        let is_whole = outcome.end == End::Finished || outcome.end.is_crash();
        Ok(Profile::read(&outcome.stdout, is_whole))
    }

    fn choose(&self, number: usize, place: usize, effort: Effort, mode: Mode) -> Chosen<'_> {
        Chosen {
            program: &self.program,
            choice: format!("{number} {place} {} {}", effort.steps, mode as u8),
            time: effort.time,
        }
    }
}

/// Every place that can be switched, numbered from 1, with the mutants that lie in it.
fn switches<'a>(places: &[Place<'a>], mutants: &'a [Mutant]) -> Vec<Switch<'a>> {
    let running = places.iter().filter(|place| place.form != Form::Fixed);
    let switch = |(number, &place)| Switch {
        number,
        place,
        mutants: Vec::new(),
    };
    let mut switches: Vec<_> = (1..).zip(running).map(switch).collect();
    for (number, mutant) in (1..).zip(mutants).filter(|(_, mutant)| !mutant.needs_build) {
        let count =
            switches.partition_point(|switch| switch.place.node.span().start <= mutant.span.start);
        let last = switches[..count].last_mut();
        if let Some(switch) = last.filter(|switch| mutant.span.end <= switch.place.node.span().end)
        {
            switch.mutants.push((number, mutant));
        }
    }
    switches
}

/// Drops what the compiler has blamed, and says whether there was anything to drop.
fn leave_out(switches: &mut Vec<Switch>, blamed: &[Owner]) -> bool {
    let size = |switches: &[Switch]| {
        switches
            .iter()
            .map(|switch| 1 + switch.mutants.len())
            .sum::<usize>()
    };
    let before = size(switches);
    let blamed: HashSet<_> = blamed.iter().collect();
    switches.retain_mut(|switch| {
        let count = switch.mutants.len();
        switch
            .mutants
            .retain(|&(number, _)| !blamed.contains(&Owner::Mutant(number)));
        // A bad mutant can spoil the expression that it is in.
        switch.mutants.len() < count || !blamed.contains(&Owner::Place(switch.number))
    });
    if size(switches) == before {
        // As when a Java method has grown too large.
        let numbers = switches.iter().flat_map(|switch| &switch.mutants);
        let half = numbers.map(|&(number, _)| number).max().unwrap_or(0) / 2;
        for switch in switches.iter_mut() {
            switch.mutants.retain(|&(number, _)| number <= half);
        }
    }
    size(switches) < before
}

/// One mutant, as a program under the subject's limits. A run that uses up its steps is out of time.
pub struct Chosen<'a> {
    program: &'a Program,
    choice: String,
    time: Duration,
}

impl Chosen<'_> {
    fn given<T>(&self, io: &Io, run: impl FnOnce(&Io) -> T) -> T {
        let choice = GivenFile {
            name: CHOICE,
            contents: &self.choice,
        };
        let files = [io.files, &[choice]].concat();
        run(&Io {
            files: &files,
            ..*io
        })
    }
}

fn with_steps_read(mut outcome: Outcome) -> Outcome {
    let is_signalled = matches!(outcome.end, End::Signal(signal) if signal.number == SIGPROF);
    if is_signalled || outcome.end == End::Status(OUT_OF_STEPS) {
        outcome.end = End::OutOfTime;
    }
    outcome
}

impl Executor for Chosen<'_> {
    fn name(&self) -> &str {
        self.program.name()
    }

    fn limits(&self) -> Limits {
        self.program.limits().within(self.time)
    }

    fn run_cold(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Outcome> {
        self.given(io, |io| self.program.run_cold(io, limits, cancel))
            .map(with_steps_read)
    }

    fn run_warm(&self, io: &Io, limits: &Limits, cancel: &Cancel) -> Result<Option<Outcome>> {
        /// A warm run is given up after half of its time, or a second.
        const LONGEST_WARM: Duration = Duration::from_secs(2);
        self.given(io, |io| {
            let outcome = self.program.run_warm(io, limits, cancel)?;
            // A fresh process would only waste that time again.
            let is_spent = self.program.would_run_warm(io)
                && limits.time < LONGEST_WARM
                && !cancel.is_requested();
            Ok(outcome
                .map(with_steps_read)
                .or(is_spent.then(|| Outcome::ended(End::OutOfTime))))
        })
    }
}
