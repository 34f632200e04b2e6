//! Says what a pass is worth, when it is worth less than it seems.

use super::Engine;
use super::conclusion::Reason;
use super::stress::Purpose;
use super::summary::{Doubt, Summary};
use crate::model::text::{self, counted};
use crate::model::{DoubtKind, Extent, Site};
use anyhow::Result;

/// One right answer can be empty, and a few can be alike, by chance.
const INPUTS_TO_CALL_SILENT: usize = 2;
const INPUTS_TO_CALL_CONSTANT: usize = 30;
/// A reference has answered almost nothing if it answered under this many inputs, and under this
/// share of those of ordinary size. One that is slow in the values still answers about a third.
const ENOUGH_ANSWERS: usize = 100;
const ENOUGH_ANSWERED_PERCENT: usize = 10;
/// Growing one valid input may well take this many that are declined.
const DECLINED_PER_CASE: usize = 25;

impl Engine<'_> {
    /// Adds the doubts and warnings that the counts call for, unless something was proven.
    pub(super) fn weigh_coverage(&self, summary: &mut Summary, purpose: Purpose) -> Result<()> {
        let has_difference = |doubt: &Doubt| doubt.kind == DoubtKind::AssumedInput;
        if !summary.findings.is_empty()
            || summary.doubts.iter().any(has_difference)
            || summary.cases == 0
        {
            return Ok(());
        }
        summary.has_essentials_left &= purpose == Purpose::Stress;
        self.warn_of_reach(summary);
        if self.control.is_interrupted() {
            return Ok(());
        }
        self.warn_of_answers(summary);
        let leniency = self
            .problem
            .judge
            .leniency(&summary.sampled_tasks, self.cancel())?;
        let unanswered = self.lack_of_answers(summary, purpose);
        let unreached = lack_of_large_inputs(summary);
        let doubts = &mut summary.doubts;
        doubts.extend(unreached.map(|text| Doubt::new(DoubtKind::Untried, text)));
        doubts.extend(unanswered.map(|text| Doubt::new(DoubtKind::Unanswered, text)));
        doubts.extend(leniency.map(|text| Doubt::new(DoubtKind::LenientJudge, text)));
        // A run that was cut short has a warning for all that it left out.
        let gaps = summary.gaps.iter().filter(|_| !summary.has_essentials_left);
        doubts.extend(gaps.map(|gap| Doubt::new(DoubtKind::Untried, gap.clone())));
        let is_untested = self
            .narrow_long
            .is_some_and(|program| program.build().is_err());
        let long = self.question_of_long().filter(|_| is_untested);
        doubts.extend(long.map(|question| Doubt::new(question.kind, question.text)));
        Ok(())
    }

    fn warn_of_reach(&self, summary: &Summary) {
        let short = summary
            .extents
            .iter()
            .find(|extent| !extent.is_near_limit());
        let reached = short.map(|short| format!(", at {short}"));
        if summary.was_too_slow {
            let untried = summary.untried.iter();
            let untried = untried.map(|(noun, &count)| counted(count, noun) + ", ");
            self.control.warn(format!(
                "the programs are slow, so a default run's time ran out{}. Left untried: {}the \
                 later large inputs, and the guided search. A longer run, such as --time 3m, gets further",
                reached.unwrap_or_default(),
                String::from_iter(untried)
            ));
        } else if summary.has_essentials_left {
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
        if summary.has_guessed && self.problem.about.unread.is_empty() {
            self.control.warn("the inputs kept near the samples. If the statement allows more, such as 0 or larger numbers, pass its limits as --format");
        }
        let may_be_boj = self
            .problem
            .about
            .limits
            .site
            .is_none_or(|site| site == Site::Boj);
        if let Some(case) = summary.respaced.as_ref().filter(|_| may_be_boj) {
            self.control.warn(format!(
                "only the spacing differs from the reference's, first on {case}. That passes here, \
                 but BOJ would refuse it; --compare boj shows it"
            ));
        }
    }

    fn warn_of_answers(&self, summary: &Summary) {
        match (self.problem.references.oracle(), &summary.sampled_tasks[..]) {
            _ if self.problem.judge.is_interactive() => {}
            (None, []) => self.control.warn(
                "answers were not compared, since there is no reference: this pass is for crashes, \
                 limits and undefined behaviour alone. --reference PROGRAM takes a brute force",
            ),
            (None, _) => self.control.warn(format!(
                "there is no reference, so only {} that came with an answer could be compared; \
                 the other answers were not compared. --reference PROGRAM takes a brute force",
                counted(summary.compared, "input")
            )),
            (Some(oracle), []) => self.control.warn(format!(
                "no answer was checked, only time, memory and crashes: every input was too much for {}",
                oracle.title()
            )),
            (Some(oracle), [only]) if summary.compared >= INPUTS_TO_CALL_CONSTANT => {
                self.control.warn(format!(
                    "{} printed \"{}\" on all {}, so this pass means little",
                    oracle.title(),
                    text::brief(only.expected_text()),
                    counted(summary.compared, self.problem.about.noun)
                ));
            }
            _ => {}
        }
    }

    /// Says so if the oracle answered so little that a wrong program would have passed too.
    fn lack_of_answers(&self, summary: &Summary, purpose: Purpose) -> Option<String> {
        let oracle = self.problem.references.oracle()?.title();
        let inputs = |count| counted(count, self.problem.about.noun);
        let compared = summary.compared;
        let as_cases = |(&reason, &count): (&Reason, &usize)| match reason {
            Reason::ReferenceDeclined => count / DECLINED_PER_CASE,
            _ => count,
        };
        let left_out: usize = summary.not_judged.iter().map(as_cases).sum();
        let offered = compared + summary.unanswered + left_out;
        let is_silent = summary
            .sampled_tasks
            .iter()
            .all(|task| task.expected_text().trim().is_empty());
        if compared >= INPUTS_TO_CALL_SILENT && is_silent {
            return Some(format!(
                "{oracle} printed nothing on all {}; does it call its main function?",
                inputs(compared)
            ));
        }
        let is_little =
            compared < ENOUGH_ANSWERS && 100 * compared < ENOUGH_ANSWERED_PERCENT * offered;
        // What is replayed may well be a finding of time alone.
        let is_none = compared == 0 && summary.doubts.is_empty() && purpose == Purpose::Stress;
        if is_little || is_none {
            return Some(format!(
                "{oracle} gave a usable answer to only {compared} of {}; can it be made quicker, \
                 or the inputs easier for it?",
                inputs(offered.max(summary.cases))
            ));
        }
        let differed = summary
            .not_judged
            .get(&Reason::ReferencesDiffer)
            .copied()
            .unwrap_or(0);
        let agreed: usize = summary.references.iter().map(|tally| tally.agreed).sum();
        // The others are asked about every failure but only some passes, so `agreed` is no share.
        if differed > compared || (differed > 1 && agreed == 0) {
            return Some(format!(
                "the references differ on {}, and agree on only {agreed}; which of them is right?",
                inputs(differed)
            ));
        }
        let input = self.problem.references.blind_spot()?;
        Some(format!(
            "{oracle} gives no answer to this input, though it answers larger ones, so nothing like \
             it was compared; is it stuck there?\n{}",
            text::excerpt(&input)
        ))
    }
}

/// A pass on small inputs alone says nothing of time, memory or overflow.
fn lack_of_large_inputs(summary: &Summary) -> Option<String> {
    let has_none = !summary.extents.iter().any(Extent::is_near_limit);
    let largest = summary.extents.first()?;
    (summary.was_too_slow && has_none).then(|| {
        format!("the time ran out at {largest}, before any input at the limits; does it pass with --time 3m?")
    })
}
