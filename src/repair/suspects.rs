//! Ranks lines by what their mutants, and the failure itself, have shown.

use super::Fix;
use super::edits::Mutant;
use super::sieve::{Sifted, Weight};
use super::syntax::Syntax;
use crate::model::text::{counted, grouped};

const MOST_SUSPECTS: usize = 5;
/// Fewer inputs than this could be mended by any edit.
const TELLING_INPUTS: usize = 8;
/// A line with a lesser share of the time is not where it goes.
const TELLING_SHARE: f64 = 0.15;

/// Where each kind of evidence stands. A mutant's weight is from 0 to 1.
const OF_FIX: f64 = 5.0;
const OF_TIME: f64 = 3.0;
const OF_OVERFLOW: f64 = 1.5;
const OF_SURVIVOR: f64 = 2.0;
const OF_REPORT: f64 = 0.6;
const OF_UNWEIGHED: f64 = 0.1;
const OF_MOVER: f64 = -1.0;
/// What each point of a mutant's cost takes off.
const PER_COST: f64 = 0.01;

#[derive(Clone, Debug)]
pub struct Suspect {
    pub line: usize,
    pub column: usize,
    /// What was seen.
    pub evidence: String,
    /// That is enough to send a person there.
    pub is_telling: bool,
    score: f64,
}

#[derive(Default)]
pub struct Evidence {
    /// By a traceback or a sanitizer, the innermost first.
    pub named: Vec<usize>,
    pub overflows: Vec<usize>,
    /// With their shares of the time.
    pub busiest: Vec<(usize, f64)>,
    pub tried: usize,
    of_mutants: Vec<Suspect>,
}

impl Evidence {
    /// `inputs` is how many a survivor has passed.
    pub fn add(
        &mut self,
        mutant: &Mutant,
        result: Option<Sifted>,
        weight: Option<Weight>,
        inputs: usize,
    ) {
        let (score, is_telling, evidence) = match (result, weight) {
            (None | Some(Sifted::Useless), _) => return,
            (Some(Sifted::Moved), _) => (
                OF_MOVER,
                false,
                "an edit here changes the wrong output".into(),
            ),
            (Some(Sifted::Survived), _) => {
                let evidence = format!(
                    "an edit here passes all {} that it was tried on",
                    counted(inputs, "small input")
                );
                (OF_SURVIVOR, inputs >= TELLING_INPUTS, evidence)
            }
            (Some(Sifted::OverLimit), _) => {
                let evidence = format!(
                    "an edit here passes {}, but breaks a limit on a large one",
                    counted(inputs, "small input")
                );
                (OF_SURVIVOR, inputs >= TELLING_INPUTS, evidence)
            }
            (Some(Sifted::Refuted), None) => {
                (OF_UNWEIGHED, false, "an edit here mends this input".into())
            }
            (
                Some(Sifted::Refuted),
                Some(Weight {
                    mended,
                    failing,
                    broken,
                    passing,
                }),
            ) => {
                let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
                let evidence = format!(
                    "an edit here mends {mended} of {}, and breaks {} of {}",
                    counted(failing, "failing input"),
                    if broken == 0 {
                        "none".into()
                    } else {
                        grouped(broken)
                    },
                    counted(passing, "other"),
                );
                let is_telling = broken == 0
                    && mended >= 2
                    && 2 * mended >= failing
                    && failing + passing >= TELLING_INPUTS;
                (
                    share(mended, failing).sqrt() - share(broken, passing).sqrt(),
                    is_telling,
                    evidence,
                )
            }
        };
        self.of_mutants.push(Suspect {
            line: mutant.line,
            column: mutant.column,
            evidence,
            is_telling,
            score: score - PER_COST * f64::from(mutant.cost),
        });
    }

    /// Each line once, by the best that is known of it.
    pub fn ranked(self, syntax: &Syntax, fix: Option<&Fix>) -> Vec<Suspect> {
        let on_line = |line: usize, score: f64, is_telling: bool, evidence: String| {
            let text = syntax.text.lines().nth(line.checked_sub(1)?)?;
            let column = 1 + text.chars().take_while(|mark| mark.is_whitespace()).count();
            Some(Suspect {
                line,
                column,
                evidence,
                is_telling,
                score,
            })
        };
        let mut all = self.of_mutants;
        for change in fix.iter().flat_map(|fix| &fix.changes) {
            all.extend(on_line(
                change.line,
                OF_FIX,
                true,
                "the fix changes it".into(),
            ));
        }
        for &(line, share) in self
            .busiest
            .iter()
            .filter(|(_, share)| *share >= TELLING_SHARE)
        {
            all.extend(on_line(
                line,
                OF_TIME + share,
                true,
                format!("about {:.0}% of the time goes here", 100.0 * share),
            ));
        }
        all.extend(self.overflows.first().and_then(|&line| {
            on_line(
                line,
                OF_OVERFLOW,
                true,
                "a number overflows here on this input".into(),
            )
        }));
        all.extend(
            self.named
                .first()
                .and_then(|&line| on_line(line, OF_REPORT, true, "the error above is here".into())),
        );
        all.sort_by(|one, other| other.score.total_cmp(&one.score));
        all.sort_by_key(|suspect| !suspect.is_telling);
        let mut lines = std::collections::HashSet::new();
        all.retain(|suspect| lines.insert(suspect.line));
        all.truncate(MOST_SUSPECTS);
        all
    }
}
