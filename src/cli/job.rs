//! What `stress`, `replay` and `shrink` share: a problem, a subject, an engine
//! and a report.

use super::builds::{build_first, build_meanwhile};
use super::companions::Companions;
use super::options::{ProblemArgs, Subject, SubjectArgs, Target, Words, values};
use super::process::{Process, Status};
use super::watch::Watch;
use crate::engine::{Engine, Event, Finding, Phase, Reason, RejectedRun, Replayed, Summary};
use crate::exec::{Launcher, Program};
use crate::lang::Dialect;
use crate::load::beside::Surroundings;
use crate::model::Control;
use crate::package::Verdicts;
use crate::problem::Case;
use crate::repair::Repair;
use crate::report::{self, Ending, Reporter, Terminal};
use crate::store::{DEFAULT_FOLDER, Findings};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct JobArgs {
    /// A number such as 2206, a problem folder, or an ICPC or Polygon package. Leave it out if you give the problem's parts, or the subject's path has the number
    #[arg(value_name = "PROBLEM")]
    pub problem: Option<PathBuf>,
    /// How many programs to run at once [default: all cores]
    #[arg(long, short, value_name = "N", env = "BANRYE_JOBS", value_parser = values::jobs)]
    jobs: Option<usize>,
    /// Use no board with a longer side
    #[arg(long, value_name = "N")]
    pub max_side: Option<usize>,
    /// Where findings are saved
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    out: PathBuf,
    /// Print one JSON object on stdout, and nothing else
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub subject: SubjectArgs,
    #[command(flatten)]
    pub parts: ProblemArgs,
    /// Set by a command that never runs the subject warm.
    #[arg(skip)]
    pub is_all_cold: bool,
    /// Set by `stress --watch`.
    #[arg(skip)]
    pub watches: bool,
}

/// A run's seed, and whether the user chose it.
#[derive(Clone, Copy)]
pub struct Seed {
    pub value: u64,
    pub is_typed: bool,
}

/// Everything that a command's own part needs.
pub struct Job<'a> {
    pub args: &'a JobArgs,
    pub target: &'a Target,
    pub launcher: &'a Arc<Launcher>,
    pub engine: Engine<'a>,
    pub terminal: &'a Terminal,
}

impl Job<'_> {
    pub fn saved_findings(&self) -> Vec<Case> {
        let load = |store: &Findings| store.load(self.engine.max_side, self.engine.control);
        self.engine.store.map(load).unwrap_or_default()
    }
}

/// What a command's own part comes to.
pub struct Done {
    pub summary: Summary,
    pub replayed: Vec<Replayed>,
    pub rejected: Vec<RejectedRun>,
    pub package: Option<Verdicts>,
    pub repair: Option<Repair>,
}

impl From<Summary> for Done {
    fn from(summary: Summary) -> Self {
        Self {
            summary,
            replayed: Vec::new(),
            rejected: Vec::new(),
            package: None,
            repair: None,
        }
    }
}

impl JobArgs {
    /// Takes a lone file for the subject, and finds its problem.
    fn settle_arguments(&mut self) -> Result<()> {
        let Some(file) = self.problem.clone() else {
            return Ok(());
        };
        if self.parts.places.locate(&file).is_ok() {
            return Ok(());
        } else if !file.is_file() {
            // A mistyped subject should be called that, and not an unknown problem.
            let is_like_file = Dialect::of_file(&file).is_some()
                || (self.parts.has_inputs() && file.to_string_lossy().parse::<u64>().is_err());
            if self.subject.name().is_none() && is_like_file {
                self.parts.shift(&mut self.problem, &mut self.subject.file);
            }
            return Ok(());
        }
        if let Some(second) = &self.subject.file {
            bail!(self.misplaced(&file, second));
        } else if self.subject.name().is_some() {
            return Ok(());
        }
        self.problem = None;
        if !self.parts.has_inputs() {
            match self.parts.places.number_in_path(&file)? {
                Some(number) => {
                    report::note(&format!(
                        "taking problem {number} from the path of {}",
                        file.display()
                    ));
                    self.problem = Some(number.into());
                }
                None if self.parts.has_parts() || Surroundings::has_any(&file)? => {}
                None => bail!(
                    "no known problem's number is in the name or folder of {0}; give it first, as in \
                     `banrye stress 2206 {0}`. For any other problem, put a brute force and the saved \
                     page beside it, as brute.py and statement.html, or give a brute force and the \
                     input's format:\n  {1}",
                    file.display(),
                    self.against_reference(&file, Path::new("brute.py"))
                ),
            }
        }
        self.subject.file = Some(file);
        Ok(())
    }

