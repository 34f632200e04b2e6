//! Chooses the good warm runs to repeat in a fresh process.
//!
//! A warm runner that hides a failure usually does so on one odd input, such
//! as the smallest, so audits go to inputs that are unlike those audited so
//! far. They are rationed by counts and not by clocks, so that the same run
//! makes the same choices.

use crate::lang::StartCost;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Half of the first audits can be spent at once, and the rest are earned over this many runs.
const EARNING_RUNS: usize = 512;
/// The numbers at the start of an input are usually its sizes.
const TELLING_TOKENS: usize = 3;

/// A good warm run that could be audited.
pub struct WarmRun<'a> {
    pub input: &'a str,
    pub output: &'a str,
    /// Its source knows it to lie at an edge of the rules.
    pub is_boundary: bool,
    /// Anything else that is known to have happened in it.
    pub features: &'a [u64],
}

/// Something about a run that another may not share.
#[derive(Hash)]
enum Trait {
    InputToken { place: usize, kind: TokenKind },
    OutputToken(TokenKind),
    OutputDigits(u32),
    Feature(u64),
}

#[derive(Hash)]
enum TokenKind {
    /// Programs treat these apart more than any others.
    Special(i64),
    Negative,
    Positive,
    Word,
    Missing,
}

impl TokenKind {
    fn of(token: Option<&str>) -> Self {
        match token.map(str::parse) {
            Some(Ok(value @ -1..=2)) => Self::Special(value),
            Some(Ok(..-1)) => Self::Negative,
            Some(Ok(_)) => Self::Positive,
            Some(Err(_)) => Self::Word,
            None => Self::Missing,
        }
    }
}

impl WarmRun<'_> {
    fn traits(&self) -> Vec<u64> {
        let mut tokens = self.input.split_ascii_whitespace();
        let token = |place| Trait::InputToken {
            place,
            kind: TokenKind::of(tokens.next()),
        };
        let mut traits: Vec<_> = (0..TELLING_TOKENS).map(token).collect();
        traits.push(Trait::OutputToken(TokenKind::of(
            self.output.split_ascii_whitespace().next(),
        )));
        traits.push(Trait::OutputDigits((self.output.len() + 1).ilog10()));
        traits.extend(self.features.iter().copied().map(Trait::Feature));
        let digest = |found: &Trait| {
            let mut hasher = DefaultHasher::new();
            found.hash(&mut hasher);
            hasher.finish()
        };
        traits.iter().map(digest).collect()
    }
}

pub struct Auditor {
    /// Audits that a run of any length gets.
    first_audits: usize,
    /// After those, it gets one for each this many runs.
    runs_per_audit: usize,
    runs: usize,
    audits: usize,
    last_audited_run: usize,
    shortest_input: usize,
    audited_traits: HashSet<u64>,
}

impl Auditor {
    /// Either kind of audit takes about a tenth of a five-second run or less.
    pub fn new(start_cost: StartCost) -> Self {
        let (first_audits, runs_per_audit) = match start_cost {
            StartCost::Native => (128, 1024),
            StartCost::Interpreter => (14, 4096),
            StartCost::VirtualMachine => (7, 4096),
        };
        Self {
            first_audits,
            runs_per_audit,
            runs: 0,
            audits: 0,
            last_audited_run: 0,
            shortest_input: usize::MAX,
            audited_traits: HashSet::new(),
        }
    }

    /// For a program of the problem's own. Its answer is asked again before it accuses anyone, and
    /// it is handed one run at a time, so that the shortest input changes too often to be followed.
    pub fn sparing(start_cost: StartCost) -> Self {
        const SHARE: usize = 4;
        let usual = Self::new(start_cost);
        Self {
            first_audits: usual.first_audits.div_ceil(SHARE),
            shortest_input: 0,
            ..usual
        }
    }

    fn allowance(&self) -> usize {
        let earned = self.first_audits * self.runs.min(EARNING_RUNS) / EARNING_RUNS;
        (self.first_audits + earned).div_ceil(2) + self.runs / self.runs_per_audit
    }

    /// The indexes of the runs to audit, in order: the shortest input so far,
    /// then boundary inputs and those that are new in some way, shortest first.
    pub fn choose(&mut self, runs: &[WarmRun]) -> Vec<usize> {
        self.runs += runs.len();
        let mut order: Vec<_> = (0..runs.len()).collect();
        order.sort_by_key(|&index| runs[index].input.len());
        let shortest = order
            .first()
            .copied()
            .filter(|&index| runs[index].input.len() < self.shortest_input);
        order.sort_by_key(|&index| (Some(index) != shortest, !runs[index].is_boundary));

        let mut chosen = Vec::new();
        for index in order {
            if Some(index) == shortest {
                self.shortest_input = runs[index].input.len();
            } else if self.audits >= self.allowance() {
                break;
            }
            let traits = runs[index].traits();
            let is_new = traits
                .iter()
                .any(|found| !self.audited_traits.contains(found));
            // State that builds up over many runs shows on any input.
            let is_overdue = self.runs - self.last_audited_run >= self.runs_per_audit;
            if Some(index) == shortest
                || is_new
                || is_overdue
                || (runs[index].is_boundary && self.has_audits_to_spare())
            {
                self.audited_traits.extend(traits);
                self.audits += 1;
                self.last_audited_run = self.runs;
                chosen.push(index);
            }
        }
        chosen.sort_unstable();
        chosen
    }

    /// Whether enough would be left for inputs that are new.
    fn has_audits_to_spare(&self) -> bool {
        const KEPT_FOR_NEW_INPUTS: usize = 20;
        self.audits + KEPT_FOR_NEW_INPUTS < self.allowance()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run<'a>(input: &'a str, output: &'a str) -> WarmRun<'a> {
        WarmRun {
            input,
            output,
            is_boundary: false,
            features: &[],
        }
    }

    #[test]
    fn the_odd_inputs_are_audited_wherever_they_come() {
        let mut runs: Vec<_> = (0..100).map(|_| run("5 5 abc", "7")).collect();
        runs[60] = run("5 5 abcd", "-1");
        runs[90] = run("1 1 a", "7");
        let mut auditor = Auditor::new(StartCost::VirtualMachine);
        assert_eq!(auditor.choose(&runs), [0, 60, 90]);
        assert_eq!(auditor.choose(&runs), [0; 0]);
    }

    #[test]
    fn a_problems_own_program_is_not_audited_for_each_shorter_input() {
        let inputs: Vec<_> = (1..=600).rev().map(|length| "x".repeat(length)).collect();
        let audits = |mut auditor: Auditor| -> usize {
            let audit = |input: &String| auditor.choose(&[run(input, "7")]).len();
            inputs.iter().map(audit).sum()
        };
        assert_eq!(audits(Auditor::new(StartCost::Interpreter)), 600);
        assert_eq!(audits(Auditor::sparing(StartCost::Interpreter)), 1);
    }

    #[test]
    fn audits_are_rationed_but_never_stop() {
        let features: Vec<_> = (0..50_000).map(|feature| [feature]).collect();
        let mut auditor = Auditor::new(StartCost::Interpreter);
        let audit = |features| {
            auditor
                .choose(&[WarmRun {
                    features,
                    ..run("5", "7")
                }])
                .len()
        };
        let audits: usize = features.iter().map(|feature| &feature[..]).map(audit).sum();
        assert_eq!(audits, 14 + 50_000 / 4096);
    }
}
