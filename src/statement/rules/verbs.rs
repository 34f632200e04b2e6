//! The rule that each verb stands for.
//!
//! | verb | rule |
//! |---|---|
//! | `distinct(a)`, `distinct((x, y))`, `distinct(a, b, c)` | no value or pair repeats; single values all differ |
//! | `unequal(…)` | the values of one line differ |
//! | `disjoint(a, b)` | no value is in two of the lists |
//! | `rising`, `falling`, `sorted`, `descending`, `permutation`, `prime` | of each argument |
//! | `rest((a, b), 2, 1)` | each leaves 1 when divided by 2 |
//! | `power`, `palindrome` | of 2; a word or an array |
//! | `varied` | no two tests are the same |
//! | `tree`, `connected`, `simple`, `loopless`, `single`, `acyclic`, `graph` | of the edges |
//! | `unpadded`, `positive` | a word of digits has no needless 0 in front; or none at all |
//! | `balanced`, `convex(ROWS)` | brackets match; the points are a convex polygon |
//! | `polygon(ROWS)` | what every convex polygon has, such as an order; not read of any other |
//! | `samelength(s, t)`, `quotes("#")` | as long; the statement quotes that character |

use super::comparisons::distinct_in_grid;
use super::names::own;
use super::{Bounds, Field, Resolver, Rule, graphs, members, queries};
use crate::statement::formula::{Chain, Term};
use crate::statement::page::Part;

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
                let [Term::Quoted(text)] = arguments else {
                    return Some(Vec::new());
                };
                let character = text.parse().ok().filter(char::is_ascii_graphic);
                let is_among_lines = scope.place.part == Part::Input;
                return Some(Vec::from_iter(
                    character.map(|it| Rule::Quotes(it, is_among_lines)),
                ));
            }
            "rest" => {
                let [subjects, modulus, rest] = arguments else {
                    return None;
                };
                let subjects = subjects.members();
                let wholes = scope
                    .wholes(subjects)
                    .map(|all| all.into_iter().map(own).collect());
                let rule = |subject| {
                    let remainder = Term::binary('%', subject, modulus.clone());
                    Some(Rule::Chain(scope.chain(&Chain::pair(
                        remainder,
                        '=',
                        rest.clone(),
                    ))?))
                };
                return wholes
                    .unwrap_or_else(|| subjects.to_vec())
                    .into_iter()
                    .map(rule)
                    .collect();
            }
            "convex" | "polygon" => {
                let rule = convex(&scope.wholes(arguments)?)?;
                return (verb == "convex" || self.known().contains(&&rule)).then(|| vec![rule]);
            }
            "varied" => {
                let values = scope.fields.iter().filter(|field| field.is_in_tests);
                let names = values.map(|field| {
                    (field.count.is_some() && field.levels == 0).then(|| field.term())
                });
                return Some(vec![Rule::property(
                    "distinct",
                    names.collect::<Option<_>>()?,
                )]);
            }
            _ if queries::VERBS.contains(&verb) => return self.on_queries(verb, arguments),
            "distinct" | "unequal" => {
                // `a_{i,1}, …, a_{i,k}` are one row of a grid.
                let is_row = arguments.contains(&Term::Dots)
                    && scope.reference(&arguments[0]).is_some_and(|first| {
                        first.places.len() < first.field.levels
                            || !scope.indexes(&arguments[0]).is_empty()
                    });
                return self.distinct(arguments, verb == "unequal" || is_row);
            }
            "disjoint" => return disjoint(&scope.wholes(arguments)?),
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
                "power" => {
                    let most = (*Bounds::of(&self.known()).upper.get(&field.slot.name)?)?;
                    let powers = (0..100)
                        .map(|bits| 1 << bits)
                        .take_while(|&power| power <= most);
                    let set = Term::Call("set".to_owned(), powers.map(Term::number).collect());
                    Rule::Chain(Chain::pair(field.term(), '∈', set))
                }
                "palindrome" if field.levels + usize::from(field.is_word) == 1 => {
                    let mirror = Term::binary('-', field.len().plus(1), Term::name("i"));
                    Rule::Chain(Chain::pair(at(Term::name("i")), '=', at(mirror)))
                }
                "real" => Rule::Real(field.slot.name.clone()),
                "prime" | "balanced" => Rule::property(verb, vec![field.term()]),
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
                    .map(|tuple| tuple.members().to_vec())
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
        if let [word] = fields[..]
            && word.is_word
            && word.levels == 0
            && !word.is_in_tests
        {
            return Some(vec![Rule::property("distinct", vec![word.term()])]);
        }
        if let [grid] = fields[..]
            && grid.levels == 2
            && grid.is_array
            && !is_within_line
            && !arguments.contains(&Term::Dots)
        {
            return Some(distinct_in_grid(grid));
        }
        let is_one_thing = fields.len() == 1
            || arguments
                .iter()
                .all(|term| is_tuple(term) || *term == Term::Dots);
        fields.iter().all(is_list).then_some(())?;
        let terms = fields.iter().map(|field| field.term());
        if is_one_thing {
            return Some(vec![Rule::property("distinct", terms.collect())]);
        }
        // `a_1, …, a_n, b_1, …, b_m` are one list.
        arguments.contains(&Term::Dots).then_some(())?;
        let within = terms.map(|term| Rule::property("distinct", vec![term]));
        Some(within.chain(disjoint(&fields)?).collect())
    }
}

/// The language can say it only of lists that are on different lines.
fn disjoint(lists: &[&Field]) -> Option<Vec<Rule>> {
    let mut rules = Vec::new();
    for (at, later) in lists.iter().enumerate() {
        for earlier in &lists[..at] {
            (earlier.row < later.row).then_some(())?;
            let names = vec![later.term(), earlier.term()];
            rules.push(Rule::property("not earlier", names));
        }
    }
    Some(rules)
}

/// The format's polygons run anticlockwise, and so does a clockwise one with its axes swapped.
fn convex(axes: &[&Field]) -> Option<Rule> {
    let &[x, y] = axes else { return None };
    let step = |axis: &Field, to: usize| {
        let value = |at: usize| axis.seen.values.get(at)?.parse::<f64>().ok();
        Some(value(to)? - value(0)?)
    };
    let turns_left = step(x, 1)? * step(y, 2)? > step(y, 1)? * step(x, 2)?;
    let axes = if turns_left { [x, y] } else { [y, x] };
    Some(Rule::property("convex", axes.map(Field::term).to_vec()))
}
