//! Prefers, among the meanings of a sentence, those that declare the values that it bounds.
//!
//! In "an integer t (1 ≤ t ≤ 9), the number of tests", the words after the comma could be a second value.

use crate::statement::clauses::Clause;
use crate::statement::facts::Fact;
use crate::statement::formula::Term;

pub fn rank_meanings(clauses: &mut [Clause]) {
    let mut earlier: Vec<String> = Vec::new();
    for at in 0..clauses.len() {
        let place = clauses[at].place;
        let asides = clauses[at + 1..].iter().take_while(|it| it.place == place);
        let rules = asides.flat_map(|aside| aside.meanings.first()).flatten();
        let bounded: Vec<String> = rules
            .filter(|fact| matches!(fact, Fact::Chain(_)))
            .flat_map(Fact::letters)
            .filter(|letter| !["i", "j"].contains(letter))
            .map(str::to_owned)
            .collect();
        let meanings = &mut clauses[at].meanings;
        if !bounded.is_empty() && meanings.first().is_some_and(|it| items(it).count() > 0) {
            meanings.sort_by_cached_key(|facts| oddities(facts, &bounded, &earlier));
        }
        let taken = meanings.iter().take(1).flat_map(|facts| items(facts));
        earlier.extend(taken.flat_map(letters).map(str::to_owned));
    }
}

/// The names that each item lists.
fn items(facts: &[Fact]) -> impl Iterator<Item = &[Term]> {
    facts.iter().filter_map(|fact| match fact {
        Fact::Verb(verb, arguments) if verb == "item" => arguments.get(1..),
        _ => None,
    })
}

fn letters(names: &[Term]) -> impl Iterator<Item = &str> {
    names.iter().filter_map(|name| Some(name.as_name()?.0))
}

/// New names that are bounded and not declared, and items that have no bounded name or repeat one.
fn oddities(facts: &[Fact], bounded: &[String], earlier: &[String]) -> usize {
    let mut declared: Vec<&str> = Vec::new();
    let mut odd_items = 0;
    for names in items(facts) {
        let is_news = |letter| bounded.iter().any(|it| it == letter) && !declared.contains(&letter);
        odd_items += usize::from(!letters(names).any(is_news));
        declared.extend(letters(names));
    }
    let is_missing =
        |letter: &&String| !earlier.contains(letter) && !declared.contains(&letter.as_str());
    match declared.is_empty() {
        true => usize::MAX,
        false => odd_items + bounded.iter().filter(is_missing).count(),
    }
}
