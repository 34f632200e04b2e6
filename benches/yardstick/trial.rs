//! One default run of a banrye binary on one subject, and what it came to.

use crate::folder::{Folder, TIME_LIMIT};
use crate::problem::{Kind, Problem, Subject};
use anyhow::{Context, Result};
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// What banrye is told of the input. It always has the samples and the reference.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Format,
    Validator,
    Samples,
}

impl Mode {
    pub const ALL: [Mode; 3] = [Mode::Format, Mode::Validator, Mode::Samples];

    pub fn name(self) -> &'static str {
        match self {
            Mode::Format => "format",
            Mode::Validator => "validator",
            Mode::Samples => "samples",
        }
    }
}

pub struct Catch {
    /// The whole run's, with its builds and shrinking.
    pub seconds: f64,
    /// How many inputs the search took.
    pub case: f64,
    pub bytes: f64,
}

pub enum Outcome {
    Passed,
    /// A wrong program is shown a valid input that it fails: with exit 1, or from samples alone with exit 3.
    Caught(Catch),
    /// Exit 1 for a right program, or on an invalid input.
    FalselyAccused,
    /// Any other exit 3.
    Unsure,
    Refused(String),
}

pub struct Binary {
    pub name: &'static str,
    path: PathBuf,
    cache: TempDir,
}

impl Binary {
    pub fn new(name: &'static str, path: PathBuf) -> Result<Self> {
        Ok(Binary {
            name,
            path: std::path::absolute(path)?,
            cache: tempfile::tempdir()?,
        })
    }

    pub fn try_on(
        &self,
        problem: &Problem,
        folder: &Folder,
        subject: &Subject,
        mode: Mode,
    ) -> Result<Outcome> {
        // Alone in its folder, so that no part and no earlier finding is found beside it.
        let home = tempfile::tempdir()?;
        fs::write(home.path().join("subject.c"), &subject.source)?;
        let mut command = Command::new(&self.path);
        command.current_dir(&home);
        command.env("BANRYE_CACHE", self.cache.path());
        command.env("BANRYE_NO_FIX", "1");
        command.args(["stress", "subject.c", "--json", "--no-sanitize"]);
        command.args(["--seed", "1", "--time-limit", TIME_LIMIT]);
        command.args(&problem.options);
        let mut give = |option, part| {
            command.arg(option).arg(folder.path(part));
        };
        give("--reference", "parts/right.c");
        give("--samples", "samples");
        if mode == Mode::Format {
            give("--format", "parts/format.txt");
        }
        if mode == Mode::Validator || (mode == Mode::Format && problem.has_guarantee) {
            give("--validator", "parts/validator.c");
        }
        let output = command.output()?;
        let report: Value = serde_json::from_slice(&output.stdout)
            .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;

        let finding = &report["findings"][0];
        let shown = finding["input"].as_str();
        let shown = shown.or(report["doubts"][0]["input"].as_str());
        let mut catch = None;
        if let Some(input) = shown.map(|input| home.path().join(input))
            && subject.kind != Kind::Trusting
            && folder.is_valid(&input)?
        {
            let case = finding["case"].as_f64().or(report["cases"].as_f64());
            catch = Some(Catch {
                seconds: report["seconds"].as_f64().context("no seconds")?,
                case: case.context("no count of cases")?,
                bytes: fs::metadata(input)?.len() as f64,
            });
        }
        Ok(match (output.status.code(), catch) {
            (Some(0), _) => Outcome::Passed,
            (Some(1), Some(catch)) => Outcome::Caught(catch),
            (Some(1), None) => Outcome::FalselyAccused,
            (Some(3), Some(catch)) if mode == Mode::Samples => Outcome::Caught(catch),
            (Some(3), _) => Outcome::Unsure,
            _ => Outcome::Refused(report["error"].to_string()),
        })
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Outcome::Passed => write!(f, "passed"),
            Outcome::Caught(catch) => write!(
                f,
                "caught on case {}, {:.1} s, {} bytes",
                catch.case, catch.seconds, catch.bytes
            ),
            Outcome::FalselyAccused => write!(f, "falsely accused"),
            Outcome::Unsure => write!(f, "unsure"),
            Outcome::Refused(error) => write!(f, "refused: {error}"),
        }
    }
}
