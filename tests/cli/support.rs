use serde_json::Value;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub const BANRYE: &str = env!("CARGO_BIN_EXE_banrye");

/// Skips the test if a tool is missing, except under `CI=true`.
macro_rules! needs {
    ($($tool:expr),+) => {
        if !crate::support::has_tools(&[$($tool),+]) {
            return;
        }
    };
}

pub fn has_tools(tools: &[&str]) -> bool {
    let Some(missing) = tools.iter().find(|tool| which::which(tool).is_err()) else {
        return true;
    };
    assert!(
        std::env::var("CI").as_deref() != Ok("true"),
        "{missing} is not installed"
    );
    // Written past the test harness, which would hide it.
    _ = writeln!(
        std::io::stderr(),
        "skipping a test: {missing} is not installed"
    );
    false
}

/// For a test that needs only a few ordinary boards: no search for telling ones, no build with
/// sanitizers, and one warm runner.
const FEW_BOARDS: &str = "--family corpus --max-side 9 --no-sanitize -j 1";

/// PATH, led by a `python3` that starts quickly. A version manager's stand-in, or a full
/// site-packages, can take several times as long as a test's whole program.
static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = bare_python()
        .into_iter()
        .chain(std::env::split_paths(&path));
    std::env::join_paths(folders).unwrap()
});

/// The `bin` of an empty virtual environment. It is of the last Python on PATH that is new enough:
/// that is the system's own, which is better optimized than one that a user has built.
fn bare_python() -> Option<PathBuf> {
    const MAKE: &str = "import sys, venv; assert sys.version_info >= (3, 9); \
        venv.create(sys.argv[1], clear=True, symlinks=True)";
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bare-python");
    // Some test runners give each test a process.
    let turn = fs::File::open(env!("CARGO_TARGET_TMPDIR")).ok()?;
    turn.lock().ok()?;
    let makes_it = |python: &PathBuf| {
        let output = Command::new(python)
            .args(["-c", MAKE])
            .arg(&folder)
            .output();
        output.is_ok_and(|output| output.status.success())
    };
    let pythons: Vec<_> = which::which_all("python3").ok()?.collect();
    let is_made = folder.join("bin/python3").exists() || pythons.iter().rev().any(makes_it);
    is_made.then(|| folder.join("bin"))
}

/// Edits for fixtures, which fail the test if a sample has changed so that they no longer apply.
pub trait Fixture: AsRef<str> {
    #[track_caller]
    fn replaced(&self, old: impl ToString, new: &str) -> String {
        self.holding(&old.to_string())
            .replace(&old.to_string(), new)
    }

    #[track_caller]
    fn replaced_once(&self, old: impl ToString, new: &str) -> String {
        self.holding(&old.to_string())
            .replacen(&old.to_string(), new, 1)
    }

    #[track_caller]
    fn holding(&self, part: &str) -> &str {
        let text = self.as_ref();
        assert!(
            text.contains(part),
            "{part:?} is not in the fixture:\n{text}"
        );
        text
    }
}

impl Fixture for str {}

pub fn submission(name: &str) -> String {
    fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("reference/submissions")
            .join(name),
    )
    .unwrap()
}

/// The right C program for 2206, with `code` run first in `main`, after the board's size is read.
pub fn c_program(code: &str) -> String {
    let includes = "#include <signal.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include <unistd.h>\n";
    includes.to_owned()
        + &submission("2206/right.c").replaced_once(
            "    for (int cell",
            &format!("    {code}\n    for (int cell"),
        )
}

/// The right Python program for 2206, with its last line replaced by `ending`.
pub fn python_program(ending: &str) -> String {
    submission("2206/right.py").replaced("print(shortest(sys.stdin.read().split()[2:]))", ending)
}

/// The words of [`Desk::stress_briefly`].
pub fn briefly(words: &str) -> String {
    format!("stress 2206 {words} {FEW_BOARDS}")
}

pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "gave up waiting until {what}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("banrye prints UTF-8");
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Looks in both streams, ignoring how lines were wrapped.
    pub fn mentions(&self, words: &str) -> bool {
        let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        flat(&format!("{} {}", self.stdout, self.stderr)).contains(&flat(words))
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.mentions(words),
            "{words:?} is not in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn omits(self, words: &str) -> Self {
        assert!(
            !self.mentions(words),
            "{words:?} is in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// The words of the command that it printed to repeat its finding.
    #[track_caller]
    pub fn reproduction(&self) -> &str {
        let words = self
            .stdout
            .lines()
            .find_map(|line| line.strip_prefix("reproduce  banrye "));
        words.unwrap_or_else(|| panic!("no command is in:\n{}", self.stdout))
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The only finding of a `--json` run.
    #[track_caller]
    pub fn finding(self) -> Value {
        let findings = self.exits(1).json()["findings"].take();
        assert_eq!(findings.as_array().unwrap().len(), 1);
        findings[0].clone()
    }
}

/// An empty folder to work in.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::create_dir(desk.path("tmp")).unwrap();
        desk
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write(name, contents);
        desk
    }

    pub fn of(files: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        for (name, contents) in files {
            desk.write(name, contents);
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn make_executable(&self, name: &str) {
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn input_of(&self, finding: &Value) -> String {
        self.read(finding["input"].as_str().unwrap())
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn command_for(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
            .env(
                "BANRYE_CACHE",
                Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
            )
            .env("TMPDIR", self.path("tmp"))
            .env("PATH", &*PATH)
            // The tests themselves run side by side, and each worker has warm runners to start.
            .env("BANRYE_JOBS", "1")
            .env("BANRYE_NO_FIX", "1");
        for name in ["BANRYE_PROBLEMS", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    /// banrye with these words, split as a shell would.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.command_for(BANRYE);
        command.args(shlex::split(words).unwrap());
        command
    }

    pub fn run(&self, words: &str) -> Run {
        self.command(words).output().unwrap().into()
    }

    /// `stress 2206` with these words, on a [few boards](FEW_BOARDS).
    pub fn stress_briefly(&self, words: &str) -> Run {
        self.run(&briefly(words))
    }

    /// banrye with these words, and with the variable `VARIANT` set. A program that reads it can
    /// stand for several, and be built once.
    pub fn run_variant(&self, variant: &str, words: &str) -> Run {
        let mut command = self.command(words);
        command.env("VARIANT", variant).output().unwrap().into()
    }

    /// banrye with these words, after a shell has run `setup`.
    pub fn run_in_shell(&self, setup: &str, words: &str) -> Run {
        let script = format!("{setup}; banrye() {{ \"$0\" \"$@\"; }}; banrye {words}");
        self.command_for("bash")
            .args(["-c", &script, BANRYE])
            .output()
            .unwrap()
            .into()
    }

    /// Live processes whose working folder is, or was, one of this desk's scratch folders.
    pub fn processes(&self) -> usize {
        let folder = |entry: fs::DirEntry| fs::read_link(entry.path().join("cwd")).ok();
        fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(folder)
            .filter(|cwd| cwd.starts_with(self.path("tmp")))
            .count()
    }
}
