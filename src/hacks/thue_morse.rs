//! Words against polynomial hashes modulo 2^64.
//!
//! The hashes of a Thue-Morse word and of its opposite differ by a multiple of
//! (1 - b)(1 - b^2)(1 - b^4)..., and for any odd base b ten such factors make a multiple of 2^64.

/// The shortest word that serves for every base.
pub const BLOCK: usize = 1 << 10;
/// Some bases give out sooner, so a shrunk input may have only this much left.
const SHORTEST_TELLING: usize = 1 << 7;

/// Which of two letters stands at `index`, in a word or in its opposite. The two have one hash.
/// What whole blocks leave over is the same in both, and lies at the ends, so that a word also has
/// the hash of its reverse where it can.
pub fn is_second_letter(index: usize, length: usize, is_opposite: bool) -> bool {
    let block = if length >= 2 * BLOCK {
        2 * BLOCK
    } else {
        BLOCK
    };
    let spare = length % block;
    match index.checked_sub(spare / 2) {
        Some(inner) if inner < length - spare => has_odd_ones(inner) != is_opposite,
        _ => false,
    }
}

fn has_odd_ones(index: usize) -> bool {
    index.count_ones() % 2 == 1
}

pub fn cause_in(input: &str) -> Option<String> {
    let has_block = |one: char, other: char| {
        let letter = |index| if has_odd_ones(index) { other } else { one };
        input.contains(&String::from_iter((0..SHORTEST_TELLING).map(letter)))
    };
    let mut words = input.split_ascii_whitespace();
    let word = words.find(|word| word.len() >= SHORTEST_TELLING)?;
    let (one, other) = (word.chars().min()?, word.chars().max()?);
    let cause = "This input has a Thue-Morse word and its opposite, to which any polynomial hash \
        modulo 2^64 gives one value, whatever its base. If the program hashes by letting an integer \
        overflow, take the hash modulo a prime such as 2^61 - 1, with a random base.";
    (one != other && has_block(one, other) && has_block(other, one)).then(|| cause.to_owned())
}
