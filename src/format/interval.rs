//! Arithmetic on ranges of integers, for values that are not chosen yet.

/// The integers from `low` to `high`. Results saturate, so nothing overflows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

/// The largest magnitude of a value. It leaves room to add a hundred of them.
pub const MAX_MAGNITUDE: i128 = 10_i128.pow(36);

impl Interval {
    pub const EMPTY: Self = Self::new(1, 0);
    pub const BOOLEAN: Self = Self::new(0, 1);
    pub const NATURAL: Self = Self::new(0, i128::MAX);
    /// Far wider than any value, yet narrow enough that its width is a number.
    pub const UNBOUNDED: Self = Self::new(-50 * MAX_MAGNITUDE, 50 * MAX_MAGNITUDE);
    pub const ALL: Self = Self::new(i128::MIN, i128::MAX);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// Its only member.
    pub fn single(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    /// One less than the number of its members.
    pub fn width(self) -> i128 {
        self.high.saturating_sub(self.low)
    }

    /// The member nearest to `value`.
    pub fn clamp(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }

    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(
            self.low.saturating_add(other.low),
            self.high.saturating_add(other.high),
        )
    }

    pub fn negated(self) -> Self {
        Self::new(self.high.saturating_neg(), self.low.saturating_neg())
    }

    pub fn times(self, other: Self) -> Self {
        self.at_corners(other, i128::saturating_mul)
    }

    pub fn magnitude(self) -> Self {
        let low = self.clamp(0).saturating_abs();
        Self::new(low, self.high.max(self.low.saturating_neg()))
    }

    /// Rounds down.
    pub fn divided_by(self, divisor: Self) -> Self {
        if divisor.single() == Some(0) {
            return Self::EMPTY;
        }
        if divisor.low >= 0 {
            let positive = Self::new(divisor.low.max(1), divisor.high);
            return self.at_corners(positive, i128::div_euclid);
        }
        if divisor.high <= 0 {
            return self.negated().divided_by(divisor.negated());
        }
        let most = self.magnitude().high;
        Self::new(-most, most)
    }

    /// Never negative.
    pub fn remainder(self, divisor: Self) -> Self {
        let divisor = divisor.magnitude();
        if let Some(period) = divisor.single()
            && period > 0
            && self.low.div_euclid(period) == self.high.div_euclid(period)
        {
            return Self::new(self.low.rem_euclid(period), self.high.rem_euclid(period));
        }
        Self::new(0, divisor.high - 1)
    }

    pub fn to_the_power(self, exponent: Self) -> Self {
        let exponent = exponent.intersect(Self::NATURAL);
        if exponent.is_empty() {
            return Self::EMPTY;
        }
        let is_even = |value: i128| value % 2 == 0;
        match exponent.single() {
            Some(value) if is_even(value) => self.magnitude().at_corners(exponent, power),
            Some(_) => self.at_corners(exponent, power),
            None if self.low >= 1 => self.at_corners(exponent, power),
            None => {
                let most = power(self.magnitude().high, exponent.high).max(1);
                Self::new(-most, most)
            }
        }
    }

    /// The results of an operation that is monotonic in each argument.
    pub fn at_corners(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let first = operation(self.low, other.low);
        if self.low == self.high && other.low == other.high {
            return Self::point(first);
        }
        let rest = [
            operation(self.low, other.high),
            operation(self.high, other.low),
            operation(self.high, other.high),
        ];
        Self::new(
            rest.into_iter().fold(first, i128::min),
            rest.into_iter().fold(first, i128::max),
        )
    }
}

fn power(base: i128, exponent: i128) -> i128 {
    // From here on every base has saturated or repeats, so only the parity matters.
    const SATURATING_EXPONENT: i128 = 128;
    let exponent = exponent.min(SATURATING_EXPONENT + exponent % 2);
    base.saturating_pow(exponent as u32)
}

/// Which end of an interval a search starts from.
#[derive(Clone, Copy)]
pub enum End {
    Low,
    High,
}

/// Finds the member of `range` nearest to one end that passes a test.
///
/// `may_pass` says whether any member of an interval might pass, which lets whole halves be
/// skipped. If the search runs long, the answer is the first member that is not ruled out.
pub fn first_passing(
    range: Interval,
    from: End,
    mut may_pass: impl FnMut(Interval) -> bool,
) -> Option<i128> {
    // Enough to halve the widest range twice over, and then to cross a gap between primes.
    const MAX_TESTS: usize = 1000;
    let start = |part: Interval| match from {
        End::Low => part.low,
        End::High => part.high,
    };
    if range.is_empty() {
        return None;
    }
    if may_pass(Interval::point(start(range))) {
        return Some(start(range));
    }
    let mut pending = vec![range];
    for _ in 0..MAX_TESTS {
        let part = pending.pop()?;
        if !may_pass(part) {
            continue;
        }
        if let Some(value) = part.single() {
            return Some(value);
        }
        let middle = part.low + part.width() / 2;
        let lower = Interval::new(part.low, middle);
        let upper = Interval::new(middle + 1, part.high);
        pending.extend(match from {
            End::Low => [upper, lower],
            End::High => [lower, upper],
        });
    }
    pending.pop().map(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_holds_the_result_of_every_pair_of_members() {
        let operations = [
            Interval::plus,
            Interval::times,
            Interval::divided_by,
            Interval::remainder,
            Interval::to_the_power,
        ];
        let ranges = (-3..=3).flat_map(|low| (low..=3).map(move |high| Interval::new(low, high)));
        let members = |range: Interval| (range.low..=range.high).map(Interval::point);
        for operation in operations {
            for left in ranges.clone() {
                for right in ranges.clone() {
                    let whole = operation(left, right);
                    let mut results = members(left)
                        .flat_map(|one| members(right).map(move |other| operation(one, other)))
                        .filter_map(Interval::single);
                    assert!(results.all(|result| whole.contains(result)));
                }
            }
        }
    }

    #[test]
    fn a_search_skips_to_a_distant_multiple() {
        let is_multiple = |part: Interval| part.remainder(Interval::point(1_000_000)).contains(0);
        let range = Interval::new(1, 5_500_000);
        assert_eq!(first_passing(range, End::Low, is_multiple), Some(1_000_000));
        assert_eq!(
            first_passing(range, End::High, is_multiple),
            Some(5_000_000)
        );
        assert_eq!(
            first_passing(Interval::new(1, 9), End::Low, is_multiple),
            None
        );
    }
}
