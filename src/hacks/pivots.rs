//! An order against the quicksort of Java 7 to 13, which has no fallback.
//!
//! It takes its two pivots from five places around the middle. If the first four of those hold the
//! least values, a pass over the whole array splits off only them, and moves only five others.
//! So each pass can be followed in constant time, and the values be chosen as they are looked at.

use super::{LEAST_WORK, Room};

/// The sort first looks for up to 67 sorted runs to merge, and turns round those that fall.
/// An opening of more rising pairs than that ends the look, and is left as it is.
const OPENING: usize = 140;
/// From this length the five places lie past the opening.
const LEAST_COUNT: usize = 1000;
/// A shorter stretch is sorted by insertion.
const LEAST_SPLIT: usize = 47;
const SPLIT_OFF: usize = 4;

pub fn is_worthwhile(room: &Room) -> bool {
    let has_value_for_each = room.values.end() - room.values.start() >= room.count as i128 - 1;
    has_value_for_each && (room.count as u64).pow(2) / (2 * SPLIT_OFF as u64) >= LEAST_WORK
}

/// A permutation of `0..count`, which is at least [`LEAST_COUNT`].
pub fn worst_ranks(count: usize) -> Vec<usize> {
    // Elements are known by their places in the input. These have their ranks, the least first.
    let mut ranked = Vec::from_iter(
        (0..OPENING / 2)
            .rev()
            .flat_map(|pair| [2 * pair, 2 * pair + 1]),
    );
    let mut array = Vec::from_iter(0..count);
    let right = count - 1;
    let mut left = 0;
    while count - left >= LEAST_SPLIT {
        let length = count - left;
        let gap = length / 8 + length / 64 + 1;
        let third = (left + right) / 2;
        let [first, second, fourth] = [third - 2 * gap, third - gap, third + gap];
        ranked.extend([first, second, third, fourth].map(|place| array[place]));
        // The least elements trade places with those that stood where they now belong. In the
        // first pass the opening is skipped, which changes the order of two trades.
        let start = left.max(OPENING);
        let trades = match left {
            0 => [third, second, first],
            _ => [second, third, first],
        };
        for (offset, place) in trades.into_iter().enumerate() {
            array[place] = array[start + offset];
        }
        array[fourth] = array[right];
        array[right] = array[start + 3];
        left = start + SPLIT_OFF;
    }
    ranked.extend(&array[left..]);
    let mut ranks = vec![0; count];
    for (rank, element) in ranked.into_iter().enumerate() {
        ranks[element] = rank;
    }
    ranks
}

pub fn cause_in(values: &[i128]) -> Option<String> {
    // Where each value has a line of its own, the count may stand before them.
    let mut arrays = [values, values.get(1..)?].into_iter();
    let is_worst = |array: &[i128]| {
        let mut sorted = vec![0; array.len()];
        for (&value, rank) in array.iter().zip(worst_ranks(array.len())) {
            sorted[rank] = value;
        }
        sorted.is_sorted_by(|one, next| one < next)
    };
    let cause = "This order of values is the worst case of `Arrays.sort` on a primitive array, up \
        to Java 13: every pivot is among the least, so it takes quadratic time and recurses deeply. \
        Shuffle the array first, or sort a `List`.";
    arrays
        .any(|array| array.len() >= LEAST_COUNT && is_worst(array))
        .then(|| cause.to_owned())
}
