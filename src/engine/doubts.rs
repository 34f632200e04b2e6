//! Says what a pass is worth, when it is worth less than it seems.

use super::{Engine, Summary};
use crate::model::text::{self, counted, seconds};
use anyhow::Result;

/// One right answer can be empty, and a few can be alike, by chance.
const INPUTS_TO_CALL_SILENT: usize = 2;
const INPUTS_TO_CALL_CONSTANT: usize = 30;

impl Engine<'_> {
    pub(super) fn warn_of_doubts(&self, summary: &Summary) -> Result<()> {
        if let Some(peak) = &summary.slowest
            && let Some(limits) = summary.limits.filter(|limits| peak.usage.cpu > limits.time)
        {
            self.control.warn(format!(
                "slow here: {} of CPU time on {}, over the limit of {}. The judge's machine may be \
                 faster; --time-limit makes a limit exact",
                seconds(peak.usage.cpu),
                peak.label,
                seconds(limits.time)
            ));
        }
        if !summary.findings.is_empty() || summary.cases == 0 {
            return Ok(());
        }
        let short = summary
            .extents
            .iter()
            .find(|extent| !extent.is_near_limit());
        if summary.has_essentials_left {
            let reached = short.map(|short| format!(", at {short}"));
            self.control.warn(format!(
                "this run stopped sooner than a default run would{}, so the largest inputs may be \
                 untested. Run it without --time and --cases before you trust it",
                reached.unwrap_or_default()
            ));
        } else if let Some(short) = short {
            self.control.warn(format!(
                "the limits were not reached: the largest input had {short}"
            ));
        }
        if summary.has_guessed {
            self.control.warn("the inputs kept near the samples. If the statement allows more, such as 0 or larger numbers, pass its limits as --format");
        }
        if let Some(case) = &summary.respaced {
            self.control.warn(format!(
                "only the spacing differs from the reference's, first on {case}. That passes here, \
                 but BOJ would refuse it; --compare boj shows it"
            ));
        }
        if self.control.is_interrupted() {
            return Ok(());
        }
        let judges_doubt = self
            .problem
            .judge
            .self_doubt(&summary.sampled_tasks, self.cancel())?;
        for doubt in self
            .doubt_of_answers(summary)
            .into_iter()
            .chain(judges_doubt)
        {
            self.control.warn(doubt);
        }
        Ok(())
    }

    fn doubt_of_answers(&self, summary: &Summary) -> Option<String> {
        let inputs = counted(summary.compared, self.problem.about.noun);
        let oracle = self.problem.references.oracle();
        let is_silent = summary
            .sampled_tasks
            .iter()
            .all(|task| task.expected_text().trim().is_empty());
        match (oracle, &summary.sampled_tasks[..]) {
            _ if self.problem.judge.is_interactive() => None,
            (None, _) => Some(format!(
                "there is no reference, so only {} that came with an answer could be compared; \
                 --reference PROGRAM takes a brute force",
                counted(summary.compared, "input")
            )),
            (Some(oracle), []) => Some(format!(
                "no answer was checked, only time, memory and crashes: every input was too much for {}",
                oracle.title()
            )),
            (Some(oracle), _) if is_silent && summary.compared >= INPUTS_TO_CALL_SILENT => {
                Some(format!(
                    "{} printed nothing on all {inputs}, so this pass means little. Check that it calls \
                 its main function",
                    oracle.title()
                ))
            }
            (Some(oracle), [only]) if summary.compared >= INPUTS_TO_CALL_CONSTANT => Some(format!(
                "{} printed \"{}\" on all {inputs}, so this pass means little",
                oracle.title(),
                text::brief(only.expected_text())
            )),
            _ => None,
        }
    }
}
