//! One problem of the yardstick, as its file in `problems/` holds it.
//!
//! After a sentence that states the problem, each part opens with a heading, `== NAME`:
//!
//! | heading | holds |
//! |---|---|
//! | `format` | the input's format |
//! | `guarantee` | nothing; it says that the format needs the validator beside it |
//! | `options` | more options for `stress` |
//! | `validator`, `terse validator` | C statements, in the words of `validator.h` |
//! | `samples` | inputs, with a line `--` between them |
//! | `right` | the reference, in C after `program.h` |
//! | `trusting: WHY` | edits that keep it right on valid inputs, and on those alone |
//! | `boundary: WHY`, `overflow: WHY`, `slow: WHY` | edits that make it wrong, and a proof |
//!
//! An edit is a line `- OLD` and a line `+ NEW`. A proof is a line `> STATEMENTS`, which print an
//! input in the words of `proof.h`.

use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::Path;

const PROGRAM_H: &str = include_str!("program.h");
const PROOF_H: &str = include_str!("proof.h");
const VALIDATOR_H: &str = include_str!("validator.h");

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Trusting,
    Boundary,
    Overflow,
    Slow,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Trusting, Kind::Boundary, Kind::Overflow, Kind::Slow];

    pub fn name(self) -> &'static str {
        match self {
            Kind::Trusting => "trusting",
            Kind::Boundary => "boundary",
            Kind::Overflow => "overflow",
            Kind::Slow => "slow",
        }
    }
}

/// A program to be tested against the reference.
pub struct Subject {
    pub kind: Kind,
    pub why: String,
    pub source: String,
    /// The source of a program that prints an input on which this one fails.
    pub proof: Option<String>,
}

#[derive(Default)]
pub struct Problem {
    pub name: String,
    pub format: String,
    pub has_guarantee: bool,
    pub options: Vec<String>,
    pub validator: String,
    pub samples: Vec<String>,
    pub right: String,
    pub subjects: Vec<Subject>,
}

pub fn load_all() -> Result<Vec<Problem>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/yardstick/problems");
    let mut problems = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        problems.push(load(&path).with_context(|| path.display().to_string())?);
    }
    problems.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(problems)
}

fn load(path: &Path) -> Result<Problem> {
    let mut problem = Problem {
        name: path.file_stem().unwrap_or_default().display().to_string(),
        ..Problem::default()
    };
    for part in fs::read_to_string(path)?.split("\n== ").skip(1) {
        let (heading, body) = part.split_once('\n').unwrap_or((part, ""));
        let body = body.trim_end();
        let validator = || format!("{PROGRAM_H}{VALIDATOR_H}void validate(void) {{\n{body}\n}}\n");
        match heading {
            "format" => problem.format = format!("{body}\n"),
            "guarantee" => problem.has_guarantee = true,
            "options" => problem.options = body.split_whitespace().map(str::to_owned).collect(),
            "validator" => problem.validator = validator(),
            "terse validator" => problem.validator = format!("#define TERSE\n{}", validator()),
            "samples" => problem.samples = body.split("\n--\n").map(|s| format!("{s}\n")).collect(),
            "right" => problem.right = format!("{PROGRAM_H}{body}\n"),
            _ => problem
                .subjects
                .push(subject(heading, body, &problem.right)?),
        }
    }
    Ok(problem)
}

fn subject(heading: &str, body: &str, right: &str) -> Result<Subject> {
    let (kind, why) = heading.split_once(": ").unwrap_or((heading, ""));
    let Some(kind) = Kind::ALL.into_iter().find(|known| known.name() == kind) else {
        bail!("unknown heading: {heading}");
    };
    let marked = |mark| body.lines().filter_map(move |line| line.strip_prefix(mark));
    let mut source = right.to_owned();
    for (old, new) in marked("- ").zip(marked("+ ")) {
        let places = source.matches(old).count();
        ensure!(places == 1, "{heading}: `{old}` stands in {places} places");
        source = source.replace(old, new);
    }
    let proof = marked("> ").next();
    ensure!(
        proof.is_some() == (kind != Kind::Trusting),
        "{heading}: a wrong program has a proof, and a right one has none"
    );
    Ok(Subject {
        kind,
        why: why.to_owned(),
        source,
        proof: proof.map(|proof| format!("{PROGRAM_H}{PROOF_H}int main() {{\n{proof}\n}}\n")),
    })
}
