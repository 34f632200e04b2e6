//! Random numbers of several kinds, each within a range.

use crate::format::interval::Interval;
use crate::model::Entropy;

pub fn uniform(range: Interval, entropy: &mut Entropy) -> i128 {
    let members = range.width().max(0) as u128 + 1;
    let word = u128::from(entropy.word());
    let offset = match u64::try_from(members) {
        Ok(_) => (word * members) >> u64::BITS,
        Err(_) => (word << u64::BITS | u128::from(entropy.word())) % members,
    };
    range.low + offset as i128
}

fn bits(range: Interval) -> usize {
    range.magnitude().high.max(1).ilog2() as usize + 1
}

fn with_any_sign(magnitude: i128, range: Interval, entropy: &mut Entropy) -> i128 {
    let is_negative = range.low < 0 && (range.high <= 0 || entropy.percent(50));
    if is_negative {
        magnitude.saturating_neg()
    } else {
        magnitude
    }
}

/// Short numbers are as likely as long ones.
pub fn of_any_length(range: Interval, entropy: &mut Entropy) -> i128 {
    let limit = 1 << entropy.between(1, bits(range));
    let magnitude = uniform(Interval::new(0, limit), entropy);
    range.clamp(with_any_sign(magnitude, range, entropy))
}

/// A bound, zero, a power, a square or a multiple of a constant; or a neighbour of one.
pub fn notable(range: Interval, constants: &[i128], entropy: &mut Entropy) -> i128 {
    const TRIES: usize = 4;
    const NUDGES: [i128; 4] = [0, 0, -1, 1];
    for _ in 0..TRIES {
        let value =
            landmark(range, constants, entropy).saturating_add(NUDGES[entropy.below(NUDGES.len())]);
        if range.contains(value) {
            return value;
        }
    }
    range.high
}

fn landmark(range: Interval, constants: &[i128], entropy: &mut Entropy) -> i128 {
    const CONSTANT_PERCENT: usize = 40;
    if entropy.percent(CONSTANT_PERCENT)
        && let Some(&constant) = entropy.pick(constants)
    {
        let most = range.magnitude().high / constant.saturating_abs().max(1);
        let factor = match entropy.below(4) {
            0 => uniform(Interval::new(1, most), entropy),
            1 => entropy.between(2, 4) as i128,
            _ => 1,
        };
        return with_any_sign(constant.saturating_mul(factor), range, entropy);
    }
    let magnitude = match entropy.below(8) {
        0 | 1 => return range.high,
        2 => return range.low,
        3 => return range.clamp(0),
        4 | 5 => 1 << entropy.below(bits(range)),
        6 => 10_i128.pow(of_any_length(range, entropy).unsigned_abs().max(1).ilog10()),
        _ => of_any_length(range, entropy).abs().isqrt().pow(2),
    };
    with_any_sign(magnitude, range, entropy)
}

/// How far the least of `count` random values lies into a range of this width.
pub fn first_gap(width: i128, count: usize, entropy: &mut Entropy) -> i128 {
    // Up to here the values are really drawn. Beyond, a gap of the right mean is near enough.
    const EXACT_COUNT: usize = 16;
    if count <= EXACT_COUNT {
        let draws = (0..count).map(|_| uniform(Interval::new(0, width), entropy));
        return draws.min().unwrap_or(0);
    }
    let rounding = entropy.below(count) as i128;
    (uniform(Interval::new(0, 2 * width), entropy) + rounding) / count as i128
}

/// A random value in one of `slices` equal parts of a range.
pub fn in_slice(range: Interval, slice: usize, slices: usize, entropy: &mut Entropy) -> i128 {
    let members = range.width() + 1;
    let slices = slices as i128;
    let start =
        |slice: i128| range.low + members / slices * slice + members % slices * slice / slices;
    uniform(
        Interval::new(start(slice as i128), start(slice as i128 + 1) - 1),
        entropy,
    )
}
