//! Tries a source's mutants in order, until one is confirmed or the budget is spent.

use super::clues::Clues;
use super::confirm::{Confirmation, Tested, confirm};
use super::edits::{Cost, Mutant, mutants_of};
use super::inputs::{case_of, small_tasks};
use super::mutants::{Mode, MutantBuild, with_checked_arithmetic};
use super::profile::Profile;
use super::sieve::{Probe, Runner, Sieve, Sifted, Weight};
use super::suspects::Evidence;
use super::syntax::{Grammar, Syntax};
use super::{Progress, Request};
use crate::exec::{Executor, Io, Program};
use crate::judge::{Failure, Task};
use crate::lang;
use crate::model::{Cancel, End, Verdict};
use crate::problem::Case;
use anyhow::Result;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::time::{Duration, Instant};

/// The shares of the budget: for answering inputs, for running the unchanged program on them, for
/// weighing lines when there is no fix, and for looking on at other lines when there is one.
const ANSWERING: u32 = 8;
const PROBING: u32 = 10;
const WEIGHING: u32 = 5;
const LOOKING_ON: u32 = 25;
/// How long a profile's run may take.
const PROFILING: Duration = Duration::from_secs(1);
/// The order of the inputs is renewed after this many mutants for each worker.
const CHUNK: usize = 8;
/// So many mutants get a build of their own.
const MOST_OWN_BUILDS: usize = 6;
/// Two edits fit by chance far more often than one, so both must be as likely as this.
const GREATEST_COST_IN_PAIR: Cost = 23;
const FIRST_EDITS_OF_PAIRS: usize = 2;
/// A larger input that takes too long needs another algorithm, and no edit.
const HANG_BYTES: usize = 2048;

/// A patched source that has been confirmed.
pub struct Mended {
    pub text: String,
    /// That of its first edit.
    pub line: usize,
    pub tested: Tested,
}

/// One source's mutants, and the inputs that they are sifted on.
struct Round<'a> {
    syntax: &'a Syntax,
    sieve: Sieve<'a>,
    batches: Vec<Batch>,
    /// Those that have yet to be built, the likeliest first.
    waiting: Vec<Mutant>,
}

struct Batch {
    build: MutantBuild,
    mutants: Vec<Mutant>,
    /// For as many of them as have been run; `None` for one that could not be.
    results: Vec<Option<Sifted>>,
}

pub struct Search<'a> {
    request: Request<'a>,
    subject: &'a Program,
    syntax: &'a Syntax,
    deadline: Instant,
    /// Every input that the subject or a patched source has failed on.
    failing: Vec<Case>,
    /// The same as far as they are known, and then small inputs of any kind.
    tasks: Vec<Task>,
    /// No further source is worth confirming.
    is_settled: bool,
    pub evidence: Evidence,
}

/// How many mutants go into one build: a compiler takes about as long for them as for a program.
fn batch_size(grammar: Grammar) -> usize {
    match grammar {
        Grammar::Python => 10_000,
        Grammar::C => 2000,
        Grammar::Cpp | Grammar::Java => 700,
    }
}

impl<'a> Search<'a> {
    pub fn new(request: Request<'a>, subject: &'a Program, syntax: &'a Syntax) -> Self {
        const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
        let request = Request {
            budget: request.budget.min(YEAR),
            ..request
        };
        let finding = request.finding;
        let mut failures = vec![&finding.failure, &finding.original];
        failures.dedup_by_key(|failure| failure.input());
        let mut failing: Vec<_> = failures
            .iter()
            .map(|failure| case_of(failure, finding.validity))
            .collect();
        let is_other = |case: &&Case| {
            failures
                .iter()
                .all(|failure| failure.input() != &*case.input)
        };
        failing.extend(request.failed_before.iter().filter(is_other).cloned());
        Self {
            request,
            subject,
            syntax,
            deadline: Instant::now() + request.budget,
            failing,
            tasks: failures
                .iter()
                .map(|failure| failure.task.clone())
                .collect(),
            is_settled: false,
            evidence: Evidence::default(),
        }
    }

