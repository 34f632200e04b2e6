//! One source's mutants: built a batch at a time, and sifted in order.

use super::clues::Clues;
use super::edits::{Cost, Mutant, mutants_of};
use super::mutants::{Mode, MutantBuild, with_checked_arithmetic};
use super::profile::Profile;
use super::sieve::{Probe, Runner, Sieve, Sifted, Weight};
use super::syntax::{Grammar, Syntax};
use super::{Progress, Request};
use crate::exec::{Executor, Io, Program};
use crate::judge::{Failure, Task};
use crate::lang;
use crate::model::{Cancel, Verdict};
use anyhow::Result;
use rayon::prelude::*;
use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

/// How long a profile's run may take.
const PROFILING: Duration = Duration::from_secs(1);
/// The order of the inputs is renewed after this many mutants for each worker.
const CHUNK: usize = 8;
/// So many mutants get a build of their own.
const MOST_OWN_BUILDS: usize = 6;

/// How many mutants go into one build: a compiler takes about as long for them as for a program.
fn batch_size(grammar: Grammar) -> usize {
    match grammar {
        Grammar::Python => 10_000,
        Grammar::C => 2000,
        Grammar::Cpp | Grammar::Java => 700,
    }
}

/// Builds and profiles other texts of the subject.
#[derive(Clone, Copy)]
pub struct Workshop<'a> {
    pub request: Request<'a>,
    pub subject: &'a Program,
}

impl Workshop<'_> {
    pub fn cancel(&self) -> &Cancel {
        &self.request.launcher.control.cancel
    }

    pub fn build(&self, syntax: &Syntax, mutants: &[Mutant]) -> Result<MutantBuild> {
        (self.request.on_progress)(Progress::Building);
        MutantBuild::new(self.subject, syntax, mutants, self.request.launcher)
    }

    pub fn profile(&self, build: &MutantBuild, task: &Task, mode: Mode) -> Result<Profile> {
        if self.request.engine.problem.judge.is_interactive() {
            return Ok(Profile::default());
        }
        let io = Io {
            hash_seed: self.request.finding.failure.hash_seed,
            ..Io::input(&task.input)
        };
        build.profile(io, mode, PROFILING, self.cancel())
    }

    /// The profile of the first of `tasks`, from a build without mutants.
    fn survey(&self, syntax: &Syntax, checks_arithmetic: bool, tasks: &[Task]) -> Result<Profile> {
        let checked = checks_arithmetic.then(|| with_checked_arithmetic(syntax));
        let checked = checked.and_then(|text| Syntax::parse(&text, syntax.grammar));
        let build = match checked.map(|checked| self.build(&checked, &[])) {
            Some(Ok(build)) => build,
            _ => self.build(syntax, &[])?,
        };
        let mut profile = self.profile(&build, &tasks[0], Mode::Cover)?;
        // A hash wraps round on purpose, and so on the least input too.
        let least = tasks[1..].iter().min_by_key(|task| task.input.len());
        let smaller = least.filter(|least| least.input.len() < tasks[0].input.len());
        if let Some(smaller) = smaller.filter(|_| !profile.overflows.is_empty()) {
            let usual = self.profile(&build, smaller, Mode::Cover)?.overflows;
            profile.overflows.retain(|line| !usual.contains(line));
        }
        Ok(profile)
    }
}

pub struct Round<'a> {
    workshop: Workshop<'a>,
    pub syntax: &'a Syntax,
    sieve: Sieve<'a>,
    /// The likeliest fix first.
    pub mutants: Vec<Mutant>,
    /// One for each batch of the mutants that has been built so far.
    builds: Vec<MutantBuild>,
    /// For as many of the mutants as have had their turn; `None` for one that was not run.
    pub results: Vec<Option<Sifted>>,
    /// Of the run that fails.
    pub profile: Profile,
}

