//! From a C++ finding to its fix, and how fast mutants run, against plain builds.

use super::runners::{Bench, output_of};
use super::{median, row};
use anyhow::{Context, Result};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

const FORMAT: &str = "n; a[n]; 1 <= n <= 2e5; -1e9 <= a <= 1e9";
/// The greatest sum of a run, and the length of the longest rising subsequence.
const RIGHT: &str = r#"#include <bits/stdc++.h>
using namespace std;
#define rep(i, n) for (int i = 0; i < (int)(n); i++)
typedef long long ll;
int main() {
    ios::sync_with_stdio(false);
    int n;
    cin >> n;
    vector<ll> a(n), sums(n + 1), ends;
    rep(i, n) cin >> a[i];
    rep(i, n) sums[i + 1] = sums[i] + a[i];
    ll best = a[0], least = 0;
    for (int i = 1; i <= n; i++) {
        best = max(best, sums[i] - least);
        least = min(least, sums[i]);
    }
    for (ll x : a) {
        auto place = lower_bound(ends.begin(), ends.end(), x);
        if (place == ends.end()) ends.push_back(x);
        else *place = x;
    }
    cout << best << " " << ends.size() << "\n";
}
"#;
const FAULTS: [(&str, &str); 5] = [
    ("i <= n", "i < n"),
    ("lower_bound", "upper_bound"),
    ("least = 0", "least = 1"),
    ("min(least, sums[i])", "min(least, sums[i - 1])"),
    ("sums[i] - least", "sums[i] + least"),
];
/// No edit mends this, so every mutant is run.
const LOST_LINE: (&str, &str) = ("        else *place = x;\n", "");

struct Timed {
    /// From the finding's last line to the line about its fix.
    seconds: f64,
    /// That line.
    said: String,
    plain_build: f64,
}

fn time_fix(bench: &Bench, (right, wrong): (&str, &str), seed: usize) -> Result<Timed> {
    let source = format!("{}// {seed}\n", RIGHT.replace(right, wrong));
    fs::write(bench.path().join("faulty.cpp"), source)?;
    let words = format!(
        "stress faulty.cpp --reference sound.cpp --seed {seed} --out fixes-{seed} --format"
    );
    let mut command = bench.banrye(&words);
    let command = command.arg(FORMAT).env_remove("BANRYE_NO_FIX");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let (mut found, mut result) = (Instant::now(), None);
    for line in BufReader::new(child.stdout.take().context("no pipe")?).lines() {
        let line = line?;
        if line.starts_with("reproduce") {
            found = Instant::now();
        } else if line.starts_with("fix ") || line.starts_with("no fix ") {
            result = Some((found.elapsed().as_secs_f64(), line));
        }
    }
    child.wait()?;
    let (seconds, said) = result.with_context(|| format!("no edit was tried for {wrong:?}"))?;
    let started = Instant::now();
    output_of(
        Command::new("g++")
            .args(["-O2", "-o", "faulty", "faulty.cpp"])
            .current_dir(bench.path()),
    )?;
    let plain_build = started.elapsed().as_secs_f64();
    Ok(Timed {
        seconds,
        said,
        plain_build,
    })
}

pub fn measure() -> Result<()> {
    let bench = Bench::new()?;
    fs::write(bench.path().join("sound.cpp"), RIGHT)?;
    // The headers are precompiled in the background, once.
    for seed in [100, 101] {
        time_fix(&bench, FAULTS[0], seed)?;
    }
    let runs = (0..)
        .zip(FAULTS)
        .map(|(seed, fault)| time_fix(&bench, fault, seed));
    let runs: Vec<_> = runs.collect::<Result<_>>()?;
    let or_never = |run: &Timed| {
        if run.said.starts_with("fix") {
            run.seconds
        } else {
            f64::INFINITY
        }
    };
    let ours = median(runs.iter().map(or_never).collect());
    let build = median(runs.iter().map(|run| run.plain_build).collect());
    row(
        "a C++ finding to its tested fix, against `g++ -O2`",
        &format!("{ours:.2} s"),
        &format!("{build:.2} s"),
        &format!("{:.2}x the time", ours / build),
    );
    let all = time_fix(&bench, LOST_LINE, 9)?;
    let digits: String = all.said.chars().filter(char::is_ascii_digit).collect();
    let rate = digits.parse::<f64>()? / all.seconds;
    row(
        "C++ mutants, with their one build, against a `g++ -O2` for each",
        &format!("{rate:.0}/s"),
        &format!("{:.2}/s", 1.0 / build),
        &format!("{:.0}x", rate * build),
    );
    Ok(())
}
