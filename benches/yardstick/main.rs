//! How well the search does on problems of many shapes: `cargo bench --bench yardstick [-- WORDS]`.
//!
//! Words narrow the run: a problem's name, a mode (`format`, `validator`, `samples`), a kind of
//! program (`boundary`, `overflow`, `slow`, `trusting`) or a binary (`banrye`, `baseline`). The mode
//! `proofs` checks the yardstick itself. `BANRYE_BASELINE` names another binary, to run side by side.
//! The table goes to stdout, and a line for each run to stderr. It needs Unix and gcc.

mod folder;
mod problem;
mod trial;

use anyhow::{Context, Result, ensure};
use folder::Folder;
use problem::Kind;
use trial::{Binary, Catch, Mode, Outcome};

struct Trial {
    mode: Mode,
    binary: &'static str,
    kind: Kind,
    outcome: Outcome,
}

/// The words on the command line that no choice has used yet.
struct Words(Vec<String>);

impl Words {
    /// Those of the choices that are named, or all if none is.
    fn choose<T>(&mut self, mut choices: Vec<T>, name: impl Fn(&T) -> &str) -> Vec<T> {
        let is_named = |choice: &T| self.0.iter().any(|word| word == name(choice));
        if choices.iter().any(is_named) {
            choices.retain(is_named);
        }
        self.0
            .retain(|word| choices.iter().all(|choice| name(choice) != word));
        choices
    }
}

fn main() -> Result<()> {
    let arguments = std::env::args().skip(1);
    let mut words = Words(arguments.filter(|word| !word.starts_with('-')).collect());
    let mut binaries = vec![Binary::new("banrye", env!("CARGO_BIN_EXE_banrye").into())?];
    if let Some(path) = std::env::var_os("BANRYE_BASELINE") {
        binaries.push(Binary::new("baseline", path.into())?);
    }
    let binaries = words.choose(binaries, |binary| binary.name);
    let problems = words.choose(problem::load_all()?, |problem| &problem.name);
    let kinds = words.choose(Kind::ALL.to_vec(), |kind| kind.name());
    let steps = Mode::ALL.map(Mode::name).into_iter().chain(["proofs"]);
    let steps = words.choose(steps.collect(), |step| step);
    ensure!(words.0.is_empty(), "unknown words: {}", words.0.join(" "));
    let mut modes = Mode::ALL.to_vec();
    modes.retain(|mode| steps.contains(&mode.name()));

    let mut trials = Vec::new();
    for problem in &problems {
        let name = &problem.name;
        let folder = Folder::new(problem).context(name.clone())?;
        if steps.contains(&"proofs") {
            folder.check_proofs().context(name.clone())?;
            eprintln!("{name}: the proofs hold");
        }
        for subject in problem.subjects.iter().filter(|s| kinds.contains(&s.kind)) {
            let title = format!("{name}, {} ({})", subject.kind.name(), subject.why);
            for &mode in &modes {
                for binary in &binaries {
                    let outcome = binary.try_on(problem, &folder, subject, mode)?;
                    eprintln!("{title}, {}, {}: {outcome}", mode.name(), binary.name);
                    trials.push(Trial {
                        mode,
                        binary: binary.name,
                        kind: subject.kind,
                        outcome,
                    });
                }
            }
        }
    }

    println!(
        "| given | binary | caught | boundary | overflow | slow | falsely accused | unsure | refused \
         | median time | median case | median size |\n{}|",
        "|---".repeat(12)
    );
    for &mode in &modes {
        for binary in &binaries {
            let is_in_row = |trial: &&Trial| trial.mode == mode && trial.binary == binary.name;
            let row: Vec<_> = trials.iter().filter(is_in_row).collect();
            println!("| {} | {} | {} |", mode.name(), binary.name, cells(&row));
        }
    }
    Ok(())
}

fn cells(row: &[&Trial]) -> String {
    let caught = |kinds: &[Kind]| {
        let tried = row.iter().filter(|trial| kinds.contains(&trial.kind));
        let caught = tried.clone().filter_map(|trial| catch_of(trial));
        format!("{} of {}", caught.count(), tried.count())
    };
    let count = |is_counted: fn(&Outcome) -> bool| {
        let counted = row.iter().filter(|trial| is_counted(&trial.outcome));
        counted.count().to_string()
    };
    let median = |figure: fn(&Catch) -> f64| {
        let catches = row.iter().filter_map(|trial| catch_of(trial));
        let mut figures: Vec<_> = catches.map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures.get(figures.len() / 2).copied().unwrap_or(f64::NAN)
    };
    [
        caught(&[Kind::Boundary, Kind::Overflow, Kind::Slow]),
        caught(&[Kind::Boundary]),
        caught(&[Kind::Overflow]),
        caught(&[Kind::Slow]),
        count(|outcome| matches!(outcome, Outcome::FalselyAccused)),
        count(|outcome| matches!(outcome, Outcome::Unsure)),
        count(|outcome| matches!(outcome, Outcome::Refused(_))),
        format!("{:.2} s", median(|catch| catch.seconds)),
        format!("{}", median(|catch| catch.case)),
        format!("{} bytes", median(|catch| catch.bytes)),
    ]
    .join(" | ")
}

fn catch_of(trial: &Trial) -> Option<&Catch> {
    match &trial.outcome {
        Outcome::Caught(catch) => Some(catch),
        _ => None,
    }
}
