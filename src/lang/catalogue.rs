//! The list of languages, and how one is told from a name, a file or a command.

use super::language::Language;
use super::{c, cpp, csharp, go, java, kotlin, node, python, rust};
use crate::model::text::suggestion;
use anyhow::{Result, bail};
use std::path::Path;

/// Of two that share an extension, the first is its default.
pub const LANGUAGES: &[&Language] = &[
    &c::C,
    &cpp::CPP,
    &python::PYTHON,
    &python::PYPY,
    &java::JAVA,
    &kotlin::KOTLIN,
    &node::NODE,
    &rust::RUST,
    &go::GO,
    &csharp::CSHARP,
];

impl Language {
    /// The language whose interpreter a command such as `/usr/bin/python3.11` starts.
    pub fn of_interpreter(command: &Path) -> Option<&'static Self> {
        let is_version = |mark: char| mark.is_ascii_digit() || mark == '.';
        let name = command.file_name()?.to_str()?;
        // Windows ignores the case of a name, and PATHEXT spells endings in capitals.
        let name = if cfg!(windows) {
            name.to_lowercase()
        } else {
            name.to_owned()
        };
        let name = name.trim_end_matches(".exe").trim_end_matches(is_version);
        LANGUAGES
            .iter()
            .copied()
            .find(|language| language.interpreters.contains(&name))
    }
}

/// A language, and the standard if one was named.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub language: &'static Language,
    /// The number in a name such as `cpp20`.
    pub version: Option<u32>,
}

impl Dialect {
    pub fn named(name: &str) -> Result<Self> {
        let wanted = name.to_lowercase();
        if let Some(language) = language_named(&wanted) {
            return Ok(Self::plain(language));
        }
        let stem = wanted.trim_end_matches(|mark: char| mark.is_ascii_digit());
        let numbered = language_named(stem).zip(wanted[stem.len()..].parse().ok());
        if let Some((language, version)) = numbered {
            if (language.standard)(version).is_none() {
                bail!(
                    "unknown language \"{name}\": banrye knows no such standard of {}. Write {}",
                    language.title,
                    language.name
                );
            }
            let version = Some(version);
            return Ok(Self { language, version });
        }
        let names: Vec<_> = LANGUAGES.iter().map(|language| language.name).collect();
        let aliases = LANGUAGES.iter().flat_map(|language| language.aliases);
        let hint = suggestion(name, names.iter().chain(aliases).copied());
        bail!(
            "unknown language \"{name}\".{hint} The languages are {}",
            names.join(", ")
        )
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        let language = LANGUAGES
            .iter()
            .find(|language| language.extensions.contains(&extension.as_str()))?;
        Some(Self::plain(language))
    }

    /// The compiler flag for the standard that was named.
    pub fn standard(self) -> Option<String> {
        self.version.and_then(self.language.standard)
    }

    fn plain(language: &'static Language) -> Self {
        Self {
            language,
            version: None,
        }
    }
}

fn language_named(name: &str) -> Option<&'static Language> {
    let has_name = |language: &&Language| language.name == name || language.aliases.contains(&name);
    LANGUAGES.iter().copied().find(has_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_after_a_name_picks_the_standard() {
        let cases = [
            ("java21", "java", Some("--release=21")),
            ("Java8", "java", Some("--release=8")),
            ("c++20", "cpp", Some("-std=gnu++20")),
            ("cpp03", "cpp", Some("-std=gnu++03")),
            ("cpp23", "cpp", Some("-std=gnu++2b")),
            ("c17", "c", Some("-std=gnu17")),
            ("rust2024", "rust", Some("--edition=2024")),
            ("pypy3", "pypy", None),
        ];
        for (name, language, flag) in cases {
            let dialect = Dialect::named(name).unwrap();
            assert_eq!(dialect.language.name, language);
            assert_eq!(dialect.standard().as_deref(), flag);
        }
        for name in [
            "cpp21",
            "python2",
            "java2",
            "rust1",
            "17",
            "java99999999999",
        ] {
            assert!(Dialect::named(name).is_err(), "{name}");
        }
    }
}
