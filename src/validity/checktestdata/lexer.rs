//! Splits a script into tokens.

use super::numbers;
use super::value::Value;
use anyhow::{Result, anyhow, bail};

/// The longer of two that start alike comes first.
const SIGNS: [&str; 21] = [
    "<=", ">=", "==", "!=", "&&", "||", "<", ">", "=", "!", "+", "-", "*", "/", "%", "^", "(", ")",
    "[", "]", ",",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    /// A command or a function, in capitals, or a sign.
    Word(&'a str),
    Name(&'a str),
    Literal(Value),
}

/// Each with its line.
pub fn tokens(script: &str) -> Result<Vec<(Token<'_>, usize)>> {
    let (mut rest, mut line, mut tokens) = (script, 1, Vec::new());
    while !rest.is_empty() {
        let (token, length) = first_token(rest).map_err(|error| anyhow!("line {line}: {error}"))?;
        tokens.extend(token.map(|token| (token, line)));
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// With its length. White space and comments are no token.
fn first_token(rest: &str) -> Result<(Option<Token<'_>>, usize)> {
    let run =
        |belongs: fn(char) -> bool| &rest[..rest.find(|it| !belongs(it)).unwrap_or(rest.len())];
    let (token, length) = match rest.as_bytes()[0] {
        b'#' => return Ok((None, run(|mark| mark != '\n').len())),
        space if space.is_ascii_whitespace() => return Ok((None, 1)),
        b'A'..=b'Z' => {
            let word = run(|mark| mark.is_ascii_uppercase());
            (Token::Word(word), word.len())
        }
        b'a'..=b'z' => {
            let name = run(|mark| mark.is_ascii_lowercase() || mark.is_ascii_digit());
            (Token::Name(name), name.len())
        }
        b'0'..=b'9' => {
            let number = numbers::scan(rest.as_bytes(), true).map_err(anyhow::Error::msg)?;
            (Token::Literal(number.value), number.length)
        }
        b'"' => {
            let (text, length) = string(rest.as_bytes())?;
            (Token::Literal(Value::Text(text.into())), length)
        }
        _ => match SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
            Some(sign) => (Token::Word(sign), sign.len()),
            None => bail!(
                "{:?} means nothing here",
                rest.chars().next().unwrap_or('?')
            ),
        },
    };
    Ok((Some(token), length))
}

/// The string that `rest` starts with, and its length with its quotes.
fn string(rest: &[u8]) -> Result<(Vec<u8>, usize)> {
    let (mut text, mut at) = (Vec::new(), 1);
    loop {
        let (byte, length) = match &rest[at..] {
            [] => bail!("a string is not closed"),
            [b'"', ..] => return Ok((text, at + 1)),
            [b'\\', b'\n', ..] => (None, 2),
            [b'\\', b'n', ..] => (Some(b'\n'), 2),
            [b'\\', b't', ..] => (Some(b'\t'), 2),
            [b'\\', b'r', ..] => (Some(b'\r'), 2),
            [b'\\', b'b', ..] => (Some(8), 2),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (Some(*byte), 2),
            [b'\\', b'0'..=b'7', ..] => {
                let is_octal = |byte: &&u8| matches!(byte, b'0'..=b'7');
                let digits = rest[at + 1..].iter().take(3).take_while(is_octal);
                let add = |code: u8, digit: &u8| code.wrapping_mul(8) + (digit - b'0');
                (Some(digits.clone().fold(0, add)), 1 + digits.count())
            }
            [byte, ..] => (Some(*byte), 1),
        };
        text.extend(byte);
        at += length;
    }
}
