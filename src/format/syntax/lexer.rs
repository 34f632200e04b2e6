//! Splits a format into tokens, taking numbers and signs as statements print them.

use super::tokens::{Kind, Token};
use super::{Mistake, Number, class};
use crate::format::expr::Relation;
use crate::format::interval::MAX_MAGNITUDE;

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// The ASCII character that a typographic one stands for.
pub fn plain(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '\n' => '\n',
        '\u{feff}' | '\u{200b}' => ' ',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '−' | '–' | '—' | '‐' => '-',
        '×' | '·' | '⋅' | '∗' => '*',
        '÷' => '/',
        '！'..='～' => char::from_u32(character as u32 - FULL_WIDTH_OFFSET).unwrap_or(character),
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

fn superscript(character: char) -> Option<usize> {
    SUPERSCRIPTS.chars().position(|digit| digit == character)
}

fn is_in_name(character: char) -> bool {
    character == '_' || (character.is_alphanumeric() && superscript(character).is_none())
}

struct Lexer<'a> {
    characters: &'a [char],
    next: usize,
    tokens: Vec<Token>,
    /// Inside the braces of a list or of lengths, where a comma separates numbers.
    is_in_list: bool,
    /// After `::=`, where a bracket always opens a class.
    is_in_production: bool,
}

/// The tokens from `start` on.
pub fn tokens(characters: &[char], start: usize) -> Result<Vec<Token>, Mistake> {
    let mut lexer = Lexer {
        characters,
        next: start,
        tokens: Vec::new(),
        is_in_list: false,
        is_in_production: false,
    };
    while let Some(character) = lexer.peek(0) {
        let at = lexer.next;
        match character {
            ' ' => lexer.next += 1,
            '\n' if lexer.is_in_production && lexer.production_goes_on() => lexer.next += 1,
            '#' => _ = lexer.take_while(|next| next != '\n'),
            _ if superscript(character).is_some() => lexer.exponent()?,
            _ => {
                let kind = lexer.token(character)?;
                lexer.push(kind, at);
            }
        }
    }
    Ok(lexer.tokens)
}

