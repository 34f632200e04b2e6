//! The one rule for warm runs, in every role: a warm run may vouch for a good
//! result, but anything else is decided by a fresh process. Good results are
//! [audited](super::Auditor).

use super::executor::Executor;
use super::io::Io;
use crate::model::{Cancel, End, Limits, Outcome};
use anyhow::Result;

pub const DIFFERENCE: &str = "a warm run and a fresh process gave different results";
/// Good fresh runs that show a bad warm one to be the runner's doing, not chance.
const FRESH_RUNS_TO_BLAME_WARM: usize = 3;

/// How much a run must be believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    /// Warm if possible; a bad result may still need a fresh process.
    Quick,
    /// A bad result comes from a fresh process.
    Usual,
    /// Any result comes from a fresh process.
    Fresh,
}

/// One run, ready to be made warm or cold.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub executor: &'a dyn Executor,
    pub io: Io<'a>,
    pub limits: Limits,
    pub cancel: &'a Cancel,
}

/// What a role makes of an outcome.
pub trait Assessment {
    fn is_good(&self) -> bool;
}

impl Assessment for Outcome {
    fn is_good(&self) -> bool {
        self.end == End::Finished
    }
}

impl Run<'_> {
    pub fn cold(&self) -> Result<Outcome> {
        self.executor.run_cold(&self.io, &self.limits, self.cancel)
    }

    pub fn warm(&self) -> Result<Option<Outcome>> {
        self.executor.run_warm(&self.io, &self.limits, self.cancel)
    }

    pub fn assessed<A: Assessment>(
        &self,
        care: Care,
        assess: impl Fn(Outcome) -> Result<A>,
    ) -> Result<A> {
        let warm = if care == Care::Fresh {
            None
        } else {
            self.warm()?
        };
        let Some(warm) = warm else {
            return assess(self.cold()?);
        };
        let mode = warm.warm_mode;
        let mut assessment = assess(warm)?;
        if care == Care::Quick || assessment.is_good() {
            return Ok(assessment);
        }
        for _ in 0..FRESH_RUNS_TO_BLAME_WARM {
            assessment = assess(self.cold()?)?;
            if !assessment.is_good() {
                return Ok(assessment);
            }
        }
        if let Some(mode) = mode {
            self.executor.abandon(mode, DIFFERENCE);
        }
        Ok(assessment)
    }
}
