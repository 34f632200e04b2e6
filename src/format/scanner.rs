//! Goes through an input's lines and tokens.

/// A place in a text. Lines past its end read as blank.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a str,
    /// In bytes.
    pub offset: usize,
    /// Where the text ends but for blank lines.
    content_end: usize,
    /// Whether a token has been taken from this line.
    pub is_mid_line: bool,
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self {
            text,
            offset: 0,
            content_end: text.trim_ascii_end().len(),
            is_mid_line: false,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.offset >= self.content_end
    }

    fn end_of(&self, is_inside: impl Fn(u8) -> bool) -> usize {
        let rest = &self.text.as_bytes()[self.offset..];
        self.offset + rest.iter().take_while(|&&byte| is_inside(byte)).count()
    }

    pub fn next_token_offset(&self) -> usize {
        self.end_of(is_space)
    }

    /// The next token on this line, which is empty if there is none. Moves to its start.
    pub fn peek(&mut self) -> &'a str {
        self.offset = self.next_token_offset();
        &self.text[self.offset..self.end_of(|byte| !is_space(byte) && byte != b'\n')]
    }

    /// All that is left of this line, with its spaces but for the one that ends the last token.
    pub fn peek_rest(&mut self) -> &'a str {
        if self.is_mid_line && self.text[self.offset..].starts_with(' ') {
            self.offset += 1;
        }
        self.text[self.offset..self.end_of(|byte| byte != b'\n')].trim_end_matches('\r')
    }

    /// Moves past what has been peeked at.
    pub fn take(&mut self, peeked: &str) {
        self.offset += peeked.len();
        self.is_mid_line |= !peeked.is_empty();
    }

    pub fn next_line(&mut self) {
        self.offset = self.text.len().min(self.end_of(|byte| byte != b'\n') + 1);
        self.is_mid_line = false;
    }

    /// Whether the rest of this line is these words, however they are spaced.
    pub fn is_at(mut self, words: &str) -> bool {
        let has_words = words.split_ascii_whitespace().all(|word| {
            let token = self.peek();
            self.take(token);
            token == word
        });
        has_words && self.peek().is_empty()
    }

    /// The line and column of an offset, from 1.
    pub fn place(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..offset];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (
            before.matches('\n').count() + 1,
            before[line_start..].chars().count() + 1,
        )
    }
}
