//! cph-ng keeps gzipped JSON in `.cph-ng/<folders>/<file>.bin`, at the top of the workspace.
//! The aliases are the names that it used before version 0.6.

use super::{Editor, Kept, folders_above, relocated};
use crate::model::text::{self, MAX_DATA_BYTES};
use crate::model::{JudgeLimits, Site};
use crate::store::sample::{Sample, Stored};
use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;
use std::path::{Path, PathBuf};

pub(super) const EDITOR: Editor = Editor {
    endings: &["bin"],
    file_for,
    read,
};
const FOLDER: &str = ".cph-ng";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    url: Option<String>,
    /// By their ids, or in a list.
    #[serde(alias = "tcs")]
    testcases: Value,
    src: Option<File>,
    checker: Option<File>,
    interactor: Option<File>,
    #[serde(alias = "bfCompare")]
    stress_test: Option<StressTest>,
    overrides: Option<Overrides>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
}

#[derive(Deserialize)]
struct File {
    path: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StressTest {
    generator: Option<File>,
    brute_force: Option<File>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Overrides {
    time_limit_ms: Option<f64>,
    memory_limit_mb: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Test {
    stdin: Data,
    answer: Data,
    #[serde(default)]
    is_disabled: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Data {
    path: Option<String>,
    #[serde(default)]
    data: String,
    /// `data` is a path.
    #[serde(default)]
    use_file: bool,
}

fn file_for(source: &Path) -> Option<PathBuf> {
    let names =
        [source.file_name()?, source.file_stem()?].map(|name| format!("{}.bin", name.display()));
    let places = folders_above(source)
        .into_iter()
        .flat_map(|(above, way_down)| {
            names
                .clone()
                .map(|name| above.join(FOLDER).join(&way_down).join(name))
        });
    places.into_iter().find(|file| file.is_file())
}

/// The same path without `.cph-ng`.
fn folder_of_source(file: &Path) -> PathBuf {
    let folder = file.with_file_name(".");
    folder.iter().filter(|&name| name != FOLDER).collect()
}

fn read(file: &Path) -> Result<Kept> {
    let packed = text::read_file(file, MAX_DATA_BYTES)?;
    let json = text::read_limited(flate2::read::GzDecoder::new(&packed[..]), MAX_DATA_BYTES)?;
    let problem: Problem = serde_json::from_slice(&json)?;
    let source = problem.src.map(|source| source.path).unwrap_or_default();
    let locate = |path: &str| relocated(path, &source, &folder_of_source(file));
    let program = |file: Option<File>| locate(&file?.path);
    let stored = |data: Data| {
        let path = data.path.or(data.use_file.then(|| data.data.clone()));
        path.and_then(|path| locate(&path))
            .map_or(Stored::Text(data.data), Stored::File)
    };
    let tests: Vec<Test> = serde_json::from_value(match problem.testcases {
        Value::Object(by_id) => by_id.into_iter().map(|(_, test)| test).collect(),
        list => list,
    })?;
    let sample = |(number, test): (usize, Test)| {
        let name = format!("cph-ng test {number}");
        Sample::typed(name, stored(test.stdin), stored(test.answer)).filter(|_| !test.is_disabled)
    };
    let overrides = problem.overrides.unwrap_or_default();
    let stress_test = problem.stress_test.unwrap_or_default();
    Ok(Kept {
        samples: (1..).zip(tests).filter_map(sample).collect(),
        limits: JudgeLimits::stated(
            overrides.time_limit_ms.or(problem.time_limit),
            overrides.memory_limit_mb.or(problem.memory_limit),
            problem.url.as_deref().and_then(Site::of_url),
        ),
        checker: program(problem.checker),
        interactor: program(problem.interactor),
        generator: program(stress_test.generator),
        brute_force: program(stress_test.brute_force),
        ..Kept::default()
    })
}
