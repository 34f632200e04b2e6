//! The progress bar, which draws only if stderr is a terminal.

use crate::engine::Phase;
use crate::lock;
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::Mutex;
use std::time::Duration;

struct State {
    phase: Phase,
    /// Where the search stood when another phase took over the bar.
    searched: u64,
    expected: Option<usize>,
}

pub struct Progress {
    bar: ProgressBar,
    noun: &'static str,
    state: Mutex<State>,
}

impl Progress {
    pub fn new(noun: &'static str) -> Self {
        Self {
            bar: ProgressBar::no_length(),
            noun,
            state: Mutex::new(State {
                phase: Phase::Building,
                searched: 0,
                expected: None,
            }),
        }
    }

    /// The search will take at least this many cases.
    pub fn expect(&self, cases: Option<usize>) {
        lock(&self.state).expected = cases;
    }

    pub fn begin(&self, phase: Phase) {
        if self.bar.is_hidden() {
            return;
        }
        let mut state = lock(&self.state);
        if std::mem::replace(&mut state.phase, phase) == Phase::Searching {
            state.searched = self.bar.position();
        }
        let template = match phase {
            Phase::Building => "{spinner} building".to_owned(),
            Phase::Searching if state.expected.is_some() => {
                format!(
                    "{{spinner}} searching [{{bar:24}}] {{human_pos}} {}s",
                    self.noun
                )
            }
            Phase::Searching => format!("{{spinner}} searching: {{human_pos}} {}s", self.noun),
            Phase::Confirming => "{spinner} confirming a failure in a fresh process".to_owned(),
            Phase::Shrinking => "{spinner} shrinking: {human_pos} runs".to_owned(),
            Phase::Diagnosing => "{spinner} looking for the cause: {human_pos} probes".to_owned(),
        };
        if let Ok(style) = ProgressStyle::with_template(&format!("{template}, {{elapsed}}")) {
            self.bar.set_style(style.progress_chars("=> "));
        }
        self.bar.set_length(state.expected.unwrap_or(0) as u64);
        self.bar.set_position(if phase == Phase::Searching {
            state.searched
        } else {
            0
        });
        self.bar.enable_steady_tick(Duration::from_millis(100));
    }

    pub fn step(&self) {
        self.bar.inc(1);
    }

    /// Hides the bar while `print` runs.
    pub fn around(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.finish();
    }
}
