//! The way to the limits: growing rungs, the named shapes at the top, and then the shapes on
//! which the subject was seen to work hardest, or to print the greatest number.

use crate::format::{Aim, MAX_INPUT_BYTES, Outline, ROUND_OF_SHAPES, SHAPES, Scale, Spec};
use crate::model::Entropy;
use crate::problem::Observation;
use std::cmp::Reverse;
use std::time::Duration;

const LIMITS: u64 = u64::MAX;
/// Close together at first, where exponential programs give out. Limits are round numbers, so
/// these are not: a program may be slow or wrong only where a size leaves a remainder.
const SCALES: [u64; 9] = [14, 20, 31, 62, 151, 503, 2002, 9999, 50_001];
const SHAPES_PER_LOW_RUNG: usize = 3;
const RUNG_BYTES: usize = 2 << 20;
/// Large enough for quadratic work to stand out, and small enough to be traced.
const SCOUT_SCALE: u64 = 503;
const SCOUT_BYTES: usize = 9 << 10;
const TRIAL_BYTES: usize = 32 << 10;
/// Inputs at the limits that are at most this long cost little, so they are the scouts.
const CHEAP_TOP_BYTES: usize = 1 << 14;
/// The inputs at the limits are as many shapes as fit in this, but never fewer than the least.
const TOP_BYTES: usize = 20 << 20;
const LEAST_TOPS: usize = 3;
const PEAKS: usize = 3;
/// A time below this is mostly noise.
const TELLING_TIME: Duration = Duration::from_millis(500);
const MIXED_SHAPES: usize = 10_000;

/// One input of the ladder.
#[derive(Clone, Copy)]
pub struct Rung {
    scale: u64,
    shape: usize,
    room: usize,
    most_tests: u64,
    /// It is for the figures of time and memory, and not only for the verdict and the trace.
    pub is_timed: bool,
    /// Its numbers may be kept small, as a brute force may need.
    pub may_be_tame: bool,
}

impl Rung {
    pub fn is_top(&self) -> bool {
        self.scale == LIMITS
    }

    pub fn aim(&self) -> Aim<'static> {
        Aim {
            size: Scale::Exactly(self.scale),
            shape: Some(self.shape),
            room: self.room,
            most_tests: self.most_tests,
            ..Aim::up_to(0)
        }
    }

    /// The same shape at a size that is quick to make and to validate.
    pub fn trial(&self) -> Self {
        Self {
            scale: SCOUT_SCALE,
            room: TRIAL_BYTES,
            most_tests: self.most_tests.min(2),
            ..*self
        }
    }

    pub fn tag(&self) -> Option<usize> {
        let is_remembered = self.is_top() || !self.may_be_tame;
        is_remembered.then(|| 2 * self.shape + usize::from(self.is_top()))
    }

    pub fn name(&self) -> String {
        let shape = match SHAPES.get(self.shape) {
            Some(&name) => name.to_owned(),
            None => format!("mixed shape {}", self.shape),
        };
        if self.is_top() {
            format!("{shape}, at the limits")
        } else {
            format!("{shape}, at size {}", self.scale)
        }
    }
}

/// What a rung cost the subject, as far as that is known.
struct Climbed {
    shape: usize,
    tag: Option<usize>,
    blocks: u64,
    time: Duration,
    greatest_answer: u128,
    is_scout: bool,
}

/// Gives its parts in the order of its methods.
#[derive(Default)]
pub struct Ladder {
    climbed: Vec<Climbed>,
}

fn fits(spec: &Spec, room: usize) -> bool {
    spec.largest_bytes().is_some_and(|bytes| bytes <= room)
}

/// Many large tests take long and show no more than one does, so only the first peak has them.
fn top(spec: &Spec, shape: usize) -> Rung {
    Rung {
        scale: LIMITS,
        shape,
        room: MAX_INPUT_BYTES,
        most_tests: if fits(spec, RUNG_BYTES) { u64::MAX } else { 1 },
        is_timed: true,
        may_be_tame: false,
    }
}

/// An input at the limits that costs as little as a small one, if the format has any.
pub fn cheap_top(spec: &Spec) -> Option<Rung> {
    fits(spec, CHEAP_TOP_BYTES).then(|| Rung {
        is_timed: false,
        ..top(spec, 0)
    })
}

pub fn mixed(rung: Rung, entropy: &mut Entropy) -> Rung {
    Rung {
        shape: SHAPES.len() + entropy.below(MIXED_SHAPES),
        ..rung
    }
}

impl Ladder {
    pub fn rungs(&self, spec: &Spec) -> Vec<Rung> {
        let least = spec.generate(&Aim::up_to(1), &mut Entropy::new(0, "least", 0));
        let limits = least.iter().flat_map(|least| spec.reach(least));
        let highest = limits.map(|reach| reach.limit).max().unwrap_or(0);
        let scales = SCALES
            .into_iter()
            .filter(|&scale| i128::from(scale) < highest)
            .flat_map(|scale| {
                let shapes = if scale <= SCOUT_SCALE {
                    SHAPES_PER_LOW_RUNG
                } else {
                    1
                };
                std::iter::repeat_n(scale, shapes)
            });
        let rung = |(index, scale)| Rung {
            scale,
            shape: index % SHAPES.len(),
            room: RUNG_BYTES,
            most_tests: 2,
            is_timed: scale > SCOUT_SCALE,
            may_be_tame: true,
        };
        scales.enumerate().map(rung).collect()
    }