impl<'a> Round<'a> {
    /// Makes the mutants of a source that fails the first of `tasks`, and builds the first batch.
    pub fn open(
        workshop: Workshop<'a>,
        syntax: &'a Syntax,
        mut clues: Clues,
        tasks: &[Task],
        greatest_cost: Cost,
    ) -> Result<Self> {
        let likely = |clues: &Clues, profile: &Profile| {
            let mut own_builds = 0;
            let mut mutants = mutants_of(syntax, clues, profile);
            mutants.retain(|mutant| {
                own_builds += usize::from(mutant.needs_build);
                mutant.cost <= greatest_cost
                    && (!mutant.needs_build || own_builds <= MOST_OWN_BUILDS)
            });
            mutants
        };
        // A short program is spared a build: that of its mutants can tell which lines run.
        let checks_arithmetic = syntax.grammar == Grammar::Java && clues.has_large_numbers;
        let needs_survey = checks_arithmetic || !syntax.grammar.is_compiled();
        let all = (!needs_survey).then(|| likely(&clues, &Profile::default()));
        let (mutants, profile) = match all.filter(|all| all.len() <= 2 * batch_size(syntax.grammar))
        {
            Some(all) => (all, None),
            None => {
                let profile = workshop.survey(syntax, checks_arithmetic, tasks)?;
                clues.suggests_overflow |= !profile.overflows.is_empty();
                clues.lines.extend(&profile.overflows);
                (likely(&clues, &profile), Some(profile))
            }
        };
        let first_batch = &mutants[..mutants.len().min(batch_size(syntax.grammar))];
        let build = workshop.build(syntax, first_batch)?;
        let request = workshop.request;
        let (judge, hash_seed) = (
            request.engine.problem.judge.as_ref(),
            request.finding.failure.hash_seed,
        );
        Ok(Self {
            profile: profile
                .map_or_else(|| workshop.profile(&build, &tasks[0], Mode::Cover), Ok)?,
            sieve: Sieve::new(judge, hash_seed, workshop.subject.start_cost()),
            builds: vec![build],
            results: Vec::new(),
            workshop,
            syntax,
            mutants,
        })
    }

    /// Adds an input that has failed with `verdict`, to be among the first. The very first must be mended before any other counts.
    pub fn add_failure(&mut self, task: &Task, verdict: Verdict) -> Result<()> {
        let (build, cancel) = (&self.builds[0], self.workshop.cancel());
        let hangs = verdict == Verdict::TimeLimit;
        if self.sieve.probes.is_empty() {
            // A warm runner's first run is no measure of the others.
            self.sieve.probe(build, task, cancel)?;
        }
        let probe = self.sieve.probe_failure(build, task, hangs, cancel)?;
        probe
            .into_iter()
            .for_each(|probe| self.sieve.add_killer(probe));
        Ok(())
    }

    /// Adds as many of `tasks` as the unchanged source can be run on `in_time`.
    pub fn add_inputs(&mut self, tasks: &[Task], in_time: &Cancel) -> Result<()> {
        let mut known: HashSet<_> = self
            .sieve
            .probes
            .iter()
            .map(|probe| probe.task.input.clone())
            .collect();
        let new: Vec<_> = tasks
            .iter()
            .filter(|task| known.insert(task.input.clone()))
            .collect();
        for chunk in new.chunks(CHUNK * rayon::current_num_threads()) {
            let probe = |task: &&Task| {
                self.sieve
                    .probe(&self.builds[0], task, self.workshop.cancel())
            };
            let wanted = chunk.par_iter().filter(|_| !in_time.is_requested());
            let probes: Vec<_> = wanted.map(probe).collect::<Result<_>>()?;
            self.sieve.probes.extend(probes.into_iter().flatten());
        }
        tracing::debug!(
            inputs = self.inputs(),
            failing = self.failing().count(),
            mutants = self.mutants.len(),
            "sifting"
        );
        Ok(())
    }

    /// The inputs that the unchanged source fails.
    pub fn failing(&self) -> impl Iterator<Item = &Task> {
        let failed = self.sieve.probes.iter().filter(|probe| probe.is_failed);
        failed.map(|probe| &probe.task)
    }

    pub fn inputs(&self) -> usize {
        self.sieve.probes.len()
    }

