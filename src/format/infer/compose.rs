//! Makes a whole format of a draft: the layout, each name's bounds, and then one habit a line.

use super::draft::{Draft, Field, Kind};
use super::formula::{FieldId, Formula};
use super::habit::{Comparison, Habit, Relation, Shape};
use super::layout::Role;
use super::lower::Lowering;
use super::prune::essential_habits;
use crate::format::syntax::{Basis, Class, Length, Syntax, Term, Written};

pub struct Composed {
    pub syntax: Syntax,
    /// The habits that have a rule of their own, each after that rule's number.
    pub habits: Vec<(usize, Habit)>,
}

struct Composer<'a> {
    lowering: Lowering<'a>,
    unwritten: Vec<Habit>,
    rules: Vec<Written>,
}

pub fn compose(lowering: Lowering) -> Composed {
    let mut composer = Composer {
        lowering,
        unwritten: essential_habits(lowering.draft),
        rules: Vec::new(),
    };
    lowering
        .draft
        .ids()
        .for_each(|field| composer.add_bounds(field));
    lowering
        .draft
        .ids()
        .for_each(|field| composer.add_decimals(field));
    let mut habits = Vec::new();
    for habit in std::mem::take(&mut composer.unwritten) {
        if let Some(rule) = composer.rule(&habit) {
            habits.push((composer.rules.len(), habit));
            composer.rules.push(rule);
        }
    }
    let numbered = composer.rules.iter().enumerate();
    let rules = numbered.flat_map(|(number, rule)| rule.assertions(number, Basis::Guessed));
    let syntax = Syntax {
        layout: lowering.layout(),
        rules: rules.collect(),
        ..Syntax::default()
    };
    Composed { syntax, habits }
}

impl Composer<'_> {
    fn add_bounds(&mut self, field: FieldId) {
        let Some(rule) = self.bounds(field) else {
            return;
        };
        // Plain names between the same two bounds share a line.
        if let Some(Written::Chain(last_low, last_links)) = self.rules.last_mut()
            && let Written::Chain(low, links) = &rule
            && let ([(_, last_names), last_high], [(_, names), high]) =
                (&mut last_links[..], &links[..])
            && (&*last_low, &*last_high) == (low, high)
            && last_names
                .iter()
                .chain(names)
                .all(|name| name.bare_name().is_some())
        {
            last_names.extend_from_slice(names);
        } else {
            self.rules.push(rule);
        }
    }

    fn add_decimals(&mut self, field: FieldId) {
        if let Kind::Decimal { places, is_padded } = self.lowering.draft.fields[field].kind {
            let relation = if is_padded {
                Relation::Equal
            } else {
                Relation::AtMost
            };
            let decimals = Term::call("decimals", vec![self.lowering.name(field)]);
            self.rules
                .push(decimals.is(relation, Term::integer(places as i64)));
        }
    }

    /// Takes the first unwritten habit of a field that `pick` has a use for.
    fn take<T>(&mut self, field: FieldId, pick: impl Fn(&Habit) -> Option<T>) -> Option<T> {
        let is_picked = |habit: &Habit| habit.subject() == field && pick(habit).is_some();
        let index = self.unwritten.iter().position(is_picked)?;
        pick(&self.unwritten.remove(index))
    }

    /// The one rule that says what a field may be.
    fn bounds(&mut self, field: FieldId) -> Option<Written> {
        let lowering = self.lowering;
        let own = &lowering.draft.fields[field];
        let measure = lowering.measure(field)?;
        let list = self.take(field, |habit| match habit {
            Habit::Among { .. } => lowering.habit(habit),
            _ => None,
        });
        if list.is_some() {
            return list;
        }
        let limit = self.take(field, |habit| match habit {
            Habit::Compare(it) if can_be_the_bound(lowering.draft, *it) => {
                Some((it.relation, lowering.formula(it.formula)))
            }
            _ => None,
        });
        let [low, high] = [own.low, own.high].map(|measure| lowering.number(field, measure));
        let (relation, high) = match limit {
            Some(limit) => limit,
            None if own.low == own.high => (Relation::Equal, high),
            None => (Relation::AtMost, high),
        };
        Some(match (own.kind, relation) {
            (Kind::Word, Relation::Equal) => self.word(field, Length::Exactly(high)),
            (Kind::Word, _) => self.word(field, Length::Between(low, high)),
            (_, Relation::Equal) => measure.is(relation, high),
            _ => {
                let links = vec![(Relation::AtMost, vec![measure]), (relation, vec![high])];
                Written::Chain(vec![low], links)
            }
        })
    }

    fn word(&self, field: FieldId, length: Length) -> Written {
        let Field { site, alphabet, .. } = &self.lowering.draft.fields[field];
        let mut alphabet = alphabet.clone();
        // It is the space that makes a class read a whole line.
        alphabet.extend((site.role == Role::Text).then_some(' '));
        // No format's text can hold these.
        alphabet.retain(|character| !character.is_control() && *character != '\u{a0}');
        let class = Class {
            characters: alphabet.into_iter().collect(),
            length: Some(length),
        };
        Written::InClass(self.lowering.name(field), class)
    }

    /// A habit, in the shortest words that the other habits allow.
    fn rule(&self, habit: &Habit) -> Option<Written> {
        let draft = self.lowering.draft;
        let property = |function, fields: &[FieldId]| {
            let names = fields.iter().map(|&field| self.lowering.name(field));
            Some(Written::Property(function, names.collect()))
        };
        match *habit {
            Habit::Distinct(field)
                if draft.is_permutation(field) && draft.fields[field].low == 1 =>
            {
                property("permutation", &[field])
            }
            // The bounds of the ends say this.
            Habit::Graph(_, Shape::Any) => None,
            Habit::Graph(graph, Shape::Connected) if draft.is_tree(graph) => {
                property("tree", &[graph.nodes, graph.from, graph.to])
            }
            Habit::Graph(graph, Shape::Simple) => property("simple", &[graph.from, graph.to]),
            Habit::Graph(graph, Shape::Acyclic) => property("acyclic", &[graph.from, graph.to]),
            _ => self.lowering.habit(habit),
        }
    }
}

/// Whether a comparison can stand in for its field's upper bound, which then adds nothing.
fn can_be_the_bound(draft: &Draft, comparison: Comparison) -> bool {
    let Comparison {
        field,
        relation,
        formula,
    } = comparison;
    let Some(gap) = relation.upper_gap() else {
        return false;
    };
    let high = draft.fields[field].high;
    let most = draft.span(field, formula).end().saturating_sub(gap);
    // In `u < v <= n` the first stops one short of the last node.
    let graph = draft.graph_of(field, Shape::Any);
    let is_node = graph.is_some_and(|graph| formula == Formula::of(graph.nodes))
        && most <= high.saturating_add(1);
    // `v <= u` reads better as a rule of its own.
    let is_neighbour = formula
        .plain()
        .is_some_and(|other| draft.fields[other].site.is_listed);
    relation == Relation::Equal || is_node || (most <= high && !is_neighbour)
}
