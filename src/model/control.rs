//! The user's end of a job: a way to stop it, and a way to be told things.

use super::{Clock, lock};
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

/// A wait this long is worth telling the user of.
pub const LONG_WAIT: Duration = Duration::from_millis(1500);

/// A token that long work polls, to learn that its result is no longer wanted.
#[derive(Clone)]
pub struct Cancel(Arc<dyn Fn() -> bool + Send + Sync>);

impl Default for Cancel {
    fn default() -> Self {
        Self::never()
    }
}

impl Cancel {
    pub fn never() -> Self {
        Self::when(|| false)
    }

    pub fn when(is_requested: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(is_requested))
    }

    /// A token that is also cancelled for a second reason.
    pub fn or_when(&self, is_requested: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let first = self.clone();
        Self::when(move || first.is_requested() || is_requested())
    }

    /// A token that is also cancelled once `time` has passed.
    pub fn or_after(&self, time: Duration) -> Self {
        let started = Instant::now();
        self.or_when(move || started.elapsed() > time)
    }

    /// A token that ignores this one for `time`, so that a last short step can finish.
    pub fn with_grace(&self, time: Duration) -> Self {
        let started = Instant::now();
        let inner = self.clone();
        Self::when(move || inner.is_requested() && started.elapsed() > time)
    }

    pub fn is_requested(&self) -> bool {
        self.0()
    }

    /// An error if it is cancelled, for work that has no partial result.
    pub fn check(&self) -> Result<()> {
        if self.is_requested() {
            bail!("interrupted");
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Worth knowing now.
    Note(String),
    /// Qualifies the result, and is shown with it.
    Warning(String),
    /// What a long wait is for.
    Waiting(String),
}

/// Handed to everything that may take long or have something to say.
#[derive(Clone)]
pub struct Control {
    pub cancel: Cancel,
    pub clock: Clock,
    /// Its result must be the same on any machine, so work is bounded by counts and never by the clock.
    pub is_repeatable: bool,
    listener: Arc<dyn Fn(&Notice) + Send + Sync>,
    /// Each notice is given once.
    given: Arc<Mutex<Vec<Notice>>>,
    /// What has been warned of, in whatever words.
    topics: Arc<Mutex<BTreeSet<&'static str>>>,
}

impl Control {
    pub fn new(cancel: Cancel, listener: impl Fn(&Notice) + Send + Sync + 'static) -> Self {
        Self {
            cancel,
            clock: Clock::real(),
            is_repeatable: false,
            listener: Arc::new(listener),
            given: Arc::default(),
            topics: Arc::default(),
        }
    }

    /// For work that nobody watches or stops.
    pub fn unattended() -> Self {
        Self::new(Cancel::never(), |_| {})
    }

    pub fn is_interrupted(&self) -> bool {
        self.cancel.is_requested()
    }

    pub fn note(&self, text: impl Into<String>) {
        self.give(Notice::Note(text.into()));
    }

    pub fn warn(&self, text: impl Into<String>) {
        self.give(Notice::Warning(text.into()));
    }

    /// Whether a topic comes up for the first time since the warnings were last taken.
    pub fn is_first_of(&self, topic: &'static str) -> bool {
        lock(&self.topics).insert(topic)
    }

    /// Not remembered, since the same wait can come again.
    pub fn waiting(&self, text: impl Into<String>) {
        (self.listener)(&Notice::Waiting(text.into()));
    }

    /// Tells of `activity` if the guard is still held after a long wait.
    pub fn busy(&self, activity: &'static str) -> impl Sized + use<> {
        let (guard, dropped) = mpsc::channel::<()>();
        let control = self.clone();
        std::thread::spawn(move || {
            if dropped.recv_timeout(LONG_WAIT) == Err(mpsc::RecvTimeoutError::Timeout) {
                control.waiting(activity);
            }
        });
        guard
    }

    /// The same listener under another token.
    pub fn cancelled_by(&self, cancel: Cancel) -> Self {
        Self {
            cancel,
            ..self.clone()
        }
    }

    /// The same token, with nobody listening.
    pub fn muted(&self) -> Self {
        Self {
            clock: self.clock.clone(),
            ..Self::new(self.cancel.clone(), |_| {})
        }
    }

    /// The warnings since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        lock(&self.topics).clear();
        let mut warnings = Vec::new();
        lock(&self.given).retain(|notice| match notice {
            Notice::Warning(text) => {
                warnings.push(text.clone());
                false
            }
            _ => true,
        });
        warnings
    }

    fn give(&self, notice: Notice) {
        let mut given = lock(&self.given);
        if !given.contains(&notice) {
            (self.listener)(&notice);
            given.push(notice);
        }
    }
}