impl Lexer<'_> {
    fn peek(&self, ahead: usize) -> Option<char> {
        self.characters.get(self.next + ahead).copied().map(plain)
    }

    fn is_digit(&self, ahead: usize) -> bool {
        self.peek(ahead).is_some_and(|next| next.is_ascii_digit())
    }

    fn eat(&mut self, text: &str) -> bool {
        let mut expected = text.chars().enumerate();
        let is_next = expected.all(|(ahead, character)| self.peek(ahead) == Some(character));
        if is_next {
            self.next += text.chars().count();
        }
        is_next
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> String {
        let mut taken = String::new();
        while let Some(character) = self.peek(0).filter(|&next| is_wanted(next)) {
            taken.push(character);
            self.next += 1;
        }
        taken
    }

    fn push(&mut self, kind: Kind, at: usize) {
        self.tokens.push(Token {
            kind,
            at,
            end: self.next,
        });
    }

    /// Whether this line ends with a `|`, or the next starts with one that is no absolute value's.
    fn production_goes_on(&self) -> bool {
        let next_line = self.characters[self.next + 1..].iter().copied().map(plain);
        let mut next_line = next_line.skip_while(|&next| next == ' ');
        self.tokens
            .last()
            .is_some_and(|last| last.kind == Kind::Sign('|'))
            || (next_line.next() == Some('|')
                && next_line.next().is_some_and(|next| " \"'[".contains(next)))
    }

    fn token(&mut self, first: char) -> Result<Kind, Mistake> {
        const RELATIONS: [(&[&str], Relation); 6] = [
            (&["<=", "≤", "≦", "⩽"], Relation::AtMost),
            (&[">=", "≥", "≧", "⩾"], Relation::AtLeast),
            (&["!=", "≠", "<>"], Relation::Unequal),
            (&["==", "="], Relation::Equal),
            (&["<"], Relation::Below),
            (&[">"], Relation::Above),
        ];
        for (spellings, relation) in RELATIONS {
            if spellings.iter().any(|spelling| self.eat(spelling)) {
                return Ok(Kind::Relation(relation));
            }
        }
        if self.eat("::=") {
            self.is_in_production = true;
            return Ok(Kind::Defines);
        }
        if self.eat("**") {
            return Ok(Kind::Sign('^'));
        }
        let last = self.tokens.last().map(|token| &token.kind);
        let follows_in = last == Some(&Kind::Keyword("in"));
        let follows_class = matches!(last, Some(Kind::Class(_)));
        match first {
            '0'..='9' => return self.number().map(Kind::Number),
            '"' | '\'' => return self.quoted(first).map(Kind::Quoted),
            '[' if follows_in || self.is_in_production => return self.class().map(Kind::Class),
            _ if is_in_name(first) => return Ok(Kind::word(self.name())),
            '{' => self.is_in_list = follows_in || follows_class || self.is_in_production,
            '\n' | ';' => self.is_in_production = false,
            '}' => self.is_in_list = false,
            _ => {}
        }
        self.next += 1;
        match first {
            '\n' | ';' => Ok(Kind::Break),
            '?' if self.is_in_production => Ok(Kind::Sign(first)),
            '∈' => Ok(Kind::Keyword("in")),
            _ if "+-*/%^()[]{},:|".contains(first) => Ok(Kind::Sign(first)),
            _ => Err(Mistake::new(
                self.next - 1,
                format!("`{first}` has no meaning here; text that the input holds goes in quotes"),
                r#"n; a[n]; "END"; 1 <= n, a <= 100"#,
            )),
        }
    }

    /// With its subscript, if that is in braces.
    fn name(&mut self) -> String {
        let mut name = self.take_while(is_in_name);
        let rest = self.characters[self.next..].iter();
        let is_closed = rest
            .take_while(|&&next| next != '\n')
            .any(|&next| next == '}');
        if name.ends_with('_') && self.peek(0) == Some('{') && is_closed {
            name += &self.take_while(|next| next != '}').replace(' ', "");
            name.push('}');
            self.next += 1;
        }
        name
    }

    /// Reads `10⁵` as `10^5`.
    fn exponent(&mut self) -> Result<(), Mistake> {
        let at = self.next;
        let raised = self.take_while(|next| superscript(next).is_some());
        let digits = raised.chars().filter_map(superscript);
        let digits: String = digits.map(|digit| digit.to_string()).collect();
        let number = scaled(&digits, 0).ok_or_else(|| Mistake::too_large(at))?;
        self.push(Kind::Sign('^'), at);
        self.push(Kind::Number(number), at);
        Ok(())
    }

    fn digits(&mut self) -> String {
        self.take_while(|next| next.is_ascii_digit())
    }

    /// Whether a separator and a group of three digits come next, as in `200,000`.
    fn has_digit_group(&self) -> bool {
        let is_separator = match self.peek(0) {
            // `{1,100}` is two numbers, but no number starts with a zero.
            Some(',') => !self.is_in_list || self.peek(1) == Some('0'),
            Some(' ') => self.peek(1) == Some('0'),
            next => next == Some('_'),
        };
        is_separator && (1..=3).all(|ahead| self.is_digit(ahead)) && !self.is_digit(4)
    }

    fn number(&mut self) -> Result<Number, Mistake> {
        let at = self.next;
        let mut digits = self.digits();
        let may_have_groups = digits.len() <= 3 && !digits.starts_with('0');
        while may_have_groups && self.has_digit_group() {
            self.next += 1;
            digits += &self.digits();
        }
        let mut exponent = 0;
        if self.is_digit(1) && self.eat(".") {
            let fraction = self.digits();
            exponent -= fraction.len() as i64;
            digits += &fraction;
        }
        let is_signed = matches!(self.peek(1), Some('-' | '+'));
        if self.is_digit(1 + usize::from(is_signed)) && (self.eat("e") || self.eat("E")) {
            let written = self.take_while(|next| next == '-' || next == '+') + &self.digits();
            let written: i16 = written.parse().map_err(|_| Mistake::too_large(at))?;
            exponent += i64::from(written);
        }
        if self.peek(0) == Some('.') && self.is_digit(1) {
            let cause = "a number has one point, before its decimals; write thousands without one";
            return Err(Mistake::new(
                at,
                cause,
                "n <= 1000000   or   n <= 1,000,000",
            ));
        }
        scaled(&digits, exponent).ok_or_else(|| Mistake::too_large(at))
    }

    /// The next character of a quotation, exactly as it was typed.
    fn verbatim(&mut self) -> Option<char> {
        let character = *self.characters.get(self.next)?;
        self.next += 1;
        (!character.is_control()).then_some(character)
    }

    fn quoted(&mut self, quote: char) -> Result<String, Mistake> {
        let at = self.next;
        let unclosed = || Mistake::new(at, "this quote is not closed", r#"op in {"push", "pop"}"#);
        self.next += 1;
        let mut text = String::new();
        loop {
            match self.verbatim().ok_or_else(unclosed)? {
                '\\' => match self.verbatim().ok_or_else(unclosed)? {
                    letter if letter.is_ascii_alphanumeric() => {
                        let cause = format!(r"`\{letter}` has no meaning; a backslash is `\\`");
                        return Err(Mistake::new(at, cause, r#""a"; "b", for two lines"#));
                    }
                    escaped => text.push(escaped),
                },
                character if plain(character) == quote => return Ok(text),
                character => text.push(character),
            }
        }
    }

    fn class(&mut self) -> Result<Vec<char>, Mistake> {
        let at = self.next;
        let (members, length) = class::read(&self.characters[at + 1..])
            .map_err(|refusal| Mistake::new(at, refusal.cause, refusal.example))?;
        self.next += 1 + length;
        Ok(members)
    }
}

/// `digits` times ten to the `exponent`, unless it is too large or too fine.
fn scaled(digits: &str, exponent: i64) -> Option<Number> {
    let factor = 10_i128.checked_pow(exponent.max(0) as u32)?;
    let mut number = Number {
        digits: digits.parse::<i128>().ok()?.checked_mul(factor)?,
        places: (-exponent).max(0) as u32,
        has_decimals: exponent < 0,
    };
    while number.places > 0 && number.digits % 10 == 0 {
        number.digits /= 10;
        number.places -= 1;
    }
    (number.digits <= MAX_MAGNITUDE && number.places <= MAX_MAGNITUDE.ilog10()).then_some(number)
}

impl Mistake {
    pub fn too_large(at: usize) -> Self {
        Self::new(
            at,
            "a number has at most 36 digits, with its decimals; describe a longer one as a word",
            r#"x in [0-9]{1,100}; x[1] != "0""#,
        )
    }
}
