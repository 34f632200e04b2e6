//! The whole command against a bare loop that only spawns the same program.

use super::{in_turns, median, row};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const ROUNDS: usize = 3;
const SPAWN_TIME: Duration = Duration::from_millis(1500);
const PEAK_POLL: Duration = Duration::from_millis(20);

pub struct Bench {
    folder: tempfile::TempDir,
    boards: Vec<PathBuf>,
}

pub fn submission(name: &str) -> String {
    format!(
        "{}/reference/submissions/2206/{name}",
        env!("CARGO_MANIFEST_DIR")
    )
}

pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

impl Bench {
    pub fn new() -> Result<Self> {
        let mut bench = Self {
            folder: tempfile::tempdir()?,
            boards: Vec::new(),
        };
        output_of(&mut bench.banrye("gen 2206 --seed 1 --max-side 6 --count 200 --out boards"))?;
        for entry in fs::read_dir(bench.path().join("boards"))? {
            bench.boards.push(entry?.path());
        }
        Ok(bench)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn banrye(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_banrye"));
        command
            .args(words.split(' '))
            .current_dir(self.path())
            .env("BANRYE_NO_FIX", "1")
            .env("BANRYE_CACHE", self.path().join("cache"));
        command
    }

    /// Cases a second, from starting a `--json` command to its exit.
    pub fn rate(command: &mut Command) -> Result<f64> {
        let started = Instant::now();
        let report: serde_json::Value = serde_json::from_str(&output_of(command)?)?;
        let cases = report["cases"]
            .as_f64()
            .context("the report has no count")?;
        Ok(cases / started.elapsed().as_secs_f64())
    }

    fn stress_rate(&self, file: &str, options: &str) -> Result<f64> {
        let words = format!("stress 2206 --seed 1 --max-side 6 --json {options}");
        Self::rate(self.banrye(&words).arg(submission(file)))
    }

    /// The interpreter itself, and not a version manager's stand-in.
    pub fn python() -> Result<String> {
        output_of(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))
    }

    pub fn spawn_rate(&self, words: &[String]) -> Result<f64> {
        let started = Instant::now();
        let mut runs = 0;
        while started.elapsed() < SPAWN_TIME {
            let board = File::open(&self.boards[runs % self.boards.len()])?;
            ensure!(
                Command::new(&words[0])
                    .args(&words[1..])
                    .stdin(board)
                    .stdout(Stdio::null())
                    .status()?
                    .success()
            );
            runs += 1;
        }
        Ok(runs as f64 / started.elapsed().as_secs_f64())
    }

    /// Seconds from the command to a shrunk, diagnosed finding.
    pub fn time_to_finding(&self, file: &Path, seed: usize) -> Result<f64> {
        let findings = tempfile::tempdir_in(self.path())?;
        let started = Instant::now();
        let mut command = self.banrye(&format!("stress 2206 --json --seed {seed} --out"));
        let output = command.arg(findings.path()).arg(file).output()?;
        ensure!(
            String::from_utf8(output.stdout)?.contains(r#""diagnosis":"one-visited""#),
            "{} was not diagnosed",
            file.display()
        );
        Ok(started.elapsed().as_secs_f64())
    }

    /// The peak resident megabytes of banrye itself.
    fn peak_memory(&self, cases: usize) -> Result<f64> {
        let mut command = self.banrye(&format!(
            "stress 2206 --seed 1 --max-side 6 --cases {cases}"
        ));
        let mut child = command
            .arg(submission("right.py"))
            .stdout(Stdio::null())
            .spawn()?;
        let mut kilobytes = 0.0;
        while child.try_wait()?.is_none() {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
            kilobytes = status
                .lines()
                .find_map(|line| {
                    line.strip_prefix("VmHWM:")?
                        .trim_end_matches("kB")
                        .trim()
                        .parse()
                        .ok()
                })
                .unwrap_or(kilobytes);
            std::thread::sleep(PEAK_POLL);
        }
        ensure!(child.wait()?.success());
        Ok(kilobytes / 1024.0)
    }

    /// The three programs as a person would start them: no version manager's stand-in, C++ linked dynamically.
    fn bare_commands(&self) -> Result<[Vec<String>; 3]> {
        let binary = self.path().join("right").display().to_string();
        let classes = self.path().display().to_string();
        output_of(Command::new("g++").args(["-O2", "-o", &binary, &submission("right.cpp")]))?;
        output_of(Command::new("javac").args(["-d", &classes, &submission("right.java")]))?;
        let java = [
            "java",
            "-Xss512m",
            "-XX:+UseSerialGC",
            "-cp",
            &classes,
            "Main",
        ];
        Ok([
            vec![binary],
            vec![Self::python()?, submission("right.py")],
            java.map(String::from).into(),
        ])
    }
}

pub fn compare(name: &str, measure: impl FnMut(usize) -> Result<f64>) -> Result<()> {
    let [ours, baseline] = in_turns(ROUNDS, measure)?;
    row(
        name,
        &format!("{ours:.0}/s"),
        &format!("{baseline:.0}/s"),
        &format!("{:.2}x", ours / baseline),
    );
    Ok(())
}

pub fn measure() -> Result<()> {
    let bench = Bench::new()?;
    let languages = [("C++", "cpp"), ("Python", "py"), ("Java", "java")];
    for ((language, ending), bare) in languages.into_iter().zip(bench.bare_commands()?) {
        let right = format!("right.{ending}");
        let wrong = PathBuf::from(submission(&format!("one_visited.{ending}")));
        // These fill the build cache.
        bench.stress_rate(&right, "--cases 10")?;
        bench.time_to_finding(&wrong, 0)?;

        let against_loop = |options, side| match side {
            0 => bench.stress_rate(&right, options),
            _ => bench.spawn_rate(&bare),
        };
        compare(&format!("{language} against the spawn loop"), |side| {
            against_loop("-j 1 --time 5s", side)
        })?;
        compare(
            &format!("{language} `--cold` against the spawn loop"),
            |side| against_loop("-j 1 --time 3s --cold", side),
        )?;
        compare(&format!("{language}, two jobs against one"), |side| {
            bench.stress_rate(&right, ["-j 2 --time 5s", "-j 1 --time 5s"][side])
        })?;
        let times = (1..=9)
            .map(|seed| bench.time_to_finding(&wrong, seed))
            .collect::<Result<Vec<_>>>()?;
        let worst = times.iter().copied().fold(0.0, f64::max);
        row(
            &format!("{language}, command to diagnosed finding"),
            &format!("{:.2} s", median(times)),
            "",
            &format!("worst {worst:.2} s"),
        );
    }
    let started = Instant::now();
    output_of(bench.banrye("stress 2206").arg(submission("right.cpp")))?;
    row(
        "C++, a whole default run",
        &format!("{:.1} s", started.elapsed().as_secs_f64()),
        "",
        "",
    );
    let many = bench.peak_memory(1_000_000)?;
    let few = bench.peak_memory(100_000)?;
    row(
        "memory, 1,000,000 boards against 100,000",
        &format!("{many:.1} MB"),
        &format!("{few:.1} MB"),
        &format!("{:.2}x", many / few),
    );
    Ok(())
}
