//! Keeps the user company during a job: a progress bar if stderr is a
//! terminal, and a note now and then during a long wait if it is not.

use super::print;
use crate::engine::Phase;
use crate::model::{LONG_WAIT, Notice, lock, text};
use crate::repair::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Notes about the same long wait are at least this far apart.
const BETWEEN_WAITS: Duration = Duration::from_secs(5);

struct State {
    phase: Phase,
    /// Where the search stood when another phase took over the bar.
    searched: u64,
    expected: Option<usize>,
    /// When each wait was last told of.
    last_waits: HashMap<String, Instant>,
    /// When to say next, in a pipe, that the work goes on.
    next_heartbeat: Instant,
}

pub struct Terminal {
    pub(super) is_json: bool,
    bar: ProgressBar,
    state: Mutex<State>,
}

impl Terminal {
    pub fn new(is_json: bool) -> Self {
        let state = State {
            phase: Phase::Building,
            searched: 0,
            expected: None,
            last_waits: HashMap::new(),
            next_heartbeat: Instant::now() + LONG_WAIT,
        };
        Self {
            is_json,
            bar: ProgressBar::no_length(),
            state: Mutex::new(state),
        }
    }

    /// The search will take this many cases.
    pub fn expect_cases(&self, cases: Option<usize>) {
        lock(&self.state).expected = cases;
    }

    pub fn hear(&self, notice: &Notice) {
        match notice {
            Notice::Note(text) => self.note(text),
            Notice::Waiting(text) => {
                let last_waits = &mut lock(&self.state).last_waits;
                if last_waits
                    .get(text)
                    .is_none_or(|last| last.elapsed() > BETWEEN_WAITS)
                {
                    last_waits.insert(text.clone(), Instant::now());
                    self.note(text);
                }
            }
            // Kept for the summary.
            Notice::Warning(_) => {}
        }
    }

    pub(super) fn note(&self, text: &str) {
        self.bar.suspend(|| print::note(text));
    }

    /// Prints styled text, unless stdout is kept for JSON.
    pub(super) fn say(&self, text: &str) {
        if !self.is_json {
            self.bar.suspend(|| print::styled(text));
        }
    }

    pub fn remark(&self, text: &str) {
        self.say(&text::escape(text));
    }

    pub(super) fn begin(&self, phase: Phase, noun: &str) {
        let mut state = lock(&self.state);
        if std::mem::replace(&mut state.phase, phase) == Phase::Searching {
            state.searched = self.bar.position();
        }
        if self.bar.is_hidden() {
            return;
        }
        let activity = match phase {
            Phase::Building => "building".to_owned(),
            Phase::Searching if state.expected.is_some() => {
                format!("searching [{{bar:24}}] {{human_pos}} {noun}s")
            }
            Phase::Searching => format!("searching: {{human_pos}} {noun}s"),
            Phase::Confirming => "confirming a failure in a fresh process".to_owned(),
            Phase::Shrinking => "shrinking: {human_pos} runs".to_owned(),
            Phase::Diagnosing => "looking for the cause".to_owned(),
        };
        self.show(&activity);
        if self.bar.is_finished() {
            self.bar.reset();
        }
        self.bar.set_length(state.expected.unwrap_or(0) as u64);
        self.bar.set_position(if phase == Phase::Searching {
            state.searched
        } else {
            0
        });
        self.bar.enable_steady_tick(Duration::from_millis(100));
    }

    pub fn repairing(&self, progress: Progress) {
        let activity = match progress {
            _ if self.bar.is_hidden() => return,
            Progress::Building => "looking for a fix: building edits",
            Progress::Trying(done, all) => {
                self.bar.set_length(all as u64);
                self.bar.set_position(done as u64);
                "looking for a fix [{bar:24}] {human_pos} edits"
            }
            Progress::Testing => "looking for a fix: testing one",
        };
        self.show(activity);
    }

    fn show(&self, activity: &str) {
        if let Ok(style) =
            ProgressStyle::with_template(&format!("{{spinner}} {activity}, {{elapsed}}"))
        {
            self.bar.set_style(style.progress_chars("=> "));
        }
    }

    pub(super) fn step(&self) {
        self.bar.inc(1);
        if !self.bar.is_hidden() {
            return;
        }
        let mut state = lock(&self.state);
        if Instant::now() >= state.next_heartbeat {
            state.next_heartbeat = Instant::now() + BETWEEN_WAITS;
            self.note(if state.phase == Phase::Shrinking {
                "still shrinking"
            } else {
                "still searching"
            });
        }
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}
