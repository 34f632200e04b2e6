//! How well 2206 and 13460 are searched as plain problem folders: `cargo bench --bench folders`.
//!
//! With `-- large` only the faults that show at the size limit are run.

use anyhow::{Result, ensure};
use banrye::internal::measure::faults;
use serde_json::Value;
use std::fs;
use std::path::Path;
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
fn is_caught(folder: &Path, name: &str, subject: &[&str]) -> Result<bool> {
    let findings = tempfile::tempdir()?;
    let output = Command::new(BANRYE)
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

fn row(measure: &str, results: &[(&str, bool)]) {
    let missed = results.iter().filter(|(_, is_caught)| !is_caught);
    let missed: Vec<_> = missed.map(|&(name, _)| name).collect();
    let caught = results.len() - missed.len();
    println!(
        "| {measure} | {caught} of {} | {} |",
        results.len(),
        missed.join(", ")
    );
}

fn main() -> Result<()> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = tempfile::tempdir()?;
    println!("| faults | caught | missed |\n|---|---|---|");
    for (id, reference) in REFERENCES {
        let folder = root.path().join(id);
        fs::create_dir(&folder)?;
        for name in ["generator.py", "validator.py"] {
            fs::copy(
                checkout.join("benches/folders").join(id).join(name),
                folder.join(name),
            )?;
        }
        let source = checkout
            .join("reference/submissions")
            .join(id)
            .join(reference);
        fs::copy(source, folder.join(reference.replace("right", "correct")))?;
        if std::env::args().any(|word| word == "large") {
            continue;
        }
        let mut results = Vec::new();
        for fault in faults().into_iter().filter(|fault| fault.problem() == id) {
            let command = shlex::try_join([BANRYE, "solve", id, "--solver", fault.name()])?;
            results.push((
                fault.name(),
                is_caught(&folder, fault.name(), &["--cmd", &command])?,
            ));
        }
        row(&format!("{id}, catalogued"), &results);
    }
    let folder = root.path().join("2206");
    let subject = root.path().join("faulty.c");
    let mut results = Vec::new();
    for LargeFault { name, edits } in LARGE_FAULTS {
        let mut source = fs::read_to_string(folder.join("correct.c"))?;
        for (old, new) in edits {
            ensure!(source.contains(old), "{old} is not in the reference");
            source = source.replace(old, new);
        }
        fs::write(&subject, source)?;
        results.push((
            name,
            is_caught(&folder, name, &[&subject.to_string_lossy()])?,
        ));
    }
    row("2206, at the size limit", &results);
    Ok(())
}
