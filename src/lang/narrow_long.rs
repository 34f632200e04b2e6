//! Codeforces runs Windows, where `long` has 32 bits. Few compilers elsewhere can be told so, so
//! the source is rewritten to use `int` in its place, line for line.

use super::recipe::{Profile, Request};
use crate::model::Site;
use std::ops::Range;

/// Words that can stand between two `long`s of one type, or make a `long` no integer.
const SPECIFIERS: [&str; 8] = [
    "long", "int", "signed", "unsigned", "double", "const", "volatile", "static",
];
/// Names that mean a `long`, with those that mean an `int`.
const NAMES: [(&str, &str); 6] = [
    ("LONG_MAX", "INT_MAX"),
    ("LONG_MIN", "INT_MIN"),
    ("ULONG_MAX", "UINT_MAX"),
    ("__builtin_clzl", "__builtin_clz"),
    ("__builtin_ctzl", "__builtin_ctz"),
    ("__builtin_popcountl", "__builtin_popcount"),
];

/// A word, a number, a literal or one other mark.
struct Token<'a> {
    text: &'a str,
    start: usize,
}

struct Edit {
    old: Range<usize>,
    new: &'static str,
}

impl Token<'_> {
    fn replaced(&self, part: Range<usize>, new: &'static str) -> Edit {
        let old = self.start + part.start..self.start + part.end;
        Edit { old, new }
    }

    fn replaced_whole(&self, new: &'static str) -> Edit {
        self.replaced(0..self.text.len(), new)
    }
}

/// The line on which `source` first counts on the size of `long`.
pub fn first_narrow_line(source: &str) -> Option<usize> {
    let first = narrowing(&tokens(source)).into_iter().next()?;
    Some(source[..first.old.start].matches('\n').count() + 1)
}

/// The source as this system's compiler must see it to behave as the request asks.
pub(super) fn text_to_build(request: &Request) -> String {
    let mut text = request.text.to_owned();
    if request.profile == Profile::NarrowLong {
        text = edited(&text, narrowing(&tokens(&text)));
    }
    if request.site == Some(Site::Codeforces) {
        // Windows reads `%I64d` as `%lld`, and glibc as 64 columns of an `int`.
        let strings = tokens(&text);
        let edits = strings
            .iter()
            .flat_map(|token| size_edits(token, "I64", "ll"));
        text = edited(&text, edits.collect());
    }
    text
}

fn edited(source: &str, edits: Vec<Edit>) -> String {
    let mut text = source.to_owned();
    for edit in edits.into_iter().rev() {
        text.replace_range(edit.old, edit.new);
    }
    text
}

/// The edits that give `long` 32 bits, in the order of the text.
fn narrowing(tokens: &[Token]) -> Vec<Edit> {
    let is_macro_name = |index: usize| index > 0 && tokens[index - 1].text == "define";
    // After `#define long long long`, no `long` is plain.
    if (0..tokens.len()).any(|index| is_macro_name(index) && tokens[index].text == "long") {
        return Vec::new();
    }
    let used = (0..tokens.len()).filter(|&index| !is_macro_name(index));
    let used: Vec<_> = used.map(|index| &tokens[index]).collect();
    let is_specifier = |token: &Token| SPECIFIERS.contains(&token.text);
    let types = used.chunk_by(|one, next| is_specifier(one) && is_specifier(next));
    let mut edits: Vec<_> = types.filter_map(type_edit).collect();
    for token in used {
        let name = NAMES.iter().find(|(name, _)| *name == token.text);
        edits.extend(name.map(|(_, narrow)| token.replaced_whole(narrow)));
        edits.extend(suffix_edit(token));
        edits.extend(size_edits(token, "l", ""));
    }
    edits.sort_by_key(|edit| edit.old.start);
    edits
}

fn type_edit(words: &[&Token]) -> Option<Edit> {
    let has = |wanted: &str| words.iter().any(|word| word.text == wanted);
    let longs: Vec<_> = words.iter().filter(|word| word.text == "long").collect();
    let ([long], false) = (&longs[..], has("double")) else {
        return None;
    };
    // Not `int`, which many programs define as `long long`.
    let is_named_anyway = has("int") || has("signed") || has("unsigned");
    Some(long.replaced_whole(if is_named_anyway { "" } else { "signed" }))
}

