//! Values as text, and back.

use super::interval::MAX_MAGNITUDE;
use super::model::{Model, Notation};
use std::fmt::Write;

impl Notation {
    pub fn write(self, value: i128, model: &Model, text: &mut String) {
        match self {
            Self::Integer => write_integer(value, text),
            Self::Decimal { places, is_padded } => write_decimal(value, places, is_padded, text),
            Self::Character => text.push(character(value)),
            Self::Listed => {
                let word = usize::try_from(value)
                    .ok()
                    .and_then(|at| model.vocabulary.get(at));
                text.push_str(word.map_or("", String::as_str));
            }
        }
    }

    /// Takes only the usual spelling of a number, with no `+` and no leading zeros.
    pub fn read(self, token: &str, model: &Model) -> Option<i128> {
        match self {
            Self::Integer => read_integer(token),
            Self::Decimal { places, is_padded } => read_decimal(token, places, is_padded),
            Self::Character => token.parse::<char>().ok().map(code),
            Self::Listed => {
                let index = model.vocabulary.iter().position(|word| word == token)?;
                Some(index as i128)
            }
        }
    }
}

pub fn code(character: char) -> i128 {
    u32::from(character).into()
}

pub fn character(code: i128) -> char {
    u32::try_from(code)
        .ok()
        .and_then(char::from_u32)
        .unwrap_or(char::REPLACEMENT_CHARACTER)
}

fn write_integer(value: i128, text: &mut String) {
    // Narrower types print several times faster. Writing to a string cannot fail.
    match i64::try_from(value) {
        Ok(digit @ 0..=9) => text.push(char::from(b'0' + digit as u8)),
        Ok(narrow) => _ = write!(text, "{narrow}"),
        Err(_) => _ = write!(text, "{value}"),
    }
}

pub fn write_decimal(value: i128, places: u32, is_padded: bool, text: &mut String) {
    let digits = format!("{:01$}", value.unsigned_abs(), places as usize + 1);
    let (whole, mut fraction) = digits.split_at(digits.len() - places as usize);
    if !is_padded {
        fraction = fraction.trim_end_matches('0');
    }
    let sign = if value < 0 { "-" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    text.extend([sign, whole, point, fraction]);
}

fn read_digits(digits: &str) -> Option<i128> {
    const MAX_DIGITS: usize = MAX_MAGNITUDE.ilog10() as usize + 1;
    if digits.is_empty() || digits.len() > MAX_DIGITS {
        return None;
    }
    digits.bytes().try_fold(0, |value, byte| {
        byte.is_ascii_digit()
            .then(|| value * 10 + i128::from(byte - b'0'))
    })
}

fn read_magnitude(digits: &str) -> Option<i128> {
    read_digits(digits).filter(|_| digits == "0" || !digits.starts_with('0'))
}

fn read_integer(token: &str) -> Option<i128> {
    match token.strip_prefix('-') {
        Some("0") => None,
        Some(digits) => read_magnitude(digits).map(|magnitude| -magnitude),
        None => read_magnitude(token),
    }
}

fn read_decimal(token: &str, places: u32, is_padded: bool) -> Option<i128> {
    let unsigned = token.strip_prefix('-').unwrap_or(token);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let missing = places.checked_sub(u32::try_from(fraction.len()).ok()?)?;
    if is_padded && missing > 0 {
        return None;
    }
    let mut magnitude = read_magnitude(whole)?.checked_mul(10_i128.pow(places))?;
    if whole.len() < unsigned.len() {
        magnitude = magnitude.checked_add(read_digits(fraction)? * 10_i128.pow(missing))?;
    }
    Some(if token.starts_with('-') {
        -magnitude
    } else {
        magnitude
    })
}
