//! cph keeps JSON in `.cph/.<file>_<MD5 of its path>.prob`.

use super::{Editor, Kept, newest, relocated};
use crate::model::text::{self, MAX_DATA_BYTES};
use crate::model::{JudgeLimits, Site, files};
use crate::store::sample::{Sample, Stored};
use anyhow::Result;
use md5::{Digest, Md5};
use serde::Deserialize;
use std::path::{Path, PathBuf};

pub(super) const EDITOR: Editor = Editor {
    endings: &["prob"],
    file_for,
    read,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    tests: Vec<Test>,
    url: Option<String>,
    src_path: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    custom_checker_path: Option<String>,
    #[serde(default)]
    interactive: bool,
    /// It was made by hand, so its limits are cph's defaults and no judge's.
    #[serde(default)]
    local: bool,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    #[serde(default)]
    output: String,
}

/// A source that was moved leaves its old file behind, under another digest.
fn file_for(source: &Path) -> Option<PathBuf> {
    let prefix = format!(".{}_", files::name_of(source));
    let digest_in = |file: &PathBuf| {
        let digest = files::name_of(file)
            .strip_prefix(&prefix)?
            .strip_suffix(".prob")?
            .to_owned();
        digest
            .bytes()
            .all(|byte| byte.is_ascii_hexdigit())
            .then_some(digest)
    };
    let mut own = files::list(&source.with_file_name(".cph")).ok()?;
    own.retain(|file| digest_in(file).is_some());
    let paths = [std::path::absolute(source), dunce::canonicalize(source)];
    let digests: Vec<_> = paths
        .iter()
        .flatten()
        .map(|path| text::hex(&Md5::digest(path.as_os_str().as_encoded_bytes())))
        .collect();
    let is_live = |file: &&PathBuf| digest_in(file).is_some_and(|digest| digests.contains(&digest));
    own.iter().find(is_live).cloned().or_else(|| newest(own))
}

fn read(file: &Path) -> Result<Kept> {
    let problem: Problem = serde_json::from_str(&text::read_text(file, MAX_DATA_BYTES)?)?;
    let sample = |(number, test): (usize, Test)| {
        Sample::typed(
            format!("cph test {number}"),
            Stored::Text(test.input),
            Stored::Text(test.output),
        )
    };
    let source = problem.src_path.unwrap_or_default();
    let checker = problem.custom_checker_path.unwrap_or_default();
    let site = problem.url.as_deref().and_then(Site::of_url);
    Ok(Kept {
        samples: (1..).zip(problem.tests).filter_map(sample).collect(),
        limits: match problem.local {
            true => JudgeLimits::default(),
            false => JudgeLimits::stated(problem.time_limit, problem.memory_limit, site),
        },
        is_interactive: problem.interactive,
        cph_checker: relocated(&checker, &source, &file.with_file_name("..")),
        ..Kept::default()
    })
}
