//! A source file as people keep it, and what can be told by reading it.

use super::language::{Language, Platform};
use crate::model::text;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Calls that open a file by name, in any of the languages.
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

/// The text in UTF-8, whatever it was saved in.
pub fn read(path: &Path, language: &Language) -> Result<String> {
    let text = text::decode(&text::read_file(path)?).0.into_owned();
    if language.platform != Platform::Python {
        return Ok(text);
    }
    // An encoding declaration would now be untrue.
    let disarm =
        |(number, line): (usize, &str)| match number < 2 && line.trim_start().starts_with('#') {
            true => line.replace("coding", "CODING"),
            false => line.to_owned(),
        };
    Ok(text.split_inclusive('\n').enumerate().map(disarm).collect())
}

/// Splits source into its code, with comments and literals blanked, and each
/// string literal with the code's length at that point.
fn dissect(source: &str, has_hash_comments: bool) -> (String, Vec<(usize, &str)>) {
    let (mut code, mut literals, mut rest) = (String::new(), Vec::new(), source);
    while let Some(first) = rest.chars().next() {
        let through = |start: usize, closer: &str| {
            rest[start..]
                .find(closer)
                .map_or(rest.len(), |at| start + at + closer.len())
        };
        let length = if rest.starts_with(if has_hash_comments { "#" } else { "//" }) {
            code.push('\n');
            through(1, "\n")
        } else if !has_hash_comments && rest.starts_with("/*") {
            code.push(' ');
            through(2, "*/")
        } else if rest.starts_with("\"\"\"") || rest.starts_with("'''") {
            through(3, &rest[..3])
        } else if matches!(first, '"' | '\'') {
            let mut is_escaped = false;
            let closes = |mark: char| {
                let closes = !is_escaped && (mark == first || mark == '\n');
                is_escaped = !is_escaped && mark == '\\';
                closes
            };
            let end = rest[1..].find(closes).map_or(rest.len(), |at| at + 1);
            literals.push((code.len(), &rest[1..end]));
            rest.len().min(end + 1)
        } else {
            code.push(first);
            first.len_utf8()
        };
        rest = &rest[length..];
    }
    (code, literals)
}

/// The name that `javac` requires of the file: its public top-level type's.
pub fn public_java_type(source: &str) -> Option<String> {
    let mut depth = 0_usize;
    let top_level = |mark: char| {
        depth = (depth + usize::from(mark == '{')).saturating_sub(usize::from(mark == '}'));
        if depth == 0 && (mark.is_alphanumeric() || matches!(mark, '_' | '$')) {
            mark
        } else {
            ' '
        }
    };
    let outline: String = dissect(source, false).0.chars().map(top_level).collect();
    let words = outline
        .split_whitespace()
        .skip_while(|&word| word != "public");
    words
        .skip_while(|word| !["class", "interface", "enum", "record"].contains(word))
        .nth(1)
        .map(str::to_owned)
}

/// File names that the program may open in place of stdin.
pub fn local_files(source: &str, language: &Language) -> Vec<String> {
    let (code, literals) = dissect(source, language.platform == Platform::Python);
    let is_opened = |&(at, name): &(usize, &str)| {
        let statement = code[..at]
            .rsplit(['\n', ';'])
            .next()
            .unwrap_or_default()
            .replace(' ', "");
        let is_device = name.starts_with("/dev/") || name.ends_with("dev/stdin");
        let looks_like_file = name.contains('.') && !is_device && !name.contains('%');
        looks_like_file
            && (FILE_OPENERS.iter().any(|opener| statement.contains(opener))
                || name.ends_with(".txt"))
    };
    literals
        .into_iter()
        .filter(is_opened)
        .map(|(_, name)| name.replace("\\\\", "\\"))
        .collect()
}

/// The contents of every header that `source` reaches in `folders`, so that
/// editing one changes the build's key.
pub fn local_headers(source: &str, folders: &[PathBuf]) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    let mut pending = vec![(source.to_owned(), None::<PathBuf>)];
    while let Some((text, own_folder)) = pending.pop() {
        for name in text.lines().filter_map(included_name) {
            let places = own_folder
                .iter()
                .chain(folders)
                .filter_map(|folder| folder.join(name).canonicalize().ok());
            for path in places.collect::<Vec<_>>() {
                if let (false, Ok(bytes)) = (found.contains_key(&path), text::read_file(&path)) {
                    pending.push((
                        String::from_utf8_lossy(&bytes).into_owned(),
                        path.parent().map(Path::to_owned),
                    ));
                    found.insert(path, bytes);
                }
            }
        }
    }
    found
}

fn included_name(line: &str) -> Option<&str> {
    let rest = line
        .trim_start()
        .strip_prefix('#')?
        .trim_start()
        .strip_prefix("include")?
        .trim_start();
    rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()
}

#[cfg(test)]
mod tests {
    use super::super::language::Dialect;
    use super::*;

    #[test]
    fn finds_the_public_top_level_type_only() {
        let source = "// public class Old\nclass A { public class B {} char c = '{'; }\npublic final class 벽_2206 {}";
        assert_eq!(public_java_type(source).as_deref(), Some("벽_2206"));
        assert_eq!(
            public_java_type("class Main { public static class Node {} }"),
            None
        );
    }

    #[test]
    fn finds_opened_files_outside_comments() {
        let files = |name, source| local_files(source, Dialect::named(name).unwrap().language);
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
}
