//! Does a language's build steps, through the cache.

use super::cache::Cache;
use super::dependencies::{Dependencies, digest_of};
use super::detached;
use super::workspace::{Watch, Workspace};
use crate::lang::{Builder, CompileError, Step, TOOL_WORDS};
use crate::model::{Control, End, Limits, MEGABYTE, Outcome, files, text};
use crate::sys;
use anyhow::{Context, Result};
use std::cell::RefCell;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

pub(super) const TOOL_TIME: Duration = Duration::from_secs(300);
pub(super) const TOOL_MEMORY: u64 = 8192 * MEGABYTE;
pub(super) const TOOL_OUTPUT: u64 = 16 * MEGABYTE;
const SHOWN_COMPILER_LINES: usize = 40;

pub struct CachedBuilder<'a> {
    cache: &'a Cache,
    control: &'a Control,
    /// Files that the user's flags name.
    named_files: &'a [PathBuf],
    /// The entries that it has handed out.
    used: RefCell<Vec<PathBuf>>,
}

/// Where a step's result is, or belongs.
struct Slot {
    entry: PathBuf,
    is_built: bool,
}

impl Builder for CachedBuilder<'_> {
    fn build_any(&self, steps: &[Step]) -> Result<(usize, PathBuf)> {
        let (index, entry) = self.find_or_perform(steps)?;
        self.used.borrow_mut().push(entry.clone());
        Ok((index, entry))
    }

    fn run(&self, step: Step) -> Result<String> {
        let mut workspace = Workspace::new(self.cache.root())?;
        Ok(self.run_tool(&step, Vec::new(), &mut workspace)?.stdout)
    }

    fn keep(&self, file: &Path, name: &str) -> Result<PathBuf> {
        let entry = self.cache.entry(&[name.as_bytes(), &fs::read(file)?]);
        if !self.cache.claim(&entry) {
            let draft = tempfile::tempdir_in(self.cache.root())?;
            fs::copy(file, draft.path().join(name))?;
            self.cache.store(draft.path(), &entry)?;
        }
        Ok(entry)
    }
}

impl<'a> CachedBuilder<'a> {
    pub fn new(cache: &'a Cache, control: &'a Control, named_files: &'a [PathBuf]) -> Self {
        Self {
            cache,
            control,
            named_files,
            used: RefCell::default(),
        }
    }

    /// The user's files that its compilers have read, in this run or an earlier one.
    pub fn files_read(&self) -> Vec<PathBuf> {
        let used = self.used.borrow();
        let records = used.iter().map(|entry| Dependencies::of_entry(entry));
        records.flat_map(Dependencies::own_files).collect()
    }

    fn find_or_perform(&self, steps: &[Step]) -> Result<(usize, PathBuf)> {
        // A step's key covers the steps before it, so finding it built proves that those failed.
        let slots: Vec<_> = (1..=steps.len())
            .map(|count| self.slot(&steps[..count]))
            .collect();
        if let Some(index) = slots.iter().position(|slot| slot.is_built) {
            return Ok((index, slots[index].entry.clone()));
        }
        let mut first_error = None;
        for (index, (step, slot)) in steps.iter().zip(slots).enumerate() {
            match self.perform(step, &slot.entry) {
                Ok(()) => {
                    self.prepare_shortcut(step);
                    return Ok((index, slot.entry));
                }
                Err(error) if error.is::<CompileError>() => _ = first_error.get_or_insert(error),
                Err(error) => return Err(error),
            }
        }
        Err(first_error.context("there is no way to build it")?)
    }

    /// The same steps have a numbered slot for each version of the headers that they read.
    fn slot(&self, steps: &[Step]) -> Slot {
        let named: Vec<_> = self
            .named_files
            .iter()
            .filter_map(|path| digest_of(path))
            .collect();
        let mut ingredients: Vec<&[u8]> = named.iter().map(String::as_bytes).collect();
        for step in steps {
            ingredients
                .extend([&step.tool_identity, &step.file_name, &step.text].map(String::as_bytes));
            let words = step.launch.iter().flat_map(|launch| &launch.words);
            ingredients.extend(words.map(|word: &OsString| word.as_encoded_bytes()));
            for neighbour in &step.neighbours {
                let name = neighbour.name.as_os_str();
                ingredients.extend([name.as_encoded_bytes(), neighbour.text.as_bytes()]);
            }
            // Some of these come from the shell's variables.
            let folders = step.header_search.iter().flat_map(|search| &search.own);
            ingredients.extend(folders.map(|folder| folder.as_os_str().as_encoded_bytes()));
        }
        let mut version = 0_u32;
        loop {
            let entry = self
                .cache
                .entry(&[&ingredients[..], &[&version.to_le_bytes()]].concat());
            if !entry.exists() || Dependencies::of_entry(&entry).are_current() {
                return Slot {
                    is_built: self.cache.claim(&entry),
                    entry,
                };
            }
            version += 1;
        }
    }

    /// The entry of the step's shortcut, if that is ready.
    fn ready_shortcut(&self, step: &Step) -> Option<PathBuf> {
        let slot = self.slot(std::slice::from_ref(&step.shortcut.as_ref()?.step));
        slot.is_built.then_some(slot.entry)
    }

