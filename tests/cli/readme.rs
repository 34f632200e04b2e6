//! The READMEs show real output.

use crate::support::{Desk, submission};
use std::collections::BTreeMap;

const READMES: [&str; 2] = [
    include_str!("../../README.md"),
    include_str!("../../README.ko.md"),
];
const EXAMPLE_START: &str = "```console\n$ banrye ";

/// Without the fix and the last line, whose counts and time vary.
fn steady(text: &str) -> &str {
    let (finding, _) = text.rsplit_once("Failed: 1 finding after").unwrap();
    finding.split("fix        ").next().unwrap()
}

/// Runs each README's example whose command starts with `opening`, in a folder of `files`.
fn check_example(opening: &str, files: &[(&str, &str)]) {
    let mut runs = BTreeMap::new();
    for readme in READMES {
        let mut examples = readme.split(EXAMPLE_START).skip(1);
        let example = examples.find(|text| text.starts_with(opening)).unwrap();
        let (block, _) = example.split_once("```").unwrap();
        let (words, shown) = block.split_once('\n').unwrap();
        let run = runs
            .entry(words)
            .or_insert_with(|| Desk::of(files).run(words).exits(1));
        let (notes, results): (Vec<_>, Vec<_>) = steady(shown)
            .lines()
            .partition(|line| line.starts_with("note: "));
        assert_eq!(Vec::from_iter(steady(&run.stdout).lines()), results);
        assert!(
            notes.iter().all(|note| run.stderr.contains(note)),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn the_example_with_a_statement_is_what_banrye_prints() {
    needs!("g++", "python3");
    let files = ["sol.cpp", "brute.py", "statement.md"]
        .map(|name| (name, submission(&format!("max-subarray/{name}"))));
    check_example(
        "sol.cpp",
        &files.each_ref().map(|(name, text)| (*name, text.as_str())),
    );
}

#[test]
fn the_built_in_example_is_what_banrye_prints() {
    needs!("python3");
    let subject = submission("2206/one_visited.py");
    check_example("stress 2206", &[("main.py", subject.as_str())]);
}

#[test]
fn no_example_goes_unchecked() {
    for readme in READMES {
        assert_eq!(readme.matches("```console").count(), 2);
    }
}
