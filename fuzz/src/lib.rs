//! Guides libFuzzer by what a right solution has to do on a board. The oracles
//! hardly branch, so their coverage alone cannot tell a detour from a straight path.

use banrye::internal::fuzz::{MAX_SIGHTS, Sight};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

// SAFETY: libFuzzer reads this section as plain bytes after each run, and zeroes it before the next.
#[unsafe(link_section = "__libfuzzer_extra_counters")]
#[used]
static COUNTERS: [AtomicU8; MAX_SIGHTS] = [const { AtomicU8::new(0) }; MAX_SIGHTS];

/// libFuzzer keeps an input for each magnitude of a counter, and so for each size of board.
pub fn report(sights: Vec<Sight>) {
    for sight in sights {
        COUNTERS[sight.behaviour].store(u8::try_from(sight.cells).unwrap_or(u8::MAX), Relaxed);
    }
}
