//! Holds the rules against the samples, and writes the format that survives.

use super::clauses::Clause;
use super::complete::{Completed, complete};
use super::formula::Chain;
use super::layout::{self, Fitted};
use super::page::Part;
use super::rules::{Bounds, Force, Found, Resolved, Rule};
use super::tokens::is_hangul;
use crate::format::Spec;
use crate::model::text::{clip, escape};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt::Write;

/// Ends the remark on a rule that was not read, and had to be guessed.
pub const FROM_SAMPLES: &str = ", here taken from the samples";

/// A statement with more rules is not read.
const MAX_RULES: usize = 150;
const MAX_BUILDS: usize = 30;
/// Of the 20,000 characters that a format may have, comments take at most this many.
const COMMENT_ROOM: usize = 12_000;
const LONGEST_QUOTATION: usize = 300;

pub struct Written {
    pub format: String,
    pub unread: Vec<String>,
}

pub struct Writer<'a> {
    pub clauses: &'a [Clause],
    pub fitted: &'a Fitted,
    pub resolved: &'a Resolved,
    pub samples: &'a [&'a str],
    pub is_flattened: bool,
    /// How many more times rules may be tried by building an input, if they are tried so.
    pub builds_left: Option<Cell<usize>>,
}

impl Writer<'_> {
    /// Rules that the samples satisfy may still be too hard to build an input for. That is rare and
    /// slow to find out, so only a second attempt asks it of each rule.
    pub fn write(mut self) -> Option<Written> {
        (self.resolved.found.len() <= MAX_RULES).then_some(())?;
        self.attempt().or_else(|| {
            self.builds_left = Some(Cell::new(MAX_BUILDS));
            self.attempt()
        })
    }

    fn attempt(&self) -> Option<Written> {
        let found = &self.resolved.found;
        let with_force = |force| found.iter().filter(move |found| found.force == force);
        let mut failed = self.resolved.failed.clone();
        let mut kept: Vec<&Found> = with_force(Force::Stated).collect();
        if !self.holds(&kept) {
            let stated = std::mem::take(&mut kept);
            self.holds(&kept).then_some(())?;
            let refuted: Vec<_> = stated
                .into_iter()
                .filter(|found| !self.add(&mut kept, found))
                .collect();
            // A rule may need a later one, as a bound with decimals does.
            failed.extend(
                refuted
                    .into_iter()
                    .filter(|found| !self.add(&mut kept, found))
                    .map(|found| found.clause),
            );
        }
        for found in with_force(Force::Maybe) {
            if self.is_news(found, &kept) {
                self.add(&mut kept, found);
            }
        }
        for found in with_force(Force::Doubt) {
            if self.is_news(found, &kept) && self.add(&mut kept.clone(), found) {
                failed.insert(found.clause);
            }
        }
        let completed = complete(&self.resolved.fields, &kept);
        if self.is_flattened {
            failed.extend(self.with_unsure_exponents(&completed));
        }
        let mut unread = unread(self.clauses, |at| {
            failed.contains(&at) || self.is_unsettled(at)
        });
        unread.extend(
            completed
                .gaps
                .iter()
                .map(|gap| format!("{gap}{FROM_SAMPLES}")),
        );
        let format = self.annotated(&completed, &unread);
        let is_usable = escape(&format) == format
            && Spec::admits(&format, self.samples)
            && Spec::parse(&format).is_ok();
        is_usable.then_some(Written { format, unread })
    }

    fn is_unsettled(&self, clause: usize) -> bool {
        self.fitted.unsettled.contains(&self.clauses[clause].place)
    }

    /// An English story's comparison, and any story's equation, counts only if it bounds what had no
    /// bounds: most are of an example.
    fn is_news(&self, found: &Found, kept: &[&Found]) -> bool {
        let rules: Vec<&Rule> = kept.iter().map(|kept| &kept.rule).collect();
        let is_open = |chain: &Chain| {
            let bounds = Bounds::of(&rules);
            let mut fields = self.resolved.fields.iter().map(|field| {
                if field.is_word {
                    field.len()
                } else {
                    field.term()
                }
            });
            fields.any(|quantity| {
                !bounds.has_both(&quantity)
                    && chain.terms().any(|term| term.parts().contains(&&quantity))
            })
        };
        let clause = &self.clauses[found.clause];
        let is_equation = found
            .rule
            .as_chain()
            .is_some_and(|chain| chain.relations == ['=']);
        let is_story = found.force == Force::Maybe
            && clause.place.part == Part::Story
            && (is_equation || !clause.sentence.contains(is_hangul));
        let is_implied = |rule: &&Rule| match (rule, &found.rule) {
            (Rule::Property(strong, these), Rule::Property(weak, those)) => {
                let implies = matches!(
                    (strong.as_str(), weak.as_str()),
                    ("permutation", "distinct")
                        | ("tree", "simple" | "connected" | "distinct")
                        | ("simple", "distinct")
                );
                let is_within = strong == "distinct"
                    && weak == "distinct"
                    && these.iter().all(|it| those.contains(it));
                is_within || ((implies || strong == weak) && these.ends_with(those))
            }
            (Rule::Chain(chain), Rule::Property(weak, those)) => {
                weak == "distinct" && chain.to_string() == format!("{0}[i] < {0}[i+1]", those[0])
            }
            (Rule::Characters(one, _), Rule::Characters(other, _)) => one == other,
            _ => **rule == found.rule,
        };
        let is_arithmetic = |chain: &Chain| chain.terms().all(|term| term.names().next().is_none());
        !rules.iter().any(is_implied)
            && !found.rule.as_chain().is_some_and(is_arithmetic)
            && found
                .rule
                .as_chain()
                .is_none_or(|chain| !is_story || chain.relations == ['≠'] || is_open(chain))
    }

    fn add<'a>(&self, kept: &mut Vec<&'a Found>, found: &'a Found) -> bool {
        kept.push(found);
        let holds = self.holds(kept);
        if !holds {
            kept.pop();
        }
        holds
    }

    fn holds(&self, found: &[&Found]) -> bool {
        let lines = complete(&self.resolved.fields, found).lines;
        self.accepts(&self.bare(lines.iter().map(|line| line.text.as_str())))
    }

    fn bare<'a>(&self, rules: impl Iterator<Item = &'a str>) -> String {
        layout::text(&self.fitted.rows) + &rules.collect::<Vec<_>>().join("\n")
    }

    fn accepts(&self, format: &str) -> bool {
        let builds = |left: &Cell<usize>| {
            left.replace(left.get().saturating_sub(1)) > 0 && Spec::parse(format).is_ok()
        };
        Spec::admits(format, self.samples) && self.builds_left.as_ref().is_none_or(builds)
    }

    /// The clauses with a power that the samples also fit as the plain number that was pasted.
    /// Nobody writes `2×105`, so a power with a factor is sure.
    fn with_unsure_exponents(&self, completed: &Completed) -> BTreeSet<usize> {
        let mut unsure = BTreeSet::new();
        for (at, line) in completed.lines.iter().enumerate() {
            for (caret, _) in line.text.match_indices('^') {
                let before = &line.text[..caret];
                let base = before.trim_end_matches(|c: char| c.is_ascii_digit());
                let literal = [before, &line.text[caret + 1..]].concat();
                let lines = completed
                    .lines
                    .iter()
                    .enumerate()
                    .map(|(other, line)| if other == at { &literal } else { &line.text });
                if base.len() < before.len()
                    && !base.ends_with('*')
                    && self.accepts(&self.bare(lines.map(String::as_str)))
                {
                    unsure.extend(&line.clauses);
                }
            }
        }
        unsure
    }

    fn annotated(&self, completed: &Completed, unread: &[String]) -> String {
        let mut text = layout::text(&self.fitted.rows) + "\n";
        let room = (COMMENT_ROOM / 2 / completed.lines.len().max(1)).min(120);
        let width = completed
            .lines
            .iter()
            .map(|line| line.text.len())
            .filter(|&width| width <= 32)
            .max()
            .unwrap_or(0);
        for line in &completed.lines {
            let words: Vec<_> = line
                .clauses
                .iter()
                .map(|&clause| self.clauses[clause].words.as_str())
                .collect();
            let words = if words.is_empty() {
                "not stated".to_owned()
            } else {
                quotation(&words.join(" "))
            };
            _ = writeln!(text, "{:width$}  # {}", line.text, clip(&words, room));
        }
        let most = COMMENT_ROOM / 2 / (LONGEST_QUOTATION + 20);
        text.extend((!unread.is_empty()).then_some("\n"));
        text.extend(
            unread
                .iter()
                .take(most)
                .map(|sentence| format!("# not read: {sentence}\n")),
        );
        if unread.len() > most {
            _ = writeln!(text, "# not read: {} more", unread.len() - most);
        }
        text
    }
}

/// Safe to print, and to put in a comment.
pub fn quotation(words: &str) -> String {
    clip(
        &escape(&clip(words, LONGEST_QUOTATION)).replace(['\n', '\t'], " "),
        LONGEST_QUOTATION,
    )
    .into_owned()
}

/// Each sentence once, of the clauses that were not read or that have failed since.
pub fn unread(clauses: &[Clause], has_failed: impl Fn(usize) -> bool) -> Vec<String> {
    let unread = clauses
        .iter()
        .enumerate()
        .filter(|(at, clause)| !clause.is_read || has_failed(*at));
    let mut quoted = BTreeSet::new();
    unread
        .map(|(_, clause)| quotation(&clause.sentence))
        .filter(|sentence| quoted.insert(sentence.clone()))
        .collect()
}
