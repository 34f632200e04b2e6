//! A rule in the format's names, and how firmly the statement says it.

use crate::statement::formula::{Chain, Term, listed};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    Chain(Chain),
    Property(String, Vec<Term>),
    Either(Vec<Vec<Chain>>),
    If(Box<Rule>, Box<Rule>),
    /// Holds after every line.
    Always(Chain),
    Characters(String, BTreeSet<char>),
    /// The name is said to be a real number.
    Real(String),
    /// The statement quotes this character; and whether it does so where it describes the lines.
    Quotes(char, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    Stated,
    Maybe,
    Doubt,
}

#[derive(Clone)]
pub struct Found {
    pub rule: Rule,
    pub force: Force,
    pub clause: usize,
}

impl Rule {
    pub(super) fn property(name: &str, arguments: Vec<Term>) -> Self {
        Self::Property(name.to_owned(), arguments)
    }

    pub fn as_chain(&self) -> Option<&Chain> {
        match self {
            Self::Chain(chain) => Some(chain),
            _ => None,
        }
    }

    /// In the format language. What a word or a real number is, is written with its bounds.
    pub fn text(&self) -> Option<String> {
        Some(match self {
            Self::Chain(chain) => chain.to_string(),
            Self::Property(name, arguments) => format!("{name}({})", listed(arguments)),
            Self::Either(choices) => {
                let choice = |chains: &Vec<Chain>| {
                    chains
                        .iter()
                        .map(Chain::to_string)
                        .collect::<Vec<_>>()
                        .join(" and ")
                };
                choices.iter().map(choice).collect::<Vec<_>>().join(" or ")
            }
            Self::Always(chain) => format!("always {chain}"),
            Self::If(condition, rule) => format!("if {} then {}", condition.text()?, rule.text()?),
            Self::Characters(..) | Self::Real(_) | Self::Quotes(..) => return None,
        })
    }
}
