//! Saved findings: `<out>/<problem>/<hash>.in`, with `.out` and `.json` beside it.

use super::samples::{self, Stored};
use crate::judge::Failure;
use crate::model::{Control, Validity, Verdict, files, text};
use crate::problem::{Case, Problem, Provenance};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::io::BufReader;
use std::path::{Path, PathBuf};

pub const DEFAULT_FOLDER: &str = "counterexamples";
const FORMAT: u32 = 1;
const KEPT_OUTPUT: usize = 4096;
const SHORTEST_NAME: usize = 8;

/// Where an input is kept. Only proven failures are run unasked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Proven,
    /// It is only assumed to be valid.
    Assumed,
    /// It shows undefined behaviour, but the judge's build passes it.
    Undefined,
    /// It shows any other doubt.
    Unsure,
}

/// What is known about a finding beside its failure.
#[derive(Clone, Copy, Serialize)]
pub struct Record<'a> {
    pub seed: Option<u64>,
    pub case: usize,
    pub diagnosis: Option<&'a str>,
    pub validity: Validity,
    /// The input before shrinking.
    pub original: &'a str,
}

#[derive(Serialize)]
struct Written<'a> {
    format: u32,
    problem: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<&'a str>,
    verdict: Verdict,
    actual: &'a str,
    hash_seed: u32,
    #[serde(flatten)]
    record: Record<'a>,
}

/// The part of a record that decides how its input is run. The first records had only `origin`.
#[derive(Deserialize)]
struct Read {
    #[serde(rename = "format")]
    _format: u32,
    origin: Option<String>,
    #[serde(default)]
    hash_seed: u32,
    #[serde(default)]
    validity: Validity,
}

impl Read {
    /// `None` for an input that a person put there.
    fn beside(input: &Path) -> Option<Self> {
        let file = std::fs::File::open(input.with_extension("json")).ok()?;
        serde_json::from_reader(BufReader::new(file)).ok()
    }
}

/// The case in the file at `path`, named by that path. If banrye saved it, it is run just as it was then.
pub fn with_its_record(
    problem: &Problem,
    path: &Path,
    kind: &str,
    answer: Option<&Stored>,
) -> Result<Case> {
    let format = &problem.format;
    let bytes = text::read_file(path, format.max_bytes())?;
    let record = Read::beside(path);
    let tidied = match (&record, std::str::from_utf8(&bytes)) {
        (Some(_), Ok(text)) => format.accept(text),
        _ => format.read(&bytes),
    };
    let input = tidied.with_context(|| path.display().to_string())?.text;
    // A validator or a format that has been added since settles what was assumed.
    let is_assumed = record
        .as_ref()
        .is_some_and(|record| record.validity == Validity::Assumed)
        && !problem.can_vouch();
    let provenance = if is_assumed {
        Provenance::Guessed
    } else {
        Provenance::Stored
    };
    // A finding with no answer was too much for the reference, and still is.
    let was_unanswered = record.is_some() && !path.with_extension("out").exists();
    let case = Case::new(input, kind, provenance).named(path.display().to_string());
    let case = Case {
        saved_hash_seed: Some(record.as_ref().map_or(0, |record| record.hash_seed)),
        is_heavy: case.is_heavy || was_unanswered,
        awaits_reference: !was_unanswered,
        has_record: record.is_some(),
        ..case
    };
    match record {
        Some(_) => with_saved_answer(problem, case, answer),
        None => samples::with_answer(case, answer),
    }
}

/// A saved answer is a copy, and what it was copied from may have been mended since. So a
/// reference or a stored input's own answer wins over it, and by itself it accuses nobody.
fn with_saved_answer(problem: &Problem, case: Case, saved: Option<&Stored>) -> Result<Case> {
    if problem.references.oracle().is_none() {
        let stored = problem.regression_cases(None)?;
        let is_same = |other: &Case| {
            text::same_tokens(&other.input, &case.input) && other.stated_answer.is_some()
        };
        if let Some(original) = stored.into_iter().find(is_same) {
            return Ok(Case {
                stated_answer: original.stated_answer,
                answer_question: original.answer_question,
                ..case
            });
        }
    }
    let question = |file: &Path| {
        format!(
            "{} was saved by an earlier run, and no reference or sample gives that answer now; is it right?",
            file.display()
        )
    };
    Ok(Case {
        answer_question: saved.and_then(Stored::path).map(question),
        ..samples::with_answer(case, saved)?
    })
}

pub struct Findings<'a> {
    problem: &'a Problem,
    out: PathBuf,
    folder: PathBuf,
}

