//! Reads a character class, and refuses one that was surely meant as something else.

use super::lexer::plain;

/// Room for all of Hangul, or all the common Chinese characters.
const MAX_CLASS_SIZE: usize = 30_000;
const EXAMPLE: &str = r"s in [a-z0-9\]]{1,50}";

/// Why a class is refused.
pub struct Refusal {
    pub cause: String,
    pub example: &'static str,
}

fn refusal(cause: impl Into<String>) -> Refusal {
    Refusal {
        cause: cause.into(),
        example: EXAMPLE,
    }
}

/// A character as it was typed.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Typed {
    character: char,
    is_escaped: bool,
}

impl Typed {
    fn is(self, sign: char) -> bool {
        !self.is_escaped && plain(self.character) == sign
    }
}

/// The members of the class whose `[` comes just before `rest`, and how much of `rest` it takes.
pub fn read(rest: &[char]) -> Result<(Vec<char>, usize), Refusal> {
    let (typed, length) = up_to_bracket(rest)?;
    let (is_negated, typed) = match typed.as_slice() {
        [first, others @ ..] if first.is('^') && !others.is_empty() => (true, others),
        all => (false, all),
    };
    refuse_other_notations(typed)?;
    let mut members = members(typed)?;
    if is_negated {
        members = Vec::from_iter((' '..='~').filter(|other| !members.contains(other)));
    }
    members.sort_unstable();
    members.dedup();
    if members.is_empty() {
        return Err(refusal("this character class is empty"));
    }
    Ok((members, length))
}

fn up_to_bracket(rest: &[char]) -> Result<(Vec<Typed>, usize), Refusal> {
    let mut typed = Vec::new();
    let mut is_escaped = false;
    for (index, &character) in rest.iter().enumerate() {
        match character {
            _ if character.is_control() => break,
            ']' if !is_escaped => return Ok((typed, index + 1)),
            '\\' if !is_escaped => is_escaped = true,
            _ => typed.push(Typed {
                character: if character == '\u{a0}' {
                    ' '
                } else {
                    character
                },
                is_escaped: std::mem::take(&mut is_escaped),
            }),
        }
    }
    Err(refusal("this character class is not closed"))
}

fn members(mut typed: &[Typed]) -> Result<Vec<char>, Refusal> {
    let mut members = Vec::new();
    let mut singles = Vec::new();
    loop {
        typed = match typed {
            [] => return Ok(members),
            [first, rest @ ..] if first.is_escaped && first.character.is_ascii_alphanumeric() => {
                members.extend(shorthand(first.character)?);
                rest
            }
            [first, dash, last, rest @ ..] if dash.is('-') => {
                members.extend(range(first.character, last.character)?);
                rest
            }
            [single, rest @ ..] => {
                let single = single.character;
                if singles.contains(&single) {
                    return Err(refusal(format!(
                        "this class has `{single}` twice; it lists single characters and ranges, \
                         with nothing between them"
                    )));
                }
                singles.push(single);
                members.push(single);
                rest
            }
        };
        if members.len() > MAX_CLASS_SIZE {
            let cause = format!("a class holds at most {MAX_CLASS_SIZE} characters");
            return Err(refusal(cause));
        }
    }
}

fn shorthand(letter: char) -> Result<Vec<char>, Refusal> {
    let ascii = ' '..='~';
    match letter {
        'd' => Ok(ascii.filter(char::is_ascii_digit).collect()),
        'w' => {
            Ok(Vec::from_iter(ascii.filter(|&each| {
                each.is_ascii_alphanumeric() || each == '_'
            })))
        }
        'S' => Ok(ascii.skip(1).collect()),
        _ => Err(refusal(format!(
            r"`\{letter}` has no meaning in a class; write the characters themselves"
        ))),
    }
}

fn range(first: char, last: char) -> Result<impl Iterator<Item = char>, Refusal> {
    const BLOCKS_OF_SIGNS: [[char; 2]; 2] = [[':', '@'], ['[', '`']];
    const KINDS: [fn(&char) -> bool; 4] = [
        char::is_ascii_digit,
        char::is_ascii_lowercase,
        char::is_ascii_uppercase,
        |character| !character.is_ascii(),
    ];
    if last < first {
        let cause = format!(r"the range `{first}-{last}` runs backwards; a dash is `\-`");
        return Err(refusal(cause));
    }
    let is_meant = KINDS.iter().any(|is| is(&first) && is(&last))
        || first <= '!'
        || last == '~'
        || BLOCKS_OF_SIGNS.contains(&[first, last]);
    if !is_meant {
        return Err(refusal(format!(
            r"the range `{first}-{last}` takes in every sign between the two; list those that are meant, and write a dash as `\-`"
        )));
    }
    Ok((first..=last).filter(|member| !member.is_control()))
}

/// Statements and other languages put a range of numbers, or a list with separators, in brackets.
fn refuse_other_notations(typed: &[Typed]) -> Result<(), Refusal> {
    if is_range_of_numbers(typed) {
        return Err(Refusal {
            cause: "brackets after `in` hold characters; a number's range is a comparison".into(),
            example: "1 <= x <= 100",
        });
    }
    let solid = Vec::from_iter(typed.iter().copied().filter(|each| !each.is(' ')));
    let separator = [',', '|', ';', '/', '~']
        .into_iter()
        .find(|&sign| joins_alphanumerics(&solid, sign))
        .or_else(|| {
            [',', '|']
                .into_iter()
                .find(|&sign| alternates(&solid, sign))
        })
        .or_else(|| alternates(typed, ' ').then_some(' '));
    match separator {
        None => Ok(()),
        Some(sign) => Err(Refusal {
            cause: format!(
                r"this class would admit `{sign}` itself; leave it out, or write `\{sign}` if that is meant"
            ),
            example: "s in [01]{n}   or   s in [a-zA-Z]{1,50}",
        }),
    }
}

/// Two numbers with one sign between them, as in `[1-100]`, `[-5, 5]` and `[1..10^9]`.
fn is_range_of_numbers(typed: &[Typed]) -> bool {
    let solid = typed.iter().filter(|each| !each.is(' '));
    let text = String::from_iter(solid.map(|each| plain(each.character)));
    let is_number = |text: &str| {
        let digits = text.strip_prefix('-').unwrap_or(text);
        digits.starts_with(|first: char| first.is_ascii_digit())
            && digits.ends_with(char::is_numeric)
            && digits
                .chars()
                .all(|each| each.is_numeric() || "^e*".contains(each))
    };
    let splits_at = |sign: &str| {
        let mut places = text.match_indices(sign).map(|(at, _)| at);
        places.any(|at| is_number(&text[..at]) && is_number(&text[at + sign.len()..]))
    };
    // `[0-9]` is a class, and `[0,1]{n}` is more likely one than a range.
    text.chars().count() > "0-9".len()
        && typed.iter().all(|each| !each.is_escaped)
        && ["-", ",", "..", "~", ";", ":"].into_iter().any(splits_at)
}

/// As the comma does in `[a-z,A-Z]`.
fn joins_alphanumerics(typed: &[Typed], sign: char) -> bool {
    typed.windows(3).any(|three| {
        let is_alphanumeric = |at: usize| three[at].character.is_alphanumeric();
        is_alphanumeric(0) && three[1].is(sign) && is_alphanumeric(2)
    })
}

/// As the comma does in `[.,#]`.
fn alternates(typed: &[Typed], sign: char) -> bool {
    let mut separators = typed.iter().skip(1).step_by(2);
    typed.len() > 1 && typed.len() % 2 == 1 && separators.all(|each| each.is(sign))
}
