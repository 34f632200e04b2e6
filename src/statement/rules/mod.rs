//! Turns facts into rules on the names of a settled layout.
//!
//! | verb | rule |
//! |---|---|
//! | `distinct(a)`, `distinct((x, y))`, `distinct(a, b, c)` | no value or pair repeats; single values all differ |
//! | `unequal(…)` | the values of one line differ |
//! | `rising`, `falling`, `sorted`, `descending`, `permutation`, `prime`, `even`, `odd` | of each argument |
//! | `tree`, `connected`, `simple`, `loopless`, `single`, `acyclic`, `graph` | of the edges |

mod bounds;
mod comparisons;
mod fields;
mod graphs;
mod names;

pub use bounds::{Bounds, contributors, orderings};
pub use fields::Field;

use super::clauses::Clause;
use super::facts::Fact;
use super::formula::{Chain, Term, listed};
use super::layout::Fitted;
use names::{Scope, own};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    Chain(Chain),
    Property(String, Vec<Term>),
    Either(Vec<Vec<Chain>>),
    If(Box<Rule>, Box<Rule>),
    Characters(String, BTreeSet<char>),
    /// The name is said to be a real number.
    Real(String),
    /// The statement quotes these characters.
    Quotes(Vec<char>),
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

pub struct Resolved {
    pub fields: Vec<Field>,
    pub found: Vec<Found>,
    /// Clauses with a fact that could not be put as a rule.
    pub failed: BTreeSet<usize>,
}

impl Rule {
    fn property(name: &str, arguments: Vec<Term>) -> Self {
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
            Self::If(condition, rule) => format!("if {} then {}", condition.text()?, rule.text()?),
            Self::Characters(..) | Self::Real(_) | Self::Quotes(_) => return None,
        })
    }
}

/// A fact, with where it stands.
struct Said<'a> {
    fact: &'a Fact,
    force: Force,
    clause: usize,
    /// The last item before it in its clause.
    item: Option<usize>,
}

const STAND_INS: [&str; 5] = ["IT", "SOME", "EACH", "ALL", "ROWS"];

fn terms_of(fact: &Fact) -> Vec<&Term> {
    match fact {
        Fact::Chain(chain) => chain.terms().flat_map(Term::parts).collect(),
        Fact::Verb(_, terms) => terms.iter().flat_map(Term::parts).collect(),
        Fact::Either(choices) => choices.iter().flatten().flat_map(terms_of).collect(),
        Fact::If(condition, facts) => facts
            .iter()
            .chain([&**condition])
            .flat_map(terms_of)
            .collect(),
        Fact::Maybe(fact) | Fact::Doubt(fact) => terms_of(fact),
    }
}

impl Said<'_> {
    fn stand_in(&self) -> Option<&'static str> {
        let terms = terms_of(self.fact);
        STAND_INS
            .into_iter()
            .find(|name| terms.contains(&&Term::name(name)))
    }

    fn is_about_words(&self) -> bool {
        let is_length = |term: &&Term| matches!(term, Term::Call(function, _) if function == "len" || function == "measure");
        self.fact.is("chars") || self.fact.is("text") || terms_of(self.fact).iter().any(is_length)
    }

    /// A fact is resolved after those that it may need: nouns go to what is still unbounded, and
    /// edges are known by their bounds.
    fn turn(&self) -> usize {
        let is_graph = graphs::VERBS.iter().any(|verb| self.fact.is(verb));
        match (self.stand_in(), self.force) {
            _ if is_graph => 2,
            (None | Some("IT"), Force::Stated) => 0,
            (None, _) => 1,
            _ => 3,
        }
    }
}

