//! What `stress`, `replay` and `shrink` share: a problem, a subject, an engine
//! and a report.

use super::Status;
use super::subject::SubjectArgs;
use super::target::{Sources, Target};
use crate::corpus::findings::{DEFAULT_FOLDER, Store};
use crate::engine::{Disagreement, Engine, Event, Phase, Replayed, Summary};
use crate::interrupt;
use crate::model::files;
use crate::model::text;
use crate::report::{self, Reporter};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct JobArgs {
    /// A number such as 2206, or a problem folder. Leave it out if the subject's name or folder has the number
    #[arg(value_name = "PROBLEM")]
    problem: PathBuf,
    /// How many programs to run at once [default: all cores]
    #[arg(long, short, value_name = "N", value_parser = super::parse_jobs)]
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
    sources: Sources,
}

/// Everything that a command's own part needs.
pub struct Job<'a> {
    pub args: &'a JobArgs,
    pub target: &'a Target,
    pub engine: Engine<'a>,
    pub store: &'a Store<'a>,
    pub reporter: &'a Reporter<'a>,
}

/// A path as a word that cannot be taken for an option.
pub fn path_word(path: &Path) -> String {
    let word = path.display().to_string();
    if word.starts_with('-') {
        format!("./{word}")
    } else {
        word
    }
}

impl Job<'_> {
    pub fn saved_findings(&self) -> Vec<crate::problem::Case> {
        let (cases, notes) = self.store.load(self.args.max_side);
        notes
            .iter()
            .for_each(|note| self.reporter.observe(Event::Note(note)));
        cases
    }
}

impl JobArgs {
    /// Takes a lone file for the subject, and finds its problem.
    fn settle_problem(&mut self) -> Result<()> {
        let is_known = crate::problems::builtin(&self.problem.to_string_lossy()).is_some();
        if self.subject.name().is_none() && self.problem.is_file() && !is_known {
            let number = self.sources.guess(&self.problem)?;
            report::note(&format!(
                "taking problem {number} from the path of {}",
                self.problem.display()
            ));
            self.subject.file = Some(std::mem::replace(&mut self.problem, number.into()));
        }
        Ok(())
    }

    fn reproduction(&self, file: Option<&Path>, seed: Option<u64>) -> Option<String> {
        let (command, last) = match file {
            Some(file) => ("replay", ["--from".to_owned(), path_word(file)]),
            None => ("stress", ["--seed".to_owned(), seed?.to_string()]),
        };
        let mut words = vec![
            "banrye".to_owned(),
            command.into(),
            path_word(&self.problem),
        ];
        words.extend(self.subject.words());
        let is_builtin = crate::problems::builtin(&self.problem.to_string_lossy()).is_some();
        let clone = self
            .sources
            .problems
            .iter()
            .filter(|_| !is_builtin)
            .map(|folder| ("--problems", folder));
        let folders = clone.chain(
            self.sources
                .include
                .iter()
                .map(|folder| ("--include", folder)),
        );
        words.extend(folders.flat_map(|(option, folder)| [option.to_owned(), path_word(folder)]));
        words.extend(
            self.max_side
                .filter(|_| file.is_none())
                .into_iter()
                .flat_map(|side| ["--max-side".to_owned(), side.to_string()]),
        );
        shlex::try_join(words.iter().chain(&last).map(String::as_str)).ok()
    }

    pub fn run(
        mut self,
        seed: Option<u64>,
        work: impl FnOnce(&Job) -> Result<(Summary, Vec<Replayed>)>,
    ) -> Result<Status> {
        super::start_workers(self.jobs)?;
        self.settle_problem()?;
        let target = self.sources.open(&self.problem)?;
        let problem = target.problem();
        let reproduce = |file: Option<&Path>| self.reproduction(file, seed);
        let reporter = Reporter::new(problem, self.json, &reproduce);
        reporter.observe(Event::Began(Phase::Building));
        let (subject, built) = rayon::join(
            || self.subject.build(&target, &self.sources.include),
            || target.folder().map_or(Ok(()), |folder| folder.build_all()),
        );
        let subject = subject?;
        built?;
        let language = subject
            .as_ref()
            .and_then(|subject| subject.program()?.language)
            .map(|language| format!(" ({})", language.title));
        let name = self
            .subject
            .name()
            .unwrap_or("its own solvers against each other".into());
        reporter.open(&(name + &language.unwrap_or_default()), seed);

        let (hints, store, observer) = (
            target.hints(),
            Store::new(&self.out, problem),
            |event: Event| reporter.observe(event),
        );
        let engine = Engine {
            problem,
            subject: subject.as_deref(),
            hints: &hints,
            max_side: self.max_side,
            store: Some(&store),
            seed,
            observer: &observer,
        };
        let job = Job {
            args: &self,
            target: &target,
            engine,
            store: &store,
            reporter: &reporter,
        };
        let (summary, replayed) =
            work(&job).map_err(|error| self.keep_evidence(problem.id(), error))?;
        if summary.cases == 0 && !interrupt::requested() {
            bail!("no case was run, so nothing is known about the program");
        }
        reporter.close(&summary, seed, &replayed)?;
        Ok(Status::of(!summary.findings.is_empty()))
    }

    /// Saves the input on which two sound solvers differ, apart from the findings.
    fn keep_evidence(&self, id: &str, error: anyhow::Error) -> anyhow::Error {
        let Some(Disagreement { input, .. }) = error.downcast_ref() else {
            return error;
        };
        let path = self.out.join(format!(
            "{id}-disagreements/{}.in",
            &text::sha256(input.as_bytes())[..8]
        ));
        match files::create(&path, input.as_bytes()) {
            Ok(true) => anyhow::anyhow!("{error}\nIt is saved as {}", path.display()),
            _ => error,
        }
    }
}
