//! The tests in `data/`, each with the flags that it has or inherits.

use super::{Reader, entries, read_yaml};
use crate::load::package::{Flags, GroupedTest, Package, SelfTest, refuse};
use crate::load::{ValidatorFile, yaml};
use crate::model::files;
use crate::sources::Test;
use anyhow::{Result, ensure};
use serde_json::Value;
use std::path::Path;

/// Only a link that leads back up makes a deeper tree.
const MAX_DEPTH: usize = 16;
/// The folders that test the validators: whether each has outputs, and whether those must pass.
const SELF_TESTS: [(&str, bool, bool); 3] = [
    ("invalid_input", false, false),
    ("invalid_output", true, false),
    ("valid_output", true, true),
];

/// The two versions' keys for the same thing.
fn either<'a>(settings: &'a Value, stem: &str) -> Option<&'a Value> {
    ["args", "flags"]
        .iter()
        .find_map(|ending| settings.get(format!("{stem}_{ending}")))
}

/// What one validator gets of arguments that are for all, or that go by name.
fn arguments_for(validator: &ValidatorFile, given: &Value) -> Vec<String> {
    let name = validator.name();
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    match given.as_object() {
        None => yaml::words(given),
        Some(legacy)
            if legacy
                .get("name")
                .is_some_and(|it| it == name || it == stem) =>
        {
            yaml::words(&given["flags"])
        }
        Some(named) => named
            .get(name)
            .or(named.get(stem))
            .map(yaml::words)
            .unwrap_or_default(),
    }
}

struct Walker<'a> {
    reader: &'a Reader<'a>,
    validators: &'a [ValidatorFile],
}

impl Walker<'_> {
    /// The flags as one file of settings changes them.
    fn changed_by(&self, file: &Path, mut flags: Flags) -> Result<Flags> {
        let settings = read_yaml(file, &self.reader.constants)?;
        refuse(
            !yaml::words(&settings["args"]).is_empty(),
            "tests that give a submission arguments",
        )?;
        refuse(settings["grading"] == "custom", "custom graders")?;
        if let Some(given) = either(&settings, "input_validator") {
            flags.validators = self
                .validators
                .iter()
                .map(|it| arguments_for(it, given))
                .collect();
        }
        if let Some(given) = either(&settings, "output_validator") {
            let own = yaml::words(given.get("flags").unwrap_or(given));
            flags.judge = [self.reader.common_flags(), own].concat();
        }
        Ok(flags)
    }

    fn flags_in(&self, folder: &Path, inherited: Flags) -> Result<Flags> {
        let flags = self.changed_by(&folder.join("testdata.yaml"), inherited)?;
        self.changed_by(&folder.join("test_group.yaml"), flags)
    }

    /// `group` is the folder's path below `data/`.
    fn tests_in(&self, group: &str, inherited: &Flags) -> Result<Vec<GroupedTest>> {
        ensure!(
            group.split('/').count() <= MAX_DEPTH,
            "data/{group} is over {MAX_DEPTH} folders deep"
        );
        let folder = self.reader.folder.join("data").join(group);
        let flags = self.flags_in(&folder, inherited.clone())?;
        let mut tests = Vec::new();
        for path in entries(&folder)? {
            let name = format!("{group}/{}", files::name_of(&path));
            if path.is_dir() {
                refuse(
                    name.ends_with(".files"),
                    "tests that give a submission files",
                )?;
                tests.extend(self.tests_in(&name, &flags)?);
            } else if let Some(name) = name.strip_suffix(".in") {
                let answer = Some(path.with_extension("ans")).filter(|it| it.is_file());
                tests.push(GroupedTest {
                    flags: self.changed_by(&path.with_extension("yaml"), flags.clone())?,
                    test: Test::stored(name.to_owned(), path, answer),
                });
            }
        }
        Ok(tests)
    }
}

impl Reader<'_> {
    /// What a legacy package gives its output validator on every test.
    fn common_flags(&self) -> Vec<String> {
        yaml::words(&self.settings["validator_flags"])
    }

    pub(super) fn add_tests(&self, package: &mut Package) -> Result<()> {
        let data = self.folder.join("data");
        let walker = Walker {
            reader: self,
            validators: &package.validators,
        };
        let none = Flags {
            validators: vec![Vec::new(); package.validators.len()],
            judge: self.common_flags(),
        };
        let top = walker.flags_in(&data, none)?;
        package.tests = walker.tests_in("sample", &top)?;
        package.tests.extend(walker.tests_in("secret", &top)?);
        for (group, has_output, must_pass) in SELF_TESTS {
            for grouped in walker.tests_in(group, &top)? {
                let output = has_output.then(|| data.join(format!("{}.out", grouped.test.name)));
                package.self_tests.push(SelfTest {
                    grouped,
                    output,
                    must_pass,
                });
            }
        }
        let is_generated = self.folder.join("generators/generators.yaml").is_file();
        refuse(
            is_generated && package.tests.is_empty(),
            "generators.yaml, and data/ has no tests; BAPCtools writes them",
        )?;
        if let Some(bare) = package.tests.iter().find(|it| it.test.answer.is_none()) {
            let name = &bare.test.name;
            self.launcher.control.warn(format!(
                "data/{name}.ans is missing, so the accepted submissions' output stands for it"
            ));
        }
        package.widest_flags = usual_flags_of_last_group(&package.tests).unwrap_or(top);
        Ok(())
    }
}

/// Subtasks grow, so the last group's rules are the whole problem's. A single test may have its own.
fn usual_flags_of_last_group(tests: &[GroupedTest]) -> Option<Flags> {
    let group = |it: &GroupedTest| Path::new(&it.test.name).parent().map(Path::to_owned);
    let last = group(tests.last()?);
    let members = tests.iter().filter(|it| group(it) == last);
    let flags = Vec::from_iter(members.map(|it| &it.flags));
    let times = |wanted: &&&Flags| flags.iter().filter(|it| it == wanted).count();
    flags.iter().rev().max_by_key(times).copied().cloned()
}
