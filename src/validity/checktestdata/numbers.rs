//! Reads a number exactly, however long it is.

use super::value::Value;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// A greater power of ten would take long to work out.
const MAX_EXPONENT: i64 = 100_000;

pub struct Number {
    pub value: Value,
    /// In bytes.
    pub length: usize,
    pub whole_digits: usize,
    pub decimals: usize,
    pub has_exponent: bool,
}

fn digits(text: &[u8]) -> &str {
    let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    str::from_utf8(&text[..count]).unwrap_or_default()
}

/// The digits that `text` starts with, which must be a number's only spelling.
fn plain_digits(text: &[u8]) -> Result<&str, &'static str> {
    match digits(text) {
        "" => Err("a number was expected"),
        padded if padded.len() > 1 && padded.starts_with('0') => Err("a number has a leading zero"),
        plain => Ok(plain),
    }
}

fn signed(is_negative: bool, digits: &str) -> IBig {
    let magnitude: IBig = digits.parse().unwrap_or_default();
    if is_negative { -magnitude } else { magnitude }
}

/// The integer that `text` starts with, and its length.
pub fn scan_integer(text: &[u8]) -> Result<(IBig, usize), &'static str> {
    let is_negative = text.starts_with(b"-");
    let start = usize::from(is_negative);
    match plain_digits(&text[start..])? {
        "0" if is_negative => Err("-0 is no integer"),
        digits => Ok((signed(is_negative, digits), start + digits.len())),
    }
}

/// The number that `text` starts with. It is an integer if it is spelled as one.
pub fn scan(text: &[u8], may_have_exponent: bool) -> Result<Number, &'static str> {
    let is_negative = text.starts_with(b"-");
    let mut length = usize::from(is_negative);
    let whole = plain_digits(&text[length..])?;
    length += whole.len();
    let mut decimals = "";
    if text.get(length) == Some(&b'.') {
        decimals = digits(&text[length + 1..]);
        if decimals.is_empty() {
            return Err("a decimal point has no digit after it");
        }
        length += 1 + decimals.len();
    }
    let has_exponent = may_have_exponent && matches!(text.get(length), Some(b'e' | b'E'));
    let mut exponent = 0;
    if has_exponent {
        let sign = text.get(length + 1).filter(|sign| b"+-".contains(sign));
        length += 1 + usize::from(sign.is_some());
        let written = plain_digits(&text[length..])?;
        length += written.len();
        let size = written.parse().ok().filter(|&size| size <= MAX_EXPONENT);
        exponent = size.ok_or("an exponent is too large")?;
        exponent *= if sign == Some(&b'-') { -1 } else { 1 };
    }
    let significand = signed(is_negative, &[whole, decimals].concat());
    let shift = exponent - decimals.len() as i64;
    let scale = UBig::from(10_u8).pow(shift.unsigned_abs() as usize);
    Ok(Number {
        value: match shift {
            0 if !has_exponent => Value::Integer(significand),
            0.. => Value::Real(RBig::from(significand * scale)),
            _ => Value::Real(RBig::from_parts(significand, scale)),
        },
        length,
        whole_digits: whole.trim_start_matches('0').len(),
        decimals: decimals.len(),
        has_exponent,
    })
}