    /// Runs the next few mutants, and says which. With `may_build` unset, only those that are built already.
    pub fn sift_next(&mut self, may_build: bool, cancel: &Cancel) -> Result<Option<Range<usize>>> {
        let (done, size) = (self.results.len(), batch_size(self.syntax.grammar));
        let batch = &self.mutants[done..self.mutants.len().min((done / size + 1) * size)];
        let is_built = done / size < self.builds.len();
        if batch.is_empty() || cancel.is_requested() || !(is_built || may_build) {
            return Ok(None);
        } else if !is_built {
            self.builds.push(self.workshop.build(self.syntax, batch)?);
        }
        (self.workshop.request.on_progress)(Progress::Trying(done, self.mutants.len()));
        // A build of its own is not started before it is known to be needed.
        let cheap = batch.iter().take_while(|mutant| !mutant.needs_build);
        let chunk = done..done
            + cheap
                .take(CHUNK * rayon::current_num_threads())
                .count()
                .max(1);
        let order = self.sieve.order();
        let sift = |index: usize| match may_build || !self.mutants[index].needs_build {
            true => self.sift(index, &order, cancel),
            false => Ok(None),
        };
        let results: Vec<_> = chunk
            .clone()
            .into_par_iter()
            .map(sift)
            .collect::<Result<_>>()?;
        self.results.extend(results);
        Ok(Some(chunk))
    }

    /// For when inputs have been added since its turn.
    pub fn sift_again(&mut self, index: usize, cancel: &Cancel) -> Result<()> {
        self.results[index] = self.sift(index, &self.sieve.order(), cancel)?;
        Ok(())
    }

    fn sift(&self, index: usize, order: &[&Probe], cancel: &Cancel) -> Result<Option<Sifted>> {
        let is_patient = self.mutants[index].does_more_work();
        self.with_mutant(index, cancel, |mutant| {
            self.sieve.sift(mutant, is_patient, order, cancel)
        })
    }

    /// For each mutant that has had its turn: its weight, if it mends the first failing input and not all.
    pub fn weights(&self, cancel: &Cancel) -> Result<Vec<Option<Weight>>> {
        let order = self.sieve.order();
        let weigh = |index: usize| match self.results[index] {
            Some(Sifted::Refuted) if !self.mutants[index].needs_build => {
                self.with_mutant(index, cancel, |mutant| {
                    self.sieve.weigh(mutant, &order, cancel)
                })
            }
            _ => Ok(None),
        };
        let mut weights = Vec::new();
        // In chunks, so that it is the least likely that go unweighed.
        for chunk in Vec::from_iter(0..self.results.len()).chunks(CHUNK * CHUNK) {
            weights.extend(
                chunk
                    .par_iter()
                    .copied()
                    .map(weigh)
                    .collect::<Result<Vec<_>>>()?,
            );
        }
        Ok(weights)
    }

    /// How a mutant fails each input that it does not mend.
    pub fn failures_left(&self, index: usize, cancel: &Cancel) -> Result<Option<Vec<Failure>>> {
        self.with_mutant(index, cancel, |mutant| {
            self.sieve.failures_left(mutant, cancel)
        })
    }

    /// Does `work` with a way to run one mutant, unless that cannot be run or could tell nothing.
    fn with_mutant<T>(
        &self,
        index: usize,
        cancel: &Cancel,
        work: impl FnOnce(Runner) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let (mutant, size) = (&self.mutants[index], batch_size(self.syntax.grammar));
        if cancel.is_requested() || !self.profile.has_reached(mutant.reached_by) {
            return Ok(None);
        } else if mutant.needs_build {
            let Workshop { request, subject } = self.workshop;
            let text = mutant.applied_to(&self.syntax.text);
            let program = subject.rewritten(&text, lang::Profile::Judge, request.launcher)?;
            return program
                .build()
                .map_or(Ok(None), |()| work(&|_, trial| trial(&program)));
        }
        let build = &self.builds[index / size];
        // If the fault does not show in this build, as undefined behaviour may not, every mutant would pass.
        match build.holds(index % size) && self.failing().next().is_some() {
            true => work(&|effort, trial| trial(&build.mutant(index % size, effort))),
            false => Ok(None),
        }
    }
}
