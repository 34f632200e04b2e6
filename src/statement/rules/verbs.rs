//! The rule that each verb stands for.
//!
//! | verb | rule |
//! |---|---|
//! | `distinct(a)`, `distinct((x, y))`, `distinct(a, b, c)` | no value or pair repeats; single values all differ |
//! | `unequal(…)` | the values of one line differ |
//! | `rising`, `falling`, `sorted`, `descending`, `permutation`, `prime`, `even`, `odd` | of each argument |
//! | `tree`, `connected`, `simple`, `loopless`, `single`, `acyclic`, `graph` | of the edges |
//! | `unpadded`, `positive` | a word of digits has no needless 0 in front; or none at all |
//! | `samelength(s, t)`, `asked(kind)`, `quotes("#")` | as long; some query is of that kind; the statement quotes that character |

use super::names::{Scope, own};
use super::{Field, Resolver, Rule, graphs, members};
use crate::statement::formula::{Chain, Term};

impl Resolver<'_> {
    pub(super) fn verb(&self, verb: &str, arguments: &[Term]) -> Option<Vec<Rule>> {
        let scope = self.scope();
        match verb {
            _ if graphs::VERBS.contains(&verb) => {
                return graphs::rules(verb, scope, &self.known(), self.is_directed);
            }
            "among" => return scope.among(members(arguments.get(..1)?), &arguments[1..]),
            "chars" => return scope.characters(members(arguments.get(..1)?), &arguments[1..]),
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
            "distinct" | "unequal" => {
                // `a_{i,1}, …, a_{i,k}` are one row of a grid.
                let is_row =
                    arguments.contains(&Term::Dots) && !scope.indexes(&arguments[0]).is_empty();
                return self.distinct(arguments, verb == "unequal" || is_row);
            }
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
                    .map(|tuple| members(std::slice::from_ref(tuple)).to_vec())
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