impl<'a> Findings<'a> {
    pub fn new(out: &Path, problem: &'a Problem) -> Self {
        Self {
            problem,
            out: out.to_owned(),
            folder: out.join(&problem.about.id),
        }
    }

    /// The saved inputs, smallest first. One that cannot be used is left out, with a warning.
    pub fn load(&self, max_side: Option<usize>, control: &Control) -> Vec<Case> {
        let listed = if self.folder.is_dir() {
            samples::in_files(&self.folder)
        } else {
            Ok(Vec::new())
        };
        let paths = listed
            .inspect_err(|error| control.warn(format!("{error:#}")))
            .unwrap_or_default();
        let mut cases = Vec::new();
        for path in paths {
            match self.read(&path) {
                Ok(case) => cases.push(case),
                Err(error) => control.warn(format!("skipping a saved finding: {error:#}")),
            }
        }
        let format = &self.problem.format;
        cases.retain(|case| format.size(&case.input).fits(max_side));
        cases.sort_by_cached_key(|case| format.size(&case.input));
        cases
    }

    fn read(&self, path: &Path) -> Result<Case> {
        let is_foreign = Read::beside(path).is_some_and(|record| self.is_foreign(&record));
        if is_foreign && !self.problem.can_vouch() {
            bail!(
                "{} belongs to another folder or problem of the same name, and this one has no validator",
                path.display()
            );
        }
        // A validator vouches for another problem's input, but not for its answer.
        let needs_answer = self.problem.references.oracle().is_none() && !is_foreign;
        let answer = needs_answer.then(|| samples::answer_file(path)).flatten();
        with_its_record(
            self.problem,
            path,
            "saved",
            answer.map(Stored::File).as_ref(),
        )
    }

    fn is_foreign(&self, record: &Read) -> bool {
        let Some((theirs, ours)) = record
            .origin
            .as_ref()
            .zip(self.problem.about.origin.as_ref())
        else {
            return false;
        };
        // A folder that is gone was most likely moved here.
        let has_moved = Path::new(theirs).is_absolute() && !Path::new(theirs).exists();
        theirs != ours && !has_moved
    }

    /// Returns the input's path.
    pub fn save(&self, shelf: Shelf, failure: &Failure, mut record: Record) -> Result<PathBuf> {
        let folder = match shelf {
            Shelf::Proven => self.folder.clone(),
            Shelf::Assumed => {
                record.validity = Validity::Assumed;
                self.folder.join("assumed")
            }
            Shelf::Undefined => self.folder.join("undefined"),
            Shelf::Unsure => self.folder.join("unsure"),
        };
        self.save_in(&folder, failure, record)
    }

    /// Saves an input on which two references differ, apart from the findings.
    pub fn save_disagreement(&self, input: &str) -> Result<PathBuf> {
        let name = &text::sha256(input.as_bytes())[..SHORTEST_NAME];
        let path = self
            .out
            .join(format!("{}-disagreements/{name}.in", self.problem.about.id));
        files::create_or_refuse(&path, input.as_bytes())?;
        Ok(path)
    }

    /// The `.in` is written last, so a finding that is there is whole.
    fn save_in(&self, folder: &Path, failure: &Failure, record: Record) -> Result<PathBuf> {
        let input = failure.input().as_bytes();
        let printed = failure.printed();
        let written = Written {
            format: FORMAT,
            problem: &self.problem.about.id,
            origin: self.problem.about.origin.as_deref(),
            verdict: failure.verdict,
            actual: &text::clip(&printed, KEPT_OUTPUT),
            hash_seed: failure.hash_seed,
            record,
        };
        let hash = text::sha256(input);
        // A name that holds something else is left alone, and a longer one is taken.
        for length in (SHORTEST_NAME..=hash.len()).step_by(4) {
            let path = folder.join(&hash[..length]).with_extension("in");
            let is_free = path.symlink_metadata().is_err()
                || std::fs::read(&path).is_ok_and(|known| known == input);
            let has_answer = || match &failure.task.expected {
                Some(expected) => files::create(&path.with_extension("out"), expected.as_bytes()),
                None => Ok(true),
            };
            let would_be_misread = Read::beside(&path)
                .is_some_and(|known| self.is_foreign(&known) || known.validity != record.validity);
            if is_free && !would_be_misread && has_answer()? {
                // The first record of an input stays.
                let json = serde_json::to_string_pretty(&written)? + "\n";
                files::create(&path.with_extension("json"), json.as_bytes())?;
                if files::create(&path, input)? {
                    return Ok(path);
                }
            }
        }
        bail!("every name for it in {} is taken", folder.display())
    }
}
