//! Turns a problem's limits into those of one program.

use crate::lang::{Allowance, Language};
use crate::model::text::MAX_DATA_BYTES;
use crate::model::{JudgeLimits, Limits, MEGABYTE, Site};
use std::time::Duration;

/// A subject may print this much more than twice the right output.
const SPARE_OUTPUT: u64 = 2 * MEGABYTE;
/// Where nobody stated a time limit, most judges would refuse the first, and nearly all the second.
const USUAL_TIME: Duration = Duration::from_secs(2);
const MOST_GENEROUS_TIME: Duration = Duration::from_secs(10);
const MOST_GENEROUS_MEMORY_MB: u64 = 1024;
/// A command's memory figure is never below that of the process that starts it.
const LEAST_COMMAND_MEMORY_MB: u64 = 8;

#[derive(Clone, Copy, Debug)]
pub enum LimitPolicy {
    /// A program under test, with the user's exact replacements for the problem's limits.
    Subject {
        judge: JudgeLimits,
        time: Option<Duration>,
        memory_mb: Option<u64>,
    },
    /// A program of the problem's own, whose limits only catch one that is stuck.
    Trusted { judge: JudgeLimits },
}

impl LimitPolicy {
    pub fn resolve(&self, language: Option<&Language>) -> Limits {
        match *self {
            Self::Trusted { judge } => {
                let stated = judge.time.unwrap_or_default();
                let time = stated.saturating_mul(10).max(Duration::from_secs(20));
                let memory_mb = (2 * judge.memory_mb.unwrap_or(0)).max(2048);
                Limits::new(time, time, memory_mb * MEGABYTE, MAX_DATA_BYTES)
            }
            Self::Subject {
                judge,
                time,
                memory_mb,
            } => {
                let allowed = allowed_time(judge, language);
                // This machine is not the judge's, so its own limit gets the benefit of the doubt.
                let twice = allowed.saturating_mul(2);
                let cutoff = time.unwrap_or(match judge.time {
                    Some(_) => twice,
                    None => twice.max(MOST_GENEROUS_TIME),
                });
                let memory_mb = memory_mb.unwrap_or(allowed_memory_mb(judge, language));
                let memory = memory_mb.saturating_mul(MEGABYTE);
                Limits::new(time.unwrap_or(allowed), cutoff, memory, SPARE_OUTPUT)
            }
        }
    }

    /// What the same program would be held to if it were under test.
    pub fn as_subject(self) -> Self {
        match self {
            Self::Trusted { judge } => Self::Subject {
                judge,
                time: None,
                memory_mb: None,
            },
            Self::Subject { .. } => self,
        }
    }

    /// The limits for a build with sanitizers, whose own time and memory are not the program's.
    pub fn resolve_sanitized(&self, language: &Language) -> Limits {
        const SLOWDOWN: u32 = 5;
        const BLOAT: u64 = 8;
        let plain = self.resolve(Some(language));
        let time = plain.time.saturating_mul(SLOWDOWN);
        let memory = plain.memory.saturating_mul(BLOAT).max(2048 * MEGABYTE);
        Limits::new(
            time,
            plain.cutoff.saturating_mul(SLOWDOWN),
            memory,
            plain.output,
        )
    }
}

fn allowed_time(judge: JudgeLimits, language: Option<&Language>) -> Duration {
    let language = language.filter(|_| judge.site == Some(Site::Boj));
    let Allowance { scale, extra } =
        language.map_or(Allowance::AS_STATED, |language| language.time);
    judge
        .time
        .unwrap_or(USUAL_TIME)
        .saturating_mul(scale)
        .saturating_add(Duration::from_secs(extra.into()))
}

fn allowed_memory_mb(judge: JudgeLimits, language: Option<&Language>) -> u64 {
    let least = language.map_or(LEAST_COMMAND_MEMORY_MB, |language| language.least_memory_mb);
    let language = language.filter(|_| judge.site == Some(Site::Boj));
    let Allowance { scale, extra } =
        language.map_or(Allowance::AS_STATED, |language| language.memory);
    least.max(
        judge
            .memory_mb
            .unwrap_or(MOST_GENEROUS_MEMORY_MB)
            .saturating_mul(scale.into())
            .saturating_add(extra.into()),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::Dialect;
    use std::path::Path;

    #[test]
    fn only_boj_gives_allowances_and_only_a_stated_time_accuses_soon() {
        let python = Dialect::named("python").unwrap().language;
        let seconds = |time, site| {
            let judge = JudgeLimits {
                time,
                memory_mb: None,
                site,
            };
            let limits = LimitPolicy::Trusted { judge }
                .as_subject()
                .resolve(Some(python));
            (limits.time.as_secs(), limits.cutoff.as_secs())
        };
        assert_eq!(seconds(None, None), (2, 10));
        assert_eq!(seconds(Some(USUAL_TIME), None), (2, 4));
        assert_eq!(seconds(Some(USUAL_TIME), Some(Site::AtCoder)), (2, 4));
        assert_eq!(seconds(None, Some(Site::Boj)), (8, 16));
    }

    #[test]
    fn allowances_follow_the_judge() {
        let judge = JudgeLimits {
            time: Some(USUAL_TIME),
            memory_mb: Some(192),
            site: Some(Site::Boj),
        };
        let policy = LimitPolicy::Subject {
            judge,
            time: None,
            memory_mb: None,
        };
        let expected = [
            ("c", 2, 192),
            ("cpp20", 2, 192),
            ("rust", 2, 208),
            ("java", 5, 400),
            ("kotlin", 5, 400),
            ("python", 8, 416),
            ("pypy3", 8, 512),
            ("node", 8, 384),
            ("go", 4, 704),
        ];
        for (name, seconds, megabytes) in expected {
            let limits = policy.resolve(Some(Dialect::named(name).unwrap().language));
            let found = (
                limits.time.as_secs(),
                limits.cutoff.as_secs(),
                limits.memory / MEGABYTE,
            );
            assert_eq!(found, (seconds, 2 * seconds, megabytes), "{name}");
        }
        let exact = LimitPolicy::Subject {
            judge,
            time: Some(Duration::from_secs(1)),
            memory_mb: Some(9),
        };
        let limits = exact.resolve(Language::of_interpreter(Path::new("/usr/bin/python3.11")));
        assert_eq!((limits.cutoff.as_secs(), limits.memory), (1, 9 * MEGABYTE));
    }
}
