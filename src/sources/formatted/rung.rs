//! One large input: a recipe, and the size to make it at.

use crate::format::{Aim, MAX_INPUT_BYTES, Recipe, Scale, Spec};
use std::sync::OnceLock;

const LIMITS: Scale = Scale::Exactly(u64::MAX);
/// Large enough for quadratic work to stand out, and small enough to be traced.
pub const PROBE_SCALE: u64 = 503;
const PROBE_BYTES: usize = 9 << 10;
/// Inputs at the limits that are at most this long cost little, so they are the probes.
const CHEAP_BYTES: usize = 1 << 14;
/// An input below the limits takes no more, and nor does one with many large tests.
const ORDINARY_BYTES: usize = 2 << 20;

pub struct Rung {
    pub recipe: Recipe,
    pub aim: Aim<'static>,
    /// It is for the figures of time and memory, and not only for the verdict and the trace.
    pub is_timed: bool,
    /// If the validator refuses it, it is fitted, and not just dropped.
    pub must_fit: bool,
    /// The climber's mark on a probe.
    pub tag: Option<usize>,
    /// The recipe as the validator admitted it, once the input has been made.
    pub admitted: OnceLock<Recipe>,
}

fn fits(spec: &Spec, room: usize) -> bool {
    spec.largest_bytes().is_some_and(|bytes| bytes <= room)
}

/// Whether an input at the limits costs as little as a small one.
pub fn has_cheap_limits(spec: &Spec) -> bool {
    fits(spec, CHEAP_BYTES)
}

fn aim(size: Scale, room: usize, most_tests: u64) -> Aim<'static> {
    Aim {
        size,
        room,
        most_tests,
        ..Aim::up_to(0)
    }
}

/// Two tests show what one leaves behind for the next.
pub fn at_scale(scale: u64) -> Aim<'static> {
    aim(Scale::Exactly(scale), ORDINARY_BYTES, 2)
}

pub fn at_limits_with_all_tests() -> Aim<'static> {
    aim(LIMITS, MAX_INPUT_BYTES, u64::MAX)
}

/// Many large tests take long, and seldom show more than one does.
pub fn at_limits(spec: &Spec) -> Aim<'static> {
    if fits(spec, ORDINARY_BYTES) {
        at_limits_with_all_tests()
    } else {
        aim(LIMITS, MAX_INPUT_BYTES, 1)
    }
}

/// The size at which recipes are scored.
pub fn at_probe_size(spec: &Spec) -> Aim<'static> {
    if has_cheap_limits(spec) {
        at_limits_with_all_tests()
    } else {
        aim(Scale::Exactly(PROBE_SCALE), PROBE_BYTES, 1)
    }
}

impl Rung {
    pub fn new(recipe: Recipe, aim: Aim<'static>) -> Self {
        Self {
            recipe,
            aim,
            is_timed: true,
            must_fit: true,
            tag: None,
            admitted: OnceLock::new(),
        }
    }

    pub fn is_at_limits(&self) -> bool {
        self.aim.size == LIMITS
    }
}
