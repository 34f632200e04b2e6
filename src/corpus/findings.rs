//! Saved findings: `<out>/<problem>/<hash>.in`, with `.out` and `.json` beside it.

use super::pairs;
use crate::model::files;
use crate::model::outcome::Verdict;
use crate::model::text;
use crate::problem::{Case, Problem};
use anyhow::{Result, bail};
use serde::Serialize;
use std::path::{Path, PathBuf};

pub const DEFAULT_FOLDER: &str = "counterexamples";
pub const KIND: &str = "saved";
const FORMAT: u32 = 1;
const KEPT_OUTPUT: usize = 4096;

/// What is known about a finding beside its input and answer.
#[derive(Serialize)]
pub struct Record<'a> {
    pub seed: Option<u64>,
    pub case: usize,
    pub verdict: Verdict,
    pub actual: &'a str,
    pub diagnosis: Option<&'a str>,
    /// The input before shrinking.
    pub original: &'a str,
}

#[derive(Serialize)]
struct Metadata<'a> {
    format: u32,
    problem: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<String>,
    #[serde(flatten)]
    record: Record<'a>,
}

pub struct Store<'a> {
    problem: &'a dyn Problem,
    folder: PathBuf,
}

impl<'a> Store<'a> {
    pub fn new(out: &Path, problem: &'a dyn Problem) -> Self {
        Self {
            problem,
            folder: out.join(problem.id()),
        }
    }

    /// The saved inputs, smallest first, and a note for each file that cannot be used.
    pub fn load(&self, max_side: Option<usize>) -> (Vec<Case>, Vec<String>) {
        let (mut cases, mut notes) = (Vec::new(), Vec::new());
        let paths = match self
            .folder
            .is_dir()
            .then(|| pairs::inputs_in(&self.folder))
            .transpose()
        {
            Ok(paths) => paths.unwrap_or_default(),
            Err(error) => return (cases, vec![format!("{error:#}")]),
        };
        for path in paths {
            match self.read(&path) {
                Ok(case) => cases.push(case),
                Err(error) => notes.push(format!("skipping a saved finding: {error:#}")),
            }
        }
        cases.retain(|case| self.problem.size(&case.input).fits(max_side));
        cases.sort_by_cached_key(|case| self.problem.size(&case.input));
        (cases, notes)
    }

    fn read(&self, path: &Path) -> Result<Case> {
        if let Some(ours) = self
            .problem
            .origin()
            .filter(|_| !self.problem.can_validate())
            && let Ok(bytes) = std::fs::read(path.with_extension("json"))
            && let Ok(metadata) = serde_json::from_slice::<serde_json::Value>(&bytes)
            && metadata["origin"]
                .as_str()
                .is_some_and(|theirs| theirs != ours && Path::new(theirs).exists())
        {
            bail!(
                "{} belongs to another folder of the same name, and this one has no validator",
                path.display()
            );
        }
        // The oracle recomputes every answer, so a stale `.out` misleads nobody.
        Ok(Case {
            stated_answer: None,
            ..pairs::read(self.problem, path, KIND)?
        })
    }

    /// Returns the input's path. The `.in` is written last, so a finding that is there is whole.
    pub fn save(&self, input: &str, expected: &str, record: Record) -> Result<PathBuf> {
        let actual = text::clip(record.actual, KEPT_OUTPUT);
        let record = Record {
            actual: &actual,
            ..record
        };
        let metadata = Metadata {
            format: FORMAT,
            problem: self.problem.id(),
            origin: self.problem.origin(),
            record,
        };
        let hash = text::sha256(input.as_bytes());
        // A name that holds something else is left alone, and a longer one is taken.
        for length in (8..=hash.len()).step_by(4) {
            let path = self.folder.join(&hash[..length]).with_extension("in");
            let is_free = path.symlink_metadata().is_err()
                || std::fs::read(&path).is_ok_and(|known| known == input.as_bytes());
            if is_free && files::create(&path.with_extension("out"), expected.as_bytes())? {
                // The first record of an input stays.
                files::create(
                    &path.with_extension("json"),
                    (serde_json::to_string_pretty(&metadata)? + "\n").as_bytes(),
                )?;
                if files::create(&path, input.as_bytes())? {
                    return Ok(path);
                }
            }
        }
        bail!("every name for it in {} is taken", self.folder.display())
    }
}
