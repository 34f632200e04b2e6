//! Finds a bound in few probes, because statements choose round numbers.

use anyhow::Result;

/// Past this many halvings, the bound found is a little short of the true one.
const MAX_HALVINGS: usize = 12;

/// A search upwards. A lower bound is the upper bound of the negated values.
pub struct Frontier<F> {
    /// The largest value that was accepted.
    pub accepted: i64,
    /// The largest value that may yet be.
    possible: i64,
    accepts: F,
}

impl<F: FnMut(i64) -> Result<bool>> Frontier<F> {
    pub fn new(accepted: i64, limit: i64, accepts: F) -> Self {
        Self {
            accepted,
            possible: limit,
            accepts,
        }
    }

    fn is_open(&self, value: i64) -> bool {
        self.accepted < value && value <= self.possible
    }

    /// Probes a value, unless the answer is known.
    pub fn attempt(&mut self, value: i64) -> Result<()> {
        if !self.is_open(value) {
            return Ok(());
        }
        match (self.accepts)(value)? {
            true => self.accepted = value,
            false => self.possible = value - 1,
        }
        Ok(())
    }

    /// Goes up by 1, 2, 5, 10, so that no probe is far larger than the bound.
    pub fn climb(&mut self) -> Result<()> {
        let limit = self.possible;
        let rungs = powers(10).flat_map(|power| [1, 2, 5].map(|lead| power.saturating_mul(lead)));
        for rung in rungs {
            self.attempt(rung)?;
        }
        self.attempt(limit)
    }

    /// Settles on the largest round number that is accepted.
    pub fn bisect_round_numbers(&mut self) -> Result<()> {
        let mut open = round_numbers();
        loop {
            open.retain(|&value| self.is_open(value));
            match open.get(open.len() / 2) {
                Some(&middle) => self.attempt(middle)?,
                None => return Ok(()),
            }
        }
    }

    /// Settles on the bound itself.
    pub fn finish(mut self) -> Result<i64> {
        if is_round(self.accepted) {
            self.attempt(self.accepted.saturating_add(1))?;
        }
        self.bisect_round_numbers()?;
        self.attempt(self.accepted.saturating_add(1))?;
        self.attempt(self.possible)?;
        self.attempt(self.accepted.saturating_add(1))?;
        for _ in 0..MAX_HALVINGS {
            let half = self.accepted.abs_diff(self.possible).div_ceil(2);
            self.attempt(self.accepted.saturating_add_unsigned(half))?;
        }
        Ok(self.accepted)
    }
}

pub fn is_round(value: i64) -> bool {
    round_numbers().contains(&value)
}

fn powers(base: i64) -> impl Iterator<Item = i64> {
    std::iter::successors(Some(1_i64), move |power| power.checked_mul(base))
}

/// Of both signs, in order.
fn round_numbers() -> Vec<i64> {
    const LEADING_DIGITS: [i64; 11] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 25];
    let decimal = powers(10).flat_map(|power| LEADING_DIGITS.map(|lead| power.checked_mul(lead)));
    let binary = powers(2).flat_map(|power| [power - 1, power]);
    let positive = decimal.flatten().chain(binary).chain([i64::MAX]);
    let mut all: Vec<_> = positive.flat_map(|value| [value, -value]).collect();
    all.sort_unstable();
    all.dedup();
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_round_bounds_in_few_probes() {
        for bound in [7, 999, 1001, 1234, 200_000, 2_147_483_647, -3, i64::MAX] {
            let mut probes = 0;
            let accepts = |value| {
                probes += 1;
                Ok(value <= bound)
            };
            let found = Frontier::new(-50, i64::MAX, accepts).finish().unwrap();
            assert_eq!(found, bound);
            assert!(probes <= 22, "{probes} probes for {bound}");
        }
    }

    #[test]
    fn climbing_never_overshoots_far() {
        let mut largest = 0;
        let mut frontier = Frontier::new(8, i64::MAX, |value| {
            largest = largest.max(value);
            Ok(value <= 300_000)
        });
        frontier.climb().unwrap();
        assert_eq!(frontier.finish().unwrap(), 300_000);
        assert_eq!(largest, 500_000);
    }
}
