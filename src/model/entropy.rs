//! Portable seeded randomness.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A random stream that is the same on every machine and in every release.
///
/// Only raw words come from `rand`, whose range sampling may change between
/// minor versions.
pub struct Entropy(Xoshiro256PlusPlus);

impl Entropy {
    /// The stream for item `index` of the job named `purpose`.
    pub fn new(seed: u64, purpose: &str, index: u64) -> Self {
        let scramble =
            |state: u64, word: u64| Xoshiro256PlusPlus::seed_from_u64(state ^ word).next_u64();
        let label = purpose.bytes().fold(0_u64, |hash, byte| {
            hash.wrapping_mul(257).wrapping_add(byte.into())
        });
        Self(Xoshiro256PlusPlus::seed_from_u64(
            scramble(scramble(seed, 0), label) ^ index,
        ))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `0..bound`; 0 if that is empty.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// Uniform in `low..=high`; `high` wins if they cross.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        let low = low.min(high);
        low + self.below(high - low + 1)
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_differ_by_seed_purpose_and_index() {
        let keys = [
            (1, "a", 0),
            (0, "a", 1),
            (1, "b", 0),
            (1, "a", 1),
            (0, "a", 0),
        ];
        let words: std::collections::HashSet<_> = keys
            .iter()
            .map(|&(seed, purpose, index)| Entropy::new(seed, purpose, index).word())
            .collect();
        assert_eq!(words.len(), keys.len());
    }

    #[test]
    fn ranges_reach_both_ends_and_nothing_else() {
        let mut entropy = Entropy::new(1, "test", 0);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| entropy.between(3, 6)).collect();
        assert_eq!(Vec::from_iter(seen), [3, 4, 5, 6]);
        assert_eq!(entropy.between(5, 2), 2);
    }
}
