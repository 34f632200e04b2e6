//! The characters and words of one line, as people type them.

const ZERO_WIDTH_SPACE: char = '\u{200b}';
const BYTE_ORDER_MARK: char = '\u{feff}';
/// Ctrl-Z, with which DOS tools end a file.
const END_OF_FILE_MARK: char = '\u{1a}';
/// How far the full-width forms lie from the ASCII characters that they stand for.
const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;

/// A character that is not a space.
pub struct Mark {
    /// From 1.
    pub column: usize,
    pub typed: char,
}

pub struct Word {
    /// From 1.
    pub column: usize,
    /// With full-width forms narrowed.
    pub text: String,
}

impl Word {
    pub fn is_number(&self) -> bool {
        let digits = self.text.strip_prefix(['-', '+']).unwrap_or(&self.text);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    }
}

pub fn is_space(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            ZERO_WIDTH_SPACE | BYTE_ORDER_MARK | END_OF_FILE_MARK
        )
}

/// Korean input methods type full-width forms of ASCII.
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - FULL_WIDTH_OFFSET) as u8),
        _ => character,
    }
}

pub fn marks(line: &str) -> impl Iterator<Item = Mark> {
    (1..)
        .zip(line.chars())
        .map(|(column, typed)| Mark { column, typed })
        .filter(|mark| !is_space(mark.typed))
}

pub fn words(line: &str) -> impl Iterator<Item = Word> {
    let mut next_column = 1;
    line.split(is_space).filter_map(move |word| {
        let column = next_column;
        next_column += word.chars().count() + 1;
        (!word.is_empty()).then(|| Word {
            column,
            text: word.chars().map(narrow).collect(),
        })
    })
}
