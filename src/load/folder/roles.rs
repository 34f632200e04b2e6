//! Tells a file's role in a problem folder from its name, in any letter case.

use crate::model::files;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Reference,
    Rejected,
    Generator,
    SingleGenerator,
    Validator,
    Checker,
    Interactor,
    Metadata,
    Format,
}

struct Naming {
    role: Role,
    /// What the layout calls it.
    name: &'static str,
    /// What other tools call it.
    other_names: &'static [&'static str],
}

const NAMINGS: [Naming; 9] = [
    Naming {
        role: Role::Reference,
        name: "correct",
        other_names: &[],
    },
    Naming {
        role: Role::Rejected,
        name: "rejected",
        other_names: &[],
    },
    Naming {
        role: Role::Generator,
        name: "generator",
        other_names: &["gen"],
    },
    Naming {
        role: Role::SingleGenerator,
        name: "singlegen",
        other_names: &[],
    },
    Naming {
        role: Role::Validator,
        name: "validator",
        other_names: &["val", "validate"],
    },
    Naming {
        role: Role::Checker,
        name: "checker",
        other_names: &["check", "chk", "spj"],
    },
    Naming {
        role: Role::Interactor,
        name: "interactor",
        other_names: &["interact"],
    },
    Naming {
        role: Role::Metadata,
        name: "metadata",
        other_names: &[],
    },
    Naming {
        role: Role::Format,
        name: "format",
        other_names: &[],
    },
];

impl Role {
    pub fn name(self) -> &'static str {
        NAMINGS
            .iter()
            .find(|naming| naming.role == self)
            .map_or("", |naming| naming.name)
    }

    /// A folder has at most one, and judging without it would give other verdicts.
    pub fn is_sole(self) -> bool {
        !matches!(
            self,
            Self::Reference | Self::Rejected | Self::Generator | Self::SingleGenerator
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Exact(Role),
    /// The name was probably meant for this role.
    Near(Role),
    None,
}

pub fn claim_of(path: &Path) -> Claim {
    let name = files::name_of(path).to_lowercase();
    let stem = name
        .rsplit_once('.')
        .map_or(name.as_str(), |(stem, _)| stem);
    let words: Vec<_> = stem.split(|mark: char| !mark.is_alphabetic()).collect();
    let is_exact = |naming: &&Naming| {
        stem == naming.name
            || naming.other_names.contains(&stem)
            || (!naming.role.is_sole() && stem.starts_with(naming.name))
    };
    let is_near = |naming: &&Naming| {
        let slips = naming.name.len() / 4;
        let is_like = |word: &&str| {
            word.contains(naming.name) || strsim::damerau_levenshtein(word, naming.name) <= slips
        };
        words.iter().any(is_like)
            || naming.other_names.contains(&words[0])
            || (naming.role == Role::Metadata && stem == "meta")
    };
    match (NAMINGS.iter().find(is_exact), NAMINGS.iter().find(is_near)) {
        (Some(naming), _) => Claim::Exact(naming.role),
        (None, Some(naming)) => Claim::Near(naming.role),
        (None, None) => Claim::None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_exact_near_or_neither() {
        let cases = [
            ("Check.CPP", Claim::Exact(Role::Checker)),
            ("correct_checker.py", Claim::Exact(Role::Reference)),
            ("generator2.py", Claim::Exact(Role::Generator)),
            ("chekcer.cpp", Claim::Near(Role::Checker)),
            ("my_checker.cpp", Claim::Near(Role::Checker)),
            ("checker.cpp.txt", Claim::Near(Role::Checker)),
            ("validater.py", Claim::Near(Role::Validator)),
            ("gen_big.py", Claim::Near(Role::Generator)),
            ("metadata.yaml.txt", Claim::Near(Role::Metadata)),
            ("main.cpp", Claim::None),
        ];
        for (name, claim) in cases {
            assert_eq!(claim_of(Path::new(name)), claim, "{name}");
        }
    }
}
