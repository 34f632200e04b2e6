//! Turns facts into rules on the names of a settled layout.

mod bounds;
mod comparisons;
mod fields;
mod graphs;
mod kinds;
mod names;
mod queries;
mod rule;
mod subjects;
mod verbs;

pub use bounds::{Bounds, contributors, orderings};
pub use fields::Field;
pub use rule::{Force, Found, Rule};

use super::clauses::Clause;
use super::facts::Fact;
use super::formula::{Chain, Term};
use super::layout::Fitted;
use names::{Scope, own};
use std::collections::BTreeSet;

/// With more clauses than this that fail, the statement will not be read whole anyway.
const MAX_SECOND_THOUGHTS: usize = 3;

pub struct Resolved {
    pub fields: Vec<Field>,
    pub found: Vec<Found>,
    /// Clauses with a fact that could not be put as a rule.
    pub failed: BTreeSet<usize>,
    subscripts: BTreeSet<String>,
}

/// A fact, with where it stands.
struct Said<'a> {
    fact: &'a Fact,
    force: Force,
    clause: usize,
    /// The last item before it in its clause.
    item: Option<usize>,
}

impl Said<'_> {
    /// A fact is resolved after those that it may need: nouns go to what is still unbounded, and
    /// edges are known by their bounds.
    fn turn(&self) -> usize {
        let is_graph = graphs::VERBS.iter().any(|verb| self.fact.is(verb));
        match (self.stand_in().map(|(name, _)| name), self.force) {
            _ if self.fact.is("polygon") => 5,
            _ if is_graph || self.fact.is("power") => 2,
            (None | Some("IT"), Force::Stated) => 0,
            (None, _) => 1,
            (_, Force::Stated) => 3,
            _ => 4,
        }
    }
}

/// A clause whose rules do not fit the names takes another meaning, if one with as many rules does.
pub fn resolve(clauses: &[Clause], fitted: &Fitted, is_directed: bool) -> Resolved {
    let mut facts = fitted.facts.clone();
    let mut resolved = resolve_facts(&facts, clauses, fitted, is_directed);
    let layout =
        |facts: &[Fact]| Vec::from_iter(facts.iter().filter(|fact| fact.is_layout()).cloned());
    let rules = |facts: &[Fact]| facts.iter().filter(|fact| fact.is_rule()).count();
    for at in resolved
        .failed
        .clone()
        .into_iter()
        .take(MAX_SECOND_THOUGHTS)
    {
        let taken = &fitted.facts[at];
        let says_as_much = |other: &&Vec<Fact>| {
            *other != taken && layout(other) == layout(taken) && rules(other) >= rules(taken)
        };
        for meaning in clauses[at].meanings.iter().filter(says_as_much) {
            let earlier = std::mem::replace(&mut facts[at], meaning.clone());
            let other = resolve_facts(&facts, clauses, fitted, is_directed);
            if other.failed.len() < resolved.failed.len() {
                resolved = other;
                break;
            }
            facts[at] = earlier;
        }
    }
    resolved
}

fn resolve_facts(
    facts: &[Vec<Fact>],
    clauses: &[Clause],
    fitted: &Fitted,
    is_directed: bool,
) -> Resolved {
    let fields = fields::of(fitted);
    let all_facts = kinds::with_kinds(with_lengths_named(facts, &fields), clauses, &fields);
    let mut said = Vec::new();
    for (clause, facts) in all_facts.iter().enumerate() {
        let mut item = None;
        for fact in facts {
            if fact.is("item") {
                item = Some(item.map_or(0, |item| item + 1));
            }
            let (fact, force) = match fact {
                Fact::Maybe(fact) => (&**fact, Force::Maybe),
                Fact::Doubt(fact) => (&**fact, Force::Doubt),
                _ => (fact, Force::Stated),
            };
            said.extend((!fact.is_layout()).then_some(Said {
                fact,
                force,
                clause,
                item,
            }));
        }
    }
    said.sort_by_key(Said::turn);
    let mut resolved = Resolved {
        found: exact_counts(&fields, clauses),
        fields,
        failed: BTreeSet::new(),
        subscripts: subscripts(facts),
    };
    // Digits are a word if the statement says so.
    for said in said.iter().filter(|said| {
        said.force == Force::Stated && (said.fact.is("chars") || said.fact.is("text"))
    }) {
        let resolver = Resolver {
            resolved: &resolved,
            said,
            clauses,
            is_directed,
        };
        for name in resolver.named_words().unwrap_or_default() {
            resolved
                .fields
                .iter_mut()
                .filter(|field| field.slot.name == name)
                .for_each(|field| field.is_word = true);
        }
    }
    for said in &said {
        let resolver = Resolver {
            resolved: &resolved,
            said,
            clauses,
            is_directed,
        };
        match resolver.rules() {
            Some(rules) => resolved.found.extend(rules.into_iter().map(|rule| Found {
                rule,
                force: said.force,
                clause: said.clause,
            })),
            None if resolver.is_binding() => _ = resolved.failed.insert(said.clause),
            None => {}
        }
    }
    resolved.found.sort_by_key(|found| found.clause);
    // A story may mention its tree in every sentence.
    let mut met: Vec<(Rule, Force)> = Vec::new();
    resolved.found.retain(|found| {
        let own = (found.rule.clone(), found.force);
        let is_hint = found.force != Force::Stated || matches!(found.rule, Rule::Quotes(..));
        let is_new = !is_hint || !met.contains(&own);
        met.push(own);
        is_new
    });
    resolved
}

