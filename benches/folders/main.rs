//! How well 2206 and 13460 are searched as plain problem folders: `cargo bench --bench folders`.
//!
//! Words after `--` pick rows: `2206`, `13460`, or `large` for the faults that show at the size
//! limit. `BANRYE_BASELINE` names another binary, to run side by side.

use anyhow::{Result, ensure};
use banrye::internal::measure::faults;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const BANRYE: &str = env!("CARGO_BIN_EXE_banrye");
const REFERENCES: [(&str, &str); 2] = [("2206", "right.c"), ("13460", "right.cpp")];

/// An edit of 2206's reference that only a large board shows.
struct LargeFault {
    name: &'static str,
    edits: &'static [(&'static str, &'static str)],
}

const LARGE_FAULTS: [LargeFault; 4] = [
    LargeFault {
        name: "a 16-bit distance",
        edits: &[(
            "length[2000000], queue[2000000];",
            "queue[2000000]; unsigned short length[2000000];",
        )],
    },
    LargeFault {
        name: "an infinity of 100,000",
        edits: &[(
            "|| length[next])",
            "|| length[next] || length[state] + 1 >= 100000)",
        )],
    },
    LargeFault {
        name: "a ring queue of 1,024",
        edits: &[
            ("[head++]", "[head++ % 1024]"),
            ("[tail++]", "[tail++ % 1024]"),
        ],
    },
    LargeFault {
        name: "no row 1000",
        edits: &[(
            "beside[way] < 0 ||",
            "beside[way] < 0 || beside[way] / cols >= 999 ||",
        )],
    },
];

/// Whether a default run finds a wrong answer.
fn is_caught(binary: &Path, folder: &Path, name: &str, subject: &[String]) -> Result<bool> {
    let findings = tempfile::tempdir()?;
    let output = Command::new(binary)
        .env("BANRYE_NO_FIX", "1")
        .arg("stress")
        .arg(folder)
        .args(subject)
        .args(["--seed", "1", "--json", "--no-sanitize", "--out"])
        .arg(findings.path())
        .output()?;
    let report: Value = serde_json::from_slice(&output.stdout)?;
    ensure!(report["error"].is_null(), "{name}: {}", report["error"]);
    let finding = &report["findings"][0];
    eprintln!(
        "{name}: {} after {} cases",
        finding["verdict"], report["cases"]
    );
    Ok(finding["verdict"] == "WA")
}

/// A fault's name, and the words that make it the subject.
type Subject = (&'static str, Vec<String>);

/// Prints a row for each binary. They take turns on each subject.
fn measure(title: &str, folder: &Path, subjects: &[Subject]) -> Result<()> {
    let mut binaries = vec![("banrye", PathBuf::from(BANRYE), Vec::new())];
    if let Some(path) = std::env::var_os("BANRYE_BASELINE") {
        binaries.push(("baseline", path.into(), Vec::new()));
    }
    for (name, words) in subjects {
        for (_, binary, missed) in &mut binaries {
            if !is_caught(binary, folder, name, words)? {
                missed.push(*name);
            }
        }
    }
    for (binary, _, missed) in binaries {
        let (all, names) = (subjects.len(), missed.join(", "));
        let caught = all - missed.len();
        println!("| {title} | {binary} | {caught} of {all} | {names} |");
    }
    Ok(())
}

fn write_folder(folder: &Path, id: &str, reference: &str) -> Result<()> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    fs::create_dir(folder)?;
    for name in ["generator.py", "validator.py"] {
        let source = checkout.join("benches/folders").join(id).join(name);
        fs::copy(source, folder.join(name))?;
    }
    let submissions = checkout.join("reference/submissions").join(id);
    let correct = folder.join(reference.replace("right", "correct"));
    fs::copy(submissions.join(reference), correct)?;
    Ok(())
}

fn catalogued(id: &str) -> Result<Vec<Subject>> {
    let mut subjects = Vec::new();
    for fault in faults().into_iter().filter(|fault| fault.problem() == id) {
        let command = shlex::try_join([BANRYE, "solve", id, "--solver", fault.name()])?;
        subjects.push((fault.name(), vec!["--cmd".into(), command]));
    }
    Ok(subjects)
}

/// Writes each beside the folder of 2206.
fn large(folder: &Path) -> Result<Vec<Subject>> {
    let mut subjects = Vec::new();
    for (index, LargeFault { name, edits }) in LARGE_FAULTS.into_iter().enumerate() {
        let mut source = fs::read_to_string(folder.join("correct.c"))?;
        for (old, new) in edits {
            ensure!(source.contains(old), "{old} is not in the reference");
            source = source.replace(old, new);
        }
        let file = folder.with_file_name(format!("faulty{index}.c"));
        fs::write(&file, source)?;
        subjects.push((name, vec![file.display().to_string()]));
    }
    Ok(subjects)
}

fn main() -> Result<()> {
    let arguments = std::env::args().skip(1);
    let words = Vec::from_iter(arguments.filter(|word| !word.starts_with('-')));
    let is_wanted = |row: &str| words.is_empty() || words.iter().any(|word| word == row);
    let root = tempfile::tempdir()?;
    println!("| faults | binary | caught | missed |\n|---|---|---|---|");
    for (id, reference) in REFERENCES {
        let folder = root.path().join(id);
        write_folder(&folder, id, reference)?;
        if is_wanted(id) {
            measure(&format!("{id}, catalogued"), &folder, &catalogued(id)?)?;
        }
    }
    if is_wanted("large") {
        let folder = root.path().join("2206");
        measure("2206, at the size limit", &folder, &large(&folder)?)?;
    }
    Ok(())
}
