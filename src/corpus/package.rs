//! The tests that a package lacks, in files that are named as its own are.

use super::Entry;
use super::regen::{Change, Regenerated};
use crate::judge::Task;
use crate::load::package::{Kind, Package};
use crate::model::{files, text};
use crate::sources::read_data;
use anyhow::{Result, ensure};
use std::path::Path;

const HASH_LENGTH: usize = 8;

/// The names and the contents of one test's files. `added` counts the new tests, from 1.
fn files_of(package: &Package, entry: Entry, added: usize) -> Result<Vec<(String, String)>> {
    // Named by its input, so that a later run's tests can stand beside it.
    let stem = format!(
        "banrye-{}",
        &text::sha256(entry.input.as_bytes())[..HASH_LENGTH]
    );
    let why = entry.why.join("; ");
    let (input, answer, description) = match package.kind {
        Kind::Polygon => {
            let [input, answer] = package.numbering.names_after(added)?;
            (input, answer, None)
        }
        Kind::IcpcLegacy => (
            format!("{stem}.in"),
            format!("{stem}.ans"),
            Some((format!("{stem}.desc"), why + "\n")),
        ),
        Kind::Icpc => {
            let settings = format!("description: {}\n", serde_json::to_string(&why)?);
            (
                format!("{stem}.in"),
                format!("{stem}.ans"),
                Some((format!("{stem}.yaml"), settings)),
            )
        }
    };
    Ok([(input, entry.input), (answer, entry.answer)]
        .into_iter()
        .chain(description)
        .collect())
}

/// The tests that `write` has put in `dir`, the smallest first.
pub fn tests_in(package: &Package, dir: &Path) -> Result<Vec<Task>> {
    let (input_ending, answer_ending) = match package.kind {
        Kind::Polygon => (None, "a"),
        Kind::IcpcLegacy | Kind::Icpc => (Some("in".as_ref()), "ans"),
    };
    let mut tasks = Vec::new();
    for path in files::list(dir)?
        .iter()
        .filter(|path| path.extension() == input_ending)
    {
        tasks.push(Task {
            input: read_data(path)?,
            expected: Some(read_data(&path.with_extension(answer_ending))?),
        });
    }
    tasks.sort_by_key(|task| task.input.len());
    Ok(tasks)
}

/// It only adds files, and writes none if any is in the way.
pub fn write(package: &Package, entries: Vec<Entry>, dir: &Path) -> Result<Regenerated> {
    let inputs = entries.len();
    let mut new = Vec::new();
    for (added, entry) in (1..).zip(entries) {
        for (name, contents) in files_of(package, entry, added)? {
            let path = dir.join(name);
            match std::fs::read(&path) {
                Ok(bytes) => ensure!(
                    bytes == contents.as_bytes(),
                    "{} is there already, with other contents, so nothing was written",
                    path.display()
                ),
                Err(_) => new.push((path, contents)),
            }
        }
    }
    for (path, contents) in &new {
        files::create_or_refuse(path, contents.as_bytes())?;
    }
    Ok(Regenerated {
        problem: package.about.id.clone(),
        noun: "new test",
        inputs,
        changes: new
            .into_iter()
            .map(|(path, _)| (Change::Added, path))
            .collect(),
    })
}