pub fn resolve(clauses: &[Clause], fitted: &Fitted, is_directed: bool) -> Resolved {
    let fields = fields::of(fitted);
    let all_facts = with_lengths_named(&fitted.facts, &fields);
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
        fields,
        found: Vec::new(),
        failed: BTreeSet::new(),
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
            .map(|fact| with_name(fact, letter, length))
            .collect()
    };
    facts.iter().map(rewritten).collect()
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
        }
    }

    /// The rules so far, but for those of this sentence that came through a noun.
    fn known(&self) -> Vec<&'a Rule> {
        let found = self.resolved.found.iter();
        let is_own = |found: &Found| found.clause == self.said.clause && self.said.turn() == 3;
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
            Some(stand_in) => self.meant_by(stand_in)?,
            None => self.scope().wholes(subjects(&arguments[..1]))?,
        };
        Some(fields.iter().map(|field| field.slot.name.clone()).collect())
    }

    /// The fields for which a name in capitals stands.
    fn meant_by(&self, stand_in: &str) -> Option<Vec<&'a Field>> {
        let Scope { fields, place } = self.scope();
        let known = self.known();
        let bounds = Bounds::of(&known);
        let has_words = fields.iter().any(|field| field.is_word);
        let is_open = |field: &&Field| !field.is_word && !bounds.has_both(&field.term());
        let is_property =
            matches!(self.said.fact, Fact::Verb(verb, _) if verb != "among" && verb != "real");
        let candidates: Vec<&Field> = match stand_in {
            "IT" => {
                return Some(fields::just_named(fields, place, self.said.item))
                    .filter(|named| !named.is_empty());
            }
            _ if self.said.is_about_words() && has_words => {
                fields.iter().filter(|field| field.is_word).collect()
            }
            _ if self.said.is_about_words() => fields.iter().filter(is_open).collect(),
            _ if is_property && fields.iter().any(|field| field.levels > 0) => {
                fields.iter().filter(|field| field.levels > 0).collect()
            }
            _ if is_property => fields
                .iter()
                .filter(|field| field.is_in_tests == fields[fields.len() - 1].is_in_tests)
                .collect(),
            _ if self.said.fact.is("among") && has_words => {
                fields.iter().filter(|field| field.is_word).collect()
            }
            _ => fields.iter().filter(is_open).collect(),
        };
        let is_kind = |field: &Field| field.is_word == candidates[0].is_word;
        let meant = match stand_in {
            "ALL" => candidates,
            "EACH"
                if candidates
                    .iter()
                    .all(|field| is_kind(field) && (field.is_word || field.levels == 0))
                    && !is_property =>
            {
                candidates
            }
            _ => fields::nearest(candidates, place),
        };
        let is_one_item = meant
            .iter()
            .all(|field| field.slot.item == meant[0].slot.item && field.is_word);
        (meant.len() == 1 || (!meant.is_empty() && (stand_in != "SOME" || is_one_item)))
            .then_some(meant)
    }

    fn rules(&self) -> Option<Vec<Rule>> {
        let Some(stand_in) = self.said.stand_in() else {
            return self.fact(self.said.fact);
        };
        let meant: Vec<Term> = self.meant_by(stand_in)?.into_iter().map(own).collect();
        if self.said.fact.is("distinct") || self.said.fact.is("unequal") {
            let Fact::Verb(verb, _) = self.said.fact else {
                return None;
            };
            let are_rows = stand_in == "ROWS" && meant.len() > 1;
            return self.verb(
                verb,
                &if are_rows {
                    vec![Term::Call("tuple".to_owned(), meant)]
                } else {
                    meant
                },
            );
        }
        let each = meant
            .iter()
            .map(|name| self.fact(&with_name(self.said.fact, stand_in, name)));
        Some(each.collect::<Option<Vec<_>>>()?.concat())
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

    fn facts(&self, facts: &[Fact]) -> Option<Vec<Rule>> {
        Some(
            facts
                .iter()
                .map(|fact| self.fact(fact))
                .collect::<Option<Vec<_>>>()?
                .concat(),
        )
    }

    fn verb(&self, verb: &str, arguments: &[Term]) -> Option<Vec<Rule>> {
        let scope = self.scope();
        match verb {
            _ if graphs::VERBS.contains(&verb) => {
                return graphs::rules(verb, scope, &self.known(), self.is_directed);
            }
            "among" => return scope.among(subjects(arguments.get(..1)?), &arguments[1..]),
            "chars" => return scope.characters(subjects(arguments.get(..1)?), &arguments[1..]),
            "samelength" => {
                let lengths = scope
                    .wholes(arguments)?
                    .into_iter()
                    .map(|field| (field.levels == 0).then(|| vec![field.len()]));
                let sides: Vec<_> = lengths.collect::<Option<_>>()?;
                return (sides.len() > 1).then(|| {
                    vec![Rule::Chain(Chain {
                        relations: vec!['='; sides.len() - 1],
                        sides,
                    })]
                });
            }
            "quotes" => {
                return Some(vec![Rule::Quotes(
                    arguments
                        .iter()
                        .flat_map(|text| {
                            text.to_string()
                                .chars()
                                .nth(1)
                                .filter(|_| text.to_string().len() == 3)
                        })
                        .collect(),
                )]);
            }
            "asked" => return asked(scope, arguments.first()?),
            "distinct" | "unequal" => return self.distinct(arguments, verb == "unequal"),
            "integer" => {
                return arguments
                    .iter()
                    .flat_map(Term::names)
                    .all(|(letter, _)| !letter.is_empty())
                    .then(Vec::new);
            }
            _ => {}
        }
        let fields = scope.wholes(arguments)?;
        let mut rules = Vec::new();
        for field in &fields {
            let at = |place: Term| Term::Name(field.slot.name.clone(), vec![place]);
            let step = |relation| {
                Rule::Chain(Chain::pair(
                    at(Term::name("i")),
                    relation,
                    at(Term::name("i").plus(1)),
                ))
            };
            let parity = |rest| {
                Rule::Chain(Chain::pair(
                    Term::binary('%', field.term(), Term::number(2)),
                    '=',
                    Term::number(rest),
                ))
            };
            let is_list = field.levels > 0 && !field.is_word;
            rules.push(match verb {
                "text" => continue,
                "positive" => Rule::Chain(Chain::pair(
                    at(Term::number(1)),
                    '≠',
                    Term::Quoted("0".to_owned()),
                )),
                "unpadded" if !field.is_word => continue,
                "unpadded" => Rule::Either(vec![
                    vec![Chain::pair(
                        at(Term::number(1)),
                        '≠',
                        Term::Quoted("0".to_owned()),
                    )],
                    vec![Chain::pair(field.len(), '=', Term::number(1))],
                ]),
                "real" => Rule::Real(field.slot.name.clone()),
                "even" => parity(0),
                "odd" => parity(1),
                "prime" => Rule::property(verb, vec![field.term()]),
                "rising" if is_list => step('<'),
                "falling" if is_list => step('>'),
                "sorted" | "descending" | "permutation" if is_list => {
                    Rule::property(verb, vec![field.term()])
                }
                _ => return None,
            });
        }
        Some(rules)
    }

    fn distinct(&self, arguments: &[Term], is_within_line: bool) -> Option<Vec<Rule>> {
        let scope = self.scope();
        let is_tuple = |term: &Term| matches!(term, Term::Call(function, _) if function == "tuple");
        let fields = scope.wholes(arguments)?;
        let is_list = |field: &&Field| {
            (field.levels == 1 || is_within_line) && field.levels > 0 && !field.is_joined
        };
        let is_single = |field: &&Field| field.levels == 0 || (is_within_line && !field.is_array);
        if fields.len() > 1 && fields.iter().all(is_single) {
            let groups: Vec<Vec<Term>> = match arguments.iter().all(is_tuple) && arguments.len() > 1
            {
                true => arguments
                    .iter()
                    .map(|tuple| subjects(std::slice::from_ref(tuple)).to_vec())
                    .collect(),
                false => fields.iter().map(|field| vec![own(field)]).collect(),
            };
            let pairs = groups
                .iter()
                .enumerate()
                .flat_map(|(at, left)| groups[at + 1..].iter().map(move |right| (left, right)));
            return Some(
                pairs
                    .map(|(left, right)| scope.difference(left, right))
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
            );
        }
        let is_one_thing = fields.len() == 1
            || arguments
                .iter()
                .all(|term| is_tuple(term) || *term == Term::Dots);
        (is_one_thing && fields.iter().all(is_list)).then(|| {
            vec![Rule::property(
                "distinct",
                fields.iter().map(|field| field.term()).collect(),
            )]
        })
    }
}