    /// What to type, when a program came first and something else after it.
    fn misplaced(&self, program: &Path, second: &Path) -> String {
        if self.parts.places.locate(second).is_ok() {
            let mut words = Words::banrye("stress");
            words.path(second);
            words.path(program);
            format!("the problem comes first:\n  {words}")
        } else if second.is_file() {
            format!(
                "two programs were given, and no problem. To test the first against the second, type\n  {}\n\
                 with your problem's format, or with --samples DIR or --generator PROGRAM in its place",
                self.against_reference(program, second)
            )
        } else {
            format!(
                "\"{}\" is neither a file nor a problem. If it is the input's format, put --format before it",
                second.display()
            )
        }
    }

    fn against_reference(&self, subject: &Path, reference: &Path) -> Words {
        let mut words = Words::banrye("stress");
        words.path(subject);
        words.path_option("--reference", [reference]);
        self.parts.add_to(&mut words, None);
        if !self.parts.has_inputs() {
            words.option("--format", ["n; a[n]; 1 <= n <= 2e5; -1e9 <= a <= 1e9"]);
        }
        words
    }

    /// The command that repeats a finding: from its file, or else the whole run again.
    fn reproduction(&self, finding: &Finding, seed: Option<Seed>) -> Words {
        let Ok(file) = &finding.file else {
            let mut words = Words::as_typed();
            if let Some(seed) = seed.filter(|seed| !seed.is_typed) {
                words.option_first("stress", "--seed", seed.value.to_string());
            }
            return words;
        };
        let mut words = Words::banrye("replay");
        self.problem.iter().for_each(|problem| words.path(problem));
        finding
            .program
            .iter()
            .for_each(|program| words.path(program));
        self.subject.add_to(&mut words);
        // The file's record may be of an earlier finding on the same input.
        let hash_seed = finding
            .diagnosis
            .needs_hash_seed
            .then_some(finding.failure.hash_seed);
        words.option(
            "--hash-seed",
            hash_seed
                .or(self.subject.hash_seed)
                .map(|seed| seed.to_string()),
        );
        self.parts.add_to(&mut words, self.problem.as_deref());
        words.path_option("--from", [file]);
        words
    }

    pub fn run(
        mut self,
        process: &mut Process,
        seed: Option<Seed>,
        work: impl FnMut(&Job) -> Result<Done>,
    ) -> Result<Status> {
        process.start_workers(self.jobs)?;
        self.settle_arguments()?;
        let terminal = Arc::new(Terminal::new(self.json));
        let listener = Arc::clone(&terminal);
        let control = Control::new(process.cancel(), move |notice| listener.hear(notice));
        let result = self.run_with(&Launcher::new(control.clone()), &terminal, seed, work);
        // An error leaves no summary to show them in.
        control
            .take_warnings()
            .iter()
            .for_each(|warning| report::note(warning));
        result
    }

    fn run_with(
        &self,
        launcher: &Arc<Launcher>,
        terminal: &Terminal,
        seed: Option<Seed>,
        mut work: impl FnMut(&Job) -> Result<Done>,
    ) -> Result<Status> {
        let (problem, subject) = (self.problem.as_deref(), self.subject.file.as_deref());
        let open = || self.parts.open(problem, subject, launcher);
        let mut run = |target: &Target, launcher: &Arc<Launcher>, watch: Option<&Watch>| {
            let result = self.run_on(target, launcher, terminal, seed, watch, &mut work);
            terminal.finish();
            result
        };
        if !self.watches {
            return run(&open()?, launcher, None);
        }
        let file = subject.context(
            "--watch needs a file to watch: give the subject as a source file or an executable",
        )?;
        let parts = &self.parts;
        let list_parts = || parts.files(problem, file);
        let watch = Watch::new(file, &list_parts);
        // The problem's programs stay warm for as long as only the subject changes.
        let mut opened = Some(open()?);
        Ok(watch.repeat(launcher, |launcher| {
            let target = match opened.take().filter(|_| !watch.take_new_parts()) {
                Some(target) => opened.insert(target),
                None => opened.insert(open()?),
            };
            let result = run(target, launcher, Some(&watch));
            let built = target
                .problem
                .programs()
                .filter(|program| program.is_built());
            let programs = built.filter_map(|program| program.executor.program());
            watch.parts.add(programs.flat_map(Program::dependencies));
            result
        }))
    }