/// Drops the lone `L` of an integer such as `1L` or `1ul`.
fn suffix_edit(token: &Token) -> Option<Edit> {
    let text = token.text.to_ascii_lowercase();
    let is_real = text.contains('.') || (text.contains('e') && !text.starts_with("0x"));
    let is_integer = text.starts_with(|mark: char| mark.is_ascii_digit()) && !is_real;
    let suffix = &text[text.trim_end_matches(['l', 'u']).len()..];
    let at = text
        .rfind('l')
        .filter(|_| is_integer && suffix.matches('l').count() == 1)?;
    Some(token.replaced(at..at + 1, ""))
}

/// Replaces the size `old` in each of a string's integer conversions, as the `l` of `%5ld`.
fn size_edits(token: &Token, old: &str, new: &'static str) -> Vec<Edit> {
    let is_width = |mark: char| mark.is_ascii_digit() || "-+#*.".contains(mark);
    let mut edits = Vec::new();
    let mut rest = if token.text.starts_with('"') {
        token.text
    } else {
        ""
    };
    while let Some((_, conversion)) = rest.split_once('%') {
        let size = conversion.trim_start_matches(is_width);
        let kind = size.strip_prefix(old);
        if kind.is_some_and(|kind| kind.starts_with(['d', 'i', 'u', 'o', 'x', 'X'])) {
            let at = token.text.len() - size.len();
            edits.push(token.replaced(at..at + old.len(), new));
        }
        rest = conversion.strip_prefix('%').unwrap_or(conversion);
    }
    edits
}

/// Leaves out comments and white space, but for the line end that closes a directive.
fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    let mut is_in_directive = false;
    let mut start = 0;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let text = &rest[..token_length(rest, first)];
        let is_comment = text.starts_with("//") || text.starts_with("/*");
        let is_blank = first.is_whitespace() || text == "\\\n";
        let ends_directive = is_in_directive && first == '\n';
        if ends_directive || !(is_comment || is_blank) {
            found.push(Token { text, start });
        }
        is_in_directive = first == '#' || (is_in_directive && !ends_directive);
        start += text.len();
    }
    found
}

fn token_length(rest: &str, first: char) -> usize {
    let is_in_word = |mark: char| mark.is_alphanumeric() || mark == '_';
    let length = if rest.starts_with("//") {
        rest.find('\n')
    } else if let Some(comment) = rest.strip_prefix("/*") {
        comment.find("*/").map(|length| length + "/**/".len())
    } else if rest.starts_with("\\\n") {
        Some(2)
    } else if matches!(first, '"' | '\'') {
        Some(rest.len().min(super::scan::closing_quote(rest, first) + 1))
    } else if first.is_ascii_digit() {
        rest.find(|mark| !is_in_word(mark) && !matches!(mark, '.' | '\''))
    } else if is_in_word(first) {
        rest.find(|mark| !is_in_word(mark))
    } else {
        Some(first.len_utf8())
    };
    length.unwrap_or(rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_use_of_a_plain_long_is_narrowed() {
        let cases = [
            ("long sum;", "signed sum;"),
            ("vector<unsigned long>", "vector<unsigned >"),
            ("f(long long a, long int b)", "f(long long a,  int b)"),
            (
                "#define int long\nlong long a;",
                "#define int signed\nlong long a;",
            ),
            ("a = 1L << 1'000ul, LONG_MAX", "a = 1 << 1'000u, INT_MAX"),
            (
                r#"printf("%5ld %lld %lf %%ld")"#,
                r#"printf("%5d %lld %lf %%ld")"#,
            ),
        ];
        for (source, narrow) in cases {
            assert_eq!(edited(source, narrowing(&tokens(source))), narrow);
        }
        assert_eq!(first_narrow_line("long long a;\n\nlong b;"), Some(3));
    }

    #[test]
    fn other_longs_are_left_alone() {
        for source in [
            "unsigned long long int a = 1LL + 1ull;",
            "long double b = 1.0L + 1e9L;",
            "int long_one; // long\nputs(\"long\"); /* long */",
            "long /* wide */\nlong a;",
            "#define int long long\nint a;",
            "#define long long long\nlong a;",
            "char c = '\"'; // 긴 long",
        ] {
            assert_eq!(first_narrow_line(source), None, "{source}");
        }
    }
}
