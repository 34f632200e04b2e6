//! A problem laid out as files, and what can be checked of it without banrye.

use crate::problem::Problem;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// The judge's limit. A proof must keep a slow program busy for twice as long.
pub const TIME_LIMIT: &str = "500ms";
const LIMITS: &str = "#include <sys/resource.h>
__attribute__((constructor)) static void set_limits(void) {
    setrlimit(RLIMIT_CPU, &(struct rlimit){1, 1});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_STACK, &(struct rlimit){1 << 28, 1 << 28});
}
";

pub struct Folder<'a> {
    problem: &'a Problem,
    root: TempDir,
    validator: PathBuf,
    right: PathBuf,
}

impl<'a> Folder<'a> {
    pub fn new(problem: &'a Problem) -> Result<Self> {
        let root = tempfile::tempdir()?;
        for name in ["parts", "samples", "built"] {
            fs::create_dir(root.path().join(name))?;
        }
        let parts = root.path().join("parts");
        fs::write(parts.join("format.txt"), &problem.format)?;
        fs::write(parts.join("validator.c"), &problem.validator)?;
        fs::write(parts.join("right.c"), &problem.right)?;
        let folder = Folder {
            problem,
            validator: build(root.path(), "validator", &problem.validator)?,
            right: build(root.path(), "right", &problem.right)?,
            root,
        };
        for (index, sample) in problem.samples.iter().enumerate() {
            let input = folder.sample(index);
            fs::write(&input, sample)?;
            fs::write(input.with_extension("out"), folder.answer(&input)?)?;
        }
        Ok(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn sample(&self, index: usize) -> PathBuf {
        self.path(&format!("samples/{}.in", index + 1))
    }

    pub fn is_valid(&self, input: &Path) -> Result<bool> {
        Ok(run(&self.validator, input)?.is_some())
    }

    fn answer(&self, input: &Path) -> Result<String> {
        ensure!(self.is_valid(input)?, "the validator refuses an input");
        run(&self.right, input)?.context("the reference fails")
    }

    fn passes(&self, program: &Path, input: &Path) -> Result<bool> {
        Ok(run(program, input)? == Some(self.answer(input)?))
    }

    /// Every subject passes the samples. Each proof fails its own, and no right one.
    pub fn check_proofs(&self) -> Result<()> {
        let mut right_ones = Vec::new();
        for (index, subject) in self.problem.subjects.iter().enumerate() {
            let why = &subject.why;
            let program = build(self.root.path(), &index.to_string(), &subject.source)?;
            for sample in 0..self.problem.samples.len() {
                let passes = self.passes(&program, &self.sample(sample))?;
                ensure!(passes, "\"{why}\" fails sample {}", sample + 1);
            }
            let Some(proof) = &subject.proof else {
                right_ones.push(program);
                continue;
            };
            let prover = build(self.root.path(), "proof", proof)?;
            let input = self.path("built/proof.in");
            fs::write(&input, Command::new(prover).output()?.stdout)?;
            let passes = self.passes(&program, &input).context(why.clone())?;
            ensure!(!passes, "\"{why}\" passes its proof");
            for right in &right_ones {
                let passes = self.passes(right, &input)?;
                ensure!(passes, "a right program fails the proof of \"{why}\"");
            }
        }
        Ok(())
    }
}

fn build(root: &Path, name: &str, source: &str) -> Result<PathBuf> {
    let program = root.join("built").join(name);
    let file = program.with_extension("c");
    fs::write(&file, format!("{LIMITS}{source}"))?;
    let mut gcc = Command::new("gcc");
    gcc.args(["-O2", "-w", "-o"]).args([&program, &file]);
    let built = gcc.arg("-lm").output().context("gcc did not start")?;
    let errors = String::from_utf8_lossy(&built.stderr);
    ensure!(built.status.success(), "{errors}");
    Ok(program)
}

/// What a program prints, if it ends well and in time.
fn run(program: &Path, input: &Path) -> Result<Option<String>> {
    let mut command = Command::new(program);
    command.stdin(File::open(input)?).stderr(Stdio::null());
    let output = command.output()?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    Ok(output.status.success().then_some(text))
}
