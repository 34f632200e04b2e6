//! Gives a rule that is said of some kinds of query to the values of those kinds.
//!
//! It is said so by `if KIND = 1, 2 then … end`, or by following `heading(1, 2)`.

use super::Field;
use super::names::own;
use crate::statement::clauses::Clause;
use crate::statement::facts::Fact;
use crate::statement::formula::Term;
use crate::statement::page::Part;

/// The first value of the last line, if that is repeated and has one form: the kind of a query.
pub fn kind(fields: &[Field]) -> Option<&Field> {
    let last = fields
        .last()
        .filter(|last| last.forms.is_empty() && last.levels > 0)?;
    fields.iter().find(|field| field.row == last.row)
}

/// `KIND` is the first value of a query. Where queries have forms, no value holds their kind: the
/// forms say which kinds there are, and a rule for one kind is a rule on that form's names.
pub fn with_kinds(facts: Vec<Vec<Fact>>, clauses: &[Clause], fields: &[Field]) -> Vec<Vec<Fact>> {
    let mut letters = vec!["KIND"];
    letters.extend(facts.iter().flatten().filter_map(|fact| match fact {
        Fact::Verb(verb, arguments) if verb == "case" => Some(arguments.get(1)?.as_name()?.0),
        _ => None,
    }));
    let is_on_kind = |fact: &Fact| {
        let mut names = fact.letters().peekable();
        names.peek().is_some() && names.all(|letter| letters.contains(&letter))
    };
    let has_forms = fields.iter().any(|field| !field.forms.is_empty());
    // The kinds that head the list of rules that is being read.
    let mut heading: &[Term] = &[];
    let mut rewritten = Vec::new();
    for (said, clause) in facts.iter().zip(clauses) {
        if !said.iter().any(|fact| concerns(fact, heading, fields)) {
            heading = &[];
        }
        let mut own_facts = Vec::new();
        for fact in said {
            match (fact, kind(fields)) {
                (Fact::Verb(verb, kinds), _) if verb == "heading" => heading = kinds,
                (Fact::If(condition, facts), _) if has_forms && is_on_kind(condition) => {
                    let kinds = kinds_in(condition);
                    own_facts.extend(facts.iter().flat_map(|it| in_forms(it, &kinds, fields)));
                }
                _ if has_forms && !fact.is_layout() && is_on_kind(fact) => {}
                (_, Some(kind)) => own_facts.push(fact.with_name("KIND", &own(kind))),
                _ if heading.is_empty() && clause.place.part == Part::Constraints => {
                    own_facts.extend(in_forms(fact, &kinds_apart(fact, fields), fields));
                }
                _ if heading.is_empty() => own_facts.push(fact.clone()),
                _ => {
                    own_facts.extend(in_forms(fact, heading, fields));
                    // Nothing shows where the list ends, so this may be a rule for every kind.
                    let for_all = in_forms(fact, &kinds_apart(fact, fields), fields);
                    let rules = for_all.into_iter().filter(Fact::is_rule);
                    own_facts.extend(rules.map(|rule| Fact::Maybe(Box::new(rule))));
                }
            }
        }
        rewritten.push(own_facts);
    }
    rewritten
}

/// The kinds that `KIND = 1, 2` lists. Any other condition lists none.
fn kinds_in(condition: &Fact) -> Vec<Term> {
    match condition {
        Fact::Chain(chain) if chain.relations == ['='] => chain.sides[1].clone(),
        _ => Vec::new(),
    }
}

/// The kinds of query of which a rule such as `l ≤ r` speaks, if each has its own names for those letters.
fn kinds_apart(fact: &Fact, fields: &[Field]) -> Vec<Term> {
    let mut kinds = Vec::new();
    for letter in fact.letters() {
        let family = Vec::from_iter(fields.iter().filter(|field| field.slot.letter == letter));
        if family.len() > 1 && family.iter().all(|field| !field.forms.is_empty()) {
            kinds.extend(family.iter().flat_map(|field| field.forms.clone()));
        }
    }
    kinds.sort_by_key(Term::to_string);
    kinds.dedup();
    kinds
}

/// The values of the form that starts as `kind` does.
fn values_of<'a>(kind: &Term, fields: &'a [Field]) -> impl Iterator<Item = &'a Field> {
    let word = Term::Quoted(first_word(kind));
    let is_its = move |field: &&Field| field.forms.contains(&word) && field.slot.key.is_empty();
    fields.iter().filter(is_its)
}

pub fn first_word(kind: &Term) -> String {
    let words = kind.to_string().replace('"', "");
    words.split(' ').next().unwrap_or_default().to_owned()
}

fn concerns(fact: &Fact, kinds: &[Term], fields: &[Field]) -> bool {
    let mut values = kinds.iter().flat_map(|kind| values_of(kind, fields));
    values.any(|value| fact.letters().any(|letter| letter == value.slot.letter))
}

/// The fact once for each kind, in the names of that kind's form.
fn in_forms(fact: &Fact, kinds: &[Term], fields: &[Field]) -> Vec<Fact> {
    if !concerns(fact, kinds, fields) {
        return vec![fact.clone()];
    }
    let renamed = |fact: Fact, value: &Field| fact.with_name(&value.slot.letter, &own(value));
    let in_form = |kind| values_of(kind, fields).fold(fact.clone(), renamed);
    kinds.iter().map(in_form).collect()
}
