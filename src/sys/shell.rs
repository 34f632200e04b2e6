//! Quotes and splits words as the user's shell does.

use crate::model::text;
use std::ffi::OsStr;

#[derive(Clone, Copy)]
enum Syntax {
    Posix,
    Cmd,
    PowerShell,
}

impl Syntax {
    /// Git Bash and MSYS2 set `MSYSTEM`, and cmd sets `PROMPT`; PowerShell sets nothing of its own.
    fn of_user() -> Self {
        let is_set = |name| std::env::var_os(name).is_some();
        if cfg!(unix) || is_set("MSYSTEM") {
            Self::Posix
        } else if is_set("PROMPT") {
            Self::Cmd
        } else {
            Self::PowerShell
        }
    }

    fn quote(self, word: &OsStr) -> String {
        match self {
            Self::Posix => quote_for_posix(word),
            Self::Cmd => quote_for_cmd(&word.to_string_lossy()),
            Self::PowerShell => quote_for_powershell(&word.to_string_lossy()),
        }
    }
}

/// A word as it must be typed.
pub fn quote_for_shell(word: &OsStr) -> String {
    Syntax::of_user().quote(word)
}

/// Bytes that cannot be shown are spelled in the `$'...'` form of bash, zsh and POSIX.
fn quote_for_posix(word: &OsStr) -> String {
    let showable = word
        .to_str()
        .filter(|text| text::escape(text) == *text && !text.contains(['\n', '\t']));
    match showable.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into_owned(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

fn is_plain_on_windows(word: &str) -> bool {
    let is_plain = |mark: char| mark.is_alphanumeric() || r"_-+./\:".contains(mark);
    !word.is_empty() && word.chars().all(is_plain)
}

/// Backslashes are doubled only before a quote, since a Windows program reads them so.
fn quote_for_cmd(word: &str) -> String {
    if is_plain_on_windows(word) {
        return word.to_owned();
    }
    let quoted_part = |part: &str| {
        let backslashes = &part[part.trim_end_matches('\\').len()..];
        format!("\"{part}{backslashes}\"")
    };
    // cmd expands a variable even in quotes, so each `%` is escaped outside them.
    let quoted = |piece: &str| match piece {
        "" if !word.is_empty() => String::new(),
        _ => piece.split('"').map(quoted_part).collect(),
    };
    Vec::from_iter(word.split('%').map(quoted)).join("^%")
}

fn quote_for_powershell(word: &str) -> String {
    // PowerShell would split `-Da.b` at its dot.
    let is_like_parameter = word.starts_with('-') && word.contains(['.', ':']);
    if is_plain_on_windows(word) && !is_like_parameter {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', "''"))
    }
}

/// Splits the value of an option such as `--cmd`; `None` if a quote is left open.
pub fn split_words(line: &str) -> Option<Vec<String>> {
    split(line, cfg!(windows))
}

fn split(line: &str, are_backslashes_plain: bool) -> Option<Vec<String>> {
    /// A control character, which no Windows path can hold.
    const STAND_IN: &str = "\x01";
    if !are_backslashes_plain {
        return shlex::split(line);
    }
    let words = shlex::split(&line.replace('\\', STAND_IN))?;
    let restored = |word: String| word.replace(STAND_IN, "\\");
    Some(words.into_iter().map(restored).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shell_gets_its_own_quotes() {
        let expected = [
            (r"풀이\a.py", r"풀이\a.py", r"풀이\a.py"),
            ("", "\"\"", "''"),
            (r"my dir\", r#""my dir\\""#, r"'my dir\'"),
            ("n; 1 <= n", "\"n; 1 <= n\"", "'n; 1 <= n'"),
            ("it's \"$x\"", "\"it's \"\"$x\"\"\"", "'it''s \"$x\"'"),
            ("n % 2", "\"n \"^%\" 2\"", "'n % 2'"),
            ("-Da.b", "-Da.b", "'-Da.b'"),
        ];
        for (word, for_cmd, for_powershell) in expected {
            assert_eq!(Syntax::Cmd.quote(word.as_ref()), for_cmd);
            assert_eq!(Syntax::PowerShell.quote(word.as_ref()), for_powershell);
        }
    }

    #[test]
    fn a_backslash_is_part_of_a_path_on_windows_only() {
        let line = r#"py "C:\my dir\" a\b"#;
        assert_eq!(split(line, true).unwrap(), ["py", r"C:\my dir\", r"a\b"]);
        assert_eq!(split(r"a\ b", false).unwrap(), ["a b"]);
    }
}