    /// A round of mixed shapes and every named one, at a size where their work can be counted.
    pub fn scouts(&mut self, spec: &Spec, entropy: &mut Entropy) -> Vec<Rung> {
        let scout = cheap_top(spec).unwrap_or(Rung {
            scale: SCOUT_SCALE,
            shape: 0,
            room: SCOUT_BYTES,
            most_tests: 1,
            is_timed: false,
            may_be_tame: false,
        });
        let first = mixed(scout, entropy).shape;
        let shapes = (first..first + ROUND_OF_SHAPES).chain(0..SHAPES.len());
        let scouts = Vec::from_iter(shapes.map(|shape| Rung { shape, ..scout }));
        self.remember(&scouts);
        scouts
    }

    /// Past their share of bytes, only the shapes that take some size further than the others did.
    pub fn tops(&mut self, spec: &Spec) -> Vec<Rung> {
        let budget = if cheap_top(spec).is_some() {
            0
        } else {
            TOP_BYTES
        };
        let mut tops = Vec::new();
        let mut chosen: Vec<Outline> = Vec::new();
        for rung in (0..SHAPES.len()).map(|shape| top(spec, shape)) {
            let outline = spec.outline(&rung.aim());
            let bytes = chosen.iter().chain([&outline]).map(|known| known.bytes);
            let is_affordable = bytes.fold(0, usize::saturating_add) <= budget;
            let goes_further = |size: usize| {
                chosen
                    .iter()
                    .all(|known| known.sizes[size] < outline.sizes[size])
            };
            if tops.len() < LEAST_TOPS
                || is_affordable
                || (0..outline.sizes.len()).any(goes_further)
            {
                tops.push(rung);
                chosen.push(outline);
            }
        }
        self.remember(&tops);
        tops
    }

    /// Overflow shows first where the answer is greatest. Only scouts are alike enough in size to compare.
    fn shape_of_greatest_answer(&self) -> Option<usize> {
        let scouts = || self.climbed.iter().filter(|rung| rung.is_scout);
        let greatest = scouts().max_by_key(|rung| rung.greatest_answer)?;
        let is_at_limits = |rung: &Climbed| !rung.is_scout && rung.shape == greatest.shape;
        let is_new = !self.climbed.iter().any(is_at_limits);
        (is_new && greatest.greatest_answer > 0).then_some(greatest.shape)
    }

    /// The costliest shapes at the limits, and the one with the greatest answer.
    /// Where nothing was counted, the first scouts stand in.
    pub fn peaks(&mut self, spec: &Spec) -> Vec<Rung> {
        self.climbed.sort_by_key(|rung| Reverse(rung.blocks));
        let slowest = self.climbed.iter().max_by_key(|rung| rung.time);
        let slowest = slowest.filter(|rung| rung.time > TELLING_TIME);
        let costliest = slowest.into_iter().chain(&self.climbed).take(PEAKS);
        let mut peaks: Vec<_> = costliest.map(|rung| top(spec, rung.shape)).collect();
        if let Some(first) = peaks.first_mut() {
            first.most_tests = u64::MAX;
        }
        if let Some(shape) = self.shape_of_greatest_answer()
            && peaks.iter().all(|peak| peak.shape != shape)
        {
            peaks.push(top(spec, shape));
        }
        self.climbed.clear();
        peaks
    }

    fn remember(&mut self, rungs: &[Rung]) {
        self.climbed.extend(rungs.iter().map(|rung| Climbed {
            shape: rung.shape,
            tag: rung.tag(),
            blocks: 0,
            time: Duration::ZERO,
            greatest_answer: 0,
            is_scout: !rung.is_timed,
        }));
    }

    pub fn observe(&mut self, seen: &Observation) {
        let is_seen = |rung: &&mut Climbed| seen.tag == rung.tag;
        if let Some(rung) = self.climbed.iter_mut().find(is_seen) {
            rung.blocks = rung.blocks.max(seen.cost);
            rung.greatest_answer = seen.greatest_answer;
            rung.time = rung.time.max(seen.usage.unwrap_or_default().cpu);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TESTS: &str = "t; t times { n; a[n] }; 1 <= t <= 50; 1 <= n <= 2e4; 1 <= a <= 9e5";

    fn first_line(spec: &Spec, rung: &Rung) -> String {
        let input = spec.generate(&rung.aim(), &mut Entropy::new(1, "test", 0));
        input.unwrap().text().lines().next().unwrap().to_owned()
    }

    #[test]
    fn the_scout_that_cost_most_is_the_first_peak_and_has_all_tests() {
        let spec = Spec::parse(TESTS).unwrap();
        let mut ladder = Ladder::default();
        let costly = ladder.scouts(&spec, &mut Entropy::new(1, "test", 0))[30];
        ladder.observe(&Observation {
            tag: costly.tag(),
            input: None,
            is_compared: true,
            usage: None,
            features: Vec::new(),
            cost: 1000,
            greatest_answer: 0,
        });
        let peaks = ladder.peaks(&spec);
        assert_eq!(peaks[0].shape, costly.shape);
        assert!(peaks.iter().all(Rung::is_top));
        let most_tests = Vec::from_iter(peaks.iter().map(|peak| peak.most_tests));
        assert_eq!(most_tests, [u64::MAX, 1, 1]);
    }

    #[test]
    fn large_tops_have_one_test_but_still_reach_the_most_tests() {
        let spec = Spec::parse(TESTS).unwrap();
        let tops = Ladder::default().tops(&spec);
        assert_eq!(first_line(&spec, &tops[0]), "1");
        assert!(tops.iter().any(|top| first_line(&spec, top) == "50"));
    }

    #[test]
    fn a_number_that_bounds_the_rows_grows_with_them() {
        let spec = Spec::parse("n m; a[m]; 1 <= n, m <= 1e5; 1 <= a <= n").unwrap();
        let scouts = Ladder::default().scouts(&spec, &mut Entropy::new(1, "test", 0));
        for scout in scouts {
            assert!(first_line(&spec, &scout).starts_with("503 "));
        }
    }
}
