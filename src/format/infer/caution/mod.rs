//! Generalises the tightest model when no validator can say how far to go.

mod bold;
mod careful;
mod evidence;
mod loose;

pub use bold::bold;
pub use careful::careful;
pub use loose::loose;

/// Samples are tiny, and about nine statements in ten allow this much.
const USUAL_HIGH: i64 = 100;

/// The least power of ten that is as large, and no less than usual.
fn round_up(value: i64) -> i64 {
    let mut powers = std::iter::successors(Some(USUAL_HIGH), |power| power.checked_mul(10));
    powers.find(|&power| power >= value).unwrap_or(i64::MAX)
}