    /// Cancelled once only `spared` is left of the budget.
    fn until(&self, spared: Duration) -> Cancel {
        self.within(
            self.deadline
                .saturating_duration_since(Instant::now())
                .saturating_sub(spared),
        )
    }

    fn within(&self, time: Duration) -> Cancel {
        self.request.launcher.control.cancel.or_after(time)
    }

    fn share(&self, share: u32) -> Duration {
        self.request.budget / share
    }

    /// Does `work` outside the budget.
    fn uncounted<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let started = Instant::now();
        let result = work(self);
        self.deadline += started.elapsed();
        result
    }

    fn build(&self, syntax: &Syntax, mutants: &[Mutant]) -> Result<MutantBuild> {
        (self.request.on_progress)(Progress::Building);
        MutantBuild::new(self.subject, syntax, mutants, self.request.launcher)
    }

    fn profile(&self, build: &MutantBuild, task: &Task, mode: Mode) -> Result<Profile> {
        if self.request.engine.problem.judge.is_interactive() {
            return Ok(Profile::default());
        }
        let io = Io {
            hash_seed: self.request.finding.failure.hash_seed,
            ..Io::input(&task.input)
        };
        build.profile(io, mode, PROFILING, &self.request.launcher.control.cancel)
    }

    pub fn run(&mut self) -> Result<Option<Mended>> {
        let (finding, syntax) = (self.request.finding, self.syntax);
        let failure = &finding.failure;
        if failure.verdict == Verdict::TimeLimit && failure.outcome.end != End::Asleep {
            let profile = self.uncounted(|search| {
                search.profile(&search.build(syntax, &[])?, &failure.task, Mode::Time)
            })?;
            self.evidence.busiest = profile.busiest_lines();
        }
        if failure.verdict.depends_on_load() && failure.input().len() > HANG_BYTES {
            return Ok(None);
        }
        let small = small_tasks(&self.request, &self.within(self.share(ANSWERING)));
        let known = self.tasks.clone();
        self.tasks.extend(
            small
                .into_iter()
                .filter(|task| known.iter().all(|known| known.input != task.input)),
        );
        let clues = Clues::of(finding, self.subject.name(), &self.tasks);
        self.evidence.named = clues.lines.clone();
        let mut round =
            self.uncounted(|search| search.open(syntax, clues, &failure.task, Cost::MAX))?;
        self.add_probes(&mut round)?;
        let mended = self.scan(&mut round, &self.until(self.share(WEIGHING)))?;
        let is_settled = self.is_settled;
        if is_settled {
            round.waiting.clear();
            self.scan(&mut round, &self.within(self.share(LOOKING_ON)))?;
        }
        let weighed = self.weigh(
            &round,
            &self.within(self.share(if is_settled { LOOKING_ON } else { WEIGHING })),
        )?;
        match mended {
            None if !is_settled => self.try_pairs(&round, weighed),
            mended => Ok(mended),
        }
    }

    /// Makes the mutants of a source that fails `task`, and builds the first of them.
    fn open<'r>(
        &mut self,
        syntax: &'r Syntax,
        mut clues: Clues,
        task: &Task,
        greatest_cost: Cost,
    ) -> Result<Round<'r>>
    where
        'a: 'r,
    {
        let size = batch_size(syntax.grammar);
        let likely = |clues: &Clues, profile: &Profile| {
            let mut mutants = mutants_of(syntax, clues, profile);
            mutants.retain(|mutant| mutant.cost <= greatest_cost);
            mutants
        };
        // A short program's one build can tell of its lines too, unless it must tell of more.
        let may_overflow = syntax.grammar == Grammar::Java && clues.has_large_numbers;
        let all = (syntax.grammar.is_compiled() && !may_overflow)
            .then(|| likely(&clues, &Profile::default()));
        let all = all.filter(|all| all.len() <= 2 * size);
        let is_profiled = all.is_none();
        let mut waiting = match all {
            Some(all) => all,
            None => {
                let checked = may_overflow
                    .then(|| Syntax::parse(&with_checked_arithmetic(syntax), syntax.grammar));
                let checked = checked
                    .flatten()
                    .and_then(|checked| self.build(&checked, &[]).ok());
                let build = checked.map_or_else(|| self.build(syntax, &[]), Ok)?;
                let profile = self.profile(&build, task, Mode::Cover)?;
                let overflows = self.telling_overflows(&build, &profile)?;
                clues.suggests_overflow |= !overflows.is_empty();
                clues.lines.extend(&overflows);
                if std::ptr::eq(syntax, self.syntax) {
                    self.evidence.overflows = overflows;
                }
                likely(&clues, &profile)
            }
        };
        let mut own_builds = 0;
        waiting.retain(|mutant| {
            own_builds += usize::from(mutant.needs_build);
            !mutant.needs_build || own_builds <= MOST_OWN_BUILDS
        });
        let mut batch = self.next_batch(syntax, &mut waiting)?;
        if !is_profiled {
            let profile = self.profile(&batch.build, task, Mode::Cover)?;
            waiting.retain(|mutant| profile.has_reached(mutant.reached_by));
            batch
                .build
                .retain(|index| profile.has_reached(batch.mutants[index].reached_by));
        }
        let (problem, finding) = (self.request.engine.problem, self.request.finding);
        Ok(Round {
            syntax,
            sieve: Sieve::new(
                problem.judge.as_ref(),
                finding.failure.hash_seed,
                self.subject.start_cost(),
            ),
            batches: vec![batch],
            waiting,
        })
    }

    /// A hash wraps round on purpose, and so on a sample too.
    fn telling_overflows(&self, build: &MutantBuild, profile: &Profile) -> Result<Vec<usize>> {
        let mut overflows = profile.overflows.clone();
        let is_smaller = |task: &&Task| self.failing.iter().all(|case| case.input != task.input);
        let others = self.tasks.iter().filter(is_smaller);
        if let Some(least) = others
            .min_by_key(|task| task.input.len())
            .filter(|_| !overflows.is_empty())
        {
            let usual = self.profile(build, least, Mode::Cover)?.overflows;
            overflows.retain(|line| !usual.contains(line));
        }
        Ok(overflows)
    }

    fn next_batch(&self, syntax: &Syntax, waiting: &mut Vec<Mutant>) -> Result<Batch> {
        let mutants: Vec<_> = waiting
            .drain(..waiting.len().min(batch_size(syntax.grammar)))
            .collect();
        Ok(Batch {
            build: self.build(syntax, &mutants)?,
            mutants,
            results: Vec::new(),
        })
    }

    fn add_probes(&mut self, round: &mut Round) -> Result<()> {
        let (sieve, build) = (&round.sieve, &round.batches[0].build);
        let cancel = &self.request.launcher.control.cancel.clone();
        // This one also waits for the warm runner to start.
        let first = self.uncounted(|search| {
            sieve.probe(build, &search.tasks[0], cancel)?;
            sieve.probe(build, &search.tasks[0], cancel)
        })?;
        let in_time = self.within(self.share(PROBING));
        let others = self.tasks[1..]
            .par_iter()
            .filter(|_| !in_time.is_requested());
        let others: Vec<Option<Probe>> = others
            .map(|task| sieve.probe(build, task, cancel))
            .collect::<Result<_>>()?;
        round
            .sieve
            .probes
            .extend(first.into_iter().chain(others.into_iter().flatten()));
        tracing::debug!(
            inputs = round.sieve.probes.len(),
            failing = round
                .sieve
                .probes
                .iter()
                .filter(|probe| probe.is_failed)
                .count()
        );
        Ok(())
    }

    /// Does `work` with a way to run one mutant; `None` if that does not compile.
    fn with_mutant<T>(
        &self,
        round: &Round,
        batch: &Batch,
        index: usize,
        work: impl FnOnce(Runner) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let mutant = &batch.mutants[index];
        if mutant.needs_build {
            let text = mutant.applied_to(&round.syntax.text);
            let program =
                self.subject
                    .rewritten(&text, lang::Profile::Judge, self.request.launcher)?;
            return match program.build() {
                Ok(()) => work(&|_, trial| trial(&program)),
                Err(_) => Ok(None),
            };
        }
        // If the fault does not show in this build, as undefined behaviour may not, every mutant would pass.
        let is_telling =
            batch.build.holds(index) && round.sieve.probes.iter().any(|probe| probe.is_failed);
        match is_telling {
            true => work(&|effort, trial| trial(&batch.build.mutant(index, effort))),
            false => Ok(None),
        }
    }

    fn sift(
        &self,
        round: &Round,
        index: usize,
        order: &[&Probe],
        cancel: &Cancel,
    ) -> Result<Option<Sifted>> {
        let batch = &round.batches[round.batches.len() - 1];
        if cancel.is_requested() {
            return Ok(None);
        }
        let is_patient = batch.mutants[index].does_more_work();
        self.with_mutant(round, batch, index, |mutant| {
            round.sieve.sift(mutant, is_patient, order, cancel)
        })
    }

    /// Goes on through the mutants, and confirms each that survives.
    fn scan(&mut self, round: &mut Round, cancel: &Cancel) -> Result<Option<Mended>> {
        while !cancel.is_requested() {
            let last = round.batches.len() - 1;
            let (mutants, done) = (
                &round.batches[last].mutants,
                round.batches[last].results.len(),
            );
            if done == mutants.len() {
                if round.waiting.is_empty() {
                    break;
                }
                round
                    .batches
                    .push(self.next_batch(round.syntax, &mut round.waiting)?);
                continue;
            }
            let earlier: usize = round.batches[..last]
                .iter()
                .map(|batch| batch.mutants.len())
                .sum();
            (self.request.on_progress)(Progress::Trying(
                earlier + done,
                earlier + mutants.len() + round.waiting.len(),
            ));
            // A build of its own is not started before it is known to be needed.
            let cheap = mutants[done..]
                .iter()
                .take_while(|mutant| !mutant.needs_build);
            let chunk = done..done
                + cheap
                    .take(CHUNK * rayon::current_num_threads())
                    .count()
                    .max(1);
            let is_skipped = self.is_settled && mutants[done].needs_build;
            let order = round.sieve.order();
            let sift = |index| {
                if is_skipped {
                    Ok(None)
                } else {
                    self.sift(round, index, &order, cancel)
                }
            };
            let results: Vec<_> = chunk
                .clone()
                .into_par_iter()
                .map(sift)
                .collect::<Result<_>>()?;
            self.evidence.tried += results.iter().flatten().count();
            round.batches[last].results.extend(results);
            for index in chunk {
                if let Some(mended) = self.follow_up(round, index)? {
                    return Ok(Some(mended));
                }
            }
        }
        Ok(None)
    }

    /// Confirms a mutant of the last batch, if it has survived.
    fn follow_up(&mut self, round: &mut Round, index: usize) -> Result<Option<Mended>> {
        let last = round.batches.len() - 1;
        let cancel = &self.request.launcher.control.cancel.clone();
        if round.batches[last].results[index] != Some(Sifted::Survived) || self.is_settled {
            return Ok(None);
        }
        // Another of its chunk may have been refuted since.
        if self.evidence.has_refuted {
            let result = self.sift(
                round,
                index,
                &round.sieve.order(),
                &self.until(Duration::ZERO),
            )?;
            round.batches[last].results[index] = result;
            if result != Some(Sifted::Survived) {
                return Ok(None);
            }
        }
        let mutant = round.batches[last].mutants[index].clone();
        let text = mutant.applied_to(&round.syntax.text);
        tracing::debug!(?mutant, "confirming");
        (self.request.on_progress)(Progress::Testing);
        match confirm(
            &self.request,
            self.subject,
            &text,
            &self.failing,
            &self.tasks,
        )? {
            Confirmation::Passed(tested) => {
                self.is_settled = true;
                let line = mutant.line;
                return Ok(Some(Mended { text, line, tested }));
            }
            Confirmation::Unprovable => self.is_settled = true,
            Confirmation::Unsound => round.batches[last].results[index] = Some(Sifted::Moved),
            Confirmation::Failed(failed) => {
                let (failure, case) = *failed;
                tracing::debug!(verdict = ?failure.verdict, bytes = case.input.len(), "refuted");
                // No other small edit would make it quick enough either.
                if failure.verdict.depends_on_load()
                    && case.input.len() > HANG_BYTES
                    && !mutant.does_more_work()
                {
                    self.is_settled = true;
                    return Ok(None);
                }
                round.batches[last].results[index] = Some(Sifted::Refuted);
                self.evidence.has_refuted = true;
                if let Some(probe) =
                    round
                        .sieve
                        .probe(&round.batches[last].build, &failure.task, cancel)?
                {
                    round.sieve.add_killer(probe);
                }
                self.tasks.insert(1, failure.task);
                self.failing.push(case);
            }
        }
        Ok(None)
    }

    /// Weighs the mutants that mend the first failing input, and notes what all of them say of their lines.
    fn weigh(&mut self, round: &Round, cancel: &Cancel) -> Result<Vec<(Mutant, Weight)>> {
        let order = round.sieve.order();
        let mut weighed = Vec::new();
        for batch in &round.batches {
            let weigh = |(index, result): (usize, &Option<Sifted>)| match result {
                Some(Sifted::Refuted)
                    if !cancel.is_requested() && !batch.mutants[index].needs_build =>
                {
                    self.with_mutant(round, batch, index, |mutant| {
                        round.sieve.weigh(mutant, &order, cancel)
                    })
                }
                _ => Ok(None),
            };
            let mut weights = Vec::new();
            for chunk in Vec::from_iter(batch.results.iter().enumerate()).chunks(CHUNK * CHUNK) {
                weights.extend(
                    chunk
                        .par_iter()
                        .copied()
                        .map(weigh)
                        .collect::<Result<Vec<_>>>()?,
                );
            }
            for ((mutant, result), weight) in batch.mutants.iter().zip(&batch.results).zip(weights)
            {
                self.evidence.add(mutant, *result, weight, order.len());
                weighed.extend(weight.map(|weight| (mutant.clone(), weight)));
            }
        }
        Ok(weighed)
    }

    /// Keeps an edit that mends some failures and breaks nothing, and looks for a second.
    fn try_pairs(
        &mut self,
        first_round: &Round,
        mut weighed: Vec<(Mutant, Weight)>,
    ) -> Result<Option<Mended>> {
        weighed
            .retain(|(mutant, weight)| weight.broken == 0 && mutant.cost <= GREATEST_COST_IN_PAIR);
        weighed.sort_by_key(|(mutant, weight)| (Reverse(weight.mended), mutant.cost));
        for (first, _) in weighed.iter().take(FIRST_EDITS_OF_PAIRS) {
            let text = first.applied_to(&self.syntax.text);
            let syntax = Syntax::parse(&text, self.syntax.grammar);
            let Some(syntax) =
                syntax.filter(|_| !self.is_settled && !self.until(Duration::ZERO).is_requested())
            else {
                break;
            };
            let Some(left) = self.failure_left(first_round, first)? else {
                continue;
            };
            let clues = Clues::of_run(&left.task, &left.outcome, &self.tasks);
            self.tasks.insert(0, left.task.clone());
            let mut round = self.open(&syntax, clues, &left.task, GREATEST_COST_IN_PAIR)?;
            self.add_probes(&mut round)?;
            if let Some(mended) = self.scan(&mut round, &self.until(Duration::ZERO))? {
                return Ok(Some(Mended {
                    line: first.line,
                    ..mended
                }));
            }
        }
        Ok(None)
    }

    /// How a mutant fails the smallest input that it does not mend.
    fn failure_left(&self, round: &Round, mutant: &Mutant) -> Result<Option<Failure>> {
        for batch in &round.batches {
            if let Some(index) = batch.mutants.iter().position(|other| other == mutant) {
                let cancel = self.until(Duration::ZERO);
                return self.with_mutant(round, batch, index, |mutant| {
                    round.sieve.least_failure(mutant, &cancel)
                });
            }
        }
        Ok(None)
    }
}