/// In "a string s of length n (1 ≤ n ≤ 9)", `n` may be no value of the input but just `len(s)`.
fn with_lengths_named(facts: &[Vec<Fact>], fields: &[Field]) -> Vec<Vec<Fact>> {
    let is_undeclared = |letter: &str| {
        fields
            .iter()
            .all(|field| !field.slot.letter.eq_ignore_ascii_case(letter))
    };
    let definition = facts.iter().flatten().find_map(|fact| {
        let Fact::Chain(chain) = fact else {
            return None;
        };
        match chain.pairs().next()? {
            (length @ Term::Call(function, _), '=', Term::Name(letter, _))
                if function == "len" && is_undeclared(letter) =>
            {
                Some((fact, letter, length))
            }
            _ => None,
        }
    });
    let Some((definition, letter, length)) = definition else {
        return facts.to_vec();
    };
    let rewritten = |facts: &Vec<Fact>| {
        facts
            .iter()
            .filter(|fact| *fact != definition)
            .map(|fact| fact.with_name(letter, length))
            .collect()
    };
    with_lengths_named(&facts.iter().map(rewritten).collect::<Vec<_>>(), fields)
}

fn subscripts(facts: &[Vec<Fact>]) -> BTreeSet<String> {
    let names = facts
        .iter()
        .flatten()
        .flat_map(Fact::terms)
        .filter_map(Term::as_name);
    let places = names.flat_map(|(_, places)| places).flat_map(Term::names);
    let letters = places.flat_map(|(letters, _)| letters.chars());
    letters.chain(['i', 'j']).map(String::from).collect()
}

/// "n/2 integers" says that n is even, unless a sample shows that it is rounded.
fn exact_counts(fields: &[Field], clauses: &[Clause]) -> Vec<Found> {
    let mut found = Vec::new();
    for field in fields {
        let clause = clauses
            .iter()
            .position(|clause| clause.place == field.slot.place);
        for (above, below) in field
            .length
            .iter()
            .chain(&field.count)
            .flat_map(Term::fractions)
        {
            let rest = Term::binary('%', above.clone(), below.clone());
            found.extend(clause.map(|clause| Found {
                rule: Rule::Chain(Chain::pair(rest, '=', Term::number(0))),
                force: Force::Maybe,
                clause,
            }));
        }
    }
    found
}

struct Resolver<'a> {
    resolved: &'a Resolved,
    said: &'a Said<'a>,
    clauses: &'a [Clause],
    is_directed: bool,
}

