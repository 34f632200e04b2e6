//! Learns which inputs a brute force can afford, so that it is not waited for again and again.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

/// An input of no more tokens than this is too short for its length to be the trouble.
const FEW_TOKENS: usize = 12;
/// Nor are values of no more digits than this, if a longer input with such values was answered.
const FEW_DIGITS: usize = 3;
/// It is taken to be stuck on a length once it has given up on this many inputs of it, and answered none.
const GIVE_UPS_TO_BE_STUCK: usize = 3;
/// Short inputs that seem out of reach are tried all the same after this many were spared, in case
/// it gave up for another reason than size.
const RETRIES_AT: [usize; 3] = [1, 4, 16];

/// Each time that it gives up for the values alone, the wait for values as long is cut by this
/// factor, down to what still lets a quick answer through.
const IMPATIENCE: u32 = 3;
const LEAST_PATIENCE: Duration = Duration::from_millis(80);
/// Values of a length that it mostly gives up on go to it only once in this many inputs.
const RETRY_VALUES_EVERY: usize = 32;

/// How large an input is. Any of the figures may be what makes a brute force slow.
#[derive(Clone, Copy)]
pub struct Bulk {
    tokens: usize,
    bytes: usize,
    /// Stands for the largest value.
    longest_token: usize,
}

impl Bulk {
    pub fn of(input: &str) -> Self {
        let lengths = input.split_ascii_whitespace().map(str::len);
        Self {
            tokens: lengths.clone().count(),
            bytes: input.len(),
            longest_token: lengths.max().unwrap_or(0),
        }
    }

    fn dwarfs(self, other: Self) -> bool {
        const TIMES: usize = 4;
        self.covers(other) && self.tokens >= TIMES * other.tokens
    }

    fn covers(self, other: Self) -> bool {
        self.tokens >= other.tokens
            && self.bytes >= other.bytes
            && self.longest_token >= other.longest_token
    }

    fn is_tiny(self) -> bool {
        self.tokens <= FEW_TOKENS && self.longest_token <= FEW_DIGITS
    }
}

/// How the brute force has fared where the longest value has some number of digits.
#[derive(Default)]
struct Record {
    answered: usize,
    /// Only where the input's length was not the trouble.
    given_up: usize,
    spared: usize,
}

#[derive(Default)]
pub struct Reach {
    by_digits: BTreeMap<usize, Record>,
    largest_answered: Vec<Bulk>,
    answered_lengths: HashSet<usize>,
    given_up: Vec<Bulk>,
    /// The tiny valid inputs among those.
    tiny_given_up: Vec<Arc<str>>,
    spared_tiny: usize,
}

impl Reach {
    fn has_answered_as_much(&self, bulk: Bulk) -> bool {
        let mut answered = self.largest_answered.iter();
        answered.any(|answered| answered.covers(bulk))
    }

    fn is_stuck_on_length(&self, bulk: Bulk) -> bool {
        let alike = self.given_up.iter().filter(|known| {
            known.tokens == bulk.tokens && bulk.longest_token >= known.longest_token
        });
        !self.answered_lengths.contains(&bulk.tokens) && alike.count() >= GIVE_UPS_TO_BE_STUCK
    }

    /// It has given up on two inputs that are no larger, or on one that is far smaller. Those
    /// count only if it has answered none as large, since otherwise size was not the cause.
    fn is_too_large(&self, bulk: Bulk) -> bool {
        let smaller: Vec<_> = self
            .given_up
            .iter()
            .filter(|&&known| bulk.covers(known) && !self.has_answered_as_much(known))
            .collect();
        smaller.len() >= 2 || smaller.iter().any(|&&known| bulk.dwarfs(known))
    }

    fn spares_values(&mut self, bulk: Bulk) -> bool {
        let record = self.by_digits.entry(bulk.longest_token).or_default();
        let is_futile = record.given_up >= GIVE_UPS_TO_BE_STUCK + record.answered / 2;
        record.spared += usize::from(is_futile);
        is_futile && !record.spared.is_multiple_of(RETRY_VALUES_EVERY)
    }

    /// How much of its `usual` time the brute force gets.
    pub fn patience(&self, bulk: Bulk, usual: Duration) -> Duration {
        let records = self.by_digits.range(..=bulk.longest_token);
        let given_up: usize = records.map(|(_, record)| record.given_up).sum();
        (usual / IMPATIENCE.saturating_pow(given_up as u32)).max(LEAST_PATIENCE)
    }

    /// Whether the brute force is spared an input.
    pub fn spares(&mut self, bulk: Bulk) -> bool {
        if self.is_stuck_on_length(bulk) || self.spares_values(bulk) {
            return true;
        } else if !self.is_too_large(bulk) {
            return false;
        }
        self.spared_tiny += usize::from(bulk.is_tiny());
        !(bulk.is_tiny() && RETRIES_AT.contains(&self.spared_tiny))
    }

    pub fn add_answered(&mut self, bulk: Bulk) {
        self.answered_lengths.insert(bulk.tokens);
        self.by_digits
            .entry(bulk.longest_token)
            .or_default()
            .answered += 1;
        if !self.has_answered_as_much(bulk) {
            self.largest_answered
                .retain(|&answered| !bulk.covers(answered));
            self.largest_answered.push(bulk);
        }
    }

    /// An input that is only guessed to be valid may be one that nothing could answer.
    pub fn add_given_up(&mut self, input: &Arc<str>, is_valid: bool) {
        let bulk = Bulk::of(input);
        self.given_up.push(bulk);
        let mut answered = self.largest_answered.iter();
        let is_short = answered.any(|answered| answered.tokens >= bulk.tokens);
        if is_short && bulk.longest_token > FEW_DIGITS {
            self.by_digits
                .entry(bulk.longest_token)
                .or_default()
                .given_up += 1;
        }
        self.tiny_given_up
            .extend((is_valid && bulk.is_tiny()).then(|| Arc::clone(input)));
    }

    /// A tiny input of a length that it never answers, although it answers larger ones.
    pub fn blind_spot(&self) -> Option<Arc<str>> {
        let is_blind = |input: &&Arc<str>| {
            let bulk = Bulk::of(input);
            !self.answered_lengths.contains(&bulk.tokens) && self.has_answered_as_much(bulk)
        };
        let blind = self.tiny_given_up.iter().filter(is_blind);
        blind
            .min_by_key(|input| (input.len(), Arc::clone(input)))
            .cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn array(length: usize) -> Arc<str> {
        format!("{length}\n{}\n", "7 ".repeat(length)).into()
    }

    #[test]
    fn two_give_ups_spare_what_is_larger() {
        let mut reach = Reach::default();
        reach.add_answered(Bulk::of(&array(10)));
        reach.add_given_up(&array(30), true);
        assert!(!reach.spares(Bulk::of(&array(40))) && reach.spares(Bulk::of(&array(200))));
        reach.add_given_up(&array(35), true);
        assert!(reach.spares(Bulk::of(&array(40))) && !reach.spares(Bulk::of(&array(20))));
        assert_eq!(reach.blind_spot(), None);
    }

    #[test]
    fn giving_up_on_the_least_input_spares_no_other() {
        let mut reach = Reach::default();
        (0..GIVE_UPS_TO_BE_STUCK).for_each(|_| reach.add_given_up(&array(1), true));
        assert!(!reach.spares(Bulk::of(&array(2))));
        reach.add_answered(Bulk::of(&array(2)));
        assert!(!reach.spares(Bulk::of(&array(90))) && reach.spares(Bulk::of(&array(1))));
        assert_eq!(reach.blind_spot(), Some(array(1)));
    }
}
