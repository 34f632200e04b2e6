//! What can be told by reading a source file in any of the languages.

use super::language::Language;

/// Calls that open a file by name.
const FILE_OPENERS: [&str; 9] = [
    "open(",
    "Open(",
    "ifstream",
    "FileInputStream(",
    "FileReader(",
    "File(",
    "readFile",
    "ReadStream(",
    "read_to_string(",
];

pub struct Dissected<'a> {
    /// The source without its comments and string literals.
    pub code: String,
    literals: Vec<Literal<'a>>,
}

struct Literal<'a> {
    /// Where it stood in the code.
    offset: usize,
    text: &'a str,
}

/// The length of `rest` up to and including the first `closer` after `start`.
fn length_through(rest: &str, start: usize, closer: &str) -> usize {
    rest[start..]
        .find(closer)
        .map_or(rest.len(), |at| start + at + closer.len())
}

/// The offset of the quote that closes the literal at the start of `rest`, or of its line's end.
pub(super) fn closing_quote(rest: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (offset, mark) in rest.char_indices().skip(1) {
        if !is_escaped && (mark == quote || mark == '\n') {
            return offset;
        }
        is_escaped = !is_escaped && mark == '\\';
    }
    rest.len()
}

pub fn dissect<'a>(source: &'a str, language: &Language) -> Dissected<'a> {
    let mut code = String::new();
    let mut literals = Vec::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let length = if rest.starts_with(language.line_comment) {
            code.push('\n');
            length_through(rest, 1, "\n")
        } else if language.line_comment == "//" && rest.starts_with("/*") {
            code.push(' ');
            length_through(rest, 2, "*/")
        } else if rest.starts_with("\"\"\"") || rest.starts_with("'''") {
            length_through(rest, 3, &rest[..3])
        } else if matches!(first, '"' | '\'') {
            let end = closing_quote(rest, first);
            literals.push(Literal {
                offset: code.len(),
                text: &rest[1..end],
            });
            rest.len().min(end + 1)
        } else {
            code.push(first);
            first.len_utf8()
        };
        rest = &rest[length..];
    }
    Dissected { code, literals }
}

impl Dissected<'_> {
    /// File names that the program may open in place of stdin.
    pub fn local_files(&self) -> Vec<String> {
        let is_opened = |literal: &&Literal| {
            let name = literal.text;
            let is_device = name.starts_with("/dev/") || name.ends_with("dev/stdin");
            let looks_like_file = name.contains('.') && !is_device && !name.contains('%');
            let statement = self.code[..literal.offset]
                .rsplit(['\n', ';'])
                .next()
                .unwrap_or_default();
            let opens = || {
                FILE_OPENERS
                    .iter()
                    .any(|opener| statement.replace(' ', "").contains(opener))
            };
            looks_like_file && (name.ends_with(".txt") || opens())
        };
        let opened = self.literals.iter().filter(is_opened);
        opened
            .map(|literal| literal.text.replace("\\\\", "\\"))
            .collect()
    }

    /// The whole numbers that the code spells out, such as `1000`, `1e9`, `0x3f` and `1_000LL`.
    pub fn constants(&self) -> Vec<i128> {
        let is_part = |mark: char| mark.is_alphanumeric() || mark == '_';
        let words = self.code.split(|mark| !is_part(mark));
        words.filter_map(whole_number).collect()
    }
}

/// The names that a C or C++ file includes before anything else but comments,
/// each with whether it is in quotes.
pub fn opening_includes(source: &str) -> Vec<(&str, bool)> {
    let mut names = Vec::new();
    let mut rest = source.trim_start();
    loop {
        let line = rest.lines().next().unwrap_or_default();
        let length = if rest.starts_with("/*") {
            length_through(rest, 2, "*/")
        } else if rest.starts_with("//") && !line.ends_with('\\') {
            line.len()
        } else if let Some((include, after)) = included(line) {
            names.push(include);
            line.len() - after.len()
        } else {
            return names;
        };
        rest = rest[length..].trim_start();
    }
}

/// The name in an `#include` line with whether it is in quotes, and the rest of the line.
fn included(line: &str) -> Option<((&str, bool), &str)> {
    let operand = line
        .strip_prefix('#')?
        .trim_start()
        .strip_prefix("include")?
        .trim_start();
    let (name, after) = operand.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
    Some(((name, operand.starts_with('"')), after))
}

fn whole_number(word: &str) -> Option<i128> {
    if !word.starts_with(|mark: char| mark.is_ascii_digit()) {
        return None;
    }
    let word = word.replace('_', "").to_lowercase();
    let digits = word.trim_end_matches(['l', 'u', 'n']);
    if let Some(hexadecimal) = digits.strip_prefix("0x") {
        return i128::from_str_radix(hexadecimal, 16).ok();
    }
    let (mantissa, exponent) = digits.split_once('e').unwrap_or((digits, "0"));
    let scale = 10_i128.checked_pow(exponent.parse().ok()?)?;
    mantissa.parse::<i128>().ok()?.checked_mul(scale)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::Dialect;

    fn read<'a>(language: &str, source: &'a str) -> Dissected<'a> {
        dissect(source, Dialect::named(language).unwrap().language)
    }

    #[test]
    fn finds_opened_files_outside_comments() {
        let files = |language, source| read(language, source).local_files();
        assert_eq!(
            files(
                "python",
                "# open('old.txt')\nx = 7 // 2; sys.stdin = open('in.dat', 'r')"
            ),
            ["in.dat"]
        );
        assert_eq!(
            files(
                "cpp",
                "/* freopen(\"a.txt\") */ freopen (\"C:\\\\b.in\", \"r\", stdin);"
            ),
            ["C:\\b.in"]
        );
        assert_eq!(
            files(
                "node",
                "readFileSync('./dev/stdin'); readFileSync('C:/dev/a.in')"
            ),
            ["C:/dev/a.in"]
        );
        assert!(files("node", "fs.readFileSync('/dev/stdin'); print('a.b')").is_empty());
    }

    #[test]
    fn the_opening_includes_end_at_the_first_other_line() {
        let source =
            "/* a\n */ // b\n# include<a.h> // c\n\n#include \"b.h\"\n#define N\n#include <c.h>";
        assert_eq!(opening_includes(source), [("a.h", false), ("b.h", true)]);
    }

    #[test]
    fn finds_constants_as_programs_spell_them() {
        let source = "int a2[1_000]; // 77\nlong m = 1e9 + 7LL, f = 0x3f; puts(\"5\");";
        assert_eq!(
            read("cpp", source).constants(),
            [1000, 1_000_000_000, 7, 63]
        );
    }
}