    fn run_on(
        &self,
        target: &Target,
        launcher: &Arc<Launcher>,
        terminal: &Terminal,
        seed: Option<Seed>,
        watch: Option<&Watch>,
        work: impl FnOnce(&Job) -> Result<Done>,
    ) -> Result<Status> {
        let control = &launcher.control;
        let problem = &target.problem;
        let mut subject_args = self.subject.clone();
        subject_args.cold |= self.is_all_cold;
        let subject = subject_args.open(target, launcher)?;
        // A package under review builds its programs itself, and goes on without one that does not build.
        let is_reviewed = target.package.is_some() && subject.is_none() && seed.is_some();
        ensure!(
            subject.is_some() || problem.solvers().next().is_some() || is_reviewed,
            "there is no program to run: give a subject, or a reference to test the problem with"
        );
        let reproduce = |finding: &Finding| Some(self.reproduction(finding, seed).to_string());
        let reporter = Reporter::new(&problem.about, terminal, &reproduce);
        reporter.observe(Event::Began(Phase::Building));
        if !is_reviewed {
            if seed.is_some() {
                build_meanwhile(problem.later_programs.clone());
            }
            build_first(subject.as_ref(), target)?;
        }
        let subject = subject.as_ref().map(Subject::executor);
        if let Some((watch, program)) = watch.zip(subject.and_then(|subject| subject.program())) {
            watch.subject.add(program.dependencies());
        }
        let seed = seed.map(|seed| seed.value);
        let language = subject.and_then(|subject| subject.program()?.language());
        reporter.open(
            self.subject
                .name()
                .or(is_reviewed.then(|| "its submissions".into())),
            language.map(|language| language.title),
            seed,
        );

        let max_side = self.max_side.filter(|_| target.puzzle.is_some());
        if self.max_side.is_some() && max_side.is_none() {
            control
                .note("--max-side has no effect here: it is for the boards of built-in problems");
        }
        let companions = Companions::new(
            subject.and_then(|subject| subject.program()),
            &self.subject,
            target,
            seed.is_some(),
            launcher,
        );
        let engine = Engine {
            problem,
            subject,
            control,
            observer: &|event| reporter.observe(event),
            max_side,
            store: Some(&Findings::new(&self.out, problem)),
            seed,
            hash_seed: self.subject.hash_seed,
            tracers: companions.tracers.as_ref(),
            sanitizing: companions.sanitizing(),
            narrow_long: companions.narrow_long.as_ref(),
            narrowing: companions.narrowing.as_ref(),
            compares_tests: false,
            sanitized_oracle: companions.sanitized_oracle.as_ref(),
        };
        let job = Job {
            args: self,
            target,
            launcher,
            engine,
            terminal,
        };
        let done = companions.build_during(|| work(&job))?;
        if done.summary.cases == 0 && !control.is_interrupted() {
            let declined = done.summary.not_judged.get(&Reason::ReferenceDeclined);
            let cause = declined.map(|count| {
                format!(". The reference declined all {count} inputs; give a valid one with --samples, for others to grow from")
            });
            bail!(
                "no case was run, so nothing is known about the program{}",
                cause.unwrap_or_default()
            );
        }
        reporter.close(&Ending {
            summary: &done.summary,
            replayed: &done.replayed,
            references: match subject {
                None if !is_reviewed => problem.references.all(),
                _ => &[],
            },
            package: done.package.as_ref(),
            rejected: &done.rejected,
            repair: done.repair.as_ref(),
            warnings: &control.take_warnings(),
            seed,
            is_interrupted: control.is_interrupted(),
        })?;
        if done
            .rejected
            .iter()
            .any(|program| program.complaint().is_some())
        {
            return Ok(Status::Unsound);
        }
        Ok(done.summary.outcome().into())
    }
}