    /// Has a shortcut made for next time, now that its step is known to be one that is used.
    fn prepare_shortcut(&self, step: &Step) {
        if let Some(shortcut) = step.shortcut.as_ref().filter(|_| self.cache.is_lasting())
            && self.ready_shortcut(step).is_none()
            && let Err(error) = detached::start(&shortcut.step, self.cache)
        {
            tracing::debug!("no build could be started in the background: {error:#}");
        }
    }

    fn perform(&self, step: &Step, entry: &Path) -> Result<()> {
        let started = SystemTime::now();
        let mut workspace = Workspace::new(self.cache.root())?;
        let draft = workspace.scratch().to_owned();
        files::write_with_folders(&draft.join(&step.file_name), &step.text)?;
        for neighbour in &step.neighbours {
            files::write_with_folders(&draft.join(&neighbour.name), &neighbour.text)?;
        }
        if step.links_stdin {
            sys::link_stdin(&draft)?;
        }
        let shortcut = self.ready_shortcut(step);
        let words = step.shortcut.as_ref().zip(shortcut.as_deref());
        let words = words.map(|(shortcut, entry)| (shortcut.words)(entry));
        let outcome = self.run_tool(step, words.unwrap_or_default(), &mut workspace)?;
        if step.keeps_words {
            fs::write(draft.join(TOOL_WORDS), outcome.stdout + &outcome.stderr)?;
        }
        let search = step.header_search.as_ref();
        let mut dependencies = Dependencies::of_build(&draft, &step.text, search, started)?;
        // A compiler does not list what went into a precompiled header.
        if let Some(entry) = shortcut {
            dependencies.extend(Dependencies::of_entry(&entry));
        }
        dependencies.save(&draft)?;
        self.cache.store(&draft, entry)
    }

    /// Runs the step's tool, if it has one, with some more `words`. It must succeed.
    fn run_tool(
        &self,
        step: &Step,
        words: Vec<OsString>,
        workspace: &mut Workspace,
    ) -> Result<Outcome> {
        self.control.cancel.check()?;
        let Some(launch) = &step.launch else {
            return Ok(Outcome::default());
        };
        tracing::debug!(words = ?launch.words, "building {}", step.shown_name);
        let watch = Watch {
            limits: &Limits::new(TOOL_TIME, TOOL_TIME, TOOL_MEMORY, TOOL_OUTPUT),
            cancel: &self.control.cancel,
            on_long_wait: &|| {
                self.control
                    .waiting(format!("building {}", step.shown_name))
            },
        };
        // A compiler that is stopped leaves its temporary files, so they go where the draft does.
        let launch = launch.clone().env("TMPDIR", workspace.scratch());
        workspace.stderr_at_each_end = TOOL_OUTPUT as usize / 2;
        let outcome = workspace.run(launch.args(words), watch)?;
        self.control.cancel.check()?;
        if outcome.end != End::Finished {
            return Err(compile_error(step, workspace.scratch(), &outcome).into());
        }
        Ok(outcome)
    }
}

/// If this process was started to do a build step, does it and gives its exit status.
pub fn serve_as_builder() -> Option<ExitCode> {
    let step = detached::own_step()?;
    let build = || {
        sys::lower_priority();
        let cache = Cache::open()?;
        // One at a time, so that two runs never make the same thing, nor take every core.
        let turn = sys::folder_lock(cache.root())?;
        turn.lock()?;
        CachedBuilder::new(&cache, &Control::unattended(), &[]).build(step)
    };
    Some(if build().is_ok() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn compile_error(step: &Step, draft: &Path, outcome: &Outcome) -> CompileError {
    // Cargo prints records for programs on stdout.
    let for_people = outcome
        .stdout
        .lines()
        .filter(|line| !line.starts_with("{\""));
    let words = Vec::from_iter(for_people.chain(outcome.stderr.lines())).join("\n");
    let mut words = words.replace(&draft.join("").display().to_string(), "");
    let mut arguments = step.launch.iter().flat_map(|launch| &launch.words);
    if arguments.any(|word| *word == *step.file_name) {
        words = words.replace(&step.file_name, &step.shown_name);
    }
    let mut lines: Vec<_> = words.lines().map(|line| text::clip(line, 300)).collect();
    // Warnings must not push the error out of sight.
    let first_error = lines
        .iter()
        .position(|line| line.contains("error"))
        .unwrap_or(0);
    if first_error > SHOWN_COMPILER_LINES / 2 {
        lines.drain(..first_error);
    }
    lines.truncate(SHOWN_COMPILER_LINES);
    let words = if lines.is_empty() {
        format!("the compiler {}", outcome.end)
    } else {
        lines.join("\n")
    };
    CompileError {
        file: step.shown_name.clone(),
        words,
        lines: lines_named(&outcome.stderr, &step.file_name),
    }
}

/// The lines of `file` that a compiler blames. Its notes name what is only declared elsewhere.
fn lines_named(complaints: &str, file: &str) -> Vec<usize> {
    let is_blame = |line: &&str| {
        !line.contains(": note: ")
            || line.contains("requested here")
            || line.contains("in expansion of")
    };
    let number = |line: &str| line.strip_prefix(file)?.split(':').nth(1)?.parse().ok();
    complaints
        .lines()
        .filter(is_blame)
        .filter_map(number)
        .collect()
}
