//! Works out which values the rules bound, and how far.

use super::Rule;
use crate::statement::formula::{Chain, Term};
use std::collections::BTreeMap;

/// For each name and each `len(name)` that has such a bound: its value, if that can be told.
#[derive(Default)]
pub struct Bounds {
    pub lower: BTreeMap<String, Option<i128>>,
    pub upper: BTreeMap<String, Option<i128>>,
}

fn is_quantity(term: &Term) -> bool {
    match term {
        Term::Name(_, places) => places.is_empty(),
        Term::Call(function, _) => function == "len",
        _ => false,
    }
}

/// What bounds `a[i][j]` bounds `a`.
fn in_every_place(term: &Term) -> Term {
    match term {
        Term::Name(name, places) if *places == ["i", "j"].map(Term::name) => Term::name(name),
        _ => term.clone(),
    }
}

/// The quantities that can only make a term larger, where none is negative.
pub fn contributors(term: &Term) -> Vec<&Term> {
    match term {
        _ if is_quantity(term) => vec![term],
        Term::Binary('+' | '*', left, right) => [contributors(left), contributors(right)].concat(),
        Term::Call(function, inner) if function == "sum" || function == "max" => {
            inner.iter().flat_map(contributors).collect()
        }
        _ => Vec::new(),
    }
}

/// Each comparison as `less ≤ more`, with whether it is strict.
pub fn orderings(chain: &Chain) -> impl Iterator<Item = (&Term, &Term, bool)> {
    chain
        .pairs()
        .flat_map(|(left, relation, right)| match relation {
            '≤' | '<' => vec![(left, right, relation == '<')],
            '≥' | '>' => vec![(right, left, relation == '>')],
            '=' | '∈' => vec![(left, right, false), (right, left, false)],
            _ => Vec::new(),
        })
}

impl Bounds {
    pub fn of(rules: &[&Rule]) -> Self {
        let mut bounds = Self::default();
        // A bound passes one step along a chain in each round.
        for _ in 0..8 {
            rules.iter().for_each(|rule| bounds.learn(rule));
        }
        bounds
    }

    pub fn has_both(&self, quantity: &Term) -> bool {
        let key = quantity.to_string();
        self.lower.contains_key(&key) && self.upper.contains_key(&key)
    }

    fn learn(&mut self, rule: &Rule) {
        match rule {
            Rule::Chain(chain) => self.learn_chain(chain),
            Rule::Property(name, arguments) => {
                let bounded = match name.as_str() {
                    "permutation" | "takes" => &arguments[..1],
                    "tree" | "connected" => &arguments[1..],
                    _ => &[],
                };
                for term in bounded {
                    self.lower.entry(term.to_string()).or_default();
                    self.upper.entry(term.to_string()).or_default();
                }
            }
            Rule::Either(choices) => {
                let of_choice = |chains: &Vec<Chain>| {
                    let mut own = Self {
                        lower: self.lower.clone(),
                        upper: self.upper.clone(),
                    };
                    chains.iter().for_each(|chain| own.learn_chain(chain));
                    own
                };
                let all: Vec<Self> = choices.iter().map(of_choice).collect();
                for key in all[0]
                    .lower
                    .keys()
                    .filter(|key| all.iter().all(|own| own.lower.contains_key(*key)))
                {
                    self.lower.entry(key.clone()).or_default();
                }
                for key in all[0]
                    .upper
                    .keys()
                    .filter(|key| all.iter().all(|own| own.upper.contains_key(*key)))
                {
                    self.upper.entry(key.clone()).or_default();
                }
            }
            Rule::If(..)
            | Rule::Always(_)
            | Rule::Characters(..)
            | Rule::Real(_)
            | Rule::Quotes(..) => {}
        }
    }

    fn learn_chain(&mut self, chain: &Chain) {
        for (less, more, is_strict) in orderings(chain) {
            let (less, more) = (&in_every_place(less), &in_every_place(more));
            let step = i128::from(is_strict);
            let is_magnitude = |term: &Term| matches!(term, Term::Call(function, inner) if function == "abs" && is_quantity(&inner[0]));
            if let Some(most) = extreme(more, &self.upper, &self.lower) {
                let most = most.map(|most| most.saturating_sub(step));
                if is_quantity(less) {
                    tighten(&mut self.upper, less, most, i128::min);
                } else if is_magnitude(less) {
                    tighten(&mut self.upper, less.parts()[1], most, i128::min);
                    tighten(
                        &mut self.lower,
                        less.parts()[1],
                        most.map(i128::saturating_neg),
                        i128::max,
                    );
                }
            }
            if let Some(least) =
                extreme(less, &self.lower, &self.upper).filter(|_| is_quantity(more))
            {
                tighten(
                    &mut self.lower,
                    more,
                    least.map(|least| least.saturating_add(step)),
                    i128::max,
                );
            }
        }
    }
}

fn tighten(
    known: &mut BTreeMap<String, Option<i128>>,
    quantity: &Term,
    value: Option<i128>,
    tighter: fn(i128, i128) -> i128,
) {
    let own = known.entry(quantity.to_string()).or_default();
    *own = [*own, value].into_iter().flatten().reduce(tighter);
}

/// `None` if the term has no bound on the side that `same` holds.
fn extreme(
    term: &Term,
    same: &BTreeMap<String, Option<i128>>,
    opposite: &BTreeMap<String, Option<i128>>,
) -> Option<Option<i128>> {
    match term {
        Term::Number(_) | Term::Quoted(_) => Some(term.constant()),
        _ if is_quantity(term) => {
            let is_place = ["i", "j"].contains(&term.to_string().as_str());
            same.get(&term.to_string())
                .copied()
                .or(is_place.then_some(None))
        }
        Term::Binary(operator, left, right) => {
            let (near, far) = if *operator == '-' {
                (opposite, same)
            } else {
                (same, opposite)
            };
            let (left, right) = (extreme(left, same, opposite)?, extreme(right, near, far)?);
            Some(left.zip(right).and_then(|(left, right)| {
                Term::binary(*operator, Term::number(left), Term::number(right)).constant()
            }))
        }
        Term::Call(function, arguments) => {
            let values: Vec<_> = arguments
                .iter()
                .map(|argument| extreme(argument, same, opposite))
                .collect::<Option<_>>()?;
            Some(
                values
                    .into_iter()
                    .flatten()
                    .min()
                    .filter(|_| function == "min"),
            )
        }
        _ => None,
    }
}