impl<'a> Resolver<'a> {
    fn scope(&self) -> Scope<'a> {
        Scope {
            fields: &self.resolved.fields,
            place: self.clauses[self.said.clause].place,
            subscripts: &self.resolved.subscripts,
        }
    }

    /// The rules so far, but for those of this sentence that came through a noun.
    fn known(&self) -> Vec<&'a Rule> {
        let found = self.resolved.found.iter();
        let is_own = |found: &Found| found.clause == self.said.clause && self.said.turn() >= 3;
        found
            .filter(|found| found.force != Force::Doubt && !is_own(found))
            .map(|found| &found.rule)
            .collect()
    }

    /// Whether its sentence is not read if the fact cannot be put as a rule.
    fn is_binding(&self) -> bool {
        self.said.force == Force::Stated
            || matches!(self.said.fact, Fact::Verb(verb, _) if graphs::may_concern_input(verb, self.scope(), &self.known()))
    }

    fn named_words(&self) -> Option<Vec<String>> {
        let Fact::Verb(_, arguments) = self.said.fact else {
            return None;
        };
        let fields = match self.said.stand_in() {
            Some(_) => self.meant()?,
            None => self.scope().wholes(members(&arguments[..1]))?,
        };
        Some(fields.iter().map(|field| field.slot.name.clone()).collect())
    }

    fn rules(&self) -> Option<Vec<Rule>> {
        let Some((stand_in, _)) = self.said.stand_in() else {
            return self.fact(self.said.fact);
        };
        let meant: Vec<Term> = self.meant()?.into_iter().map(own).collect();
        // These are said of several values together.
        if let Fact::Verb(verb, _) = self.said.fact
            && ["distinct", "unequal", "convex", "polygon"].contains(&verb.as_str())
        {
            return match stand_in == "ROWS" && meant.len() > 1 {
                true => self.verb(verb, &[Term::Call("tuple".to_owned(), meant)]),
                false => self.verb(verb, &meant),
            };
        }
        let each = meant
            .iter()
            .map(|name| self.fact(&self.said.fact.with_name(stand_in, name)));
        match self.said.force {
            Force::Maybe => Some(each.flatten().flatten().collect()),
            _ => Some(each.collect::<Option<Vec<_>>>()?.concat()),
        }
    }

    fn fact(&self, fact: &Fact) -> Option<Vec<Rule>> {
        let scope = self.scope();
        match fact {
            Fact::Chain(chain) => scope.comparison(chain),
            Fact::Verb(verb, arguments) => self.verb(verb, arguments),
            Fact::Either(choices) => {
                let apart = |choice: &Vec<Fact>| match &choice[..] {
                    [Fact::Chain(chain)] => chain
                        .pairs()
                        .next()
                        .filter(|(left, relation, right)| {
                            *relation == '≠' && scope.are_apart(left, right)
                        })
                        .map(|(left, _, right)| (left.clone(), right.clone())),
                    _ => None,
                };
                if let Some((left, right)) = choices
                    .iter()
                    .map(apart)
                    .collect::<Option<(Vec<_>, Vec<_>)>>()
                {
                    return scope.difference(&left, &right);
                }
                if let Some(rules) = self.as_list(choices) {
                    return Some(rules);
                }
                let chains = |choice: &Vec<Fact>| -> Option<Vec<Chain>> {
                    let rules = self.facts(choice).filter(|rules| !rules.is_empty())?;
                    rules.iter().map(|rule| rule.as_chain().cloned()).collect()
                };
                Some(vec![Rule::Either(
                    choices.iter().map(chains).collect::<Option<_>>()?,
                )])
            }
            Fact::If(condition, facts) => {
                let rules = self.facts(facts)?;
                match &self.fact(condition)?[..] {
                    [] => Some(rules),
                    [condition] => rules
                        .into_iter()
                        .map(|rule| {
                            rule.text()
                                .map(|_| Rule::If(Box::new(condition.clone()), Box::new(rule)))
                        })
                        .collect(),
                    _ => None,
                }
            }
            Fact::Maybe(_) | Fact::Doubt(_) => None,
        }
    }

    /// ``s_i = `A` or s_i = `B` `` lists what a word may be.
    fn as_list(&self, choices: &[Vec<Fact>]) -> Option<Vec<Rule>> {
        let equation = |choice: &Vec<Fact>| match &choice[..] {
            [Fact::Chain(chain)] if chain.relations == ['='] => {
                let [subject, word @ Term::Quoted(_)] = Vec::from_iter(chain.terms())[..] else {
                    return None;
                };
                Some((subject.clone(), word.clone()))
            }
            _ => None,
        };
        let (mut subjects, words): (Vec<_>, Vec<_>) =
            choices.iter().map(equation).collect::<Option<_>>()?;
        subjects.dedup();
        (subjects.len() == 1).then(|| self.scope().among(&subjects, &words))?
    }

    fn facts(&self, facts: &[Fact]) -> Option<Vec<Rule>> {
        Some(
            facts
                .iter()
                .map(|fact| self.fact(fact))
                .collect::<Option<Vec<_>>>()?
                .concat(),
        )
    }
}

/// A verb's first argument, which is in brackets where it is a list.
fn members(first: &[Term]) -> &[Term] {
    match first {
        [Term::Call(function, members)] if function == "tuple" => members,
        // "Its length is at most 9, and [it] has only digits."
        [Term::Call(function, word)] if function == "len" || function == "measure" => word,
        _ => first,
    }
}
