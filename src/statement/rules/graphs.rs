//! Rules on a graph, whose edges the statement seldom names.

use super::names::Scope;
use super::{Field, Rule};
use crate::statement::formula::{Chain, Term};

pub const VERBS: &[&str] = &[
    "tree",
    "connected",
    "simple",
    "loopless",
    "single",
    "acyclic",
    "graph",
    "parents",
];

struct Edges<'a> {
    ends: [&'a Field; 2],
    count: &'a Term,
    /// How many nodes there are, as far as the bounds of the ends tell.
    nodes: Option<Term>,
}

/// The name that bounds a field from above, through any others on its line.
fn ceiling(field: &Field, scope: Scope, known: &[&Rule]) -> Option<Term> {
    let is_size = |term: &&Term| {
        let is_single = |name| {
            scope
                .fields
                .iter()
                .any(|other| other.slot.name == name && other.levels < field.levels)
        };
        term.names().count() == 1 && term.names().all(|(name, _)| is_single(name))
    };
    let mut chains = known
        .iter()
        .filter_map(|rule| rule.as_chain())
        .filter(|chain| {
            chain
                .relations
                .iter()
                .all(|relation| "≤<".contains(*relation))
        });
    let size = chains.find_map(|chain| {
        let above = chain
            .sides
            .iter()
            .skip_while(|side| !side.contains(&field.term()));
        above.flatten().find(is_size)
    })?;
    Some(Term::name(size.names().next()?.0))
}

fn edge_lists<'a>(scope: Scope<'a>, known: &[&Rule]) -> Vec<Edges<'a>> {
    let is_bounded = |field: &Field| {
        known
            .iter()
            .filter_map(|rule| rule.as_chain())
            .any(|chain| {
                chain.sides[..chain.sides.len() - 1]
                    .iter()
                    .flatten()
                    .any(|term| *term == field.term())
                    && chain.relations != ['≠']
            })
    };
    let mut lists: Vec<Edges> = Vec::new();
    for pair in scope.fields.windows(2) {
        let (from, to) = (&pair[0], &pair[1]);
        let is_end = |field: &Field| !field.is_word && !field.is_array && field.forms.is_empty();
        let is_new = lists.last().is_none_or(|last| last.ends[0].row != from.row);
        let Some(count) = from
            .count
            .as_ref()
            .filter(|_| from.row == to.row && is_end(from) && is_end(to) && is_new)
        else {
            continue;
        };
        let nodes = ceiling(from, scope, known);
        if nodes == ceiling(to, scope, known)
            && (nodes.is_some() || !(is_bounded(from) || is_bounded(to)))
        {
            lists.push(Edges {
                ends: [from, to],
                count,
                nodes,
            });
        }
    }
    lists
}

pub fn rules(verb: &str, scope: Scope, known: &[&Rule], is_directed: bool) -> Option<Vec<Rule>> {
    let mut lists = edge_lists(scope, known);
    let is_tree_sized = |edges: &Edges| matches!(edges.count, Term::Binary('-', _, one) if one.constant() == Some(1));
    if verb == "parents" {
        let may_be_parent =
            |field: &Field| field.levels == 1 && ceiling(field, scope, known).is_some();
        let is_settled = !lists.is_empty()
            || has_earlier_parents(scope, known)
            || !scope.fields.iter().any(may_be_parent);
        return is_settled.then(Vec::new);
    } else if verb == "tree" {
        lists.retain(is_tree_sized);
        if lists.is_empty() {
            return has_earlier_parents(scope, known).then(Vec::new);
        }
    } else if verb != "graph" {
        // Any later list must be plainly one of queries.
        let is_queries = |edges: &Edges| {
            ["q", "k", "t"].contains(&edges.count.to_string().to_lowercase().as_str())
        };
        lists.get(1..)?.iter().all(is_queries).then_some(())?;
        lists.truncate(1);
    }
    let mut rules = Vec::new();
    for edges in &lists {
        let ends = edges.ends.map(Field::term).to_vec();
        let sizes = scope
            .fields
            .iter()
            .filter(|field| field.levels == 0 && field.term() != *edges.count);
        let only_size = sizes
            .map(Field::term)
            .find(|size| ["n", "v"].contains(&size.to_string().to_lowercase().as_str()));
        let nodes = is_tree_sized(edges)
            .then(|| edges.count.plus(1))
            .or(edges.nodes.clone())
            .or(only_size);
        let with_nodes = || Some([vec![nodes.clone()?], ends.clone()].concat());
        let no_loops = Rule::Chain(Chain::pair(ends[0].clone(), '≠', ends[1].clone()));
        rules.extend(match verb {
            "tree" => vec![Rule::property(verb, with_nodes()?)],
            "connected" if is_tree_sized(edges) => vec![Rule::property("tree", with_nodes()?)],
            "connected" if !is_directed => vec![Rule::property(verb, with_nodes()?)],
            "acyclic" if is_directed => vec![Rule::property(verb, ends)],
            "loopless" => vec![no_loops],
            "single" if is_directed => vec![Rule::property("distinct", ends)],
            "simple" if is_directed => vec![no_loops, Rule::property("distinct", ends)],
            "simple" | "single" => vec![Rule::property("simple", ends)],
            "graph" if edges.nodes.is_none() => {
                let sides = vec![vec![Term::number(1)], ends, vec![nodes?]];
                let relations = vec!['≤', '≤'];
                // A statement that does not even bound the ends takes it for granted that they differ.
                // Any later list may be one of queries.
                let no_loops = std::ptr::eq(edges, &lists[0]).then_some(no_loops);
                Vec::from_iter(
                    [Rule::Chain(Chain { sides, relations })]
                        .into_iter()
                        .chain(no_loops),
                )
            }
            "graph" => Vec::new(),
            _ => return None,
        });
    }
    Some(rules)
}

/// Whether a property that a story mentions could be one of the input's edges.
pub fn may_concern_input(verb: &str, scope: Scope, known: &[&Rule]) -> bool {
    let is_tree = |rule: &&Rule| matches!(rule, Rule::Property(name, _) if name == "tree");
    ["connected", "simple", "single", "loopless"].contains(&verb)
        && !edge_lists(scope, known).is_empty()
        && !known.iter().any(is_tree)
}

/// Parents that come before their children make a tree by themselves.
fn has_earlier_parents(scope: Scope, known: &[&Rule]) -> bool {
    let mut pairs = known
        .iter()
        .filter_map(|rule| rule.as_chain())
        .flat_map(Chain::pairs);
    pairs.any(|(parent, relation, place)| {
        let most = place
            .value(&|name| (*name == Term::name("i")).then_some(1000))
            .map(|most| most - i128::from(relation == '<'));
        let has_one_less = |field: &Field| {
            field
                .length
                .iter()
                .chain(&field.count)
                .any(|count| matches!(count, Term::Binary('-', ..)))
        };
        "≤<".contains(relation)
            && matches!(most, Some(999 | 1000))
            && place.constant().is_none()
            && scope
                .fields
                .iter()
                .any(|field| field.term() == *parent && has_one_less(field))
    })
}