/// Some query is of this kind.
fn asked(scope: Scope, kind: &Term) -> Option<Vec<Rule>> {
    let kind = Term::Quoted(kind.to_string().replace('"', ""));
    let own = scope
        .fields
        .iter()
        .find(|field| field.forms == [kind.clone()]);
    let counted = match own {
        Some(field) => vec![field.term()],
        None => {
            let last = scope
                .fields
                .last()
                .filter(|last| last.forms.is_empty() && last.count.is_some())?;
            let first = scope
                .fields
                .iter()
                .find(|field| field.row == last.row && !field.is_in_tests)?;
            vec![
                first.term(),
                Term::Number(kind.to_string().replace('"', "")),
            ]
        }
    };
    Some(vec![Rule::Chain(Chain::pair(
        Term::Call("count".to_owned(), counted),
        '≥',
        Term::number(1),
    ))])
}

/// A verb's first argument, which is in brackets where it is a list.
fn subjects(first: &[Term]) -> &[Term] {
    match first {
        [Term::Call(function, members)] if function == "tuple" => members,
        // "Its length is at most 9, and [it] has only digits."
        [Term::Call(function, word)] if function == "len" || function == "measure" => word,
        _ => first,
    }
}

fn with_name(fact: &Fact, stand_in: &str, name: &Term) -> Fact {
    fn term(own: &Term, stand_in: &str, name: &Term) -> Term {
        match own {
            Term::Name(letter, _) if letter == stand_in => name.clone(),
            Term::Call(function, inner) => Term::Call(
                function.clone(),
                inner
                    .iter()
                    .map(|inner| term(inner, stand_in, name))
                    .collect(),
            ),
            Term::Binary(operator, left, right) => Term::binary(
                *operator,
                term(left, stand_in, name),
                term(right, stand_in, name),
            ),
            _ => own.clone(),
        }
    }
    let terms = |terms: &Vec<Term>| terms.iter().map(|own| term(own, stand_in, name)).collect();
    let facts = |facts: &Vec<Fact>| {
        facts
            .iter()
            .map(|fact| with_name(fact, stand_in, name))
            .collect()
    };
    match fact {
        Fact::Chain(chain) => Fact::Chain(Chain {
            sides: chain.sides.iter().map(terms).collect(),
            relations: chain.relations.clone(),
        }),
        Fact::Verb(verb, arguments) => Fact::Verb(verb.clone(), terms(arguments)),
        Fact::Either(choices) => Fact::Either(choices.iter().map(facts).collect()),
        Fact::Maybe(fact) => Fact::Maybe(Box::new(with_name(fact, stand_in, name))),
        _ => fact.clone(),
    }
}
