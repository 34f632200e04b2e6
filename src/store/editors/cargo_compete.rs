//! cargo-compete keeps YAML in its package's `testcases/<name>.yml`, and the URL in `Cargo.toml`.

use super::{Editor, Kept, folders_above};
use crate::model::text::{self, MAX_FILE_BYTES};
use crate::model::{JudgeLimits, Site};
use crate::store::sample::{Sample, Stored};
use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use std::path::{Path, PathBuf};

pub(super) const EDITOR: Editor = Editor {
    endings: &["yml", "yaml"],
    file_for,
    read,
};
/// From `src/bin/` to the package.
const LEVELS_UP: usize = 2;

#[derive(Deserialize)]
struct Suite {
    #[serde(rename = "type")]
    kind: String,
    timelimit: Option<String>,
    /// A word, or `Float` or `Checker` with its settings.
    #[serde(rename = "match", default)]
    comparison: Value,
    #[serde(default)]
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: Option<String>,
    #[serde(rename = "in")]
    input: String,
    out: Option<String>,
}

fn file_for(source: &Path) -> Option<PathBuf> {
    let name = format!("{}.yml", source.file_stem()?.display());
    let folders = folders_above(source).into_iter().take(LEVELS_UP + 1);
    let mut places = folders.map(|(above, _)| above.join("testcases").join(&name));
    places.find(|file| file.is_file())
}

/// All of a package's problems are of one contest.
fn site_of_package(file: &Path) -> Option<Site> {
    let manifest = text::read_text(&file.with_file_name("../Cargo.toml"), MAX_FILE_BYTES).ok()?;
    manifest
        .split('"')
        .filter(|text| text.contains("://"))
        .find_map(Site::of_url)
}

fn read(file: &Path) -> Result<Kept> {
    let suite: Suite = serde_saphyr::from_str(&text::read_text(file, MAX_FILE_BYTES)?)?;
    let sample = |(number, case): (usize, Case)| {
        let name = case.name.unwrap_or(format!("case {number}"));
        Sample::typed(
            name,
            Stored::Text(case.input),
            Stored::Text(case.out.unwrap_or_default()),
        )
    };
    let errors =
        ["relative_error", "absolute_error"].map(|key| suite.comparison["Float"][key].as_f64());
    Ok(Kept {
        limits: JudgeLimits {
            time: suite
                .timelimit
                .as_deref()
                .map(humantime::parse_duration)
                .transpose()?,
            memory_mb: None,
            site: site_of_package(file),
        },
        tolerance: errors.into_iter().flatten().reduce(f64::max),
        is_interactive: suite.kind == "Interactive",
        has_other_checker: suite.comparison.get("Checker").is_some(),
        samples: (1..).zip(suite.cases).filter_map(sample).collect(),
        ..Kept::default()
    })
}
